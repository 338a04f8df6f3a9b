//! Results as text, JSON, CSV and HTML. Nothing here prints or writes.

mod board;
pub(crate) mod class;
pub(crate) mod coverage;
mod events;
mod failure;
pub(crate) mod html;
pub(crate) mod inert;
pub(crate) mod json;
pub(crate) mod problem;
pub(crate) mod solution;
mod table;
pub(crate) mod trace;

use anstyle::{AnsiColor, Style};

const BAD: Style = AnsiColor::Red.on_default().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
const STRONG: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();

/// Styles are always written. The output stream strips them where they are unwanted.
fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}
