//! Command lines, as the user's shell reads them.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::sys::{SYSTEM, System};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shell {
    Posix,
    Cmd,
    Power,
}

impl Shell {
    /// Only `cmd` exports its prompt, and Git Bash names its system.
    pub fn of_user() -> Self {
        match (SYSTEM, env::var_os("MSYSTEM"), env::var_os("PROMPT")) {
            (System::Windows, None, Some(_)) => Self::Cmd,
            (System::Windows, None, None) => Self::Power,
            _ => Self::Posix,
        }
    }

    pub fn join(self, words: &[impl AsRef<OsStr>]) -> String {
        let line = words.iter().map(|word| self.quote(word.as_ref())).collect::<Vec<_>>().join(" ");
        // To PowerShell, a line that starts with a quote is a string and not a command.
        if self == Self::Power && line.starts_with('\'') { format!("& {line}") } else { line }
    }

    fn quote(self, word: &OsStr) -> String {
        let text = word.to_string_lossy();
        let is_plain = |c: char| c.is_alphanumeric() || "-_./:\\".contains(c);
        match self {
            Self::Posix if !word.is_empty() => quote_bytes(word.as_encoded_bytes()),
            _ if !text.is_empty() && text.chars().all(is_plain) => text.into_owned(),
            // A percent sign expands even between quotes.
            Self::Cmd => format!("\"{}\"", text.replace('"', "\"\"").replace('%', "\"^%\"")),
            Self::Posix | Self::Power => format!("'{}'", text.replace('\'', "''")),
        }
    }
}

/// This program as it was called. That works again even if it is not on `PATH`, and is never
/// another build that is.
pub(crate) fn this_program() -> OsString {
    env::args_os().next().unwrap_or("snake-oracle".into())
}

/// A leading dash would read as a flag.
pub(crate) fn path_word(path: &Path) -> OsString {
    if path.as_os_str().as_encoded_bytes().starts_with(b"-") {
        Path::new(".").join(path).into()
    } else {
        path.into()
    }
}

/// Bytes that are no text, or that a terminal would obey, are spelled out for `printf`.
fn quote_bytes(bytes: &[u8]) -> String {
    match std::str::from_utf8(bytes) {
        Ok(text) if !text.contains(char::is_control) => {
            shlex::try_quote(text).expect("NUL is a control").into_owned()
        }
        _ => {
            let spell = |&byte: &u8| match byte {
                b'/' | b'.' | b'_' => char::from(byte).to_string(),
                _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
                _ => format!("\\{byte:03o}"),
            };
            format!("\"$(printf '{}')\"", bytes.iter().map(spell).collect::<String>())
        }
    }
}

/// The words of `line`, or `None` if a quote is left open. Where `\` separates folders, it escapes nothing.
pub(crate) fn split(line: &str, system: System) -> Option<Vec<String>> {
    if system != System::Windows {
        return shlex::split(line);
    }
    let words = shlex::split(&line.replace('\\', "\0"))?;
    Some(words.into_iter().map(|word| word.replace('\0', "\\")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shell_gets_its_own_quotes() {
        let words = [r"C:\내 도구\a.exe", "verify", r"풀이\it's 100%$.py"];
        assert_eq!(Shell::Cmd.join(&words), r#""C:\내 도구\a.exe" verify "풀이\it's 100"^%"$.py""#);
        assert_eq!(Shell::Power.join(&words), r"& 'C:\내 도구\a.exe' verify '풀이\it''s 100%$.py'");
        assert_eq!(shlex::split(&Shell::Posix.join(&words)).unwrap(), words);
        assert_eq!(quote_bytes(b"\xb9\xec 1.py"), r#""$(printf '\271\354\0401.py')""#);
    }

    #[test]
    fn a_backslash_is_part_of_a_windows_path() {
        assert_eq!(
            split(r#"ruby "C:\a b\x.rb" .\y"#, System::Windows).unwrap(),
            ["ruby", r"C:\a b\x.rb", r".\y"]
        );
        assert_eq!(split(r"a\ b", System::Linux).unwrap(), ["a b"]);
    }
}
