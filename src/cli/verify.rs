//! The commands that judge solutions: `verify` and `shrink`.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use indicatif::ProgressBar;

use super::args::{self, Judging};
use super::console::Console;
use super::{Status, cases, repros};
use crate::error::{Error, Result};
use crate::parallel::find_first;
use crate::phrase::phrase;
use crate::process::{confinement_gap, interrupt};
use crate::report::{class, html, inert, json, solution};
use crate::verify::{self, Plan, Progress, Report, Settings, Stage, Subject, Verdict};
use crate::warning::Warning;
use crate::{files, language};

pub(super) fn no_cases() -> Error {
    Error::Usage(phrase!(
        "--cases 0 without --tests leaves nothing to run",
        "--tests 없이 --cases 0이면 실행할 테스트가 없습니다"
    ))
}

pub(super) fn verify(args: &args::Verify, console: Console) -> Result<Status> {
    let options = &args.judging;
    let tests = cases::load(&args.tests, console)?;
    if args.cases == 0 && tests.is_empty() {
        return Err(no_cases());
    }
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
        })?;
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

struct Session<'a> {
    options: &'a Judging,
    settings: Settings,
    confinement_warning: Option<Warning>,
    console: Console,
}

impl<'a> Session<'a> {
    fn start(options: &'a Judging, sanitizes: bool, console: Console) -> Result<Self> {
        interrupt::install()?;
        let settings = Settings {
            jobs: options.jobs.count(),
            is_cold: options.cold,
            is_strict: options.strict,
            is_confined: !options.no_confine,
            sanitizes,
            language: options.language,
            compiler: options.compiler.clone(),
            time_limit: options.time_limit,
            memory_limit: options.memory_limit,
        };
        let gap = confinement_gap().filter(|_| settings.is_confined);
        Ok(Self {
            options,
            settings,
            confinement_warning: gap.map(|gap| Warning::new("unconfined", gap)),
            console,
        })
    }

    fn describe(&self, report: &Report) -> String {
        let command = repros::replay_command(report, self.options);
        if self.options.json {
            json::line(report, &command)
        } else {
            solution::text(report, &command, self.console.lang)
        }
    }

    fn judge(
        &self,
        subject: &Subject,
        plan: &Plan<'_>,
        jobs: usize,
        progress: Progress<'_>,
    ) -> Report {
        let mut report =
            verify::verify(subject, plan, &Settings { jobs, ..self.settings.clone() }, progress);
        report.warnings.extend(self.confinement_warning.clone().filter(|_| report.tally.cases > 0));
        match repros::save(&report, self.options, self.console.lang) {
            Ok(folder) => report.repro = folder,
            Err(error) => report.error = report.error.or(Some(error)),
        }
        report
    }

    fn judge_one(&self, subject: &Subject, plan: &Plan<'_>) -> Report {
        let bar = self.console.progress(plan.len(), &phrase!("building", "빌드 중"));
        self.judge(subject, plan, self.settings.jobs, &|stage| self.show(&bar, stage))
    }

    fn show(&self, bar: &ProgressBar, stage: Stage) {
        if bar.is_hidden() {
            return;
        }
        let activity = match stage {
            Stage::Judging { done } => {
                bar.set_position(done);
                phrase!("judging", "채점 중")
            }
            Stage::Shrinking => phrase!("shrinking", "반례 줄이는 중"),
            Stage::Diagnosing => phrase!("diagnosing", "진단 중"),
            Stage::Sanitizing => {
                phrase!("looking for undefined behaviour", "정의되지 않은 동작 검사 중")
            }
        };
        bar.set_message(activity.get(self.console.lang).to_owned());
    }

    /// Judges several at once. JSON lines are printed as soon as those before them are.
    fn judge_class(&self, subjects: &[Subject], plan: &Plan<'_>) -> Result<Vec<Report>> {
        let lanes = self.settings.jobs.min(subjects.len());
        let bar = self.console.progress(subjects.len() as u64, &phrase!("judging", "채점 중"));
        let results = Mutex::new((Vec::new(), BTreeMap::new()));
        let stop = find_first(0..subjects.len() as u64, &mut vec![(); lanes], |(), index| {
            let subject = &subjects[index as usize];
            bar.set_message(inert::line(subject.name()));
            let earlier = repros::earlier(subject, &self.options.out);
            let report = self.judge(
                subject,
                &Plan { earlier: &earlier, ..*plan },
                self.settings.jobs / lanes,
                &|_| {},
            );
            bar.inc(1);

            let (finished, waiting) = &mut *results.lock().unwrap_or_else(PoisonError::into_inner);
            waiting.insert(index as usize, report);
            while let Some(report) = waiting.remove(&finished.len()) {
                let printed = self
                    .options
                    .json
                    .then(|| bar.suspend(|| self.console.print(self.describe(&report))));
                finished.push(report);
                if let Some(Err(error)) = printed {
                    return Some(error);
                }
            }
            interrupt::check().err()
        });
        match stop {
            None | Some((_, Error::Interrupted)) => {
                Ok(results.into_inner().unwrap_or_else(PoisonError::into_inner).0)
            }
            Some((_, error)) => Err(error),
        }
    }
}
