//! The strongest few cases.
//!
//! They are picked for the misreadings, situations and combinations that they have, and for no list
//! of wrong programs. Two cases with one merit are better than one, since a fault may hide on either.

use std::collections::{BTreeMap, BTreeSet};

use super::exposure::{Merit, merits};
use crate::oracle::cases::curated;
use crate::oracle::cases::families::Bounds;
use crate::oracle::cases::mix::from_mix;
use crate::oracle::cases::situation::{Group, SITUATIONS};
use crate::oracle::game::case::Case;
use crate::oracle::game::size::rank;

/// How many generated cases are picked from, beside the curated ones.
const POOL: u64 = 1_500;

pub(crate) struct Picked {
    pub case: Case,
    /// What no earlier pick had, the weightiest first; failing that, what it has again.
    pub merits: Vec<Merit>,
}

fn weight(merit: Merit) -> u64 {
    match merit {
        Merit::Exposes(_) => 12,
        Merit::Situation(index) if SITUATIONS[index].group == Group::Limits => 5,
        Merit::Situation(_) => 3,
        Merit::Combination(_) => 1,
    }
}

/// At most `count` cases to go with those that are `given`, the smallest first.
pub(crate) fn strongest(count: usize, given: &[Case], bounds: &Bounds, seed: u64) -> Vec<Picked> {
    let generated = (0..POOL).filter_map(|index| from_mix(bounds, seed, index));
    let mut cases: Vec<_> =
        curated::all().filter(|case| bounds.hold(case)).cloned().chain(generated).collect();
    cases.sort_by_cached_key(|case| (rank(case), case.to_string()));
    cases.dedup();
    cases.retain(|case| !given.contains(case));
    let mut pool: Vec<(BTreeSet<Merit>, Case)> =
        cases.into_iter().map(|case| (merits(&case), case)).collect();

    let (mut picked, mut times_had) = (Vec::new(), BTreeMap::<Merit, u64>::new());
    for merit in given.iter().flat_map(merits) {
        *times_had.entry(merit).or_default() += 1;
    }
    while picked.len() < count && !pool.is_empty() {
        let worth = |&merit: &Merit| {
            1_000_000 * weight(merit) / (1 + times_had.get(&merit).unwrap_or(&0)).pow(2)
        };
        // Of two that are worth as much, the smaller is taken.
        let best = (0..pool.len())
            .rev()
            .max_by_key(|&index| pool[index].0.iter().map(worth).sum::<u64>())
            .unwrap_or(0);
        let (all, case) = pool.remove(best);
        let mut merits: Vec<_> =
            all.iter().copied().filter(|merit| !times_had.contains_key(merit)).collect();
        if merits.is_empty() {
            merits.extend(&all);
        }
        merits.sort_by_key(|merit| std::cmp::Reverse(worth(merit)));
        for merit in all {
            *times_had.entry(merit).or_default() += 1;
        }
        picked.push(Picked { case, merits });
    }
    picked.sort_by_cached_key(|pick| rank(&pick.case));
    picked
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::repair::suite::exposure::Exposure;

    #[test]
    fn ten_cases_expose_every_misreading() {
        let picked = strongest(10, &[], &Bounds::FULL, 0);
        let exposure = Exposure::of(picked.iter().map(|pick| &pick.case));
        assert_eq!(
            (exposure.cases, exposure.exposing.iter().position(|&count| count == 0)),
            (10, None)
        );
    }

    #[test]
    fn the_picks_are_within_the_bounds_and_all_different() {
        let bounds = Bounds { side: 2..=3, apples: 0..=1, turns: 1..=1 };
        let cases: Vec<_> =
            strongest(20, &[], &bounds, 3).into_iter().map(|pick| pick.case).collect();
        assert!(cases.iter().all(|case| bounds.hold(case)));
        assert_eq!(cases.iter().collect::<std::collections::HashSet<_>>().len(), 20);
    }
}
