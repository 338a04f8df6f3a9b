//! The passes, and the order in which they are tried.

use super::{Budget, edits, replan, restart};
use crate::oracle::game::case::Case;
use crate::oracle::game::facts::GameFacts;

/// Makes a candidate from the best game, if it can. That is slow, so it waits for the edit's turn.
pub(super) type Edit = Box<dyn Fn(&GameFacts<'_>) -> Option<Case> + Send + Sync>;

pub(super) fn edit(make: impl Fn(&GameFacts<'_>) -> Option<Case> + Send + Sync + 'static) -> Edit {
    Box::new(make)
}

/// Lists the edits of one kind for a game, boldest first.
type Pass = fn(&GameFacts<'_>, Budget) -> Vec<Edit>;

/// A round is tried only when the rounds before it have nothing more to give.
pub(super) const ROUNDS: [&[(&str, Pass)]; 5] = [
    &[("curated", |_, budget| restart::curated(budget))],
    // Few edits, which take most of the size away.
    &[
        ("rings", |game, _| edits::rings(game)),
        ("drop_turns", |game, _| edits::drop_turns(game)),
        ("side", |game, _| edits::side(game)),
        ("collapse", |game, _| edits::collapse(game)),
        ("drop_apples", |game, _| edits::drop_apples(game)),
        ("endings", |game, _| replan::endings(game)),
        ("sooner", |game, _| replan::sooner(game)),
    ],
    // Many edits, of which few help.
    &[
        ("cut", |game, _| edits::cut(game)),
        ("laps", |game, _| replan::laps(game)),
        ("nearer", |game, _| replan::nearer(game)),
    ],
    // These only lower the numbers, which is wasted work until the size is settled.
    &[
        ("retime", |game, _| edits::retime(game)),
        ("move_apples", |game, _| edits::move_apples(game)),
    ],
    &[("smallest", restart::smallest), ("drawn", restart::drawn)],
];
