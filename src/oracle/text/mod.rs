//! Reading cases: the one canonical form, and every form that people type.

mod canonical;
mod chars;
mod error;
mod label;
mod lexer;
mod margin;
mod reader;
mod scan;
#[cfg(test)]
mod tests;
mod typed;

pub(crate) use canonical::{read_canonical, read_one_line};
pub use error::ParseError;
pub(crate) use typed::{Entry, read_entries};
