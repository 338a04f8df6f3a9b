//! A simulator with one fault: an effect, in each second in which a condition holds.

use std::collections::VecDeque;

use snake_oracle::{Case, Rotation, answer};

/// What a simulator gets wrong in a second in which its fault is active.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    LosesApple,
    KeepsTail,
    SkipsTurn,
    SkipsLeftTurn,
    MissesBody,
    Stops,
}

/// The game as the head enters a cell.
pub struct Moment<'a> {
    pub second: u32,
    pub row: usize,
    pub column: usize,
    /// Quarter turns clockwise from the first heading.
    pub heading: usize,
    /// Before this second's apple.
    pub length: usize,
    pub side: usize,
    apples: &'a Grid,
    body: &'a Grid,
}

type Grid = [[u8; 102]; 102];

impl Moment<'_> {
    pub fn has_apple(&self, row: usize, column: usize) -> bool {
        self.apples[row][column] > 0
    }

    pub fn has_body(&self, row: usize, column: usize) -> bool {
        self.body[row][column] > 0
    }
}

pub struct Fault {
    pub name: &'static str,
    effect: Effect,
    is_active: fn(&Moment<'_>) -> bool,
}

pub const fn fault(
    name: &'static str,
    effect: Effect,
    is_active: fn(&Moment<'_>) -> bool,
) -> Fault {
    Fault { name, effect, is_active }
}

use Effect::*;

impl Fault {
    pub fn shows_on(&self, case: &Case) -> bool {
        self.play(case) != answer(case)
    }

    fn play(&self, case: &Case) -> u32 {
        const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
        let side = usize::from(case.side());
        let (mut apples, mut body): (Grid, Grid) = ([[0; _]; _], [[0; _]; _]);
        for apple in case.apples() {
            apples[usize::from(apple.row)][usize::from(apple.column)] = 1;
        }
        let mut turns = case.turns().iter().peekable();
        let mut segments = VecDeque::new();
        let (mut row, mut column, mut heading, mut second) = (1_usize, 1_usize, 0, 0);
        loop {
            segments.push_back((row, column));
            body[row][column] += 1;
            second += 1;
            row = row.wrapping_add_signed(STEPS[heading].0);
            column = column.wrapping_add_signed(STEPS[heading].1);
            if !(1..=side).contains(&row) || !(1..=side).contains(&column) {
                return second;
            }

            let length = segments.len();
            let moment =
                Moment { second, row, column, heading, length, side, apples: &apples, body: &body };
            let effect = (self.is_active)(&moment).then_some(self.effect);
            if effect == Some(Stops) || body[row][column] > 0 && effect != Some(MissesBody) {
                return second;
            }
            let eats = std::mem::take(&mut apples[row][column]) > 0 && effect != Some(LosesApple);
            if !eats
                && effect != Some(KeepsTail)
                && let Some((row, column)) = segments.pop_front()
            {
                body[row][column] -= 1;
            }
            match (turns.next_if(|turn| turn.second == second).map(|turn| turn.rotation), effect) {
                (None, _) | (_, Some(SkipsTurn)) | (Some(Rotation::Left), Some(SkipsLeftTurn)) => {}
                (Some(Rotation::Right), _) => heading = (heading + 1) % 4,
                (Some(Rotation::Left), _) => heading = (heading + 3) % 4,
            }
        }
    }
}
