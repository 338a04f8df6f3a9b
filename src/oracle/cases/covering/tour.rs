//! A random game that uses nearly all its turns and apples, where nearly every one decides.

use std::ops::RangeInclusive;

use crate::oracle::cases::families::Dice;
use crate::oracle::cases::families::player::{Closing, Player};
use crate::oracle::game::board::Heading;
use crate::oracle::game::outcome::Cause;

pub(crate) struct Tour<'a> {
    pub player: Player<'a>,
    /// The snake eats on the last cell of one run in this many, until it is full.
    pub appetite_at_turns: usize,
}

impl<'a> Tour<'a> {
    pub fn new(side: u8, dice: &'a mut Dice) -> Self {
        Self { player: Player::fasting(side, dice), appetite_at_turns: 1 }
    }

    pub fn grow_to(&mut self, length: usize) -> Option<()> {
        (self.player.full, self.player.appetite) = (length, 1);
        while self.player.walk.length() < length {
            self.run(1..=self.player.walk.side().into())?;
        }
        Some(())
    }

    /// From now on it eats where it turns, and hardly anywhere else.
    pub fn eat_at_turns(&mut self, full: usize) {
        (self.player.full, self.player.appetite) = (full, usize::MAX);
    }

    /// Turns, and goes on for about `cells`, or until something is in the way.
    pub fn run(&mut self, cells: RangeInclusive<usize>) -> Option<()> {
        let Player { walk, dice, .. } = &mut self.player;
        let room = |heading: Heading| usize::from(heading.room(walk.head(), walk.side()));
        let is_turn = |&heading: &Heading| heading != walk.heading() || walk.second() == 0;
        let open = || walk.headings().filter(|&heading| walk.obstacle(heading).is_none());
        let roomy = open().filter(is_turn).filter(|&heading| room(heading) >= *cells.start());
        let heading = dice
            .pick_from(roomy)
            .or_else(|| open().max_by_key(|heading| (is_turn(heading), room(*heading))))?;
        let longest = room(heading).min(*cells.end());
        let cells = dice.towards_ends(longest.min(*cells.start())..=longest);

        let is_hungry = dice.one_in(self.appetite_at_turns);
        self.player.run(heading, cells - 1);
        let may_eat = self.player.walk.length() < self.player.full;
        self.player.walk.step(heading, is_hungry && may_eat);
        Some(())
    }

    /// Gives the heading in which the game ends.
    pub fn end_on(&mut self, cause: Cause) -> Option<Heading> {
        match cause.heading() {
            Some(wall) => self.player.head_for(wall),
            None if cause == Cause::Tail => self.player.end(Closing::Tail),
            None => self.player.end(Closing::Body),
        }
    }
}
