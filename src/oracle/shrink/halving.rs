//! Orders of attack that try a big step first, and then ever smaller ones.

use std::ops::Range;

/// `count`, then its half, its quarter and so on down to 1.
pub(crate) fn halvings(count: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(count), |&size| Some(size / 2)).take_while(|&size| size > 0)
}

/// Ever smaller slices of `0..count`, the later ones first.
pub(super) fn chunks(count: usize) -> impl Iterator<Item = Range<usize>> {
    halvings(count).flat_map(move |size| {
        (1..=count).rev().step_by(size).map(move |end| end.saturating_sub(size)..end)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_halve_and_start_from_the_end() {
        assert_eq!(
            Vec::from_iter(chunks(5)),
            [0..5, 3..5, 1..3, 0..1, 4..5, 3..4, 2..3, 1..2, 0..1]
        );
    }
}
