//! From a solver's first failure to a repro that is known to replay.
//!
//! A solver may keep state between calls. A shrinker would then follow failures that its own earlier
//! runs had caused, and end on a case that passes when it is played alone. So a result is trusted
//! only if it fails again from a fresh start, and if games that passed before the search still pass
//! after it. Otherwise the repro is every game that was played, which is the run that did fail.

use std::collections::{HashMap, VecDeque};
use std::slice;

use super::failure::{Details, Failure, Standing};
use super::solver::{Answer, Solver, place_of_panic};
use crate::oracle::cases::families::Bounds;
use crate::oracle::diagnose::reply::{Reply, ReplyCache};
use crate::oracle::diagnose::{Diagnosis, diagnose};
use crate::oracle::differential::MOST_GAMES;
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::solve;
use crate::oracle::shrink::sequence::{Replayed, Sequence, Stop, shrink_sequence};

/// How many of the first games that passed are played again after the search: of those before the
/// failure, and of the search's own.
const EARLIER_REPEATED: usize = 2_000;
const CANDIDATES_REPEATED: usize = 100;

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
pub(super) fn investigate(
    played: &[Case],
    wrong: Answer,
    bounds: &Bounds,
    solver: &mut dyn Solver,
) -> Failure {
    let original = played[played.len() - 1].clone();
    // A panic often leaves state half updated, after which any game fails. With no earlier pass
    // to show that up, the search keeps to panics in the same place.
    let required_panic = place_of_panic(&wrong).filter(|_| played.len() == 1);
    let mut search = Search {
        solver,
        bounds,
        required_panic,
        replies: HashMap::new(),
        first_passes: Vec::new(),
    };
    search.replies.insert(original.clone(), reply(&original, Some(&wrong)));
    let Some((sequence, actual)) = search.shrink(played) else {
        return Failure::new(Details::of(played.to_vec(), Standing::AsPlayed, wrong, original));
    };

    // A diagnosis needs games of every kind, and so does the claim that all smaller ones pass.
    let is_unbounded = *bounds == Bounds::FULL;
    let standing = match sequence {
        Sequence { is_complete: false, .. } => Standing::ShrunkInPart,
        Sequence { is_smallest: true, .. } if is_unbounded => Standing::Smallest,
        _ => Standing::Shrunk,
    };
    let mut details = Details::of(sequence.games, standing, actual, original);
    if is_unbounded && let [case] = &details.games[..] {
        details.diagnosis = search.diagnose(case);
    }
    Failure::new(details)
}

struct Search<'a> {
    solver: &'a mut dyn Solver,
    bounds: &'a Bounds,
    /// The place at which a candidate must panic, if it must.
    required_panic: Option<&'a str>,
    /// To games that were played alone.
    replies: HashMap<Case, Reply>,
    first_passes: Vec<Case>,
}

impl Search<'_> {
    /// The smallest repro and the answer to its last game, or `None` if it cannot be trusted.
    fn shrink(&mut self, played: &[Case]) -> Option<(Sequence, Answer)> {
        // The cause is most often recent, and a short start is quick to replay.
        let counts = std::iter::successors(Some(1), |count| Some(count * 16));
        let counts = counts.take_while(|&count| count < played.len()).chain([played.len()]);
        let mut starts = counts.map(|count| &played[played.len() - count..]);
        let start = starts.find(|games| replays(self.solver, games).is_some())?;
        let budget = self.solver.budget();
        let sequence = shrink_sequence(start.to_vec(), budget, &mut |games| self.replay(games));

        let actual = replays(self.solver, &sequence.games)?;
        let earlier = &played[..EARLIER_REPEATED.min(played.len() - 1)];
        let mut passed_before = self.first_passes.chunks(1).chain([earlier]);
        if passed_before.any(|games| self.solver.replay(games).is_some()) {
            return None;
        }
        Some((sequence, actual))
    }

    fn replay(&mut self, games: &[Case]) -> Result<Replayed, Stop> {
        if self.solver.is_spent() {
            return Err(Stop);
        }
        if !games.iter().all(|game| self.bounds.hold(game)) {
            return Ok(Replayed::Passes);
        }
        let miss = self.solver.replay(games);
        if let [game] = games {
            if miss.is_none() && self.first_passes.len() < CANDIDATES_REPEATED {
                self.first_passes.push(game.clone());
            }
            self.replies.insert(game.clone(), reply(game, miss.as_ref().map(|miss| &miss.answer)));
        }
        Ok(match miss {
            None => Replayed::Passes,
            Some(miss) if self.is_alike(&miss.answer) => Replayed::FailsAt(miss.index),
            Some(_) => Replayed::FailsOtherwise,
        })
    }

    fn is_alike(&self, answer: &Answer) -> bool {
        self.required_panic.is_none() || self.required_panic == place_of_panic(answer)
    }

    fn diagnose(self, case: &Case) -> Diagnosis {
        let mut run = |game: &Case| {
            if self.solver.is_spent() {
                return Err(Stop);
            }
            let miss = self.solver.replay(slice::from_ref(game));
            Ok(reply(game, miss.as_ref().map(|miss| &miss.answer)))
        };
        let mut replies = ReplyCache { known: self.replies, run: &mut run };
        diagnose(&mut replies, case).unwrap_or(Diagnosis::Unknown)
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

fn reply(game: &Case, wrong: Option<&Answer>) -> Reply {
    match wrong {
        None => Reply::Number(solve(game).second),
        Some(&Ok(number)) => Reply::Number(number),
        Some(Err(_)) => Reply::Broken,
    }
}
