//! The engines against each other.

use std::cell::RefCell;
use std::path::Path;

use crate::oracle::differential::Crosschecker;
use crate::oracle::game::case::Case;
use crate::oracle::plant::Plant;
use crate::oracle::store::divergence::save_divergence;

/// Compares the engines on `case`, with the fault named by `plant` planted.
///
/// # Errors
/// Describes a divergence, after saving its minimal repro below `repros`.
pub fn differential(case: &Case, plant: Option<&str>, repros: &Path) -> Result<(), String> {
    thread_local! {
        static CHECKER: RefCell<(Option<Plant>, Crosschecker)> = RefCell::new((None, Crosschecker::new(None)));
    }
    let plant = plant
        .map(|name| {
            Plant::all()
                .find(|plant| plant.name() == name)
                .ok_or_else(|| format!("there is no fault named {name:?} to plant"))
        })
        .transpose()?;
    let found = CHECKER.with_borrow_mut(|(planted, checker)| {
        if *planted != plant {
            (*planted, *checker) = (plant, Crosschecker::new(plant));
        }
        case.games().find_map(|game| checker.check_quickly(&game))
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
