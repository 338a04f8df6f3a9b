//! The local edits that the shrinker tries.

use std::ops::Range;

use super::approach::Approach;
use super::ending::Ending;
use super::ring::ring;
use super::route::{Route, case_of};
use crate::oracle::game::case::{Case, Cell, MIN_SIDE, Rotation, Turn};
use crate::oracle::game::facts::GameFacts;

#[derive(Clone, Debug)]
pub(super) enum Edit {
    DropApples(Range<usize>),
    DropTurns(Range<usize>),
    /// A smaller board. Apples that fall off it are lost, or else moved to the first free cells.
    Side {
        side: u8,
        keeps_apples: bool,
    },
    /// Turns the other way at the last turn, on a smaller board: for faults that the ending hides.
    OtherEnding,
    /// Makes the first turn `1 L`, into the top wall: for faults that need no game at all.
    DieAtOnce,
    /// One rectangle from the start, with the snake as long as before: the smallest way to meet itself.
    Ring {
        /// With `None`, the smallest board that holds it.
        side: Option<u8>,
        perimeter: usize,
        rotation: Rotation,
    },
    Retime {
        turn: usize,
        second: u32,
    },
    MoveApple {
        apple: usize,
        to: Cell,
    },
    Reroute(Reroute),
    /// Keeps the first seconds, and ends the game soon after them.
    End {
        seconds: usize,
        ending: Ending,
        /// Which of the ways to end so, counted from 0.
        way: usize,
        /// A fault may need an apple that was only eaten later.
        keeps_later_apples: bool,
    },
    Approach(Approach),
}

/// An edit to the moves, after which the turns and apples are laid out again.
#[derive(Clone, Debug)]
pub(super) enum Reroute {
    Cut(Range<usize>),
    Splice { seconds: Range<usize>, mirrored: bool },
    Collapse { rows: bool, lines: Range<u8>, narrows: bool },
}

impl Edit {
    pub fn apply(&self, facts: &GameFacts<'_>) -> Option<Case> {
        let case = &facts.case;
        let (mut side, mut apples, mut turns) =
            (case.side(), case.apples().to_vec(), case.turns().to_vec());
        match *self {
            Self::DropApples(ref range) => drop(apples.drain(range.clone())),
            Self::DropTurns(ref range) => drop(turns.drain(range.clone())),
            Self::Side { side: smaller, keeps_apples } => {
                side = smaller;
                apples.retain(|apple| apple.is_on_board(side));
                let lost = if keeps_apples { case.apples().len() - apples.len() } else { 0 };
                let free = Cell::all(side).skip(1).filter(|cell| !case.apples().contains(cell));
                apples.extend(free.take(lost));
            }
            Self::Ring { side, perimeter, rotation } => {
                return ring(side, perimeter, facts.length(), rotation);
            }
            Self::OtherEnding => {
                side -= 1;
                turns
                    .last_mut()
                    .into_iter()
                    .for_each(|last| last.rotation = last.rotation.opposite());
            }
            Self::DieAtOnce => turns[0] = Turn::new(1, Rotation::Left),
            Self::Retime { turn, second } => turns[turn].second = second,
            Self::MoveApple { apple, to } => apples[apple] = to,
            Self::Reroute(ref reroute) => return reroute.apply(facts),
            Self::End { seconds, ending, way, keeps_later_apples } => {
                let mut route = Route::new(facts);
                if keeps_later_apples {
                    route.leave_apples_from(seconds);
                }
                route.cut(seconds..route.seconds());
                return ending.after(&route).nth(way);
            }
            Self::Approach(ref approach) => return approach.apply(&Route::new(facts)),
        }
        case_of(side, apples, turns)
    }
}

impl Reroute {
    fn apply(&self, facts: &GameFacts<'_>) -> Option<Case> {
        let mut route = Route::new(facts);
        match self.clone() {
            Self::Cut(seconds) => route.cut(seconds),
            Self::Splice { seconds, mirrored } => route.splice(seconds, mirrored),
            Self::Collapse { rows, lines, narrows } => {
                if narrows {
                    route.side = (route.side - (lines.end - lines.start)).max(MIN_SIDE);
                }
                route.collapse(rows, lines);
            }
        }
        // Most reroutes wreck the game, and those are not worth a run.
        let character = |facts: &GameFacts<'_>| {
            (
                facts.hit_place().is_some(),
                facts.hit_place().is_some() || facts.growth_shows_after(0),
            )
        };
        route.to_case().filter(|case| character(&GameFacts::new(case)) == character(facts))
    }
}
