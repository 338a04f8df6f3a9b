//! Checks a solver written in Rust.

mod alone;
pub(crate) mod checker;
pub(crate) mod failure;
mod fresh_process;
mod repro;
mod solver;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::HashMap;
use std::panic::Location;

use failure::Failure;
use fresh_process::{FreshProcess, Request};
use repro::{History, find_repro};
use solver::InPlace;

use crate::oracle::cases::families::Bounds;
use crate::oracle::cases::{covering, curated};
use crate::oracle::game::case::Case;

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
        if let Some(wrong) = solver.wrong_answer(&case) {
            return Err(find_repro(&history.ending_with(case), wrong, &Bounds::FULL, &mut solver));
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
    let caller = (Location::caller(), std::any::type_name_of_val(&solver));
    let mut solver = InPlace(solver);
    if let Some(request) = Request::of_this_process() {
        request.answer(caller, case, &mut solver);
        return Ok(());
    }
    for game in case.games() {
        let Some(wrong) = solver.wrong_answer(&game) else {
            HISTORIES.with_borrow_mut(|all| all.entry(caller).or_default().push(game));
            continue;
        };
        let history = HISTORIES.with_borrow_mut(|all| all.remove(&caller)).unwrap_or_default();
        let games = history.ending_with(game);
        return Err(match FreshProcess::of_fuzz_target(caller, &games[games.len() - 1]) {
            Some(fresh) => fresh.find_repro(&games, wrong, &mut solver),
            None => find_repro(&games, wrong, &Bounds::FULL, &mut solver),
        });
    }
    Ok(())
}

/// Where [`check_case`] was called, and the type of its solver.
type Caller = (&'static Location<'static>, &'static str);
