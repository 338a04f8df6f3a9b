//! The profile that macOS's `sandbox-exec` confines a process with.
//!
//! A Mac's toolchains read all over the system, so the profile allows by default, and closes the
//! places where people keep things. Of the rules that match, the last one wins.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::process::confinement::{Access, Grant};

/// ASan talks to its symbolizer through a new pseudo-terminal. Only one that was opened inside the
/// sandbox has that extension, so the user's own terminals stay closed to writes.
const OPENING: &str = r#"(version 1)
(allow default)
(deny network*)
(deny file-write*)
(deny lsopen)
(deny appleevent-send)
(deny job-creation)
(deny signal)
(allow signal (target same-sandbox))
(allow file-write-data (literal "/dev/null") (literal "/dev/dtracehelper") (subpath "/dev/fd"))
(allow file-write* (literal "/dev/ptmx")
    (require-all (regex #"^/dev/ttys[0-9]+$") (extension "com.apple.sandbox.pty")))
(deny file-read-data (subpath "/Users") (subpath "/Volumes") (subpath "/private/tmp")
    (subpath "/private/var/tmp") (subpath "/private/var/folders"))
"#;
/// `/usr/bin/cc` looks the real compiler up in that database. The tool would follow a link.
const CLOSING: &str = r#"(allow file-read-data (regex #"/xcrun_db$"))
(deny file-link)
(deny file-write-create (vnode-type SYMLINK))
"#;

/// The arguments that go before a command. Paths are parameters, so none is ever read as a rule.
pub(super) fn arguments(grants: &[Grant], private: &[PathBuf]) -> Vec<OsString> {
    let mut profile = OPENING.to_owned();
    let mut arguments = Vec::new();
    let mut add = |rule: &str, extent: &str, path: &Path| {
        let name = format!("PATH{}", arguments.len() / 2);
        profile += &format!("({rule} ({extent} (param \"{name}\")))\n");
        let definition = OsString::from_iter([name.as_ref(), "=".as_ref(), path.as_os_str()]);
        arguments.extend(["-D".into(), definition]);
    };
    for path in private {
        add("deny file-read-data", "subpath", path);
    }
    for Grant { path, access } in grants {
        match access {
            Access::List => add("allow file-read-data", "literal", path),
            Access::Read => add("allow file-read-data", "subpath", path),
            Access::Edit => add("allow file-read-data file-write-data", "subpath", path),
            Access::Write => {
                add("allow file-read-data file-write*", "subpath", path);
                add("allow network*", "subpath", path);
            }
        }
    }
    arguments.extend(["-p".into(), (profile + CLOSING).into()]);
    arguments
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grant_follows_the_denial_that_it_opens_and_no_path_is_in_the_profile() {
        let grants = [Access::Read.to("/class/\"))(allow default")];
        let arguments = arguments(&grants, &["/class".into()]);
        assert_eq!(
            arguments[..5],
            ["-D", "PATH0=/class", "-D", "PATH1=/class/\"))(allow default", "-p"]
        );
        let rules = r#"(deny file-read-data (subpath (param "PATH0")))
(allow file-read-data (subpath (param "PATH1")))
"#;
        assert_eq!(arguments[5], [OPENING, rules, CLOSING].concat().as_str());
    }
}
