//! Subjects that are plain functions, so that a hang or a death costs no time.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;
use std::time::Duration;

use super::*;
use crate::oracle::cases::mix::generate;
use crate::oracle::game::engine::solve;
use crate::oracle::game::size::size;

const HANG: Attempt = Attempt::Hang(Duration::ZERO);

/// How the last of these games fails when they are played in order, if it does.
type Fault = Rc<dyn Fn(&[Case]) -> Option<Attempt>>;

struct Faulty {
    fault: Fault,
    in_haste: Option<Fault>,
}

fn faulty(fault: impl Fn(&[Case]) -> Option<Attempt> + 'static) -> Faulty {
    Faulty { fault: Rc::new(fault), in_haste: None }
}

impl Subject for Faulty {
    fn play(&mut self, games: &[Case]) -> io::Result<Option<Miss>> {
        let miss = |index| Some(Miss { index, attempt: (self.fault)(&games[..=index])? });
        Ok((0..games.len()).find_map(miss))
    }

    fn hasty(&self) -> Option<Box<dyn Subject>> {
        Some(Box::new(Self { fault: self.in_haste.clone()?, in_haste: None }))
    }
}

/// Stops a search after this many tries.
struct Tries(usize);

impl Guide for Tries {
    fn before_try(&mut self, _best: &[Case]) -> Result<(), Stop> {
        self.0 = self.0.checked_sub(1).ok_or(Stop)?;
        Ok(())
    }
}

fn first_failure(subject: &mut Faulty) -> Reduction {
    let games = Vec::from_iter((0..300).map(|index| generate(0, index)));
    let Miss { index, attempt } = subject.play(&games).unwrap().unwrap();
    Reduction::as_played(games[..=index].to_vec(), attempt)
}

fn reduced(mut subject: Faulty) -> Reduction {
    reduce(&first_failure(&mut subject), &mut subject, &mut Tries(usize::MAX)).unwrap()
}

fn last(games: &[Case]) -> &Case {
    games.last().unwrap()
}

fn hangs_from_side(side: u8) -> impl Fn(&[Case]) -> Option<Attempt> {
    move |games| (last(games).side() >= side).then_some(HANG)
}

#[test]
fn a_hang_that_first_appears_while_shrinking_becomes_the_repro() {
    let mut subject = faulty(|games| match solve(last(games)).apples_eaten {
        0..3 => None,
        3 => Some(HANG),
        _ => Some(0.into()),
    });
    let five_meals: Case = "9/5/1 2/1 3/1 4/1 5/1 6/1/7 D".parse().unwrap();
    let found = Reduction::as_played(vec![five_meals.clone()], 0.into());
    let reduction = reduce(&found, &mut subject, &mut Tries(usize::MAX)).unwrap();
    assert_eq!((size(reduction.case()), &reduction.attempt), (11, &HANG));
    assert_eq!((reduction.games.len(), reduction.shrinkage), (1, Shrinkage::Whole));
    assert_eq!(reduction.original, five_meals);
}

#[test]
fn a_death_that_needs_an_earlier_game_keeps_it() {
    let reduction = reduced(faulty(|games| match games {
        [.., before, _] if before.side() == 100 => Some(Attempt::Death("abort".into())),
        _ => None,
    }));
    assert_eq!(format!("{:?}", reduction.games), "[100/0/1/1 L, 2/0/1/1 L]");
}

fn games_when(fails: impl Fn(&[Case]) -> bool + 'static) -> Vec<Case> {
    let reduction = reduced(faulty(move |games| fails(games).then_some(HANG)));
    assert_eq!(reduction.shrinkage, Shrinkage::Whole);
    reduction.games
}

#[test]
fn only_the_games_that_matter_are_kept_and_each_is_shrunk() {
    let games = games_when(|games| {
        let (last, earlier) = games.split_last().unwrap();
        last.side() == 7 && earlier.iter().any(|game| game.side() == 100)
    });
    assert_eq!(format!("{games:?}"), "[100/0/1/1 L, 7/0/1/1 L]");
}

#[test]
fn the_last_game_may_change_so_that_an_earlier_one_can_shrink() {
    let mut subject = faulty(|games| match games {
        [.., before, last] if before.side() == last.side() && before.apples().len() >= 3 => {
            Some(HANG)
        }
        _ => None,
    });
    let games = ["50/3/1 2/1 3/1 4/1/9 L", "50/0/1/1 L"].map(|text| text.parse().unwrap());
    let found = Reduction::as_played(games.to_vec(), HANG);
    let reduction = reduce(&found, &mut subject, &mut Tries(usize::MAX)).unwrap();
    assert_eq!(Vec::from_iter(reduction.games.iter().map(size)), [8, 5]);
}

#[test]
fn a_counter_keeps_as_many_games_as_it_counts() {
    assert_eq!(games_when(|games| games.len() == 256), vec!["2/0/1/1 L".parse().unwrap(); 256]);
}

#[test]
fn a_clock_that_runs_on_needs_only_a_few_long_games() {
    let seconds = |games: &[Case]| games.iter().map(|game| solve(game).second).sum::<u32>();
    let mut subject = faulty(move |games| (seconds(games) > 250).then_some(HANG));
    let mut games = vec!["2/0/1/1 L".parse().unwrap(); 77];
    games[0] = "100/0/1/200 L".parse().unwrap();
    let found = Reduction::as_played(games, HANG);
    let reduction = reduce(&found, &mut subject, &mut Tries(usize::MAX)).unwrap();
    assert_eq!(reduction.shrinkage, Shrinkage::Whole);
    assert!(reduction.games.len() <= 3, "{:?}", reduction.games);
}

#[test]
fn a_failure_that_does_not_come_again_is_kept_whole() {
    let has_failed = Cell::new(false);
    let reduction = reduced(faulty(move |games| {
        (games.len() == 5 && !has_failed.replace(true)).then_some(HANG)
    }));
    assert_eq!((reduction.games.len(), reduction.shrinkage), (5, Shrinkage::NotRepeated));
}

#[test]
fn a_hasty_result_counts_only_if_the_subject_itself_repeats_it() {
    for (side_in_haste, side_of_the_repro) in [(40, 50), (60, 60)] {
        let in_haste: Fault = Rc::new(hangs_from_side(side_in_haste));
        let mut subject = Faulty { in_haste: Some(in_haste), ..faulty(hangs_from_side(50)) };
        let found = Reduction::as_played(vec!["99/0/1/1 L".parse().unwrap()], HANG);
        let reduction = reduce(&found, &mut subject, &mut Tries(usize::MAX)).unwrap();
        assert_eq!(reduction.case().side(), side_of_the_repro);
    }
}

#[test]
fn the_report_has_the_attempt_of_the_last_replay() {
    let waits = |seconds| Attempt::Hang(Duration::from_secs(seconds));
    let hangs_for = |seconds| move |_: &[Case]| Some(waits(seconds));
    let subject = Faulty { in_haste: Some(Rc::new(hangs_for(1))), ..faulty(hangs_for(3)) };
    assert_eq!(reduced(subject).attempt, waits(3));

    let plays = Rc::new(Cell::new(0));
    let counter = plays.clone();
    let reduction = reduced(faulty(move |_| Some(waits(counter.replace(counter.get() + 1)))));
    assert_eq!(reduction.attempt, waits(plays.get() - 1));
}

fn sides(sides: &[u8]) -> Vec<Case> {
    sides.iter().map(|side| format!("{side}/0/1/1 L").parse().unwrap()).collect()
}

#[test]
fn the_last_game_is_replayed_first_and_then_sixteen_times_as_many() {
    for (games_needed, games_replayed) in [(1, 1), (2, 16), (17, 256), (257, 300)] {
        let found = Reduction::as_played(sides(&[[2; 299].as_slice(), &[9]].concat()), HANG);
        let mut subject = faulty(move |games| {
            (last(games).side() == 9 && games.len() >= games_needed).then_some(HANG)
        });
        let end = shortest_failing_end(&found, &mut subject).unwrap().unwrap();
        assert_eq!(end.games.len(), games_replayed);
        assert_eq!(end.earlier_games(), sides(&vec![2; games_replayed - 1]));
    }
}

#[test]
fn several_games_are_no_repro_if_the_last_fails_without_them() {
    let mut subject = faulty(hangs_from_side(9));
    assert_eq!(fails_on_the_last(&mut subject, &sides(&[2, 9])).unwrap(), None);
    assert_eq!(fails_on_the_last(&mut subject, &sides(&[9])).unwrap(), Some(HANG));
}

#[test]
fn nothing_is_shrunk_if_a_game_that_passed_during_the_search_fails_after_it() {
    let seen = RefCell::new(HashSet::new());
    let mut subject = faulty(move |games| {
        let is_new = seen.borrow_mut().insert(last(games).clone());
        (last(games).side() >= 9 || !is_new).then_some(HANG)
    });
    let found = Reduction::as_played(sides(&[50]), HANG);
    let reduction = reduce(&found, &mut subject, &mut Tries(usize::MAX)).unwrap();
    assert_eq!((reduction.games, reduction.shrinkage), (found.games, Shrinkage::NotRepeated));
}

#[test]
fn a_subject_that_is_spent_ends_the_search() {
    struct Spent;
    impl Subject for Spent {
        fn play(&mut self, games: &[Case]) -> io::Result<Option<Miss>> {
            faulty(hangs_from_side(9)).play(games)
        }

        fn is_spent(&self) -> bool {
            true
        }
    }
    let found = Reduction::as_played(sides(&[50]), HANG);
    let reduction = reduce(&found, &mut Spent, &mut Tries(usize::MAX)).unwrap();
    assert_eq!((reduction.games, reduction.shrinkage), (found.games, Shrinkage::InPart));
}

#[test]
fn games_are_shrunk_in_turn_until_none_changes() {
    let mut subject = faulty(|games| match games {
        [before, last] => (before.side() > last.side() && last.side() >= 9).then_some(HANG),
        _ => None,
    });
    let found = Reduction::as_played(sides(&[60, 50]), HANG);
    let reduction = reduce(&found, &mut subject, &mut Tries(usize::MAX)).unwrap();
    assert_eq!(reduction.games, sides(&[10, 9]));
}

#[test]
fn a_search_that_is_stopped_keeps_its_best() {
    let found = Reduction::as_played(vec!["99/0/1/90 D".parse().unwrap()], HANG);
    let mut subject = faulty(|games| (size(last(games)) >= 40).then_some(HANG));
    let reduction = reduce(&found, &mut subject, &mut Tries(140)).unwrap();
    assert_eq!(reduction.shrinkage, Shrinkage::InPart);
    assert!((40..size(found.case())).contains(&size(reduction.case())));
}

#[test]
fn a_subject_that_cannot_be_run_is_an_error_and_not_a_pass() {
    struct Missing;
    impl Subject for Missing {
        fn play(&mut self, _: &[Case]) -> io::Result<Option<Miss>> {
            Err(io::ErrorKind::NotFound.into())
        }
    }
    let found = Reduction::as_played(vec![generate(0, 0)], HANG);
    assert!(reduce(&found, &mut Missing, &mut Tries(9)).is_err());
}

#[test]
fn only_a_replay_leaves_a_saved_report_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let report_after_saving = |shrinkage, report: &str| {
        let reduction = Reduction { shrinkage, ..Reduction::as_played(vec![generate(0, 0)], HANG) };
        let saved = reduction.save(folder.path(), "hang", |_| 0, |_| report.to_owned()).unwrap();
        std::fs::read_to_string(saved.join("report.txt")).unwrap()
    };
    assert_eq!(report_after_saving(Shrinkage::Replayed, "first"), "first");
    assert_eq!(report_after_saving(Shrinkage::Whole, "shrunk"), "shrunk");
    assert_eq!(report_after_saving(Shrinkage::Replayed, "replayed"), "shrunk");
}
