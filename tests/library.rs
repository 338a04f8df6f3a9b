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

/// A change to a generator may change this digest, but no platform may.
#[test]
fn a_seed_gives_the_same_cases_everywhere() {
    let text: String = (0..300).map(|index| generate(42, index).to_string()).collect();
    assert_eq!(Sha256::digest(text)[..4], [77, 82, 150, 96]);
}

#[test]
fn fuzzer_bytes_reach_every_limit() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let cases: Vec<_> =
        (0..20_000).map(|_| fuzz::decode_case(&random.random::<[u8; 24]>())).collect();
    assert_reach_every_limit(&cases);
}

fn assert_reach_every_limit(cases: &[Case]) {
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

/// A solver that loses each turn from second `limit` on.
fn losing_turns_from(limit: u32) -> impl Fn(&Case) -> u32 {
    move |case| {
        let turns = case.turns().iter().filter(|turn| turn.second < limit).copied();
        let last = snake_oracle::Turn::new(10_000, snake_oracle::Rotation::Left);
        let kept = Some(turns.collect::<Vec<_>>()).filter(|turns| !turns.is_empty());
        let case = Case::new(case.side(), case.apples().to_vec(), kept.unwrap_or(vec![last]));
        solve(&case.unwrap()).second
    }
}

#[test]
fn check_finds_a_fault_at_a_limit_and_saves_a_repro() {
    let failure = snake_oracle::check(losing_turns_from(256)).unwrap_err();
    assert!(failure.case().turns().iter().any(|turn| turn.second >= 256), "{failure}");
    let folder = tempfile::tempdir().unwrap();
    let repro = failure.save(folder.path()).unwrap().join("repro.in");
    assert_eq!(&fs::read_to_string(repro).unwrap().parse::<Case>().unwrap(), failure.case());
}

#[test]
fn check_treats_a_panic_as_a_failure() {
    let failure =
        snake_oracle::check(|case| solve(case).second + [0; 99][case.apples().len()]).unwrap_err();
    assert_eq!((failure.case().apples().len(), failure.actual()), (99, None));
    assert!(format!("{failure:?}").contains(&format!("panicked at {}", file!())), "{failure}");
}

#[test]
fn proptest_shrinks_to_the_minimum_and_prints_a_case_that_parses() {
    use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
    for seed in 0..5 {
        let config = Config {
            rng_seed: RngSeed::Fixed(seed),
            failure_persistence: None,
            ..Config::default()
        };
        let result = TestRunner::new(config).run(&proptest::arbitrary::any::<Case>(), |case| {
            proptest::prop_assert_ne!(solve(&case).cause, snake_oracle::Cause::Tail);
            Ok(())
        });
        let Err(TestError::Fail(_, case)) = result else { panic!("seed {seed} found nothing") };
        assert_eq!(
            (case.side(), case.apples().len(), case.turns().len(), solve(&case).second),
            (2, 3, 3, 4)
        );
        assert_eq!(format!("{case:?}").parse::<Case>().unwrap(), case);
    }
}

#[test]
fn random_cases_are_varied_and_reach_the_limits() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3190);
    let cases: Vec<Case> = (0..300).map(|_| rng.random()).collect();
    assert!(cases.iter().collect::<std::collections::HashSet<_>>().len() > 280);
    assert!(cases.iter().any(|case| case.side() == 100 && case.turns().len() == 100));
}

/// The fuzzer's seeds, which include any repros that were kept as regression tests.
fn seeds() -> Vec<Case> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fuzz/seeds/games")).unwrap();
    let read = |file: std::io::Result<fs::DirEntry>| {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        let seed = fuzz::decode_case(text.as_bytes());
        assert_eq!(Case::from_repro(&text).as_ref(), Ok(&seed));
        seed
    };
    files.map(read).collect()
}

#[test]
fn the_engines_agree_on_each_of_the_fuzzers_seeds() {
    for seed in seeds() {
        fuzz::Engines::default().check(&seed).unwrap_or_else(|report| panic!("{report}"));
    }
}

#[test]
fn the_fuzzers_seeds_reach_every_limit() {
    let cases = seeds();
    assert_reach_every_limit(&cases);
    assert!(cases.iter().any(|case| case.side() == 10 && solve(case).body.len() == 100));
    assert!(cases.iter().any(|case| case.apples().contains(&snake_oracle::Cell::new(100, 100))));
}
