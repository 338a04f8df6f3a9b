//! The manoeuvres from which the families are made.
//!
//! A manoeuvre gives `None` when it does not fit, and the game is tried afresh.
//! One that ends the game gives the heading in which the snake meets its end.

use super::dice::Dice;
use crate::oracle::cases::walk::Walk;
use crate::oracle::game::board::Heading;
use crate::oracle::game::case::{Cell, MAX_APPLES, MAX_TURNS, Rotation};
use crate::oracle::game::outcome::Cause;

/// The most turns that it takes to enter a loop and close it.
pub(crate) const TURNS_FOR_A_LOOP: usize = 5;
/// A game that has made no more turns than this has enough left for any ending.
pub(crate) const TURNS_BEFORE_AN_ENDING: usize = MAX_TURNS - 2 * TURNS_FOR_A_LOOP;

/// How a loop closes on the cell where it began.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Closing {
    /// The tail is still there: a snake one cell shorter would live.
    Tail,
    /// The tail has just left: a snake one cell longer would die.
    NearMiss,
    /// Another segment is there.
    Body,
}

pub(crate) struct Player<'a> {
    pub walk: Walk,
    pub dice: &'a mut Dice,
    /// While roaming, the snake eats on one fresh cell in `appetite`, until it is `full` long.
    pub appetite: usize,
    pub full: usize,
    /// The length that not even a loop may exceed.
    pub max_length: usize,
    /// The most turns that the case may list.
    pub max_turns: usize,
}

impl<'a> Player<'a> {
    /// A snake that eats only what its loops need.
    pub fn fasting(side: u8, dice: &'a mut Dice) -> Self {
        let (max_length, max_turns) = (MAX_APPLES + 1, MAX_TURNS);
        Self { walk: Walk::new(side), dice, appetite: 1, full: 0, max_length, max_turns }
    }

    fn is_full(&self) -> bool {
        self.walk.length() >= self.full.min(self.max_length)
    }

    #[inline(always)]
    pub fn step(&mut self, heading: Heading) -> Option<()> {
        let hungry = !self.is_full() && self.dice.one_in(self.appetite);
        self.walk.step(heading, hungry)
    }

    pub fn run(&mut self, heading: Heading, cells: usize) -> Option<()> {
        for left in (1..=cells).rev() {
            if self.is_full() {
                return self.walk.glide(heading, left);
            }
            self.step(heading)?;
        }
        Some(())
    }

    fn safe_heading(&mut self, wanted: impl Fn(Heading) -> bool) -> Option<Heading> {
        let walk = &self.walk;
        self.dice.pick_from(
            walk.headings().filter(|&heading| wanted(heading) && walk.obstacle(heading).is_none()),
        )
    }

    /// Makes `runs` straight runs of up to `longest` cells, turning between them where it can.
    pub fn wander(&mut self, runs: usize, longest: usize) -> Option<()> {
        for _ in 0..runs {
            let last = self.walk.heading();
            let heading = self
                .safe_heading(|heading| heading != last)
                .or_else(|| self.safe_heading(|_| true))?;
            let cells = self.dice.within(1..=longest);
            self.run(heading, cells);
        }
        Some(())
    }

    /// Wanders for a few runs of any length.
    pub fn roam(&mut self) -> Option<()> {
        let runs = self.dice.below(6);
        let longest = self.dice.within(1..=self.walk.side().into());
        self.wander(runs, longest)
    }

    pub fn travel(&mut self, target: Cell) -> Option<()> {
        for _ in 0..4 * usize::from(self.walk.side()) {
            let (head, last) = (self.walk.head(), self.walk.heading());
            if head == target {
                return Some(());
            }
            let nears =
                |heading: Heading| heading.step(head).distance(target) < head.distance(target);
            let heading = self
                .safe_heading(|heading| heading == last && nears(heading))
                .or_else(|| self.safe_heading(nears))
                .or_else(|| self.safe_heading(|_| true))?;
            self.step(heading)?;
        }
        None
    }

    /// Goes round a rectangle, eating just enough on the way to close it as asked.
    /// Returns the headings of the lap. The last has not been taken yet.
    fn lap(&mut self, closing: Closing) -> Option<Vec<Heading>> {
        const ATTEMPTS: usize = 64;
        let start = self.walk.second();
        (0..ATTEMPTS).find_map(|_| {
            self.walk.rewind(start);
            let (perimeter, length) = self.plan_lap(closing)?;
            let lap = self.rectangle(perimeter)?;
            self.follow(&lap[..perimeter - 1], length)?;
            let last = lap[perimeter - 1];
            self.walk.can_face(last).then_some(lap)
        })
    }

    /// A perimeter, and the length that the snake must have at the end of it.
    fn plan_lap(&mut self, closing: Closing) -> Option<(usize, usize)> {
        let now = self.walk.length();
        let growth = self.dice.pick(&[0, 1, 3, 8]);
        let even = |cells: usize| cells.next_multiple_of(2).max(4);
        let (perimeter, length) = match closing {
            Closing::Tail => (even(now + growth), even(now + growth)),
            Closing::NearMiss => (even(now + growth + 1), even(now + growth + 1) - 1),
            Closing::Body => {
                let length = (now + growth).max(5);
                (2 * self.dice.towards_ends(2..=(length - 1) / 2), length)
            }
        };
        (length <= self.max_length).then_some((perimeter, length))
    }

    /// The headings of a rectangle on the board that has the head somewhere on its rim.
    fn rectangle(&mut self, perimeter: usize) -> Option<Vec<Heading>> {
        let (half, longest) = (perimeter / 2, usize::from(self.walk.side()) - 1);
        let first = self.dice.within(half.saturating_sub(longest).max(1)..=longest.min(half - 1));
        let rotation = self.dice.pick(&Rotation::BOTH);
        let mut heading = self.dice.pick_from(self.walk.headings())?;
        let behind = if self.dice.one_in(3) { self.dice.below(first) } else { 0 };
        let runs = [first - behind, half - first, first, half - first, behind].map(|cells| {
            let next = heading.turned(rotation);
            (std::mem::replace(&mut heading, next), cells)
        });
        runs.iter().try_fold(self.walk.head(), |corner, &(heading, cells)| {
            let fits = cells <= heading.room(corner, self.walk.side()).into();
            fits.then(|| heading.advance(corner, cells as u8))
        })?;
        let mut lap = Vec::with_capacity(perimeter);
        runs.into_iter().for_each(|(heading, cells)| lap.resize(lap.len() + cells, heading));
        Some(lap)
    }

    /// Takes `headings`, eating on a random choice of the fresh cells so as to reach `length`.
    fn follow(&mut self, headings: &[Heading], length: usize) -> Option<()> {
        let (mut cell, mut fresh) = (self.walk.head(), 0);
        for heading in headings {
            cell = heading.step(cell);
            fresh += usize::from(self.walk.is_fresh(cell));
        }
        for &heading in headings {
            let is_fresh = self.walk.can_eat(heading);
            let hungry = is_fresh && self.dice.below(fresh) < length - self.walk.length();
            fresh -= usize::from(is_fresh);
            self.walk.step(heading, hungry)?;
        }
        (self.walk.length() == length).then_some(())
    }

    /// Enters the cell that the tail has just left, then chases the tail for `cells` more.
    pub fn near_miss(&mut self, cells: usize) -> Option<()> {
        let lap = self.lap(Closing::NearMiss)?;
        self.full = 0;
        lap.iter()
            .cycle()
            .skip(lap.len() - 1)
            .take(cells + 1)
            .try_for_each(|&heading| self.step(heading))
    }

    pub fn hit_wall(&mut self) -> Option<Heading> {
        let wall = self.dice.pick(&Heading::ALL);
        self.head_for(wall)
    }

    /// Hits the wall that this heading leads to.
    pub fn head_for(&mut self, wall: Heading) -> Option<Heading> {
        self.full = 0;
        for _ in 0..8 {
            if self.walk.can_face(wall) {
                let start = self.walk.second();
                self.walk.coast(wall);
                if self.walk.obstacle(wall).is_some_and(Cause::is_wall) {
                    return Some(wall);
                }
                self.walk.rewind(start);
            }
            self.wander(1, 2)?;
        }
        None
    }

    pub fn end(&mut self, closing: Closing) -> Option<Heading> {
        match closing {
            Closing::NearMiss => self.near_miss(0).and_then(|()| self.hit_wall()),
            Closing::Tail | Closing::Body => self.lap(closing)?.pop(),
        }
    }

    /// Ends the game in any way, most often one that is exact to the cell.
    pub fn finale(&mut self) -> Option<Heading> {
        use Closing::{Body, NearMiss, Tail};
        let closing = self.dice.pick(&[Tail, Tail, NearMiss, NearMiss, Body]);
        self.end(closing)
    }
}
