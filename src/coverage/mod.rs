//! What a case exercises, measured from its game, and the games that leave nothing out.

pub(crate) mod combination;
pub(crate) mod exhaustive;
pub(crate) mod fresh;
pub(crate) mod positions;
pub(crate) mod situations;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

/// Few of `candidates` that between them have all that any has, in their order.
/// Of two that add as much, the earlier is taken.
pub(crate) fn pick_cover<C, T: Ord + Copy>(
    candidates: impl Iterator<Item = (C, BTreeSet<T>)>,
) -> Vec<C> {
    let (cases, mut gains): (Vec<_>, Vec<_>) = candidates.unzip();
    let mut picked = BTreeSet::new();
    while let Some(best) = (0..gains.len()).rev().max_by_key(|&index| gains[index].len())
        && !gains[best].is_empty()
    {
        picked.insert(best);
        let covered = std::mem::take(&mut gains[best]);
        gains.iter_mut().for_each(|gain| gain.retain(|item| !covered.contains(item)));
    }
    cases
        .into_iter()
        .enumerate()
        .filter(|(index, _)| picked.contains(index))
        .map(|(_, case)| case)
        .collect()
}
