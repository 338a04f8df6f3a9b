//! A game as a list of moves, so that an edit shifts turns and apples together.

use std::cmp::Ordering;
use std::ops::Range;

use crate::oracle::game::board::{Grid, Heading};
use crate::oracle::game::case::{Case, Cell, MAX_SIDE, MIN_SIDE, Rotation, Turn};
use crate::oracle::game::facts::GameFacts;

#[derive(Clone, Copy)]
struct Move {
    heading: Heading,
    /// Where the move led before any edit.
    cell: Cell,
    eats: bool,
    /// On the last hit or near miss: the length minus the size of the loop.
    overlap: Option<isize>,
    /// On the last of some new moves: how many apples are to be eaten by then.
    meals: Option<usize>,
}

impl Move {
    fn towards(heading: Heading) -> Self {
        Self { heading, cell: Cell::START, eats: false, overlap: None, meals: None }
    }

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

#[derive(Clone)]
pub(super) struct Route {
    pub side: u8,
    /// One a second, the fatal one included.
    moves: Vec<Move>,
    uneaten: Vec<Cell>,
    unused: Vec<Turn>,
}

impl Route {
    pub fn new(facts: &GameFacts<'_>) -> Self {
        let frames = facts.frames();
        let arrivals = frames[1..].iter().map(|frame| (frame.head, frame.ate));
        let mut moves: Vec<_> = (frames.iter().zip(arrivals.chain([(facts.outcome.head, false)])))
            .map(|(before, (cell, eats))| Move { cell, eats, ..Move::towards(before.heading) })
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

    pub fn seconds(&self) -> usize {
        self.moves.len()
    }

    pub fn meals(&self) -> usize {
        self.moves.iter().filter(|step| step.eats).count()
    }

    fn heading_after(&self, seconds: usize) -> Heading {
        self.moves[..seconds].last().map_or(Heading::Right, |step| step.heading)
    }

    pub fn last_heading(&self) -> Heading {
        self.heading_after(self.seconds())
    }

    /// How many moves there are since the last turn.
    pub fn last_run(&self) -> usize {
        self.moves.iter().rev().take_while(|step| step.heading == self.last_heading()).count()
    }

    pub fn extend(&mut self, headings: impl IntoIterator<Item = Heading>) {
        self.moves.extend(headings.into_iter().map(Move::towards));
    }

    pub fn set_last_overlap(&mut self, overlap: Option<isize>) {
        if let Some(last) = self.moves.last_mut() {
            last.overlap = overlap;
        }
    }

    /// Whether `headings` can take the place of the first `seconds`, with turns onto what follows.
    pub fn can_replace(&self, seconds: usize, headings: &[Heading]) -> bool {
        let joined = [headings, &[self.moves[seconds].heading]].concat();
        joined[0] == Heading::Right && joined.windows(2).all(|pair| pair[1] != pair[0].reversed())
    }

    /// Puts `headings` in place of the first `seconds`, and has `meals` apples eaten by the end of them.
    pub fn replace(&mut self, seconds: usize, headings: Vec<Heading>, meals: usize) {
        let end = headings.len();
        self.moves.splice(..seconds, headings.into_iter().map(Move::towards));
        if let Some(last) = self.moves[..end].last_mut() {
            last.meals = Some(meals);
        }
    }

    /// Rotates the moves after `seconds`, so that they keep their turns if they follow `heading`.
    pub fn turn_from(&mut self, seconds: usize, heading: Heading) {
        let quarters = heading as usize + 4 - self.heading_after(seconds) as usize;
        for later in &mut self.moves[seconds..] {
            later.heading = Heading::ALL[(later.heading as usize + quarters) % 4];
        }
    }

    /// Leaves the apples that are eaten after `seconds` on the board, even if those moves are cut.
    pub fn leave_apples_from(&mut self, seconds: usize) {
        let later_meals = self.moves[seconds..].iter().filter(|step| step.eats);
        self.uneaten.extend(later_meals.map(|step| step.cell));
    }

    /// The cells that the moves lead to, for as long as those are on the board.
    fn track(&self, side: u8) -> Vec<Cell> {
        let mut head = Cell::START;
        let cells = self.moves.iter().map(|step| {
            head = step.heading.step(head);
            head
        });
        cells.take_while(|cell| cell.is_on_board(side)).collect()
    }

    /// The smallest board that holds the uneaten apples, and every move but the last.
    pub fn reach(&self) -> Option<u8> {
        let track = self.track(MAX_SIDE);
        let cells = track.get(..self.seconds() - 1)?.iter().chain(&self.uneaten);
        Some(cells.map(|cell| cell.row.max(cell.column)).fold(MIN_SIDE, u8::max))
    }

    /// Drops the moves after the first that leaves the board.
    pub fn stop_at_a_wall(&mut self) {
        self.moves.truncate(self.track(self.side).len() + 1);
    }

    /// The case that plays every move and every meal, and then heads for the nearest wall if the
    /// snake still lives. `None` if it would die sooner, or if the apples cannot lie as planned.
    pub fn finish(mut self) -> Option<Case> {
        let track = self.track(self.side);
        if !self.apples_fit(&track) {
            return None;
        }
        let case = self.to_case()?;
        match (GameFacts::new(&case).answer() as usize).cmp(&self.seconds()) {
            Ordering::Less => None,
            Ordering::Equal => Some(case),
            Ordering::Greater => {
                let (head, straight) = (*track.last()?, self.last_heading());
                let cost = |&heading: &Heading| {
                    heading.room(head, self.side) + u8::from(heading != straight)
                };
                self.extend(straight.options().into_iter().min_by_key(cost));
                self.to_case()
            }
        }
    }

    /// Whether each meal is on a cell that the head has not been on, and no uneaten apple is on the track.
    fn apples_fit(&self, track: &[Cell]) -> bool {
        let mut is_visited: Grid<bool> = Grid::new(self.side);
        is_visited[Cell::START] = true;
        for (&cell, step) in track.iter().zip(&self.moves) {
            if step.eats && is_visited[cell] {
                return false;
            }
            is_visited[cell] = true;
        }
        !self.uneaten.iter().any(|&apple| apple.is_on_board(self.side) && is_visited[apple])
    }

    /// Takes out `seconds`. The moves after them keep their headings.
    pub fn cut(&mut self, seconds: Range<usize>) {
        self.moves.drain(seconds);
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
            if let Some(meals) = step.meals {
                refit(&mut fresh, meals);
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
