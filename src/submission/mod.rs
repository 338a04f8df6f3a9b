//! What was handed in, by whom, and which programs it holds.

pub(crate) mod attempts;
mod canvas;
pub(crate) mod contenders;
pub(crate) mod course_system;
pub(crate) mod entry;
pub(crate) mod file_glob;
pub(crate) mod gather;
pub(crate) mod layout;
mod notebook;
pub(crate) mod programs;
mod role;
pub(crate) mod roster;
mod students;
pub(crate) mod subject;
