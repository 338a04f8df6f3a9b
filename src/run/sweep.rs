//! Runs a plan up to its first failure.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::executor::Executor;
use super::observation::Observation;
use super::parallel::find_first;
use super::plan::Plan;
use super::settings::Stage;
use crate::coverage::situations::Coverage;
use crate::error::Result;
use crate::oracle::cases::covering::COVERING;
use crate::oracle::game::size::size;
use crate::oracle::verdict::Verdict;

/// The clock is read between batches of games, which are sized to take about this long. So no game
/// is cut short, and none that fails is overlooked.
const BATCH_TIME: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(crate) struct Sweep {
    pub passed: u64,
    pub coverage: Coverage,
    /// The case after those that passed, as a fresh process failed it.
    pub failure: Option<Observation>,
    /// Games of a greater size are passed over. No verdict may rest on such a sweep.
    pub skips_above: Option<usize>,
}

pub(crate) fn sweep(executor: &mut Executor<'_>, plan: &Plan<'_>) -> Result<Sweep> {
    let mut sweep = Sweep::default();
    sweep.resume(executor, plan).map(|()| sweep)
}

impl Sweep {
    /// Goes on after the cases that passed. After an error they are still counted.
    pub fn resume(&mut self, executor: &mut Executor<'_>, plan: &Plan<'_>) -> Result<()> {
        self.failure = None;
        executor.probe_resident_if_due()?;
        while let Some(suspect) = next_suspect(executor, plan, self)? {
            // A game that was only slow is no fault of the runner's.
            let is_the_runners = suspect.was_resident && suspect.verdict != Verdict::TimeLimit;
            let observation = executor.confirm(suspect)?;
            if !observation.passed() {
                self.failure = Some(observation);
                break;
            }
            self.coverage.add(&observation.case);
            self.passed += 1;
            if is_the_runners {
                executor.launcher.stop_resident();
            }
        }
        Ok(())
    }

    /// Adds further games to `plan` and plays them, until one fails or `duration` has gone by since
    /// `started`.
    pub fn play_on(
        &mut self,
        executor: &mut Executor<'_>,
        plan: &mut Plan<'_>,
        started: Instant,
        duration: Duration,
    ) -> Result<()> {
        let (covering, jobs) = (COVERING.len() as u64, executor.workers.len() as u64);
        let mut batch = jobs;
        // Some game is played however short the time is, since a run of no case could only pass.
        while self.failure.is_none() && (started.elapsed() < duration || self.passed == 0) {
            (executor.progress)(match plan.further.checked_sub(covering) {
                None => Stage::Covering { done: plan.further, of: covering },
                Some(games) => Stage::Fresh {
                    games,
                    done: started.elapsed().as_secs(),
                    of: duration.as_secs(),
                },
            });
            let batch_started = Instant::now();
            plan.further += batch;
            self.resume(executor, plan)?;
            let was_quick = batch_started.elapsed() < BATCH_TIME;
            batch = if was_quick { 2 * batch } else { jobs.max(batch / 2) };
        }
        Ok(())
    }
}

fn next_suspect(
    executor: &mut Executor<'_>,
    plan: &Plan<'_>,
    sweep: &mut Sweep,
) -> Result<Option<Observation>> {
    let (launcher, progress) = (&executor.launcher, executor.progress);
    let skips_above = sweep.skips_above;
    let seen = Mutex::new((sweep.coverage, executor.patience));
    let lock = || seen.lock().unwrap_or_else(PoisonError::into_inner);
    let found = find_first(sweep.passed..plan.len(), &mut executor.workers, |worker, index| {
        if index < plan.usual_len() {
            progress(Stage::Judging { done: index, of: plan.usual_len() });
        }
        let case = plan.case(index);
        if skips_above.is_some_and(|most| size(&case) > most) {
            return None;
        }
        let limits = lock().1.limits_for(&case);
        match launcher.run(worker, &case, limits) {
            Ok(observation) if observation.passed() => {
                let mut coverage = lock().0;
                coverage.add(&case);
                let mut seen = lock();
                seen.0 = seen.0.union(coverage);
                seen.1.note(&observation);
                None
            }
            other => Some(other),
        }
    });
    (sweep.coverage, executor.patience) = *lock();
    sweep.passed = found.as_ref().map_or(plan.len(), |&(index, _)| index);
    found.map(|(_, result)| result).transpose()
}
