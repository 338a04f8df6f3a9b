//! Makes file names and program output safe to show: they stay text and drive nothing.

use std::fmt::Write;

/// Controls, and the marks that reorder the text around them.
pub(crate) fn is_active(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line, with controls and invalid bytes escaped.
pub(crate) fn line(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for c in chunk.valid().chars() {
            if is_active(c) { text.extend(c.escape_default()) } else { text.push(c) }
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// Like [`line`], but cut to `most` characters.
pub(crate) fn short_line(bytes: impl AsRef<[u8]>, most: usize) -> String {
    let text = line(bytes);
    text.char_indices()
        .nth(most)
        .map_or_else(|| text.clone(), |(end, _)| format!("{}…", &text[..end]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_active_survives() {
        assert_eq!(line(b"\x1b[2J\xff\xeb\xb1\x80\r\n\xc2\x9b"), r"\u{1b}[2J\xff뱀\r\n\u{9b}");
        assert_eq!(line("a\u{202e}b"), r"a\u{202e}b");
        assert_eq!(short_line("뱀뱀뱀", 2), "뱀뱀…");
    }
}
