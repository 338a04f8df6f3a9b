//! An input to the game, valid by construction.
//!
//! A repro's earlier games travel inside the `Case`, because that is all that a fuzz target is
//! handed. A case is compared and printed without them.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::oracle::phrase::{Phrase, phrase};

pub(crate) const MIN_SIDE: u8 = 2;
pub(crate) const MAX_SIDE: u8 = 100;
pub(crate) const MAX_APPLES: usize = 100;
pub(crate) const MAX_TURNS: usize = 100;
pub(crate) const MAX_SECOND: u32 = 10_000;

/// A position, counted from 1 at the top left. Rows and columns 0 and N + 1 are the walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Grows downwards.
    pub row: u8,
    /// Grows to the right.
    pub column: u8,
}

impl Cell {
    /// Where the snake starts.
    pub const START: Self = Self::new(1, 1);

    /// The cell at `row` and `column`.
    pub const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }

    pub(crate) fn is_on_board(self, side: u8) -> bool {
        self.row.wrapping_sub(1).max(self.column.wrapping_sub(1)) < side
    }

    pub(crate) fn transposed(self) -> Self {
        Self::new(self.column, self.row)
    }

    pub(crate) fn distance(self, other: Self) -> usize {
        usize::from(self.row.abs_diff(other.row)) + usize::from(self.column.abs_diff(other.column))
    }

    /// Every cell of a board, row by row.
    pub(crate) fn all(side: u8) -> impl Iterator<Item = Self> {
        (1..=side).flat_map(move |row| (1..=side).map(move |column| Self::new(row, column)))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.column)
    }
}

/// A quarter turn, as the snake sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rotation {
    /// `L` in the input.
    Left,
    /// `D` in the input.
    Right,
}

impl Rotation {
    pub(crate) const BOTH: [Self; 2] = [Self::Right, Self::Left];

    pub(crate) fn letter(self) -> char {
        match self {
            Self::Left => 'L',
            Self::Right => 'D',
        }
    }

    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// A change of heading, made after the move of its second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Turn {
    /// X, counted from the start of the game.
    pub second: u32,
    /// Which way the snake turns.
    pub rotation: Rotation,
}

impl Turn {
    /// A turn after the move of `second`.
    pub const fn new(second: u32, rotation: Rotation) -> Self {
        Self { second, rotation }
    }
}

/// A valid input: a board, its apples and the snake's turns.
///
/// `Display` prints canonical text, and `Debug` the same on one line, with `/` for each line
/// break. `FromStr` and `snake-oracle solve` read both, and whatever else people type.
#[derive(Clone)]
pub struct Case {
    side: u8,
    apples: Vec<Cell>,
    turns: Vec<Turn>,
    /// A fuzz target and `check_case` are handed one `Case`, so a repro's earlier games travel to
    /// them here. They are no part of the case: it is compared and printed without them.
    earlier_games: Box<[Case]>,
}

impl Case {
    /// Checks the problem's limits and builds the case.
    ///
    /// # Errors
    /// Names the first limit that is broken.
    pub fn new(side: u8, apples: Vec<Cell>, turns: Vec<Turn>) -> Result<Self, CaseError> {
        check_side(side.into())?;
        check_apple_count(apples.len())?;
        let mut placed = AppleSet::new(side);
        for apple in &apples {
            placed.insert(apple.row.into(), apple.column.into())?;
        }
        check_turn_count(turns.len())?;
        turns.iter().try_fold(0, |previous, turn| check_second(turn.second as usize, previous))?;
        Ok(Self { side, apples, turns, earlier_games: Box::default() })
    }

    /// N, the number of rows and of columns.
    pub fn side(&self) -> u8 {
        self.side
    }

    /// The apples, in the order of the input.
    pub fn apples(&self) -> &[Cell] {
        &self.apples
    }

    /// The turns, earliest first. There is always at least one.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The last of `games`, carrying the others.
    pub(crate) fn last_of(mut games: Vec<Self>) -> Option<Self> {
        let last = games.pop()?;
        Some(Self { earlier_games: games.into(), ..last })
    }

    /// The games to play, in order: any that it carries, then its own.
    pub(crate) fn games(&self) -> impl Iterator<Item = Self> {
        let (apples, turns) = (self.apples.clone(), self.turns.clone());
        let own = Self { side: self.side, apples, turns, earlier_games: Box::default() };
        self.earlier_games.iter().cloned().chain([own])
    }

    pub(crate) fn area(&self) -> u32 {
        u32::from(self.side).pow(2)
    }

    pub(crate) fn last_turn_second(&self) -> u32 {
        self.turns.last().map_or(0, |turn| turn.second)
    }
}

impl PartialEq for Case {
    fn eq(&self, other: &Self) -> bool {
        (self.side, &self.apples, &self.turns) == (other.side, &other.apples, &other.turns)
    }
}

impl Eq for Case {}

impl Hash for Case {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.side, &self.apples, &self.turns).hash(state);
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}", self.side, self.apples.len())?;
        for apple in &self.apples {
            writeln!(f, "{} {}", apple.row, apple.column)?;
        }
        writeln!(f, "{}", self.turns.len())?;
        for turn in &self.turns {
            writeln!(f, "{} {}", turn.second, turn.rotation.letter())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_string().trim_end().replace('\n', "/"))
    }
}

/// A limit of the problem that an input breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.en)]
pub struct CaseError(pub(crate) Phrase);

// The checks below take one value at a time, so that the reader can point at it.

fn require(holds: bool, cause: impl FnOnce() -> Phrase) -> Result<(), CaseError> {
    if holds { Ok(()) } else { Err(CaseError(cause())) }
}

#[inline]
fn check_range(name: &str, value: usize, low: usize, high: usize) -> Result<usize, CaseError> {
    require((low..=high).contains(&value), || {
        phrase!(
            "{name} is {value}, but must be from {low} to {high}",
            "{name} 값은 {low} 이상 {high} 이하여야 하는데 {value}입니다"
        )
    })?;
    Ok(value)
}

pub(crate) fn check_side(side: usize) -> Result<u8, CaseError> {
    check_range("N", side, MIN_SIDE.into(), MAX_SIDE.into()).map(|side| side as u8)
}

pub(crate) fn check_apple_count(count: usize) -> Result<usize, CaseError> {
    check_range("K", count, 0, MAX_APPLES)
}

pub(crate) fn check_turn_count(count: usize) -> Result<usize, CaseError> {
    check_range("L", count, 1, MAX_TURNS)
}

pub(crate) fn check_second(second: usize, previous: u32) -> Result<u32, CaseError> {
    let second = check_range("X", second, 1, MAX_SECOND as usize)? as u32;
    require(second > previous, || {
        phrase!(
            "turn times must increase, but {second} follows {previous}",
            "방향 전환 시각은 증가해야 하는데 {previous}초 다음이 {second}초입니다"
        )
    })?;
    Ok(second)
}

/// The apples accepted so far, one bit a cell.
pub(crate) struct AppleSet {
    side: u8,
    rows: [u128; MAX_SIDE as usize + 1],
}

impl AppleSet {
    pub fn new(side: u8) -> Self {
        Self { side, rows: [0; _] }
    }

    pub fn insert(&mut self, row: usize, column: usize) -> Result<Cell, CaseError> {
        let side = usize::from(self.side);
        require((1..=side).contains(&row) && (1..=side).contains(&column), || {
            phrase!(
                "the apple at ({row},{column}) is off the board, whose rows and columns run from 1 to {side}",
                "({row},{column})의 사과가 보드 밖에 있습니다. 행과 열은 1부터 {side}까지입니다"
            )
        })?;
        let cell = Cell::new(row as u8, column as u8);
        require(cell != Cell::START, || {
            phrase!(
                "no apple may be on (1,1), where the snake starts",
                "뱀이 출발하는 (1,1)에는 사과를 놓을 수 없습니다"
            )
        })?;
        require(self.rows[row] >> column & 1 == 0, || {
            phrase!("the apple at {cell} is listed twice", "{cell}의 사과가 두 번 나옵니다")
        })?;
        self.rows[row] |= 1 << column;
        Ok(cell)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build(side: u8, apples: &[(u8, u8)], seconds: &[u32]) -> Result<Case, CaseError> {
        let apples = apples.iter().map(|&(row, column)| Cell::new(row, column)).collect();
        let turns = seconds.iter().map(|&second| Turn::new(second, Rotation::Left)).collect();
        Case::new(side, apples, turns)
    }

    #[test]
    fn limits_are_inclusive() {
        let apples: Vec<_> = (1..=100).map(|column| (100, column)).collect();
        let seconds: Vec<_> = (9_901..=10_000).collect();
        assert!(build(100, &apples, &seconds).is_ok());
        assert!(build(2, &[], &[1]).is_ok());
    }

    #[test]
    fn earlier_games_are_no_part_of_a_case() {
        let [earlier, last] = [2, 3].map(|side| build(side, &[], &[1]).unwrap());
        let carrier = Case::last_of(vec![earlier.clone(), last.clone()]).unwrap();
        assert_eq!(std::collections::HashSet::from([&carrier, &last]).len(), 1);
        assert_eq!(format!("{carrier} {carrier:?}"), format!("{last} {last:?}"));
        assert_eq!(Vec::from_iter(carrier.games()), [earlier, last]);
    }

    #[test]
    fn each_broken_limit_is_named() {
        let too_many_seconds: Vec<_> = (1..=101).collect();
        for (built, cause) in [
            (build(1, &[], &[1]), "N is 1"),
            (build(101, &[], &[1]), "N is 101"),
            (build(5, &[(2, 2); 101], &[1]), "K is 101"),
            (build(5, &[(0, 2)], &[1]), "(0,2) is off the board"),
            (build(5, &[(2, 6)], &[1]), "(2,6) is off the board"),
            (build(5, &[(1, 1)], &[1]), "where the snake starts"),
            (build(5, &[(2, 3), (3, 2), (2, 3)], &[1]), "(2,3) is listed twice"),
            (build(5, &[], &[]), "L is 0"),
            (build(5, &[], &too_many_seconds), "L is 101"),
            (build(5, &[], &[0]), "X is 0"),
            (build(5, &[], &[10_001]), "X is 10001"),
            (build(5, &[], &[4, 4]), "4 follows 4"),
        ] {
            let error = built.unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
