//! A mark: the share of tests that pass.

pub(crate) mod built_in;
pub(crate) mod habit;
pub(crate) mod score;

use score::Score;
use serde::{Deserialize, Serialize};

use crate::oracle::verdict::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub passed: usize,
    pub of: usize,
}

impl Mark {
    /// Whatever keeps a program from AC counts as one test more, if no other shows it.
    pub fn new(score: &Score, verdict: Verdict) -> Self {
        let hides_a_failure = score.failed.is_empty() && verdict != Verdict::Accepted;
        Self { passed: score.passed(), of: score.of + usize::from(hides_a_failure) }
    }

    pub fn is_full(self) -> bool {
        self.passed == self.of
    }

    /// To two decimals, as gradebooks keep it. Rounding never makes it the maximum.
    pub fn out_of(self, maximum: f64) -> f64 {
        if self.is_full() {
            return maximum;
        }
        let hundredths = (100.0 * maximum * self.passed as f64 / self.of as f64).round();
        hundredths.min((100.0 * maximum).round() - 1.0).max(0.0) / 100.0
    }

    pub fn percent(self) -> f64 {
        self.out_of(100.0)
    }
}

/// How one of a student's several programs did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ProgramResult {
    /// Its path, less what all of that student's programs share.
    pub name: String,
    pub verdict: Verdict,
    /// `None` if it could not be judged.
    pub mark: Option<Mark>,
}

/// Which of the programs gives the mark, or `None` if a teacher must decide.
pub(crate) fn deciding_program(
    programs: &[ProgramResult],
    are_one_persons: bool,
    takes_best: bool,
) -> Option<usize> {
    let marks = Vec::from_iter(programs.iter().map(|it| it.mark.map(Mark::percent)));
    let best = marks.iter().flatten().copied().reduce(f64::max)?;
    let is_settled = if takes_best {
        // One that could not be judged may be better.
        best == 100.0 || marks.iter().all(Option::is_some)
    } else {
        are_one_persons && marks.iter().all(|&mark| mark == Some(best))
    };
    if is_settled { marks.iter().position(|&mark| mark == Some(best)) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_accepted_program_earns_the_maximum() {
        let mark = |failed: usize, of, verdict| {
            Mark::new(
                &Score { of, failed: vec![String::new(); failed], ..Score::default() },
                verdict,
            )
        };
        assert_eq!(mark(0, 3, Verdict::Accepted).out_of(0.125), 0.125);
        assert_eq!(mark(0, 3, Verdict::WrongAnswer).percent(), 75.0);
        assert_eq!(mark(1, 3, Verdict::WrongAnswer).percent(), 66.67);
        assert_eq!(mark(3, 3, Verdict::CompileError).percent(), 0.0);
        assert_eq!(mark(1, 50_000, Verdict::WrongAnswer).percent(), 99.99);
        assert_eq!(mark(1, 300, Verdict::WrongAnswer).out_of(1.0), 0.99);
    }

    #[test]
    fn programs_give_a_mark_only_if_one_persons_agree_or_the_best_is_asked_for() {
        for (passed, by_default, by_best) in [
            (&[Some(5), Some(5)][..], Some(0), Some(0)),
            (&[Some(0), Some(0)], Some(0), Some(0)),
            (&[Some(0), Some(5)], None, Some(1)),
            (&[None, Some(5)], None, None),
            (&[None, Some(9)], None, Some(1)),
            (&[None, None], None, None),
        ] {
            let result = |passed: &Option<usize>| ProgramResult {
                name: String::new(),
                verdict: Verdict::WrongAnswer,
                mark: passed.map(|passed| Mark { passed, of: 9 }),
            };
            let programs = Vec::from_iter(passed.iter().map(result));
            let decided =
                [false, true].map(|takes_best| deciding_program(&programs, true, takes_best));
            assert_eq!(decided, [by_default, by_best], "{passed:?}");
            assert_eq!(deciding_program(&programs, false, false), None);
        }
    }
}
