//! Makes file names and program output safe to show: they stay text and drive nothing.

use std::fmt::Write;

use crate::oracle::pattern::pattern;

/// Controls, and the marks that reorder the text around them.
pub(super) fn is_active(c: char) -> bool {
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
pub(super) fn short_line(bytes: impl AsRef<[u8]>, most: usize) -> String {
    let text = line(bytes);
    text.char_indices()
        .nth(most)
        .map_or_else(|| text.clone(), |(end, _)| format!("{}…", &text[..end]))
}

/// An indented block with the first `head` and last `tail` lines of `text`.
pub(super) fn block(text: &str, head: usize, tail: usize) -> String {
    let lines: Vec<_> = text.trim_end().lines().collect();
    let shown = match lines.len() > head + tail + 1 {
        true => [&lines[..head], &["…"], &lines[lines.len() - tail..]].concat(),
        false => lines,
    };
    shown
        .iter()
        .map(|text| format!("  {}", short_line(text.replace('\t', " "), 300)))
        .collect::<Vec<_>>()
        .join("\n")
}

/// Text of any length, with its lines kept.
pub(super) fn lines(text: &str) -> String {
    text.trim_end()
        .lines()
        .map(|text| text.split('\t').map(line).collect::<Vec<_>>().join("\t"))
        .collect::<Vec<_>>()
        .join("\n")
}

/// A cell that a spreadsheet takes for what it is: a number as a number, and nothing else as a
/// formula, a date or a number.
pub(super) fn spreadsheet_cell(text: &str) -> String {
    let number = pattern(r"^-?(0|[1-9]\d{0,14})(\.\d*[1-9])?$");
    let misread = pattern(
        r"(?i)^\s*([\d.(][\d\s/.:,%e+()-]*([ap]m)?$|(true|false)$|(\d+[ -]?)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[ -]?\d*$)",
    );
    if number.is_match(text) {
        return text.to_owned();
    }
    let text = without_formula(text);
    if misread.is_match(&text) { format!("'{text}") } else { text }
}

/// A cell that a spreadsheet does not run, and that is otherwise as it was.
pub(super) fn without_formula(text: &str) -> String {
    let text = line(text);
    if text.trim_start().starts_with(['=', '+', '@', '-']) { format!("'{text}") } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_active_survives() {
        assert_eq!(line(b"\x1b[2J\xff\xeb\xb1\x80\r\n\xc2\x9b"), r"\u{1b}[2J\xff뱀\r\n\u{9b}");
        assert_eq!(line("a\u{202e}b"), r"a\u{202e}b");
        assert_eq!(short_line("뱀뱀뱀", 2), "뱀뱀…");
        assert_eq!(block("1\n2\n3\n4\n5\n", 1, 2), "  1\n  …\n  4\n  5");
        assert_eq!(
            ["=1+1", "-1", "12", "1-2", "3/4", "007", "1e5", "MAR-1", "2/0/1/1 L", "a-1"]
                .map(spreadsheet_cell),
            ["'=1+1", "-1", "12", "'1-2", "'3/4", "'007", "'1e5", "'MAR-1", "2/0/1/1 L", "a-1"]
        );
        assert_eq!(["020261", "May", " =1"].map(without_formula), ["020261", "May", "' =1"]);
    }
}
