//! What the teacher keeps in a class's folder, and nobody handed in.

use std::path::{Path, PathBuf};

use crate::files::online_text::is_online_text;
use crate::files::read::extension;
use crate::session::ledger::Ledger;

pub(crate) struct TeachersFiles {
    named: Vec<PathBuf>,
    feedback: Option<PathBuf>,
    ledger: Ledger,
}

impl TeachersFiles {
    /// `named` are the paths that flags name, but for the folder of `feedback` pages.
    pub fn new<'a>(
        named: impl Iterator<Item = &'a PathBuf>,
        feedback: Option<&Path>,
        ledger: Ledger,
    ) -> Self {
        Self {
            named: named.filter_map(|path| path.canonicalize().ok()).collect(),
            feedback: feedback.and_then(|folder| folder.canonicalize().ok()),
            ledger,
        }
    }

    /// `path` has no links in it, and starts at the root.
    pub fn include(&self, path: &Path) -> bool {
        let ending = extension(path);
        // Pages may be written straight into a download, beside what was pasted as online text.
        let is_pasted = is_online_text(&path.to_string_lossy());
        let is_page = ending == "html" && path.parent() == self.feedback.as_deref() && !is_pasted;
        let is_earlier_report = ["csv", "html"].contains(&&*ending) && self.ledger.lists(path);
        self.named.iter().any(|named| named == path) || is_page || is_earlier_report
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::write::write;

    #[test]
    fn named_files_pages_and_earlier_reports_are_the_teachers() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().canonicalize().unwrap().join(name);
        let names = ["named.txt", "pages/a.html", "earlier.csv", "ann.csv", "pages/a_1_text.html"];
        names.iter().for_each(|name| write(&at(name), b"x").unwrap());
        let ledger = Ledger { folder: Some(at("ledger")) };
        ledger.record(&at("earlier.csv"));

        let files = TeachersFiles::new([at("named.txt")].iter(), Some(&at("pages")), ledger);
        assert_eq!(names.map(|name| files.include(&at(name))), [true, true, true, false, false]);
    }
}
