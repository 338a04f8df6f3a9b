//! A solver as a [`Program`], which plays each game by itself.

use std::slice;
use std::time::{Duration, Instant};

use super::solver::{Answer, Solver, panic_in};
use crate::oracle::cases::families::Bounds;
use crate::oracle::finding::program::{Crash, Line, Phase, Played, Program};
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::answer;
use crate::oracle::phrase::Phrase;
use crate::oracle::shrink::Budget;
use crate::oracle::shrink::sequence::Stop;
use crate::oracle::verdict::Verdict;

const TIME_FOR_A_PHASE: Duration = Duration::from_secs(120);
const MOST_PASSES_KEPT: usize = 100;

pub(super) struct Alone<'a> {
    pub solver: &'a mut dyn Solver,
    pub bounds: &'a Bounds,
    /// The first games that passed. If one of them fails later, the solver has kept state.
    pub passes: Vec<Case>,
    phase: Phase,
    phase_started: Instant,
    has_hung: bool,
}

impl<'a> Alone<'a> {
    pub fn new(solver: &'a mut dyn Solver, bounds: &'a Bounds) -> Self {
        let (phase, phase_started) = (Phase::Climbing, Instant::now());
        Self { solver, bounds, passes: Vec::new(), phase, phase_started, has_hung: false }
    }

    pub fn remember_pass(&mut self, game: &Case) {
        if self.passes.len() < MOST_PASSES_KEPT {
            self.passes.push(game.clone());
        }
    }
}

impl Program for Alone<'_> {
    fn play(&mut self, case: &Case) -> Result<Played, Stop> {
        // A solver may hang only a few times, and those are kept for shrinking.
        let would_waste_a_hang = self.has_hung && self.phase != Phase::Shrinking;
        let is_late = self.phase_started.elapsed() > TIME_FOR_A_PHASE;
        if self.solver.is_spent() || would_waste_a_hang || is_late {
            return Err(Stop);
        }
        let Some(miss) = self.solver.replay(slice::from_ref(case)) else {
            self.remember_pass(case);
            return Ok(Played::returning(case, answer(case)));
        };
        let played = played(case, &miss.answer);
        self.has_hung |= played.verdict == Verdict::TimeLimit;
        Ok(played)
    }

    /// A closure has no shortcut to leave out. The result is replayed once more in the end.
    fn confirm(&mut self, played: &Played) -> Result<Played, Stop> {
        Ok(played.clone())
    }

    fn begin(&mut self, phase: Phase) {
        (self.phase, self.phase_started, self.has_hung) = (phase, Instant::now(), false);
    }

    fn bounds(&self) -> &Bounds {
        self.bounds
    }

    fn shrinking_budget(&self) -> Budget {
        self.solver.budget()
    }
}

pub(super) fn played(case: &Case, answer: &Answer) -> Played {
    let words = match answer {
        &Ok(number) => return Played::returning(case, number),
        Err(words) => Phrase::verbatim(words),
    };
    let Some((place, message)) = panic_in(answer) else {
        return Played::broken(case, Verdict::TimeLimit, words);
    };
    // A place reads FILE:LINE:COLUMN.
    let number = place.rsplit(':').nth(1).and_then(|number| number.parse().ok());
    let line = number.map(|number| Line { number, number_in_copy: number, code: String::new() });
    let crash = Crash { kind: place.to_owned(), error: message.to_owned(), line };
    Played { crash: Some(crash), ..Played::broken(case, Verdict::RuntimeError, words) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_a_crash_at_its_line_and_a_hang_is_a_timeout() {
        let case = &"2/0/1/1 L".parse().unwrap();
        let panic = played(case, &Err(r"panicked at C:\a.rs:12:5: too far: 3".into()));
        let crash = panic.crash.unwrap();
        assert_eq!((crash.line.unwrap().number, &*crash.error), (12, "too far: 3"));
        assert_eq!(played(case, &Err("gave no answer".into())).verdict, Verdict::TimeLimit);
    }
}
