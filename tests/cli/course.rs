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
#[ignore = "slow"]
fn each_course_system_gives_one_row_for_each_student() {
    need!("python3");
    let (right, wrong) = (example("right/snake.py"), example("wrong/tail_leaves_first.py"));
    let importer = format!("import util\n{right}");
    let fields = ["student", "name", "id", "late", "mark", "attempts"];
    let attempts = |count: usize, ordered| json!({ "count": count, "ordered": ordered });
    let moodle = [
        ("A_101_assignsubmission_file_main.py", importer.as_str()),
        ("A_101_assignsubmission_file_util.py", "x = 1"),
        ("A_101_assignsubmission_file_report.pdf", ""),
        ("B_102_assignsubmission_file_/main.py", &right),
        ("B_102_assignsubmission_file_/main (10).py", &wrong),
        ("B_102_assignsubmission_file_/main (9).py", &right),
        ("B_102_assignsubmission_onlinetext_/onlinetext.html", "<p>See the file.</p>"),
    ];
    assert_eq!(
        rows(&moodle, "", &fields),
        json!([
            ["A_101", "A", "101", null, 100, attempts(1, true)],
            ["B_102_assignsubmission_file_", "B", "102", null, null, attempts(3, false)],
        ])
    );
    let blackboard = [
        ("T_s_01_attempt_2026-03-01-10-00-00_a.py", wrong.as_str()),
        ("T_s_01_attempt_2026-03-01-10-00-00.txt", "Name: D (s_01)"),
        ("T_s_01_attempt_2026-03-02-09-00-00_b.py", &right),
    ];
    assert_eq!(
        rows(&blackboard, "", &fields),
        json!([["D_s_01", "D", "s_01", null, 100, attempts(2, true)]])
    );
    let canvas = [
        ("c_1001_9999_snake.py", right.as_str()),
        ("c_1001_10000_copy.py", &right),
        ("c_LATE_3190_55503_main-1.py", &importer),
        ("c_LATE_3190_55504_util-1.py", "x = 1"),
    ];
    assert_eq!(
        rows(&canvas, "", &fields),
        json!([
            ["c_1001", "c", "1001", false, 100, attempts(2, false)],
            ["c_3190", "c", "3190", true, 100, attempts(1, true)],
        ])
    );
}

#[test]
fn a_folder_round_the_class_is_looked_through() {
    let class = [
        ("hw/s1/a.pdf", ""),
        ("hw/s2/pyvenv.cfg", ""),
        ("hw/s2/lib/six.py", "input()"),
        ("__MACOSX/hw/._s1", ""),
    ];
    assert_eq!(rows(&class, "", &["student"]), json!([["s1"], ["s2"]]));
}

#[test]
fn a_folder_round_one_program_and_its_helper_is_one_students() {
    need!("python3");
    let program = format!("import util\n{}", example("right/snake.py"));
    let files = [("ann/main.py", program.as_str()), ("ann/util.py", "x = 1"), ("ann/a.pdf", "")];
    assert_eq!(rows(&files, "", &["student", "mark"]), json!([["ann", 100]]));
}

#[test]
fn sections_get_no_mark_until_a_pattern_names_their_students() {
    let class = ["A/ann/a.py", "A/bob/a.py", "B/cy/a.py", "B/di/a.py"].map(|path| (path, "input("));
    let refused = rows(&class, "", &["mark", "note"]);
    let advice = "--student-pattern '/(?<name>.+)'";
    assert!(refused[1][0].is_null() && refused[1][1].as_str().unwrap().contains(advice));
    assert_eq!(rows(&class, advice, &["name"]), json!([["ann"], ["bob"], ["cy"], ["di"]]));
}

#[test]
fn a_report_is_no_students_program_beside_work_that_cannot_be_judged() {
    let report = format!("```python\n{}```\n", example("right/snake.py"));
    for work in ["a.swift", "a.ipynb", "a.7z", "a.zip"] {
        let (own, flat) = (format!("ann/{work}"), work.replace("a.", "bob."));
        let class = [(&*own, "x"), ("ann/report.md", &report), (&flat, "x"), ("bob.md", &report)];
        assert_eq!(rows(&class, "", &["mark"]), json!([[null], [null]]), "{work}");
    }
    let notes = rows(&[("ann/a.7z", "x"), ("bob.7z", "x")], "", &["note"]).to_string();
    assert_eq!(notes.matches("a .7z archive cannot be read").count(), 2, "{notes}");
}

#[test]
fn a_student_with_too_many_programs_is_refused_at_once() {
    let names = Vec::from_iter((0..33).map(|number| format!("ann/{number}.py")));
    let mut class = Vec::from_iter(names.iter().map(|name| (name.as_str(), "input()")));
    class.push(("bob/a.pdf", ""));
    assert!(rows(&class, "", &["note"])[0][0].as_str().unwrap().contains("limit of 32"));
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
#[ignore = "slow"]
fn the_spreadsheet_has_the_marks_and_one_report_that_fails_spares_the_others() {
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
    assert_eq!(
        Vec::from_iter(user.read("m.csv").lines()),
        [
            "\u{feff}id,name,mark,step,cause,verdict,note,solution,passed,of,failed",
            "1,a,4,1. going straight to the wall,it prints the same answer (9),WA,,c/a_1_11_a.py,2,50,",
            "2,b,98.04,,debug output,WA,\"Handed in late. Its right answers count, but a judge rejects this \
             habit: it prints other text with its answer.\",c/b_LATE_2_12_a.py,50,50,",
        ]
    );
}
