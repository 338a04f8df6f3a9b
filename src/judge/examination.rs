//! One built program on its way to a verdict.

use std::borrow::Cow;
use std::time::Instant;

use super::investigate::{Failure, find_cause};
use super::judgement::{Conclusion, Judgement, Tally};
use super::likely_slips::likely_slips;
use super::mark::built_in::BUILT_IN_TESTS;
use super::mark::score::{Score, score};
use super::other_builds::{FailingBuild, failing_build};
use super::program::RunningSolution;
use super::{long_games, machine, sanitizer, undefined};
use crate::coverage::situations::Coverage;
use crate::error::Result;
use crate::language::Solution;
use crate::oracle::finding::cause::Cause;
use crate::oracle::finding::program::Reply;
use crate::oracle::finding::steps::Steps;
use crate::oracle::finding::{Finding, Focus, investigate};
use crate::oracle::game::case::Case;
use crate::oracle::verdict::Verdict;
use crate::run::executor::Executor;
use crate::run::observation::Observation;
use crate::run::plan::{Origin, Plan};
use crate::run::settings::Stage;
use crate::run::sweep::{self, Sweep};

/// Enough for the curated cases, which the shrinker tries first.
const PASSES_REMEMBERED: u64 = 200;
/// How many of the user's own cases are run in a build with checks, whatever is in them.
const OWN_CASES_CHECKED: usize = 32;

pub(super) struct Examination<'a> {
    pub program: RunningSolution<'a>,
    pub plan: Plan<'a>,
    /// Each stage adds to it, so an error takes away only what was still to come.
    pub judgement: &'a mut Judgement,
}

impl<'a> Examination<'a> {
    pub fn run(&mut self, started: Instant) -> Result<()> {
        let mut sweep = Sweep::default();
        let concluded = self.reach_a_conclusion(&mut sweep, started);
        // The cases that passed before an interrupt still count.
        self.judgement.tally = self.tally(&sweep);
        concluded?;
        self.look_for_undefined_behaviour()?;
        self.add_hints()?;
        self.mark_if_asked()
    }

    /// The plan, the ladder, the tests of a mark, and then further games for as long as the user has asked.
    fn reach_a_conclusion(&mut self, sweep: &mut Sweep, started: Instant) -> Result<()> {
        let settings = self.program.settings;
        if self.fails_with_timeouts_deferred(sweep)? {
            return Ok(());
        }
        self.sweep_the_plan(sweep)?;
        if sweep.failure.is_some() {
            return self.fail_on(sweep, None);
        }

        let wants_more = self.plan.built_in > 0 || settings.duration.is_some() || settings.marks;
        let steps = if wants_more { self.program.climb()? } else { Steps::default() };
        if let Some((_, played)) = steps.first_failure() {
            let observed = self.program.observe(played)?;
            self.rule_out_the_machine(&observed)?;
            return self.fail(Failure { played: played.clone(), origin: Origin::Ladder, steps });
        }

        // The user's own tests are in the plan already.
        if settings.marks && self.plan.tests.is_empty() {
            let marking = Plan { tests: &BUILT_IN_TESTS, ..Plan::EMPTY };
            if let Some(observed) = sweep::sweep(&mut self.program.executor, &marking)?.failure {
                self.rule_out_the_machine(&observed)?;
                let played = self.program.remember(observed);
                return self.fail(Failure { played, origin: Origin::Marking, steps });
            }
        }

        if let Some(duration) = settings.duration {
            sweep.play_on(&mut self.program.executor, &mut self.plan, started, duration)?;
        }
        if sweep.failure.is_some() {
            return self.fail_on(sweep, Some(steps));
        }
        self.judgement.conclusion = Conclusion::Accepted(steps);
        Ok(())
    }

    /// Sweeps the plan, and investigates a failure, with only the game that is shown given the whole
    /// time limit. If that game then ends, the program is slow and not endless, and nothing is concluded.
    fn fails_with_timeouts_deferred(&mut self, sweep: &mut Sweep) -> Result<bool> {
        self.program.executor.patience.defers_timeouts = true;
        self.sweep_the_plan(sweep)?;
        let investigated = if sweep.failure.is_some() { self.fail_on(sweep, None) } else { Ok(()) };
        let has_failed = self.judgement.finding().is_some_and(Finding::is_confirmed);
        self.program.executor.patience.defers_timeouts = false;
        if !has_failed {
            self.judgement.conclusion = Conclusion::Unjudged;
            self.program.forget_suspicions();
        }
        investigated.map(|()| has_failed)
    }

    fn sweep_the_plan(&mut self, sweep: &mut Sweep) -> Result<()> {
        let RunningSolution { executor, settings, .. } = &mut self.program;
        sweep.resume(executor, &self.plan)?;
        if let Some(failure) = &sweep.failure
            && machine::grant_home_if_needed(executor, failure, settings)?
        {
            sweep.resume(executor, &self.plan)?;
        }
        Ok(())
    }

    /// The ladder is climbed, unless its `steps` are given.
    fn fail_on(&mut self, sweep: &Sweep, steps: Option<Steps>) -> Result<()> {
        let observed = sweep.failure.clone().expect("the sweep has failed");
        self.rule_out_the_machine(&observed)?;
        let passed = (0..sweep.passed.min(PASSES_REMEMBERED)).map(|index| self.plan.case(index));
        self.program.passed.extend(passed.map(Cow::into_owned));
        let played = self.program.remember(observed);
        // After an error there are no steps, but the failure still stands.
        let steps = steps.unwrap_or_else(|| self.program.climb().unwrap_or_default());
        self.fail(Failure { played, origin: self.plan.origin(sweep.passed), steps })
    }

    fn fail(&mut self, failure: Failure) -> Result<()> {
        let (finding, origin) = find_cause(&mut self.program, &self.plan, failure);
        self.judgement.may_differ_next_time |=
            finding.steps.games().any(|it| it.reply == Reply::Broken);
        self.judgement.conclusion = Conclusion::Failed(finding.into(), origin);
        self.program.check()
    }

    /// An error if the failure is due to this machine, and not to the solution.
    fn rule_out_the_machine(&mut self, failure: &Observation) -> Result<()> {
        let RunningSolution { executor, solution, settings, .. } = &mut self.program;
        machine::acquit(executor, *solution, failure, settings)
    }

    fn tally(&self, sweep: &Sweep) -> Tally {
        let cases = sweep.passed + u64::from(self.judgement.finding().is_some());
        let further = sweep.passed.saturating_sub(self.plan.usual_len());
        let earlier = self.plan.earlier.len();
        Tally {
            cases,
            further: self.program.settings.duration.map(|_| further),
            runs: cases + self.program.executor.extra_runs,
            coverage: sweep.coverage,
            was_resident: self.program.executor.launcher.is_resident(),
            fixed: if self.plan.covers_earlier(sweep.passed) { earlier } else { 0 },
        }
    }

    fn solution_to_check(&self) -> Option<&'a Solution> {
        self.program.solution.filter(|it| self.program.settings.sanitizes && it.has_sanitizers())
    }

    fn look_for_undefined_behaviour(&mut self) -> Result<()> {
        let Some(solution) = self.solution_to_check() else { return Ok(()) };
        let was_stopped = self.judgement.finding().is_some_and(|it| it.counterexample.was_stopped);
        if was_stopped || self.judgement.blames_undefined_behaviour() {
            return Ok(());
        }
        (self.program.executor.progress)(Stage::Sanitizing);
        let mut cases = cases_to_check(&self.plan);
        let inspection = undefined::inspect(solution, &cases, &mut self.program.executor.workers)?;
        let undefined = inspection.undefined.as_ref();
        let is_suspect = undefined.is_some() || inspection.gave_a_wrong_answer;
        let mut further_games = 0;
        if is_suspect && self.is_accepted() && !self.plan.has_own_cases_only() {
            further_games = self.play_long_games()?;
        }
        if is_suspect && self.is_accepted() {
            cases.extend(undefined.map(|undefined| &undefined.case));
            self.try_other_builds(solution, &cases)?;
        }
        if !self.judgement.blames_undefined_behaviour() {
            let passed = self.is_accepted().then_some(self.judgement.tally.cases + further_games);
            self.judgement.warnings.extend(undefined.map(|it| it.warning(solution, passed)));
        }
        self.judgement.warnings.extend(inspection.gaps);
        Ok(())
    }

    fn is_accepted(&self) -> bool {
        self.judgement.verdict() == Verdict::Accepted
    }

    /// Returns how many of them passed.
    fn play_long_games(&mut self) -> Result<u64> {
        let games = long_games::play(&mut self.program.executor, self.plan.seed)?;
        self.judgement.tally.runs += games.passed;
        if let Some(observed) = games.failure {
            self.rule_out_the_machine(&observed)?;
            let (played, steps) = (self.program.remember(observed), self.judgement.steps().clone());
            self.fail(Failure { played, origin: Origin::Checks, steps })?;
        }
        Ok(games.passed)
    }

    fn try_other_builds(&mut self, solution: &Solution, cases: &[&Case]) -> Result<()> {
        let executor = &mut self.program.executor;
        let Some(FailingBuild { name, executable, failure }) =
            failing_build(solution, cases, executor.worker())?
        else {
            return Ok(());
        };
        let (steps, origin) = (self.judgement.steps().clone(), self.plan.origin_of(&failure.case));
        // The program fails in this build, so its earlier counterexamples do not count as fixed.
        self.judgement.tally.fixed = 0;

        // A run with few `--cases` may have skipped this case. If the judge's build fails it too,
        // it is an ordinary failure.
        let in_the_judges = executor.run_to_confirm(&failure.case, false)?;
        if !in_the_judges.passed() {
            let played = self.program.remember(in_the_judges);
            return self.fail(Failure { played, origin, steps });
        }

        let settings = self.program.settings;
        let executor = Executor::new(Some(solution), &executable, settings, executor.progress)?;
        let mut other = RunningSolution::new(executor, Some(solution), settings);
        other.known_causes.push(Cause::OtherBuild(name));
        let played = other.remember(failure);
        let mut finding = investigate(&mut other, &played, Steps::default(), Focus::GivenFailure);
        // The mark is earned in the judge's build.
        finding.steps = steps;
        self.judgement.tally.runs += other.executor.extra_runs;
        self.judgement.may_differ_next_time = true;
        self.judgement.conclusion = Conclusion::Failed(finding.into(), origin);
        other.check()
    }

    /// What the source says that may explain a failure.
    fn add_hints(&mut self) -> Result<()> {
        if let Some(solution) = self.program.solution
            && self.judgement.finding().is_some()
        {
            self.judgement.warnings.extend(solution.hints());
            self.judgement.warnings.extend(likely_slips(solution)?);
        }
        Ok(())
    }

    fn mark_if_asked(&mut self) -> Result<()> {
        if !self.program.settings.marks {
            return Ok(());
        }
        let score = if self.is_accepted() {
            Score::full(&self.plan)
        } else {
            let ended_a_game = self.judgement.steps().games().any(|it| !it.verdict.is_limit());
            score(&mut self.program, &self.plan, ended_a_game)?
        };
        self.judgement.may_differ_next_time |= score.had_a_crash_or_limit;
        self.judgement.score = Some(score);
        Ok(())
    }
}

fn cases_to_check<'a>(plan: &Plan<'a>) -> Vec<&'a Case> {
    let mut cases = Vec::new();
    // A warning quotes its input, which must not be a test that students are not to see.
    if !plan.hides_tests {
        let own = plan.earlier.iter().chain(plan.tests.iter().map(|test| &test.case));
        // The build with checks starts slowly, so after the first few tests it gets only those that
        // add a new situation.
        let mut coverage = Coverage::default();
        for case in own {
            let before = coverage;
            coverage.add(case);
            if cases.len() < OWN_CASES_CHECKED || coverage != before {
                cases.push(case);
            }
        }
    }
    if !plan.has_own_cases_only() {
        cases.extend(sanitizer::cases());
    }
    cases
}
