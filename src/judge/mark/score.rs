//! Counts the tests that pass, carrying on past a failure.

use std::collections::BTreeSet;
use std::time::Duration;

use super::built_in::BUILT_IN_TESTS;
use super::habit::{Habit, habits_hiding_the_answer};
use crate::error::Result;
use crate::files::test_set::Test;
use crate::judge::program::RunningSolution;
use crate::oracle::game::case::Case;
use crate::oracle::store::digest::digest;
use crate::oracle::verdict::Verdict;
use crate::process::Limits;
use crate::run::observation::{Observation, Reading};
use crate::run::plan::Plan;
use crate::run::settings::Stage;

/// A program that ended no game of the steps is given up once this many tests have all broken a limit.
const HOPELESS: usize = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Score {
    pub of: usize,
    pub failed: Vec<String>,
    /// How many of the failed tests got no run, since the program ended no game at all.
    pub cut_short: usize,
    /// Whether the tests are the user's.
    pub are_own: bool,
    /// What was overlooked in the tests that pass.
    pub habits: BTreeSet<Habit>,
    /// Whether any test crashed or broke a limit.
    pub had_a_crash_or_limit: bool,
}

fn tests_of<'a>(plan: &Plan<'a>) -> &'a [Test] {
    if plan.tests.is_empty() { &BUILT_IN_TESTS } else { plan.tests }
}

impl Score {
    /// For a program that is known to pass every test.
    pub fn full(plan: &Plan<'_>) -> Self {
        Self { of: tests_of(plan).len(), are_own: !plan.tests.is_empty(), ..Self::default() }
    }

    /// For a program that does not build.
    pub fn zero(plan: &Plan<'_>) -> Self {
        let failed = tests_of(plan).iter().map(|test| test.name.clone()).collect();
        Self { failed, ..Self::full(plan) }
    }

    pub fn passed(&self) -> usize {
        self.of - self.failed.len()
    }

    /// The names of built-in tests mean nothing to a teacher or a learner.
    pub fn failed_own_tests(&self) -> &[String] {
        if self.are_own { &self.failed } else { &[] }
    }
}

/// `ended_a_game` says whether any game of the steps ended within the limits.
pub(crate) fn score(
    program: &mut RunningSolution<'_>,
    plan: &Plan<'_>,
    ended_a_game: bool,
) -> Result<Score> {
    (program.executor.progress)(Stage::Scoring);
    let tests = tests_of(plan);
    // The order in which they were given decides nothing, and large games come as early as small ones.
    let mut order = Vec::from_iter(0..tests.len());
    order.sort_by_cached_key(|&index| digest([tests[index].case.to_string().as_bytes()]));

    let (mut score, mut passes) = (Score::full(plan), vec![false; tests.len()]);
    let mut tester = Tester::new(program);
    let mut is_hopeless = !ended_a_game;
    for (done, index) in order.into_iter().enumerate() {
        if is_hopeless && done == HOPELESS {
            score.cut_short = tests.len() - done;
            break;
        }
        let observed = tester.run(&tests[index].case)?;
        is_hopeless &= observed.verdict.is_limit();
        if let Some(habits) = tester.pass(&observed) {
            passes[index] = true;
            score.habits.extend(habits);
        }
        score.had_a_crash_or_limit |=
            !observed.passed() && observed.verdict != Verdict::WrongAnswer;
    }
    let failed = tests.iter().zip(passes).filter(|(_, passed)| !passed);
    score.failed = failed.map(|(test, _)| test.name.clone()).collect();
    Ok(score)
}

/// Runs the tests of one program, and spends little on failures of a kind that is already certain.
struct Tester<'a, 'p> {
    program: &'a mut RunningSolution<'p>,
    /// The verdicts that a fresh process has shown, with the whole time limit where it needed that.
    confirmed: BTreeSet<Verdict>,
    limits_broken: u32,
    /// The most CPU time that a test has taken and still ended.
    slowest: Duration,
}

impl<'a, 'p> Tester<'a, 'p> {
    fn new(program: &'a mut RunningSolution<'p>) -> Self {
        let limits_broken = program.has_surely_broken_a_limit().into();
        Self { program, confirmed: BTreeSet::new(), limits_broken, slowest: Duration::ZERO }
    }

    /// The habits with which a run passes, or `None` if it fails.
    fn pass(&self, observed: &Observation) -> Option<Vec<Habit>> {
        let RunningSolution { settings, answer_place, solution, .. } = &*self.program;
        if observed.passed() || settings.is_strict {
            return observed.passed().then(Vec::new);
        }
        habits_hiding_the_answer(observed, answer_place.unwrap_or(Reading::LAST_NUMBER), *solution)
    }

    fn run(&mut self, case: &Case) -> Result<Observation> {
        let observed = if self.limits_broken == 0 {
            self.run_patiently(case)?
        } else {
            let limits = self.short_limits();
            self.program.executor.launcher.stop_resident();
            self.program.executor.run(case, limits)?
        };
        if observed.verdict.is_limit() {
            self.limits_broken += 1;
        } else {
            self.slowest = self.slowest.max(observed.run.cpu.unwrap_or_default());
        }
        Ok(observed)
    }

    fn run_patiently(&mut self, case: &Case) -> Result<Observation> {
        let limits = self.program.executor.patience.usual_limits();
        let observed = self.program.executor.run(case, limits)?;
        if self.pass(&observed).is_some() || self.confirmed.contains(&observed.verdict) {
            return Ok(observed);
        }
        let (suspected, executor) = (observed.verdict, &mut self.program.executor);
        let last_word = executor.confirm(observed)?;
        if last_word.verdict == suspected {
            self.confirmed.insert(suspected);
        } else {
            executor.launcher.stop_resident();
        }
        Ok(last_word)
    }

    /// One second, then a half, a third and so on, so that even hundreds of tests that hang take
    /// seconds. A program that is slow to start, or slow on large games, still gets what it needs.
    fn short_limits(&self) -> Limits {
        const LEAST_CPU: Duration = Duration::from_millis(40);
        const LEAST_WALL: Duration = Duration::from_millis(150);
        let time = (Duration::from_secs(1) / self.limits_broken).max(3 * self.slowest);
        let limits = self.program.executor.limits.shortened(time.max(LEAST_CPU));
        Limits { wall: limits.wall.max(LEAST_WALL), ..limits }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::sync::Mutex;

    use super::*;
    use crate::oracle::game::engine::answer;
    use crate::process::{End, Launch, Run};
    use crate::run::pretence::{self, ends, prints};
    use crate::run::settings::Settings;

    fn tests_on(sides: impl Iterator<Item = u8>) -> Vec<Test> {
        let test = |side| Test {
            name: format!("{side}"),
            case: format!("{side}/0/1/200 L").parse().unwrap(),
        };
        sides.map(test).collect()
    }

    /// It hangs on the smallest boards, and needs this much CPU time on the others.
    fn program(hangs_up_to: u8, milliseconds: u64) -> Launch {
        let cpu = Duration::from_millis(milliseconds);
        pretence::launch(move |start| {
            if start.case.side() <= hangs_up_to || start.limits.cpu < cpu {
                return Ok(ends(End::OutOfTime));
            }
            Ok(Run { cpu: Some(cpu), wall: cpu, ..prints(answer(start.case)) })
        })
    }

    fn score_of(program: &Launch, tests: &[Test], ended_a_game: bool) -> Score {
        let (executor, settings) = (pretence::executor_of(program.clone()), Settings::default());
        let mut program = RunningSolution::new(executor, None, &settings);
        score(&mut program, &Plan { tests, ..Plan::EMPTY }, ended_a_game).unwrap()
    }

    #[test]
    fn a_program_that_does_not_build_fails_every_test_and_only_own_ones_are_named() {
        let own = Score::zero(&Plan { tests: &tests_on(2..4), ..Plan::EMPTY });
        assert_eq!((own.passed(), own.of), (0, 2));
        assert_eq!(own.failed_own_tests(), ["2", "3"]);
        let built_in = Score::zero(&Plan::EMPTY);
        assert_eq!((built_in.passed(), built_in.of), (0, 50));
        assert!(built_in.failed_own_tests().is_empty());
    }

    #[test]
    fn only_a_crash_or_a_broken_limit_is_noted_as_one() {
        let noted = |run: fn(&Case) -> Run| {
            let program = pretence::program(run);
            score_of(&program, &tests_on(2..4), true).had_a_crash_or_limit
        };
        assert!(!noted(|case| prints(answer(case))) && !noted(|_| prints(0)));
        assert!(noted(|_| ends(End::Exited(1))) && noted(|_| ends(End::OutOfTime)));
    }

    #[test]
    fn a_timeout_that_does_not_come_again_vouches_for_no_later_one() {
        let seen = Mutex::new(HashSet::new());
        let program = pretence::program(move |case| {
            let is_first_try = seen.lock().unwrap().insert(case.clone());
            if is_first_try { ends(End::OutOfTime) } else { prints(answer(case)) }
        });
        assert_eq!(score_of(&program, &tests_on(2..5), true).passed(), 3);
    }

    #[test]
    fn a_short_limit_leaves_time_to_wait_for_the_machine() {
        let program = program(100, 1);
        score_of(&program, &tests_on(2..60), true);
        let last = pretence::log(&program).pop().unwrap().limits;
        assert_eq!([last.cpu, last.wall].map(|time| time.as_millis()), [40, 150]);
    }

    #[test]
    fn a_slow_program_gets_the_whole_limit_until_it_breaks_it() {
        assert_eq!(score_of(&program(0, 4_900), &tests_on(2..9), true).passed(), 7);
    }

    #[test]
    fn the_order_of_the_tests_decides_nothing() {
        let mut tests = tests_on(2..12);
        let runs = |tests: &[Test]| {
            let program = program(4, 700);
            let passed = score_of(&program, tests, true).passed();
            let log = pretence::log(&program).into_iter();
            (passed, Vec::from_iter(log.map(|run| (run.case, run.limits.cpu))))
        };
        let first = runs(&tests);
        for _ in 1..tests.len() {
            tests.rotate_left(1);
            assert_eq!(runs(&tests), first);
        }
    }

    #[test]
    fn many_tests_that_hang_take_seconds_and_cost_no_other() {
        let program = program(50, 20);
        assert_eq!(score_of(&program, &tests_on(2..101), true).passed(), 50);
        let hangs = pretence::log(&program).into_iter().filter(|run| run.case.side() <= 50);
        assert!(hangs.map(|run| run.limits.cpu).sum::<Duration>() < Duration::from_secs(12));
    }

    #[test]
    fn a_program_is_given_up_only_if_it_has_ended_no_game() {
        let counts = |hangs_up_to, ended_a_game| {
            let score = score_of(&program(hangs_up_to, 1), &tests_on(2..22), ended_a_game);
            (score.passed(), score.cut_short)
        };
        assert_eq!(counts(100, false), (0, 20 - HOPELESS));
        assert_eq!(counts(20, true), (1, 0));
        assert_eq!(counts(8, false), (13, 0));
    }
}
