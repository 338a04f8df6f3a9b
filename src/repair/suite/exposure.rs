//! How hard a set of cases is to pass, and what would make it harder.

use std::borrow::Borrow;
use std::collections::BTreeSet;

use crate::input::files::test_set::{Test, curated_tests};
use crate::oracle::cases::coverage::combination::{Combination, combinations};
use crate::oracle::cases::coverage::pick_cover;
use crate::oracle::cases::coverage::situations::Coverage;
use crate::oracle::cases::situation::SITUATIONS;
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::solve;
use crate::oracle::game::facts::GameFacts;
use crate::oracle::game::misreading::Misreading;
use crate::oracle::game::replay::Replay;

pub(crate) struct Exposure {
    pub cases: usize,
    pub coverage: Coverage,
    /// For each misreading, the number of cases on which it gives a wrong answer.
    pub exposing: Vec<usize>,
}

fn exposed(case: &Case) -> impl Iterator<Item = Misreading> {
    let answer = solve(case).second;
    Misreading::ALL
        .iter()
        .copied()
        .filter(move |&misreading| Replay::new(case, misreading.into()).outcome.second != answer)
}

impl Exposure {
    pub fn of(cases: impl IntoIterator<Item = impl Borrow<Case>>) -> Self {
        let mut exposure = Self {
            cases: 0,
            coverage: Coverage::default(),
            exposing: vec![0; Misreading::ALL.len()],
        };
        for case in cases {
            exposure.cases += 1;
            exposure.coverage.add(case.borrow());
            exposed(case.borrow())
                .for_each(|misreading| exposure.exposing[misreading as usize] += 1);
        }
        exposure
    }
}

/// Something that a good test set has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Merit {
    Exposes(Misreading),
    /// By its place in the list of situations.
    Situation(usize),
    Combination(Combination),
}

pub(super) fn merits(case: &Case) -> BTreeSet<Merit> {
    let coverage = Coverage::of(case);
    let situations =
        (0..SITUATIONS.len()).filter(|&index| coverage.has(index)).map(Merit::Situation);
    let combinations = combinations(&GameFacts::new(case)).into_iter().map(Merit::Combination);
    exposed(case).map(Merit::Exposes).chain(situations).chain(combinations).collect()
}

/// What the curated cases have and a set lacks.
pub(crate) struct Gaps {
    pub(crate) missing: BTreeSet<Merit>,
    /// Few curated cases that between them have it all.
    pub fillers: Vec<Test>,
}

impl Gaps {
    pub fn of<'a>(cases: impl Iterator<Item = &'a Case>) -> Self {
        let had: BTreeSet<_> = cases.flat_map(merits).collect();
        let gains: Vec<_> =
            curated_tests().map(|test| (&merits(&test.case) - &had, test)).collect();
        let missing = gains.iter().flat_map(|(gain, _)| gain).copied().collect();
        Self { missing, fillers: pick_cover(gains.into_iter().map(|(gain, test)| (test, gain))) }
    }
}
