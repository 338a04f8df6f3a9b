//! Classes with a known truth, in every layout, from the download to the gradebook.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use regex::Regex;

use super::gradebook::Gradebook;
use super::marking::judge_submission;
use crate::input::files::write::write;
use crate::input::submission::gather::Gatherer;
use crate::input::submission::roster::Roster;
use crate::input::submission::subject::Subject;
use crate::judge::mark::built_in::BUILT_IN_TESTS;
use crate::judge::session::Session;
use crate::language::Language;
use crate::language::stand_in::StandIn;
use crate::oracle::cases::ladder::GAMES;
use crate::oracle::game::engine::answer;
use crate::report::class::Row;
use crate::report::lang::Lang;
use crate::run::plan::Plan;
use crate::run::pretence::{self, prints};
use crate::run::settings::Settings;

const ALL: usize = 50;

/// A language in which the last word of a program is the number of tests that it passes.
static CLIMBER: LazyLock<&dyn Language> = LazyLock::new(|| {
    let language = StandIn::new("python", |order| {
        let steps = order.text.split(' ').next_back().and_then(|word| word.parse().ok());
        let failing = &BUILT_IN_TESTS[steps.unwrap_or(ALL)..];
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
    Folders,
    Sections,
    SectionsByPattern,
    MoodleFolders,
    MoodleFiles,
    Canvas,
    Blackboard,
}

#[derive(Clone, Debug)]
struct Pupil {
    name: String,
    id: usize,
    /// Each file's name, and for a program the tests that it passes.
    files: Vec<(&'static str, Option<usize>)>,
}

impl Pupil {
    /// Only a plain file or folder has no place for a second file, or for a second such name.
    fn path(&self, layout: Layout, index: usize) -> String {
        let (Self { name, id, .. }, file) = (self, self.files[index].0);
        let upload = 50_000 + 10 * id + index;
        match layout {
            Layout::Files => format!("{name}.{}", file.rsplit('.').next().unwrap()),
            Layout::Folders => format!("{name}/{file}"),
            Layout::Sections | Layout::SectionsByPattern => format!("s{}/{name}/{file}", id % 2),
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

    /// `None` where a teacher must decide.
    fn steps(&self) -> Option<usize> {
        let climbed: Vec<_> = self.files.iter().filter_map(|&(_, steps)| steps).collect();
        let best = climbed.iter().copied().max()?;
        climbed.iter().all(|steps| *steps == best).then_some(best)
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

fn files() -> impl Strategy<Value = Vec<(&'static str, Option<usize>)>> {
    let names = ["snake.py", "snake_v2.py", "3190_final.py", "warmup.py", "report.pdf"];
    let climbs = select(&[0, 3, 12, ALL, ALL][..]);
    (proptest::sample::subsequence(names.to_vec(), 1..4), vec(climbs, 3)).prop_map(
        |(names, climbs)| {
            let file =
                |(name, steps): (&'static str, _)| (name, name.ends_with(".py").then_some(steps));
            names.into_iter().zip(climbs).map(file).collect()
        },
    )
}

fn class() -> impl Strategy<Value = (Layout, Vec<Pupil>)> {
    use Layout::*;
    let layouts = [
        Files,
        Folders,
        Sections,
        SectionsByPattern,
        MoodleFolders,
        MoodleFiles,
        Canvas,
        Blackboard,
    ];
    let first_id = select(&[1, 98, 3189][..]);
    (select(layouts.to_vec()), vec((name(), files()), 4..7), first_id).prop_map(
        |(layout, pupils, first_id)| {
            let mut class: Vec<Pupil> = Vec::new();
            for (place, (mut name, mut files)) in pupils.into_iter().enumerate() {
                let may_be_alike = [MoodleFolders, MoodleFiles, Canvas].contains(&layout);
                while !may_be_alike && class.iter().any(|other| other.name == name) {
                    name += "x";
                }
                files.truncate(if layout == Files { 1 } else { files.len() });
                class.push(Pupil { name, id: first_id + place, files });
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
        for (index, (_, steps)) in pupil.files.iter().enumerate() {
            let path = format!("{wrapper}{}", pupil.path(*layout, index));
            let text = format!("input() # {}", steps.unwrap_or(0));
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
        Settings { language: Some(*CLIMBER), jobs: 1, marks: true, ..Settings::default() };
    // With no cases, nothing is shrunk or explained, and only the steps are climbed.
    let plan = Plan::EMPTY;
    let session = Session::new(settings, plan, out, Lang::English);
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
        let pattern = Regex::new(r"^s\d/(?<name>.+)").unwrap();
        let mut gatherer = Gatherer::new(folder.path(), &|_| false);
        gatherer.by_student = true;
        gatherer.pattern = (*layout == Layout::SectionsByPattern).then_some(&pattern);
        let roster = gatherer.gather(&path).unwrap();
        let rows = judged(&roster, folder.path().join("out"));

        let subjects = roster.submissions.iter().flat_map(|submission| &submission.subjects);
        let to_judge = subjects.filter_map(Subject::shown_path).count();
        prop_assert_eq!(to_judge + roster.passed_over.len(), owners.len(), "a file has vanished");

        let mut with_a_row = Vec::new();
        for row in &rows {
            let (_, &place) = owners.iter().find(|(path, _)| path.starts_with(&row.solution)).unwrap();
            with_a_row.push(place);
            prop_assert!(row.mark.is_some() || !row.detail.is_empty());
            if *layout != Layout::Sections || row.mark.is_some() {
                prop_assert_eq!(row.mark.map(|mark| mark.passed), class[place].steps(), "{}", &row.solution);
            }
        }
        // Without a pattern, sections are refused and not read.
        if *layout != Layout::Sections {
            with_a_row.sort_unstable();
            prop_assert_eq!(with_a_row, Vec::from_iter(0..class.len()));
        }

        let has_ids = [Layout::MoodleFolders, Layout::MoodleFiles, Layout::Canvas].contains(layout);
        for (pupil, cell) in class.iter().zip(entered(class, &rows, folder.path())) {
            let own = pupil.steps().map(|steps| (2 * steps).to_string()).unwrap_or_default();
            prop_assert!(cell == own || cell.is_empty() && !has_ids, "{} has {cell:?}", pupil.name);
        }
    }
}
