//! The games that follow the covering set, for as long as there is time.
//!
//! The covering set has each number once. A fault that needs two things at once is met by luck, and
//! a tour gives a hundred times the chances of a game that turns or eats only a few times. Tours
//! also end in one second after another, and on one cell after another. A game has only one ending,
//! so no small set could cover those.

use crate::oracle::cases::covering::goal::{LAST_LOOP_START, LONGEST_LOOP};
use crate::oracle::cases::covering::tour::Tour;
use crate::oracle::cases::families::padding::pad;
use crate::oracle::cases::families::player::{TURNS_BEFORE_AN_ENDING, TURNS_FOR_A_LOOP};
use crate::oracle::cases::families::{Bounds, Dice};
use crate::oracle::cases::mix::generate;
use crate::oracle::game::board::Heading;
use crate::oracle::game::case::{Case, Cell, MAX_SECOND, MAX_SIDE, MAX_TURNS};
use crate::oracle::game::outcome::Cause;

const EARLIEST_END: usize = 2;
const SHORTEST_LOOP: usize = 4;
/// A round has one game of each kind.
const KINDS: u64 = 4;
const ATTEMPTS: usize = 200;

/// Fresh game `index` of `seed`.
pub(crate) fn fresh(seed: u64, index: u64) -> Case {
    // A default run has used the seed itself.
    let seed = !seed;
    let dice = &mut Dice::new(seed, index);
    let round = index / KINDS;
    let next_of = |count: usize| (round % count as u64) as usize;
    let side = usize::from(MAX_SIDE);
    let cell = Cell::new((next_of(side * side) / side + 1) as u8, (next_of(side) + 1) as u8);
    let tour = (0..ATTEMPTS).find_map(|_| match index % KINDS {
        0 => hits_tail_at(SHORTEST_LOOP + next_of(LAST_LOOP_START), dice),
        1 => hits_tail_on(cell, dice),
        2 => hits_wall_at(EARLIEST_END + next_of(MAX_SECOND as usize - 1), dice),
        _ if round.is_multiple_of(2) => misses_tail(dice),
        // The other half of the last kind comes from the default mix.
        _ => None,
    });
    tour.unwrap_or_else(|| generate(seed, round / 2))
}

impl<'a> Tour<'a> {
    /// Plays until `second` in at most `turns` turns, and spreads its meals over that time.
    fn wander_until(side: u8, second: usize, turns: usize, dice: &'a mut Dice) -> Option<Self> {
        let longest = usize::from(2 * side).min(LONGEST_LOOP - 1);
        let full = dice.pick(&[longest, longest, longest / 4 + 1]);
        let appetite_at_turns = dice.pick(&[1, 3, 10]);
        let mut tour = Self { appetite_at_turns, ..Self::new(side, dice) };
        tour.player.full = full;
        tour.player.appetite = tour.player.dice.towards_ends(1..=second / full + 1);
        while tour.player.walk.second() < second {
            let runs_left = turns.checked_sub(tour.player.walk.turn_count())?.max(1);
            let seconds_left = second - tour.player.walk.second();
            let pace = seconds_left.div_ceil(runs_left);
            // A run may fall short of the pace while there is slack to make it up.
            let slack = (usize::from(side) - 1).saturating_sub(pace);
            tour.run(pace.saturating_sub(slack / 4).max(1)..=seconds_left.min(2 * pace))?;
        }
        Some(tour)
    }

    fn finish(self, heading: Heading) -> Option<Case> {
        pad(self.player.walk, heading, &Bounds::FULL, self.player.dice)
    }
}

/// A board on which a game can last `seconds`.
fn side_for(seconds: usize, dice: &mut Dice) -> u8 {
    let least = (seconds / TURNS_BEFORE_AN_ENDING + 2).min(MAX_SIDE.into());
    dice.within(least..=MAX_SIDE.into()) as u8
}

fn hits_tail_at(second: usize, dice: &mut Dice) -> Option<Case> {
    let mut tour = Tour::wander_until(side_for(second, dice), second, MAX_TURNS - 3, dice)?;
    // Go back to where a loop as long as the snake ends on that second.
    let walk = &mut tour.player.walk;
    let perimeter = |length: usize| length.next_multiple_of(2).max(SHORTEST_LOOP);
    while walk.second() + perimeter(walk.length()) > second {
        walk.rewind(walk.second() - 1);
    }
    tour.player.max_length = second - walk.second();
    let heading = tour.end_on(Cause::Tail)?;
    (tour.player.walk.second() + 1 == second).then(|| tour.finish(heading))?
}

fn hits_wall_at(second: usize, dice: &mut Dice) -> Option<Case> {
    let side = side_for(second, dice);
    let mut tour = Tour::wander_until(side, second - 1, MAX_TURNS, dice)?;
    // Go back to where a wall is just that far away.
    let walk = &mut tour.player.walk;
    let wall = (second.saturating_sub(side.into())..second).rev().find_map(|earlier| {
        walk.rewind(earlier);
        let mut headings = walk.headings();
        headings
            .find(|heading| earlier + usize::from(heading.room(walk.head(), side)) + 1 == second)
    })?;
    walk.glide(wall, second - 1 - walk.second())?;
    tour.finish(wall)
}

fn hits_tail_on(cell: Cell, dice: &mut Dice) -> Option<Case> {
    let side = dice.within(cell.row.max(cell.column).max(2).into()..=MAX_SIDE.into());
    let turns = TURNS_BEFORE_AN_ENDING;
    let seconds = dice.within(1..=turns * (side - 1) / 2);
    let mut tour = Tour::wander_until(side as u8, seconds, turns, dice)?;
    tour.player.travel(cell)?;
    let heading = tour.end_on(Cause::Tail)?;
    tour.finish(heading)
}

/// Such a game shows a snake that has grown too long.
fn misses_tail(dice: &mut Dice) -> Option<Case> {
    let side = dice.towards_ends(4..=MAX_SIDE.into());
    let turns = MAX_TURNS - TURNS_FOR_A_LOOP;
    let seconds = dice.towards_ends(side..=turns * (side - 1));
    let mut tour = Tour::wander_until(side as u8, seconds, turns, dice)?;
    tour.player.near_miss(0)?;
    let heading = tour.player.dice.pick_from(tour.player.walk.headings())?;
    tour.finish(heading)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::game::engine::solve;
    use crate::oracle::game::facts::GameFacts;

    /// Of a hundred rounds, how many have a game of this kind that is as `is_right` wants it.
    fn percentage(kind: u64, is_right: impl Fn(u64, &Case) -> bool) -> usize {
        let rounds = (0..100).map(|step| 97 * step);
        rounds.filter(|&round| is_right(round, &fresh(7, KINDS * round + kind))).count()
    }

    #[test]
    fn the_tail_is_hit_in_one_second_after_another() {
        let hits = percentage(0, |round, game| {
            let outcome = solve(game);
            (outcome.cause, u64::from(outcome.second)) == (Cause::Tail, round + 4)
        });
        assert!(hits >= 99, "{hits}");
    }

    #[test]
    fn the_tail_is_hit_on_one_cell_after_another() {
        let hits = percentage(1, |round, game| {
            let outcome = solve(game);
            let cell = Cell::new((round / 100 + 1) as u8, (round % 100 + 1) as u8);
            (outcome.cause, outcome.head) == (Cause::Tail, cell)
        });
        assert!(hits >= 99, "{hits}");
    }

    #[test]
    fn a_wall_is_hit_in_one_second_after_another() {
        let hits = percentage(2, |round, game| {
            let outcome = solve(game);
            outcome.cause.is_wall() && u64::from(outcome.second) == round + 2
        });
        assert!(hits >= 99, "{hits}");
    }

    #[test]
    fn the_tail_is_just_missed() {
        let misses = percentage(3, |round, game| {
            round % 2 == 1 || GameFacts::new(game).near_misses().next().is_some()
        });
        assert_eq!(misses, 100);
    }
}
