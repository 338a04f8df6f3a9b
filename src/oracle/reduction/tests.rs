//! Subjects that are plain functions, so that a hang or a death costs no time.

use std::cell::Cell;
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
    let games = games_when(|games| match games {
        [.., before, last] => before.side() == last.side() && before.apples().len() >= 3,
        _ => false,
    });
    assert_eq!(Vec::from_iter(games.iter().map(size)), [8, 5]);
}

#[test]
fn a_counter_keeps_as_many_games_as_it_counts() {
    assert_eq!(games_when(|games| games.len() == 256), vec!["2/0/1/1 L".parse().unwrap(); 256]);
}

#[test]
fn a_clock_that_runs_on_needs_only_a_few_long_games() {
    let seconds = |games: &[Case]| games.iter().map(|game| solve(game).second).sum::<u32>();
    assert_eq!(games_when(move |games| seconds(games) > 25_000).len(), 3);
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
