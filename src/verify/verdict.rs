//! What one run, or a whole solution, is judged to be.

use crate::case::Case;
use crate::diagnose::Reply;
use crate::engine::solve;
use crate::process::{End, Run};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    CompileError,
    /// The tool could not judge.
    Error,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::CompileError => "CE",
            Self::Error => "ERROR",
        }
    }

    pub(super) fn is_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit | Self::OutputLimit)
    }
}

/// One run of one case.
#[derive(Clone, Debug)]
pub(super) struct Observation {
    pub case: Case,
    pub verdict: Verdict,
    pub run: Run,
    /// A hosted failure is only a suspicion until a fresh process shows it too.
    pub was_hosted: bool,
}

impl Observation {
    pub fn new(case: &Case, run: Run, was_hosted: bool) -> Self {
        let stderr = String::from_utf8_lossy(&run.stderr);
        let heap_is_full = || {
            ["OutOfMemoryError: Java heap", "heap out of memory"]
                .iter()
                .any(|text| stderr.contains(text))
        };
        let verdict = match run.end {
            End::Exited(0)
                if run.stdout.trim_ascii() == solve(case).second.to_string().as_bytes() =>
            {
                Verdict::Accepted
            }
            End::Exited(0) => Verdict::WrongAnswer,
            End::Exited(_) | End::Signalled(_) if heap_is_full() => Verdict::MemoryLimit,
            End::Exited(_) | End::Signalled(_) => Verdict::RuntimeError,
            End::OutOfTime => Verdict::TimeLimit,
            End::OutOfMemory => Verdict::MemoryLimit,
            End::TooMuchOutput => Verdict::OutputLimit,
        };
        Self { case: case.clone(), verdict, run, was_hosted }
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub fn reply(&self) -> Reply {
        if self.run.end == End::Exited(0) {
            Reply::from_output(&self.run.stdout)
        } else {
            Reply::Broken
        }
    }

    /// The same verdict, and for a crash the same signal or exit status.
    pub fn fails_like(&self, other: &Self) -> bool {
        self.verdict == other.verdict
            && (self.verdict != Verdict::RuntimeError || self.run.end == other.run.end)
    }
}
