//! Says what is wrong with a program, from its replies alone.

mod misread;
mod pattern;
mod reply;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

pub(crate) use pattern::Pattern;
pub(crate) use reply::Reply;

use crate::case::{Case, MAX_APPLES, MAX_SECOND, MAX_SIDE, MAX_TURNS};
use crate::engine::solve;
use crate::misreading::Rules;

#[derive(Clone, Debug)]
pub(crate) enum Diagnosis {
    /// One misreading, or two together, explain every reply.
    Misread(Rules),
    /// The right answer is there, among other output.
    BuriedAnswer,
    /// The same input gave different results.
    Unstable,
    Pattern(Pattern),
    Unknown,
}

/// A program under questioning. It is asked about no case twice.
pub(crate) struct Witness<'a> {
    replies: HashMap<Case, Reply>,
    /// Gives `None` when there is no time for more.
    run: &'a mut dyn FnMut(&Case) -> Option<Reply>,
}

impl<'a> Witness<'a> {
    pub fn new(
        known: HashMap<Case, Reply>,
        run: &'a mut dyn FnMut(&Case) -> Option<Reply>,
    ) -> Self {
        Self { replies: known, run }
    }

    fn ask(&mut self, case: &Case) -> Option<Reply> {
        if let Some(&reply) = self.replies.get(case) {
            return Some(reply);
        }
        let reply = (self.run)(case)?;
        self.replies.insert(case.clone(), reply);
        Some(reply)
    }

    fn has_asked(&self, case: &Case) -> bool {
        self.replies.contains_key(case)
    }

    fn passes(&mut self, case: &Case) -> Option<bool> {
        Some(is_right(case, self.ask(case)?))
    }

    fn verdicts(&self) -> impl Iterator<Item = (&Case, bool)> {
        self.replies.iter().map(|(case, &reply)| (case, is_right(case, reply)))
    }
}

fn is_right(case: &Case, reply: Reply) -> bool {
    reply == Reply::Number(solve(case).second)
}

/// Whether a case stays clear of the limits. A second fault at a limit should not hide a misreading.
fn is_modest(case: &Case) -> bool {
    case.side() < MAX_SIDE / 2
        && case.apples().len() < MAX_APPLES / 2
        && case.turns().len() < MAX_TURNS / 2
        && case.last_turn_second() < MAX_SECOND / 50
}

pub(crate) fn diagnose(
    witness: &mut Witness<'_>,
    counterexample: &Case,
    curated: &[&Case],
) -> Diagnosis {
    let mut investigate = || {
        if buries_its_answer(witness, counterexample, curated)? {
            return Some(Diagnosis::BuriedAnswer);
        }
        match misread::explain(witness, counterexample, curated)? {
            Some(rules) => Some(Diagnosis::Misread(rules)),
            None => pattern::find(witness).map(Diagnosis::Pattern),
        }
    };
    investigate().unwrap_or(Diagnosis::Unknown)
}

/// Whether the right answer is always the first number printed, or always the last.
fn buries_its_answer(
    witness: &mut Witness<'_>,
    counterexample: &Case,
    curated: &[&Case],
) -> Option<bool> {
    let (mut is_first, mut is_last) = (true, true);
    for case in [counterexample]
        .into_iter()
        .chain(curated.iter().copied().filter(|case| is_modest(case)).take(12))
    {
        let answer = solve(case).second;
        match witness.ask(case)? {
            Reply::Noisy(first, last) => {
                (is_first, is_last) = (is_first && first == answer, is_last && last == answer)
            }
            Reply::Number(number) if number == answer => {}
            _ => return Some(false),
        }
    }
    Some(is_first || is_last)
}
