//! Counts the tests that pass, carrying on past a failure.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::input::files::export::curated_tests;
use crate::input::files::test_set::Test;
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
    /// Whether any test crashed or broke a limit.
    #[serde(skip)]
    pub had_breakdown: bool,
}

impl Score {
    /// The names of built-in cases mean nothing to a learner.
    pub fn failed_users_tests(&self) -> Vec<&str> {
        let built_in: HashSet<_> = curated_tests().map(|test| test.name).collect();
        self.failed.iter().filter(|name| !built_in.contains(*name)).map(String::as_str).collect()
    }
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
        let is_hopeless = score.passed == 0 && score.cut_short >= HOPELESS;
        let verdict = if is_hopeless {
            Verdict::TimeLimit
        } else {
            executor.settle(&case, has_timed_out)?.verdict
        };
        score.of += 1;
        score.had_breakdown |= ![Verdict::Accepted, Verdict::WrongAnswer].contains(&verdict);
        if verdict == Verdict::Accepted {
            score.passed += 1;
        } else {
            score.failed.push(name);
        }
        if verdict == Verdict::TimeLimit {
            score.cut_short += usize::from(has_timed_out);
            has_timed_out = true;
        }
    }
    Ok(score)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;
    use crate::oracle::game::engine::answer;
    use crate::run::pretence::{self, ends, prints};
    use crate::run::process::End;

    #[test]
    fn a_program_that_times_out_is_given_up_only_if_it_has_passed_nothing() {
        let runs = |passing_runs: usize| {
            let runs = AtomicUsize::new(0);
            let executor = &mut pretence::executor(move |case| {
                let passes = runs.fetch_add(1, Relaxed) < passing_runs;
                if passes { prints(answer(case)) } else { ends(End::OutOfTime) }
            });
            let plan = Plan { earlier: &[], tests: &[], built_in: 0, seed: 0 };
            score(executor, &plan, Verdict::TimeLimit).unwrap();
            pretence::log(&executor.routes.fresh).len()
        };
        assert_eq!([runs(0), runs(1)], [HOPELESS, curated_tests().count()]);
    }

    #[test]
    fn only_the_users_own_tests_are_named() {
        let failed = vec![curated_tests().next().unwrap().name, "mine".to_owned()];
        assert_eq!(Score { failed, ..Score::default() }.failed_users_tests(), ["mine"]);
    }

    #[test]
    fn the_json_mentions_short_runs_only_if_there_were_any() {
        let json = |cut_short| serde_json::to_string(&Score { cut_short, ..Score::default() });
        assert_eq!(json(0).unwrap(), r#"{"passed":0,"of":0,"failed":[]}"#);
        assert_eq!(json(2).unwrap(), r#"{"passed":0,"of":0,"failed":[],"cut_short":2}"#);
    }
}
