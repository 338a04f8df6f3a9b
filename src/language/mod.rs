//! From a file as its author saved it to a program that can be run.

// Each imports only from those above it.
pub(crate) mod syntax;

pub(crate) mod adapt;

pub(crate) mod build;

mod definition;

mod companions;

mod languages;

mod named_files;

pub(crate) mod command;

mod rejection;

mod solution;

#[cfg(test)]
pub(crate) mod stand_in;

pub(crate) use adapt::source::{Edit, with_edits};
pub(crate) use build::toolchain::Toolchain;
pub(crate) use companions::{companions, reaches_outside};
pub(crate) use definition::{Check, Executable, Language};
pub(crate) use languages::{LANGUAGES, by_extension, called};
pub(crate) use rejection::Rejection;
pub(crate) use solution::Solution;
