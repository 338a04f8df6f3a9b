//! From a divergence to its repro: which engine is at fault, and the least that shows it.

mod report;
#[cfg(test)]
mod tests;

use crate::oracle::differential::{Attempt, Crosschecker, Divergence, Player};
use crate::oracle::game::case::Case;
use crate::oracle::panics;
use crate::oracle::shrink::Budget;
use crate::oracle::shrink::sequence::{Replayed, shrink_sequence};

/// The naive engine's place among the engines.
const NAIVE: usize = 0;

/// Two places among the engines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Blame {
    suspect: usize,
    reference: usize,
}

impl Divergence {
    fn attempt(&self, engine: usize) -> &Attempt {
        &self.attempts[engine].1
    }

    /// The engines whose attempt agrees with that of `engine`, itself included unless it panicked.
    fn siding_with(&self, engine: usize) -> Vec<usize> {
        let agrees = |&other: &usize| self.attempt(other).agrees_with(self.attempt(engine));
        (0..self.attempts.len()).filter(agrees).collect()
    }

    /// The naive engine is the reference, unless all the others agree against it.
    fn blame(&self) -> Blame {
        let (first_rival, rivals) = (NAIVE + 1, NAIVE + 1..self.attempts.len());
        let naive_has_panicked = self.attempt(NAIVE).second().is_none();
        if naive_has_panicked || self.siding_with(first_rival).into_iter().eq(rivals.clone()) {
            return Blame { suspect: NAIVE, reference: first_rival };
        }
        let allies = self.siding_with(NAIVE);
        let suspect = rivals.into_iter().find(|engine| !allies.contains(engine));
        Blame { suspect: suspect.expect("some engine disagrees"), reference: NAIVE }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    /// Fresh engines did not disagree on the same games.
    NotRepeated,
    ShrunkInPart,
    Shrunk,
}

/// A divergence, as fresh engines showed it after shrinking.
pub(crate) struct Reduced {
    divergence: Divergence,
    progress: Progress,
    /// The game on which it was first seen.
    original: Case,
}

pub(crate) fn reduce(found: Divergence, fresh_players: &dyn Fn() -> Vec<Player>) -> Reduced {
    let original = found.games.last().expect("a game was played").clone();
    let blame = found.blame();
    let replay = |games: &[Case]| {
        let mut checker = Crosschecker::new(fresh_players);
        let again = games.iter().try_for_each(|game| checker.check(game.clone())).err()?;
        (again.blame().suspect == blame.suspect).then_some(again)
    };

    // The naive engine is slow on large games, so an engine that agreed with it judges the
    // candidates. If the naive one does not confirm the result, it judges them itself.
    let quick_judge = found.siding_with(blame.reference).into_iter().find(|&ally| ally != NAIVE);
    for judge in quick_judge.into_iter().chain([blame.reference]) {
        let pair = Blame { reference: judge, ..blame };
        let compare = |games: &[Case]| first_difference(fresh_players(), pair, games);
        if compare(&found.games) != Replayed::FailsAt(found.games.len() - 1) {
            continue;
        }
        // The shrinker plays games too, so the fault under test could make it panic.
        let shrink = || {
            shrink_sequence(found.games.clone(), Budget::IN_PROCESS, &mut |games, _| {
                Ok(compare(games))
            })
        };
        if let Ok(shrunk) = panics::catch(shrink)
            && let Some(divergence) = replay(&shrunk.games)
        {
            let progress =
                if shrunk.is_complete { Progress::Shrunk } else { Progress::ShrunkInPart };
            return Reduced { divergence, progress, original };
        }
    }
    match replay(&found.games) {
        Some(divergence) => Reduced { divergence, progress: Progress::ShrunkInPart, original },
        None => Reduced { divergence: found, progress: Progress::NotRepeated, original },
    }
}

fn first_difference(mut players: Vec<Player>, pair: Blame, games: &[Case]) -> Replayed {
    let differs = |game: &Case| {
        let attempt = players[pair.suspect].play(game);
        !attempt.agrees_with(&players[pair.reference].play(game))
    };
    games.iter().position(differs).map_or(Replayed::Passes, Replayed::FailsAt)
}
