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
mod drawn;
mod edit;
mod ending;
mod halving;
mod listing;
mod pass;
mod replan;
mod ring;
mod route;
pub(crate) mod sequence;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::convert::Infallible;

use edit::Edit;
use listing::{LARGEST_LISTED_SIZE, Listing};
use pass::ROUNDS;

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
    fails(case).then(|| minimise(case, Budget::IN_PROCESS, fails).case)
}

/// How many candidates a pass has handed out, and how many of those failed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PassStats {
    /// The candidates that were tried.
    pub calls: usize,
    /// Those that became the best case.
    pub gains: usize,
}

/// Shrinks a failing `case` with the passes named in `off` switched off, so that a benchmark can
/// see what each is worth. Returns what each of the others did, too.
pub fn shrink_without(
    off: &[&'static str],
    case: &Case,
    mut fails: impl FnMut(&Case) -> bool,
) -> (Case, BTreeMap<&'static str, PassStats>) {
    let mut shrinker =
        Shrinker { off: off.to_vec(), ..Shrinker::new(case, Budget::IN_PROCESS, []) };
    let Ok(()) = shrinker.run(|case| Ok::<_, Infallible>(fails(case).into()));
    (shrinker.best.case, shrinker.stats)
}

/// Shrinks `case`, which is known to fail, under a predicate that cannot go wrong.
pub(crate) fn minimise(
    case: &Case,
    budget: Budget,
    mut fails: impl FnMut(&Case) -> bool,
) -> Shrunk {
    let mut shrinker = Shrinker::new(case, budget, []);
    let Ok(()) = shrinker.run(|case| Ok::<_, Infallible>(fails(case).into()));
    shrinker.best
}

/// How many candidates may be tried.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub in_all: usize,
    /// Of games in order of size.
    pub smallest_games: usize,
    /// Of further games, in order of size, that end as the failing one does.
    pub similar_games: usize,
    /// Of games from the generators and the byte decoder.
    pub drawn_games: usize,
}

impl Budget {
    /// For a predicate that costs microseconds. The search runs to its end.
    pub const IN_PROCESS: Self = Self {
        in_all: usize::MAX,
        smallest_games: 10_000,
        similar_games: 10_000,
        drawn_games: usize::MAX,
    };
    /// For a predicate that starts a process or plays many games. There are 161 games below size 12,
    /// which is where the commonest faults first show.
    pub const SLOW_TRIALS: Self =
        Self { in_all: usize::MAX, smallest_games: 162, similar_games: 50, drawn_games: 50 };
}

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

#[derive(Clone, Debug)]
pub(crate) struct Shrunk {
    pub case: Case,
    /// Every game of a lower size than this was tried, and passed.
    pub searched_below: usize,
}

/// A search that hands out one candidate at a time, so that any loop can drive it.
#[derive(Debug)]
pub(crate) struct Shrinker {
    pub best: Shrunk,
    /// Those of the best case.
    facts: GameFacts<'static>,
    rank: (usize, usize),
    /// The lowest size at which a candidate failed in another way.
    other_failure_size: usize,
    tried: HashSet<Case>,
    budget: Budget,
    stage: Stage,
    /// The names of the passes to leave out.
    off: Vec<&'static str>,
    stats: BTreeMap<&'static str, PassStats>,
}

#[derive(Debug)]
enum Stage {
    Shortcuts(VecDeque<Case>),
    Editing(Editing),
    Listing(Listing),
    Drawing(VecDeque<Case>),
    Done,
}

#[derive(Debug)]
struct Editing {
    round: usize,
    /// An index into the round.
    pass: usize,
    /// The pass's edits of the best case, or `None` if they must be listed again.
    edits: Option<Vec<Edit>>,
    position: usize,
    has_progressed: bool,
}

impl Stage {
    const EDITING: Self = Self::Editing(Editing {
        round: 0,
        pass: 0,
        edits: None,
        position: 0,
        has_progressed: false,
    });

    /// The name of the pass whose candidates this stage is handing out.
    fn pass(&self) -> &'static str {
        match self {
            Self::Shortcuts(_) => "shortcuts",
            Self::Editing(editing) => ROUNDS[editing.round][editing.pass].0,
            Self::Listing(_) => "listing",
            Self::Drawing(_) => "drawing",
            Self::Done => "done",
        }
    }
}

impl Shrinker {
    /// `case` is known to fail. `shortcuts` are tried first.
    pub fn new<'a>(
        case: &Case,
        budget: Budget,
        shortcuts: impl IntoIterator<Item = &'a Case>,
    ) -> Self {
        Self {
            best: Shrunk { case: case.clone(), searched_below: 0 },
            facts: GameFacts::new(case).into_owned(),
            rank: rank(case),
            other_failure_size: usize::MAX,
            tried: HashSet::new(),
            budget,
            stage: Stage::Shortcuts(shortcuts.into_iter().cloned().collect()),
            off: Vec::new(),
            stats: BTreeMap::new(),
        }
    }

    /// Tries every candidate. After an error, `best` is the best so far.
    pub fn run<E>(&mut self, mut trial: impl FnMut(&Case) -> Result<Trial, E>) -> Result<(), E> {
        while let Some(candidate) = self.next_candidate() {
            let trial = trial(&candidate)?;
            self.record(candidate, trial);
        }
        Ok(())
    }

    /// A smaller case that has not been tried. [`Self::record`] it before asking for another,
    /// or else it counts as untried.
    pub fn next_candidate(&mut self) -> Option<Case> {
        while self.tried.len() < self.budget.in_all {
            let is_off = self.off.contains(&self.stage.pass());
            let mut stage = std::mem::replace(&mut self.stage, Stage::Done);
            let candidate = match &mut stage {
                Stage::Listing(_) | Stage::Drawing(_) if is_off => None,
                Stage::Shortcuts(cases) | Stage::Drawing(cases) => {
                    std::iter::from_fn(|| cases.pop_front()).find(|case| self.is_new(case))
                }
                Stage::Editing(editing) => self.next_edit(editing),
                Stage::Listing(listing) => self.next_game(listing),
                Stage::Done => break,
            };
            self.stage = match stage {
                stage if candidate.is_some() => stage,
                Stage::Shortcuts(_) => Stage::EDITING,
                Stage::Editing(_) => {
                    Stage::Listing(Listing::new(&self.facts, self.rank.0, self.budget))
                }
                // The listing reaches every game of a small size.
                Stage::Listing(_) if self.rank.0 > LARGEST_LISTED_SIZE => {
                    Stage::Drawing(drawn::below(self.rank.0, self.budget.drawn_games).into())
                }
                _ => Stage::Done,
            };
            if candidate.is_some() {
                return candidate;
            }
        }
        None
    }

    pub fn record(&mut self, candidate: Case, trial: Trial) {
        let stats = self.stats.entry(self.stage.pass()).or_default();
        stats.calls += 1;
        stats.gains += usize::from(trial == Trial::FailsAlike);
        if trial == Trial::FailsOtherwise {
            self.other_failure_size = self.other_failure_size.min(size(&candidate));
            self.best.searched_below = self.best.searched_below.min(self.other_failure_size);
        } else if trial == Trial::FailsAlike {
            (self.rank, self.best.case) = (rank(&candidate), candidate.clone());
            self.facts = GameFacts::new(&candidate).into_owned();
            match &mut self.stage {
                // The pass resumes at the same place, since the bolder edits before it have just failed.
                Stage::Editing(editing) => {
                    (editing.edits, editing.has_progressed) = (None, true);
                    editing.position -= 1;
                }
                Stage::Listing(_) | Stage::Drawing(_) => self.stage = Stage::EDITING,
                Stage::Shortcuts(_) | Stage::Done => {}
            }
        }
        self.tried.insert(candidate);
    }

    fn is_new(&self, candidate: &Case) -> bool {
        !self.tried.contains(candidate) && rank(candidate) < self.rank
    }

    /// After a round that has helped, the first round starts again. `None` once none helps.
    fn next_edit(&self, editing: &mut Editing) -> Option<Case> {
        loop {
            let passes = ROUNDS.get(editing.round)?;
            let (name, pass) = passes[editing.pass];
            let list = || if self.off.contains(&name) { Vec::new() } else { pass(&self.facts) };
            let edits = editing.edits.get_or_insert_with(list);
            while let Some(edit) = edits.get(editing.position) {
                editing.position += 1;
                if let Some(candidate) = edit.apply(&self.facts).filter(|case| self.is_new(case)) {
                    return Some(candidate);
                }
            }
            (editing.pass, editing.edits, editing.position) = (editing.pass + 1, None, 0);
            if editing.pass == passes.len() {
                editing.round = if editing.has_progressed { 0 } else { editing.round + 1 };
                (editing.pass, editing.has_progressed) = (0, false);
            }
        }
    }

    fn next_game(&mut self, listing: &mut Listing) -> Option<Case> {
        let game = listing.find(|game| self.is_new(game));
        let searched_below = listing.complete_below.min(self.other_failure_size);
        self.best.searched_below = self.best.searched_below.max(searched_below);
        game
    }
}
