//! Whole trips, with a function in place of the program.

mod adaptations;
mod blame;
mod shrinking;
mod solutions;
mod timed;
mod undefined;

use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::explain::Explanation;
use super::facts::Conduct;
use super::judgement::Counterexample;
use super::*;
use crate::input::files::listing::ListedFile;
use crate::language::stand_in::StandIn;
use crate::oracle::cases::ladder::{GAMES, step_of};
use crate::oracle::diagnose::Diagnosis;
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::answer;
use crate::oracle::game::misreading::{Misreading, Rules};
use crate::oracle::game::replay::Replay;
use crate::oracle::verdict::Verdict;
use crate::run::executor::FIRST_PATIENCE;
use crate::run::pretence::{self, crashes, ends, prints, times_run};
use crate::run::process::{End, Launch, Run};

const PLAN: Plan<'_> = Plan { built_in: 150, ..Plan::EMPTY };

fn judged_on(plan: Plan<'_>, program: impl Fn(&Case) -> Run + Send + Sync + 'static) -> Judgement {
    trip_of(plan, pretence::program(program))
}

fn trip_of(plan: Plan<'_>, program: Launch) -> Judgement {
    let judgement = trip_with(plan, program, &Settings { scores: true, ..Settings::default() });
    assert!(judgement.error.is_none());
    judgement
}

fn trip_with(plan: Plan<'_>, program: Launch, settings: &Settings) -> Judgement {
    let mut judgement = Judgement::unjudged(Subject::Command(String::new()), 0);
    let executor = pretence::executor_of(program);
    let mut trip = Trip { executor, solution: None, plan, settings, judgement: &mut judgement };
    let ended = trip.run(Instant::now());
    drop(trip);
    judgement.error = ended.err();
    judgement
}

fn judged(program: impl Fn(&Case) -> Run + Send + Sync + 'static) -> Judgement {
    judged_on(PLAN, program)
}

/// A file, judged from the start.
fn verified(name: &str, text: &str, plan: Plan<'_>, settings: Settings) -> Judgement {
    let folder = tempfile::tempdir().unwrap();
    let real = folder.path().join(name);
    fs::write(&real, text).unwrap();
    let file = ListedFile { shown: name.into(), ..ListedFile::at(&real) };
    verify(&Subject::File { file, neighbours: None }, &plan, &settings, &|_| {})
}

fn written_in(language: StandIn) -> Settings {
    Settings { language: Some(language.language()), jobs: 1, ..Settings::default() }
}

/// In this language, all but the trivial program build into `program`.
fn building(name: &str, program: Launch) -> StandIn {
    StandIn::new(name, move |order| Ok(if order.is_trivial { right() } else { program.clone() }))
}

fn right() -> Launch {
    pretence::program(|case| prints(answer(case)))
}

/// But for the one about limits, which depends on where the tests run.
fn warnings(judgement: &Judgement) -> Vec<&'static str> {
    let codes = judgement.warnings.iter().map(|warning| warning.code);
    codes.filter(|&code| code != "machine-limit").collect()
}

fn game(text: &str) -> Case {
    text.parse().unwrap()
}

fn misread(case: &Case, misreading: Misreading) -> u32 {
    Replay::new(case, misreading.into()).outcome.second
}

fn codes(judgement: &Judgement) -> Vec<&'static str> {
    judgement.counterexample().unwrap().remarks().iter().map(remark::Remark::code).collect()
}

fn input(judgement: &Judgement) -> String {
    format!("{:?}", judgement.counterexample().unwrap().failure.case)
}

#[test]
fn a_right_program_passes_every_case_and_test() {
    let judgement = judged(|case| prints(answer(case)));
    assert_eq!((judgement.verdict(), judgement.tally.cases), (Verdict::Accepted, 150));
    assert_eq!(judgement.tally.runs, 150);
    let score = judgement.score.unwrap();
    assert_eq!((score.passed, score.of, score.failed.len()), (127, 127, 0));
}

#[test]
fn a_misreading_gets_its_smallest_game_and_its_name() {
    let judgement = judged(|case| prints(misread(case, Misreading::StartNotBody)));
    assert_eq!(input(&judgement), "2/3/2 1/2 2/1 2/3/1 D/2 D/3 D");
    assert_eq!(judgement.misreading_names(), ["start-not-body"]);
    assert_eq!(judgement.counterexample().unwrap().searched_below, 12);
    assert!(judgement.tally.cases == 7 && judgement.tally.runs > 160);
    assert!(codes(&judgement).is_empty());
}

#[test]
fn earlier_counterexamples_count_as_fixed_only_if_all_pass() {
    let earlier = &["2/0/1/1 L", "3/0/1/1 D"].map(game);
    let fixed = |side| {
        let program = move |case: &Case| prints(answer(case) + u32::from(case.side() == side));
        judged_on(Plan { earlier, ..PLAN }, program).tally.fixed
    };
    assert_eq!([fixed(2), fixed(3), fixed(10)], [0, 0, 2]);
}

#[test]
fn debug_output_is_looked_behind() {
    let right = judged(|case| prints(format!("at 1 1\n{}", answer(case))));
    assert!(matches!(right.counterexample().unwrap().explanation, Explanation::OnlyDebugOutput));
    assert_eq!(codes(&right), ["debug-output"]);
    assert!(right.counterexample().unwrap().has_debug_output);

    let wrong = judged(|case| prints(format!("at 1 1\n{}", misread(case, Misreading::AppleStays))));
    let found = wrong.counterexample().unwrap();
    assert_eq!(
        (codes(&wrong), wrong.misreading_names()),
        (vec!["debug-output"], vec!["apple-stays"])
    );
    assert_eq!(found.buried_answer, Some(misread(&found.failure.case, Misreading::AppleStays)));
    assert_eq!(found.searched_below, 0, "smaller games have debug output too");
}

#[test]
fn a_program_that_varies_gets_no_diagnosis() {
    let runs = AtomicUsize::new(1_000);
    let judgement = judged(move |_| prints(runs.fetch_add(1, Relaxed)));
    assert_eq!(codes(&judgement), ["unstable"]);
    assert_eq!(judgement.counterexample().unwrap().searched_below, 0);
}

#[test]
fn shrinking_keeps_the_verdict_and_mentions_a_smaller_failure_of_another_kind() {
    let earlier = &[game("9/0/1/1 L")];
    let judgement = judged_on(Plan { earlier, ..PLAN }, |case| match case.side() {
        2 => prints(0),
        3 => prints(answer(case)),
        _ => ends(End::Exited(3)),
    });
    assert_eq!(
        (judgement.verdict(), input(&judgement)),
        (Verdict::RuntimeError, "4/0/1/1 L".into())
    );
    let other = judgement.counterexample().unwrap().other_failure.as_ref().unwrap();
    assert_eq!(
        (other.verdict, format!("{:?}", other.case)),
        (Verdict::WrongAnswer, "2/0/1/1 L".into())
    );
}

#[test]
fn a_program_that_only_times_out_is_soon_given_up() {
    let judgement = judged(|_| ends(End::OutOfTime));
    assert_eq!(judgement.verdict(), Verdict::TimeLimit);
    assert!(judgement.tally.runs < 30, "{}", judgement.tally.runs);
    let score = judgement.score.unwrap();
    assert_eq!((score.passed, score.failed.len(), score.cut_short), (0, 127, 115));
}

#[test]
fn a_score_goes_on_past_a_timeout_and_cuts_no_run_short() {
    let judgement = judged(|case| match case.side() {
        2 => prints(0),
        100 => ends(End::OutOfTime),
        _ => prints(answer(case)),
    });
    let count =
        |side| crate::oracle::cases::curated::all().filter(|case| case.side() == side).count();
    let score = judgement.score.unwrap();
    assert_eq!((score.passed, score.cut_short), (127 - count(2) - count(100), 0));
}

#[test]
fn an_error_takes_away_a_pass_but_no_counterexample() {
    let interrupted = |judgement| Judgement { error: Some(Error::Interrupted), ..judgement };
    assert_eq!(interrupted(judged(|case| prints(answer(case)))).verdict(), Verdict::Error);
    assert_eq!(interrupted(judged(|_| prints(0))).verdict(), Verdict::WrongAnswer);
}

fn fact(program: impl Fn(&Case) -> Run + Send + Sync + 'static) -> (Conduct, bool) {
    let fact = judged(program).counterexample().unwrap().fact.clone().unwrap();
    (fact.conduct, fact.is_everywhere)
}

#[test]
fn plain_facts_say_what_was_seen_and_how_widely() {
    assert_eq!(fact(|_| prints("")), (Conduct::PrintsNothing, true));
    assert_eq!(fact(|_| prints(3)), (Conduct::PrintsAlways("3".into()), true));
    assert_eq!(fact(|_| prints("None")), (Conduct::PrintsNoValue("None"), true));
    assert_eq!(fact(|case| prints(answer(case) - 1)), (Conduct::IsOffBy(-1), true));
    assert_eq!(fact(|case| prints(format!("{}\n99999", answer(case)))), (Conduct::PlaysOn, true));
    assert_eq!(fact(|_| ends(End::OutOfTime)), (Conduct::NeverEnds, true));
    let late_in_row_one =
        |case: &Case| prints(answer(case) + u32::from(case.turns()[0].second >= answer(case)));
    assert_eq!(fact(late_in_row_one), (Conduct::IsOffBy(1), false));
}

#[test]
fn one_wrong_answer_is_no_always() {
    let plan = Plan { earlier: &[game("8/0/1/1 L")], ..PLAN };
    let judgement = judged_on(plan, |case| prints(answer(case) + u32::from(case.side() == 8)));
    assert_eq!(judgement.counterexample().unwrap().fact, None);
}

#[test]
fn the_first_failing_step_leads_and_the_smallest_failure_is_still_the_counterexample() {
    let judgement = judged(|case| match step_of(case) {
        0..=2 => prints(answer(case)),
        3 => prints(misread(case, Misreading::FirstTurnOnly)),
        _ => prints(0),
    });
    let found = judgement.counterexample().unwrap();
    assert_eq!((judgement.first_failing_step(), input(&judgement)), (Some(3), "2/0/1/1 L".into()));
    assert_eq!(step_of(&found.lead().case), 3);
    assert_eq!(judgement.misreading_names(), ["first-turn-only"]);
}

#[test]
fn a_failure_on_the_ladder_alone_fails_a_full_run_but_not_a_shorter_one() {
    let program = |case: &Case| prints(answer(case) + u32::from(*case == GAMES[3][3]));
    let short = judged(program);
    assert_eq!((short.verdict(), short.first_failing_step()), (Verdict::Accepted, Some(3)));
    assert_eq!(
        judged_on(Plan { built_in: DEFAULT_CASES, ..PLAN }, program).verdict(),
        Verdict::WrongAnswer
    );
}

#[test]
fn a_result_with_a_crash_or_a_timeout_in_it_is_not_one_to_keep() {
    assert!(judged(|case| prints(answer(case))).is_repeatable());
    assert!(judged(|_| prints(0)).is_repeatable());
    for end in [End::Exited(1), End::OutOfTime] {
        assert!(
            !judged(move |case| if case.side() == 100 { ends(end) } else { prints(0) })
                .is_repeatable()
        );
    }
}

#[test]
fn marks_are_the_steps_below_the_first_failure() {
    assert_eq!(judged(|_| prints(9)).steps_climbed(), Some(0));
    assert_eq!(
        judged(|case| prints(misread(case, Misreading::TailLeavesFirst))).steps_climbed(),
        Some(12)
    );
    let labelled = judged(|case| prints(format!("정답: {}", answer(case))));
    assert_eq!(
        (labelled.verdict(), labelled.steps_climbed()),
        (Verdict::WrongAnswer, Some(GAMES.len()))
    );
}

#[test]
fn a_run_of_the_users_own_cases_shows_one_of_those_and_no_step() {
    let program = |case: &Case| match step_of(case) {
        0..=2 => prints(answer(case)),
        3 => prints(""),
        _ => prints(0),
    };
    let earlier = &[game("2/0/1/1 L")];
    let shown = |built_in| {
        let judgement = judged_on(Plan { earlier, built_in, ..PLAN }, program);
        let found = judgement.counterexample().unwrap();
        (found.step, found.step_game.is_some(), found.fact.is_some())
    };
    assert_eq!([shown(0), shown(1)], [(None, false, false), (Some(3), true, true)]);
}

#[test]
fn a_limit_that_is_broken_behind_debug_output_is_put_down_to_that() {
    let judgement = judged(|case| match case.side() {
        100 => ends(End::TooMuchOutput),
        _ => prints(format!("at 1 1\n{}", answer(case))),
    });
    let found = judgement.counterexample().unwrap();
    assert!(matches!(found.explanation, Explanation::OnlyDebugOutput));
    assert_eq!(judgement.verdict(), Verdict::WrongAnswer);
}

#[test]
fn a_crash_that_only_the_score_meets_is_not_a_result_to_keep() {
    let rare =
        crate::oracle::cases::curated::all().find(|case| case.side() == 100).unwrap().clone();
    assert!(!GAMES.concat().contains(&rare));
    let judgement =
        judged(move |case| if *case == rare { ends(End::Exited(1)) } else { prints(0) });
    assert!(judgement.score.as_ref().unwrap().had_breakdown && !judgement.is_repeatable());
    assert!(!judged(|_| ends(End::OutOfMemory)).is_repeatable());
}

#[test]
fn a_timeout_is_shown_on_a_smaller_game_only_if_it_happens_again_there() {
    let earlier = &[game("9/0/1/1 L")];
    let shown = |timeouts_of_a_small_game: usize| {
        let program = pretence::launch(move |start| {
            let case = start.case;
            let runs = times_run(start.launch, case);
            let is_small =
                case.side() == 2 && case.turns()[0].second == 1 && !GAMES.concat().contains(case);
            if case.side() == 9 || is_small && runs <= timeouts_of_a_small_game {
                return Ok(ends(End::OutOfTime));
            }
            Ok(prints(answer(case)))
        });
        input(&trip_of(Plan { earlier, built_in: 0, ..PLAN }, program))
    };
    assert_eq!([shown(1), shown(usize::MAX)], ["9/0/1/1 L", "2/0/1/1 L"]);
}

#[test]
fn a_failure_that_changes_only_after_several_runs_is_still_unstable() {
    let (smallest, runs) = (game("2/0/1/1 L"), AtomicUsize::new(0));
    let judgement = judged(move |case| match *case == smallest {
        true => prints(77 + runs.fetch_add(1, Relaxed) / 7),
        false => prints(answer(case)),
    });
    assert_eq!(codes(&judgement), ["unstable"]);
}

#[test]
fn a_report_keeps_the_first_four_kilobytes_of_output() {
    let judgement = judged(|_| prints("x".repeat(5_000)));
    assert_eq!(judgement.counterexample().unwrap().failure.stdout.len(), 4_096);
}

/// A wrong answer, with its counterexample changed.
fn altered(alter: impl FnOnce(&mut Counterexample)) -> Judgement {
    let mut judgement = judged(|_| prints(0));
    let Conclusion::Failed(found) = &mut judgement.conclusion else { panic!("0 is no answer") };
    alter(found);
    judgement
}

#[test]
fn a_result_that_varies_or_was_cut_short_is_not_one_to_keep() {
    assert!(!altered(|found| found.shrinking_ran_out_of_time = true).is_repeatable());
    assert!(!altered(|found| found.explanation = Explanation::Unstable).is_repeatable());
    assert!(
        !Judgement { error: Some(Error::Interrupted), ..judged(|_| prints(0)) }.is_repeatable()
    );
}

#[test]
fn the_passing_cases_behind_debug_output_count_as_runs() {
    let runs = |built_in| {
        let program = |case: &Case| prints(format!("at 1 1\n{}", answer(case)));
        judged_on(Plan { built_in, ..PLAN }, program).tally.runs
    };
    assert_eq!(runs(30) - runs(10), 20);
}

#[test]
fn a_fault_that_is_not_among_the_named_ones_is_a_remark_and_no_cause() {
    use Misreading::{AppleStays, StartNotBody, TailLeavesFirst};
    let remarks = |rules: Rules| {
        let diagnosis = Diagnosis::Misread { rules, shown: AppleStays.into(), is_whole: true };
        let judgement = altered(|found| found.explanation = Explanation::Diagnosed(diagnosis));
        let remarks = judgement.counterexample().unwrap().remarks();
        Vec::from_iter(remarks.iter().map(|remark| (remark.code(), remark.is_a_cause())))
    };
    let two = Rules::from(AppleStays).with(StartNotBody);
    assert_eq!(remarks(two), []);
    assert_eq!(remarks(two.with(TailLeavesFirst)), [("more-faults", false)]);
    assert!(remark::Remark::Unstable.is_a_cause());
}

#[test]
fn a_timeout_on_the_ladder_gets_the_full_limit_if_it_is_the_first_or_costs_marks() {
    let plan = Plan { earlier: &[game("9/0/1/1 L")], built_in: 0, ..PLAN };
    let full_runs = |first_failure: Run, marks| {
        let (first, slow) = (plan.earlier[0].clone(), &GAMES[3][3]);
        let program = pretence::program(move |case| match case {
            case if *case == first => first_failure.clone(),
            case if case == slow => ends(End::OutOfTime),
            case => prints(answer(case)),
        });
        let settings = Settings { marks, ..written_in(building("python", program.clone())) };
        verified("a.py", "x", plan, settings);
        let log = pretence::log(&program);
        log.iter().filter(|run| run.case == *slow && run.limits.cpu > FIRST_PATIENCE).count()
    };
    assert_eq!(full_runs(prints(0), false), 1);
    assert_eq!(full_runs(ends(End::OutOfTime), true), 1);
    assert_eq!(full_runs(ends(End::OutOfTime), false), 0);
}

#[test]
fn a_game_that_has_passed_is_not_run_again_to_shrink_a_failure() {
    // Without its apple, the failing game is the ladder's first.
    let earlier = &[game("2/0/1/1 L"), game("2/1/1 2/1/3 D")];
    let failing = earlier[1].clone();
    let program =
        pretence::program(move |case| prints(if *case == failing { 0 } else { answer(case) }));
    let plan = Plan { earlier, built_in: 0, ..PLAN };
    verified("a.py", "x", plan, written_in(building("python", program.clone())));

    assert_eq!([&earlier[0], &GAMES[0][0]].map(|case| times_run(&program, case)), [1, 1]);
}
