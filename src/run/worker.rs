//! A sandbox and its resident runner: one thread's means to run a case.

use std::sync::{PoisonError, RwLock};

use super::observation::{Observation, Reading};
use crate::error::Result;
use crate::oracle::game::case::Case;
use crate::run::process::{Confinement, Launch, Limits, Resident, Sandbox};

/// Shared by every run, and held exclusively by one that must have the machine to itself.
static MACHINE: RwLock<()> = RwLock::new(());

pub(crate) struct Worker {
    // Declared first, so that the runner is dead before its folder is removed.
    resident: Option<Resident>,
    sandbox: Sandbox,
    pub reading: Reading,
    /// How many more of its cases the resident runner has failed to settle than it has settled.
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

    /// Each of the first few cases gets a new runner, and later ones ever more rarely.
    pub fn renew_runner_now_and_then(&mut self) {
        const FIRST_FEW: u32 = 6;
        self.served += 1;
        if self.served <= FIRST_FEW
            || self.served.is_power_of_two() && self.served.ilog2().is_multiple_of(2)
        {
            self.resident = None;
        }
    }

    pub fn has_resident(&self) -> bool {
        self.resident.is_some()
    }

    /// `None` if the runner could not finish the case. The next case then gets a new runner.
    pub fn run_resident(
        &mut self,
        launch: &Launch,
        case: &Case,
        limits: Limits,
    ) -> Result<Option<Observation>> {
        #[cfg(test)]
        if let Some(run) = super::pretence::run(launch, case, limits) {
            return Ok(Some(Observation::new(case, run?, self.reading, true)));
        }
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        let mut resident =
            self.resident.take().map_or_else(|| Resident::start(&mut self.sandbox, launch), Ok)?;
        let run = resident.run(&mut self.sandbox, launch, &case.to_string(), limits)?;
        self.resident = run.is_some().then_some(resident);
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
        #[cfg(test)]
        if let Some(run) = super::pretence::run(launch, case, limits) {
            return Ok(Observation::new(case, run?, self.reading, false));
        }
        let run = self.sandbox.run(launch, &case.to_string(), limits)?;
        Ok(Observation::new(case, run, self.reading, false))
    }
}
