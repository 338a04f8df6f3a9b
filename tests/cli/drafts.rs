//! Programs with several faults, and the loop in which a learner mends them.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{
    Ran, UserFolder, edited, example, fixture, has, judge, need, tool_for, warning_codes,
};

fn draft(name: &str) -> Vec<u8> {
    fixture(&format!("faults/drafts/{name}"))
}

fn first_failing_step(report: &Value) -> &str {
    let steps = report["steps"].as_array().unwrap();
    steps.iter().find(|step| step["passed"] == false).unwrap()["name"].as_str().unwrap()
}

#[test]
#[ignore = "slow"]
fn each_draft_is_told_what_was_seen() {
    for (name, cause, codes) in [
        ("break_only.py", "plays on after the game has ended", &[][..]),
        ("never_prints.py", "it prints nothing", &[]),
        ("debug_then_crash.py", "crashes at line 14: KeyError", &["debug-output"]),
        ("board_dump.c", "debug output", &["debug-output"]),
        ("two_programs.md", "one second after the collision", &[]),
    ] {
        if has(tool_for(&name.replace(".md", ".py"))) {
            let report = judge(name, draft(name), "");
            assert!(report["lead"]["cause"].as_str().unwrap().contains(cause), "{report}");
            assert_eq!(warning_codes(&report), codes, "{report}");
            assert!(!report.to_string().contains("was not checked"), "{report}");
        }
    }
}

/// GCC 7 happens to return the right value.
#[test]
fn a_missing_return_is_named_beside_a_local_file() {
    need!("g++");
    let report = judge("a.cpp", draft("file_and_crash.cpp"), "");
    let cause = report["lead"]["cause"].as_str().unwrap_or_default();
    assert!(cause.contains("without returning a value"), "{report}");
    assert_eq!(warning_codes(&report), ["local-file", "missing-return", "undefined-behaviour"]);
    assert!(!report.to_string().contains("was not checked"), "{report}");
}

#[test]
fn two_faults_that_hide_each_other_are_both_named() {
    need!("python3");
    let report = judge("a.py", draft("tail_and_apple.py"), "");
    assert_eq!(report["diagnosis"], json!(["tail-leaves-first", "apple-stays"]));
    assert_eq!(
        (first_failing_step(&report), &report["counterexample"]["size"]),
        ("tail", &json!(12))
    );
}

#[test]
fn a_second_run_gives_the_same_cause() {
    need!("python3");
    let user = UserFolder::new();
    let [first, second] = [(); 2].map(|()| user.judge("a.py", draft("false_debug.py"), ""));
    assert!(first["lead"]["cause"].is_string());
    assert_eq!((&first["lead"], &first["warnings"]), (&second["lead"], &second["warnings"]));
}

#[test]
fn a_program_that_knows_one_letter_is_told_what_happens_after_the_other() {
    need!("python3");
    let always_left = judge("a.py", edited("snake.py", &[("== \"D\"", "== \"R\"")]), "");
    assert_eq!(first_failing_step(&always_left), "right-turn");
    assert_eq!(
        json!([always_left["pattern"], always_left["diagnosis"]]),
        json!(["it ends 1 s after the first turn, however far the walls are", []])
    );
}

#[test]
fn what_does_not_build_has_a_line_and_no_steps_and_no_false_repair() {
    need!("python3", "g++");
    let report = judge("a.py", "input()\n\nif:\n", "");
    assert_eq!(json!([report["verdict"], report["line"], report["steps"]]), json!(["CE", 3, null]));
    let report = judge("a.cpp", draft("define_int.cpp"), "--no-sanitize");
    assert_eq!(report["verdict"], "CE");
    assert!(warning_codes(&report).iter().all(|&code| code == "other-compiler"), "{report}");
}

#[test]
#[ignore = "slow"]
fn the_commands_after_a_piped_solution_work_when_pasted() {
    need!("python3");
    let user = UserFolder::new();
    let report = user
        .pipe("verify -", edited("snake.py", &[("head[1] <= n", "head[1] < n")]))
        .exits(1)
        .stdout;
    for label in ["Replay:", "Find a fix:"] {
        let command = report.lines().find_map(|line| line.strip_prefix(label)).unwrap();
        Ran::of(&mut user.tool(command), b"").exits(1).prints("WA");
    }
}

#[test]
#[ignore = "slow"]
fn a_brief_report_is_one_line_that_an_editor_can_jump_from() {
    need!("python3");
    let user = UserFolder::new();
    user.write("a.py", draft("debug_then_crash.py")).write("b.py", example("right/snake.py"));
    assert_eq!(
        user.run("verify a.py b.py --brief").exits(1).stdout,
        "a.py:14: RE runtime error; step 1 of 17, going straight to the wall; It crashes at line 14: KeyError: '1'; debug output\n\
         b.py: AC accepted on 1000 cases (seed 0)\n"
    );
}

#[test]
fn a_watched_file_is_judged_on_each_save_with_the_steps_gained_and_lost() {
    need!("python3");
    let user = UserFolder::new();
    user.write("a.py", example("wrong/tail_leaves_first.py"));
    let mut watcher =
        user.tool("timeout 120 snake-oracle verify a.py --watch --cases 30 --no-confine");
    let mut watcher = watcher.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(watcher.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut report = || {
        let rows = Vec::from_iter(lines.by_ref().take_while(|line| !line.starts_with("Waiting")));
        // The line that waits and the cursor take the other two.
        assert!(rows.len() <= 22 && rows.iter().all(|row| row.chars().count() <= 80), "{rows:#?}");
        rows.join("\n")
    };
    assert!(report().contains("tail-leaves-first"));

    user.write("a.py~", example("right/snake.py"));
    std::fs::rename(user.path("a.py~"), user.path("a.py")).unwrap();
    assert!(report().contains("Gained: hitting the tail before it moves"));
    user.write("a.py", edited("snake.py", &[("apples.remove(head)", "pass")]));
    assert!(report().contains("Lost: eating an apple only once"));
    let trace =
        ("    second += 1", "    second += 1\n    for row in range(9): print(second, body)");
    user.write("a.py", edited("snake.py", &[trace, ("covered = {(1, 1)}", "covered = set()")]));
    let folder = regex::Regex::new("a_py-[0-9a-f]{8}").unwrap();
    insta::assert_snapshot!("watch-with-a-trace", folder.replace(&report(), "a_py"));

    Ran::of(&mut user.tool(&format!("sh -c 'kill {}'", watcher.id())), b"").exits(0);
    assert_eq!(watcher.wait().unwrap().code(), Some(130));
    user.assert_no_scratch();
}

#[test]
fn a_crash_behind_debug_output_has_the_programs_own_traceback() {
    need!("python3");
    let slip =
        "print('side', n)\nassert (3, 3) not in apples\nif n == 2 and apples: 1 / 0\nsecond = 0";
    let user = UserFolder::new();
    user.write("a.py", edited("snake.py", &[("second = 0", slip)]));
    let report = user.run("verify a.py --cases 30").exits(1).stdout;
    assert!(report.contains("AssertionError") && !report.contains("runner.py"), "{report}");
}

#[test]
#[ignore = "slow"]
fn a_watched_program_is_judged_again_when_its_helper_is_made_or_saved_during_a_run() {
    need!("python3");
    let user = UserFolder::new();
    user.write("a.py", "import helper\nhelper.main()\n");
    let mut watcher = user.tool("timeout 120 snake-oracle verify a.py --watch --brief --cases 300");
    let mut watcher = watcher.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(watcher.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().contains("No module named"));

    user.write("helper.py", "import time\ndef main():\n    time.sleep(0.02)\n    print(0)\n");
    std::thread::sleep(std::time::Duration::from_millis(800));
    user.write("helper.py", "def main():\n    print(77)\n");
    assert!(lines.take(2).any(|line| line.contains("the same answer (77)")));

    Ran::of(&mut user.tool(&format!("sh -c 'kill {}'", watcher.id())), b"").exits(0);
    watcher.wait().unwrap();
}

#[test]
fn a_step_is_shown_with_a_game_that_needs_no_later_one() {
    need!("python3");
    for (slip, step, input) in [
        (("print(second)", "print(second - 1)"), "wall", "2/0/1/3 D"),
        (("== \"D\"", "== \"L\""), "right-turn", "2/0/2/1 D/3 D"),
    ] {
        let report = judge("a.py", edited("snake.py", &[slip]), "--cases 30");
        let shown = report["lead"]["input"].as_str().unwrap().trim().replace('\n', "/");
        assert_eq!((report["lead"]["step"].as_str().unwrap(), &*shown), (step, input));
    }
}

#[test]
fn a_programs_trace_is_shown_as_lines_beside_the_right_game() {
    need!("python3");
    let trace = ("    body.append(head)", "    print('at', head)\n    body.append(head)");
    let user = UserFolder::new();
    user.write("a.py", edited("snake.py", &[trace, ("apples.remove(head)", "pass")]));
    let ran = user.run("verify a.py --cases 30 --lang ko").exits(1);
    ran.prints("\n  at (1, 2)\n  at (2, 2)\n").prints("\n  2초: (2,2)").prints("--fix --lang ko\n");
}

#[test]
fn a_compile_error_shows_its_line_and_ends_with_no_stray_heading() {
    need!("python3", "g++");
    let user = UserFolder::new();
    user.write("a.py", "if input():\nprint(1)\n").write("a.cpp", "int main() { return x; }\n");
    user.run("verify a.py").exits(1).prints("line 2\n      print(1)\n");
    assert!(!user.run("verify a.cpp").exits(1).stdout.contains("At global scope"));
}

#[test]
fn with_no_command_the_hidden_ones_stay_hidden() {
    let ran = UserFolder::new().run("--lang ko").exits(2).complains("풀이를 채점하고");
    assert!(!ran.stderr.contains("precompile"), "{}", ran.stderr);
}
