//! Whole reports in both languages, so that a change to what users read shows in review.
//!
//! `INSTA_UPDATE=always cargo test --test cli -- --include-ignored snapshots` rewrites them.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use regex::Regex;

use crate::support::{COMMANDS, Ran, SQUARE, UserFolder, edited, example, need};

/// What depends on the machine or on the folder's path, and what stands for it.
const MASKS: [(&str, &str); 4] = [
    (r"(_py)-[0-9a-f]{8}", "$1-HASH"),
    (r"(?m)^(warning|경고): (the crash may be|이 컴퓨터의 설정).*\n(  .*\n)*\n", ""),
    (r"(?s)(\nLimits|\n제한)\n.*", "$1\n(this machine's)\n"),
    (r"(?m)^(c|cpp|python|pypy|java|kotlin|javascript|rust|go|csharp)( +\S+ +)\S.*$", "$1$2…"),
];

fn masked(ran: &Ran) -> String {
    let mut text = format!("exit {}\n{}{}", ran.status, ran.stdout, ran.stderr);
    for (pattern, stand_in) in MASKS {
        text = Regex::new(pattern).unwrap().replace_all(&text, stand_in).into_owned();
    }
    text
}

/// Each language gets a new folder, so that neither run sees the other's repros.
fn assert_reads(name: &str, files: &[(&str, &str)], arguments: &str) {
    for lang in ["en", "ko"] {
        let user = UserFolder::new();
        for (file, contents) in files {
            user.write(file, contents);
            fs::set_permissions(user.path(file), fs::Permissions::from_mode(0o755)).unwrap();
        }
        let ran = user.run(&format!("{arguments} --lang {lang}"));
        insta::assert_snapshot!(format!("{name}-{lang}"), masked(&ran));
    }
}

fn assert_verdict_reads(name: &str, source: &str, flags: &str) {
    need!("python3");
    assert_reads(name, &[("a.py", source)], &format!("verify a.py --no-confine {flags}"));
}

#[test]
fn accepted() {
    assert_verdict_reads("accepted", &example("right/snake.py"), "");
}

#[test]
fn wrong_answer() {
    assert_verdict_reads("wrong-answer", &example("wrong/tail_leaves_first.py"), "");
}

#[test]
fn runtime_error() {
    let source = edited("snake.py", &[("apples.remove(head)", "raise SystemExit('no room')")]);
    assert_verdict_reads("runtime-error", &source, "");
}

#[test]
#[ignore = "slow"]
fn time_limit() {
    assert_verdict_reads("time-limit", "input()\nwhile True: pass\n", "--time-limit 0.1");
}

#[test]
fn memory_limit() {
    let source = "input()\nheld = b'x' * (200 << 20)\nprint(2)\n";
    assert_verdict_reads("memory-limit", source, "--memory-limit 64");
}

#[test]
fn output_limit() {
    assert_verdict_reads("output-limit", "input()\nwhile True: print('x' * 999)\n", "");
}

#[test]
fn compile_error() {
    // A real compiler's words change with its version.
    let compiler = "#!/bin/sh\necho \"main.c:2:5: error: expected ';'\" >&2\nexit 1\n";
    let files = [("a.c", "int main() {\n    return 0\n}\n"), ("cc", compiler)];
    assert_reads("compile-error", &files, "verify a.c --compiler ./cc");
}

#[test]
fn could_not_judge() {
    assert_reads("error", &[("a.py", "print(2)\n")], "verify a.py --compiler no-such-python");
}

#[test]
fn fix() {
    assert_verdict_reads("fix", &edited("snake.py", &[("head[1] <= n", "head[1] < n")]), "--fix");
}

#[test]
#[ignore = "slow"]
fn fix_after_a_gain() {
    let slips =
        [("    body.append", "    print(head)\n    body.append"), ("apples.remove(head)", "pass")];
    assert_verdict_reads("fix-after-a-gain", &edited("snake.py", &slips), "--fix");
}

#[test]
#[ignore = "slow"]
fn class_table() {
    need!("python3");
    let (right, wrong) = (example("right/snake.py"), example("wrong/tail_leaves_first.py"));
    let files = [
        ("class/s1/a.py", right.as_str()),
        ("class/s2/a.py", wrong.as_str()),
        ("class/s3/a.py", "input()\nprint(9)\n"),
        ("class/s4/report.pdf", ""),
    ];
    assert_reads("class", &files, "verify class --by-student --score --cases 136 --no-confine");
}

#[test]
fn coverage() {
    assert_reads("coverage", &[("tests/square.in", SQUARE)], "coverage --tests tests");
    let details = "coverage --tests tests --details";
    assert_reads("coverage-details", &[("tests/square.in", SQUARE)], details);
}

#[test]
fn rules() {
    assert_reads("rules", &[], "rules");
}

#[test]
fn doctor() {
    let user = UserFolder::new();
    for lang in ["en", "ko"] {
        let mut command = user.tool(env!("CARGO_BIN_EXE_snake-oracle"));
        let ran = Ran::of(command.args(["doctor", "--lang", lang]).env("PATH", ""), b"");
        insta::assert_snapshot!(format!("doctor-{lang}"), masked(&ran));
    }
}

#[test]
fn help() {
    let user = UserFolder::new();
    for lang in ["en", "ko"] {
        let mut pages = Vec::new();
        for command in [""].into_iter().chain(COMMANDS) {
            let mut help = user.command(&format!("{command} --help --lang {lang}"));
            pages.push(Ran::of(help.env("COLUMNS", "100"), b"").exits(0).stdout);
        }
        insta::assert_snapshot!(format!("help-{lang}"), pages.join("\n"));
    }
}
