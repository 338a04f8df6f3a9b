//! Regular expressions that are written in this crate.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use regex::Regex;

/// Each is compiled once, at its first use.
///
/// `\w` and `\b` take Hangul for letters. Korean joins its particles to the word before, so a
/// pattern for a Latin word in Korean text needs `(?-u:\b)`.
pub(crate) fn pattern(source: &str) -> &'static Regex {
    static COMPILED: Mutex<BTreeMap<String, &Regex>> = Mutex::new(BTreeMap::new());
    let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = compiled.get(source) {
        return known;
    }
    let new = Box::leak(Box::new(Regex::new(source).expect("patterns are our own, and tested")));
    compiled.insert(source.to_owned(), new);
    new
}
