//! Limits on a generated case.

use std::ops::RangeInclusive;

use crate::oracle::game::case::{Case, MAX_APPLES, MAX_SIDE, MAX_TURNS, MIN_SIDE};

/// Limits on N, K and L, within the problem's own, which are the default.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// N.
    pub side: RangeInclusive<usize>,
    /// K.
    pub apples: RangeInclusive<usize>,
    /// L.
    pub turns: RangeInclusive<usize>,
}

impl Bounds {
    pub(crate) const FULL: Self = Self {
        side: MIN_SIDE as usize..=MAX_SIDE as usize,
        apples: 0..=MAX_APPLES,
        turns: 1..=MAX_TURNS,
    };

    pub(crate) fn hold(&self, case: &Case) -> bool {
        self.side.contains(&case.side().into())
            && self.apples.contains(&case.apples().len())
            && self.turns.contains(&case.turns().len())
    }

    /// The boards that have room for the apples, narrowed to `preferred` if any of those do.
    pub(super) fn sides(&self, preferred: &RangeInclusive<usize>) -> RangeInclusive<usize> {
        let low = (self.apples.start().isqrt() + 1).max(*self.side.start());
        let narrowed = low.max(*preferred.start())..=*self.side.end().min(preferred.end());
        if narrowed.is_empty() { low..=*self.side.end() } else { narrowed }
    }
}

impl Default for Bounds {
    fn default() -> Self {
        Self::FULL
    }
}
