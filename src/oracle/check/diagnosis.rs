//! Shrinks a solver's failure as `verify` does: by way of its diagnosis.

use std::slice;
use std::time::{Duration, Instant};

use crate::oracle::cases::families::Bounds;
use crate::oracle::finding::cause::Cause;
use crate::oracle::finding::program::{Crash, Line, Phase, Played, Program};
use crate::oracle::finding::steps::{Steps, climb};
use crate::oracle::finding::{Finding, Focus, investigate};
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::answer;
use crate::oracle::panics::Panic;
use crate::oracle::phrase::Phrase;
use crate::oracle::reduction::{Guide, Reduction, Shrinkage};
use crate::oracle::shrink::{Budget, Stop};
use crate::oracle::subject::{Attempt, Subject};
use crate::oracle::verdict::Verdict;

const TIME_FOR_A_PHASE: Duration = Duration::from_secs(120);

pub(super) struct Diagnosis<'a> {
    bounds: &'a Bounds,
    /// A panic often leaves state half updated, after which any game fails. With no earlier pass to
    /// show that up, only games that panic in the same place count.
    may_be_spoilt: bool,
}

impl<'a> Diagnosis<'a> {
    pub fn of(found: &Reduction, bounds: &'a Bounds) -> Self {
        let has_panicked = matches!(found.attempt, Attempt::Panic(_));
        Self { bounds, may_be_spoilt: has_panicked && found.earlier_games().is_empty() }
    }
}

impl Guide for Diagnosis<'_> {
    fn shrink_alone(&mut self, solver: &mut dyn Subject, found: Reduction) -> Option<Reduction> {
        let program = &mut Alone::new(solver, self.bounds);
        let failing = played(found.case(), &found.attempt);
        let steps = if self.may_be_spoilt { Steps::default() } else { climb(program) };
        let finding = investigate(program, &failing, steps, Focus::SimplestFault);
        if finding.causes.contains(&Cause::Unstable) {
            return None;
        }
        let is_from_a_step = finding.original != *found.case();
        Some(Reduction {
            games: vec![finding.counterexample.case.clone()],
            shrinkage: shrinkage(&finding),
            original: if is_from_a_step { finding.original.clone() } else { found.original },
            finding: Some(finding),
            attempt: found.attempt,
        })
    }
}

fn shrinkage(finding: &Finding) -> Shrinkage {
    if finding.smallness.was_stopped_early {
        Shrinkage::InPart
    } else if finding.is_smallest() {
        Shrinkage::ToTheSmallest
    } else {
        Shrinkage::Whole
    }
}

/// A solver as a [`Program`], which plays each game by itself.
struct Alone<'a> {
    solver: &'a mut dyn Subject,
    bounds: &'a Bounds,
    phase: Phase,
    phase_started: Instant,
    has_hung: bool,
}

impl<'a> Alone<'a> {
    fn new(solver: &'a mut dyn Subject, bounds: &'a Bounds) -> Self {
        let (phase, phase_started) = (Phase::Climbing, Instant::now());
        Self { solver, bounds, phase, phase_started, has_hung: false }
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
        let Some(miss) = self.solver.play(slice::from_ref(case)).map_err(|_| Stop)? else {
            return Ok(Played::returning(case, answer(case)));
        };
        let played = played(case, &miss.attempt);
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

fn played(case: &Case, attempt: &Attempt) -> Played {
    let broken = |verdict| Played::broken(case, verdict, Phrase::verbatim(attempt.to_string()));
    let crashed = |crash| Played { crash: Some(crash), ..broken(Verdict::RuntimeError) };
    match attempt {
        Attempt::Answer { second, .. } => Played::returning(case, *second),
        Attempt::Hang(_) => broken(Verdict::TimeLimit),
        Attempt::EndlessAllocation => broken(Verdict::MemoryLimit),
        Attempt::Death(status) => crashed(Crash {
            kind: status.clone(),
            error: Phrase::verbatim(attempt.to_string()),
            line: None,
        }),
        Attempt::Panic(Panic { location, message }) => {
            // A location reads FILE:LINE:COLUMN.
            let number = location.rsplit(':').nth(1).and_then(|number| number.parse().ok());
            let line =
                number.map(|number| Line { number, number_in_copy: number, code: String::new() });
            crashed(Crash { kind: location.clone(), error: Phrase::verbatim(message), line })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_a_crash_at_its_line_and_a_hang_is_a_timeout() {
        let case = &"2/0/1/1 L".parse().unwrap();
        let panic = Panic { location: r"C:\a.rs:12:5".into(), message: "too far: 3".into() };
        let crash = played(case, &Attempt::Panic(panic)).crash.unwrap();
        assert_eq!((crash.line.unwrap().number, &*crash.error.en), (12, "too far: 3"));
        assert_eq!(played(case, &Attempt::Hang(Duration::ZERO)).verdict, Verdict::TimeLimit);
    }
}
