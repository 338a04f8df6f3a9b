//! The engines against each other.

use std::path::Path;

use crate::oracle::differential::{Crosschecker, Player, players};
use crate::oracle::game::case::Case;
use crate::oracle::plant::Plant;
use crate::oracle::store::repro::{INPUT_FILE, fuzz_command};

/// The engines, kept from one input to the next.
pub struct Differential {
    checker: Crosschecker<Box<dyn Fn() -> Vec<Player>>>,
    plant: Option<Plant>,
}

impl Differential {
    /// `plant` names a faulty engine to add.
    ///
    /// # Errors
    /// If there is no such fault.
    pub fn new(plant: Option<&str>) -> Result<Self, String> {
        let named = |name| {
            let plant = Plant::all().find(|plant| plant.name() == name);
            plant.ok_or_else(|| format!("there is no fault named {name:?} to plant"))
        };
        let plant = plant.map(named).transpose()?;
        Ok(Self { checker: Crosschecker::new(Box::new(move || players(plant))), plant })
    }

    /// Compares the engines on the games of `case`.
    ///
    /// # Errors
    /// The report of a divergence, after saving its minimal repro below `repros`.
    pub fn check(&mut self, case: &Case, repros: &Path) -> Result<(), String> {
        let Err(found) = case.games().try_for_each(|game| self.checker.check(game)) else {
            return Ok(());
        };
        let planted = self.plant.map(|plant| format!("SNAKE_ORACLE_PLANT={} ", plant.name()));
        let replay = |input: &Path| {
            planted.clone().unwrap_or_default() + &fuzz_command("differential", input)
        };
        let (report, saved) = found.shrink_and_save(self.plant, repros, replay);
        Err(match saved.map(|folder| folder.join(INPUT_FILE)) {
            Ok(input) => {
                format!("{}\n\nSaved:  {}\nReplay: {}", report.en, input.display(), replay(&input))
            }
            Err(error) => format!("{}\n\nThe repro could not be saved: {error}", report.en),
        })
    }
}
