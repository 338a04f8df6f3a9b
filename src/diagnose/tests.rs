use super::*;
use crate::corpus;
use crate::generate::{Story, generate};
use crate::misreading::Misreading as M;
use crate::outcome::Cause;
use crate::replay::Replay;
use crate::shrink::shrink;

type Condition = fn(&Story<'_>) -> bool;

/// Finds a failure, shrinks it and diagnoses it, as `verify` does.
fn examine(program: impl Fn(&Case) -> Reply) -> Diagnosis {
    let curated = corpus::cases();
    let mut known = HashMap::new();
    let mut fails =
        |case: &Case| !is_right(case, *known.entry(case.clone()).or_insert(program(case)));
    let generated = (0..1_000).map(|index| generate(0, index));
    let found = curated.iter().map(|&case| case.clone()).chain(generated).find(&mut fails).unwrap();
    let smallest = shrink(&found, fails).unwrap();
    diagnose(&mut Witness::new(known, &mut |case| Some(program(case))), &smallest, &curated)
}

fn named(program: impl Fn(&Case) -> Reply) -> Vec<M> {
    match examine(program) {
        Diagnosis::Misread(rules) => rules.misreadings().collect(),
        _ => Vec::new(),
    }
}

fn misreading(rules: Rules) -> impl Fn(&Case) -> Reply {
    move |case| Reply::Number(Replay::new(case, rules).outcome.second)
}

/// A program that is one second late on the cases that meet `condition`.
fn late_when(condition: impl Fn(&Story<'_>) -> bool) -> impl Fn(&Case) -> Reply {
    move |case| Reply::Number(solve(case).second + u32::from(condition(&Story::new(case))))
}

#[test]
fn each_misreading_is_named() {
    for &fault in M::ALL {
        assert_eq!(named(misreading(fault.into())), [fault]);
    }
}

#[test]
fn what_follows_the_first_wrong_step_does_not_matter() {
    for fault in [M::StartNotBody, M::TailLeavesFirst, M::TailFreeAfterEating, M::EatenCellNotBody]
    {
        let erratic = |case: &Case| match Replay::new(case, fault.into()) {
            Replay { missed_collision: Some(second), .. } if second % 5 == 0 => Reply::Broken,
            Replay { missed_collision: Some(second), .. } => Reply::Number(second + 1 + second % 7),
            replay => Reply::Number(replay.outcome.second),
        };
        assert_eq!(named(erratic), [fault]);
    }
    for fault in [M::StopsAtLastTurn, M::ClockCappedAtArea] {
        let mute = |case: &Case| match Replay::new(case, fault.into()) {
            replay if replay.stopped_early => Reply::Silent,
            replay => Reply::Number(replay.outcome.second),
        };
        assert_eq!(named(mute), [fault]);
    }
}

#[test]
fn two_misreadings_are_named_together() {
    for pair in [
        [M::StartNotBody, M::AppleStays],
        [M::StartNotBody, M::ClockCappedAtArea],
        [M::StartNotBody, M::EatenCellNotBody],
        [M::TailLeavesFirst, M::RowColumnSwapped],
        [M::TailLeavesFirst, M::LastSecondNotCounted],
        [M::EatenCellNotBody, M::AppleStays],
        [M::AppleStays, M::StopsAtLastTurn],
        [M::LeftRightSwapped, M::TurnBeforeMove],
    ] {
        assert_eq!(named(misreading(Rules::from(pair[0]).with(pair[1]))), pair);
    }
}

#[test]
fn no_pair_is_given_a_name_that_it_lacks() {
    for (index, &first) in M::ALL[..12].iter().enumerate() {
        for &second in &M::ALL[..index] {
            let names = named(misreading(Rules::from(first).with(second)));
            assert!(
                names.iter().all(|name| [first, second].contains(name)),
                "{first:?} {second:?}: {names:?}"
            );
        }
    }
}

#[test]
fn lookalike_faults_get_no_name() {
    let conditions: [Condition; 6] = [
        |s| s.ends_on(Cause::Tail) && s.length() > 4,
        |s| s.ends_on(Cause::Tail) && s.length() == 4,
        |s| s.hit_place().is_some_and(|place| place + 1 >= s.length()),
        |s| s.hit_place() == Some(4),
        |s| s.ends_on(Cause::Body),
        |s| s.hit().is_none(),
    ];
    for (index, condition) in conditions.into_iter().enumerate() {
        assert_eq!(named(late_when(condition)), [], "{index}");
    }
    assert_eq!(named(|_| Reply::Number(0)), []);
    assert_eq!(named(|_| Reply::Silent), []);
    assert_eq!(named(|_| Reply::Broken), []);
}

#[test]
fn what_the_failures_share_is_found() {
    let conditions: [(Condition, &str); 7] = [
        (|s| s.case.side() == 100, "N = 100"),
        (
            |s| s.case.side() == 100 && s.replay.frames.iter().any(|f| f.head.column == 100),
            "N = 100",
        ),
        (|s| s.case.turns().len() == 100, "L = 100"),
        (|s| s.case.apples().is_empty(), "K = 0"),
        (|s| s.length() > 30, "the snake grows to 31 cells or more"),
        (|s| s.ends_on(Cause::LeftWall), "the left wall is hit"),
        (|s| s.outlasts_turns_by(1), "the game outlasts its turns"),
    ];
    for (condition, words) in conditions {
        match examine(late_when(condition)) {
            Diagnosis::Pattern(pattern) => assert_eq!(pattern.condition.en, words),
            other => panic!("{words}: {other:?}"),
        }
    }
    assert!(matches!(examine(|_| Reply::Broken), Diagnosis::Unknown));
}

#[test]
fn a_right_answer_in_debug_output_is_recognised() {
    let printing = |format: fn(u32) -> String| {
        examine(|case| Reply::from_output(format(solve(case).second).as_bytes()))
    };
    assert!(matches!(printing(|t| format!("[0, 1]\n[1, 1]\n{t}\n")), Diagnosis::BuriedAnswer));
    assert!(matches!(printing(|t| format!("time: {t}")), Diagnosis::BuriedAnswer));
    assert!(matches!(printing(|t| format!("{t}\ntook 0.01 s")), Diagnosis::BuriedAnswer));
    assert!(!matches!(printing(|t| format!("1\n{t}\n{}", t + 1)), Diagnosis::BuriedAnswer));
}
