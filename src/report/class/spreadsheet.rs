//! A class as CSV that Excel opens as it is.

use std::io::{self, Write};

use super::{Row, in_order};
use crate::oracle::escape;
use crate::oracle::pattern::pattern;
use crate::oracle::phrase::phrase;
use crate::report::lang::Lang;

/// Without it, Excel reads UTF-8 as the local code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(crate) fn write(rows: &[Row], lang: Lang, mut file: impl Write) -> io::Result<()> {
    let is_scored = rows.iter().any(|row| row.score.is_some());
    let mut headings = vec![phrase!(
        "id,name,mark,step,cause,verdict,note,solution",
        "ID,이름,점수,막힌 단계,원인,결과,비고,풀이"
    )];
    if is_scored {
        headings.push(phrase!("passed,of,failed", "통과,전체,틀린 테스트"));
    }

    file.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(file);
    writer.write_record(headings.iter().flat_map(|some| some.get(lang).split(',')))?;
    for (_, row) in in_order(rows) {
        // Another table is joined to this one by the id or the name, so they stay as they are.
        let keys = [row.id().unwrap_or_default(), row.name()].map(without_formula);
        let mut cells = results(row, lang);
        if is_scored {
            cells.extend(counts(row));
        }
        let cells = cells.iter().map(|cell| spreadsheet_cell(cell));
        writer.write_record(keys.into_iter().chain(cells))?;
    }
    writer.flush()
}

fn results(row: &Row, lang: Lang) -> Vec<String> {
    let step = row.step_to_mend.map(super::numbered_step).unwrap_or_default();
    vec![
        row.percent().unwrap_or_default(),
        step.get(lang).to_owned(),
        causes(row).join("; "),
        row.verdict.code().to_owned(),
        row.note.clone(),
        row.solution.clone(),
    ]
}

/// A misreading has its name too, by which the rows can be sorted and the manual searched.
fn causes(row: &Row) -> Vec<String> {
    let mut causes = row.causes();
    for (cause, fault) in causes.iter_mut().zip(&row.faults) {
        if fault.is_a_misreading() {
            *cause = format!("{}: {cause}", fault.name);
        }
    }
    causes
}

fn counts(row: &Row) -> [String; 3] {
    let Some(score) = &row.score else { return Default::default() };
    [score.passed.to_string(), score.of.to_string(), score.failed.join("; ")]
}

/// A cell that a spreadsheet takes for what it is: a number as a number, and nothing else as a
/// formula, a date or a number.
fn spreadsheet_cell(text: &str) -> String {
    let number = pattern(r"^-?(0|[1-9][0-9]{0,14})(\.[0-9]*[1-9])?$");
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
fn without_formula(text: &str) -> String {
    let text = escape::line(text);
    if text.trim_start().starts_with(['=', '+', '@', '-']) { format!("'{text}") } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_is_taken_for_a_formula_or_a_date() {
        assert_eq!(
            ["=1+1", "-1", "12", "1-2", "3/4", "007", "1e5", "MAR-1", "2/0/1/1 L", "a-1"]
                .map(spreadsheet_cell),
            ["'=1+1", "-1", "12", "'1-2", "'3/4", "'007", "'1e5", "'MAR-1", "2/0/1/1 L", "a-1"]
        );
        assert_eq!(["020261", "May", " =1"].map(without_formula), ["020261", "May", "' =1"]);
    }
}
