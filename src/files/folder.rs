//! The folder round a solution, and whose the files in it are.

use std::path::{Path, PathBuf};

/// Whose the files beside a solution are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    /// The user named this one solution, so they are the user's, wherever their links lead.
    User,
    /// One student handed them all in.
    Student,
    /// They may be a classmate's or the teacher's.
    Unknown,
}

#[derive(Clone, Debug)]
pub(crate) struct Folder {
    pub path: PathBuf,
    pub owner: Owner,
}

impl Folder {
    /// Whether `name` is reached by a link that somebody else made, and that leaves this folder.
    pub fn is_left_by(&self, name: &Path) -> bool {
        if self.owner == Owner::User {
            return false;
        }
        match (self.path.canonicalize(), self.path.join(name).canonicalize()) {
            (Ok(folder), Ok(file)) => !file.starts_with(folder),
            _ => true,
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn only_the_users_own_links_may_lead_out() {
        let class = tempfile::tempdir().unwrap();
        let path = class.path().join("kim");
        fs::create_dir(&path).unwrap();
        fs::write(path.join("own.h"), "").unwrap();
        fs::write(class.path().join("secret.h"), "").unwrap();
        for (target, name) in [("own.h", "inner.h"), ("../secret.h", "outer.h"), ("..", "up")] {
            symlink(target, path.join(name)).unwrap();
        }
        let leaves = |owner| {
            let folder = Folder { path: path.clone(), owner };
            ["own.h", "inner.h", "outer.h", "up/secret.h"]
                .map(|name| folder.is_left_by(Path::new(name)))
        };
        assert_eq!(leaves(Owner::User), [false; 4]);
        assert_eq!(leaves(Owner::Student), [false, false, true, true]);
    }
}
