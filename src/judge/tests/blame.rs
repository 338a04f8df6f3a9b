//! Whether a failure is the solution's or the machine's.

use super::*;
use crate::language::Check;
use crate::oracle::phrase::Phrase;
use crate::process::shortage::Resource;
use crate::process::{Confinement, Shortages};

#[test]
fn a_denied_request_is_the_tools_error_and_no_crash_of_the_program() {
    let denied = |end| Run { stderr: b"Permission denied".into(), end, ..prints(0) };
    let acquit = |end| {
        let failure = pretence::seen(&GAMES[0][0], denied(end));
        machine::acquit(
            &mut pretence::executor(|_| prints(0)),
            None,
            &failure,
            &Settings { confinement: Confinement::enforced(Vec::new()), ..Settings::default() },
        )
    };
    assert!(matches!(acquit(End::Exited(1)), Err(Error::Unable(_))));
    assert!(matches!(acquit(End::Exited(0)), Ok(())));
}

#[test]
fn the_home_folder_is_granted_only_if_it_alone_stops_a_crash() {
    let crash = || crashes("no home");
    let is_granted = |failure: Run, at_home: Run, again: Run, is_confined| {
        let runs = Mutex::new([at_home, again].into_iter().cycle());
        let executor = &mut pretence::executor(move |_| runs.lock().unwrap().next().unwrap());
        let confinement = if is_confined { Confinement::EnvironmentOnly } else { Confinement::Off };
        let settings = &Settings { confinement, ..Settings::default() };
        machine::grant_home_if_needed(executor, &pretence::seen(&GAMES[0][0], failure), settings)
            .unwrap()
    };
    assert!(is_granted(crash(), prints(2), crash(), true));
    assert!(!is_granted(crash(), prints(2), crash(), false));
    assert!(!is_granted(crash(), crash(), crash(), true));
    assert!(!is_granted(crash(), ends(End::OutOfTime), crash(), true));
    assert!(!is_granted(crash(), prints(2), prints(2), true), "it comes and goes");
    assert!(!is_granted(ends(End::Exited(1)), prints(2), crash(), true), "it says nothing");
}

#[test]
fn a_program_that_needs_the_home_folder_is_judged_with_it() {
    // The trivial program needs it too, as it does under a version manager.
    let needing_home = |crashing_side| {
        let program = pretence::launch(move |start| {
            let has_home = !start.launch.environment.is_empty();
            let crashes_anyway = start.case.side() == crashing_side;
            Ok(if has_home && !crashes_anyway { prints(answer(start.case)) } else { crashes("no") })
        });
        let language = StandIn::new("python", move |_| Ok(program.clone()));
        verified(
            "a.py",
            "",
            PLAN,
            Settings { confinement: Confinement::EnvironmentOnly, ..written_in(language) },
        )
    };
    assert_eq!(needing_home(0).verdict(), Verdict::Accepted);
    assert_eq!(needing_home(100).verdict(), Verdict::RuntimeError);
}

/// What is said of a crashing solution, where the trivial program's runs go so.
fn complaint(trivial_runs: Vec<Run>) -> Option<String> {
    let runs = Mutex::new(trivial_runs.into_iter());
    let trivial = pretence::program(move |_| runs.lock().unwrap().next().unwrap());
    let language = StandIn::new("python", move |order| {
        Ok(if order.is_trivial { trivial.clone() } else { pretence::program(|_| crashes("")) })
    });
    let judgement = verified("a.py", "", PLAN, written_in(language));
    assert_eq!(judgement.error.is_some(), judgement.verdict() == Verdict::Error);
    judgement.error.map(|error| error.message().en)
}

#[test]
fn nobody_is_accused_where_a_trivial_program_fails_too() {
    assert_eq!(complaint(vec![prints(2)]), None);
    let said = complaint(vec![crashes("no libc")]).unwrap();
    assert!(said.ends_with("RE (5 s, 288 MB)\nno libc"), "{said}");
}

#[test]
fn a_trivial_program_that_times_out_gets_a_run_by_itself() {
    assert_eq!(complaint(vec![ends(End::OutOfTime), prints(2)]), None);
    assert!(complaint(vec![ends(End::OutOfTime); 2]).unwrap().contains("TLE"));
}

fn with_a_small_stack(settings: Settings) -> Settings {
    let shortages = Shortages(vec![(Resource::Stack, Phrase::verbatim("a small stack"))]);
    Settings { shortages, marks: true, ..settings }
}

#[test]
fn a_failure_that_a_shortage_explains_takes_away_the_mark_whenever_it_comes() {
    let judged = |small: fn(&Case) -> Run, message: &'static str| {
        let program = pretence::program(move |case| match case.side() {
            100 => crashes(message),
            _ => small(case),
        });
        let judgement = examined_with(PLAN, program, &with_a_small_stack(Settings::default()));
        let is_named = |error: &Error| error.message().en.ends_with("a small stack");
        (judgement.verdict(), judgement.mark().is_some(), judgement.error.iter().any(is_named))
    };
    let (right, wrong) = (|case: &Case| prints(answer(case)), |_: &Case| prints(0));
    assert_eq!(judged(right, "stack overflow"), (Verdict::Error, false, true));
    assert_eq!(judged(wrong, "stack overflow"), (Verdict::WrongAnswer, false, true));
    assert_eq!(judged(right, "IndexError"), (Verdict::RuntimeError, true, false));
}

#[test]
#[cfg(unix)]
fn on_a_small_stack_a_fatal_crash_counts_only_if_a_check_finds_its_cause() {
    let verdict = |checked: Run| {
        let checked = pretence::program(move |_| checked.clone());
        let mut language = StandIn::new("c", move |order| match order.check {
            _ if order.is_trivial => Ok(right()),
            Some(Check::Sanitizers) => Ok(checked.clone()),
            _ => Ok(pretence::program(|_| ends(End::Crashed(11)))),
        });
        language.has_checks = true;
        verified("a.c", "int main() {}", PLAN, with_a_small_stack(written_in(language))).verdict()
    };
    assert_eq!(verdict(crashes("main.c:1: runtime error: index 9")), Verdict::RuntimeError);
    assert_eq!(verdict(ends(End::Crashed(11))), Verdict::Error);
}

#[test]
fn a_compile_error_that_the_trivial_program_has_too_is_the_toolchains() {
    let verdict = |messages: &'static str, is_toolchain_whole: bool| {
        let language = StandIn::new("c", move |order| {
            if order.is_trivial && is_toolchain_whole { Ok(right()) } else { Err(messages.into()) }
        });
        verified("a.c", "int main() {}", PLAN, written_in(language)).verdict()
    };
    let no_header = "main.c:1:10: fatal error: stdio.h: No such file or directory";
    let damaged_header = "In file included from main.c:1:\n/usr/include/stdio.h:9: error: stray";
    for messages in [no_header, damaged_header] {
        assert_eq!(verdict(messages, false), Verdict::Error);
        assert_eq!(verdict(messages, true), Verdict::CompileError);
    }
}
