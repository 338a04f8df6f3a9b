//! What the releases promised. Each one's own binary made every file in its folder of `fixtures`:
//! `release-1` is commit 7f0c752, and `release-2` is ef52082.

use std::fs::{self, File};
use std::mem::discriminant;
use std::path::PathBuf;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::{ROOT, Ran, SQUARE, UserFolder, column, example, need};

fn fixture(release: u8, name: &str) -> PathBuf {
    PathBuf::from(format!("{ROOT}/tests/fixtures/release-{release}/{name}"))
}

fn hex(bytes: impl AsRef<[u8]>, digits: usize) -> String {
    Sha256::digest(bytes)[..digits / 2].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A folder with the repros and exports that the release wrote.
fn stored(release: u8) -> UserFolder {
    let folder = UserFolder::new();
    let archive = File::open(fixture(release, "stored.zip")).unwrap();
    zip::ZipArchive::new(archive).unwrap().extract(folder.path("")).unwrap();
    folder
}

/// The release names a solution's folder after the hash of its length and its real path or command.
fn folder_suffix(identity: &str) -> String {
    hex([&(identity.len() as u64).to_le_bytes(), identity.as_bytes()].concat(), 8)
}

#[test]
fn every_flag_is_still_taken() {
    let folder = UserFolder::new();
    let flags = [1, 2].map(|release| fs::read_to_string(fixture(release, "flags.txt")).unwrap());
    for line in flags.concat().lines() {
        let (command, flags) = line.split_once(' ').unwrap();
        let help = folder.run(&format!("{command} --help")).exits(0).stdout;
        let offered: Vec<_> = help.split([' ', ',', '\n']).collect();
        flags.split(' ').for_each(|flag| assert!(offered.contains(&flag), "{command} {flag}"));
    }
}

#[test]
fn every_json_field_keeps_its_meaning() {
    let mut then: Value =
        serde_json::from_slice(&fs::read(fixture(1, "report.json")).unwrap()).unwrap();
    let source = example("wrong/start_not_body.rs");
    let folder = UserFolder::new();
    let mut now = folder.judge("a.rs", source, "--out file-repros");
    // That one depends on the kernel.
    now["warnings"].as_array_mut().unwrap().retain(|warning| warning["code"] != "unconfined");
    let suffix = folder_suffix(folder.path("a.rs").canonicalize().unwrap().to_str().unwrap());
    then = serde_json::from_str(&then.to_string().replace("1ab55da0", &suffix)).unwrap();

    assert!(now["runs"].as_u64() > now["cases"].as_u64());
    then["runs"] = now["runs"].clone();
    for (field, value) in then.as_object().unwrap() {
        match value.as_object() {
            Some(inner) => {
                inner.iter().for_each(|(key, value)| assert_eq!(&now[field][key], value))
            }
            None => assert_eq!(now.get(field), Some(value), "{field}"),
        }
    }
}

#[test]
fn exit_codes_keep_their_meaning() {
    let folder = UserFolder::new();
    folder.write("a.in", SQUARE).write("b.in", "1\n");
    for (arguments, status) in [
        ("verify --cases 2 --cmd 'snake-oracle solve'", 0),
        ("verify --cmd 'echo 2'", 1),
        ("shrink a.in --cmd 'echo 2'", 1),
        ("validate b.in", 1),
        ("crosscheck --plant apple-stays", 1),
        ("solve b.in", 2),
        ("verify --no-such-flag", 2),
        ("verify --cmd no-such-program", 3),
    ] {
        folder.run(arguments).exits(status);
    }
}

#[test]
fn stored_repros_are_found_as_earlier_counterexamples() {
    let folder = stored(1);
    assert!(folder.path(format!("command-repros/cmd-{}", folder_suffix("echo 2"))).is_dir());
    let again = &folder.run("verify --cmd 'echo 2' --out command-repros --json").reports()[0];
    assert_eq!(
        json!([again["cases"], again["counterexample"]["path"]]),
        json!([1, "command-repros/cmd-d21b9606/wa-5506d3e9/repro.in"])
    );

    folder.write("a.rs", example("right/snake.rs"));
    let suffix = folder_suffix(folder.path("a.rs").canonicalize().unwrap().to_str().unwrap());
    let [made_for, moved_to] = ["1ab55da0", &suffix].map(|id| format!("file-repros/a_rs-{id}"));
    fs::rename(folder.path(made_for), folder.path(moved_to)).unwrap();
    let mended = &folder.run("verify a.rs --cases 1 --out file-repros --json").reports()[0];
    assert_eq!(json!([mended["verdict"], mended["fixed"]]), json!(["AC", 1]));
}

#[test]
fn stored_repros_still_replay() {
    let folder = stored(1);
    folder.write("a.rs", example("wrong/start_not_body.rs"));
    for repro in [
        "engine-repros/planted-tail-leaves-first-182a59ed",
        "file-repros/a_rs-1ab55da0/wa-start-not-body-4913eab0",
    ] {
        let answer = folder.run(&format!("solve {repro}/repro.in")).exits(0).stdout;
        assert_eq!(answer, folder.read(format!("{repro}/repro.out")));
        let report = folder.read(format!("{repro}/report.txt"));
        let command = report.split("Replay:").nth(1).unwrap();
        Ran::of(&mut folder.tool(command), b"")
            .exits(1)
            .prints(&folder.read(format!("{repro}/repro.in")));
    }
}

#[test]
fn stored_exports_open_whole() {
    for (release, export, cases) in
        [(1, "pairs", 28), (1, "kattis", 28), (2, "pairs.zip", 201), (2, "kattis.zip", 119)]
    {
        let ran = stored(release).run(&format!("crosscheck --cases 0 --tests {export}")).exits(0);
        assert_eq!(ran.prints(&format!("{cases} cases")).stderr, "");
    }
}

/// Fields may be added at any depth, but those that were there keep their values.
fn assert_holds(now: &Value, then: &Value, place: &str) {
    let Some(fields) = then.as_object() else {
        return assert_eq!(now, then, "{place}");
    };
    for (field, value) in fields {
        let kept = now.get(field).unwrap_or_else(|| panic!("{place}.{field} is gone"));
        assert_holds(kept, value, &format!("{place}.{field}"));
    }
}

/// Takes the field at `pointer` out of the comparison of values, once it is seen to keep its type.
fn allow_another_value(now: &Value, then: &mut Value, pointer: &str) {
    let Some(old) = then.pointer_mut(pointer) else { return };
    let new = now.pointer(pointer).unwrap_or_else(|| panic!("{pointer} is gone"));
    assert_eq!(discriminant(new), discriminant(&*old), "{pointer}: {new}, and it was {old}");
    *old = new.clone();
}

#[test]
#[ignore = "slow"]
fn a_class_keeps_its_json_fields_and_replaces_its_earlier_reports() {
    need!("python3");
    let folder = stored(2);
    let earlier_reports = ["en.csv", "class.html"].map(|name| (name, folder.read(name)));
    let flags = "--score --fix --cases 200 --json --csv en.csv --html class.html --feedback pages";
    let now = folder.run(&format!("verify class --by-student {flags}")).exits(1).stdout;
    for (name, earlier) in earlier_reports {
        assert_ne!(folder.read(name), earlier);
        assert_eq!(folder.read(name.replace('.', ".kept-1.")), earlier);
    }

    let then = fs::read_to_string(fixture(2, "class.jsonl")).unwrap();
    assert_eq!(now.lines().count(), then.lines().count());
    for (now, then) in now.lines().zip(then.lines()) {
        let [now, mut then]: [Value; 2] =
            [now, then].map(|line| serde_json::from_str(line).unwrap());
        // The mark has tests of its own. A program passes them all if it passed all the earlier ones.
        let passes_all = |score: &Value| score["passed"] == score["of"];
        assert_eq!(passes_all(&now["score"]), passes_all(&then["score"]));
        // Of two inputs of one size, either may be shown. The saved files must be of that one.
        if let Some(path) = now["counterexample"]["path"].as_str() {
            assert_eq!(now["counterexample"]["input"], folder.read(path));
            assert!(now["replay"].as_str().unwrap().contains(path));
        }
        // The changelog gives `pattern` a new meaning.
        then["pattern"] =
            if now["diagnosis"] == json!([]) { now["lead"]["cause"].clone() } else { Value::Null };
        for pointer in [
            "/score/passed",
            "/score/of",
            "/score/failed",
            "/runs",
            "/fix_message",
            "/fix/path",
            "/replay",
            "/counterexample/input",
            "/counterexample/path",
            "/counterexample/origin",
        ] {
            allow_another_value(&now, &mut then, pointer);
        }
        assert_holds(&now, &then, "report");
    }
    folder.pipe("trace --html game.html", SQUARE).exits(0);
}

#[test]
#[ignore = "slow"]
fn the_columns_that_remain_keep_their_headings_and_the_old_table_is_kept() {
    need!("python3");
    let folder = stored(2);
    for (lang, headings) in
        [("en", ["solution", "verdict", "passed", "of"]), ("ko", ["풀이", "결과", "통과", "전체"])]
    {
        let flags = format!("--score --cases 200 --csv {lang}.csv --lang {lang}");
        let kept = format!("{lang}.kept-1.csv");
        folder.run(&format!("verify class --by-student {flags}")).exits(1).complains(&kept);
        let [now, then] = [&format!("{lang}.csv"), &kept]
            .map(|name| headings.map(|heading| column(&folder.read(name), heading)));
        assert_eq!(now[..2], then[..2]);
        // The mark has tests of its own.
        assert_eq!(then[2..], [["127", "44"], ["127", "127"]]);
        assert_eq!(now[2..], [["50", "39"], ["50", "50"]]);
    }
}

#[test]
fn a_stored_export_is_known_as_one_that_may_be_replaced() {
    let folder = stored(2);
    for format in ["pairs", "kattis"] {
        folder.run(&format!("export --format {format} {format}.zip --force")).exits(0);
    }
}
