//! The situations that a set of cases has.

use crate::oracle::cases::situation::SITUATIONS;
use crate::oracle::game::case::Case;
use crate::oracle::game::facts::GameFacts;

/// A set of situations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Coverage(u128);

const _: () = assert!(SITUATIONS.len() <= u128::BITS as usize);

impl Coverage {
    pub fn of(case: &Case) -> Self {
        let mut coverage = Self::default();
        coverage.add(case);
        coverage
    }

    /// Looks only for what is missing, so a full set costs nothing to extend.
    pub fn add(&mut self, case: &Case) {
        if self.count() == SITUATIONS.len() {
            return;
        }
        let facts = GameFacts::new(case);
        for (index, situation) in SITUATIONS.iter().enumerate() {
            if !self.has(index) && (situation.holds)(&facts) {
                self.0 |= 1 << index;
            }
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}
