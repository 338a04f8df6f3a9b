//! `verify --fix`.

use serde_json::json;

use crate::support::{UserFolder, edited, example, fixture, has, judge, need, tool_for};

/// A default run is the proof, so a short one keeps these tests quick.
const FIX: &str = "--fix --cases 200 --no-sanitize";

#[test]
fn one_slip_is_mended_on_its_line_in_each_language() {
    for (name, right, slip) in [
        ("snake.py", "body.popleft()", "body.pop()"),
        ("snake.c", "was_down = down", "was_down = right"),
        ("snake.cpp", "max(row, column) > n", "max(row, column) >= n"),
        ("Main.java", "? 1 : 3", "? 1 : 2"),
        ("snake.js", "row > n", "row >= n"),
    ] {
        if has(tool_for(name)) {
            let user = UserFolder::new();
            let source = edited(name, &[(right, slip)]);
            let report = user.judge(name, &source, FIX);
            let line = source.lines().position(|line| line.contains(slip)).unwrap() + 1;
            assert_eq!(report["fix"]["lines"], json!([line]), "{report}");
            assert_eq!(
                user.read(report["fix"]["path"].as_str().unwrap()),
                example(&format!("right/{name}"))
            );
        }
    }
}

/// The lines that the fix adds, without their indentation.
fn added_by_fix(name: &str, source: &str) -> Vec<String> {
    let report = judge(name, source, FIX);
    let diff = report["fix"]["diff"].as_str().unwrap_or_else(|| panic!("{report}"));
    let added = diff.lines().filter(|line| !line.starts_with("+++"));
    added.filter_map(|line| Some(line.strip_prefix('+')?.trim().to_owned())).collect()
}

#[test]
fn the_fix_is_the_one_that_a_person_would_write() {
    need!("python3");
    let source = String::from_utf8(fixture("two_loops.py")).unwrap();
    for (right, slip, added) in [
        ("board[1][1] = BODY\n", "", &["board[1][1] = BODY"][..]),
        ("board[1][1] = BODY", "board[n][n] = BODY", &["board[1][1] = BODY"]),
        ("limit = second + n", "limit = n * n", &["limit = 10002"]),
        (
            "    if board[row][column] == APPLE:\n        length += 1\n",
            "",
            &["if board[row][column] == APPLE:", "length += 1"],
        ),
    ] {
        let (before, after) = source.rsplit_once(&format!("\n{right}")).unwrap();
        assert_eq!(added_by_fix("a.py", &format!("{before}\n{slip}{after}")), added);
    }
}

#[test]
fn no_fix_rests_on_a_variable_that_is_never_set() {
    need!("gcc");
    // `flah` passes with any value but the one that GCC fills unset variables with.
    let source = edited(
        "snake.c",
        &[
            ("int length", "int flag = (int) 0xFEFEFEFE, flah;\n    int length"),
            ("row += down;", "row += down; if (flag == (int) 0xFEFEFEFE) column = 0;"),
        ],
    );
    let added = added_by_fix("a.c", &source);
    assert!(added.len() == 1 && !added[0].contains("flah"), "{added:?}");
}

#[test]
fn a_missing_statement_is_inserted_in_the_users_own_text() {
    need!("python3");
    let user = UserFolder::new();
    let source =
        edited("snake.py", &[("apples.remove(head)", "pass"), ("    ", "\t"), ("\n", "\r\n")]);
    let source = format!("\u{feff}# 뱀\r\n{source}");
    let report = user.judge("a.py", &source, FIX);
    let mended = user.read(report["fix"]["path"].as_str().unwrap_or_else(|| panic!("{report}")));
    assert!(mended.starts_with("\u{feff}# 뱀\r\n") && !mended.replace("\r\n", "").contains('\n'));
    assert!(!mended.contains("    "), "{mended}");
    assert_eq!(judge("a.py", mended, "--seed 99")["verdict"], "AC");
}

#[test]
#[ignore = "slow; CI runs it"]
fn two_faults_get_two_edits() {
    need!("python3");
    let slips = [("head[1] <= n", "head[1] < n"), ("covered = {(1, 1)}", "covered = {(0, 1)}")];
    let user = UserFolder::new();
    let report = user.judge("a.py", edited("snake.py", &slips), FIX);
    assert_eq!(report["fix"]["lines"], json!([11, 17]), "{report}");
    assert_eq!(user.read(report["fix"]["path"].as_str().unwrap()), example("right/snake.py"));
}

#[test]
fn a_fix_in_a_post_points_into_the_post() {
    need!("python3");
    let user = UserFolder::new();
    let post = |code: &str| format!("# 뱀\n\nMy solution:\n\n```python\n{code}```\n");
    let source = post(&edited("snake.py", &[("head[1] <= n", "head[1] < n")]));
    let report = user.judge("a.md", &source, FIX);
    let line = source.lines().position(|line| line.contains("head[1] < n")).unwrap() + 1;
    assert_eq!(report["fix"]["lines"], json!([line]));
    assert_eq!(
        user.read(report["fix"]["path"].as_str().unwrap()),
        post(&example("right/snake.py"))
    );
}

#[test]
fn where_there_is_no_fix_none_is_shown() {
    need!("python3");
    for (name, source, reason) in [
        ("a.py", "print(9)\n".to_owned(), "No fix"),
        ("a.rs", example("wrong/start_not_body.rs"), "has no search"),
    ] {
        let report = judge(name, source, FIX);
        assert_eq!(json!([report["verdict"], report["fix"]]), json!(["WA", null]));
        assert!(report["fix_message"].as_str().unwrap().contains(reason), "{report}");
    }
}
