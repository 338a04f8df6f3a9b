//! The program under test, as an investigation sees it.

use super::cause::Cause;
use crate::oracle::cases::families::Bounds;
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::answer;
use crate::oracle::phrase::Phrase;
use crate::oracle::shrink::{Budget, Stop};
use crate::oracle::verdict::Verdict;

/// A solution in a process, a closure in the library, or a stand-in in a test.
pub(crate) trait Program {
    /// Plays one game, as cheaply as it can. [`Stop`] ends the phase, with what it has found so far.
    fn play(&mut self, case: &Case) -> Result<Played, Stop>;

    /// Plays the game again, with no shortcut.
    fn confirm(&mut self, played: &Played) -> Result<Played, Stop> {
        self.play(&played.case)
    }

    /// Each phase may have its own allowance of time.
    fn begin(&mut self, _phase: Phase) {}

    /// It is given no case outside these.
    fn bounds(&self) -> &Bounds {
        &Bounds::FULL
    }

    fn shrinking_budget(&self) -> Budget {
        Budget::IN_PROCESS
    }

    /// The causes that take more than its answers to see, such as the line where a sanitizer stops.
    fn look_inside(&mut self, _counterexample: &Played) -> Vec<Cause> {
        Vec::new()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Climbing,
    Diagnosing,
    Shrinking,
    /// The counterexample is played several times, to see whether it always fails alike.
    Repeating,
}

/// One game, and what a program did on it.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "a closure has no output"))]
pub(crate) struct Played {
    pub case: Case,
    pub verdict: Verdict,
    pub certainty: Certainty,
    pub reply: Reply,
    /// The part of its output that was taken for the answer.
    pub answer: String,
    /// What a report sets beside the right answer: its output, or why there is none.
    pub actual: Phrase,
    pub crash: Option<Crash>,
    /// Whether it broke a limit of any kind. Such a run is slow.
    pub was_stopped: bool,
    /// The start of its standard output.
    pub stdout: Vec<u8>,
    /// Its start and its end, as text.
    pub output: String,
    pub stderr: String,
}

/// How far the verdict on a game can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Certainty {
    Certain,
    /// It was played with a shortcut that may be to blame: in a process that had played other
    /// games, or with only a part of the time limit.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "a closure has no shortcut"))]
    Unconfirmed,
    /// It was stopped before it had had its fair chance, so it has neither passed nor failed.
    CutShort,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(any(feature = "cli", test)), expect(dead_code, reason = "a closure has no output"))]
pub(crate) enum Reply {
    /// One number and nothing else.
    Number(u32),
    /// It ended normally and printed no number.
    Silent,
    /// Numbers among other output.
    Noisy,
    /// It crashed or broke a limit.
    Broken,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Crash {
    /// What two crashes share if they are alike: a signal, an exit status or the place of a panic.
    /// It is compared, and never shown.
    pub kind: String,
    /// The line of its messages that says most, or else how it ended.
    pub error: Phrase,
    pub line: Option<Line>,
}

/// A line of a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    /// In the user's file or cell.
    pub number: usize,
    /// In the copy that was built.
    pub number_in_copy: usize,
    /// Empty if the source is not at hand.
    pub code: String,
}

impl Reply {
    pub fn number(self) -> Option<u32> {
        match self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_right(self, case: &Case) -> bool {
        self == Self::Number(answer(case))
    }
}

impl Played {
    pub fn returning(case: &Case, number: u32) -> Self {
        let reply = Reply::Number(number);
        Self {
            case: case.clone(),
            verdict: if reply.is_right(case) { Verdict::Accepted } else { Verdict::WrongAnswer },
            certainty: Certainty::Certain,
            reply,
            answer: number.to_string(),
            actual: Phrase::verbatim(number.to_string()),
            crash: None,
            was_stopped: false,
            stdout: Vec::new(),
            output: String::new(),
            stderr: String::new(),
        }
    }

    /// `actual` says why there is no answer.
    pub fn broken(case: &Case, verdict: Verdict, actual: Phrase) -> Self {
        let (reply, answer) = (Reply::Broken, String::new());
        let was_stopped = verdict.is_limit();
        Self { verdict, reply, answer, actual, was_stopped, ..Self::returning(case, 0) }
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub fn failed(&self) -> bool {
        !self.passed() && self.certainty != Certainty::CutShort
    }

    /// The same verdict, and for a crash the same kind at the same line.
    pub fn fails_like(&self, other: &Self) -> bool {
        // Given more time, a loop that never ends may run out of memory or output instead.
        let is_hurried =
            |it: &Self| it.verdict == Verdict::TimeLimit && it.certainty != Certainty::Certain;
        if is_hurried(self) || is_hurried(other) {
            return self.verdict.is_limit() && other.verdict.is_limit();
        }
        let is_alike = match (&self.crash, &other.crash) {
            (Some(one), Some(other)) => one.kind == other.kind && one.line == other.line,
            _ => true,
        };
        self.verdict == other.verdict && is_alike
    }
}
