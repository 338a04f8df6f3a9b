//! The body of each fuzz target. `cargo test` runs the same functions.
//!
//! Not part of the stable API.

use std::cell::RefCell;
use std::path::Path;

use arbitrary::{Arbitrary, Unstructured};

use crate::case::Case;
use crate::crosscheck::Checker;
use crate::engine::solve;
use crate::misreading::Misreading;
use crate::repro::save_divergence;
use crate::shrink::{Budget, minimise, rank};
use crate::text::{decode, read_canonical, read_entries};

/// The case that `bytes` stand for. Any bytes stand for one.
pub fn decode_case(bytes: &[u8]) -> Case {
    Case::arbitrary(&mut Unstructured::new(bytes)).expect("decoding is total")
}

/// Compares the engines on `case`, with the fault named by `plant` planted.
///
/// # Errors
/// Describes a divergence, after saving its minimal repro below `repros`.
pub fn differential(case: &Case, plant: Option<&str>, repros: &Path) -> Result<(), String> {
    thread_local! {
        static CHECKER: RefCell<(Option<Misreading>, Checker)> = RefCell::new((None, Checker::new(None)));
    }
    let plant = plant
        .map(|name| {
            Misreading::named(name)
                .ok_or_else(|| format!("there is no misreading named {name:?} to plant"))
        })
        .transpose()?;
    let found = CHECKER.with_borrow_mut(|(planted, checker)| {
        if *planted != plant {
            (*planted, *checker) = (plant, Checker::new(plant));
        }
        checker.check_quickly(case)
    });
    let Some(found) = found else {
        return Ok(());
    };
    Err(match save_divergence(&found, plant, repros) {
        Ok((minimal, folder)) => {
            format!("{} diverges on\n{}repro: {}", minimal.engine, minimal.case, folder.display())
        }
        Err(error) => {
            format!("{} diverges on\n{case}and the repro could not be saved: {error}", found.engine)
        }
    })
}

/// Feeds raw bytes to both readers.
///
/// # Panics
/// If a case does not survive printing and reading, or the readers disagree.
pub fn reader(bytes: &[u8]) {
    let text = decode(bytes).0;
    let cases = match read_entries(&text) {
        Ok(entries) => entries.into_iter().map(|entry| entry.case).collect(),
        Err(error) => {
            assert!(error.line() <= text.len() + 1 && error.column() <= text.len() + 1);
            assert!(error.details.excerpt.get(error.details.highlight.clone()).is_some());
            Vec::new()
        }
    };
    if let Ok(case) = read_canonical(bytes) {
        assert_eq!(case.to_string().as_bytes(), bytes);
        assert_eq!(cases, [case]);
    }
    // Raw bytes are seldom a case, so the round trip also gets one made from them.
    for case in cases.into_iter().chain([decode_case(bytes)]) {
        let printed = case.to_string();
        assert_eq!(read_canonical(printed.as_bytes()).as_ref(), Ok(&case));
        assert_eq!(printed.parse(), Ok(case));
    }
}

/// Shrinks a case under an erratic predicate that the bytes choose.
///
/// # Panics
/// If the result is invalid, passes, or is larger than the start.
pub fn shrinker(bytes: &[u8]) {
    let (&salt, bytes) = bytes.split_first().unwrap_or((&0, bytes));
    let start = decode_case(bytes);
    let trait_of = |case: &Case| {
        let outcome = solve(case);
        (outcome.cause as usize
            + outcome.apples_eaten * usize::from(salt >> 4)
            + rank(case).1 * usize::from(salt >> 7))
            % usize::from(salt % 8 + 1)
    };
    let wanted = trait_of(&start);
    let budget = Budget { in_all: 300, smallest_games: 20, similar_games: 0 };
    let shrunk = minimise(&start, &budget, &[], |case| Some(trait_of(case) == wanted)).case;
    assert_eq!(read_canonical(shrunk.to_string().as_bytes()).as_ref(), Ok(&shrunk));
    assert_eq!(trait_of(&shrunk), wanted);
    assert!(rank(&shrunk) <= rank(&start));
}
