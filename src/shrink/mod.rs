//! Makes a failing case as small as it can be.
//!
//! Local edits come first, to a fixed point. They stall in local minima, so
//! smaller games are then tried in order of size, within a budget of runs.

mod edit;
mod pass;
mod route;
mod shapes;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use pass::{NUMBER_PASSES, Pass, SIZE_PASSES};

use crate::case::Case;
use crate::engine::solve;
use crate::enumerate::games_of_size;
use crate::generate::Story;

/// The number of games doubles with each size. Past this one, listing them costs more than it finds.
const LARGEST_LISTED_SIZE: usize = 19;

/// The smallest case found for which `fails` holds, or `None` if it does not hold for `case`.
///
/// Smaller means a lower N + K + L + answer, then a lower sum of the file's
/// numbers. `fails` is asked about valid cases only, and about none twice. To
/// keep a failure of one kind, make it hold for that kind alone.
pub fn shrink(case: &Case, mut fails: impl FnMut(&Case) -> bool) -> Option<Case> {
    fails(case).then(|| minimise(case, &Budget::IN_PROCESS, &[], |case| Some(fails(case))).case)
}

/// N + K + L + answer.
pub(crate) fn size(case: &Case) -> usize {
    usize::from(case.side())
        + case.apples().len()
        + case.turns().len()
        + solve(case).second as usize
}

/// The order of "smaller": the size, then the sum of the file's numbers.
pub(crate) fn rank(case: &Case) -> (usize, usize) {
    let apples = case.apples().iter().map(|apple| usize::from(apple.row + apple.column) + 1);
    let turns = case.turns().iter().map(|turn| turn.second as usize + 1);
    (size(case), usize::from(case.side()) + apples.chain(turns).sum::<usize>())
}

/// How many times the predicate may be asked.
pub(crate) struct Budget {
    pub in_all: usize,
    /// About games in order of size.
    pub smallest_games: usize,
    /// About further games, in order of size, that end as the failing one does.
    pub similar_games: usize,
}

impl Budget {
    /// For a predicate that costs microseconds.
    pub const IN_PROCESS: Self =
        Self { in_all: 50_000, smallest_games: 10_000, similar_games: 10_000 };
}

#[derive(Clone, Debug)]
pub(crate) struct Shrunk {
    pub case: Case,
    /// Every game of a lower size than this was tried, and passed.
    pub searched_below: usize,
}

impl Shrunk {
    pub fn is_smallest(&self) -> bool {
        self.searched_below >= size(&self.case)
    }
}

/// Shrinks `case`, which is known to fail. `shortcuts` are tried first. When
/// `fails` gives `None`, the search stops with the best so far.
pub(crate) fn minimise(
    case: &Case,
    budget: &Budget,
    shortcuts: &[&Case],
    mut fails: impl FnMut(&Case) -> Option<bool>,
) -> Shrunk {
    let mut search = Search {
        best: Shrunk { case: case.clone(), searched_below: 0 },
        rank: rank(case),
        passed: HashSet::new(),
        runs_left: budget.in_all,
        fails: &mut fails,
    };
    search.run(budget, shortcuts);
    search.best
}

/// Its methods give `None` once the search must stop.
struct Search<'a> {
    best: Shrunk,
    rank: (usize, usize),
    passed: HashSet<Case>,
    runs_left: usize,
    fails: &'a mut dyn FnMut(&Case) -> Option<bool>,
}

impl Search<'_> {
    fn run(&mut self, budget: &Budget, shortcuts: &[&Case]) -> Option<()> {
        for &shortcut in shortcuts {
            self.offer(shortcut)?;
        }
        self.edit_to_fixed_point()?;
        let before = self.rank;
        self.try_games_in_order(budget)?;
        if self.rank < before {
            self.edit_to_fixed_point()?;
        }
        Some(())
    }

    /// Adopts `candidate` if it is smaller and fails.
    fn offer(&mut self, candidate: &Case) -> Option<bool> {
        let rank = rank(candidate);
        if rank >= self.rank || self.passed.contains(candidate) {
            return Some(false);
        }
        self.runs_left = self.runs_left.checked_sub(1)?;
        let fails = (self.fails)(candidate)?;
        if fails {
            (self.best.case, self.rank) = (candidate.clone(), rank);
        } else {
            self.passed.insert(candidate.clone());
        }
        Some(fails)
    }

    fn edit_to_fixed_point(&mut self) -> Option<()> {
        while self.apply(SIZE_PASSES)? || self.apply(NUMBER_PASSES)? {}
        Some(())
    }

    /// Runs each pass once, and says whether any made progress.
    fn apply(&mut self, passes: &[Pass]) -> Option<bool> {
        let before = self.rank;
        for pass in passes {
            // After a success the list is made again and resumed at the same place,
            // since the bolder edits before it have just failed.
            let mut position = 0;
            'pass: loop {
                let case = self.best.case.clone();
                let story = Story::new(&case);
                for edit in pass(&story).iter().skip(position) {
                    if edit.apply(&story).map_or(Some(false), |candidate| self.offer(&candidate))? {
                        continue 'pass;
                    }
                    position += 1;
                }
                break;
            }
        }
        Some(self.rank < before)
    }

    fn try_games_in_order(&mut self, budget: &Budget) -> Option<()> {
        let runs_at_start = self.runs_left;
        let ending = contact(&self.best.case);
        // A case that edits could not make small seldom has a tiny cousin.
        let thrift = if self.rank.0 > 2 * LARGEST_LISTED_SIZE { 4 } else { 1 };
        let (smallest_games, similar_games) =
            (budget.smallest_games / thrift, budget.similar_games / thrift);
        let mut is_complete = true;
        for size in 0..=LARGEST_LISTED_SIZE.min(self.rank.0) {
            let mut games = games_of_size(size);
            games.sort_by_cached_key(rank);
            for game in &games {
                let spent = runs_at_start - self.runs_left;
                is_complete &= spent < smallest_games;
                if spent >= smallest_games + similar_games {
                    return Some(());
                }
                if (is_complete || contact(game) == ending) && self.offer(game)? {
                    return Some(());
                }
            }
            if is_complete {
                self.best.searched_below = size + 1;
            }
        }
        Some(())
    }
}

/// Whether the snake hits itself, whether it just misses, and whether it eats at all.
fn contact(case: &Case) -> [bool; 3] {
    let story = Story::new(case);
    [story.hit().is_some(), story.growth_shows_after(0), story.length() > 1]
}
