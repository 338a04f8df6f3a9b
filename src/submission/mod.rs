//! What was handed in, by whom, and which programs it holds.

pub(crate) mod contenders;
pub(crate) mod gather;
pub(crate) mod programs;
pub(crate) mod roster;
pub(crate) mod subject;
