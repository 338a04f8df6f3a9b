//! What a check reports.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::solver::Answer;
use crate::oracle::cases::ladder::STEPS;
use crate::oracle::finding::Finding;
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::solve;
use crate::oracle::game::size::size;
use crate::oracle::phrase::Phrase;
use crate::oracle::store::repro::{Repro, fuzz_command, shown_games};

/// A case that a solver gets wrong, as small as it could be made. `Display` and `Debug` both print a report.
#[derive(Clone)]
pub struct Failure(Box<Details>);

/// How far the games of a failure were shrunk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shrinkage {
    /// Not at all, since the solver could not be given a fresh start.
    None,
    InPart,
    Whole,
    /// To one game, and every smaller game passes.
    ToTheSmallest,
}

#[derive(Clone)]
pub(super) struct Details {
    /// To be played in order. The last is the one that fails.
    pub games: Vec<Case>,
    shrinkage: Shrinkage,
    pub actual: Answer,
    original: Case,
    /// `None` if the failure depends on earlier calls.
    pub finding: Option<Finding>,
    steps: Vec<(&'static str, bool)>,
    fuzz_target: Option<String>,
}

impl Details {
    pub fn of(games: Vec<Case>, shrinkage: Shrinkage, actual: Answer, original: Case) -> Self {
        let steps = Vec::new();
        Self { games, shrinkage, actual, original, finding: None, steps, fuzz_target: None }
    }
}

impl Failure {
    pub(super) fn new(mut details: Details) -> Self {
        let climbed = details.finding.iter().flat_map(|finding| &finding.steps.0);
        let named = STEPS.iter().zip(climbed);
        details.steps =
            named.filter_map(|(step, seen)| Some((step.name, seen.passed()?))).collect();
        Self(Box::new(details))
    }

    /// The smallest case that was found to show the fault. Of several faults, that is the one of the
    /// first failing step. It may need [`Self::earlier_games`] to fail.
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

    /// The names of the known misreadings of the rules that the solver follows, such as
    /// `start-not-body`. Those that this input shows come first.
    pub fn misreadings(&self) -> Vec<&'static str> {
        self.0.finding.as_ref().map(Finding::misreading_names).unwrap_or_default()
    }

    /// The diagnosis in words: the line of a panic, the rule that the solver gets wrong, or where to look.
    pub fn diagnosis(&self) -> String {
        if let Some(finding) = &self.0.finding {
            let paragraphs = [finding.explanation()].into_iter().chain(finding.parting());
            return Phrase::join(paragraphs, "\n").en;
        }
        let lines: &[&str] = match self.0.shrinkage {
            Shrinkage::None => &[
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

    /// The steps of the ladder that were run, simplest first, each with whether it passed. They end
    /// where the solver first hangs. There are none if the failure depends on earlier calls, or if
    /// the solver panics on the first game that it is given.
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
        let mut label = String::from("solver");
        for misreading in self.0.finding.iter().flat_map(Finding::shown_misreadings) {
            label += &format!("-{}", misreading.name());
        }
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
        self.0.shrinkage != Shrinkage::None
    }

    pub(super) fn found_by(mut self, fuzz_target: String) -> Self {
        self.0.fuzz_target = Some(fuzz_target);
        self
    }

    fn headline(&self) -> String {
        let (count, size) = (self.0.games.len(), size(self.case()));
        let claim = match self.0.shrinkage {
            Shrinkage::None => "not shrunk",
            Shrinkage::InPart => "shrinking stopped early",
            Shrinkage::Whole if count > 1 => "the fewest found",
            Shrinkage::Whole => "the smallest found",
            Shrinkage::ToTheSmallest => "every smaller game passes",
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
        if let Some(step) = self.0.finding.as_ref().and_then(|finding| finding.step) {
            let (skill, name) = ((STEPS[step].skill)().en, STEPS[step].name);
            writeln!(f, "\nThe first step to fail is {skill} ({name}).")?;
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
