//! The oracle and its fuzzer: all that builds without the feature `cli`.
//!
//! Start at `differential`, which is the whole check. Each module imports only from those above it.

pub(crate) mod phrase;

pub(crate) mod pattern;

#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only processes print blocks of text"))]
pub(crate) mod escape;

#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "a closure has few ways to fail"))]
pub(crate) mod verdict;

pub(crate) mod game;

pub(crate) mod text;

pub(crate) mod cases;

pub(crate) mod shrink;

#[cfg(feature = "proptest")]
pub(crate) mod strategy;

#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "a closure has few ways to fail"))]
pub(crate) mod finding;

pub(crate) mod panics;

pub(crate) mod store;

pub(crate) mod subject;

pub(crate) mod reduction;

pub(crate) mod plant;

pub(crate) mod differential;

pub(crate) mod divergence;

pub(crate) mod check;
