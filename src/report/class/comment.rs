//! The line of feedback that goes beside a mark in a gradebook.

use std::sync::LazyLock;

use regex::{Regex, escape};

use super::{Row, numbered_step};
use crate::judge::mark::Mark;
use crate::judge::mark::habit::Habit;
use crate::oracle::cases::ladder::STEPS;
use crate::oracle::finding::cause::Cause;
use crate::oracle::game::misreading::Misreading;
use crate::oracle::phrase::{Phrase, phrase};
use crate::oracle::verdict::Verdict;
use crate::report::{mark, words};

/// It quotes nothing of the student's, which Moodle would show as markup.
pub(crate) fn comment(row: &Row, Mark { passed, of }: Mark) -> Phrase {
    let count = phrase!("{passed} of {of} tests", "테스트 {of}개 중 {passed}개 통과");
    let mut parts = vec![count, words::verdict(row.verdict)];
    parts.extend(row.habits.iter().copied().map(mark::habit));
    parts.extend(row.step_to_mend.map(first_to_fail));
    let misreadings = row.faults.iter().filter(|fault| fault.is_a_misreading());
    parts.extend(misreadings.map(|fault| Phrase::verbatim(&fault.words)));
    Phrase::join(parts, "; ")
}

fn first_to_fail(step: usize) -> Phrase {
    phrase!("first to fail: {step}", "처음 막힌 곳: {step}", step = numbered_step(step))
}

/// Matches a comment from an earlier run, and none of the teacher's own words round it. A gradebook
/// may still hold one that counts steps.
pub(crate) static EARLIER_COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    let mut parts = Vec::from_iter(Verdict::ALL.map(words::verdict));
    parts.extend(Habit::ALL.map(mark::habit));
    parts.extend((0..STEPS.len()).map(first_to_fail));
    parts.extend(Misreading::ALL.iter().filter_map(|&it| Cause::Misreading(it).summary()));
    let mut parts = Vec::from_iter(parts.iter().flat_map(|part| [&part.en, &part.ko]));
    // Of two that start alike, the longer must be tried first.
    parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
    let parts = Vec::from_iter(parts.into_iter().map(|part| escape(part))).join("|");
    let count = r"\d+ of \d+ (?:tests|steps)|(?:테스트 )?\d+(?:개|단계) 중 \d+(?:개|단계) 통과";
    Regex::new(&format!("(?:{count})(?:; (?:{parts}))+")).expect("every part is escaped")
});
