//! Wall time, without the time for which this process was stopped, as by Ctrl-Z or a closed lid.

use std::time::{Duration, Instant};

/// It is read every few milliseconds, so a longer gap is a pause.
const LONGEST_GAP: Duration = Duration::from_millis(250);

pub(super) struct Stopwatch {
    last_read: Instant,
    elapsed: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { last_read: Instant::now(), elapsed: Duration::ZERO }
    }

    pub fn elapsed(&mut self) -> Duration {
        self.elapsed_at(Instant::now())
    }

    fn elapsed_at(&mut self, now: Instant) -> Duration {
        self.elapsed += (now - self.last_read).min(LONGEST_GAP);
        self.last_read = now;
        self.elapsed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_counts_for_no_more_than_the_longest_gap() {
        let mut stopwatch = Stopwatch::start();
        let start = stopwatch.last_read;
        let read = [10, 30, 60_000, 60_010]
            .map(|at| stopwatch.elapsed_at(start + Duration::from_millis(at)).as_millis());
        assert_eq!(read, [10, 30, 280, 290]);
    }
}
