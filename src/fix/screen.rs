//! Rejects wrong candidates with as few runs as can be.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::batch::{Batch, Runnable};
use crate::cases::curated;
use crate::error::Result;
use crate::game::case::Case;
use crate::game::size::{rank, size};
use crate::process::{Launch, Limits};
use crate::run::executor::{FIRST_PATIENCE, LIGHT_SIZE};
use crate::run::parallel::find_first;
use crate::run::plan::{Plan, samples};
use crate::run::worker::Worker;

/// The CPU time for a light case. Many candidates never end, so it must be short.
const LIGHT_TIME: Duration = Duration::from_millis(70);
const CASES: u64 = 190;
/// From this many failures on, a candidate that has failed three cases in four is given up.
const TELLING_FAILURES: usize = 12;
const MOST_USERS_TESTS: usize = 50;

pub(super) enum Screened {
    Complete,
    /// It passes the target and breaks nothing, but fails where the program failed before.
    Partial {
        failures: usize,
        smallest: Case,
    },
}

pub(super) struct Screen {
    target: Case,
    /// A case that rejects a candidate moves to the front.
    cases: Mutex<Vec<Case>>,
    passed_before: Mutex<HashMap<Case, bool>>,
    /// A partial candidate must do better than this to be of use.
    fewest_failures: AtomicUsize,
    tried: AtomicUsize,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Screen {
    pub fn new(target: &Case, plan: &Plan<'_>) -> Self {
        let tests = plan.tests.iter().take(MOST_USERS_TESTS).map(|test| test.case.clone());
        let mut others: Vec<_> =
            (0..CASES).map(|index| curated::built_in(plan.seed, index)).chain(tests).collect();
        others.sort_by_key(|case| size(case) > LIGHT_SIZE);
        let cases: Vec<_> = samples().into_iter().cloned().chain(others).collect();

        Self {
            target: target.clone(),
            cases: cases.into(),
            passed_before: Mutex::default(),
            fewest_failures: usize::MAX.into(),
            tried: 0.into(),
        }
    }

    pub fn tried(&self) -> usize {
        self.tried.load(Relaxed)
    }

    pub fn add(&mut self, case: Case) {
        lock(&self.cases).insert(0, case);
    }

    /// The first candidate from `first` on that is not rejected, if there is one before `deadline`.
    pub fn first_survivor(
        &self,
        batch: &mut Batch<'_>,
        first: usize,
        deadline: Instant,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Option<(usize, Screened)>> {
        let Batch { workers, candidates, runnable } = batch;
        // Undefined behaviour may not show in a build of many. There, passing the target means nothing.
        if first == 0
            && let Some(unchanged) = runnable.launch(None)
            && passes(runnable, &mut workers[0], &unchanged, &self.target)?
        {
            return Ok(None);
        }
        let found = find_first(first as u64..candidates.len() as u64, workers, |worker, index| {
            if Instant::now() > deadline {
                return Some(Ok(None));
            }
            progress(index);
            self.tried.fetch_add(1, Relaxed);
            let launch = runnable.launch(Some((index as usize, candidates[index as usize])))?;
            self.screen(runnable, worker, &launch).transpose().map(|screened| screened.map(Some))
        });
        let Some((index, screened)) = found else { return Ok(None) };
        let screened = screened?;
        if let Some(Screened::Partial { failures, .. }) = screened {
            self.fewest_failures.fetch_min(failures, Relaxed);
        }
        Ok(screened.map(|screened| (index as usize, screened)))
    }

    fn screen(
        &self,
        runnable: &Runnable<'_>,
        worker: &mut Worker,
        launch: &Launch,
    ) -> Result<Option<Screened>> {
        if !passes(runnable, worker, launch, &self.target)? {
            return Ok(None);
        }
        let mut failed = Vec::new();
        let cases = lock(&self.cases).clone();
        for (earlier, case) in cases.into_iter().enumerate() {
            if passes(runnable, worker, launch, &case)? {
                continue;
            } else if self.passed_before(runnable, worker, &case)? {
                let mut cases = lock(&self.cases);
                cases.retain(|other| *other != case);
                cases.insert(0, case);
                return Ok(None);
            }
            failed.push(case);
            let is_hopeless = failed.len() >= TELLING_FAILURES.max(earlier * 3 / 4);
            if is_hopeless || failed.len() >= self.fewest_failures.load(Relaxed) {
                return Ok(None);
            }
        }
        let failures = failed.len();
        Ok(Some(
            failed
                .into_iter()
                .min_by_key(rank)
                .map_or(Screened::Complete, |smallest| Screened::Partial { failures, smallest }),
        ))
    }

    fn passed_before(
        &self,
        runnable: &Runnable<'_>,
        worker: &mut Worker,
        case: &Case,
    ) -> Result<bool> {
        if let Some(&passed) = lock(&self.passed_before).get(case) {
            return Ok(passed);
        }
        let Some(unchanged) = runnable.launch(None) else { return Ok(true) };
        let passed = passes(runnable, worker, &unchanged, case)?;
        lock(&self.passed_before).insert(case.clone(), passed);
        Ok(passed)
    }
}

fn passes(
    runnable: &Runnable<'_>,
    worker: &mut Worker,
    launch: &Launch,
    case: &Case,
) -> Result<bool> {
    let patient = runnable.limits.shortened(FIRST_PATIENCE);
    let mut limits = if size(case) > LIGHT_SIZE {
        patient
    } else {
        Limits { cpu: LIGHT_TIME.max(runnable.start_up), ..patient }
    };
    if !runnable.is_resident() {
        return Ok(worker.run_fresh(launch, case, limits)?.passed());
    }
    if !worker.has_resident() {
        // A runner's start must not count against the candidate.
        limits.cpu += runnable.start_up;
    }
    Ok(worker.run_resident(launch, case, limits)?.is_some_and(|observed| observed.passed()))
}
