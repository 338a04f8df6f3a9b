//! The engines against each other.

use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs, io};

use crate::oracle::cases::arbitrary::decode_case;
use crate::oracle::cases::{covering, curated};
use crate::oracle::differential::{self, Player, players};
use crate::oracle::divergence::search::Search;
use crate::oracle::divergence::supervisor::{Ending, supervise};
use crate::oracle::divergence::{Found, PATIENCE, serve_if_asked};
use crate::oracle::game::case::Case;
use crate::oracle::plant::Plant;
use crate::oracle::store::repro::{fuzz_command, is_saved_repro};

/// libFuzzer's own exit statuses for a failure and for Ctrl-C.
const FAILED: i32 = 77;
const INTERRUPTED: i32 = 72;

/// The engines, kept from one input of the fuzzer to the next.
pub struct Differential(&'static Search);

/// What only the fuzz target knows.
pub struct Target<'a> {
    /// The name of a faulty engine to add.
    pub plant: Option<&'a str>,
    /// A folder of stored games.
    pub seeds: &'a Path,
    /// The folder for repros.
    pub repros: &'a Path,
    /// Starts to catch Ctrl-C, and returns the way to ask whether it has come.
    pub catch_interrupts: fn() -> Box<dyn Fn() -> bool>,
}

impl Differential {
    /// To be called before libFuzzer starts. It returns only in a child process, in which the
    /// fuzzing goes on. The first process stays here, to supervise it and to shrink what it finds.
    pub fn start(target: &Target<'_>) -> Self {
        serve_if_asked();
        let plant = target.plant.map(|name| {
            Plant::all().find(|plant| plant.name() == name).unwrap_or_else(|| {
                eprintln!("error: there is no fault named {name:?} to plant");
                process::exit(2)
            })
        });
        let Some(search) = Search::of_this_process(plant, PATIENCE) else {
            process::exit(supervise_fuzzing(target, plant).unwrap_or_else(|error| {
                eprintln!("error: the fuzzer cannot be supervised: {error}");
                3
            }))
        };
        let engines = Self(search);
        let is_merging = env::args_os().any(|word| word.to_string_lossy().starts_with("-merge"));
        if input_files().is_empty() && !is_merging {
            engines.play_known_games(target.seeds);
        }
        engines
    }

    /// Returns only if the engines agree on the games of `case`.
    pub fn check(&self, case: &Case) {
        case.games().for_each(|game| self.0.check(&game));
    }

    /// These find in seconds what a fuzzer may never meet. Those that need no generator come first.
    fn play_known_games(&self, seeds: &Path) {
        eprintln!("playing the curated, stored and covering games");
        curated::all().for_each(|game| self.check(game));
        for seed in fs::read_dir(seeds).expect("the seeds are tracked") {
            let bytes = seed.and_then(|seed| fs::read(seed.path())).expect("a seed is a file");
            self.check(&decode_case(&bytes));
        }
        let covering = Vec::from_iter(covering::games());
        self.0.start_again();
        covering.iter().for_each(|game| self.check(game));
        self.0.start_again();
    }
}

/// The files that libFuzzer is to play, in place of fuzzing.
fn input_files() -> Vec<PathBuf> {
    env::args_os().skip(1).map(PathBuf::from).filter(|path| path.is_file()).collect()
}

/// Returns the exit status.
fn supervise_fuzzing(target: &Target<'_>, plant: Option<Plant>) -> io::Result<i32> {
    let is_interrupted = (target.catch_interrupts)();
    let mut fuzzer = Command::new(env::current_exe()?);
    Ok(match supervise(fuzzer.args(env::args_os().skip(1)), &is_interrupted)? {
        None => INTERRUPTED,
        Some(Ending { found: None, status, .. }) => status.code().unwrap_or(FAILED),
        Some(Ending { found: Some(found), .. }) => {
            report(found, plant, target.repros, &is_interrupted);
            FAILED
        }
    })
}

fn report(found: Found, plant: Option<Plant>, repros: &Path, is_interrupted: &dyn Fn() -> bool) {
    if is_saved_repro(&input_files()) {
        return eprintln!("\n{}", found.blame(plant).report().en);
    }
    let blamed = found.shrink(plant, &|progress| eprintln!("{}", progress.en), is_interrupted);
    let planted = plant.map_or(String::new(), |it| format!("SNAKE_ORACLE_PLANT={} ", it.name()));
    let replay = |input: &Path| planted.clone() + &fuzz_command("differential", input);
    let saved = blamed.save(repros, replay);
    eprintln!("\n{}\n", blamed.report().en);
    match saved {
        Ok(input) => eprintln!("Saved:  {}\nReplay: {}", input.display(), replay(&input)),
        Err(error) => eprintln!("The repro could not be saved: {error}"),
    }
}

/// The same check in this process, for tests and benchmarks. It survives only a panic.
pub struct Engines(Vec<Player>);

impl Default for Engines {
    fn default() -> Self {
        Self(players(None))
    }
}

impl Engines {
    /// Compares the engines on the games of `case`.
    ///
    /// # Errors
    /// The engine that is blamed and what it did, if they disagree.
    pub fn check(&mut self, case: &Case) -> Result<(), String> {
        for game in case.games() {
            if let Err(divergence) = differential::check(&mut self.0, &game, |_| {}) {
                let ((suspect, wrong), (reference, right)) =
                    (divergence.suspect(), divergence.reference());
                return Err(format!("on {game:?}\n{reference}: {right}\n{suspect}: {wrong}"));
            }
        }
        Ok(())
    }
}
