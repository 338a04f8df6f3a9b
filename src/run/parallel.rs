//! A parallel search whose result does not depend on the number of workers.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

/// Calls `check` on the indices in order, one thread a worker, and returns the
/// lowest index for which it gives something. Every lower index has been checked.
pub(crate) fn find_first<W: Send, T: Send>(
    indices: Range<u64>,
    workers: &mut [W],
    check: impl Fn(&mut W, u64) -> Option<T> + Sync,
) -> Option<(u64, T)> {
    assert!(!workers.is_empty(), "a search with no worker would pass anything");
    let next = AtomicU64::new(indices.start);
    let end = AtomicU64::new(indices.end);
    let work = |worker: &mut W| loop {
        let index = next.fetch_add(1, Relaxed);
        if index >= end.load(Relaxed) {
            return None;
        }
        if let Some(found) = check(worker, index) {
            end.fetch_min(index, Relaxed);
            return Some((index, found));
        }
    };
    thread::scope(|scope| {
        let threads: Vec<_> =
            workers.iter_mut().map(|worker| scope.spawn(|| work(worker))).collect();
        threads
            .into_iter()
            .filter_map(|thread| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
            .min_by_key(|&(index, _)| index)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_index_wins_for_any_number_of_workers() {
        for jobs in 1..=8 {
            let found = find_first(5..10_000, &mut vec![(); jobs], |(), index| {
                (index >= 777).then_some(-1)
            });
            assert_eq!(found, Some((777, -1)));

            let mut sums = vec![0; jobs];
            let found = find_first(5..100, &mut sums, |sum, index| {
                *sum += index;
                None::<()>
            });
            assert_eq!((found, sums.iter().sum()), (None, (5..100).sum::<u64>()));
        }
    }
}
