//! Ctrl-C and its kin as a flag, so that work unwinds and cleans up after itself.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use super::sys;
use crate::error::{Error, Result};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub(crate) fn install() -> Result<()> {
    sys::set_on_interrupt(INTERRUPTED.clone()).map_err(Error::system)
}

pub(crate) fn check() -> Result<()> {
    if INTERRUPTED.load(Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
}
