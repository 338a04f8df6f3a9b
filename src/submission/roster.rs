//! Which of the files in a folder or a zip are submissions.

use std::collections::HashSet;
use std::path::PathBuf;

use super::layout::Layout;
use super::role::sift;
use super::subject::{Subject, Submission};
use crate::files::folder::Owner;
use crate::files::listing::Listing;
use crate::language::Language;
use crate::oracle::phrase::Phrase;

#[derive(Default)]
pub(crate) struct Roster {
    pub submissions: Vec<Submission>,
    pub passed_over: Vec<(PathBuf, Phrase)>,
    /// One for each download that was read by student.
    pub layouts: Vec<Layout>,
}

impl Roster {
    /// One submission for each program.
    pub fn by_file(listing: Listing, only: Option<&'static dyn Language>) -> Self {
        let mut passed_over = listing.passed_over;
        let subjects = listing
            .files
            .into_iter()
            .map(|file| Subject::File { file, neighbours: Some(Owner::Unknown) })
            .collect();
        let kept = sift(subjects, only, &mut passed_over).into_iter();
        Self {
            submissions: kept.map(|(subject, _)| Submission::alone(subject)).collect(),
            passed_over,
            layouts: Vec::new(),
        }
    }

    pub fn extend(&mut self, other: Self) {
        self.submissions.extend(other.submissions);
        self.passed_over.extend(other.passed_over);
        self.layouts.extend(other.layouts);
    }

    /// A file may be named twice, or both by itself and in its folder.
    pub fn drop_repeats(&mut self) {
        let mut seen = HashSet::new();
        self.submissions.retain(|it| it.student.is_some() || seen.insert(it.subjects[0].name()));
    }
}
