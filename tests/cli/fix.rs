//! `verify --fix`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::{Ran, UserFolder, edited, example, fixture, has, judge, need, tool_for};

const FIX: &str = "--fix --cases 200 --no-sanitize";

#[test]
#[ignore = "slow"]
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
#[ignore = "slow"]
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
#[ignore = "slow"]
fn a_label_a_letter_a_length_and_a_last_round_are_mended() {
    need!("python3", "g++");
    for (name, first_added) in [
        ("labelled_answer.py", "print(solution(size, food, plan))"),
        ("heading_letter.cpp", "else if (way == 'S') way = 'E';"),
        ("short_history.py", "trail = [None] * 10002"),
        ("stops_at_last_turn.py", "while not over and clock < 10002:"),
    ] {
        let source = String::from_utf8(fixture(&format!("faults/fixes/{name}"))).unwrap();
        assert_eq!(added_by_fix(name, &source)[0], first_added);
    }
}

#[test]
#[ignore = "slow"]
fn no_fix_rests_on_an_accident_or_adds_a_warning() {
    need!("python3", "gcc");
    let is_on_a_literal = edited("snake.py", &[("== \"D\"", "is \"R\"")]);
    // Deleting the statement would leave its variable unused.
    let with_a_stray =
        edited("snake.c", &[("    printf(", "    int one = 1;\n    second += one;\n    printf(")]);
    let shortcut = String::from_utf8(fixture("faults/fixes/fix_uses_is.py")).unwrap();
    for (name, source) in [("a.py", is_on_a_literal), ("a.py", shortcut), ("a.c", with_a_stray)] {
        let user = UserFolder::new();
        let report = user.judge(name, &source, FIX);
        let Some(path) = report["fix"]["path"].as_str() else {
            assert!(source.contains("is \"R\""), "{report}");
            continue;
        };
        assert!(!user.read(path).contains("orders[0]"), "the shortcut is deleted, and not moved");
        let check = match name {
            "a.py" => "python3 -W error -m py_compile",
            _ => "gcc -Werror=unused-variable -fsyntax-only",
        };
        Ran::of(&mut user.tool(&format!("{check} {path}")), b"").exits(0);
    }
}

#[test]
#[ignore = "slow"]
fn java_that_declares_its_variables_before_it_sets_them_is_mended() {
    need!("javac");
    let names = Vec::from_iter((0..12).map(|number| format!("v{number}")));
    let settings = String::from_iter(names.iter().map(|name| format!("{name} = n; n = {name}; ")));
    let early = format!("int {}; {settings}int[] down", names.join(", "));
    let source = edited("Main.java", &[("int[] down", &early), ("? 1 : 3", "? 1 : 2")]);
    assert!(added_by_fix("Main.java", &source)[0].contains("? 1 : 3"));
}

#[test]
#[ignore = "slow"]
fn no_fix_starts_to_read_unset_memory() {
    need!("g++", "valgrind");
    let source = String::from_utf8(fixture("faults/fixes/full_ring.cpp")).unwrap();
    assert_eq!(added_by_fix("a.cpp", &source), ["int size = 10002, first = 0, last = 0;"]);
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
#[ignore = "slow"]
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
#[ignore = "slow"]
fn two_faults_get_two_edits() {
    need!("python3");
    let slips = [("head[1] <= n", "head[1] < n"), ("covered = {(1, 1)}", "covered = {(0, 1)}")];
    let user = UserFolder::new();
    let report = user.judge("a.py", edited("snake.py", &slips), FIX);
    assert_eq!(report["fix"]["lines"], json!([11, 17]), "{report}");
    assert_eq!(user.read(report["fix"]["path"].as_str().unwrap()), example("right/snake.py"));
}

#[test]
#[ignore = "slow"]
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
#[ignore = "slow"]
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

/// The sentences of the fix for each of `faults/fixes`, or of another folder of `faults`.
fn assert_mended(table: &[(&str, &[&str])]) {
    for (name, wanted) in table {
        if has(tool_for(&name.replace(".md", ".py"))) {
            let folder = if name.contains('/') { "" } else { "fixes/" };
            let report = judge(name, fixture(&format!("faults/{folder}{name}")), "--fix");
            let edits = report["fix"]["edits"].as_array().unwrap_or_else(|| panic!("{report}"));
            assert_eq!(edits.len(), wanted.len(), "{report}");
            for (edit, wanted) in edits.iter().zip(*wanted) {
                assert!(edit.as_str().unwrap().contains(wanted), "{name}: {edit}");
            }
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_memory_error_is_mended_and_never_moved_out_of_sight() {
    assert_mended(&[
        ("small_turn_table.c", &["`turn[1001]` to `turn[10002]`"]),
        ("heap_luck.c", &["calloc"]),
    ]);
}

#[test]
#[ignore = "slow"]
fn a_memory_error_behind_a_slip_with_many_cures_is_still_reached() {
    need!("g++");
    let report = judge("a.cpp", fixture("faults/fixes/unguarded_front.cpp"), "--fix");
    let diff = report["fix"]["diff"].as_str().unwrap_or_else(|| panic!("{report}"));
    assert!(diff.contains("!turns.empty() &&"), "{diff}");
}

#[test]
#[ignore = "slow"]
fn two_memory_errors_in_one_game_are_guarded_in_turn() {
    let edits = ["cell[", "`!lefts.empty() &&", "`!rights.empty() &&"];
    assert_mended(&[("two_unguarded.cpp", &edits)]);
}

#[test]
#[ignore = "slow"]
fn a_memory_error_is_mended_beside_an_old_one_that_changes_no_answer() {
    need!("g++");
    let source = String::from_utf8(fixture("faults/fixes/unguarded_front.cpp")).unwrap();
    let source = source
        .replace("int main", "queue<int> idle;\nint main")
        .replace("body.pop();", "body.pop();\nif (idle.front() == -second) idle.pop();");
    let report = judge("a.cpp", source, "--fix");
    let diff = report["fix"]["diff"].as_str().unwrap_or_else(|| panic!("{report}"));
    assert!(diff.contains("!turns.empty() &&") && !diff.contains("!idle.empty()"), "{diff}");
}

#[test]
#[ignore = "slow"]
fn a_look_at_the_board_goes_behind_the_test_for_the_wall() {
    assert_mended(&[("look_before_wall.py", &["or column >= side or board[row][column] == 2`"])]);
}

#[test]
#[ignore = "slow"]
fn without_asan_no_fix_is_by_luck_either() {
    need!("gcc");
    let user = UserFolder::new();
    user.write("cc", "#!/bin/sh\ncase \"$*\" in *=address*) echo 'cannot find -lasan' >&2; exit 1;; esac\nexec gcc \"$@\"\n");
    Ran::of(&mut user.tool("chmod +x cc"), b"").exits(0);
    let report =
        user.judge("a.c", fixture("faults/fixes/small_turn_table.c"), "--fix --compiler ./cc");
    assert_eq!(report["fix"]["edits"], json!(["Line 4: change `turn[1001]` to `turn[10002]`."]));
    assert_eq!(report["warnings"][0]["code"], "undefined-behaviour");
    assert!(
        report["fix_message"].as_str().unwrap().contains("AddressSanitizer does not work here")
    );
}

#[test]
#[ignore = "slow"]
fn each_slip_is_undone_as_a_tutor_would() {
    assert_mended(&[
        ("compare_for_assign.py", &["to `grid[r2][c2] = \"o\"`"]),
        ("less_for_at_most.java", &["<= length"]),
        ("tail_first.py", &["move `if (x, y) in snake", "move `if (x, y) in snake"]),
        ("debug_loop.py", &["delete `for i in"]),
        ("count_named_turns.c", &["at < turns &&"]),
        ("not_in.py", &["add `apples.remove(head)`"]),
        ("indented_block.md", &["add `apples.remove(head)`"]),
        ("two_slips.py", &["add `grid[a][b] = 0`", "`done < todo`"]),
        ("two_typos.py", &["`min(spot) < 1`", "`done < l`"]),
        ("no_wrap.py", &["% 4`"]),
        ("bare_pair.py", &["append((a, b))"]),
        ("no_print.py", &["print(survive("]),
        ("number_in_string.py", &["\"10002\""]),
        ("wall_in_copy.py", &["side + 1 in spot"]),
        ("zero_is_unset.js", &["=== undefined"]),
        ("no_equals.java", &["equals(Object"]),
    ]);
}

#[test]
#[ignore = "slow"]
fn a_fix_undoes_the_slip_that_the_report_names_and_does_not_make_up_for_it() {
    assert_mended(&[
        ("odd_start_mark.cpp", &["After line 35: add `grid[0][0] = 1;`"]),
        ("odd_add_then_drop.py", &["delete `trail.append(", "`1, 2` to `1, 1`"]),
        ("print_missing_at_wall.py", &["After line 11: add `print(clock)`"]),
        ("reports/short_apple_loop.js", &["`at <= count + 1`"]),
        ("reports/last_leg_frozen_tail.py", &["After line 31: add `worm.append((r, c)) …`"]),
    ]);
}

#[test]
#[ignore = "slow"]
fn every_edit_is_told_in_the_authors_own_names() {
    assert_mended(&[
        ("renamed_global.cpp", &["change `time + 1` to `time`"]),
        ("reports/debug_board_dump.py", &["Line 5: delete", "Line 9: delete", "Line 15: delete"]),
    ]);
}

#[test]
#[ignore = "slow"]
fn a_class_page_places_an_added_line_as_the_report_does() {
    need!("python3");
    let user = UserFolder::new();
    user.write("class/a.py", fixture("faults/fixes/print_missing_at_wall.py"));
    user.run(&format!("verify class {FIX} --html marks.html")).exits(1);
    let page = user.read("marks.html");
    assert!(page.contains("fix after line 11") && page.contains("Fix after line 11"), "{page}");
}

#[test]
#[ignore = "slow"]
fn a_prompt_and_a_label_go_and_the_answer_stays() {
    need!("python3");
    let noise = [
        ("n = int(input())", "n = int(input('N? '))"),
        ("print(second)", "print('time:', second)"),
    ];
    let user = UserFolder::new();
    let report = user.judge("a.py", edited("snake.py", &noise), FIX);
    assert_eq!(user.read(report["fix"]["path"].as_str().unwrap()), example("right/snake.py"));
}

#[test]
#[ignore = "slow"]
fn the_mended_copy_keeps_the_users_own_path_and_encoding() {
    need!("python3");
    let user = UserFolder::new();
    let utf16 = |text: &str| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    };
    let source = String::from_utf8(fixture("faults/fixes/own_path.py")).unwrap();
    let report = user.judge("a.py", utf16(&source), FIX);
    let mended = std::fs::read(user.path(report["fix"]["path"].as_str().unwrap())).unwrap();
    assert_eq!(mended, utf16(&source.replace("second = 1", "second = 0")));
}

#[test]
#[ignore = "slow"]
fn four_slips_below_unused_code_are_climbed_one_by_one() {
    need!("python3");
    let unused: String = (0..500)
        .map(|number| {
            format!("def f{number}(a):\n    while a < 3:\n        a += 1\n    return a\n")
        })
        .collect();
    let slips = [
        ("head[1] <= n", "head[1] < n"),
        ("turns[int(x)]", "turns[x]"),
        ("print(second)", "print(second + 1)"),
        ("{(1, 1)}", "{(0, 1)}"),
    ];
    let user = UserFolder::new();
    let report = user.judge("a.py", unused.clone() + &edited("snake.py", &slips), FIX);
    assert_eq!(report["fix"]["edits"].as_array().map(Vec::len), Some(4), "{report}");
    assert!(user.read(report["fix"]["path"].as_str().unwrap()).starts_with(&unused));
}

#[test]
#[ignore = "slow"]
fn two_slips_that_spoil_the_same_game_are_both_undone() {
    need!("python3");
    let slips = [("turns[int(x)]", "turns[x]"), ("== \"D\"", "== \"R\"")];
    assert_eq!(judge("a.py", edited("snake.py", &slips), FIX)["fix"]["lines"], json!([8, 28]));
}

#[test]
#[ignore = "slow"]
fn part_of_the_way_is_shown_as_that() {
    need!("python3");
    let no_body = [
        ("head[1] <= n", "head[1] < n"),
        ("    if head in covered:\n        break\n", ""),
        ("    covered.add(head)\n", ""),
    ];
    let report = judge("a.py", edited("snake.py", &no_body), FIX);
    let part = &report["partial_fix"];
    assert_eq!(
        json!([report["fix"], part["lines"], part["from_step"], part["to_step"]]),
        json!([null, [17], 1, 10]),
        "{report}"
    );
}

#[test]
#[ignore = "slow"]
fn an_edit_that_breaks_a_later_step_is_no_gain() {
    need!("gcc");
    let report = judge("a.c", fixture("faults/fixes/partial_erases_start.c"), "--fix");
    assert_eq!(json!([report["fix"], report["partial_fix"]]), json!([null, null]), "{report}");
}

#[test]
fn a_sketch_is_told_that_it_needs_new_code_and_gets_no_edit_that_fakes_a_step() {
    need!("python3");
    let report = judge("a.py", "n = int(input())\nprint(n + 1)\n", FIX);
    assert!(report["partial_fix"].is_null(), "{report}");
    assert!(report["fix_message"].as_str().unwrap().contains("new code"), "{report}");
}

#[test]
#[ignore = "slow"]
fn each_gain_is_shown_on_the_way_to_a_fix() {
    need!("javac");
    let user = UserFolder::new();
    user.write("Snake.java", fixture("faults/fixes/three_slips.java"));
    let shown = user.run("verify Snake.java --fix").exits(1).stdout;
    let places = ["from step 2 to step 5", "from step 2 to step 10", "Fix at line 20, 24, 25."]
        .map(|words| shown.find(words));
    assert!(places[0].is_some() && places.is_sorted(), "{shown}");
}

/// A search that finds a debug print at once, and then goes on for a long time.
fn long_search(user: &UserFolder, flags: &str) -> Child {
    user.write("a.py", fixture("faults/fixes/debug_hint.py"));
    let mut command = user.command(&format!("verify a.py --fix --fix-effort 5 {flags}"));
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn the_counterexample_and_each_gain_are_shown_before_a_search_that_is_interrupted() {
    need!("python3");
    let user = UserFolder::new();
    let mut child = long_search(&user, "");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("Right answer")));
    assert!(user.path("snake-oracle.out").is_dir());
    assert!(lines.any(|line| line.starts_with("Found so far: it takes out the output")));
    user.signal(&child, "INT");
    for start in ["-    print(\"tick\", clock)", "Saved:", "Part way:"] {
        assert!(lines.any(|line| line.starts_with(start)), "{start}");
    }
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn an_interrupt_leaves_the_best_so_far_in_json_and_a_debug_print_climbs_no_step() {
    need!("python3");
    let user = UserFolder::new();
    let mut child = long_search(&user, "--json");
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(notes.any(|line| line.starts_with("Found so far")));
    user.signal(&child, "INT");
    let report: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    let part = &report["partial_fix"];
    assert_eq!(part["edits"], json!(["Line 12: delete `print(\"tick\", clock)`."]), "{report}");
    assert_eq!(json!([report["verdict"], report["fix"]]), json!(["WA", null]));
    assert_eq!(part["from_step"], part["to_step"]);
    assert!(!user.read(part["path"].as_str().unwrap()).contains("tick"));
}
