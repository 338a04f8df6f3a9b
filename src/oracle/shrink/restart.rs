//! Games drawn afresh, for failures that also show in a much smaller game of another kind.
//!
//! Edits keep the character of the failing game. A fault that was met in a long game may show in a
//! short one too, for another reason, and only a new search comes upon that.

use std::sync::LazyLock;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::oracle::cases::arbitrary::decode_case;
use crate::oracle::cases::mix::generate;
use crate::oracle::game::case::Case;
use crate::oracle::game::size::size;

/// How many games come from each source.
const DRAWS: u64 = 2_000;
/// A few manoeuvres, since a fuzzer's smallest inputs give its smallest games.
const MOST_BYTES: usize = 24;

/// From the generators and the byte decoder, each with its size, smallest first. They are the same
/// in every search, so shrinking a result again finds nothing new.
static DRAWN: LazyLock<Vec<(usize, Case)>> = LazyLock::new(|| {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut games = Vec::new();
    for index in 0..DRAWS {
        let bytes: [u8; MOST_BYTES] = random.random();
        let decoded = decode_case(&bytes[..random.random_range(1..=MOST_BYTES)]);
        games.extend([generate(0, index), decoded].map(|game| (size(&game), game)));
    }
    games.sort_by_key(|&(size, _)| size);
    games
});

/// At most `count` games that are smaller than `size`, spread evenly from the smallest up.
pub(super) fn below(size: usize, count: usize) -> Vec<Case> {
    if count == 0 {
        return Vec::new();
    }
    let smaller = &DRAWN[..DRAWN.partition_point(|&(drawn, _)| drawn < size)];
    let step = smaller.len().div_ceil(count).max(1);
    smaller.iter().step_by(step).map(|(_, game)| game.clone()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_games_reach_from_the_smallest_nearly_to_the_size() {
        let sizes = Vec::from_iter(below(200, 50).iter().map(size));
        assert!(sizes.is_sorted() && (45..=50).contains(&sizes.len()), "{sizes:?}");
        assert!(sizes[0] == 5 && (150..200).contains(&sizes[sizes.len() - 1]), "{sizes:?}");
    }
}
