//! How strong a set of tests is.

pub(crate) mod exposure;
pub(crate) mod mutants;
pub(crate) mod strongest;
