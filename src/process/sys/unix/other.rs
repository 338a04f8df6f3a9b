//! A Unix that is neither Linux nor macOS. Memory is measured only when a run ends.

use std::fs::File;
use std::io;
use std::process::Command;

use super::calls::Pid;
pub(super) use super::portable::*;
use super::spawn::Started;
use crate::process::run::Usage;
pub(crate) use crate::process::sys::no_jail::{Jail, system_grants};

impl Jail {
    pub(super) fn spawn(&self, _command: Command, _input: Option<File>) -> io::Result<Started> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

pub(super) fn usage(_leader: Pid) -> Usage {
    Usage::default()
}

pub(super) fn system_language() -> Option<String> {
    None
}
