//! How hard a set of cases is to pass, and what would make it harder.

use std::borrow::Borrow;
use std::collections::BTreeSet;

use super::mutants::{MutantTally, Survivor};
use crate::coverage::combination::{Combination, combinations};
use crate::coverage::pick_cover;
use crate::coverage::situations::Coverage;
use crate::files::test_set::{Test, curated_tests};
use crate::oracle::cases::situation::SITUATIONS;
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::solve;
use crate::oracle::game::facts::GameFacts;
use crate::oracle::game::misreading::Misreading;
use crate::oracle::game::replay::Replay;
use crate::oracle::store::digest::digest;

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

/// What the curated cases have and a set lacks, and which wrong programs it lets through.
pub(crate) struct Gaps {
    /// How many cases the set has.
    pub cases: usize,
    pub wanted: BTreeSet<Merit>,
    pub missing: BTreeSet<Merit>,
    /// Only if wrong programs were tried.
    pub mutants: Option<MutantTally>,
    /// Cases that between them close every gap.
    pub fillers: Vec<Test>,
}

impl Gaps {
    pub fn of(tests: &[Test], mutants: Option<MutantTally>) -> Self {
        let had: BTreeSet<_> = tests.iter().flat_map(|test| merits(&test.case)).collect();
        let curated: Vec<_> = curated_tests().map(|test| (merits(&test.case), test)).collect();
        let wanted = curated.iter().flat_map(|(merits, _)| merits).copied().collect();
        let mut fillers =
            pick_cover(curated.into_iter().map(|(merits, test)| (test, &merits - &had)));
        for Survivor { witness, .. } in mutants.iter().flat_map(|tally| &tally.survivors) {
            if fillers.iter().all(|filler| filler.case != *witness) {
                let name = format!("mutant-{}", &digest([witness.to_string().as_bytes()])[..6]);
                fillers.push(Test { name, case: witness.clone() });
            }
        }
        Self { cases: tests.len(), missing: &wanted - &had, wanted, mutants, fillers }
    }

    pub fn survivors(&self) -> &[Survivor] {
        self.mutants.as_ref().map_or(&[], |tally| &tally.survivors)
    }

    pub fn count(&self) -> usize {
        self.missing.len() + self.survivors().len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fillers_close_the_gaps_of_every_kind_and_none_is_there_twice() {
        let mut tests: Vec<_> = curated_tests().take(3).collect();
        let witness: Case = "77/0/1/1 L".parse().unwrap();
        let survivor = || Survivor { diff: String::new(), witness: witness.clone() };
        let mutants = MutantTally { survivors: vec![survivor(), survivor()], ..Default::default() };
        let gaps = Gaps::of(&tests, Some(mutants));
        assert_eq!(gaps.count(), Gaps::of(&tests, None).count() + 2);
        assert_eq!(gaps.fillers.iter().filter(|filler| filler.case == witness).count(), 1);

        tests.extend(gaps.fillers);
        let after = Gaps::of(&tests, None);
        assert_eq!((after.count(), after.fillers.len()), (0, 0));
    }
}
