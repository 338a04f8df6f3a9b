//! What a program with given misreadings could answer.

use std::ops::RangeInclusive;

use super::program::Reply;
use crate::oracle::game::case::Case;
use crate::oracle::game::misreading::{Misreading, Rules};
use crate::oracle::game::replay::{Replay, second_as_counted};

/// The replies open to a program that has some misreadings.
///
/// Programs with the same misreading differ in what they do after their first
/// wrong step, so a prediction is only as narrow as the misreading itself forces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Prediction {
    answers: RangeInclusive<u32>,
    may_be_silent: bool,
    may_break: bool,
}

impl Prediction {
    pub fn new(case: &Case, rules: Rules) -> Self {
        let unclocked =
            rules.without(Misreading::StopsAtLastTurn).without(Misreading::ClockCappedAtArea);
        let replay = Replay::new(case, unclocked);
        let answer = replay.outcome.second;
        // Once the head is inside the body, all that is certain is that the game goes on.
        let (low, high) = match replay.missed_collision {
            Some(second) if may_keep_its_tail(case, &replay, second, rules) => {
                (second_as_counted(second, rules), u32::MAX)
            }
            Some(second) => (second_as_counted(second + 1, rules), u32::MAX),
            None => (answer, answer),
        };
        // Loops that stop the clock are off by one or two from each other.
        let last_turn = case.last_turn_second();
        let (earliest, latest) = if rules.has(Misreading::StopsAtLastTurn) {
            (last_turn, last_turn + 1)
        } else if rules.has(Misreading::ClockCappedAtArea) {
            (case.area() - 1, last_turn.max(case.area()) + 2)
        } else {
            (u32::MAX, u32::MAX)
        };
        let earliest = earliest - u32::from(rules.has(Misreading::LastSecondNotCounted));
        Self {
            answers: low.min(earliest)..=high.min(latest),
            may_be_silent: earliest < high,
            may_break: replay.missed_collision.is_some(),
        }
    }

    pub fn allows(&self, reply: Reply) -> bool {
        match reply {
            Reply::Number(number) => self.answers.contains(&number),
            Reply::Silent => self.may_be_silent,
            Reply::Broken => self.may_break,
            Reply::Noisy => false,
        }
    }

    /// The one answer that it allows, if it allows no other.
    pub fn only_answer(&self) -> Option<u32> {
        Some(*self.answers.start()).filter(|answer| answer == self.answers.end())
    }

    /// Whether no number fits both.
    pub fn excludes(&self, other: &Self) -> bool {
        self.answers.end() < other.answers.start() || other.answers.end() < self.answers.start()
    }
}

/// A program that frees its tail too early often does so only where there is no apple. If its apples
/// stay, it then does notice a collision in `second` on a cell where it has eaten.
fn may_keep_its_tail(case: &Case, replay: &Replay, second: u32, rules: Rules) -> bool {
    rules.has(Misreading::TailLeavesFirst)
        && rules.has(Misreading::AppleStays)
        && case.apples().contains(&replay.frames[second as usize].head)
}
