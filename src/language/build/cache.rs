//! Finished builds, kept between runs.
//!
//! Entries are copied in and out under a file lock, so no run depends on an entry
//! that another may evict. The cache is only ever a shortcut: if it fails, the
//! solution is built again.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;
use walkdir::WalkDir;

use crate::oracle::store::digest::digest;

const MAX_BYTES: u64 = 256 << 20;
const MAX_ENTRIES: usize = 512;

pub(crate) struct Cache {
    folder: PathBuf,
    max_bytes: u64,
}

pub(crate) fn root() -> Option<PathBuf> {
    match std::env::var_os("SNAKE_ORACLE_CACHE") {
        Some(folder) => std::path::absolute(folder).ok(),
        None => Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("snake-oracle")),
    }
}

/// A line that changes whenever the file at `path` does.
fn stamp(path: &Path) -> String {
    let state = path.metadata().ok().map(|found| (found.len(), found.modified().ok()));
    format!("{state:?}\t{}", path.display())
}

impl Cache {
    pub fn open() -> Option<Self> {
        let folder = root()?.join("builds-v1");
        fs::create_dir_all(&folder).ok()?;
        Some(Self { folder, max_bytes: MAX_BYTES })
    }

    /// Copies the entry for `key` into `destination`.
    pub fn fetch(&self, key: &str, destination: &Path) -> io::Result<()> {
        let lock = self.lock_file()?;
        lock.lock_shared()?;
        let entry = self.folder.join(key);
        let stamps = fs::read_to_string(entry.join("read"))?;
        if !stamps.lines().all(|line| {
            line.split_once('\t').is_some_and(|(_, path)| stamp(Path::new(path)) == line)
        }) {
            return Err(io::ErrorKind::NotFound.into());
        }
        // A cleaner may take files from an entry, and a crash or a bad disk may change their bytes.
        copy_tree(&entry.join("files"), destination)?;
        if checksum(destination, &stamps)? != fs::read_to_string(entry.join("checksum"))? {
            return Err(io::ErrorKind::InvalidData.into());
        }
        File::options().write(true).open(entry.join("size"))?.set_modified(SystemTime::now())
    }

    /// The entry holds only while the files that the build `read` stay as they are.
    pub fn store(&self, key: &str, build: &Path, read: &[PathBuf]) -> io::Result<()> {
        let lock = self.lock_file()?;
        lock.lock()?;
        let entry = self.folder.join(key);
        if entry.exists() {
            fs::remove_dir_all(&entry)?;
        }
        let size = copy_tree(build, &entry.join("files"))?;
        if size > self.max_bytes {
            // A build this large is not cached, since it would push every other entry out.
            return fs::remove_dir_all(&entry);
        }
        let stamps = String::from_iter(read.iter().map(|path| stamp(path) + "\n"));
        fs::write(entry.join("checksum"), checksum(build, &stamps)?)?;
        fs::write(entry.join("read"), stamps)?;
        // Written last, so that an entry without it is known to be unfinished.
        fs::write(entry.join("size"), size.to_string())?;
        self.evict()
    }

    fn lock_file(&self) -> io::Result<File> {
        File::options()
            .create(true)
            .read(true)
            .append(true)
            .open(self.folder.with_extension("lock"))
    }

    /// Removes unfinished entries, and those used longest ago.
    fn evict(&self) -> io::Result<()> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            let used = entry.path().join("size").metadata().and_then(|found| found.modified());
            entries.push((used.ok(), entry.path()));
        }
        entries.sort();
        let mut total = 0;
        for (newer, (_, entry)) in entries.iter().rev().enumerate() {
            let size = recorded_size(entry);
            total += size.as_ref().unwrap_or(&0);
            if size.is_err() || total > self.max_bytes || newer >= MAX_ENTRIES {
                fs::remove_dir_all(entry)?;
            }
        }
        Ok(())
    }
}

fn recorded_size(entry: &Path) -> io::Result<u64> {
    fs::read_to_string(entry.join("size"))?.parse().map_err(io::Error::other)
}

/// Of the names and contents of all the files in `build`, and the `stamps` of those that it read.
fn checksum(build: &Path, stamps: &str) -> io::Result<String> {
    let mut sum = digest([stamps.as_bytes()]);
    for entry in WalkDir::new(build).sort_by_file_name() {
        let entry = entry?;
        if !entry.file_type().is_dir() {
            let (name, contents) = (entry.file_name().as_encoded_bytes(), fs::read(entry.path())?);
            sum = digest([sum.as_bytes(), name, &contents]);
        }
    }
    Ok(sum)
}

/// Returns the number of bytes copied.
fn copy_tree(from: &Path, to: &Path) -> io::Result<u64> {
    let mut bytes = 0;
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else {
            bytes += fs::copy(entry.path(), target)?;
        }
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entry_used_longest_ago_is_evicted_and_a_damaged_one_is_a_miss() {
        let root = tempfile::tempdir().unwrap();
        let [folder, build, copy] = ["cache", "build", "copy"].map(|name| root.path().join(name));
        fs::create_dir(&build).unwrap();
        fs::write(build.join("main"), [7; 100]).unwrap();
        let cache = Cache { folder: folder.clone(), max_bytes: 250 };

        for key in ["used", "idle"] {
            cache.store(key, &build, &[]).unwrap();
            File::options()
                .write(true)
                .open(folder.join(key).join("size"))
                .unwrap()
                .set_modified(SystemTime::UNIX_EPOCH)
                .unwrap();
        }
        cache.fetch("used", &copy).unwrap();
        cache.store("new", &build, &[]).unwrap();
        assert_eq!(
            ["used", "idle", "new"].map(|key| cache.fetch(key, &copy).is_ok()),
            [true, false, true]
        );
        assert_eq!(fs::read(copy.join("main")).unwrap(), [7; 100]);

        fs::write(build.join("main"), [7; 300]).unwrap();
        cache.store("huge", &build, &[]).unwrap();
        assert_eq!(["huge", "new"].map(|key| cache.fetch(key, &copy).is_ok()), [false, true]);

        for damaged in [&[7; 10][..], &[0; 100]] {
            fs::write(folder.join("new/files/main"), damaged).unwrap();
            assert!(cache.fetch("new", &copy).is_err());
        }
    }
}
