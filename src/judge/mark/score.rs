//! Counts the tests that pass, carrying on past a failure.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::input::files::test_set::{Test, curated_tests};
use crate::oracle::game::size::rank;
use crate::oracle::verdict::Verdict;
use crate::run::executor::Executor;
use crate::run::plan::Plan;
use crate::run::settings::Stage;

/// A program that ended no game of the steps is given up once this many tests have all timed out.
const HOPELESS: usize = 12;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Score {
    pub passed: usize,
    pub of: usize,
    pub failed: Vec<String>,
    /// How many of the failed tests got no run, since the program ended no game at all.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub cut_short: usize,
    /// Whether any test crashed or broke a limit.
    #[serde(skip)]
    pub had_a_crash_or_limit: bool,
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
pub(crate) fn zero(plan: &Plan<'_>) -> Score {
    let failed: Vec<_> = tests_of(plan).into_iter().map(|test| test.name).collect();
    Score { of: failed.len(), failed, ..Score::default() }
}

/// Each test that runs gets the whole time limit. They run smallest first, so that their order
/// decides nothing. `ended_a_game` says whether any game of the steps ended in time.
pub(crate) fn score(
    executor: &mut Executor<'_>,
    plan: &Plan<'_>,
    ended_a_game: bool,
) -> Result<Score> {
    (executor.progress)(Stage::Scoring);
    let tests = tests_of(plan);
    let mut order = Vec::from_iter(0..tests.len());
    order.sort_by_cached_key(|&index| (rank(&tests[index].case), tests[index].case.to_string()));

    let mut score = Score { of: tests.len(), ..Score::default() };
    let (mut passes, mut timeouts) = (vec![false; tests.len()], 0);
    for (done, index) in order.into_iter().enumerate() {
        if !ended_a_game && done == HOPELESS && timeouts == done {
            score.cut_short = tests.len() - done;
            break;
        }
        let mut observed = executor.run(&tests[index].case, executor.limits)?;
        // To confirm a timeout, the whole class has to wait. Once is enough to rule out a busy machine.
        let times_out_again = timeouts > 0 && observed.verdict == Verdict::TimeLimit;
        if !observed.passed() && !times_out_again {
            observed = executor.confirm(observed)?;
        }
        if observed.verdict == Verdict::TimeLimit {
            timeouts += 1;
            executor.launcher.stop_resident();
        }
        passes[index] = observed.passed();
        score.had_a_crash_or_limit |=
            !observed.passed() && observed.verdict != Verdict::WrongAnswer;
    }
    for (test, passed) in tests.into_iter().zip(passes) {
        if passed {
            score.passed += 1;
        } else {
            score.failed.push(test.name);
        }
    }
    Ok(score)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::game::engine::answer;
    use crate::run::pretence::{self, ends, prints};
    use crate::run::process::End;

    fn test_on(side: usize) -> Test {
        Test { name: side.to_string(), case: format!("{side}/0/1/1 L").parse().unwrap() }
    }

    /// The score of a program that hangs on the smallest boards, and needs all its time on the others.
    fn score_of(tests: &[Test], hangs_up_to: u8, ended_a_game: bool) -> Score {
        let whole_limit = pretence::executor(|_| prints(0)).limits.cpu;
        let program = pretence::launch(move |start| {
            let is_in_time = start.case.side() > hangs_up_to && start.limits.cpu == whole_limit;
            Ok(if is_in_time { prints(answer(start.case)) } else { ends(End::OutOfTime) })
        });
        let plan = Plan { tests, ..Plan::EMPTY };
        score(&mut pretence::executor_of(program), &plan, ended_a_game).unwrap()
    }

    #[test]
    fn a_test_that_hangs_costs_no_other_in_any_order() {
        let mut tests = [2, 3, 4, 5, 6].map(test_on);
        for _ in 0..tests.len() {
            tests.rotate_left(1);
            let score = score_of(&tests, 2, false);
            assert_eq!((score.passed, score.cut_short, score.failed), (4, 0, vec!["2".into()]));
        }
    }

    #[test]
    fn a_program_is_given_up_only_if_it_has_ended_no_game() {
        let tests = Vec::from_iter((2..22).rev().map(test_on));
        let counts = |hangs_up_to, ended_a_game| {
            let score = score_of(&tests, hangs_up_to, ended_a_game);
            (score.passed, score.cut_short)
        };
        assert_eq!(counts(100, false), (0, 20 - HOPELESS));
        assert_eq!(counts(20, true), (1, 0));
        assert_eq!(counts(12, false), (9, 0));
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
