//! From a first failure to a minimal, confirmed and diagnosed one.

use std::collections::HashMap;
use std::time::Duration;

use super::Stage;
use super::examiner::{Examiner, shortened};
use super::verdict::{Observation, Verdict};
use crate::case::Case;
use crate::corpus;
use crate::diagnose::{Diagnosis, Reply, Witness, diagnose};
use crate::engine::solve;
use crate::error::{Error, Result};
use crate::process::Limits;
use crate::shrink::{Budget, Shrunk, minimise};

/// 161 games lie below size 12, which is where the commonest faults first show.
const BUDGET: Budget = Budget { in_all: 600, smallest_games: 162, similar_games: 60 };

pub(super) struct Inquiry<'e, 'a> {
    examiner: &'e mut Examiner<'a>,
    /// The failure that the sweep found.
    pub original: Observation,
    /// The smallest failure so far.
    pub best: Observation,
    pub searched_below: usize,
    pub diagnosis: Diagnosis,
    replies: HashMap<Case, Reply>,
    limits: Limits,
    time_left: Duration,
    error: Option<Error>,
}

impl<'e, 'a> Inquiry<'e, 'a> {
    pub fn new(
        examiner: &'e mut Examiner<'a>,
        failure: Observation,
        passed: impl Iterator<Item = Case>,
    ) -> Self {
        let right_reply = |case: Case| (solve(&case).second, case);
        let replies =
            passed.map(right_reply).map(|(answer, case)| (case, Reply::Number(answer))).collect();
        // Every step towards a smaller timeout is itself a timeout, so those are cut short.
        let limits = match failure.verdict {
            Verdict::TimeLimit => shortened(
                examiner.limits,
                (4 * examiner.tally.slowest).max(Duration::from_millis(300)),
            ),
            _ => examiner.quick_limits,
        };
        if failure.verdict.is_limit() {
            examiner.runner.stop_hosting();
        }
        Self {
            examiner,
            best: failure.clone(),
            original: failure,
            searched_below: 0,
            diagnosis: Diagnosis::Unknown,
            replies,
            limits,
            time_left: Duration::ZERO,
            error: None,
        }
    }

    /// If this fails, `best` is still the best counterexample so far.
    pub fn pursue(&mut self) -> Result<()> {
        let mut is_steady = self.shrink_and_confirm()?;
        if !is_steady && (self.examiner.runner.is_hosting() || self.best.was_hosted) {
            // The host may be to blame, so its word on every case is void.
            self.examiner.runner.stop_hosting();
            self.replies.clear();
            self.best = self.original.clone();
            is_steady = self.shrink_and_confirm()?;
        }
        if !is_steady && !self.original.verdict.is_limit() {
            self.diagnosis = Diagnosis::Unstable;
            return Ok(());
        }
        self.diagnose()
    }

    /// Returns whether the result failed in the same way each time that it was run.
    fn shrink_and_confirm(&mut self) -> Result<bool> {
        self.time_left = Duration::from_secs(if self.original.verdict.is_limit() { 6 } else { 60 });
        let start = self.best.case.clone();
        let Shrunk { searched_below, .. } = minimise(&start, &BUDGET, &corpus::cases(), |case| {
            if self.replies.get(case) == Some(&Reply::Number(solve(case).second)) {
                return Some(false);
            }
            let observation = self.observe(case, Stage::Shrinking)?;
            let fails = observation.fails_like(&self.original);
            if fails {
                self.best = observation;
            }
            Some(fails)
        });
        self.searched_below = searched_below;
        self.error.take().map_or(Ok(()), Err)?;

        let is_steady = if self.best.verdict == Verdict::TimeLimit {
            self.confirm_timeout()?
        } else {
            self.repeat()?
        };
        if !is_steady {
            self.searched_below = 0;
        }
        Ok(is_steady)
    }

    fn confirm_timeout(&mut self) -> Result<bool> {
        if self.best.case == self.original.case {
            return Ok(true);
        }
        let suspect = std::mem::replace(&mut self.best, self.original.clone());
        let confirmed = self.examiner.confirm(suspect)?;
        let holds = confirmed.fails_like(&self.original);
        if holds {
            self.best = confirmed;
        }
        Ok(holds)
    }

    /// Runs the best case again, first in fresh processes, then cheaply for a few more samples.
    fn repeat(&mut self) -> Result<bool> {
        const FRESH_RUNS: usize = 2;
        const RUNS: usize = 10;
        self.time_left = Duration::from_millis(500);
        let case = self.best.case.clone();
        let first_reply = self.best.reply();
        for run in 0..RUNS {
            let again = match run {
                ..FRESH_RUNS => self.examiner.run_fresh(&case)?,
                _ if self.time_left.is_zero() => break,
                _ => self.examiner.run(&case, self.limits)?,
            };
            self.time_left = self.time_left.saturating_sub(again.run.wall);
            // Debug output may hold a clock or an address, and vary with no harm to the answer.
            let is_noise =
                matches!((first_reply, again.reply()), (Reply::Noisy(..), Reply::Noisy(..)));
            if !again.fails_like(&self.original) || again.reply() != first_reply && !is_noise {
                return Ok(false);
            }
            if !again.was_hosted {
                self.best = again;
            }
        }
        Ok(true)
    }

    fn diagnose(&mut self) -> Result<()> {
        self.time_left = Duration::from_secs(if self.original.verdict.is_limit() { 3 } else { 30 });
        let case = self.best.case.clone();
        let mut known = std::mem::take(&mut self.replies);
        known.insert(case.clone(), self.best.reply());
        let mut run = |case: &Case| {
            self.observe(case, Stage::Diagnosing).map(|observation| observation.reply())
        };
        self.diagnosis = diagnose(&mut Witness::new(known, &mut run), &case, &corpus::cases());
        self.error.take().map_or(Ok(()), Err)
    }

    /// `None` once time is up or something went wrong.
    fn observe(&mut self, case: &Case, stage: Stage) -> Option<Observation> {
        if self.time_left.is_zero() {
            return None;
        }
        (self.examiner.progress)(stage);
        let observation =
            self.examiner.run(case, self.limits).map_err(|error| self.error = Some(error)).ok()?;
        self.time_left = self.time_left.saturating_sub(observation.run.wall);
        self.replies.insert(case.clone(), observation.reply());
        Some(observation)
    }
}
