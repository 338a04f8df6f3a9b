//! Makes a failing case as small as it can be.
//!
//! The search is greedy. It keeps the smallest failing case so far, and tries smaller candidates
//! made from it, boldest first. One that still fails takes its place. Dropping bytes from the text
//! would only wreck the game, so the candidates are edits to the game itself: a smaller board, a
//! piece cut out of the route, an earlier ending, or a shorter way to the same ending. When no edit
//! helps, the search starts again below the size found: first the smallest games of all, and then
//! games from the generators and the byte decoder. It ends when none of these fails either, so
//! shrinking the result again changes nothing.

mod approach;
mod edits;
mod ending;
pub(crate) mod halving;
mod pass;
mod replan;
mod restart;
mod ring;
mod route;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::convert::Infallible;

use pass::{Edit, ROUNDS};

use crate::oracle::game::case::Case;
use crate::oracle::game::facts::GameFacts;
use crate::oracle::game::size::{rank, size};

/// The smallest case found for which `fails` holds, or `None` if it does not hold for `case`.
///
/// Smaller means a lower N + K + L + answer, then a lower sum of the file's
/// numbers. `fails` is asked about valid cases only, and about none twice. To
/// keep a failure of one kind, make it hold for that kind alone. Shrinking the result
/// again gives the same case.
pub fn shrink(case: &Case, mut fails: impl FnMut(&Case) -> bool) -> Option<Case> {
    fails(case).then(|| shrink_without(&[], case, fails).0)
}

/// Shrinks a failing `case` with the passes named in `off` switched off, so that a benchmark can
/// see what each is worth. Returns what each of the others did, too.
pub fn shrink_without(
    off: &[&'static str],
    case: &Case,
    fails: impl FnMut(&Case) -> bool,
) -> (Case, BTreeMap<&'static str, PassStats>) {
    let shrinker = Shrinker { off: off.to_vec(), ..Shrinker::new(case, Budget::IN_PROCESS) };
    let shrinker = shrinker.run_to_the_end(fails);
    (shrinker.best().clone(), shrinker.stats)
}

/// What a pass has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PassStats {
    /// How many of its candidates were tried.
    pub calls: usize,
    /// How many of those became the best case.
    pub gains: usize,
}

/// How many candidates may be tried.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub in_all: usize,
    /// Of each kind of game that owes nothing to the failing one.
    pub curated_games: usize,
    pub smallest_games: usize,
    pub drawn_games: usize,
}

impl Budget {
    /// For a predicate that costs microseconds. The search runs to its end.
    pub const IN_PROCESS: Self = Self {
        in_all: usize::MAX,
        curated_games: usize::MAX,
        smallest_games: 6_000,
        drawn_games: usize::MAX,
    };
    /// For a predicate that starts a process or plays many games. There are 161 games below size 12,
    /// which is where the commonest faults first show.
    pub const SLOW_TRIALS: Self = Self { smallest_games: 161, drawn_games: 50, ..Self::IN_PROCESS };
}

/// The search must end with what it has.
pub(crate) struct Stop;

/// What came of trying a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trial {
    Passes,
    FailsAlike,
    FailsOtherwise,
}

impl From<bool> for Trial {
    fn from(fails: bool) -> Self {
        if fails { Self::FailsAlike } else { Self::Passes }
    }
}

/// A search that hands out one candidate at a time, so that any loop can drive it.
pub(crate) struct Shrinker {
    best: GameFacts<'static>,
    rank: (usize, usize),
    tried: HashMap<Case, Trial>,
    budget: Budget,
    place: Place,
    /// The names of the passes to leave out.
    off: Vec<&'static str>,
    stats: BTreeMap<&'static str, PassStats>,
}

/// How far the search has come through [`ROUNDS`].
#[derive(Default)]
struct Place {
    round: usize,
    pass: usize,
    /// The pass's edits of the best case, or `None` if they must be listed again.
    edits: Option<Vec<Edit>>,
    next_edit: usize,
    has_round_helped: bool,
}

impl Shrinker {
    /// `case` is known to fail.
    pub fn new(case: &Case, budget: Budget) -> Self {
        Self {
            best: GameFacts::new(case).into_owned(),
            rank: rank(case),
            tried: HashMap::new(),
            budget,
            place: Place::default(),
            off: Vec::new(),
            stats: BTreeMap::new(),
        }
    }

    pub fn best(&self) -> &Case {
        &self.best.case
    }

    /// Every game of a lower size than this was tried, and passed.
    pub fn searched_below(&self) -> usize {
        let has_passed = |game: &Case| self.tried.get(game) == Some(&Trial::Passes);
        let first_untried = restart::in_order_of_size().find(|game| !has_passed(game));
        let failed = self.tried.keys().filter(|case| !has_passed(case));
        failed.chain(first_untried).map(size).fold(self.rank.0, usize::min)
    }

    /// Tries every candidate. After an error, the best case is the best so far.
    pub fn run<E>(&mut self, mut trial: impl FnMut(&Case) -> Result<Trial, E>) -> Result<(), E> {
        while let Some(candidate) = self.next_candidate() {
            let trial = trial(&candidate)?;
            self.record(candidate, trial);
        }
        Ok(())
    }

    /// The same, under a predicate that cannot go wrong.
    pub fn run_to_the_end(mut self, mut fails: impl FnMut(&Case) -> bool) -> Self {
        let Ok(()) = self.run(|case| Ok::<_, Infallible>(fails(case).into()));
        self
    }

    /// A smaller case that has not been tried. [`Self::record`] it before asking for another,
    /// or else it counts as untried.
    pub fn next_candidate(&mut self) -> Option<Case> {
        let place = &mut self.place;
        while self.tried.len() < self.budget.in_all {
            let passes = ROUNDS.get(place.round)?;
            let (name, pass) = passes[place.pass];
            let edits = place.edits.get_or_insert_with(|| {
                if self.off.contains(&name) { Vec::new() } else { pass(&self.best, self.budget) }
            });
            while let Some(edit) = edits.get(place.next_edit) {
                place.next_edit += 1;
                if let Some(candidate) = edit(&self.best)
                    && !self.tried.contains_key(&candidate)
                    && rank(&candidate) < self.rank
                {
                    return Some(candidate);
                }
            }
            (place.pass, place.edits, place.next_edit) = (place.pass + 1, None, 0);
            if place.pass == passes.len() {
                let round = if place.has_round_helped { 0 } else { place.round + 1 };
                *place = Place { round, ..Place::default() };
            }
        }
        None
    }

    pub fn record(&mut self, candidate: Case, trial: Trial) {
        let (name, _) = ROUNDS[self.place.round][self.place.pass];
        let stats = self.stats.entry(name).or_default();
        stats.calls += 1;
        if trial == Trial::FailsAlike {
            stats.gains += 1;
            (self.rank, self.best) = (rank(&candidate), GameFacts::new(&candidate).into_owned());
            // The pass resumes at the same place, since the bolder edits before it have just failed.
            (self.place.edits, self.place.has_round_helped) = (None, true);
            self.place.next_edit -= 1;
        }
        self.tried.insert(candidate, trial);
    }
}
