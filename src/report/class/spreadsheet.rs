//! A class as CSV that Excel opens as it is.

use std::io::{self, Write};

use super::Row;
use crate::input::submission::subject::Student;
use crate::oracle::cases::ladder::STEPS;
use crate::oracle::phrase::{Phrase, phrase};
use crate::report::inert;
use crate::report::lang::Lang;

/// Without it, Excel reads UTF-8 as the local code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Columns that are there or not together.
struct Group {
    headings: fn() -> Phrase,
    is_called_for: fn(&Row) -> bool,
    cells: fn(&Row) -> Vec<String>,
}

/// Scripts count on the order, so a new group goes last.
const GROUPS: &[Group] = &[
    Group {
        headings: || {
            phrase!(
                "solution,verdict,diagnosis,counterexample,expected,actual,warnings,repro",
                "풀이,결과,진단,반례,정답,출력,경고,저장 위치"
            )
        },
        is_called_for: |_| true,
        cells: |row| {
            vec![
                row.solution.clone(),
                row.verdict.code().to_owned(),
                row.diagnosis(),
                row.input.clone(),
                row.expected.clone(),
                row.actual.clone(),
                row.warnings.join(" "),
                row.repro.as_ref().map(|folder| folder.display().to_string()).unwrap_or_default(),
            ]
        },
    },
    Group {
        headings: || phrase!("student", "학생"),
        is_called_for: |row| row.student.is_some(),
        cells: |row| Vec::from_iter(row.student.as_ref().map(|student| student.label.clone())),
    },
    Group {
        headings: || phrase!("passed,of,failed", "통과,전체,틀린 테스트"),
        is_called_for: |row| row.score.is_some(),
        cells: |row| match &row.score {
            Some(score) => {
                vec![score.passed.to_string(), score.of.to_string(), score.failed.join("; ")]
            }
            None => Vec::new(),
        },
    },
    Group {
        headings: || {
            phrase!("name,id,late,attempts,order known", "이름,ID,늦게 냄,제출 수,순서 확인")
        },
        is_called_for: |row| row.student.is_some(),
        cells: |row| {
            let Some(Student { person, attempts, .. }) = row.student.clone() else {
                return Vec::new();
            };
            let yes_or_no = |is_so: bool| if is_so { "yes" } else { "no" }.to_owned();
            vec![
                person.name.unwrap_or_default(),
                person.id.unwrap_or_default(),
                person.is_late.map(yes_or_no).unwrap_or_default(),
                attempts.count.to_string(),
                yes_or_no(attempts.is_ordered),
            ]
        },
    },
    Group {
        headings: || phrase!("steps,of steps", "통과 단계,전체 단계"),
        is_called_for: |row| row.score.is_some(),
        cells: |row| {
            row.steps_climbed
                .map(|climbed| vec![climbed.to_string(), STEPS.len().to_string()])
                .unwrap_or_default()
        },
    },
];

pub(crate) fn write(rows: &[Row], lang: Lang, mut file: impl Write) -> io::Result<()> {
    file.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(file);
    let groups: Vec<_> =
        GROUPS.iter().filter(|group| rows.iter().any(group.is_called_for)).collect();
    let headings: Vec<_> = groups.iter().map(|group| (group.headings)()).collect();
    writer.write_record(headings.iter().flat_map(|group| group.get(lang).split(',')))?;
    for row in rows {
        let mut record = Vec::new();
        for (group, headings) in groups.iter().zip(&headings) {
            let mut cells = (group.cells)(row);
            cells.resize(headings.en.split(',').count(), String::new());
            record.extend(cells.iter().map(|cell| inert::spreadsheet_cell(cell)));
        }
        writer.write_record(record)?;
    }
    writer.flush()
}
