//! Shrinks a failure that may need several games, played in order.
//!
//! Code that keeps state between games can fail on one game because of what another left behind.
//! Earlier games are dropped first, in ever smaller chunks. Each game that remains is then shrunk
//! with the others in place, and both steps repeat for as long as they help.

use std::time::{Duration, Instant};

use super::halving::halvings;
use super::{Budget, Shrinker, Trial};
use crate::oracle::cases::curated;
use crate::oracle::game::case::Case;
use crate::oracle::game::size::size;

/// The code under test may be slow, or need thousands of games that cannot be dropped.
const TIME_LIMIT: Duration = Duration::from_secs(40);

/// The search must end with what it has.
pub(crate) struct Stop;

/// What came of playing games in order from a fresh start, as far as the first failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Replayed {
    Passes,
    /// The game at this index fails.
    FailsAt(usize),
}

/// Plays the games of its first argument. The second is the best list so far.
type Replay<'a> = dyn FnMut(&[Case], &[Case]) -> Result<Replayed, Stop> + 'a;

#[derive(Clone, Debug)]
pub(crate) struct Sequence {
    pub games: Vec<Case>,
    /// False if the search was stopped before its end.
    pub is_complete: bool,
}

/// The last of `games` is known to be the first that fails, and so is the last of the result.
pub(crate) fn shrink_sequence(
    games: Vec<Case>,
    budget: Budget,
    replay: &mut Replay<'_>,
) -> Sequence {
    let mut search = Search { best: games, replay, started: Instant::now() };
    let ended = search.run(budget);
    Sequence { games: search.best, is_complete: ended.is_ok() }
}

struct Search<'a, 'b> {
    best: Vec<Case>,
    replay: &'a mut Replay<'b>,
    started: Instant,
}

impl Search<'_, '_> {
    fn run(&mut self, budget: Budget) -> Result<(), Stop> {
        self.repeat_the_largest_game()?;
        self.drop_games()?;
        while self.best.len() > 1 {
            let before = self.best.clone();
            self.shrink_each_game()?;
            if self.best == before {
                return Ok(());
            }
            self.drop_games()?;
        }
        self.shrink_game(0, budget, &[])
    }

    /// Plays `games`. If they fail, they become the best, up to the one that fails.
    fn attempt(&mut self, mut games: Vec<Case>) -> Result<Trial, Stop> {
        if self.started.elapsed() > TIME_LIMIT {
            return Err(Stop);
        }
        Ok(match (self.replay)(&games, &self.best)? {
            Replayed::Passes => Trial::Passes,
            Replayed::FailsAt(index) => {
                games.truncate(index + 1);
                self.best = games;
                Trial::FailsAlike
            }
        })
    }

    /// If state builds up as games are played, none can be dropped, but a few large ones do the
    /// work of many small ones.
    fn repeat_the_largest_game(&mut self) -> Result<(), Stop> {
        const MOST_COPIES: usize = 100;
        let largest = self.best.iter().max_by_key(|game| size(game)).expect("a game was played");
        let copies = vec![largest.clone(); MOST_COPIES.min(self.best.len() - 1)];
        if copies.len() > 1 {
            self.attempt(copies)?;
        }
        Ok(())
    }

    /// Afterwards no earlier game can be dropped by itself.
    fn drop_games(&mut self) -> Result<(), Stop> {
        loop {
            let count = self.best.len();
            for chunk in halvings(count - 1) {
                let mut start = 0;
                while start < self.best.len() - 1 {
                    let end = (start + chunk).min(self.best.len() - 1);
                    let rest = [&self.best[..start], &self.best[end..]].concat();
                    if self.attempt(rest)? != Trial::FailsAlike {
                        start = end;
                    }
                }
            }
            if self.best.len() == count {
                return Ok(());
            }
        }
    }

    /// An earlier game could hardly shrink if the same last game had to meet what it leaves behind.
    /// So for the game before the last, any curated game may take the last one's place.
    fn shrink_each_game(&mut self) -> Result<(), Stop> {
        let stand_ins: Vec<Case> = curated::all().cloned().collect();
        let mut index = 0;
        while index < self.best.len() {
            let stand_ins = if index + 2 == self.best.len() { &stand_ins[..] } else { &[] };
            self.shrink_game(index, Budget::SLOW_TRIALS, stand_ins)?;
            index += 1;
        }
        Ok(())
    }

    fn shrink_game(
        &mut self,
        index: usize,
        budget: Budget,
        stand_ins: &[Case],
    ) -> Result<(), Stop> {
        let mut shrinker = Shrinker::new(&self.best[index], budget);
        shrinker.run(|candidate| self.attempt_with(index, candidate, stand_ins))
    }

    /// Puts `candidate` at `index`. If no game then fails, but one of `stand_ins` does when they
    /// follow, that one is tried as the last game.
    fn attempt_with(
        &mut self,
        index: usize,
        candidate: &Case,
        stand_ins: &[Case],
    ) -> Result<Trial, Stop> {
        let mut games = self.best.clone();
        let Some(place) = games.get_mut(index) else { return Ok(Trial::Passes) };
        *place = candidate.clone();
        let trial = self.attempt(games.clone())?;
        if trial == Trial::Passes && !stand_ins.is_empty() {
            games.truncate(index + 1);
            let followed = [&games[..], stand_ins].concat();
            if let Replayed::FailsAt(failing) = (self.replay)(&followed, &self.best)? {
                games.extend(failing.checked_sub(index + 1).map(|at| stand_ins[at].clone()));
                return self.attempt(games);
            }
        }
        Ok(trial)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::cases::mix::generate;
    use crate::oracle::game::engine::answer;

    fn shrunk(fails: impl Fn(&[Case]) -> bool) -> Sequence {
        let games: Vec<_> = (0..300).map(|index| generate(0, index)).collect();
        let first_failure = |games: &[Case]| (0..games.len()).find(|&last| fails(&games[..=last]));
        shrink_sequence(
            games[..=first_failure(&games).unwrap()].to_vec(),
            Budget::IN_PROCESS,
            &mut |games, _| Ok(first_failure(games).map_or(Replayed::Passes, Replayed::FailsAt)),
        )
    }

    #[test]
    fn a_failure_that_stands_alone_is_one_game() {
        let sequence = shrunk(|games| games[games.len() - 1].apples().len() == 2);
        assert_eq!((sequence.games.len(), size(&sequence.games[0])), (1, 7));
        assert!(sequence.is_complete);
    }

    #[test]
    fn only_the_games_that_matter_are_kept_and_each_is_shrunk() {
        let sequence = shrunk(|games| {
            let (last, earlier) = games.split_last().unwrap();
            last.side() == 7 && earlier.iter().any(|game| game.side() == 100)
        });
        assert_eq!(format!("{:?}", sequence.games), "[100/0/1/1 L, 7/0/1/1 L]");
        assert!(sequence.is_complete);
    }

    #[test]
    fn the_last_game_may_change_so_that_an_earlier_one_can_shrink() {
        let sequence = shrunk(|games| match games {
            [.., before, last] => before.side() == last.side() && before.apples().len() >= 3,
            _ => false,
        });
        assert_eq!(Vec::from_iter(sequence.games.iter().map(size)), [8, 5]);
    }

    #[test]
    fn a_counter_keeps_as_many_games_as_it_counts() {
        let sequence = shrunk(|games| games.len() == 256);
        assert_eq!(sequence.games, vec!["2/0/1/1 L".parse().unwrap(); 256]);
    }

    #[test]
    fn a_clock_that_runs_on_needs_only_a_few_long_games() {
        let sequence = shrunk(|games| games.iter().map(answer).sum::<u32>() > 25_000);
        assert_eq!(sequence.games.len(), 3);
    }

    #[test]
    fn a_stopped_search_keeps_games_that_fail() {
        let start = generate(0, 0);
        let sequence =
            shrink_sequence(vec![start.clone()], Budget::IN_PROCESS, &mut |_, _| Err(Stop));
        assert_eq!((sequence.games, sequence.is_complete), (vec![start], false));
    }
}
