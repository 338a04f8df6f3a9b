//! Columns that line up, with Hangul two cells wide.

use anstream::adapter::strip_str;
use unicode_width::UnicodeWidthStr;

fn width(text: &str) -> usize {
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
