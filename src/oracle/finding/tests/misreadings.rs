//! Which misreadings are named, and which look-alikes are not.

use super::*;
use crate::oracle::game::case::{Cell, Rotation, Turn};
use crate::oracle::game::facts::GameFacts;

/// In the order of `Misreading::ALL`.
fn named_in(program: impl Fn(&Case) -> Played) -> Vec<M> {
    let mut program = StandIn::new(|asked: Asked<'_>| Ok(program(asked.case)));
    let steps = climb(&mut program);
    diagnose(&mut program, &steps).ok().unwrap().misreadings().collect()
}

fn named(program: impl Fn(&Case) -> u32) -> Vec<M> {
    named_in(|case| Played::returning(case, program(case)))
}

fn rules(misreadings: &[M]) -> Rules {
    misreadings.iter().copied().fold(Rules::RIGHT, Rules::with)
}

fn with_turns(case: &Case, change: impl Fn(Turn) -> Option<Turn>) -> Case {
    let mut turns = Vec::from_iter(case.turns().iter().copied().filter_map(change));
    if turns.is_empty() {
        turns.push(Turn::new(10_000, Rotation::Left));
    }
    Case::new(case.side(), case.apples().to_vec(), turns).unwrap()
}

#[test]
fn what_follows_the_first_wrong_step_does_not_matter() {
    for fault in [M::StartNotBody, M::TailLeavesFirst, M::TailFreeAfterEating, M::EatenCellNotBody]
    {
        let erratic = |case: &Case| match Replay::new(case, fault.into()).missed_collision {
            Some(second) if (second + u32::from(case.side())) % 5 == 0 => crashing(case, None),
            Some(second) => Played::returning(case, second + 1 + second % 7),
            None => right(case),
        };
        assert_eq!(named_in(erratic), [fault]);
    }
    for fault in [M::StopsAtLastTurn, M::ClockCappedAtArea] {
        let mute = |case: &Case| match Replay::new(case, fault.into()).stopped_early {
            true => printing(case, ""),
            false => right(case),
        };
        assert_eq!(named_in(mute), [fault]);
    }
}

#[test]
fn several_misreadings_are_named_together() {
    for set in [
        &[M::StartNotBody, M::AppleStays][..],
        &[M::StartNotBody, M::ClockCappedAtArea],
        &[M::StartNotBody, M::EatenCellNotBody],
        &[M::TailLeavesFirst, M::RowColumnSwapped],
        &[M::TailLeavesFirst, M::LastSecondNotCounted],
        &[M::EatenCellNotBody, M::AppleStays],
        &[M::AppleStays, M::StopsAtLastTurn],
        &[M::LeftRightSwapped, M::TurnBeforeMove],
        &[M::LastSecondNotCounted, M::TurnOneSecondLate],
        &[M::StartNotBody, M::AppleStays, M::ClockCappedAtArea],
        &[M::StartNotBody, M::EatenCellNotBody, M::AppleStays, M::ExtraSecondCounted],
    ] {
        assert_eq!(named(|case| misread(case, rules(set))), set);
    }
}

#[test]
fn no_pair_is_given_a_name_that_it_lacks() {
    let mut fully_named = 0;
    for (index, &first) in M::ALL[..12].iter().enumerate() {
        for &second in &M::ALL[..index] {
            let names = named(|case| misread(case, rules(&[first, second])));
            let is_true = names.iter().all(|name| [first, second].contains(name));
            assert!(is_true, "{first:?} {second:?}: {names:?}");
            fully_named += usize::from(names.len() == 2);
        }
    }
    // Of the 66 pairs, some hide one misreading behind the other.
    assert!(fully_named >= 40, "{fully_named}");
}

#[test]
fn the_misreadings_that_the_counterexample_shows_come_first() {
    let all = rules(&[M::StartNotBody, M::AppleStays, M::ClockCappedAtArea]);
    let finding = answering(|case| misread(case, all));
    assert_eq!(
        finding.misreading_names(),
        ["start-not-body", "apple-stays", "clock-capped-at-area"]
    );
    assert_eq!(
        finding.causes[0].summary().unwrap().en,
        "as if the first segment, on (1,1), cannot be hit"
    );
}

#[test]
fn a_misreading_is_named_though_every_later_step_crashes() {
    for (step, listed) in STEPS.iter().enumerate().skip(1) {
        for &misreading in listed.misreadings {
            let draft = |case: &Case| match step_of(case) {
                needs if needs > step => crashing(case, None),
                _ => Played::returning(case, misread(case, misreading)),
            };
            assert_eq!(named_in(draft), [misreading]);
        }
    }
}

#[test]
fn faults_that_only_resemble_a_missed_collision_get_no_name() {
    let conditions: [fn(&GameFacts<'_>) -> bool; 6] = [
        |game| game.ends_on(Ending::Tail) && game.length() > 4,
        |game| game.ends_on(Ending::Tail) && game.length() == 4,
        |game| game.hit_place().is_some_and(|place| place + 1 >= game.length()),
        |game| game.hit_place() == Some(4),
        |game| game.ends_on(Ending::Body),
        |game| game.hit().is_none(),
    ];
    for (index, is_late) in conditions.into_iter().enumerate() {
        let program = |case: &Case| answer(case) + u32::from(is_late(&GameFacts::new(case)));
        assert_eq!(named(program), [], "{index}");
    }
    assert_eq!(named(|_| 0), []);
    assert_eq!(named_in(|case| printing(case, "")), []);
    assert_eq!(named_in(|case| crashing(case, None)), []);
}

#[test]
fn a_program_that_loses_an_apple_is_not_said_to_free_its_tail_first() {
    let losses: [fn(&Case, usize, Cell) -> bool; 4] = [
        |_, index, _| index == 0,
        |case, index, _| index + 1 == case.apples().len(),
        |case, _, apple| apple.row == case.side(),
        |_, _, apple| apple == Cell::new(1, 2),
    ];
    for (number, is_lost) in losses.into_iter().enumerate() {
        let program = |case: &Case| {
            let apples = case.apples().iter().copied().enumerate();
            let kept = apples.filter(|&(index, apple)| !is_lost(case, index, apple));
            let kept = kept.map(|(_, apple)| apple).collect();
            answer(&Case::new(case.side(), kept, case.turns().to_vec()).unwrap())
        };
        assert_eq!(named(program), [], "{number}");
    }
}

#[test]
fn a_program_that_knows_one_letter_has_neither_swapped_them_nor_ignored_both() {
    for known in [Rotation::Left, Rotation::Right] {
        let only_that = |turn: Turn| Some(turn).filter(|turn| turn.rotation == known);
        let always_that = |turn: Turn| Some(Turn::new(turn.second, known));
        assert_eq!(named(|case| answer(&with_turns(case, only_that))), []);
        assert_eq!(named(|case| answer(&with_turns(case, always_that))), []);
    }
}

#[test]
fn a_miscounted_second_is_not_named_where_only_one_wall_is_ever_hit() {
    assert_eq!(named(|case| misread(case, M::NeverTurns) + 1), []);
}

#[test]
fn a_board_that_is_a_column_short_is_not_taken_for_a_slow_clock() {
    for rules in [Rules::RIGHT, M::LeftRightSwapped.into()] {
        let program = |case: &Case| {
            let game = Replay::new(case, rules);
            let in_last_column = game.frames.iter().position(|it| it.head.column == case.side());
            in_last_column.map_or(game.outcome.second, |second| second as u32)
        };
        assert_eq!(named(program), []);
    }
}

#[test]
fn a_misreading_is_not_named_if_its_own_step_passes() {
    let program = |case: &Case| match GAMES[6].contains(case) {
        true => answer(case),
        false => misread(case, rules(&[M::StartStaysBody, M::StartNotBody])),
    };
    assert!(!named(program).contains(&M::StartStaysBody));
}

#[test]
fn a_program_that_loses_its_first_turn_is_not_said_never_to_turn() {
    let program = |case: &Case| match step_of(case) {
        0..=2 => misread(case, M::NeverTurns),
        _ => 77,
    };
    assert_eq!(named(program), []);
}

#[test]
fn a_program_that_crashes_at_most_turns_is_not_said_never_to_turn() {
    let program = |case: &Case| match case.turns()[0].second {
        second if second == 1 || second >= answer(case) => {
            Played::returning(case, misread(case, M::NeverTurns))
        }
        _ => crashing(case, None),
    };
    assert_eq!(named_in(program), []);
}
