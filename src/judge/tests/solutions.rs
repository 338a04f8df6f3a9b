//! From files to a verdict: which program is judged, and what is said of its code.

use super::*;

/// A language in which a word in the code says what the program does.
fn by_keyword() -> StandIn {
    StandIn::new("python", |order| {
        if order.text.contains("typo") {
            Err("main.py:2: error: a typo".into())
        } else if order.text.contains("crashing") {
            Ok(pretence::program(|_| crashes("at main.py:2\nIndexError: too far")))
        } else if order.text.contains("wrong") {
            Ok(pretence::program(|_| Run { stderr: "main.py:2: a warning".into(), ..prints(0) }))
        } else {
            Ok(right())
        }
    })
}

fn verified_text(text: &str) -> Judgement {
    verified("a.py", text, PLAN, written_in(by_keyword()))
}

#[test]
fn a_compile_error_has_its_line_and_scores_nothing() {
    let settings = Settings { marks: true, ..written_in(by_keyword()) };
    let judgement = verified("a.py", "x\ntypo", PLAN, settings);
    assert_eq!((judgement.verdict(), judgement.line()), (Verdict::CompileError, Some(2)));
    let score = judgement.score.unwrap();
    assert_eq!((score.passed(), score.of, score.failed.len()), (0, 50, 50));
}

#[test]
fn only_a_crash_has_a_line_of_its_own() {
    let judgement = verified_text("x\n  crashing()");
    let crash = judgement.finding().unwrap().counterexample.crash.clone().unwrap();
    assert_eq!(
        (&*crash.line.unwrap().code, &*crash.error.en),
        ("crashing()", "IndexError: too far")
    );
    assert_eq!(judgement.line(), Some(2));
    assert_eq!(verified_text("x\nwrong").line(), None);
}

#[test]
fn strictness_rejects_only_what_had_to_be_adapted() {
    let verdict = |text, is_strict| {
        let settings = Settings { is_strict, ..written_in(by_keyword()) };
        verified("a.py", text, PLAN, settings).verdict()
    };
    let pasted = "x =\u{a0}1";
    assert_eq!([verdict("x = 1", true), verdict(pasted, false)], [Verdict::Accepted; 2]);
    assert_eq!(verdict(pasted, true), Verdict::CompileError);
}

#[test]
fn saved_counterexamples_are_run_too() {
    let plan = Plan { earlier: &[game("2/0/1/1 L")], ..PLAN };
    let tally = verified("a.py", "x", plan, written_in(by_keyword())).tally;
    assert_eq!((tally.cases, tally.fixed), (151, 1));
}

#[test]
fn a_judgement_says_which_program_of_a_file_it_is_about() {
    let block = "```\nint main() {}\n```\n";
    let settings = written_in(building("c", right()));
    let judgement = verified("a.md", &block.repeat(2), PLAN, settings);
    assert_eq!(judgement.program, Some(2));
    assert!(judgement.note.unwrap().en.starts_with("The file holds 2 programs."));
    assert!(verified_text("x").note.is_none());
}

#[test]
fn a_count_of_cases_is_told_by_what_the_program_does_with_one() {
    let wants_a_count = |after_0: &'static str, after_1: fn(&Case) -> u32| {
        let program = pretence::launch(move |start| {
            Ok(match start.launch.before_input {
                "" => crashes("ValueError"),
                "0\n" => prints(after_0),
                _ => prints(format!("#1 {}", after_1(start.case))),
            })
        });
        examined(PLAN, program).causes() == [Cause::WantsACount]
    };
    assert!(wants_a_count("", answer));
    assert!(wants_a_count("done", |case| answer(case) + 1), "it may have other slips too");
    assert!(!wants_a_count("9", answer), "it only skips a line");
    assert!(!wants_a_count("", |_| 1), "it takes the count for N");
}

#[test]
fn input_is_said_to_be_unread_only_if_no_other_way_leads_to_it() {
    let ignores_it = |code, left_input_unread| {
        let program = pretence::program(move |_| Run { left_input_unread, ..prints(2) });
        let judgement = verified("a.py", code, PLAN, written_in(building("python", program)));
        judgement.causes() == [Cause::IgnoresInput]
    };
    assert!(ignores_it("print(2)  # open('/dev/stdin')", true));
    assert!(!ignores_it("input(); print(2)", false));
    assert!(!ignores_it("open('/dev/stdin').read(); print(2)", true));
}
