//! The oracle and its fuzzer: all that builds without the feature `cli`.
//!
//! Start at `differential`, which is the whole check. Each module imports only from those above it.

pub(crate) mod phrase;

pub(crate) mod pattern;

pub(crate) mod escape;

pub(crate) mod verdict;

pub(crate) mod game;

pub(crate) mod text;

pub(crate) mod cases;

pub(crate) mod shrink;

#[cfg(feature = "proptest")]
pub(crate) mod strategy;

pub(crate) mod finding;

pub(crate) mod panics;

pub(crate) mod store;

pub(crate) mod subject;

pub(crate) mod reduction;

pub(crate) mod plant;

pub(crate) mod differential;

pub(crate) mod divergence;

pub(crate) mod check;
