//! What stands in for Linux's own calls on any other Unix: nothing is confined or adopted.

use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;
use std::time::Duration;

use super::calls::Pid;
use crate::oracle::phrase::{Phrase, phrase};

pub(super) fn confine_thread(_folder: &Path) -> io::Result<()> {
    Ok(())
}

pub(super) fn confinement_gaps() -> Vec<Phrase> {
    vec![
        phrase!("write anywhere that you can", "사용자 권한으로 어디에나 쓰기"),
        phrase!("use the network", "네트워크 사용"),
        phrase!("signal your other processes", "다른 프로세스에 시그널 보내기"),
        phrase!("leave processes behind", "프로세스 남기기"),
    ]
}

pub(super) fn adopt_orphans() {}

pub(super) fn adopted_children() -> Vec<(Pid, Pid)> {
    Vec::new()
}

pub(super) fn exit_notifier(_pid: Pid) -> Option<OwnedFd> {
    None
}

pub(super) fn set_backstops(_pid: Pid, _cpu: Option<Duration>) {}
