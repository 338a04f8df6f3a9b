//! What a course system's name for a file says about who handed it in, and when.

use std::sync::LazyLock;

use regex::Regex;

/// Each is matched against the name of a top-level entry. `--student-pattern` has the same groups.
static COURSE_SYSTEMS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    [
        // Moodle: a folder, or with "download in folders" off, a prefix of each file.
        r"^(?<name>.+)_(?<id>\d+)_assignsubmission_[a-z]+(?:_(?<file>.*))?$",
        // Blackboard. The task's name comes first, and a receipt has no file's name.
        r"^(?<task>.+)_(?<id>[^_]+)_attempt_(?<attempt>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|\.txt)$",
        // Canvas: a file, with the number of its upload; and a text or a link.
        r"^(?<name>[^_]+?(?:_[^_\d]+?)*?)_(?<late>(?i:late)_)?(?<id>\d+)_(?<attempt>\d+)_(?<file>.+\.\w+)$",
        r"^(?<name>[^_]+?(?:_[^_\d]+?)*?)_(?<late>(?i:late)_)?(?<id>\d+)_(?:text|link)\.html$",
    ]
    .map(|source| Regex::new(source).expect("the namings are tested"))
});

/// The problem's number, which in `hw_3190_2_kim.py` is nobody's id.
const PROBLEM: &str = "3190";

/// Each is `None` where the names of the files do not tell.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Person {
    pub name: Option<String>,
    pub id: Option<String>,
    pub is_late: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Named {
    pub person: Person,
    /// What stands before Blackboard's id. A user's name may have underscores, so it tells students apart too.
    pub task: Option<String>,
    /// The numbers by which the course system orders attempts.
    pub attempt: Vec<u64>,
    /// The name that the student gave the file.
    pub file: Option<String>,
}

pub(super) fn read_name(entry: &str, own_pattern: Option<&Regex>) -> Option<Named> {
    let namings = own_pattern.map_or(&COURSE_SYSTEMS[..], std::slice::from_ref);
    let (naming, found) =
        namings.iter().find_map(|naming| Some((naming, naming.captures(entry)?)))?;
    let group = |name: &str| {
        found.name(name).map(|part| part.as_str().to_owned()).filter(|text| !text.is_empty())
    };
    let has_group = |name: &str| naming.capture_names().any(|known| known == Some(name));
    let mut id = group("id");
    if !has_group("id") && !has_group("name") {
        id = found.get(1).or(found.get(0)).map(|part| part.as_str().to_owned());
    }
    let is_mistaken = own_pattern.is_none() && has_group("late") && id.as_deref() == Some(PROBLEM);
    if is_mistaken || id.is_none() && group("name").is_none() {
        return None;
    }
    Some(Named {
        person: Person {
            name: group("name"),
            id,
            is_late: has_group("late").then(|| group("late").is_some()),
        },
        task: group("task"),
        attempt: numbers_in(&group("attempt").unwrap_or_default()),
        file: group("file"),
    })
}

fn numbers_in(text: &str) -> Vec<u64> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// Gives back to each id the part of `task` that is not the same for the whole class.
pub(super) fn complete_ids(class: &mut [&mut Named]) {
    let tasks: Vec<Vec<String>> = class
        .iter()
        .filter_map(|named| Some(named.task.as_ref()?.split('_').map(str::to_owned).collect()))
        .collect();
    let Some(first) = tasks.first() else { return };
    let shared = (0..first.len())
        .take_while(|&place| tasks.iter().all(|task| task.get(place) == first.get(place)))
        .count();
    for named in class {
        if let (Some(task), Some(id)) = (named.task.take(), &mut named.person.id) {
            *id = task
                .split('_')
                .skip(shared.max(1))
                .chain([id.as_str()])
                .collect::<Vec<_>>()
                .join("_");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(entry: &str, pattern: Option<&str>) -> String {
        let Some(Named { person, attempt, file, .. }) =
            read_name(entry, pattern.map(|source| Regex::new(source).unwrap()).as_ref())
        else {
            return String::new();
        };
        let [name, id, file] = [person.name, person.id, file].map(Option::unwrap_or_default);
        format!("{name}|{id}|{:?}|{attempt:?}|{file}", person.is_late)
    }

    #[test]
    fn each_course_systems_names_are_read() {
        for (entry, parts) in [
            ("학생 가_101_assignsubmission_file_main.py", "학생 가|101|None|[]|main.py"),
            ("A B_101_assignsubmission_onlinetext_", "A B|101|None|[]|"),
            ("A B_101_assignsubmission_file", "A B|101|None|[]|"),
            ("ab_1001_55501_snake_2_3_x.py", "ab|1001|Some(false)|[55501]|snake_2_3_x.py"),
            ("ab_LATE_1002_55503_snake-1.py", "ab|1002|Some(true)|[55503]|snake-1.py"),
            ("ab_1003_text.html", "ab|1003|Some(false)|[]|"),
            ("Task 1_ab_attempt_2026-03-01-10-00-00_a.py", "|ab|None|[2026, 3, 1, 10, 0, 0]|a.py"),
            ("Task 1_ab_attempt_2026-03-01-10-00-00.txt", "|ab|None|[2026, 3, 1, 10, 0, 0]|"),
            ("hw_3190_2_ab.py", ""),
            ("20260001_학생.py", ""),
        ] {
            assert_eq!(read(entry, None), parts, "{entry}");
        }
    }

    #[test]
    fn a_teachers_pattern_names_its_groups_or_has_the_id_first() {
        assert_eq!(
            read("007-학생-v10.py", Some(r"(?<id>\d+)-(?<name>\w+)-v(?<attempt>\d+)")),
            "학생|007|None|[10]|"
        );
        assert_eq!(read("hw 007.py", Some(r" (\d+)")), "|007|None|[]|");
    }

    #[test]
    fn blackboard_users_who_end_alike_stay_apart() {
        let mut class = ["HW_1_a_x", "HW_1_b_x", "HW_1_c"].map(|start| {
            read_name(&format!("{start}_attempt_2026-03-01-10-00-00.txt"), None).unwrap()
        });
        complete_ids(&mut class.each_mut());
        assert_eq!(class.map(|named| named.person.id.unwrap()), ["a_x", "b_x", "c"]);
    }
}
