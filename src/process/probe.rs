//! Proves confinement on this machine. The tool runs itself as it would a solution, and that copy
//! tries to reach canaries that the tool has set out.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, io};

use serde::{Deserialize, Serialize};

use super::confinement::Confinement;
use super::launch::Launch;
use super::run::{End, Limits, MOST_IN_FILES, Run};
use super::sandbox::Sandbox;
use super::scratch::Scratch;
use super::shortage::system_error;
use super::sys::{self, Canaries, Jail};
use crate::error::Result;
use crate::oracle::phrase::Phrase;

/// The hidden command that calls [`try_canaries`].
pub(crate) const COMMAND: &str = "try-canaries";

const PATIENCE: Duration = Duration::from_secs(30);
const LIMITS: Limits =
    Limits { cpu: PATIENCE, wall: PATIENCE, memory: 1 << 30, files: MOST_IN_FILES };

/// Something that confinement should stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ability {
    Read,
    Write,
    Truncate,
    ChangeModes,
    Connect,
    Inspect,
    Signal,
    Linger,
}

#[derive(Clone, Debug)]
pub(crate) enum Probe {
    /// It ran, and could do these things.
    Found(Vec<Ability>),
    /// It did not run to its end, for this reason. Confinement is applied all the same.
    Failed(Phrase),
    /// The system confines nothing, for this reason.
    Unavailable(String),
}

impl Probe {
    pub fn run() -> Result<Self> {
        match Jail::new() {
            Ok(_) => {}
            // To lack a thread for it is no reason to go without confinement.
            Err(cause) if is_a_shortage(&cause) => return Err(system_error(cause)),
            Err(cause) => return Ok(Self::Unavailable(cause.to_string())),
        }
        let run = run_the_copy()?;
        if let (End::Exited(0), Ok(abilities)) = (run.end, serde_json::from_slice(&run.stdout)) {
            return Ok(Self::Found(abilities));
        }
        let said = String::from_utf8_lossy(&run.stderr);
        Ok(Self::Failed(Phrase::verbatim(format!("{:?} {}", run.end, said.trim()))))
    }

    pub fn confines_reads(&self) -> bool {
        matches!(self, Self::Found(abilities) if !abilities.contains(&Ability::Read))
    }

    /// The most that can be had here. `private` is as in [`Confinement::Enforced`].
    pub fn confinement(&self, private: Vec<PathBuf>) -> Confinement {
        match self {
            Self::Unavailable(_) => Confinement::EnvironmentOnly,
            _ => Confinement::enforced(private),
        }
    }
}

fn is_a_shortage(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::OutOfMemory)
}

fn run_the_copy() -> Result<Run> {
    let folder = Scratch::new()?;
    let canaries = Canaries::new(folder.path()).map_err(system_error)?;
    let own = env::current_exe().map_err(system_error)?;
    let mut launch = Launch::of([&own]).then([COMMAND]).then(&canaries.arguments).reading([own]);
    launch.grants.extend(canaries.grants.iter().cloned());
    // It spares a Mac the search for the user's language.
    launch = launch.with_variables(&[("LC_ALL", "C")]);

    let mut sandbox = Sandbox::new(&Confinement::enforced(Vec::new()))?;
    sandbox.run(&launch, "", LIMITS)
}

/// The copy's side of the probe: what it prints.
pub(crate) fn try_canaries(folder: &Path, port: u16) -> Result<String> {
    let abilities = sys::try_canaries(folder, port).map_err(system_error)?;
    Ok(serde_json::json!(abilities).to_string())
}
