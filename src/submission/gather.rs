//! From a path that the user gave to the submissions in it.

use std::path::Path;

use regex::Regex;

use super::role::may_hold_code;
use super::roster::Roster;
use super::students::Class;
use super::subject::{Subject, Submission};
use crate::error::{Error, Result};
use crate::files::archive::other_format;
use crate::files::folder::Owner;
use crate::files::listing::{ListedFile, Lister, needs_listing};
use crate::language::Language;
use crate::oracle::phrase::phrase;

/// What it unpacks lasts as long as it does.
pub(crate) struct Gatherer<'a> {
    lister: Lister<'a>,
    /// Whether the user named several paths. A wildcard may then have chosen them.
    pub is_one_of_many: bool,
    pub by_student: bool,
    pub only: Option<&'static dyn Language>,
    /// How the names of files tell their student, if not as a known course system's do.
    pub pattern: Option<&'a Regex>,
    /// If there are any, only a student's files that match one of them count.
    pub globs: &'a [glob::Pattern],
}

impl<'a> Gatherer<'a> {
    /// `is_left_out` tells the files that are nobody's submission, by their resolved paths.
    pub fn new(scratch: &'a Path, is_left_out: &'a dyn Fn(&Path) -> bool) -> Self {
        let lister = Lister {
            is_wanted: &may_hold_code,
            unwanted: phrase!("it is not a source file", "소스 파일이 아닙니다"),
            is_left_out,
            // A student could hand in a link to a classmate's work or to the teacher's files.
            follows_links: false,
            scratch,
            unpacked: Vec::new(),
        };
        Self {
            lister,
            is_one_of_many: false,
            by_student: false,
            only: None,
            pattern: None,
            globs: &[],
        }
    }

    pub fn gather(&mut self, path: &Path) -> Result<Roster> {
        if self.is_one_of_many && path.is_symlink() {
            return Ok(alone(unfollowed(path)));
        }
        if !needs_listing(path) {
            if let Some(advice) = other_format(path) {
                return Err(Error::refusing(path, advice));
            }
            if self.by_student {
                let shown = path.display();
                return Err(Error::Usage(phrase!(
                    "--by-student takes a folder or a zip, which {shown} is not",
                    "--by-student에는 폴더나 zip이 필요합니다: {shown}"
                )));
            }
            return Ok(self.one_file(ListedFile::at(path)));
        }
        let listing = self.lister.list(path)?;
        Ok(match &listing.files[..] {
            [file] if file.shown == path => self.one_file(file.clone()),
            _ if self.by_student => {
                let class = Class {
                    only: self.only,
                    pattern: self.pattern,
                    globs: self.globs,
                    scratch: self.lister.scratch,
                };
                class.roster(path, listing)?
            }
            _ => Roster::by_file(listing, self.only),
        })
    }

    fn one_file(&self, file: ListedFile) -> Roster {
        let owner = if self.is_one_of_many { Owner::Unknown } else { Owner::User };
        alone(Subject::File { file, neighbours: Some(owner) })
    }
}

fn alone(subject: Subject) -> Roster {
    Roster { submissions: vec![Submission::alone(subject)], ..Roster::default() }
}

fn unfollowed(link: &Path) -> Subject {
    let shown = link.display();
    let reason = phrase!(
        "{shown} is a link, which is followed only when it is named by itself",
        "{shown}: 링크는 단독으로 지정했을 때만 따라갑니다"
    );
    Subject::Nothing(link.to_owned(), reason)
}
