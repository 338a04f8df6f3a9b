//! Notices when files have been saved.
//!
//! It compares their contents, so it does not matter whether an editor writes in place, renames a
//! new file over the old one, or keeps the time stamp.

use std::path::PathBuf;

use super::read::read_file;

/// `None` for a file that cannot be read.
type Contents = Vec<Option<Vec<u8>>>;

pub(crate) struct Saves {
    /// The first is the program, and the others are the files that it uses.
    paths: Vec<PathBuf>,
    reported: Contents,
    last_seen: Contents,
}

impl Saves {
    pub fn of(program: PathBuf) -> Self {
        let contents = vec![read_file(&program).ok()];
        Self { paths: vec![program], reported: contents.clone(), last_seen: contents }
    }

    pub fn add(&mut self, path: PathBuf) {
        if !self.paths.contains(&path) {
            self.reported.push(read_file(&path).ok());
            self.paths.push(path);
        }
    }

    /// Whether the files have changed, and have been so since the last call. In the middle of a save,
    /// a file may be gone or half written.
    pub fn poll(&mut self) -> bool {
        let now: Contents = self.paths.iter().map(|path| read_file(path).ok()).collect();
        let has_settled = now == self.last_seen && now[0].is_some();
        let is_news = has_settled && now != self.reported;
        if is_news {
            self.reported = now.clone();
        }
        self.last_seen = now;
        is_news
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_save_is_reported_once_it_is_whole_however_it_is_made() {
        let folder = tempfile::tempdir().unwrap();
        let [path, draft, helper] = ["a", "a~", "b"].map(|name| folder.path().join(name));
        fs::write(&path, "1").unwrap();
        let mut saves = Saves::of(path.clone());
        saves.add(helper.clone());
        let mut polls = || [saves.poll(), saves.poll(), saves.poll()];
        assert_eq!(polls(), [false; 3]);
        fs::write(&path, "2").unwrap();
        assert_eq!(polls(), [false, true, false]);
        fs::remove_file(&path).unwrap();
        assert_eq!(polls(), [false; 3]);
        fs::write(&draft, "3").and_then(|()| fs::rename(&draft, &path)).unwrap();
        assert_eq!(polls(), [false, true, false]);
        fs::write(&helper, "4").unwrap();
        assert_eq!(polls(), [false, true, false]);
    }
}
