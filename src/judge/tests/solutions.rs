//! From files to a verdict: which program is judged, and what is said of its code.

use super::*;
use crate::run::plan::samples;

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
    assert_eq!((&*crash.line.unwrap().code, &*crash.error), ("crashing()", "IndexError: too far"));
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
fn another_exams_template_is_told_by_its_numbering_and_by_failing_every_sample() {
    let template_line = |code: &str, output: fn(&Case) -> String| {
        let language = building("python", pretence::program(move |case| prints(output(case))));
        let judgement = verified("a.py", &format!("x\n{code}"), PLAN, written_in(language));
        match judgement.causes() {
            &[Cause::OtherTemplate { line }] => Some(line),
            _ => None,
        }
    };
    let numbering = "print(f'#{case} {answer}')";
    assert_eq!(template_line(numbering, |_| "#1 0".into()), Some(2));
    assert_eq!(template_line(numbering, |case| format!("#1 0\n#2 {}", answer(case))), Some(2));

    let right_on_one = |case: &Case| format!("#1 {}", answer(samples()[1]).min(answer(case)));
    assert_eq!(template_line(numbering, right_on_one), None);
    for other_use in ["print('done')", "walls = ['#']", "if cell == '#': pass"] {
        assert_eq!(template_line(other_use, |_| "#1 0".into()), None, "{other_use}");
    }
}
