//! Exports, tried with the tools that they are for.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::process::Stdio;
use std::time::SystemTime;

use crate::support::{Ran, SQUARE, UserFolder, eventually, example, need, zipped};

/// The name and the text of each file. Anything else in the folder is an error.
fn files_in(user: &UserFolder, folder: &str) -> BTreeMap<String, String> {
    let entries = fs::read_dir(user.path(folder)).unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), user.read(entry.path())))
        .collect()
}

#[test]
fn pairs_are_numbered_from_one_and_are_read_back_in_that_order() {
    let user = UserFolder::new();
    user.run("export --format pairs set").exits(0);
    let mut files = files_in(&user, "set");
    let index = files.remove("README").unwrap();
    assert!(index.contains("\n12: sample-1\n") && index.ends_with("\n207: generated\n"), "{index}");
    let answers = String::from_iter((1..=207).map(|number| &*files[&format!("{number}.out")]));
    assert_eq!(files.len(), 2 * 207);
    let ran = user.run("solve set").exits(0);
    assert_eq!((ran.stdout, &*ran.stderr), (answers, ""));
}

#[test]
fn force_replaces_earlier_pairs_whole_and_never_the_users_own() {
    let user = UserFolder::new();
    user.run("export --format pairs set --count 0").exits(0);
    user.write("set/500.in", SQUARE).write("one.in", SQUARE);
    user.run("export --format pairs set --tests one.in --force").exits(0);
    assert_eq!(
        Vec::from_iter(files_in(&user, "set").keys()),
        ["1.in", "1.out", "500.in", "README"]
    );

    for (folder, mine) in [("a", "2.in"), ("b", "README"), ("set", "2.out")] {
        user.write(&format!("{folder}/{mine}"), "2: mine\n");
        let before = files_in(&user, folder);
        user.run(&format!("export --format pairs {folder} --force")).exits(2).complains(mine);
        assert_eq!(files_in(&user, folder), before);
    }

    let mine = zipped(&[("1.in", SQUARE.as_bytes()), ("1.out", b"4")]);
    user.write("mine.zip", &mine);
    user.run("export --format pairs mine.zip").exits(2).complains("mine.zip exists");
    user.run("export --format pairs mine.zip --force").exits(0).complains("mine.kept-1.zip");
    assert_eq!(fs::read(user.path("mine.kept-1.zip")).unwrap(), mine);
    for format in ["pairs", "kattis", "pairs"] {
        user.run(&format!("export --format {format} ours.zip --force --count 0")).exits(0);
    }
    assert!(!user.path("ours.kept-1.zip").exists());
    let mut ours = zip::ZipArchive::new(fs::File::open(user.path("ours.zip")).unwrap()).unwrap();
    assert_eq!(ours.by_index(0).unwrap().last_modified().map(|date| date.year()), Some(1980));
}

#[test]
fn an_interrupted_export_leaves_nothing() {
    for target in ["set", "."] {
        let user = UserFolder::new();
        let mut export = user.command(&format!("export --format kattis {target} --count 9000000"));
        let mut child = export.stderr(Stdio::null()).spawn().unwrap();
        assert!(eventually(|| {
            assert_eq!(child.try_wait().unwrap(), None);
            fs::read_dir(user.path("")).unwrap().next().is_some()
        }));
        user.signal(&child, "INT");
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(files_in(&user, ""), BTreeMap::new());
    }
}

#[test]
fn an_export_that_does_not_fit_gives_one_error_and_leaves_nothing() {
    for target in ["set", "set.zip"] {
        let user = UserFolder::new();
        // A limit on the size of a file fails a write as a full disk does.
        let script =
            format!("trap '' XFSZ; ulimit -f 1; snake-oracle export --format pairs {target}");
        let ran = Ran::of(user.tool("sh -c").arg(script), b"").exits(3);
        assert_eq!(ran.complains(&format!("cannot write {target}:")).stderr.lines().count(), 1);
        assert_eq!(files_in(&user, ""), BTreeMap::new());
    }
}

#[test]
fn a_package_gives_domjudge_its_time_limit_and_the_text_of_rules() {
    let user = UserFolder::new();
    for lang in ["en", "ko"] {
        user.run(&format!("export --format kattis {lang} --count 0 --lang {lang}")).exits(0);
        let rules = user.run(&format!("rules --lang {lang}")).exits(0).stdout;
        assert_eq!(user.read(format!("{lang}/problem.txt")), rules);
        assert_eq!(user.read(format!("{lang}/domjudge-problem.ini")), "timelimit = 1\n");
    }
    user.run("export --format kattis small --count 0 --max-n 6").exits(0);
    let text = user.read("small/problem.txt");
    assert!(text.contains("2 ≤ N ≤ 6\n") && text.matches("Sample input").count() == 1, "{text}");
}

#[test]
fn exported_data_exposes_every_misreading() {
    let user = UserFolder::new();
    user.run("export --format pairs set").exits(0).prints("207 cases");
    let ran = user.run("coverage --tests set --details").exits(0);
    let row = ran.stdout.lines().find(|line| line.starts_with("tests")).unwrap();
    assert!(row.split_whitespace().all(|share| share != "0") && ran.stderr.is_empty(), "{ran:?}");
}

#[test]
fn a_folder_that_is_not_empty_is_refused_unless_forced() {
    let user = UserFolder::new();
    user.write("set/mine.txt", "mine");
    user.run("export --format pairs set").exits(2).complains("--force");
    assert!(!user.path("set/1.in").exists());
    user.run("export --format pairs set --force").exits(0);
    assert_eq!((user.read("set/mine.txt"), user.read("set/12.out")), ("mine".into(), "9\n".into()));
}

#[test]
#[ignore = "slow"]
fn oj_runs_the_pairs() {
    need!("oj", "gcc");
    let user = UserFolder::new();
    // `oj` stays offline if it has looked for updates lately.
    let seen = format!(
        r#"{{"time": {}, "version": "0.0.1"}}"#,
        SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs()
    );
    user.write(
        "online-judge-tools/pypi.json",
        format!(r#"{{"online-judge-tools": {seen}, "online-judge-api-client": {seen}}}"#),
    );
    user.run("export --format pairs test --count 5").exits(0);
    for (solution, status) in [("right/snake.c", 0), ("wrong/row_column_swapped.c", 1)] {
        Ran::of(&mut user.write("a.c", example(solution)).tool("gcc -w a.c"), b"").exits(0);
        Ran::of(user.tool("oj test").env("XDG_CACHE_HOME", user.path("")), b"")
            .exits(status)
            .prints("138 cases");
    }

    let mut generate = user.tool("oj generate-input -d random 'snake-oracle gen' 20");
    Ran::of(generate.env("XDG_CACHE_HOME", user.path("")), b"").exits(0);
    user.run("validate random").exits(0);
    let different = HashSet::<_>::from_iter(files_in(&user, "random").into_values());
    assert!(different.len() >= 15, "{different:?}");
}

#[test]
#[ignore = "slow"]
fn problemtools_accepts_the_package() {
    need!("verifyproblem", "g++", "pypy3");
    let user = UserFolder::new();
    user.run("export --format kattis snake --at-most 12").exits(0);
    Ran::of(&mut user.tool("verifyproblem snake -p config data validators submissions"), b"")
        .exits(0)
        .prints("0 errors");
}

#[test]
fn the_packages_validator_agrees_with_validate() {
    need!("python3");
    let user = UserFolder::new();
    user.run("export --format kattis snake --count 0").exits(0);
    let edits = [
        ("", ""),
        ("1 2", "1 1"),
        ("2 1", "2 2"),
        ("2 1", "3 1"),
        ("3 D", "2 D"),
        ("3 D", "10001 D"),
        ("3 D\n", "3 D"),
        ("\n", "\r\n"),
        ("1 D", "01 D"),
    ];
    for text in edits.map(|(old, new)| SQUARE.replace(old, new)) {
        let theirs =
            Ran::of(&mut user.tool("python3 snake/input_validators/validate.py"), text.as_bytes());
        theirs.exits(42 + user.pipe("validate -", &text).status);
    }
}

#[test]
fn a_bounded_export_as_a_zip_is_a_valid_test_set() {
    let user = UserFolder::new();
    user.run("export --format pairs --max-n 6 set.zip").exits(0);
    user.run("validate set.zip").exits(0);
    let mut archive = zip::ZipArchive::new(fs::File::open(user.path("set.zip")).unwrap()).unwrap();
    let mut sides = Vec::new();
    for index in 0..archive.len() {
        let file = archive.by_index(index).unwrap();
        if file.name_raw().ends_with(b".in") {
            sides.push(
                std::io::read_to_string(file)
                    .unwrap()
                    .parse::<snake_oracle::Case>()
                    .unwrap()
                    .side(),
            );
        }
    }
    assert_eq!(sides.iter().max(), Some(&6));
}

#[test]
fn answers_are_paired_with_inputs_under_the_usual_namings() {
    for [input, answer] in [["01", "01.a"], ["input1.txt", "output1.txt"], ["a.in.1", "a.out.1"]] {
        let user = UserFolder::new();
        user.write(&format!("t/{input}"), SQUARE).write(&format!("t/{answer}"), "4\n");
        assert_eq!(user.run("validate t").exits(0).stderr, "");
        user.write(&format!("t/{answer}"), "5\n");
        user.run("validate t").exits(0).complains(answer);
    }
}

#[test]
fn no_file_among_the_tests_is_dropped_in_silence() {
    let files: [(&str, &[u8]); 9] = [
        ("1.in", SQUARE.as_bytes()),
        ("hard.txt", b"37 0 1 1 L"),
        ("harder", b"38 0 1 1 L"),
        ("typo.txt", b"39 0 1 1 X"),
        ("big.case", b"40 0 1 1 L"),
        ("2.out", b"9"),
        (".hidden.in", b"41 0 1 1 L"),
        (".DS_Store", b"\0"),
        ("._1.in", b"\0"),
    ];
    let user = UserFolder::new();
    user.write("t.zip", zipped(&files));
    for (name, contents) in files {
        user.write(&format!("t/{name}"), contents);
    }
    let ran = user.run("solve t").exits(0);
    assert_eq!(ran.stdout, "4\n2\n2\n");
    insta::assert_snapshot!(ran.stderr);
    let from_zip = user.run("solve t.zip").exits(0);
    assert_eq!(
        (from_zip.stdout, from_zip.stderr.lines().count()),
        (ran.stdout, ran.stderr.lines().count())
    );
}

#[test]
fn an_authors_own_tests_are_packaged_with_the_oracles_answers() {
    let user = UserFolder::new();
    user.write("t/square.in", SQUARE)
        .write("t/square.out", "5")
        .write("t/two more.txt", "9 0 1 1 L\n8 0 1 1 D");
    user.run("export --format pairs --tests t set")
        .exits(0)
        .prints("3 cases")
        .complains("square.out");
    assert_eq!(
        (user.read("set/1.out"), user.read("set/3.in")),
        ("4\n".into(), "8\n0\n1\n1 D\n".into())
    );
    assert_eq!(
        user.read("set/README"),
        "# Tests exported by snake-oracle\n1: square.in\n2: two more.txt:1\n3: two more.txt:2\n"
    );
    user.run("export --format pairs --tests t --count 2 more").exits(0).prints("5 cases");
    user.run("export --format pairs --tests t --max-n 8 small")
        .exits(2)
        .complains("two more.txt:1");
    assert!(!user.path("small").exists());

    // A package adds the three samples, once, and is read back with no complaint.
    user.run("export --format kattis --tests t snake.kpp").exits(0).prints("6 cases");
    let archive = zip::ZipArchive::new(fs::File::open(user.path("snake.kpp")).unwrap());
    assert!(archive.unwrap().by_name("data/secret/test-4.ans").is_ok());
    let again =
        user.run("export --format kattis --tests snake.kpp again").exits(0).prints("6 cases");
    assert_eq!(again.stderr, "");
    assert_eq!(user.run("validate again").exits(0).stderr, "");
}

#[test]
fn the_gaps_of_a_set_are_told_and_filled() {
    let user = UserFolder::new();
    user.write("t/a.in", SQUARE);
    let before = user
        .run("coverage --tests t --fill more --details")
        .exits(0)
        .prints("apple-stays: an eaten apple")
        .stdout;
    assert!(before.lines().all(|line| line.chars().count() <= 80), "{before}");
    user.run("coverage --tests t --tests more").exits(0).prints("have no gap");
}
