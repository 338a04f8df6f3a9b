//! From the first failure of a sweep to a counterexample with its cause.

use std::collections::HashMap;

use super::debug_output::locate_answer;
use super::explain::{Explanation, explain, other_template};
use super::judgement::{Counterexample, FailedRun};
use super::minimise::{Halt, minimise};
use crate::error::{Error, Result};
use crate::game::engine::solve;
use crate::language::Solution;
use crate::run::executor::Executor;
use crate::run::observation::{Observation, Reading};
use crate::run::plan::Plan;
use crate::run::sweep::sweep;
use crate::search::diagnose::reply::Reply;

/// How many of the cases that passed are remembered, as evidence for the diagnosis.
const REMEMBERED_PASSES: u64 = 200;

/// The failure to pursue, its place in the plan, and what is known of its cause already.
struct Lead {
    failure: Observation,
    index: u64,
    has_debug_output: bool,
    explanation: Option<Explanation>,
}

/// `first` is case `index` of the plan. With an error, the counterexample is the best so far.
pub(super) fn investigate(
    executor: &mut Executor<'_>,
    solution: Option<&Solution>,
    plan: &Plan<'_>,
    first: &Observation,
    index: u64,
) -> (Counterexample, Option<Error>) {
    let plain =
        || Lead { failure: first.clone(), index, has_debug_output: false, explanation: None };
    let (lead, lead_error) = match find_lead(executor, solution, plan, plain()) {
        Ok(lead) => (lead, None),
        Err(error) => (plain(), Some(error)),
    };
    let mut known = HashMap::new();
    for index in 0..lead.index.min(REMEMBERED_PASSES) {
        let case = plan.case(index).into_owned();
        let reply = Reply::Number(solve(&case).second);
        known.insert(case, reply);
    }
    let minimal = minimise(executor, &lead.failure, known);

    let explanation = match (&minimal.halt, lead.explanation) {
        (Some(Halt::Failed(error)), _) => Err(error.clone()),
        (_, Some(explanation)) => Ok(explanation),
        _ if !minimal.is_steady && !lead.failure.verdict.is_limit() => Ok(Explanation::Unstable),
        _ => explain(executor, &minimal.failure, minimal.replies),
    };
    let is_lenient = executor.workers[0].reading != Reading::Exact;
    let buried_answer = match minimal.failure.reply {
        Reply::Number(answer) if is_lenient => Some(answer),
        _ => None,
    };
    executor.set_reading(Reading::Exact);
    let in_users_terms =
        |observed: &Observation| FailedRun::new(observed, solution, executor.limits);
    let counterexample = Counterexample {
        failure: in_users_terms(&minimal.failure),
        // Behind debug output, the smaller games passed only by a kinder reading than a judge's.
        searched_below: if is_lenient { 0 } else { minimal.searched_below },
        shrinking_ran_out_of_time: matches!(minimal.halt, Some(Halt::OutOfTime)),
        other_failure: minimal.other_failure.as_ref().map(in_users_terms),
        first: first.case.clone(),
        original: lead.failure.case,
        origin: plan.origin(lead.index),
        has_debug_output: lead.has_debug_output,
        buried_answer,
        explanation: explanation.clone().unwrap_or(Explanation::NotSought),
    };
    (counterexample, lead_error.or(explanation.err()))
}

/// Looks behind debug output for a wrong answer. If there is one, the executor is left reading that way.
fn find_lead(
    executor: &mut Executor<'_>,
    solution: Option<&Solution>,
    plan: &Plan<'_>,
    plain: Lead,
) -> Result<Lead> {
    if let Some(solution) = solution
        && let Some(explanation) = other_template(executor, solution)?
    {
        return Ok(Lead { explanation: Some(explanation), ..plain });
    }
    let Some(reading) = locate_answer(executor, &plain.failure)? else {
        return Ok(plain);
    };
    executor.set_reading(reading);
    let behind = sweep(executor, plan);
    executor.set_reading(Reading::Exact);
    let behind = behind?;
    executor.extra_runs += behind.passed;
    Ok(match behind.failure {
        // Much debug output breaks limits by itself.
        Some(failure) if !failure.verdict.is_limit() => {
            executor.set_reading(reading);
            Lead { failure, index: behind.passed, has_debug_output: true, explanation: None }
        }
        _ => Lead {
            has_debug_output: true,
            explanation: Some(Explanation::OnlyDebugOutput),
            ..plain
        },
    })
}
