//! No mark rests on a guess, and nothing of the teacher's is lost or shown.

use serde_json::{Value, json};

use crate::support::{UserFolder, column, edited, example, need};

const QUICK: &str = "--by-student --cases 30";

fn right_and_wrong() -> [String; 2] {
    ["right/snake.py", "wrong/tail_leaves_first.py"].map(example)
}

fn marks(reports: &[Value]) -> Value {
    reports.iter().map(|report| report["mark"].clone()).collect()
}

#[test]
#[ignore = "slow"]
fn several_programs_give_no_mark_and_come_first_until_a_flag_settles_it() {
    need!("python3");
    let ([right, wrong], user) = (right_and_wrong(), UserFolder::new());
    user.write("c/020261/snake.py", &wrong);
    user.write("c/bob/old/snake.py", &right).write("c/bob/snake.py", &wrong);

    let ran = user.run(&format!("verify c {QUICK} --json --csv m.csv")).exits(2);
    assert!(ran.stderr.contains("2 students in c: one for each file or folder\n"));
    let bob = &ran.reports()[1];
    assert_eq!(json!([bob["verdict"], bob["mark"]]), json!(["ERROR", null]));
    assert_eq!(
        bob["note"],
        "it is not certain which program counts: old/snake.py earns 100 (AC); snake.py earns 84 (WA). \
         To choose, add --file old/snake.py or --file bob/snake.py or --best. \
         If they are several students', add --student-pattern '^bob/(?<name>.+)'"
    );
    assert_eq!(bob["programs"][1], json!({ "name": "snake.py", "verdict": "WA", "mark": 84 }));
    let table = user.read("m.csv");
    assert_eq!([column(&table, "name"), column(&table, "mark")], [["bob", "020261"], ["", "84"]]);

    let with =
        |flags: &str| marks(&user.run(&format!("verify c --cases 30 --json {flags}")).reports());
    assert_eq!(with("--by-student --best"), json!([84, 100]));
    assert_eq!(with("--file old/snake.py"), json!([null, 100]));
    assert_eq!(with("--file '[0-9]*/*.py' --file bob/snake.py"), json!([84, 84]));
}

#[test]
fn a_file_that_is_chosen_keeps_its_helpers() {
    need!("python3");
    let ([right, wrong], user) = (right_and_wrong(), UserFolder::new());
    user.write("c/a_1_11_snake.py", format!("import util\n{right}"));
    user.write("c/a_1_12_util.py", "x = 1")
        .write("c/a_1_13_old.py", wrong)
        .write("c/b_2_14_a.pdf", "");
    let reports = user.run("verify c --file 'snake.*' --cases 30 --json").reports();
    assert_eq!(marks(&reports), json!([100, null]));
}

#[test]
#[ignore = "slow"]
fn a_habit_is_named_and_costs_one_test_unless_strict() {
    need!("python3", "gcc");
    let user = UserFolder::new();
    let printing = |line| edited("snake.py", &[("print(second)", line)]);
    let c = edited("snake.c", &[("return 0;", "_getch();")]);
    let class = [
        ("a.py", printing("print('Snake 3190\\nanswer:', second)"), "other text"),
        ("b.py", printing("print(second / 1)"), "no plain whole number"),
        ("c.py", printing("print(second); input()"), "waits for a key"),
        ("d.c", format!("#include <conio.h>\n{c}"), "waits for a key"),
        ("e.py", printing("print(second); exit(1)"), "exit status"),
    ];
    for (name, text, _) in &class {
        user.write(&format!("c/{name}"), text);
    }
    let reports = user.run(&format!("verify c {QUICK} --json --no-sanitize")).exits(1).reports();
    assert_eq!(marks(&reports), json!(vec![98.04; 5]));
    for (report, (_, _, habit)) in reports.iter().zip(class) {
        assert!(report["verdict"] != "AC" && report["note"].as_str().unwrap().contains(habit));
    }
    let strict = user.run(&format!("verify c {QUICK} --json --no-sanitize --strict")).reports();
    assert_eq!(marks(&strict), json!(vec![0; 5]));
}

#[test]
fn a_feedback_page_opens_with_the_mark_how_it_was_reached_and_what_to_do() {
    need!("python3");
    let ([right, wrong], user) = (right_and_wrong(), UserFolder::new());
    user.write("c/a.py", &right).write("c/b.py", wrong).write("c/c.py", right + "input()");
    user.write("c/d.py", "input(").write("c/e/a.pdf", "");
    let markup = regex::Regex::new("<[^>]*>").unwrap();
    let mut openings = Vec::new();
    for lang in ["en", "ko"] {
        user.run(&format!("verify c {QUICK} --feedback {lang} --lang {lang}")).exits(2);
        for student in ["a", "b", "c", "d", "e"] {
            let page = user.read(format!("{lang}/{student}.html"));
            let opening = page.split("</h1>").nth(1).unwrap().split("</div>").next().unwrap();
            let words = markup.replace_all(opening, " ");
            openings.push(Vec::from_iter(words.split_whitespace()).join(" "));
        }
    }
    insta::assert_snapshot!("openings", openings.join("\n"));
}

#[test]
fn a_rerun_inside_the_class_is_as_a_fresh_run_and_keeps_a_corrected_mark() {
    need!("python3");
    let ([right, wrong], user) = (right_and_wrong(), UserFolder::new());
    user.write("c/ann.py", &right).write("c/bob.py", &wrong).write("c/cy.py", &right);
    let reports = "--csv c/m.csv --html c/reports/m.html --feedback c/pages --out c/repros";
    let run = || user.run(&format!("verify c {QUICK} {reports}")).exits(1);
    run();
    let corrected = user.read("c/m.csv").replace(",84,", ",80,");
    user.write("c/m.csv", &corrected);
    std::fs::remove_file(user.path("c/cy.py")).unwrap();

    run().complains("m.kept-1.csv").complains("cy.html");
    assert_eq!(user.read("c/m.kept-1.csv"), corrected);
    assert!(!user.path("c/pages/cy.html").exists());
    let warnings = run().prints("2 students").stderr;
    assert!(warnings.lines().all(|line| line.contains("confinement")), "{warnings}");
    assert_eq!(column(&user.read("c/m.csv"), "name"), ["ann.py", "bob.py"]);
}

#[test]
#[ignore = "slow"]
fn a_feedback_page_has_none_of_the_teachers_tests_or_paths() {
    need!("python3");
    let ([_, wrong], user) = (right_and_wrong(), UserFolder::new());
    let rare =
        edited("snake.py", &[("print(second)", "print(second + (n == 73 and 7391 in turns))")]);
    user.write("secret/hidden-a.in", "73/0/1/7391 L")
        .write("secret/hidden-b.in", crate::support::SQUARE);
    user.write("private/rare/a.py", rare).write("private/common/a.py", wrong);
    user.write("private/crash/a.py", "input()\n1 / 0\n").write("private/typo/a.py", "input(");
    user.write("private/empty/a.pdf", "");

    let class = user.path("private");
    let flags = format!("{} {QUICK} --score --feedback pages --html all.html", class.display());
    // The second run has no tests, but replays what was shrunk from them.
    for tests in ["--tests secret", ""] {
        user.run(&format!("verify {flags} {tests}")).exits(2);
        assert!(user.read("all.html").contains("7391"));
        for student in ["rare", "common", "crash", "typo", "empty"] {
            let page = user.read(format!("pages/{student}.html"));
            for word in ["hidden-", "secret", "private", "7391", "snake-oracle verify"] {
                assert!(!page.contains(word), "{student}'s page has {word}");
            }
        }
        assert!(user.read("pages/rare.html").contains("a test that is not shown"));
        assert!(user.read("pages/common.html").contains("on which it fails"));
    }
}
