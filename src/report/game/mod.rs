//! A game as text: its board, and what happens in each second.

pub(super) mod board;
pub(super) mod events;
pub(crate) mod trace;
