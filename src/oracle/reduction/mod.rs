//! The one path from a failure to a repro that is known to replay.
//!
//! A subject may keep state between games. A shrinker would then follow failures that its own
//! earlier runs had caused, and end on a case that passes when it is played alone. So a result is
//! trusted only if it fails again from a fresh start, and if games that passed before the search
//! still pass after it. Otherwise the repro is every game that was played, which did fail.

mod sequence;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::{io, slice};

use crate::oracle::finding::Finding;
use crate::oracle::game::case::Case;
use crate::oracle::shrink::{Budget, Stop};
use crate::oracle::store::repro::Repro;
use crate::oracle::subject::{Attempt, Miss, Subject};

/// No more games than this are remembered before a failure.
pub(crate) const MOST_GAMES: usize = 100_000;
/// How many of the games that passed before the failure are played again after the search, and how
/// many of those that passed during it.
const EARLIER_REPEATED: usize = 2_000;
const PASSES_REPEATED: usize = 100;

/// How far the games of a failure were shrunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shrinkage {
    /// Not at all, since they did not fail again from a fresh start.
    NotRepeated,
    /// Not at all, since they came from a repro.
    Replayed,
    InPart,
    Whole,
    /// To one game, and every smaller game passes.
    ToTheSmallest,
}

/// A failure, and the least that is known to show it.
#[derive(Clone, Debug)]
pub(crate) struct Reduction {
    /// To be played in order. The last is the one that fails.
    pub games: Vec<Case>,
    /// What the subject made of that one.
    pub attempt: Attempt,
    pub shrinkage: Shrinkage,
    /// The game on which the failure was first seen.
    pub original: Case,
    /// The diagnosis, if the failure is a solver's and stands alone.
    pub finding: Option<Finding>,
}

impl Reduction {
    /// A failure as it was found. The subject passed all the games but the last.
    pub fn as_played(games: Vec<Case>, attempt: Attempt) -> Self {
        let original = games.last().expect("a game was played").clone();
        Self { games, attempt, shrinkage: Shrinkage::NotRepeated, original, finding: None }
    }

    pub fn case(&self) -> &Case {
        &self.games[self.games.len() - 1]
    }

    pub fn earlier_games(&self) -> &[Case] {
        &self.games[..self.games.len() - 1]
    }

    /// Saves a folder below `parent`, and returns it. `report` is given the path of `repro.in`.
    pub fn save(
        &self,
        parent: &Path,
        label: &str,
        right_answer: fn(&Case) -> u32,
        report: impl Fn(&Path) -> String,
    ) -> io::Result<PathBuf> {
        let answers = Vec::from_iter(self.games.iter().map(right_answer));
        Repro { label, games: &self.games, answers: &answers, original: &self.original }.save(
            parent,
            |input| {
                // A replay knows less than the search that saved the repro, so that report stays.
                if self.shrinkage == Shrinkage::Replayed && input.exists() {
                    return Vec::new();
                }
                vec![("report.txt", report(input))]
            },
        )
    }
}

/// What only the caller knows about a search.
pub(crate) trait Guide {
    /// Hears of the best games so far before each try, and may stop the search.
    fn before_try(&mut self, _best: &[Case]) -> Result<(), Stop> {
        Ok(())
    }

    /// Shrinks a failure that needs no earlier game. `None` if it proves to be unsteady.
    fn shrink_alone(&mut self, subject: &mut dyn Subject, found: Reduction) -> Option<Reduction>
    where
        Self: Sized,
    {
        Some(sequence::shrink_alone(found, subject, self))
    }
}

/// The smallest repro that can be trusted, or else `found` as it is.
///
/// A hasty search comes first, if the subject allows one. Its result counts only if the subject
/// itself repeats it.
pub(crate) fn reduce(
    found: &Reduction,
    subject: &mut dyn Subject,
    guide: &mut impl Guide,
) -> io::Result<Reduction> {
    if let Some(mut hasty) = subject.hasty()
        && let Some(reduction) = search(found, &mut *hasty, guide)?
        && let Some(attempt) = fails_on_the_last(subject, &reduction.games)?
        && attempt.second() == reduction.attempt.second()
    {
        return Ok(Reduction { attempt, ..reduction });
    }
    Ok(search(found, subject, guide)?.unwrap_or_else(|| found.clone()))
}

fn search(
    found: &Reduction,
    subject: &mut dyn Subject,
    guide: &mut impl Guide,
) -> io::Result<Option<Reduction>> {
    let Some(mut best) = shortest_failing_end(found, subject)? else { return Ok(None) };

    let mut recorder = PassRecorder { subject, passes: Vec::new() };
    if best.games.len() > 1 {
        best = sequence::shrink_several(best, &mut recorder, guide);
    }
    if best.games.len() == 1 {
        let Some(alone) = guide.shrink_alone(&mut recorder, best) else { return Ok(None) };
        best = alone;
    }

    let PassRecorder { subject, passes } = recorder;
    let Some(attempt) = fails_on_the_last(subject, &best.games)? else { return Ok(None) };
    let earlier = found.earlier_games();
    for games in passes.chunks(1).chain([&earlier[..EARLIER_REPEATED.min(earlier.len())]]) {
        if subject.play(games)?.is_some() {
            return Ok(None);
        }
    }
    Ok(Some(Reduction { attempt, ..best }))
}

/// The cause is most often recent, and a few games are quick to replay.
fn shortest_failing_end(
    found: &Reduction,
    subject: &mut dyn Subject,
) -> io::Result<Option<Reduction>> {
    let played = &found.games;
    let counts = std::iter::successors(Some(1), |count| Some(count * 16));
    for count in counts.take_while(|&count| count < played.len()).chain([played.len()]) {
        let games = &played[played.len() - count..];
        if let Some(attempt) = fails_on_the_last(subject, games)? {
            return Ok(Some(Reduction::as_played(games.to_vec(), attempt)));
        }
    }
    Ok(None)
}

/// The attempt at the last game, if `games` fail there and only there from a fresh start.
fn fails_on_the_last(subject: &mut dyn Subject, games: &[Case]) -> io::Result<Option<Attempt>> {
    let (last, earlier) = games.split_last().expect("a game was played");
    // If the last game fails with a restart before it, then a restart does not reset the state.
    if !earlier.is_empty()
        && (subject.play(earlier)?.is_some() || subject.play(slice::from_ref(last))?.is_some())
    {
        return Ok(None);
    }
    let miss = subject.play(games)?;
    Ok(miss.filter(|miss| miss.index == earlier.len()).map(|miss| miss.attempt))
}

/// Keeps the first games that pass by themselves. If one fails later, the subject has kept state.
struct PassRecorder<'a> {
    subject: &'a mut dyn Subject,
    passes: Vec<Case>,
}

impl Subject for PassRecorder<'_> {
    fn play(&mut self, games: &[Case]) -> io::Result<Option<Miss>> {
        let miss = self.subject.play(games)?;
        if let (None, [game]) = (&miss, games)
            && self.passes.len() < PASSES_REPEATED
        {
            self.passes.push(game.clone());
        }
        Ok(miss)
    }

    fn is_spent(&self) -> bool {
        self.subject.is_spent()
    }

    fn budget(&self) -> Budget {
        self.subject.budget()
    }
}
