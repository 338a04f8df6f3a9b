//! The shrinker against a predicate with no pattern to follow.

use crate::oracle::game::case::Case;
use crate::oracle::game::engine::solve;
use crate::oracle::game::size::rank;
use crate::oracle::shrink::{Budget, Shrinker};
use crate::oracle::text::read_canonical;

/// Shrinks a case under an erratic predicate that the case itself chooses.
///
/// # Panics
/// If the result is invalid, passes, is larger than the start, or can be shrunk again.
pub fn shrinker(start: &Case) {
    let (_, choices) = rank(start);
    let (apple_weight, sum_weight, classes) =
        (choices % 16, choices / 16 % 2, choices / 32 % 8 + 1);
    let class_of = |case: &Case| {
        let outcome = solve(case);
        (outcome.cause as usize + outcome.apples_eaten * apple_weight + rank(case).1 * sum_weight)
            % classes
    };
    let wanted = class_of(start);
    let budget =
        Budget { curated_games: 5, smallest_games: 20, drawn_games: 20, ..Budget::IN_PROCESS };
    let shrink = |case: &Case| {
        Shrinker::new(case, budget).run_to_the_end(|case| class_of(case) == wanted).best().clone()
    };
    let shrunk = shrink(start);
    assert_eq!(read_canonical(shrunk.to_string().as_bytes()).as_ref(), Ok(&shrunk));
    assert_eq!(class_of(&shrunk), wanted);
    assert!(rank(&shrunk) <= rank(start));
    assert_eq!(shrink(&shrunk), shrunk);
}
