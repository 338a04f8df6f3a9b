//! What a run may use, and how it went.

use std::sync::LazyLock;
use std::time::Duration;

/// The most bytes that a solution may hold in its scratch folder, and again in files without a name.
pub(crate) const MOST_IN_FILES: u64 = 64 << 20;
pub(crate) const MOST_THREADS: usize = 1_024;

/// The most processes that a run may have at once. A pool of workers starts one for each core.
pub(crate) fn most_processes() -> usize {
    const ON_A_SMALL_MACHINE: usize = 64;
    static CORES: LazyLock<usize> = LazyLock::new(super::sys::cores);
    ON_A_SMALL_MACHINE.max(2 * *CORES)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub cpu: Duration,
    /// The backstop for a program that waits instead of computing.
    pub wall: Duration,
    /// Resident memory, in bytes.
    pub memory: u64,
    /// The bytes in its scratch folder, and again those in files without a name.
    pub files: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    /// `None` if the system would not say.
    pub cpu: Option<Duration>,
    /// Resident bytes.
    pub memory: u64,
    pub processes: usize,
    pub threads: usize,
    /// The bytes in its scratch folder.
    pub files: u64,
    /// The bytes in open files that are in no folder.
    pub nameless_files: u64,
    /// Whether it is running or waiting for a core, and not asleep. Only Linux tells.
    pub is_runnable: bool,
}

impl Limits {
    /// These limits cut down to about `time`. Going over them is a suspicion, not a verdict.
    pub fn shortened(self, time: Duration) -> Self {
        Self { cpu: self.cpu.min(time), wall: self.wall.min(time + time / 2), ..self }
    }

    pub fn lengthened(self, time: Duration) -> Self {
        Self { cpu: self.cpu + time, wall: self.wall + time, ..self }
    }

    pub(super) fn broken_by(self, usage: Usage, elapsed: Duration) -> Option<End> {
        /// A program that gets this share of a core is computing, and on a busy machine needs longer.
        const COMPUTING: u32 = 20;
        const PATIENCE_WHILE_COMPUTING: u32 = 4;
        /// A busy machine can keep a program from a core for longer than a short limit lasts.
        const LEAST_WHILE_RUNNABLE: Duration = Duration::from_secs(5);
        let cpu = usage.cpu.unwrap_or(elapsed);
        let patience = if cpu * COMPUTING > elapsed { PATIENCE_WHILE_COMPUTING } else { 1 };
        let mut wall = self.wall * patience;
        if usage.is_runnable {
            wall = wall.max(LEAST_WHILE_RUNNABLE);
        }
        if usage.processes > most_processes() || usage.threads > MOST_THREADS {
            Some(End::TooManyProcesses)
        } else if usage.memory > self.memory {
            Some(End::OutOfMemory)
        } else if usage.nameless_files > self.files {
            Some(End::TooMuchInNamelessFiles)
        } else if usage.files > self.files {
            Some(End::TooMuchInFiles)
        } else if cpu > self.cpu || elapsed > wall {
            Some(End::OutOfTime)
        } else {
            None
        }
    }
}

/// Why waiting for a process stopped.
pub(crate) enum Wake {
    Running,
    Replied(u8),
    Ended,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Exited(i32),
    /// The system ended it, with a code that only [`super::crash_name`] can read.
    Crashed(i32),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
    TooManyProcesses,
    TooMuchInFiles,
    TooMuchInNamelessFiles,
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub end: End,
    pub stdout: Vec<u8>,
    /// The start and the end of standard error.
    pub stderr: Vec<u8>,
    pub wall: Duration,
    /// `None` in a resident runner, or if the system would not say.
    pub cpu: Option<Duration>,
    /// Whether a fresh process took no byte from the standard input that it was handed.
    pub left_input_unread: bool,
}

impl Run {
    /// Whether it broke a limit of any kind. Such a run is slow.
    pub fn was_stopped(&self) -> bool {
        !matches!(self.end, End::Exited(_) | End::Crashed(_))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_accounting_wall_time_stands_in_for_cpu_time() {
        let second = Duration::from_secs(1);
        let limits = Limits { cpu: second, wall: 3 * second, memory: 100, files: 0 };
        let end = |cpu, elapsed| limits.broken_by(Usage { cpu, ..Usage::default() }, elapsed);
        assert_eq!([end(None, second), end(Some(second / 100), 2 * second)], [None; 2]);
        assert_eq!(
            [end(None, 2 * second), end(Some(second / 100), 4 * second)],
            [Some(End::OutOfTime); 2]
        );
    }

    #[test]
    fn a_short_limit_ends_a_program_that_sleeps_but_not_one_that_waits_for_a_core() {
        let moment = Duration::from_millis(50);
        let limits = Limits { cpu: moment, wall: moment, memory: 0, files: 0 };
        let end = |is_runnable, seconds| {
            let usage = Usage { cpu: Some(Duration::ZERO), is_runnable, ..Usage::default() };
            limits.broken_by(usage, Duration::from_secs(seconds))
        };
        let timeout = Some(End::OutOfTime);
        assert_eq!([end(false, 1), end(true, 1), end(true, 6)], [timeout, None, timeout]);
    }

    #[test]
    fn each_bound_may_be_reached_but_not_passed() {
        let limits = Limits { cpu: Duration::MAX, wall: Duration::ZERO, memory: 0, files: 100 };
        let processes = most_processes();
        let full = Usage {
            processes,
            threads: MOST_THREADS,
            files: 100,
            nameless_files: 100,
            ..Usage::default()
        };
        for (usage, end) in [
            (full, None),
            (Usage { processes: processes + 1, ..full }, Some(End::TooManyProcesses)),
            (Usage { threads: MOST_THREADS + 1, ..full }, Some(End::TooManyProcesses)),
            (Usage { files: 101, ..full }, Some(End::TooMuchInFiles)),
            (Usage { nameless_files: 101, ..full }, Some(End::TooMuchInNamelessFiles)),
        ] {
            assert_eq!(limits.broken_by(usage, Duration::ZERO), end);
        }
    }
}
