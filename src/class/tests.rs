use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs};

use tempfile::{TempDir, tempdir};

use super::reports::{Destinations, JudgedClass, ReportFiles};
use super::*;
use crate::files::folder::Owner;
use crate::files::listing::ListedFile;
use crate::judge::judgement::{Conclusion, Judgement};
use crate::oracle::phrase::{Phrase, phrase};
use crate::repair::fix::FixSearch;
use crate::report::lang::Lang;
use crate::report::{Report, Saved};
use crate::run::plan::Plan;
use crate::run::settings::Settings;
use crate::session::ledger::Ledger;
use crate::session::outputs::Outputs;
use crate::submission::roster::Roster;
use crate::submission::subject::Subject;

/// Notes who starts, and who finishes.
#[derive(Default)]
struct Log {
    started: Mutex<Vec<usize>>,
    finished: Mutex<Vec<String>>,
}

impl Observer for Log {
    fn starts(&self, index: usize, _: &Submission) {
        self.started.lock().unwrap().push(index);
    }

    fn finishes(&self, record: &Record) -> Result<()> {
        self.finished.lock().unwrap().push(record.row.solution.clone());
        Ok(())
    }
}

struct Failing(Error);

impl Observer for Failing {
    fn starts(&self, _: usize, _: &Submission) {}

    fn finishes(&self, _: &Record) -> Result<()> {
        Err(self.0.clone())
    }
}

fn session(folder: &Path) -> Session<'static> {
    // Any program will do for a compiler, since nothing is built.
    let compiler = Some(env::current_exe().unwrap());
    let settings = Settings { compiler, jobs: 2, ..Settings::default() };
    let plan = Plan { hides_tests: true, ..Plan::EMPTY };
    Session::new(settings, plan, folder.join("out"), Lang::English)
}

fn outputs(folder: &Path) -> Outputs {
    Outputs { ledger: Ledger { folder: Some(folder.join(".ledger")) }, is_rerun: false }
}

fn files(table: Option<&PathBuf>, page: Option<&PathBuf>) -> ReportFiles {
    ReportFiles { table: table.cloned(), import: None, page: page.cloned() }
}

fn write(destinations: &Destinations, results: &Results) -> Result<()> {
    let class = JudgedClass { results, roster: &Roster::default(), gradebook: None, notices: &[] };
    destinations.write(&class, Lang::English, &drop)
}

fn nothing(name: &str) -> Subject {
    Subject::Nothing(name.into(), phrase!("it is empty", "비어 있습니다"))
}

fn accepted(subject: Subject) -> Record {
    // The note tells one page from another.
    let note = Some(Phrase::verbatim(subject.name()));
    let judgement = Judgement {
        conclusion: Conclusion::Accepted(Default::default()),
        note,
        ..Judgement::unjudged(subject, 0)
    };
    let report = Report { judgement, fix: FixSearch::NotWanted, saved: Saved::default() };
    Record::new(&report, &session(Path::new("")))
}

fn results_of(names: &[&str]) -> Results {
    let mut results = Results::new().unwrap();
    for name in names {
        results.push(accepted(nothing(name))).unwrap();
    }
    results
}

/// A student's folder, whose program is `a.c`.
struct Desk(TempDir);

impl Desk {
    fn including(header: &str) -> Self {
        let desk = Self(tempdir().unwrap());
        desk.save("a.c", &format!("#include \"{header}\"\nint main() {{}}\n"));
        desk
    }

    fn save(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// `alter` changes the record, if one is made.
    fn judge(&self, reuses: bool, alter: impl FnOnce(&mut Record)) -> Record {
        let file = ListedFile::at(&self.0.path().join("a.c"));
        let subject = Subject::File { file, neighbours: Some(Owner::User) };
        let submission = Submission::alone(subject.clone());
        Kept::new(&session(self.0.path()), reuses).recall_or(&submission, || {
            let mut record = accepted(subject);
            alter(&mut record);
            record
        })
    }

    fn is_reused(&self) -> bool {
        self.judge(true, |_| {}).is_reused
    }
}

#[test]
fn a_small_class_shares_out_the_jobs_and_a_large_one_queues() {
    assert_eq!([1, 3, 8, 100].map(|size| share(8, size)), [(1, 8), (3, 2), (8, 1), (8, 1)]);
}

#[test]
fn each_submission_gets_a_row_in_the_order_of_the_class() {
    let (folder, log) = (tempdir().unwrap(), Log::default());
    let class = ["c", "a", "b"].map(|name| Submission::alone(nothing(name)));
    let results = judge_class(&session(folder.path()), &class, true, &log).unwrap();

    assert_eq!(Vec::from_iter(results.rows.iter().map(|row| &row.solution)), ["c", "a", "b"]);
    assert_eq!(*log.finished.lock().unwrap(), ["c", "a", "b"]);
    assert_eq!(log.started.lock().unwrap().len(), 3);
}

#[test]
fn an_interrupt_keeps_the_results_so_far_and_any_other_error_ends_the_run() {
    let (folder, class) = (tempdir().unwrap(), [Submission::alone(nothing("a"))]);
    let run = |error| judge_class(&session(folder.path()), &class, true, &Failing(error));
    assert!(run(Error::Interrupted).is_ok());
    assert!(matches!(run(Error::OutputClosed), Err(Error::OutputClosed)));
}

#[test]
fn a_result_is_reused_until_the_code_or_its_header_changes() {
    let desk = Desk::including("lib/a.h");
    desk.save("lib/a.h", "#include \"../b.h\"\n");
    for (name, text) in [("b.h", "int b;"), ("b.h", "int c;"), ("a.c", "int main() {}")] {
        desk.save(name, text);
        assert_eq!([desk.is_reused(), desk.is_reused()], [false, true], "{name}: {text}");
    }
    assert!(desk.judge(true, |_| {}).json_line().contains("\"reused\":true"));
    assert!(!desk.judge(false, |_| {}).is_reused);
}

#[test]
fn code_that_reaches_outside_its_folder_is_always_judged() {
    for header in ["../a.h", "./../a.h", "lib/../../a.h", "/a.h", "own.h"] {
        let desk = Desk::including(header);
        desk.save("own.h", "#include \"../a.h\"\n");
        assert_eq!([desk.is_reused(), desk.is_reused()], [false, false], "{header}");
    }
}

#[test]
fn a_result_that_may_not_repeat_leaves_nothing_to_reuse() {
    let desk = Desk::including("a.h");
    desk.judge(true, |_| {});
    desk.judge(false, |record| record.is_repeatable = false);
    assert!(!desk.is_reused());
}

#[test]
fn a_result_is_reused_only_with_its_repro() {
    let desk = Desk::including("a.h");
    let repro = tempdir().unwrap();
    desk.judge(true, |record| record.row.repro = Some(repro.path().to_owned()));
    assert!(desk.is_reused());
    drop(repro);
    assert!(!desk.is_reused());
}

#[test]
fn reused_results_are_counted() {
    let mut results = results_of(&["a"]);
    for name in ["b", "c"] {
        let mut record = accepted(nothing(name));
        record.is_reused = true;
        results.push(record).unwrap();
    }
    assert_eq!((results.rows.len(), results.reused), (3, 2));
}

#[test]
fn a_report_that_cannot_be_written_costs_only_itself() {
    let folder = tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let names = ["first.py", "second.py"];
    let mut destinations = Destinations::new(
        outputs(folder.path()),
        files(Some(&at("all.csv")), Some(&at("all.html"))),
    )
    .unwrap();
    let class = names.map(|name| Submission::alone(nothing(name)));
    destinations.add_feedback(folder.path(), &class).unwrap();
    fs::create_dir(at("all.csv")).unwrap();

    let results = results_of(&names);
    assert!(write(&destinations, &results).is_err());
    let holds = |file: &str, part: fn(&Results, usize) -> std::io::Result<String>| {
        let text = fs::read_to_string(at(file)).unwrap();
        [0, 1].map(|index| text.contains(&part(&results, index).unwrap()))
    };
    assert_ne!(results.page(0).unwrap(), results.page(1).unwrap());
    assert_eq!(holds("all.html", Results::page), [true, true]);
    assert_eq!(holds("first.html", Results::feedback), [true, false]);
    assert_eq!(holds("second.html", Results::feedback), [false, true]);
}

#[test]
fn the_page_of_a_student_who_has_left_is_moved_unless_it_was_edited() {
    let folder = tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let write_pages = |names: &[&str]| {
        let class = Vec::from_iter(names.iter().map(|name| Submission::alone(nothing(name))));
        let mut destinations =
            Destinations::new(outputs(folder.path()), files(None, Some(&at("pages/all.html"))))
                .unwrap();
        destinations.add_feedback(&at("pages"), &class).unwrap();
        destinations.clear_out_feedback(&at("pages"), &at("out"));
        write(&destinations, &results_of(names))
    };
    write_pages(&["stays", "left", "edited"]).unwrap();
    fs::write(at("pages/edited.html"), "Well done").unwrap();
    write_pages(&["stays"]).unwrap();

    let holds = |folder: &str| {
        ["all", "stays", "left", "edited"].map(|name| at(&format!("{folder}/{name}.html")).exists())
    };
    assert_eq!(holds("pages"), [true, true, false, true]);
    assert_eq!(holds("out/earlier-pages"), [false, false, true, false]);
}

#[test]
fn each_name_on_the_class_page_links_to_a_section() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("all.html");
    let destinations = Destinations::new(outputs(folder.path()), files(None, Some(&path))).unwrap();
    write(&destinations, &results_of(&["a", "b"])).unwrap();
    let page = fs::read_to_string(path).unwrap();
    for anchor in ["report-1", "report-2"] {
        assert!(page.contains(&format!("href=\"#{anchor}\"")));
        assert!(page.contains(&format!("id=\"{anchor}\"")));
    }
}

#[test]
fn no_report_may_land_on_somebodys_work_or_on_another_report() {
    let folder = tempdir().unwrap();
    let (work, new) = (folder.path().join("a.html"), folder.path().join("new"));
    fs::write(&work, "<p>my own page").unwrap();
    let is_refused = |csv: Option<&PathBuf>, page: Option<&PathBuf>| {
        Destinations::new(outputs(folder.path()), files(csv, page)).is_err()
    };
    assert!(is_refused(Some(&work), None));
    assert!(is_refused(None, Some(&work)));
    assert!(is_refused(Some(&new), Some(&new)));

    let mut destinations =
        Destinations::new(outputs(folder.path()), files(Some(&new), None)).unwrap();
    assert!(
        destinations.add_feedback(folder.path(), &[Submission::alone(nothing("a.py"))]).is_err()
    );
}
