//! Things worth telling the user that are not a verdict.

use crate::oracle::game::case::Case;
use crate::oracle::phrase::Phrase;

pub(crate) const WAITS_FOR_KEY: &str = "waits-for-key";

#[derive(Clone, Debug)]
pub(crate) struct Warning {
    /// Stable, for scripts.
    pub code: &'static str,
    pub message: Phrase,
    /// An input that shows the problem.
    pub input: Option<Case>,
}

impl Warning {
    pub fn new(code: &'static str, message: Phrase) -> Self {
        Self { code, message, input: None }
    }
}
