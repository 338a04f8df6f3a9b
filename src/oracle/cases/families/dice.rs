//! The random source of one generated case.

use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{Rng, RngExt, SeedableRng};

/// The generator is named, since `rand`'s default ones may differ between platforms.
pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// An independent stream for each index, so that any case can be made by itself.
    pub fn new(seed: u64, index: u64) -> Self {
        let stream = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(stream ^ index))
    }

    /// A value below `count`, or 0 if there is none.
    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count.max(1))
    }

    /// A value in `range`, or its start if it is empty.
    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below((range.end() + 1).saturating_sub(*range.start()))
    }

    /// Like [`Self::within`], but half of the values are the ends, where faults live.
    pub fn towards_ends(&mut self, range: RangeInclusive<usize>) -> usize {
        match self.below(4) {
            0 => *range.start(),
            1 => *range.end().max(range.start()),
            _ => self.within(range),
        }
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn pick_from<T>(&mut self, items: impl Iterator<Item = T>) -> Option<T> {
        items.choose(&mut self.0)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }
}
