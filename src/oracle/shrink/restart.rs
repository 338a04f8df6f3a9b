//! Candidates that owe nothing to the failing game.
//!
//! Edits keep the character of a game. A fault that was met in a long game may show in a short one
//! too, for another reason, and only a new search comes upon that. These games are the same in every
//! search, so shrinking a result again finds nothing new.

use std::sync::{LazyLock, OnceLock};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Budget;
use super::edits::contact;
use super::pass::{Edit, edit};
use crate::oracle::cases::arbitrary::decode_case;
use crate::oracle::cases::curated;
use crate::oracle::cases::enumerate::games_of_size;
use crate::oracle::cases::mix::generate;
use crate::oracle::game::case::Case;
use crate::oracle::game::facts::GameFacts;
use crate::oracle::game::size::{rank, size};

/// The number of games doubles with each size. Past this one, listing them costs more than it finds.
const LARGEST_LISTED_SIZE: usize = 19;
/// Any budget lists all the games below this size, so drawing them would only cost time.
const ALWAYS_LISTED_BELOW: usize = 12;
/// How many games come from the generators, and how many from the byte decoder.
const DRAWS: u64 = 2_000;
/// A few manoeuvres, since a fuzzer's smallest inputs give its smallest games.
const MOST_BYTES: usize = 24;

/// Each with its size, smallest first.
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

fn swap_for(game: &'static Case) -> Edit {
    edit(move |_| Some(game.clone()))
}

pub(super) fn curated(budget: Budget) -> Vec<Edit> {
    curated::all().take(budget.curated_games).map(swap_for).collect()
}

/// Every distinct small game. The games of a size are listed when they are first needed.
pub(super) fn in_order_of_size() -> impl Iterator<Item = &'static Case> {
    static BY_SIZE: [OnceLock<Vec<Case>>; LARGEST_LISTED_SIZE + 1] = [const { OnceLock::new() }; _];
    BY_SIZE.iter().enumerate().flat_map(|(size, games)| {
        games.get_or_init(|| {
            let mut games = games_of_size(size);
            games.sort_by_cached_key(rank);
            games
        })
    })
}

/// The smallest games of all. A third as many follow that end as the best one does, and so reach further.
pub(super) fn smallest(best: &GameFacts<'_>, budget: Budget) -> Vec<Edit> {
    let (best_size, best_contact) = (size(&best.case), contact(best));
    let mut games = in_order_of_size().take_while(|game| size(game) <= best_size);
    let mut edits = Vec::from_iter(games.by_ref().take(budget.smallest_games).map(swap_for));
    let similar = games.filter(|game| contact(&GameFacts::new(game)) == best_contact);
    edits.extend(similar.take(budget.smallest_games / 3).map(swap_for));
    edits
}

/// Games from the generators and the byte decoder, spread evenly from the smallest up to `best`.
pub(super) fn drawn(best: &GameFacts<'_>, budget: Budget) -> Vec<Edit> {
    let best = size(&best.case);
    if budget.drawn_games == 0 || best <= ALWAYS_LISTED_BELOW {
        return Vec::new();
    }
    let smaller = &DRAWN[..DRAWN.partition_point(|&(size, _)| size < best)];
    let step = smaller.len().div_ceil(budget.drawn_games).max(1);
    smaller.iter().step_by(step).map(|(_, game)| swap_for(game)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_drawn_games_reach_from_the_smallest_nearly_to_the_best() {
        let case = "100/0/1/100 D".parse().unwrap();
        let best = GameFacts::new(&case);
        let edits = drawn(&best, Budget::SLOW_TRIALS);
        let sizes = Vec::from_iter(edits.iter().map(|edit| size(&edit(&best).unwrap())));
        assert!(sizes.is_sorted() && (45..=50).contains(&sizes.len()), "{sizes:?}");
        assert!(sizes[0] == 5 && (150..201).contains(&sizes[sizes.len() - 1]), "{sizes:?}");
    }
}
