//! What a program answered, and what a program with given misreadings could answer.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::oracle::game::case::Case;
use crate::oracle::game::engine::solve;
use crate::oracle::game::misreading::{Misreading, Rules};
use crate::oracle::game::replay::{Replay, second_as_counted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only a process can print"))]
pub(crate) enum Reply {
    /// One number and nothing else.
    Number(u32),
    /// It ended normally and printed no number.
    Silent,
    /// Numbers among other output.
    Noisy,
    /// It crashed or broke a limit.
    Broken,
}

impl Reply {
    #[cfg(feature = "cli")]
    pub fn number(self) -> Option<u32> {
        match self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_right(self, case: &Case) -> bool {
        self == Self::Number(solve(case).second)
    }
}

/// A program's replies. It is asked about no case twice.
pub(crate) struct ReplyCache<'a, E> {
    pub known: HashMap<Case, Reply>,
    pub run: &'a mut dyn FnMut(&Case) -> Result<Reply, E>,
}

impl<E> ReplyCache<'_, E> {
    pub(super) fn ask(&mut self, case: &Case) -> Result<Reply, E> {
        if let Some(&reply) = self.known.get(case) {
            return Ok(reply);
        }
        let reply = (self.run)(case)?;
        self.known.insert(case.clone(), reply);
        Ok(reply)
    }
}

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

    /// Whether no number fits both.
    pub fn excludes(&self, other: &Self) -> bool {
        self.answers.end() < other.answers.start() || other.answers.end() < self.answers.start()
    }
}
