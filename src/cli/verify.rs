//! The commands that judge solutions: `verify` and `shrink`.

use std::collections::HashSet;
use std::path::PathBuf;

use super::args::{self, Judging};
use super::console::Console;
use super::session::Session;
use super::{Status, cases, repros};
use crate::error::{Error, Result};
use crate::phrase::phrase;
use crate::process::interrupt;
use crate::report::{class, html};
use crate::verify::{Plan, Report, Subject, Verdict};
use crate::{files, language};

pub(super) fn verify(args: &args::Verify, console: Console) -> Result<Status> {
    let options = &args.judging;
    let tests = cases::load_tests(&args.tests, args.cases, console)?;
    let sources = find_sources(&args.paths, options)?;
    for output in args.csv.iter().chain(&args.html) {
        files::refuse_to_replace(output, &[&sources[..], &args.tests].concat())?;
    }
    let subjects = subjects(sources, options);
    let plan = Plan { earlier: &[], tests: &tests, built_in: args.cases, seed: args.seed };
    let session = Session::start(options, !args.no_sanitize, console)?;

    let is_class = subjects.len() > 1 || args.paths.iter().any(|path| path.is_dir());
    let reports = if is_class {
        let reports = session.judge_class(&subjects, &plan)?;
        if !options.json {
            console.print(class::text(&reports, console.lang))?;
            if reports.iter().any(|report| report.repro.is_some()) {
                let out = options.out.display();
                console.print("")?;
                console.say(&phrase!(
                    "Each repro has a full report: {out}",
                    "반례마다 자세한 보고서가 있습니다: {out}"
                ))?;
            }
        }
        reports
    } else {
        let earlier = repros::earlier(&subjects[0], &options.out);
        let report = session.judge_one(&subjects[0], &Plan { earlier: &earlier, ..plan });
        if options.json || report.verdict != Verdict::Error {
            console.print(session.describe(&report))?;
        }
        vec![report]
    };
    let status = conclude(&reports, console);
    if let Some(path) = &args.csv {
        files::write(path, &class::csv(&reports, console.lang))?;
    }
    if let Some(path) = &args.html {
        files::write(path, html::class(&reports, path, console.lang).as_bytes())?;
    }
    interrupt::check().map(|()| status)
}

/// The minimal case goes to standard output, ready for a file, and the report to standard error.
pub(super) fn shrink(args: &args::Shrink, console: Console) -> Result<Status> {
    let options = &args.judging;
    let tests = cases::load(std::slice::from_ref(&args.file), console)?;
    let subjects = subjects(args.solution.iter().cloned().collect(), options);
    let session = Session::start(options, false, console)?;
    let report = session
        .judge_one(&subjects[0], &Plan { earlier: &[], tests: &tests, built_in: 0, seed: 0 });
    match (&report.counterexample, report.verdict) {
        _ if options.json => console.print(session.describe(&report))?,
        (_, Verdict::Error) => {}
        (_, Verdict::Accepted) => {
            let news = phrase!(
                "nothing to shrink: the solution does not fail on this input",
                "줄일 것이 없습니다. 이 입력에서는 풀이가 틀리지 않습니다"
            );
            console.note(news.get(console.lang));
        }
        (found, _) => {
            console.note(session.describe(&report));
            found.iter().try_for_each(|found| console.write(&found.shrunk.case.to_string()))?;
        }
    }
    Ok(conclude(&[report], console))
}

fn subjects(sources: Vec<PathBuf>, options: &Judging) -> Vec<Subject> {
    sources
        .into_iter()
        .map(Subject::File)
        .chain(options.cmd.clone().map(Subject::Command))
        .collect()
}

fn find_sources(paths: &[PathBuf], options: &Judging) -> Result<Vec<PathBuf>> {
    let mut sources = Vec::new();
    for path in paths {
        if !path.is_dir() {
            sources.push(path.clone());
            continue;
        }
        let found = files::find(path, |file| match options.language {
            Some(language) => language.extensions.contains(&files::extension(file).as_str()),
            None => language::by_extension(file).is_some(),
        });
        if found.is_empty() {
            let path = path.display();
            return Err(Error::Usage(phrase!(
                "{path} holds no solution",
                "{path}: 풀이 파일이 없습니다"
            )));
        }
        sources.extend(found);
    }
    let mut seen = HashSet::new();
    sources.retain(|source| seen.insert(source.clone()));
    Ok(sources)
}

/// Prints each distinct error, and gives the status for all the reports together.
fn conclude(reports: &[Report], console: Console) -> Status {
    let mut seen = HashSet::new();
    let errors = reports.iter().filter_map(|report| report.error.as_ref());
    errors
        .filter(|error| seen.insert(error.message().en))
        .for_each(|error| console.complain(error));
    let status = |report: &Report| match (&report.error, report.verdict) {
        (Some(error), _) => error.into(),
        (None, Verdict::Accepted) => Status::AllIsWell,
        (None, _) => Status::FaultFound,
    };
    reports.iter().map(status).max().unwrap_or(Status::Unable)
}
