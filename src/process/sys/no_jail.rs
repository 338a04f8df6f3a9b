//! What stands in for confinement on a system that has none that this tool can use.

use std::io;
use std::path::PathBuf;

use crate::process::confinement::Grant;

/// There never is one.
pub(crate) struct Jail(());

impl Jail {
    pub fn new() -> io::Result<Self> {
        let system = if cfg!(windows) { "Windows" } else { std::env::consts::OS };
        Err(io::Error::other(system))
    }

    pub fn allow(&mut self, _grants: &[Grant], _private: &[PathBuf]) {}
}

pub(crate) fn system_grants() -> Vec<Grant> {
    Vec::new()
}
