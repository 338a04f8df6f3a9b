//! The names in a download from Canvas: `NAME_ID_UPLOAD_FILE`, with `LATE_` before the id if it was.
//!
//! A download holds only each student's current submission, so an upload's number is no attempt's.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::entry::{Entry, Named, Person, group, has_one_name_for_each_id};
use crate::oracle::pattern::pattern;

/// With three numbers in a row, the first may end a group's name, as in `team_1`, or the last may
/// start the file's. The first pattern is for anonymous marking, and the others are for those two.
static NAMINGS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    let user = |end_of_name: &str| {
        format!(r"(?<name>.+?{end_of_name})_(?<late>(?:LATE|late)_)?(?<id>[1-9][0-9]*)")
    };
    let anonymous = r"(?<late>LATE_)?(?<id>anon_[0-9A-Za-z]{5})".to_owned();
    let work = r"(?:(?<upload>[1-9][0-9]{0,17})_(?<file>.+)|text\.html|link\.html)";
    [anonymous, user(""), user("(?:_[0-9]+)?")]
        .map(|who| Regex::new(&format!("^{who}_{work}$")).expect("the namings are tested"))
});

/// One way to read a name.
struct Reading {
    named: Named,
    /// A text or a link has none.
    upload: Option<u64>,
}

pub(super) fn could_name(entry: &Entry) -> bool {
    NAMINGS.iter().any(|naming| naming.is_match(&entry.name()))
}

pub(super) fn read(entries: &[Entry]) -> Option<Vec<Named>> {
    let is_anonymous = entries.iter().all(|entry| NAMINGS[0].is_match(&entry.name()));
    let namings = if is_anonymous { &NAMINGS[..1] } else { &NAMINGS[1..] };
    let readings: Vec<_> =
        entries.iter().map(|entry| readings(&entry.name(), namings)).collect::<Option<_>>()?;

    // Canvas numbers uploads as they come, so those of one download lie close together. The
    // clearest name shows where, and each other name is read in the way that comes nearest.
    let clearest = readings.iter().min_by_key(|ways| (ways[0].upload.is_none(), ways.len()))?;
    for known in clearest {
        let distance = |reading: &&Reading| Some(reading.upload?.abs_diff(known.upload?));
        let class: Vec<_> =
            readings.iter().filter_map(|ways| ways.iter().min_by_key(distance)).collect();
        if keeps_the_rules(&class, entries) {
            return Some(class.into_iter().map(|reading| reading.named.clone()).collect());
        }
    }
    None
}

/// The likelier comes first. `None` if there is none.
fn readings(name: &str, namings: &[Regex]) -> Option<Vec<Reading>> {
    let mut readings = Vec::new();
    for found in namings.iter().filter_map(|naming| naming.captures(name)) {
        let is_late = Some(found.name("late").is_some());
        let person = Person { name: group(&found, "name"), id: group(&found, "id"), is_late };
        let file = group(&found, "file").map(|file| without_resubmissions_suffix(&file));
        readings.push(Reading {
            named: Named { person, attempt: Vec::new(), file },
            upload: group(&found, "upload").and_then(|digits| digits.parse().ok()),
        });
    }
    readings.dedup_by_key(|reading| reading.upload);
    // A number of one or two digits is more often a group's than a user's.
    if readings.first()?.named.person.id.as_ref()?.len() <= 2 {
        readings.reverse();
    }
    Some(readings)
}

/// Canvas adds `-1` and so on to a file's name that it has had before, and after `-7` a UUID.
fn without_resubmissions_suffix(file: &str) -> String {
    let suffix = r"(?:-\d+)?(?:-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})?(\.\w+)?$";
    pattern(suffix).replace(file, "$1").into_owned()
}

fn keeps_the_rules(class: &[&Reading], entries: &[Entry]) -> bool {
    let uploads: Vec<_> = class.iter().filter_map(|reading| reading.upload).collect();
    let has_no_upload_twice = uploads.iter().collect::<HashSet<_>>().len() == uploads.len();
    let first = &class[0].named.person;
    let has_one_student = class.iter().all(|reading| reading.named.person.id == first.id);
    has_no_upload_twice
        && has_one_name_for_each_id(class.iter().map(|reading| &reading.named))
        && (!has_one_student || may_be_one_students(entries, first, &uploads))
}

/// A start that every name shares is more likely a task's, as in `hw_3190_1_kim.c`. So it is taken
/// for a student's only on a file or two, whose uploads have higher numbers than the user.
fn may_be_one_students(entries: &[Entry], person: &Person, uploads: &[u64]) -> bool {
    let id = person.id.as_ref().and_then(|id| id.parse::<u64>().ok()).unwrap_or(0);
    let are_files = entries.iter().all(|entry| !entry.is_folder);
    entries.len() <= 2 && are_files && uploads.iter().all(|&upload| upload > id)
}
