//! What is claimed of a smaller failure when it varies, when a runner saw it, or when a run fails.

use super::*;
use crate::oracle::finding::steps::Steps;
use crate::oracle::finding::{Focus, investigate};

const FIRST: &str = "9/0/1/1 L";

/// `program` is taken to have shown `failure` on `first`.
fn investigated_from(first: &Case, failure: Run, program: &Launch) -> (Finding, Result<()>) {
    let settings = Settings::default();
    let mut running = RunningSolution::new(pretence::executor_of(program.clone()), None, &settings);
    let failing = running.remember(pretence::seen(first, failure));
    (investigate(&mut running, &failing, Steps::default(), Focus::GivenFailure), running.check())
}

fn shown(failure: Run, program: &Launch) -> String {
    format!("{:?}", investigated_from(&game(FIRST), failure, program).0.counterexample.case)
}

#[test]
fn an_error_while_confirming_leaves_the_best_failure_that_is_no_mere_suspicion() {
    for (failure, standing) in [(prints(0), "4/0/1/1 L"), (ends(End::OutOfTime), FIRST)] {
        let again = failure.clone();
        let program = pretence::launch(move |start| match start.case.side() {
            ..4 => Ok(prints(answer(start.case))),
            _ if times_run(start.launch, start.case) > 1 => Err(Error::Interrupted),
            _ => Ok(again.clone()),
        });
        let (finding, ended) = investigated_from(&game(FIRST), failure, &program);
        assert_eq!(
            (finding.counterexample.case, finding.smallness.searched_below),
            (game(standing), 0)
        );
        assert!(matches!(ended, Err(Error::Interrupted)));
    }
}

#[test]
fn nothing_more_is_run_after_an_error() {
    let program = pretence::launch(|_| Err(Error::Interrupted));
    assert_eq!(shown(prints(0), &program), FIRST);
    assert_eq!(pretence::log(&program).len(), 1);
}

#[test]
fn smaller_games_get_little_time_only_after_a_timeout_and_that_is_not_run_again() {
    let longest_limit = |failure: Run| {
        let again = failure.clone();
        let program = pretence::program(move |case| {
            if *case == game(FIRST) { again.clone() } else { prints(answer(case)) }
        });
        shown(failure, &program);
        pretence::log(&program).iter().map(|run| run.limits.cpu).max().unwrap()
    };
    assert_eq!(longest_limit(ends(End::OutOfTime)), Duration::from_millis(100));
    assert_eq!(longest_limit(prints(0)), FIRST_PATIENCE);
}

#[test]
fn a_quick_program_is_shrunk_to_the_end_and_a_slow_one_is_said_to_be_cut_short() {
    let shrunk = |start: &Case, wall| {
        let program = pretence::program(move |case| Run { wall, ..prints(answer(case).min(300)) });
        let (finding, _) = investigated_from(start, prints(300), &program);
        (finding.counterexample.case, finding.smallness.was_stopped_early)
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
        times_run(&program, &game(&shown(prints(0), &program))) - 1
    };
    assert_eq!([Duration::from_secs(1), Duration::ZERO].map(repeats), [2, 10]);
}

#[test]
fn a_smaller_game_that_is_slow_but_within_the_limit_is_no_counterexample() {
    let program = pretence::launch(|start| {
        let has_time = *start.case != game(FIRST) && start.limits.cpu > FIRST_PATIENCE;
        Ok(if has_time { prints(answer(start.case)) } else { ends(End::OutOfTime) })
    });
    assert_eq!(shown(ends(End::OutOfTime), &program), FIRST);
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
        assert!(judgement.finding().unwrap().smallness.searched_below > 0);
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
    assert_eq!(judgement.finding().unwrap().counterexample.stderr, "fresh");
}
