//! How much a search may do. It is counted in work, and not read from a clock, so a busy machine
//! finds nearly all that an idle one does.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::oracle::cases::ladder::STEPS;

/// The work of a default run of a right program, with its build.
const DEFAULT_RUN: u64 = 10_000;
/// Such a run takes some 2.5 seconds of CPU time.
const A_MILLISECOND: u64 = 4;
/// The budget of a program that passes no step. It is smaller, since edits seldom mend an
/// unfinished sketch.
const AT_THE_START: u64 = 7 * DEFAULT_RUN;
/// The budget once every step passes. Each step on the way adds an equal part of the difference.
const AT_THE_TOP: u64 = 13 * DEFAULT_RUN;

/// About what each thing costs in CPU time, in the language in which it costs most.
#[derive(Clone, Copy)]
pub(crate) enum Work {
    RunByShortcut = 2,
    Run = 6,
    HeavyRun = 20,
    /// After a timeout, besides the time itself.
    Restart = 150,
    Build = 3_000,
    /// One that stops early. A whole one ends the search.
    Proof = 6_000,
}

pub(crate) struct WorkBudget {
    effort: u64,
    spent: AtomicU64,
    steps_climbed: usize,
}

impl WorkBudget {
    pub fn new(effort: u64) -> Self {
        Self { effort, spent: 0.into(), steps_climbed: 0 }
    }

    /// Takes note that the program, or an edit of it, climbs so many steps.
    pub fn earn(&mut self, steps_climbed: usize) {
        self.steps_climbed = self.steps_climbed.max(steps_climbed);
    }

    pub fn limit(&self) -> u64 {
        let earned = (AT_THE_TOP - AT_THE_START) * self.steps_climbed as u64 / STEPS.len() as u64;
        self.effort.saturating_mul(AT_THE_START + earned)
    }

    pub fn spend(&self, work: Work) {
        self.spent.fetch_add(work as u64, Relaxed);
    }

    /// For a run that used up its `limit`.
    pub fn spend_timeout(&self, limit: Duration) {
        self.spent.fetch_add(limit.as_millis() as u64 * A_MILLISECOND, Relaxed);
        self.spend(Work::Restart);
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub fn is_used_up(&self) -> bool {
        self.spent() >= self.limit()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_budget_grows_with_the_best_climb_and_with_the_effort() {
        let mut budget = WorkBudget::new(2);
        assert_eq!(budget.limit(), 2 * AT_THE_START);
        budget.earn(STEPS.len());
        budget.earn(3);
        assert_eq!(budget.limit(), 2 * AT_THE_TOP);
    }
}
