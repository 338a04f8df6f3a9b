//! The `verify` command. It gathers what is to be judged, and then takes one of two paths.

mod class;
mod single;
mod table;
mod watch;

use std::path::{Path, PathBuf};

use super::console::Console;
use super::status::Status;
use super::{args, inputs};
use crate::class::teachers_files::TeachersFiles;
use crate::error::{Error, Result};
use crate::oracle::phrase::phrase;
use crate::process::Scratch;
use crate::report::class::terminal;
use crate::run::plan::Plan;
use crate::run::settings::Settings;
use crate::session::ledger::Ledger;
use crate::submission::gather::Gatherer;
use crate::submission::roster::Roster;
use crate::submission::subject::{Subject, Submission};

/// What either path needs, made once from the arguments.
struct Request<'a> {
    roster: Roster,
    plan: Plan<'a>,
    settings: Settings,
    /// The paths that the user named, which no solution may read.
    private: Vec<PathBuf>,
}

pub(super) fn verify(args: &args::Verify, console: Console) -> Result<Status> {
    let console = console.beside(args.report_files().all().chain(&args.feedback));
    let has_built_in = args.cases > 0 || args.duration.is_some();
    let tests = inputs::load_tests(&args.tests, has_built_in, console)?;
    let scratch = Scratch::new()?;
    let teachers_files = teachers_files(args);
    let is_left_out = |path: &Path| teachers_files.include(path);
    let mut gatherer = Gatherer::new(scratch.path(), &is_left_out);
    let request = Request {
        roster: gather(args, &mut gatherer, console)?,
        plan: Plan {
            tests: &tests,
            built_in: args.cases,
            seed: args.seed,
            hides_tests: args.feedback.is_some(),
            ..Plan::EMPTY
        },
        settings: args.settings(),
        private: private_paths(args),
    };
    if args.watch {
        watch::watch(request, &args.judging, console)
    } else if class::gets_a_table(&request.roster, args) || args.writes_reports() {
        class::verify(request, args, console)
    } else {
        single::verify(request, &args.judging, console)
    }
}

fn teachers_files(args: &args::Verify) -> TeachersFiles {
    let reports = args.report_files();
    let named = reports.all().chain(&args.gradebook).chain(&args.tests).chain([&args.judging.out]);
    TeachersFiles::new(named, args.feedback.as_deref(), Ledger::open())
}

fn private_paths(args: &args::Verify) -> Vec<PathBuf> {
    let files = args.report_files();
    let reports = files.all().chain(&args.feedback).chain(&args.gradebook);
    args.paths.iter().chain(&args.tests).chain(reports).cloned().collect()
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

fn note_passed_over(roster: &Roster, console: Console) {
    if !roster.passed_over.is_empty() {
        console.note(terminal::passed_over(&roster.passed_over, console.lang));
    }
}
