//! Every move from every position on the smallest boards, with no bound on time.
//!
//! Games are countless, since a snake can circle for as long as it has turns. But all that matters
//! to the rest of a game is its position: the body, the heading, and the cells that were never
//! entered, which are the only ones where an apple could still lie. Those are few enough to list.
//!
//! Each position is reached by one shortest way. That is no proof for these boards, since an engine
//! may remember its way there, as `stride` and `replay` do.

use std::collections::HashSet;

use crate::oracle::cases::walk::Walk;
use crate::oracle::game::board::Heading;
use crate::oracle::game::case::{Case, Cell, MIN_SIDE};

/// Its sixteen cells each fit in four bits, and all together in sixteen.
pub(crate) const LARGEST_SIDE: u8 = 4;

#[derive(Clone, Copy)]
struct Move {
    heading: Heading,
    eats: bool,
}

/// A position, as the shortest way that leads to it.
pub(crate) struct Position {
    side: u8,
    way: Vec<Move>,
}

/// What two walks share if they are in the same position.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    /// Four bits for each cell, below a leading 1.
    body: u128,
    heading: Heading,
    /// One bit for each cell.
    entered: u16,
}

impl Key {
    fn of(walk: &Walk) -> Self {
        let number_at = |second| {
            let Cell { row, column } = walk.head_at(second);
            (row - 1) * LARGEST_SIDE + column - 1
        };
        let numbers = || (0..=walk.second()).rev().map(number_at);
        Self {
            body: numbers().take(walk.length()).fold(1, |body, cell| body << 4 | u128::from(cell)),
            heading: walk.heading(),
            entered: numbers().fold(0, |entered, cell| entered | 1 << cell),
        }
    }
}

impl Position {
    /// Every position that a game can reach on boards up to [`LARGEST_SIDE`].
    pub fn all() -> Vec<Self> {
        (MIN_SIDE..=LARGEST_SIDE).flat_map(Self::on_board).collect()
    }

    /// The search is breadth first, which keeps each way far below the limit on turns.
    fn on_board(side: u8) -> Vec<Self> {
        let mut positions = vec![Self { side, way: Vec::new() }];
        let mut seen = HashSet::from([Key::of(&Walk::new(side))]);
        let mut next = 0;
        while next < positions.len() {
            let mut found = Vec::new();
            positions[next].for_each_move(|walk, made| {
                if walk.second() > positions[next].way.len() && seen.insert(Key::of(walk)) {
                    found.push(Self { side, way: [&positions[next].way[..], &[made]].concat() });
                }
            });
            positions.append(&mut found);
            next += 1;
        }
        positions
    }

    /// For each move, the game that comes here, makes it, and then goes straight on to its end.
    pub fn for_each_game(&self, mut visit: impl FnMut(Case)) {
        self.for_each_move(|walk, made| visit(walk.to_case(made.heading)));
    }

    /// `visit` sees the walk after the move, or before it if the move is fatal.
    fn for_each_move(&self, mut visit: impl FnMut(&Walk, Move)) {
        let mut walk = Walk::new(self.side);
        for &Move { heading, eats } in &self.way {
            walk.step(heading, eats);
        }
        for heading in walk.heading().options() {
            for eats in [false, true] {
                if walk.can_face(heading) && (!eats || walk.can_eat(heading)) {
                    walk.step(heading, eats);
                    visit(&walk, Move { heading, eats });
                    walk.rewind(self.way.len());
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::oracle::cases::enumerate::tests::brute_force;
    use crate::oracle::game::engine::solve;
    use crate::oracle::game::replay::Replay;

    type Seen = (Vec<Cell>, Heading, BTreeSet<Cell>);

    /// Each position of a game, with the heading and the meal of the move that follows it.
    fn moves_in(case: &Case) -> Vec<(Seen, Heading, bool)> {
        let frames = Replay::right(case).frames;
        let move_after = |second: usize| {
            let cells = || frames[..=second].iter().rev().map(|frame| frame.head);
            let came = frames[..second].last().map_or(Heading::Right, |frame| frame.heading);
            let seen = (cells().take(frames[second].length).collect(), came, cells().collect());
            (seen, frames[second].heading, frames.get(second + 1).is_some_and(|frame| frame.ate))
        };
        (0..frames.len()).map(move_after).collect()
    }

    #[test]
    fn every_move_of_brute_force_is_played_once() {
        for (side, last_turn) in [(2, 9), (3, 6)] {
            let mut played = BTreeSet::new();
            for position in Position::on_board(side) {
                let second = position.way.len();
                position
                    .for_each_game(|game| assert!(played.insert(moves_in(&game).remove(second))));
            }
            let all =
                BTreeSet::from_iter(brute_force(side, last_turn).flat_map(|it| moves_in(&it)));
            // On 2×2, nine seconds reach every position.
            assert!(all.is_subset(&played) && (side > 2 || all == played), "{side}");
        }
    }

    #[test]
    fn the_largest_board_is_filled() {
        let positions = Position::on_board(LARGEST_SIDE);
        let (mut moves, mut longest_snake) = (0, 0);
        for position in &positions {
            position.for_each_game(|game| {
                moves += 1;
                longest_snake = longest_snake.max(solve(&game).body.len());
            });
        }
        assert_eq!((positions.len(), moves, longest_snake), (276_788, 968_842, 16));
    }
}
