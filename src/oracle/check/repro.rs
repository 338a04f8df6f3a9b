//! From a solver's first failure to a repro that is known to replay.
//!
//! A solver may keep state between calls. A shrinker would then follow failures that its own earlier
//! runs had caused, and end on a case that passes when it is played alone. So a result is trusted
//! only if it fails again from a fresh start, and if games that passed before the search still pass
//! after it. Otherwise the repro is every game that was played, which is the run that did fail.

use std::collections::VecDeque;
use std::slice;

use super::alone::{self, Alone};
use super::failure::{Details, Failure, Shrinkage};
use super::solver::{Answer, Solver, panic_in};
use crate::oracle::cases::families::Bounds;
use crate::oracle::differential::MOST_GAMES;
use crate::oracle::finding::cause::Cause;
use crate::oracle::finding::steps::{Steps, climb};
use crate::oracle::finding::{Finding, Focus, investigate};
use crate::oracle::game::case::Case;
use crate::oracle::shrink::sequence::{Replayed, Sequence, Stop, shrink_sequence};

/// How many of the games that passed before the failure are played again after the search.
const EARLIER_REPEATED: usize = 2_000;

/// The latest games that a solver has passed, in order.
#[derive(Default)]
pub(super) struct History(VecDeque<Case>);

impl History {
    pub fn push(&mut self, game: Case) {
        if self.0.len() == MOST_GAMES {
            self.0.pop_front();
        }
        self.0.push_back(game);
    }

    pub fn ending_with(self, failing: Case) -> Vec<Case> {
        self.0.into_iter().chain([failing]).collect()
    }
}

/// `played` are the games so far. The solver passed all but the last, to which it gave `wrong`.
pub(super) fn find_repro(
    played: &[Case],
    wrong: Answer,
    bounds: &Bounds,
    solver: &mut dyn Solver,
) -> Failure {
    let trusted = trusted_repro(played, &mut Alone::new(solver, bounds));
    let original = played[played.len() - 1].clone();
    Failure::new(
        trusted.unwrap_or_else(|| Details::of(played.to_vec(), Shrinkage::None, wrong, original)),
    )
}

fn trusted_repro(played: &[Case], program: &mut Alone<'_>) -> Option<Details> {
    let (original, earlier) = played.split_last()?;
    let (start, wrong) = shortest_failing_end(played, program.solver)?;
    // A panic often leaves state half updated, after which any game fails. With no earlier pass to
    // show that up, only games that panic in the same place count.
    let may_be_spoilt = earlier.is_empty() && panic_in(&wrong).is_some();

    let mut details = Details::of(start.to_vec(), Shrinkage::Whole, wrong, original.clone());
    if start.len() > 1 {
        let Sequence { games, is_complete, .. } = shrink_games(start, program);
        let shrinkage = if is_complete { Shrinkage::Whole } else { Shrinkage::InPart };
        let wrong = replays(program.solver, &games)?;
        details = Details::of(games, shrinkage, wrong, original.clone());
    }
    if let [case] = &details.games[..] {
        let failing = alone::played(case, &details.actual);
        let steps = if may_be_spoilt { Steps::default() } else { climb(program) };
        let finding = investigate(program, &failing, steps, Focus::FirstFailingStep);
        if finding.causes.contains(&Cause::Unstable) {
            return None;
        }
        let games = vec![finding.counterexample.case.clone()];
        let wrong = replays(program.solver, &games)?;
        let found_as = if finding.original == *case { original } else { &finding.original };
        details = Details::of(games, shrinkage(&finding), wrong, found_as.clone());
        details.finding = Some(finding);
    }

    let earlier = &earlier[..EARLIER_REPEATED.min(earlier.len())];
    let mut passed_before = program.passes.chunks(1).chain([earlier]);
    passed_before.all(|games| program.solver.replay(games).is_none()).then_some(details)
}

/// The cause is most often recent, and a few games are quick to replay.
fn shortest_failing_end<'a>(
    played: &'a [Case],
    solver: &mut dyn Solver,
) -> Option<(&'a [Case], Answer)> {
    let counts = std::iter::successors(Some(1), |count| Some(count * 16));
    let counts = counts.take_while(|&count| count < played.len()).chain([played.len()]);
    let mut ends = counts.map(|count| &played[played.len() - count..]);
    ends.find_map(|games| Some((games, replays(solver, games)?)))
}

fn shrink_games(games: &[Case], program: &mut Alone<'_>) -> Sequence {
    shrink_sequence(games.to_vec(), program.solver.budget(), &mut |games| {
        if program.solver.is_spent() {
            return Err(Stop);
        }
        if !games.iter().all(|game| program.bounds.hold(game)) {
            return Ok(Replayed::Passes);
        }
        let miss = program.solver.replay(games);
        if let (None, [game]) = (&miss, games) {
            program.remember_pass(game);
        }
        Ok(miss.map_or(Replayed::Passes, |miss| Replayed::FailsAt(miss.index)))
    })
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

/// The wrong answer to the last game, if `games` fail there and only there from a fresh start.
pub(super) fn replays(solver: &mut dyn Solver, games: &[Case]) -> Option<Answer> {
    let (last, earlier) = games.split_last()?;
    // If the last game fails with a restart before it, then a restart does not reset the state.
    if !earlier.is_empty()
        && (solver.replay(earlier).is_some() || solver.replay(slice::from_ref(last)).is_some())
    {
        return None;
    }
    solver.replay(games).filter(|miss| miss.index == earlier.len()).map(|miss| miss.answer)
}
