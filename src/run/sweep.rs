//! Runs a plan up to its first failure.

use std::sync::{Mutex, PoisonError};

use super::executor::Executor;
use super::observation::Observation;
use super::parallel::find_first;
use super::plan::Plan;
use super::settings::Stage;
use crate::error::Result;
use crate::oracle::cases::coverage::situations::Coverage;

#[derive(Default)]
pub(crate) struct Sweep {
    pub passed: u64,
    pub coverage: Coverage,
    /// The case after those that passed, as a fresh process failed it.
    pub failure: Option<Observation>,
}

pub(crate) fn sweep(executor: &mut Executor<'_>, plan: &Plan<'_>) -> Result<Sweep> {
    let mut sweep = Sweep::default();
    while let Some(suspect) = next_suspect(executor, plan, &mut sweep)? {
        let was_resident = suspect.was_resident;
        let observation = executor.confirm(suspect)?;
        if !observation.passed() {
            return Ok(Sweep { failure: Some(observation), ..sweep });
        }
        sweep.coverage.add(&observation.case);
        sweep.passed += 1;
        if was_resident {
            executor.routes.stop_resident();
        }
    }
    Ok(sweep)
}

fn next_suspect(
    executor: &mut Executor<'_>,
    plan: &Plan<'_>,
    sweep: &mut Sweep,
) -> Result<Option<Observation>> {
    let (routes, limits, progress) = (&executor.routes, executor.quick_limits, executor.progress);
    let seen = Mutex::new((sweep.coverage, executor.slowest));
    let lock = || seen.lock().unwrap_or_else(PoisonError::into_inner);
    let found = find_first(sweep.passed..plan.len(), &mut executor.workers, |worker, index| {
        progress(Stage::Judging { done: index, of: plan.len() });
        let case = plan.case(index);
        match routes.run(worker, &case, limits) {
            Ok(observation) if observation.passed() => {
                let mut coverage = lock().0;
                coverage.add(&case);
                let mut seen = lock();
                *seen = (seen.0.union(coverage), seen.1.max(observation.run.wall));
                None
            }
            other => Some(other),
        }
    });
    (sweep.coverage, executor.slowest) = *lock();
    sweep.passed = found.as_ref().map_or(plan.len(), |&(index, _)| index);
    found.map(|(_, result)| result).transpose()
}
