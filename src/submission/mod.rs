//! What was handed in, by whom, and which programs it holds.

pub(crate) mod contenders;
pub(crate) mod gather;
mod notebook;
pub(crate) mod programs;
mod role;
pub(crate) mod roster;
pub(crate) mod subject;
