//! How a [`Launch`] becomes a run. Unit tests put a function in place of the process.

use std::fmt::Debug;

use super::launch::Launch;
use super::resident::Resident;
use super::run::{Limits, Run};
use super::sandbox::Sandbox;
use crate::error::Result;
use crate::oracle::game::case::Case;

/// All that a run is given.
#[derive(Clone, Copy)]
pub(crate) struct Start<'a> {
    pub case: &'a Case,
    pub launch: &'a Launch,
    pub limits: Limits,
}

pub(crate) trait Starter: Debug + Sync {
    fn run_fresh(&self, start: Start<'_>, sandbox: &mut Sandbox) -> Result<Run>;

    /// Starts a runner if `resident` holds none. `None` if the runner died or declined.
    /// After that, or a broken limit, it is dropped, so the next case gets a new one.
    fn run_resident(
        &self,
        start: Start<'_>,
        sandbox: &mut Sandbox,
        resident: &mut Option<Resident>,
    ) -> Result<Option<Run>>;
}

#[derive(Debug)]
struct Processes;

impl Default for &'static dyn Starter {
    fn default() -> Self {
        &Processes
    }
}

impl Starter for Processes {
    fn run_fresh(&self, start: Start<'_>, sandbox: &mut Sandbox) -> Result<Run> {
        let input = format!("{}{}", start.launch.before_input, start.case);
        sandbox.run(start.launch, &input, start.limits)
    }

    fn run_resident(
        &self,
        Start { case, launch, limits }: Start<'_>,
        sandbox: &mut Sandbox,
        resident: &mut Option<Resident>,
    ) -> Result<Option<Run>> {
        let mut runner = resident.take().map_or_else(|| Resident::start(sandbox, launch), Ok)?;
        let run = runner.run(sandbox, launch, &case.to_string(), limits)?;
        if run.as_ref().is_some_and(|run| !run.was_stopped()) {
            *resident = Some(runner);
        }
        Ok(run)
    }
}
