//! What only Linux offers: Landlock, pidfds, subreapers and `/proc`.
//!
//! Setting `SNAKE_ORACLE_PORTABLE` turns the first three off, as they are on any other Unix.

mod usage;

use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use std::{io, process};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::process::{
    PidfdFlags, Resource, Rlimit, getpid, pidfd_open, prlimit, set_child_subreaper,
};

pub(super) use usage::usage;
use usage::{group_of, pids_in};

use super::calls::Pid;
use crate::oracle::phrase::{Phrase, phrase};
use crate::run::process::run::MOST_IN_FILES;

static IS_PORTABLE: LazyLock<bool> =
    LazyLock::new(|| std::env::var_os("SNAKE_ORACLE_PORTABLE").is_some());

/// Confines the calling thread, and whatever it spawns, to writing below `folder`.
pub(super) fn confine_thread(folder: &Path) -> io::Result<()> {
    let writes = AccessFs::from_write(ABI::V3);
    let confine = || {
        Ruleset::default()
            .handle_access(writes)?
            .handle_access(AccessNet::from_all(ABI::V4))?
            .scope(Scope::from_all(ABI::V6))?
            .create()?
            .add_rules(path_beneath_rules([folder, Path::new("/dev/null")], writes))?
            .restrict_self()
    };
    if *IS_PORTABLE { Ok(()) } else { confine().map(drop).map_err(io::Error::other) }
}

pub(super) fn confinement_gaps() -> Vec<Phrase> {
    let required = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let has = |ruleset: Result<Ruleset, RulesetError>| {
        !*IS_PORTABLE && ruleset.and_then(Ruleset::create).is_ok()
    };
    let abilities = [
        (
            has(required().handle_access(AccessFs::from_write(ABI::V1))),
            phrase!("write anywhere that you can", "사용자 권한으로 어디에나 쓰기"),
        ),
        (
            has(required().handle_access(AccessFs::from_write(ABI::V3))),
            phrase!("truncate your files", "파일 내용 비우기"),
        ),
        (
            has(required().handle_access(AccessNet::from_all(ABI::V4))),
            phrase!("use TCP", "TCP 사용"),
        ),
        (
            has(required().scope(Scope::from_all(ABI::V6))),
            phrase!("signal your other processes", "다른 프로세스에 시그널 보내기"),
        ),
        (
            !*IS_PORTABLE && children_file().exists(),
            phrase!("leave processes behind", "프로세스 남기기"),
        ),
    ];
    abilities
        .into_iter()
        .filter(|(is_blocked, _)| !is_blocked)
        .map(|(_, ability)| ability)
        .collect()
}

pub(super) fn system_language() -> Option<String> {
    None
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
    pidfd_open(rustix::process::Pid::from_raw(pid).filter(|_| !*IS_PORTABLE)?, PidfdFlags::empty())
        .ok()
}

pub(super) fn set_backstops(pid: Pid, cpu: Option<Duration>) {
    let cpu = cpu.map(|cpu| (Resource::Cpu, 2 * cpu.as_secs() + 5));
    for (resource, value) in [(Resource::Fsize, 2 * MOST_IN_FILES)].into_iter().chain(cpu) {
        let limit = Rlimit { current: Some(value), maximum: Some(value + 1) };
        _ = prlimit(rustix::process::Pid::from_raw(pid), resource, limit);
    }
}
