//! Files that are written whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::Duration;

/// Writes `path` in one step, so that a full disk or an interrupt leaves the old file as it was.
pub(crate) fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    let folder = path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Unlike a plain temporary file, this one gets ordinary permissions.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    inherit_access(draft.path(), path)?;
    write(draft.as_file_mut())?;
    let draft = draft.into_temp_path();
    rename(&draft, path)?;
    // The temporary name is free again, and another run may take it. So it must not be deleted on
    // drop.
    drop(draft.keep());
    Ok(())
}

/// Gives a file the mode and the owners of the one that it is to replace, if there is one.
pub(crate) fn inherit_access(new: &Path, old: &Path) -> io::Result<()> {
    let Some(old) = old.metadata().ok().filter(fs::Metadata::is_file) else { return Ok(()) };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, chown};
        // Only root may give a file away, and others may choose only among their own groups.
        drop(chown(new, None, Some(old.gid())));
        drop(chown(new, Some(old.uid()), None));
    }
    // Some file systems, such as a USB stick's, refuse any mode but give all files the same one.
    if new.metadata()?.permissions() == old.permissions() {
        return Ok(());
    }
    fs::set_permissions(new, old.permissions())
}

/// On Windows a virus scanner holds each new file for a moment, and a rename fails meanwhile.
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(|| fs::rename(from, to))
}

fn patiently(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let is_held = |error: &io::Error| {
        error.kind() == io::ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    for milliseconds in [10, 50, 200, 500] {
        match attempt() {
            Err(error) if is_held(&error) => {
                std::thread::sleep(Duration::from_millis(milliseconds))
            }
            result => return result,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_that_is_held_is_waited_for() {
        for (kind, attempts) in [(io::ErrorKind::PermissionDenied, 2), (io::ErrorKind::NotFound, 1)]
        {
            let mut made = 0;
            let result = patiently(|| {
                made += 1;
                if made == 1 { Err(kind.into()) } else { Ok(()) }
            });
            assert_eq!((made, result.is_ok()), (attempts, attempts == 2));
        }
    }
}
