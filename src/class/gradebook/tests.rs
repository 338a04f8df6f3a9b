use super::*;
use crate::judge::judgement::Judgement;
use crate::oracle::verdict::Verdict;
use crate::repair::fix::FixSearch;
use crate::report::class::Notice;
use crate::report::{Report, Saved};
use crate::submission::attempts::Attempts;
use crate::submission::entry::Person;
use crate::submission::subject::{Student, Subject};

/// A student's name and id, and how many of 17 tests they passed.
type Judged = (&'static str, &'static str, Option<usize>);

fn row((name, id, passed): Judged) -> Row {
    let judgement = Judgement::unjudged(Subject::Command(String::new()), 0);
    let report = Report { judgement, fix: FixSearch::NotWanted, saved: Saved::default() };
    let student = Student {
        label: format!("{name}_{id}"),
        person: Person { name: Some(name.into()), id: Some(id.into()), is_late: None },
        attempts: Attempts { count: 1, is_ordered: true },
        naming: Naming::Of(CourseSystem::Canvas),
    };
    let verdict = if passed == Some(17) { Verdict::Accepted } else { Verdict::WrongAnswer };
    let step_to_mend = if verdict == Verdict::Accepted { None } else { passed };
    Row {
        student: Some(student),
        step_to_mend,
        mark: passed.map(|passed| Mark { passed, of: 17 }),
        verdict,
        ..Row::new(&report, Lang::English)
    }
}

/// The file that is written, and the notices, one to a line.
fn filled(export: &str, class: &[Judged]) -> (String, String) {
    filled_in(Gradebook::of(export.as_bytes(), None).unwrap(), class)
}

fn filled_in(mut gradebook: Gradebook, class: &[Judged]) -> (String, String) {
    let filling = gradebook.fill(&Vec::from_iter(class.iter().copied().map(row)), Lang::English);
    let mut written = Vec::new();
    gradebook.write(&mut written).unwrap();
    let line =
        |Notice { title, items }| format!("{}: {}\n", title.en, Phrase::join(items, "; ").en);
    (String::from_utf8(written).unwrap(), filling.notices().into_iter().map(line).collect())
}

#[test]
fn moodles_worksheet_gets_marks_and_loses_nothing_of_the_teachers() {
    let worksheet = |[a, b]: [&str; 2], feedback: &str| {
        format!(
            "\u{feff}Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments\n\
             Participant 1,A,Submitted,{a},20.00,-,{feedback}\n\
             Participant 2,B,Submitted,{b},20.00,-,My own words\n\
             Participant 3,C,Submitted,15.00,20.00,\"Monday, 1 June 2026\",\n\
             Participant 4,D,Submitted,,20.00,-,\n\
             Participant 5,E,No submission,,20.00,-,\n"
        )
    };
    let class = [
        ("A", "1", Some(17)),
        ("B", "2", Some(12)),
        ("C", "3", Some(0)),
        ("D", "4", None),
        ("Team", "5", Some(17)),
    ];
    let (written, notices) = filled(&worksheet(["", ""], ""), &class);
    assert_eq!(written, worksheet(["20", "14.12"], "17 of 17 tests; accepted"));
    assert_eq!(
        notices,
        "Marks for the gradebook's column \"Grade\": 2: \n\
         Matching nobody in the gradebook for certain, so not entered: Team_5\n\
         Handed in nothing, or nothing that could be matched: E (5)\n\
         Already marked in the gradebook, and left as it is: C (3) has 15.00, and earns 0 here\n"
    );
}

#[test]
fn an_anonymous_korean_worksheet_gets_korean_feedback() {
    let headings = "식별자,상태,성적,최대 성적,마지막 수정됨(성적),피드백 코멘트\n";
    let (written, _) =
        filled(&format!("{headings}참가자7,제출,,100.00,-,\n"), &[("참가자", "7", Some(1))]);
    let feedback = "테스트 17개 중 1개 통과; 틀렸습니다; 처음 막힌 곳: 2. 오른쪽으로 방향 전환하기";
    assert_eq!(written, format!("{headings}참가자7,제출,5.88,100.00,-,{feedback}\n"));
}

#[test]
fn moodles_columns_may_be_in_any_order_and_a_student_number_matches() {
    let worksheet = |mark: &str| {
        format!(
            "Maximum grade,ID number,Grade,Identifier,Full name\n5,0261,{mark},Participant 7,A\n"
        )
    };
    assert_eq!(filled(&worksheet(""), &[("A", "0261", Some(17))]).0, worksheet("5"));
}

#[test]
fn canvas_gets_no_new_column_and_keeps_its_decimal_comma() {
    let export = |mark: &str| {
        format!(
            "Student;ID;SIS Login ID;Section;Quiz (11);Snake (12);Current Score\n\
             ;;;;;Manual Posting;\n    \
             Points Possible;;;;5,00;10,00;(read only)\n\
             Lee, Ann;101;alee;A;4,00;{mark};80,00\n\
             Kim, Bo;102;bkim;A;;EX;\n"
        )
    };
    let (written, notices) =
        filled(&export(""), &[("leeann", "101", Some(12)), ("kimbo", "102", Some(1))]);
    assert_eq!(written, export("7,06"));
    assert!(notices.contains("Kim, Bo (102) has EX") && !notices.contains("nothing"), "{notices}");
}

#[test]
fn two_submissions_that_fit_one_student_give_no_mark() {
    let export = "Student,ID,Section,HW (1)\nPoints Possible,,,10\nA,1,s,\n";
    let (written, notices) = filled(export, &[("a", "1", Some(17)), ("A", "1", Some(3))]);
    assert_eq!(written, export);
    assert!(notices.contains("a_1, A_1: each of these fits A (1)"), "{notices}");
}

#[test]
fn a_regrade_replaces_an_earlier_comment_and_none_of_the_teachers_words() {
    let worksheet = |mark: &str, feedback: &str| {
        format!(
            "Identifier,Full name,Grade,Maximum Grade,Feedback comments\nP 1,A,{mark},20,{feedback}\n"
        )
    };
    let step = "first to fail: 13. hitting the tail before it moves";
    for earlier in [
        format!("42 of 50 tests; wrong answer; {step}; as if the tail cell can never be hit"),
        format!("12 of 17 steps; wrong answer; {step}"),
        "테스트 51개 중 50개 통과; 틀렸습니다; 답 말고 다른 내용도 출력합니다".to_owned(),
    ] {
        for (before, after) in [("", ""), ("<p>Late. ", "; see me</p>")] {
            let export = worksheet("", &format!("{before}{earlier}{after}"));
            let renewed = format!("{before}17 of 17 tests; accepted{after}");
            assert_eq!(filled(&export, &[("A", "1", Some(17))]).0, worksheet("20", &renewed));
        }
    }
}

#[test]
fn moodle_gets_a_zero_and_a_date_that_it_reads() {
    let worksheet = |mark: &str, date: &str| {
        format!(
            "식별자,성적,최대 성적,마지막 수정됨(제출),마지막 수정됨(성적)\n\
             참가자7,{mark},100.00,2026년 5월 1일 오후 1:00,{date}\n"
        )
    };
    let class = [("참가자", "7", Some(0))];
    let (written, _) = filled(&worksheet("", "2026년 6월 1일 오후 3:05"), &class);
    assert_eq!(written, worksheet("0.000001", "2026-06-01 15:05"));
    assert!(!filled(&written, &class).1.contains("Already marked"));
}

#[test]
fn a_locked_row_and_a_draft_are_named_and_not_filled() {
    for (headings, [submitted, draft, yes, no]) in [
        (
            "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed",
            ["Submitted for grading", "Draft (not submitted)", "Yes", "No"],
        ),
        (
            "식별자,이름,상태,성적,최대 성적,성적 변경 가능",
            ["제출", "초안(제출 안됨)", "예", "아니오"],
        ),
    ] {
        let worksheet = |mark: &str| {
            format!(
                "{headings}\nP 1,A,{submitted},,20,{no}\nP 2,B,{draft},,20,{yes}\nP 3,C,{submitted},{mark},20,{yes}\n"
            )
        };
        let class = [("A", "1", Some(17)), ("B", "2", Some(0)), ("C", "3", Some(17))];
        let (written, notices) = filled(&worksheet(""), &class);
        assert_eq!(written, worksheet("20"));
        assert!(notices.contains("ignore a mark, so not entered: A (1) earns 20"), "{notices}");
        assert!(notices.contains("not handed in, so not entered: B (2) earns 0"), "{notices}");
    }
}

fn canvas([a, b, c]: [&str; 3]) -> String {
    format!(
        "Student,ID,Section,HW (1)\nPoints Possible,,,17\nA,1,s,{a}\nB,2,s,{b}\nC,3,s,{c}\n\"Student, Test\",4,s,\n"
    )
}

#[test]
fn a_canvas_group_is_entered_under_the_member_whose_id_it_has() {
    let groups = [("team1", "1", Some(17)), ("team2", "3", Some(5))];
    let (written, notices) = filled(&canvas([""; 3]), &groups);
    assert_eq!(written, canvas(["17", "", "5"]));
    assert!(notices.contains("whole group: team1: A (1); team2: C (3)\n"), "{notices}");
    assert!(notices.contains("those groups, or handed in nothing: B (2)\n"), "{notices}");
}

#[test]
fn a_wrong_name_among_students_is_no_group() {
    for class in
        [[("a", "1", Some(17)), ("x", "2", Some(5))], [("a", "1", Some(17)), ("c", "2", Some(5))]]
    {
        assert_eq!(filled(&canvas([""; 3]), &class).0, canvas(["17", "", ""]));
    }
}

#[test]
fn only_an_accepted_program_is_complete() {
    let class = [("a", "1", Some(17)), ("b", "2", Some(16))];
    assert!(filled(&canvas([""; 3]), &class).1.contains("add --pass-fail"));

    let export = Gradebook::of(canvas([""; 3]).as_bytes(), None).unwrap();
    let (written, notices) = filled_in(Gradebook { is_pass_fail: true, ..export }, &class);
    assert_eq!(written, canvas(["17", "0", ""]));
    assert!(!notices.contains("--pass-fail"));
    assert_eq!(
        filled(&canvas(["", "", "incomplete"]), &class).0,
        canvas(["17", "0", "incomplete"])
    );
}

#[test]
fn a_korean_canvas_gets_its_notes_and_no_test_student_is_missed() {
    let export =
        "Student,ID,Section,메모,뱀 (1)\nPoints Possible,,,,17\nA,1,s,,\n테스트 학생,2,s,,\n";
    let (written, notices) = filled(export, &[("a", "1", Some(17))]);
    assert!(written.contains("A,1,s,17 of 17 tests; accepted,17\n"), "{written}");
    assert_eq!(notices.lines().count(), 1, "{notices}");
}
