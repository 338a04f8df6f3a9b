use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::{Just, ProptestConfig, Strategy, any, prop_oneof, proptest};
use proptest::test_runner::RngSeed;

use super::combination::combinations;
use super::situations::Coverage;
use crate::oracle::cases::curated;
use crate::oracle::cases::enumerate::games_of_size;
use crate::oracle::cases::mix::generate;
use crate::oracle::cases::situation::SITUATIONS;
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::solve;
use crate::oracle::game::facts::GameFacts;
use crate::oracle::game::outcome::Cause;

fn names(text: &str) -> Vec<&'static str> {
    let coverage = Coverage::of(&text.parse().unwrap());
    let covered = (0..SITUATIONS.len()).filter(|&index| coverage.has(index));
    covered.map(|index| SITUATIONS[index].name).collect()
}

#[test]
fn situations_are_read_from_the_game() {
    assert_eq!(names("2/0/1/1 L"), ["top-wall", "wall-right-after-turn", "n-2", "k-0", "answer-2"]);
    assert_eq!(
        names("2/2/1 2/2 2/3/1 D/2 D/3 D"),
        [
            "top-wall",
            "cell-freed-last-second",
            "start-just-freed",
            "turns-dd",
            "outlasts-turns",
            "n-2",
            "x-1",
            "body-key-unordered",
            "body-key-short-row"
        ]
    );
}

#[test]
fn a_limit_counts_only_if_it_decides_the_answer() {
    assert!(!names("100/1/1 100/1/10000 D").contains(&"apple-in-column-100"));
    assert!(names("100/3/1 100/2 100/2 99/3/99 D/100 D/101 D").contains(&"apple-in-column-100"));
}

/// Every situation, and at least 50 of each ending.
fn assert_cover_everything(cases: impl Iterator<Item = Case>) {
    let (mut coverage, mut endings) = (Coverage::default(), Vec::new());
    for case in cases {
        coverage.add(&case);
        endings.push(solve(&case).cause);
    }
    assert_eq!(coverage.count(), SITUATIONS.len());
    for cause in Cause::ALL {
        assert!(endings.iter().filter(|&&ending| ending == cause).count() >= 50, "{cause:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8,
        rng_seed: RngSeed::Fixed(3190),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_thousand_cases_cover_everything_however_they_are_asked_for(
        seed in prop_oneof![Just(0), Just(u64::MAX - 1_000), any::<u64>()],
        index in prop_oneof![Just(0), 0..=u64::MAX - 1_000],
        fresh_seeds in vec(any::<u64>().no_shrink(), 1_000),
    ) {
        assert_cover_everything((0..1_000).map(|next| generate(seed, index + next)));
        assert_cover_everything((0..1_000).map(|next| generate(seed.wrapping_add(next), index)));
        assert_cover_everything(fresh_seeds.into_iter().map(|seed| generate(seed, index)));
    }
}

#[test]
fn seeds_that_go_up_in_round_steps_cover_everything_too() {
    for step in [2, 3, 10, 1_000] {
        assert_cover_everything((0..1_000).map(|next| generate(step * next, 0)));
    }
}

#[test]
fn the_short_list_covers_every_situation() {
    let mut coverage = Coverage::default();
    curated::short_list().into_iter().for_each(|case| coverage.add(case));
    assert_eq!(coverage.count(), SITUATIONS.len());
}

#[test]
fn no_other_game_has_a_combination_that_the_curated_cases_lack() {
    let of = |case: &Case| combinations(&GameFacts::new(case));
    let covered: BTreeSet<_> = curated::all().flat_map(of).collect();
    for case in (0..6_000).map(|index| generate(9, index)).chain((13..=17).flat_map(games_of_size))
    {
        assert_eq!(of(&case).difference(&covered).next(), None, "{case:?}");
    }
}
