//! A class as a table for the terminal.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{Notice, Row, counts, in_order, total, unmarked};
use crate::oracle::escape;
use crate::oracle::phrase::{Phrase, phrase};
use crate::report::lang::Lang;
use crate::report::solution::painted_code;
use crate::report::style::{FAINT, STRONG, paint};
use crate::report::table::{COLUMNS, clipped, clipped_start, folded, table, width};

const WIDEST_NAME: usize = 32;
/// What is left of a line after an indent and a label, or a count and a verdict.
const WIDEST_DETAIL: usize = COLUMNS - 14;

/// A line for each row, and below it a line for each thing that would make the table too wide.
pub(crate) fn lines(rows: &[Row], lang: Lang) -> impl Iterator<Item = String> {
    let ordered: Vec<_> = in_order(rows).into_iter().map(|(_, row)| row).collect();
    let cells = cells(&ordered, lang);
    let mut table = Vec::from_iter(table(&cells, cells[0].len()).lines().map(str::to_owned));
    let headings = table.remove(0);
    let with_details = move |(line, row)| [line].into_iter().chain(details(row, lang));
    let mut ending = vec![format!("\n{}", paint(STRONG, total(rows).get(lang)))];
    ending.extend(sums(rows, lang).lines().map(str::to_owned));
    ending.extend(unmarked(rows).map(|words| format!("\n{}", folded(words.get(lang), ""))));
    [headings]
        .into_iter()
        .chain(table.into_iter().zip(ordered).flat_map(with_details))
        .chain(ending)
}

/// The headings, then a line for each row.
fn cells(rows: &[&Row], lang: Lang) -> Vec<Vec<String>> {
    let is_scored = rows.iter().any(|row| row.score.is_some());
    let is_by_student = rows.iter().any(|row| row.student.is_some());
    let heading = |words: Phrase| paint(STRONG, words.get(lang));
    let who =
        if is_by_student { phrase!("student", "학생") } else { phrase!("solution", "풀이") };
    let headings =
        [who, phrase!("verdict", "결과"), phrase!("mark", "점수"), phrase!("steps", "단계")];
    let mut cells = vec![Vec::from(headings.map(heading))];
    if is_scored {
        cells[0].push(heading(phrase!("tests", "테스트")));
    }
    for row in rows {
        let mark = row.percent().unwrap_or_else(|| "?".to_owned());
        let steps = row.steps_of_all().unwrap_or_default();
        let mut line = vec![name(row), painted_code(row.verdict), mark, steps];
        if is_scored {
            line.push(row.tests_of_all().unwrap_or_default());
        }
        cells.push(line);
    }

    // The cause gets whatever room is left. Why there is no mark is said in full, below the row.
    let widest = |column: usize| cells.iter().map(|line| width(&line[column])).max().unwrap_or(0);
    let used: usize = (0..cells[0].len()).map(|column| widest(column) + 2).sum();
    cells[0].push(heading(phrase!("cause", "원인")));
    for (line, row) in cells[1..].iter_mut().zip(rows) {
        let cause = match row.mark {
            Some(_) => escape::line(row.diagnosis()),
            None => phrase!("needs a look", "확인 필요").get(lang).to_owned(),
        };
        line.push(clipped(&cause, COLUMNS.saturating_sub(used)));
    }
    cells
}

/// A person's name says most at its start, and a path at its end.
fn name(row: &Row) -> String {
    let name = escape::line(row.name());
    match row.id() {
        _ if row.student.is_none() => clipped_start(&name, WIDEST_NAME),
        Some(id) if id != name => clipped(&format!("{name} ({})", escape::line(id)), WIDEST_NAME),
        _ => clipped(&name, WIDEST_NAME),
    }
}

fn details(row: &Row, lang: Lang) -> Vec<String> {
    let mut details = Vec::new();
    if row.student.is_some() && row.mark.is_some() {
        // The rest of the path repeats the student's name, in the course system's spelling.
        details.push((phrase!("file", "파일"), row.file.clone()));
    }
    details.push((phrase!("input", "반례"), row.input.clone()));
    if let Some(score) = &row.score {
        details.push((phrase!("failed", "틀림"), score.failed.join(" ")));
    }
    details.push((phrase!("warnings", "경고"), row.warnings.join(" ")));
    let line = |(label, text): (Phrase, String)| {
        clipped(&format!("    {}: {}", label.get(lang), escape::line(text)), COLUMNS)
    };
    let mut lines: Vec<_> =
        details.into_iter().filter(|(_, text)| !text.is_empty()).map(line).collect();
    let why_no_mark = row.mark.is_none().then_some(&row.detail);
    for sentence in why_no_mark.into_iter().chain([&row.note]).filter(|text| !text.is_empty()) {
        lines.push(folded(&escape::line(sentence), "    "));
    }
    lines.iter().map(|line| paint(FAINT, line)).collect()
}

pub(crate) fn notice(notice: &Notice, lang: Lang) -> String {
    let mut lines = vec![paint(STRONG, folded(&escape::line(notice.title.get(lang)), ""))];
    lines.extend(notice.items.iter().map(|item| folded(&escape::line(item.get(lang)), "    ")));
    lines.join("\n")
}

fn sums(rows: &[Row], lang: Lang) -> String {
    let mut lines = Vec::new();
    for count in counts(rows, lang) {
        let fault = clipped(&escape::line(&count.fault.name), WIDEST_DETAIL);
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
        lines.push(folded(&format!("{}:", escape::line(reason)), "  "));
        lines.extend(paths.iter().map(|path| {
            format!("    {}", clipped_start(&escape::line(path.display().to_string()), COLUMNS - 4))
        }));
    }
    lines.join("\n")
}
