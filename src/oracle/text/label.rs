//! The lines that people put around cases: titles, rules, fences and answers.

use super::chars::{digit, is_blank, is_separator, rotation, value};
use crate::oracle::pattern::pattern;

/// What a line that is not data says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    /// A rule or a code fence.
    Decoration,
    Title,
    /// Announces an answer on a later line. In "output 2" the number is either
    /// an ordinal or the answer itself; what follows decides.
    AnswerHeading(Option<usize>),
    /// Announces what some program printed, which is no claim about the game.
    OutputHeading,
    Answer(usize),
    /// "# 2": a case's number or its answer.
    Numbered(usize),
    /// Holds a turn, so it is a damaged case and must not be skipped.
    Damaged,
}

const INPUT_PREFIX: &str = r"^\s*(?i:input|in|입력)\s*[:=]\s*";
const TURN: &str = concat!(
    r"[0-9][^0-9].*[0-9][\s,]+[LDld](?-u:\b)",
    r"|^[[:^word:]]*[0-9]+[[:^word:]]+[LDld][[:^word:]]*$",
    r"|[0-9][\s,]+[[:^word:]]?[LD]([[:^word:]]|$).*[0-9]",
    r"|[0-9],\s*[[:^word:]][LD][[:^word:]]",
);
const ANSWER_WORD: &str =
    r"(?i-u:\b(ans(wer)?s?|out(put)?s?|expect(ed)?|result|correct)(\b|\d))|답|출력|결과|기[대댓]";
const SOMEONES_OUTPUT: &str =
    r"(?i-u:\b(wrong|my|actual|got)\b)|오답|(^|\s)(내|제|나의|틀린|실제)\s";
const STATED: &str = r"(?:[:=>→]|^\s*#[0-9]+\s)[\s*`]*([0-9]+)\s*(?:초|s|sec|seconds)?[\s*`.)]*$";
const LAST_NUMBER: &str = r"([0-9]+)\s*(?:초|s|sec|seconds)?[\s*`.)]*$";
const SECONDS: &str = r"^[[:^word:]]*([0-9]+)\s*(?:초|seconds)\s*$";
const NUMBERED: &str = r"^\s*(?:#+|//)\s*([0-9]+)\s*$";

/// Where the data on `line` starts, or `None` if the line is a label.
pub(super) fn data_start(line: &str) -> Option<usize> {
    let trimmed = line.trim_start_matches(is_blank);
    let after_digits = trimmed.trim_start_matches(|c| digit(c).is_some());
    if after_digits.len() < trimmed.len() {
        return (!is_numbered_title(after_digits)).then_some(0);
    }
    let mut words =
        trimmed.split(|c| is_blank(c) || is_separator(c)).filter(|word| !word.is_empty());
    let starts_with_turn_letter = words.next().and_then(rotation).is_some();
    if trimmed.is_empty() || starts_with_turn_letter && words.next().is_none_or(starts_with_digit) {
        return Some(0);
    }
    pattern(INPUT_PREFIX)
        .find(line)
        .map(|prefix| prefix.end())
        .filter(|&end| starts_with_digit(&line[end..]))
}

fn starts_with_digit(text: &str) -> bool {
    text.chars().next().and_then(digit).is_some()
}

/// Whether a leading number goes on as in "1.", "2)", "3번 반례" or "3190 Snake".
fn is_numbered_title(after_digits: &str) -> bool {
    if let Some(rest) = after_digits.strip_prefix(['.', ')', ':']) {
        return !starts_with_digit(rest);
    }
    let rest = after_digits.trim_start_matches(is_blank);
    let word: String = rest.chars().take_while(|c| c.is_alphabetic()).take(6).collect();
    let names_a_turn = ["left", "right", "down", "왼쪽", "오른쪽", "ㅇ", "ㅣ"]
        .contains(&word.to_lowercase().as_str());
    word.len() > 2 && !names_a_turn && rotation(&word).is_none()
}

pub(super) fn classify(line: &str) -> Label {
    if !line.contains(char::is_alphanumeric)
        || line.trim_start().starts_with("```") && !line.contains(' ')
    {
        return Label::Decoration;
    }
    let number = |source| pattern(source).captures(line).map(|found| value(&found[1]));
    if pattern(TURN).is_match(line) {
        Label::Damaged
    } else if let Some(number) = number(NUMBERED) {
        Label::Numbered(number)
    } else if pattern(SOMEONES_OUTPUT).is_match(line) {
        Label::OutputHeading
    } else if pattern(ANSWER_WORD).is_match(line) {
        number(STATED).map_or_else(|| Label::AnswerHeading(number(LAST_NUMBER)), Label::Answer)
    } else {
        // With no word to say so, only an arrow or the like marks an answer: "-> 21", not "=== 2 ===".
        let stated = if line.contains(char::is_alphabetic) { None } else { number(STATED) };
        stated.or_else(|| number(SECONDS)).map_or(Label::Title, Label::Answer)
    }
}
