//! How long a candidate may take on a light case. Many never end, so it must be short.

use std::time::Duration;

use crate::error::Result;
use crate::run::patience::FIRST_PATIENCE;

const LEAST_TIME: Duration = Duration::from_millis(20);
/// Enough to use up the interpreters that a runner started ahead of need.
const CASES_TIMED: usize = 3;
const MARGIN: u32 = 5;

/// What a program costs before it does any work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct CandidateTimeout {
    /// To start and play a short game.
    start_up: Duration,
    /// To play another. Where there is no fork, that starts an interpreter.
    next_case: Duration,
}

impl CandidateTimeout {
    /// For a program that cannot be timed.
    pub fn slow() -> Self {
        Self { start_up: FIRST_PATIENCE / 4, next_case: Duration::ZERO }
    }

    /// `time_a_case` gives `None` if the program did not finish it.
    pub fn measure(mut time_a_case: impl FnMut() -> Result<Option<Duration>>) -> Result<Self> {
        let Some(start_up) = time_a_case()? else { return Ok(Self::slow()) };
        let mut next_case = Duration::ZERO;
        for _ in 0..CASES_TIMED {
            let Some(time) = time_a_case()? else { return Ok(Self::slow()) };
            next_case = next_case.max(time);
        }
        Ok(Self { start_up, next_case })
    }

    /// A runner's start must not count against the candidate.
    pub fn cpu_limit(self, starts_a_runner: bool) -> Duration {
        let limit = LEAST_TIME.max(self.start_up / 2).max(self.next_case * MARGIN);
        if starts_a_runner { limit + self.start_up } else { limit }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timeout(milliseconds: &[u64]) -> CandidateTimeout {
        let mut times = milliseconds.iter().map(|&time| Duration::from_millis(time));
        CandidateTimeout::measure(|| Ok(times.next())).unwrap()
    }

    #[test]
    fn the_limit_leaves_room_for_what_the_runner_itself_costs() {
        let limits =
            |times| [false, true].map(|starts| timeout(times).cpu_limit(starts).as_millis());
        assert_eq!(limits(&[20, 1, 1, 1]), [20, 40], "a fork");
        assert_eq!(limits(&[200, 5, 3, 2]), [100, 300], "a JVM");
        assert_eq!(limits(&[200, 10, 90, 60]), [450, 650], "an interpreter for each case");
    }

    #[test]
    fn a_runner_that_fails_is_taken_for_slow() {
        assert_eq!([timeout(&[]), timeout(&[20, 1])], [CandidateTimeout::slow(); 2]);
    }
}
