//! One try at a game that reaches a goal, and as many of its neighbours as fit.

use super::goal::{Event, Goal, LAST_LOOP_START, LONGEST_LOOP, LONGEST_RUN, Number};
use super::tour::Tour;
use crate::oracle::cases::families::Dice;
use crate::oracle::cases::families::player::{Closing, Player, TURNS_FOR_A_LOOP};
use crate::oracle::cases::walk::Walk;
use crate::oracle::game::board::Heading;
use crate::oracle::game::case::{Case, Cell, MAX_APPLES, MAX_SIDE, MAX_TURNS, Rotation};
use crate::oracle::game::outcome::Cause;

/// The game may miss the goal, which the caller checks.
pub(super) fn attempt(goal: Goal, dice: &mut Dice) -> Option<Case> {
    match goal.number {
        Number::Cell(Cell::START) => turns_up_to(4 * LONGEST_RUN),
        Number::Cell(cell) => zigzag_from(cell, dice),
        Number::Second(second) if goal.event == Event::Meal => meals_up_to(second, dice),
        Number::Second(second) => turns_up_to(second),
        _ => tour_for(goal, dice),
    }
}

/// Eats and turns on every cell of a strip two cells wide, and then hits its tail.
fn zigzag_from(cell: Cell, dice: &mut Dice) -> Option<Case> {
    let mut player = Player::fasting(MAX_SIDE, dice);
    player.travel(cell)?;
    // The last move is made again, with a meal.
    let walk = &mut player.walk;
    let (arrival, first_meal) = (walk.heading(), walk.second());
    walk.rewind(first_meal - 1);
    walk.step(arrival, true)?;

    // The strip runs on in the heading of arrival, or else along the wall.
    let has_room = |heading: &Heading| heading.room(cell, MAX_SIDE) > 0;
    let along = [arrival, Heading::Down, Heading::Up, Heading::Left]
        .into_iter()
        .filter(|&heading| walk.can_face(heading))
        .find(has_room)?;
    let across =
        Heading::ALL.into_iter().filter(has_room).find(|&to| along.rotation_to(to).is_some())?;
    let zigzag = [across, along, across.reversed(), along].into_iter().cycle();
    for heading in zigzag.skip(if along == arrival { 0 } else { 3 }) {
        let has_turns_left = walk.turn_count() + TURNS_FOR_A_LOOP < MAX_TURNS;
        if !has_turns_left || walk.step(heading, true).is_none() {
            break;
        }
    }
    // The strip is cut back until there is room for a loop.
    let heading = (first_meal..=walk.second()).rev().find_map(|last_meal| {
        player.walk.rewind(last_meal);
        player.end(Closing::Tail)
    })?;
    Some(player.walk.to_case(heading))
}

/// Laps of the rim until `second`, on which the first run stops `shortfall` cells early. The third
/// run is then short too, so every later corner comes twice that many seconds sooner.
fn laps_until(second: usize, shortfall: usize) -> Option<Walk> {
    let mut walk = Walk::new(MAX_SIDE);
    walk.glide(Heading::Right, second.min(LONGEST_RUN - shortfall))?;
    while walk.second() < second {
        let heading = walk.heading().turned(Rotation::Right);
        let room = usize::from(heading.room(walk.head(), MAX_SIDE));
        walk.glide(heading, room.min(second - walk.second()))?;
    }
    Some(walk)
}

/// Turns at `second`, and at every 99th second before it if the laps can be shifted so.
fn turns_up_to(second: usize) -> Option<Case> {
    let mut runs = second.div_ceil(LONGEST_RUN);
    // Laps shift by an even number of seconds, and one more run changes odd to even.
    if (runs * LONGEST_RUN - second) % 2 == 1 && runs < MAX_TURNS {
        runs += 1;
    }
    let walk = laps_until(second, (runs * LONGEST_RUN - second) / 2)?;
    Some(walk.to_case(walk.heading().turned(Rotation::Right)))
}

/// Leaves the rim for a hairpin of fresh cells, eats them all by `second`, and hits its tail.
fn meals_up_to(second: usize, dice: &mut Dice) -> Option<Case> {
    const DEPTH: usize = LONGEST_LOOP / 2 - 1;
    let start = second.saturating_sub(LONGEST_LOOP - 1).min(LAST_LOOP_START);
    // A hairpin from a corner would come back along the rim, so some tries move the corners.
    let mut walk = laps_until(start + 1, dice.below(2))?;
    for cells in [DEPTH, 1, DEPTH - 1] {
        let heading = walk.heading().turned(Rotation::Right);
        (0..cells).try_for_each(|_| walk.step(heading, true))?;
    }
    // Meals in the first seconds make up for the cells that were not fresh.
    let (mut apples, turns) = walk.parts(walk.heading());
    apples.extend((1..LONGEST_LOOP - apples.len()).map(|second| walk.head_at(second)));
    Case::new(MAX_SIDE, apples, turns).ok()
}

/// Grows, wanders and ends as the goal needs. The numbers that it leaves open are random, so that
/// the game reaches goals of theirs too.
fn tour_for(Goal { number, event }: Goal, dice: &mut Dice) -> Option<Case> {
    let side = match number {
        Number::Side(side) => side,
        // A long snake needs room to close a loop.
        Number::Length(length) => dice.within(length / 2 + 4..=MAX_SIDE.into()) as u8,
        _ => dice.within(4..=MAX_SIDE.into()) as u8,
    };
    let longest = usize::from(2 * side).min(MAX_APPLES + 1);
    let length = match number {
        Number::Length(length) => length,
        Number::Turns(_) => dice.within(1..=side.into()).min(dice.pick(&[1, 4, longest])),
        _ => dice.within(1..=longest),
    };
    let turns = match (number, event) {
        (Number::Turns(turns), _) => turns.saturating_sub(dice.below(TURNS_FOR_A_LOOP + 1)),
        // On a tiny board, a snake that wanders first has no fresh cell left to eat on.
        _ if dice.one_in(side.into()) => 0,
        (_, Event::Ending(_)) => dice.below(MAX_TURNS - TURNS_FOR_A_LOOP),
        _ => MAX_TURNS - TURNS_FOR_A_LOOP,
    };
    let ending = match event {
        Event::Ending(cause) => cause,
        _ if event.needs_tail() => Cause::Tail,
        _ => dice.pick(&Cause::ALL),
    };

    let mut tour = Tour::new(side, dice);
    tour.grow_to(length)?;
    if matches!(event, Event::Meal | Event::MealAndTurn(_)) {
        tour.eat_at_turns(longest.max(length + 1).min(LONGEST_LOOP));
    } else if let Number::Length(length) = number {
        tour.player.max_length = length;
    }
    while tour.player.walk.turn_count() < turns {
        tour.run(1..=side.into())?;
    }
    let heading = tour.end_on(ending)?;
    Some(tour.player.walk.to_case(heading))
}
