//! The `verify` command.

mod table;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use table::{judge_many, note_passed_over, tell};

use super::console::Console;
use super::status::Status;
use super::{args, inputs, judging, watch};
use crate::class::gradebook::Gradebook;
use crate::class::reports::{Destinations, JudgedClass};
use crate::class::results::{Record, Results};
use crate::class::teachers_files::TeachersFiles;
use crate::error::{Error, Result};
use crate::oracle::phrase::phrase;
use crate::oracle::verdict::Verdict;
use crate::process::{Scratch, interrupt};
use crate::report::class::terminal;
use crate::run::plan::Plan;
use crate::run::settings::Settings;
use crate::session::Session;
use crate::session::ledger::Ledger;
use crate::session::outputs::Outputs;
use crate::submission::gather::Gatherer;
use crate::submission::roster::Roster;
use crate::submission::subject::{Subject, Submission};

pub(super) fn verify(args: &args::Verify, console: Console) -> Result<Status> {
    let console = console.beside(args.report_files().all().chain(&args.feedback));
    // A gradebook that cannot be used is refused at once. It is large, so it is read again at the end.
    read_gradebook(args)?;
    let outputs = Outputs::new(&args.judging.out);
    let mut destinations = Destinations::new(outputs, args.report_files())?;
    let has_built_in = args.cases > 0 || args.duration.is_some();
    let tests = inputs::load_tests(&args.tests, has_built_in, console)?;
    let scratch = Scratch::new()?;
    let teachers_files = teachers_files(args);
    let is_left_out = |path: &Path| teachers_files.include(path);
    let mut gatherer = Gatherer::new(scratch.path(), &is_left_out);
    let mut roster = gather(args, &mut gatherer, console)?;
    if let Some(folder) = &args.feedback {
        destinations.add_feedback(folder, &roster.submissions)?;
        if args.is_by_student() {
            destinations.clear_out_feedback(folder, &args.judging.out);
        }
    }

    let plan = Plan {
        tests: &tests,
        built_in: args.cases,
        seed: args.seed,
        hides_tests: args.feedback.is_some(),
        ..Plan::EMPTY
    };
    let stakes = stakes(args, &roster);
    let gets_a_table = stakes.is_class || args.paths.iter().any(|path| path.is_dir());
    let settings = extra_settings(args, gets_a_table);
    let session = judging::start(&args.judging, settings, plan, stakes, console)?;
    if args.watch {
        return watch::watch(&session, &roster.submissions, &args.judging, console);
    }
    let mut results = if gets_a_table {
        judge_many(&session, &roster, args, console)?
    } else {
        judge_one(&session, &roster, args, console)?
    };

    let mut status = conclude(&results, console);
    // Part of a table must not take the place of a whole one.
    interrupt::check()?;
    // The reports need neither, and a large class's gradebook takes their place in memory.
    (roster.submissions, results.errors) = Default::default();
    let (mut gradebook, mut notices) = (read_gradebook(args)?, Vec::new());
    if let Some(gradebook) = &mut gradebook {
        let remarks = gradebook.fill(&results.rows, console.lang);
        if remarks.has_unmatched() {
            status = status.max(Status::FaultFound);
        }
        notices = remarks.notices();
        if args.report_files().import.is_none() {
            console.warn(&phrase!(
                "the marks are written nowhere; --import FILE writes a copy of the gradebook with them",
                "점수를 저장하지 않았습니다. --import 파일을 지정하면 점수를 채운 성적표 사본을 씁니다"
            ));
        }
    }
    let class = JudgedClass {
        results: &results,
        roster: &roster,
        gradebook: gradebook.as_ref(),
        notices: &notices,
    };
    let written = destinations.write(&class, console.lang, &|words| console.warn(&words));
    for notice in &notices {
        tell(format!("\n{}", terminal::notice(notice, console.lang)), args, console)?;
    }
    written.map(|()| status)
}

fn read_gradebook(args: &args::Verify) -> Result<Option<Gradebook>> {
    let Some(path) = &args.gradebook else { return Ok(None) };
    let mut gradebook = Gradebook::read(path, args.assignment.as_deref())?;
    gradebook.is_pass_fail |= args.pass_fail;
    let resolved = |path: &PathBuf| path.canonicalize().ok();
    if args.report_files().all().any(|report| resolved(report) == resolved(path)) {
        let path = path.display();
        return Err(Error::Usage(phrase!(
            "{path} is the gradebook, which is never changed; name another file for the report",
            "{path}: 성적표 원본은 바꾸지 않습니다. 결과는 다른 파일 이름으로 지정하세요"
        )));
    }
    Ok(Some(gradebook))
}

fn teachers_files(args: &args::Verify) -> TeachersFiles {
    let reports = args.report_files();
    let named = reports.all().chain(&args.gradebook).chain(&args.tests).chain([&args.judging.out]);
    TeachersFiles::new(named, args.feedback.as_deref(), Ledger::open())
}

fn stakes(args: &args::Verify, roster: &Roster) -> judging::Stakes {
    let files = args.report_files();
    let reports = files.all().chain(&args.feedback).chain(&args.gradebook);
    judging::Stakes {
        private: args.paths.iter().chain(&args.tests).chain(reports).cloned().collect(),
        // A folder with one program in it may be the learner's own.
        is_class: roster.submissions.len() > 1 || args.is_by_student(),
    }
}

fn extra_settings(args: &args::Verify, gets_a_table: bool) -> Settings {
    let writes_a_report = args.csv.is_some() || args.html.is_some() || args.feedback.is_some();
    let prints_a_table = gets_a_table && !args.judging.prints_lines();
    let shows_marks = args.is_by_student() || args.score || writes_a_report || prints_a_table;
    Settings {
        sanitizes: !args.no_sanitize,
        marks: shows_marks,
        shows_score: args.score,
        duration: args.duration,
        takes_best: args.best,
        fix_effort: if args.fix { args.fix_effort } else { 0 },
        ..Settings::default()
    }
}

fn gather<'a>(
    args: &'a args::Verify,
    gatherer: &mut Gatherer<'a>,
    console: Console,
) -> Result<Roster> {
    gatherer.is_one_of_many = args.paths.len() > 1;
    gatherer.by_student = args.is_by_student();
    gatherer.pattern = args.student_pattern.as_ref();
    gatherer.globs = &args.file;
    gatherer.only = args.judging.language;
    let mut roster = Roster::default();
    if let Some(line) = &args.judging.cmd {
        roster.submissions.push(Submission::alone(Subject::Command(line.clone())));
    }
    for path in &args.paths {
        let (found, shown) = (gatherer.gather(path)?, path.display());
        if found.submissions.is_empty() {
            note_passed_over(&found, console);
            return Err(Error::Usage(phrase!(
                "{shown} holds no solution",
                "{shown}: 풀이 파일이 없습니다"
            )));
        }
        roster.extend(found);
    }
    roster.drop_repeats();
    Ok(roster)
}

fn judge_one(
    session: &Session<'_>,
    roster: &Roster,
    args: &args::Verify,
    console: Console,
) -> Result<Results> {
    note_passed_over(roster, console);
    let subject = &roster.submissions[0].subjects[0];
    let report = judging::judge_and_print(session, subject, &args.judging, console)?;
    if !args.judging.prints_lines()
        && args.duration.is_none()
        && args.cases > 0
        && report.judgement.verdict() == Verdict::Accepted
    {
        console.say(&phrase!(
            "To look for rarer faults, run it again with --for 1m.",
            "드물게 나타나는 오류까지 찾으려면 --for 1m을 붙여 다시 실행하세요."
        ))?;
    }
    let mut results = Results::new()?;
    results.push(Record::new(&report, session))?;
    Ok(results)
}

/// The gravest status. An error that many rows share is printed once.
fn conclude(results: &Results, console: Console) -> Status {
    let (mut printed, mut gravest) = (HashSet::new(), None);
    for (row, error) in results.rows.iter().zip(&results.errors) {
        if error.as_ref().is_none_or(|error| printed.insert(error.message().en)) {
            gravest = gravest.max(Some(judging::conclude(row.verdict, error.as_ref(), console)));
        }
    }
    gravest.unwrap_or(Status::Unable)
}
