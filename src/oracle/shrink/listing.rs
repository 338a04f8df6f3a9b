//! Small games in order of size, for failures whose smallest case no edit leads to.

use std::collections::VecDeque;

use super::Budget;
use crate::oracle::cases::enumerate::games_of_size;
use crate::oracle::game::case::Case;
use crate::oracle::game::facts::GameFacts;
use crate::oracle::game::size::rank;

/// The number of games doubles with each size. Past this one, listing them costs more than it finds.
pub(super) const LARGEST_LISTED_SIZE: usize = 19;
/// A case that edits could not make small seldom has a tiny cousin, so it gets this share of the games.
const THRIFT: usize = 4;

/// First every game, then only those that end as the failing one does. Which games come depends
/// on the failing case alone, so a second search from that case gets no further than the first.
#[derive(Debug)]
pub(super) struct Listing {
    /// Every game of a lower size has been handed out.
    pub complete_below: usize,
    next_size: usize,
    last_size: usize,
    waiting: VecDeque<Case>,
    smallest_games_left: usize,
    similar_games_left: usize,
    has_skipped: bool,
    ending: [bool; 3],
}

impl Listing {
    pub fn new(failing: &GameFacts<'_>, size: usize, budget: Budget) -> Self {
        let thrift = if size > 2 * LARGEST_LISTED_SIZE { THRIFT } else { 1 };
        Self {
            complete_below: 0,
            next_size: 0,
            last_size: size.min(LARGEST_LISTED_SIZE),
            waiting: VecDeque::new(),
            smallest_games_left: budget.smallest_games / thrift,
            similar_games_left: budget.similar_games / thrift,
            has_skipped: false,
            ending: contact(failing),
        }
    }

    fn next_in_order(&mut self) -> Option<Case> {
        while self.waiting.is_empty() {
            if !self.has_skipped {
                self.complete_below = self.next_size;
            }
            if self.next_size > self.last_size {
                return None;
            }
            let mut games = games_of_size(self.next_size);
            games.sort_by_cached_key(rank);
            self.waiting = games.into();
            self.next_size += 1;
        }
        self.waiting.pop_front()
    }
}

impl Iterator for Listing {
    type Item = Case;

    fn next(&mut self) -> Option<Case> {
        loop {
            let game = self.next_in_order()?;
            if self.smallest_games_left > 0 {
                self.smallest_games_left -= 1;
                return Some(game);
            }
            self.has_skipped = true;
            if self.similar_games_left == 0 {
                return None;
            }
            if contact(&GameFacts::new(&game)) == self.ending {
                self.similar_games_left -= 1;
                return Some(game);
            }
        }
    }
}

/// Whether the snake hits itself, whether it just misses, and whether it eats at all.
fn contact(facts: &GameFacts<'_>) -> [bool; 3] {
    [facts.hit_place().is_some(), facts.growth_shows_after(0), facts.length() > 1]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::game::size::size;

    fn listing(failing: &str, smallest_games: usize, similar_games: usize) -> Listing {
        let case = failing.parse().unwrap();
        let budget = Budget { smallest_games, similar_games, ..Budget::IN_PROCESS };
        Listing::new(&GameFacts::new(&case), size(&case), budget)
    }

    #[test]
    fn a_large_case_gets_a_quarter_of_the_games() {
        assert_eq!(listing("35/0/1/1 L", 40, 20).count(), 60);
        assert_eq!(listing("36/0/1/1 L", 40, 20).count(), 15);
    }

    #[test]
    fn similar_games_end_as_the_failing_one_does() {
        for (failing, ending) in [
            ("9/3/1 2/2 2/2 1/3/1 D/2 D/3 D", [true, false, true]),
            ("9/2/1 2/2 2/3/1 D/2 D/3 D", [false, true, true]),
            ("9/1/1 2/1/9 D", [false, false, true]),
            ("9/0/1/1 L", [false; 3]),
        ] {
            let endings = listing(failing, 0, 5).map(|game| contact(&GameFacts::new(&game)));
            assert_eq!(Vec::from_iter(endings), [ending; 5]);
        }
    }
}
