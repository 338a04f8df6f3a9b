//! Counts the tests that pass, carrying on past a failure.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::files::export::curated_tests;
use crate::files::test_set::Test;
use crate::run::executor::Executor;
use crate::run::plan::Plan;
use crate::run::settings::Stage;
use crate::run::verdict::Verdict;

/// A program that times out this often, and has passed nothing, is not run again.
const HOPELESS: usize = 12;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Score {
    pub passed: usize,
    pub of: usize,
    pub failed: Vec<String>,
    /// How many of the failed tests got less than the time limit, or no run, after the first timeout.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub cut_short: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

fn tests_of(plan: &Plan<'_>) -> Vec<Test> {
    if plan.tests.is_empty() { curated_tests().collect() } else { plan.tests.to_vec() }
}

/// The score of a program that does not build.
pub(super) fn zero(plan: &Plan<'_>) -> Score {
    let failed: Vec<_> = tests_of(plan).into_iter().map(|test| test.name).collect();
    Score { of: failed.len(), failed, ..Score::default() }
}

pub(super) fn score(
    executor: &mut Executor<'_>,
    plan: &Plan<'_>,
    verdict: Verdict,
) -> Result<Score> {
    (executor.progress)(Stage::Scoring);
    let mut score = Score::default();
    let mut has_timed_out = verdict == Verdict::TimeLimit;
    for Test { name, case } in tests_of(plan) {
        let verdict = if score.passed == 0 && score.cut_short >= HOPELESS {
            Verdict::TimeLimit
        } else {
            let limits =
                if has_timed_out { executor.impatient_limits() } else { executor.quick_limits };
            match executor.run(&case, limits)? {
                observed
                    if observed.passed()
                        || has_timed_out && observed.verdict == Verdict::TimeLimit =>
                {
                    observed.verdict
                }
                suspect => executor.confirm(suspect)?.verdict,
            }
        };
        score.of += 1;
        score.passed += usize::from(verdict == Verdict::Accepted);
        score.failed.extend((verdict != Verdict::Accepted).then_some(name));
        score.cut_short += usize::from(has_timed_out && verdict == Verdict::TimeLimit);
        has_timed_out |= verdict == Verdict::TimeLimit;
    }
    Ok(score)
}
