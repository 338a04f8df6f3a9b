//! Hands a solution's failure to the investigation, looking behind any debug output first.

use super::extra_output::{is_more_than_an_answer, locate_answer};
use super::input_habits::misses_its_input;
use super::program::RunningSolution;
use crate::error::Result;
use crate::oracle::finding::cause::Cause;
use crate::oracle::finding::program::{Played, Reply};
use crate::oracle::finding::steps::Steps;
use crate::oracle::finding::{Finding, Focus, investigate};
use crate::oracle::game::size::size;
use crate::run::observation::Reading;
use crate::run::plan::{Origin, Plan, samples};
use crate::run::sweep::Sweep;

/// How many outputs are looked at to find where the answer is.
const OUTPUTS_LOOKED_AT: usize = 16;

/// A failure that is certain, and how the same program did on the ladder.
pub(super) struct Failure {
    pub played: Played,
    pub origin: Origin,
    pub steps: Steps,
}

/// The finding, and where the case that was shrunk came from. After an error, which `program`
/// keeps, the finding has what was known by then.
pub(super) fn find_cause(
    program: &mut RunningSolution<'_>,
    plan: &Plan<'_>,
    failure: Failure,
) -> (Finding, Origin) {
    let behind = program.unless_failed(|program| look_behind_output(program, plan, &failure));
    let Failure { played, origin, steps } = behind.ok().flatten().unwrap_or(failure);
    let focus =
        if plan.has_own_cases_only() { Focus::GivenFailure } else { Focus::FirstFailingStep };
    let mut finding = investigate(program, &played, steps, focus);

    if finding.causes.contains(&Cause::Unstable) && program.executor.launcher.is_resident() {
        // The resident runner itself may make the answers vary. So forget what passed in it, and
        // start again with fresh processes.
        program.executor.launcher.stop_resident();
        program.passed.clear();
        if let Ok(steps) = program.climb() {
            finding = investigate(program, &played, steps, focus);
        }
    }
    if program.answer_place.is_some() && program.executor.reading() != Reading::Exact {
        // Smaller games passed only because their debug output was ignored. A judge might fail
        // them, so this one cannot be called the smallest.
        finding.smallness.searched_below = 0;
        program.executor.set_reading(Reading::Exact);
    }
    let origin = if finding.original == played.case { origin } else { Origin::Ladder };
    (finding, origin)
}

/// If the program prints more than its answer, judges it again by the answer alone. The executor is
/// left reading that way if it then still fails.
fn look_behind_output(
    program: &mut RunningSolution<'_>,
    plan: &Plan<'_>,
    failure: &Failure,
) -> Result<Option<Failure>> {
    if failure.steps.first_failure().is_some_and(|(step, _)| step == 0) {
        let executor = &mut program.executor;
        let limits = executor.patience.limits_for(samples()[0]);
        if let Some(cause) = misses_its_input(executor, program.solution, limits)? {
            program.known_causes.push(cause);
            return Ok(None);
        }
    }
    program.answer_place = find_the_answer(program, failure)?;
    let Some(reading) = program.answer_place else { return Ok(None) };

    program.executor.set_reading(reading);
    let behind = failure_behind(program, plan, failure);
    if behind.is_err() {
        program.executor.set_reading(Reading::Exact);
    }
    behind.map(Some)
}

fn find_the_answer(
    program: &mut RunningSolution<'_>,
    failure: &Failure,
) -> Result<Option<Reading>> {
    let is_noisy = |played: &&Played| {
        played.reply != Reply::Broken && is_more_than_an_answer(&played.case, &played.stdout)
    };
    // Prefer the ladder's games, which are the same for every seed.
    let mut noisy = Vec::from_iter(failure.steps.games().filter(is_noisy));
    if noisy.is_empty() {
        noisy.extend(Some(&failure.played).filter(is_noisy));
    }
    // Only the start of each output was kept, so the games are played again.
    let mut outputs = Vec::new();
    for played in noisy.iter().step_by(noisy.len().div_ceil(OUTPUTS_LOOKED_AT).max(1)) {
        let executor = &mut program.executor;
        let again = executor.run(&played.case, executor.patience.usual_limits())?;
        if again.reply != Reply::Broken {
            outputs.push((again.case, again.run.stdout));
        }
    }
    Ok(locate_answer(&outputs))
}

fn failure_behind(
    program: &mut RunningSolution<'_>,
    plan: &Plan<'_>,
    exact: &Failure,
) -> Result<Failure> {
    let steps = program.climb()?;
    let mut sweep = Sweep::default();
    loop {
        sweep.resume(&mut program.executor, plan)?;
        match &sweep.failure {
            // Much debug output breaks limits by itself, so only far smaller games are tried from here.
            Some(failure) if failure.verdict.is_limit() && steps.first_failure().is_none() => {
                sweep.skips_above = Some(size(&failure.case) / 2);
            }
            _ => break,
        }
    }
    program.executor.extra_runs += sweep.passed;

    let on_the_ladder = if plan.has_own_cases_only() { None } else { steps.first_failure() };
    let (played, origin) = match (sweep.failure.filter(|it| !it.verdict.is_limit()), on_the_ladder)
    {
        (Some(failure), _) => (program.remember(failure), plan.origin(sweep.passed)),
        (None, Some((_, played))) => (played.clone(), Origin::Ladder),
        (None, None) => {
            program.executor.set_reading(Reading::Exact);
            (exact.played.clone(), exact.origin.clone())
        }
    };
    Ok(Failure { played, origin, steps })
}
