//! A class as a course system gives it, and the marks that come of it.

use serde_json::{Value, json};

use crate::support::{UserFolder, edited, example, fixture, need, zipped};

const QUICK: &str = "--by-student --json --cases 30 --no-sanitize";

fn rows(files: &[(&str, &str)], flags: &str, fields: &[&str]) -> Value {
    let user = UserFolder::new();
    user.write(
        "c.zip",
        zipped(&Vec::from_iter(files.iter().map(|(name, text)| (*name, text.as_bytes())))),
    );
    let reports = user.run(&format!("verify c.zip {QUICK} {flags}")).reports();
    reports
        .iter()
        .map(|report| Value::from_iter(fields.iter().map(|field| report[field].clone())))
        .collect()
}

#[test]
fn each_course_system_gives_one_row_for_each_student_and_the_last_attempt_counts() {
    need!("python3");
    let (right, wrong) = (example("right/snake.py"), example("wrong/tail_leaves_first.py"));
    let importer = format!("import util\n{right}");
    let files = [
        ("A_101_assignsubmission_file_main.py", importer.as_str()),
        ("A_101_assignsubmission_file_util.py", "x = 1"),
        ("A_101_assignsubmission_file_report.pdf", ""),
        ("B_102_assignsubmission_file_/main.py", &right),
        ("B_102_assignsubmission_file_/main (10).py", &wrong),
        ("B_102_assignsubmission_file_/main (9).py", &right),
        ("B_102_assignsubmission_onlinetext_/onlinetext.html", ""),
        ("T_d_attempt_2026-03-01-10-00-00_a.py", &wrong),
        ("T_d_attempt_2026-03-01-10-00-00.txt", "Name: d"),
        ("T_d_attempt_2026-03-02-09-00-00_b.py", &right),
        ("c_1001_9999_snake.py", &right),
        ("c_1001_10000_snake-1.py", &wrong),
        ("c_LATE_1002_55503_snake.py", &right),
    ];
    let attempts = |count: usize| json!({ "count": count, "ordered": true });
    assert_eq!(
        rows(&files, "", &["student", "name", "id", "late", "verdict", "attempts"]),
        json!([
            ["A_101", "A", "101", null, "AC", attempts(1)],
            ["B_102_assignsubmission_file_", "B", "102", null, "WA", attempts(3)],
            ["d", null, "d", null, "AC", attempts(2)],
            ["c_1001", "c", "1001", false, "WA", attempts(2)],
            ["c_1002", "c", "1002", true, "AC", attempts(1)],
        ])
    );
}

#[test]
fn a_folder_round_the_class_is_looked_through_but_one_students_is_not() {
    let class = [
        ("hw/s1/a.pdf", ""),
        ("hw/s2/pyvenv.cfg", ""),
        ("hw/s2/lib/six.py", "input()"),
        ("__MACOSX/hw/._s1", ""),
    ];
    assert_eq!(rows(&class, "", &["student"]), json!([["s1"], ["s2"]]));
    assert_eq!(
        rows(&[("s1/src/a.pdf", ""), ("s1/docs/b.pdf", "")], "", &["student"]),
        json!([["s1"]])
    );
}

#[test]
fn a_pattern_covers_any_other_naming() {
    let files = [("07-가-1.pdf", ""), ("07-가-2.pdf", ""), ("stray.pdf", "")];
    let found = rows(&files, r"--student-pattern '(?<id>\d+)-(?<name>\w+)'", &["name", "id"]);
    assert_eq!(found, json!([["가", "07"], [null, null]]));
}

#[test]
fn two_entries_of_one_name_both_get_rows_and_deflate64_is_read() {
    need!("python3");
    let user = UserFolder::new();
    let (right, wrong) = (example("right/snake.py"), example("wrong/tail_leaves_first.py"));
    let mut twice = zipped(&[("one.py", right.as_bytes()), ("two.py", wrong.as_bytes())]);
    while let Some(at) = twice.windows(6).position(|name| name == b"two.py") {
        twice[at..at + 3].copy_from_slice(b"one");
    }
    user.write("twice.zip", twice).write("large.zip", fixture("deflate64.zip"));
    let reports = user.run(&format!("verify twice.zip large.zip {QUICK}")).reports();
    assert_eq!(
        Value::from_iter(reports.iter().map(|report| report["verdict"].clone())),
        json!(["AC", "WA", "AC"])
    );
}

#[test]
fn an_archive_that_is_not_read_is_named_with_what_to_do() {
    let message = &rows(&[("s1/hw.egg", ""), ("s2/a.pdf", "")], "", &["message"])[0][0];
    assert!(message.as_str().unwrap().contains("hw.egg: a .egg archive cannot be read; unpack it"));
    UserFolder::new()
        .write("c.7z", "")
        .run("verify c.7z --by-student")
        .exits(2)
        .complains("as a .zip");
}

#[test]
fn a_rerun_judges_again_what_the_machine_may_have_failed() {
    need!("python3");
    let user = UserFolder::new();
    let library = user.path("library");
    user.write(
        "c/s1/a.py",
        format!("import os; os.stat({library:?})\n{}", example("right/snake.py")),
    );
    let verdict = || user.run(&format!("verify c {QUICK}")).reports()[0]["verdict"].clone();
    assert_eq!(verdict(), "RE");
    user.write("library", "");
    assert_eq!(verdict(), "AC");
}

#[test]
fn the_spreadsheet_marks_by_steps_and_one_report_that_fails_spares_the_others() {
    need!("python3");
    let user = UserFolder::new();
    user.write("c/a_1_11_a.py", "input()\nprint(9)\n").write("blocked", "");
    user.write(
        "c/b_LATE_2_12_a.py",
        edited("snake.py", &[("print(second)", "print('정답:', second)")]),
    );
    user.run(&format!("verify c {QUICK} --score --csv blocked/m.csv --html m.html")).exits(3);
    assert!(user.path("m.html").exists());
    user.run(&format!("verify c {QUICK} --score --csv m.csv")).exits(1);
    let text = user.read("m.csv");
    let ends: Vec<_> = text
        .lines()
        .map(|line| line.rsplitn(8, ',').take(7).collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(
        ends,
        [
            "of steps steps order known attempts late id name",
            "17 0 yes 1 no 1 a",
            "17 17 yes 1 yes 2 b"
        ]
    );
}
