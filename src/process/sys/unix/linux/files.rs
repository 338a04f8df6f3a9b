//! The Landlock rules of a confined process. A kernel enforces as many of them as it knows.

use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use landlock::{
    ABI, Access as _, AccessFs, BitFlags, CompatLevel, Compatible, PathFd, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::fs::{FsWord, statfs};

use crate::process::confinement::{Access, Grant};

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

/// A ruleset, and what it is made from.
#[derive(Default)]
pub(super) struct FileRules {
    grants: Vec<Grant>,
    ruleset: Option<Arc<OwnedFd>>,
    uses_left: usize,
    /// On WSL's Windows drives, a rule matches a file only while that is held open.
    _held: Vec<PathFd>,
}

impl FileRules {
    pub fn new(grants: &[Grant]) -> Self {
        const NINE_P: FsWord = 0x0102_1997;
        let is_on_9p = |path: &&PathBuf| statfs(*path).is_ok_and(|system| system.f_type == NINE_P);
        let held = grants.iter().map(|grant| &grant.path).filter(is_on_9p).flat_map(PathFd::new);
        Self { grants: grants.to_owned(), _held: held.collect(), ..Self::default() }
    }

    /// The ruleset for one more process. `None` if the kernel has no Landlock.
    ///
    /// Making one costs a fifth of a C program's run, so it is used again. But each process adds
    /// a rule for its own entry in `/proc`, which slows the later ones, so it is made anew now and then.
    pub fn next_ruleset(&mut self) -> io::Result<Option<Arc<OwnedFd>>> {
        const USES: usize = 32;
        if self.uses_left == 0 {
            self.ruleset = ruleset(&self.grants).map_err(io::Error::other)?.map(Arc::new);
            self.uses_left = USES;
        }
        self.uses_left -= 1;
        Ok(self.ruleset.clone())
    }
}

fn ruleset(grants: &[Grant]) -> Result<Option<OwnedFd>, RulesetError> {
    let rules =
        grants.iter().flat_map(|grant| path_beneath_rules([&grant.path], rights(grant.access)));
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(rules)?;
    Ok(ruleset.into())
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
