//! Whether a failure is the solution's or the machine's.

use super::*;
use crate::oracle::phrase::Phrase;
use crate::run::process::Confinement;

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
    assert!(matches!(acquit(End::Exited(0)), Ok(None)));
}

#[test]
fn the_home_folder_is_granted_only_if_it_alone_stops_a_crash() {
    let crash = || crashes("no home");
    let is_granted = |failure: Run, at_home: Run, again: Run, is_confined| {
        let runs = Mutex::new(vec![again, at_home]);
        let executor = &mut pretence::executor(move |_| runs.lock().unwrap().pop().unwrap());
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

#[test]
fn only_a_crash_is_put_down_to_a_tight_limit_and_only_a_fatal_one_to_the_stack() {
    let doubt = |end, limits: &[&str], small_stack| {
        let limits = limits.iter().map(|limit| Phrase::verbatim(*limit)).collect();
        let warning = machine::doubt(&pretence::seen(&GAMES[0][0], ends(end)), limits, small_stack);
        warning.map(|warning| warning.message.en)
    };
    assert!(doubt(End::Exited(1), &["little memory"], None).unwrap().ends_with(": little memory"));
    assert_eq!(doubt(End::OutOfTime, &["little memory"], None), None);
    assert_eq!(doubt(End::Crashed(11), &[], None), None);
    assert!(doubt(End::Crashed(11), &[], Some(2 << 20)).unwrap().contains("only 2 MB of stack"));
    assert_eq!(doubt(End::Exited(1), &[], Some(2 << 20)), None);
}

#[test]
fn an_interpreters_stack_is_doubted_only_on_windows() {
    let killed = pretence::program(|_| ends(End::Crashed(11)));
    let mut language = building("python", killed.clone());
    language.runner = Some(killed);
    let warnings = verified("a.py", "x", PLAN, written_in(language)).warnings;
    let is_doubted = warnings.iter().any(|warning| warning.message.en.contains("deep recursion"));
    assert_eq!(is_doubted, cfg!(windows));
}
