//! Runs one program's cases: in resident runners where that is safe, and otherwise in fresh processes.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::observation::{Observation, Reading};
use super::parallel::find_first;
use super::plan::probes;
use super::settings::{Progress, Settings};
use super::worker::Worker;
use crate::error::Result;
use crate::language::{Executable, Solution};
use crate::oracle::game::case::Case;
use crate::oracle::game::size::size;
use crate::oracle::verdict::Verdict;
use crate::run::process::{Launch, Limits, SYSTEM, System};

/// Far more than a right solution needs, and little enough that a spinning one is noticed soon.
/// Starting a process is several times slower on Windows.
pub(crate) const FIRST_PATIENCE: Duration =
    Duration::from_secs(if matches!(SYSTEM, System::Windows) { 4 } else { 1 });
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
            match worker.run_resident(&runner.launch, case, limits)? {
                Some(observation) if observation.run.wall < self.slow => {
                    worker.strikes = worker.strikes.saturating_sub(1);
                    return self.unless_the_machines(observation);
                }
                // The time that a runner takes to start says nothing of the program.
                Some(_) if is_starting => {}
                _ => worker.strikes += 1,
            }
            if worker.strikes >= MOST_STRIKES {
                self.stop_resident();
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

pub(crate) struct Executor<'a> {
    // Declared first, so that no runner outlives its files.
    pub workers: Vec<Worker>,
    pub launcher: Launcher,
    pub limits: Limits,
    /// The limits of a run that is not the last word.
    pub quick_limits: Limits,
    pub progress: Progress<'a>,
    /// Runs beyond one for each case: confirming, shrinking and diagnosing.
    pub extra_runs: u64,
    /// The longest that a passing case took.
    pub slowest: Duration,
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
        executor.probe_resident()?;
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
                is_resident: resident.is_some().into(),
                resident,
                heaviest: LIGHT_SIZE.into(),
                slow: SLOW,
                varies: false,
                blame: Box::new(|_| Ok(())),
            },
            limits,
            quick_limits: limits.shortened(FIRST_PATIENCE),
            progress,
            extra_runs: 0,
            slowest: Duration::ZERO,
        }
    }

    /// Gives up the resident runner unless it behaves as fresh processes do on a few cases.
    fn probe_resident(&mut self) -> Result<()> {
        let Some(runner) = &self.launcher.resident else {
            return Ok(());
        };
        let (launcher, limits, probes) = (&self.launcher, self.quick_limits, probes());
        let full_limits = self.limits;
        let start_up = std::sync::Mutex::new(Duration::MAX);
        let agrees = |worker: &mut Worker, case: &Case| -> Result<bool> {
            let fresh = worker.run_fresh(&launcher.fresh, case, limits)?;
            if let Ok(mut least) = start_up.lock() {
                *least = fresh.run.wall.min(*least);
            }
            let resident = if fresh.verdict.is_limit() {
                None
            } else {
                // The runner's own start falls in its first case.
                worker.run_resident(&runner.launch, case, full_limits)?
            };
            Ok(resident.is_some_and(|resident| {
                (resident.run.end, resident.run.stdout) == (fresh.run.end, fresh.run.stdout)
            }))
        };
        let difference = find_first(0..probes.len() as u64, &mut self.workers, |worker, index| {
            match agrees(worker, probes[index as usize]) {
                Ok(true) => None,
                other => Some(other),
            }
        });
        if let Some((_, result)) = difference {
            result?;
            launcher.stop_resident();
        }
        // On a slow machine, what is slow for a case grows with what a start costs.
        self.launcher.slow =
            start_up.into_inner().map_or(SLOW, |least| least.min(limits.cpu / 8).max(SLOW));
        Ok(())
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

    /// The last word on a case that has failed.
    pub fn confirm(&mut self, observation: Observation) -> Result<Observation> {
        if observation.verdict == Verdict::TimeLimit {
            self.run_alone(&observation.case)
        } else if observation.was_resident {
            self.run_to_confirm(&observation.case, true)
        } else {
            Ok(observation)
        }
    }

    /// Runs a case in a fresh process, and gives it the whole limit if it needs that. If a runner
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
        if observation.verdict == Verdict::TimeLimit {
            self.run_alone(case)
        } else {
            Ok(observation)
        }
    }

    /// The only run that can time out for certain: with the whole limit, and no other solution running.
    pub fn run_alone(&mut self, case: &Case) -> Result<Observation> {
        self.extra_runs += 1;
        let observation = self.workers[0].run_alone(&self.launcher.fresh, case, self.limits)?;
        if observation.verdict != Verdict::TimeLimit {
            let patience = self.quick_limits.cpu.max(2 * observation.run.wall);
            self.quick_limits = self.limits.shortened(patience);
        }
        self.launcher.unless_the_machines(observation)
    }

    /// Limits for a program that is known to time out, under which each further timeout is cheap.
    pub fn impatient_limits(&self) -> Limits {
        const LEAST: Duration = Duration::from_millis(300);
        self.limits.shortened((4 * self.slowest).max(LEAST))
    }

    pub fn run_fresh(&mut self, case: &Case) -> Result<Observation> {
        self.extra_runs += 1;
        let observation =
            self.workers[0].run_fresh(&self.launcher.fresh, case, self.quick_limits)?;
        self.launcher.unless_the_machines(observation)
    }

    pub fn run(&mut self, case: &Case, limits: Limits) -> Result<Observation> {
        self.extra_runs += 1;
        self.launcher.run(&mut self.workers[0], case, limits)
    }
}
