//! The Landlock rules of a confined process. A kernel enforces as many of them as it knows.

use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;

use landlock::{
    ABI, Access as _, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreatedAttr, RulesetError, Scope,
};

use crate::run::process::confinement::{Access, Grant};

const NEWEST: ABI = ABI::V9;

/// What any program may need: the system's own programs and libraries, and a few plain facts.
/// `/usr` is not given whole, since people keep work in `/usr/src`.
pub(crate) fn system_grants() -> Vec<Grant> {
    const PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
    const PARTS: [&str; 8] =
        ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share"];
    const FILES: [&str; 9] = [
        "/etc/ld.so.cache",
        "/etc/ld.so.conf",
        "/etc/ld.so.conf.d",
        "/etc/localtime",
        "/dev/random",
        "/dev/urandom",
        "/proc/cpuinfo",
        "/proc/meminfo",
        "/sys/devices/system/cpu",
    ];
    let mut grants = Vec::new();
    for prefix in PREFIXES {
        grants.extend(PARTS.map(|part| Access::Read.to(Path::new(prefix).join(part))));
    }
    grants.extend(FILES.map(|file| Access::Read.to(file)));
    grants.extend(["/dev/null", "/dev/zero"].map(|device| Access::Edit.to(device)));
    grants
}

/// Each path is opened once, and serves many runs.
#[derive(Default)]
pub(super) struct FileRules(Vec<(PathFd, BitFlags<AccessFs>)>);

impl FileRules {
    /// A path that cannot be opened could not be used either, and is left out.
    pub fn open(grants: &[Grant]) -> Self {
        let open = |grant: &Grant| Some((PathFd::new(&grant.path).ok()?, rights(grant.access)));
        Self(grants.iter().filter_map(open).collect())
    }

    /// A ruleset for one process, which adds a rule of its own. `None` if the kernel has no Landlock.
    pub fn ruleset(&self) -> io::Result<Option<OwnedFd>> {
        let create = || -> Result<_, RulesetError> {
            let rules = self.0.iter().map(|(path, rights)| Ok(PathBeneath::new(path, *rights)));
            Ruleset::default()
                .handle_access(AccessFs::from_all(NEWEST))?
                .scope(Scope::from_all(NEWEST))?
                .create()?
                .add_rules(rules)
        };
        create().map(Into::into).map_err(io::Error::other)
    }
}

pub(super) fn rights(access: Access) -> BitFlags<AccessFs> {
    use AccessFs::{MakeBlock, MakeChar, MakeSym};
    match access {
        Access::List => AccessFs::ReadDir.into(),
        Access::Read => AccessFs::from_read(NEWEST),
        Access::Edit => AccessFs::from_file(NEWEST),
        // The tool reads and writes in these folders too, and would follow a link out of them.
        Access::Write => AccessFs::from_all(NEWEST) & !(MakeSym | MakeChar | MakeBlock),
    }
}

/// Whether Landlock can keep a process from other processes' Unix sockets.
pub(super) fn covers_sockets() -> bool {
    let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    required.handle_access(AccessFs::ResolveUnix).and_then(Ruleset::create).is_ok()
}
