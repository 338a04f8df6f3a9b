//! What only Linux offers: confinement, pidfds, subreapers and `/proc`.
//!
//! Setting `SNAKE_ORACLE_PORTABLE` turns the first three off, as they are on any other Unix.

mod files;
mod jail;
mod priority;
mod syscalls;
mod usage;
mod vfork;

use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::process;
use std::sync::LazyLock;
use std::time::Duration;

use rustix::fs::{StatVfsMountFlags, statvfs};
use rustix::process::{
    PidfdFlags, Resource, Rlimit, getpid, pidfd_open, prlimit, set_child_subreaper,
};

pub(crate) use files::system_grants;
pub(crate) use jail::Jail;
pub(super) use priority::favour_this_thread;
use usage::{group_of, pids_in};
pub(super) use usage::{is_a_crowd, usage};

use super::calls::Pid;
use crate::process::run::MOST_IN_FILES;

static IS_PORTABLE: LazyLock<bool> =
    LazyLock::new(|| std::env::var_os("SNAKE_ORACLE_PORTABLE").is_some());

pub(super) fn system_language() -> Option<String> {
    None
}

pub(super) fn forbids_programs(folder: &Path) -> bool {
    statvfs(folder).is_ok_and(|mount| mount.f_flag.contains(StatVfsMountFlags::NOEXEC))
}

/// Makes orphaned descendants children of this process instead of init's.
pub(super) fn adopt_orphans() {
    if !*IS_PORTABLE {
        _ = set_child_subreaper(Some(getpid()));
    }
}

fn children_file() -> PathBuf {
    format!("/proc/{0}/task/{0}/children", process::id()).into()
}

/// The main thread's children, among them every adopted orphan, each with its process group.
pub(super) fn adopted_children() -> Vec<(Pid, Pid)> {
    let group = |pid| group_of(pid).unwrap_or(pid);
    pids_in(&children_file()).into_iter().map(|pid| (pid, group(pid))).collect()
}

/// A descriptor that becomes readable when `pid` ends.
pub(super) fn exit_notifier(pid: Pid) -> Option<OwnedFd> {
    if *IS_PORTABLE {
        return None;
    }
    pidfd_open(rustix::process::Pid::from_raw(pid)?, PidfdFlags::empty()).ok()
}

pub(super) fn set_backstops(pid: Pid, cpu: Option<Duration>) {
    let cpu = cpu.map(|cpu| (Resource::Cpu, 2 * cpu.as_secs() + 5));
    for (resource, value) in [(Resource::Fsize, 2 * MOST_IN_FILES)].into_iter().chain(cpu) {
        let limit = Rlimit { current: Some(value), maximum: Some(value + 1) };
        _ = prlimit(rustix::process::Pid::from_raw(pid), resource, limit);
    }
}
