//! Programs that tempt a judge into a false verdict or a false sentence.

use std::fs;

use serde_json::{Value, json};

use crate::support::{
    FEW_CASES, ROOT, Ran, SQUARE, UserFolder, edited, example, fixture, has, judge, need, tool_for,
    warning_codes,
};

fn judge_fault(path: &str, flags: &str) -> Value {
    judge(path.rsplit('/').next().unwrap(), fixture(&format!("faults/{path}")), flags)
}

#[test]
#[ignore = "slow"]
fn each_gets_the_judges_verdict_and_a_warning_for_each_change() {
    for (name, verdict, codes) in [
        ("dev_stdin_ternary.js", "AC", &[][..]),
        ("regex_with_quote.js", "AC", &["local-file"]),
        ("freopen_answer.c", "AC", &["local-file"]),
        ("debug_log.py", "AC", &["local-file"]),
        ("guarded_path.js", "AC", &["crlf-split"]),
        ("top_level_await.mjs", "AC", &[]),
        ("require.mjs", "RE", &[]),
        ("coding_comment.py", "AC", &["encoding"]),
        ("Annotated.java", "AC", &["class-name"]),
        ("Record.java", "AC", &["newer-java"]),
        ("nul_byte.py", "CE", &[]),
        ("implicit.c", "AC", &[]),
        ("signed_char.c", "AC", &[]),
        ("zero_width_in_output.py", "WA", &["odd-character"]),
        ("many_literals.py", "AC", &[]),
    ] {
        if has(tool_for(name)) {
            let report = judge_fault(&format!("verdicts/{name}"), FEW_CASES);
            let found = json!([report["verdict"], warning_codes(&report)]);
            assert_eq!(found, json!([verdict, codes]), "{report}");
        }
    }
}

#[test]
fn a_program_that_needs_cpp20_is_built_with_it_and_told_so() {
    need!("g++");
    let report = judge_fault("verdicts/cpp20.cpp", FEW_CASES);
    assert_eq!(json!([report["verdict"], warning_codes(&report)]), json!(["AC", ["cpp20"]]));
}

#[test]
fn an_exit_runs_no_finally_block() {
    need!("node");
    let user = UserFolder::new();
    user.write("sevens.txt", fixture("faults/verdicts/sevens.txt"));
    let report =
        user.judge("a.js", fixture("faults/verdicts/finally.js"), "--tests sevens.txt --cases 0");
    assert_eq!(json!([report["verdict"], report["counterexample"]["actual"]]), json!(["WA", ""]));
}

#[test]
#[ignore = "slow"]
fn an_answer_that_depends_on_hash_order_is_never_accepted() {
    need!("python3");
    let user = UserFolder::new();
    user.write("sevens.txt", fixture("faults/verdicts/sevens.txt"));
    for run in 0..3 {
        let flags = format!("--tests sevens.txt --cases 0 --jobs 1 --out {run}");
        let report = user.judge("a.py", fixture("faults/verdicts/hash_order.py"), &flags);
        assert_eq!(report["verdict"], "WA");
    }
}

#[test]
#[ignore = "slow"]
fn verify_agrees_with_running_a_script_directly() {
    let user = UserFolder::new();
    user.write("square.in", SQUARE);
    let folders =
        ["corpus/solutions", "tests/fixtures/faults/verdicts", "tests/fixtures/faults/causes"];
    let files =
        folders.into_iter().flat_map(|name| walkdir::WalkDir::new(format!("{ROOT}/{name}")));
    let mut compared = 0;
    for file in files.map(Result::unwrap) {
        let name = file.file_name().to_str().unwrap();
        let is_script = [".py", ".js", ".mjs"].iter().any(|ending| name.ends_with(ending));
        // These vary from run to run, and with the version of Python.
        if !is_script || ["hash_order.py", "nul_byte.py"].contains(&name) || !has(tool_for(name)) {
            continue;
        }
        let source = fs::read(file.path()).unwrap();
        user.write(name, &source);
        let line = format!("sh -c 'timeout 2 {} {name} < square.in'", tool_for(name));
        let direct = Ran::of(&mut user.tool(&line), b"");
        if direct.status == 0 {
            let report = user.judge(name, &source, "--cases 0 --tests square.in");
            assert_eq!(report["verdict"] == "AC", direct.stdout.trim() == "4", "{report}");
            compared += 1;
        }
    }
    assert!(compared >= 15 || !has("node"), "{compared}");
}

#[test]
#[ignore = "slow"]
fn a_slip_in_one_copy_of_the_step_is_caught_by_verify_and_by_export() {
    need!("python3");
    let user = UserFolder::new();
    user.run("export --format pairs set").exits(0);
    let source = fixture("faults/verdicts/meal_going_up.py");
    for flags in ["--out a", "--cases 0 --tests set --out b"] {
        assert_eq!(user.judge("a.py", &source, flags)["verdict"], "WA");
    }
}

#[test]
#[ignore = "slow"]
fn a_fault_that_needs_a_long_irregular_game_fails_a_default_run() {
    need!("g++");
    let source = String::from_utf8(fixture("faults/verdicts/empty_queue_front.cpp")).unwrap();
    // The size of an element decides after how many turns the queue reuses its memory.
    for fields in ["int r, c, way;", "long long r, c, way;"] {
        let source = source.replace("int r, c, way;", fields);
        let report = UserFolder::new().judge("a.cpp", source, "");
        assert!(report["verdict"] == "WA" || report["verdict"] == "RE", "{report}");
    }
}

#[test]
fn a_smaller_failure_of_another_kind_is_not_counted_as_a_pass() {
    need!("python3");
    let report = judge_fault("claims/two_failures.py", "");
    assert_eq!(report["counterexample"]["smallest"], false);
}

#[test]
fn nothing_is_guessed_of_a_fault_that_has_no_name() {
    need!("python3");
    let report = judge_fault("claims/only_n_7.py", "");
    assert!(report["counterexample"]["input"].as_str().unwrap().starts_with("7\n"), "{report}");
    assert_eq!(json!([report["diagnosis"], report["pattern"]]), json!([[], null]));
}

#[test]
fn a_failure_says_where_its_case_came_from() {
    let user = UserFolder::new();
    let source = example("wrong/start_not_body.rs");
    user.write("weak/1.in", "2/0/1/1 D").write("strong/square.in", SQUARE);
    for (flags, origin) in
        [("--cases 0 --tests strong", "square.in"), ("--tests weak", "an earlier run")]
    {
        let report = user.judge("a.rs", &source, flags);
        assert!(report["counterexample"]["origin"].as_str().unwrap().contains(origin), "{report}");
    }
}

#[test]
#[ignore = "slow"]
fn the_cause_is_named() {
    need!("python3");
    for (name, diagnosis, codes) in [
        ("debug_and_wrong.py", &["start-not-body"][..], &["debug-output"][..]),
        ("three_faults.py", &["start-not-body", "apple-stays", "clock-capped-at-area"], &[]),
        ("first_turn_only.py", &["first-turn-only"], &[]),
        ("never_turns.py", &["never-turns"], &[]),
        ("head_start.py", &["head-start"], &[]),
        ("many_cases_template.py", &[], &["other-template"]),
    ] {
        let report = judge_fault(&format!("causes/{name}"), "");
        let found = json!([report["diagnosis"], warning_codes(&report)]);
        assert_eq!(found, json!([diagnosis, codes]), "{report}");
    }
}

#[test]
fn a_program_that_does_not_take_this_input_is_told_so_and_nothing_else() {
    need!("python3");
    for (name, cause) in [
        ("self_checks.py", "it never reads its input"),
        ("count_of_cases.py", "it reads a count of cases first"),
    ] {
        let report = judge_fault(&format!("reports/{name}"), "");
        assert_eq!(json!([report["lead"]["cause"], report["line"]]), json!([cause, null]));
    }
}

#[test]
fn the_compilers_warning_is_shown_if_it_is_about_a_likely_slip_in_code_that_runs() {
    need!("gcc", "g++", "javac", "python3");
    let slip = |name, right, wrong| edited(name, &[(right, wrong)]).into_bytes();
    for (name, source, expected) in [
        (
            "a.cpp",
            slip("snake.cpp", "int main() {", "int main() { int idle; if (second < 0); return 0;"),
            "empty body",
        ),
        ("Main.java", slip("Main.java", "int[] down", "if (n < 0); n++; int[] down"), "[empty]"),
        ("a.py", slip("snake.py", "print(second)", "print(second is 0)"), "\"is\" with"),
        (
            "a.c",
            b"int f() {}\nint main() { scanf(\"%*d\"); f(); }".to_vec(),
            "a.c:1: control reaches",
        ),
        ("a.cpp", fixture("faults/reports/unused_function.cpp"), ""),
    ] {
        let report = judge(name, source, "--no-sanitize --cases 1");
        let is_the_compilers = |it: &&Value| it["message"].to_string().contains("compiler warns");
        let shown = report["warnings"].as_array().unwrap().iter().filter(is_the_compilers);
        let shown = Vec::from_iter(shown.map(|warning| warning["message"].as_str().unwrap()));
        assert_eq!(shown.len(), usize::from(!expected.is_empty()), "{report}");
        assert!(shown.iter().all(|message| message.contains(expected)), "{shown:?}");
    }
}

#[test]
fn a_program_that_is_commented_out_has_no_main() {
    need!("g++");
    let report = judge_fault("causes/commented_out.cpp", "");
    assert!(report["message"].as_str().unwrap().contains("there is no main"), "{report}");
}

#[test]
#[ignore = "slow"]
fn the_report_shows_standard_error_and_ends_with_the_next_step() {
    need!("python3");
    let user = UserFolder::new();
    user.write("a.py", fixture("faults/causes/stderr_hidden.py"));
    let report = user.run("verify a.py").exits(1).prints("t 1 deque(").stdout;
    let last_screen: Vec<_> = report.lines().rev().take(20).collect();
    assert!(last_screen[0].ends_with("snake-oracle verify a.py --fix"), "{report}");
    assert!(last_screen.iter().any(|line| line.starts_with("WA")), "{report}");
    // A path or a command must stay whole, to be copied.
    let mut prose = report.lines().filter(|line| !line.contains("snake-oracle"));
    assert!(prose.all(|line| line.chars().count() <= 80), "{report}");
}

#[test]
fn a_case_as_people_type_it_is_read_or_its_cause_is_named() {
    let solve =
        |name| UserFolder::new().pipe("solve", fixture(&format!("faults/typed/{name}.txt")));
    for name in ["quote", "hashed", "slashed", "fullwidth", "numdot"] {
        assert_eq!(solve(name).exits(0).stdout, "9\n", "{name}");
    }

    solve("pylist").exits(2).complains("bracket");
}

#[test]
fn a_build_follows_the_headers_that_it_reads() {
    need!("gcc");
    let user = UserFolder::new();
    let source = edited(
        "snake.c",
        &[("int n,", "\n#include \"late.h\"\nint n,"), ("\", second)", "\", second + LATE)")],
    );
    for (late, verdict) in [(0, "AC"), (1, "WA")] {
        user.write("late.h", format!("#define LATE {late}\n"));
        assert_eq!(user.judge("a.c", &source, FEW_CASES)["verdict"], verdict);
    }
}

#[test]
fn visual_studio_habits_work_with_a_warning() {
    need!("gcc");
    let edits = [("scanf(\"%d", "scanf_s(\"%d"), ("int main(", "void main("), ("return 0;", "")];
    let report =
        judge("a.c", format!("#include \"stdafx.h\"\n{}", edited("snake.c", &edits)), FEW_CASES);
    assert_eq!(report["verdict"], "AC", "{report}");
    assert!(warning_codes(&report).contains(&"visual-studio"));
}
