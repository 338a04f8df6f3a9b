//! The cases on which a solution is judged, in order.

use std::borrow::Cow;

use crate::case::Case;
use crate::corpus;
use crate::generate::generate;

/// Earlier counterexamples, the user's tests, curated cases, then generated ones.
/// Generated cases are made on demand, so memory does not grow with their number.
pub(crate) struct Plan<'a> {
    pub earlier: &'a [Case],
    pub tests: &'a [Case],
    pub built_in: u64,
    pub seed: u64,
}

impl Plan<'_> {
    pub fn len(&self) -> u64 {
        ((self.earlier.len() + self.tests.len()) as u64).saturating_add(self.built_in)
    }

    pub fn case(&self, mut index: u64) -> Cow<'_, Case> {
        for list in [self.earlier, self.tests] {
            match index.checked_sub(list.len() as u64) {
                None => return Cow::Borrowed(&list[index as usize]),
                Some(rest) => index = rest,
            }
        }
        let curated = corpus::named();
        match index.checked_sub(curated.len() as u64) {
            None => Cow::Borrowed(&curated[index as usize].1),
            Some(index) => Cow::Owned(generate(self.seed, index)),
        }
    }
}
