//! Splits typed text into the words of cases and the remarks around them.

use std::ops::Range;

use super::label;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Digits. Values too large for any field saturate.
    Number(usize),
    /// Any other word on a line of data.
    Word,
    /// The rest of a line of data, such as `// comment` or `-> 9`.
    Remark,
    /// A whole line that is not data: a title, a rule, a fence or a labelled answer.
    Label,
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Range<usize>,
    pub line: usize,
}

/// A position in the text. It is cheap to clone, which is how readers look ahead.
#[derive(Clone)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    /// What is left of the current line.
    rest: Range<usize>,
    next_line: usize,
    line: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: 0..0, next_line: 0, line: 0 }
    }

    pub fn next(&mut self) -> Token<'a> {
        loop {
            let rest = self.text[self.rest.clone()].trim_start_matches(is_blank);
            self.rest.start = self.rest.end - rest.len();
            if ["#", "//", "->", "=>", "→"].iter().any(|mark| rest.starts_with(mark)) {
                return self.take(Kind::Remark, rest.len());
            } else if rest.starts_with(is_separator) {
                self.rest.start += 1;
            } else if !rest.is_empty() {
                return self.take_word(rest);
            } else if self.next_line >= self.text.len() {
                let end = self.text.trim_end().len();
                return Token { kind: Kind::End, text: "", span: end..end, line: self.line + 1 };
            } else {
                (self.rest, self.next_line) = line_at(self.text, self.next_line);
                self.line += 1;
                let line = &self.text[self.rest.clone()];
                match label::data_start(line) {
                    Some(start) => self.rest.start += start,
                    None => return self.take(Kind::Label, line.len()),
                }
            }
        }
    }

    /// The next token that is not a remark.
    pub fn next_in_case(&mut self) -> Token<'a> {
        loop {
            let token = self.next();
            if token.kind != Kind::Remark {
                return token;
            }
        }
    }

    pub fn peek(&self) -> Token<'a> {
        self.clone().next()
    }

    pub fn peek_in_case(&self) -> Token<'a> {
        self.clone().next_in_case()
    }

    fn take_word(&mut self, rest: &str) -> Token<'a> {
        let word = rest.split(|c| is_blank(c) || is_separator(c)).next().unwrap_or_default();
        let suffix = word.trim_start_matches(|c| digit(c).is_some());
        let digits = &word[..word.len() - suffix.len()];
        // "3D" is a time and a letter with no space between them.
        if !digits.is_empty() && matches!(suffix, "" | "L" | "l" | "D" | "d") {
            self.take(Kind::Number(value(digits)), digits.len())
        } else {
            self.take(Kind::Word, word.len())
        }
    }

    fn take(&mut self, kind: Kind, length: usize) -> Token<'a> {
        let span = self.rest.start..self.rest.start + length;
        self.rest.start = span.end;
        Token { kind, text: &self.text[span.clone()], span, line: self.line }
    }
}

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

pub(super) fn value(digits: &str) -> usize {
    digits
        .chars()
        .filter_map(digit)
        .fold(0, |sum, digit| sum.saturating_mul(10).saturating_add(digit))
}

/// The line that starts at `start`, without its ending, and the start of the next one.
fn line_at(text: &str, start: usize) -> (Range<usize>, usize) {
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
