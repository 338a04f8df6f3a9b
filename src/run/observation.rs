//! One run of one case.

use crate::language::LANGUAGES;
use crate::oracle::finding::program::Reply;
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::solve;
use crate::oracle::verdict::Verdict;
use crate::process::{End, Run};

/// Where in its output a program's answer is looked for. Only `Exact` decides a verdict:
/// the others look behind debug output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    Exact,
    LastLine,
    /// The last number before this many others, which belong to a closing message.
    LastNumber(usize),
    FirstNumber,
}

impl Reading {
    pub const LAST_NUMBER: Self = Self::LastNumber(0);

    /// The part of `output` that is taken for the answer.
    pub fn answer_in(self, output: &[u8]) -> &[u8] {
        let output = output.trim_ascii();
        let part = match self {
            Self::Exact => Some(output),
            Self::LastLine => output.rsplit(|&byte| byte == b'\n').next().map(<[u8]>::trim_ascii),
            Self::LastNumber(others) => whole_numbers(output).nth_back(others),
            Self::FirstNumber => whole_numbers(output).next(),
        };
        part.unwrap_or_default()
    }

    pub fn reply(self, output: &[u8]) -> Reply {
        let answer = self.answer_in(output);
        match parsed(answer) {
            Some(number) if answer == number.to_string().as_bytes() => Reply::Number(number),
            _ if answer.iter().any(u8::is_ascii_digit) => Reply::Noisy,
            _ => Reply::Silent,
        }
    }
}

/// `9.0` gives `9`. A fraction, such as a time that was measured, gives nothing.
pub(crate) fn whole_numbers(output: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    let words = output.split(|byte| !byte.is_ascii_digit() && !b".-".contains(byte));
    words.filter_map(|mut word| {
        // Dots and dashes round a number are decoration, but a single dash before it is its sign.
        if word.starts_with(b"--") || word.starts_with(b"..") {
            word = &word[word.iter().position(u8::is_ascii_digit)?..];
        }
        let word = &word[..=word.iter().rposition(u8::is_ascii_digit)?];
        let point = word.iter().position(|&byte| byte == b'.').unwrap_or(word.len());
        let is_whole = word[point..].iter().skip(1).all(|&digit| digit == b'0');
        (is_whole && point > 0).then_some(&word[..point])
    })
}

fn parsed(digits: &[u8]) -> Option<u32> {
    std::str::from_utf8(digits).ok()?.parse().ok()
}

#[derive(Clone, Debug)]
pub(crate) struct Observation {
    pub case: Case,
    pub verdict: Verdict,
    pub reply: Reply,
    pub run: Run,
    /// A failure in a resident runner is only a suspicion until a fresh process shows it too.
    pub was_resident: bool,
}

impl Observation {
    pub fn new(case: &Case, run: Run, reading: Reading, was_resident: bool) -> Self {
        let heap_is_full = || {
            let stderr = String::from_utf8_lossy(&run.stderr);
            LANGUAGES
                .iter()
                .filter_map(|language| language.out_of_memory_message())
                .any(|text| stderr.contains(text))
        };
        let reply =
            if run.end == End::Exited(0) { reading.reply(&run.stdout) } else { Reply::Broken };
        let verdict = match run.end {
            End::Exited(0) if reply == Reply::Number(solve(case).second) => Verdict::Accepted,
            End::Exited(0) => Verdict::WrongAnswer,
            End::Exited(_) | End::Crashed(_) if heap_is_full() => Verdict::MemoryLimit,
            End::Exited(_) | End::Crashed(_) | End::TooManyProcesses => Verdict::RuntimeError,
            End::OutOfTime => Verdict::TimeLimit,
            End::OutOfMemory | End::TooMuchInNamelessFiles => Verdict::MemoryLimit,
            End::TooMuchOutput | End::TooMuchInFiles => Verdict::OutputLimit,
        };
        Self { case: case.clone(), verdict, reply, run, was_resident }
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// The same verdict, and for a crash the same signal or exit status.
    pub fn fails_like(&self, other: &Self) -> bool {
        self.verdict == other.verdict
            && (self.verdict != Verdict::RuntimeError || self.run.end == other.run.end)
    }

    pub fn stderr(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.run.stderr)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_keep_their_sign_and_lose_their_decoration() {
        let output = b"n=1, 2.00 s... -3 ---4--- 0.5 .6 ...7 v8.1.2 9.";
        let numbers = Vec::from_iter(whole_numbers(output).map(String::from_utf8_lossy));
        assert_eq!(numbers, ["1", "2", "-3", "4", "7", "9"]);
    }
}
