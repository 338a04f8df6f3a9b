//! What was handed in, by whom, and which programs it holds.

pub(crate) mod programs;
pub(crate) mod roster;
pub(crate) mod subject;
