//! Which of the files in a folder or a zip are submissions, and whose.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::role::sift;
use super::subject::{Subject, Submission};
use crate::files::listing::{Listing, junk};
use crate::files::read::extension;
use crate::language::Language;
use crate::pattern::pattern;
use crate::phrase::{Phrase, phrase};

#[derive(Default)]
pub(crate) struct Roster {
    pub submissions: Vec<Submission>,
    pub passed_over: Vec<(PathBuf, Phrase)>,
}

impl Roster {
    /// One submission for each program.
    pub fn by_file(listing: Listing, only: Option<&'static dyn Language>) -> Self {
        let mut passed_over = listing.passed_over;
        let subjects = listing
            .files
            .into_iter()
            .map(|file| Subject::File { file, has_own_folder: true })
            .collect();
        let kept = sift(subjects, only, &mut passed_over).into_iter();
        Self {
            submissions: kept.map(|(subject, _)| Submission::alone(subject)).collect(),
            passed_over,
        }
    }

    /// One submission for each entry of `root`, whatever it holds.
    pub fn by_student(root: &Path, listing: Listing, only: Option<&'static dyn Language>) -> Self {
        let entry_of =
            |path: &Path| path.strip_prefix(root).ok()?.iter().next().map(OsString::from);
        let is_output = |entry: &OsString| listing.tool_folders.contains(&root.join(entry));
        let paths = listing
            .files
            .iter()
            .map(|file| &file.shown)
            .chain(&listing.folders)
            .chain(listing.passed_over.iter().map(|(path, _)| path));
        let entries: BTreeSet<_> = paths.filter_map(|path| entry_of(path)).collect();
        let mut files: BTreeMap<_, Vec<Subject>> = entries
            .into_iter()
            .filter(|entry| junk(entry).is_none() && !is_output(entry))
            .map(|entry| (entry, Vec::new()))
            .collect();
        for file in listing.files {
            let has_own_folder = file.shown.parent() != Some(root);
            if let Some(own) = entry_of(&file.shown).and_then(|entry| files.get_mut(&entry)) {
                own.push(Subject::File { file, has_own_folder });
            }
        }

        let mut roster = Self { submissions: Vec::new(), passed_over: listing.passed_over };
        let names_the_problem = pattern("(?i)3190|snake|뱀|main|sol");
        for (entry, subjects) in files {
            let mut kept = sift(subjects, only, &mut roster.passed_over);
            kept.sort_by_key(|(subject, is_program)| {
                let name = PathBuf::from(subject.name());
                let is_post = ["md", "markdown"].contains(&extension(&name).as_str());
                (
                    !is_program,
                    is_post,
                    !names_the_problem
                        .is_match(&name.file_name().unwrap_or_default().to_string_lossy()),
                )
            });
            let mut subjects: Vec<_> = kept.into_iter().map(|(subject, _)| subject).collect();
            if subjects.is_empty() {
                subjects.push(Subject::Nothing(
                    root.join(&entry),
                    roster.why_nothing(&root.join(&entry)),
                ));
            }
            roster.submissions.push(Submission {
                student: Some(entry.to_string_lossy().nfc().collect()),
                subjects,
            });
        }
        roster
    }

    fn why_nothing(&self, entry: &Path) -> Phrase {
        const MOST_SHOWN: usize = 3;
        let own = self.passed_over.iter().filter(|(path, _)| path.starts_with(entry));
        let reasons: Vec<_> = own
            .take(MOST_SHOWN)
            .map(|(path, reason)| {
                Phrase::join(
                    [
                        Phrase::verbatim(path.file_name().unwrap_or_default().to_string_lossy()),
                        reason.clone(),
                    ],
                    ": ",
                )
            })
            .collect();
        let reasons = if reasons.is_empty() {
            phrase!("it is empty", "비어 있습니다")
        } else {
            Phrase::join(reasons, "; ")
        };
        let entry = entry.display();
        phrase!(
            "{entry} holds nothing to judge ({reasons})",
            "{entry}: 채점할 것이 없습니다({reasons})",
            reasons = reasons
        )
    }

    /// Adds `other`, but no file twice.
    pub fn extend(&mut self, other: Self) {
        let name = |submission: &Submission| submission.subjects[0].name();
        let mut seen: HashSet<_> = self.submissions.iter().map(name).collect();
        self.submissions.extend(
            other
                .submissions
                .into_iter()
                .filter(|submission| submission.student.is_some() || seen.insert(name(submission))),
        );
        self.passed_over.extend(other.passed_over);
    }
}
