//! A game built forwards: choose the path, and the apples and turns follow from it.

use crate::oracle::game::board::{Grid, Heading};
use crate::oracle::game::case::{Case, Cell, MAX_APPLES, MAX_TURNS, Rotation, Turn};
use crate::oracle::game::outcome::Cause;

#[derive(Clone, Copy)]
struct Step {
    cell: Cell,
    heading: Heading,
    previous_visit: Option<u16>,
}

/// A snake that is still alive. Generators, the enumerator and the fuzzer's
/// decoder steer it, and every case that it yields is valid.
#[derive(Clone)]
pub(crate) struct Walk {
    side: u8,
    steps: Vec<Step>,
    /// Those of the last step.
    head: Cell,
    heading: Heading,
    visits: Grid<Option<u16>>,
    apples: Vec<Cell>,
    turns: Vec<Turn>,
}

impl Walk {
    pub fn new(side: u8) -> Self {
        let mut visits = Grid::new(side);
        visits[Cell::START] = Some(0);
        let (head, heading) = (Cell::START, Heading::Right);
        let mut steps = Vec::with_capacity(256);
        steps.push(Step { cell: head, heading, previous_visit: None });
        let (apples, turns) = (Vec::with_capacity(MAX_APPLES), Vec::with_capacity(MAX_TURNS));
        Self { side, steps, head, heading, visits, apples, turns }
    }

    pub fn side(&self) -> u8 {
        self.side
    }

    pub fn second(&self) -> usize {
        self.steps.len() - 1
    }

    pub fn head(&self) -> Cell {
        self.head
    }

    pub fn heading(&self) -> Heading {
        self.heading
    }

    pub fn length(&self) -> usize {
        self.apples.len() + 1
    }

    pub fn turn_count(&self) -> usize {
        self.turns.len()
    }

    pub fn head_at(&self, second: usize) -> Cell {
        self.steps[second].cell
    }

    /// Whether an apple could lie on `cell` without changing the game so far.
    pub fn is_fresh(&self, cell: Cell) -> bool {
        cell.is_on_board(self.side) && self.visits[cell].is_none()
    }

    /// Whether the next move can go towards `heading`. There is no turn before second 1.
    pub fn can_face(&self, heading: Heading) -> bool {
        heading == self.heading()
            || heading != self.heading().reversed()
                && self.second() > 0
                && self.turns.len() < MAX_TURNS
    }

    pub fn headings(&self) -> impl Iterator<Item = Heading> {
        self.heading().options().into_iter().filter(|&heading| self.can_face(heading))
    }

    /// What a move towards `heading` would hit.
    #[inline(always)]
    pub fn obstacle(&self, heading: Heading) -> Option<Cause> {
        let cell = heading.step(self.head());
        if !cell.is_on_board(self.side) {
            return Some(heading.wall());
        }
        match (self.steps.len() - usize::from(self.visits[cell]?)).cmp(&self.length()) {
            std::cmp::Ordering::Less => Some(Cause::Body),
            std::cmp::Ordering::Equal => Some(Cause::Tail),
            std::cmp::Ordering::Greater => None,
        }
    }

    pub fn can_eat(&self, heading: Heading) -> bool {
        self.apples.len() < MAX_APPLES && self.is_fresh(heading.step(self.head()))
    }

    /// Moves one cell, eating there if `hungry` and able. Changes nothing and
    /// gives `None` if the move is impossible or fatal.
    #[inline(always)]
    pub fn step(&mut self, heading: Heading, hungry: bool) -> Option<()> {
        if !self.can_face(heading) || self.obstacle(heading).is_some() {
            return None;
        }
        let cell = heading.step(self.head());
        if hungry && self.can_eat(heading) {
            self.apples.push(cell);
        }
        if heading != self.heading {
            self.turns.extend(self.turn_to(heading));
        }
        let previous_visit = self.visits[cell].replace(self.steps.len() as u16);
        self.steps.push(Step { cell, heading, previous_visit });
        (self.head, self.heading) = (cell, heading);
        Some(())
    }

    /// Takes back every move after `second`.
    pub fn rewind(&mut self, second: usize) {
        for step in self.steps.drain(second + 1..).rev() {
            self.visits[step.cell] = step.previous_visit;
            self.apples.pop_if(|apple| *apple == step.cell && step.previous_visit.is_none());
        }
        Step { cell: self.head, heading: self.heading, .. } = self.steps[second];
        while self.turns.pop_if(|turn| turn.second as usize >= second).is_some() {}
    }

    /// Moves `cells` cells without eating. Stops, and gives `None`, before a move that is impossible or fatal.
    pub fn glide(&mut self, heading: Heading, cells: usize) -> Option<()> {
        if cells == 0 {
            return Some(());
        }
        self.step(heading, false)?;
        // The rest needs no turn, and the wall is met by counting.
        let (start, length, mut head) = (self.steps.len(), self.length(), self.head);
        let room = usize::from(heading.room(head, self.side));
        for second in start..start + room.min(cells - 1) {
            let cell = heading.step(head);
            let previous_visit = self.visits[cell];
            if previous_visit.is_some_and(|laid| second - usize::from(laid) <= length) {
                break;
            }
            self.visits[cell] = Some(second as u16);
            self.steps.push(Step { cell, heading, previous_visit });
            head = cell;
        }
        self.head = head;
        (self.steps.len() - start == cells - 1).then_some(())
    }

    /// Goes straight on towards `heading` until the next move would be fatal.
    pub fn coast(&mut self, heading: Heading) {
        self.glide(heading, self.side.into());
    }

    /// The apples eaten and the turns made, if the next move goes towards `heading`.
    pub fn parts(&self, heading: Heading) -> (Vec<Cell>, Vec<Turn>) {
        (self.apples.clone(), self.turns.iter().copied().chain(self.turn_to(heading)).collect())
    }

    /// The game in which the snake now faces `heading` and never turns or eats again.
    pub fn to_case(&self, heading: Heading) -> Case {
        let (apples, mut turns) = self.parts(heading);
        if turns.is_empty() {
            // L is at least 1. This turn comes just too late: the wall is hit at second N.
            turns.push(Turn::new(self.side.into(), Rotation::Right));
        }
        Case::new(self.side, apples, turns).expect("a walk keeps within the limits")
    }

    fn turn_to(&self, heading: Heading) -> Option<Turn> {
        self.heading()
            .rotation_to(heading)
            .map(|rotation| Turn::new(self.second() as u32, rotation))
    }
}
