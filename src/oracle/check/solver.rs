//! A user's solver, as an investigation sees it.

use crate::oracle::game::case::Case;
use crate::oracle::game::engine::solve;
use crate::oracle::panics;
use crate::oracle::shrink::Budget;

/// A number, or in words why there is none.
pub(super) type Answer = Result<u32, String>;

/// The first game of several that a solver got wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Miss {
    pub index: usize,
    pub answer: Answer,
}

pub(super) trait Solver {
    /// Plays `games` in order until one fails, from as fresh a start as this solver can be given.
    fn replay(&mut self, games: &[Case]) -> Option<Miss>;

    /// Whether a search should stop playing it.
    fn is_spent(&self) -> bool {
        false
    }

    fn budget(&self) -> Budget {
        Budget::IN_PROCESS
    }
}

/// The answer to `case`, unless it is right.
pub(super) fn if_wrong(answer: Answer, case: &Case) -> Option<Answer> {
    Some(answer).filter(|answer| *answer != Ok(solve(case).second))
}

pub(super) fn first_miss(
    games: &[Case],
    mut wrong_answer: impl FnMut(&Case) -> Option<Answer>,
) -> Option<Miss> {
    games
        .iter()
        .enumerate()
        .find_map(|(index, game)| Some(Miss { index, answer: wrong_answer(game)? }))
}

pub(super) fn catch_panic(solver: impl FnOnce() -> u32) -> Answer {
    panics::catch(solver).map_err(|panic| panic.to_string())
}

/// The place and the message, if the solver panicked.
pub(super) fn panic_in(answer: &Answer) -> Option<(&str, &str)> {
    answer.as_ref().err()?.strip_prefix("panicked at ")?.split_once(": ")
}

/// A closure on the caller's thread. Nothing of its state can be reset.
pub(super) struct InPlace<F>(pub F);

impl<F: FnMut(&Case) -> u32> InPlace<F> {
    pub fn wrong_answer(&mut self, case: &Case) -> Option<Answer> {
        if_wrong(catch_panic(|| (self.0)(case)), case)
    }
}

impl<F: FnMut(&Case) -> u32> Solver for InPlace<F> {
    fn replay(&mut self, games: &[Case]) -> Option<Miss> {
        first_miss(games, |game| self.wrong_answer(game))
    }
}
