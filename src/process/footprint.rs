//! How much a running program has written.

use std::io;
use std::path::PathBuf;

use walkdir::WalkDir;

/// What the smallest file or folder counts for, so that one limit bounds their number too.
const LEAST_SIZE: u64 = 64 << 10;

/// The folders that a program writes in.
#[derive(Default)]
pub(super) struct Footprint {
    pub folders: Vec<PathBuf>,
    /// What was put in them for the program, and so does not count.
    pub given: Vec<PathBuf>,
}

impl Footprint {
    /// Their bytes. It stops counting once it is past `limit`.
    pub fn measure(&self, limit: u64) -> u64 {
        let walks = self.folders.iter().map(|folder| WalkDir::new(folder).min_depth(1).into_iter());
        let is_own = |entry: &walkdir::DirEntry| self.given.iter().all(|path| path != entry.path());
        let mut total = 0_u64;
        for entry in walks.flat_map(|walk| walk.filter_entry(is_own)) {
            let size = match entry.and_then(|entry| entry.metadata()) {
                Ok(found) => found.len(),
                Err(error) if hides_its_contents(&error) => u64::MAX,
                // The program removed it just now.
                Err(_) => 0,
            };
            total = total.saturating_add(size.max(LEAST_SIZE));
            if total > limit {
                break;
            }
        }
        total
    }
}

/// Whether a folder is unreadable, or too deep to be named. It could hold anything.
fn hides_its_contents(error: &walkdir::Error) -> bool {
    let kind = error.io_error().map(io::Error::kind);
    // Windows denies access to a file that is being removed.
    kind == Some(io::ErrorKind::InvalidFilename)
        || kind == Some(io::ErrorKind::PermissionDenied) && cfg!(unix)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn small_files_count_as_larger_and_given_ones_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::create_dir(path("inner")).unwrap();
        for (name, size) in [("inner/large", 100_000), ("empty", 0), ("given", 900_000)] {
            fs::write(path(name), vec![0; size]).unwrap();
        }
        let footprint =
            Footprint { folders: vec![folder.path().into()], given: vec![path("given")] };
        assert_eq!(footprint.measure(u64::MAX), 100_000 + 2 * LEAST_SIZE);
        assert!(footprint.measure(0) <= 100_000, "it stops at the first");
    }
}
