//! Files that are written in a hidden folder, and then put in their place all together or not at all.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::oracle::store::atomic::{inherit_access, rename};

const PREFIX: &str = ".snake-oracle-draft-";

/// Whether `path` is a draft. One is left behind only if the process is killed outright.
pub(super) fn is_draft(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX))
}

pub(super) struct Draft {
    target: PathBuf,
    /// It holds `new`, and each file that is taken out of the target.
    hidden: TempDir,
    new: PathBuf,
    /// What has been renamed so far, from where and to where.
    moves: Vec<(PathBuf, PathBuf)>,
}

impl Draft {
    pub fn new(target: &Path) -> io::Result<Self> {
        // A rename cannot leave its file system, and a folder that exists may be a mount point.
        let home = if target.is_dir() { target } else { target.parent().unwrap_or(target) };
        fs::create_dir_all(home)?;
        let hidden = tempfile::Builder::new().prefix(PREFIX).tempdir_in(home)?;
        let new = hidden.path().join("new");
        // This drops the last dot of `new/.`, which no folder can be renamed to.
        let target = target.components().collect();
        Ok(Self { target, hidden, new, moves: Vec::new() })
    }

    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        let path = self.new.join(name);
        let folder = path.parent().unwrap_or(&self.new);
        if !folder.is_dir() {
            fs::create_dir_all(folder)?;
        }
        fs::write(&path, text)?;
        inherit_access(&path, &self.target.join(name))
    }

    /// Takes the `outdated` files out of the target, and moves the new ones in.
    /// After an error the target is as it was.
    pub fn publish(mut self, outdated: impl IntoIterator<Item = String>) -> io::Result<()> {
        let (new, target) = (self.new.clone(), self.target.clone());
        let published = outdated
            .into_iter()
            .try_for_each(|name| self.take_out(&target.join(name)))
            .and_then(|()| self.move_in(&new, &target));
        if published.is_err() && self.undo().is_err() {
            // The hidden folder now has the only copy of some of the user's files.
            self.hidden.disable_cleanup(true);
        }
        published
    }

    /// A folder that is not there yet takes one rename. One that is there keeps its other files.
    fn move_in(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        if !from.is_dir() {
            self.take_out(to)?;
        } else if to.is_dir() {
            let entries = fs::read_dir(from)?.collect::<io::Result<Vec<_>>>()?;
            return entries
                .iter()
                .try_for_each(|entry| self.move_in(&entry.path(), &to.join(entry.file_name())));
        } else if to.exists() {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        self.rename(from, to)
    }

    fn take_out(&mut self, file: &Path) -> io::Result<()> {
        match file.symlink_metadata() {
            Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Ok(_) => self.rename(file, &self.hidden.path().join(self.moves.len().to_string())),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            Err(error) => Err(error),
        }
    }

    fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        rename(from, to)?;
        self.moves.push((from.to_owned(), to.to_owned()));
        Ok(())
    }

    fn undo(&self) -> io::Result<()> {
        self.moves.iter().rev().try_for_each(|(from, to)| rename(to, from))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each file below `folder`, as `NAME=TEXT`.
    fn contents(folder: &Path) -> Vec<String> {
        let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
        let files = entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
        let shown = |path: PathBuf| {
            let name = path.strip_prefix(folder).unwrap().display();
            format!("{name}={}", fs::read_to_string(&path).unwrap()).replace('\\', "/")
        };
        files.map(shown).collect()
    }

    fn draft(target: &Path, names: &[&str], text: &str) -> Draft {
        let draft = Draft::new(target).unwrap();
        names.iter().for_each(|name| draft.write(name, text).unwrap());
        draft
    }

    #[test]
    fn nothing_appears_until_it_is_published() {
        let home = tempfile::tempdir().unwrap();
        let target = home.path().join("t");
        let unfinished = draft(&target, &["a"], "new");
        assert!(!target.exists());
        drop(unfinished);
        assert_eq!(fs::read_dir(&home).unwrap().count(), 0);
    }

    #[test]
    fn other_files_stay_and_outdated_ones_go() {
        let home = tempfile::tempdir().unwrap();
        let target = home.path().join("t");
        draft(&target, &["a", "b", "d/a", "d/b"], "old").publish([]).unwrap();
        draft(&target, &["d/a", "e/a"], "new").publish(["b".into(), "gone".into()]).unwrap();
        assert_eq!(contents(home.path()), ["t/a=old", "t/d/a=new", "t/d/b=old", "t/e/a=new"]);
    }

    #[test]
    fn a_move_that_fails_takes_back_the_others() {
        // First a folder is in the way of a file, and then a file in the way of a folder.
        for blocked in ["d", "m/a"] {
            let target = tempfile::tempdir().unwrap();
            draft(target.path(), &["a", "b", "d/a", "m", "z"], "old").publish([]).unwrap();
            let before = contents(target.path());
            let draft = draft(target.path(), &["a", "c", blocked, "z"], "new");
            draft.publish(["b".into()]).unwrap_err();
            assert_eq!(contents(target.path()), before);
        }
    }
}
