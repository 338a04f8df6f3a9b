//! Promises that the library makes to its users.

use std::fs;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use sha2::{Digest, Sha256};
use snake_oracle::{Case, Engine, Simulator, fuzz, generate, solve};

#[test]
fn a_reused_simulator_allocates_nothing() {
    let cases: Vec<_> = (0..300).map(|index| generate(0, index)).collect();
    for engine in [Engine::Fast, Engine::Stride] {
        let mut simulator = Simulator::new(engine);
        let counted =
            allocation_counter::measure(|| cases.iter().for_each(|case| _ = simulator.play(case)));
        assert_eq!(counted.count_total, 0, "{engine:?}");
    }
}

/// If this fails, every seed that a user wrote down has changed its meaning.
#[test]
fn a_seed_gives_the_same_cases_everywhere() {
    let text: String = (0..300).map(|index| generate(42, index).to_string()).collect();
    assert_eq!(Sha256::digest(text)[..4], [91, 168, 247, 1]);
}

#[test]
fn fuzzer_bytes_reach_every_limit() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let cases: Vec<_> =
        (0..20_000).map(|_| fuzz::decode_case(&random.random::<[u8; 24]>())).collect();
    let most = |measure: fn(&Case) -> usize| cases.iter().map(measure).max().unwrap();
    assert_eq!(
        [
            most(|case| case.side().into()),
            most(|case| case.apples().len()),
            most(|case| case.turns().len())
        ],
        [100; 3]
    );
    assert_eq!(most(|case| solve(case).body.len()), 101);
    assert_eq!(
        [
            most(|case| solve(case).second as usize),
            most(|case| case.turns().last().unwrap().second as usize)
        ],
        [10_000; 2]
    );
}

#[test]
fn the_differential_target_leaves_a_minimal_repro_for_a_planted_fault() {
    let repros = tempfile::tempdir().unwrap();
    let check = |index| {
        fuzz::differential(&generate(0, index), Some("start-not-body"), repros.path()).err()
    };
    assert!((0..1_000).find_map(check).unwrap().contains("repro: "));

    let [folder] =
        &fs::read_dir(&repros).unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>()[..]
    else {
        panic!("expected one repro and nothing else");
    };
    let case: Case = fs::read_to_string(folder.join("repro.in")).unwrap().parse().unwrap();
    assert_eq!(
        (case.side(), case.apples().len(), case.turns().len(), solve(&case).second),
        (2, 3, 3, 4)
    );
}

#[test]
fn an_unknown_plant_is_an_error_and_not_a_pass() {
    let error = fuzz::differential(&generate(0, 0), Some("typo"), "unused".as_ref()).unwrap_err();
    assert!(error.contains("typo"));
}

/// Compiles only while every item of the first release keeps its shape.
#[test]
fn the_released_api_keeps_its_signatures() {
    use snake_oracle::{CaseError, Cause, Cell, Outcome, ParseError, Rotation, Turn, shrink};
    use std::{error::Error, fmt::Debug, fmt::Display, hash::Hash};
    fn is_value<T: Clone + Debug + Eq + Send + Sync>() {}
    fn is_key<T: Copy + Debug + Hash + Ord>() {}
    fn is_error<T: Clone + Eq + Error + Send + Sync>() {}
    fn is_case<T: Display + Hash + for<'a> arbitrary::Arbitrary<'a>>() {}
    let _ = (is_value::<Case>, is_value::<Outcome>, is_value::<Engine>, is_case::<Case>);
    let _ = (is_key::<Cell>, is_key::<Turn>, is_key::<Rotation>, is_key::<Cause>);
    let _ = (is_error::<CaseError>, is_error::<ParseError>);
    let _: fn(u64, u64) -> Case = generate;

    let turn = Turn { second: 1_u32, rotation: Rotation::Left };
    let built: Result<Case, CaseError> = Case::new(2, vec![Cell { row: 2, column: 2 }], vec![turn]);
    let case = built.unwrap();
    let parts: (u8, &[Cell], &[Turn]) = (case.side(), case.apples(), case.turns());
    assert_eq!(parts, (2, &[Cell::new(2, 2)][..], &[Turn::new(1, Rotation::Left)][..]));

    let Outcome { second, cause, head, body, apples_eaten, .. } = Engine::Naive.play(&case);
    assert_eq!(
        (second, head, body, apples_eaten),
        (2_u32, Cell::new(0, 2), vec![Cell::new(1, 2)], 0_usize)
    );
    assert!(match (cause, turn.rotation) {
        (Cause::TopWall, Rotation::Left | Rotation::Right) => true,
        (Cause::BottomWall | Cause::LeftWall | Cause::RightWall | Cause::Body | Cause::Tail, _) =>
            false,
    });
    assert_eq!(Simulator::new(Engine::Stride).play(&case), &solve(&case));
    assert_eq!(
        (Engine::ALL[1], Engine::Fast.name(), Cell::START.to_string()),
        (Engine::Fast, "fast", "(1,1)".into())
    );

    let error: ParseError = "2\n x".parse::<Case>().unwrap_err();
    assert_eq!((error.line(), error.column()), (2_usize, 3_usize));
    assert_eq!(shrink(&case, |_: &Case| true), "2/0/1/1 L".parse().ok());
}
