//! What Moodle's importer would pass over in silence.

use crate::oracle::pattern::pattern;

/// The newest importer takes a grade of 0 for none. Moodle keeps five decimals, so this becomes 0.
pub(super) const ZERO: &str = "0.000001";

/// The importer cannot read a Korean date, and so takes the row for one that is out of date. With
/// the same moment in figures, it still skips a row that really was marked after the export.
pub(super) fn make_readable(date: &mut String) {
    let orders = [
        r"(?<year>\d{4})년\s*(?<month>\d+)월\s*(?<day>\d+)일\D*(?<hour>\d+)[:시]\s*(?<minute>\d+)",
        r"(?<day>\d+) (?<month>\d+)월 (?<year>\d{4})\D+(?<hour>\d+):(?<minute>\d+)",
    ];
    let Some(found) = orders.into_iter().find_map(|order| pattern(order).captures(date)) else {
        return;
    };
    let [year, month, day, mut hour, minute] = ["year", "month", "day", "hour", "minute"]
        .map(|group| found[group].parse::<u32>().unwrap_or(0));
    if pattern("(?i)오전|am").is_match(date) {
        hour %= 12;
    } else if pattern("(?i)오후|pm").is_match(date) {
        hour = hour % 12 + 12;
    }
    *date = format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_korean_date_keeps_its_moment_and_any_other_cell_stays() {
        for (date, readable) in [
            ("2026년 6월 1일, 월요일, 오후 3:05", "2026-06-01 15:05"),
            ("월요일, 2026년 6월 01일, 12:30 AM", "2026-06-01 00:30"),
            ("2026년 12월 1일(화요일) 오후 12시 5분", "2026-12-01 12:05"),
            ("2026년 6월 1일 15:05", "2026-06-01 15:05"),
            ("월요일, 1 6월 2026, 3:05 PM", "2026-06-01 15:05"),
            ("Monday, 1 June 2026, 3:05 PM", "Monday, 1 June 2026, 3:05 PM"),
            ("-", "-"),
        ] {
            let mut cell = date.to_owned();
            make_readable(&mut cell);
            assert_eq!(cell, readable);
        }
    }
}
