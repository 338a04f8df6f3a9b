//! The steps of a verdict. [`verify`] lists them, and each is a module that returns a value.

mod choose;
pub(crate) mod climb;
mod debug_output;
pub(crate) mod doctor;
pub(crate) mod explain;
pub(crate) mod facts;
mod investigate;
pub(crate) mod judgement;
mod lead;
mod machine;
pub(crate) mod mark;
pub(crate) mod messages;
mod minimise;
pub(crate) mod prepare;
pub(crate) mod remark;
mod returns;
pub(crate) mod sanitizer;
pub(crate) mod score;
pub(crate) mod session;
#[cfg(test)]
mod tests;

use std::time::Instant;

use climb::Climb;
use judgement::{Conclusion, FailedRun, Judgement, Tally};
use prepare::Prepared;

use crate::error::{Error, Result};
use crate::input::submission::subject::Subject;
use crate::language::Solution;
use crate::oracle::diagnose::reply::Reply;
use crate::oracle::verdict::Verdict;
use crate::run::executor::Executor;
use crate::run::plan::{DEFAULT_CASES, Plan};
use crate::run::settings::{Progress, Settings, Stage};
use crate::run::sweep::Sweep;

pub(crate) fn verify(
    subject: &Subject,
    plan: &Plan<'_>,
    settings: &Settings,
    progress: Progress<'_>,
) -> Judgement {
    let started = Instant::now();
    let sanitizes = settings.sanitizes && plan.built_in > 0;
    let settings = &Settings { sanitizes, ..settings.clone() };
    let choice = std::thread::scope(|scope| choose::choose(subject, settings, scope));
    let mut judgement = Judgement {
        program: choice.number,
        note: choice.note,
        ..Judgement::unjudged(subject.clone(), plan.seed)
    };
    let ended = choice.prepared.and_then(|prepared| {
        reject_or_run(prepared, plan, settings, progress, started, &mut judgement)
    });
    judgement.error = ended.err();
    judgement
}

fn reject_or_run(
    Prepared { solution, program }: Prepared,
    plan: &Plan<'_>,
    settings: &Settings,
    progress: Progress<'_>,
    started: Instant,
    judgement: &mut Judgement,
) -> Result<()> {
    judgement.solution = solution.clone();
    let solution = solution.as_ref();
    judgement.warnings = solution.map(Solution::warnings).unwrap_or_default().to_vec();
    let is_refused = settings.is_strict && !judgement.warnings.is_empty();
    match program {
        Ok(program) if !is_refused => {
            let executor = Executor::new(solution, &program, settings, progress)?;
            Trip { executor, solution, plan: *plan, settings, judgement }.run(started)
        }
        rejected => {
            if rejected.is_err() {
                judgement.warnings.extend(solution.and_then(Solution::compiler_doubt));
            }
            judgement.conclusion = Conclusion::Rejected(rejected.err());
            if settings.scores {
                judgement.score = Some(score::zero(plan));
            }
            Ok(())
        }
    }
}

/// One program on its way to a verdict.
struct Trip<'a> {
    executor: Executor<'a>,
    solution: Option<&'a Solution>,
    plan: Plan<'a>,
    settings: &'a Settings,
    /// Each step adds to it, so an error takes away only what was still to come.
    judgement: &'a mut Judgement,
}

impl Trip<'_> {
    fn run(&mut self, started: Instant) -> Result<()> {
        let mut sweep = Sweep::default();
        let (mut climb, error) = match self.search_for_a_failure(&mut sweep, started) {
            Ok(searched) => searched,
            Err(error) => {
                // The cases that passed before an interrupt still count.
                self.judgement.tally = self.tally(&Sweep { failure: None, ..sweep });
                return Err(error);
            }
        };
        self.conclude(&sweep, &mut climb)?;
        error.map_or(Ok(()), Err)?;
        self.look_into_a_crash()?;
        self.look_for_undefined_behaviour()?;
        self.score_if_asked(&climb)
    }

    /// The plan, the ladder, and then further games for as long as the user has asked.
    fn search_for_a_failure(
        &mut self,
        sweep: &mut Sweep,
        started: Instant,
    ) -> Result<(Climb, Option<Error>)> {
        sweep.resume(&mut self.executor, &self.plan)?;
        if let Some(failure) = &sweep.failure
            && machine::grant_home_if_needed(&mut self.executor, failure, self.settings)?
        {
            sweep.resume(&mut self.executor, &self.plan)?;
        }
        self.acquit_of_this_machines_faults(sweep)?;
        let (climb, error) = self.climb_the_ladder(sweep);
        if let Some(duration) = self.settings.duration
            && sweep.failure.is_none()
            && error.is_none()
        {
            sweep.play_on(&mut self.executor, &mut self.plan, started, duration)?;
            self.acquit_of_this_machines_faults(sweep)?;
        }
        Ok((climb, error))
    }

    /// An error if the failure is due to this machine, and not to the solution.
    fn acquit_of_this_machines_faults(&mut self, sweep: &Sweep) -> Result<()> {
        if let Some(failure) = &sweep.failure {
            let doubt = machine::acquit(&mut self.executor, self.solution, failure, self.settings)?;
            self.judgement.warnings.extend(doubt);
        }
        Ok(())
    }

    /// After an error there are no steps, but the sweep's failure still stands.
    fn climb_the_ladder(&mut self, sweep: &mut Sweep) -> (Climb, Option<Error>) {
        let has_timed_out =
            sweep.failure.as_ref().is_some_and(|failure| failure.verdict == Verdict::TimeLimit);
        // A timeout that costs marks is confirmed, even if another one was.
        let climb = match climb::climb(&mut self.executor, has_timed_out && !self.settings.marks) {
            Ok(climb) => climb,
            Err(error) => return (Climb { steps: Vec::new() }, Some(error)),
        };
        // A shorter run gives a verdict on the cases that were asked for, and on no others.
        let is_thorough = self.plan.built_in >= DEFAULT_CASES || self.settings.duration.is_some();
        if sweep.failure.is_none() && is_thorough {
            sweep.failure = climb.first_failure().map(|(_, failure)| failure.clone());
        }
        (climb, None)
    }

    fn conclude(&mut self, sweep: &Sweep, climb: &mut Climb) -> Result<()> {
        let mut error = None;
        self.judgement.conclusion = Conclusion::Accepted;
        if let Some(first) = &sweep.failure {
            let (executor, index) = (&mut self.executor, sweep.passed);
            let found;
            (found, error) =
                investigate::investigate(executor, self.solution, &self.plan, climb, first, index);
            self.judgement.conclusion = Conclusion::Failed(found.into());
            self.judgement.warnings.extend(self.solution.and_then(Solution::hints));
        }
        self.judgement.tally = self.tally(sweep);
        self.judgement.had_breakdown = climb.observations().any(|seen| seen.reply == Reply::Broken);
        let in_users_terms = |failure| FailedRun::new(failure, self.solution, self.executor.limits);
        self.judgement.steps =
            climb.failures().map(|failure| failure.map(in_users_terms)).collect();
        error.map_or(Ok(()), Err)
    }

    /// C and C++ do not say where they crash, nor that a function ended without its value.
    fn look_into_a_crash(&mut self) -> Result<()> {
        let (Some(solution), Conclusion::Failed(found)) =
            (self.solution, &mut self.judgement.conclusion)
        else {
            return Ok(());
        };
        if !self.settings.sanitizes || !solution.has_sanitizers() {
            return Ok(());
        }
        let shown = found.step_game.as_mut().unwrap_or(&mut found.failure);
        if shown.verdict == Verdict::RuntimeError {
            shown.crash =
                sanitizer::crash_site(solution, &shown.case, &mut self.executor.workers[0])?;
        }
        self.judgement.warnings.extend(returns::missing_return(solution)?);
        Ok(())
    }

    fn tally(&self, sweep: &Sweep) -> Tally {
        let cases = sweep.passed + u64::from(sweep.failure.is_some());
        let earlier = self.plan.earlier.len();
        Tally {
            cases,
            further: self
                .settings
                .duration
                .map(|_| sweep.passed.saturating_sub(self.plan.usual_len())),
            runs: cases + self.executor.extra_runs,
            coverage: sweep.coverage,
            was_resident: self.executor.routes.is_resident(),
            fixed: if self.plan.covers_earlier(sweep.passed) { earlier } else { 0 },
        }
    }

    fn look_for_undefined_behaviour(&mut self) -> Result<()> {
        let Some(solution) = self.solution else { return Ok(()) };
        let is_wanted = self.settings.sanitizes && solution.has_sanitizers();
        if !is_wanted || self.judgement.verdict().is_limit() {
            return Ok(());
        }
        (self.executor.progress)(Stage::Sanitizing);
        let finding = sanitizer::inspect(solution, &mut self.executor.workers)?;
        self.judgement.warnings.extend(finding);
        Ok(())
    }

    fn score_if_asked(&mut self, climb: &Climb) -> Result<()> {
        if self.settings.scores {
            let ended_a_game = climb.observations().any(|seen| seen.verdict != Verdict::TimeLimit);
            let score = score::score(&mut self.executor, &self.plan, ended_a_game)?;
            self.judgement.had_breakdown |= score.had_breakdown;
            self.judgement.score = Some(score);
        }
        Ok(())
    }
}
