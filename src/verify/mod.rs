//! Judges one solution: build, sweep, shrink, confirm, diagnose.

mod examiner;
mod inquiry;
mod plan;
mod prepare;
mod runner;
mod sanitizer;
mod verdict;

use std::path::PathBuf;
use std::time::Duration;

pub(crate) use examiner::Tally;
use examiner::{Examiner, FIRST_PATIENCE, shortened};
use inquiry::Inquiry;
pub(crate) use plan::Plan;
use runner::{Runner, Worker};
pub(crate) use verdict::Verdict;

use crate::case::Case;
use crate::corpus;
use crate::diagnose::Diagnosis;
use crate::error::{Error, Result};
use crate::language::{Language, Program, Solution};
use crate::process::{End, Limits};
use crate::shrink::Shrunk;
use crate::warning::Warning;

/// How many of the cases that passed are remembered, as evidence for the diagnosis.
const REMEMBERED_PASSES: u64 = 100;
/// How much of a program's output a report keeps, in bytes.
const KEPT_OUTPUT: usize = 4 << 10;

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    File(PathBuf),
    Command(String),
}

impl Subject {
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Command(line) => line.clone(),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Settings {
    pub jobs: usize,
    pub is_cold: bool,
    pub is_strict: bool,
    pub is_confined: bool,
    pub sanitizes: bool,
    pub language: Option<&'static Language>,
    pub compiler: Option<PathBuf>,
    pub time_limit: Option<Duration>,
    /// In MB.
    pub memory_limit: Option<u64>,
}

impl Settings {
    fn limits(&self, language: Option<&Language>) -> Limits {
        // A command may be in any language, so it gets a generous allowance.
        let (seconds, megabytes) = language.map_or((5, 640), |language| language.limits);
        let cpu = self.time_limit.unwrap_or(Duration::from_secs(seconds));
        Limits {
            cpu,
            wall: cpu + Duration::from_secs(2),
            memory: self.memory_limit.unwrap_or(megabytes) << 20,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Stage {
    Judging { done: u64 },
    Shrinking,
    Diagnosing,
    Sanitizing,
}

pub(crate) type Progress<'a> = &'a (dyn Fn(Stage) + Sync);

#[derive(Debug)]
pub(crate) struct Counterexample {
    pub shrunk: Shrunk,
    pub original: Case,
    pub end: End,
    /// The start of standard output.
    pub stdout: Vec<u8>,
    /// The end of standard error.
    pub stderr: String,
    pub limits: Limits,
    pub diagnosis: Diagnosis,
}

#[derive(Debug)]
pub(crate) struct Report {
    pub subject: Subject,
    pub verdict: Verdict,
    pub seed: u64,
    pub tally: Tally,
    pub was_hosted: bool,
    /// How many earlier counterexamples now pass, if all of them do.
    pub fixed: usize,
    pub counterexample: Option<Counterexample>,
    pub compiler_messages: Option<String>,
    pub warnings: Vec<Warning>,
    /// What kept the tool from finishing. A counterexample found before that still stands.
    pub error: Option<Error>,
    /// The saved repro's folder.
    pub repro: Option<PathBuf>,
}

pub(crate) fn verify(
    subject: &Subject,
    plan: &Plan<'_>,
    settings: &Settings,
    progress: Progress<'_>,
) -> Report {
    let mut report = Report {
        subject: subject.clone(),
        verdict: Verdict::Error,
        seed: plan.seed,
        tally: Tally::default(),
        was_hosted: false,
        fixed: 0,
        counterexample: None,
        compiler_messages: None,
        warnings: Vec::new(),
        error: None,
        repro: None,
    };
    report.error = judge(&mut report, plan, settings, progress).err();
    if report.error.is_some() && report.verdict == Verdict::Accepted {
        report.verdict = Verdict::Error;
    }
    report
}

fn judge(
    report: &mut Report,
    plan: &Plan<'_>,
    settings: &Settings,
    progress: Progress<'_>,
) -> Result<()> {
    let mut workers = (0..settings.jobs)
        .map(|_| Worker::new(settings.is_confined))
        .collect::<Result<Vec<_>>>()?;
    let (solution, built) = match &report.subject {
        Subject::File(path) => prepare::prepare(path, settings, &mut workers[0])
            .map(|(own, built)| (Some(own), built))?,
        Subject::Command(line) => (None, Ok(Program::from_command(line)?)),
    };
    report.warnings.extend(solution.iter().flat_map(Solution::warnings).cloned());
    let program = match built {
        Ok(program) if !settings.is_strict || report.warnings.is_empty() => program,
        rejected => {
            (report.verdict, report.compiler_messages) = (Verdict::CompileError, rejected.err());
            return Ok(());
        }
    };

    let host = solution
        .as_ref()
        .filter(|_| !settings.is_cold)
        .map_or(Ok(None), |solution| solution.host(&program))?;
    let limits = settings.limits(solution.as_ref().map(|solution| solution.language));
    let mut examiner = Examiner {
        runner: Runner::new(&program.launch, host.as_ref().map(|host| &host.launch)),
        workers,
        limits,
        quick_limits: shortened(limits, FIRST_PATIENCE),
        progress,
        tally: Tally::default(),
    };
    let examined = examine(report, &mut examiner, plan, solution.as_ref());
    (report.tally, report.was_hosted) = (examiner.tally, examiner.runner.is_hosting());
    examined?;

    let wants_sanitizers = settings.sanitizes && plan.built_in > 0 && !report.verdict.is_limit();
    if let Some(solution) =
        solution.filter(|solution| wants_sanitizers && solution.has_sanitizers())
    {
        progress(Stage::Sanitizing);
        report.warnings.extend(sanitizer::inspect(
            &solution,
            &corpus::cases(),
            &mut examiner.workers[0],
        )?);
    }
    Ok(())
}

fn examine(
    report: &mut Report,
    examiner: &mut Examiner<'_>,
    plan: &Plan<'_>,
    solution: Option<&Solution>,
) -> Result<()> {
    examiner.probe_host()?;
    let failure = examiner.sweep(plan)?;
    let passed = examiner.tally.cases - u64::from(failure.is_some());
    report.fixed = if passed >= plan.earlier.len() as u64 { plan.earlier.len() } else { 0 };
    let Some(failure) = failure else {
        report.verdict = Verdict::Accepted;
        return Ok(());
    };

    let limits = examiner.limits;
    let remembered = (0..passed.min(REMEMBERED_PASSES)).map(|index| plan.case(index).into_owned());
    let mut inquiry = Inquiry::new(examiner, failure, remembered);
    let pursued = inquiry.pursue();
    let mut run = inquiry.best.run;
    run.stdout.truncate(KEPT_OUTPUT);
    let stderr = String::from_utf8_lossy(&run.stderr);
    report.verdict = inquiry.best.verdict;
    report.counterexample = Some(Counterexample {
        shrunk: Shrunk { case: inquiry.best.case, searched_below: inquiry.searched_below },
        original: inquiry.original.case,
        end: run.end,
        stdout: run.stdout,
        stderr: solution
            .map_or_else(|| stderr.to_string(), |solution| solution.in_users_terms(&stderr)),
        limits,
        diagnosis: inquiry.diagnosis,
    });
    pursued
}
