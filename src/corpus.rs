//! The curated cases, embedded in the binary.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use crate::case::Case;
use crate::shrink::rank;
use crate::text::read_canonical;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/corpus/cases");

static NAMED: LazyLock<Vec<(&str, Case)>> = LazyLock::new(|| {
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

/// The cases with their names, smallest first.
pub(crate) fn named() -> &'static [(&'static str, Case)] {
    &NAMED
}

pub(crate) fn cases() -> Vec<&'static Case> {
    NAMED.iter().map(|(_, case)| case).collect()
}

pub(crate) fn is_sample(name: &str) -> bool {
    name.starts_with("sample-")
}

/// A few short games that between them eat, turn both ways, and end on walls and on the tail.
pub(crate) fn probes() -> Vec<&'static Case> {
    let names = ["sample-1", "sample-2", "smallest-start-not-body"];
    NAMED.iter().filter(|(name, _)| names.contains(name)).map(|(_, case)| case).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Engine, solve};
    use crate::generate::{Coverage, SITUATIONS};
    use crate::misreading::Misreading;
    use crate::replay::Replay;
    use crate::shrink::shrink;

    #[test]
    fn every_engine_gives_the_stored_answers() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/cases");
        assert_eq!(std::fs::read_dir(folder).unwrap().count(), 2 * named().len());
        for (name, case) in named() {
            let stored = std::fs::read_to_string(format!("{folder}/{name}.out")).unwrap();
            for engine in Engine::ALL {
                assert_eq!(format!("{}\n", engine.play(case).second), stored, "{name}");
            }
        }
        assert_eq!(probes().len(), 3);
    }

    #[test]
    fn the_cases_cover_every_situation_and_none_is_spare() {
        let covered_without = |left_out: &str| {
            let others = named().iter().filter(|(name, _)| *name != left_out);
            others.fold(Coverage::default(), |all, (_, case)| all.union(Coverage::of(case))).count()
        };
        assert_eq!(covered_without(""), SITUATIONS.len());
        for (name, _) in
            named().iter().filter(|(name, _)| !is_sample(name) && !name.starts_with("smallest-"))
        {
            assert!(covered_without(name) < SITUATIONS.len(), "{name} adds nothing");
        }
    }

    #[test]
    fn each_misreading_first_fails_on_its_smallest_case() {
        for &misreading in Misreading::ALL {
            let fails = |case: &Case| {
                Replay::new(case, misreading.into()).outcome.second != solve(case).second
            };
            let first = cases().into_iter().find(|case| fails(case)).unwrap();
            assert_eq!(shrink(first, fails).as_ref(), Some(first), "{misreading:?}");
        }
    }
}
