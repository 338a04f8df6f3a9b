//! From each student's entries to the programs that count for them.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

use super::attempts::{Attempt, another_file_counts, those_that_count};
use super::entry::{Entry, Person, path_below};
use super::file_glob::matches;
use super::layout::{Layout, Naming, read_layout};
use super::role::{Standing, are_one_program, is_named_as_source, sift};
use super::roster::Roster;
use super::subject::{Student, Subject, Submission};
use crate::error::{Error, Result};
use crate::files::archive::other_format;
use crate::files::folder::Owner;
use crate::files::listing::{ListedFile, Listing, is_zip};
use crate::files::write::portable_name;
use crate::language::Language;
use crate::oracle::phrase::{Phrase, phrase};

pub(super) struct Class<'a> {
    pub only: Option<&'static dyn Language>,
    pub pattern: Option<&'a Regex>,
    pub globs: &'a [glob::Pattern],
    /// Where files that a course system renamed get their own names back.
    pub scratch: &'a Path,
}

/// A student's row, before it is set beside the others.
struct Candidate {
    submission: Submission,
    /// The greatest among its files.
    standing: Option<Standing>,
    stem: String,
    is_folder_or_zip: bool,
}

impl Class<'_> {
    /// One submission for each student, whatever they handed in.
    pub fn roster(&self, download: &Path, mut listing: Listing) -> Result<Roster> {
        listing.passed_over.sort_by(|one, other| one.0.cmp(&other.0));
        let is_one_program = || are_one_program(&listing.files, self.only);
        let (layout, students) = read_layout(download, &listing, self.pattern, &is_one_program);
        let (mut candidates, mut passed_over) = (Vec::new(), Vec::new());
        for entries in students {
            candidates.push(self.candidate(&layout, entries, &listing, &mut passed_over)?);
        }
        drop_lesser_namesakes(&mut candidates, &mut passed_over);
        offer_section_patterns(&mut candidates);

        passed_over.append(&mut listing.passed_over);
        Ok(Roster {
            layouts: vec![Layout { students: candidates.len(), ..layout }],
            submissions: candidates.into_iter().map(|candidate| candidate.submission).collect(),
            passed_over,
        })
    }

    fn candidate(
        &self,
        layout: &Layout,
        mut entries: Vec<Entry>,
        listing: &Listing,
        passed_over: &mut Vec<(PathBuf, Phrase)>,
    ) -> Result<Candidate> {
        let order = |entry: &Entry| {
            entry.named.as_ref().map(|named| named.attempt.clone()).unwrap_or_default()
        };
        entries.sort_by_key(order);
        let own_start = passed_over.len();
        let mut subjects = self.subjects(&entries, &listing.files)?;
        let unlisted =
            || entries.iter().flat_map(|entry| within(entry, &listing.passed_over, |it| &it.0));
        // The program may be in what could not be read, unless the teacher has named another file.
        let mut has_source =
            self.globs.is_empty() && unlisted().any(|(path, _)| may_be_or_hold_source(path));
        if !self.globs.is_empty() {
            let others = subjects.extract_if(.., |subject| !matches(self.globs, subject));
            let reason = phrase!("it does not match --file", "--file에 맞지 않습니다");
            passed_over.extend(others.map(|subject| (subject.name().into(), reason.clone())));
        }

        has_source |= subjects.iter().filter_map(Subject::shown_path).any(is_named_as_source);
        let mut standing = has_source.then_some(Standing::Fragment);
        let mut attempts = Vec::new();
        for (subject, own_standing) in sift(subjects, self.only, passed_over) {
            let Subject::File { file, .. } = &subject else { continue };
            let entry = entries.iter().find(|entry| file.shown.starts_with(&entry.path));
            let order = entry.map(order).unwrap_or_default();
            attempts.push(Attempt { subject, standing: own_standing, order });
            standing = standing.max(Some(own_standing));
        }
        let (mut subjects, attempts) =
            those_that_count(attempts, standing > Some(Standing::Post), passed_over);
        let first = &entries[0];
        if subjects.is_empty() {
            let reason = why_nothing(first, unlisted().chain(&passed_over[own_start..]));
            subjects.push(Subject::Nothing(first.path.clone(), reason));
        }
        subjects.shrink_to_fit();

        let named = entries.iter().rev().find_map(|entry| entry.named.clone());
        let naming = if named.is_some() { layout.naming } else { Naming::Plain };
        let person = named.map(|named| named.person).unwrap_or_default();
        let label = label(&layout.root, &entries, &person);
        let student = Some(Student { label, person, attempts, naming });
        Ok(Candidate {
            submission: Submission { student, subjects, section_pattern: None },
            standing,
            stem: stem(&layout.root, first),
            is_folder_or_zip: first.is_folder || is_zip(&first.path),
        })
    }

    /// Files that lie flat under a course system's names are copied to one folder under their own, so
    /// that they find each other. `entries` is in the order of the attempts, and `files` is sorted.
    fn subjects(&self, entries: &[Entry], files: &[ListedFile]) -> Result<Vec<Subject>> {
        let mut restored: BTreeMap<String, &Path> = BTreeMap::new();
        for entry in entries {
            if let Some(name) = entry.named.as_ref().and_then(|named| named.file.as_ref())
                && files_of(entry, files).any(|file| file.shown == entry.path)
            {
                restored.insert(portable_name(name), &entry.path);
            }
        }
        let mut folder = PathBuf::new();
        if !restored.is_empty() {
            folder = tempfile::tempdir_in(self.scratch)
                .map_err(|cause| Error::writing(self.scratch, cause))?
                .keep();
        }

        let mut subjects = Vec::new();
        for entry in entries {
            for mut file in files_of(entry, files).cloned() {
                let mut has_own_folder = file.shown != entry.path;
                let name =
                    restored.iter().find(|&(_, &path)| path == file.shown).map(|(name, _)| name);
                // One that cannot be copied stays where it is, and judging it reports the cause.
                if let Some(name) = name
                    && file.real.is_file()
                    && fs::copy(&file.real, folder.join(name)).is_ok()
                {
                    (file.real, has_own_folder) = (folder.join(name), true);
                }
                let neighbours = has_own_folder.then_some(Owner::Student);
                subjects.push(Subject::File { file, neighbours });
            }
        }
        Ok(subjects)
    }
}

fn files_of<'a>(entry: &Entry, sorted: &'a [ListedFile]) -> impl Iterator<Item = &'a ListedFile> {
    within(entry, sorted, |file| &file.shown)
}

fn within<'a, T>(
    entry: &Entry,
    sorted: &'a [T],
    path_of: fn(&T) -> &PathBuf,
) -> impl Iterator<Item = &'a T> {
    let first = sorted.partition_point(|item| *path_of(item) < entry.path);
    sorted[first..].iter().take_while(move |item| path_of(item).starts_with(&entry.path))
}

fn may_be_or_hold_source(path: &Path) -> bool {
    is_named_as_source(path) || is_zip(path) || other_format(path).is_some()
}

/// What the entries of one name share: the path without a file's extension, or both of `.py.txt`.
fn stem(root: &Path, entry: &Entry) -> String {
    let mut path = entry.path.clone();
    if !entry.is_folder {
        path.set_extension("");
        if is_named_as_source(&path) {
            path.set_extension("");
        }
    }
    path_below(root, &path).to_lowercase()
}

/// `ann.hwp` or `ann.md` beside `ann.py` is her report, and not a second student.
fn drop_lesser_namesakes(
    candidates: &mut Vec<Candidate>,
    passed_over: &mut Vec<(PathBuf, Phrase)>,
) {
    let mut best = HashMap::new();
    for Candidate { stem, standing, .. } in candidates.iter() {
        let known = best.entry(stem.clone()).or_insert(*standing);
        *known = *standing.max(known);
    }
    for lesser in candidates.extract_if(.., |it| it.standing < best[&it.stem]) {
        let files = lesser.submission.subjects.iter().filter_map(Subject::shown_path);
        passed_over.extend(files.map(|path| (path.to_owned(), another_file_counts())));
    }
}

/// A plain folder with several programs may be a section. If every folder is such, one pattern
/// settles them all.
fn offer_section_patterns(candidates: &mut [Candidate]) {
    let may_be_a_section = |Submission { student, subjects, .. }: &Submission| {
        subjects.len() > 1 && student.as_ref().is_some_and(|it| it.naming == Naming::Plain)
    };
    let mut folders = candidates.iter().filter(|candidate| candidate.is_folder_or_zip);
    let may_all_be = folders.all(|candidate| may_be_a_section(&candidate.submission));
    for Candidate { submission, .. } in candidates {
        if may_be_a_section(submission) {
            let folder = if may_all_be {
                String::new()
            } else {
                format!("^{}", regex::escape(&submission.name()))
            };
            submission.section_pattern = Some(format!("{folder}/(?<name>.+)"));
        }
    }
}

/// A folder's name stays as it is. Flat files have none, so their student's name and id stand in.
fn label(root: &Path, entries: &[Entry], person: &Person) -> String {
    let parts: Vec<_> = [&person.name, &person.id].into_iter().flatten().cloned().collect();
    match entries.iter().find(|entry| entry.is_folder) {
        None if !parts.is_empty() => {
            let section = path_below(root, entries[0].path.parent().unwrap_or(root));
            format!("{section}/{}", parts.join("_")).trim_start_matches('/').to_owned()
        }
        folder => path_below(root, &folder.unwrap_or(&entries[0]).path),
    }
}

fn why_nothing<'a>(
    entry: &Entry,
    passed_over: impl Iterator<Item = &'a (PathBuf, Phrase)>,
) -> Phrase {
    const MOST_SHOWN: usize = 3;
    let mut reasons = Vec::new();
    for (path, reason) in passed_over.take(MOST_SHOWN) {
        let name = path.file_name().unwrap_or_default().display();
        reasons.push(phrase!("{name}: {reason}", "{name}: {reason}", reason = reason));
    }
    if reasons.is_empty() {
        reasons.push(phrase!("it is empty", "비어 있습니다"));
    }
    let entry = entry.path.display();
    phrase!(
        "{entry} holds nothing to judge ({reasons})",
        "{entry}: 채점할 것이 없습니다({reasons})",
        reasons = Phrase::join(reasons, "; ")
    )
}
