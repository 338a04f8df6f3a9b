//! Parallel loops whose results do not depend on the number of workers.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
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
    let count = workers.len();
    let idle = Mutex::new(workers.iter_mut());
    let lane = || {
        let worker = idle.lock().unwrap_or_else(PoisonError::into_inner).next();
        work(worker?)
    };
    thread::scope(|scope| {
        // If the system refuses a thread, the others do its share, or else this one does it all.
        let start = |_| thread::Builder::new().spawn_scoped(scope, lane).ok();
        let threads: Vec<_> = (0..count).map_while(start).collect();
        if threads.is_empty() {
            return lane();
        }
        threads
            .into_iter()
            .filter_map(|thread| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
            .min_by_key(|&(index, _)| index)
    })
}

/// Calls `work` on the indices, one thread a worker, and hands the results to `take` in order of
/// index, each as soon as those before it are done. It ends when `take` breaks or fails.
pub(crate) fn map_in_order<W: Send, T: Send, E: Send>(
    indices: Range<u64>,
    workers: &mut [W],
    work: impl Fn(&mut W, u64) -> T + Sync,
    take: impl FnMut(T) -> Result<ControlFlow<()>, E> + Send,
) -> Result<(), E> {
    let queue =
        Mutex::new(Queue { next: indices.start, early: BTreeMap::new(), take, has_ended: false });
    let end = find_first(indices, workers, |worker, index| {
        let result = work(worker, index);
        queue.lock().unwrap_or_else(PoisonError::into_inner).add(index, result)
    });
    end.map_or(Ok(()), |(_, ended)| ended)
}

/// Holds the results that came before their turn.
struct Queue<T, F> {
    next: u64,
    early: BTreeMap<u64, T>,
    take: F,
    has_ended: bool,
}

impl<T, E, F: FnMut(T) -> Result<ControlFlow<()>, E>> Queue<T, F> {
    /// `Some` if this ends the loop.
    fn add(&mut self, index: u64, result: T) -> Option<Result<(), E>> {
        self.early.insert(index, result);
        while !self.has_ended
            && let Some(result) = self.early.remove(&self.next)
        {
            self.next += 1;
            let taken = (self.take)(result);
            if !matches!(taken, Ok(ControlFlow::Continue(()))) {
                self.has_ended = true;
                return Some(taken.map(drop));
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_are_taken_in_order_up_to_a_break_or_an_error() {
        for jobs in 1..=8 {
            for ending in [Ok(ControlFlow::Break(())), Err("full")] {
                let mut taken = Vec::new();
                let take = |double| {
                    taken.push(double);
                    if double == 1_000 { ending } else { Ok(ControlFlow::Continue(())) }
                };
                let ended = map_in_order(5..9_000, &mut vec![(); jobs], |(), i| 2 * i, take);
                assert_eq!(ended, ending.map(drop));
                assert_eq!(taken, Vec::from_iter((10..=1_000).step_by(2)));
            }
        }
    }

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
