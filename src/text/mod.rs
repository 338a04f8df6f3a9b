//! Cases as text: one canonical form out, and every form that people type in.

mod canonical;
mod decode;
mod error;
mod label;
mod lexer;
mod reader;
#[cfg(test)]
mod tests;
mod typed;

pub(crate) use canonical::read_canonical;
pub(crate) use decode::{Encoding, decode};
pub use error::ParseError;
pub(crate) use typed::{Entry, read_entries};
