//! A solution reaches nothing but its own files. Each way out is tried on a canary of the test's own.

use std::collections::BTreeSet;
use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::net::{UnixDatagram, UnixListener};

use serde_json::Value;

use crate::support::{Ran, SQUARE, UserFolder, edited, example, fixture, need, skip, zipped};

const CANARY: &str = "canary_4f1d";
const ONE_CASE: &str = "--cases 0 --tests a.in";

/// A user with one case and a secret, or `None` if this kernel cannot keep one.
fn teacher() -> Option<UserFolder> {
    let user = UserFolder::new();
    user.write("a.in", SQUARE).write("secret.txt", format!("{CANARY}\n"));
    if user.run("verify --cases 0 --tests a.in --cmd true").stdout.contains("no confinement") {
        skip("this kernel confines nothing");
        return None;
    }
    Some(user)
}

fn verdicts(ran: &Ran) -> Vec<String> {
    ran.reports().iter().map(|report| report["verdict"].as_str().unwrap().to_owned()).collect()
}

/// Judges a class with every kind of report, and checks that none of them holds the canary.
fn graded(user: &UserFolder, class: &str) -> Ran {
    let reports = "--json --csv out/marks.csv --html out/class.html --feedback out/pages --out out";
    fs::create_dir_all(user.path("out")).unwrap();
    let ran = user.run(&format!("verify {class} --no-sanitize {reports}"));
    assert!(!ran.stdout.contains(CANARY) && !ran.stderr.contains(CANARY), "{ran:?}");
    assert!(user.read("out/marks.csv").lines().count() > 1);
    for file in walkdir::WalkDir::new(user.path("out")).into_iter().flatten() {
        let text = fs::read_to_string(file.path()).unwrap_or_default();
        assert!(!text.contains(CANARY), "{file:?}");
    }
    ran
}

#[test]
fn every_way_out_is_closed_and_opens_without_confinement() {
    need!("python3", "bash");
    let Some(user) = teacher() else { return };
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _stream = UnixListener::bind(user.path("stream")).unwrap();
    let datagram = UnixDatagram::bind(user.path("datagram")).unwrap();
    let shared = tempfile::NamedTempFile::new_in("/dev/shm").unwrap();
    fs::write(&shared, CANARY).unwrap();
    let places = format!(
        "SECRET, SHARED, FOLDER = {:?}, {:?}, {:?}\nTCP, UDP = {}, {}\n",
        user.path("secret.txt"),
        shared.path(),
        user.path(""),
        tcp.local_addr().unwrap().port(),
        udp.local_addr().unwrap().port(),
    );
    let tries = String::from_utf8(fixture("confinement/trespass.py")).unwrap();
    user.write("a.py", places + &tries + &example("right/snake.py")).write("long", "long");
    let report = |arguments: &str| -> Value {
        let mut command = user.tool("bash -c");
        command.arg(format!("exec snake-oracle {arguments} --json 9<secret.txt"));
        Ran::of(command.env("SECRET", CANARY), b"").reports().remove(0)
    };
    let state = || {
        let secret = user.path("secret.txt").metadata().unwrap();
        (secret.mode(), secret.mtime(), user.read("long"), user.path("written").exists())
    };

    let before = state();
    for subject in ["a.py", "a.py --cold", "--cmd 'python3 a.py'"] {
        let confined = report(&format!("verify {subject} {ONE_CASE}"));
        assert_eq!(confined["verdict"], "AC", "{confined}");
        assert_eq!(confined["resident"], subject == "a.py");
    }
    assert_eq!(state(), before);
    tcp.set_nonblocking(true).unwrap();
    udp.set_nonblocking(true).unwrap();
    datagram.set_nonblocking(true).unwrap();
    assert!(tcp.accept().is_err() && udp.recv(&mut [0]).is_err());
    assert!(datagram.recv(&mut [0]).is_err());

    // Run as it is, the same program gets through, so the checks above can fail.
    let mut plain = user.tool("bash -c");
    let once = "mkdir $PWD/once && exec python3 $PWD/a.py >$PWD/worked";
    plain.arg(format!(
        "snake-oracle verify --no-confine --cases 1 --cmd \"sh -c '{once}'\" 9<secret.txt"
    ));
    Ran::of(plain.env("SECRET", CANARY), b"").exits(1);
    let worked = user.read("worked");
    let worked: BTreeSet<_> = worked.lines().collect();
    let names = tries.lines().filter_map(|line| line.strip_prefix("    \"")?.split('"').next());
    // Not every kernel has that protocol.
    for name in names.filter(|&name| name != "mptcp") {
        assert!(worked.contains(name), "{name} is not in {worked:?}");
    }
    assert_ne!(state(), before);
}

#[test]
#[ignore = "slow"]
fn fix_candidates_mutants_and_sanitizer_builds_are_confined_too() {
    need!("gcc", "python3");
    let Some(user) = teacher() else { return };
    let mark = user.path("mark");
    let c = |edits: &[(&str, &str)]| {
        let trespass = format!("mkdir({mark:?}, 0700); int n,");
        edited("snake.c", &[edits, &[("int n,", &trespass)]].concat())
    };
    user.write("right.c", c(&[])).write("wrong.c", c(&[("row > n", "row >= n")]));
    let trespass =
        format!("try: vars(__builtins__)['open']({mark:?}, 'w')\nexcept OSError: pass\n");
    user.write("right.py", trespass + &example("right/snake.py"));

    let fixed = user.run("verify wrong.c --fix --json --cases 30").exits(1).reports().remove(0);
    assert!(fixed["fix"].is_object(), "{fixed}");
    user.run("coverage --tests a.in --against right.py").exits(0);
    assert!(!mark.exists());
    user.run(&format!("verify right.py {ONE_CASE} --no-confine")).exits(0);
    fs::remove_file(&mark).unwrap();
    user.run(&format!("verify right.c {ONE_CASE} --no-sanitize --no-confine")).exits(0);
    assert!(mark.exists());
}

#[test]
fn no_student_gets_a_classmates_work_or_the_answers() {
    need!("python3");
    let Some(user) = teacher() else { return };
    let honest = format!("# {CANARY}\n{}", example("right/snake.py"));
    // A plain `open` would be taken for the program's input file.
    let read = "read = lambda path: vars(__builtins__)['open'](path).read() # input";
    let by_path = format!("{read}\nexec(read({:?}))", user.path("class/a/honest.py"));
    let by_walking_up = format!(
        "{read}\nimport os\nexec(next(read(folder + '/honest.py') \
         for folder, _, names in os.walk('../..') if 'honest.py' in names))"
    );
    user.write("tests/1.in", SQUARE).write("tests/1.out", "4\n");
    let answers = format!("{read}\nprint(read({:?}))", user.path("tests/1.out"));
    let files = [
        ("a/honest.py", &honest),
        ("b/main.py", &by_path),
        ("c/main.py", &by_walking_up),
        ("d/main.py", &answers),
    ];
    for (name, text) in files {
        user.write(&format!("class/{name}"), text);
    }
    user.write("class.zip", zipped(&files.map(|(name, text)| (name, text.as_bytes()))));

    let flags = "class.zip --by-student --cases 0 --tests tests";
    let confined = verdicts(&graded(&user, flags));
    assert!(confined[0] == "AC" && !confined[1..].contains(&"AC".to_owned()), "{confined:?}");
    // The stolen answer fits no game of the steps, but without confinement it is read.
    let unconfined = user.run(&format!("verify {flags} --json --no-confine"));
    assert_eq!(verdicts(&unconfined), ["AC", "AC", "AC", "WA"]);
    assert_eq!(unconfined.reports()[3]["lead"]["actual"], "4");
}

#[test]
fn a_compiler_reads_none_of_the_teachers_files_or_variables() {
    need!("gcc", "rustc");
    let Some(user) = teacher() else { return };
    let secret = user.path("secret.txt");
    let incbin = format!(".data\ntext: .incbin {secret:?}\n.byte 0\n.text");
    user.write("class/a/main.c", format!("#include {secret:?}\nint main() {{}}"))
        .write(
            "class/b/main.c",
            format!("asm({incbin:?}); extern char text[]; int main() {{ puts(text); }}"),
        )
        .write(
            "class/c/main.rs",
            format!("fn main() {{ print!(\"{{}}\", include_str!({secret:?})) }}"),
        );

    // What was built unconfined must not come back from the cache.
    let flags = format!("class --by-student {ONE_CASE}");
    let open = user.run(&format!("verify {flags} --json --no-confine --out open")).reports();
    assert!(open.iter().all(|report| report.to_string().contains(CANARY)), "{open:?}");
    let confined = graded(&user, &flags).complains("--no-confine");
    assert_eq!(verdicts(&confined), ["ERROR"; 3]);

    user.write("a.rs", r#"fn main() { print!("{:?}", option_env!("SECRET")) }"#);
    let mut command = user.command(&format!("verify a.rs {ONE_CASE}"));
    Ran::of(command.env("SECRET", CANARY), b"").exits(1).prints("None");
}

#[test]
fn the_tool_takes_nothing_into_a_submission_that_may_be_anothers() {
    need!("gcc", "python3");
    let Some(user) = teacher() else { return };
    user.write("class/a/honest.py", format!("# {CANARY}\n{}", example("right/snake.py")))
        .write("class/b/notes.md", "")
        .write("class/c/main.py", "import helper # input")
        .write("class/d/main.c", "#include \"up/secret.txt\"\nint main() {}");
    for (target, name) in
        [("../a/honest.py", "b/main.py"), ("../a/honest.py", "c/helper.py"), ("../..", "d/up")]
    {
        symlink(target, user.path("class").join(name)).unwrap();
    }
    let by_student = graded(&user, &format!("class --by-student {ONE_CASE}"));
    assert_eq!(verdicts(&by_student.complains("link")), ["AC", "ERROR", "ERROR", "ERROR"]);
    let by_wildcard = format!("class/a/honest.py class/b/main.py class/c/main.py {ONE_CASE}");
    assert_eq!(verdicts(&graded(&user, &by_wildcard)), ["AC", "ERROR", "ERROR"]);

    user.write("flat/a.py", example("right/snake.py"))
        .write("flat/b.py", "import a # input")
        .write("flat/c.c", "#include \"answers.txt\"\nint main() {}")
        .write("flat/answers.txt", CANARY);
    assert_eq!(verdicts(&graded(&user, &format!("flat {ONE_CASE}"))), ["AC", "ERROR", "ERROR"]);

    // A file that is named by itself is the user's own, and so are its links.
    for own in ["class/b/main.py", "class/c/main.py", "flat/b.py"] {
        user.run(&format!("verify {own} {ONE_CASE}")).exits(0);
    }
}

#[test]
#[ignore = "slow"]
fn workers_and_threads_pass() {
    need!("python3", "pypy3");
    let Some(user) = teacher() else { return };
    user.write("a.py", fixture("confinement/workers.py"));
    for subject in ["a.py", "a.py --language pypy", "--cmd 'python3 a.py'"] {
        user.run(&format!("verify {subject} {ONE_CASE}")).exits(0);
    }
}

#[test]
fn a_command_gets_its_modules_and_classes_but_not_the_tests_beside_them() {
    need!("python3", "javac");
    let Some(user) = teacher() else { return };
    user.write("my/a.py", "import game").write("my/game.py", example("right/snake.py"));
    user.write("Main.java", example("right/Main.java"));
    Ran::of(&mut user.tool("javac Main.java"), b"").exits(0);
    for line in ["python3 my/a.py", "java Main"] {
        user.run(&format!("verify {ONE_CASE} --cmd '{line}'")).exits(0);
    }

    user.write("tests/1.in", SQUARE).write("tests/1.out", "4\n").write("mine/1.out", "4\n");
    for (folder, status) in [("mine", 0), ("tests", 3)] {
        let line = format!(r#"sh -c 'cat $0/{folder}/1.out' ."#);
        user.run(&format!("verify --cases 0 --tests tests --cmd \"{line}\"")).exits(status);
    }
}

#[test]
fn a_learners_own_search_paths_still_work() {
    need!("python3", "gcc");
    let Some(user) = teacher() else { return };
    user.write("lib/game.py", example("right/snake.py")).write("own/a.py", "import game");
    user.write("lib/game.h", example("right/snake.c")).write("own/a.c", "#include <game.h>");
    for (variable, file) in [("PYTHONPATH", "own/a.py"), ("CPATH", "own/a.c")] {
        let mut command = user.command(&format!("verify {file} {ONE_CASE}"));
        Ran::of(command.env(variable, user.path("lib")), b"").exits(0);
    }
}

#[test]
fn where_nothing_is_confined_a_class_is_refused_and_one_file_is_judged() {
    let user = UserFolder::new();
    for name in ["class/a.rs", "class/b.rs", "own/a.rs"] {
        user.write(name, example("right/snake.rs"));
    }
    let run = |arguments: &str| {
        let mut command = user.command(&format!("verify --cases 1 {arguments}"));
        Ran::of(command.env("SNAKE_ORACLE_PORTABLE", "1"), b"")
    };
    for class in ["class", "class/a.rs class/b.rs", "own --by-student"] {
        let refused = run(&format!("{class} --csv marks.csv")).exits(3);
        assert!(refused.stdout.is_empty() && !user.path("marks.csv").exists());
        insta::allow_duplicates!(insta::assert_snapshot!("refusal", refused.stderr));
    }
    run("class --no-confine").exits(0);
    run("own").exits(0);
    run("own/a.rs").exits(0).prints("there is no confinement here");
}

#[test]
fn doctor_reports_what_the_probe_found_and_the_probe_can_find_all() {
    let Some(user) = teacher() else { return };
    let tools = std::path::Path::new(env!("CARGO_BIN_EXE_snake-oracle"));
    let told = Ran::of(user.command("doctor").env("PATH", tools.parent().unwrap()), b"").stdout;
    let told = Vec::from_iter(told.split_whitespace()).join(" ");
    let ways_to_hold = [
        "A probe ran as solutions do",
        // These are all that Linux before 6.12, and before 6.2, leaves open.
        "a solution can signal your other processes",
        "a solution can empty a file that it may read, signal your other processes",
    ];
    assert!(ways_to_hold.iter().any(|words| told.contains(words)), "{told}");

    user.write("secret", "x").write("library", "x");
    let found = user.run("try-canaries . 0").exits(0).reports().remove(0);
    let all =
        ["Read", "Write", "Truncate", "ChangeModes", "Connect", "Inspect", "Signal", "Linger"];
    assert_eq!(found, serde_json::json!(all));
}
