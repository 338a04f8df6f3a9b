//! How strong a set of tests is.

mod circumstance;
pub(crate) mod exposure;
pub(crate) mod mutants;
pub(crate) mod strongest;
