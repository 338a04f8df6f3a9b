//! Properties of the game, over cases that proptest makes and shrinks.

use std::cell::RefCell;
use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, FileFailurePersistence, RngSeed};
use snake_oracle::{Case, Cell, Engine, Outcome, Rotation, Turn, fuzz, shrink, solve};

/// Hard cases, and cases from bytes, which owe nothing to the generator's families.
fn cases() -> impl Strategy<Value = Case> {
    prop_oneof![any::<Case>(), bytes().prop_map(|bytes| fuzz::decode_case(&bytes))]
}

fn bytes() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(any::<u8>(), 0..120)
}

/// A case, and a cell of its board that has no apple and is not the start.
fn case_and_free_cell() -> impl Strategy<Value = (Case, Cell)> {
    (cases(), any::<[u8; 2]>(), any::<bool>()).prop_filter_map(
        "no room",
        |(case, [row, column], is_near)| {
            let reach = if is_near { case.side().min(4) } else { case.side() };
            let cell = Cell::new(row % reach + 1, column % reach + 1);
            (cell != Cell::START && case.apples().len() < 100 && !case.apples().contains(&cell))
                .then_some((case, cell))
        },
    )
}

fn with_apples(case: &Case, apples: Vec<Cell>) -> Case {
    Case::new(case.side(), apples, case.turns().to_vec()).unwrap()
}

/// The cells that the head enters in `seconds`, from the turns alone.
fn path(case: &Case, seconds: u32) -> Vec<Cell> {
    let (mut row, mut column, mut step) = (1_i32, 1_i32, (0, 1));
    let advance = |second| {
        (row, column) = (row + step.0, column + step.1);
        match case.turns().iter().find(|turn| turn.second == second).map(|turn| turn.rotation) {
            Some(Rotation::Right) => step = (step.1, -step.0),
            Some(Rotation::Left) => step = (-step.1, step.0),
            None => {}
        }
        Cell::new(row as u8, column as u8)
    };
    (1..=seconds).map(advance).collect()
}

/// Holds each engine, the naive one included, to a law.
fn uphold(case: &Case, law: impl Fn(&Case, &Outcome) -> bool) -> Result<(), TestCaseError> {
    for engine in Engine::ALL {
        prop_assert!(law(case, &engine.play(case)), "broken by {}", engine.name());
    }
    Ok(())
}

/// A case that fails is kept in `laws.proptest-regressions`, and runs first from then on.
fn seeded(cases: u32) -> Config {
    let kept = FileFailurePersistence::WithSource("proptest-regressions");
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(3190), Some(Box::new(kept) as _));
    Config { cases, rng_seed, failure_persistence, ..Config::default() }
}

/// A sweep of the board, line by line, with up to 100 meals in a row from any second on. Other long
/// games run laps, where no apple is left to eat.
fn late_meals() -> impl Strategy<Value = Case> {
    (3..=100_u8, any::<Index>(), 1..=100_usize).prop_map(|(side, first_meal, meals)| {
        let lines = u32::from(side.min(50));
        let turns: Vec<_> = (1..lines)
            .flat_map(|line| {
                let rotation = if line % 2 == 1 { Rotation::Right } else { Rotation::Left };
                let end = line * u32::from(side);
                [Turn::new(end - 1, rotation), Turn::new(end, rotation)]
            })
            .collect();
        let sweep = Case::new(side, Vec::new(), turns).unwrap();
        let cells = path(&sweep, lines * u32::from(side) - 1);
        let apples = cells[first_meal.index(cells.len())..].iter().take(meals);
        with_apples(&sweep, apples.copied().collect())
    })
}

/// The engines are kept from case to case, so that state left over from one shows in another.
#[test]
fn the_engines_agree() {
    let engines = RefCell::new(fuzz::Engines::default());
    proptest!(seeded(2_000), |(case in prop_oneof![3 => cases(), 1 => late_meals()])| {
        engines.borrow_mut().check(&case).map_err(TestCaseError::fail)?;
    });
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn the_order_of_apples_changes_nothing(
        (case, apples) in cases().prop_flat_map(|case| (Just(case.clone()), Just(case.apples().to_vec()).prop_shuffle())),
    ) {
        uphold(&with_apples(&case, apples), |_, outcome| *outcome == solve(&case))?;
    }

    #[test]
    fn apples_off_the_path_change_nothing(case in cases()) {
        uphold(&case, |case, outcome| {
            let path = path(case, outcome.second - 1);
            let on_path = case.apples().iter().copied().filter(|apple| path.contains(apple)).collect::<Vec<_>>();
            on_path.len() == outcome.apples_eaten && solve(&with_apples(case, on_path)) == *outcome
        })?;
    }

    #[test]
    fn turns_after_the_end_change_nothing(case in cases(), delay in 0..3_u32, is_left: bool) {
        uphold(&case, |case, outcome| {
            let late = Turn::new((outcome.second + delay).min(10_000), if is_left { Rotation::Left } else { Rotation::Right });
            let made = case.turns().iter().copied().filter(|turn| turn.second < outcome.second);
            let turns = made.chain([late]).take(100).collect();
            solve(&Case::new(case.side(), case.apples().to_vec(), turns).unwrap()) == *outcome
        })?;
    }

    #[test]
    fn another_apple_never_lengthens_a_game((case, apple) in case_and_free_cell()) {
        let fed = with_apples(&case, [case.apples(), &[apple]].concat());
        uphold(&fed, |_, outcome| outcome.second <= solve(&case).second)?;
    }

    #[test]
    fn the_body_is_one_cell_more_than_the_apples_eaten(case in cases()) {
        // An engine may work its count out from the body, so the meals are counted from the path.
        uphold(&case, |case, outcome| {
            let path = path(case, outcome.second - 1);
            outcome.body.len() == 1 + case.apples().iter().filter(|apple| path.contains(apple)).count()
        })?;
    }

    #[test]
    fn the_body_is_connected_and_distinct(case in cases()) {
        uphold(&case, |_, outcome| {
            let cells = [&[outcome.head], &outcome.body[..]].concat();
            let touch = |pair: &[Cell]| pair[0].row.abs_diff(pair[1].row) + pair[0].column.abs_diff(pair[1].column) == 1;
            cells.windows(2).all(touch) && HashSet::<&Cell>::from_iter(&outcome.body).len() == outcome.body.len()
        })?;
    }

    #[test]
    fn the_answer_is_from_2_to_10_000(case in cases()) {
        uphold(&case, |_, outcome| (2..=10_000).contains(&outcome.second))?;
    }

    #[test]
    fn the_reader_target_holds_on_raw_bytes(bytes in bytes()) {
        fuzz::reader(&bytes);
    }

    #[test]
    fn the_reader_target_holds_on_damaged_cases(bytes in bytes(), at: Index, noise in "[0-9LD #:>\n\r/답é]{0,4}") {
        let mut text = fuzz::decode_case(&bytes).to_string();
        text.insert_str(at.index(text.len() + 1), &noise);
        fuzz::reader(text.as_bytes());
    }

    #[test]
    fn the_reader_target_holds_on_several_games(games in prop::collection::vec(cases(), 2..4)) {
        fuzz::reader(games.iter().map(Case::to_string).collect::<String>().as_bytes());
    }

    #[test]
    fn the_shrinker_target_holds(case in cases()) {
        fuzz::shrinker(&case);
    }
}

/// What a fault may depend on.
fn measures(case: &Case) -> [usize; 6] {
    let outcome = solve(case);
    let (row, column) = (outcome.head.row.into(), outcome.head.column.into());
    [
        outcome.second as usize,
        outcome.body.len(),
        row,
        column,
        case.apples().len(),
        case.turns().len(),
    ]
}

proptest! {
    #![proptest_config(seeded(48))]

    /// The fault needs one measure to stay large, and another to keep its remainder.
    #[test]
    fn shrinking_a_repro_again_changes_nothing(case in cases(), large in 0..6_usize, periodic in 0..6_usize, period in 1..8_usize) {
        let start = measures(&case);
        let fails = |case: &Case| {
            let now = measures(case);
            now[large] >= start[large] / 2 && now[periodic] % period == start[periodic] % period
        };
        let repro = shrink(&case, fails).unwrap();
        prop_assert_eq!(shrink(&repro, fails), Some(repro));
    }
}
