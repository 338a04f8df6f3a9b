//! Runs one case: in a host where that is safe, and otherwise in a fresh process.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use super::verdict::Observation;
use crate::case::Case;
use crate::error::Result;
use crate::process::{Host, Launch, Limits, Sandbox};
use crate::shrink::size;

/// Shared by every run, and held exclusively by one that must have the machine to itself.
static MACHINE: RwLock<()> = RwLock::new(());

/// Up to this size, a case is too light to tell anything about time, memory or stack.
const LIGHT_SIZE: usize = 200;
/// A hosted case that takes longer may be near a limit, so it is run again fresh.
const SLOW: Duration = Duration::from_millis(40);
/// Hosting ends when this many more cases had to be run again than not.
const MAX_STRIKES: usize = 6;

/// What the workers of one solution share.
pub(super) struct Runner<'a> {
    pub launch: &'a Launch,
    host: Option<&'a Launch>,
    is_hosting: AtomicBool,
    heaviest: AtomicUsize,
}

impl<'a> Runner<'a> {
    pub fn new(launch: &'a Launch, host: Option<&'a Launch>) -> Self {
        Self { launch, host, is_hosting: host.is_some().into(), heaviest: LIGHT_SIZE.into() }
    }

    pub fn is_hosting(&self) -> bool {
        self.is_hosting.load(Relaxed)
    }

    pub fn stop_hosting(&self) {
        self.is_hosting.store(false, Relaxed);
    }

    /// Whether `case` is the heaviest so far. Such cases are run fresh, so that limits are met for real.
    fn sets_record(&self, case: &Case) -> bool {
        let size = size(case);
        self.heaviest.fetch_max(size, Relaxed) < size
    }
}

pub(super) struct Worker {
    // Declared first, so that the host is dead before its folder is removed.
    host: Option<Host>,
    sandbox: Sandbox,
    strikes: usize,
}

impl Worker {
    pub fn new(is_confined: bool) -> Result<Self> {
        Ok(Self { host: None, sandbox: Sandbox::new(is_confined)?, strikes: 0 })
    }

    pub fn run(&mut self, runner: &Runner<'_>, case: &Case, limits: Limits) -> Result<Observation> {
        if runner.is_hosting() && !runner.sets_record(case) {
            let hosted = self.run_hosted(runner, case, limits)?;
            if let Some(observation) = hosted.filter(|observation| observation.run.wall < SLOW) {
                self.strikes = self.strikes.saturating_sub(1);
                return Ok(observation);
            }
            self.strikes += 1;
            if self.strikes >= MAX_STRIKES {
                runner.stop_hosting();
            }
        }
        self.run_fresh(runner.launch, case, limits)
    }

    /// `None` if the host could not finish the case. The next case then gets a new host.
    pub fn run_hosted(
        &mut self,
        runner: &Runner<'_>,
        case: &Case,
        limits: Limits,
    ) -> Result<Option<Observation>> {
        let Some(launch) = runner.host else {
            return Ok(None);
        };
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        let mut host = match self.host.take() {
            Some(host) => host,
            None => Host::start(&self.sandbox, launch)?,
        };
        let run = host.run(&mut self.sandbox, launch, &case.to_string(), limits)?;
        self.host = run.is_some().then_some(host);
        Ok(run.map(|run| Observation::new(case, run, true)))
    }

    pub fn run_fresh(
        &mut self,
        launch: &Launch,
        case: &Case,
        limits: Limits,
    ) -> Result<Observation> {
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        Ok(Observation::new(case, self.sandbox.run(launch, &case.to_string(), limits)?, false))
    }

    /// A fresh run while no other solution runs.
    pub fn run_alone(
        &mut self,
        launch: &Launch,
        case: &Case,
        limits: Limits,
    ) -> Result<Observation> {
        let _exclusive = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        Ok(Observation::new(case, self.sandbox.run(launch, &case.to_string(), limits)?, false))
    }
}
