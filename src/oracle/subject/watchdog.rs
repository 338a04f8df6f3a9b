//! Notices a game that takes too long or too much memory.
//!
//! A thread cannot be stopped from outside. So the watchdog can only say what it saw and end the
//! process, and the code under test runs in a process that another one has started for it.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{process, thread};

use super::Attempt;
use super::worker::spawn_or_exit;

/// How much the process may grow during one game. A right engine needs less than one.
pub(super) const MOST_MEGABYTES: usize = 256;
/// Time is counted in naps and not by the clock, so a process that was suspended has not hung.
const NAP: Duration = Duration::from_millis(10);

static THREADS: Mutex<Vec<Watch>> = Mutex::new(Vec::new());

thread_local! {
    /// Goes up as each game starts and again as it ends, so it is odd during a game.
    static COUNTER: Arc<AtomicU64> = {
        let watch = Watch::default();
        let counter = watch.counter.clone();
        THREADS.lock().expect("no watch panics").push(watch);
        counter
    };
}

/// Plays one game in sight of the watchdog. `play` must not panic.
pub(crate) fn watch<T>(play: impl FnOnce() -> T) -> T {
    let count = || COUNTER.with(|counter| counter.fetch_add(1, Relaxed));
    count();
    let result = play();
    count();
    result
}

/// Watches every thread from now on. If a game is given up, `report` hears why, and the process ends.
pub(crate) fn start(patience: Duration, report: impl FnOnce(Attempt) + Send + 'static) {
    let resident_bytes = || memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
    spawn_or_exit(move || {
        let attempt = loop {
            thread::sleep(NAP);
            let mut threads = THREADS.lock().expect("no watch panics");
            if let Some(end) = threads.iter_mut().find_map(|it| it.look(patience, resident_bytes)) {
                break end;
            }
        };
        report(attempt);
        process::exit(1);
    });
}

/// What has been seen of one thread.
#[derive(Default)]
struct Watch {
    counter: Arc<AtomicU64>,
    last_count: u64,
    /// For how long the present game has been seen, and the memory in use when it first lasted a nap.
    waited: Duration,
    memory_before: Option<usize>,
}

impl Watch {
    /// Called after each nap.
    fn look(&mut self, patience: Duration, memory: impl FnOnce() -> usize) -> Option<Attempt> {
        let count = self.counter.load(Relaxed);
        if count.is_multiple_of(2) || count != self.last_count {
            (self.last_count, self.waited, self.memory_before) = (count, Duration::ZERO, None);
            return None;
        }
        self.waited += NAP;
        let memory = memory();
        if memory > *self.memory_before.get_or_insert(memory) + (MOST_MEGABYTES << 20) {
            return Some(Attempt::EndlessAllocation);
        }
        (self.waited >= patience).then_some(Attempt::Hang(patience))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a watch makes of a thread's counter and the megabytes in use, after each nap.
    fn end_of(naps: &[(u64, usize)]) -> Option<Attempt> {
        let mut watch = Watch::default();
        naps.iter().find_map(|&(count, megabytes)| {
            watch.counter.store(count, Relaxed);
            watch.look(3 * NAP, || megabytes << 20)
        })
    }

    #[test]
    fn only_one_game_that_lasts_is_a_hang() {
        assert_eq!(end_of(&[(1, 0); 4]), Some(Attempt::Hang(3 * NAP)));
        assert_eq!(end_of(&[[(1, 0); 3], [(3, 0); 3]].concat()), None);
        assert_eq!(end_of(&[(2, 0); 9]), None);
    }

    #[test]
    fn only_growth_during_one_game_is_an_endless_allocation() {
        assert_eq!(end_of(&[(1, 900), (1, 900), (1, 1_200)]), Some(Attempt::EndlessAllocation));
        assert_eq!(end_of(&[(1, 0), (1, 0), (3, 300), (3, 300), (3, 500)]), None);
    }
}
