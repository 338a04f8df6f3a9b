//! Sweeps a program through a plan, and confirms what the sweep suspects.

use std::sync::Mutex;
use std::sync::PoisonError;
use std::time::Duration;

use super::plan::Plan;
use super::runner::{Runner, Worker};
use super::verdict::{Observation, Verdict};
use super::{Progress, Stage};
use crate::case::Case;
use crate::corpus;
use crate::error::{Error, Result};
use crate::generate::Coverage;
use crate::parallel::find_first;
use crate::process::Limits;

/// `limits` cut down to about `time`. Going over these is a suspicion, not a verdict.
pub(super) fn shortened(limits: Limits, time: Duration) -> Limits {
    Limits { cpu: limits.cpu.min(time), wall: limits.wall.min(time + time / 2), ..limits }
}

/// Far more than a right solution needs, and little enough that a spinning one is noticed soon.
pub(super) const FIRST_PATIENCE: Duration = Duration::from_secs(1);

pub(super) struct Examiner<'a> {
    pub runner: Runner<'a>,
    pub workers: Vec<Worker>,
    pub limits: Limits,
    /// The limits of a run that is not the last word.
    pub quick_limits: Limits,
    pub progress: Progress<'a>,
    pub tally: Tally,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub cases: u64,
    /// Runs beyond one for each case: confirming, shrinking and diagnosing.
    pub extra_runs: u64,
    pub coverage: Coverage,
    /// The longest that a passing case took.
    pub slowest: Duration,
}

impl Examiner<'_> {
    /// Stops hosting unless hosts and fresh processes behave alike on a few cases.
    pub fn probe_host(&mut self) -> Result<()> {
        if !self.runner.is_hosting() {
            return Ok(());
        }
        let (runner, limits, probes) = (&self.runner, self.quick_limits, corpus::probes());
        let agrees = |worker: &mut Worker, case: &Case| -> Result<bool> {
            let fresh = worker.run_fresh(runner.launch, case, limits)?;
            let hosted = if fresh.verdict.is_limit() {
                None
            } else {
                worker.run_hosted(runner, case, limits)?
            };
            Ok(hosted.is_some_and(|hosted| {
                (hosted.run.end, hosted.run.stdout) == (fresh.run.end, fresh.run.stdout)
            }))
        };
        let difference = find_first(0..probes.len() as u64, &mut self.workers, |worker, index| {
            Some(agrees(worker, probes[index as usize]))
                .filter(|result| !matches!(result, Ok(true)))
        });
        if let Some((_, result)) = difference {
            result?;
            runner.stop_hosting();
        }
        Ok(())
    }

    /// The first case of `plan` that fails in a fresh process.
    pub fn sweep(&mut self, plan: &Plan<'_>) -> Result<Option<Observation>> {
        while let Some(suspect) = self.next_suspect(plan)? {
            let was_hosted = suspect.was_hosted;
            let observation = self.confirm(suspect)?;
            if !observation.passed() {
                return Ok(Some(observation));
            }
            self.tally.coverage.add(&observation.case);
            if was_hosted {
                self.runner.stop_hosting();
            }
        }
        Ok(None)
    }

    fn next_suspect(&mut self, plan: &Plan<'_>) -> Result<Option<Observation>> {
        let (runner, limits, progress) = (&self.runner, self.quick_limits, self.progress);
        let tally = Mutex::new(self.tally);
        let lock = || tally.lock().unwrap_or_else(PoisonError::into_inner);
        let found = find_first(self.tally.cases..plan.len(), &mut self.workers, |worker, index| {
            progress(Stage::Judging { done: index });
            let case = plan.case(index);
            match worker.run(runner, &case, limits) {
                Ok(observation) if observation.passed() => {
                    let mut coverage = lock().coverage;
                    coverage.add(&case);
                    let mut tally = lock();
                    tally.coverage = tally.coverage.union(coverage);
                    tally.slowest = tally.slowest.max(observation.run.wall);
                    None
                }
                other => Some(other),
            }
        });
        self.tally = *lock();
        self.tally.cases =
            found.as_ref().map_or(plan.len(), |(index, result)| index + u64::from(result.is_ok()));
        found.map(|(_, result)| result).transpose()
    }

    /// The last word on a case: from a fresh process, and alone if it is about time.
    pub fn confirm(&mut self, mut observation: Observation) -> Result<Observation, Error> {
        if observation.was_hosted {
            observation = self.run_fresh(&observation.case)?;
        }
        if observation.verdict == Verdict::TimeLimit {
            self.tally.extra_runs += 1;
            observation =
                self.workers[0].run_alone(self.runner.launch, &observation.case, self.limits)?;
            if observation.verdict != Verdict::TimeLimit {
                self.quick_limits =
                    shortened(self.limits, self.quick_limits.cpu.max(2 * observation.run.wall));
            }
        }
        Ok(observation)
    }

    pub fn run_fresh(&mut self, case: &Case) -> Result<Observation> {
        self.tally.extra_runs += 1;
        self.workers[0].run_fresh(self.runner.launch, case, self.quick_limits)
    }

    pub fn run(&mut self, case: &Case, limits: Limits) -> Result<Observation> {
        self.tally.extra_runs += 1;
        self.workers[0].run(&self.runner, case, limits)
    }
}
