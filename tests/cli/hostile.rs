//! Programs that spin, hoard, flood, crash or linger.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{FEW_CASES, Ran, SQUARE, UserFolder, edited, eventually, need, size};

/// The C example, doing `mischief` just before it prints its answer.
fn c_that(mischief: &str) -> String {
    let headers =
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>";
    edited(
        "snake.c",
        &[
            ("#include <stdio.h>", headers),
            ("    printf(", &format!("    {mischief}\n    printf(")),
        ],
    )
}

fn python_that(mischief: &str) -> String {
    edited("snake.py", &[("print(second)", &format!("{mischief}\nprint(second)"))])
}

/// Judges with the Linux calls and with the portable fallback.
fn on_both_platforms(source: &str, flags: &str, check: impl Fn(&UserFolder, &Value)) {
    for is_portable in [false, true] {
        let user = UserFolder::new();
        let mut command =
            user.write("a.c", source).command(&format!("verify a.c --json --no-sanitize {flags}"));
        let ran = Ran::of(command.envs(is_portable.then_some(("SNAKE_ORACLE_PORTABLE", "1"))), b"");
        user.assert_no_scratch();
        check(&user, &ran.reports()[0]);
        assert!(!is_portable || ran.stdout.contains("unconfined"));
    }
}

#[test]
#[ignore = "slow"]
fn each_broken_limit_gets_its_verdict_and_a_small_case() {
    need!("gcc", "ps");
    for (mischief, verdict) in [
        ("for (volatile int spin = 1; spin;) {}", "TLE"),
        ("for (;;) puts(\"flood\");", "OLE"),
        (
            "for (int i = 0; i < 200; i++) { char *volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); }",
            "MLE",
        ),
        ("abort();", "RE"),
        ("exit(7);", "RE"),
    ] {
        let flags = if verdict == "TLE" { "--time-limit 0.1" } else { "" };
        on_both_platforms(
            &c_that(&format!("if (n > 2) {{ {mischief} }}")),
            flags,
            |user, report| {
                assert_eq!(report["verdict"], verdict, "{report}");
                // The smallest such game without a turn.
                assert_eq!(
                    size(report["counterexample"]["input"].as_str().unwrap()),
                    7,
                    "{report}"
                );
                assert_eq!(user.survivors(), [""; 0]);
            },
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn processes_and_files_are_bounded() {
    need!("gcc", "ps");
    let fill = "static char megabyte[1 << 20]; for (int k = 0; k < 40; k++) write(file, megabyte, 1 << 20);";
    let numbered = r#"char name[9]; sprintf(name, "%d", i); int file = creat(name, 0600);"#;
    let processes = "(ran more than ";
    let files = "(wrote too many files, or more than 64 MB to them)";
    for (mischief, verdict, message) in [
        (
            "for (long i = 0; i < 99 + 2 * sysconf(_SC_NPROCESSORS_CONF); i++) if (!fork()) pause();",
            "RE",
            processes,
        ),
        // Each grandchild is an orphan at once.
        (
            "for (int i = 0; i < 999; i++) if (fork()) wait(0); else { if (!fork()) pause(); _exit(0); }",
            "RE",
            processes,
        ),
        ("for (int i = 0; i < 9; i++) fork(); pause();", "RE", processes),
        (&format!("for (int i = 0; i < 6; i++) {{ {numbered} {fill} }}"), "OLE", files),
        (&format!("for (int i = 0; i < 1100; i++) {{ {numbered} close(file); }}"), "OLE", files),
        (
            r#"for (int i = 0; i < 500; i++) { mkdir("deeper-and-deeper", 0700); chdir("deeper-and-deeper"); }"#,
            "OLE",
            files,
        ),
        (
            &format!(
                r#"for (int i = 0; i < 5; i++) {{ int file = memfd_create("", 0); {fill} }} pause();"#
            ),
            "MLE",
            "(held more than 64 MB in files without a name)",
        ),
    ] {
        let user = UserFolder::new();
        let source = c_that(&format!("if (n == 2 && second == 4) {{ {mischief} }}"));
        user.write("a.in", SQUARE);
        let report = user.judge("a.c", source, "--no-sanitize --cases 0 --tests a.in");
        assert_eq!(report["verdict"], verdict, "{mischief}: {report}");
        assert!(report["message"].as_str().unwrap().starts_with(message), "{report}");
        assert_eq!(user.survivors(), [""; 0]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_that_forked_workers_share_counts_once() {
    need!("gcc");
    let source = c_that(
        "char *volatile shared = malloc(40 << 20); memset(shared, 1, 40 << 20); if (n == 2) {
         for (int i = 0; i < 8; i++) if (!fork()) pause(); usleep(50000); }",
    );
    let user = UserFolder::new();
    user.write("a.in", SQUARE);
    assert_eq!(user.judge("a.c", source, "--no-sanitize --cases 0 --tests a.in")["verdict"], "AC");
}

#[test]
#[ignore = "slow"]
fn a_sleeper_meets_the_wall_backstop_but_a_nap_is_not_cpu_time() {
    need!("gcc");
    let user = UserFolder::new();
    user.write("a.in", "2/0/1/1 L");
    let flags = "--time-limit 0.1 --no-sanitize --cases 0 --tests a.in";
    let sleeper = c_that("if (second == 2 && turn[1] == 'L' && n == 2) pause();");
    assert_eq!(user.judge("a.c", sleeper, flags)["verdict"], "TLE");
    assert_eq!(user.judge("b.c", c_that("usleep(400000);"), flags)["verdict"], "AC");
}

#[test]
fn crowding_the_cores_gives_no_false_timeout() {
    need!("gcc");
    let busy =
        c_that("while (clock() < 60000) {}").replace("<stdio.h>", "<stdio.h>\n#include <time.h>");
    let user = UserFolder::new();
    user.write("a.in", String::from_iter((2..34).map(|side| format!("{side}/0/1/1 D\n"))));
    let flags = "--time-limit 0.1 --jobs 16 --cases 0 --tests a.in --no-sanitize";
    let report = user.judge("a.c", busy, flags);
    assert_eq!(json!([report["verdict"], report["cases"]]), json!(["AC", 32]));
}

#[test]
#[ignore = "slow"]
fn limits_hold_under_resident_runners() {
    need!("python3", "node", "javac");
    let java =
        |mischief: &str| edited("Main.java", &[("int[] down", &format!("{mischief} int[] down"))]);
    for (name, source, flags, verdict) in [
        ("a.py", python_that("while n == 3 and second == 2: pass"), "--time-limit 0.3", "TLE"),
        (
            "a.py",
            python_that("if n == 3 and second == 2: hoard = b'x' * (99 << 20)"),
            "--memory-limit 64",
            "MLE",
        ),
        (
            "a.js",
            edited(
                "snake.js",
                &[(
                    "  const body",
                    "  while (n === 3 && turns.get('1') === 'L') console.log('x'.repeat(999));\n  const body",
                )],
            ),
            "",
            "OLE",
        ),
        (
            "Main.java",
            java("if (n == 3 && turn[1] == 'L') System.out.print(new long[1 << 28].length);"),
            "",
            "MLE",
        ),
    ] {
        let user = UserFolder::new();
        let flags = format!("{flags} --cases 0 --tests a.in");
        let report = user.write("a.in", "2/0/1/1 L\n3/0/1/1 L").judge(name, source, &flags);
        assert_eq!(report["verdict"], verdict, "{name}");
    }
}

#[test]
fn a_crash_shows_its_signal_or_its_exception() {
    need!("gcc", "python3");
    let user = UserFolder::new();
    user.write("a.c", c_that("*(volatile int *)0 = 1;")).write("a.py", python_that("[][n]"));
    user.run("verify a.c --no-sanitize").exits(1).prints("SIGSEGV");
    user.run("verify a.py").exits(1).prints("IndexError").prints("\"a.py\", line 29");
}

#[test]
#[ignore = "slow"]
fn standard_error_and_spacing_never_fail_a_case() {
    need!("gcc");
    let source = c_that(
        r#"static char noise[3 << 20]; fwrite(noise, 1, sizeof noise, stderr); printf("\r\n  ");"#,
    );
    on_both_platforms(&source, "--cases 5", |_, report| assert_eq!(report["verdict"], "AC"));
}

#[test]
fn output_cannot_drive_the_terminal() {
    need!("gcc");
    let user = UserFolder::new();
    user.write("\x1b[2J.c", c_that(r#"printf("\033]0;title\a\xff\xc2\x9b"); for (int i = 0; i < 99999; i++) putchar('x');"#));
    for flags in ["", "--json"] {
        let mut command = user.command(&format!("verify '\x1b[2J.c' --no-sanitize {flags}"));
        let shown = Ran::of(command.env("CLICOLOR_FORCE", "1"), b"").exits(1).stdout;
        assert!(
            ["\x1b]", "\x1b[2J", "\x07", "\u{9b}"].iter().all(|active| !shown.contains(active)),
            "{shown:?}"
        );
        assert!(shown.contains("title") && shown.len() < 8_000, "{shown}");
    }
}

#[test]
fn children_that_hold_the_pipe_are_neither_awaited_nor_left() {
    need!("gcc", "ps");
    on_both_platforms(
        &c_that("if (!fork()) { sleep(60); _exit(0); }"),
        "--cases 5",
        |user, report| {
            assert_eq!(json!([report["verdict"], user.survivors()]), json!(["AC", []]));
        },
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_that_leaves_the_process_group_is_still_killed() {
    need!("gcc", "ps");
    let user = UserFolder::new();
    let source = c_that("if (!fork()) { setsid(); fork(); sleep(60); _exit(0); } usleep(20000);");
    // Confined, it cannot leave at all.
    for flags in ["", "--no-confine"] {
        assert_eq!(user.judge("a.c", &source, &format!("{FEW_CASES} {flags}"))["verdict"], "AC");
        assert_eq!(user.survivors(), [""; 0]);
    }
}

#[test]
fn a_child_handed_down_by_the_shell_is_spared() {
    need!("bash");
    let user = UserFolder::new();
    let line =
        r#"bash -c "exec snake-oracle verify --cases 2 --cmd 'snake-oracle solve' > >(cat)""#;
    Ran::of(&mut user.tool(line), b"").exits(0).prints("accepted");
}

#[test]
fn an_interrupt_saves_the_best_counterexample_and_cleans_up() {
    need!("gcc", "ps");
    for signal in ["INT", "TERM"] {
        let user = UserFolder::new();
        // Wrong on the user's case, and stuck on every smaller one, so the signal comes mid-shrink.
        let source = c_that(r#"if (n != 50) { mkdir("stuck", 0700); pause(); } second++;"#);
        user.write("a.c", source).write("a.in", "50/0/1/1 D");
        let child = user
            .command("verify a.c --cases 0 --tests a.in --json")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let is_stuck = || {
            walkdir::WalkDir::new(&user.temporary)
                .into_iter()
                .flatten()
                .any(|entry| entry.file_name() == "stuck")
        };
        assert!(eventually(is_stuck));
        user.signal(&child, signal);

        let output = child.wait_with_output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((output.status.code(), &report["verdict"]), (Some(130), &json!("WA")));
        assert!(user.read(report["counterexample"]["path"].as_str().unwrap()).starts_with("50\n"));
        user.assert_no_scratch();
        assert_eq!(user.survivors(), [""; 0]);
    }
}
