//! Where cases come from, and what a set of them covers.

pub(crate) mod arbitrary;
#[cfg(any(feature = "cli", test))]
pub(crate) mod coverage;
pub(crate) mod covering;
pub(crate) mod curated;
pub(crate) mod enumerate;
pub(crate) mod families;
pub(crate) mod ladder;
pub(crate) mod mix;
pub(crate) mod situation;
#[cfg(test)]
mod tests;
pub(crate) mod walk;
