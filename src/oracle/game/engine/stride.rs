//! Advances a whole straight run at a time, and never walks cell by cell.
//!
//! The snake is the last `length` cells of the head's track, so the head hits it
//! exactly when it reaches a cell that it entered at most `length` seconds ago.
//! The track is kept as straight runs and the apples as one word a line. A run
//! then costs one crossing test for each earlier run that still holds some body.

use crate::oracle::game::case::{Case, Cell, MAX_TURNS, Rotation};
use crate::oracle::game::outcome::{Cause, Outcome};

/// A row and a column, indexed by axis.
type Point = [i32; 2];

/// A straight piece of the track.
#[derive(Clone, Copy, Default)]
struct Run {
    /// The coordinate that changes: 0 for the row, 1 for the column.
    axis: usize,
    /// 1 or -1.
    sign: i32,
    /// The coordinate that stays.
    line: i32,
    /// The changing coordinate at `start`.
    origin: i32,
    /// The seconds at which the head was on the first and the last cell.
    start: i32,
    end: i32,
}

impl Run {
    fn position_at(&self, second: i32) -> i32 {
        self.origin + self.sign * (second - self.start)
    }

    fn second_at(&self, position: i32) -> i32 {
        self.start + self.sign * (position - self.origin)
    }

    fn cell_at(&self, second: i32) -> Cell {
        let mut point: Point = [self.line; 2];
        point[self.axis & 1] = self.position_at(second);
        Cell::new(point[0] as u8, point[1] as u8)
    }

    /// One bit for each cell entered after `start`, up to and including `second`.
    fn cells_through(&self, second: i32) -> u128 {
        let lowest = (self.origin + 1).min(self.position_at(second));
        ((1 << (second - self.start)) - 1) << lowest
    }

    /// When this run crosses `older` at a right angle, and when `older` was there.
    fn crossing(&self, older: &Self) -> Option<(i32, i32)> {
        let (now, then) = (self.second_at(older.line), older.second_at(self.line));
        (self.start < now && now <= self.end && older.start <= then && then <= older.end)
            .then_some((now, then))
    }
}

pub(super) struct Stride {
    /// `apples[axis][line]` has a bit for each apple on that line.
    apples: [[u128; 128]; 2],
    runs: [Run; MAX_TURNS + 2],
}

impl Stride {
    pub fn new() -> Self {
        Self { apples: [[0; _]; 2], runs: [Run::default(); _] }
    }

    pub fn play(&mut self, case: &Case, outcome: &mut Outcome) {
        for apple in case.apples() {
            *self.line(0, apple.column.into()) |= 1 << apple.row;
            *self.line(1, apple.row.into()) |= 1 << apple.column;
        }

        // A vertical run of one cell stands for the first segment. Every cell of
        // the track that a run can meet head-on is then a corner, so it is on a
        // crossing run too, and parallel runs need no test.
        self.runs[0] = Run { axis: 0, sign: 1, line: 1, origin: 1, start: 0, end: 0 };
        let mut run = Run { axis: 1, ..self.runs[0] };
        let mut count = 1;
        let mut length = 1;
        loop {
            let turn = case.turns().get(count - 1);
            let edge = run.second_at(if run.sign > 0 { case.side().into() } else { 1 });
            let turn = turn.filter(|turn| turn.second as i32 <= edge);
            run.end = turn.map_or(edge, |turn| turn.second as i32);

            let collision = self.first_collision(&run, count, length);
            if let Some((second, _)) = collision {
                run.end = second - 1;
            }
            length += self.eat(&run);
            self.runs[count] = run;
            count += 1;

            let (Some(turn), None) = (turn, collision) else {
                outcome.cause = collision.map_or_else(|| wall_ahead(&run), |(_, cause)| cause);
                break;
            };
            // Turning right keeps the sign from a row to a column, and flips it the other way.
            let keeps_sign = (turn.rotation == Rotation::Right) == (run.axis == 1);
            run = Run {
                axis: 1 - run.axis,
                sign: if keeps_sign { run.sign } else { -run.sign },
                line: run.position_at(run.end),
                origin: run.line,
                start: run.end,
                end: run.end,
            };
        }

        outcome.second = run.end as u32 + 1;
        outcome.head = run.cell_at(run.end + 1);
        outcome.apples_eaten = length as usize - 1;
        self.list_body(count, length, &mut outcome.body);
        for apple in case.apples() {
            *self.line(0, apple.column.into()) = 0;
            *self.line(1, apple.row.into()) = 0;
        }
    }

    fn line(&mut self, axis: usize, line: i32) -> &mut u128 {
        &mut self.apples[axis & 1][line as usize & 127]
    }

    fn first_collision(&mut self, run: &Run, count: usize, length: i32) -> Option<(i32, Cause)> {
        let apples = *self.line(run.axis, run.line);
        let mut first: Option<(i32, Cause)> = None;
        // Axes alternate, and the run just before touches this one only at its start.
        let mut index = count;
        while index >= 3 {
            let older = &self.runs[index - 3];
            if older.end + length <= run.start {
                break;
            }
            if let Some((now, then)) = run.crossing(older) {
                let length = length + (apples & run.cells_through(now)).count_ones() as i32;
                if now - then <= length && first.is_none_or(|(second, _)| now < second) {
                    first =
                        Some((now, if now - then == length { Cause::Tail } else { Cause::Body }));
                }
            }
            index -= 2;
        }
        first
    }

    /// Removes the apples on `run` and counts them.
    fn eat(&mut self, run: &Run) -> i32 {
        let line = self.line(run.axis, run.line);
        if *line == 0 {
            return 0;
        }
        let mut eaten = *line & run.cells_through(run.end);
        *line ^= eaten;
        let mut count = 0;
        while eaten != 0 {
            *self.line(1 - run.axis, eaten.trailing_zeros() as i32) ^= 1 << run.line;
            eaten &= eaten - 1;
            count += 1;
        }
        count
    }

    fn list_body(&self, count: usize, length: i32, body: &mut Vec<Cell>) {
        let mut index = count - 1;
        let last = self.runs[index].end;
        body.clear();
        body.extend((0..length).map(|place| {
            while last - place < self.runs[index].start {
                index -= 1;
            }
            self.runs[index].cell_at(last - place)
        }));
    }
}

fn wall_ahead(run: &Run) -> Cause {
    match (run.axis, run.sign) {
        (0, 1) => Cause::BottomWall,
        (0, _) => Cause::TopWall,
        (_, 1) => Cause::RightWall,
        (_, _) => Cause::LeftWall,
    }
}
