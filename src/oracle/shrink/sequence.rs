//! Shrinks a failure that may need several games, played in order.
//!
//! Code that keeps state between games can fail on one game because of what another left behind.
//! Earlier games are dropped first, in ever smaller chunks. Each game that remains is then shrunk
//! with the others in place, and both steps repeat until neither helps.

use std::time::{Duration, Instant};

use super::pass::halvings;
use super::{Budget, Shrinker, Trial};
use crate::oracle::cases::curated;
use crate::oracle::game::case::Case;

/// The code under test may be slow, or need thousands of games that cannot be dropped.
const TIME_LIMIT: Duration = Duration::from_secs(60);

/// The search must end with what it has.
pub(crate) struct Stop;

#[derive(Clone, Debug)]
pub(crate) struct Sequence {
    pub games: Vec<Case>,
    /// False if the search was stopped before its end.
    pub is_complete: bool,
    /// Whether it is one game, and every smaller game passed.
    pub is_smallest: bool,
}

/// `fails` plays its games from a fresh start, and says whether the last is the first to fail.
/// That is known to hold for `games`.
pub(crate) fn shrink_sequence(
    games: Vec<Case>,
    budget: Budget,
    mut fails: impl FnMut(&[Case]) -> Result<Trial, Stop>,
) -> Sequence {
    let started = Instant::now();
    let mut fails_in_time =
        |games: &[Case]| if started.elapsed() < TIME_LIMIT { fails(games) } else { Err(Stop) };
    let mut sequence = Sequence { games, is_complete: false, is_smallest: false };
    sequence.is_complete = sequence.shrink(budget, &mut fails_in_time).is_ok();
    sequence
}

type Fails<'a> = dyn FnMut(&[Case]) -> Result<Trial, Stop> + 'a;

impl Sequence {
    fn shrink(&mut self, budget: Budget, fails: &mut Fails<'_>) -> Result<(), Stop> {
        loop {
            self.drop_games(fails)?;
            if self.games.len() == 1 {
                self.is_smallest = self.shrink_game(0, budget, fails)?;
                return Ok(());
            }
            let before = self.games.clone();
            for index in (0..self.games.len()).rev() {
                self.shrink_game(index, Budget::SLOW_TRIALS, fails)?;
            }
            if self.games == before {
                return Ok(());
            }
        }
    }

    /// Afterwards no earlier game can be dropped by itself.
    fn drop_games(&mut self, fails: &mut Fails<'_>) -> Result<(), Stop> {
        loop {
            let count = self.games.len();
            for chunk in halvings(count - 1) {
                let mut start = 0;
                while start < self.games.len() - 1 {
                    let end = (start + chunk).min(self.games.len() - 1);
                    let rest = [&self.games[..start], &self.games[end..]].concat();
                    if fails(&rest)? == Trial::FailsAlike {
                        self.games = rest;
                    } else {
                        start = end;
                    }
                }
            }
            if self.games.len() == count {
                return Ok(());
            }
        }
    }

    /// Returns whether every smaller game passed in its place.
    fn shrink_game(
        &mut self,
        index: usize,
        budget: Budget,
        fails: &mut Fails<'_>,
    ) -> Result<bool, Stop> {
        let mut shrinker = Shrinker::new(&self.games[index], budget, curated::all());
        let ended = shrinker.run(|candidate| {
            self.games[index] = candidate.clone();
            fails(&self.games)
        });
        self.games[index] = shrinker.best.case.clone();
        ended.map(|()| shrinker.best.is_smallest())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::cases::mix::generate;
    use crate::oracle::game::size::size;

    fn shrunk(fails: impl Fn(&[Case]) -> bool) -> Sequence {
        let games: Vec<_> = (0..300).map(|index| generate(0, index)).collect();
        let first_failure = (1..=games.len()).find(|&count| fails(&games[..count])).unwrap();
        shrink_sequence(games[..first_failure].to_vec(), Budget::IN_PROCESS, |games| {
            Ok(fails(games).into())
        })
    }

    #[test]
    fn a_failure_that_stands_alone_is_one_game() {
        let sequence = shrunk(|games| games[games.len() - 1].apples().len() == 2);
        assert_eq!((sequence.games.len(), size(&sequence.games[0])), (1, 7));
        assert!(sequence.is_complete && sequence.is_smallest);
    }

    #[test]
    fn only_the_games_that_matter_are_kept_and_each_is_shrunk() {
        let sequence = shrunk(|games| {
            let (last, earlier) = games.split_last().unwrap();
            last.side() == 7 && earlier.iter().any(|game| game.side() == 100)
        });
        assert_eq!(format!("{:?}", sequence.games), "[100/0/1/1 L, 7/0/1/1 L]");
        assert!(sequence.is_complete && !sequence.is_smallest);
    }

    #[test]
    fn a_counter_keeps_as_many_games_as_it_counts() {
        let sequence = shrunk(|games| games.len() == 256);
        assert_eq!(sequence.games, vec!["2/0/1/1 L".parse().unwrap(); 256]);
    }

    #[test]
    fn a_stopped_search_keeps_games_that_fail() {
        let start = generate(0, 0);
        let sequence = shrink_sequence(vec![start.clone()], Budget::IN_PROCESS, |_| Err(Stop));
        assert_eq!(
            (sequence.games, sequence.is_complete, sequence.is_smallest),
            (vec![start], false, false)
        );
    }
}
