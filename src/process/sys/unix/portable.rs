//! What stands in for Linux's own calls on any other Unix: nothing is adopted.

use std::os::fd::OwnedFd;
use std::path::Path;
use std::time::Duration;

use super::calls::Pid;

pub(super) fn forbids_programs(_folder: &Path) -> bool {
    false
}

pub(super) fn adopt_orphans() {}

pub(super) fn favour_this_thread() {}

pub(super) fn adopted_children() -> Vec<(Pid, Pid)> {
    Vec::new()
}

pub(super) fn exit_notifier(_pid: Pid) -> Option<OwnedFd> {
    None
}

pub(super) fn set_backstops(_pid: Pid, _cpu: Option<Duration>) {}

pub(super) fn is_a_crowd(_leader: Pid) -> bool {
    false
}
