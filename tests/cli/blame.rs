//! What the machine lacks is never held against a solution, and is named.

use std::fs;

use serde_json::Value;

use crate::support::{FEW_CASES, Ran, UserFolder, edited, example, need};

/// The report on `file`, with its mark, in a shell after `setting`.
fn judged_after(user: &UserFolder, setting: &str, file: &str) -> Value {
    let mut shell = user.tool("bash -c");
    shell.arg(format!("{setting}; snake-oracle verify {file} --cases 5 --json --score"));
    Ran::of(&mut shell, b"").reports().remove(0)
}

#[track_caller]
fn assert_unmarked(report: &Value, cause: &str) {
    assert_eq!((&report["verdict"], &report["mark"]), (&"ERROR".into(), &Value::Null), "{report}");
    let message = report["message"].as_str().unwrap();
    assert!(message.contains(cause) && !message.contains("install it"), "{message}");
}

#[test]
fn a_small_stack_costs_a_right_program_no_mark_and_excuses_no_wrong_one() {
    need!("gcc", "python3", "bash");
    let user = UserFolder::new();
    let with = |code: &str| edited("snake.c", &[("int n,", &format!("{code}; int n,"))]);
    user.write("deep.c", with("volatile char big[60 << 20]; big[0] = 0"))
        .write("null.c", with("int *volatile nowhere = 0; *nowhere = 1"))
        .write("index.py", "[][int(input())]");
    let judged = |file| judged_after(&user, "ulimit -s 8192", file);
    assert_unmarked(&judged("deep.c"), "the stack is limited to 8 MB");
    for wrong in ["null.c", "index.py"].map(judged) {
        assert_eq!((&wrong["verdict"], &wrong["mark"]), (&"RE".into(), &0.into()), "{wrong}");
    }
}

#[test]
fn a_toolchain_that_the_machine_hobbles_is_not_called_missing() {
    need!("javac", "gcc", "bash");
    let user = UserFolder::new();
    user.write("Main.java", example("right/Main.java")).write("a:b/keep", "");
    user.write("a.c", example("right/snake.c"));
    for (setting, file, cause) in [
        ("ulimit -v 1000000", "Main.java", "ulimit -v"),
        ("export TMPDIR=$PWD/a:b", "Main.java", "colon"),
        ("export SNAKE_ORACLE_CACHE=empty; ulimit -f 100", "a.c", "ulimit -f"),
    ] {
        assert_unmarked(&judged_after(&user, setting, file), cause);
    }
    let mut command = user.command("verify a.c");
    Ran::of(command.env("TMPDIR", ""), b"").exits(3).complains("TMPDIR is empty");
}

#[test]
fn under_a_limit_on_memory_a_runtimes_threads_get_stacks_that_fit() {
    need!("python3", "bash");
    let user = UserFolder::new();
    let threads = "import threading, time
for _ in range(8): threading.Thread(target=time.sleep, args=[9], daemon=True).start()
";
    user.write("a.py", threads.to_owned() + &example("right/snake.py"));
    assert_eq!(judged_after(&user, "ulimit -v 2000000", "a.py")["verdict"], "AC");
}

#[test]
fn a_full_disk_is_named() {
    let user = UserFolder::new();
    user.write("cc", "#!/bin/sh\necho 'main.c:9: fatal error: No space left on device'; exit 1");
    Ran::of(&mut user.tool("chmod +x cc"), b"").exits(0);
    user.write("a.c", example("right/snake.c"));
    assert_unmarked(&judged_after(&user, "true", "a.c --compiler ./cc"), "is full");
}

#[test]
fn the_lack_of_a_thread_is_no_panic_and_no_reason_to_go_unconfined() {
    need!("gcc");
    let user = UserFolder::new();
    user.write("a.c", example("right/snake.c"));
    let library = user.library("few_threads");
    let with_threads = |count: usize, arguments: &str| {
        let mut command = user.command(arguments);
        Ran::of(command.env("LD_PRELOAD", &library).env("THREADS", count.to_string()), b"")
    };
    let mut statuses = Vec::new();
    for count in 0..12 {
        let ran = with_threads(count, &format!("verify a.c --jobs 2 {FEW_CASES}"));
        assert!(ran.status == 0 || ran.stderr.contains("refused a process or a thread"), "{ran:?}");
        assert!(!ran.stdout.contains("no confinement"), "{ran:?}");
        statuses.push(ran.status);
    }
    assert_eq!((statuses[0], statuses[11]), (3, 0));
    with_threads(0, "crosscheck --cases 9").exits(3).complains("cannot start a thread");
}

#[test]
fn a_cached_build_that_is_damaged_is_made_again() {
    need!("gcc", "python3", "bash");
    let user = UserFolder::new();
    user.write("a.c", example("right/snake.c")).write("a.py", example("right/snake.py"));
    for file in ["a.c --no-sanitize", "a.py", "a.c --no-sanitize", "a.py"] {
        assert_eq!(judged_after(&user, "export SNAKE_ORACLE_CACHE=cache", file)["verdict"], "AC");
        for entry in walkdir::WalkDir::new(user.path("cache")).into_iter().flatten() {
            if entry.file_name().to_string_lossy().starts_with("main") {
                fs::write(entry.path(), vec![0; entry.metadata().unwrap().len() as usize]).unwrap();
            }
        }
    }
}

#[test]
fn a_program_may_ask_for_its_users_name_and_is_not_blamed_if_it_is_denied_the_list() {
    need!("python3", "bash");
    let user = UserFolder::new();
    let after = |code: &str| format!("{code}\n{}", example("right/snake.py"));
    user.write("name.py", after("import getpass; getpass.getuser()"))
        .write("list.py", after("import pwd; pwd.getpwall()[0]"));
    assert_eq!(judged_after(&user, "true", "name.py")["verdict"], "AC");
    assert_unmarked(&judged_after(&user, "true", "list.py"), "--no-confine");
}
