//! Who is in an export from Moodle or Canvas, and where their marks go.
//!
//! Moodle imports only an assignment's grading worksheet, whose headings are in the site's language.
//! Canvas imports only its gradebook's export, whose headings are English in every language.

use super::remarks::Topic;
use super::sheet::Sheet;
use crate::oracle::pattern::pattern;
use crate::oracle::phrase::{Phrase, phrase};
use crate::report::lang::Lang;
use crate::submission::course_system::CourseSystem;

pub(super) struct Export {
    pub system: CourseSystem,
    pub members: Vec<Member>,
    pub mark_column: usize,
    pub feedback_column: Option<usize>,
    /// When each mark was last changed.
    pub date_column: Option<usize>,
    /// The site's language, if the headings tell it.
    pub lang: Option<Lang>,
}

/// A student in the gradebook.
#[derive(Default)]
pub(super) struct Member {
    pub row: usize,
    /// Where marking is anonymous, there is none.
    pub name: Option<String>,
    /// The course system's own number, which it also puts in a download's names.
    pub number: String,
    /// What Moodle puts in place of a name where marking is anonymous.
    pub stand_in: Option<String>,
    /// A student number, a login, an address and the like.
    pub other_ids: Vec<String>,
    pub team: Option<String>,
    pub maximum: Maximum,
    /// Why no mark may be entered.
    pub hindrance: Option<Topic>,
    /// Canvas makes one when a teacher looks at the course as a student would.
    pub is_test_student: bool,
}

impl Member {
    pub fn called(&self) -> String {
        let name = self.name.as_deref().or(self.stand_in.as_deref()).unwrap_or_default();
        format!("{name} ({})", self.number)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Maximum {
    pub points: f64,
    pub has_decimal_comma: bool,
}

impl Maximum {
    fn read(cell: &str) -> Result<Self, Phrase> {
        let points = cell.trim().replace(',', ".").parse::<f64>().ok();
        let points = points.filter(|points| points.is_finite() && *points > 0.0).ok_or_else(|| {
            phrase!(
                "its maximum is \"{cell}\"; only an assignment that is graded in points can be marked",
                "만점이 \"{cell}\"입니다. 점수로 채점하는 과제에만 쓸 수 있습니다"
            )
        })?;
        Ok(Self { points, has_decimal_comma: cell.contains(',') })
    }
}

/// `assignment` is a part of the heading of the column to fill. Moodle's worksheet has only one.
pub(super) fn read_export(sheet: &Sheet, assignment: Option<&str>) -> Result<Export, Phrase> {
    let moodles = (sheet.column("identifier|식별자"), sheet.column("grade|성적|점수"));
    let export = if let (Some(identifier), Some(grade)) = moodles {
        moodle(sheet, identifier, grade)?
    } else if let (Some(id @ (1 | 2)), Some(section)) =
        (sheet.column("id"), sheet.column("section"))
    {
        canvas(sheet, id, section, assignment)?
    } else {
        return Err(phrase!(
            "it is neither Moodle's grading worksheet, which has the columns Identifier and Grade, nor Canvas's export, which has Student, ID and Section. Moodle offers the worksheet once the assignment's feedback types include Offline grading worksheet",
            "Moodle의 채점 워크시트(식별자, 성적 열)도 Canvas의 성적표 내보내기(Student, ID, Section 열)도 아닙니다. Moodle에서는 과제 설정의 피드백 유형에서 오프라인 채점 워크시트를 켜야 내려받을 수 있습니다"
        ));
    };
    if export.members.is_empty() {
        return Err(phrase!("it lists no student", "학생이 한 명도 없습니다"));
    }
    Ok(export)
}

/// Which columns there are depends on the site and the assignment. One that is graded on a scale
/// has no maximum, and one that is marked anonymously has no names.
fn moodle(sheet: &Sheet, identifier: usize, grade: usize) -> Result<Export, Phrase> {
    let name = sheet.column("full name|.*이름|.*성명");
    let ids =
        Vec::from_iter(sheet.columns("id number|username|email.*|.*(아이디|번호|학번|메일).*"));
    let team = sheet.column("group|모둠|그룹");
    let hindrances = [
        (
            Topic::Locked,
            sheet.column("grade can be changed|.*(변경|수정).*(가능|있음).*"),
            "^(No|아니)",
        ),
        (Topic::Draft, sheet.column("status|.*상태"), "Draft|초안|임시"),
    ];
    let maximum = sheet.column("maximum grade|최[대고].*").ok_or_else(|| {
        phrase!(
            "it has no column Maximum Grade; only an assignment that is graded in points can be marked",
            "최대 성적 열이 없습니다. 점수로 채점하는 과제에만 쓸 수 있습니다"
        )
    })?;
    let mut members = Vec::with_capacity(sheet.rows.len());
    for (row, cells) in sheet.rows.iter().enumerate().skip(1) {
        let (cell, number) = (cells[identifier].trim(), row + 1);
        let found = pattern(r"^(\D+?)\s*(\d+)$").captures(cell).ok_or_else(|| {
            phrase!(
                "row {number} has \"{cell}\" where Moodle writes a participant's number",
                "{number}행의 식별자(\"{cell}\")가 참가자 번호가 아닙니다"
            )
        })?;
        let hindrance = hindrances.iter().find(|&&(_, column, sign)| {
            column.is_some_and(|column| pattern(sign).is_match(cells[column].trim()))
        });
        members.push(Member {
            row,
            name: name.map(|column| cells[column].trim().to_owned()),
            number: found[2].to_owned(),
            stand_in: Some(found[1].to_owned()),
            other_ids: ids.iter().flat_map(|&column| with_login(&cells[column])).collect(),
            team: team.map(|column| cells[column].clone()),
            maximum: Maximum::read(&cells[maximum])?,
            hindrance: hindrance.map(|&(topic, ..)| topic),
            is_test_student: false,
        });
    }
    Ok(Export {
        system: CourseSystem::Moodle,
        members,
        mark_column: grade,
        // The submission's date comes first, and the grade's second.
        date_column: sheet.columns("last modified.*|(마지막|최종|최근).*수정.*").last(),
        feedback_column: sheet.column("(feedback|피드백).*"),
        lang: (!sheet.rows[0][grade].is_ascii()).then_some(Lang::Korean),
    })
}

/// The name lies before the id, in one column or two, and other ids lie between it and the section.
fn canvas(
    sheet: &Sheet,
    id: usize,
    section: usize,
    assignment: Option<&str>,
) -> Result<Export, Phrase> {
    let points = sheet.rows.iter().find(|cells| cells[0].contains("Points Possible"));
    let points = points.ok_or_else(|| {
        phrase!(
            "it has no row of Points Possible, which gives the maximum",
            "만점이 적힌 Points Possible 행이 없습니다"
        )
    })?;
    let mark_column = assignment_column(&sheet.rows[0], assignment)?;
    let maximum = Maximum::read(&points[mark_column])?;

    let mut members = Vec::with_capacity(sheet.rows.len());
    for (row, cells) in sheet.rows.iter().enumerate().skip(1) {
        // The rows that are about assignments have no id.
        if !cells[id].trim().is_empty() {
            let ids = cells.get(id + 1..section).unwrap_or_default();
            let name = cells[..id].join(", ");
            let test_student = pattern("^(Student, Test|Test Student|학생, 테스트|테스트 ?학생)$");
            members.push(Member {
                row,
                is_test_student: test_student.is_match(name.trim()),
                name: Some(name),
                number: cells[id].trim().to_owned(),
                other_ids: ids.iter().flat_map(|id| with_login(id)).collect(),
                maximum,
                ..Member::default()
            });
        }
    }
    // Canvas imports no comments, and would take a new column for a new assignment.
    let feedback_column = sheet.column("notes|메모|노트|비고|참고( ?사항)?");
    let system = CourseSystem::Canvas;
    Ok(Export { system, members, mark_column, feedback_column, date_column: None, lang: None })
}

/// An assignment's heading ends with its number, as in `Snake (4711)`.
fn assignment_column(headings: &[String], wanted: Option<&str>) -> Result<usize, Phrase> {
    let is_assignment = |heading: &str| {
        // A total can end with a grading period that is named for its year.
        let is_total = pattern("(Current|Final|Override) (Score|Points|Grade)").is_match(heading);
        pattern(r"\(\d+\)\s*$").is_match(heading) && !is_total
    };
    let assignments =
        Vec::from_iter((0..headings.len()).filter(|&at| is_assignment(&headings[at])));
    let is_meant = |heading: &str| match wanted {
        Some(part) => heading.to_lowercase().contains(&part.to_lowercase()),
        None => {
            assignments.len() == 1
                || pattern(r"(?i)snake|뱀|(^|[^\d(])3190(?-u:\b)").is_match(heading)
        }
    };
    let meant = Vec::from_iter(assignments.iter().filter(|&&at| is_meant(&headings[at])));
    if let [&column] = meant[..] {
        return Ok(column);
    }
    if assignments.is_empty() {
        return Err(phrase!("it has no assignment's column", "과제 열이 없습니다"));
    }
    let choices = Vec::from_iter(assignments.iter().map(|&at| &*headings[at])).join("; ");
    Err(phrase!(
        "it is not certain which column to fill; give --assignment with a part of one of these: {choices}",
        "어느 열을 채울지 확실하지 않습니다. 다음 중 하나의 일부를 --assignment로 지정하세요: {choices}"
    ))
}

/// An id, and of an address also what stands before the `@`.
fn with_login(id: &str) -> impl Iterator<Item = String> {
    let (id, login) = (id.trim(), id.trim().split_once('@').map(|(login, _)| login));
    [id].into_iter().chain(login).filter(|id| !id.is_empty()).map(str::to_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_is_filled_only_if_it_is_the_one_that_can_be_meant() {
        let column = |headings: &str, wanted| {
            let headings = Vec::from_iter(headings.split(',').map(str::to_owned));
            assignment_column(&headings, wanted).ok()
        };
        assert_eq!(column("Notes,HW 3 (12),Final Score (2026)", None), Some(1));
        assert_eq!(column("Quiz (3190),과제 뱀 (12)", None), Some(1));
        assert_eq!(column("HW 2 (11),HW 3 (12)", None), None);
        assert_eq!(column("Snake 1 (11),Snake 2 (12)", None), None);
        assert_eq!(column("HW 2 (11),HW 3 (12)", Some("hw 3")), Some(1));
        assert_eq!(column("HW 2 (11)", Some("HW 3")), None);
    }

    #[test]
    fn an_export_that_cannot_take_marks_is_refused_with_the_cause() {
        for (text, cause) in [
            ("First name,Surname,Course total\na,b,1", "neither"),
            ("Identifier,Grade,Maximum Grade\n", "no student"),
            ("Identifier,Grade,Scale\nParticipant 1,,\"Fail\nPass\"", "in points"),
            ("Identifier,Grade,Maximum Grade\n7,,100", "row 2"),
            ("Student,ID,Section,A (1)\na,1,s,", "Points Possible"),
            ("Student,ID,Section,A (1)\nPoints Possible,,,0.00\na,1,s,", "in points"),
        ] {
            let refusal = read_export(&Sheet::read(text.as_bytes()).unwrap(), None).err().unwrap();
            assert!(refusal.en.contains(cause), "{}", refusal.en);
        }
    }
}
