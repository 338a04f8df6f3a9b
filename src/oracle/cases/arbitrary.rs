//! Fuzzer bytes to a case: a board, then a list of manoeuvres.
//!
//! Each choice takes one byte, so a small mutation makes a small change to the game. The route
//! keeps off the walls but not off itself, so decoding costs nothing for each second played.

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::oracle::game::board::Heading;
use crate::oracle::game::case::{
    Case, Cell, MAX_APPLES, MAX_SECOND, MAX_SIDE, MAX_TURNS, MIN_SIDE, Rotation, Turn,
};

/// Most faults show on a board this small, where games are short and crowded.
const SMALL_SIDE: u8 = 10;
const LONGEST_SHORT_RUN: u8 = 4;
const TO_THE_WALL: u8 = MAX_SIDE;

#[derive(Clone, Copy)]
enum Manoeuvre {
    /// A few cells, then a turn: the way to loops and near misses.
    Short(Rotation),
    /// To the wall, then a turn.
    Long,
    /// Round and round, wall to wall: the way to late seconds and far corners.
    Laps,
    /// Back and forth, line by line: the way to long snakes and full boards.
    Sweep,
    /// An apple anywhere, on the route or off it.
    StrayApple,
    /// A turn at any later second, which ends the plan.
    StrayTurn,
}

/// A manoeuvre is as likely as it is frequent here.
const MANOEUVRES: [Manoeuvre; 16] = {
    use Manoeuvre::*;
    let (right, left) = (Short(Rotation::Right), Short(Rotation::Left));
    [
        right, right, right, right, right, right, left, left, left, left, Long, Long, Laps, Sweep,
        StrayApple, StrayTurn,
    ]
};

/// Any bytes give a valid case, most give a game that turns and eats, and a few reach each limit.
/// The mapping from bytes may change between releases: store cases as text.
impl<'a> Arbitrary<'a> for Case {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let mut route = Route::new(side(bytes)?);
        while !bytes.is_empty() && route.turns.len() < MAX_TURNS {
            let manoeuvre = *bytes.choose(&MANOEUVRES)?;
            let [amount, meals]: [u8; 2] = bytes.arbitrary()?;
            match manoeuvre {
                Manoeuvre::Short(rotation) => {
                    route.run(amount % LONGEST_SHORT_RUN + 1, meals, rotation)
                }
                Manoeuvre::Long => {
                    route.run(TO_THE_WALL, meals, Rotation::BOTH[usize::from(amount % 2)])
                }
                Manoeuvre::Laps => {
                    (0..amount).for_each(|_| route.run(TO_THE_WALL, meals, Rotation::Right))
                }
                Manoeuvre::Sweep => route.sweep(amount),
                Manoeuvre::StrayApple => {
                    route.put_apple(Cell::new(amount % route.side + 1, meals % route.side + 1))
                }
                Manoeuvre::StrayTurn => {
                    let second = bytes.int_in_range(route.second + 1..=MAX_SECOND)?;
                    route.turns.push(Turn::new(second, Rotation::BOTH[usize::from(amount % 2)]));
                    break;
                }
            }
        }
        if route.turns.is_empty() {
            route.turns.push(Turn::new(MAX_SECOND, Rotation::Right));
        }
        Ok(Self::new(route.side, route.apples, route.turns)
            .expect("a route keeps within the limits"))
    }
}

fn side(bytes: &mut Unstructured<'_>) -> Result<u8> {
    let (small, any, largest) = (MIN_SIDE..=SMALL_SIDE, MIN_SIDE..=MAX_SIDE, MAX_SIDE..=MAX_SIDE);
    let sides = if bytes.ratio(3_u8, 4)? {
        small
    } else if bytes.ratio(1_u8, 2)? {
        any
    } else {
        largest
    };
    bytes.int_in_range(sides)
}

struct Route {
    side: u8,
    head: Cell,
    heading: Heading,
    second: u32,
    apples: Vec<Cell>,
    turns: Vec<Turn>,
    /// One bit for each cell that has an apple, or may not get one.
    taken: [u128; MAX_SIDE as usize + 1],
}

impl Route {
    fn new(side: u8) -> Self {
        let mut taken = [0; _];
        taken[usize::from(Cell::START.row)] = 1 << Cell::START.column;
        let (apples, turns) = (Vec::with_capacity(MAX_APPLES), Vec::with_capacity(MAX_TURNS));
        Self { side, head: Cell::START, heading: Heading::Right, second: 0, apples, turns, taken }
    }

    fn room(&self, heading: Heading) -> u8 {
        heading.room(self.head, self.side)
    }

    fn ahead(&self, cells: u8) -> Cell {
        self.heading.advance(self.head, cells)
    }

    fn put_apple(&mut self, cell: Cell) {
        let (row, bit) = (&mut self.taken[usize::from(cell.row)], 1 << cell.column);
        if *row & bit == 0 && self.apples.len() < MAX_APPLES {
            *row |= bit;
            self.apples.push(cell);
        }
    }

    /// Goes `cells` ahead, or as far as the wall, and turns: as asked, unless a wall is there.
    /// Each bit of `meals` puts an apple on one of the last eight cells.
    fn run(&mut self, cells: u8, mut meals: u8, rotation: Rotation) {
        if self.turns.len() == MAX_TURNS {
            return;
        }
        let cells = cells.min(self.room(self.heading));
        meals &= u8::MAX >> 8_u8.saturating_sub(cells);
        while meals != 0 {
            self.put_apple(self.ahead(cells - meals.trailing_zeros() as u8));
            meals &= meals - 1;
        }
        (self.head, self.second) = (self.ahead(cells), self.second + u32::from(cells));
        let is_open = self.room(self.heading.turned(rotation)) > 0;
        let rotation = if is_open { rotation } else { rotation.opposite() };
        self.heading = self.heading.turned(rotation);
        self.turns.push(Turn::new(self.second, rotation));
    }

    /// Eats every cell of up to `lines` lines, until the apples run out.
    fn sweep(&mut self, lines: u8) {
        for rotation in Rotation::BOTH.into_iter().cycle().take(lines.min(self.side).into()) {
            if self.apples.len() == MAX_APPLES {
                break;
            }
            (1..=self.room(self.heading)).for_each(|cells| self.put_apple(self.ahead(cells)));
            self.run(TO_THE_WALL, 0, rotation);
            self.run(1, 1, rotation);
        }
    }
}
