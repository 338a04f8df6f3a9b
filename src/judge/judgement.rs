//! All that was found out about one solution.

use super::mark::habit::Habit;
use super::mark::score::Score;
use super::mark::{Mark, ProgramResult};
use crate::coverage::situations::Coverage;
use crate::error::Error;
use crate::language::adapt::warning::Warning;
use crate::language::{Rejection, Solution};
use crate::oracle::finding::Finding;
use crate::oracle::finding::cause::Cause;
use crate::oracle::finding::steps::Steps;
use crate::oracle::phrase::Phrase;
use crate::oracle::verdict::Verdict;
use crate::run::plan::Origin;
use crate::submission::subject::{Student, Subject};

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
    pub tally: Tally,
    pub warnings: Vec<Warning>,
    /// There is one wherever a mark is asked for, and could be worked out.
    pub score: Option<Score>,
    pub shows_score: bool,
    /// Whether it rests on what another day or machine may not repeat, such as a crash or a timeout.
    pub may_differ_next_time: bool,
    /// What kept the tool from finishing. A counterexample found before that still stands.
    pub error: Option<Error>,
}

pub(crate) enum Conclusion {
    Unjudged,
    Accepted(Steps),
    Failed(Box<Finding>, Origin),
    /// `None` if it compiles, and `--strict` rejected it.
    Rejected(Option<Rejection>),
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
            tally: Tally::default(),
            warnings: Vec::new(),
            score: None,
            shows_score: false,
            may_differ_next_time: false,
            error: None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        match &self.conclusion {
            Conclusion::Failed(finding, _) => finding.counterexample.verdict,
            Conclusion::Rejected(_) => Verdict::CompileError,
            Conclusion::Accepted(_) if self.error.is_none() => Verdict::Accepted,
            Conclusion::Accepted(_) | Conclusion::Unjudged => Verdict::Error,
        }
    }

    pub fn finding(&self) -> Option<&Finding> {
        match &self.conclusion {
            Conclusion::Failed(finding, _) => Some(finding),
            _ => None,
        }
    }

    /// Where the case came from that was shrunk to the counterexample.
    pub fn origin(&self) -> Option<&Origin> {
        match &self.conclusion {
            Conclusion::Failed(_, origin) => Some(origin),
            _ => None,
        }
    }

    /// They are empty if the ladder was not climbed.
    pub fn steps(&self) -> &Steps {
        static NOT_CLIMBED: Steps = Steps(Vec::new());
        match &self.conclusion {
            Conclusion::Accepted(steps) => steps,
            Conclusion::Failed(finding, _) => &finding.steps,
            Conclusion::Rejected(_) | Conclusion::Unjudged => &NOT_CLIMBED,
        }
    }

    /// The index of the first step that fails.
    pub fn first_failing_step(&self) -> Option<usize> {
        self.steps().first_failure().map(|(step, _)| step)
    }

    /// The steps look behind other output. Any other habit fails them, whatever the program can do.
    pub fn step_to_mend(&self) -> Option<usize> {
        let do_steps_tell = self.habits().all(|habit| habit == Habit::OtherOutput);
        if do_steps_tell { self.first_failing_step() } else { None }
    }

    /// `None` if none was asked for, or a teacher must decide.
    pub fn mark(&self) -> Option<Mark> {
        let verdict = Some(self.verdict()).filter(|&verdict| verdict != Verdict::Error)?;
        Some(Mark::new(self.score.as_ref()?, verdict))
    }

    /// Those that the mark overlooks.
    pub fn habits(&self) -> impl Iterator<Item = Habit> {
        self.score.iter().flat_map(|score| &score.habits).copied()
    }

    pub fn shown_score(&self) -> Option<&Score> {
        if self.shows_score { self.score.as_ref() } else { None }
    }

    /// `None` if the ladder was not climbed, unless that is because the program does not compile.
    pub fn steps_climbed(&self) -> Option<usize> {
        match self.verdict() {
            Verdict::CompileError => Some(0),
            Verdict::Error => None,
            _ => (!self.steps().0.is_empty()).then(|| self.steps().climbed()),
        }
    }

    pub fn causes(&self) -> &[Cause] {
        self.finding().map_or(&[], |finding| &finding.causes)
    }

    pub(super) fn blames_undefined_behaviour(&self) -> bool {
        self.causes().iter().any(|cause| matches!(cause, Cause::UndefinedBehaviour { .. }))
    }

    /// Whether the source, the toolchain and the settings alone decided it.
    pub fn is_repeatable(&self) -> bool {
        const OF_THE_MACHINE: [&str; 2] = ["sanitizer-unavailable", "uninitialised-unchecked"];
        let is_steady = self.finding().is_none_or(|finding| !finding.smallness.was_stopped_early)
            && !self.causes().iter().any(|it| matches!(it, Cause::Unstable | Cause::Unfinished));
        let ran_cleanly = matches!(self.verdict(), Verdict::Accepted | Verdict::WrongAnswer)
            && !self.may_differ_next_time;
        let blames_machine =
            self.warnings.iter().any(|warning| OF_THE_MACHINE.contains(&warning.code));
        let was_timed = self.tally.further.is_some();
        ran_cleanly && is_steady && !blames_machine && !was_timed && self.error.is_none()
    }

    /// The line of a compile error, a crash or undefined behaviour, in the user's file or cell.
    pub fn line(&self) -> Option<usize> {
        match &self.conclusion {
            Conclusion::Rejected(Some(rejection)) => {
                let solution = self.solution.as_ref()?;
                Some(solution.excerpt.place(solution.error_line(rejection.raw())?).1)
            }
            Conclusion::Failed(finding, _) => finding.line().map(|line| line.number),
            _ => None,
        }
    }

    /// The misreadings that it blames.
    pub fn misreading_names(&self) -> Vec<&'static str> {
        self.finding().map(Finding::misreading_names).unwrap_or_default()
    }
}
