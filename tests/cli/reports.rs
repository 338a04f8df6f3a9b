//! Every sentence of a report is true of the one failure that it shows.

use serde_json::{Value, json};

use crate::support::{
    Ran, UserFolder, edited, example, fixture, has, judge, need, tool_for, warning_codes,
};

fn program(name: &str) -> Vec<u8> {
    fixture(&format!("faults/reports/{name}"))
}

/// The verdict, the step and the causes, with a check that they all have one input.
fn finding(report: &Value) -> String {
    let lead = &report["lead"];
    assert_eq!(lead["input"], report["counterexample"]["input"]);
    let pattern = if report["diagnosis"] == json!([]) { &lead["cause"] } else { &Value::Null };
    assert_eq!(&report["pattern"], pattern);
    let text = |value: &Value| value.as_str().unwrap_or("-").to_owned();
    let explanation = text(&lead["explanation"]);
    let input = text(&lead["input"]).trim().replace('\n', "/");
    format!("{} {} {input}\n{explanation}\n", text(&report["verdict"]), text(&lead["step"]))
}

#[test]
#[ignore = "slow"]
fn each_draft_gets_one_finding() {
    for name in [
        "aliased_rows.py",
        "debug_and_constant.py",
        "debug_board_dump.py",
        "last_leg_frozen_tail.py",
        "no_turn_claim.py",
        "none_after_trace.py",
        "prompt.py",
        "short_apple_loop.js",
        "wa_over_crash.py",
        "wrong_crash_line.c",
    ] {
        if has(tool_for(name)) {
            insta::assert_snapshot!(name, finding(&judge(name, program(name), "--cases 200")));
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_step_that_was_cut_short_is_not_said_to_fail() {
    need!("gcc");
    let report = judge("a.c", program("slow_then_endless.c"), "--no-sanitize");
    assert_eq!(json!([report["verdict"], report["lead"]["step"]]), json!(["TLE", "left-turn"]));
    let steps = report["steps"].as_array().unwrap();
    assert_eq!(steps.iter().filter(|step| step["passed"] == false).count(), 1, "{report}");
}

#[test]
fn a_program_that_is_right_only_when_optimised_is_not_accepted_and_its_repro_replays() {
    need!("gcc");
    let user = UserFolder::new();
    let report = user.judge("a.c", program("unset_clock.c"), "");
    assert!(report["pattern"].as_str().unwrap().contains("unoptimised build (-O0)"), "{report}");
    Ran::of(&mut user.tool(report["replay"].as_str().unwrap()), b"").exits(1).prints("-O0");
}

#[test]
fn harmless_undefined_behaviour_shows_in_the_shortest_outputs() {
    need!("gcc");
    let user = UserFolder::new();
    let overflow = "volatile int most = 2147483647; most++;\n    int length = 1";
    user.write("c/a.c", edited("snake.c", &[("int length = 1", overflow)]));
    user.run("verify c/a.c --brief --cases 9").exits(0).prints("warning: undefined behaviour at");
    user.run("verify c --cases 9 --csv marks.csv").exits(0).prints("undefined behaviour");
    assert!(user.read("marks.csv").contains("undefined behaviour at"));
}

#[test]
fn a_failing_step_fails_a_short_run_but_a_replay_runs_only_its_own_case() {
    need!("python3");
    let user = UserFolder::new();
    user.write("a.py", example("wrong/tail_leaves_first.py")).write("easy.in", "2/0/1/1 L");
    user.run("verify a.py --cases 3").exits(1).prints("tail-leaves-first");
    let replay =
        user.run("verify a.py --cases 0 --tests easy.in --json").exits(0).reports().remove(0);
    assert_eq!(json!([replay["cases"], replay["runs"], replay["steps"]]), json!([1, 1, null]));
}

fn notebook(cells: &[&str]) -> String {
    let cell = |source: &&str| json!({ "cell_type": "code", "source": source });
    json!({ "cells": Vec::from_iter(cells.iter().map(cell)) }).to_string()
}

#[test]
#[ignore = "slow"]
fn a_notebook_is_judged_past_cells_that_its_program_does_not_use() {
    need!("python3");
    let (right, wrong) = (example("right/snake.py"), example("wrong/tail_leaves_first.py"));
    let (unindented, unknown) = ("def f(a):\nreturn a", "x = missing + 1");
    let other_exercise = "a, b = map(int, input().split())\nprint(a + b)";
    for (cells, verdict) in [
        (&[unindented, unknown, &right][..], "AC"),
        (&[&right, other_exercise], "AC"),
        (&[unindented, &wrong, other_exercise], "WA"),
        (&[&right, &wrong], "WA"),
        (&[unindented, "print(f(input()))"], "CE"),
    ] {
        let report = judge("a.ipynb", notebook(cells), "--cases 30");
        assert_eq!(report["verdict"], verdict, "{report}");
    }
}

#[test]
#[ignore = "slow"]
fn an_answer_that_depends_on_the_order_of_a_set_is_never_accepted() {
    need!("python3");
    // Wrong in about one process in eight, and only in games that end on the body.
    let slip = "if head in covered and not all(sorted(s) == list(s) for s in ({'a', 'b'}, {'c', 'd'}, {'e', 'f'})):";
    for _ in 0..3 {
        let report = judge("a.py", edited("snake.py", &[("if head in covered:", slip)]), "");
        assert_eq!(report["verdict"], "WA");
        assert!(warning_codes(&report).iter().all(|&code| code == "unstable"), "{report}");
    }
}
