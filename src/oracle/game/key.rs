//! Sloppy ways to turn a cell into one number, under which two cells collide.

use crate::oracle::game::case::Cell;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Key {
    /// Row and column in either order.
    Unordered,
    /// The digits side by side, as in `str(row) + str(column)`.
    Concatenated,
    /// `row * 10 + column`.
    TimesTen,
    /// A row stride that is one short.
    ShortRow,
    /// A column used as the shift of a 64-bit mask, or a 32-bit one.
    BitMask,
}

impl Key {
    pub const ALL: [Self; 5] =
        [Self::Unordered, Self::Concatenated, Self::TimesTen, Self::ShortRow, Self::BitMask];

    pub fn of(self, cell: Cell, side: u8) -> u32 {
        let (row, column) = (u32::from(cell.row), u32::from(cell.column));
        match self {
            Self::Unordered => row.min(column) * 101 + row.max(column),
            Self::Concatenated => row * 10_u32.pow(column.ilog10() + 1) + column,
            Self::TimesTen => row * 10 + column,
            Self::ShortRow => row * (u32::from(side) - 1) + column,
            Self::BitMask => row * 64 + column % 64,
        }
    }

    /// Another cell of the board with the same key as `cell`.
    pub fn alias(self, cell: Cell, side: u8) -> Option<Cell> {
        let Cell { row, column } = cell;
        let digits = (self.of(cell, side) % 100) as u8;
        let alias = match self {
            Self::Unordered => cell.transposed(),
            Self::Concatenated if column < 10 => Cell::new(row / 10, digits),
            Self::Concatenated => {
                Cell::new(row.checked_mul(10)?.checked_add(digits / 10)?, column % 10)
            }
            Self::TimesTen if column > 10 => Cell::new(row + 1, column - 10),
            Self::TimesTen => Cell::new(row - 1, column + 10),
            Self::ShortRow if column == 1 => Cell::new(row - 1, side),
            Self::ShortRow => Cell::new(row + 1, 1),
            Self::BitMask => Cell::new(row, column ^ 64),
        };
        (alias != cell && alias.is_on_board(side) && self.of(alias, side) == self.of(cell, side))
            .then_some(alias)
    }
}
