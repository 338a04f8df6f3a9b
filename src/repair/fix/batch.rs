//! Candidates that are ready to run, with as few builds as the language allows.

use std::collections::{BTreeSet, VecDeque};
use std::path::PathBuf;

use super::budget::{Work, WorkBudget};
use super::candidate_timeout::CandidateTimeout;
use super::schemata::schema;
use crate::error::Result;
use crate::judge::sanitizer;
use crate::language::syntax::dialect::Switch;
use crate::language::{Check, Executable, Solution};
use crate::oracle::game::case::Case;
use crate::oracle::game::size::size;
use crate::process::{Launch, Limits};
use crate::repair::edits::Candidate;
use crate::run::executor::LIGHT_SIZE;
use crate::run::observation::Observation;
use crate::run::patience::FIRST_PATIENCE;
use crate::run::plan::samples;
use crate::run::settings::Settings;
use crate::run::worker::Worker;

const LARGEST_BUILD: usize = 500;
/// A compiler reports some errors only once others are gone.
const MOST_ROUNDS: usize = 4;
const SMALLEST_SPLIT: usize = 16;

/// Builds candidates for `base`, a group at a time.
pub(crate) struct Batches<'a> {
    base: &'a Solution,
    settings: &'a Settings,
    budget: &'a WorkBudget,
    /// What the builds look for, if anything.
    pub check: Option<Check>,
    /// A short game that `base` plays to its end, by which the candidates' timeout is set. If it
    /// has none, a trivial program is timed.
    pub timed_on: Option<&'a Case>,
    pending: VecDeque<Vec<&'a Candidate>>,
}

/// How one candidate is chosen.
enum Selector {
    /// By the text of this file.
    Text(PathBuf),
    Number,
    /// The build is of one text alone.
    Only,
}

pub(crate) struct Batch<'a> {
    // Declared first, so that no runner outlives its files.
    pub workers: Vec<Worker>,
    pub candidates: Vec<&'a Candidate>,
    pub runnable: Runnable<'a>,
}

pub(crate) struct Runnable<'a> {
    base: &'a Solution,
    budget: &'a WorkBudget,
    selector: Selector,
    resident: Option<Executable>,
    program: Executable,
    /// What a run of a small game costs.
    run: Work,
    limits: Limits,
    timeout: CandidateTimeout,
}

impl<'a> Batches<'a> {
    /// Those that can be switched at run time share builds, and go first.
    pub fn new(
        base: &'a Solution,
        candidates: &'a [Candidate],
        settings: &'a Settings,
        budget: &'a WorkBudget,
    ) -> Self {
        let (shared, alone): (Vec<_>, Vec<_>) = candidates
            .iter()
            .partition(|candidate| switch(base).is_none() || candidate.is_switchable());
        let mut pending: VecDeque<_> = shared.chunks(LARGEST_BUILD).map(<[_]>::to_vec).collect();
        pending.extend(alone.into_iter().map(|candidate| vec![candidate]));
        Self { base, settings, budget, check: None, timed_on: Some(samples()[0]), pending }
    }

    /// The next group that builds, while the budget lasts. Candidates that do not are left out.
    pub fn next(&mut self) -> Result<Option<Batch<'a>>> {
        while let Some(mut group) = self.pending.pop_front() {
            if self.budget.is_used_up() {
                break;
            }
            let built = match (switch(self.base), &group[..]) {
                (None, _) => {
                    self.base.interpreter()?.map(|(program, file)| (program, Selector::Text(file)))
                }
                (Some(_), [only]) => self
                    .compile(only.applied_to(&self.base.syntax().text))?
                    .ok()
                    .map(|program| (program, Selector::Only)),
                (Some(switch), _) => self
                    .compile_together(switch, &mut group)?
                    .map(|program| (program, Selector::Number)),
            };
            if let Some((program, selector)) = built {
                return self.started(program, selector, group).map(Some);
            }
        }
        Ok(None)
    }

    pub fn unbuilt(&self) -> impl Iterator<Item = &'a Candidate> {
        self.pending.iter().flatten().copied()
    }

    /// `base` as it is, if it builds.
    pub fn unchanged(&self) -> Result<Option<Batch<'a>>> {
        let built = self.compile(self.base.syntax().text.clone())?.ok();
        built.map(|program| self.started(program, Selector::Only, Vec::new())).transpose()
    }

    fn compile(&self, text: String) -> Result<Result<Executable, String>> {
        if switch(self.base).is_some() {
            self.budget.spend(Work::Build);
        }
        let solution = self.base.with_text(text);
        match self.check {
            None => solution.build(),
            Some(check) => Ok(solution.build_checked(check)?.unwrap_or(Err(String::new()))),
        }
    }

    /// Drops from `group` those that the compiler rejects. If it cannot tell which, the halves are tried later.
    fn compile_together(
        &mut self,
        switch: &Switch,
        group: &mut Vec<&'a Candidate>,
    ) -> Result<Option<Executable>> {
        for _ in 0..MOST_ROUNDS {
            let schema = schema(self.base.syntax(), switch, group);
            let messages = match self.compile(schema.text)? {
                Ok(program) => return Ok(Some(program)),
                Err(messages) => messages,
            };
            let lines = self.base.lines_named_in(&messages);
            let rejected: BTreeSet<_> =
                lines.iter().filter_map(|line| schema.owners.get(line)).collect();
            if rejected.is_empty() {
                break;
            }
            for &number in rejected.into_iter().rev() {
                group.remove(number);
            }
        }
        if group.len() >= 2 * SMALLEST_SPLIT {
            self.pending.push_front(group.split_off(group.len() / 2));
            self.pending.push_front(std::mem::take(group));
        }
        Ok(None)
    }

    fn started(
        &self,
        mut program: Executable,
        selector: Selector,
        candidates: Vec<&'a Candidate>,
    ) -> Result<Batch<'a>> {
        let (base, mut limits) = (self.base, self.settings.limits(Some(self.base)));
        let mut run = Work::Run;
        if self.check.is_some() {
            program.launch = sanitizer::with_checks_on(program.launch.clone(), false);
            (limits, run) = (sanitizer::LIMITS, Work::HeavyRun);
        }
        // The proof is made without shortcuts, so here a runner need only be nearly faithful.
        let mut resident = base.resident(&program)?;
        if let Some(runner) = &mut resident
            && base.has_a_shortcut()
        {
            runner.launch = runner.launch.clone().with_variables(&[("SNAKE_ORACLE_SHORTCUT", "1")]);
            run = Work::RunByShortcut;
        }
        let (budget, timeout) = (self.budget, CandidateTimeout::slow());
        let mut runnable =
            Runnable { base, budget, selector, resident, program, run, limits, timeout };
        let mut workers = Worker::several(self.settings.jobs, &self.settings.confinement)?;
        // A candidate that is built alone may never end, and a build with checks may stop anywhere.
        if (runnable.holds_the_base() || candidates.is_empty()) && self.check.is_none() {
            runnable.timeout = self.timeout(&runnable, &mut workers[0])?;
        }
        Ok(Batch { workers, candidates, runnable })
    }

    fn timeout(&self, runnable: &Runnable<'_>, worker: &mut Worker) -> Result<CandidateTimeout> {
        let Some(case) = self.timed_on else {
            let trivial = self.base.trivial();
            let batch = Batches::new(&trivial, &[], self.settings, self.budget).unchanged()?;
            return Ok(batch.map_or(CandidateTimeout::slow(), |batch| batch.runnable.timeout));
        };
        let (launch, patient) = (runnable.launch(None), runnable.limits.shortened(FIRST_PATIENCE));
        CandidateTimeout::measure(|| {
            let observed = runnable.run_within(patient, worker, &launch, case)?;
            Ok(observed.map(|observed| observed.run.wall))
        })
    }
}

fn switch(solution: &Solution) -> Option<&'static Switch> {
    solution.language.dialect()?.switch.as_ref()
}

impl Runnable<'_> {
    /// Whether `None` launches the program as it is. A build of one candidate alone has only that.
    pub fn holds_the_base(&self) -> bool {
        !matches!(self.selector, Selector::Only)
    }

    /// How to run a candidate, given with its number in the batch.
    pub fn launch(&self, chosen: Option<(usize, &Candidate)>) -> Launch {
        let text = &self.base.syntax().text;
        let file = match (&self.selector, chosen) {
            (Selector::Text(name), Some((_, candidate))) => {
                Some((name.clone(), candidate.applied_to(text)))
            }
            (Selector::Text(name), None) => Some((name.clone(), text.clone())),
            (Selector::Number, Some((number, _))) => Some(("candidate".into(), number.to_string())),
            (Selector::Number, None) => Some(("candidate".into(), "-1".to_owned())),
            (Selector::Only, _) => None,
        };
        let mut launch = self.resident.as_ref().unwrap_or(&self.program).launch.clone();
        launch.files = self.program.launch.files.iter().cloned().chain(file).collect();
        launch
    }

    /// `None` if it breaks the short limits that a candidate gets.
    pub fn run(
        &self,
        worker: &mut Worker,
        launch: &Launch,
        case: &Case,
    ) -> Result<Option<Observation>> {
        let mut limits = self.limits.shortened(FIRST_PATIENCE);
        let is_light = size(case) <= LIGHT_SIZE;
        if is_light {
            limits.cpu = self.timeout.cpu_limit(self.resident.is_some() && !worker.has_resident());
            // The clock on the wall only stops a program that waits, so a busy machine rejects none.
            limits.wall = self.limits.wall;
        }
        let observed = self.run_within(limits, worker, launch, case)?;
        match observed {
            None => self.budget.spend_timeout(limits.cpu),
            Some(_) if is_light => self.budget.spend(self.run),
            Some(_) => self.budget.spend(Work::HeavyRun),
        }
        Ok(observed)
    }

    fn run_within(
        &self,
        limits: Limits,
        worker: &mut Worker,
        launch: &Launch,
        case: &Case,
    ) -> Result<Option<Observation>> {
        let observed = match self.resident {
            Some(_) => worker.run_resident(launch, case, limits)?,
            None => Some(worker.run_fresh(launch, case, limits)?),
        };
        Ok(observed.filter(|it| !it.verdict.is_limit() && !it.run.was_stopped()))
    }
}
