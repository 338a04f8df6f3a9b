//! The covering set: games that between them try every number behind which a fault could hide.
//!
//! A buffer that wraps at second 512 is missed by random games, unless one eats in that very
//! second and the meal decides the answer. But one game has room for a hundred such meals or turns,
//! and the numbers are few. So each [`Goal`] is taken in order, and if no game has reached it yet,
//! one is played to reach it. That game reaches many later goals too.
//!
//! An event *decides* a game if dropping its apple or its turn changes the answer. A lost meal
//! makes the snake one cell shorter, which shows only if the game ends on the tail. So some goals
//! are out of reach:
//!
//! | never decides, or never happens | because |
//! |---|---|
//! | a turn after second 9,900, or after 100 turns | a run is at most 99 cells long, and there are at most 100 turns |
//! | a meal after second 9,800 | the loop back to the tail takes the last three turns |
//! | a meal on (1,1) | no apple lies there |
//! | the hundredth meal, and a hit on the tail at an odd length | a loop has an even number of cells |
//! | a hit on the tail below length 4, on the rest of the body below length 5, or on either before three turns | the smallest loop has four cells and three turns |
//! | heading up or down after an even number of turns, right or left after an odd number, or left before any | the snake starts heading right, and each turn swaps across for up and down |
//! | a meal with a first turn to the left, or any turn after one | that turn leads straight into the top wall |
//! | on a 2×2 board, a left turn, or a hit on the body that is not the tail | a left turn meets a wall as soon as no turn would, and four cells hold no snake of five |
//!
//! The set is built when it is first needed, in a third of a second, and is not stored. So only its
//! list of goals has to be kept right.

mod aim;
pub(crate) mod goal;
#[cfg(test)]
mod tests;
pub(crate) mod tour;

use std::collections::HashSet;
use std::sync::LazyLock;

use goal::Goal;

use super::families::Dice;
use crate::oracle::game::case::Case;
use crate::oracle::game::size::size;

/// Far more tries than the rarest goal needs.
const ATTEMPTS: usize = 100_000;

/// The same for every seed. The smallest games come first, and with them the earliest seconds.
pub(crate) static COVERING: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let goals = Vec::from_iter(Goal::all().filter(|goal| goal.is_reachable()));
    let mut missing = HashSet::from_iter(goals.iter().copied());
    let (mut games, dice) = (Vec::new(), &mut Dice::new(0, 0));
    for goal in goals {
        if missing.contains(&goal) {
            let game = (0..ATTEMPTS)
                .find_map(|_| aim::attempt(goal, dice).filter(|game| goal.is_reached_by(game)))
                .unwrap_or_else(|| panic!("no game reaches {goal:?}"));
            goal::strike_off(&game, &mut missing);
            games.push(game);
        }
    }
    games.sort_by_cached_key(size);
    games
});

/// The set is built when its first game is asked for, so a check that fails sooner does not wait.
pub(crate) fn games() -> impl Iterator<Item = Case> {
    (0..).map_while(|index| COVERING.get(index).cloned())
}
