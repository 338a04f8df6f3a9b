//! What a program earns.

use super::*;
use crate::judge::mark::built_in::BUILT_IN_TESTS;
use crate::judge::mark::habit::Habit;

fn percent(judgement: &Judgement) -> f64 {
    judgement.mark().unwrap().percent()
}

/// It is in no other list of games.
fn only_a_built_in_test() -> &'static Case {
    &BUILT_IN_TESTS[20].case
}

#[test]
fn the_mark_is_the_share_of_tests_whichever_step_fails() {
    let wrong_at_the_first_step = judged(|case| {
        prints(answer(case) + u32::from(*case == GAMES[0][0] || case == only_a_built_in_test()))
    });
    assert_eq!(wrong_at_the_first_step.steps_climbed(), Some(0));
    assert_eq!(percent(&wrong_at_the_first_step), 98.0);
}

#[test]
fn the_teachers_tests_set_the_mark() {
    let tests = &["2/0/1/1 L", "3/0/1/1 L", "4/0/1/1 L"]
        .map(|text| Test { name: text.into(), case: game(text) });
    let wrong_on = |side| {
        let program = move |case: &Case| prints(answer(case) + u32::from(case.side() == side));
        percent(&judged_on(Plan { tests, ..PLAN }, program))
    };
    // A failure that they do not show counts as a fourth test.
    assert_eq!([wrong_on(3), wrong_on(100), wrong_on(0)], [66.67, 75.0, 100.0]);
}

#[test]
fn a_program_that_fails_a_test_of_the_mark_is_not_accepted() {
    let judgement = judged(|case| prints(answer(case) + u32::from(case == only_a_built_in_test())));
    assert_eq!((judgement.verdict(), percent(&judgement)), (Verdict::WrongAnswer, 98.0));
}

#[test]
fn a_habit_costs_one_test_and_under_strict_all() {
    type Answering = fn(u32) -> Run;
    let habits: [(Habit, Answering); 5] = [
        (Habit::OtherOutput, |answer| prints(format!("정답: {answer}"))),
        (Habit::OtherOutput, |answer| prints(format!("Snake 3190\n{answer}\nPress 0"))),
        (Habit::NumberFormat, |answer| prints(format!("{answer}.0"))),
        (Habit::WaitsForKey, |answer| Run { stdout: prints(answer).stdout, ..crashes("EOFError") }),
        (Habit::ExitStatus, |answer| Run { end: End::Exited(1), ..prints(answer) }),
    ];
    for (habit, run) in habits {
        let judgement = judged(move |case| run(answer(case)));
        assert_ne!(judgement.verdict(), Verdict::Accepted);
        assert_eq!((percent(&judgement), judgement.habits().collect()), (98.04, vec![habit]));
        assert_eq!(judgement.step_to_mend(), None);

        let without_a_body = judged(move |case| run(misread(case, Misreading::BodyNeverHit)));
        assert_eq!(percent(&without_a_body), 44.0, "{habit:?}");

        let strict = Settings { marks: true, is_strict: true, ..Settings::default() };
        let program = pretence::program(move |case| run(answer(case)));
        assert_eq!(percent(&examined_with(PLAN, program, &strict)), 0.0);
    }
}

#[test]
fn several_numbers_give_a_program_no_more_chances() {
    let plays_on = judged(|case| prints(format!("{}\n{}", answer(case), answer(case) + 1)));
    let counts =
        judged(|_| prints(String::from_iter((1..200).map(|second| format!("{second}\n")))));
    assert_eq!(percent(&plays_on), 0.0);
    assert!(percent(&counts) <= 5.0);
}

#[test]
fn a_timeout_costs_only_its_own_test() {
    let judgement = judged(|case| match case.side() {
        2 => prints(0),
        100 => ends(End::OutOfTime),
        _ => prints(answer(case)),
    });
    let lost = BUILT_IN_TESTS.iter().filter(|test| [2, 100].contains(&test.case.side())).count();
    let score = judgement.score.unwrap();
    assert_eq!((score.failed.len(), score.cut_short), (lost, 0));
}

#[test]
fn a_crash_that_only_the_mark_meets_is_not_a_result_to_keep() {
    let judgement =
        judged(
            |case| if case == only_a_built_in_test() { ends(End::Exited(1)) } else { prints(0) },
        );
    assert!(judgement.score.as_ref().unwrap().had_a_crash_or_limit && !judgement.is_repeatable());
    assert!(!judged(|_| ends(End::OutOfMemory)).is_repeatable());
}

#[test]
fn a_step_that_only_seemed_to_hang_is_never_the_counterexample() {
    let tests = &[Test { name: "own".into(), case: game("77/0/1/1 L") }];
    let whole_limit = pretence::executor(|_| prints(0)).limits.cpu;
    let program = pretence::launch(move |start| {
        let is_slow = *start.case == GAMES[0][0] && start.limits.cpu < whole_limit;
        let hangs = start.case.side() == 77 || is_slow;
        Ok(if hangs { ends(End::OutOfTime) } else { prints(answer(start.case)) })
    });
    let judgement = examined(Plan { tests, ..PLAN }, program);
    assert_eq!(input(&judgement), "77/0/1/1 L");
}
