//! Ctrl-C and SIGTERM as a flag, so that work unwinds and cleans up after itself.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::error::{Error, Result};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(crate) fn install() -> Result<()> {
    ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed))
        .map_err(|cause| Error::system(std::io::Error::other(cause)))
}

pub(crate) fn check() -> Result<()> {
    if INTERRUPTED.load(Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
}
