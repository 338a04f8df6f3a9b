//! The answer alone: each cell holds the time at which the head was last there.
//!
//! The body is the last `length` cells that the head entered. So the head hits it exactly when it
//! enters a cell whose stamp is at most `length` seconds old, and no tail has to be moved. The clock
//! runs on from game to game, so what earlier games left is too old to be hit or eaten. Nothing has
//! to be cleared, which would be most of the work in a short game.

use crate::oracle::game::case::{Case, Cell, MAX_APPLES, MAX_SECOND, MAX_SIDE, Rotation};

const WIDTH: usize = 128;
/// A stamp this old is no part of any snake.
const STALE: u32 = MAX_APPLES as u32 + 2;
/// The most that one game moves the clock on.
const LONGEST_GAME: u32 = STALE + MAX_SECOND + 2 * MAX_SIDE as u32;

pub(crate) struct Stamps {
    cells: Box<[u32]>,
    clock: u32,
}

fn index(Cell { row, column }: Cell) -> usize {
    usize::from(row) * WIDTH + usize::from(column)
}

impl Stamps {
    pub fn new() -> Self {
        Self { cells: vec![0; WIDTH * WIDTH].into(), clock: 0 }
    }

    pub fn answer(&mut self, case: &Case) -> u32 {
        if self.clock > u32::MAX - LONGEST_GAME {
            *self = Self::new();
        }
        // No head is anywhere at this time, so it can mark the apples of this game.
        let apple = self.clock + 1;
        case.apples().iter().for_each(|&cell| self.cells[index(cell)] = apple);
        let start = apple + STALE;
        let (mut head, mut heading, mut length, mut now) = (index(Cell::START), 0, 1, start);
        self.cells[head] = now;

        let side = usize::from(case.side());
        let mut turns = case.turns().iter();
        self.clock = 'game: loop {
            let turn = turns.next();
            let turn_time = turn.map_or(u32::MAX, |turn| start + turn.second);
            let (row, column) = (head / WIDTH, head % WIDTH);
            let room = [side - column, side - row, column - 1, row - 1][heading];
            let step = [1, WIDTH as isize, -1, -(WIDTH as isize)][heading];
            let end = turn_time.min(now + room as u32);
            while now < end {
                (now, head) = (now + 1, head.wrapping_add_signed(step));
                let stamp = std::mem::replace(&mut self.cells[head], now);
                if now - stamp <= length {
                    break 'game now;
                }
                length += u32::from(stamp == apple);
            }
            let Some(turn) = turn.filter(|_| now == turn_time) else { break now + 1 };
            heading = (heading + if turn.rotation == Rotation::Right { 1 } else { 3 }) % 4;
        };
        self.clock - start
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_stay_right_when_the_clock_starts_again() {
        let square: Case = "2/3/1 2/2 2/2 1/3/1 D/2 D/3 D".parse().unwrap();
        let lap: Case = "2/0/4/1 D/2 D/3 D/4 D".parse().unwrap();
        let mut stamps = Stamps { clock: u32::MAX - 2 * LONGEST_GAME, ..Stamps::new() };
        for _ in 0..200 {
            assert_eq!([stamps.answer(&square), stamps.answer(&lap)], [4, 6]);
        }
        assert!(stamps.clock < u32::MAX / 2);
    }
}
