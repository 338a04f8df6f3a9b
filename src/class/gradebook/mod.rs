//! The teacher's own export from a course system: the roster, and the file that marks go back in.

mod export;
mod matching;
mod sheet;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::Path;

use export::{Export, Member, read_export};
use matching::authors;
use sheet::Sheet;

use crate::error::{Error, Result};
use crate::input::files::read::read_file;
use crate::oracle::phrase::{Phrase, phrase};
use crate::report::class::comment::{EARLIER_COMMENT, comment};
use crate::report::class::{Notice, Row};
use crate::report::lang::Lang;

pub(crate) struct Gradebook {
    sheet: Sheet,
    export: Export,
}

/// What came of filling a gradebook in.
#[derive(Default)]
pub(crate) struct Filling {
    heading: String,
    filled: usize,
    /// Students whose cell already held something else.
    kept: Vec<Phrase>,
    missing: Vec<Phrase>,
    unmatched: Vec<Phrase>,
}

impl Gradebook {
    pub fn read(path: &Path, assignment: Option<&str>) -> Result<Self> {
        Self::of(&read_file(path)?, assignment).map_err(|cause| Error::refusing(path, cause))
    }

    fn of(bytes: &[u8], assignment: Option<&str>) -> Result<Self, Phrase> {
        let sheet = Sheet::read(bytes)?;
        Ok(Self { export: read_export(&sheet, assignment)?, sheet })
    }

    /// Fills only empty cells, since whatever is in one is the teacher's.
    pub fn fill(&mut self, rows: &[Row], lang: Lang) -> Filling {
        let Export { members, mark_column, feedback_column, .. } = &self.export;
        let heading = self.sheet.rows[0][*mark_column].trim().to_owned();
        let mut filling = Filling { heading, ..Filling::default() };
        let mut submissions = vec![Vec::new(); members.len()];
        for row in rows {
            let places = row.student.as_ref().map(|student| authors(student, members));
            let places = places.unwrap_or_default();
            places.iter().for_each(|&place| submissions[place].push(row));
            if places.is_empty() {
                filling.unmatched.push(Phrase::verbatim(label(row)));
            }
        }

        for (member, submissions) in members.iter().zip(submissions) {
            let (who, cells) = (called(member), &mut self.sheet.rows[member.row]);
            let row = match submissions[..] {
                [row] => row,
                [] => {
                    filling.missing.push(Phrase::verbatim(who));
                    continue;
                }
                _ => {
                    let labels = Vec::from_iter(submissions.into_iter().map(label)).join(", ");
                    filling.unmatched.push(phrase!(
                        "{labels}: each of these fits {who}",
                        "{labels}: 모두 {who} 학생에 해당합니다"
                    ));
                    continue;
                }
            };
            let Some(mark) = row.mark else { continue };
            let (points, held) = (mark.out_of(member.maximum.points), cells[*mark_column].trim());
            if ["", "-"].contains(&held) {
                let separator = if member.maximum.has_decimal_comma { "," } else { "." };
                cells[*mark_column] = points.to_string().replace('.', separator);
                filling.filled += 1;
                if let Some(column) = *feedback_column {
                    let lang = self.export.lang.unwrap_or(lang);
                    renew(&mut cells[column], comment(row, mark).get(lang));
                }
            } else if held.replace(',', ".").parse() != Ok(points) {
                filling.kept.push(phrase!(
                    "{who} has {held}, and earns {points} here",
                    "{who}: 성적표에는 {held}, 이번 채점은 {points}"
                ));
            }
        }
        filling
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

fn called(member: &Member) -> String {
    let name = member.name.as_deref().or(member.stand_in.as_deref()).unwrap_or_default();
    format!("{name} ({})", member.number)
}

impl Filling {
    pub fn has_unmatched(&self) -> bool {
        !self.unmatched.is_empty()
    }

    pub fn notices(self) -> Vec<Notice> {
        let (filled, heading) = (self.filled, &self.heading);
        let nothing = if self.has_unmatched() {
            phrase!(
                "Handed in nothing, or nothing that could be matched",
                "내지 않았거나, 낸 것을 찾지 못한 학생"
            )
        } else {
            phrase!("Handed in nothing", "내지 않은 학생")
        };
        let unmatched = phrase!(
            "Matching nobody in the gradebook for certain, so not entered",
            "성적표의 누구인지 확실하지 않아 점수를 넣지 않은 제출물"
        );
        let kept = phrase!(
            "Already marked in the gradebook, and left as it is",
            "성적표에 이미 값이 있어 그대로 둔 학생"
        );
        let count = phrase!(
            "Marks for the gradebook's column \"{heading}\": {filled}",
            "성적표의 \"{heading}\" 열에 넣을 점수: {filled}개"
        );
        let lists = [(unmatched, self.unmatched), (nothing, self.missing), (kept, self.kept)];
        let lists = lists.into_iter().filter(|(_, items)| !items.is_empty());
        let all = [(count, Vec::new())].into_iter().chain(lists);
        all.map(|(title, items)| Notice { title, items }).collect()
    }
}
