//! Temporary folders. They lie in one root, which is locked for as long as this process lives,
//! so a later run can tell the leftovers of a killed one and clear them.

use std::fs::{self, File};
use std::path::{Path, PathBuf, absolute};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::{env, io};

use tempfile::TempDir;

use super::sys;
use crate::error::{Error, Result};
use crate::oracle::phrase::phrase;

const PREFIX: &str = "snake-oracle-";
const LOCK: &str = "in-use.lock";

struct Root {
    // Declared first, so that it is closed before it is removed.
    _lock: File,
    folder: TempDir,
}

pub(crate) struct Scratch {
    folder: TempDir,
    _root: Arc<Root>,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        static ROOT: Mutex<Weak<Root>> = Mutex::new(Weak::new());
        let parent = temporary_folder();
        let create = || {
            let mut shared = ROOT.lock().unwrap_or_else(PoisonError::into_inner);
            let root = shared
                .upgrade()
                .map_or_else(|| Root::new(&absolute(&parent)?).map(Arc::new), Ok)?;
            *shared = Arc::downgrade(&root);
            Ok(Self { folder: TempDir::with_prefix_in("in", &root.folder)?, _root: root })
        };
        create().map_err(unusable)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path().join(name);
        write_below(&path, contents.as_ref()).map_err(unusable)
    }
}

fn unusable(cause: io::Error) -> Error {
    let (folder, variable) = (temporary_folder(), sys::TEMPORARY_FOLDER_VARIABLES[0]);
    if folder.as_os_str().is_empty() {
        return Error::Unable(phrase!(
            "{variable} is empty; unset it, or set it to a temporary folder",
            "{variable} 값이 비어 있습니다. 변수를 지우거나 임시 폴더를 지정하세요"
        ));
    }
    let folder = folder.display();
    Error::Unable(phrase!(
        "cannot write in the temporary folder {folder} ({variable} chooses another): {cause}",
        "임시 폴더({folder})에 쓸 수 없습니다. {variable}에 다른 폴더를 지정할 수 있습니다: {cause}"
    ))
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // `TempDir` alone gives up on folders that a solution made unwritable.
        drop(empty(self.path()));
    }
}

impl Root {
    fn new(parent: &Path) -> io::Result<Self> {
        clear_leftovers(parent);
        let folder = TempDir::with_prefix_in(PREFIX, parent)?;
        sys::make_private(folder.path())?;
        // It gets its name only once it is held, or another run could take this root for a leftover.
        let lock = tempfile::NamedTempFile::new_in(&folder)?;
        // Where files cannot be locked, no other run can take the lock either.
        drop(lock.as_file().lock());
        Ok(Self { _lock: lock.persist(folder.path().join(LOCK))?, folder })
    }
}

/// MinGW fails below a user's name in Hangul, which is where Windows keeps temporary files.
pub(super) fn temporary_folder() -> PathBuf {
    let own = env::temp_dir();
    match env::var_os("PUBLIC").map(PathBuf::from) {
        Some(shared)
            if sys::SYSTEM == sys::System::Windows
                && !own.as_os_str().is_ascii()
                && shared.is_dir() =>
        {
            shared
        }
        _ => own,
    }
}

fn clear_leftovers(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_root =
            entry.file_name().to_string_lossy().starts_with(PREFIX) && sys::is_own_folder(&entry);
        if is_root && File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok())
        {
            drop(empty(&entry.path()).and_then(|()| fs::remove_dir(entry.path())));
        }
    }
}

pub(super) fn write_below(path: &Path, contents: &[u8]) -> io::Result<()> {
    fs::write(path, contents).or_else(|_| {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, contents)
    })
}

/// Removes what it can, and reports the first thing that it cannot.
pub(super) fn empty(folder: &Path) -> io::Result<()> {
    let entries = fs::read_dir(folder)
        .or_else(|_| sys::make_private(folder).and_then(|()| fs::read_dir(folder)))?;
    let remove = |entry: fs::DirEntry| {
        sys::make_private(folder)?;
        if entry.file_type()?.is_dir() {
            // `remove_dir_all` handles very deep trees but not locked folders, and `empty` the
            // reverse.
            fs::remove_dir_all(entry.path())
                .or_else(|_| empty(&entry.path()).and_then(|()| fs::remove_dir(entry.path())))
        } else {
            fs::remove_file(entry.path())
        }
    };
    let results: Vec<_> = entries.map(|entry| remove(entry?)).collect();
    results.into_iter().collect()
}
