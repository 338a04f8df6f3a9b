//! Results as text, JSON, CSV and pages. Nothing here prints or writes.

mod board;
pub(crate) mod class;
pub(crate) mod coverage;
pub(crate) mod doctor;
mod events;
pub(crate) mod exposure;
mod failure;
pub(crate) mod inert;
pub(crate) mod json;
pub(crate) mod lang;
pub(crate) mod pages;
pub(crate) mod problem;
pub(crate) mod solution;
mod style;
pub(crate) mod table;
pub(crate) mod trace;
mod words;
