//! What is found behind debug output.

use super::*;

fn summary(program: impl Fn(&Case) -> Run + Send + Sync + 'static) -> String {
    judged(program).finding().unwrap().summary().unwrap().en
}

fn after_a_trace(last: impl std::fmt::Display) -> Run {
    prints(format!("at 1 1\n{last}"))
}

#[test]
fn every_cause_is_sought_behind_it() {
    assert_eq!(summary(|case| after_a_trace(answer(case))), "debug output");
    assert_eq!(summary(|_| after_a_trace(0)), "it prints the same answer (0); debug output");
    assert_eq!(
        summary(|_| after_a_trace("None")),
        "it prints None instead of a number of seconds; debug output"
    );
    assert_eq!(
        summary(|case| after_a_trace(misread(case, Misreading::AppleStays))),
        "as if an eaten apple can be eaten again; debug output"
    );
    assert_eq!(
        summary(|_| Run { stdout: "at 1 1".into(), ..crashes("KeyError") }),
        "It crashes: KeyError; debug output"
    );
}

#[test]
fn smaller_games_that_pass_only_behind_it_are_not_said_to_pass() {
    let judgement = judged(|case| after_a_trace(misread(case, Misreading::AppleStays)));
    assert_eq!(judgement.finding().unwrap().smallness.searched_below, 0);
    assert!(judgement.causes().iter().any(|cause| matches!(cause.fault(), Cause::ExtraOutput(_))));
}

#[test]
fn it_is_told_apart_if_the_counterexample_does_not_print_it() {
    let judgement = judged(|case| match case.apples() {
        [] => prints(answer(case) + 1),
        _ => after_a_trace(answer(case) + 1),
    });
    let explanation = judgement.finding().unwrap().explanation().en;
    assert!(explanation.ends_with("Also found, on other inputs: debug output."), "{explanation}");
}

#[test]
fn a_limit_that_it_breaks_on_a_large_game_fails_no_step_and_hides_no_fault() {
    let judged_with = |is_wrong: fn(&Case) -> bool| {
        judged(move |case| match case.side() {
            100 => ends(End::TooMuchOutput),
            _ => after_a_trace(answer(case) + u32::from(is_wrong(case))),
        })
    };
    let right = judged_with(|_| false);
    assert_eq!((right.verdict(), right.first_failing_step()), (Verdict::WrongAnswer, None));
    assert_eq!(right.steps().0[16].passed(), None);

    let is_late_in_the_plan = |case: &Case| *case == *PLAN.case(smallest_generated());
    let wrong = judged_with(is_late_in_the_plan);
    assert!(is_late_in_the_plan(&wrong.finding().unwrap().counterexample.case));
}

fn smallest_generated() -> u64 {
    (133..150).min_by_key(|&index| crate::oracle::game::size::size(&PLAN.case(index))).unwrap()
}
