//! Windows has no confinement to probe.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use crate::process::confinement::Grant;
use crate::process::probe::Ability;

pub(crate) struct Canaries {
    pub arguments: Vec<OsString>,
    pub grants: Vec<Grant>,
}

impl Canaries {
    pub fn new(_folder: &Path) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

pub(crate) fn try_canaries(_folder: &Path, _port: u16) -> io::Result<Vec<Ability>> {
    Err(io::ErrorKind::Unsupported.into())
}
