//! A simulator with one fault: an effect, in each second in which a condition holds, or later.

#![allow(dead_code, reason = "each benchmark uses some of the effects and facts")]

use std::collections::VecDeque;

use snake_oracle::{Case, Rotation, answer};

/// What a simulator gets wrong in a second in which its fault is active.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    LosesApple,
    LeavesApple,
    KeepsTail,
    /// The tail moves on, but its cell still counts as body.
    LeavesTailMarked,
    ForgetsToMarkHead,
    SkipsTurn,
    SkipsLeftTurn,
    ReversesTurn,
    MissesBody,
    MissesTail,
    MissesWall,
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
    pub case: &'a Case,
    pub turns_made: usize,
    pub just_turned: bool,
    pub just_ate: bool,
    pub turns_now: bool,
    apples: &'a Grid,
    body: &'a Grid,
}

type Grid = [[u8; 102]; 102];

impl Moment<'_> {
    pub fn has_apple(&self, row: usize, column: usize) -> bool {
        self.apples[row][column] > 0
    }

    pub fn eats(&self) -> bool {
        self.has_apple(self.row, self.column)
    }

    pub fn is_last_run(&self) -> bool {
        self.turns_made == self.case.turns().len()
    }

    pub fn has_body(&self, row: usize, column: usize) -> bool {
        self.body[row][column] > 0
    }
}

pub type Condition = fn(&Moment<'_>) -> bool;

pub struct Fault {
    pub name: &'static str,
    effect: Effect,
    is_active: Condition,
    onset: Onset,
}

/// When the effect comes, counted from a second in which the condition holds.
#[derive(Clone, Copy)]
enum Onset {
    After(u32),
    FromThenOn,
}

pub const fn fault(name: &'static str, effect: Effect, is_active: Condition) -> Fault {
    Fault { name, effect, is_active, onset: Onset::After(0) }
}

use Effect::*;

impl Fault {
    pub const fn after(self, seconds: u32) -> Self {
        Self { onset: Onset::After(seconds), ..self }
    }

    pub const fn for_good(self) -> Self {
        Self { onset: Onset::FromThenOn, ..self }
    }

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
        let mut segments = VecDeque::from([(1, 1)]);
        body[1][1] = 1;
        let (mut row, mut column, mut heading, mut second) = (1_usize, 1_usize, 0, 0);
        let (mut turns_made, mut just_turned, mut just_ate) = (0, false, false);
        let mut triggers = VecDeque::new();
        loop {
            second += 1;
            row = row.wrapping_add_signed(STEPS[heading].0);
            column = column.wrapping_add_signed(STEPS[heading].1);
            let turn = case.turns().get(turns_made).filter(|turn| turn.second == second);
            let moment = Moment {
                second,
                row,
                column,
                heading,
                length: segments.len(),
                side,
                case,
                turns_made,
                just_turned,
                just_ate,
                turns_now: turn.is_some(),
                apples: &apples,
                body: &body,
            };
            if (self.is_active)(&moment) {
                triggers.push_back(second);
            }
            let strikes = match self.onset {
                Onset::After(delay) if triggers.front().is_some_and(|at| at + delay == second) => {
                    triggers.pop_front();
                    true
                }
                Onset::After(_) => false,
                Onset::FromThenOn => !triggers.is_empty(),
            };
            let effect = strikes.then_some(self.effect);

            if !(1..=side).contains(&row) || !(1..=side).contains(&column) {
                return second + u32::from(effect == Some(MissesWall));
            }
            let is_tail = segments.front() == Some(&(row, column));
            let is_blind = effect == Some(MissesBody) || is_tail && effect == Some(MissesTail);
            if effect == Some(Stops) || body[row][column] > 0 && !is_blind {
                return second;
            }

            let eats = apples[row][column] > 0 && effect != Some(LosesApple);
            if effect != Some(LeavesApple) {
                apples[row][column] = 0;
            }
            if !eats
                && effect != Some(KeepsTail)
                && let Some((row, column)) = segments.pop_front()
                && effect != Some(LeavesTailMarked)
            {
                body[row][column] = body[row][column].saturating_sub(1);
            }
            segments.push_back((row, column));
            body[row][column] += u8::from(effect != Some(ForgetsToMarkHead));

            let quarters = match (turn.map(|turn| turn.rotation), effect) {
                (None, _) | (_, Some(SkipsTurn)) | (Some(Rotation::Left), Some(SkipsLeftTurn)) => 0,
                (Some(Rotation::Left), Some(ReversesTurn)) => 1,
                (Some(Rotation::Right), Some(ReversesTurn)) | (Some(Rotation::Left), _) => 3,
                (Some(Rotation::Right), _) => 1,
            };
            heading = (heading + quarters) % 4;
            turns_made += usize::from(turn.is_some());
            (just_turned, just_ate) = (turn.is_some(), eats);
        }
    }
}
