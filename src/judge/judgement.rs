//! All that was found out about one solution.

use super::explain::Explanation;
use super::facts::Fact;
use super::mark::ProgramResult;
use super::messages::{error_line, telling_line};
use super::score::Score;
use crate::error::Error;
use crate::input::submission::subject::{Student, Subject};
use crate::language::Solution;
use crate::language::adapt::warning::Warning;
use crate::oracle::cases::coverage::situations::Coverage;
use crate::oracle::diagnose::Diagnosis;
use crate::oracle::game::case::Case;
use crate::oracle::phrase::Phrase;
use crate::oracle::verdict::Verdict;
use crate::run::observation::Observation;
use crate::run::plan::Origin;
use crate::run::process::{End, Limits};

/// How much of a program's output a report keeps, in bytes.
const KEPT_OUTPUT: usize = 4 << 10;

pub(crate) struct Judgement {
    pub subject: Subject,
    pub student: Option<Student>,
    /// Each program of a student who has several that may count.
    pub programs: Vec<ProgramResult>,
    /// Which of its file's programs was judged, and a sentence that says so.
    pub program: Option<usize>,
    pub note: Option<Phrase>,
    pub seed: u64,
    /// The working copy. A command has none.
    pub solution: Option<Solution>,
    pub conclusion: Conclusion,
    /// For each step of the ladder, its first failure. It is empty if nothing ran.
    pub steps: Vec<Option<FailedRun>>,
    pub tally: Tally,
    pub warnings: Vec<Warning>,
    pub score: Option<Score>,
    /// Whether any run crashed or broke a limit, which another day or machine may not repeat.
    pub had_breakdown: bool,
    /// What kept the tool from finishing. A counterexample found before that still stands.
    pub error: Option<Error>,
}

pub(crate) enum Conclusion {
    Unjudged,
    Accepted,
    Failed(Box<Counterexample>),
    /// With the compiler's messages, or with none if `--strict` rejected it.
    Rejected(Option<Phrase>),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub cases: u64,
    /// How many of them passed after the usual ones, if it was to go on for a time.
    pub further: Option<u64>,
    pub runs: u64,
    pub coverage: Coverage,
    pub was_resident: bool,
    /// How many earlier counterexamples now pass, if all of them do.
    pub fixed: usize,
}

/// A run that failed, in the user's terms.
#[derive(Clone)]
pub(crate) struct FailedRun {
    pub case: Case,
    pub verdict: Verdict,
    pub end: End,
    /// The start of standard output.
    pub stdout: Vec<u8>,
    pub stderr: String,
    /// The number that was taken for its answer.
    pub answer: Option<u32>,
    pub crash: Option<Crash>,
    pub limits: Limits,
}

/// Where a program crashed, and why.
#[derive(Clone)]
pub(crate) struct Crash {
    /// In the user's file or cell, and in the working copy.
    pub line: usize,
    pub copy_line: usize,
    /// The text of that line.
    pub code: String,
    pub error: String,
}

impl Crash {
    fn of(observed: &Observation, solution: &Solution) -> Option<Self> {
        if observed.verdict != Verdict::RuntimeError {
            return None;
        }
        let stderr = observed.stderr();
        let line = solution.language.crash_line(&solution.lines_named_in(&stderr))?;
        Some(Self::at(solution, line, telling_line(&solution.in_users_terms(&stderr))))
    }

    pub(super) fn at(solution: &Solution, copy_line: usize, error: String) -> Self {
        let excerpt = &solution.excerpt;
        let code = excerpt.text.lines().nth(copy_line.saturating_sub(1)).unwrap_or_default();
        Self { line: excerpt.place(copy_line).1, copy_line, code: code.trim().to_owned(), error }
    }
}

pub(crate) struct Counterexample {
    /// The smallest that was found.
    pub failure: FailedRun,
    /// A game of the first failing step, if the smallest failure does not show that step's fault.
    pub step_game: Option<FailedRun>,
    /// The first failing step, if the leading failure stands for it.
    pub step: Option<usize>,
    pub fact: Option<Fact>,
    /// Every game of a lower size was run, and passed.
    pub searched_below: usize,
    pub shrinking_ran_out_of_time: bool,
    /// A smaller case that fails in another way.
    pub other_failure: Option<FailedRun>,
    /// The case on which it first failed, debug output and all.
    pub first: Case,
    /// The case that was shrunk.
    pub original: Case,
    pub origin: Origin,
    pub has_debug_output: bool,
    /// The number that was taken for its answer, behind debug output.
    pub buried_answer: Option<u32>,
    pub explanation: Explanation,
}

impl FailedRun {
    pub(super) fn new(observed: &Observation, solution: Option<&Solution>, limits: Limits) -> Self {
        let (stderr, stdout) = (observed.stderr(), &observed.run.stdout);
        Self {
            case: observed.case.clone(),
            verdict: observed.verdict,
            end: observed.run.end,
            stdout: stdout[..stdout.len().min(KEPT_OUTPUT)].to_vec(),
            stderr: match solution {
                Some(solution) => solution.in_users_terms(&stderr),
                None => stderr.to_string(),
            },
            answer: observed.reply.number(),
            crash: solution.and_then(|solution| Crash::of(observed, solution)),
            limits,
        }
    }
}

impl Counterexample {
    /// The failure that a learner sees first, and that the cause is about.
    pub fn lead(&self) -> &FailedRun {
        self.step_game.as_ref().unwrap_or(&self.failure)
    }

    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        match &self.explanation {
            Explanation::Diagnosed(diagnosis) => Some(diagnosis),
            _ => None,
        }
    }
}

impl Judgement {
    pub fn unjudged(subject: Subject, seed: u64) -> Self {
        Self {
            subject,
            student: None,
            programs: Vec::new(),
            program: None,
            note: None,
            seed,
            solution: None,
            conclusion: Conclusion::Unjudged,
            steps: Vec::new(),
            tally: Tally::default(),
            warnings: Vec::new(),
            score: None,
            had_breakdown: false,
            error: None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        match &self.conclusion {
            Conclusion::Failed(found) => found.failure.verdict,
            Conclusion::Rejected(_) => Verdict::CompileError,
            Conclusion::Accepted if self.error.is_none() => Verdict::Accepted,
            Conclusion::Accepted | Conclusion::Unjudged => Verdict::Error,
        }
    }

    pub fn counterexample(&self) -> Option<&Counterexample> {
        match &self.conclusion {
            Conclusion::Failed(found) => Some(found),
            _ => None,
        }
    }

    /// The index of the first step that fails.
    pub fn first_failing_step(&self) -> Option<usize> {
        self.steps.iter().position(Option::is_some)
    }

    /// The steps before the first that fails. A lucky pass further up earns nothing.
    /// `None` if an error kept it from the steps.
    pub fn steps_climbed(&self) -> Option<usize> {
        let climbed = self.first_failing_step().unwrap_or(self.steps.len());
        let was_stopped = self.error.is_some() && self.steps.is_empty();
        (self.verdict() != Verdict::Error && !was_stopped).then_some(climbed)
    }

    /// Whether the source, the toolchain and the settings alone decided it.
    pub fn is_repeatable(&self) -> bool {
        const OF_THE_MACHINE: [&str; 3] =
            ["sanitizer-unavailable", "uninitialised-unchecked", "machine-limit"];
        let is_steady = self.counterexample().is_none_or(|found| {
            !found.shrinking_ran_out_of_time
                && !matches!(found.explanation, Explanation::Unstable | Explanation::OutOfTime)
        });
        let ran_cleanly = matches!(self.verdict(), Verdict::Accepted | Verdict::WrongAnswer)
            && !self.had_breakdown;
        let blames_machine =
            self.warnings.iter().any(|warning| OF_THE_MACHINE.contains(&warning.code));
        let was_timed = self.tally.further.is_some();
        ran_cleanly && is_steady && !blames_machine && !was_timed && self.error.is_none()
    }

    /// The line of a compile error or a crash, in the user's file or cell.
    pub fn line(&self) -> Option<usize> {
        match &self.conclusion {
            Conclusion::Rejected(Some(messages)) => error_line(&messages.en, &self.subject.name()),
            Conclusion::Failed(found) => {
                let crash = found.lead().crash.as_ref().or(found.failure.crash.as_ref());
                crash.map(|crash| crash.line)
            }
            _ => None,
        }
    }

    /// The misreadings that it blames.
    pub fn misreading_names(&self) -> Vec<&'static str> {
        self.counterexample()
            .and_then(Counterexample::diagnosis)
            .map(Diagnosis::names)
            .unwrap_or_default()
    }
}
