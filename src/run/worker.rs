//! A sandbox and its resident runner: one thread's means to run a case.

use std::sync::{PoisonError, RwLock};

use super::observation::{Observation, Reading};
use crate::error::Result;
use crate::oracle::game::case::Case;
use crate::process::starter::Start;
use crate::process::{Confinement, Launch, Limits, Resident, Sandbox};

/// Shared by every run, and held exclusively by one that must have the machine to itself.
static MACHINE: RwLock<()> = RwLock::new(());

pub(crate) struct Worker {
    // Declared first, so that the runner is dead before its folder is removed.
    resident: Option<Resident>,
    sandbox: Sandbox,
    pub reading: Reading,
    /// It goes up when the resident runner fails to settle a case, and down when it settles one.
    /// With too many, the runner is given up.
    pub strikes: usize,
    /// How many cases its runners have been asked for.
    served: u32,
}

impl Worker {
    pub fn new(confinement: &Confinement) -> Result<Self> {
        Ok(Self {
            resident: None,
            sandbox: Sandbox::new(confinement)?,
            reading: Reading::Exact,
            strikes: 0,
            served: 0,
        })
    }

    pub fn several(count: usize, confinement: &Confinement) -> Result<Vec<Self>> {
        (0..count).map(|_| Self::new(confinement)).collect()
    }

    /// For a program that differs from one process to the next. A default run then tries about a
    /// hundred processes, each on a few cases.
    pub fn renew_runner_now_and_then(&mut self) {
        const CASES_A_RUNNER: u32 = 10;
        self.served += 1;
        // A short run needs several processes too.
        if self.served < CASES_A_RUNNER || self.served.is_multiple_of(CASES_A_RUNNER) {
            self.resident = None;
        }
    }

    pub fn has_resident(&self) -> bool {
        self.resident.is_some()
    }

    /// `None` if the runner died or declined. The next case then gets a new runner.
    pub fn run_resident(
        &mut self,
        launch: &Launch,
        case: &Case,
        limits: Limits,
    ) -> Result<Option<Observation>> {
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        let start = Start { case, launch, limits };
        let run = launch.starter.run_resident(start, &mut self.sandbox, &mut self.resident)?;
        Ok(run.map(|run| Observation::new(case, run, self.reading, true)))
    }

    pub fn run_fresh(
        &mut self,
        launch: &Launch,
        case: &Case,
        limits: Limits,
    ) -> Result<Observation> {
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        self.observe(launch, case, limits)
    }

    /// A fresh run while no other solution runs.
    pub fn run_alone(
        &mut self,
        launch: &Launch,
        case: &Case,
        limits: Limits,
    ) -> Result<Observation> {
        let _exclusive = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        self.observe(launch, case, limits)
    }

    fn observe(&mut self, launch: &Launch, case: &Case, limits: Limits) -> Result<Observation> {
        let run = launch.starter.run_fresh(Start { case, launch, limits }, &mut self.sandbox)?;
        Ok(Observation::new(case, run, self.reading, false))
    }
}
