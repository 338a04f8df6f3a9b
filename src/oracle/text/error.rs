//! Where and why a text is not a case.

use std::ops::Range;

use super::chars::lines;
use crate::oracle::phrase::Phrase;

/// Text that cannot be read as a case, with the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {}{}", .details.cause.en, .details.hint.as_ref().map_or(String::new(), |hint| format!(" ({})", hint.en)))]
pub struct ParseError {
    line: usize,
    column: usize,
    pub(crate) details: Box<Details>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Details {
    pub cause: Phrase,
    pub hint: Option<Phrase>,
    /// The offending line, cut to the part around `highlight`.
    pub excerpt: String,
    /// A byte range of `excerpt`.
    pub highlight: Range<usize>,
}

impl ParseError {
    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

/// A fault at a byte range. Finding its line takes a scan of the text, so that
/// waits until the fault is known to be final.
#[derive(Debug)]
pub(super) struct Fault {
    pub span: Range<usize>,
    pub cause: Phrase,
    pub hint: Option<Phrase>,
}

impl Fault {
    pub fn new(span: Range<usize>, cause: Phrase) -> Self {
        Self { span, cause, hint: None }
    }

    pub fn hint(self, hint: Phrase) -> Self {
        Self { hint: Some(hint), ..self }
    }

    pub fn locate(self, text: &str) -> ParseError {
        const CONTEXT: usize = 40;
        let at = self.span.start;
        let (index, line) = lines(text)
            .enumerate()
            .take_while(|(_, line)| line.start <= at)
            .last()
            .unwrap_or_default();
        let (before, after) = text[line.clone()].split_at(at.min(line.end) - line.start);
        let column = before.chars().count();

        let mut excerpt: String = before.chars().skip(column.saturating_sub(CONTEXT)).collect();
        let start = excerpt.len();
        excerpt.extend(after.chars().take(CONTEXT));
        let highlight = start..excerpt.len().min(start + self.span.len());
        let details = Details { cause: self.cause, hint: self.hint, excerpt, highlight };
        ParseError { line: index + 1, column: column + 1, details: Box::new(details) }
    }
}
