//! Searches over cases. They take predicates and return values.

pub(crate) mod check;
pub(crate) mod checker;
