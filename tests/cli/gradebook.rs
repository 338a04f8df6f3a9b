//! From a download and the teacher's own export to a file that can be imported.

use crate::support::{UserFolder, column, example, need};

const WORKSHEET: &str = "\u{feff}Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Last modified (grade)\",\"Feedback comments\"
\"Participant 101\",\"학생 가\",Submitted,,20.00,-,
\"Participant 102\",\"학생 나\",\"No submission\",,20.00,-,
";

#[test]
fn the_marks_go_into_a_copy_and_the_roster_is_checked_both_ways() {
    need!("python3");
    let user = UserFolder::new();
    user.write("c/in.csv", WORKSHEET);
    user.write("c/학생 가_101_assignsubmission_file/a.py", example("wrong/tail_leaves_first.py"));
    user.write("c/Team A_102_assignsubmission_file/a.py", example("right/snake.py"));
    let ran = user.run(
        "verify c --gradebook c/in.csv --import out.csv --csv table.csv --html c.html --cases 30",
    );
    insta::assert_snapshot!("roster", ran.exits(1).stdout);

    assert_eq!(user.read("c/in.csv"), WORKSHEET);
    let written = user.read("out.csv");
    assert_eq!(column(&written, "Grade"), ["16.8", ""]);
    assert!(column(&written, "Feedback comments")[0].starts_with("42 of 50 tests; wrong answer; "));
    assert_eq!(column(&user.read("table.csv"), "mark"), ["100", "84"]);
    user.run("verify c --gradebook c/in.csv --csv alone.csv --cases 30").exits(1);
    assert_eq!(user.read("alone.csv"), written);
    assert!(user.read("c.html").contains("<li>학생 나 (102)</li>"));
}

#[test]
fn a_gradebook_that_cannot_be_used_is_refused_before_any_judging() {
    let user = UserFolder::new();
    user.write("in.csv", WORKSHEET).write("other.csv", "a,b\n").write("c/a/a.py", "input()");
    for (flags, cause) in [
        ("--gradebook in.csv --csv ./in.csv", "never changed"),
        ("--gradebook in.csv --import in.csv", "never changed"),
        ("--gradebook in.csv --import a.csv --csv ./a.csv", "both named"),
        ("--gradebook other.csv", "neither Moodle's"),
        ("--gradebook missing.csv", "cannot read"),
    ] {
        assert_eq!(user.run(&format!("verify c {flags}")).exits(2).complains(cause).stdout, "");
    }
    assert_eq!(user.read("in.csv"), WORKSHEET);
}
