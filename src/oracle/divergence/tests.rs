use std::sync::atomic::{AtomicBool, Ordering};

use super::*;
use crate::oracle::cases::coverage::exhaustive::Branch;
use crate::oracle::cases::mix::generate;
use crate::oracle::differential::{MOST_GAMES, players};
use crate::oracle::game::engine::solve;
use crate::oracle::game::outcome::Outcome;
use crate::oracle::game::size::size;
use crate::oracle::plant::Plant;

fn first_repro(fresh_players: impl Fn() -> Vec<Player>) -> Reduced {
    let mut checker = Crosschecker::new(&fresh_players);
    let found = (0..2_000).try_for_each(|index| checker.check(generate(0, index))).unwrap_err();
    reduce(found, &fresh_players)
}

/// The engines, where `spoil` changes the outcomes of the one called `name`. It may keep a number.
fn with_fault(name: &str, spoil: fn(&mut u32, &Case, &mut Outcome)) -> Vec<Player> {
    let mut state = 0;
    let faulty = Player::new(name, move |case| {
        let mut outcome = solve(case);
        spoil(&mut state, case, &mut outcome);
        Attempt::Outcome(outcome)
    });
    let mut players = players(None);
    *players.iter_mut().find(|player| player.name == name).unwrap() = faulty;
    players
}

fn suspect(reduced: &Reduced) -> &str {
    &reduced.divergence.attempts[reduced.divergence.blame().suspect].0
}

fn sizes(reduced: &Reduced) -> Vec<usize> {
    reduced.divergence.games.iter().map(size).collect()
}

#[test]
fn the_engines_agree_on_generated_cases_and_on_every_small_game() {
    let mut checker = Crosschecker::new(|| players(None));
    (0..600).try_for_each(|index| checker.check(generate(11, index))).unwrap();
    for branch in Branch::all(4, 9) {
        branch.try_for_each_game(|case| checker.check(case)).unwrap();
    }
}

#[test]
fn whichever_engine_is_wrong_is_blamed() {
    for player in players(None) {
        let late_after_a_meal =
            |_: &mut _, _: &_, outcome: &mut Outcome| outcome.second += outcome.apples_eaten as u32;
        let reduced = first_repro(|| with_fault(&player.name, late_after_a_meal));
        assert_eq!((suspect(&reduced), sizes(&reduced)), (&*player.name, vec![6]));
    }
}

#[test]
fn the_naive_engine_plays_the_largest_game() {
    let wrong_at_the_limit =
        |_: &mut _, _: &_, outcome: &mut Outcome| outcome.second = outcome.second.min(9_999);
    let longest = crate::oracle::cases::curated::named("answer-10000").unwrap().clone();
    let found = Crosschecker::new(|| with_fault("naive", wrong_at_the_limit)).check(longest);
    assert_eq!(found.unwrap_err().blame().suspect, NAIVE);
}

#[test]
fn a_right_answer_with_a_wrong_body_is_a_divergence() {
    let reduced = first_repro(|| with_fault("fast", |_, _, outcome| outcome.body.reverse()));
    insta::assert_snapshot!(reduced.report().en, @r"
    fast disagrees with naive on this case of size 6:

    2
    1
    1 2
    1
    1 L

    naive: second=2 cause=TopWall head=(0,2) apples_eaten=1 body=(1,2)(1,1)
    fast: second=2 cause=TopWall head=(0,2) apples_eaten=1 body=(1,1)(1,2)
    Agreeing with naive: stride, replay
    ");
}

#[test]
fn a_panic_is_a_divergence() {
    for name in ["naive", "stride"] {
        let reduced = first_repro(|| {
            with_fault(name, |_, _, outcome| assert!(outcome.apples_eaten < 2, "too full"))
        });
        assert_eq!((suspect(&reduced), sizes(&reduced)), (name, vec![8]));
        let report = reduced.report().en;
        assert!(report.contains(&format!("{name}: panicked at {}", file!())), "{report}");
        assert!(report.contains("too full"), "{report}");
    }
}

#[test]
fn a_failure_that_needs_an_earlier_game_keeps_it_and_says_so() {
    let reduced = first_repro(|| {
        with_fault("fast", |last_side, case, outcome| {
            outcome.second += u32::from(*last_side == 100 && case.side() == 3);
            *last_side = case.side().into();
        })
    });
    insta::assert_snapshot!(reduced.report().en, @r"
    fast disagrees with naive on the last of 2 games, played in order:

    100/0/1/1 L
    3/0/1/1 L

    naive: second=2 cause=TopWall head=(0,2) apples_eaten=0 body=(1,2)
    fast: second=3 cause=TopWall head=(0,2) apples_eaten=0 body=(1,2)
    Agreeing with naive: stride, replay
    The failure needs the earlier games, so state is left over from one game to the next. These are the fewest games found: none can be left out.
    ");
}

#[test]
fn a_failure_that_fresh_engines_do_not_repeat_is_kept_whole_and_says_so() {
    static HAS_FAILED: AtomicBool = AtomicBool::new(false);
    let reduced = first_repro(|| {
        with_fault("fast", |games, _, outcome| {
            *games += 1;
            outcome.second += u32::from(*games == 5 && !HAS_FAILED.swap(true, Ordering::Relaxed));
        })
    });
    assert_eq!((suspect(&reduced), sizes(&reduced).len()), ("fast", 5));
    assert!(reduced.report().en.contains("the repro may pass"));
}

#[test]
fn the_games_that_are_kept_are_all_that_the_engines_have_played() {
    let tiny: Case = "2/0/1/1 L".parse().unwrap();
    let mut checker = Crosschecker::new(|| {
        with_fault("fast", |games, case, outcome| {
            *games += 1;
            outcome.second += *games * u32::from(case.side() == 3);
        })
    });
    (0..MOST_GAMES + 7).try_for_each(|_| checker.check(tiny.clone())).unwrap();
    let found = checker.check("3/0/1/1 L".parse().unwrap()).unwrap_err();
    assert_eq!((found.games.len(), found.attempt(1).second()), (8, Some(2 + 8)));
}

#[test]
#[ignore = "slow"]
fn every_plant_is_caught_and_its_repro_is_minimal() {
    for plant in Plant::all() {
        let reduced = first_repro(|| players(Some(plant)));
        assert!(suspect(&reduced).ends_with(plant.name()));
        let sizes = sizes(&reduced);
        assert_eq!(sizes.len(), if plant == Plant::StaleApple { 2 } else { 1 }, "{plant:?}");
        assert_eq!(sizes[0] <= 17, matches!(plant, Plant::Misreading(_)), "{plant:?}");

        let again = reduce(reduced.divergence.clone(), &|| players(Some(plant)));
        assert_eq!(again.divergence.games, reduced.divergence.games);
    }
}
