//! From a first failure to the smallest one, confirmed in fresh processes.

use std::collections::HashMap;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::oracle::cases::curated;
use crate::oracle::diagnose::reply::Reply;
use crate::oracle::game::case::Case;
use crate::oracle::game::size::rank;
use crate::oracle::shrink::{Budget, Shrinker, Trial};
use crate::oracle::verdict::Verdict;
use crate::run::executor::Executor;
use crate::run::observation::Observation;
use crate::run::process::Limits;
use crate::run::settings::Stage;

/// The runs that nearly always suffice. A large game needs thousands to be sure that no edit helps,
/// and those are worth waiting for only if the program is quick.
const USUAL_RUNS: usize = 700;
const TIME_FOR_MORE_RUNS: Duration = Duration::from_secs(5);
const TIME: Allowance =
    Allowance { usual: Duration::from_secs(60), after_a_limit: Duration::from_secs(6) };

/// How long a search may run a program in all.
pub(super) struct Allowance {
    pub usual: Duration,
    /// Each run that breaks a limit takes long, so such a program gets less.
    pub after_a_limit: Duration,
}

/// Why a search ended early.
pub(super) enum Halt {
    OutOfTime,
    Failed(Error),
}

/// Runs cases for a search, until its time is used up.
pub(super) struct TimedRuns<'e, 'a> {
    pub executor: &'e mut Executor<'a>,
    pub limits: Limits,
    pub time_left: Duration,
    pub stage: Stage,
}

impl<'e, 'a> TimedRuns<'e, 'a> {
    pub fn after(
        failure: &Observation,
        executor: &'e mut Executor<'a>,
        time: Allowance,
        stage: Stage,
    ) -> Self {
        // Every step towards a smaller timeout is itself a timeout, so those are cut short.
        let limits = if failure.verdict == Verdict::TimeLimit {
            executor.impatient_limits()
        } else {
            executor.quick_limits
        };
        let time_left = if failure.verdict.is_limit() { time.after_a_limit } else { time.usual };
        Self { executor, limits, time_left, stage }
    }

    pub fn run(&mut self, case: &Case) -> Result<Observation, Halt> {
        if self.time_left.is_zero() {
            return Err(Halt::OutOfTime);
        }
        (self.executor.progress)(self.stage);
        let observation = self.executor.run(case, self.limits).map_err(Halt::Failed)?;
        self.time_left = self.time_left.saturating_sub(observation.run.wall);
        Ok(observation)
    }
}

pub(super) struct Minimal {
    pub failure: Observation,
    /// Every game of a lower size was run, and passed.
    pub searched_below: usize,
    /// A smaller case that fails in another way.
    pub other_failure: Option<Observation>,
    /// Whether the failure was the same each time that it was run.
    pub is_steady: bool,
    /// If the search ended early, `failure` is the best so far.
    pub halt: Option<Halt>,
    pub replies: HashMap<Case, Reply>,
}

/// `known` holds replies that need no run.
pub(super) fn minimise(
    executor: &mut Executor<'_>,
    original: &Observation,
    known: HashMap<Case, Reply>,
) -> Minimal {
    if original.verdict.is_limit() {
        executor.routes.stop_resident();
    }
    let was_resident = executor.routes.is_resident();
    let minimal = shrink_and_confirm(executor, original, known);
    if minimal.is_steady || !was_resident || matches!(minimal.halt, Some(Halt::Failed(_))) {
        return minimal;
    }
    // The runner may be to blame, so its word on every case is void.
    executor.routes.stop_resident();
    shrink_and_confirm(executor, original, HashMap::new())
}

fn shrink_and_confirm(
    executor: &mut Executor<'_>,
    original: &Observation,
    known: HashMap<Case, Reply>,
) -> Minimal {
    let shrunk = shrink(executor, original, known);
    let confirmed = match &shrunk.halt {
        Some(Halt::Failed(error)) => Err(error.clone()),
        _ => confirm(executor, original, &shrunk),
    };
    // A timeout under short limits, or a failure that only a runner saw, is no counterexample.
    let is_suspicion = shrunk.failure.verdict == Verdict::TimeLimit || shrunk.failure.was_resident;
    let standing = if is_suspicion { original.clone() } else { shrunk.failure.clone() };
    match confirmed {
        Ok((Some(failure), other_failure)) => Minimal { failure, other_failure, ..shrunk },
        Ok((None, _)) => Minimal {
            failure: standing,
            searched_below: 0,
            other_failure: None,
            is_steady: false,
            ..shrunk
        },
        Err(error) => Minimal {
            failure: standing,
            searched_below: 0,
            other_failure: None,
            halt: Some(Halt::Failed(error)),
            ..shrunk
        },
    }
}

fn shrink(
    executor: &mut Executor<'_>,
    original: &Observation,
    mut replies: HashMap<Case, Reply>,
) -> Minimal {
    let mut runs = TimedRuns::after(original, executor, TIME, Stage::Shrinking);
    let (mut failure, mut other_failure) = (original.clone(), None::<Observation>);
    let mut shrinker = Shrinker::new(&original.case, Budget::SLOW_TRIALS, curated::all());
    let mut tried = 0;
    let ended = shrinker.run(|case| {
        tried += 1;
        if tried > USUAL_RUNS {
            runs.time_left = runs.time_left.min(TIME_FOR_MORE_RUNS);
        }
        if replies.get(case).is_some_and(|reply| reply.is_right(case)) {
            return Ok(Trial::Passes);
        }
        let observed = runs.run(case)?;
        replies.insert(case.clone(), observed.reply);
        Ok(if observed.passed() {
            Trial::Passes
        } else if observed.fails_like(original) {
            failure = observed;
            Trial::FailsAlike
        } else {
            if other_failure.as_ref().is_none_or(|other| rank(case) <= rank(&other.case)) {
                other_failure = Some(observed);
            }
            Trial::FailsOtherwise
        })
    });
    let other_failure = other_failure.filter(|other| rank(&other.case) < rank(&failure.case));
    Minimal {
        failure,
        searched_below: shrinker.best.searched_below,
        other_failure,
        is_steady: true,
        halt: ended.err(),
        replies,
    }
}

/// The failure and the other failure, each only if fresh processes show it.
fn confirm(
    executor: &mut Executor<'_>,
    original: &Observation,
    shrunk: &Minimal,
) -> Result<(Option<Observation>, Option<Observation>)> {
    let failure = match shrunk.failure.verdict {
        Verdict::TimeLimit if shrunk.failure.case == original.case => Some(original.clone()),
        Verdict::TimeLimit => Some(executor.confirm(shrunk.failure.clone())?)
            .filter(|again| again.fails_like(original)),
        _ => repeat(executor, &shrunk.failure)?,
    };
    let other = shrunk.other_failure.clone().map(|other| executor.confirm(other)).transpose()?;
    Ok((failure, other.filter(|other| !other.passed())))
}

/// Runs a failure again, first in fresh processes, then cheaply for a few more samples.
fn repeat(executor: &mut Executor<'_>, failure: &Observation) -> Result<Option<Observation>> {
    const FRESH_RUNS: usize = 2;
    const RUNS: usize = 10;
    let mut time_left = Duration::from_millis(500);
    let mut fresh = None;
    for run in 0..RUNS {
        let again = match run {
            ..FRESH_RUNS => executor.run_fresh(&failure.case)?,
            _ if time_left.is_zero() => break,
            _ => executor.run(&failure.case, executor.quick_limits)?,
        };
        time_left = time_left.saturating_sub(again.run.wall);
        if !again.fails_like(failure) || again.reply != failure.reply {
            return Ok(None);
        }
        fresh = fresh.or(Some(again));
    }
    Ok(fresh)
}
