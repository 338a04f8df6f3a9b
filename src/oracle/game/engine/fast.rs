//! The optimised engine: a deque plus a bitset.
//!
//! The deque holds the body in order, so a move pushes the head at the front and pops the tail
//! from the back. The bitset says which cells hold body or an apple, so a collision or a meal is
//! one lookup. A second therefore costs the same on any board and for any length, and nothing is
//! allocated. Walls are not looked for each second: at every turn, the engine counts the cells
//! ahead. After a game it clears only the cells that it set, which is cheaper than the whole board.

use crate::oracle::game::case::{Case, Cell, Rotation};
use crate::oracle::game::outcome::{Cause, Outcome};

/// A cell as one number, `row * 256 + column`, so that a move is one addition.
type Position = u16;

/// For each heading, clockwise from the first: what a move adds, and the wall ahead.
const STEPS: [i16; 4] = [1, 256, -1, -256];
const WALLS: [Cause; 4] = [Cause::RightWall, Cause::BottomWall, Cause::LeftWall, Cause::TopWall];

fn position_of(cell: Cell) -> Position {
    u16::from_be_bytes([cell.row, cell.column])
}

fn cell_at(position: Position) -> Cell {
    let [row, column] = position.to_be_bytes();
    Cell::new(row, column)
}

pub(super) struct Fast {
    board: Bitset,
    /// The deque's storage. The deque itself is a local, so that its ends stay in registers.
    ring: Ring,
}

impl Fast {
    pub fn new() -> Self {
        Self { board: Bitset::new(), ring: [0; _] }
    }

    pub fn play(&mut self, case: &Case, outcome: &mut Outcome) {
        let (board, mut body) = (&mut self.board, Deque::new(&mut self.ring));
        for &apple in case.apples() {
            board.insert(Layer::Apple, position_of(apple));
        }

        let (second, head, cause) = play_to_the_end(case, board, &mut body);
        outcome.second = second;
        outcome.head = cell_at(head);
        outcome.cause = cause;
        outcome.body.clear();
        outcome.body.extend(body.iter().map(|segment| {
            board.clear_word(segment);
            cell_at(segment)
        }));
        outcome.apples_eaten = outcome.body.len() - 1;

        for &apple in case.apples() {
            board.clear_word(position_of(apple));
        }
    }
}

/// Returns the last second, the cell that the head tried to enter, and what was there.
fn play_to_the_end(
    case: &Case,
    board: &mut Bitset,
    body: &mut Deque<'_>,
) -> (u32, Position, Cause) {
    let mut head = position_of(Cell::START);
    body.push_front(head);
    board.insert(Layer::Body, head);

    let mut turns = case.turns().iter();
    let mut heading = 0;
    let mut second = 0;
    loop {
        let turn = turns.next();
        let turn_second = turn.map_or(u32::MAX, |turn| turn.second);
        let Cell { row, column } = cell_at(head);
        let room = [case.side() - column, case.side() - row, column - 1, row - 1][heading];
        let end_of_run = turn_second.min(second + u32::from(room));

        while second < end_of_run {
            second += 1;
            head = head.wrapping_add_signed(STEPS[heading]);
            let tail = body.back();
            if board.contains(Layer::Body, head) {
                return (second, head, if head == tail { Cause::Tail } else { Cause::Body });
            }
            let eats = board.contains(Layer::Apple, head);
            board.remove(Layer::Apple, head);
            board.insert(Layer::Body, head);
            body.push_front(head);
            // A branch on eating would often be predicted wrongly, so these two have none.
            board.remove_if(!eats, Layer::Body, tail);
            body.pop_back_if(!eats);
        }

        match turn {
            Some(turn) if second == turn_second => {
                let quarters = if turn.rotation == Rotation::Right { 1 } else { 3 };
                heading = (heading + quarters) % 4;
            }
            _ => return (second + 1, head.wrapping_add_signed(STEPS[heading]), WALLS[heading]),
        }
    }
}

/// Room for more than the longest snake.
type Ring = [Position; 256];

/// A deque in a ring buffer. Its ends are bytes, so they wrap round by themselves.
struct Deque<'a> {
    ring: &'a mut Ring,
    /// The place that the next push fills.
    front: u8,
    back: u8,
}

impl<'a> Deque<'a> {
    fn new(ring: &'a mut Ring) -> Self {
        Self { ring, front: 0, back: 0 }
    }

    fn push_front(&mut self, position: Position) {
        self.ring[usize::from(self.front)] = position;
        self.front = self.front.wrapping_add(1);
    }

    fn back(&self) -> Position {
        self.ring[usize::from(self.back)]
    }

    fn pop_back_if(&mut self, condition: bool) {
        self.back = self.back.wrapping_add(u8::from(condition));
    }

    /// From the front to the back.
    fn iter(&self) -> impl Iterator<Item = Position> {
        let length = self.front.wrapping_sub(self.back);
        (0..length).map(|place| self.ring[usize::from(self.front.wrapping_sub(place + 1))])
    }
}

/// What a cell may hold. The value is the layer's first bit in a word of the bitset.
#[derive(Clone, Copy)]
enum Layer {
    Body = 0,
    Apple = 8,
}

/// One bit for each layer of each position. A position's two bits share a word, so one read
/// answers for both.
struct Bitset {
    words: [u16; Self::WORDS],
}

impl Bitset {
    /// Sixteen rows, so the cells that share a word are sixteen rows apart. If neighbours shared
    /// one, each second would wait for the write of the second before.
    const WORDS: usize = 16 * 256;

    fn new() -> Self {
        Self { words: [0; _] }
    }

    fn word(position: Position) -> usize {
        usize::from(position) % Self::WORDS
    }

    fn bit(layer: Layer, position: Position) -> u16 {
        1 << (usize::from(position) / Self::WORDS) << layer as u32
    }

    fn contains(&self, layer: Layer, position: Position) -> bool {
        self.words[Self::word(position)] & Self::bit(layer, position) != 0
    }

    fn insert(&mut self, layer: Layer, position: Position) {
        self.words[Self::word(position)] |= Self::bit(layer, position);
    }

    fn remove(&mut self, layer: Layer, position: Position) {
        self.remove_if(true, layer, position);
    }

    fn remove_if(&mut self, condition: bool, layer: Layer, position: Position) {
        self.words[Self::word(position)] &= !(Self::bit(layer, position) * u16::from(condition));
    }

    /// Removes the position from both layers, along with the others in its word. That is the
    /// quickest way to empty the set after a game.
    fn clear_word(&mut self, position: Position) {
        self.words[Self::word(position)] = 0;
    }
}
