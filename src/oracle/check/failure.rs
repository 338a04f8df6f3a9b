//! What a check reports.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::oracle::cases::ladder::STEPS;
use crate::oracle::finding::Finding;
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::answer;
use crate::oracle::game::size::size;
use crate::oracle::phrase::Phrase;
use crate::oracle::reduction::{Reduction, Shrinkage};
use crate::oracle::store::repro::{fuzz_command, shown_games};

/// A case that a solver gets wrong, as small as it could be made. `Display` and `Debug` both print a report.
#[derive(Clone)]
pub struct Failure(Box<Details>);

#[derive(Clone)]
struct Details {
    reduction: Reduction,
    steps: Vec<(&'static str, bool)>,
    fuzz_target: Option<String>,
}

impl Failure {
    pub(super) fn new(reduction: Reduction) -> Self {
        let climbed = reduction.finding.iter().flat_map(|finding| &finding.steps.0);
        let named = STEPS.iter().zip(climbed);
        let steps = named.filter_map(|(step, seen)| Some((step.name(), seen.passed()?))).collect();
        Self(Box::new(Details { reduction, steps, fuzz_target: None }))
    }

    /// The smallest case that was found to show the fault. Of several faults, that is the one of the
    /// first failing step. It may need [`Self::earlier_games`] to fail.
    pub fn case(&self) -> &Case {
        self.0.reduction.case()
    }

    /// The games to play before [`Self::case`], in order, if the failure depends on earlier calls.
    /// Otherwise there are none.
    pub fn earlier_games(&self) -> &[Case] {
        self.0.reduction.earlier_games()
    }

    /// The right answer to [`Self::case`].
    pub fn expected(&self) -> u32 {
        answer(self.case())
    }

    /// The solver's answer, or `None` if it panicked or hung.
    pub fn actual(&self) -> Option<u32> {
        self.0.reduction.attempt.second()
    }

    /// The names of the known misreadings of the rules that the solver follows, such as
    /// `start-not-body`. Those that this input shows come first.
    pub fn misreadings(&self) -> Vec<&'static str> {
        self.finding().map(Finding::misreading_names).unwrap_or_default()
    }

    /// The diagnosis in words: the line of a panic, the rule that the solver gets wrong, or where to look.
    pub fn diagnosis(&self) -> String {
        if let Some(finding) = self.finding() {
            let paragraphs = [finding.explanation()].into_iter().chain(finding.parting());
            return Phrase::join(paragraphs, "\n").en;
        }
        let lines: &[&str] = match self.0.reduction.shrinkage {
            Shrinkage::NotRepeated => &[
                "Diagnosis: the failure depends on earlier calls, or on chance.",
                "  The solver does not always give a game the same answer, and its state could not be reset.",
                "  So nothing was shrunk: these are the games as they were played.",
            ],
            Shrinkage::Replayed => &["Diagnosis: none, since the games were only replayed."],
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
        for misreading in self.finding().into_iter().flat_map(Finding::shown_misreadings) {
            label += &format!("-{}", misreading.name());
        }
        self.0.reduction.save(parent.as_ref(), &label, answer, |input| {
            let replay = match &self.0.fuzz_target {
                Some(target) => fuzz_command(target, input),
                None => format!(
                    "check_case(&Case::from_repro(&fs::read_to_string({input:?})?)?, solver)"
                ),
            };
            format!("{self}\n\nReplay: {replay}\n")
        })
    }

    fn finding(&self) -> Option<&Finding> {
        self.0.reduction.finding.as_ref()
    }

    pub(super) fn found_by(mut self, fuzz_target: String) -> Self {
        self.0.fuzz_target = Some(fuzz_target);
        self
    }

    fn headline(&self) -> String {
        let (count, size) = (self.0.reduction.games.len(), size(self.case()));
        let claim = match self.0.reduction.shrinkage {
            Shrinkage::NotRepeated => "not shrunk",
            Shrinkage::Replayed => "as in the repro",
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
        writeln!(f, "{}\n\n{}", self.headline(), shown_games(&self.0.reduction.games))?;
        writeln!(f, "Right answer: {}", self.expected())?;
        writeln!(f, "Your solver:  {}", self.0.reduction.attempt)?;
        if let Some(step) = self.finding().and_then(|finding| finding.step) {
            let (skill, name) = ((STEPS[step].skill)().en, STEPS[step].name());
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
