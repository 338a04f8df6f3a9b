//! No mark rests on a guess, and nothing of the teacher's is lost or shown.

use serde_json::{Value, json};

use crate::support::{UserFolder, column, edited, example, need};

const QUICK: &str = "--by-student --cases 30";

fn right_and_wrong() -> [String; 2] {
    ["right/snake.py", "wrong/tail_leaves_first.py"].map(example)
}

#[test]
#[ignore = "slow"]
fn programs_that_differ_give_no_mark_and_come_first_until_the_best_is_asked_for() {
    need!("python3");
    let ([right, wrong], user) = (right_and_wrong(), UserFolder::new());
    user.write("c/020261/a.py", &wrong).write("c/020261/b.py", &wrong);
    user.write("c/bob/old/snake.py", &right).write("c/bob/snake.py", &wrong);

    let ran = user.run(&format!("verify c {QUICK} --json --csv m.csv")).exits(2);
    assert!(ran.stderr.starts_with("2 students in c: one for each file or folder\n"));
    let bob = &ran.reports()[1];
    assert_eq!(json!([bob["verdict"], bob["mark"]]), json!(["ERROR", null]));
    let results = "old/snake.py earns 100 (AC); snake.py earns 70.59 (WA)";
    assert!(bob["note"].as_str().unwrap().ends_with(results), "{bob}");
    assert_eq!(bob["programs"][1], json!({ "name": "snake.py", "verdict": "WA", "mark": 70.59 }));
    let table = user.read("m.csv");
    assert_eq!(
        [column(&table, "name"), column(&table, "mark")],
        [["bob", "020261"], ["", "70.59"]]
    );

    let best = user.run(&format!("verify c {QUICK} --json --best")).exits(1).reports();
    assert_eq!(Value::from_iter(best.iter().map(|row| row["mark"].clone())), json!([70.59, 100]));
}

#[test]
fn a_rerun_inside_the_class_is_as_a_fresh_run_and_keeps_a_corrected_mark() {
    need!("python3");
    let ([right, wrong], user) = (right_and_wrong(), UserFolder::new());
    user.write("c/ann.py", &right).write("c/bob.py", &wrong).write("c/cy.py", &right);
    let reports = "--csv c/m.csv --html c/reports/m.html --feedback c/pages --out c/repros";
    let run = || user.run(&format!("verify c {QUICK} {reports}")).exits(1);
    run();
    let corrected = user.read("c/m.csv").replace("70.59", "80");
    user.write("c/m.csv", &corrected);
    std::fs::remove_file(user.path("c/cy.py")).unwrap();

    run().complains("m.kept-1.csv").complains("cy.html");
    assert_eq!(user.read("c/m.kept-1.csv"), corrected);
    assert!(!user.path("c/pages/cy.html").exists());
    assert_eq!(run().prints("2 students").stderr, "");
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
        assert!(user.read("pages/common.html").contains("Counterexample of size"));
    }
}
