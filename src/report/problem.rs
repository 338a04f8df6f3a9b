//! Errors and warnings for the terminal.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::lang::Lang;
use super::quote;
use super::style::{BAD, CAUTION, paint};
use crate::error::Error;
use crate::oracle::escape;
use crate::oracle::phrase::{Phrase, phrase};

pub(crate) fn warning(message: &Phrase, lang: Lang) -> String {
    format!(
        "{} {}",
        paint(CAUTION, phrase!("warning:", "경고:").get(lang)),
        escape::line(message.get(lang))
    )
}

pub(crate) fn error(error: &Error, lang: Lang) -> String {
    let title = phrase!("error", "오류");
    let message = quote::block(error.message().get(lang), 12, 4);
    let Error::Parse { error, .. } = error else {
        return format!("{} {}", paint(BAD, format!("{}:", title.get(lang))), message.trim_start());
    };
    // One byte for one byte, so that the highlight stays in place.
    let blank =
        |c: char| if escape::is_active(c) { " ".repeat(c.len_utf8()) } else { c.to_string() };
    let excerpt: String = error.details.excerpt.chars().map(blank).collect();
    let hint = error.details.hint.as_ref().map(|hint| hint.get(lang));
    let highlight = AnnotationKind::Primary.span(error.details.highlight.clone()).label(hint);
    let snippet = Snippet::source(&excerpt).line_start(error.line()).annotation(highlight);
    let report = Level::ERROR
        .with_name(title.get(lang))
        .primary_title(message.trim_start())
        .element(snippet);
    Renderer::styled().render(&[report])
}
