//! One program on many cases, each run under limits.

pub(crate) mod executor;
pub(crate) mod observation;
pub(crate) mod parallel;
pub(crate) mod patience;
pub(crate) mod plan;
#[cfg(test)]
pub(crate) mod pretence;
pub(crate) mod settings;
pub(crate) mod sweep;
pub(crate) mod worker;
