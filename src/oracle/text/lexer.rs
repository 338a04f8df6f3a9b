//! Splits typed text into the words of cases and the remarks around them.

use std::ops::Range;

use super::chars::{digit, is_blank, is_separator, line_at, rotation, value};
use super::label;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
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
    pub kind: TokenKind,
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
                return self.take(TokenKind::Remark, rest.len());
            } else if rest.starts_with(is_separator) {
                self.rest.start += 1;
            } else if !rest.is_empty() {
                return self.take_word(rest);
            } else if self.next_line >= self.text.len() {
                let end = self.text.trim_end().len();
                return Token {
                    kind: TokenKind::End,
                    text: "",
                    span: end..end,
                    line: self.line + 1,
                };
            } else {
                (self.rest, self.next_line) = line_at(self.text, self.next_line);
                self.line += 1;
                let line = &self.text[self.rest.clone()];
                match label::data_start(line) {
                    Some(start) => self.rest.start += start,
                    None => return self.take(TokenKind::Label, line.len()),
                }
            }
        }
    }

    /// The next token that is not a remark.
    pub fn next_in_case(&mut self) -> Token<'a> {
        loop {
            let token = self.next();
            if token.kind != TokenKind::Remark {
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
        if !digits.is_empty() && (suffix.is_empty() || rotation(suffix).is_some()) {
            self.take(TokenKind::Number(value(digits)), digits.len())
        } else {
            self.take(TokenKind::Word, word.len())
        }
    }

    fn take(&mut self, kind: TokenKind, length: usize) -> Token<'a> {
        let span = self.rest.start..self.rest.start + length;
        self.rest.start = span.end;
        Token { kind, text: &self.text[span.clone()], span, line: self.line }
    }
}
