//! A solution in its processes, as the [`Program`] that an investigation plays.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use super::extra_output::extra_output;
use super::played::played;
use super::{machine, sanitizer};
use crate::error::{Error, Result};
use crate::language::Solution;
use crate::oracle::cases::ladder::is_modest;
use crate::oracle::finding::cause::Cause;
use crate::oracle::finding::program::{Certainty, Phase, Played, Program};
use crate::oracle::finding::steps::{Steps, climb};
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::answer;
use crate::oracle::phrase::phrase;
use crate::oracle::shrink::{Budget, Stop};
use crate::oracle::verdict::Verdict;
use crate::process::Limits;
use crate::run::executor::Executor;
use crate::run::observation::{Observation, Reading};
use crate::run::settings::{Settings, Stage};

/// A run that breaks a limit is slow and tells little, so its time counts this many times over.
const COST_OF_A_BROKEN_LIMIT: u32 = 10;
/// However short such runs are, a phase ends after this many.
const MOST_BROKEN_LIMITS: usize = 8;
/// The runs that nearly always suffice. A large game needs thousands to be sure that no edit helps,
/// and those are worth waiting for only if the program is quick.
const USUAL_RUNS: usize = 700;
const TIME_FOR_MORE_RUNS: Duration = Duration::from_secs(5);

pub(crate) struct RunningSolution<'a> {
    pub executor: Executor<'a>,
    /// A command has none.
    pub solution: Option<&'a Solution>,
    pub settings: &'a Settings,
    /// Causes that were found before the investigation, and hold of any input that it may show.
    pub known_causes: Vec<Cause>,
    /// Where its answer is, if it prints more than that.
    pub answer_place: Option<Reading>,
    /// The runs that [`Program::confirm`] made, with all of their output.
    confirmed: HashMap<Case, Observation>,
    /// The games that have passed by the answer alone, which a search need not play again.
    pub passed: HashSet<Case>,
    phase: Phase,
    runs_in_phase: usize,
    broken_limits_in_phase: usize,
    time_left: Duration,
    /// Once the tool itself has failed, nothing more is run.
    error: Option<Error>,
}

impl<'a> RunningSolution<'a> {
    pub fn new(
        mut executor: Executor<'a>,
        solution: Option<&'a Solution>,
        settings: &'a Settings,
    ) -> Self {
        executor.launcher.blame = machine::blame(solution, settings);
        Self {
            executor,
            solution,
            settings,
            known_causes: Vec::new(),
            answer_place: None,
            confirmed: HashMap::new(),
            passed: HashSet::new(),
            phase: Phase::Climbing,
            runs_in_phase: 0,
            broken_limits_in_phase: 0,
            time_left: Duration::MAX,
            error: None,
        }
    }

    /// The error that stopped a phase, if one did.
    pub fn check(&self) -> Result<()> {
        self.error.clone().map_or(Ok(()), Err)
    }

    pub fn climb(&mut self) -> Result<Steps> {
        // Right programs climb the ladder too, so these runs are not counted as the work of finding
        // a cause.
        let runs_before = self.executor.extra_runs;
        let steps = climb(self);
        self.executor.extra_runs = runs_before;
        self.check().map(|()| steps)
    }

    /// Takes note of a run that was the last word on its case, or a timeout that is deferred.
    pub fn remember(&mut self, observed: Observation) -> Played {
        self.executor.patience.has_timed_out |= observed.verdict == Verdict::TimeLimit;
        if self.executor.defers(&observed) {
            return self.describe(&observed, Certainty::Unconfirmed);
        }
        let played = self.describe(&observed, Certainty::Certain);
        self.confirmed.insert(observed.case.clone(), observed);
        played
    }

    /// Starts afresh, after a game that was taken never to end has ended.
    pub fn forget_suspicions(&mut self) {
        self.executor.forget_timeouts();
        self.known_causes.clear();
        self.answer_place = None;
    }

    pub fn has_surely_broken_a_limit(&self) -> bool {
        self.confirmed.values().any(|observed| observed.verdict.is_limit())
    }

    /// The whole of the run that is the last word on a game.
    pub fn observe(&mut self, played: &Played) -> Result<Observation> {
        if !self.confirmed.contains_key(&played.case) {
            let observed = self.last_word(played)?;
            self.remember(observed);
        }
        Ok(self.confirmed[&played.case].clone())
    }

    fn describe(&self, observed: &Observation, mut certainty: Certainty) -> Played {
        let reading = self.executor.reading();
        // On a large game, debug output breaks limits by itself.
        if reading != Reading::Exact && observed.verdict.is_limit() && !is_modest(&observed.case) {
            certainty = Certainty::CutShort;
        }
        let mut played = played(observed, reading, self.solution, self.executor.limits);
        if observed.verdict == Verdict::TimeLimit && certainty != Certainty::Certain {
            played.actual = phrase!("(it ran on, and was stopped)", "(끝나지 않아 중간에 멈춤)");
        }
        Played { certainty, ..played }
    }

    /// The few large games of the ladder always get the time that a slow program needs.
    fn limits_for(&self, case: &Case) -> Limits {
        if self.phase == Phase::Climbing && !is_modest(case) {
            self.executor.patience.first_limits()
        } else {
            self.executor.patience.limits_for(case)
        }
    }

    fn run(&mut self, case: &Case) -> Result<Observation> {
        match self.phase {
            Phase::Climbing => {}
            Phase::Diagnosing => (self.executor.progress)(Stage::Diagnosing),
            Phase::Shrinking => (self.executor.progress)(Stage::Shrinking),
            // Some faults, such as a set's order, vary only from one process to the next. A
            // resident runner would hide them.
            Phase::Repeating => return self.executor.run_fresh(case),
        }
        self.executor.run(case, self.limits_for(case))
    }

    fn last_word(&mut self, played: &Played) -> Result<Observation> {
        if played.verdict == Verdict::TimeLimit {
            return self.executor.run_alone(&played.case);
        }
        self.executor.run_to_confirm(&played.case, played.certainty == Certainty::Unconfirmed)
    }

    /// A timeout takes the whole limit to confirm, so none is confirmed twice.
    fn known_timeout(&self, case: &Case) -> Option<Played> {
        let known = self.confirmed.get(case).filter(|known| known.verdict == Verdict::TimeLimit)?;
        Some(self.describe(known, Certainty::Certain))
    }

    fn charge_for(&mut self, observed: &Observation) {
        let mut cost = observed.run.wall;
        if observed.run.was_stopped() {
            cost *= COST_OF_A_BROKEN_LIMIT;
            self.broken_limits_in_phase += 1;
        }
        self.time_left = self.time_left.saturating_sub(cost);
        self.runs_in_phase += 1;
        if self.runs_in_phase > USUAL_RUNS {
            self.time_left = self.time_left.min(TIME_FOR_MORE_RUNS);
        }
    }

    /// Does `work`, and keeps its error for [`Self::check`].
    pub fn unless_failed<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T, Stop> {
        if self.error.is_some() {
            return Err(Stop);
        }
        work(self).map_err(|error| {
            self.error = Some(error);
            Stop
        })
    }

    fn causes_inside(&mut self, counterexample: &Played) -> Result<Vec<Cause>> {
        let mut causes = Vec::new();
        let whole = self.confirmed.get(&counterexample.case);
        let same_run = whole.filter(|whole| whole.run.stdout.starts_with(&counterexample.stdout));
        let stdout = same_run.map_or(&counterexample.stdout, |whole| &whole.run.stdout);
        causes.extend(extra_output(counterexample, stdout, self.answer_place, self.solution));
        if let Some(solution) = self.solution
            && self.settings.sanitizes
            && solution.has_sanitizers()
        {
            causes.extend(sanitizer::cause_of(solution, counterexample, self.settings)?);
        }
        Ok(causes)
    }
}

impl Program for RunningSolution<'_> {
    fn play(&mut self, case: &Case) -> Result<Played, Stop> {
        if let Some(played) = self.known_timeout(case) {
            return Ok(played);
        }
        if self.phase == Phase::Shrinking && self.passed.contains(case) {
            return Ok(Played::returning(case, answer(case)));
        }
        let has_broken_too_many =
            self.phase != Phase::Climbing && self.broken_limits_in_phase >= MOST_BROKEN_LIMITS;
        if self.time_left.is_zero() || has_broken_too_many {
            return Err(Stop);
        }
        let observed = self.unless_failed(|this| this.run(case))?;
        self.charge_for(&observed);
        if observed.passed() && self.executor.reading() == Reading::Exact {
            self.passed.insert(case.clone());
        }
        let certainty = if observed.verdict == Verdict::TimeLimit {
            self.executor.patience.has_timed_out = true;
            Certainty::CutShort
        } else if observed.was_resident {
            Certainty::Unconfirmed
        } else {
            Certainty::Certain
        };
        Ok(self.describe(&observed, certainty))
    }

    fn confirm(&mut self, played: &Played) -> Result<Played, Stop> {
        if let Some(played) = self.known_timeout(&played.case) {
            return Ok(played);
        }
        let is_deferred = self.executor.patience.defers_timeouts && self.phase == Phase::Climbing;
        if is_deferred && played.verdict == Verdict::TimeLimit {
            return Ok(Played { certainty: Certainty::Unconfirmed, ..played.clone() });
        }
        let observed = self.unless_failed(|this| this.last_word(played))?;
        Ok(self.remember(observed))
    }

    fn begin(&mut self, phase: Phase) {
        (self.phase, self.runs_in_phase, self.broken_limits_in_phase) = (phase, 0, 0);
        self.time_left = match phase {
            Phase::Climbing => Duration::MAX,
            Phase::Diagnosing => Duration::from_secs(30),
            Phase::Shrinking => Duration::from_secs(60),
            Phase::Repeating => Duration::from_millis(200),
        };
    }

    fn shrinking_budget(&self) -> Budget {
        Budget::SLOW_TRIALS
    }

    fn look_inside(&mut self, counterexample: &Played) -> Vec<Cause> {
        let inside = self.unless_failed(|this| this.causes_inside(counterexample));
        [self.known_causes.clone(), inside.unwrap_or_default()].concat()
    }
}
