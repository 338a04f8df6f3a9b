use std::collections::HashMap;

use super::reply::Reply;
use super::*;
use crate::oracle::cases::curated;
use crate::oracle::game::board::Heading;
use crate::oracle::game::engine::solve;
use crate::oracle::game::facts::GameFacts;
use crate::oracle::game::misreading::Misreading as M;
use crate::oracle::game::outcome::Cause;
use crate::oracle::shrink::shrink;

type Condition = fn(&GameFacts<'_>) -> bool;

/// Finds a failure, shrinks it and diagnoses it, as `verify` does.
fn examine(program: impl Fn(&Case) -> Reply) -> Diagnosis {
    let mut known = HashMap::new();
    let mut fails =
        |case: &Case| !known.entry(case.clone()).or_insert(program(case)).is_right(case);
    let found = (0..1_000).map(|index| curated::built_in(0, index)).find(&mut fails).unwrap();
    let smallest = shrink(&found, fails).unwrap();
    let run = &mut |case: &Case| Ok::<_, ()>(program(case));
    let diagnosis = diagnose(&mut ReplyCache { known, run }, &smallest).unwrap();
    if let Diagnosis::Pattern(pattern) = &diagnosis {
        let rerun = diagnose(&mut ReplyCache { known: HashMap::new(), run }, &smallest).unwrap();
        assert_eq!(rerun.describe(&smallest), diagnosis.describe(&smallest), "{pattern:?}");
    }
    diagnosis
}

fn named(program: impl Fn(&Case) -> Reply) -> Vec<M> {
    match examine(program) {
        Diagnosis::Misread { rules, .. } => rules.misreadings().collect(),
        _ => Vec::new(),
    }
}

fn misreading(rules: Rules) -> impl Fn(&Case) -> Reply {
    move |case| Reply::Number(Replay::new(case, rules).outcome.second)
}

/// A program that is one second late on the cases that meet `condition`.
fn late_when(condition: impl Fn(&GameFacts<'_>) -> bool) -> impl Fn(&Case) -> Reply {
    move |case| Reply::Number(solve(case).second + u32::from(condition(&GameFacts::new(case))))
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
fn a_pair_that_a_slip_of_the_clock_would_imitate_is_not_named() {
    for pair in [[M::HeadStart, M::TailLeavesFirst], [M::ExtraSecondCounted, M::NeverTurns]] {
        assert_eq!(named(misreading(Rules::from(pair[0]).with(pair[1]))), []);
    }
}

#[test]
fn no_pair_is_given_a_name_that_it_lacks() {
    let mut fully_named = 0;
    for (index, &first) in M::ALL[..12].iter().enumerate() {
        for &second in &M::ALL[..index] {
            let names = named(misreading(Rules::from(first).with(second)));
            assert!(
                names.iter().all(|name| [first, second].contains(name)),
                "{first:?} {second:?}: {names:?}"
            );
            fully_named += usize::from(names.len() == 2);
        }
    }
    // Of the 66 pairs, some hide one misreading behind the other, and some look like another pair.
    assert!(fully_named >= 40, "{fully_named}");
}

#[test]
fn of_three_misreadings_the_one_that_shows_is_named_first() {
    let all = Rules::from(M::StartNotBody).with(M::AppleStays).with(M::EatenCellNotBody);
    let diagnosis = examine(misreading(all));
    assert_eq!(diagnosis.names(), ["start-not-body"]);
    assert!(diagnosis.unshown().eq([M::EatenCellNotBody, M::AppleStays]));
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
    let conditions: [(Condition, &str); 11] = [
        (|s| s.case.side() == 100, "N = 100"),
        (
            |s| s.case.side() == 100 && s.replay().frames.iter().any(|f| f.head.column == 100),
            "the snake reaches column 100",
        ),
        (|s| s.case.side() == 7, "N = 7"),
        (|s| s.outlasts_turns_by(2) && s.replay().last().ate, "the snake eats after its last turn"),
        (
            |s| {
                s.replay()
                    .frames
                    .iter()
                    .any(|f| f.turned == Some(crate::Rotation::Left) && f.heading == Heading::Left)
            },
            "the snake turns left while heading up",
        ),
        (
            |s| s.case.apples().iter().any(|apple| apple.row == 100),
            "row 100 or beyond holds an apple or the snake",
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
fn a_side_effect_is_not_a_pattern() {
    let erratic = |s: &GameFacts<'_>| {
        s.case.turns().len() >= 3 && crate::oracle::game::size::rank(&s.case).1.is_multiple_of(5)
    };
    assert!(matches!(examine(late_when(erratic)), Diagnosis::Unknown));
}

#[test]
fn a_clock_that_stops_hides_no_other_misreading() {
    let rules = Rules::from(M::StartNotBody).with(M::AppleStays);
    let program =
        |case: &Case| Reply::Number(Replay::new(case, rules).outcome.second.min(case.area() + 1));
    assert_eq!(named(program), [M::StartNotBody, M::AppleStays, M::ClockCappedAtArea]);
}
