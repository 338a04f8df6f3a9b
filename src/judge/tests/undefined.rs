//! What the builds with checks add to a verdict.

use super::*;
use crate::judge::sanitizer::{Checked, Guarded};
use crate::language::Check;
use crate::language::stand_in::Order;
use crate::process::Confinement;
use crate::run::worker::Worker;

const CODE: &str = "int a[9];\nint f() { return a[9]; }\nint main() { f(); }\n";
const OVERRUN: &str = "main.c:2:18: runtime error: index 9 out of bounds";

fn checking(compiler: impl Fn(Order<'_>) -> Result<Launch, String> + Sync + 'static) -> StandIn {
    let mut language = StandIn::new("c", compiler);
    language.has_checks = true;
    language
}

/// The solution acts as `plain`, and with a check that stops it as `checked`. The trivial program is right.
fn acting(plain: Launch, checked: Launch) -> StandIn {
    checking(move |order| match (order.is_trivial, order.check) {
        (true, _) => Ok(right()),
        (false, None | Some(Check::Unoptimised | Check::Filled)) => Ok(plain.clone()),
        (false, Some(_)) => Ok(checked.clone()),
    })
}

fn overrunning() -> Launch {
    pretence::program(|_| crashes(OVERRUN))
}

fn sanitized(language: StandIn) -> Judgement {
    verified("a.c", CODE, PLAN, Settings { sanitizes: true, ..written_in(language) })
}

#[test]
fn nothing_is_said_of_a_clean_program_or_a_timeout_or_in_a_language_without_checks() {
    let hanging = pretence::program(|_| ends(End::OutOfTime));
    for language in [acting(right(), right()), acting(hanging, right()), building("c", right())] {
        assert_eq!(warnings(&sanitized(language)), [""; 0]);
    }
}

#[test]
fn a_finding_is_shrunk_for_as_long_as_it_stays_on_its_line() {
    let checked = pretence::program(|case| match case.side() {
        2 if sanitizer::cases().contains(&case) => prints(answer(case)),
        2 => crashes("main.c:3: runtime error: another"),
        side => crashes(&format!("main.c:2: runtime error: side {side}")),
    });
    let warning = sanitized(acting(right(), checked)).warnings.remove(0);
    assert_eq!(
        warning.message.en,
        "undefined behaviour at a.c:2: side 3. It changed no answer in the games played (4150), but may in another game or build. Input: 3/0/1/1 L"
    );
    assert_eq!(warning.input, Some(game("3/0/1/1 L")));
}

#[test]
fn a_long_input_is_cut_in_the_message_and_kept_whole_beside_it() {
    let checked = pretence::program(|case| match case.apples().len() {
        100 => crashes(OVERRUN),
        _ => prints(answer(case)),
    });
    let warning = sanitized(acting(right(), checked)).warnings.remove(0);
    let input = format!("{:?}", warning.input.unwrap());
    assert!(warning.message.en.ends_with(&format!("Input: {}…", &input[..80])));
}

#[test]
fn where_the_sanitizers_do_not_start_traps_are_used_and_the_gap_is_stated() {
    let judgement = sanitized(checking(|order| match order.check {
        Some(Check::Sanitizers) => Ok(pretence::program(|_| crashes("no shadow memory"))),
        Some(Check::Traps) if !order.is_trivial => Ok(pretence::program(|_| ends(End::Crashed(4)))),
        _ => Ok(right()),
    }));
    assert_eq!(warnings(&judgement), ["undefined-behaviour", "sanitizer-unavailable"]);
    assert!(judgement.warnings[1].message.en.starts_with("AddressSanitizer does not work here."));
}

#[test]
fn a_check_that_does_not_build_or_does_not_finish_is_no_pass() {
    let unbuilt = checking(|order| order.check.map_or(Ok(right()), |_| Err("no library".into())));
    let unfinished = acting(right(), pretence::program(|_| ends(End::OutOfTime)));
    for judgement in [unbuilt, unfinished].map(sanitized) {
        assert_eq!(warnings(&judgement), ["sanitizer-unavailable"]);
        assert!(
            judgement.warnings[0].message.en.starts_with("undefined behaviour was not checked")
        );
        assert!(!judgement.is_repeatable());
    }
}

#[test]
fn an_unset_array_that_cannot_be_checked_is_pointed_out() {
    let language = checking(|order| match order.check {
        Some(Check::Valgrind) => Err("no debug information".into()),
        _ => Ok(right()),
    });
    let settings = Settings { sanitizes: true, ..written_in(language) };
    let judgement = verified("a.c", "int main() {\n  int a[9];\n}\n", PLAN, settings);
    assert_eq!(warnings(&judgement), ["uninitialised-unchecked"]);
}

#[test]
fn a_checked_run_is_read_by_its_end_and_its_messages() {
    let read = |check, end, stderr: &'static str| {
        let program = pretence::launch(move |start| {
            assert!(start.limits.memory >= 512 << 20, "shadow memory needs room");
            Ok(Run { end, ..crashes(stderr) })
        });
        let language = checking(move |order| match order.check == Some(check) {
            true => Ok(if order.is_trivial { right() } else { program.clone() }),
            false => Err("no library".into()),
        });
        let (solution, worker) =
            (language.solution(CODE), &mut Worker::new(&Confinement::Off).unwrap());
        let guarded = Guarded::build(&solution, worker).unwrap().unwrap();
        match guarded.run(&GAMES[0][0], worker).unwrap() {
            Checked::Clean(_) => "clean".to_owned(),
            Checked::Tripped { line, what } => format!("{line:?} {what}"),
            Checked::Broken => "broken".to_owned(),
        }
    };
    let (failed, killed) = (End::Exited(1), End::Crashed(6));
    let after_own_output = "main.c:1\nmain.c:2: runtime error: overflow";
    assert_eq!(read(Check::Sanitizers, failed, after_own_output), "Some(2) overflow");
    assert_eq!(read(Check::Sanitizers, End::Exited(0), OVERRUN), "clean");
    assert_eq!(read(Check::Sanitizers, killed, ""), "clean");
    assert_eq!(read(Check::Sanitizers, killed, "AddressSanitizer: CHECK failed"), "broken");
    assert_eq!(
        read(Check::Traps, killed, "Assertion 'i < n' failed"),
        "None Assertion 'i < n' failed"
    );
    assert_eq!(read(Check::Traps, failed, ""), "clean");
}

#[test]
fn the_sanitizers_build_beside_the_plain_one_only_with_a_job_to_spare() {
    let builds_beside = |jobs| {
        let (seen, own) = (Arc::new(AtomicUsize::new(0)), std::thread::current().id());
        let counter = seen.clone();
        let language = checking(move |_| {
            counter.fetch_add(usize::from(std::thread::current().id() != own), Relaxed);
            Ok(right())
        });
        verified("a.c", CODE, PLAN, Settings { jobs, sanitizes: true, ..written_in(language) });
        seen.load(Relaxed)
    };
    assert_eq!([1, 2].map(builds_beside), [0, 1]);
}

#[test]
fn a_replay_is_checked_on_its_own_cases_alone() {
    let checked = overrunning();
    let said = |sanitizes| {
        let settings = Settings { sanitizes, ..written_in(acting(right(), checked.clone())) };
        let plan = Plan { earlier: &[game("2/0/1/1 L")], ..Plan::EMPTY };
        let judgement = verified("a.c", CODE, plan, settings);
        assert_eq!(judgement.verdict(), Verdict::Accepted);
        warnings(&judgement)
    };
    assert_eq!((said(true), said(false)), (vec!["undefined-behaviour"], vec![]));
    assert_eq!(pretence::log(&checked).len(), 1);
}

#[test]
fn any_failure_gets_its_line_from_the_checked_build_and_no_second_input() {
    for run in [ends(End::Crashed(11)), prints(0), ends(End::OutOfTime)] {
        let judged = |sanitizes| {
            let run = run.clone();
            let language = acting(pretence::program(move |_| run.clone()), overrunning());
            verified("a.c", CODE, PLAN, Settings { sanitizes, ..written_in(language) })
        };
        assert_eq!([judged(true).line(), judged(false).line()], [Some(2), None]);
        assert!(!warnings(&judged(true)).contains(&"undefined-behaviour"), "it is a cause");
    }
}

/// The judge's build is right. The sanitizers' acts as `checked`, and the build with `check` as `other`.
fn right_only_by_luck(checked: Launch, check: Check, other: Run) -> Judgement {
    let other = pretence::program(move |_| other.clone());
    sanitized(checking(move |order| match order.check {
        _ if order.is_trivial => Ok(right()),
        Some(Check::Sanitizers) => Ok(checked.clone()),
        Some(asked) if asked == check => Ok(other.clone()),
        _ => Ok(right()),
    }))
}

#[test]
fn undefined_behaviour_that_changes_an_answer_in_another_build_is_a_failure() {
    let judgement = right_only_by_luck(overrunning(), Check::Unoptimised, prints(0));
    assert_eq!(
        (judgement.verdict(), input(&judgement), judgement.steps_climbed()),
        (Verdict::WrongAnswer, "2/0/1/1 L".into(), Some(GAMES.len()))
    );
    assert_eq!(
        judgement.finding().unwrap().summary().unwrap().en,
        "undefined behaviour at line 2: index 9 out of bounds; it fails in an unoptimised build (-O0)"
    );
}

#[test]
fn a_wrong_answer_in_the_checked_build_is_followed_up_though_no_check_stops_it() {
    let checked = pretence::program(|_| prints(0));
    let judgement = right_only_by_luck(checked, Check::Filled, ends(End::Crashed(11)));
    assert_eq!(judgement.verdict(), Verdict::RuntimeError);
    assert!(
        judgement.finding().unwrap().summary().unwrap().en.ends_with("with unset memory filled")
    );
}

#[test]
fn another_build_may_be_slow() {
    let judgement = right_only_by_luck(overrunning(), Check::Unoptimised, ends(End::OutOfTime));
    assert_eq!(
        (judgement.verdict(), warnings(&judgement)),
        (Verdict::Accepted, vec!["undefined-behaviour"])
    );
}

#[test]
fn a_case_that_only_the_checks_ran_fails_a_short_run_too() {
    let rare = || {
        let is_rare = |case: &Case| case.side() == 100 && !GAMES.concat().contains(case);
        pretence::program(move |case| prints(if is_rare(case) { 0 } else { answer(case) }))
    };
    let settings = Settings { sanitizes: true, ..written_in(acting(rare(), rare())) };
    let judgement = verified("a.c", CODE, Plan { built_in: 1, ..PLAN }, settings);
    assert_eq!(judgement.verdict(), Verdict::WrongAnswer);
    assert!(!judgement.causes().iter().any(|cause| matches!(cause, Cause::OtherBuild(_))));
}

#[test]
fn only_undefined_behaviour_earns_the_long_games_and_one_that_fails_is_the_verdict() {
    let usual = HashSet::<_>::from_iter((0..PLAN.len()).map(|index| PLAN.case(index).into_owned()));
    let plain = pretence::program(move |case| {
        let is_unusual = case.turns().len() > 90 && case.side() < 9 && !usual.contains(case);
        prints(answer(case) + u32::from(is_unusual))
    });
    assert_eq!(sanitized(acting(plain.clone(), right())).verdict(), Verdict::Accepted);

    let judgement = sanitized(acting(plain, overrunning()));
    assert_eq!((judgement.verdict(), judgement.line()), (Verdict::WrongAnswer, Some(2)));
    assert!(!judgement.causes().iter().any(|cause| matches!(cause, Cause::OtherBuild(_))));
}
