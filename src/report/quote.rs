//! Many lines of a compiler's or a program's output, made safe to show.

use crate::oracle::escape::{line, short_line};

/// An indented block with the first `head` and last `tail` lines of `text`.
pub(super) fn block(text: &str, head: usize, tail: usize) -> String {
    let lines: Vec<_> = text.trim_end().lines().collect();
    let shown = if lines.len() > head + tail + 1 {
        // A heading, such as a compiler's "At global scope:", says nothing without what follows it.
        let ends_in_a_heading = lines[..head].last().is_some_and(|line| line.ends_with(':'));
        let start = &lines[..head - usize::from(ends_in_a_heading)];
        [start, &["…"], &lines[lines.len() - tail..]].concat()
    } else {
        lines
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_keeps_its_start_and_its_end() {
        assert_eq!(block("1\n2\n3\n4\n5\n", 1, 2), "  1\n  …\n  4\n  5");
        assert_eq!(block("1\nIn f:\n3\n4\n", 2, 0), "  1\n  …");
    }
}
