//! Verdicts, counterexamples and the edit loop.

use std::path::Path;

use serde_json::json;

use crate::support::{
    Ran, SQUARE, UserFolder, edited, example, has, judge, need, size, tool_for, warning_codes,
};

#[test]
#[ignore = "slow"]
fn the_right_examples_are_accepted_without_a_warning() {
    for name in [
        "snake.c",
        "snake.cpp",
        "snake.py",
        "Main.java",
        "snake.js",
        "snake.rs",
        "snake.kt",
        "snake.go",
        "snake.cs",
    ] {
        if has(tool_for(name)) {
            let report = judge(name, example(&format!("right/{name}")), "--cases 150");
            assert_eq!(
                json!([report["verdict"], report["cases"], report["counterexample"]]),
                json!(["AC", 150, null])
            );
            assert_eq!(warning_codes(&report), [""; 0], "{name}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_wrong_examples_get_their_smallest_case_and_their_name() {
    for (name, smallest) in [
        ("start_not_body.rs", 12),
        ("tail_leaves_first.py", 12),
        ("eaten_cell_not_body.js", 14),
        ("row_column_swapped.c", 14),
        ("apple_stays.cpp", 16),
        ("clock_capped_at_area.java", 10),
    ] {
        if has(tool_for(name)) {
            let user = UserFolder::new();
            let report = user.judge(name, example(&format!("wrong/{name}")), "--no-sanitize");
            let found = &report["counterexample"];
            assert_eq!(
                report["diagnosis"],
                json!([name.split('.').next().unwrap().replace('_', "-")])
            );
            assert_eq!(size(found["input"].as_str().unwrap()), smallest, "{name}");
            assert!(report["runs"].as_u64().unwrap() < 350, "{report}");

            let saved = Path::new(found["path"].as_str().unwrap());
            assert_eq!(user.read(saved), found["input"]);
            assert_eq!(user.read(saved.with_extension("out")), format!("{}\n", found["expected"]));
            assert!(user.read(saved.with_file_name("report.txt")).contains("Replay:"));
        }
    }
}

#[test]
fn json_is_the_same_for_any_language_and_any_jobs() {
    let source = example("wrong/start_not_body.rs");
    let [first, second] = ["--lang en --jobs 1", "--lang ko --jobs 6"].map(|flags| {
        let mut report = judge("a.rs", &source, flags);
        // These hold the user's path.
        (report["counterexample"]["path"], report["replay"]) = (json!(null), json!(null));
        report
    });
    assert_eq!(first, second);
    assert_eq!(
        json!([first["counterexample"]["expected"], first["counterexample"]["actual"]]),
        json!([4, "5\n"])
    );
}

#[test]
fn the_report_speaks_korean() {
    let user = UserFolder::new();
    user.write("a.rs", example("wrong/start_not_body.rs")).write("b.rs", example("right/snake.rs"));
    user.run("verify a.rs --lang ko")
        .exits(1)
        .prints("틀렸습니다")
        .prints("가장 작은 반례")
        .prints("4초부터 규칙과 다르게");
    user.run("verify b.rs --lang ko --cases 9").exits(0).prints("맞았습니다");
}

#[test]
fn a_pass_says_what_it_covered() {
    let user = UserFolder::new();
    user.write("a.rs", example("right/snake.rs"));
    user.run("verify a.rs --cases 30").exits(0).prints("evidence, not proof");
    let situations = |cases| {
        user.run(&format!("verify a.rs --json --cases {cases}")).reports()[0]["situations"].take()
    };
    assert_eq!(situations(30), json!({ "covered": 85, "of": 85 }));
    assert_eq!(situations(1), json!({ "covered": 5, "of": 85 }));
}

#[test]
fn earlier_counterexamples_come_first_until_they_are_fixed() {
    let user = UserFolder::new();
    let first = user.judge("-my snake.rs", example("wrong/start_not_body.rs"), "--out 'my out'");
    Ran::of(&mut user.tool(first["replay"].as_str().unwrap()), b"")
        .exits(1)
        .prints("start-not-body");

    let again = user.judge("-my snake.rs", example("wrong/start_not_body.rs"), "--out 'my out'");
    assert_eq!(json!([again["cases"], again["fixed"]]), json!([1, 0]));
    assert_eq!(again["counterexample"]["path"], first["counterexample"]["path"]);

    user.write("-my snake.rs", example("right/snake.rs"));
    user.run("verify './-my snake.rs' --out 'my out' --cases 5").exits(0).prints("Fixed");
}

#[test]
fn shrink_minimises_the_users_own_case() {
    let user = UserFolder::new();
    user.write("a.rs", example("wrong/start_not_body.rs"));
    let large = "90/5/1 2/1 3/2 3/2 2/2 1/5/2 D/3 D/5 D/77 L/900 D";
    assert_eq!(
        size(
            &user
                .pipe("shrink - --solution a.rs", large)
                .exits(1)
                .complains("start-not-body")
                .stdout
        ),
        12
    );
    assert_eq!(
        user.pipe("shrink - --solution a.rs", "2/0/1/1 L")
            .exits(0)
            .complains("nothing to shrink")
            .stdout,
        ""
    );
}

#[test]
fn a_command_can_name_files_of_the_current_folder() {
    need!("python3");
    let user = UserFolder::new();
    user.write("my dir/a.py", example("right/snake.py")).write("b.py", example("right/snake.py"));
    user.run(r#"verify --cases 3 --cmd "python3 'my dir/a.py'""#).exits(0);
    user.run(r#"verify --cases 3 --cmd "sh -c 'python3 b.py | cat'""#).exits(0);
}

#[test]
fn the_oracle_passes_its_own_judge() {
    UserFolder::new().run("verify --cases 60 --cmd 'snake-oracle solve --engine stride'").exits(0);
}

#[test]
fn a_failure_of_the_tool_is_never_a_verdict() {
    let user = UserFolder::new();
    user.write("a.rs", example("wrong/start_not_body.rs")).write("a.rb", "").write("a.in", SQUARE);
    let verdict =
        |arguments: &str, status| user.run(arguments).exits(status).reports()[0]["verdict"].clone();
    assert_eq!(verdict("verify --json missing.rs", 2), "ERROR");
    assert_eq!(verdict("verify --json a.rb", 2), "ERROR");
    assert_eq!(verdict("verify --json --cmd no-such-program", 3), "ERROR");
    assert_eq!(verdict("verify --json a.rs --compiler false", 3), "ERROR");
    assert_eq!(verdict("verify --json a.rs --out a.in/out", 3), "WA");
    user.run("verify a.rs --compiler no-such-rustc").exits(3).complains("rustup toolchain install");
    user.run("verify a.rs --cases 0").exits(2);
    user.run("verify a.rs --csv ./a.rs").exits(2).complains("would be overwritten");
}

#[test]
#[ignore = "slow"]
fn debug_output_and_varying_answers_are_recognised() {
    need!("python3");
    let chatty = edited(
        "snake.py",
        &[("    body.append(head)", "    print(second, head)\n    body.append(head)")],
    );
    let moody = edited(
        "snake.py",
        &[("print(second)", "import random\nprint(second + random.randrange(1000))")],
    );
    for (source, code) in [(chatty, "debug-output"), (moody, "unstable")] {
        let report = judge("a.py", source, "");
        assert_eq!(
            json!([report["verdict"], report["diagnosis"], warning_codes(&report)]),
            json!(["WA", [], [code]])
        );
    }
}

#[test]
fn undefined_behaviour_is_a_warning_with_a_line_and_an_input() {
    need!("gcc", "g++");
    let overrun = edited("snake.c", &[("turn[10001]", "turn[10000], slack[64]")]);
    let empty_front = edited(
        "snake.cpp",
        &[("    cout << second", "    body.clear();\n    body.front();\n    cout << second")],
    );
    for (name, source, place) in [("a.c", &overrun, "a.c:16"), ("a.cpp", &empty_front, "a.cpp:32")]
    {
        let report = judge(name, source, "--cases 1");
        let warning = report["warnings"]
            .as_array()
            .unwrap()
            .iter()
            .find(|warning| warning["code"] == "undefined-behaviour");
        assert_eq!(report["verdict"], "AC");
        assert!(warning.unwrap()["message"].as_str().unwrap().contains(place), "{report}");
        assert_eq!(size(warning.unwrap()["input"].as_str().unwrap()), 5);
    }
    assert_eq!(warning_codes(&judge("a.c", overrun, "--cases 1 --no-sanitize")), [""; 0]);
}

#[test]
fn a_compiler_without_sanitizers_or_static_libraries_still_judges() {
    need!("gcc");
    let user = UserFolder::new();
    let script = "#!/bin/sh\ncase \"$*\" in *-fsanitize*|*-static*) echo 'ld: cannot find -lasan' >&2; exit 1;; esac\nexec gcc \"$@\"\n";
    user.write("cc", script);
    Ran::of(&mut user.tool("chmod +x cc"), b"").exits(0);
    let report = user.judge("a.c", example("right/snake.c"), "--cases 3 --compiler ./cc");
    assert_eq!(
        json!([report["verdict"], report["warnings"][0]["code"]]),
        json!(["AC", "sanitizer-unavailable"])
    );
    let wrong = edited("snake.c", &[("row > n", "row >= n")]);
    let report = user.judge("a.c", wrong, "--fix --compiler ./cc");
    let message = report["fix_message"].as_str().unwrap();
    assert!(report["fix"].is_null() && message.contains("could pass by luck"), "{report}");
}

#[test]
fn builds_are_cached_by_source_and_toolchain_even_when_runs_race() {
    need!("gcc");
    let user = UserFolder::new();
    let script = format!(
        "#!/bin/sh\n[ $1 != main.c ] || echo >> '{}'\nexec gcc \"$@\"\n",
        user.path("builds").display()
    );
    user.write("cc", &script).write("a.c", example("right/snake.c"));
    Ran::of(&mut user.tool("chmod +x cc"), b"").exits(0);
    let verify = || {
        // A confined compiler could not keep that count.
        let line = "verify a.c --cases 2 --no-sanitize --compiler ./cc --no-confine";
        Ran::of(&mut user.command(line), b"").exits(0)
    };
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(verify))));
    let builds_in = |change: &dyn Fn()| {
        change();
        user.write("builds", "");
        verify();
        user.read("builds").len()
    };
    assert_eq!(builds_in(&|| {}), 0);
    assert_eq!(builds_in(&|| _ = user.write("a.c", example("right/snake.c") + "\n")), 1);
    assert_eq!(builds_in(&|| _ = user.write("cc", format!("{script}# upgraded\n"))), 1);
}

#[test]
#[ignore = "slow"]
fn a_timed_run_is_suggested_after_a_pass_and_finds_a_rarer_fault() {
    need!("python3");
    let user = UserFolder::new();
    user.write("a.py", edited("snake.py", &[("print(second)", "print(second + (n == 23))")]));
    user.run("verify a.py --cases 20").exits(0).prints("run it again with --for 1m");
    user.run("verify a.py --cases 20 --for 1ms")
        .exits(0)
        .prints("20 cases passed, among them only 0");
    user.run("verify . --cases 20 --for 1ms").exits(0).prints("20 cases passed");
    user.run("verify a.py --cases 20 --for 90m").exits(1).prints("--fix --for '1h 30m'");
    for duration in ["10", "0s", "10M", "soon"] {
        user.run(&format!("verify a.py --for {duration}")).exits(2).complains("such as 90s");
    }
}
