//! Checks a solver written in Rust.

pub(crate) mod checker;
mod diagnosis;
pub(crate) mod failure;
mod solver;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::panic::Location;
use std::sync::LazyLock;
use std::{env, io};

use diagnosis::Diagnosis;
use failure::Failure;
use solver::{InPlace, call_name, fuzz_target};

use crate::oracle::cases::families::Bounds;
use crate::oracle::cases::{covering, curated};
use crate::oracle::game::case::Case;
use crate::oracle::reduction::{MOST_GAMES, Reduction, Shrinkage, reduce};
use crate::oracle::subject::{Attempt, Subject, worker};

const CASES: u64 = 2_000;

/// Runs `solver` on 2,000 cases, curated and generated, and then on the covering set: games in which
/// a meal and a turn decide the answer at every second, cell, length, board size and count of turns.
///
/// A panic counts as a failure. To catch a solver that never returns, use [`crate::Checker`].
///
/// # Errors
/// The first failure, shrunk and diagnosed. If the solver keeps state from one call to the next,
/// which this function cannot reset, the failure is not shrunk and has [`Failure::earlier_games`].
///
/// ```
/// use snake_oracle::{Case, check, solve};
///
/// check(|case| solve(case).second).unwrap();
///
/// // Stands in for a solver whose clock is a byte.
/// let failure = check(|case: &Case| solve(case).second % 256).unwrap_err();
/// assert_eq!((failure.expected(), failure.actual()), (256, Some(0)));
/// ```
pub fn check(solver: impl FnMut(&Case) -> u32) -> Result<(), Failure> {
    let (mut solver, mut history) = (InPlace(solver), History::default());
    for case in (0..CASES).map(|index| curated::built_in(0, index)).chain(covering::games()) {
        if let Some(wrong) = solver.wrong_attempt(&case) {
            return Err(failure_of(&history.ending_with(case, wrong), &mut solver, &Bounds::FULL));
        }
        history.push(case);
    }
    Ok(())
}

/// Runs `solver` on one case, as a fuzz target does. A pass costs the two games and a copy of the case.
///
/// A failure may be due to earlier calls, so the last 100,000 cases are remembered. Calls count as
/// calls of one solver if they come from the same line and thread, with the same type of solver.
/// Under `cargo fuzz`, a failure is replayed in a fresh process of the fuzz target, which resets any state.
/// A repro of several games, from [`Case::from_repro`], is replayed and not shrunk again.
///
/// # Errors
/// The failure, as from [`check`].
///
/// ```
/// use snake_oracle::{check_case, generate, solve};
///
/// let failure = check_case(&generate(0, 0), |case| solve(case).second + 1).unwrap_err();
/// assert_eq!(format!("{:?}", failure.case()), "2/0/1/1 L");
/// assert_eq!(failure.misreadings(), ["extra-second-counted"]);
/// ```
#[track_caller]
pub fn check_case(case: &Case, solver: impl FnMut(&Case) -> u32) -> Result<(), Failure> {
    thread_local! {
        static HISTORIES: RefCell<HashMap<Caller, History>> = RefCell::default();
    }
    static WORKER: LazyLock<Option<String>> =
        LazyLock::new(|| if cfg!(fuzzing) { worker::name() } else { None });

    let caller = (Location::caller(), std::any::type_name_of_val(&solver));
    let mut solver = InPlace(solver);
    if let Some(name) = &*WORKER {
        if *name == call_name(caller, case) {
            worker::serve(|game, _| solver.attempt(game));
        }
        return Ok(());
    }
    for (index, game) in case.games().enumerate() {
        let Some(wrong) = solver.wrong_attempt(&game) else {
            HISTORIES.with_borrow_mut(|all| all.entry(caller).or_default().push(game));
            continue;
        };
        let history = HISTORIES.with_borrow_mut(|all| all.remove(&caller)).unwrap_or_default();
        if index > 0 {
            let played = Reduction::as_played(case.games().take(index + 1).collect(), wrong);
            return Err(Failure::new(Reduction { shrinkage: Shrinkage::Replayed, ..played }));
        }
        let found = history.ending_with(game, wrong);
        if cfg!(fuzzing)
            && let Ok(failure) = failure_of_fuzz_target(&found, caller)
        {
            return Err(failure);
        }
        return Err(failure_of(&found, &mut solver, &Bounds::FULL));
    }
    Ok(())
}

fn failure_of(found: &Reduction, solver: &mut dyn Subject, bounds: &Bounds) -> Failure {
    let reduced = reduce(found, solver, &mut Diagnosis::of(found, bounds));
    Failure::new(reduced.expect("a solver in this process can always be run"))
}

fn failure_of_fuzz_target(found: &Reduction, caller: Caller) -> io::Result<Failure> {
    let folder = tempfile::tempdir()?;
    let mut target = fuzz_target(caller, found.case(), folder.path())?;
    let reduced = reduce(found, &mut target, &mut Diagnosis::of(found, &Bounds::FULL))?;
    let name = env::current_exe()?.file_stem().unwrap_or_default().to_string_lossy().into();
    Ok(Failure::new(reduced).found_by(name))
}

/// The latest games that a solver has passed, in order.
#[derive(Default)]
struct History(VecDeque<Case>);

impl History {
    fn push(&mut self, game: Case) {
        if self.0.len() == MOST_GAMES {
            self.0.pop_front();
        }
        self.0.push_back(game);
    }

    fn ending_with(self, failing: Case, wrong: Attempt) -> Reduction {
        Reduction::as_played(self.0.into_iter().chain([failing]).collect(), wrong)
    }
}

/// Where [`check_case`] was called, and the type of its solver.
type Caller = (&'static Location<'static>, &'static str);
