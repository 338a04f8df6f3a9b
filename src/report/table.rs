//! Columns that line up, with Hangul two cells wide.

use anstream::adapter::strip_str;
use unicode_width::UnicodeWidthStr;

/// Every table fits a terminal this wide.
pub(crate) const COLUMNS: usize = 80;

/// `text` cut to `most` cells, at its end.
pub(crate) fn clipped(text: &str, most: usize) -> String {
    let fits = |end: &usize| text.is_char_boundary(*end) && text[..*end].width() < most;
    if text.width() <= most {
        text.to_owned()
    } else {
        format!("{}…", &text[..(0..text.len().min(4 * most)).rfind(fits).unwrap_or(0)])
    }
}

/// `text` cut to `most` cells, at its start: the end of a path says most.
pub(super) fn clipped_start(text: &str, most: usize) -> String {
    clipped(&text.chars().rev().collect::<String>(), most).chars().rev().collect()
}

/// `text` folded to the terminal's width. Each line gets `indent`, and keeps its own.
pub(crate) fn folded(text: &str, indent: &str) -> String {
    let fold = |line: &str| {
        let words = line.trim_start_matches(' ');
        let indent = [indent, &line[..line.len() - words.len()]].concat();
        let options =
            textwrap::Options::new(COLUMNS).initial_indent(&indent).subsequent_indent(&indent);
        textwrap::fill(words, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
    };
    text.lines().map(fold).collect::<Vec<_>>().join("\n")
}

pub(super) fn width(text: &str) -> usize {
    strip_str(text).map(UnicodeWidthStr::width).sum()
}

/// Columns from `right_aligned_from` on hold numbers.
pub(super) fn table(rows: &[Vec<String>], right_aligned_from: usize) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| width(cell)).max();
    let widths: Vec<_> = (0..columns).filter_map(widest).collect();
    let pad = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column] - width(cell));
        if column < right_aligned_from {
            format!("{cell}{padding}")
        } else {
            format!("{padding}{cell}")
        }
    };
    let line = |row: &Vec<String>| {
        row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hangul_is_two_cells_wide_and_styles_are_none() {
        let rows = [["뱀", "1"], ["abc", "22"], ["\x1b[1ma\x1b[0m", "3"]]
            .map(|row| row.map(String::from).to_vec());
        assert_eq!(table(&rows, 1), "뱀    1\nabc  22\n\x1b[1ma\x1b[0m     3");
    }
}
