//! The circumstances in which a step may go wrong: past a capacity, at an edge, or in one copy of
//! the step.
//!
//! A small set cannot try every number, as the covering set does. But an array that is too short
//! fails at every larger number too, so a few sizes stand for them all.

use std::collections::{BTreeMap, BTreeSet};

use crate::coverage::combination::{Event, deciding_events};
use crate::oracle::game::board::Heading;
use crate::oracle::game::case::{Case, MIN_SIDE};
use crate::oracle::game::facts::GameFacts;

const SECONDS: [usize; 4] = [128, 1024, 4096, 8192];
/// For the numbers that go up to a hundred.
const SIZES: [usize; 4] = [10, 32, 64, 99];

/// Each event on which the answer hangs, with the number of each circumstance in which it happens.
pub(super) fn circumstances(case: &Case) -> BTreeSet<(Event, u32)> {
    let facts = GameFacts::new(case);
    let mut met = BTreeMap::<Event, u128>::new();
    for (event, second) in deciding_events(&facts) {
        let now = circumstances_at(second, &facts);
        for event in kinds_of(event) {
            *met.entry(event).or_default() |= now;
        }
    }
    let numbers = |(event, bits): (Event, u128)| {
        (0..u128::BITS)
            .filter(move |number| bits >> number & 1 == 1)
            .map(move |number| (event, number))
    };
    met.into_iter().flat_map(numbers).collect()
}

/// A game has one ending, so a small set has few. Events that the same line of a program handles
/// therefore count as one.
fn kinds_of(event: Event) -> impl Iterator<Item = Event> {
    let kinds = match event {
        Event::HitsTail => [Some(Event::HitsTail), Some(Event::HitsBody)],
        Event::LaysSegment { .. } => [Some(Event::LaysSegment { eats: false }), None],
        Event::Turns { rotation, .. } => [Some(Event::Turns { rotation, eats: false }), None],
        Event::KeepsTail | Event::FollowsTail | Event::ReachesEdge => [None, None],
        _ => [Some(event), None],
    };
    kinds.into_iter().flatten()
}

/// One bit for each circumstance, set if it holds in this second.
fn circumstances_at(second: usize, facts: &GameFacts<'_>) -> u128 {
    let (case, frames) = (&facts.case, &facts.frames());
    let (side, before) = (usize::from(case.side()), &frames[second - 1]);
    let head = before.heading.step(before.head);
    let (row, column) = (usize::from(head.row), usize::from(head.column));
    let turns_made = facts.turns_before(second);
    let is_last_run = turns_made == case.turns().len();

    let mut bits = 0;
    let mut add = |holds: bool| bits = bits << 1 | u128::from(holds);
    for least in SECONDS {
        add(second > least);
    }
    for number in [before.length, turns_made, row, column, side, case.apples().len()] {
        for least in SIZES {
            add(number > least);
        }
    }
    for is_at_an_edge in [row <= 1, column <= 1, row >= side, column >= side, second == 1] {
        add(is_at_an_edge);
    }
    for is_of_the_board in [side % 2 == 0, side % 2 == 1, case.side() == MIN_SIDE, side <= 5] {
        add(is_of_the_board);
    }
    add(second > side * side);
    add(before.length > side);
    for phase in [true, before.turned.is_some(), before.ate, is_last_run, !is_last_run] {
        add(phase);
        for heading in Heading::ALL {
            add(phase && before.heading == heading);
        }
    }
    bits
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_wall(text: &str) -> BTreeSet<(Event, u32)> {
        let mut found = circumstances(&text.parse().unwrap());
        found.retain(|&(event, _)| event == Event::HitsWall);
        found
    }

    #[test]
    fn a_larger_board_has_the_circumstances_of_a_smaller_one_and_more() {
        let [small, similar, large] = ["12/0/1/999 D", "14/0/1/999 D", "70/0/1/999 D"].map(of_wall);
        assert_eq!(small, similar);
        assert!(small.is_subset(&large) && small.len() < large.len());
    }

    #[test]
    fn a_meal_just_before_is_a_circumstance() {
        let [fasting, fed] = ["12/0/1/999 D", "12/1/1 12/1/999 D"].map(of_wall);
        assert_eq!(fed.difference(&fasting).count(), 2, "in any heading, and in this one");
    }
}
