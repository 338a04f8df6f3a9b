//! Solutions in their containers, and a class as it is handed in.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::support::{UserFolder, edited, example, fixture, judge, need, warning_codes, zipped};

const QUICK: &str = "--cases 30 --no-sanitize";

fn rows(reports: &[Value]) -> Value {
    reports.iter().map(|report| json!([report["student"], report["verdict"]])).collect()
}

fn class() -> UserFolder {
    let (right, wrong) = (example("right/snake.py"), example("wrong/tail_leaves_first.py"));
    let inner = zipped(&[("hw/a.py", right.as_bytes()), ("__MACOSX/hw/._a.py", b"\0")]);
    let user = UserFolder::new();
    let class = zipped(&[
        ("s1/a.py", right.as_bytes()),
        ("s1/venv/lib/six.py", b"print(input())"),
        ("s2/a.py.txt", wrong.as_bytes()),
        ("s3/hw.zip", &inner),
        ("s4/broken.zip", b"PK\x03\x04"),
        ("s5/report.hwp", b""),
        ("s6/a.py", b"print(input("),
        ("\u{1100}\u{1161}/../../escaped.py", right.as_bytes()),
    ]);
    user.write("class.zip", class);
    user
}

#[test]
fn a_solution_is_found_in_its_container() {
    need!("python3");
    let code = example("right/snake.py");
    let pasted = code.replace('<', "&lt;").replace("  ", "&nbsp; ").replace('\n', "<br>");
    for (name, source) in [
        ("post.md", fixture("faults/containers/post.md")),
        ("notebook.ipynb", fixture("faults/containers/notebook.ipynb")),
        ("a.py.txt", code.clone().into_bytes()),
        ("onlinetext.html", format!("<p>{pasted}</p>").into_bytes()),
        ("snake", format!("#!/usr/bin/env python3\n{code}").into_bytes()),
        ("a.zip", zipped(&[("inner.zip", &zipped(&[("a.py", code.as_bytes())]))])),
    ] {
        assert_eq!(judge(name, source, QUICK)["verdict"], "AC", "{name}");
    }
}

#[test]
fn of_several_programs_in_a_post_one_is_judged_and_the_other_can_be_chosen() {
    need!("python3");
    let [draft, last] = ["wrong/tail_leaves_first.py", "right/snake.py"].map(example);
    let post = format!("```\n6\n3\n```\n```py\n{draft}```\nMended:\n```py\n{last}```\n");
    let report = judge("a.md", &post, QUICK);
    assert!(report["verdict"] == "AC" && report["note"].as_str().unwrap().contains("--program"));
    assert_eq!(judge("a.md", &post, &format!("{QUICK} --program 1"))["verdict"], "WA");
}

#[test]
fn a_file_that_cannot_be_judged_says_why() {
    let user = UserFolder::new();
    user.write("a.md", "# No code\n").write("a.swift", "print(9)\n");
    for (name, reason) in [("a.md", "no solution"), ("a.swift", "--cmd")] {
        let report = user.run(&format!("verify {name} --json")).exits(2).reports().remove(0);
        assert!(report["message"].as_str().unwrap().contains(reason), "{report}");
    }
}

#[test]
fn helpers_come_along_and_are_no_submissions() {
    need!("python3", "javac");
    let user = UserFolder::new();
    user.write(
        "py/main.py",
        format!(
            "import util\n{}",
            edited("snake.py", &[("print(second)", "print(util.same(second))")])
        ),
    );
    user.write("py/util.py", "def same(value):\n    return value\n");
    user.write(
        "java/Main.java",
        edited("Main.java", &[("println(second)", "println(Util.same(second))")]),
    );
    user.write("java/Util.java", "class Util { static int same(int value) { return value; } }");
    let ran = user.run(&format!("verify java py --json {QUICK}")).exits(0);
    let codes: Vec<_> = ran.reports().iter().map(|report| json!(warning_codes(report))).collect();
    assert_eq!(json!(codes), json!([["several-files"], ["several-files"]]));
    ran.complains("util.py").complains("Util.java");
}

#[test]
fn each_student_has_one_row_and_each_file_passed_over_has_a_reason() {
    need!("python3");
    let user = class();
    let ran = user.run(&format!("verify class.zip --by-student --json {QUICK}")).exits(2);
    assert_eq!(
        rows(&ran.reports()),
        json!([
            ["s1", "AC"],
            ["s2", "WA"],
            ["s3", "AC"],
            ["s4", "ERROR"],
            ["s5", "ERROR"],
            ["s6", "CE"],
            ["가", "ERROR"]
        ])
    );
    ran.complains("venv").complains("report.hwp").complains("escaped.py");
}

#[test]
fn an_archives_cp949_names_are_read_and_its_links_are_not_followed() {
    need!("python3");
    let user = UserFolder::new();
    user.write("secret.py", example("right/snake.py"));
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    archive.add_symlink("link/a.py", user.path("secret.py").to_str().unwrap(), options).unwrap();
    archive.start_file("QQQQQQ/a.py", options).unwrap();
    archive.write_all(example("right/snake.py").as_bytes()).unwrap();
    let mut bytes = archive.finish().unwrap().into_inner();
    while let Some(at) = bytes.windows(6).position(|name| name == b"QQQQQQ") {
        bytes[at..at + 6].copy_from_slice(&encoding_rs::EUC_KR.encode("학생가").0);
    }
    let ran = user.write("a.zip", bytes).run(&format!("verify a.zip --by-student --json {QUICK}"));
    assert_eq!(rows(&ran.reports()), json!([["link", "ERROR"], ["학생가", "AC"]]));
}

#[test]
fn an_archive_past_a_limit_is_refused() {
    let user = UserFolder::new();
    user.write("a.zip", zipped(&[("a.py", &vec![b'#'; 17 << 20])]));
    let ran = user.run("verify a.zip").exits(2);
    assert!(format!("{ran:?}").contains("16 MB"), "{ran:?}");
}

#[test]
#[ignore = "slow"]
fn a_score_carries_on_past_a_failure() {
    need!("python3");
    let user = UserFolder::new();
    user.write("t/easy.in", "2/0/1/1 D")
        .write("t/square.in", crate::support::SQUARE)
        .write("t/wall.in", "2/0/1/1 L");
    let flags = "--score --cases 0 --tests t --csv marks.csv --time-limit 0.2";
    let report = user.judge("a.py", example("wrong/tail_leaves_first.py"), flags);
    let score = &report["score"];
    assert_eq!(json!([report["verdict"], score["passed"], score["of"]]), json!(["WA", 2, 3]));
    assert!(
        score["failed"][0].as_str().unwrap().contains("square")
            && user.read("marks.csv").contains("square")
    );

    let stuck = judge("a.py", "input()\nwhile True: pass\n", "--score --time-limit 0.2");
    assert_eq!(stuck["score"]["passed"], 0);
    assert!(stuck["score"]["cut_short"].as_u64() > Some(40), "{stuck}");
}

#[test]
fn feedback_is_one_page_for_each_student_and_names_no_other() {
    need!("python3");
    let user = class();
    user.run(&format!("verify class.zip --by-student --feedback out {QUICK}")).exits(2);
    for (student, verdict) in [("s1", "AC"), ("s2", "WA"), ("s6", "CE")] {
        let page = user.read(format!("out/{student}.html"));
        assert!(
            page.contains(&format!(r#"<span class="verdict {verdict}">{verdict}</span>"#))
                && !page.contains("s3/")
                && !page.contains("src="),
            "{student}"
        );
    }
    assert_eq!(std::fs::read_dir(user.path("out")).unwrap().count(), 7);
}

#[test]
#[ignore = "slow"]
fn a_rerun_judges_only_what_changed() {
    need!("python3");
    let user = UserFolder::new();
    user.write("c/s1/a.py", example("right/snake.py"))
        .write("c/s2/a.py", example("wrong/tail_leaves_first.py"));
    let reused = |flags: &str| {
        let ran =
            user.run(&format!("verify c --by-student --json --csv marks.csv {QUICK} {flags}"));
        Value::from_iter(ran.reports().iter().map(|report| report["reused"].clone()))
    };
    assert_eq!(reused(""), json!([false, false]));
    let table = user.read("marks.csv");
    assert_eq!(reused(""), json!([true, true]));
    assert_eq!(user.read("marks.csv"), table);
    user.write("c/s1/a.py", example("right/snake.py") + "# late\n");
    assert_eq!(reused(""), json!([false, true]));
    assert_eq!(reused("--fresh"), json!([false, false]));
    assert_eq!(reused("--seed 1"), json!([false, false]));
}
