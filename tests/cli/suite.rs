//! A test author's tools: the strongest few cases, and what a set lets through.

use std::fs;

use crate::support::{SQUARE, UserFolder, example, need};

#[test]
fn a_small_export_is_the_same_each_time_and_says_what_each_case_is_for() {
    let user = UserFolder::new();
    for folder in ["a", "b"] {
        user.run(&format!("export --format pairs {folder} --at-most 5 --max-n 12"))
            .exits(0)
            .prints("5 cases");
    }
    let purposes = user.read("a/README");
    assert_eq!(
        (purposes.lines().count(), fs::read_dir(user.path("a")).unwrap().count()),
        (1 + 5, 11)
    );
    for (name, purpose) in purposes.lines().skip(1).map(|line| line.split_once(": ").unwrap()) {
        assert_eq!(user.read(format!("a/{name}.in")), user.read(format!("b/{name}.in")));
        let says_why = ["; catches ", "; has ", "; tests "].iter().any(|it| purpose.contains(it));
        assert!(says_why, "{purpose}");
    }
}

#[test]
fn a_small_package_has_the_problems_samples_and_an_identity_of_its_own() {
    let user = UserFolder::new();
    for (folder, count) in [("five", 5), ("two", 2)] {
        user.run(&format!("export --format kattis {folder} --at-most {count} --max-n 12"))
            .exits(0)
            .prints(&format!("{count} cases"));
    }
    let count = |folder: &str| fs::read_dir(user.path(folder)).unwrap().count();
    assert_eq!([count("five/data/sample"), count("five/data/secret")], [3 * 2, 2 * 3]);
    assert_eq!([count("two/data/sample"), count("two/data/secret")], [2, 3]);
    assert_eq!(user.read("five/data/sample/sample-3.ans"), "13\n");
    assert_ne!(user.read("five/problem.yaml"), user.read("two/problem.yaml"));
}

#[test]
fn the_strongest_few_of_the_users_own_tests_keep_their_names() {
    let user = UserFolder::new();
    for side in 20..40 {
        user.write(&format!("t/easy-{side}.in"), format!("{side}/0/1/1 L"));
    }
    user.write("t/꼬리.in", SQUARE).write("t/꼬리 again.in", SQUARE);
    user.run("export --format pairs --tests t --at-most 1 one").exits(0);
    assert_eq!(user.read("one/1.in"), SQUARE);
    assert!(user.read("one/README").contains("\n1: 꼬리 again.in; catches "));
    user.run("export --format pairs --tests t --at-most 99 all").exits(0).prints("21 cases");
    user.run("export --format kattis --tests t --at-most 5 five").exits(0).prints("5 cases");
}

#[test]
fn a_gap_exits_1_only_if_asked_to_and_filling_it_ends_that() {
    let user = UserFolder::new();
    user.write("t/1.in", "2/0/1/1 D");
    let report = user.run("coverage --tests t --json").exits(0).reports().remove(0);
    assert!(report["missed_misreadings"].as_array().unwrap().contains(&"apple-stays".into()));
    let listed = |field: &str| report[field].as_array().unwrap().len() as u64;
    let parts = listed("missed_misreadings") + listed("missed_situations");
    assert_eq!(report["gaps"], parts + report["missed_combinations"].as_u64().unwrap());
    user.run("coverage --tests t --fail-on-gap --fill t")
        .exits(1)
        .prints(&format!("wrote {} cases", report["cases_to_fill"]));
    user.run("coverage --tests t --fail-on-gap").exits(0).prints("have no gap");
}

#[test]
#[ignore = "slow"]
fn the_cases_that_fill_a_set_catch_every_wrong_program_that_got_through() {
    need!("gcc");
    let user = UserFolder::new();
    user.write("a.c", example("right/snake.c"))
        .run("export --format pairs t --at-most 2 --max-n 6")
        .exits(0);
    let command = "coverage --tests t --against a.c --json --fail-on-gap";
    let before = user.run(&format!("{command} --fill t")).exits(1).reports().remove(0);
    assert!(before["mutants"]["caught"].as_u64() < before["mutants"]["wrong"].as_u64());
    assert!(before["survivors"][0]["diff"].as_str().unwrap().starts_with("--- a.c"));
    let after = user.run(command).exits(0).reports().remove(0);
    assert!(after["mutants"]["caught"].as_u64() > before["mutants"]["caught"].as_u64());
    assert_eq!(user.read("a.c"), example("right/snake.c"));
}

#[test]
fn a_wrong_solution_is_no_model() {
    need!("python3");
    let user = UserFolder::new();
    user.write("t/1.in", "2/0/1/1 D").write("a.py", example("wrong/tail_leaves_first.py"));
    user.run("coverage --tests t --against a.py").exits(2).complains("needs a right solution");
}
