//! The cases that are embedded in the binary, and run before any generated one.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::mix::generate;
use crate::oracle::game::case::Case;
use crate::oracle::game::size::rank;
use crate::oracle::text::read_canonical;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/corpus/cases");

/// The samples, and cases that between them have every situation. Smallest first, with their names.
/// Exports number them in this order, so a new case goes into a list of its own.
pub(crate) static NAMED: LazyLock<Vec<(&str, Case)>> = LazyLock::new(|| {
    let mut named: Vec<_> = FILES
        .files()
        .filter_map(|file| {
            let name = file.path().to_str()?.strip_suffix(".in")?;
            Some((name, read_canonical(file.contents()).expect("the corpus is canonical")))
        })
        .collect();
    named.sort_by_cached_key(|(name, case)| (rank(case), *name));
    named
});

/// Small games that between them have every combination, smallest first.
pub(crate) static COMBINED: LazyLock<Vec<Case>> =
    LazyLock::new(|| one_a_line(include_str!("../../../corpus/combinations.txt")));

/// Short games with one part of the input at its limit: a case can break a program by being read.
pub(crate) static EXTREME: LazyLock<Vec<Case>> =
    LazyLock::new(|| one_a_line(include_str!("../../../corpus/extremes.txt")));

fn one_a_line(text: &str) -> Vec<Case> {
    let read = |line: &str| read_canonical(format!("{}\n", line.replace('/', "\n")).as_bytes());
    text.lines().map(|line| read(line).expect("the corpus is canonical")).collect()
}

pub(crate) fn cases() -> Vec<&'static Case> {
    NAMED.iter().map(|(_, case)| case).collect()
}

pub(crate) fn all() -> impl Iterator<Item = &'static Case> {
    NAMED.iter().map(|(_, case)| case).chain(&*COMBINED).chain(&*EXTREME)
}

/// Case `index` of a default run: the embedded ones, then those of `seed`.
pub(crate) fn built_in(seed: u64, index: u64) -> Case {
    let embedded = all().nth(index.try_into().unwrap_or(usize::MAX));
    embedded.cloned().unwrap_or_else(|| generate(seed, index - all().count() as u64))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::oracle::cases::coverage::combination::combinations;
    use crate::oracle::cases::coverage::pick_cover;
    use crate::oracle::cases::coverage::situations::Coverage;
    use crate::oracle::cases::enumerate::games_of_size;
    use crate::oracle::cases::families::{BODY, Bounds, CHASE, CROWDED, TAIL, WALL};
    use crate::oracle::cases::mix::from_family;
    use crate::oracle::cases::situation::SITUATIONS;
    use crate::oracle::game::engine::Engine;
    use crate::oracle::game::facts::GameFacts;

    #[test]
    fn every_engine_gives_the_stored_answers() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/cases");
        assert_eq!(std::fs::read_dir(folder).unwrap().count(), 2 * NAMED.len());
        for (name, case) in NAMED.iter() {
            let stored = std::fs::read_to_string(format!("{folder}/{name}.out")).unwrap();
            for engine in Engine::ALL {
                assert_eq!(format!("{}\n", engine.play(case).second), stored, "{name}");
            }
        }
    }

    #[test]
    fn the_cases_cover_every_situation_and_none_is_spare() {
        let covered_without = |left_out: &str| {
            let others = NAMED.iter().filter(|(name, _)| *name != left_out);
            others.fold(Coverage::default(), |all, (_, case)| all.union(Coverage::of(case))).count()
        };
        assert_eq!(covered_without(""), SITUATIONS.len());
        for (name, _) in NAMED
            .iter()
            .filter(|(name, _)| !name.starts_with("sample-") && !name.starts_with("smallest-"))
        {
            assert!(covered_without(name) < SITUATIONS.len(), "{name} adds nothing");
        }
    }

    #[test]
    fn the_combined_cases_are_what_a_search_for_every_combination_picks() {
        const GAMES_A_FAMILY: u64 = 12_000;
        let bounds = Bounds { side: 2..=7, apples: 0..=24, turns: 1..=20 };
        let played = |index| {
            [CROWDED, TAIL, BODY, CHASE, WALL].map(|family| from_family(family, &bounds, 0, index))
        };
        let mut pool: Vec<_> = (0..GAMES_A_FAMILY).flat_map(played).flatten().collect();
        pool.sort_by_cached_key(rank);
        let picked =
            pick_cover(pool.iter().map(|case| (case, combinations(&GameFacts::new(case)))));
        let text: String = picked.iter().map(|case| format!("{case:?}\n")).collect();
        assert!(picked.into_iter().eq(&*COMBINED), "corpus/combinations.txt should be:\n{text}");
    }

    #[test]
    fn no_other_game_has_a_combination_that_they_lack() {
        let of = |case: &Case| combinations(&GameFacts::new(case));
        let covered: BTreeSet<_> = COMBINED.iter().flat_map(of).collect();
        for case in
            (0..6_000).map(|index| generate(9, index)).chain((13..=17).flat_map(games_of_size))
        {
            assert_eq!(of(&case).difference(&covered).next(), None, "{case:?}");
        }
    }
}
