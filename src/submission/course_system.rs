//! The names that Moodle, Canvas and Blackboard give to what students hand in.
//!
//! One name can fit by chance, as `ann_2026_12_30.c` fits Canvas. So a naming is used only if every
//! entry fits it, and the entries together keep the rules that the system's own downloads keep.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::canvas;
use super::entry::{Entry, Named, Person, group, has_one_name_for_each_id, numbers_in};
use crate::files::decode::decode;
use crate::files::listing::Listing;
use crate::files::read::read_file;
use crate::oracle::pattern::pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum CourseSystem {
    Moodle,
    Blackboard,
    Canvas,
}

/// A folder, or with "download in folders" off, the start of each file's name. A team has its
/// group's id, or none.
const MOODLE: &str = r"^(?<name>.+?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+(?:_(?<file>.*))?$";

/// Each attempt has a receipt, whose name ends with the time.
const BLACKBOARD: &str =
    r"^(?<task_and_user>.+?_.+?)_attempt_(?<time>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|\.txt)$";

impl CourseSystem {
    pub(super) const ALL: [Self; 3] = [Self::Moodle, Self::Blackboard, Self::Canvas];

    pub fn name(self) -> &'static str {
        match self {
            Self::Moodle => "Moodle",
            Self::Blackboard => "Blackboard",
            Self::Canvas => "Canvas",
        }
    }

    /// Whether one name, taken by itself, could be this system's.
    pub(super) fn could_name(self, entry: &Entry) -> bool {
        match self {
            Self::Moodle => pattern(MOODLE).is_match(&entry.name()),
            Self::Blackboard => pattern(BLACKBOARD).is_match(&entry.name()),
            Self::Canvas => canvas::could_name(entry),
        }
    }

    /// What each entry's name says, if the whole download is this system's.
    pub(super) fn read(self, entries: &[Entry], listing: &Listing) -> Option<Vec<Named>> {
        match self {
            Self::Moodle => moodle(entries),
            Self::Blackboard => blackboard(entries, listing),
            Self::Canvas => canvas::read(entries),
        }
    }
}

fn moodle(entries: &[Entry]) -> Option<Vec<Named>> {
    let mut class = Vec::new();
    for name in entries.iter().map(Entry::name) {
        let found = pattern(MOODLE).captures(&name)?;
        let person = Person { name: group(&found, "name"), id: group(&found, "id"), is_late: None };
        class.push(Named { person, attempt: Vec::new(), file: group(&found, "file") });
    }
    has_one_name_for_each_id(class.iter()).then_some(class)
}

/// The task's name and the user's may both have underscores. Only a receipt tells where one ends.
/// Without one, the id starts after the first underscore, so that no part of it is lost.
fn blackboard(entries: &[Entry], listing: &Listing) -> Option<Vec<Named>> {
    let names: Vec<_> = entries.iter().map(Entry::name).collect();
    let found: Vec<_> =
        names.iter().map(|name| pattern(BLACKBOARD).captures(name)).collect::<Option<_>>()?;

    let (mut task, mut full_names) = (None, HashMap::new());
    for (entry, found) in entries.iter().zip(&found) {
        if found.name("file").is_none()
            && let Some((full_name, user)) = receipt(entry, listing)
            && let Some(start) = found["task_and_user"].strip_suffix(&format!("_{user}"))
        {
            task = Some(start);
            full_names.insert(user, full_name);
        }
    }
    let task = task.or(found.first()?["task_and_user"].split('_').next())?;

    let mut class = Vec::new();
    for found in &found {
        let id = found["task_and_user"].strip_prefix(task)?.strip_prefix('_')?;
        let person =
            Person { name: full_names.get(id).cloned(), id: Some(id.to_owned()), is_late: None };
        class.push(Named {
            person,
            attempt: numbers_in(&found["time"]),
            file: group(found, "file"),
        });
    }
    Some(class)
}

/// The full name and the user's name. In any language, a receipt starts like `Name: Ann Lee (alee)`.
fn receipt(entry: &Entry, listing: &Listing) -> Option<(String, String)> {
    let file =
        &listing.files[listing.files.binary_search_by_key(&&entry.path, |it| &it.shown).ok()?];
    let text = decode(&read_file(&file.real).ok()?).text;
    let found = pattern(r"^[^:]+:\s*(.+?)\s*\(([^()]+)\)\s*$").captures(text.lines().next()?)?;
    Some((found[1].to_owned(), found[2].to_owned()))
}

#[cfg(test)]
mod tests {
    use super::CourseSystem::*;
    use super::*;
    use crate::files::listing::ListedFile;

    /// Each entry's name, id and file, or nothing if the download does not fit.
    fn read_in(system: CourseSystem, names: &str, listing: &Listing) -> String {
        let entry = |name: &str| Entry { path: name.into(), is_folder: false, named: None };
        let class = system.read(&Vec::from_iter(names.split(", ").map(entry)), listing);
        let line = |Named { person, file, .. }| {
            let late = if person.is_late == Some(true) { "|late" } else { "" };
            [person.name, person.id, file].map(Option::unwrap_or_default).join("|") + late
        };
        Vec::from_iter(class.unwrap_or_default().into_iter().map(line)).join(", ")
    }

    fn read(system: CourseSystem, names: &str) -> String {
        read_in(system, names, &Listing::default())
    }

    #[test]
    fn moodle_names_students_and_teams() {
        for (names, class) in [
            ("학생 가_101_assignsubmission_file_a_2.py", "학생 가|101|a_2.py"),
            ("A_1_assignsubmission_onlinetext_, A_2_assignsubmission_file", "A|1|, A|2|"),
            ("Default group_assignsubmission_file", "Default group||"),
            ("A_1_assignsubmission_file, B_1_assignsubmission_file", ""),
            ("A_1_assignsubmission_file, stray.c", ""),
        ] {
            assert_eq!(read(Moodle, names), class, "{names}");
        }
    }

    #[test]
    fn canvas_names_students_groups_and_the_anonymous() {
        for (names, class) in [
            ("a_101_5001_x_2_3_y.c, a_101_5002_Makefile", "a|101|x_2_3_y.c, a|101|Makefile"),
            ("a_LATE_3190_50_x-1.c, b_7_text.html", "a|3190|x.c|late, b|7|"),
            ("a_101_5001_3190_x.c, b_102_5002_x.c", "a|101|3190_x.c, b|102|x.c"),
            ("a_7_5001_3190_x.c, a_7_5002_y.c", "a|7|3190_x.c, a|7|y.c"),
            ("a_1_101_5001_x.c, b_1_LATE_102_5002_x.c", "a_1|101|x.c, b_1|102|x.c|late"),
            ("a_2026_1_51_x.c, b_2_52_3190_x.c, c_3_53_x.c", "a_2026|1|x.c, b|2|3190_x.c, c|3|x.c"),
            ("a_101_5001_2601_x.c, b_102_5002_2602_x.c", "a|101|2601_x.c, b|102|2602_x.c"),
            ("a_2026_1_51_x.c, b_2026_2_52_x.c", "a_2026|1|x.c, b_2026|2|x.c"),
            (
                "anon_Ab3dE_500_x.c, LATE_anon_12345_501_x.c",
                "|anon_Ab3dE|x.c, |anon_12345|x.c|late",
            ),
            ("a_1_9_x-7-0f8fad5b-d9cb-469f-a165-70867728950e.c", "a|1|x.c"),
        ] {
            assert_eq!(read(Canvas, names), class, "{names}");
        }
    }

    #[test]
    fn plain_names_with_numbers_are_not_taken_for_canvas() {
        for names in [
            "ann_2026_12_30.c, bob_2026_12_29.c, cy_2026_12_29.c",
            "가_2_15_뱀.c, 나_2_16_뱀.c",
            "가_1_15_뱀.c, 나_2_15_뱀.c",
            "hw_3190_1_a.c, hw_3190_2_b.c",
            "hw_1_2601_a.c, hw_1_2602_b.c, hw_1_2603_c.c",
        ] {
            assert_eq!(read(Canvas, names), "", "{names}");
        }
    }

    #[test]
    fn a_blackboard_id_is_whole_and_a_receipt_tells_where_it_starts() {
        let class = |task: &str| {
            let time = "attempt_2026-03-01-10-00-00";
            format!("{task}_s_001_{time}.txt, {task}_s_002_{time}_a.c")
        };
        assert_eq!(read(Blackboard, &class("Task 1")), "|s_001|, |s_002|a.c");
        assert_eq!(read(Blackboard, &[class("A"), class("B")].join(", ")), "");

        let receipt = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&receipt, "이름: 학생 가 (s_001)\r\n").unwrap();
        let shown = class("HW_1").split(", ").next().unwrap().into();
        let files = vec![ListedFile { shown, ..ListedFile::at(receipt.path()) }];
        let listing = Listing { files, ..Listing::default() };
        assert_eq!(read_in(Blackboard, &class("HW_1"), &listing), "학생 가|s_001|, |s_002|a.c");
    }
}
