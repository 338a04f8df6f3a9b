//! A deque plus a bitset: constant work a second, and no allocation.
//!
//! Body and apples share each word of the bitset, so a second costs one load, and eating
//! needs no branch. Walls are met by counting, once a run.

use crate::oracle::game::case::{Case, Cell, Rotation};
use crate::oracle::game::outcome::{Cause, Outcome};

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

/// Words in the bitset: sixteen rows of 256. Neighbouring cells lie in different words,
/// or else each second would wait for the store of the second before.
const WORDS: usize = 4096;
/// A cell's apple bit is this far above its body bit.
const APPLE_SHIFT: u32 = 8;

/// A cell's word, and its body bit there.
fn locate(cell: Packed) -> (usize, u16) {
    (usize::from(cell) % WORDS, 1 << (usize::from(cell) / WORDS))
}

pub(super) struct Fast {
    bitset: [u16; WORDS],
    /// The deque's storage. Its ends are `u8`s, so they wrap by themselves.
    ring: [Packed; 256],
}

impl Fast {
    pub fn new() -> Self {
        Self { bitset: [0; _], ring: [0; _] }
    }

    pub fn play(&mut self, case: &Case, outcome: &mut Outcome) {
        for &apple in case.apples() {
            let (word, bit) = locate(pack(apple));
            self.bitset[word] |= bit << APPLE_SHIFT;
        }
        let (front, back) = self.run(case, outcome);

        let length = front.wrapping_sub(back) + 1;
        outcome.apples_eaten = usize::from(length - 1);
        outcome.body.clear();
        outcome.body.extend((0..length).map(|place| {
            let segment = self.ring[usize::from(front.wrapping_sub(place))];
            self.bitset[locate(segment).0] = 0;
            unpack(segment)
        }));
        for &apple in case.apples() {
            self.bitset[locate(pack(apple)).0] = 0;
        }
    }

    /// Plays to the end, records when and how it came, and returns the ends of the deque.
    fn run(&mut self, case: &Case, outcome: &mut Outcome) -> (u8, u8) {
        let mut head = pack(Cell::START);
        let (mut front, mut back) = (0_u8, 0_u8);
        self.ring[0] = head;
        self.bitset[locate(head).0] |= locate(head).1;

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
                let (word, bit) = locate(head);
                let found = self.bitset[word];
                if found & bit != 0 {
                    break 'game if head == tail { Cause::Tail } else { Cause::Body };
                }
                self.bitset[word] = found & !(bit << APPLE_SHIFT) | bit;
                let tail_leaves = found & bit << APPLE_SHIFT == 0;
                let (tail_word, tail_bit) = locate(tail);
                self.bitset[tail_word] ^= tail_bit * u16::from(tail_leaves);
                back = back.wrapping_add(tail_leaves.into());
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
