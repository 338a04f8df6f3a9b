//! A program that never ends is waited for once, and one that is only slow is never accused.

use super::*;

/// A program that needs `time` for each game, and then does what `ending` says.
fn needing(time: fn(&Case) -> Duration, ending: fn(&Case) -> Run) -> Launch {
    pretence::launch(move |start| {
        let wall = time(start.case);
        Ok(if start.limits.cpu < wall {
            ends(End::OutOfTime)
        } else {
            Run { wall, ..ending(start.case) }
        })
    })
}

fn answers(case: &Case) -> Run {
    prints(answer(case))
}

fn run_with_the_whole_limit(program: &Launch) -> Vec<Case> {
    let log = pretence::log(program).into_iter();
    log.filter(|run| run.limits.cpu > FIRST_PATIENCE).map(|run| run.case).collect()
}

#[test]
fn only_the_game_that_is_shown_gets_the_whole_limit() {
    let hangs: [fn(&Case) -> Duration; 3] = [
        |_| Duration::MAX,
        |case| if case.apples().is_empty() { Duration::ZERO } else { Duration::MAX },
        |case| if case.side() == 11 { Duration::MAX } else { Duration::ZERO },
    ];
    for time in hangs {
        let program = needing(time, answers);
        let judgement = examined_with(PLAN, program.clone(), &Settings::default());
        let shown = &judgement.finding().unwrap().counterexample;
        assert_eq!((shown.verdict, shown.certainty), (Verdict::TimeLimit, Certainty::Certain));
        assert_eq!(run_with_the_whole_limit(&program), std::slice::from_ref(&shown.case));
    }
}

#[test]
fn a_slow_program_gets_the_verdict_of_its_answers() {
    let slow: [fn(&Case) -> Duration; 2] =
        [|_| Duration::from_secs(4), |case| Duration::from_micros(400 * u64::from(answer(case)))];
    for time in slow {
        let right = examined(PLAN, needing(time, answers));
        assert_eq!((right.verdict(), right.tally.cases), (Verdict::Accepted, PLAN.len()));
        assert_eq!(right.steps_climbed(), Some(GAMES.len()));

        let wrong = examined(PLAN, needing(time, |it| prints(misread(it, Misreading::AppleStays))));
        assert_eq!((wrong.verdict(), wrong.first_failing_step()), (Verdict::WrongAnswer, Some(14)));
    }
}

#[test]
fn a_loop_that_fills_the_memory_in_the_end_is_waited_for_once() {
    let program = needing(|_| Duration::from_secs(2), |_| ends(End::OutOfMemory));
    let judgement = examined_with(PLAN, program.clone(), &Settings::default());
    assert_eq!(judgement.verdict(), Verdict::MemoryLimit);
    assert_eq!(judgement.finding().unwrap().step, Some(0));
    assert_eq!(run_with_the_whole_limit(&program).len(), 1);
}

#[test]
fn a_timeout_that_is_interrupted_before_the_whole_limit_is_no_verdict() {
    let program = pretence::launch(|start| {
        if start.limits.cpu > FIRST_PATIENCE {
            Err(Error::Interrupted)
        } else {
            Ok(ends(End::OutOfTime))
        }
    });
    let judgement = examined_with(PLAN, program, &Settings::default());
    assert_eq!(judgement.verdict(), Verdict::Error);
}

#[test]
fn a_fork_bomb_is_set_off_only_a_few_times() {
    let program = pretence::program(|_| ends(End::TooManyProcesses));
    let judgement = examined_with(PLAN, program.clone(), &Settings::default());
    assert_eq!(judgement.verdict(), Verdict::RuntimeError);
    assert!(pretence::log(&program).len() < 20, "{}", pretence::log(&program).len());
}
