//! Regular expressions that are written in this crate.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use regex_lite::Regex;

/// Each is compiled once, at its first use.
pub(crate) fn pattern(source: &'static str) -> &'static Regex {
    static COMPILED: Mutex<BTreeMap<&str, &Regex>> = Mutex::new(BTreeMap::new());
    let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    compiled.entry(source).or_insert_with(|| {
        Box::leak(Box::new(Regex::new(source).expect("patterns are literals, and tested")))
    })
}
