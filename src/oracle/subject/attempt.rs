//! What a subject made of one game, and the line in which one process tells another.

use std::fmt;
use std::time::Duration;

use super::watchdog::MOST_MEGABYTES;
use crate::oracle::game::outcome::Outcome;
use crate::oracle::panics::Panic;

/// Stands for a line break inside a line. It is ASCII's record separator.
const LINE_BREAK: &str = "\u{1e}";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Attempt {
    /// `words` hold all that it said: a solver's number, or an engine's whole outcome.
    Answer {
        second: u32,
        words: String,
    },
    Panic(Panic),
    /// It was given this long.
    Hang(Duration),
    EndlessAllocation,
    /// Its process ended with this status.
    Death(String),
}

impl From<u32> for Attempt {
    fn from(second: u32) -> Self {
        Self::Answer { second, words: second.to_string() }
    }
}

impl From<Outcome> for Attempt {
    fn from(Outcome { second, cause, head, body, apples_eaten }: Outcome) -> Self {
        let body: String = body.iter().map(ToString::to_string).collect();
        let words = format!(
            "second={second} cause={cause:?} head={head} apples_eaten={apples_eaten} body={body}"
        );
        Self::Answer { second, words }
    }
}

impl<T: Into<Self>> From<Result<T, Panic>> for Attempt {
    fn from(caught: Result<T, Panic>) -> Self {
        caught.map_or_else(Self::Panic, T::into)
    }
}

impl Attempt {
    pub fn second(&self) -> Option<u32> {
        match self {
            Self::Answer { second, .. } => Some(*second),
            _ => None,
        }
    }

    /// Only answers agree. Two panics are two faults.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.second().is_some() && self == other
    }

    pub fn to_line(&self) -> String {
        let line = match self {
            Self::Answer { second, words } => format!("answer\t{second}\t{words}"),
            Self::Panic(Panic { location, message }) => format!("panic\t{location}\t{message}"),
            Self::Hang(patience) => format!("hang\t{}", patience.as_millis()),
            Self::EndlessAllocation => "allocation".to_owned(),
            Self::Death(status) => format!("death\t{status}"),
        };
        line.replace('\n', LINE_BREAK)
    }

    pub fn from_line(line: &str) -> Option<Self> {
        let line = line.replace(LINE_BREAK, "\n");
        Some(match Vec::from_iter(line.splitn(3, '\t'))[..] {
            ["answer", second, words] => {
                Self::Answer { second: second.parse().ok()?, words: words.into() }
            }
            ["panic", location, message] => {
                Self::Panic(Panic { location: location.into(), message: message.into() })
            }
            ["hang", milliseconds] => Self::Hang(Duration::from_millis(milliseconds.parse().ok()?)),
            ["allocation"] => Self::EndlessAllocation,
            ["death", status] => Self::Death(status.into()),
            _ => return None,
        })
    }
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answer { words, .. } => f.write_str(words),
            Self::Panic(panic) => panic.fmt(f),
            Self::Hang(patience) => write!(f, "gave no answer within {patience:?}"),
            Self::EndlessAllocation => {
                write!(f, "took over {MOST_MEGABYTES} MB of memory, and gave no answer")
            }
            Self::Death(status) => {
                write!(f, "died, as on a stack overflow or an abort ({status})")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_attempt_is_read_as_it_was_written() {
        let panic = Panic { location: r"C:\a b.rs:1:1".into(), message: "7\tand\nmore".into() };
        for attempt in [
            7.into(),
            Attempt::Panic(panic),
            Attempt::Hang(Duration::from_millis(1_500)),
            Attempt::EndlessAllocation,
            Attempt::Death("signal: 6 (SIGABRT)".into()),
        ] {
            let line = attempt.to_line();
            assert_eq!((line.lines().count(), Attempt::from_line(&line)), (1, Some(attempt)));
        }
        assert_eq!(Attempt::from_line("answer"), None);
    }
}
