//! Whole investigations, with a function in place of the program.

mod misreadings;

use std::collections::HashMap;

use super::cause::ExtraOutput;
use super::program::Line;
use super::program::{Certainty, Crash, Phase, Reply};
use super::steps::climb;
use super::symptom::{Extent, Kind};
use super::*;
use crate::oracle::cases::curated;
use crate::oracle::cases::enumerate::games_of_size;
use crate::oracle::cases::ladder::{GAMES, step_of};
use crate::oracle::game::engine::answer;
use crate::oracle::game::misreading::Misreading as M;
use crate::oracle::game::outcome::Cause as Ending;
use crate::oracle::game::size::size;
use crate::oracle::shrink::{Budget, Stop};
use crate::oracle::verdict::Verdict;

/// A run, as the function that stands in for a program sees it.
struct Asked<'a> {
    case: &'a Case,
    phase: Phase,
    is_confirming: bool,
    /// How often this game has been played, this run included.
    times: usize,
}

struct StandIn<F> {
    function: F,
    phase: Phase,
    times: HashMap<Case, usize>,
    inside: Vec<Cause>,
}

impl<F: FnMut(Asked<'_>) -> Result<Played, Stop>> StandIn<F> {
    fn new(function: F) -> Self {
        Self { function, phase: Phase::Climbing, times: HashMap::new(), inside: Vec::new() }
    }

    fn run(&mut self, case: &Case, is_confirming: bool) -> Result<Played, Stop> {
        let times = self.times.entry(case.clone()).or_default();
        *times += 1;
        (self.function)(Asked { case, phase: self.phase, is_confirming, times: *times })
    }

    fn investigate_from(&mut self, failing: &Case, focus: Focus) -> Finding {
        let failing = self.run(failing, true).ok().unwrap();
        let steps = climb(self);
        investigate(self, &failing, steps, focus)
    }

    /// From the first built-in case that fails, as `verify` and `check` do.
    fn investigate(&mut self) -> Finding {
        let mut cases = (0..1_000).map(|index| curated::built_in(0, index)).chain(GAMES.concat());
        let failing = cases.find(|case| self.run(case, true).is_ok_and(|played| played.failed()));
        self.investigate_from(&failing.unwrap(), Focus::FirstFailingStep)
    }
}

impl<F: FnMut(Asked<'_>) -> Result<Played, Stop>> Program for StandIn<F> {
    fn play(&mut self, case: &Case) -> Result<Played, Stop> {
        self.run(case, false)
    }

    fn confirm(&mut self, played: &Played) -> Result<Played, Stop> {
        self.run(&played.case, true)
    }

    fn begin(&mut self, phase: Phase) {
        self.phase = phase;
    }

    fn shrinking_budget(&self) -> Budget {
        Budget::SLOW_TRIALS
    }

    fn look_inside(&mut self, _: &Played) -> Vec<Cause> {
        self.inside.clone()
    }
}

fn finding(program: impl Fn(&Case) -> Played) -> Finding {
    StandIn::new(|asked: Asked<'_>| Ok(program(asked.case))).investigate()
}

fn answering(program: impl Fn(&Case) -> u32) -> Finding {
    finding(|case| Played::returning(case, program(case)))
}

fn misread(case: &Case, rules: impl Into<Rules>) -> u32 {
    Replay::new(case, rules.into()).outcome.second
}

fn game(text: &str) -> Case {
    text.parse().unwrap()
}

fn right(case: &Case) -> Played {
    Played::returning(case, answer(case))
}

fn printing(case: &Case, output: &str) -> Played {
    let reply =
        if output.contains(|c: char| c.is_ascii_digit()) { Reply::Noisy } else { Reply::Silent };
    Played { reply, answer: output.into(), ..Played::returning(case, 0) }
}

fn line(number: usize) -> Line {
    Line { number, number_in_copy: number, code: "a[i]".into() }
}

fn crashing(case: &Case, at: Option<usize>) -> Played {
    let crash = Crash {
        kind: "exit status 1".into(),
        error: Phrase::verbatim("IndexError"),
        line: at.map(line),
    };
    Played { crash: Some(crash), ..Played::broken(case, Verdict::RuntimeError, Phrase::default()) }
}

fn hanging(case: &Case, is_certain: bool) -> Played {
    let certainty = if is_certain { Certainty::Certain } else { Certainty::CutShort };
    Played { certainty, ..Played::broken(case, Verdict::TimeLimit, Phrase::default()) }
}

fn input(finding: &Finding) -> String {
    format!("{:?}", finding.counterexample.case)
}

#[test]
fn one_fault_gets_the_smallest_game_that_goes_no_further_than_its_step() {
    for &fault in M::ALL {
        let finding = answering(|case| misread(case, fault));
        assert_eq!(finding.causes, [Cause::Misreading(fault)]);
        let (step, shown) = (finding.step.unwrap(), &finding.counterexample.case);
        assert!(STEPS[step].misreadings.contains(&fault) && !goes_beyond(step, shown), "{fault:?}");
        let mut smaller = (0..size(shown).min(12)).flat_map(games_of_size);
        let is_as_good =
            |game: &Case| misread(game, fault) != answer(game) && !goes_beyond(step, game);
        assert_eq!(smaller.find(is_as_good), None, "{fault:?}");
    }
}

#[test]
fn of_several_faults_that_of_the_first_failing_step_is_shown() {
    let finding = answering(|case| match step_of(case) {
        0..=3 => misread(case, M::FirstTurnOnly),
        _ => 77,
    });
    assert_eq!((finding.step, step_of(&finding.counterexample.case)), (Some(3), 3));
    assert_eq!(finding.causes, [Cause::Misreading(M::FirstTurnOnly), Cause::Incomplete]);
    assert!(finding.smallness.searched_below <= 5, "the smallest game fails too");
}

#[test]
fn the_verdict_the_input_and_the_line_are_of_one_failure() {
    let finding = finding(|case| match step_of(case) {
        0..=2 => right(case),
        3 => crashing(case, Some(7)),
        4 => Played::returning(case, 0),
        _ => crashing(case, Some(9)),
    });
    assert_eq!(finding.counterexample.verdict, Verdict::RuntimeError);
    assert_eq!(step_of(&finding.counterexample.case), 3);
    assert_eq!(finding.explanation().en, "Diagnosis: It crashes at line 7: IndexError\n  a[i]");
}

#[test]
fn a_user_who_asked_about_one_case_is_shown_the_fault_of_that_case() {
    let program = |asked: Asked<'_>| {
        Ok(match (asked.case.side(), step_of(asked.case)) {
            (20.., _) => Played::returning(asked.case, 0),
            (_, 3) => crashing(asked.case, Some(7)),
            _ => right(asked.case),
        })
    };
    let finding = StandIn::new(program).investigate_from(&game("30/0/1/1 D"), Focus::GivenFailure);
    assert_eq!((input(&finding), finding.step), ("20/0/1/1 L".into(), None));
    assert!(matches!(finding.causes[..], [Cause::Advice(_)]));
}

#[test]
fn a_step_is_not_named_over_a_game_that_has_nothing_to_do_with_it() {
    let odd_one = game("2/0/1/1 L");
    let finding =
        answering(|case| if case.side() == 100 || *case == odd_one { 1 } else { answer(case) });
    assert_eq!(finding.steps.first_failure().unwrap().0, STEPS.len() - 1);
    assert_eq!((input(&finding), finding.step), ("2/0/1/1 L".into(), None));
    assert!(finding.explanation().en.starts_with("Where to look: Play this input on paper"));
}

fn symptom(finding: &Finding) -> Option<(Kind, bool)> {
    finding.causes.iter().find_map(|cause| match cause {
        Cause::Symptom(Symptom { kind, extent }) => {
            assert!(kind.is_shown_by(&finding.counterexample));
            Some((kind.clone(), matches!(extent, Extent::Everywhere(_))))
        }
        _ => None,
    })
}

#[test]
fn a_symptom_says_what_was_seen_and_how_widely() {
    let of_output =
        |output: fn(&Case) -> String| symptom(&finding(|case| printing(case, &output(case))));
    assert_eq!(of_output(|_| String::new()), Some((Kind::PrintsNothing, true)));
    assert_eq!(of_output(|_| "None".into()), Some((Kind::PrintsNoNumber("None".into()), true)));
    assert_eq!(of_output(|_| "-1".into()), Some((Kind::PrintsNoNumber("-1".into()), true)));
    assert_eq!(of_output(|case| format!("{}\n99999", answer(case))), Some((Kind::PlaysOn, true)));
    assert_eq!(of_output(|case| format!("at 1 {}", case.side())), None);
    assert_eq!(symptom(&answering(|_| 0)), Some((Kind::AlwaysAnswers("0".into()), true)));
    assert_eq!(symptom(&answering(|case| answer(case) + 2)), Some((Kind::IsOffBy(2, None), true)));
}

#[test]
fn a_misplaced_wall_is_told_as_that_and_not_as_a_miscounted_second() {
    for (wall, step) in [(Ending::RightWall, 0), (Ending::BottomWall, 1), (Ending::TopWall, 2)] {
        let finding = answering(|case| answer(case) + u32::from(crate::solve(case).cause == wall));
        assert_eq!(symptom(&finding), Some((Kind::IsOffBy(1, Some(wall)), false)));
        assert_eq!((finding.step, finding.misreading_names()), (Some(step), vec![]));
    }
}

#[test]
fn a_wall_that_is_not_tested_is_told() {
    let goes_on = |case: &Case| match crate::solve(case).cause {
        Ending::BottomWall => 2 * answer(case),
        _ => answer(case),
    };
    assert_eq!(symptom(&answering(goes_on)), Some((Kind::PassesAWall(Ending::BottomWall), false)));
}

#[test]
fn of_the_failures_in_a_step_one_with_a_known_cause_is_shown() {
    let finding = finding(|case| match (step_of(case), case.side()) {
        (1, 2) => Played::returning(case, 2),
        (1, _) => crashing(case, Some(7)),
        _ => right(case),
    });
    assert_eq!((finding.step, finding.causes[0].line()), (Some(1), Some(&line(7))));
}

#[test]
fn a_turn_that_is_not_made_or_is_made_the_wrong_way_is_told() {
    let at_a_right_turn = |wrong: M| {
        let turns_right = |case: &Case| case.turns()[0].rotation == crate::Rotation::Right;
        symptom(&answering(
            |case| if turns_right(case) { misread(case, wrong) } else { answer(case) },
        ))
    };
    assert_eq!(at_a_right_turn(M::NeverTurns), Some((Kind::GoesStraightOn, false)));
    assert_eq!(at_a_right_turn(M::LeftRightSwapped), Some((Kind::EndsAfterFirstTurn(1), false)));
}

#[test]
fn one_wrong_answer_is_no_habit() {
    assert_eq!(symptom(&answering(|case| answer(case) + u32::from(case.side() == 8))), None);
}

#[test]
fn a_run_that_was_cut_short_is_no_failure_and_only_the_first_is_confirmed() {
    let mut confirmed = Vec::new();
    let steps = climb(&mut StandIn::new(|asked: Asked<'_>| {
        confirmed.extend(asked.is_confirming.then(|| asked.case.clone()));
        Ok(match step_of(asked.case) {
            1 if asked.is_confirming => right(asked.case),
            1..=3 => hanging(asked.case, asked.is_confirming),
            _ => right(asked.case),
        })
    }));
    let passed = Vec::from_iter(steps.0.iter().take(5).map(|step| step.passed()));
    assert_eq!(passed, [Some(true), Some(true), Some(false), None, Some(true)]);
    assert_eq!(steps.0[3].games.len(), 1);
    assert_eq!(confirmed, [&GAMES[1][..], &GAMES[2][..1]].concat());
}

#[test]
fn a_timeout_is_shown_on_a_smaller_game_only_if_it_happens_there_with_the_whole_limit() {
    let shown = |smaller_ones_hang: bool| {
        let program = |asked: Asked<'_>| {
            Ok(match asked.case.side() {
                ..20 => right(asked.case),
                ..30 if asked.is_confirming && !smaller_ones_hang => right(asked.case),
                _ => hanging(asked.case, asked.is_confirming),
            })
        };
        let finding =
            StandIn::new(program).investigate_from(&game("30/0/1/1 L"), Focus::GivenFailure);
        assert!(!finding.causes.contains(&Cause::Unstable));
        (input(&finding), finding.smallness.searched_below > 0)
    };
    assert_eq!(shown(true), ("20/0/1/1 L".into(), true));
    assert_eq!(shown(false), ("30/0/1/1 L".into(), false));
}

#[test]
fn a_failure_that_varies_gets_no_name_and_no_claim_about_smaller_games() {
    let finding = StandIn::new(|asked: Asked<'_>| {
        let late = if asked.phase == Phase::Repeating && asked.times > 7 { 9 } else { 1 };
        Ok(Played::returning(asked.case, answer(asked.case) + late))
    })
    .investigate();
    assert_eq!(
        (&finding.causes[..], finding.smallness.searched_below),
        (&[Cause::Unstable][..], 0)
    );
}

#[test]
fn a_phase_that_is_stopped_leaves_what_was_known() {
    let stopped_in = |phase| {
        let program = |asked: Asked<'_>| match asked.phase == phase {
            true => Err(Stop),
            false => Ok(Played::returning(asked.case, misread(asked.case, M::AppleStays))),
        };
        StandIn::new(program).investigate()
    };
    assert_eq!(stopped_in(Phase::Diagnosing).causes.last(), Some(&Cause::Unfinished));
    let unshrunk = stopped_in(Phase::Shrinking);
    assert!(
        unshrunk.smallness.was_stopped_early && unshrunk.counterexample.case == unshrunk.original
    );
    let unrepeated = stopped_in(Phase::Repeating);
    assert_eq!(unrepeated.smallness.searched_below, 0);
    assert_eq!(unrepeated.causes, [Cause::Misreading(M::AppleStays)]);
}

/// The kinds of the causes that are told, if `inside` is seen in the program too.
fn told(program: impl Fn(&Case) -> Played, inside: Cause) -> Vec<String> {
    let mut program = StandIn::new(|asked: Asked<'_>| Ok(program(asked.case)));
    program.inside = vec![inside];
    let kind = |cause: &Cause| format!("{cause:?}").split(['(', ' ']).next().unwrap().to_owned();
    program.investigate().causes.iter().map(kind).collect()
}

#[test]
fn a_line_comes_first_and_replaces_advice() {
    let undefined = || Cause::UndefinedBehaviour { line: line(3), what: "overflow".into() };
    let debug = || Cause::ExtraOutput(ExtraOutput::default());
    let zero = |case: &Case| Played::returning(case, 0);
    assert_eq!(told(zero, debug()), ["Symptom", "ExtraOutput", "Advice"]);
    assert_eq!(told(zero, undefined()), ["UndefinedBehaviour", "Symptom"]);
    assert_eq!(told(|case| crashing(case, Some(1)), debug()), ["Crash", "ExtraOutput"]);
    assert_eq!(told(|case| crashing(case, None), debug()), ["Crash", "ExtraOutput", "Advice"]);
    assert_eq!(told(|case| crashing(case, None), undefined()), ["UndefinedBehaviour"]);
    assert_eq!(told(zero, Cause::IgnoresInput), ["IgnoresInput"]);
    assert_eq!(told(|case| crashing(case, Some(1)), Cause::WantsACount), ["WantsACount"]);

    let late = |case: &Case| Played::returning(case, answer(case) + 1);
    assert_eq!(told(late, undefined()), ["Misreading"]);
}
