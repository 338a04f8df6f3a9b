//! Whose each file in a class's download is.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::attempts::{Attempt, latest, names_the_problem};
use super::naming::{Named, Person, complete_ids, read_name};
use super::role::{may_hold_code, sift};
use super::roster::Roster;
use super::subject::{Student, Subject, Submission};
use crate::error::{Error, Result};
use crate::input::files::folder::Owner;
use crate::input::files::listing::{ListedFile, Listing, junk};
use crate::input::files::write::portable_name;
use crate::language::Language;
use crate::oracle::phrase::{Phrase, phrase};
use crate::pattern::pattern;

/// Folders that one project has several of, where a class has one for each student.
const PROJECT_FOLDERS: &str = "(?i)^(src|tests?|bin|out|build|target|docs?|lib|include|data|utils?|old|debug|x64)$|\\(\\d+\\)|attempt|^v\\d";

pub(super) struct Class<'a> {
    pub only: Option<&'static dyn Language>,
    pub pattern: Option<&'a Regex>,
    /// Where files that a course system renamed get their own names back.
    pub scratch: &'a Path,
}

/// A file or a folder at the top of the class.
struct TopEntry {
    path: PathBuf,
    named: Option<Named>,
    files: Vec<ListedFile>,
}

impl Class<'_> {
    /// One submission for each student, whatever they handed in.
    pub fn roster(&self, root: &Path, listing: Listing) -> Result<Roster> {
        let root = self.inside_wrappers(root, &listing).unwrap_or(root.to_owned());
        let mut entries = BTreeMap::new();
        for name in entry_names(&root, &listing) {
            let named = read_name(&text_of(&name), self.pattern);
            entries.insert(
                root.join(&name),
                TopEntry { path: root.join(name), named, files: Vec::new() },
            );
        }
        for file in listing.files {
            let entry = file.shown.ancestors().find(|above| above.parent() == Some(&root));
            if let Some(entry) = entry.and_then(|path| entries.get_mut(path)) {
                entry.files.push(file);
            }
        }
        complete_ids(&mut Vec::from_iter(
            entries.values_mut().filter_map(|entry| entry.named.as_mut()),
        ));

        let mut roster = Roster { submissions: Vec::new(), passed_over: listing.passed_over };
        for own in by_student(entries.into_values()) {
            let submission = self.submission(own, &mut roster.passed_over)?;
            roster.submissions.push(submission);
        }
        Ok(roster)
    }

    /// The folder that the class is in, if `root` holds nothing but one folder round it.
    fn inside_wrappers(&self, root: &Path, listing: &Listing) -> Option<PathBuf> {
        let [only] = &Vec::from_iter(entry_names(root, listing))[..] else { return None };
        let inner = root.join(only);
        let names = entry_names(&inner, listing);
        let is_named = |name: &OsString| read_name(&text_of(name), self.pattern).is_some();
        if names.iter().any(is_named) && !is_named(only) {
            return Some(inner);
        }
        let is_folder = |name: &&OsString| !entry_names(&inner.join(name), listing).is_empty();
        let folders = names
            .iter()
            .filter(is_folder)
            .filter(|name| !pattern(PROJECT_FOLDERS).is_match(&text_of(name)))
            .count();
        let files: Vec<_> = names
            .iter()
            .map(Path::new)
            .filter(|name| name.extension().is_some() && may_hold_code(name))
            .collect();
        let is_one_project = files.iter().any(|name| {
            names_the_problem(name) || pattern(PROJECT_FOLDERS).is_match(&name.to_string_lossy())
        });
        let is_a_class = (folders >= 2 || files.len() >= 3) && !is_one_project;
        if is_a_class && !is_named(only) {
            Some(inner)
        } else {
            self.inside_wrappers(&inner, listing)
        }
    }

    fn submission(
        &self,
        mut entries: Vec<TopEntry>,
        passed_over: &mut Vec<(PathBuf, Phrase)>,
    ) -> Result<Submission> {
        let order = |entry: &TopEntry| {
            entry.named.as_ref().map(|named| named.attempt.clone()).unwrap_or_default()
        };
        entries.sort_by_key(order);
        let subjects = self.subjects(&entries)?;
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
        if subjects.is_empty() {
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
            student: Some(Student { label: label(&entries, &person), person, attempts }),
            subjects,
        })
    }

    /// Files that lie flat under a course system's names are copied to one folder under their own, so
    /// that they find each other. `entries` is in the order of the attempts.
    fn subjects(&self, entries: &[TopEntry]) -> Result<Vec<Subject>> {
        let mut restored: BTreeMap<String, &Path> = BTreeMap::new();
        for entry in
            entries.iter().filter(|entry| entry.files.iter().any(|file| file.shown == entry.path))
        {
            if let Some(name) = entry.named.as_ref().and_then(own_name) {
                restored.insert(name, &entry.path);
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
            for mut file in entry.files.iter().cloned() {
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

/// The name that the student gave a file. Canvas adds `-1` to one that it has had before.
fn own_name(named: &Named) -> Option<String> {
    Some(portable_name(&pattern(r"-\d+(\.\w+)$").replace(named.file.as_ref()?, "$1")))
}

fn text_of(name: &OsString) -> String {
    name.to_string_lossy().nfc().collect()
}

/// All that is directly in `folder`, but for junk.
fn entry_names(folder: &Path, listing: &Listing) -> BTreeSet<OsString> {
    let files = listing.files.iter().map(|file| &file.shown);
    let paths =
        files.chain(&listing.folders).chain(listing.passed_over.iter().map(|(path, _)| path));
    let names = paths.filter_map(|path| path.strip_prefix(folder).ok()?.iter().next());
    names.filter(|&name| junk(name).is_none()).map(OsString::from).collect()
}

/// Entries with one id, or with no id and one name, are one student's. Any other is a student by itself.
fn by_student(entries: impl Iterator<Item = TopEntry>) -> Vec<Vec<TopEntry>> {
    let (mut students, mut places) = (Vec::<Vec<TopEntry>>::new(), BTreeMap::new());
    for entry in entries {
        let key = entry
            .named
            .as_ref()
            .and_then(|named| named.person.id.clone().or(named.person.name.clone()));
        let place = key.map_or(students.len(), |key| *places.entry(key).or_insert(students.len()));
        if place == students.len() {
            students.push(Vec::new());
        }
        students[place].push(entry);
    }
    students
}

/// A folder's name stays as it is. Flat files have none, so their student's name and id stand in.
fn label(entries: &[TopEntry], person: &Person) -> String {
    let is_folder = |entry: &&TopEntry| {
        entry.named.as_ref().is_none_or(|named| named.file.is_none())
            && entry.path.extension().is_none()
    };
    let parts: Vec<_> = [&person.name, &person.id].into_iter().flatten().cloned().collect();
    match entries.iter().find(is_folder) {
        None if !parts.is_empty() => parts.join("_"),
        entry => {
            text_of(&entry.unwrap_or(&entries[0]).path.file_name().unwrap_or_default().to_owned())
        }
    }
}

fn why_nothing(entries: &[TopEntry], passed_over: &[(PathBuf, Phrase)]) -> Phrase {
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

#[cfg(test)]
mod tests {
    use std::io::Write;

    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::input::submission::gather::Gatherer;

    /// The start of a path for each of six students, in some naming.
    const STUDENTS: [&str; 6] = [
        "s/",
        "가/",
        "\u{1100}\u{1161}/",
        "m_1_assignsubmission_file_",
        "c_LATE_2_55_",
        "T_b_attempt_2026-01-01-00-00-00_",
    ];
    const FILES: [(&str, &str); 8] = [
        ("main.py", "import util\ninput()"),
        ("main (1).py", "input()"),
        ("other.py", "input()"),
        ("util.py", "x = 1"),
        ("pyvenv.cfg", ""),
        ("report.pdf", ""),
        ("hw.7z", ""),
        ("hw.zip", "broken"),
    ];

    fn written(folder: &Path, files: &BTreeMap<String, &str>, as_zip: bool) -> PathBuf {
        let root = folder.join(if as_zip { "class.zip" } else { "class" });
        if as_zip {
            let mut zip = zip::ZipWriter::new(fs::File::create(&root).unwrap());
            for (name, text) in files {
                zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
                zip.write_all(text.as_bytes()).unwrap();
            }
            zip.finish().unwrap();
        } else {
            for (name, text) in files {
                crate::input::files::write::write(&root.join(name), text.as_bytes()).unwrap();
            }
        }
        root
    }

    proptest! {
        #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(3190), failure_persistence: None, ..Config::default() })]

        // A Mac takes NFC and NFD for one name.
        #[test]
        #[cfg_attr(target_os = "macos", ignore)]
        fn nobody_and_no_file_vanishes(handed_in in prop::collection::vec((select(&STUDENTS[..]), select(&FILES[..])), 1..14), as_zip: bool) {
            let folder = tempfile::tempdir().unwrap();
            let files: BTreeMap<_, _> = handed_in.iter().map(|(student, (name, text))| (format!("{student}{name}"), *text)).collect();
            let root = written(folder.path(), &files, as_zip);
            let mut gatherer = Gatherer::new(folder.path(), &|_| false);
            gatherer.by_student = true;
            let roster = gatherer.gather(&root).unwrap();

            let students: BTreeSet<_> = handed_in.iter().map(|(student, _)| student).collect();
            prop_assert_eq!(roster.submissions.len(), students.len());
            let subjects = roster.submissions.iter().flat_map(|submission| &submission.subjects);
            let to_judge = subjects.filter(|subject| matches!(subject, Subject::File { .. })).count();
            prop_assert_eq!(to_judge + roster.passed_over.len(), files.len());
        }
    }
}
