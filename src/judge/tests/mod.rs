//! Whole examinations, with a function in place of the program.

mod adaptations;
mod blame;
mod extra_output;
mod marks;
mod runners;
mod shrinking;
mod slips;
mod solutions;
mod timed;
mod timeouts;
mod undefined;

use std::collections::HashSet;
use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::*;
use crate::error::Error;
use crate::files::listing::ListedFile;
use crate::files::test_set::Test;
use crate::language::stand_in::StandIn;
use crate::oracle::cases::ladder::{GAMES, step_of};
use crate::oracle::finding::Finding;
use crate::oracle::finding::cause::Cause;
use crate::oracle::finding::program::Certainty;
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::answer;
use crate::oracle::game::misreading::Misreading;
use crate::oracle::game::replay::Replay;
use crate::oracle::verdict::Verdict;
use crate::process::{End, Launch, Run};
use crate::run::patience::FIRST_PATIENCE;
use crate::run::plan::Origin;
use crate::run::pretence::{self, crashes, ends, prints, times_run};

const PLAN: Plan<'_> = Plan { built_in: 150, ..Plan::EMPTY };

fn judged_on(plan: Plan<'_>, program: impl Fn(&Case) -> Run + Send + Sync + 'static) -> Judgement {
    examined(plan, pretence::program(program))
}

fn examined(plan: Plan<'_>, program: Launch) -> Judgement {
    let judgement = examined_with(plan, program, &Settings { marks: true, ..Settings::default() });
    assert!(judgement.error.is_none());
    judgement
}

fn examined_with(plan: Plan<'_>, program: Launch, settings: &Settings) -> Judgement {
    let mut judgement = Judgement::unjudged(Subject::Command(String::new()), 0);
    let program = RunningSolution::new(pretence::executor_of(program), None, settings);
    let ended = Examination { program, plan, judgement: &mut judgement }.run(Instant::now());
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

fn warnings(judgement: &Judgement) -> Vec<&'static str> {
    judgement.warnings.iter().map(|warning| warning.code).collect()
}

fn game(text: &str) -> Case {
    text.parse().unwrap()
}

fn misread(case: &Case, misreading: Misreading) -> u32 {
    Replay::new(case, misreading.into()).outcome.second
}

fn input(judgement: &Judgement) -> String {
    format!("{:?}", judgement.finding().unwrap().counterexample.case)
}

#[test]
fn a_right_program_passes_every_case_and_test() {
    let judgement = judged(|case| prints(answer(case)));
    assert_eq!((judgement.verdict(), judgement.tally.cases), (Verdict::Accepted, 150));
    assert_eq!(judgement.tally.runs, 150);
    let score = judgement.score.unwrap();
    assert_eq!((score.passed(), score.of, score.failed.len()), (50, 50, 0));
}

#[test]
fn a_misreading_gets_its_smallest_game_and_its_name() {
    let judgement = judged(|case| prints(misread(case, Misreading::StartNotBody)));
    assert_eq!(input(&judgement), "2/3/2 1/2 2/1 2/3/1 D/2 D/3 D");
    assert_eq!(judgement.misreading_names(), ["start-not-body"]);
    assert_eq!(judgement.finding().unwrap().smallness.searched_below, 12);
    assert!(judgement.tally.cases == 7 && judgement.tally.runs > 160);
    assert_eq!(judgement.causes(), [Cause::Misreading(Misreading::StartNotBody)]);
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
fn a_program_that_varies_gets_no_diagnosis() {
    let runs = AtomicUsize::new(1_000);
    let judgement = judged(move |_| prints(runs.fetch_add(1, Relaxed)));
    assert_eq!(judgement.causes(), [Cause::Unstable]);
    assert_eq!(judgement.finding().unwrap().smallness.searched_below, 0);
}

#[test]
fn a_program_that_only_times_out_is_soon_given_up() {
    let judgement = judged(|_| ends(End::OutOfTime));
    assert_eq!(judgement.verdict(), Verdict::TimeLimit);
    assert!(judgement.tally.runs < 30, "{}", judgement.tally.runs);
    let score = judgement.score.unwrap();
    assert_eq!((score.passed(), score.failed.len(), score.cut_short), (0, 50, 42));
}

#[test]
fn an_error_takes_away_a_pass_but_no_counterexample() {
    let interrupted = |judgement| Judgement { error: Some(Error::Interrupted), ..judgement };
    assert_eq!(interrupted(judged(|case| prints(answer(case)))).verdict(), Verdict::Error);
    assert_eq!(interrupted(judged(|_| prints(0))).verdict(), Verdict::WrongAnswer);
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
fn only_the_steps_below_the_first_failure_are_climbed() {
    assert_eq!(judged(|_| prints(9)).steps_climbed(), Some(0));
    assert_eq!(
        judged(|case| prints(misread(case, Misreading::TailLeavesFirst))).steps_climbed(),
        Some(12)
    );
    let lucky = judged(|case| prints(misread(case, Misreading::LastTurnIgnored)));
    let (seen, told) = (&lucky.steps().0[5..], Vec::from_iter(lucky.steps().results()));
    assert!(seen.iter().any(|step| step.passed() == Some(true)));
    assert!(told[..4] == [Some(true); 4] && !told[4..].contains(&Some(true)), "{told:?}");

    let labelled = judged(|case| prints(format!("정답: {}", answer(case))));
    assert_eq!(
        (labelled.verdict(), labelled.steps_climbed()),
        (Verdict::WrongAnswer, Some(GAMES.len()))
    );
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
        input(&examined(Plan { earlier, built_in: 0, ..PLAN }, program))
    };
    assert_eq!([shown(1), shown(usize::MAX)], ["9/0/1/1 L", "2/0/1/1 L"]);
}

#[test]
fn a_report_keeps_the_first_four_kilobytes_of_output() {
    let judgement = judged(|_| prints("x".repeat(5_000)));
    assert_eq!(judgement.finding().unwrap().counterexample.stdout.len(), 4_096);
}

/// A wrong answer, with its finding changed.
fn altered(alter: impl FnOnce(&mut Finding)) -> Judgement {
    let mut judgement = judged(|_| prints(0));
    let Conclusion::Failed(found, _) = &mut judgement.conclusion else { panic!("0 is no answer") };
    alter(found);
    judgement
}

#[test]
fn a_result_that_varies_or_was_cut_short_is_not_one_to_keep() {
    assert!(!altered(|found| found.smallness.was_stopped_early = true).is_repeatable());
    assert!(!altered(|found| found.causes.push(Cause::Unstable)).is_repeatable());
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
fn a_game_of_the_ladder_that_fails_is_a_failure_however_few_cases_are_asked_for() {
    let program = |case: &Case| prints(answer(case) + u32::from(*case == GAMES[3][3]));
    let judgement = judged_on(Plan { built_in: 3, ..PLAN }, program);
    assert_eq!(
        (judgement.verdict(), judgement.first_failing_step()),
        (Verdict::WrongAnswer, Some(3))
    );
    assert!(matches!(judgement.origin(), Some(Origin::Ladder)));
}

#[test]
fn a_replay_that_passes_runs_nothing_else_unless_a_mark_is_asked_for() {
    let tests = &[Test { name: "mine".into(), case: game("9/0/1/1 L") }];
    let replayed = |marks| {
        let program =
            pretence::program(|case| prints(if case.side() == 9 { answer(case) } else { 0 }));
        let settings = Settings { marks, ..Settings::default() };
        let judgement = examined_with(Plan { tests, ..Plan::EMPTY }, program.clone(), &settings);
        (judgement.verdict(), judgement.steps_climbed(), pretence::log(&program).len() == 1)
    };
    assert_eq!(replayed(false), (Verdict::Accepted, None, true));
    assert_eq!(replayed(true), (Verdict::WrongAnswer, Some(0), false));
}

#[test]
fn a_replay_that_fails_shows_its_own_fault_and_a_full_run_that_of_the_first_step() {
    let program = |case: &Case| match step_of(case) {
        0..=2 => prints(answer(case)),
        3 => prints(""),
        _ => crashes(""),
    };
    let tests = &[Test { name: "mine".into(), case: game("2/0/1/1 L") }];
    let shown = |built_in| {
        let judgement = judged_on(Plan { tests, built_in, ..PLAN }, program);
        let is_mine = matches!(judgement.origin(), Some(Origin::Test(_)));
        (judgement.verdict(), judgement.finding().unwrap().step, is_mine)
    };
    assert_eq!(shown(0), (Verdict::RuntimeError, None, true));
    assert_eq!(shown(1), (Verdict::WrongAnswer, Some(3), false));
}

#[test]
fn a_counterexample_times_out_only_with_the_whole_limit_and_large_games_are_not_hurried() {
    let program = pretence::launch(|start| {
        let needs = match step_of(start.case) {
            2 | 4 => Duration::MAX,
            16 => FIRST_PATIENCE / 2,
            _ => Duration::ZERO,
        };
        Ok(if start.limits.cpu < needs { ends(End::OutOfTime) } else { prints(answer(start.case)) })
    });
    let judgement = examined_with(PLAN, program.clone(), &Settings::default());
    let passed = [2, 4, 16].map(|step| judgement.steps().0[step].passed());
    assert_eq!(passed, [Some(false), None, Some(true)]);

    let log = pretence::log(&program);
    let in_full = Vec::from_iter(log.iter().filter(|run| run.limits.cpu > FIRST_PATIENCE));
    let shown = &judgement.finding().unwrap().counterexample.case;
    assert!(in_full.iter().any(|run| run.case == *shown));
    assert_eq!(HashSet::<_>::from_iter(in_full.iter().map(|run| &run.case)).len(), in_full.len());
}

#[test]
fn a_game_that_has_passed_is_not_run_again_to_shrink_a_failure() {
    // Without its apple, the failing game is the ladder's first.
    let earlier = &[game("2/0/1/1 L"), game("2/1/1 2/1/3 D")];
    let failing = earlier[1].clone();
    let program =
        pretence::program(move |case| prints(if *case == failing { 0 } else { answer(case) }));
    examined_with(Plan { earlier, ..Plan::EMPTY }, program.clone(), &Settings::default());
    assert_eq!([&earlier[0], &GAMES[0][0]].map(|case| times_run(&program, case)), [1, 1]);
}
