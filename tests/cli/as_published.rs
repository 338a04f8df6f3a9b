//! Right solutions in the states in which people save them.

use serde_json::json;

use crate::support::{
    FEW_CASES, UserFolder, edited, example, has, judge, need, tool_for, warning_codes,
};

/// Accepted with exactly these warnings, and rejected under `--strict` if there are any.
#[track_caller]
fn assert_adapted(name: &str, source: impl AsRef<[u8]>, codes: &[&str]) {
    if has(tool_for(name)) {
        let report = judge(name, &source, FEW_CASES);
        assert_eq!(
            json!([report["verdict"], warning_codes(&report)]),
            json!(["AC", codes]),
            "{report}"
        );
        let strict = judge(name, &source, &format!("{FEW_CASES} --strict --cold"));
        assert_eq!(strict["verdict"], if codes.is_empty() { "AC" } else { "CE" });
    }
}

#[test]
fn any_file_name_works() {
    for name in ["3190 뱀.py", "-rf.py", "$(touch x);'\"*.PY", "collections.py"] {
        assert_adapted(name, example("right/snake.py"), &[]);
    }
    assert_adapted("3190. 뱀.RS", example("right/snake.rs"), &[]);
}

#[test]
fn encodings_and_line_ends_are_adapted() {
    let cp949 = |text: &str| encoding_rs::EUC_KR.encode(text).0.into_owned();
    let python = format!("# 뱀똠\n{}", example("right/snake.py"));
    let java = format!("// 뱀\n{}", example("right/Main.java"));
    let utf16: Vec<_> =
        format!("\u{feff}{python}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_adapted("a.py", format!("\u{feff}{}", python.replace('\n', "\r\n")), &[]);
    assert_adapted("a.py", cp949(&format!("# coding: cp949\n{python}")), &[]);
    assert_adapted("a.py", cp949(&python), &["encoding"]);
    assert_adapted("a.py", utf16, &["encoding"]);
    assert_adapted("Main.java", cp949(&java), &["encoding"]);
    assert_adapted("Main.java", format!("\u{feff}{java}"), &["encoding"]);
    assert_adapted("a.c", cp949(&format!("// 뱀\n{}", example("right/snake.c"))), &[]);
}

#[test]
fn spaces_from_a_web_page_are_adapted() {
    assert_adapted("a.py", edited("snake.py", &[("    ", "\u{a0} \u{a0} ")]), &["no-break-space"]);
    assert_adapted("a.c", edited("snake.c", &[("\n\n", "\n\u{200b}\n")]), &["no-break-space"]);
    assert_adapted("a.c", edited("snake.c", &[("A cell", "A\u{a0}cell")]), &[]);
}

#[test]
fn any_class_or_package_works() {
    let renamed = edited("Main.java", &[("class Main", "class 뱀_3190")]);
    assert_adapted("b.java", format!("package 백준.gold;\n{renamed}"), &["class-name", "package"]);
    assert_adapted(
        "Main.java",
        format!("import other.Main.Point;\n{}", example("right/Main.java")),
        &["unused-import"],
    );
    assert_adapted("a.go", edited("snake.go", &[("package main", "package boj")]), &["package"]);
}

#[test]
#[ignore = "slow"]
fn local_files_are_redirected() {
    let local = ["local-file"];
    let python = |first: &str| format!("import os, sys\n{first}\n{}", example("right/snake.py"));
    assert_adapted("a.py", python(r#"sys.stdin = open(r"C:\Users\me\3190.txt")"#), &local);
    assert_adapted(
        "a.py",
        python("sys.stdin = open(os.path.dirname(__file__) + '/in.txt')"),
        &local,
    );
    let files = r#"freopen("data/in", "r", stdin); freopen("out.txt", "w", stdout); int n,"#;
    assert_adapted("a.c", edited("snake.c", &[("int n,", files)]), &local);
    assert_adapted(
        "Main.java",
        edited("Main.java", &[("System.in", r#"new FileInputStream("res/input.txt")"#)]),
        &local,
    );
    assert_adapted(
        "a.js",
        edited("snake.js", &[("/dev/stdin", "예제.txt"), (r"'\n'", r"'\r\n'")]),
        &["crlf-split", "local-file"],
    );
}

#[test]
fn a_file_that_is_opened_only_away_from_the_judge_is_no_fault() {
    let guarded = "\n#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif\nint n,";
    assert_adapted("a.c", edited("snake.c", &[("int n,", guarded)]), &[]);
    let chosen = "process.platform !== 'win32' ? '/dev/stdin' : 'input.txt'";
    assert_adapted("a.js", edited("snake.js", &[("'/dev/stdin'", chosen)]), &[]);
}

#[test]
fn the_users_own_input_file_is_neither_read_nor_changed() {
    need!("python3");
    let user = UserFolder::new();
    let sample = "6\n3\n3 4\n2 5\n5 3\n3\n3 D\n15 L\n17 D\n";
    user.write("input.txt", sample);
    let source = format!(
        "import sys\nsys.stdin = open({:?})\n{}",
        user.path("input.txt"),
        example("right/snake.py")
    );
    assert_eq!(user.judge("a.py", source, FEW_CASES)["verdict"], "AC");
    assert_eq!(user.read("input.txt"), sample);
}

#[test]
fn c_and_cpp_habits_are_adapted() {
    assert_adapted("a.c", example("right/snake.cpp"), &["cpp-in-c-file"]);
    assert_adapted("a.cpp", edited("snake.cpp", &[("second", "time")]), &["name-clash"]);
    let math =
        edited("snake.c", &[("<stdio.h>", "<stdio.h>\n#include <math.h>"), ("entered", "y1")]);
    assert_adapted("a.c", math, &["name-clash"]);
}

#[test]
fn the_language_can_be_chosen() {
    need!("pypy3", "node");
    assert_eq!(
        judge("a.txt", example("right/snake.py"), &format!("{FEW_CASES} --language pypy"))["verdict"],
        "AC"
    );
    assert_adapted(
        "a.js",
        format!("import fs from 'fs';\n{}", edited("snake.js", &[("require('fs')", "fs")])),
        &["es-module"],
    );
}

#[test]
fn a_real_compile_error_points_at_the_users_file_and_line() {
    for (name, place) in [
        ("snake.c", "내 풀이/snake.c:3"),
        ("snake.py", "내 풀이/snake.py\", line 3"),
        ("Main.java", "내 풀이/Main.java:3"),
        ("snake.js", "내 풀이/snake.js:3"),
        ("snake.rs", "내 풀이/snake.rs:3"),
        ("snake.go", "내 풀이/snake.go:3"),
    ] {
        if has(tool_for(name)) {
            let source = example(&format!("right/{name}"));
            let mut lines: Vec<_> = source.lines().collect();
            lines.insert(2, "this is prose ) ;");
            let report = judge(&format!("내 풀이/{name}"), lines.join("\r\n"), "");
            assert_eq!(json!([report["verdict"], report["counterexample"]]), json!(["CE", null]));
            assert!(report["message"].as_str().unwrap().contains(place), "{report}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_compile_error_in_kotlin_or_csharp_is_a_verdict_with_its_line() {
    for (name, source) in [
        ("a.kt", "fun main() {\n    println(missing)\n}\n"),
        ("a.cs", "class A { static void Main() {\n    System.Console.Write(missing);\n} }\n"),
    ] {
        if has(tool_for(name)) {
            let report = judge(name, source, "");
            assert_eq!(json!([report["verdict"], report["line"]]), json!(["CE", 2]), "{report}");
        }
    }
}
