//! Solvers that keep state between calls, and one with a rare fault.

use std::cell::RefCell;
use std::sync::Mutex;

use super::checker::Checker;
use super::*;
use crate::oracle::cases::mix::generate;
use crate::oracle::game::engine::answer;

/// A solver with one number of state, which starts at 0.
type Stateful = fn(&mut u32, &Case) -> u32;

/// The next game uses the state up.
const WRONG_AFTER_A_LARGE_BOARD: Stateful = |last_side, case| {
    let is_spoilt = std::mem::replace(last_side, case.side().into()) == 100;
    answer(case) + u32::from(is_spoilt && case.side() < 10)
};
/// The state lasts, so every case that a shrinker tries afterwards fails too.
const WRONG_FOR_GOOD_AFTER_A_LARGE_BOARD: Stateful = |largest_side, case| {
    let is_spoilt = *largest_side == 100;
    *largest_side = u32::from(case.side()).max(*largest_side);
    answer(case) + u32::from(is_spoilt)
};
const WRONG_AT_EACH_50TH_CALL: Stateful = |calls, case| {
    *calls += 1;
    answer(case) + u32::from(*calls % 50 == 0)
};
/// A fault that stands alone, but whose panic leaves a buffer dirty.
const DIRTY_AFTER_A_PANIC: Stateful = |is_dirty, case| {
    let error = std::mem::replace(is_dirty, 1);
    assert!(case.side() < 100);
    *is_dirty = error;
    answer(case) + error
};

const ALL: [Stateful; 4] = [
    WRONG_AFTER_A_LARGE_BOARD,
    WRONG_FOR_GOOD_AFTER_A_LARGE_BOARD,
    WRONG_AT_EACH_50TH_CALL,
    DIRTY_AFTER_A_PANIC,
];

fn fresh(solver: Stateful) -> impl FnMut(&Case) -> u32 {
    let mut state = 0;
    move |case| solver(&mut state, case)
}

fn with_thread_local_state(solver: Stateful) -> Failure {
    thread_local! {
        static STATE: RefCell<u32> = RefCell::default();
    }
    Checker::new()
        .check(move |case| STATE.with_borrow_mut(|state| solver(state, case)))
        .unwrap_err()
}

fn with_shared_state(solver: Stateful) -> Failure {
    let state = Mutex::new(0);
    let locked =
        move |case: &Case| solver(&mut state.lock().unwrap_or_else(|held| held.into_inner()), case);
    Checker::new().check(locked).unwrap_err()
}

fn case_by_case(solver: Stateful) -> Failure {
    let mut solver = fresh(solver);
    (0..2_000).find_map(|index| check_case(&generate(0, index), &mut solver).err()).unwrap()
}

/// A fresh solver fails on the last game of the saved repro, and on none before it.
fn assert_replays(failure: &Failure, solver: Stateful) {
    let folder = tempfile::tempdir().unwrap();
    let saved = failure.save(folder.path()).unwrap().join("repro.in");
    let repro = Case::from_repro(&std::fs::read_to_string(saved).unwrap()).unwrap();
    let games: Vec<_> = repro.games().collect();
    let miss = InPlace(fresh(solver)).play(&games).unwrap();
    assert_eq!(miss.map(|miss| miss.index), Some(failure.earlier_games().len()), "{failure}");
    assert_eq!(check_case(&repro, fresh(solver)).unwrap_err().case(), failure.case());
}

#[test]
fn state_that_cannot_be_reset_keeps_every_game_and_is_never_called_the_smallest() {
    for solver in ALL {
        for failure in
            [check(fresh(solver)).unwrap_err(), with_shared_state(solver), case_by_case(solver)]
        {
            let report = failure.to_string();
            assert!(
                report.contains("depends on earlier calls") && report.contains("not shrunk"),
                "{report}"
            );
            assert!(!report.contains("smalle") && failure.steps().is_empty(), "{report}");
            assert_replays(&failure, solver);
        }
    }
}

#[test]
fn a_checker_resets_state_that_belongs_to_a_thread() {
    for (solver, games) in ALL.into_iter().zip([2, 2, 50, 1]) {
        let failure = with_thread_local_state(solver);
        assert_eq!(failure.earlier_games().len() + 1, games, "{failure}");
        assert_replays(&failure, solver);
    }
}

#[test]
fn the_reports_say_what_was_run() {
    insta::assert_snapshot!(with_thread_local_state(WRONG_AFTER_A_LARGE_BOARD), @r"
    the solver fails on the last of 2 games, played in order (the fewest found):

    100/0/1/1 L
    2/0/1/1 L

    Right answer: 2
    Your solver:  3

    Diagnosis: the failure depends on earlier calls.
      The last game passes by itself, so state is left over from one game to the next.
    ");
    let mut calls = 0;
    let wrong_at_the_third_call = |case: &Case| {
        calls += 1;
        answer(case) + u32::from(calls == 3)
    };
    insta::assert_snapshot!(check(wrong_at_the_third_call).unwrap_err(), @r"
    the solver fails on the last of 3 games, played in order (not shrunk):

    2/0/1/1 L
    2/0/1/10000 D
    2/0/1/1 D

    Right answer: 3
    Your solver:  4

    Diagnosis: the failure depends on earlier calls, or on chance.
      The solver does not always give a game the same answer, and its state could not be reset.
      So nothing was shrunk: these are the games as they were played.
    ");
}

#[test]
fn a_repro_of_several_games_is_only_replayed() {
    let repro = Case::from_repro("100/0/1/5 L\n9/0/1/5 D\n").unwrap();
    let (mut solver, mut calls) = (fresh(WRONG_AFTER_A_LARGE_BOARD), 0);
    let counted = |case: &Case| {
        calls += 1;
        solver(case)
    };
    insta::assert_snapshot!(check_case(&repro, counted).unwrap_err(), @r"
    the solver fails on the last of 2 games, played in order (as in the repro):

    100/0/1/5 L
    9/0/1/5 D

    Right answer: 14
    Your solver:  15

    Diagnosis: none, since the games were only replayed.
    ");
    assert_eq!(calls, 2);
}

#[test]
fn one_solver_is_not_blamed_for_the_games_of_another() {
    for index in 0..50 {
        check_case(&generate(0, index), answer).unwrap();
    }
    let failure = check_case(&generate(0, 50), |case| answer(case) + 1).unwrap_err();
    assert!(failure.to_string().contains("every smaller game passes"), "{failure}");
}

#[test]
fn only_the_latest_games_are_remembered() {
    let [old, new] = ["2/0/1/1 L", "3/0/1/1 L"].map(|text| text.parse::<Case>().unwrap());
    let mut history = History::default();
    history.push(old);
    (0..100_000).for_each(|_| history.push(new.clone()));
    assert_eq!(history.ending_with(new.clone(), 0.into()).games, vec![new; 100_001]);
}

#[test]
#[ignore = "slow"]
fn a_turn_that_is_skipped_in_one_late_second_is_found() {
    let solver = |case: &Case| {
        let mut turns = case.turns().to_vec();
        turns.retain(|turn| turn.second != 8_191);
        Case::new(case.side(), case.apples().to_vec(), turns).map_or(answer(case), |it| answer(&it))
    };
    for failure in [check(solver), Checker::new().cases(1).check(solver)] {
        assert!(failure.unwrap_err().case().turns().iter().any(|turn| turn.second == 8_191));
    }
}
