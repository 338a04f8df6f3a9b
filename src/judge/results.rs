//! What `verify` asks of the oracle's results, and the library never does.

use crate::oracle::finding::Finding;
use crate::oracle::finding::cause::Cause;
use crate::oracle::finding::program::{Certainty, Line, Played};
use crate::oracle::finding::steps::Steps;
use crate::oracle::phrase::Phrase;
use crate::oracle::verdict::Verdict;

impl Verdict {
    pub const ALL: [Self; 8] = [
        Self::Accepted,
        Self::WrongAnswer,
        Self::RuntimeError,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::OutputLimit,
        Self::CompileError,
        Self::Error,
    ];

    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::CompileError => "CE",
            Self::Error => "ERROR",
        }
    }
}

impl Finding {
    /// Whether nothing that it says rests on a timeout under short limits alone. A counterexample
    /// that surely breaks a limit vouches for a step that seemed to.
    pub fn is_confirmed(&self) -> bool {
        let is_certain = |played: &Played| played.certainty == Certainty::Certain;
        let first_on_the_ladder = self.steps.first_failure().map(|(_, played)| played);
        is_certain(&self.counterexample)
            && (first_on_the_ladder.is_none_or(is_certain)
                || self.counterexample.verdict.is_limit())
    }

    pub fn line(&self) -> Option<&Line> {
        self.causes.iter().find_map(Cause::line)
    }

    /// The causes of the counterexample in one line, if any is known.
    pub fn summary(&self) -> Option<Phrase> {
        let clauses = Vec::from_iter(self.causes.iter().filter_map(Cause::summary));
        (!clauses.is_empty()).then(|| Phrase::join(clauses, "; "))
    }
}

impl Steps {
    /// What may be said of each step. Above one that does not pass, a pass may be luck, and is `None`.
    pub fn results(&self) -> impl Iterator<Item = Option<bool>> {
        let climbed = self.climbed();
        self.0.iter().enumerate().map(move |(index, step)| match step.passed() {
            Some(true) if index >= climbed => None,
            passed => passed,
        })
    }

    /// How many steps pass before one does not. A lucky pass further up earns nothing.
    pub fn climbed(&self) -> usize {
        self.0.iter().take_while(|step| step.passed() == Some(true)).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::finding::steps::Step;

    #[test]
    fn only_the_steps_below_the_first_failure_are_climbed() {
        let case = &"2/0/1/1 L".parse().unwrap();
        let step = |answer| Step { games: vec![Played::returning(case, answer)] };
        let steps = Steps([2, 2, 9, 2].map(step).to_vec());
        assert_eq!(steps.climbed(), 2);
        assert_eq!(Vec::from_iter(steps.results()), [Some(true), Some(true), Some(false), None]);
    }
}
