//! The byte decoder: any input of a fuzzer becomes a valid case.
//!
//! Random numbers in the problem's layout are almost never a valid case, and a valid one mostly
//! hits a wall before its first turn. So the bytes steer a snake instead. The first few choose a
//! board, and each three after those choose a manoeuvre, its extent, and where on it apples lie.
//! The turns and apples of the case are read off that route. The route keeps off the walls but not
//! off itself, so games last long and often end on the body. A small change to the bytes is a small
//! change to the game, which is what lets a fuzzer build on its finds.
//!
//! Input that is already the text of a case is taken as that case. That is how a repro replays, and
//! why seeds can be text.

use std::ops::Range;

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
    /// A loop that ends on the tail, and ends the plan: the way to games that every meal decides.
    BiteTail,
    /// An apple anywhere, on the route or off it.
    StrayApple,
    /// A turn at any later second, which ends the plan.
    StrayTurn,
}

/// A manoeuvre is as likely as it is frequent here.
const MANOEUVRES: [Manoeuvre; 17] = {
    use Manoeuvre::*;
    let (right, left) = (Short(Rotation::Right), Short(Rotation::Left));
    [
        right, right, right, right, right, right, left, left, left, left, Long, Long, Laps, Sweep,
        BiteTail, StrayApple, StrayTurn,
    ]
};

/// Any bytes give a valid case, most give a game that turns and eats, and a few reach each limit.
/// The mapping from bytes may change between releases: store cases as text. Bytes that are such
/// text, as a `repro.in` is, are read as by [`Case::from_repro`].
impl<'a> Arbitrary<'a> for Case {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        if let Some(case) = bytes.peek_bytes(bytes.len()).and_then(Self::from_fuzzer_text) {
            bytes.bytes(bytes.len())?;
            return Ok(case);
        }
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
                Manoeuvre::BiteTail => {
                    route.bite_tail(amount, meals);
                    break;
                }
                Manoeuvre::StrayApple => {
                    route.put_apple(Cell::new(amount % route.side + 1, meals % route.side + 1))
                }
                Manoeuvre::StrayTurn => {
                    // The very last second is a limit, and chance alone would seldom pick it.
                    let earliest = if meals == u8::MAX { MAX_SECOND } else { route.second + 1 };
                    let second = bytes.int_in_range(earliest..=MAX_SECOND)?;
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

/// The case that `bytes` stand for. Any bytes stand for one, and the text of a case for that case.
pub fn decode_case(bytes: &[u8]) -> Case {
    Case::arbitrary(&mut Unstructured::new(bytes)).expect("decoding is total")
}

impl Case {
    /// Only plain cases reach the reader, or else a fuzzer would spend its time exploring that.
    fn from_fuzzer_text(bytes: &[u8]) -> Option<Self> {
        let text = str::from_utf8(bytes).ok()?;
        let is_plain = |c: char| c.is_ascii_digit() || "LD/ \t\r\n\u{feff}".contains(c);
        if text.chars().all(is_plain) { Self::from_repro(text).ok() } else { None }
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

    /// Goes some way ahead, and then round a hairpin two cells wide. It eats until it is as long as
    /// that loop, so that it comes back to hit its tail.
    fn bite_tail(&mut self, lead: u8, depth: u8) {
        const DEEPEST: u8 = MAX_APPLES as u8 / 2 - 1;
        let room_after = |rotation: &Rotation| self.room(self.heading.turned(*rotation));
        let inwards = Rotation::BOTH.into_iter().max_by_key(room_after).unwrap_or(Rotation::Right);
        let deepest = room_after(&inwards).min(DEEPEST);
        let depth = (depth % deepest + 1).max(self.apples.len() as u8 / 2);
        self.run(1 + lead % self.room(self.heading).max(1), 0, inwards);
        let meals = usize::from(2 * depth + 1);
        self.eat_until(meals, 0..1);
        for cells in [depth, 1] {
            self.eat_until(meals, 1..cells + 1);
            self.run(cells, 0, inwards);
        }
        self.eat_until(meals, 1..depth);
    }

    /// Puts apples on these cells ahead, until there are `count` in all.
    fn eat_until(&mut self, count: usize, cells: Range<u8>) {
        for cells in cells {
            if self.apples.len() < count && cells <= self.room(self.heading) {
                self.put_apple(self.ahead(cells));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::cases::mix::generate;

    fn games_in(text: &str) -> Vec<Case> {
        decode_case(text.as_bytes()).games().collect()
    }

    #[test]
    fn text_is_read_as_its_games_however_it_was_saved() {
        for seed in 0..100 {
            let games: Vec<_> = (0..=seed % 4).map(|index| generate(seed, seed + index)).collect();
            let text: String = games.iter().map(Case::to_string).collect();
            let from_notepad = format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
            let from_debug = games.iter().map(|game| format!("{game:?}\n")).collect();
            for saved in [text, from_notepad, from_debug] {
                assert_eq!(games_in(&saved), games, "{saved}");
            }
        }
    }

    #[test]
    fn text_that_is_no_case_is_decoded_like_any_bytes() {
        assert_eq!(games_in("1\n0\n").len(), 1);
        assert_eq!(games_in("").len(), 1);
    }
}
