//! From each student's entries to the programs that count for them.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

use super::attempts::{Attempt, latest};
use super::entry::{Entry, Person, path_below};
use super::layout::{Naming, read_layout};
use super::role::{are_one_program, sift};
use super::roster::Roster;
use super::subject::{Student, Subject, Submission};
use crate::error::{Error, Result};
use crate::input::files::folder::Owner;
use crate::input::files::listing::{ListedFile, Listing};
use crate::input::files::write::portable_name;
use crate::language::Language;
use crate::oracle::phrase::{Phrase, phrase};

/// The most programs that are judged for one student.
const MOST_PROGRAMS: usize = 32;

pub(super) struct Class<'a> {
    pub only: Option<&'static dyn Language>,
    pub pattern: Option<&'a Regex>,
    /// Where files that a course system renamed get their own names back.
    pub scratch: &'a Path,
}

impl Class<'_> {
    /// One submission for each student, whatever they handed in.
    pub fn roster(&self, download: &Path, listing: Listing) -> Result<Roster> {
        let is_one_program = || are_one_program(&listing.files, self.only);
        let (layout, students) = read_layout(download, &listing, self.pattern, &is_one_program);
        let mut roster = Roster { passed_over: listing.passed_over, ..Roster::default() };
        for entries in students {
            let submission =
                self.submission(&layout.root, entries, &listing.files, &mut roster.passed_over)?;
            roster.submissions.push(submission);
        }
        if layout.naming == Naming::Plain {
            refuse_sections(&layout.root, &mut roster);
        }
        roster.layouts.push(layout);
        Ok(roster)
    }

    fn submission(
        &self,
        root: &Path,
        mut entries: Vec<Entry>,
        files: &[ListedFile],
        passed_over: &mut Vec<(PathBuf, Phrase)>,
    ) -> Result<Submission> {
        let order = |entry: &Entry| {
            entry.named.as_ref().map(|named| named.attempt.clone()).unwrap_or_default()
        };
        entries.sort_by_key(order);
        let subjects = self.subjects(&entries, files)?;
        let mut attempts = Vec::new();
        for (subject, is_whole_program) in sift(subjects, self.only, passed_over) {
            let Subject::File { file, .. } = &subject else { continue };
            let entry = entries.iter().find(|entry| file.shown.starts_with(&entry.path));
            attempts.push(Attempt {
                order: entry.map(order).unwrap_or_default(),
                subject,
                is_whole_program,
            });
        }
        let (mut subjects, attempts) = latest(attempts, passed_over);
        if subjects.len() > MOST_PROGRAMS {
            let (entry, count) = (entries[0].name(), subjects.len());
            let reason = phrase!(
                "{entry} holds {count} programs, over the limit of {MOST_PROGRAMS} for one student; if they are several students', give --student-pattern",
                "{entry}: 프로그램이 {count}개로, 한 학생의 제한인 {MOST_PROGRAMS}개를 넘습니다. 여러 학생의 것이라면 --student-pattern을 쓰세요"
            );
            refuse(&mut subjects, entries[0].path.clone(), reason, passed_over);
        } else if subjects.is_empty() {
            subjects.push(Subject::Nothing(
                entries[0].path.clone(),
                why_nothing(&entries, passed_over),
            ));
        }
        let person = entries
            .iter()
            .rev()
            .find_map(|entry| Some(entry.named.clone()?.person))
            .unwrap_or_default();
        Ok(Submission {
            student: Some(Student { label: label(root, &entries, &person), person, attempts }),
            subjects,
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
    let first = sorted.partition_point(|file| file.shown < entry.path);
    sorted[first..].iter().take_while(|file| file.shown.starts_with(&entry.path))
}

/// If no folder of the class has a program directly in it, the folders may be sections. One with
/// programs in several folders of its own then gets no mark, since they may be several students'.
fn refuse_sections(root: &Path, roster: &mut Roster) {
    let paths = |submission: &Submission| -> Vec<Vec<String>> {
        let files = submission.subjects.iter().filter_map(Subject::shown_path);
        files.map(|path| path_below(root, path).split('/').map(str::to_owned).collect()).collect()
    };
    if roster.submissions.iter().flat_map(paths).any(|parts| parts.len() == 2) {
        return;
    }
    for submission in &mut roster.submissions {
        let paths = paths(submission);
        let folders: HashSet<_> = paths.iter().filter_map(|parts| parts.get(1)).collect();
        if folders.len() < 2 {
            continue;
        }
        let (entry, count) = (&paths[0][0], folders.len());
        let reason = phrase!(
            "{entry} has programs in {count} folders, and may be a section; if it is, give --student-pattern '/(?<name>.+)', and if it is a student, --student-pattern '(?<name>.+)'",
            "{entry}: 폴더 {count}개에 프로그램이 있어 분반일 수 있습니다. 분반이면 --student-pattern '/(?<name>.+)'을, 학생이면 --student-pattern '(?<name>.+)'을 쓰세요"
        );
        refuse(&mut submission.subjects, root.join(entry), reason, &mut roster.passed_over);
    }
}

/// Judges none of an entry's programs, so that its row has no mark.
fn refuse(
    subjects: &mut Vec<Subject>,
    entry: PathBuf,
    reason: Phrase,
    passed_over: &mut Vec<(PathBuf, Phrase)>,
) {
    let unowned = phrase!("it is not known whose it is", "누구의 것인지 알 수 없습니다");
    passed_over.extend(subjects.iter().map(|subject| (subject.name().into(), unowned.clone())));
    *subjects = vec![Subject::Nothing(entry, reason)];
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

fn why_nothing(entries: &[Entry], passed_over: &[(PathBuf, Phrase)]) -> Phrase {
    const MOST_SHOWN: usize = 3;
    let own = passed_over
        .iter()
        .filter(|(path, _)| entries.iter().any(|entry| path.starts_with(&entry.path)));
    let mut reasons = Vec::new();
    for (path, reason) in own.take(MOST_SHOWN) {
        let name = path.file_name().unwrap_or_default().display();
        reasons.push(phrase!("{name}: {reason}", "{name}: {reason}", reason = reason));
    }
    if reasons.is_empty() {
        reasons.push(phrase!("it is empty", "비어 있습니다"));
    }
    let entry = entries[0].path.display();
    phrase!(
        "{entry} holds nothing to judge ({reasons})",
        "{entry}: 채점할 것이 없습니다({reasons})",
        reasons = Phrase::join(reasons, "; ")
    )
}
