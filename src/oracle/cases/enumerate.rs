//! Every distinct game up to a bound.
//!
//! Two cases are the same game if they differ only in apples that are never
//! eaten, turns that never happen, or the order of the apples. Each game is
//! listed once, with none of those.

use crate::oracle::cases::walk::Walk;
use crate::oracle::game::board::Heading;
use crate::oracle::game::case::{Case, MAX_SIDE, MIN_SIDE};

/// The games for which N + K + L + answer is exactly `size`.
pub(crate) fn games_of_size(size: usize) -> Vec<Case> {
    let mut games = Vec::new();
    let size_if_fatal = |walk: &Walk, turns: usize| {
        usize::from(walk.side()) + (walk.length() - 1) + turns.max(1) + (walk.second() + 1)
    };
    let is_full = |walk: &Walk| size_if_fatal(walk, walk.turn_count()) >= size;
    for side in (MIN_SIDE..=MAX_SIDE).take_while(|&side| usize::from(side) < size) {
        explore(&mut Walk::new(side), Heading::Right, &is_full, &mut |walk, heading| {
            let turns = walk.turn_count() + usize::from(heading != walk.heading());
            if walk.obstacle(heading).is_some() && size_if_fatal(walk, turns) == size {
                games.push(walk.to_case(heading));
            }
        });
    }
    games
}

/// Makes every choice from a walk that faces `heading`, until it dies or `is_done`.
pub(crate) fn explore(
    walk: &mut Walk,
    heading: Heading,
    is_done: &impl Fn(&Walk) -> bool,
    visit: &mut impl FnMut(&Walk, Heading),
) {
    if is_done(walk) || walk.obstacle(heading).is_some() {
        return visit(walk, heading);
    }
    let second = walk.second();
    let meals: &[bool] = if walk.can_eat(heading) { &[false, true] } else { &[false] };
    for &eats in meals {
        walk.step(heading, eats);
        for next in heading.options() {
            if walk.can_face(next) {
                explore(walk, next, is_done, visit);
            }
        }
        walk.rewind(second);
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::oracle::game::case::{Cell, Rotation, Turn};
    use crate::oracle::game::replay::Replay;
    use crate::oracle::game::size::size;

    /// Every case on one board with turns by `last_turn`, or else one at second 100. It knows no rules.
    pub(crate) fn brute_force(side: u8, last_turn: u32) -> impl Iterator<Item = Case> {
        let cells: Vec<_> = Cell::all(side).skip(1).collect();
        (0..3_u32.pow(last_turn)).flat_map(move |code| {
            let mut turns: Vec<_> = (1..=last_turn)
                .filter_map(|second| match code / 3_u32.pow(second - 1) % 3 {
                    0 => None,
                    digit => Some(Turn::new(second, Rotation::BOTH[digit as usize - 1])),
                })
                .collect();
            if turns.is_empty() {
                turns.push(Turn::new(100, Rotation::Left));
            }
            let cells = cells.clone();
            (0..1_u32 << cells.len()).map(move |mask| {
                let apples =
                    (0..cells.len()).filter(|bit| mask >> bit & 1 == 1).map(|bit| cells[bit]);
                Case::new(side, apples.collect(), turns.clone()).unwrap()
            })
        })
    }

    pub(crate) type Game = (u8, Vec<(Cell, bool, Option<Rotation>)>);

    pub(crate) fn game(case: &Case) -> Game {
        let frames = Replay::right(case).frames;
        (case.side(), frames.iter().map(|frame| (frame.head, frame.ate, frame.turned)).collect())
    }

    pub(crate) fn assert_same_games(mut listed: Vec<Game>, expected: BTreeSet<Game>) {
        assert!(expected.len() > 50);
        listed.sort();
        assert_eq!(listed, Vec::from_iter(expected));
    }

    #[test]
    fn sizes_hold_each_game_of_brute_force_once() {
        let mut listed = Vec::new();
        for wanted in 0..=12 {
            for case in games_of_size(wanted) {
                assert_eq!(size(&case), wanted);
                listed.extend((case.side() <= 3).then(|| game(&case)));
            }
        }
        let small = (2..=3).flat_map(|side| brute_force(side, 7)).filter(|case| size(case) <= 12);
        assert_same_games(listed, small.map(|case| game(&case)).collect());
    }
}
