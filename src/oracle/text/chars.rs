//! What the characters and lines of typed text count as.

use std::ops::Range;

use crate::oracle::game::case::Rotation;

/// White space, and the invisible characters that web pages and joined files leave behind.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{1a}')
}

pub(super) fn is_separator(c: char) -> bool {
    matches!(c, '/' | ',' | ';')
}

/// The value of an ASCII or full-width digit.
pub(super) fn digit(c: char) -> Option<usize> {
    match c {
        '0'..='9' => Some(c as usize - '0' as usize),
        '０'..='９' => Some(c as usize - '０' as usize),
        _ => None,
    }
}

/// The turn that a word of one letter stands for, in either case and either width.
pub(super) fn rotation(word: &str) -> Option<Rotation> {
    match word {
        "L" | "l" | "Ｌ" | "ｌ" => Some(Rotation::Left),
        "D" | "d" | "Ｄ" | "ｄ" => Some(Rotation::Right),
        _ => None,
    }
}

pub(super) fn value(digits: &str) -> usize {
    digits
        .chars()
        .filter_map(digit)
        .fold(0, |sum, digit| sum.saturating_mul(10).saturating_add(digit))
}

/// The line that starts at `start`, without its ending, and the start of the next one.
pub(super) fn line_at(text: &str, start: usize) -> (Range<usize>, usize) {
    let rest = &text[start..];
    let Some((length, ending)) = rest.match_indices(['\n', '\r', '\u{2028}']).next() else {
        return (start..text.len(), text.len());
    };
    let ending = if rest[length..].starts_with("\r\n") { 2 } else { ending.len() };
    (start..start + length, start + length + ending)
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    std::iter::successors(Some(line_at(text, 0)), |&(_, next)| {
        (next < text.len()).then(|| line_at(text, next))
    })
    .map(|(line, _)| line)
}
