//! The teacher's own export from a course system: the roster, and the file that marks go back in.

mod export;
mod matching;
mod moodle_import;
mod remarks;
mod sheet;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::Path;

use export::{Export, Member, read_export};
use matching::Directory;
pub(crate) use remarks::Remarks;
use remarks::Topic;
use sheet::Sheet;

use crate::error::{Error, Result};
use crate::files::read::read_file;
use crate::judge::mark::Mark;
use crate::oracle::phrase::{Phrase, phrase};
use crate::report::class::Row;
use crate::report::class::comment::{EARLIER_COMMENT, comment};
use crate::report::lang::Lang;
use crate::submission::course_system::CourseSystem;
use crate::submission::layout::Naming;

pub(crate) struct Gradebook {
    sheet: Sheet,
    export: Export,
    /// Whether only an accepted program earns anything.
    pub is_pass_fail: bool,
}

impl Gradebook {
    pub fn read(path: &Path, assignment: Option<&str>) -> Result<Self> {
        Self::of(&read_file(path)?, assignment).map_err(|cause| Error::refusing(path, cause))
    }

    fn of(bytes: &[u8], assignment: Option<&str>) -> Result<Self, Phrase> {
        let sheet = Sheet::read(bytes)?;
        let export = read_export(&sheet, assignment)?;
        let is_a_word = |cells: &Vec<String>| cells[export.mark_column].ends_with("omplete");
        Ok(Self { is_pass_fail: sheet.rows.iter().any(is_a_word), export, sheet })
    }

    pub fn fill(&mut self, rows: &[Row], lang: Lang) -> Remarks {
        let mut remarks = Remarks::new(&self.sheet.rows[0][self.export.mark_column]);
        for (place, submissions) in self.by_member(rows, &mut remarks).into_iter().enumerate() {
            let member = &self.export.members[place];
            let who = member.called();
            match submissions[..] {
                [] if member.is_test_student => {}
                [] => remarks.add(Topic::Missing, Phrase::verbatim(who)),
                [row] => {
                    if let Some(mark) = row.mark {
                        self.enter(place, row, mark, lang, &mut remarks);
                    }
                }
                _ => {
                    let labels = Vec::from_iter(submissions.into_iter().map(label)).join(", ");
                    let clash = phrase!(
                        "{labels}: each of these fits {who}",
                        "{labels}: 모두 {who} 학생에 해당합니다"
                    );
                    remarks.add(Topic::Unmatched, clash);
                }
            }
        }
        remarks
    }

    /// The rows that fit each member.
    fn by_member<'a>(&self, rows: &'a [Row], remarks: &mut Remarks) -> Vec<Vec<&'a Row>> {
        let Export { members, system, .. } = &self.export;
        let directory = Directory::new(members);
        let students = || rows.iter().filter_map(|row| Some((row, row.student.as_ref()?)));
        // Canvas's export has no groups. Its download has each group's name, with one member's id.
        let with_a_groups_name = students().filter(|(_, student)| {
            student.naming == Naming::Of(*system) && directory.representative(student).is_some()
        });
        let is_group_work =
            *system == CourseSystem::Canvas && 2 * with_a_groups_name.count() > rows.len();

        let mut submissions = vec![Vec::new(); members.len()];
        for (row, student) in students() {
            let mut places = directory.authors(student);
            if is_group_work && let Some(place) = directory.representative(student) {
                let entry = format!("{}: {}", student.name(), members[place].called());
                remarks.add(Topic::Groups, Phrase::verbatim(entry));
                places = vec![place];
            }
            places.iter().for_each(|&place| submissions[place].push(row));
            if places.is_empty() {
                remarks.add(Topic::Unmatched, Phrase::verbatim(label(row)));
            }
        }
        submissions
    }

    /// Fills only an empty cell, since whatever is in one is the teacher's.
    fn enter(&mut self, place: usize, row: &Row, mark: Mark, lang: Lang, remarks: &mut Remarks) {
        let Export { members, system, mark_column, feedback_column, date_column, .. } =
            &self.export;
        let member @ Member { maximum, .. } = &members[place];
        let (who, cells) = (member.called(), &mut self.sheet.rows[member.row]);
        let earns_nothing = self.is_pass_fail && !mark.is_full();
        let points = if earns_nothing { 0.0 } else { mark.out_of(maximum.points) };

        let held = cells[*mark_column].trim();
        if !["", "-"].contains(&held) {
            let number = held.replace(',', ".").parse::<f64>();
            if !number.is_ok_and(|number| (number - points).abs() < 0.001) {
                let difference = phrase!(
                    "{who} has {held}, and earns {points} here",
                    "{who}: 성적표에는 {held}, 이번 채점은 {points}"
                );
                remarks.add(Topic::Kept, difference);
            }
            return;
        }
        if let Some(topic) = member.hindrance {
            return remarks.add(topic, phrase!("{who} earns {points}", "{who}: {points}점"));
        }

        let mut text = points.to_string();
        if *system == CourseSystem::Moodle && points == 0.0 {
            text = moodle_import::ZERO.to_owned();
            remarks.note(Topic::Zero);
        } else if *system == CourseSystem::Canvas && 0.0 < points && points < maximum.points {
            remarks.note(Topic::MayBePassFail);
        }
        cells[*mark_column] = if maximum.has_decimal_comma { text.replace('.', ",") } else { text };
        remarks.filled += 1;
        if let Some(column) = *date_column {
            moodle_import::make_readable(&mut cells[column]);
        }
        if let Some(column) = *feedback_column {
            renew(&mut cells[column], comment(row, mark).get(self.export.lang.unwrap_or(lang)));
        }
    }

    pub fn write(&self, file: impl Write) -> io::Result<()> {
        self.sheet.write(file)
    }
}

/// A comment from an earlier run makes way for the new one. The teacher's own words stay.
fn renew(cell: &mut String, comment: &str) {
    if cell.trim().is_empty() {
        *cell = comment.to_owned();
    } else if let Some(earlier) = EARLIER_COMMENT.find(cell) {
        cell.replace_range(earlier.range(), comment);
    }
}

fn label(row: &Row) -> &str {
    row.student.as_ref().map_or(&row.solution, |student| &student.label)
}
