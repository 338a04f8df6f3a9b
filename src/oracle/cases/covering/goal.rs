//! What the covering set must reach: an event that decides the answer, at a number.

use std::collections::HashSet;

use crate::oracle::game::board::Heading;
use crate::oracle::game::case::{
    Case, Cell, MAX_APPLES, MAX_SECOND, MAX_SIDE, MAX_TURNS, MIN_SIDE, Rotation,
};
use crate::oracle::game::facts::GameFacts;
use crate::oracle::game::outcome::Cause;

/// The longest straight run.
pub(super) const LONGEST_RUN: usize = MAX_SIDE as usize - 1;
/// A loop has an even number of cells, so this is the longest snake that can hit its tail.
pub(crate) const LONGEST_LOOP: usize = MAX_APPLES;
const LAST_TURN: usize = MAX_TURNS * LONGEST_RUN;
/// A loop takes three turns, so it starts before the last turn but two.
pub(crate) const LAST_LOOP_START: usize = (MAX_TURNS - 2) * LONGEST_RUN - 1;
const LAST_MEAL: usize = LAST_LOOP_START + LONGEST_LOOP - 1;

/// A length and a count of turns are those with which the second begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Number {
    Cell(Cell),
    Second(usize),
    Side(u8),
    Length(usize),
    Turns(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Event {
    Meal,
    Turn,
    MealAndTurn(Rotation),
    /// A turn out of this heading, with no meal.
    TurnFrom(Heading, Rotation),
    /// A turn beside the wall that this heading leads to, with no meal.
    TurnBeside(Heading, Rotation),
    Ending(Cause),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Goal {
    pub number: Number,
    pub event: Event,
}

impl Number {
    /// Seconds come latest first, since a game that reaches a late one passes the earlier ones.
    fn all() -> impl Iterator<Item = Self> {
        (Cell::all(MAX_SIDE).map(Self::Cell))
            .chain((1..=MAX_SECOND as usize).rev().map(Self::Second))
            .chain((MIN_SIDE..=MAX_SIDE).map(Self::Side))
            .chain((1..=MAX_APPLES + 1).map(Self::Length))
            .chain((0..=MAX_TURNS).map(Self::Turns))
    }

    /// There are ten thousand cells and seconds, so they get the two events that a game can have a
    /// hundred times.
    fn events(self) -> Vec<Event> {
        let mut events = vec![Event::Meal, Event::Turn];
        if matches!(self, Self::Cell(_) | Self::Second(_)) {
            return events;
        }
        events.extend(Cause::ALL.map(Event::Ending));
        for rotation in Rotation::BOTH {
            events.push(Event::MealAndTurn(rotation));
            events.extend(Heading::ALL.map(|heading| Event::TurnFrom(heading, rotation)));
            if !matches!(self, Self::Turns(_)) {
                events.extend(Heading::ALL.map(|wall| Event::TurnBeside(wall, rotation)));
            }
        }
        events
    }
}

impl Event {
    /// A meal decides only if the game ends on the tail, which a shorter snake would have missed.
    pub fn needs_tail(self) -> bool {
        matches!(self, Self::Meal | Self::MealAndTurn(_) | Self::Ending(Cause::Tail))
    }

    fn needs_turn(self) -> bool {
        !matches!(self, Self::Meal | Self::Ending(_))
    }

    fn rotation(self) -> Option<Rotation> {
        match self {
            Self::MealAndTurn(rotation)
            | Self::TurnFrom(_, rotation)
            | Self::TurnBeside(_, rotation) => Some(rotation),
            _ => None,
        }
    }
}

impl Goal {
    pub fn all() -> impl Iterator<Item = Self> {
        Number::all()
            .flat_map(|number| number.events().into_iter().map(move |event| Self { number, event }))
    }

    /// Whether any valid game reaches it.
    pub fn is_reachable(self) -> bool {
        let event = self.event;
        match self.number {
            Number::Cell(cell) => cell != Cell::START || event != Event::Meal,
            Number::Second(second) if event == Event::Meal => second <= LAST_MEAL,
            Number::Second(second) => second <= LAST_TURN,
            // To hit its body a snake needs five cells, and this board has four. Each of them is a
            // corner, where turning left and going straight on both hit a wall at once.
            Number::Side(MIN_SIDE) => {
                event != Event::Ending(Cause::Body) && event.rotation() != Some(Rotation::Left)
            }
            Number::Side(_) => true,
            Number::Length(length) => match event {
                Event::Meal | Event::MealAndTurn(_) => length < LONGEST_LOOP,
                Event::Ending(Cause::Tail) => length >= 4 && length.is_multiple_of(2),
                Event::Ending(Cause::Body) => length >= 5,
                _ => true,
            },
            Number::Turns(MAX_TURNS) if event.needs_turn() => false,
            Number::Turns(turns) => match event {
                Event::Ending(Cause::Body | Cause::Tail) => turns >= 3,
                Event::Ending(wall) => can_head(wall.heading(), turns),
                // A first turn to the left ends the game at the top wall.
                Event::MealAndTurn(Rotation::Left) => turns > 0,
                Event::TurnFrom(Heading::Up, _) if turns == 1 => false,
                Event::TurnFrom(heading, _) => can_head(Some(heading), turns),
                _ => true,
            },
        }
    }

    pub fn is_reached_by(self, game: &Case) -> bool {
        let facts = GameFacts::new(game);
        let mut is_reached = false;
        for_each_event(&facts, |goal, second| {
            is_reached = is_reached || goal == self && decides(&facts, goal.event, second);
        });
        is_reached
    }
}

/// Each turn swaps across for up and down.
fn can_head(heading: Option<Heading>, turns: usize) -> bool {
    match heading {
        Some(Heading::Right) => turns.is_multiple_of(2),
        Some(Heading::Left) => turns.is_multiple_of(2) && turns > 0,
        _ => !turns.is_multiple_of(2),
    }
}

/// Takes from `missing` every goal that `game` reaches.
pub(super) fn strike_off(game: &Case, missing: &mut HashSet<Goal>) {
    let facts = GameFacts::new(game);
    for_each_event(&facts, |goal, second| {
        if missing.contains(&goal) && decides(&facts, goal.event, second) {
            missing.remove(&goal);
        }
    });
}

fn decides(facts: &GameFacts<'_>, event: Event, second: usize) -> bool {
    (!event.needs_tail() || facts.ends_on(Cause::Tail))
        && (!event.needs_turn() || facts.turn_decides(facts.turns_before(second)))
}

/// Calls `visit` with each event at each of its numbers, and with its second.
pub(super) fn for_each_event(facts: &GameFacts<'_>, mut visit: impl FnMut(Goal, usize)) {
    let (side, frames) = (facts.case.side(), facts.frames());
    let mut turns = 0;
    for (second, frame) in frames.iter().enumerate().skip(1) {
        if !frame.ate && frame.turned.is_none() {
            continue;
        }
        let before = &frames[second - 1];
        let mut events = Vec::new();
        if frame.ate {
            events.push(Event::Meal);
        }
        if let Some(rotation) = frame.turned {
            events.push(Event::Turn);
            if frame.ate {
                events.push(Event::MealAndTurn(rotation));
            } else {
                events.push(Event::TurnFrom(before.heading, rotation));
                let walls = Heading::ALL.into_iter().filter(|to| to.room(frame.head, side) == 0);
                events.extend(walls.map(|wall| Event::TurnBeside(wall, rotation)));
            }
        }
        for number in [
            Number::Cell(frame.head),
            Number::Second(second),
            Number::Side(side),
            Number::Length(before.length),
            Number::Turns(turns),
        ] {
            events.iter().for_each(|&event| visit(Goal { number, event }, second));
        }
        turns += usize::from(frame.turned.is_some());
    }
    let event = Event::Ending(facts.outcome.cause);
    for number in [Number::Side(side), Number::Length(facts.length()), Number::Turns(turns)] {
        visit(Goal { number, event }, facts.answer() as usize);
    }
}
