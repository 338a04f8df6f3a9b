//! The strongest few cases.
//!
//! They are picked for the misreadings, situations, combinations and circumstances that they have,
//! and for no list of wrong programs. Two cases with one merit are better than one, since a fault may hide on either.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::circumstance::circumstances;
use super::exposure::{Merit, merits};
use crate::coverage::combination::Event;
use crate::coverage::fresh::fresh;
use crate::oracle::cases::curated;
use crate::oracle::cases::families::Bounds;
use crate::oracle::cases::mix::from_mix;
use crate::oracle::game::case::Case;
use crate::oracle::game::size::rank;

/// How many generated cases are picked from, beside the curated ones.
const GENERATED: u64 = 1_500;
const TOURS: u64 = 600;
/// Tours grow longer with their index, so they are taken from all along. The step is odd, so that
/// each kind has its turn.
const TOUR_STEP: u64 = 65;

pub(crate) struct Picked {
    pub case: Case,
    /// What no earlier pick had, the weightiest first; failing that, what it has again.
    pub merits: Vec<Merit>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    Merit(Merit),
    Circumstance(Event, u32),
}

impl Strength {
    fn all_of(case: &Case) -> Vec<Self> {
        let circumstances = circumstances(case).into_iter();
        let circumstances = circumstances.map(|(event, then)| Self::Circumstance(event, then));
        merits(case).into_iter().map(Self::Merit).chain(circumstances).collect()
    }

    fn weight(self) -> u64 {
        match self {
            Self::Merit(Merit::Exposes(_)) => 64,
            Self::Merit(Merit::Situation(_)) | Self::Circumstance(..) => 4,
            Self::Merit(Merit::Combination(_)) => 1,
        }
    }

    fn merit(self) -> Option<Merit> {
        match self {
            Self::Merit(merit) => Some(merit),
            Self::Circumstance(..) => None,
        }
    }
}

/// The cases to pick from if the user has none, without those that are `given`.
pub(crate) fn built_in_pool(bounds: &Bounds, seed: u64, given: &[Case]) -> Vec<Case> {
    let mut cases = Vec::from_iter(curated::all().cloned());
    cases.extend((0..GENERATED).filter_map(|index| from_mix(bounds, seed, index)));
    cases.extend((0..TOURS).map(|index| fresh(seed, index * TOUR_STEP)));
    cases.retain(|case| bounds.hold(case) && !given.contains(case));
    cases
}

/// At most `count` cases of `pool` to go with those that are `given`, the smallest first.
pub(crate) fn strongest(count: usize, given: &[Case], mut pool: Vec<Case>) -> Vec<Picked> {
    pool.sort_by_cached_key(|case| (rank(case), case.to_string()));
    pool.dedup();
    let pool: Vec<_> = pool.into_iter().map(|case| (Strength::all_of(&case), case)).collect();

    let (mut picked, mut times_had) = (Vec::new(), BTreeMap::<Strength, u64>::new());
    for strength in given.iter().flat_map(Strength::all_of) {
        *times_had.entry(strength).or_default() += 1;
    }
    // Each case waits with the worth that it last had. Worth only falls, so the first whose worth
    // has not changed is the best. Of two that are worth as much, the smaller is taken.
    let mut waiting =
        BinaryHeap::from_iter((0..pool.len()).map(|index| (u64::MAX, Reverse(index))));
    while picked.len() < count
        && let Some((last_worth, Reverse(index))) = waiting.pop()
    {
        let worth_of = |strength: &Strength| {
            1_000_000 * strength.weight() / (1 + times_had.get(strength).unwrap_or(&0)).pow(2)
        };
        let worth = pool[index].0.iter().map(worth_of).sum();
        if worth < last_worth {
            waiting.push((worth, Reverse(index)));
            continue;
        }
        let (mut all, case) = pool[index].clone();
        all.sort_by_key(|strength| Reverse(worth_of(strength)));
        let new = all.iter().filter(|strength| !times_had.contains_key(strength));
        let mut merits: Vec<_> = new.filter_map(|strength| strength.merit()).collect();
        if merits.is_empty() {
            merits.extend(all.iter().filter_map(|strength| strength.merit()));
        }
        for strength in all {
            *times_had.entry(strength).or_default() += 1;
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
        let picked = strongest(10, &[], built_in_pool(&Bounds::FULL, 0, &[]));
        let exposure = Exposure::of(picked.iter().map(|pick| &pick.case));
        assert_eq!(
            (exposure.cases, exposure.exposing.iter().position(|&count| count == 0)),
            (10, None)
        );
    }

    #[test]
    fn the_picks_are_within_the_bounds_and_all_different() {
        let bounds = Bounds { side: 2..=3, apples: 0..=1, turns: 1..=1 };
        let cases: Vec<_> = strongest(20, &[], built_in_pool(&bounds, 3, &[]))
            .into_iter()
            .map(|pick| pick.case)
            .collect();
        assert!(cases.iter().all(|case| bounds.hold(case)));
        assert_eq!(cases.iter().collect::<std::collections::HashSet<_>>().len(), 20);
    }
}
