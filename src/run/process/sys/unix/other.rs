//! A Unix that is neither Linux nor macOS. Memory is measured only when a run ends.

use super::calls::Pid;
pub(super) use super::portable::*;
use crate::run::process::run::Usage;

pub(super) fn usage(_leader: Pid) -> Usage {
    Usage::default()
}

pub(super) fn system_language() -> Option<String> {
    None
}
