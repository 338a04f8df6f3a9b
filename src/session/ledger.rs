//! Which reports this tool has written, and what each of them held.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::files::write::write;
use crate::language::build::cache;
use crate::oracle::store::digest::digest;

/// It is kept in the cache, since a spreadsheet has no room for a checksum of its own. If it is
/// lost, no report counts as unchanged, which is the safe mistake.
pub(crate) struct Ledger {
    pub folder: Option<PathBuf>,
}

impl Ledger {
    pub fn open() -> Self {
        Self { folder: cache::root().map(|root| root.join("reports")) }
    }

    /// Whether the file at `path` is a report, even one that was changed since.
    pub fn lists(&self, path: &Path) -> bool {
        self.entry(path).is_some_and(|entry| entry.exists())
    }

    pub fn is_unchanged(&self, path: &Path) -> bool {
        let written = self.entry(path).and_then(|entry| fs::read(entry).ok());
        written.is_some() && written == checksum(path).ok()
    }

    pub fn record(&self, path: &Path) {
        if let Ok(checksum) = checksum(path) {
            self.set(path, &checksum);
        }
    }

    /// Lists a report that has somebody's work in it, so that it never counts as unchanged.
    pub fn record_as_changed(&self, path: &Path) {
        self.set(path, &[]);
    }

    fn set(&self, path: &Path, checksum: &[u8]) {
        if let Some(entry) = self.entry(path) {
            drop(write(&entry, checksum));
        }
    }

    fn entry(&self, path: &Path) -> Option<PathBuf> {
        let path = path.canonicalize().ok()?;
        Some(self.folder.as_ref()?.join(digest([path.as_os_str().as_encoded_bytes()])))
    }
}

/// The file is read in pieces, since a class's page grows with the class.
pub(super) fn checksum(path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut hasher) = (BufReader::new(File::open(path)?), Sha256::new());
    loop {
        let piece = file.fill_buf()?;
        if piece.is_empty() {
            return Ok(hasher.finalize().to_vec());
        }
        hasher.update(piece);
        let length = piece.len();
        file.consume(length);
    }
}
