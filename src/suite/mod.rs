//! How strong a set of tests is.

pub(crate) mod exposure;
