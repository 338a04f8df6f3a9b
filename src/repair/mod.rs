//! Edits to a program: to find a fix, and to make mutants that measure a set of tests.

pub(crate) mod edits;
pub(crate) mod fix;
pub(crate) mod suite;
