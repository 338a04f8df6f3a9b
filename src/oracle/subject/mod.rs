//! Code under test, as the path from a failure to its repro sees it.
//!
//! An engine, a user's closure and a fuzz target are all subjects. Each plays a list of games from
//! a fresh start, and on each game it answers, panics, hangs or dies.

mod attempt;
pub(crate) mod process;
pub(crate) mod watchdog;
pub(crate) mod worker;

use std::io;

pub(crate) use attempt::Attempt;

use crate::oracle::game::case::Case;
use crate::oracle::shrink::Budget;

/// The first game of several that a subject got wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Miss {
    pub index: usize,
    pub attempt: Attempt,
}

pub(crate) trait Subject {
    /// Plays `games` in order until one fails, from as fresh a start as the subject can be given.
    /// An error means that it could not be run, which is neither a pass nor a failure.
    fn play(&mut self, games: &[Case]) -> io::Result<Option<Miss>>;

    /// The same code, played in a way that is much quicker but may mislead.
    fn hasty(&self) -> Option<Box<dyn Subject>> {
        None
    }

    /// Whether a search should stop playing it.
    fn is_spent(&self) -> bool {
        false
    }

    fn budget(&self) -> Budget {
        Budget::IN_PROCESS
    }
}

/// The first of `games` for which `wrong_attempt` gives something.
pub(crate) fn first_miss(
    games: &[Case],
    mut wrong_attempt: impl FnMut(&Case) -> Option<Attempt>,
) -> Option<Miss> {
    let mut numbered = games.iter().enumerate();
    numbered.find_map(|(index, game)| Some(Miss { index, attempt: wrong_attempt(game)? }))
}
