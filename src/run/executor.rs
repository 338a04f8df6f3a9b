//! Runs one program's cases: in resident runners where that is safe, and otherwise in fresh processes.
//!
//! Starting a process costs more than playing a game, but a runner might itself cause a failure.
//! These rules keep the verdict that of a fresh process:
//!
//! - Code that a runner cannot isolate is never given to one.
//! - The runner must match fresh processes on two probe cases, each played twice.
//! - Every failure is confirmed in a fresh process, and any difference ends the runner's use.
//! - A case is run fresh if it is the heaviest so far, or was slow in the runner.
//! - Each runner has its own hash seed, so a program that may depend on the order of a set gets a
//!   new runner every ten cases.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::observation::{Observation, Reading};
use super::parallel::find_first;
use super::patience::Patience;
use super::plan::probes;
use super::settings::{Progress, Settings, Stage};
use super::worker::Worker;
use crate::error::Result;
use crate::language::{Executable, Solution};
use crate::oracle::cases::ladder::GAMES;
use crate::oracle::game::case::Case;
use crate::oracle::game::size::size;
use crate::oracle::verdict::Verdict;
use crate::process::{Launch, Limits};

/// Up to this size, a case is too light to tell anything about time, memory or stack.
pub(crate) const LIGHT_SIZE: usize = 200;
/// A resident case that takes longer may be near a limit, so it is run again fresh.
const SLOW: Duration = Duration::from_millis(40);
/// How many fresh processes get to repeat a failure that may depend on the process. Few orders of a
/// set may be wrong ones, and a default run has tried a hundred runners to find one.
const VARIED_CONFIRMATIONS: usize = 200;
const MOST_STRIKES: usize = 6;

/// Gives an error if the machine is to blame for a run that failed.
pub(crate) type Blame = Box<dyn Fn(&Observation) -> Result<()> + Sync>;

/// How to run the program. The workers share it.
pub(crate) struct Launcher {
    pub fresh: Launch,
    resident: Option<Executable>,
    is_resident: AtomicBool,
    heaviest: AtomicUsize,
    slow: Duration,
    /// What a runner may take to start, on top of the limits of its first case.
    start_up: Duration,
    /// Whether the program may act otherwise from one process to the next.
    varies: bool,
    /// Every failure goes through it, so none that is the machine's reaches a verdict or a mark.
    pub blame: Blame,
}

impl Launcher {
    pub fn is_resident(&self) -> bool {
        self.is_resident.load(Relaxed)
    }

    pub fn stop_resident(&self) {
        self.is_resident.store(false, Relaxed);
    }

    /// Starts every later run this way. The resident runner is already started in the old one.
    pub fn grant(&mut self, launch: Launch) {
        self.fresh = launch;
        self.stop_resident();
    }

    pub fn run(&self, worker: &mut Worker, case: &Case, limits: Limits) -> Result<Observation> {
        // The heaviest case so far is run fresh, so that limits are met for real.
        let sets_record = || self.heaviest.fetch_max(size(case), Relaxed) < size(case);
        if let Some(runner) = &self.resident
            && self.is_resident()
            && !sets_record()
        {
            if self.varies {
                worker.renew_runner_now_and_then();
            }
            let is_starting = !worker.has_resident();
            let start_up = if is_starting { self.start_up } else { Duration::ZERO };
            let observed =
                worker.run_resident(&runner.launch, case, limits.lengthened(start_up))?;
            let is_quick = observed.as_ref().is_some_and(|it| it.run.wall < self.slow);
            let was_stopped = observed.as_ref().is_some_and(|it| it.run.was_stopped());
            if is_quick {
                worker.strikes = worker.strikes.saturating_sub(1);
            } else if !is_starting || was_stopped || observed.is_none() {
                // The time that a runner takes to start says nothing of the program.
                worker.strikes += 1;
            }
            if worker.strikes >= MOST_STRIKES {
                self.stop_resident();
            }
            // A broken limit is only a suspicion, which a second slow run would not settle.
            if let Some(observation) = observed
                && (is_quick || was_stopped)
            {
                return self.unless_the_machines(observation);
            }
        }
        self.unless_the_machines(worker.run_fresh(&self.fresh, case, limits)?)
    }

    fn unless_the_machines(&self, observation: Observation) -> Result<Observation> {
        if !observation.passed() {
            (self.blame)(&observation)?;
        }
        Ok(observation)
    }
}

/// Whether the resident runner has been compared with fresh processes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Probing {
    Due,
    /// The simplest game timed out, and may yet prove to be only slow.
    CutShort,
    Done,
}

pub(crate) struct Executor<'a> {
    // Declared first, so that no runner outlives its files.
    pub workers: Vec<Worker>,
    pub launcher: Launcher,
    pub limits: Limits,
    pub patience: Patience,
    probing: Probing,
    pub progress: Progress<'a>,
    /// Runs beyond one for each case: confirming, shrinking and diagnosing.
    pub extra_runs: u64,
}

impl<'a> Executor<'a> {
    pub fn new(
        solution: Option<&Solution>,
        program: &Executable,
        settings: &Settings,
        progress: Progress<'a>,
    ) -> Result<Self> {
        let resident = match solution {
            Some(solution) if !settings.is_cold && solution.can_be_resident() => {
                solution.resident(program)?
            }
            _ => None,
        };
        let workers = Worker::several(settings.jobs, &settings.confinement)?;
        let limits = settings.limits(solution);
        let mut executor = Self::of(workers, program.launch.clone(), resident, limits, progress);
        executor.launcher.varies = solution.is_some_and(Solution::varies_by_process);
        Ok(executor)
    }

    pub(super) fn of(
        workers: Vec<Worker>,
        fresh: Launch,
        resident: Option<Executable>,
        limits: Limits,
        progress: Progress<'a>,
    ) -> Self {
        Self {
            workers,
            launcher: Launcher {
                fresh,
                is_resident: false.into(),
                resident,
                heaviest: LIGHT_SIZE.into(),
                slow: SLOW,
                start_up: Duration::ZERO,
                varies: false,
                blame: Box::new(|_| Ok(())),
            },
            limits,
            patience: Patience::new(limits),
            probing: Probing::Due,
            progress,
            extra_runs: 0,
        }
    }

    /// Takes the resident runner into use, if it behaves as fresh processes do on a few cases.
    pub(super) fn probe_resident_if_due(&mut self) -> Result<()> {
        let (Some(runner), Probing::Due) = (&self.launcher.resident, self.probing) else {
            return Ok(());
        };
        self.probing = Probing::Done;
        let (fresh, first_limits) = (&self.launcher.fresh, self.patience.first_limits());
        let simplest = self.workers[0].run_fresh(fresh, &GAMES[0][0], first_limits)?;
        self.patience.note(&simplest);
        if simplest.run.was_stopped() {
            if self.defers(&simplest) {
                (self.probing, self.patience.has_timed_out) = (Probing::CutShort, true);
            }
            return Ok(());
        }

        let (probes, whole_limits) = (probes(), self.limits);
        let start_up = Mutex::new(None);
        let agrees = |worker: &mut Worker, case: &Case| -> Result<bool> {
            let expected = worker.run_fresh(fresh, case, self.patience.short_limits(case))?.run;
            if expected.was_stopped() {
                return Ok(true);
            }
            // What a library prints as it loads shows only in a runner's first case.
            for _ in 0..2 {
                let Some(seen) = worker.run_resident(&runner.launch, case, whole_limits)? else {
                    return Ok(false);
                };
                let mut longest = start_up.lock().unwrap_or_else(PoisonError::into_inner);
                *longest = Some(seen.run.wall).max(*longest);
                if (seen.run.end, &seen.run.stdout) != (expected.end, &expected.stdout) {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        let difference = find_first(0..probes.len() as u64, &mut self.workers, |worker, index| {
            match agrees(worker, probes[index as usize]) {
                Ok(true) => None,
                other => Some(other),
            }
        });
        if let Some((_, result)) = difference {
            return result.map(drop);
        }
        // A runner that could be compared on no case is not to be trusted.
        let Ok(Some(start_up)) = start_up.into_inner() else { return Ok(()) };
        (self.launcher.start_up, self.launcher.is_resident) = (start_up, true.into());
        // A case counts as slow only if it takes longer than starting a fresh process does on this
        // machine.
        self.launcher.slow = simplest.run.wall.min(first_limits.cpu).max(SLOW);
        Ok(())
    }

    /// Forgets the timeouts that were deferred.
    pub fn forget_timeouts(&mut self) {
        self.patience.has_timed_out = false;
        if self.probing == Probing::CutShort {
            self.probing = Probing::Due;
        }
    }

    pub fn reading(&self) -> Reading {
        self.workers[0].reading
    }

    pub fn set_reading(&mut self, reading: Reading) {
        self.workers.iter_mut().for_each(|worker| worker.reading = reading);
    }

    /// The worker for whatever is run one case at a time.
    pub fn worker(&mut self) -> &mut Worker {
        &mut self.workers[0]
    }

    /// Whether this is a timeout that is taken at its word for now.
    pub fn defers(&self, observation: &Observation) -> bool {
        self.patience.defers_timeouts && observation.verdict == Verdict::TimeLimit
    }

    /// The last word on a case that has failed, unless that is deferred.
    pub fn confirm(&mut self, observation: Observation) -> Result<Observation> {
        if self.defers(&observation) {
            Ok(observation)
        } else if observation.verdict == Verdict::TimeLimit {
            self.run_alone(&observation.case)
        } else if observation.was_resident {
            self.run_to_confirm(&observation.case, true)
        } else {
            Ok(observation)
        }
    }

    /// Runs a case in a fresh process, and confirms a timeout of that. If a runner
    /// failed it, and the program differs from one process to the next, it gets several processes.
    pub fn run_to_confirm(&mut self, case: &Case, failed_in_a_runner: bool) -> Result<Observation> {
        let tries =
            if failed_in_a_runner && self.launcher.varies { VARIED_CONFIRMATIONS } else { 1 };
        let mut observation = self.run_fresh(case)?;
        for _ in 1..tries {
            if observation.passed() {
                observation = self.run_fresh(case)?;
            }
        }
        self.confirm(observation)
    }

    /// The only run that can time out for certain: with the whole limit, and no other solution running.
    pub fn run_alone(&mut self, case: &Case) -> Result<Observation> {
        self.extra_runs += 1;
        self.patience.defers_timeouts = false;
        (self.progress)(Stage::Waiting(self.limits.cpu));
        let observation = self.workers[0].run_alone(&self.launcher.fresh, case, self.limits)?;
        if !observation.run.was_stopped() {
            self.patience.allow_for(observation.run.wall);
        }
        self.launcher.unless_the_machines(observation)
    }

    pub fn run_fresh(&mut self, case: &Case) -> Result<Observation> {
        self.extra_runs += 1;
        let limits = self.patience.usual_limits();
        let observation = self.workers[0].run_fresh(&self.launcher.fresh, case, limits)?;
        self.launcher.unless_the_machines(observation)
    }

    pub fn run(&mut self, case: &Case, limits: Limits) -> Result<Observation> {
        self.probe_resident_if_due()?;
        self.extra_runs += 1;
        let observation = self.launcher.run(&mut self.workers[0], case, limits)?;
        self.patience.note(&observation);
        Ok(observation)
    }
}
