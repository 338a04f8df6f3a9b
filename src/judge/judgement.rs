//! All that was found out about one solution.

use super::explain::Explanation;
use super::score::Score;
use crate::cases::coverage::situations::Coverage;
use crate::error::Error;
use crate::game::case::Case;
use crate::language::Solution;
use crate::language::adapt::warning::Warning;
use crate::phrase::Phrase;
use crate::process::{End, Limits};
use crate::run::observation::Observation;
use crate::run::plan::Origin;
use crate::run::verdict::Verdict;
use crate::search::diagnose::Diagnosis;
use crate::submission::subject::Subject;

/// How much of a program's output a report keeps, in bytes.
const KEPT_OUTPUT: usize = 4 << 10;

pub(crate) struct Judgement {
    pub subject: Subject,
    pub student: Option<String>,
    /// Which of its file's programs was judged, and a sentence that says so.
    pub program: Option<usize>,
    pub note: Option<Phrase>,
    pub seed: u64,
    /// The working copy. A command has none.
    pub solution: Option<Solution>,
    pub conclusion: Conclusion,
    pub tally: Tally,
    pub warnings: Vec<Warning>,
    pub score: Option<Score>,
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
    /// The lines of the working copy that its standard error names.
    pub lines: Vec<usize>,
    pub limits: Limits,
}

pub(crate) struct Counterexample {
    pub failure: FailedRun,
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
            lines: solution.map(|solution| solution.lines_named_in(&stderr)).unwrap_or_default(),
            limits,
        }
    }
}

impl Counterexample {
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
            program: None,
            note: None,
            seed,
            solution: None,
            conclusion: Conclusion::Unjudged,
            tally: Tally::default(),
            warnings: Vec::new(),
            score: None,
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

    /// The misreadings that it blames.
    pub fn misreading_names(&self) -> Vec<&'static str> {
        self.counterexample()
            .and_then(Counterexample::diagnosis)
            .map(Diagnosis::names)
            .unwrap_or_default()
    }
}
