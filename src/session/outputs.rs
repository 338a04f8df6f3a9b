//! Writes reports to the files that the user names, and loses nobody's work.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::ledger::{Ledger, checksum};
use crate::error::{Error, Result};
use crate::files::read::extension;
use crate::files::write::{is_stream, write_with};
use crate::oracle::phrase::{Phrase, phrase};

pub(crate) struct Outputs {
    pub ledger: Ledger,
    /// Whether the tool has run here before. If not, a file in a report's place is no earlier report.
    pub is_rerun: bool,
}

impl Outputs {
    /// `out` is the folder for repros.
    pub fn new(out: &Path) -> Self {
        Self { ledger: Ledger::open(), is_rerun: out.is_dir() }
    }

    /// Guards against a slip such as `--csv *.c`. `ending` is the usual extension of the report.
    pub fn check(&self, path: &Path, ending: &str) -> Result<()> {
        let may_be_a_report = self.is_rerun && extension(path) == ending && path.is_file();
        if !holds_anything(path) || self.ledger.lists(path) || may_be_a_report {
            return Ok(());
        }
        let path = path.display();
        Err(Error::Usage(phrase!(
            "{path} is not an earlier report, and would be overwritten; name another file",
            "{path}: 이전 보고서가 아니어서 덮어쓰지 않습니다. 다른 파일 이름을 지정하세요"
        )))
    }

    /// If the file there is not as this tool wrote it, a copy is kept, and `tell` gets its name.
    pub fn write(
        &self,
        path: &Path,
        tell: &dyn Fn(Phrase),
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        if is_stream(path) {
            return write_with(path, write);
        }
        let mut copy = None;
        if holds_anything(path) && !self.ledger.is_unchanged(path) {
            copy = Some(keep_a_copy(path).map_err(|cause| Error::writing(path, cause))?);
        }
        let written = write_with(path, write);
        if written.is_ok() {
            self.ledger.record(path);
        }
        match copy {
            Some(copy) if are_alike(&copy, path) => drop(fs::remove_file(copy)),
            Some(copy) => {
                self.ledger.record_as_changed(&copy);
                let (path, copy) = (path.display(), copy.display());
                tell(phrase!(
                    "{path} was not as this tool wrote it, so it is kept as {copy}",
                    "{path}: 직접 고친 내용이 있는 것 같아 {copy} 파일로 남겨 두었습니다"
                ));
            }
            None => {}
        }
        written
    }
}

fn holds_anything(path: &Path) -> bool {
    !is_stream(path) && path.metadata().is_ok_and(|found| found.is_dir() || found.len() > 0)
}

fn are_alike(one: &Path, other: &Path) -> bool {
    matches!((checksum(one), checksum(other)), (Ok(one), Ok(other)) if one == other)
}

/// Copies `marks.csv` to `marks.kept-1.csv`, or to the next such name that is free.
fn keep_a_copy(path: &Path) -> io::Result<PathBuf> {
    let named = |number: usize| path.with_extension(format!("kept-{number}.{}", extension(path)));
    let copy = (1..).map(named).find(|copy| copy.symlink_metadata().is_err());
    let copy = copy.expect("there is no end to the numbers");
    fs::copy(path, &copy).map(|_| copy)
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use tempfile::{TempDir, tempdir};

    use super::*;

    fn outputs_in(folder: &TempDir, is_rerun: bool) -> Outputs {
        Outputs { ledger: Ledger { folder: Some(folder.path().join("ledger")) }, is_rerun }
    }

    /// Returns what the user is told.
    fn write(outputs: &Outputs, path: &Path, text: &str) -> String {
        let told = RefCell::new(String::new());
        let tell = |words: Phrase| *told.borrow_mut() += &words.en;
        outputs.write(path, &tell, |file| file.write_all(text.as_bytes())).unwrap();
        told.into_inner()
    }

    #[test]
    fn a_report_is_replaced_and_each_edited_one_is_kept() {
        let folder = tempdir().unwrap();
        let (outputs, path) = (outputs_in(&folder, false), folder.path().join("m.csv"));
        let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!([write(&outputs, &path, "1"), write(&outputs, &path, "2")], ["", ""]);
        for (edit, copy) in [("mine", "m.kept-1.csv"), ("mine again", "m.kept-2.csv")] {
            fs::write(&path, edit).unwrap();
            outputs.check(&path, "csv").unwrap();
            assert!(write(&outputs, &path, "3").ends_with(copy));
            assert_eq!([read("m.csv"), read(copy)], ["3", edit]);
            assert!(!outputs.ledger.is_unchanged(&folder.path().join(copy)));
        }
    }

    #[test]
    fn without_a_ledger_only_a_report_that_differs_is_kept() {
        let folder = tempdir().unwrap();
        let outputs = Outputs { ledger: Ledger { folder: None }, is_rerun: true };
        let path = folder.path().join("m.csv");
        assert_eq!([write(&outputs, &path, "1"), write(&outputs, &path, "1")], ["", ""]);
        assert!(write(&outputs, &path, "2").ends_with("m.kept-1.csv"));
    }

    #[test]
    fn a_file_that_cannot_be_an_earlier_report_is_refused() {
        let folder = tempdir().unwrap();
        let is_taken = |name: &str, text: &str, is_rerun| {
            fs::write(folder.path().join(name), text).unwrap();
            outputs_in(&folder, is_rerun).check(&folder.path().join(name), "csv").is_ok()
        };
        assert!(!is_taken("a.c", "int", true) && !is_taken("a.csv", "1", false));
        assert!(is_taken("a.csv", "1", true) && is_taken("tmp", "", false));
    }
}
