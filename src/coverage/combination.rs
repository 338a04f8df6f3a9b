//! Each event of a second, by heading and by phase, counted only where it decides the answer.
//!
//! Learners copy their step for each heading, and again for the run after the last turn. A slip
//! in one copy shows only in a game whose answer hangs on that very copy.

use std::collections::BTreeSet;

use crate::oracle::game::board::Heading;
use crate::oracle::game::case::{Case, Rotation};
use crate::oracle::game::engine::answer;
use crate::oracle::game::facts::GameFacts;
use crate::oracle::game::outcome::Cause;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Event {
    /// Moves onto the last cell before the wall ahead.
    ReachesEdge,
    /// Enters the cell that the tail left last.
    FollowsTail,
    /// Lays down the segment that is hit in the end, eating or not.
    LaysSegment {
        eats: bool,
    },
    /// Eats, and would not hit its tail without that growth.
    Grows,
    /// Eats, and so keeps the very tail cell that is hit in the end.
    KeepsTail,
    /// Eats an apple whose cell it enters again, where a second meal would show.
    RemovesApple,
    /// Moves its tail, where staying a cell longer would show.
    MovesTail,
    /// Frees a cell that the head enters later.
    FreesCell,
    HitsWall,
    HitsBody,
    HitsTail,
    /// Makes a turn that can be neither dropped nor reversed.
    Turns {
        rotation: Rotation,
        eats: bool,
    },
}

/// The copy of the step that a second runs through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Context {
    pub heading: Heading,
    /// The turn of the second before.
    pub just_turned: Option<Rotation>,
    /// For a move, whether the turns are used up. For a turn, whether it uses them up.
    pub is_last_run: bool,
}

pub(crate) type Combination = (Event, Context);

pub(crate) fn combinations(facts: &GameFacts<'_>) -> BTreeSet<Combination> {
    let (frames, last_turn) = (&facts.frames(), facts.case.last_turn_second() as usize);
    let in_context = |(event, second): (Event, usize)| {
        let before = &frames[second - 1];
        let is_last_run = match event {
            Event::Turns { .. } => second == last_turn,
            _ => second > last_turn,
        };
        (event, Context { heading: before.heading, just_turned: before.turned, is_last_run })
    };
    deciding_events(facts).into_iter().map(in_context).collect()
}

/// Each event on which the answer hangs, with its second.
pub(crate) fn deciding_events(facts: &GameFacts<'_>) -> Vec<(Event, usize)> {
    let (case, frames) = (&*facts.case, &facts.frames());
    let near_misses: BTreeSet<_> = facts.near_misses().map(|miss| miss.second).collect();
    let growth_shows_after = |second| near_misses.last().is_some_and(|&last| last > second);
    let mut next_visits = vec![None; frames.len()];
    for (second, frame) in frames.iter().enumerate() {
        frame.previous_visit.into_iter().for_each(|earlier| next_visits[earlier] = Some(second));
    }

    let ending = match facts.outcome.cause {
        Cause::Body => Event::HitsBody,
        Cause::Tail => Event::HitsTail,
        _ => Event::HitsWall,
    };
    let mut found = vec![(ending, frames.len())];
    for (second, frame) in frames.iter().enumerate().skip(1) {
        let (heading, eats) = (frames[second - 1].heading, frame.ate);
        let tail = second - frames[second - 1].length;
        let is_hit = |laid| facts.hit_second() == Some(laid);
        let events = [
            (Event::ReachesEdge, !heading.step(frame.head).is_on_board(case.side())),
            (Event::FollowsTail, near_misses.contains(&second)),
            (Event::LaysSegment { eats }, is_hit(second)),
            (Event::Grows, eats && ending == Event::HitsTail),
            (Event::KeepsTail, eats && is_hit(tail)),
            (Event::RemovesApple, eats && next_visits[second].is_some_and(growth_shows_after)),
            (Event::MovesTail, !eats && growth_shows_after(second)),
            (Event::FreesCell, !eats && next_visits[tail].is_some()),
        ];
        found.extend(
            events.into_iter().filter(|(_, decides)| *decides).map(|(event, _)| (event, second)),
        );
        if let Some(rotation) = frame.turned
            && turn_decides(facts, second)
        {
            found.push((Event::Turns { rotation, eats }, second));
        }
    }
    found
}

fn turn_decides(facts: &GameFacts<'_>, second: usize) -> bool {
    let mut turns = facts.case.turns().to_vec();
    let index = facts.turns_before(second);
    turns[index].rotation = turns[index].rotation.opposite();
    let reversed = Case::new(facts.case.side(), facts.case.apples().to_vec(), turns);
    facts.turn_decides(index) && reversed.is_ok_and(|case| answer(&case) != facts.answer())
}
