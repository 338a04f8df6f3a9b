//! A deque plus a bitset: constant work a second, and no allocation.
//!
//! One bitset marks every cell that needs attention, body or apple, so that an
//! ordinary second costs a single test. Walls are met by counting, once a run.

use crate::case::{Case, Cell, Rotation};
use crate::outcome::{Cause, Outcome};

/// A cell packed as `row << 8 | column`.
type Packed = u16;

/// Clockwise from the first heading: what a step adds, and the wall ahead.
const STEPS: [Packed; 4] = [1, 256, 1_u16.wrapping_neg(), 256_u16.wrapping_neg()];
const WALLS: [Cause; 4] = [Cause::RightWall, Cause::BottomWall, Cause::LeftWall, Cause::TopWall];

fn pack(cell: Cell) -> Packed {
    u16::from_be_bytes([cell.row, cell.column])
}

fn unpack(packed: Packed) -> Cell {
    let [row, column] = packed.to_be_bytes();
    Cell::new(row, column)
}

/// A set of cells, 8 bits a word.
///
/// Neighbouring cells lie in different words. Otherwise each second would wait
/// for the store of the second before.
struct Bitset([u8; Self::WORDS]);

impl Bitset {
    /// Sixteen rows of 256: a cell's bit is its row's sixteenth of the board.
    const WORDS: usize = 4096;
    const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

    fn locate(cell: Packed) -> (usize, u8) {
        let cell = usize::from(cell);
        (cell % Self::WORDS, Self::BITS[cell / Self::WORDS])
    }

    fn contains(&self, cell: Packed) -> bool {
        let (word, bit) = Self::locate(cell);
        self.0[word] & bit != 0
    }

    fn insert(&mut self, cell: Packed) {
        let (word, bit) = Self::locate(cell);
        self.0[word] |= bit;
    }

    fn remove(&mut self, cell: Packed) {
        let (word, bit) = Self::locate(cell);
        self.0[word] &= !bit;
    }

    /// Empties the word that holds `cell`, which is enough to reset the set.
    fn wipe(&mut self, cell: Packed) {
        self.0[Self::locate(cell).0] = 0;
    }
}

pub(super) struct Fast {
    /// Body and apples.
    occupied: Bitset,
    apples: Bitset,
    /// The deque's storage. Its ends are `u8`s, so they wrap by themselves.
    ring: [Packed; 256],
}

impl Fast {
    pub fn new() -> Self {
        Self { occupied: Bitset([0; _]), apples: Bitset([0; _]), ring: [0; _] }
    }

    pub fn play(&mut self, case: &Case, outcome: &mut Outcome) {
        for &apple in case.apples() {
            self.occupied.insert(pack(apple));
            self.apples.insert(pack(apple));
        }
        let (front, back) = self.run(case, outcome);

        let length = front.wrapping_sub(back) + 1;
        outcome.apples_eaten = usize::from(length - 1);
        outcome.body.clear();
        outcome.body.extend((0..length).map(|place| {
            let segment = self.ring[usize::from(front.wrapping_sub(place))];
            self.occupied.wipe(segment);
            unpack(segment)
        }));
        for &apple in case.apples() {
            self.occupied.wipe(pack(apple));
            self.apples.wipe(pack(apple));
        }
    }

    /// Plays to the end, records when and how it came, and returns the ends of the deque.
    fn run(&mut self, case: &Case, outcome: &mut Outcome) -> (u8, u8) {
        let mut head = pack(Cell::START);
        let (mut front, mut back) = (0_u8, 0_u8);
        self.ring[0] = head;
        self.occupied.insert(head);

        let mut turns = case.turns().iter();
        let mut heading = 0;
        let mut second = 0;
        outcome.cause = 'game: loop {
            let turn = turns.next();
            let turn_second = turn.map_or(u32::MAX, |turn| turn.second);
            let Cell { row, column } = unpack(head);
            let room = [case.side() - column, case.side() - row, column - 1, row - 1][heading];
            let last_second = turn_second.min(second + u32::from(room));

            while second < last_second {
                second += 1;
                head = head.wrapping_add(STEPS[heading]);
                let tail = self.ring[usize::from(back)];
                if !self.occupied.contains(head) {
                    self.occupied.insert(head);
                    self.occupied.remove(tail);
                    back = back.wrapping_add(1);
                } else if self.apples.contains(head) {
                    self.apples.remove(head);
                } else {
                    break 'game if head == tail { Cause::Tail } else { Cause::Body };
                }
                front = front.wrapping_add(1);
                self.ring[usize::from(front)] = head;
            }

            match turn {
                Some(turn) if second == turn_second => {
                    heading = (heading + if turn.rotation == Rotation::Right { 1 } else { 3 }) % 4;
                }
                _ => {
                    second += 1;
                    head = head.wrapping_add(STEPS[heading]);
                    break WALLS[heading];
                }
            }
        };
        outcome.second = second;
        outcome.head = unpack(head);
        (front, back)
    }
}
