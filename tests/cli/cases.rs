//! The commands that run no solution.

use std::fs::File;
use std::io::Read;
use std::process::Stdio;

use crate::support::{COMMANDS, Ran, SQUARE, UserFolder};

#[test]
fn solve_prints_one_answer_a_line_with_any_engine() {
    for engine in ["naive", "fast", "stride"] {
        let ran = UserFolder::new()
            .pipe(&format!("solve --engine {engine}"), format!("예제\n{SQUARE}답: 4\n\n2/0/1/1 d"));
        assert_eq!((ran.status, &*ran.stdout, &*ran.stderr), (0, "4\n3\n", ""));
    }
}

#[test]
fn a_wrong_stated_answer_is_reported() {
    let user = UserFolder::new();
    let ran = user
        .pipe("solve", format!("{SQUARE}-> 5"))
        .exits(0)
        .complains("<stdin>:1: the stated answer is 5, but the right answer is 4");
    assert_eq!(ran.stdout, "4\n");
    user.write("t/a.in", SQUARE)
        .write("t/a.ans", "6\r\n")
        .write("t/b.in", SQUARE)
        .write("t/b.out", "4");
    let ran = user
        .run("crosscheck --cases 0 --tests t")
        .prints("2 cases")
        .complains("t/a.ans: the stated answer is 6");
    assert_eq!(ran.stderr.lines().count(), 1);
}

#[test]
fn one_broken_case_means_no_answer_at_all() {
    let broken = format!("{SQUARE}\n{}", SQUARE.replace("2 D", "2 R"));
    for command in ["solve", "trace", "shrink - --cmd true", "verify --cmd true --tests -"] {
        let ran = UserFolder::new()
            .pipe(command, &broken)
            .exits(2)
            .complains("line 18, column 3")
            .complains("right is D");
        assert_eq!(ran.stdout, "");
    }
    UserFolder::new()
        .pipe("solve --lang ko", &broken)
        .exits(2)
        .complains("18행 3열")
        .complains("오른쪽은 D");
}

#[test]
fn the_locale_chooses_the_language_unless_a_flag_does() {
    let user = UserFolder::new();
    let in_korea = |arguments| {
        Ran::of(user.command(arguments).env("LC_ALL", "ko_KR.UTF-8"), SQUARE.as_bytes())
    };
    in_korea("trace").prints("꼬리에 부딪힘");
    in_korea("--lang en trace").prints("hits its tail");
    in_korea("trace --nonsense").exits(2).complains("잘못 입력");
}

#[test]
fn files_that_are_missing_or_too_large_are_refused() {
    let user = UserFolder::new();
    user.run("solve nothing.txt").exits(2).complains("cannot read nothing.txt");
    File::create(user.path("huge")).unwrap().set_len((16 << 20) + 1).unwrap();
    user.run("solve huge").exits(2).complains("16 MB");
    user.run("solve /dev/zero").exits(2).complains("16 MB");
}

#[test]
fn validate_is_strict_and_checks_every_file() {
    let user = UserFolder::new();
    user.write("good.in", SQUARE).write("crlf.in", SQUARE.replace('\n', "\r\n"));
    user.run("validate good.in").exits(0);
    user.run("validate crlf.in good.in")
        .exits(1)
        .complains("crlf.in: line 1, column 2")
        .prints("good.in: valid");
    user.run("validate missing.in crlf.in").exits(2).complains("crlf.in");
}

#[test]
fn gen_makes_the_same_cases_in_any_way() {
    let user = UserFolder::new();
    user.run("gen --seed 9 --count 40 --out one --jobs 1").exits(0);
    user.run("gen --seed 9 --count 40 --out many --jobs 5").exits(0);
    let names = (0..40).map(|index| format!("mix-9-{index:06}"));
    let all = |folder: &str, extension: &str| -> String {
        names.clone().map(|name| user.read(format!("{folder}/{name}.{extension}"))).collect()
    };
    assert_eq!(all("one", "in"), all("many", "in"));
    assert_eq!(user.run("gen --seed 9 --count 40").stdout, all("one", "in"));
    assert_eq!(user.run("gen --seed 9 --index 39").stdout, user.read("one/mix-9-000039.in"));
    assert_eq!(user.pipe("solve --engine naive", all("one", "in")).stdout, all("many", "out"));
    assert_ne!(user.run("gen --seed 8 --count 40").stdout, all("one", "in"));
}

#[test]
fn a_bare_gen_gives_another_case_each_time_and_names_its_seed() {
    let user = UserFolder::new();
    let [first, second] = [(); 2].map(|()| user.run("gen --count 20").exits(0));
    assert_ne!(first.stdout, second.stdout);
    let seed = first.stderr.strip_prefix("seed: ").unwrap().trim();
    for again in [format!("gen {seed} --count 20"), format!("gen --seed {seed} --count 20")] {
        let ran = user.run(&again).exits(0);
        assert_eq!((&*ran.stdout, &*ran.stderr), (&*first.stdout, ""));
    }
    assert_eq!(user.run("gen --index 5").stdout, user.run("gen 0 --index 5").stdout);
    user.run("gen 1 --seed 2").exits(2);
}

#[test]
fn validate_reads_standard_input_if_it_is_given_no_file() {
    let user = UserFolder::new();
    user.pipe("validate", SQUARE).exits(0);
    user.pipe("validate", SQUARE.trim_end()).exits(1).complains("<stdin>: line 9");
    user.run("validate").exits(1);
}

#[test]
fn an_unknown_command_points_to_the_one_that_does_that() {
    let user = UserFolder::new();
    for (word, meant) in [("answer", "'solve'"), ("problem", "'rules'"), ("verfy", "'verify'")] {
        user.run(word).exits(2).complains(meant);
        user.run(&format!("--lang ko {word}")).exits(2).complains(meant);
    }
}

#[test]
fn every_listed_family_makes_valid_cases() {
    let user = UserFolder::new();
    let list = user.run("gen --list").prints("uniform").stdout;
    for family in list.lines().filter_map(|line| line.split(' ').next()) {
        user.pipe("validate -", user.run(&format!("gen 0 --family {family}")).stdout).exits(0);
    }
}

#[test]
fn gen_refuses_impossible_bounds_and_other_peoples_files() {
    let user = UserFolder::new();
    assert!(
        user.run("gen 0 --min-n 7 --max-n 7 --max-k 0 --min-l 3 --max-l 3")
            .stdout
            .starts_with("7\n0\n3\n")
    );
    user.run("gen --min-l 9 --max-l 3").exits(2).complains("--min-l is more than --max-l");
    user.run("gen --max-n 3 --min-k 9").exits(2).complains("9 apples do not fit");
    user.run("gen 0 --family tail --max-k 1 --max-n 5")
        .exits(2)
        .complains("no game of the family tail");
    user.write("t/mix-0-000000.out", "mine");
    user.run("gen --out t").exits(2).complains("--force");
    assert_eq!(user.read("t/mix-0-000000.out"), "mine");
    user.run("gen --out t --force").exits(0);
    user.run("gen --out t").exits(0);
}

#[test]
fn coverage_measures_the_users_own_tests() {
    let user = UserFolder::new();
    user.write("a.in", SQUARE);
    let table = user.run("coverage --tests a.in --details").stdout;
    let row: Vec<_> =
        table.lines().find(|line| line.starts_with("tests")).unwrap().split_whitespace().collect();
    assert_eq!(row[3..8], ["100", "100", "100", "0", "0"]);
    let list = user.run("coverage --tests a.in --situations").stdout;
    let has = |name| list.lines().find(|line| line.contains(name)).unwrap().ends_with("covered");
    assert_eq!([" first-segment ", " top-wall "].map(has), [true, false]);
    user.run("coverage --cases 5").exits(0).prints("uniform");
}

#[test]
fn trace_shows_each_second_of_a_short_game() {
    let expected = "\
second 3: moves to (2,1), eats an apple (length 4), turns right (D)
      1 2
    # # # #
  1 # t o #
  2 # ^ o #
    # # # #
";
    let ran = UserFolder::new()
        .pipe("trace", SQUARE)
        .exits(0)
        .prints(expected)
        .prints("second 0: starts")
        .prints("answer: 4");
    assert!(!ran.stdout.contains('\x1b'));
}

#[test]
fn trace_stays_readable_on_the_longest_game() {
    let user = UserFolder::new();
    let text = user
        .pipe("trace", crate::support::longest_game())
        .prints("seconds 9901-9999: straight on")
        .prints("second 10000: hits")
        .stdout;
    assert!(text.lines().count() < 2_500 && text.lines().all(|line| line.len() <= 80));
    let part = user.pipe("trace --from 98 --to 100", crate::support::longest_game()).stdout;
    assert_eq!(part.lines().filter(|line| line.starts_with("second")).count(), 3);
    user.pipe("trace --from 5", SQUARE).exits(2);
    user.pipe("trace --html a.html", SQUARE.repeat(2)).exits(2).complains("--case");
}

#[test]
fn colour_obeys_the_environment() {
    let user = UserFolder::new();
    let has_colour = |name| {
        Ran::of(user.command("trace").env_remove("NO_COLOR").env(name, "1"), SQUARE.as_bytes())
            .stdout
            .contains('\x1b')
    };
    assert_eq!(["CLICOLOR_FORCE", "NO_COLOR"].map(has_colour), [true, false]);
}

#[test]
fn output_that_cannot_be_written_is_a_clean_exit() {
    let user = UserFolder::new();
    let mut child = user
        .command("gen 0 --count 1000000")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let closed = child.wait_with_output().unwrap();
    assert_eq!((closed.status.code(), closed.stderr.len()), (Some(3), 0));

    user.write("file", "");
    user.run("gen --out file/folder").exits(3).complains("cannot write");
    user.run("crosscheck --plant apple-stays --out file/folder").exits(3).prints("disagrees");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_a_clean_exit() {
    let full = File::options().write(true).open("/dev/full").unwrap();
    assert_eq!(
        UserFolder::new().command("gen").stdout(full).output().unwrap().status.code(),
        Some(3)
    );
}

#[test]
fn each_command_has_an_example_and_completions() {
    let user = UserFolder::new();
    let script = user.run("completions bash").stdout;
    for command in COMMANDS.into_iter().chain(["completions"]) {
        user.run(&format!("{command} --help"))
            .prints("Example")
            .prints(&format!("snake-oracle {command}"));
        assert!(script.contains(command));
    }
}
