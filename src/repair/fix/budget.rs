//! How much a search may do. It is counted in work, so a busy machine finds what an idle one does.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The budget at an effort of 1, in runs of a tiny game.
const RUNS_AN_EFFORT: u64 = 60_000;

/// What each thing costs, in those runs.
#[derive(Clone, Copy)]
pub(crate) enum Work {
    Run = 1,
    HeavyRun = 10,
    Timeout = 70,
    Build = 500,
    Proof = 2_000,
}

pub(crate) struct WorkBudget {
    spent: AtomicU64,
    pub limit: u64,
}

impl WorkBudget {
    pub fn new(effort: u64) -> Self {
        Self { spent: 0.into(), limit: effort.saturating_mul(RUNS_AN_EFFORT) }
    }

    pub fn spend(&self, work: Work) {
        self.spent.fetch_add(work as u64, Relaxed);
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub fn is_used_up(&self) -> bool {
        self.spent() >= self.limit
    }
}
