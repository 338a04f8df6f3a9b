//! Headings and grids for the code around the engines. The engines use none of it.

use std::ops::{Index, IndexMut};

use crate::oracle::game::case::{Cell, Rotation};
use crate::oracle::game::outcome::Cause;

/// Listed clockwise from the first heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Heading {
    Right,
    Down,
    Left,
    Up,
}

impl Heading {
    pub const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    pub fn turned(self, rotation: Rotation) -> Self {
        let quarters = match rotation {
            Rotation::Right => 1,
            Rotation::Left => 3,
        };
        Self::ALL[(self as usize + quarters) % 4]
    }

    /// The heading after a turn, or after none.
    pub fn after(self, rotation: Option<Rotation>) -> Self {
        rotation.map_or(self, |rotation| self.turned(rotation))
    }

    /// The turn that leads to `next`, if it is a quarter turn away.
    pub fn rotation_to(self, next: Self) -> Option<Rotation> {
        [None, Some(Rotation::Right), None, Some(Rotation::Left)]
            [(next as usize + 4 - self as usize) % 4]
    }

    pub fn reversed(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// This heading, then the two that a turn can give.
    pub fn options(self) -> [Self; 3] {
        [self, self.turned(Rotation::Right), self.turned(Rotation::Left)]
    }

    /// The neighbour of `cell`, which must be on the board.
    pub fn step(self, cell: Cell) -> Cell {
        self.advance(cell, 1)
    }

    /// The cell that is `cells` ahead of `cell`, which must not be beyond the wall.
    pub fn advance(self, Cell { row, column }: Cell, cells: u8) -> Cell {
        // A table is faster than a branch, which the processor would often mispredict.
        let (down, right) = [(0, 1), (1, 0), (0, -1), (-1, 0)][self as usize];
        let moved = |line: u8, by: i8| line.wrapping_add_signed(by * cells.cast_signed());
        Cell::new(moved(row, down), moved(column, right))
    }

    /// How many cells of the board lie ahead of `cell`.
    pub fn room(self, Cell { row, column }: Cell, side: u8) -> u8 {
        [side - column, side - row, column - 1, row - 1][self as usize]
    }

    /// The wall at the end of this heading.
    pub fn wall(self) -> Cause {
        match self {
            Self::Right => Cause::RightWall,
            Self::Down => Cause::BottomWall,
            Self::Left => Cause::LeftWall,
            Self::Up => Cause::TopWall,
        }
    }
}

impl Cause {
    /// The heading that leads to this wall, or `None` if it is no wall.
    pub(crate) fn heading(self) -> Option<Heading> {
        Heading::ALL.into_iter().find(|heading| heading.wall() == self)
    }
}

/// A value for each cell of a board and of its walls.
#[derive(Clone, Debug)]
pub(crate) struct Grid<T> {
    width: usize,
    values: Vec<T>,
}

impl<T: Clone + Default> Grid<T> {
    pub fn new(side: u8) -> Self {
        let width = usize::from(side) + 2;
        Self { width, values: vec![T::default(); width * width] }
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[usize::from(cell.row) * self.width + usize::from(cell.column)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[usize::from(cell.row) * self.width + usize::from(cell.column)]
    }
}
