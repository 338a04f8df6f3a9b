//! A class as a table for the terminal.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{Row, counts, total};
use crate::oracle::phrase::{Phrase, phrase};
use crate::report::inert;
use crate::report::lang::Lang;
use crate::report::solution::painted_code;
use crate::report::style::{FAINT, STRONG, paint};
use crate::report::table::{COLUMNS, clipped, clipped_start, folded, table, width};

const WIDEST_NAME: usize = 36;
/// What is left of a line after an indent and a label, or a count and a verdict.
const WIDEST_DETAIL: usize = COLUMNS - 14;

/// A line for each row, and below it a line for each thing that would make the table too wide.
pub(crate) fn text(rows: &[Row], lang: Lang) -> String {
    let cells = cells(rows, lang);
    let table = table(&cells, cells[0].len());
    let mut table = table.lines().map(str::to_owned);
    let mut lines = Vec::from_iter(table.next());
    for (line, row) in table.zip(rows) {
        lines.push(line);
        lines.extend(details(row, lang));
    }
    let total = paint(STRONG, total(rows).get(lang));
    format!("{}\n\n{total}\n{}", lines.join("\n"), sums(rows, lang))
}

/// The headings, then a line for each row.
fn cells(rows: &[Row], lang: Lang) -> Vec<Vec<String>> {
    let is_scored = rows.iter().any(|row| row.score.is_some());
    let is_by_student = rows.iter().any(|row| row.student.is_some());
    let heading = |words: Phrase| paint(STRONG, words.get(lang));
    let who =
        if is_by_student { phrase!("student", "학생") } else { phrase!("solution", "풀이") };
    let mut cells = vec![vec![heading(who), heading(phrase!("verdict", "결과"))]];
    if is_scored {
        cells[0].extend([heading(phrase!("steps", "단계")), heading(phrase!("tests", "테스트"))]);
    }
    for row in rows {
        let mut line =
            vec![clipped_start(&inert::line(row.name()), WIDEST_NAME), painted_code(row.verdict)];
        if is_scored {
            line.extend([row.steps_marks(), row.marks()].map(Option::unwrap_or_default));
        }
        cells.push(line);
    }

    // The diagnosis gets whatever room is left.
    let widest = |column: usize| cells.iter().map(|line| width(&line[column])).max().unwrap_or(0);
    let used: usize = (0..cells[0].len()).map(|column| widest(column) + 2).sum();
    cells[0].push(heading(phrase!("diagnosis", "진단")));
    for (line, row) in cells[1..].iter_mut().zip(rows) {
        line.push(clipped(&inert::line(row.diagnosis()), COLUMNS.saturating_sub(used)));
    }
    cells
}

fn details(row: &Row, lang: Lang) -> Vec<String> {
    let mut details = Vec::new();
    if row.student.is_some() {
        details.push((phrase!("file", "파일"), clipped_start(&row.solution, WIDEST_DETAIL)));
    }
    details.push((phrase!("handed in", "제출"), row.hand_in(lang)));
    details.push((phrase!("input", "반례"), row.input.clone()));
    if let Some(score) = &row.score {
        details.push((phrase!("failed", "틀림"), score.failed_users_tests().join(" ")));
    }
    details.push((phrase!("warnings", "경고"), row.warnings.join(" ")));
    let line = |(label, text): (Phrase, String)| {
        paint(FAINT, clipped(&format!("    {}: {}", label.get(lang), inert::line(text)), COLUMNS))
    };
    details.into_iter().filter(|(_, text)| !text.is_empty()).map(line).collect()
}

fn sums(rows: &[Row], lang: Lang) -> String {
    let mut lines = Vec::new();
    for count in counts(rows, lang) {
        let fault = clipped(&inert::line(&count.fault.name), WIDEST_DETAIL);
        lines.push(vec![format!("{:>5}", count.solutions), painted_code(count.verdict), fault]);
    }
    table(&lines, 3)
}

/// The files that were not judged, under their reasons.
pub(crate) fn passed_over(files: &[(PathBuf, Phrase)], lang: Lang) -> String {
    let mut by_reason: BTreeMap<_, Vec<_>> = BTreeMap::new();
    files
        .iter()
        .for_each(|(path, reason)| by_reason.entry(reason.get(lang)).or_default().push(path));
    let mut lines = vec![paint(STRONG, phrase!("Passed over", "채점하지 않은 항목").get(lang))];
    for (reason, paths) in by_reason {
        lines.push(folded(&format!("{}:", inert::line(reason)), "  "));
        lines.extend(paths.iter().map(|path| {
            format!("    {}", clipped_start(&inert::line(path.display().to_string()), COLUMNS - 4))
        }));
    }
    lines.join("\n")
}
