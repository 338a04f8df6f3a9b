//! The engine that the generators, the shrinker and the reader ask how a game ends.
//!
//! That engine may be the one with the bug. So they all ask through this one place, where the
//! differential check can watch the engine while games are made, and put another in its place
//! while its repro is shrunk.

use std::cell::Cell;

use super::case::Case;
use super::engine::Engine;
use super::outcome::Outcome;

pub(crate) type Adviser = fn(&Case) -> Outcome;

thread_local! {
    // The quickest engine on long games, of which a generator may ask about thousands.
    static ADVISER: Cell<Adviser> = Cell::new(|case| Engine::Stride.play(case));
}

pub(crate) fn outcome(case: &Case) -> Outcome {
    ADVISER.get()(case)
}

/// From now on, `adviser` answers the questions of this thread.
pub(crate) fn appoint(adviser: Adviser) {
    ADVISER.set(adviser);
}
