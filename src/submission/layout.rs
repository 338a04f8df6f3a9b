//! Where in a download the students are, and which of its entries are whose.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::course_system::CourseSystem;
use super::entry::{Entry, Named, Person, entries, numbers_in, path_below};
use crate::files::listing::Listing;
use crate::oracle::phrase::{Phrase, phrase};

/// How many folders down a pattern looks for students.
const DEEPEST: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Naming {
    Of(CourseSystem),
    /// The teacher's own, from `--student-pattern`.
    Pattern,
    /// Each entry is a student.
    Plain,
}

/// How a download was read.
pub(crate) struct Layout {
    pub naming: Naming,
    /// The folder that holds the class.
    pub root: PathBuf,
    pub students: usize,
    /// Why it was not read as the teacher may have expected.
    pub warning: Option<Phrase>,
}

/// Each student's entries.
pub(super) type Students = Vec<Vec<Entry>>;

pub(super) fn read_layout(
    download: &Path,
    listing: &Listing,
    pattern: Option<&Regex>,
    is_one_program: &dyn Fn() -> bool,
) -> (Layout, Students) {
    let roots = wrappers(download, listing);
    let named = match pattern {
        Some(pattern) => by_pattern(&roots, listing, pattern),
        None => by_course_system(&roots, listing),
    };
    named.unwrap_or_else(|| {
        // Folders round a single file, or round the files of a single program, are one student's.
        let mut root = &roots[roots.len() - 1];
        let mut inside = entries(listing, root, 1);
        if roots.len() > 1 && (inside.len() == 1 || is_one_program()) {
            root = &roots[0];
            inside = entries(listing, root, 1);
        }
        let warning = match pattern {
            Some(_) => Some(phrase!(
                "--student-pattern matches nothing",
                "--student-pattern에 맞는 이름이 없습니다"
            )),
            None => stray_entry(&inside),
        };
        let students: Students = inside.into_iter().map(|entry| vec![entry]).collect();
        (Layout { warning, ..Layout::new(Naming::Plain, root, &students) }, students)
    })
}

impl Layout {
    fn new(naming: Naming, root: &Path, students: &Students) -> Self {
        Self { naming, root: root.to_owned(), students: students.len(), warning: None }
    }
}

/// The download, and each folder or zip that is all that the one before it holds.
fn wrappers(download: &Path, listing: &Listing) -> Vec<PathBuf> {
    let (mut roots, mut inside) = (vec![download.to_owned()], entries(listing, download, 1));
    while let [Entry { path, .. }] = &inside[..] {
        let root = path.clone();
        inside = entries(listing, &root, 1);
        if !inside.is_empty() {
            roots.push(root);
        }
    }
    roots
}

fn by_course_system(roots: &[PathBuf], listing: &Listing) -> Option<(Layout, Students)> {
    for root in roots {
        let entries = entries(listing, root, 1);
        for system in CourseSystem::ALL {
            let Some(names) = system.read(&entries, listing).filter(|names| !names.is_empty())
            else {
                continue;
            };
            let named = entries.into_iter().zip(names);
            let students =
                grouped(named.map(|(entry, named)| Entry { named: Some(named), ..entry }));
            return Some((Layout::new(Naming::Of(system), root, &students), students));
        }
    }
    None
}

/// The entry that keeps a download from being a course system's, if most of the others fit.
fn stray_entry(entries: &[Entry]) -> Option<Phrase> {
    CourseSystem::ALL.into_iter().find_map(|system| {
        let strays: Vec<_> = entries.iter().filter(|entry| !system.could_name(entry)).collect();
        let (system, stray) = (system.name(), strays.first()?.name());
        (2 * strays.len() < entries.len()).then(|| {
            phrase!(
                "most names are like {system}'s, but {stray} is not; move it out if this is a download from {system}",
                "이름이 대부분 {system} 형식이지만 {stray} 항목은 아닙니다. {system}에서 받은 것이라면 그 항목을 밖으로 옮기세요"
            )
        })
    })
}

/// The students lie as deep as the first match. The pattern may or may not take in a folder round
/// the class, and the reading that tells more students apart is the one that merges none.
fn by_pattern(roots: &[PathBuf], listing: &Listing, pattern: &Regex) -> Option<(Layout, Students)> {
    let from = |root: &PathBuf| {
        let at_depth = |depth| {
            let name = |entry: Entry| Entry { named: read_path(root, &entry, pattern), ..entry };
            Vec::from_iter(entries(listing, root, depth).into_iter().map(name))
        };
        let has_a_match = |entries: &Vec<Entry>| entries.iter().any(|entry| entry.named.is_some());
        let found = (1..=DEEPEST).map(at_depth).find(has_a_match)?;
        let students = grouped(with_other_folders_whole(root, found).into_iter());
        Some((Layout::new(Naming::Pattern, root, &students), students))
    };
    roots.iter().filter_map(from).max_by_key(|(layout, _)| layout.students)
}

/// A folder of the class in which nothing matches is one student's, and not a section.
fn with_other_folders_whole(root: &Path, mut entries: Vec<Entry>) -> Vec<Entry> {
    let top = |entry: &Entry| PathBuf::from_iter(entry.path.iter().take(root.iter().count() + 1));
    let sections: HashSet<_> = entries.iter().filter(|it| it.named.is_some()).map(top).collect();
    for entry in &mut entries {
        let folder = top(entry);
        if folder != entry.path && !sections.contains(&folder) {
            *entry = Entry { path: folder, is_folder: true, named: None };
        }
    }
    entries.dedup_by(|one, other| one.path == other.path);
    entries
}

fn read_path(root: &Path, entry: &Entry, pattern: &Regex) -> Option<Named> {
    let path = path_below(root, &entry.path);
    let as_folder = format!("{path}/");
    let found = match pattern.captures(&path) {
        None if entry.is_folder => pattern.captures(&as_folder)?,
        found => found?,
    };
    let group = |name: &str| {
        found.name(name).map(|part| part.as_str().to_owned()).filter(|text| !text.is_empty())
    };
    let has_group = |name: &str| pattern.capture_names().any(|known| known == Some(name));
    let (name, mut id) = (group("name"), group("id"));
    if !has_group("id") && !has_group("name") {
        id = found.get(1).or(found.get(0)).map(|part| part.as_str().to_owned());
    }
    if id.is_none() && name.is_none() {
        return None;
    }
    Some(Named {
        person: Person { name, id, is_late: has_group("late").then(|| group("late").is_some()) },
        attempt: numbers_in(&group("attempt").unwrap_or_default()),
        file: group("file"),
    })
}

/// Entries are one student's if they have the same id and the same name. Two sections may each have
/// a number 7, so they must also lie in one folder, unless they are numbered attempts.
fn grouped(entries: impl Iterator<Item = Entry>) -> Students {
    let (mut students, mut places) = (Students::new(), HashMap::new());
    for entry in entries {
        let mut place = students.len();
        if let Some(Named { person, attempt, .. }) = &entry.named {
            let section = attempt.is_empty().then(|| entry.path.with_file_name(""));
            place =
                *places.entry((section, person.id.clone(), person.name.clone())).or_insert(place);
        }
        if place == students.len() {
            students.push(Vec::with_capacity(1));
        }
        students[place].push(entry);
    }
    students
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::listing::ListedFile;

    fn layout_of(paths: &str, pattern: Option<&str>) -> (Layout, Students) {
        let file = |path: &str| ListedFile::at(&Path::new("class").join(path));
        let listing = Listing { files: paths.split(' ').map(file).collect(), ..Listing::default() };
        let pattern = pattern.map(|source| Regex::new(source).unwrap());
        read_layout(Path::new("class"), &listing, pattern.as_ref(), &|| false)
    }

    /// Each student's entries, joined by `+`.
    fn students(paths: &str, pattern: Option<&str>) -> String {
        let own = |entries: &Vec<Entry>| {
            let path = |entry: &Entry| path_below(Path::new("class"), &entry.path);
            Vec::from_iter(entries.iter().map(path)).join("+")
        };
        Vec::from_iter(layout_of(paths, pattern).1.iter().map(own)).join(" ")
    }

    #[test]
    fn a_folder_round_the_class_is_looked_through_whatever_the_names() {
        for class in ["hw/ann.c hw/marisol.c", "a/b.zip/1_3190.py a/b.zip/2_3190.py"] {
            assert_eq!(students(class, None), class);
        }
        assert_eq!(students("hw/old/a.c hw/src/a.c .git/x", None), "hw/old hw/src");
        assert_eq!(students("ann/src/a.c", None), "ann");
    }

    #[test]
    fn one_student_of_a_course_system_is_no_folder_round_a_class() {
        let paths = "hw/A_1_assignsubmission_file/a.c hw/A_1_assignsubmission_file/b.c";
        assert_eq!(students(paths, None), "hw/A_1_assignsubmission_file");
        assert_eq!(students("hw_1_2026_a/ann.c hw_1_2026_a/bob.c", None).split(' ').count(), 2);
    }

    #[test]
    fn a_stray_entry_undoes_a_naming_and_is_named() {
        let canvas = "a_1_51_x.c a_1_52_y.c b_2_53_x.c";
        assert_eq!(students(canvas, None), "a_1_51_x.c+a_1_52_y.c b_2_53_x.c");
        let (layout, _) = layout_of(&format!("{canvas} cy.c"), None);
        assert_eq!((layout.naming, layout.students), (Naming::Plain, 4));
        assert!(layout.warning.unwrap().en.contains("cy.c is not"));
    }

    #[test]
    fn a_pattern_matches_a_path_and_keeps_sections_apart() {
        let class = "hw/A/ann/x.c hw/A/kim/x.c hw/A/list.txt hw/B/kim/x.c hw/stray.c";
        for pattern in [r"^[AB]/(?<name>[a-z]+)$", r"^[^/]+/(?<name>[^/]+)/", r"^hw/./(\w+)/"] {
            assert_eq!(
                students(class, Some(pattern)),
                "hw/A/ann hw/A/kim hw/A/list.txt hw/B/kim hw/stray.c"
            );
        }
    }

    #[test]
    fn a_pattern_for_one_section_leaves_a_students_folder_whole() {
        let class = "ann/a.c ann/a.h bob.c late/cy.c late/di/a.c";
        assert_eq!(students(class, Some("^late/(?<name>.+)")), "ann bob.c late/cy.c late/di");
    }

    #[test]
    fn a_pattern_joins_one_students_entries_but_never_two_names() {
        let class = "7-a-1.c 7-a-2.c 7-b-1.c stray/3190.c";
        assert_eq!(
            students(class, Some(r"(?<id>\d+)-(?<name>\w+)")),
            "7-a-1.c+7-a-2.c 7-b-1.c stray"
        );
        assert_eq!(students("hw3/7.c hw3/8.c", Some(r"\d+")), "hw3/7.c hw3/8.c");
        assert_eq!(students("1/a.c 2/a.c", Some(r"(?<attempt>\d)/(?<id>\w)")), "1/a.c+2/a.c");
    }
}
