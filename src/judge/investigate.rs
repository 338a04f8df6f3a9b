//! From the first failure of a sweep to a counterexample with its cause.

use std::collections::HashMap;

use super::climb::Climb;
use super::debug_output::{locate_answer, precedes_crash};
use super::explain::{Explanation, explain, other_template};
use super::facts::{Fact, plain_fact};
use super::judgement::{Counterexample, FailedRun};
use super::lead::lead;
use super::minimise::{Halt, Minimal, minimise};
use crate::error::{Error, Result};
use crate::language::Solution;
use crate::oracle::diagnose::Diagnosis;
use crate::oracle::diagnose::reply::Reply;
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::solve;
use crate::run::executor::Executor;
use crate::run::observation::{Observation, Reading};
use crate::run::plan::Plan;
use crate::run::sweep::sweep;

/// How many of the cases that passed are remembered, as evidence for the diagnosis.
const REMEMBERED_PASSES: u64 = 200;

/// The failure to shrink, its place in the plan, and what is known of its cause already.
#[derive(Clone)]
struct Suspect {
    failure: Observation,
    index: u64,
    has_debug_output: bool,
    explanation: Option<Explanation>,
}

/// `first` is case `index` of the plan. With an error, the counterexample is the best so far.
/// If there is debug output, `climb` is left as it reads behind that.
pub(super) fn investigate(
    executor: &mut Executor<'_>,
    solution: Option<&Solution>,
    plan: &Plan<'_>,
    climb: &mut Climb,
    first: &Observation,
    index: u64,
) -> (Counterexample, Option<Error>) {
    let plain =
        Suspect { failure: first.clone(), index, has_debug_output: false, explanation: None };
    let suspect = look_behind_output(executor, solution, plan, climb, plain.clone());
    let early_error = suspect.as_ref().err().cloned();
    let suspect = suspect.unwrap_or(plain);
    let is_lenient = executor.workers[0].reading != Reading::Exact;

    let fact = plain_fact(climb);
    let minimal = minimise(
        executor,
        &suspect.failure,
        known_replies(plan, suspect.index, climb, is_lenient || !suspect.has_debug_output),
    );
    let explained = find_cause(executor, &suspect, &minimal, fact.as_ref());
    executor.set_reading(Reading::Exact);

    let mut explanation = explained.clone().unwrap_or(Explanation::NotSought);
    // Who asks for their own cases alone wants to see one of those.
    let step_game = if plan.built_in > 0 {
        lead(climb, &minimal.failure, fact.as_ref(), &mut explanation)
    } else {
        None
    };
    let shown = step_game.unwrap_or(&minimal.failure);
    let in_users_terms =
        |observed: &Observation| FailedRun::new(observed, solution, executor.limits);
    let counterexample = Counterexample {
        failure: in_users_terms(&minimal.failure),
        step_game: step_game.map(in_users_terms),
        step: if plan.built_in > 0 { climb.first_failure().map(|(step, _)| step) } else { None },
        // Behind debug output, the smaller games passed only by a kinder reading than a judge's.
        searched_below: if is_lenient { 0 } else { minimal.searched_below },
        shrinking_ran_out_of_time: matches!(minimal.halt, Some(Halt::OutOfTime)),
        other_failure: minimal.other_failure.as_ref().map(in_users_terms),
        first: first.case.clone(),
        origin: plan.origin(suspect.index),
        original: suspect.failure.case,
        has_debug_output: suspect.has_debug_output || precedes_crash(shown),
        buried_answer: if is_lenient { shown.reply.number() } else { None },
        fact: if plan.built_in > 0 { fact } else { fact.filter(|fact| fact.is_everywhere) },
        explanation,
    };
    (counterexample, early_error.or(explained.err()))
}

/// The cases before `index` passed. The ladder counts if it was read as later runs will be.
fn known_replies(
    plan: &Plan<'_>,
    index: u64,
    climb: &Climb,
    is_read_alike: bool,
) -> HashMap<Case, Reply> {
    let mut known = HashMap::new();
    for index in 0..index.min(REMEMBERED_PASSES) {
        let case = plan.case(index).into_owned();
        let reply = Reply::Number(solve(&case).second);
        known.insert(case, reply);
    }
    if is_read_alike {
        known.extend(climb.observations().map(|seen| (seen.case.clone(), seen.reply)));
    }
    known
}

fn find_cause(
    executor: &mut Executor<'_>,
    suspect: &Suspect,
    minimal: &Minimal,
    fact: Option<&Fact>,
) -> Result<Explanation> {
    if let Some(Halt::Failed(error)) = &minimal.halt {
        return Err(error.clone());
    }
    if let Some(explanation) = &suspect.explanation {
        return Ok(explanation.clone());
    }
    if !minimal.is_steady && !suspect.failure.verdict.is_limit() {
        return Ok(Explanation::Unstable);
    }
    if fact.is_some_and(Fact::says_it_all) {
        return Ok(Explanation::Diagnosed(Diagnosis::Unknown));
    }
    explain(executor, &minimal.failure, minimal.replies.clone())
}

/// Looks behind debug output for a wrong answer. If there is one, the executor is left reading that way.
fn look_behind_output(
    executor: &mut Executor<'_>,
    solution: Option<&Solution>,
    plan: &Plan<'_>,
    climb: &mut Climb,
    plain: Suspect,
) -> Result<Suspect> {
    if let Some(solution) = solution
        && let Some(explanation) = other_template(executor, solution)?
    {
        return Ok(Suspect { explanation: Some(explanation), ..plain });
    }
    let Some(reading) = locate_answer(climb, &plain.failure) else {
        return Ok(plain);
    };
    climb.read_as(reading);
    executor.set_reading(reading);
    let behind = sweep(executor, plan);
    executor.set_reading(Reading::Exact);
    let behind = behind?;
    executor.extra_runs += behind.passed;
    Ok(match behind.failure {
        // Much debug output breaks limits by itself.
        Some(failure) if !failure.verdict.is_limit() => {
            executor.set_reading(reading);
            Suspect { failure, index: behind.passed, has_debug_output: true, explanation: None }
        }
        _ => Suspect {
            has_debug_output: true,
            explanation: Some(Explanation::OnlyDebugOutput),
            ..plain
        },
    })
}
