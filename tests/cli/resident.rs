//! A resident runner must give the verdict that fresh processes give.

use serde_json::{Value, json};

use crate::support::{
    FEW_CASES, ROOT, SQUARE, UserFolder, edited, example, has, judge, need, tool_for,
};

/// Judges in both modes, checks that they agree, and returns the resident report.
#[track_caller]
fn in_both_modes(name: &str, source: &str) -> Value {
    let [resident, cold] =
        ["", "--cold"].map(|mode| judge(name, source, &format!("{FEW_CASES} {mode}")));
    let essence = |report: &Value| {
        let found = &report["counterexample"];
        json!([
            report["verdict"],
            report["cases"],
            report["diagnosis"],
            found["input"],
            found["actual"]
        ])
    };
    assert_eq!(essence(&resident), essence(&cold), "{source}");
    assert_eq!(cold["resident"], false);
    resident
}

#[track_caller]
fn assert_verdict(name: &str, edits: &[(&str, &str)], verdict: &str) {
    let report = in_both_modes(name, &edited(name, edits));
    assert_eq!(json!([report["verdict"], report["resident"]]), json!([verdict, true]), "{edits:?}");
}

#[test]
#[ignore = "slow"]
fn the_examples_get_the_same_report_in_both_modes() {
    for folder in ["right", "wrong"] {
        for entry in std::fs::read_dir(format!("{ROOT}/corpus/solutions/{folder}")).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            if ["python3", "node", "javac", "kotlinc", "dotnet"].contains(&tool_for(&name))
                && has(tool_for(&name))
            {
                let report = in_both_modes(&name, &example(&format!("{folder}/{name}")));
                assert_eq!(report["verdict"] == "AC", folder == "right");
                assert_eq!(report["resident"], true, "{name}");
            }
        }
    }
}

#[test]
fn runners_are_used_unless_the_code_rules_them_out() {
    for (name, ruling_out) in [
        ("snake.py", ("import deque", "import deque\nimport signal\nsignal.alarm(0)")),
        ("snake.js", ("function play", "require('child_process');\nfunction play")),
        ("Main.java", ("int[] down", "Runtime.getRuntime(); int[] down")),
    ] {
        if has(tool_for(name)) {
            let is_resident = |edits: &[_]| {
                let user = UserFolder::new();
                let report = user.write("a.in", SQUARE).judge(
                    name,
                    edited(name, edits),
                    "--cases 0 --tests a.in --jobs 1",
                );
                report["resident"] == true
            };
            assert_eq!([is_resident(&[]), is_resident(&[ruling_out])], [true, false], "{name}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn awkward_python_behaves_the_same() {
    need!("python3");
    for (ending, verdict) in [
        ("print(second); exit(); print(0)", "AC"),
        ("out = open(1, 'w'); out.write(str(second))", "AC"),
        ("import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.detach()); print(second)", "AC"),
        ("import atexit; atexit.register(print, second)", "AC"),
        ("import threading; threading.Timer(0.002, print, [second]).start()", "AC"),
        ("import math; math.runs = getattr(math, 'runs', 0) + 1; print(second * math.runs)", "AC"),
        ("import os; print(second + os.path.exists('seen')); open('seen', 'w')", "AC"),
        ("import sys; print(second); sys.exit(3 if n == 2 else 0)", "RE"),
    ] {
        assert_verdict("snake.py", &[("print(second)", ending)], verdict);
    }
}

#[test]
#[ignore = "slow"]
fn awkward_javascript_behaves_the_same() {
    need!("node");
    let main = "console.log(play(require('fs').readFileSync('/dev/stdin').toString().trim().split('\\n')));";
    let lines = "const lines = []; const reader = require('readline').createInterface({ input: process.stdin, output: process.stdout });";
    for (ending, verdict) in [
        (
            format!(
                "{lines} reader.on('line', (l) => lines.push(l)).on('close', () => {{ console.log(play(lines)); process.exit(); }});"
            ),
            "AC",
        ),
        (
            format!(
                "{lines} (async () => {{ for await (const l of reader) lines.push(l); process.stdout.write('' + play(lines)); }})();"
            ),
            "AC",
        ),
        (format!("{main} try {{ process.exit(0); }} finally {{ console.log(0); }}"), "AC"),
        (
            format!(
                "if (globalThis.seen || [].seen || require('fs').seen) throw 1; seen = Array.prototype.seen = require('fs').seen = 1; {main}"
            ),
            "AC",
        ),
        (format!("if (Array.isArray([]) && 'a'.split('') instanceof Array) {main}"), "AC"),
        (format!("{main} process.exitCode = 2;"), "RE"),
    ] {
        assert_verdict("snake.js", &[(main, &ending)], verdict);
    }
}

#[test]
#[ignore = "slow"]
fn awkward_java_behaves_the_same() {
    need!("javac");
    for (ending, verdict) in [
        (
            "try { System.out.println(second); System.exit(0); } finally { System.out.println(0L); }",
            "AC",
        ),
        (
            "new Thread(() -> { PrintWriter out = new PrintWriter(System.out); out.print(second); out.close(); }).start(); in.close();",
            "AC",
        ),
        ("for (int one : Set.of(1)) System.out.println(second * one);", "AC"),
        ("new PrintWriter(System.out).println(second);", "WA"),
    ] {
        assert_verdict("Main.java", &[("System.out.println(second);", ending)], verdict);
    }
    // This closes the runner's own output, so the runner is given up.
    let closing = "try (FileOutputStream out = new FileOutputStream(FileDescriptor.out)) { out.write((second + \"\").getBytes()); }";
    let source = edited("Main.java", &[("System.out.println(second);", closing)]);
    assert_eq!(in_both_modes("Main.java", &source)["verdict"], "AC");
}

#[test]
#[ignore = "slow"]
fn java_that_rests_on_the_order_of_a_set_is_caught() {
    need!("javac");
    let ending = "System.out.println(second + Set.of(0, 1, 2, 3).iterator().next());";
    let source = edited("Main.java", &[("System.out.println(second);", ending)]);
    assert_eq!(judge("Main.java", source, "--cases 40")["verdict"], "WA");
}

#[test]
fn the_stack_is_the_judges() {
    let depth = "second * 20";
    for (name, edit) in [
        (
            "snake.js",
            (
                "return second;",
                format!("return (function f(d) {{ return d ? 0 + f(d - 1) : second; }})({depth});"),
            ),
        ),
        (
            "Main.java",
            (
                "println(second);",
                format!(
                    "println(f({depth})); }} static int f(int d) {{ return d == 0 ? second : f(d - 1);"
                ),
            ),
        ),
        (
            "snake.c",
            (
                "    return 0;",
                "    volatile char big[40 << 20]; big[0] = 0; return big[0];".to_owned(),
            ),
        ),
    ] {
        if has(tool_for(name)) {
            assert_eq!(
                judge(name, edited(name, &[(edit.0, &edit.1)]), "--cases 26 --no-sanitize")["verdict"],
                "AC",
                "{name}"
            );
        }
    }
}
