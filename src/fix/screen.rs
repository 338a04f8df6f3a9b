//! Measures how far a candidate gets, with as few runs as can be.

use super::batch::{Batch, Runnable};
use super::edits::Candidate;
use crate::cases::curated;
use crate::cases::ladder::GAMES;
use crate::error::Result;
use crate::game::case::Case;
use crate::game::engine::answer;
use crate::game::size::size;
use crate::process::Launch;
use crate::run::executor::LIGHT_SIZE;
use crate::run::parallel::find_first;
use crate::run::plan::Plan;
use crate::run::worker::Worker;
use crate::search::diagnose::reply::Reply;

const BUILT_IN_CASES: u64 = 190;
const MOST_USERS_TESTS: usize = 50;

/// How a program fails a case. Nearer to right is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Miss {
    BreaksALimit,
    Crashes,
    PrintsNoAnswer,
    /// By this many seconds.
    IsOff(std::cmp::Reverse<u32>),
}

/// How far a program gets along the course. Further is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Height {
    /// It passes the cases before this one.
    FailsAt(usize, Miss),
    PassesAll,
}

/// What was seen of one candidate.
pub(super) struct Screened {
    /// Its place in the batch.
    pub number: usize,
    pub height: Height,
    /// How many of the ladder's light games it passes. They are counted only if it passes its target
    /// and all that its base passes first.
    pub games_passed: usize,
}

/// The cases that a fix must pass, simplest first: the ladder, rarer games, and then heavy ones.
pub(super) struct Course {
    pub cases: Vec<Case>,
    /// How many of the first are the ladder's.
    ladder: usize,
}

impl Course {
    pub fn new(known_failures: &[Case], plan: &Plan<'_>) -> Self {
        let mut cases = GAMES.concat();
        let ladder = cases.iter().filter(|case| size(case) <= LIGHT_SIZE).count();
        cases.extend_from_slice(known_failures);
        cases.extend((0..BUILT_IN_CASES).map(|index| curated::built_in(plan.seed, index)));
        cases.extend(plan.tests.iter().take(MOST_USERS_TESTS).map(|test| test.case.clone()));
        cases.sort_by_cached_key(|case| size(case) > LIGHT_SIZE);
        Self { cases, ladder }
    }

    /// Nearly every candidate fails the case at which its base does, so that `target` is run first.
    /// A candidate that fails it too is said to fail there, whatever it does on the cases before.
    pub fn height(
        &self,
        runnable: &Runnable<'_>,
        worker: &mut Worker,
        launch: &Launch,
        target: usize,
    ) -> Result<Height> {
        let others = (0..self.cases.len()).filter(|&index| index != target);
        for index in [target].into_iter().chain(others) {
            if let Some(miss) = miss(runnable, worker, launch, &self.cases[index])? {
                return Ok(Height::FailsAt(index, miss));
            }
        }
        Ok(Height::PassesAll)
    }

    /// The first of the course's cases `among` these that the batch's base misses, and how.
    pub fn first_missed(
        &self,
        batch: &mut Batch<'_>,
        among: &[Case],
    ) -> Result<Option<(usize, Miss)>> {
        let launch = batch.runnable.launch(None);
        for (index, case) in self.cases.iter().enumerate().filter(|(_, case)| among.contains(case))
        {
            if let Some(miss) = miss(&batch.runnable, &mut batch.workers[0], &launch, case)? {
                return Ok(Some((index, miss)));
            }
        }
        Ok(None)
    }

    /// Many edits pass one more game by accident. The one that undoes a slip passes later games too.
    fn screen(
        &self,
        runnable: &Runnable<'_>,
        worker: &mut Worker,
        (number, candidate): (usize, &Candidate),
        target: usize,
        floor: usize,
    ) -> Result<Screened> {
        let launch = runnable.launch(Some((number, candidate)));
        let height = self.height(runnable, worker, &launch, target)?;
        let mut games_passed = 0;
        if let Height::FailsAt(failed, how) = height
            && failed != target
            && failed >= floor
            && how != Miss::BreaksALimit
        {
            games_passed = failed.min(self.ladder);
            for case in self.cases[..self.ladder].iter().skip(failed + 1) {
                match miss(runnable, worker, &launch, case)? {
                    None => games_passed += 1,
                    Some(Miss::BreaksALimit) => break,
                    Some(_) => {}
                }
            }
        }
        Ok(Screened { number, height, games_passed })
    }

    /// The batch's candidates from `first` on, up to the first that passes all.
    pub fn screen_batch(
        &self,
        batch: &mut Batch<'_>,
        first: usize,
        target: usize,
        floor: usize,
        on_each: &(dyn Fn() + Sync),
    ) -> Result<Vec<Screened>> {
        let Batch { workers, candidates, runnable } = batch;
        let mut lanes: Vec<_> = workers.iter_mut().map(|worker| (worker, Vec::new())).collect();
        let stop = find_first(
            first as u64..candidates.len() as u64,
            &mut lanes,
            |(worker, seen), number| {
                on_each();
                let number = number as usize;
                match self.screen(runnable, worker, (number, candidates[number]), target, floor) {
                    Ok(screened) => {
                        let passes_all = screened.height == Height::PassesAll;
                        seen.push(screened);
                        passes_all.then_some(Ok(()))
                    }
                    Err(error) => Some(Err(error)),
                }
            },
        );
        let mut seen: Vec<_> = lanes.into_iter().flat_map(|(_, seen)| seen).collect();
        seen.sort_by_key(|screened| screened.number);
        if let Some((last, result)) = stop {
            result?;
            // Another lane may have run on, which must not change the result.
            seen.retain(|screened| screened.number as u64 <= last);
        }
        Ok(seen)
    }
}

/// `None` if it passes.
pub(super) fn miss(
    runnable: &Runnable<'_>,
    worker: &mut Worker,
    launch: &Launch,
    case: &Case,
) -> Result<Option<Miss>> {
    let Some(observed) = runnable.run(worker, launch, case)? else {
        return Ok(Some(Miss::BreaksALimit));
    };
    Ok(match observed.reply {
        _ if observed.passed() => None,
        Reply::Broken => Some(Miss::Crashes),
        Reply::Silent | Reply::Noisy => Some(Miss::PrintsNoAnswer),
        Reply::Number(number) => {
            Some(Miss::IsOff(std::cmp::Reverse(number.abs_diff(answer(case)))))
        }
    })
}
