//! Classes with a known truth, in every layout, from the download to the gradebook.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};
use regex::Regex;
use serde_json::json;

use super::gradebook::Gradebook;
use super::marking::judge_submission;
use crate::files::write::write;
use crate::judge::mark::built_in::BUILT_IN_TESTS;
use crate::language::Language;
use crate::language::stand_in::StandIn;
use crate::oracle::cases::ladder::GAMES;
use crate::oracle::game::engine::answer;
use crate::report::class::Row;
use crate::report::lang::Lang;
use crate::run::plan::Plan;
use crate::run::pretence::{self, prints};
use crate::run::settings::Settings;
use crate::session::Session;
use crate::submission::gather::Gatherer;
use crate::submission::roster::Roster;
use crate::submission::subject::Subject;

const ALL: usize = 50;

/// A language in which the last word of a program is the number of tests that it passes. One that
/// ends with no number does not compile.
static COUNTER: LazyLock<&dyn Language> = LazyLock::new(|| {
    let language = StandIn::new("python", |order| {
        let last_word = order.text.split_whitespace().next_back().unwrap_or_default();
        let passes = if order.is_trivial { Ok(ALL) } else { last_word.parse() };
        let failing = &BUILT_IN_TESTS[passes.map_err(|_| "SyntaxError".to_owned())?..];
        Ok(pretence::program(move |case| {
            // A failure on the first game of the steps needs little shrinking.
            let is_wrong = failing.iter().any(|test| test.case == *case || GAMES[0][0] == *case);
            prints(answer(case) + u32::from(is_wrong))
        }))
    });
    language.language()
});

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Files,
    /// Plain files, of which the last two are in a folder.
    LateFiles,
    Folders,
    LateFolders,
    SectionsOfFiles,
    SectionsOfFolders,
    MoodleFolders,
    MoodleFiles,
    Canvas,
    Blackboard,
}

impl Layout {
    /// A plain file is named after its student, so a second one differs only in its extension.
    fn has_plain_files(self) -> bool {
        [Self::Files, Self::LateFiles, Self::SectionsOfFiles].contains(&self)
    }

    fn has_ids(self) -> bool {
        [Self::MoodleFolders, Self::MoodleFiles, Self::Canvas].contains(&self)
    }
}

/// What a file holds. A number is how many tests a program passes.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Work {
    Source(usize),
    /// It stops short of reading its input, so nothing shows that it is a program.
    Broken,
    Post(usize),
    Notebook(usize, usize),
    Document,
}

impl Work {
    fn text(self) -> String {
        let code = |passes| format!("print(input()) # {passes}\n");
        let cell = |passes| json!({ "cell_type": "code", "source": code(passes) });
        match self {
            Self::Source(passes) => code(passes),
            Self::Broken => "def solve(:".to_owned(),
            Self::Post(passes) => format!("From a blog:\n```python\n{}```\n", code(passes)),
            Self::Notebook(one, other) => json!({ "cells": [cell(one), cell(other)] }).to_string(),
            Self::Document => code(ALL),
        }
    }

    fn is_source(self) -> bool {
        !matches!(self, Self::Post(_) | Self::Document)
    }
}

#[derive(Clone, Debug)]
struct Pupil {
    name: String,
    id: usize,
    is_late: bool,
    /// The first is the one that the pupil means to be marked.
    files: Vec<(&'static str, Work)>,
}

impl Pupil {
    fn path(&self, layout: Layout, index: usize) -> String {
        let (Self { name, id, .. }, file) = (self, self.files[index].0);
        let (upload, extension) = (50_000 + 10 * id + index, file.rsplit('.').next().unwrap());
        let late = if self.is_late { "late/" } else { "" };
        match layout {
            Layout::Files => format!("{name}.{extension}"),
            Layout::LateFiles => format!("{late}{name}.{extension}"),
            Layout::Folders => format!("{name}/{file}"),
            Layout::LateFolders => format!("{late}{name}/{file}"),
            Layout::SectionsOfFiles => format!("0{}/{name}.{extension}", id % 2),
            Layout::SectionsOfFolders => format!("0{}/{name}/{file}", id % 2),
            Layout::MoodleFolders => format!("{name}_{id}_assignsubmission_file/{file}"),
            Layout::MoodleFiles => format!("{name}_{id}_assignsubmission_file_{file}"),
            // Canvas leaves no number between two underscores in a name.
            Layout::Canvas => {
                let name = Regex::new(r"_(\d+)_").unwrap().replace_all(name, "$1").to_lowercase();
                format!("{name}_{id}_{upload}_{file}")
            }
            Layout::Blackboard => format!("HW 3_{name}_attempt_2026-03-01-10-00-00_{file}"),
        }
    }

    fn own_mark(&self) -> Option<usize> {
        match self.files[0].1 {
            Work::Source(passes) | Work::Post(passes) | Work::Notebook(passes, _) => Some(passes),
            Work::Broken => Some(0),
            Work::Document => None,
        }
    }

    /// Whether nothing else that was handed in may be taken for the pupil's program.
    fn leaves_no_doubt(&self) -> bool {
        let own = self.files[0].1;
        let is_a_rival =
            |work: Work| work.is_source() || !own.is_source() && work != Work::Document;
        !matches!(own, Work::Notebook(..)) && !self.files[1..].iter().any(|file| is_a_rival(file.1))
    }
}

fn name() -> impl Strategy<Value = String> {
    const PARTS: &[&str] = &[
        "ann", "Marisol", "학생", "José", "Иван", "李", "علي", "main", "snake", "뱀", "src", "old",
        "test", "v2", "attempt", "text", "3190", "2026", "1", "12", "007",
    ];
    (vec(select(PARTS), 1..5), select(&["_", "_", " ", "-", ""][..]))
        .prop_map(|(parts, separator)| parts.join(separator))
}

/// A pupil's own work, and then what else lies about.
fn files() -> impl Strategy<Value = Vec<(&'static str, Work)>> {
    let passes = || select(&[0, 3, 42, ALL, ALL][..]);
    let own = prop_oneof![
        5 => passes().prop_map(|passes| ("boj(3190).py", Work::Source(passes))),
        1 => Just(("snake.py", Work::Broken)),
        1 => (passes(), passes()).prop_map(|(own, draft)| ("a.ipynb", Work::Notebook(own, draft))),
        1 => passes().prop_map(|passes| ("answer.md", Work::Post(passes))),
        1 => Just(("scan.hwp", Work::Document)),
    ];
    let others = vec![
        ("report.md", Work::Post(ALL)),
        ("README.md", Work::Post(0)),
        ("report.pdf", Work::Document),
        ("boj(14503).py", Work::Source(3)),
        ("snake (2).py", Work::Broken),
        ("snake_v2.py", Work::Source(ALL)),
    ];
    (own, subsequence(others, 0..3)).prop_map(|(own, mut others)| {
        // With no program of the pupil's own beside it, nobody could tell that another is not.
        let is_no_better = |work: Work| {
            work == Work::Document
                || own.1.is_source()
                || (own.1 != Work::Document && !work.is_source())
        };
        others.retain(|file| is_no_better(file.1));
        [vec![own], others].concat()
    })
}

fn class() -> impl Strategy<Value = (Layout, Vec<Pupil>)> {
    use Layout::*;
    let layouts = [
        Files,
        LateFiles,
        Folders,
        LateFolders,
        SectionsOfFiles,
        SectionsOfFolders,
        MoodleFolders,
        MoodleFiles,
        Canvas,
        Blackboard,
    ];
    let first_id = select(&[1, 98, 3189][..]);
    (select(layouts.to_vec()), vec((name(), files()), 4..7), first_id).prop_map(
        |(layout, pupils, first_id)| {
            let (mut class, count) = (Vec::<Pupil>::new(), pupils.len());
            for (place, (mut name, mut files)) in pupils.into_iter().enumerate() {
                while !layout.has_ids() && class.iter().any(|other| other.name == name) {
                    name += "x";
                }
                let is_late = [LateFiles, LateFolders].contains(&layout) && place + 2 >= count;
                // A folder with a single source file in it cannot be told from a student's.
                let shares_a_folder =
                    is_late || [SectionsOfFiles, SectionsOfFolders].contains(&layout);
                if shares_a_folder && !files[0].1.is_source() {
                    files.insert(0, ("main.py", Work::Source(42)));
                }
                if layout.has_plain_files() {
                    let mut extensions = HashSet::new();
                    files.retain(|(file, _)| extensions.insert(file.rsplit('.').next()));
                    // Two plain source files are two students, and so are two documents.
                    let is_source = files[0].1.is_source();
                    let others = files.split_off(1).into_iter();
                    files.extend(others.filter(|file| is_source && !file.1.is_source()));
                }
                class.push(Pupil { name, id: first_id + place, is_late, files });
            }
            (layout, class)
        },
    )
}

/// Returns the download, and whose each file in it is.
fn hand_in(
    folder: &Path,
    (layout, class): &(Layout, Vec<Pupil>),
    wrapper: &str,
    as_zip: bool,
) -> (PathBuf, BTreeMap<PathBuf, usize>) {
    let download = folder.join(if as_zip { "class.zip" } else { "class" });
    let mut zip = as_zip.then(|| zip::ZipWriter::new(fs::File::create(&download).unwrap()));
    let mut owners = BTreeMap::new();
    for (place, pupil) in class.iter().enumerate() {
        for (index, (_, work)) in pupil.files.iter().enumerate() {
            let path = format!("{wrapper}{}", pupil.path(*layout, index));
            let text = work.text();
            if let Some(zip) = &mut zip {
                zip.start_file(&path, zip::write::SimpleFileOptions::default()).unwrap();
                zip.write_all(text.as_bytes()).unwrap();
            } else {
                write(&download.join(&path), text.as_bytes()).unwrap();
            }
            owners.insert(download.join(path), place);
        }
    }
    zip.map(|zip| zip.finish().unwrap());
    (download, owners)
}

fn judged(roster: &Roster, out: PathBuf) -> Vec<Row> {
    let settings =
        Settings { language: Some(*COUNTER), jobs: 1, marks: true, ..Settings::default() };
    let session = Session::new(settings, Plan::EMPTY, out, Lang::English);
    let row = |submission| Row::new(&judge_submission(&session, submission, 1), Lang::English);
    roster.submissions.iter().map(row).collect()
}

/// Each pupil's cell in a Canvas gradebook, whose rows are in the opposite order.
fn entered(class: &[Pupil], rows: &[Row], folder: &Path) -> Vec<String> {
    let mut export = "Student,ID,Section,Snake (1)\nPoints Possible,,,100\n".to_owned();
    for Pupil { name, id, .. } in class.iter().rev() {
        export += &format!("{name},{id},s,\n");
    }
    write(&folder.join("in.csv"), export.as_bytes()).unwrap();
    let mut gradebook = Gradebook::read(&folder.join("in.csv"), None).unwrap();
    gradebook.fill(rows, Lang::English);
    let mut written = Vec::new();
    gradebook.write(&mut written).unwrap();
    let text = String::from_utf8(written).unwrap();
    let lines = text.lines().rev().take(class.len());
    lines.map(|line| line.rsplit(',').next().unwrap().to_owned()).collect()
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(3190), failure_persistence: None, ..Config::default() })]

    #[test]
    fn each_student_has_their_own_mark_or_none_and_a_reason(
        download in class(),
        wrapper in select(&["", "hw3/", "main/solutions/"][..]),
        as_zip: bool,
    ) {
        let ((layout, class), folder) = (&download, tempfile::tempdir().unwrap());
        let (path, owners) = hand_in(folder.path(), &download, wrapper, as_zip);
        let gathered = |pattern: Option<&Regex>| {
            let mut gatherer = Gatherer::new(folder.path(), &|_| false);
            (gatherer.by_student, gatherer.pattern) = (true, pattern);
            let roster = gatherer.gather(&path).unwrap();
            (judged(&roster, folder.path().join("out")), roster)
        };
        let (mut rows, mut roster) = gathered(None);

        // A folder of several people has no mark, and names the pattern that tells them apart.
        let owner = |subject: &Subject| {
            *owners.iter().find(|(path, _)| path.starts_with(subject.name())).unwrap().1
        };
        let mut pattern = None;
        for (submission, row) in roster.submissions.iter().zip(&rows) {
            if HashSet::<_>::from_iter(submission.subjects.iter().map(owner)).len() > 1 {
                let offered = submission.section_pattern.as_ref().unwrap();
                prop_assert!(row.mark.is_none() && row.detail.contains(offered), "{}", &row.detail);
                pattern = Some(Regex::new(offered).unwrap());
            }
        }
        if pattern.is_some() {
            (rows, roster) = gathered(pattern.as_ref());
        }

        let subjects = roster.submissions.iter().flat_map(|submission| &submission.subjects);
        let to_judge = subjects.filter_map(Subject::shown_path).count();
        prop_assert_eq!(to_judge + roster.passed_over.len(), owners.len(), "a file has vanished");

        let mut with_a_row = Vec::new();
        for (submission, row) in roster.submissions.iter().zip(&rows) {
            let place = owner(&submission.subjects[0]);
            with_a_row.push(place);
            let mark = row.mark.map(|mark| mark.passed);
            prop_assert!(mark.is_some() || !row.detail.is_empty());
            if mark.is_some() || class[place].leaves_no_doubt() {
                prop_assert_eq!(mark, class[place].own_mark(), "{}: {}", &row.solution, &row.detail);
            }
        }
        with_a_row.sort_unstable();
        prop_assert_eq!(with_a_row, Vec::from_iter(0..class.len()));

        for (pupil, cell) in class.iter().zip(entered(class, &rows, folder.path())) {
            let own = pupil.own_mark().map(|passes| (2 * passes).to_string()).unwrap_or_default();
            let must_be_entered = layout.has_ids() && pupil.leaves_no_doubt();
            prop_assert!(cell == own || cell.is_empty() && !must_be_entered, "{} has {cell:?}", pupil.name);
        }
    }
}
