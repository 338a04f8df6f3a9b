//! What the user asked for, and what the user is told while waiting.

use std::path::PathBuf;
use std::time::Duration;

use crate::language::{Language, Solution};
use crate::process::{Confinement, Limits, MOST_IN_FILES, Shortages};

/// A command may be in any language, so it gets a generous allowance.
const COMMAND_SECONDS: u64 = 5;
const COMMAND_MEGABYTES: u64 = 640;
/// How much longer than its CPU limit a program may wait.
const WAITING: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub jobs: usize,
    pub is_cold: bool,
    pub is_strict: bool,
    pub confinement: Confinement,
    /// What this machine cannot give that the judge would.
    pub shortages: Shortages,
    pub sanitizes: bool,
    /// Whether a mark is asked for. It comes with the steps, even if no built-in case is run.
    pub marks: bool,
    /// Whether reports also show the tests behind the mark.
    pub shows_score: bool,
    /// How long to go on looking for a failure, counted from the start.
    pub duration: Option<Duration>,
    /// Whether a student whose programs earn different marks gets the best.
    pub takes_best: bool,
    /// How many times the usual budget a search for a fix gets. With 0, none is made.
    pub fix_effort: u64,
    pub language: Option<&'static dyn Language>,
    pub compiler: Option<PathBuf>,
    /// Which of several programs in one file, counted from 1.
    pub program: Option<usize>,
    /// Which of them is judged in place of the last. Unlike `program`, it leaves open how a
    /// notebook's cells are grouped.
    pub draft: Option<usize>,
    pub time_limit: Option<Duration>,
    /// In MB.
    pub memory_limit: Option<u64>,
}

impl Settings {
    pub(crate) fn limits(&self, solution: Option<&Solution>) -> Limits {
        let seconds =
            solution.map_or(COMMAND_SECONDS, |solution| solution.language.profile().seconds);
        let megabytes = solution
            .map_or(self.memory_limit.unwrap_or(COMMAND_MEGABYTES), |solution| solution.megabytes);
        let cpu = self.time_limit.unwrap_or(Duration::from_secs(seconds));
        Limits { cpu, wall: cpu + WAITING, memory: megabytes << 20, files: MOST_IN_FILES }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Stage {
    Judging {
        done: u64,
        of: u64,
    },
    Covering {
        done: u64,
        of: u64,
    },
    /// `done` and `of` are seconds.
    Fresh {
        games: u64,
        done: u64,
        of: u64,
    },
    /// One game gets the whole time limit, which is this long.
    Waiting(Duration),
    Shrinking,
    Diagnosing,
    Sanitizing,
    Scoring,
    Fixing {
        done: u64,
        of: u64,
    },
    Proving,
}

pub(crate) type Progress<'a> = &'a (dyn Fn(Stage) + Sync);
