//! A mark: the steps climbed, as a share of them all.

pub(crate) mod score;

use serde::{Deserialize, Serialize};

use crate::oracle::cases::ladder::STEPS;
use crate::oracle::verdict::Verdict;

/// To two decimals, as gradebooks keep it, and never above `maximum`.
pub(crate) fn mark(steps_climbed: usize, maximum: f64) -> f64 {
    let share = maximum * steps_climbed as f64 / STEPS.len() as f64;
    ((share * 100.0).round() / 100.0).min(maximum)
}

/// How one of a student's several programs did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ProgramResult {
    /// Its path, less what all of that student's programs share.
    pub name: String,
    pub verdict: Verdict,
    /// `None` if it could not be judged.
    pub steps_climbed: Option<usize>,
}

/// Which of the programs gives the mark, or `None` if a teacher must decide.
pub(crate) fn deciding_program(programs: &[ProgramResult], takes_best: bool) -> Option<usize> {
    let best = programs.iter().filter_map(|program| program.steps_climbed).max()?;
    let leaves_no_doubt = |program: &ProgramResult| match program.steps_climbed {
        // One that climbs no step is a warm-up, a helper or an empty start.
        Some(climbed) => takes_best || climbed == best || climbed == 0,
        None => takes_best && best == STEPS.len(),
    };
    if !programs.iter().all(leaves_no_doubt) {
        return None;
    }
    // Of those with that mark, one that fails is shown, unless the best was asked for.
    let equals = (0..programs.len()).filter(|&index| programs[index].steps_climbed == Some(best));
    equals.min_by_key(|&index| (programs[index].verdict == Verdict::Accepted) != takes_best)
}

#[cfg(test)]
mod tests {
    use super::*;

    const ALL: usize = STEPS.len();

    fn result(verdict: Verdict, steps_climbed: Option<usize>) -> ProgramResult {
        ProgramResult { name: String::new(), verdict, steps_climbed }
    }

    #[test]
    fn a_mark_is_a_share_of_the_maximum() {
        assert_eq!([mark(0, 100.0), mark(12, 100.0), mark(ALL, 100.0)], [0.0, 70.59, 100.0]);
        assert_eq!([mark(12, 20.0), mark(ALL, 0.125)], [14.12, 0.125]);
    }

    #[test]
    fn programs_give_a_mark_only_if_they_agree_or_the_best_is_asked_for() {
        for (climbed, by_default, by_best) in [
            (&[Some(5), Some(5)][..], Some(0), Some(0)),
            (&[Some(0), Some(0)], Some(0), Some(0)),
            (&[Some(0), Some(5)], Some(1), Some(1)),
            (&[Some(4), Some(0), Some(5)], None, Some(2)),
            (&[None, Some(5)], None, None),
            (&[None, Some(ALL)], None, Some(1)),
            (&[None, None], None, None),
        ] {
            let programs =
                Vec::from_iter(climbed.iter().map(|&steps| result(Verdict::WrongAnswer, steps)));
            let decided = [false, true].map(|takes_best| deciding_program(&programs, takes_best));
            assert_eq!(decided, [by_default, by_best], "{climbed:?}");
        }
    }

    #[test]
    fn a_pass_hides_no_failure_with_the_same_mark() {
        let programs =
            [Verdict::Accepted, Verdict::WrongAnswer].map(|code| result(code, Some(ALL)));
        assert_eq!([false, true].map(|best| deciding_program(&programs, best)), [Some(1), Some(0)]);
    }
}
