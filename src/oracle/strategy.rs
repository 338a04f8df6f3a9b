//! Cases for proptest, which drives this crate's own shrinker.

use std::fmt;
use std::ops::RangeInclusive;

use proptest::arbitrary::Arbitrary;
use proptest::prelude::any;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::oracle::cases::curated;
use crate::oracle::cases::families::Bounds;
use crate::oracle::cases::mix::from_mix;
use crate::oracle::game::case::Case;
use crate::oracle::shrink::{Budget, Shrinker, Trial};

/// It ends before the 1,024 steps that proptest allows by default.
const BUDGET: Budget =
    Budget { in_all: 1_000, smallest_games: 400, drawn_games: 200, ..Budget::IN_PROCESS };
/// One case in this many is a curated one, so that a short run reaches the limits too.
const CURATED_SHARE: u64 = 4;

/// `any::<Case>()` gives hard games, and `any_with::<Case>(bounds)` keeps them within [`Bounds`].
///
/// ```
/// use proptest::prelude::*;
/// use snake_oracle::{Bounds, Case, solve};
///
/// proptest!(|(case in any_with::<Case>(Bounds { side: 2..=5, ..Bounds::default() }))| {
///     prop_assert!(solve(&case).body.len() <= 25);
/// });
/// ```
impl Arbitrary for Case {
    type Parameters = Bounds;
    type Strategy = CaseStrategy;

    fn arbitrary_with(bounds: Bounds) -> CaseStrategy {
        let common = |asked: RangeInclusive<usize>, limits: RangeInclusive<usize>| {
            *asked.start().max(limits.start())..=*asked.end().min(limits.end())
        };
        let Bounds { side, apples, turns } = Bounds::FULL;
        CaseStrategy(Bounds {
            side: common(bounds.side, side),
            apples: common(bounds.apples, apples),
            turns: common(bounds.turns, turns),
        })
    }
}

#[derive(Clone, Debug)]
pub struct CaseStrategy(Bounds);

impl Strategy for CaseStrategy {
    type Tree = CaseTree;
    type Value = Case;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let bounds = &self.0;
        if [&bounds.side, &bounds.apples, &bounds.turns].into_iter().any(RangeInclusive::is_empty) {
            return Err("a bound is empty, or outside the problem's limits".into());
        }
        let (seed, index) = any::<(u64, u64)>().new_tree(runner)?.current();
        let named = curated::short_list();
        let curated = Some(named[(index % named.len() as u64) as usize])
            .filter(|case| seed.is_multiple_of(CURATED_SHARE) && bounds.hold(case));
        let case = curated
            .cloned()
            .or_else(|| from_mix(bounds, seed, index))
            .ok_or("no case fits the bounds")?;
        Ok(CaseTree {
            bounds: bounds.clone(),
            shrinker: Shrinker::new(&case, BUDGET),
            on_trial: None,
        })
    }
}

pub struct CaseTree {
    bounds: Bounds,
    shrinker: Shrinker,
    on_trial: Option<Case>,
}

impl fmt::Debug for CaseTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CaseTree").field(&self.current()).finish()
    }
}

impl CaseTree {
    /// Records how the current case did, and says whether another has taken its place.
    fn advance(&mut self, trial: Trial) -> bool {
        if let Some(candidate) = self.on_trial.take() {
            self.shrinker.record(candidate, trial);
        }
        self.on_trial = std::iter::from_fn(|| self.shrinker.next_candidate())
            .find(|case| self.bounds.hold(case));
        self.on_trial.is_some()
    }
}

impl ValueTree for CaseTree {
    type Value = Case;

    fn current(&self) -> Case {
        self.on_trial.as_ref().unwrap_or(self.shrinker.best()).clone()
    }

    fn simplify(&mut self) -> bool {
        self.advance(Trial::FailsAlike)
    }

    /// Going back to the best case counts as a step, so that a tuple goes on to its next part.
    fn complicate(&mut self) -> bool {
        let was_on_trial = self.on_trial.is_some();
        if was_on_trial {
            self.advance(Trial::Passes);
        }
        was_on_trial
    }
}
