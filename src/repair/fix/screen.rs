//! Finds the candidates of a batch that are worth measuring, with as few runs as can be.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::batch::{Batch, Runnable};
use super::budget::WorkBudget;
use super::repair_tests::{Miss, Misses, Play, RepairTests};
use super::search_node::SearchNode;
use crate::error::Result;
use crate::oracle::finding::program::Reply;
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::answer;
use crate::process::Launch;
use crate::run::parallel::map_in_order;
use crate::run::worker::Worker;

/// On how many failing steps a candidate gets a second chance.
const MOST_OTHER_STEPS: usize = 4;

/// What was seen of one candidate.
pub(super) struct Screened {
    /// Its place in the batch.
    pub number: usize,
    /// How it missed the last case that it was tried on.
    pub miss: Option<Miss>,
    /// It is measured only if it shows promise, and never in a build that checks.
    pub misses: Option<Misses>,
}

impl Screened {
    pub fn passes_all(&self) -> bool {
        self.misses.as_ref().is_some_and(Misses::passes_all)
    }
}

pub(super) struct Screen<'a> {
    pub repair_tests: &'a RepairTests,
    pub node: &'a SearchNode,
    pub budget: &'a WorkBudget,
    pub on_each: &'a (dyn Fn() + Sync),
}

impl Screen<'_> {
    /// In the order of the batch. It ends early at a candidate that passes all, or with the budget.
    pub fn run(&self, batch: &mut Batch<'_>) -> Result<Vec<Screened>> {
        if self.hides_the_failure(batch)? {
            return Ok(Vec::new());
        }
        // Nearly every candidate fails where its node does, at the cost of one run.
        let all = Vec::from_iter(0..batch.candidates.len());
        let mut screened = self.round(batch, &all, &[self.node.target])?;
        if self.node.check.is_some() || self.climbs_a_step(&screened) {
            return Ok(screened);
        }
        // Two slips may both spoil the target. Another step's game may need only one of them undone.
        let others = self.other_games();
        if !others.is_empty() {
            for again in self.round(batch, &self.unharmed(&screened), &others)? {
                screened[again.number].misses = again.misses;
            }
        }
        Ok(screened)
    }

    /// Undefined behaviour may not show in a build of many. There, passing the target means nothing.
    fn hides_the_failure(&self, batch: &mut Batch<'_>) -> Result<bool> {
        let (runnable, worker) = (&batch.runnable, &mut batch.workers[0]);
        let play = &mut |case: &Case| miss(runnable, worker, &runnable.launch(None), case);
        Ok(runnable.holds_the_base()
            && self.repair_tests.miss_at(self.node.target, play)?.is_none())
    }

    fn climbs_a_step(&self, screened: &[Screened]) -> bool {
        let step = self.repair_tests.step_reached(&self.node.misses);
        let mut all_misses = screened.iter().filter_map(|seen| seen.misses.as_ref());
        all_misses.any(|misses| self.repair_tests.step_reached(misses) > step)
    }

    fn other_games(&self) -> Vec<usize> {
        let games = self.repair_tests.game_of_each_failing_step(&self.node.misses).into_iter();
        games.filter(|&game| game != self.node.target).take(MOST_OTHER_STEPS).collect()
    }

    /// Those that miss the target, but neither crash nor hang where their node did not.
    fn unharmed(&self, screened: &[Screened]) -> Vec<usize> {
        let worst = self.node.miss().min(Miss::PrintsNoAnswer);
        let unharmed =
            screened.iter().filter(|seen| seen.misses.is_none() && seen.miss >= Some(worst));
        unharmed.map(|seen| seen.number).collect()
    }

    /// Screens these candidates in parallel, up to the first that passes all.
    fn round(
        &self,
        batch: &mut Batch<'_>,
        numbers: &[usize],
        hurdles: &[usize],
    ) -> Result<Vec<Screened>> {
        let Batch { workers, candidates, runnable } = batch;
        let screen_one = |worker: &mut Worker, place: u64| {
            (self.on_each)();
            let number = numbers[place as usize];
            let launch = runnable.launch(Some((number, candidates[number])));
            self.screen(number, &mut |case| miss(runnable, worker, &launch, case), hurdles)
        };
        let mut seen = Vec::new();
        map_in_order(0..numbers.len() as u64, workers, screen_one, |screened| {
            let screened = screened?;
            let is_over = screened.passes_all() || self.budget.is_used_up();
            seen.push(screened);
            Ok(if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(seen)
    }

    /// Measures a candidate if it clears any of `hurdles`.
    fn screen(&self, number: usize, play: Play<'_>, hurdles: &[usize]) -> Result<Screened> {
        let (mut last_miss, mut is_promising) = (None, false);
        for &hurdle in hurdles {
            let before = self.node.misses.miss_at(hurdle);
            last_miss = self.repair_tests.miss_if_better(hurdle, before, play)?;
            is_promising = last_miss.is_none_or(|miss| miss.is_near() && Some(miss) > before);
            if is_promising || last_miss == Some(Miss::BreaksALimit) {
                break;
            }
        }
        let mut misses = None;
        if is_promising && self.node.check.is_none() {
            misses = self.repair_tests.misses(play, Some(&self.node.misses))?;
        }
        Ok(Screened { number, miss: last_miss, misses })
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
        Reply::Number(number) => Some(Miss::IsOff(Reverse(number.abs_diff(answer(case))))),
    })
}
