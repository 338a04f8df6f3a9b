//! What only Linux offers: Landlock, pidfds, subreapers and `/proc`.

use std::fs;
use std::os::fd::{FromRawFd, OwnedFd};
use std::path::Path;
use std::time::Duration;

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

use super::unix::{Pid, Usage};

/// Confines the calling thread, and whatever it spawns, to writing below `folder`.
pub(super) fn confine_thread(folder: &Path) -> Result<(), RulesetError> {
    let writes = AccessFs::from_write(ABI::V3);
    Ruleset::default()
        .handle_access(writes)?
        .handle_access(AccessNet::from_all(ABI::V4))?
        .scope(Scope::from_all(ABI::V6))?
        .create()?
        .add_rules(path_beneath_rules([folder, Path::new("/dev/null")], writes))?
        .restrict_self()
        .map(drop)
}

/// Whether this kernel can restrict writes, and TCP.
pub(super) fn landlock_support() -> (bool, bool) {
    let required = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let writes = required().handle_access(AccessFs::from_write(ABI::V1)).and_then(Ruleset::create);
    let tcp = required().handle_access(AccessNet::from_all(ABI::V4)).and_then(Ruleset::create);
    (writes.is_ok(), tcp.is_ok())
}

/// Makes orphaned descendants children of this process instead of init's.
pub(super) fn become_subreaper() {
    // SAFETY: this option takes one integer and touches no memory.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1) };
}

/// The main thread's children, among them every adopted orphan, each with its process group.
pub(super) fn adopted_children() -> Vec<(Pid, Pid)> {
    let own = std::process::id();
    let children = pids_in(Path::new(&format!("/proc/{own}/task/{own}/children")));
    // SAFETY: `getpgid` touches no memory.
    children.into_iter().map(|pid| (pid, unsafe { libc::getpgid(pid) })).collect()
}

/// A descriptor that becomes readable when `pid` ends.
pub(super) fn exit_notifier(pid: Pid) -> Option<OwnedFd> {
    // SAFETY: `pidfd_open` touches no memory, and returns a new descriptor that nothing else owns.
    unsafe {
        let fd = libc::syscall(libc::SYS_pidfd_open, pid, 0);
        (fd >= 0).then(|| OwnedFd::from_raw_fd(fd as i32))
    }
}

/// Caps file sizes, and ends a spinning program even if this process is killed outright.
pub(super) fn set_backstops(pid: Pid, cpu: Option<Duration>) {
    let cpu = cpu.map(|cpu| (libc::RLIMIT_CPU, 2 * cpu.as_secs() + 5));
    for (resource, value) in [(libc::RLIMIT_FSIZE, 64 << 20)].into_iter().chain(cpu) {
        let limit =
            libc::rlimit { rlim_cur: value as libc::rlim_t, rlim_max: value as libc::rlim_t + 1 };
        // SAFETY: `limit` is valid, and the old limit is not asked for.
        unsafe { libc::prlimit(pid, resource, &limit, std::ptr::null_mut()) };
    }
}

/// The total for `root` and its descendants.
pub(super) fn usage(root: Pid) -> Usage {
    // SAFETY: `sysconf` touches no memory.
    let [ticks_a_second, page] =
        [libc::_SC_CLK_TCK, libc::_SC_PAGESIZE].map(|name| unsafe { libc::sysconf(name) } as u64);
    let mut total = Usage::default();
    let mut pending = vec![root];
    while let Some(pid) = pending.pop() {
        let stat = fs::read(format!("/proc/{pid}/stat")).unwrap_or_default();
        let stat = String::from_utf8_lossy(&stat);
        // The name, field 2, may hold anything, so fields are counted from its end.
        let fields: Vec<_> =
            stat.rsplit(')').next().unwrap_or_default().split_whitespace().collect();
        let field = |number: usize| {
            fields.get(number - 3).and_then(|text| text.parse::<u64>().ok()).unwrap_or(0)
        };
        total.cpu +=
            Duration::from_millis((14..=17).map(field).sum::<u64>() * 1_000 / ticks_a_second);
        total.memory += field(24) * page;
        for task in fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten() {
            pending.extend(pids_in(&task.path().join("children")));
        }
    }
    total
}

fn pids_in(file: &Path) -> Vec<Pid> {
    fs::read_to_string(file)
        .unwrap_or_default()
        .split_whitespace()
        .filter_map(|pid| pid.parse().ok())
        .collect()
}
