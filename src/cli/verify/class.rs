//! `verify` on a class, which gets a table and report files. It may be a class of one.

use std::collections::HashSet;
use std::path::PathBuf;

use super::table::{judge_many, tell};
use super::{Request, single};
use crate::class::gradebook::Gradebook;
use crate::class::reports::{Destinations, JudgedClass};
use crate::class::results::{Record, Results};
use crate::cli::console::Console;
use crate::cli::status::Status;
use crate::cli::{args, judging};
use crate::error::{Error, Result};
use crate::oracle::phrase::phrase;
use crate::process::interrupt;
use crate::report::class::terminal;
use crate::report::confinement::{gap, refusal_of_a_class};
use crate::session::Session;
use crate::session::outputs::Outputs;
use crate::submission::roster::Roster;

pub(super) fn gets_a_table(roster: &Roster, args: &args::Verify) -> bool {
    has_several_authors(roster, args) || args.paths.iter().any(|path| path.is_dir())
}

/// A folder with one program in it may be the learner's own.
fn has_several_authors(roster: &Roster, args: &args::Verify) -> bool {
    roster.submissions.len() > 1 || args.is_by_student()
}

pub(super) fn verify(
    request: Request<'_>,
    args: &args::Verify,
    console: Console,
) -> Result<Status> {
    let Request { mut roster, plan, mut settings, private } = request;
    // A gradebook that cannot be used is refused at once. It is large, so it is read again at the end.
    read_gradebook(args)?;
    let destinations = destinations(&roster, args)?;
    // The table has a column of marks.
    settings.marks |= !args.judging.prints_lines();
    let mut session = judging::start(&args.judging, settings, plan, private, console.lang)?;
    if has_several_authors(&roster, args) {
        keep_students_apart(&mut session, console)?;
    }

    let mut results = if gets_a_table(&roster, args) {
        judge_many(&session, &roster, args, console)?
    } else {
        let report = single::judge(&session, &roster, &args.judging, console)?;
        let mut results = Results::new()?;
        results.push(Record::new(&report, &session))?;
        results
    };
    let status = conclude(&results, console);
    // Part of a table must not take the place of a whole one.
    interrupt::check()?;
    // The reports need neither, and a large class's gradebook takes their place in memory.
    (roster.submissions, results.errors) = Default::default();
    Ok(status.max(write_reports(&results, &roster, &destinations, args, console)?))
}

/// An error if one student's program could read another's. A lesser gap is told to the teacher
/// once, since it is no student's concern.
fn keep_students_apart(session: &mut Session<'_>, console: Console) -> Result<()> {
    let Some(probe) = session.probe.take() else { return Ok(()) };
    if let Some(refusal) = refusal_of_a_class(&probe) {
        return Err(Error::Unable(refusal));
    }
    if let Some(gap) = gap(&probe) {
        console.warn(&gap);
    }
    Ok(())
}

fn destinations(roster: &Roster, args: &args::Verify) -> Result<Destinations> {
    let outputs = Outputs::new(&args.judging.out);
    let mut destinations = Destinations::new(outputs, args.report_files())?;
    if let Some(folder) = &args.feedback {
        destinations.add_feedback(folder, &roster.submissions)?;
        if args.is_by_student() {
            destinations.clear_out_feedback(folder, &args.judging.out);
        }
    }
    Ok(destinations)
}

/// The status says whether the gradebook and the class matched.
fn write_reports(
    results: &Results,
    roster: &Roster,
    destinations: &Destinations,
    args: &args::Verify,
    console: Console,
) -> Result<Status> {
    let mut status = Status::AllIsWell;
    let (mut gradebook, mut notices) = (read_gradebook(args)?, Vec::new());
    if let Some(gradebook) = &mut gradebook {
        let remarks = gradebook.fill(&results.rows, console.lang);
        if remarks.has_unmatched() {
            status = Status::FaultFound;
        }
        notices = remarks.notices();
        if args.report_files().import.is_none() {
            console.warn(&phrase!(
                "the marks are written nowhere; --import FILE writes a copy of the gradebook with them",
                "점수를 저장하지 않았습니다. --import 파일을 지정하면 점수를 채운 성적표 사본을 씁니다"
            ));
        }
    }
    let class = JudgedClass { results, roster, gradebook: gradebook.as_ref(), notices: &notices };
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
