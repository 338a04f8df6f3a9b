//! What a check reports.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::solver::Answer;
use crate::oracle::cases::ladder::STEPS;
use crate::oracle::diagnose::Diagnosis;
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::solve;
use crate::oracle::game::size::size;
use crate::oracle::store::repro::{Repro, fuzz_command, shown_games};

/// A case that a solver gets wrong, as small as it could be made. `Display` and `Debug` both print a report.
#[derive(Clone)]
pub struct Failure(Box<Details>);

/// How far the games of a failure were shrunk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    /// Not at all, since the solver could not be given a fresh start.
    AsPlayed,
    ShrunkInPart,
    Shrunk,
    /// To one game, and every smaller game passes.
    Smallest,
}

#[derive(Clone)]
pub(super) struct Details {
    /// To be played in order. The last is the one that fails.
    pub games: Vec<Case>,
    standing: Standing,
    actual: Answer,
    original: Case,
    pub diagnosis: Diagnosis,
    steps: Vec<(&'static str, bool)>,
    fuzz_target: Option<String>,
}

impl Details {
    pub fn of(games: Vec<Case>, standing: Standing, actual: Answer, original: Case) -> Self {
        let (diagnosis, steps) = (Diagnosis::Unknown, Vec::new());
        Self { games, standing, actual, original, diagnosis, steps, fuzz_target: None }
    }
}

impl Failure {
    pub(super) fn new(details: Details) -> Self {
        Self(Box::new(details))
    }

    /// The smallest failing case that was found. It may need [`Self::earlier_games`] to fail.
    pub fn case(&self) -> &Case {
        &self.0.games[self.0.games.len() - 1]
    }

    /// The games to play before [`Self::case`], in order, if the failure depends on earlier calls.
    /// Otherwise there are none.
    pub fn earlier_games(&self) -> &[Case] {
        &self.0.games[..self.0.games.len() - 1]
    }

    /// The right answer to [`Self::case`].
    pub fn expected(&self) -> u32 {
        solve(self.case()).second
    }

    /// The solver's answer, or `None` if it panicked or hung.
    pub fn actual(&self) -> Option<u32> {
        self.0.actual.as_ref().ok().copied()
    }

    /// The names of the known misreadings of the rules that explain it, such as `start-not-body`.
    pub fn misreadings(&self) -> Vec<&'static str> {
        self.0.diagnosis.names()
    }

    /// The diagnosis in words: the rule that the solver gets wrong, or what its failures share.
    pub fn diagnosis(&self) -> String {
        if self.stands_alone() {
            return self.0.diagnosis.describe(self.case()).en;
        }
        let lines: &[&str] = match self.0.standing {
            Standing::AsPlayed => &[
                "Diagnosis: the failure depends on earlier calls, or on chance.",
                "  The solver does not always give a game the same answer, and its state could not be reset.",
                "  So nothing was shrunk: these are the games as they were played.",
            ],
            _ => &[
                "Diagnosis: the failure depends on earlier calls.",
                "  The last game passes by itself, so state is left over from one game to the next.",
            ],
        };
        lines.join("\n")
    }

    /// The steps of the ladder that were run, simplest first, each with whether it passed. Only a
    /// [`crate::Checker`] runs them, and it stops once the solver has hung too often. There are
    /// none if the failure depends on earlier calls.
    pub fn steps(&self) -> &[(&'static str, bool)] {
        &self.0.steps
    }

    /// Saves a repro folder below `parent`, and returns it. The folder holds the games in `repro.in`,
    /// their answers in `repro.out`, the case as it was found in `original.in`, and in `report.txt`
    /// this report with the way to replay it.
    ///
    /// # Errors
    /// If the folder cannot be written.
    pub fn save(&self, parent: impl AsRef<Path>) -> io::Result<PathBuf> {
        let label = [&["solver"], &self.misreadings()[..]].concat().join("-");
        let Details { games, original, fuzz_target, .. } = &*self.0;
        let answers: Vec<u32> = games.iter().map(|game| solve(game).second).collect();
        let repro = Repro { label: &label, games, answers: &answers, original };
        repro.save(parent.as_ref(), |input| {
            let replay = match fuzz_target {
                Some(target) => fuzz_command(target, input),
                None => format!(
                    "check_case(&Case::from_repro(&fs::read_to_string({input:?})?)?, solver)"
                ),
            };
            vec![("report.txt", format!("{self}\n\nReplay: {replay}\n"))]
        })
    }

    pub(super) fn games(&self) -> &[Case] {
        &self.0.games
    }

    pub(super) fn answer(&self) -> &Answer {
        &self.0.actual
    }

    pub(super) fn is_shrunk(&self) -> bool {
        self.0.standing != Standing::AsPlayed
    }

    fn stands_alone(&self) -> bool {
        self.is_shrunk() && self.earlier_games().is_empty()
    }

    pub(super) fn with_steps(mut self, steps: Vec<(&'static str, bool)>) -> Self {
        if self.stands_alone() {
            self.0.steps = steps;
        }
        self
    }

    pub(super) fn found_by(mut self, fuzz_target: String) -> Self {
        self.0.fuzz_target = Some(fuzz_target);
        self
    }

    fn headline(&self) -> String {
        let (count, size) = (self.0.games.len(), size(self.case()));
        let claim = match self.0.standing {
            Standing::AsPlayed => "not shrunk",
            Standing::ShrunkInPart => "shrinking stopped early",
            Standing::Shrunk if count > 1 => "the fewest found",
            Standing::Shrunk => "the smallest found",
            Standing::Smallest => "every smaller game passes",
        };
        if count > 1 {
            format!("the solver fails on the last of {count} games, played in order ({claim}):")
        } else {
            format!("the solver fails on this case of size {size} (N + K + L + answer; {claim}):")
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n\n{}", self.headline(), shown_games(self.games()))?;
        writeln!(f, "Right answer: {}", self.expected())?;
        match &self.0.actual {
            Ok(answer) => writeln!(f, "Your solver:  {answer}")?,
            Err(words) => writeln!(f, "Your solver:  {words}")?,
        }
        if let Some(&(name, _)) = self.steps().iter().find(|(_, passed)| !passed)
            && let Some(step) = STEPS.iter().find(|step| step.name == name)
        {
            let (skill, advice) = ((step.skill)().en, (step.advice)().en);
            writeln!(f, "\nThe first step to fail is {skill} ({name}).\n  {advice}")?;
        }
        write!(f, "\n{}", self.diagnosis())
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}
