//! Shrinks a failure that may need several games, played in order.
//!
//! Code that keeps state between games can fail on one game because of what another left behind.
//! Earlier games are dropped first, in ever smaller chunks. Each game that remains is then shrunk
//! with the others in place, and both steps repeat for as long as they help.

use std::time::{Duration, Instant};

use super::{Guide, Reduction, Shrinkage};
use crate::oracle::cases::curated;
use crate::oracle::game::case::Case;
use crate::oracle::game::size::size;
use crate::oracle::shrink::halving::halvings;
use crate::oracle::shrink::{Budget, Shrinker, Stop, Trial};
use crate::oracle::subject::{Attempt, Miss, Subject};

/// The code under test may be slow, or need thousands of games that cannot be dropped.
const TIME_LIMIT: Duration = Duration::from_secs(40);

/// Shrinks until nothing helps, or only one game is left.
pub(super) fn shrink_several(
    start: Reduction,
    subject: &mut dyn Subject,
    guide: &mut dyn Guide,
) -> Reduction {
    Search::run(start, subject, guide, Search::shrink_several)
}

pub(super) fn shrink_alone(
    start: Reduction,
    subject: &mut dyn Subject,
    guide: &mut dyn Guide,
) -> Reduction {
    Search::run(start, subject, guide, |search| search.shrink_game(0, search.subject.budget(), &[]))
}

struct Search<'a> {
    best: Vec<Case>,
    /// What the subject made of the last of those.
    attempt: Attempt,
    subject: &'a mut dyn Subject,
    guide: &'a mut dyn Guide,
    started: Instant,
}

impl<'a> Search<'a> {
    fn run(
        start: Reduction,
        subject: &'a mut dyn Subject,
        guide: &'a mut dyn Guide,
        work: fn(&mut Self) -> Result<(), Stop>,
    ) -> Reduction {
        let (best, attempt) = (start.games, start.attempt);
        let mut search = Self { best, attempt, subject, guide, started: Instant::now() };
        let shrinkage =
            if work(&mut search).is_ok() { Shrinkage::Whole } else { Shrinkage::InPart };
        Reduction { games: search.best, attempt: search.attempt, shrinkage, ..start }
    }

    fn shrink_several(&mut self) -> Result<(), Stop> {
        self.repeat_the_largest_game()?;
        self.drop_games()?;
        while self.best.len() > 1 {
            let before = self.best.clone();
            self.shrink_each_game()?;
            if self.best == before {
                break;
            }
            self.drop_games()?;
        }
        Ok(())
    }

    fn play(&mut self, games: &[Case]) -> Result<Option<Miss>, Stop> {
        self.guide.before_try(&self.best)?;
        if self.subject.is_spent() || self.started.elapsed() > TIME_LIMIT {
            return Err(Stop);
        }
        self.subject.play(games).map_err(|_| Stop)
    }

    /// If `games` fail, they become the best, up to the one that fails.
    fn try_games(&mut self, mut games: Vec<Case>) -> Result<Trial, Stop> {
        let Some(Miss { index, attempt }) = self.play(&games)? else { return Ok(Trial::Passes) };
        games.truncate(index + 1);
        (self.best, self.attempt) = (games, attempt);
        Ok(Trial::FailsAlike)
    }

    /// If state builds up as games are played, none can be dropped, but a few large ones do the
    /// work of many small ones.
    fn repeat_the_largest_game(&mut self) -> Result<(), Stop> {
        const MOST_COPIES: usize = 100;
        let largest = self.best.iter().max_by_key(|game| size(game)).expect("a game was played");
        let copies = vec![largest.clone(); MOST_COPIES.min(self.best.len() - 1)];
        if copies.len() > 1 {
            self.try_games(copies)?;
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
                    if self.try_games(rest)? != Trial::FailsAlike {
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
        shrinker.run(|candidate| self.try_with(index, candidate, stand_ins))
    }

    /// Puts `candidate` at `index`. If no game then fails, but one of `stand_ins` does when they
    /// follow, that one is tried as the last game.
    fn try_with(
        &mut self,
        index: usize,
        candidate: &Case,
        stand_ins: &[Case],
    ) -> Result<Trial, Stop> {
        let mut games = self.best.clone();
        let Some(place) = games.get_mut(index) else { return Ok(Trial::Passes) };
        *place = candidate.clone();
        let trial = self.try_games(games.clone())?;
        if trial == Trial::Passes && !stand_ins.is_empty() {
            games.truncate(index + 1);
            let followed = [&games[..], stand_ins].concat();
            if let Some(Miss { index: failing, .. }) = self.play(&followed)? {
                games.extend(failing.checked_sub(index + 1).map(|at| stand_ins[at].clone()));
                return self.try_games(games);
            }
        }
        Ok(trial)
    }
}
