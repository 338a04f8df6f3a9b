//! The cause of a failure.

use std::collections::HashMap;
use std::time::Duration;

use super::minimise::{Allowance, Halt, TimedRuns};
use crate::error::Result;
use crate::language::Solution;
use crate::language::syntax::Node;
use crate::oracle::diagnose::reply::{Reply, ReplyCache};
use crate::oracle::diagnose::{Diagnosis, diagnose};
use crate::oracle::game::case::Case;
use crate::run::executor::Executor;
use crate::run::observation::{Observation, Reading};
use crate::run::plan::samples;
use crate::run::settings::Stage;

const TIME: Allowance =
    Allowance { usual: Duration::from_secs(30), after_a_limit: Duration::from_secs(3) };

#[derive(Clone, Debug)]
pub(crate) enum Explanation {
    Diagnosed(Diagnosis),
    /// Nothing is wrong but the output round the answer.
    OnlyDebugOutput,
    /// The same input gave different results.
    Unstable,
    /// It fails every sample, and this line prints as another exam's template does.
    OtherTemplate {
        line: usize,
    },
    /// The search for a cause did not finish.
    OutOfTime,
    /// It never started, since the run was cut short.
    NotSought,
}

pub(super) fn explain(
    executor: &mut Executor<'_>,
    failure: &Observation,
    mut known: HashMap<Case, Reply>,
) -> Result<Explanation> {
    known.insert(failure.case.clone(), failure.reply);
    let mut runs = TimedRuns::after(failure, executor, TIME, Stage::Diagnosing);
    let run = &mut |case: &Case| runs.run(case).map(|observed| observed.reply);
    match diagnose(&mut ReplyCache { known, run }, &failure.case) {
        Ok(diagnosis) => Ok(Explanation::Diagnosed(diagnosis)),
        Err(Halt::OutOfTime) => Ok(Explanation::OutOfTime),
        Err(Halt::Failed(error)) => Err(error),
    }
}

/// Recognises a program that reads a count of cases first, and prints `#1 9`. Solutions are only
/// ever given canonical text, so that is told from its code and its failing every sample.
pub(super) fn other_template(
    executor: &mut Executor<'_>,
    solution: &Solution,
) -> Result<Option<Explanation>> {
    let syntax = solution.syntax();
    let is_numbering = |text: &str| {
        let contents = text.trim_start_matches(['f', '$']).get(1..).unwrap_or_default();
        contents.strip_prefix('#').is_some_and(|rest| rest.starts_with(['{', '%', '$', '"', '\'']))
    };
    // The same character may stand for a wall on a board.
    let is_compared = |string: Node<'_>| {
        string.parent().is_some_and(|parent| {
            parent.kind() == "list"
                || parent.children().any(|word| ["==", "!=", "="].contains(&word.text()))
        })
    };
    let Some(numbering) =
        syntax.strings().find(|string| is_numbering(string.text()) && !is_compared(*string))
    else {
        return Ok(None);
    };
    for case in samples() {
        let observed = executor.run(case, executor.impatient_limits())?;
        let is_numbered_once =
            observed.run.stdout.iter().filter(|&&byte| byte == b'#').count() <= 1;
        if is_numbered_once && Reading::LastNumber.reply(&observed.run.stdout).is_right(case) {
            return Ok(None);
        }
    }
    Ok(Some(Explanation::OtherTemplate { line: solution.excerpt.place(numbering.line()).1 }))
}
