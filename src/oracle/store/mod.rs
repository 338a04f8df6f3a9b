//! What the library itself writes to disk.

pub(crate) mod atomic;
pub(crate) mod digest;
pub(crate) mod repro;
