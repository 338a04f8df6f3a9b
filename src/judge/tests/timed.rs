//! Trips that go on for a time.

use super::*;
use crate::oracle::cases::covering::COVERING;

const LONG: Duration = Duration::from_secs(3600);

fn lasting(duration: Duration) -> Settings {
    Settings { duration: Some(duration), ..Settings::default() }
}

/// A right program, and Ctrl-C when it has been run `runs` times.
fn interrupted_after(runs: usize) -> Judgement {
    let count = AtomicUsize::new(0);
    let program = pretence::launch(move |start| {
        if count.fetch_add(1, Relaxed) < runs {
            Ok(prints(answer(start.case)))
        } else {
            Err(Error::Interrupted)
        }
    });
    examined_with(PLAN, program, &lasting(LONG))
}

#[test]
fn a_fault_in_one_second_passes_the_usual_cases_and_fails_a_covering_game() {
    let program = |case: &Case| {
        let turns_then = case.turns().iter().any(|turn| turn.second == 1_237);
        prints(answer(case) + u32::from(turns_then && answer(case) > 1_237))
    };
    assert_eq!(judged(program).verdict(), Verdict::Accepted);

    let judgement = examined_with(PLAN, pretence::program(program), &lasting(LONG));
    assert!(matches!(judgement.origin(), Some(Origin::Covering(_))));
    assert!(judgement.tally.cases > PLAN.len());
}

#[test]
fn the_usual_cases_are_all_run_however_short_the_time_is() {
    let program = pretence::program(|case| prints(answer(case)));
    let judgement = examined_with(PLAN, program, &lasting(Duration::ZERO));
    assert_eq!((judgement.verdict(), judgement.tally.cases), (Verdict::Accepted, PLAN.len()));
    assert_eq!(judgement.tally.further, Some(0));
    assert!(!judgement.is_repeatable());
}

#[test]
fn nothing_is_accepted_on_no_case() {
    let program = pretence::program(|case| prints(answer(case)));
    assert_eq!(examined_with(Plan::EMPTY, program, &lasting(Duration::ZERO)).tally.cases, 1);
}

#[test]
fn an_interrupt_keeps_the_count_of_what_passed_and_accepts_nothing() {
    let (usual, ladder) = (PLAN.len() as usize, GAMES.concat().len());
    let fresh = COVERING.len() + 7;
    for (runs, cases, further) in [(9, 9, 0), (usual + ladder + fresh, usual + fresh, fresh)] {
        let Judgement { tally, error, .. } = interrupted_after(runs);
        assert_eq!((tally.cases, tally.further), (cases as u64, Some(further as u64)));
        assert!(matches!(error, Some(Error::Interrupted)));
    }
}
