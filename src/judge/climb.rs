//! Runs the games of the ladder.

use crate::error::Result;
use crate::oracle::cases::ladder::GAMES;
use crate::oracle::verdict::Verdict;
use crate::run::executor::Executor;
use crate::run::observation::{Observation, Reading};

/// What was seen on each step. A step has every game, unless a limit was broken.
pub(crate) struct Climb {
    pub steps: Vec<Vec<Observation>>,
}

/// `has_timed_out` says that a timeout is already confirmed, so that others may be cut short.
pub(crate) fn climb(executor: &mut Executor<'_>, mut has_timed_out: bool) -> Result<Climb> {
    let runs_before = executor.extra_runs;
    let mut steps = Vec::new();
    let (mut has_failed, mut has_crashed) = (false, false);
    for games in GAMES.iter() {
        let mut seen = Vec::new();
        for game in games {
            let mut observed = if has_failed {
                // The report rests on the first failure, so only that one is confirmed.
                let limits =
                    if has_timed_out { executor.impatient_limits() } else { executor.quick_limits };
                executor.run(game, limits)?
            } else {
                executor.settle(game, has_timed_out)?
            };
            // Behind debug output a later failure leads, and a runner's frames must not be in its traceback.
            let is_first_of_its_kind = match observed.verdict {
                Verdict::TimeLimit => !has_timed_out,
                Verdict::RuntimeError => !has_crashed,
                _ => false,
            };
            if has_failed && is_first_of_its_kind {
                observed = executor.confirm(observed)?;
            }
            let verdict = observed.verdict;
            has_failed |= !observed.passed();
            has_crashed |= verdict == Verdict::RuntimeError;
            has_timed_out |= verdict == Verdict::TimeLimit;
            seen.push(observed);
            if verdict.is_limit() {
                executor.routes.stop_resident();
                break;
            }
        }
        steps.push(seen);
    }
    // Every program climbs, so these runs are no part of the search for a cause.
    executor.extra_runs = runs_before;
    Ok(Climb { steps })
}

impl Climb {
    pub fn observations(&self) -> impl Iterator<Item = &Observation> + Clone {
        self.steps.iter().flatten()
    }

    /// The same runs, with their answers looked for in another way.
    pub fn read_as(&mut self, reading: Reading) {
        for observed in self.steps.iter_mut().flatten() {
            *observed = Observation::new(
                &observed.case,
                observed.run.clone(),
                reading,
                observed.was_resident,
            );
        }
    }

    /// The first failure of each step.
    pub fn failures(&self) -> impl Iterator<Item = Option<&Observation>> {
        self.steps.iter().map(|seen| seen.iter().find(|observed| !observed.passed()))
    }

    /// The first failing step, and its first failure.
    pub fn first_failure(&self) -> Option<(usize, &Observation)> {
        self.failures().enumerate().find_map(|(step, failure)| Some((step, failure?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::stand_in::StandIn;
    use crate::oracle::game::size::size;
    use crate::run::executor::LIGHT_SIZE;
    use crate::run::pretence::{self, crashes, ends, prints};
    use crate::run::process::End;
    use crate::run::settings::Settings;

    /// How many runs it takes to climb with a program that is wrong on the first step, and then hangs.
    fn runs(has_timed_out: bool) -> usize {
        let executor = &mut pretence::executor(|case| {
            if GAMES[0].contains(case) { prints(0) } else { ends(End::OutOfTime) }
        });
        let climb = climb(executor, has_timed_out).unwrap();
        assert!(climb.steps[1..].iter().all(|step| step.len() == 1), "a timeout ends its step");
        pretence::log(&executor.routes.fresh).len()
    }

    #[test]
    fn behind_a_wrong_answer_only_the_first_crash_is_run_again_without_the_runner() {
        let program = || {
            pretence::program(|case| if GAMES[0].contains(case) { prints(0) } else { crashes("") })
        };
        let mut language = StandIn::new("python", move |_| Ok(program()));
        language.runner = Some(program());
        let solution = language.solution("");
        let built = solution.build().unwrap().unwrap();
        let settings = Settings { jobs: 1, ..Settings::default() };
        let executor = &mut Executor::new(Some(&solution), &built, &settings, &|_| {}).unwrap();

        let climb = climb(executor, false).unwrap();
        let light = climb.observations().filter(|seen| size(&seen.case) <= LIGHT_SIZE);
        let fresh = light.filter(|seen| !seen.was_resident).map(|seen| &seen.case);
        assert_eq!(Vec::from_iter(fresh), [&GAMES[0][0], &GAMES[1][0]]);
    }

    #[test]
    fn one_timeout_is_confirmed_unless_one_was_before() {
        let once_each = GAMES[0].len() + GAMES.len() - 1;
        assert_eq!([runs(true), runs(false)], [once_each, once_each + 1]);
    }
}
