//! The cases on which a solution is judged, in order.

use std::borrow::Cow;

use crate::coverage::fresh::fresh;
use crate::files::test_set::Test;
use crate::oracle::cases::covering::COVERING;
use crate::oracle::cases::curated::{self, CURATED};
use crate::oracle::game::case::Case;

pub(crate) const DEFAULT_CASES: u64 = 1_000;

/// Earlier counterexamples, the user's tests, curated cases, then generated ones.
/// Generated cases are made on demand, so memory does not grow with their number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan<'a> {
    pub earlier: &'a [Case],
    pub tests: &'a [Test],
    pub built_in: u64,
    /// How many games follow all those: the covering set, and then fresh ones.
    pub further: u64,
    pub seed: u64,
    /// Whether students will see the failure. The built-in cases then come first, so that it is
    /// one that may be shown wherever there is such a one.
    pub hides_tests: bool,
}

/// Where a case came from.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Earlier,
    Test(String),
    Curated(&'static str),
    Ladder,
    /// One of the built-in tests that set a mark.
    Marking,
    /// It was played only because of undefined behaviour.
    Checks,
    Generated {
        seed: u64,
        index: u64,
    },
    Covering(u64),
    Fresh {
        seed: u64,
        index: u64,
    },
}

impl Plan<'_> {
    pub const EMPTY: Self =
        Self { earlier: &[], tests: &[], built_in: 0, further: 0, seed: 0, hides_tests: false };

    fn given(&self) -> u64 {
        (self.earlier.len() + self.tests.len()) as u64
    }

    /// Whether the user asked for their own cases and no others, as the replay of a repro does.
    pub fn has_own_cases_only(&self) -> bool {
        self.built_in == 0 && self.further == 0
    }

    /// Without the further games.
    pub fn usual_len(&self) -> u64 {
        self.given().saturating_add(self.built_in)
    }

    pub fn len(&self) -> u64 {
        self.usual_len().saturating_add(self.further)
    }

    /// The place that the case which is run at `index` has in the usual order.
    fn usual_place(&self, index: u64) -> u64 {
        match index.checked_sub(self.built_in) {
            _ if !self.hides_tests => index,
            Some(given) => given,
            None => index.saturating_add(self.given()),
        }
    }

    /// Whether the first `count` cases take in every earlier counterexample.
    pub fn covers_earlier(&self, count: u64) -> bool {
        let before = if self.hides_tests { self.built_in } else { 0 };
        count >= before.saturating_add(self.earlier.len() as u64)
    }

    pub fn case(&self, index: u64) -> Cow<'_, Case> {
        if let Some(further) = index.checked_sub(self.usual_len()) {
            return match further.checked_sub(COVERING.len() as u64) {
                Some(index) => Cow::Owned(fresh(self.seed, index)),
                None => Cow::Borrowed(&COVERING[further as usize]),
            };
        }
        let index = self.usual_place(index);
        match (index.checked_sub(self.earlier.len() as u64), index.checked_sub(self.given())) {
            (None, _) => Cow::Borrowed(&self.earlier[index as usize]),
            (Some(test), None) => Cow::Borrowed(&self.tests[test as usize].case),
            (_, Some(built_in)) => Cow::Owned(curated::built_in(self.seed, built_in)),
        }
    }

    /// For a case that a build with checks was run on: one of the user's, a curated one, or one that
    /// was shrunk from those.
    pub fn origin_of(&self, case: &Case) -> Origin {
        if let Some(test) = self.tests.iter().find(|test| test.case == *case) {
            return Origin::Test(test.name.clone());
        }
        match CURATED.iter().find(|(_, curated)| curated == case) {
            Some(&(name, _)) => Origin::Curated(name),
            None if self.earlier.contains(case) => Origin::Earlier,
            None => Origin::Checks,
        }
    }

    pub fn origin(&self, index: u64) -> Origin {
        if let Some(further) = index.checked_sub(self.usual_len()) {
            return match further.checked_sub(COVERING.len() as u64) {
                Some(index) => Origin::Fresh { seed: self.seed, index },
                None => Origin::Covering(further),
            };
        }
        let index = self.usual_place(index);
        match (index.checked_sub(self.earlier.len() as u64), index.checked_sub(self.given())) {
            // If a saved counterexample is also one of the user's tests, the report names the test.
            (None, _) => {
                let same = self.tests.iter().find(|test| test.case == self.earlier[index as usize]);
                same.map_or(Origin::Earlier, |test| Origin::Test(test.name.clone()))
            }
            (Some(test), None) => Origin::Test(self.tests[test as usize].name.clone()),
            (_, Some(built_in)) => match built_in.checked_sub(CURATED.len() as u64) {
                Some(index) => Origin::Generated { seed: self.seed, index },
                None => Origin::Curated(CURATED[built_in as usize].0),
            },
        }
    }
}

/// Two short games that between them eat, turn both ways, and end on a wall and on the tail.
pub(crate) fn probes() -> Vec<&'static Case> {
    named(&["smallest-start-not-body", "sample-2"])
}

pub(crate) fn samples() -> Vec<&'static Case> {
    named(&["sample-1", "sample-2", "sample-3"])
}

fn named(names: &[&str]) -> Vec<&'static Case> {
    names.iter().map(|name| curated::named(name).expect("the corpus has this case")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hidden_tests_come_after_the_built_in_cases() {
        let [earlier, own] = ["7/0/1/1 L", "8/0/1/1 L"].map(|text| text.parse::<Case>().unwrap());
        let tests = &[Test { name: "own".into(), case: own }];
        let usual = Plan { earlier: &[earlier], tests, built_in: 2, further: 1, ..Plan::EMPTY };
        let hiding = Plan { hides_tests: true, ..usual };
        let at = |plan: Plan<'_>, index| format!("{:?} {:?}", plan.case(index), plan.origin(index));
        assert_eq!([0, 1, 2, 3, 4].map(|i| at(hiding, i)), [2, 3, 0, 1, 4].map(|i| at(usual, i)));
        assert!(usual.covers_earlier(1) && !hiding.covers_earlier(2) && hiding.covers_earlier(3));
    }

    #[test]
    fn the_covering_set_and_then_fresh_games_follow_the_usual_cases() {
        let covering = COVERING.len() as u64;
        let plan = Plan { built_in: 3, further: covering + 1, seed: 5, ..Plan::EMPTY };
        assert_eq!(*plan.case(3), COVERING[0]);
        assert_eq!(*plan.case(3 + covering), fresh(5, 0));
        assert!(matches!(plan.origin(3), Origin::Covering(0)));
        assert!(matches!(plan.origin(3 + covering), Origin::Fresh { seed: 5, index: 0 }));
    }
}
