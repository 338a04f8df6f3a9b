//! The cases that are embedded in the binary, and run before any generated one.

use std::sync::LazyLock;

use super::mix::generate;
use crate::oracle::game::case::Case;
use crate::oracle::text::read_one_line;

/// Each line has a name, the answer, and the case with `/` for its line breaks.
const LIST: &str = include_str!("../../../corpus/curated.txt");

/// Each case with its name, in the order in which they are run and exported.
pub(crate) static CURATED: LazyLock<Vec<(&str, Case)>> =
    LazyLock::new(|| lines().map(|(name, _, case)| (name, case)).collect());

fn lines() -> impl Iterator<Item = (&'static str, &'static str, Case)> {
    let read = |line: &'static str| {
        let (name, rest) = line.split_once(' ')?;
        let (answer, text) = rest.split_once(' ')?;
        Some((name, answer, read_one_line(text)?))
    };
    LIST.lines().map(move |line| read(line).expect("the curated list is well formed"))
}

pub(crate) fn all() -> impl Iterator<Item = &'static Case> {
    CURATED.iter().map(|(_, case)| case)
}

pub(crate) fn named(name: &str) -> Option<&'static Case> {
    CURATED.iter().find(|(known, _)| *known == name).map(|(_, case)| case)
}

/// The case with this name, or else the one that is written with `/` for its line breaks.
pub(crate) fn named_or_written(text: &str) -> Case {
    match named(text) {
        Some(case) => case.clone(),
        None => text.parse().expect("a built-in game is a case, or a curated one's name"),
    }
}

/// For checks in which each run is costly. It leaves out the combinations, which are most of the
/// list and repeat a few small games for each heading.
pub(crate) fn short_list() -> Vec<&'static Case> {
    let others = CURATED.iter().filter(|(name, _)| !name.starts_with("combination-"));
    others.map(|(_, case)| case).collect()
}

/// Case `index` of a default run: the curated ones, then those of `seed`.
pub(crate) fn built_in(seed: u64, index: u64) -> Case {
    match index.checked_sub(CURATED.len() as u64) {
        Some(generated) => generate(seed, generated),
        None => CURATED[index as usize].1.clone(),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::oracle::game::engine::Engine;

    #[test]
    fn every_engine_gives_the_stored_answers() {
        for (name, answer, case) in lines() {
            for engine in Engine::ALL {
                assert_eq!(engine.play(&case).second.to_string(), answer, "{name}");
            }
        }
    }

    #[test]
    fn no_name_is_used_twice() {
        assert_eq!(HashSet::<_>::from_iter(lines().map(|(name, ..)| name)).len(), CURATED.len());
    }
}
