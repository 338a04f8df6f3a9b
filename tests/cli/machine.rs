//! The user's files stay whole, and the machine's problems are never the solution's.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::support::{
    Ran, SQUARE, UserFolder, column, edited, eventually, example, fixture, judge, need,
    warning_codes,
};

/// Starts `line` on a Python solution that spins for ever, and waits until it does.
fn spinning(user: &UserFolder, line: &str) -> Child {
    let spin = "second = 0\nif n == 37:\n    open(chr(115) + 'pinning', 'x')\n    while True: pass";
    user.write("spin/a.py", edited("snake.py", &[("second = 0", spin)]))
        .write("a.in", "37/0/1/1 L");
    let mut command = user.tool(&format!("{line} --cases 0 --tests a.in --time-limit 60"));
    let child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    wait_for_spinning(user);
    child
}

fn wait_for_spinning(user: &UserFolder) {
    let files = || walkdir::WalkDir::new(&user.temporary).into_iter().flatten();
    assert!(eventually(|| files().any(|entry| entry.file_name() == "spinning")));
}

#[test]
fn no_report_replaces_a_file_of_another_kind() {
    let user = UserFolder::new();
    let source = example("right/snake.rs");
    user.write("a.rs", &source).write("b.rs", &source).write("a.in", SQUARE);
    user.write("mine.html", "<p>mine</p>").write("mine.csv", "a,b\n").write("mine.zip", "PK");
    for (line, kept) in [
        ("verify --csv a.rs b.rs", "a.rs"),
        ("verify b.rs --csv mine.csv", "mine.csv"),
        ("verify b.rs --html mine.html", "mine.html"),
        ("trace a.in --html a.in", "a.in"),
        ("export --format pairs mine.zip", "mine.zip"),
    ] {
        let before = user.read(kept);
        user.run(line).exits(2).complains(kept);
        assert_eq!(user.read(kept), before);
    }
    for _ in 0..2 {
        user.run("verify b.rs --cases 5 --csv marks.csv --html class.html").exits(0);
    }
}

#[test]
fn a_file_that_is_replaced_keeps_its_mode() {
    let user = UserFolder::new();
    user.write("a.rs", example("right/snake.rs"));
    for (line, files) in [
        (
            "verify a.rs --cases 1 --csv m.csv --html m.html --feedback p",
            &["m.csv", "m.html", "p/a.html"][..],
        ),
        ("export --format pairs --force t", &["t/1.out"]),
        ("export --format pairs --force t.zip", &["t.zip"]),
    ] {
        user.run(line).exits(0);
        for file in files {
            fs::set_permissions(user.path(file), Permissions::from_mode(0o600)).unwrap();
        }
        user.run(line).exits(0);
        for file in files {
            assert_eq!(user.path(file).metadata().unwrap().mode() & 0o777, 0o600, "{file}");
        }
    }
}

#[test]
fn reports_are_written_though_nobody_reads_the_table_and_a_dash_is_standard_output() {
    let user = UserFolder::new();
    user.write("c/a.rs", example("right/snake.rs")).write("c/b.rs", example("right/snake.rs"));
    for (flags, report) in [("c", "a.csv"), ("c --json", "b.csv"), ("c/a.rs", "c.csv")] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = user.command(&format!("verify {flags} --cases 1 --csv {report}"));
        assert_eq!(command.stdout(writer).status().unwrap().code(), Some(0));
        assert_eq!(column(&user.read(report), "mark")[0], "100");
    }
    let ran = user.run("verify c --cases 1 --csv -").exits(0).complains("b.rs");
    assert_eq!(ran.stdout, user.read("a.csv"));
    assert!(!user.path("-").exists());
}

#[test]
fn an_interrupt_leaves_the_earlier_table_and_is_said_once() {
    need!("python3");
    let user = UserFolder::new();
    user.write("b.py", example("right/snake.py"));
    user.run("verify b.py --cases 5 --csv marks.csv").exits(0);
    let before = user.read("marks.csv");
    let child = spinning(&user, "snake-oracle verify spin --csv marks.csv");
    user.signal(&child, "INT");
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(String::from_utf8(output.stderr).unwrap().matches("interrupted").count(), 1);
    assert_eq!(user.read("marks.csv"), before);
}

#[test]
fn an_interrupt_of_a_timed_run_tells_what_was_covered() {
    need!("python3");
    // No game has such a board until the covering set is under way.
    let spin = "second = 0\nif n == 37:\n    open(chr(115) + 'pinning', 'x')\n    while True: pass";
    let user = UserFolder::new();
    user.write("a.py", edited("snake.py", &[("second = 0", spin)]));
    let mut command = user.command("verify a.py --cases 3 --for 1h --time-limit 60 --json");
    let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    wait_for_spinning(&user);
    user.signal(&child, "INT");
    let output = child.wait_with_output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let cases = report["cases"].as_u64().unwrap();
    assert_eq!((output.status.code(), &report["verdict"]), (Some(130), &"ERROR".into()));
    assert!(
        cases > 3 && report["covered"].as_str().unwrap().starts_with(&format!("{cases} cases"))
    );
}

#[test]
fn an_interrupt_while_a_students_programs_are_compared_gives_no_verdict() {
    need!("python3");
    let user = UserFolder::new();
    let with = |line| edited("snake.py", &[("second = 0", line)]);
    user.write("class/2024001/a.py", with("second = 0\nreturn return"));
    user.write("class/2024001/b.py", with("open(chr(115) + 'pinning', 'x')\nwhile True: pass"));
    user.write("class/2024002/a.pdf", "");
    let mut command = user.tool("snake-oracle verify --by-student class --json --time-limit 60");
    let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    wait_for_spinning(&user);
    user.signal(&child, "INT");
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(!printed.contains("\"CE\""), "{printed}");
}

#[test]
fn a_killed_tool_leaves_no_process_and_the_next_run_clears_its_folders() {
    need!("python3", "ps");
    let user = UserFolder::new();
    let mut child = spinning(&user, "snake-oracle verify spin/a.py");
    assert!(!user.survivors().is_empty());
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(eventually(|| user.survivors().is_empty()), "{:?}", user.survivors());
    user.judge("b.py", example("right/snake.py"), "--cases 1");
}

#[test]
fn ctrl_z_stops_the_solution_too_and_both_go_on_afterwards() {
    need!("python3", "ps");
    let user = UserFolder::new();
    let mut child = spinning(&user, "snake-oracle verify spin/a.py --cold");
    let state = || {
        let listing = Ran::of(&mut user.tool("ps -A -ww -o state=,args="), b"").stdout;
        let scratch = user.temporary.path().to_str().unwrap();
        listing.lines().find(|line| line.contains(scratch))?.chars().next()
    };
    for (signal, expected) in [("TSTP", 'T'), ("CONT", 'R'), ("TSTP", 'T'), ("CONT", 'R')] {
        user.signal(&child, signal);
        assert!(eventually(|| state() == Some(expected)), "{signal}: {:?}", state());
    }
    user.signal(&child, "TERM");
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_hangup_is_ignored_under_nohup() {
    need!("python3", "nohup");
    let user = UserFolder::new();
    let mut child = spinning(&user, "nohup snake-oracle verify spin/a.py");
    user.signal(&child, "HUP");
    std::thread::sleep(Duration::from_millis(300));
    assert!(child.try_wait().unwrap().is_none());
    user.signal(&child, "TERM");
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_pipe_with_a_solutions_name_is_refused() {
    let user = UserFolder::new();
    Ran::of(&mut user.tool("mkfifo a.py"), b"").exits(0);
    user.run("verify a.py").exits(2);
}

#[test]
fn the_replay_command_runs_for_a_name_that_is_not_utf8() {
    need!("bash");
    let user = UserFolder::new();
    user.write("a.rs", example("wrong/start_not_body.rs"));
    let line = r#"bash -c "mv a.rs $'\\xb9\\xec.rs' && snake-oracle verify *.rs --json""#;
    let report = Ran::of(&mut user.tool(line), b"").exits(1).reports().remove(0);
    let mut replay = user.tool("bash -c");
    Ran::of(replay.arg(report["replay"].as_str().unwrap()), b"").exits(1).prints("start-not-body");
}

#[test]
fn a_latin_1_source_is_not_called_korean() {
    need!("python3");
    let source =
        [b"# caf\xe9 cr\xe8me br\xfbl\xe9e\n", example("right/snake.py").as_bytes()].concat();
    let report = judge("a.py", source, "--cases 5");
    assert!(report["verdict"] == "AC" && !report.to_string().contains("949"), "{report}");
}

#[test]
#[ignore = "slow"]
fn doctor_tells_what_is_ready_and_what_to_install() {
    let user = UserFolder::new();
    user.run("doctor").exits(0).prints("rustc 1.");
    let mut bare = user.command("doctor");
    Ran::of(
        bare.env(
            "PATH",
            std::path::Path::new(env!("CARGO_BIN_EXE_snake-oracle")).parent().unwrap(),
        ),
        b"",
    )
    .prints("install");
}

#[test]
#[ignore = "slow"]
fn precompiled_headers_are_used_change_no_verdict_and_stay_few() {
    need!("g++");
    let user = UserFolder::new();
    // With `-H`, GCC marks a precompiled header that it has taken with a `!`.
    // A confined compiler can keep no log, so this one tells the program.
    let script = "#!/bin/sh\ng++ -H -fsyntax-only \"$@\" 2>&1 | grep -q '^! ' && used=-DUSED\nexec g++ $used \"$@\"\n";
    user.write("cxx", script);
    Ran::of(&mut user.tool("chmod +x cxx"), b"").exits(0);
    let headers = user.path("cache/headers-v1");
    for old in 0..6 {
        user.write(&format!("cache/headers-v1/{old}/all.hpp"), "");
    }
    let verify = |edit: &str, status| {
        let included_again = "#include <algorithm>\n";
        user.write(
            "a.cpp",
            edited("snake.cpp", &[("int second;", &format!("{included_again}{edit}"))]),
        );
        let mut command = user.command("verify a.cpp --cases 5 --no-sanitize --compiler ./cxx");
        Ran::of(command.env("SNAKE_ORACLE_CACHE", user.path("cache")), b"").exits(status)
    };
    verify("#ifdef USED\n#error\n#endif\nint second;", 0);
    assert!(eventually(|| fs::read_dir(&headers).unwrap().count() == 4));
    verify("static_assert(USED); int second = 0;", 0);
    verify("int second = 1;", 1).prints("WA");
}

/// A folder with a script called `name` first on `PATH`.
fn with_stand_in(name: &str, script: &str) -> UserFolder {
    let user = UserFolder::new();
    user.write(&format!("bin/{name}"), format!("#!/bin/sh\n{script}\n"));
    Ran::of(&mut user.tool(&format!("chmod +x bin/{name}")), b"").exits(0);
    user
}

#[test]
fn a_python_that_only_opens_a_shop_is_passed_over() {
    need!("python3");
    let user = with_stand_in("python3", "echo 'Python was not found'; exit 49");
    user.write("a.py", example("right/snake.py"));
    let line = "sh -c 'PATH=$PWD/bin:$PATH snake-oracle verify a.py --cases 5'";
    Ran::of(&mut user.tool(line), b"").exits(0);
    user.run("verify a.py --compiler bin/python3").exits(3).complains("install it");
}

#[test]
fn a_runner_that_is_slow_to_start_is_kept() {
    need!("python3");
    let script = r#"case "$*" in *runner.py*) sleep 0.3 ;; esac; exec python3 "$@""#;
    // A program with a set gets a new runner for each of its first cases.
    let source = format!("apples, turns = set([]), dict([])\n{}", example("right/snake.py"));
    let flags = "--compiler bin/slow --cases 20 --jobs 1";
    let report = with_stand_in("slow", script).judge("a.py", source, flags);
    assert_eq!((&report["verdict"], &report["resident"]), (&"AC".into(), &true.into()));
}

#[test]
fn a_javac_that_is_a_stub_gets_the_hint_to_install_one() {
    let user = with_stand_in("javac", "echo 'Unable to locate a Java Runtime.' >&2; exit 1");
    user.write("Main.java", example("right/Main.java"));
    user.run("verify Main.java --compiler bin/javac").exits(3).complains("install it (for example");
}

#[test]
fn an_old_compiler_gives_the_typos_own_error_and_is_said_to_be_old() {
    need!("g++");
    let script = r#"case "$*" in
        --version) echo 'g++ (MinGW.org GCC-6.3.0-1) 6.3.0' ;;
        *2a*) echo "g++: error: unrecognized command line option '-std=gnu++2a'" >&2; exit 1 ;;
        *) exec g++ "$@" ;;
    esac"#;
    let report = with_stand_in("old", script).judge(
        "a.cpp",
        "int main() {\n    return 0\n}\n",
        "--compiler bin/old",
    );
    assert_eq!((&report["line"], warning_codes(&report)), (&2.into(), vec!["other-compiler"]));
}

#[test]
fn a_plain_mistake_is_compiled_once() {
    need!("gcc", "g++");
    for (name, compiler) in [("snake.c", "gcc"), ("snake.cpp", "g++")] {
        // A confined compiler could not keep the count.
        let script = r#"case "$1" in main.*) echo >> "$(dirname "$0")/builds" ;; esac; exec "#;
        let user = with_stand_in("counting", &format!("{script}{compiler} \"$@\""));
        let source = edited(name, &[("> n", "> undeclared")]);
        let report = user.judge(name, source, "--compiler bin/counting --no-confine --no-sanitize");
        assert_eq!((&report["verdict"], user.read("bin/builds").len()), (&"CE".into(), 1));
    }
}

#[test]
#[ignore = "slow"]
fn a_broken_precompiled_header_costs_only_time() {
    need!("g++");
    let user = with_stand_in(
        "gxx",
        r#"case "$*" in *all.hpp*) exit 0 ;; *headers-v1*) kill -SEGV $$ ;; esac; exec g++ "$@""#,
    );
    let verify = |edit: usize| {
        user.write("a.cpp", format!("{}// {edit}\n", example("right/snake.cpp")));
        let mut command =
            user.command("verify a.cpp --compiler bin/gxx --cases 5 --no-sanitize --json");
        let report = Ran::of(command.env("SNAKE_ORACLE_CACHE", user.path("cache")), b"")
            .exits(0)
            .reports()
            .remove(0);
        assert!(warning_codes(&report).is_empty(), "{report}");
    };
    verify(0);
    let has_header = || {
        walkdir::WalkDir::new(user.path("cache"))
            .into_iter()
            .flatten()
            .any(|file| file.file_name() == "algorithm")
    };
    assert!((0..600).any(|_| has_header() || {
        std::thread::sleep(std::time::Duration::from_millis(50));
        false
    }));
    verify(1);
}

#[test]
fn an_array_of_zeros_whose_size_varies_is_taken_as_the_judge_takes_it() {
    need!("g++");
    let report =
        judge("a.cpp", fixture("faults/toolchains/zeroed_vla.cpp"), "--cases 136 --no-sanitize");
    assert_eq!(report["verdict"], "AC", "{report}");
}
