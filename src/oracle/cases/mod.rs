//! Where cases come from.

pub(crate) mod arbitrary;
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
