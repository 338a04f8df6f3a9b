//! The two readers against each other, and against printing.

use crate::oracle::cases::arbitrary::decode_case;
use crate::oracle::text::{Entry, read_canonical, read_entries};

/// Feeds raw bytes to both readers.
///
/// # Panics
/// If a case does not survive printing and reading, or the readers disagree.
pub fn reader(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let cases = match read_entries(&text, usize::MAX) {
        Ok(entries) => entries.into_iter().map(|Entry { case, .. }| case).collect(),
        Err(error) => {
            assert!(error.line() <= text.len() + 1 && error.column() <= text.len() + 1);
            assert!(error.details.excerpt.get(error.details.highlight.clone()).is_some());
            Vec::new()
        }
    };
    if let Ok(case) = read_canonical(bytes) {
        assert_eq!(case.to_string().as_bytes(), bytes);
        assert_eq!(cases, [case]);
    }
    // Raw bytes are seldom a case, so the round trip also gets one made from them.
    for case in cases.into_iter().chain(decode_case(bytes).games()) {
        let printed = case.to_string();
        assert_eq!(read_canonical(printed.as_bytes()).as_ref(), Ok(&case));
        assert_eq!(printed.parse(), Ok(case));
    }
}
