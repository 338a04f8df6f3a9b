//! The covering set: games that between them try every number behind which a fault could hide.
//!
//! A buffer that wraps at second 512 is missed by random games, unless one eats in that very
//! second and the meal decides the answer. But one game has room for a hundred such meals or turns,
//! and the numbers are few. So each [`Goal`] is taken in order, and if no game has reached it yet,
//! one is played to reach it. That game reaches many later goals too.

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
