//! A game as a list of moves, so that an edit shifts turns and apples together.

use std::ops::Range;

use crate::oracle::game::board::{Grid, Heading};
use crate::oracle::game::case::{Case, Cell, Rotation, Turn};
use crate::oracle::game::facts::GameFacts;

#[derive(Clone, Copy)]
struct Move {
    heading: Heading,
    /// Where the move led before any edit.
    cell: Cell,
    eats: bool,
    /// On the last hit or near miss: the length minus the size of the loop.
    overlap: Option<isize>,
}

impl Move {
    /// The lower of the two rows, or columns, that it moves between.
    fn gap_crossed(self, rows: bool) -> Option<u8> {
        match (self.heading, rows) {
            (Heading::Down, true) => Some(self.cell.row - 1),
            (Heading::Up, true) => Some(self.cell.row),
            (Heading::Right, false) => Some(self.cell.column - 1),
            (Heading::Left, false) => Some(self.cell.column),
            _ => None,
        }
    }
}

pub(super) struct Route {
    pub side: u8,
    /// One a second, the fatal one included.
    moves: Vec<Move>,
    uneaten: Vec<Cell>,
    unused: Vec<Turn>,
}

impl Route {
    pub fn new(facts: &GameFacts<'_>) -> Self {
        let frames = &facts.replay().frames;
        let arrivals = frames[1..].iter().map(|frame| (frame.head, frame.ate));
        let mut moves: Vec<_> = (frames
            .iter()
            .zip(arrivals.chain([(facts.replay().outcome.head, false)])))
        .map(|(before, (cell, eats))| Move { heading: before.heading, cell, eats, overlap: None })
        .collect();
        if let Some(place) = facts.hit_place() {
            moves[frames.len() - 1].overlap = Some((facts.length() - place) as isize);
        } else if let Some(miss) = facts.near_misses().last() {
            moves[miss.second - 1].overlap = Some(-1);
        }
        let unused =
            facts.case.turns().iter().copied().filter(|turn| turn.second >= facts.answer());
        Self { side: facts.case.side(), moves, uneaten: facts.uneaten(), unused: unused.collect() }
    }

    /// Takes out `seconds`. The moves after them keep their headings.
    pub fn cut(&mut self, seconds: Range<usize>) {
        self.moves.drain(seconds);
    }

    /// Takes out `seconds`. The moves after them keep their turns, or the mirror image of those.
    pub fn splice(&mut self, seconds: Range<usize>, mirrored: bool) {
        let Some(old) = self.moves.get(seconds.end).map(|next| next.heading) else {
            return self.cut(seconds);
        };
        let new = self.moves[seconds.start].heading;
        for later in &mut self.moves[seconds.end..] {
            let quarters = later.heading as usize + 4 - old as usize;
            later.heading =
                Heading::ALL[(new as usize + if mirrored { 3 * quarters } else { quarters }) % 4];
        }
        self.cut(seconds);
    }

    /// Closes the gaps between the rows, or the columns, from `lines.start` to `lines.end`.
    pub fn collapse(&mut self, rows: bool, lines: Range<u8>) {
        for step in std::mem::take(&mut self.moves) {
            if !step.gap_crossed(rows).is_some_and(|gap| lines.contains(&gap)) {
                self.moves.push(step);
            } else if let Some(before) = self.moves.last_mut() {
                // The dropped move's cell is now the one before it.
                before.overlap = before.overlap.or(step.overlap);
            }
        }
        for apple in &mut self.uneaten {
            let line = if rows { &mut apple.row } else { &mut apple.column };
            *line -= (*line).clamp(lines.start, lines.end) - lines.start;
        }
    }

    /// The case that plays these moves, if turns can express them.
    pub fn to_case(&self) -> Option<Case> {
        let mut visits: Grid<Option<usize>> = Grid::new(self.side);
        visits[Cell::START] = Some(0);
        let (mut head, mut heading, mut seconds) = (Cell::START, Heading::Right, 0);
        // Each cell in the order first entered, and whether it has an apple.
        let mut fresh: Vec<(Cell, bool)> = Vec::new();
        let mut turns = Vec::new();
        for step in &self.moves {
            if step.heading != heading {
                turns.push(Turn::new(seconds as u32, heading.rotation_to(step.heading)?));
            }
            (head, heading, seconds) = (step.heading.step(head), step.heading, seconds + 1);
            if !head.is_on_board(self.side) {
                break;
            }
            match (visits[head].replace(seconds), step.overlap) {
                (None, _) => fresh.push((head, step.eats)),
                (Some(then), Some(overlap)) => {
                    refit(&mut fresh, (seconds - then).checked_add_signed(overlap - 1)?)
                }
                (Some(_), None) => {}
            }
        }

        let mut apples: Vec<_> =
            fresh.iter().filter(|(_, eats)| *eats).map(|&(cell, _)| cell).collect();
        for &apple in &self.uneaten {
            if apple.is_on_board(self.side) && visits[apple].replace(0).is_none() {
                apples.push(apple);
            }
        }
        turns.extend(&self.unused);
        case_of(self.side, apples, turns)
    }
}

/// Adds or removes the earliest apples until `count` are eaten, so that a smaller loop still closes exactly.
fn refit(fresh: &mut [(Cell, bool)], count: usize) {
    let eaten = fresh.iter().filter(|(_, eats)| *eats).count();
    let grow = eaten < count;
    for (_, eats) in fresh.iter_mut().filter(|(_, eats)| *eats != grow).take(eaten.abs_diff(count))
    {
        *eats = grow;
    }
}

/// Builds a case, standing in for a missing turn with one that comes too late.
pub(super) fn case_of(side: u8, apples: Vec<Cell>, mut turns: Vec<Turn>) -> Option<Case> {
    if turns.is_empty() {
        turns.push(Turn::new(side.into(), Rotation::Right));
    }
    Case::new(side, apples, turns).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refitting_changes_the_earliest_apples() {
        for (count, expected) in [(1, [false, false, false, true]), (3, [true, true, false, true])]
        {
            let mut fresh = [false, true, false, true].map(|eats| (Cell::START, eats));
            refit(&mut fresh, count);
            assert_eq!(fresh.map(|(_, eats)| eats), expected);
        }
    }
}
