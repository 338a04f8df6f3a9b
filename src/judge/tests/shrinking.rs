//! What is claimed of a smaller failure when it varies, when a runner saw it, or when a run fails.

use std::collections::HashMap;

use super::*;
use crate::judge::minimise::{Halt, Minimal, minimise};
use crate::oracle::game::size::rank;

const FIRST: &str = "9/0/1/1 L";
/// The smallest game of the sides that [`wrong_from_side_4`] fails on.
const SMALLEST: &str = "4/0/1/1 L";

/// On side 2 it fails in another way.
fn wrong_from_side_4(case: &Case, failure: Run) -> Run {
    match case.side() {
        3 => prints(answer(case)),
        2 => crashes(""),
        _ => failure,
    }
}

/// Shrinks `failure`, which `program` is taken to have shown on the first game.
fn minimal(failure: Run, program: &Launch) -> Minimal {
    let original = pretence::seen(&game(FIRST), failure);
    minimise(&mut pretence::executor_of(program.clone()), &original, HashMap::new())
}

/// The failure, whether anything is claimed of smaller games, and whether it is steady.
fn summary(minimal: &Minimal) -> (String, bool, bool) {
    let says_more = minimal.searched_below > 0 || minimal.other_failure.is_some();
    (format!("{:?}", minimal.failure.case), says_more, minimal.is_steady)
}

/// As [`wrong_from_side_4`], but any run of the smallest game after its first gives `again`.
fn when_run_again(failure: Run, again: Result<Run>) -> Minimal {
    let shown = failure.clone();
    let program = pretence::launch(move |start| {
        if *start.case == game(SMALLEST) && times_run(start.launch, start.case) > 1 {
            return again.clone();
        }
        Ok(wrong_from_side_4(start.case, shown.clone()))
    });
    minimal(failure, &program)
}

#[test]
fn a_failure_that_does_not_repeat_takes_the_claims_about_smaller_games_with_it() {
    assert_eq!(summary(&when_run_again(prints(0), Ok(prints(0)))), (SMALLEST.into(), true, true));
    assert_eq!(
        summary(&when_run_again(prints(0), Ok(prints(77)))),
        (SMALLEST.into(), false, false)
    );
    let timeout = ends(End::OutOfTime);
    assert_eq!(summary(&when_run_again(timeout, Ok(prints(0)))), (FIRST.into(), false, false));
}

#[test]
fn an_error_while_confirming_leaves_the_best_failure_that_is_no_mere_suspicion() {
    for (failure, standing) in [(prints(0), SMALLEST), (ends(End::OutOfTime), FIRST)] {
        let minimal = when_run_again(failure, Err(Error::Interrupted));
        assert_eq!(summary(&minimal), (standing.into(), false, true));
        assert!(matches!(minimal.halt, Some(Halt::Failed(Error::Interrupted))));
    }
}

#[test]
fn nothing_more_is_run_after_an_error() {
    let program = pretence::launch(|_| Err(Error::Interrupted));
    minimal(prints(0), &program);
    assert_eq!(pretence::log(&program).len(), 1);
}

#[test]
fn smaller_games_get_little_time_only_after_a_timeout_and_the_first_is_not_run_again() {
    let longest_limit = |failure: Run| {
        let shown = failure.clone();
        let program = pretence::program(move |case| {
            if *case == game(FIRST) { shown.clone() } else { prints(answer(case)) }
        });
        minimal(failure, &program);
        pretence::log(&program).iter().map(|run| run.limits.cpu).max().unwrap()
    };
    assert_eq!(longest_limit(ends(End::OutOfTime)), Duration::from_millis(300));
    assert_eq!(longest_limit(prints(0)), FIRST_PATIENCE);
}

#[test]
fn a_quick_program_is_shrunk_to_the_end_and_a_slow_one_is_said_to_be_cut_short() {
    let shrunk = |start: &Case, wall| {
        let program = pretence::program(move |case| Run { wall, ..prints(answer(case).min(300)) });
        let original = pretence::seen(start, prints(300));
        let minimal = minimise(&mut pretence::executor_of(program), &original, HashMap::new());
        (minimal.failure.case, matches!(minimal.halt, Some(Halt::OutOfTime)))
    };
    let start = crate::oracle::cases::curated::named("answer-10000").unwrap().clone();
    let (repro, was_cut_short) = shrunk(&start, Duration::ZERO);
    assert!(!was_cut_short);
    assert_eq!(shrunk(&repro, Duration::ZERO).0, repro);
    assert!(shrunk(&start, Duration::from_millis(50)).1);
}

#[test]
fn a_slow_failure_is_repeated_twice_and_a_quick_one_ten_times() {
    let repeats = |wall| {
        let program = pretence::program(move |_| Run { wall, ..prints(0) });
        let smallest = minimal(prints(0), &program).failure.case;
        times_run(&program, &smallest) - 1
    };
    assert_eq!([Duration::from_secs(1), Duration::ZERO].map(repeats), [2, 10]);
}

#[test]
fn a_failure_of_another_kind_is_mentioned_only_if_it_is_smaller_and_happens_again() {
    let other = |timeouts: usize| {
        let program = pretence::launch(move |start| {
            let times_out =
                *start.case == game("3/0/1/1 L") && times_run(start.launch, start.case) <= timeouts;
            Ok(match start.case.side() {
                _ if times_out => ends(End::OutOfTime),
                9 => prints(0),
                _ => prints(answer(start.case)),
            })
        });
        minimal(prints(0), &program).other_failure.map(|other| format!("{:?}", other.case))
    };
    assert_eq!(other(usize::MAX), Some("3/0/1/1 L".into()));
    assert_eq!(other(1), None);
}

#[test]
fn a_failure_that_only_the_runner_shows_is_never_the_counterexample() {
    let shown = |side_that_the_runner_fails| {
        let wrong_on = |sides: [u8; 2]| {
            pretence::program(move |case| match sides.contains(&case.side()) {
                true => prints(0),
                false => prints(answer(case)),
            })
        };
        let mut language = building("python", wrong_on([7, 7]));
        language.runner = Some(wrong_on([7, side_that_the_runner_fails]));
        let plan = Plan { earlier: &[game("7/1/2 2/1/1 L")], built_in: 0, ..PLAN };
        let judgement = verified("a.py", "x", plan, written_in(language));
        assert!(judgement.counterexample().unwrap().searched_below > 0);
        (input(&judgement), judgement.tally.was_resident)
    };
    assert_eq!(shown(7), ("7/0/1/1 L".into(), true));
    assert_eq!(shown(3), ("7/0/1/1 L".into(), false));
}

#[test]
fn the_run_that_is_shown_is_a_fresh_process() {
    let saying = |stderr: &'static str| {
        pretence::program(move |_| Run { stderr: stderr.into(), ..prints(0) })
    };
    let mut language = building("python", saying("fresh"));
    language.runner = Some(saying("in the runner"));
    let plan = Plan { earlier: &[game(FIRST)], built_in: 0, ..PLAN };
    let judgement = verified("a.py", "x", plan, written_in(language));
    assert_eq!(judgement.counterexample().unwrap().failure.stderr, "fresh");
}

#[test]
fn a_smaller_game_that_is_slow_but_within_the_limit_is_no_counterexample() {
    let program = pretence::launch(|start| {
        let has_time = *start.case != game(FIRST) && start.limits.cpu > FIRST_PATIENCE;
        Ok(if has_time { prints(answer(start.case)) } else { ends(End::OutOfTime) })
    });
    assert_eq!(minimal(ends(End::OutOfTime), &program).failure.case, game(FIRST));
}

#[test]
fn a_failure_of_another_kind_on_a_game_as_large_is_not_called_smaller() {
    let passing = right();
    minimal(prints(0), &passing);
    let tried = Vec::from_iter(pretence::log(&passing).into_iter().map(|run| run.case));
    let pair = tried.windows(2).find(|pair| rank(&pair[0]) == rank(&pair[1])).unwrap();

    let (crashing, wrong) = (pair[0].clone(), pair[1].clone());
    let program = pretence::program(move |case| match case {
        case if *case == crashing => crashes(""),
        case if *case == wrong => prints(0),
        case => prints(answer(case)),
    });
    let minimal = minimal(prints(0), &program);
    assert_eq!(minimal.failure.case, pair[1]);
    assert!(minimal.other_failure.is_none());
}
