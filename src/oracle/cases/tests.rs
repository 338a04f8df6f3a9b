use std::collections::HashSet;

use ::arbitrary::{Arbitrary, Unstructured};

use super::curated;
use super::families::{self as family, Bounds, Dice};
use super::mix::{ATTEMPTS, from_family, from_mix, generate};
use super::situation::SITUATIONS;
use crate::oracle::game::case::{Case, Rotation, Turn};
use crate::oracle::game::engine::solve;
use crate::oracle::game::facts::GameFacts;
use crate::oracle::game::outcome::Cause;
use crate::oracle::game::replay::Replay;

#[test]
fn the_track_that_generators_read_is_the_replay_of_the_right_game() {
    for case in curated::all().cloned().chain((0..500).map(|index| generate(3, index))) {
        assert_eq!(GameFacts::new(&case).frames(), Replay::right(&case).frames, "{case:?}");
    }
}

/// The turns that are made before the game ends.
fn turns_made(case: &Case) -> &[Turn] {
    &case.turns()[..GameFacts::new(case).turns_before(solve(case).second as usize)]
}

fn is_long_and_irregular(case: &Case) -> bool {
    let turns = turns_made(case);
    let gaps = HashSet::<_>::from_iter(turns.windows(2).map(|two| two[1].second - two[0].second));
    let lefts = turns.iter().filter(|turn| turn.rotation == Rotation::Left).count();
    turns.len() >= 50 && gaps.len() > 1 && (10..=turns.len() - 10).contains(&lefts)
}

#[test]
fn irregular_games_make_every_count_of_turns_on_any_board_with_and_without_meals() {
    let cases = Vec::from_iter(
        (0..3_000).map(|index| from_family(family::IRREGULAR, &Bounds::FULL, 0, index).unwrap()),
    );
    let counts = HashSet::<_>::from_iter(cases.iter().map(|case| turns_made(case).len()));
    assert_eq!((1..=100).find(|count| !counts.contains(count)), None);
    for sides in [3..=5, 6..=20, 21..=99, 100..=100] {
        for eats in [false, true] {
            let is_of_this_kind = |case: &&Case| {
                sides.contains(&case.side()) && (solve(case).apples_eaten > 0) == eats
            };
            let long = cases.iter().filter(is_of_this_kind).filter(|it| is_long_and_irregular(it));
            assert!(long.count() >= 20, "{sides:?} {eats}");
        }
    }
}

#[test]
fn long_irregular_games_are_in_the_mix_and_among_the_curated_cases() {
    let generated = (0..1_000).map(|index| generate(0, index)).filter(is_long_and_irregular);
    assert!(generated.count() >= 50);
    assert!(curated::all().filter(|case| is_long_and_irregular(case)).count() >= 5);
}

/// With a rate of 1 in 1,000, all attempts fail about twice in a billion cases.
#[test]
fn every_situation_is_well_within_reach_of_its_family() {
    for situation in SITUATIONS {
        let dice = &mut Dice::new(7, 0);
        let cases = (0..ATTEMPTS).filter_map(|_| situation.family.attempt(&Bounds::FULL, dice));
        let hits = cases.filter(|case| (situation.holds)(&GameFacts::new(case))).take(20).count();
        assert_eq!(hits, 20, "{}", situation.name);
    }
}

#[test]
fn most_games_that_eat_are_exact_to_the_cell() {
    let cases: Vec<_> = (0..1_000).map(|index| generate(0, index)).collect();
    let eating: Vec<_> =
        cases.iter().map(GameFacts::new).filter(|facts| facts.length() > 1).collect();
    let is_exact = |facts: &&GameFacts<'_>| {
        facts.ends_on(Cause::Tail)
            || facts.near_misses().any(|miss| miss.before.length == facts.length())
    };
    let exact = eating.iter().filter(is_exact).count();
    assert!(3 * exact > 2 * eating.len(), "{exact} of {}", eating.len());
}

#[test]
fn bounds_are_kept() {
    for bounds in [
        Bounds { side: 2..=2, apples: 3..=3, turns: 100..=100 },
        Bounds { side: 2..=11, apples: 100..=100, turns: 1..=1 },
        Bounds { side: 100..=100, apples: 0..=0, turns: 5..=9 },
        Bounds { side: 5..=7, apples: 2..=10, turns: 1..=6 },
    ] {
        for index in 0..100 {
            assert!(bounds.hold(&from_mix(&bounds, 3, index).unwrap()));
        }
    }
}

#[test]
fn impossible_requests_give_nothing() {
    assert_eq!(from_mix(&Bounds { side: 2..=3, apples: 9..=20, ..Bounds::FULL }, 0, 0), None);
    assert_eq!(
        from_family(family::TAIL, &Bounds { apples: 0..=2, side: 2..=5, ..Bounds::FULL }, 0, 0),
        None
    );
}

#[test]
fn families_end_as_they_say() {
    for index in 0..100 {
        let cause = |family| solve(&from_family(family, &Bounds::FULL, 0, index).unwrap()).cause;
        assert_eq!(cause(family::TAIL), Cause::Tail);
        assert_eq!(cause(family::BODY), Cause::Body);
        assert!(cause(family::WALL).is_wall());
    }
}

#[test]
fn most_bytes_decode_to_a_game_that_turns_and_eats() {
    let dice = &mut Dice::new(0, 0);
    let lively = (0..1_000).filter(|_| {
        let bytes: Vec<_> = (0..64).map(|_| dice.below(256) as u8).collect();
        let case = Case::arbitrary(&mut Unstructured::new(&bytes)).unwrap();
        let outcome = solve(&case);
        outcome.apples_eaten > 0 && case.turns()[0].second < outcome.second
    });
    assert!(lively.count() > 800);
}

#[test]
fn some_bytes_decode_to_a_game_that_a_late_meal_decides() {
    let dice = &mut Dice::new(0, 0);
    let mut seconds = HashSet::new();
    for _ in 0..100_000 {
        let bytes: Vec<_> = (0..12).map(|_| dice.below(256) as u8).collect();
        let case = Case::arbitrary(&mut Unstructured::new(&bytes)).unwrap();
        let facts = GameFacts::new(&case);
        if facts.answer() > 1_000 && facts.ends_on(Cause::Tail) {
            let frames = facts.frames().iter().enumerate();
            seconds.extend(frames.filter(|(_, frame)| frame.ate).map(|(second, _)| second));
        }
    }
    let late = seconds.iter().filter(|&&second| second > 1_000).count();
    assert!(late > 1_000, "{late}");
}
