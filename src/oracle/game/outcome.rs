//! How a game ends.

use crate::oracle::game::case::Cell;

/// What the head ran into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cause {
    /// The wall above row 1.
    TopWall,
    /// The wall below row N.
    BottomWall,
    /// The wall before column 1.
    LeftWall,
    /// The wall after column N.
    RightWall,
    /// Any segment but the last.
    Body,
    /// The last segment, which has not moved yet.
    Tail,
}

impl Cause {
    pub(crate) const ALL: [Self; 6] =
        [Self::TopWall, Self::BottomWall, Self::LeftWall, Self::RightWall, Self::Body, Self::Tail];

    pub(crate) fn is_wall(self) -> bool {
        !matches!(self, Self::Body | Self::Tail)
    }
}

/// The whole result of a game. Engines must agree on every field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The second in which the game ends: the problem's answer.
    pub second: u32,
    /// What the head ran into.
    pub cause: Cause,
    /// The cell that the head tried to enter. It is off the board if a wall was hit.
    pub head: Cell,
    /// The snake before the fatal move, head first.
    pub body: Vec<Cell>,
    /// How many apples were eaten.
    pub apples_eaten: usize,
}

impl Outcome {
    /// A buffer for an engine to overwrite, with room for the longest snake.
    pub(crate) fn blank() -> Self {
        Self {
            second: 0,
            cause: Cause::Body,
            head: Cell::START,
            body: Vec::with_capacity(crate::oracle::game::case::MAX_APPLES + 1),
            apples_eaten: 0,
        }
    }
}
