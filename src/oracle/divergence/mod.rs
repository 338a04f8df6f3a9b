//! From any bug in any engine to its blame and its repro.
//!
//! An engine may hang, or take its process down with it. So the work is shared between processes
//! of this one program:
//!
//! 1. A `supervisor` starts the `search` in a child process, and waits.
//! 2. The search writes a `journal` of what it is about to play. Whatever ends it, the last lines
//!    name the game and the engine.
//! 3. The supervisor has that engine play in processes of its own while it shrinks the games, and
//!    asks an engine that is not in doubt for the right outcomes.

mod journal;
mod report;
pub(crate) mod search;
pub(crate) mod supervisor;

use std::time::{Duration, Instant};
use std::{io, process};

pub(crate) use journal::Found;
pub(crate) use report::Blamed;

use crate::oracle::differential::{Divergence, Player, players};
use crate::oracle::game::adviser;
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::Engine;
use crate::oracle::game::size::size;
use crate::oracle::phrase::{Phrase, phrase};
use crate::oracle::plant::Plant;
use crate::oracle::reduction::{Guide, Reduction, Shrinkage, reduce};
use crate::oracle::shrink::Stop;
use crate::oracle::subject::process::{Job, Process};
use crate::oracle::subject::{Miss, Subject, worker};

/// After this long, an engine has hung. The naive one plays the longest game in a few
/// milliseconds, and in a few dozen under a fuzzer's instrumentation.
pub(crate) const PATIENCE: Duration = Duration::from_secs(3);
/// Each step in shrinking a hang waits this long. The result is then given the full patience.
const HASTY_PATIENCE: Duration = Duration::from_millis(100);
const BETWEEN_NOTES: Duration = Duration::from_secs(2);

/// If this process was started to play one engine, it does that and never returns.
pub(crate) fn serve_if_asked() {
    let Some(name) = worker::name() else { return };
    let is_named = move |player: &Player| player.name == name;
    let mut plants = [None].into_iter().chain(Plant::all().map(Some));
    let Some(plant) = plants.find(|&plant| players(plant).iter().any(&is_named)) else { return };
    let serve = move || {
        let fresh = || players(plant).into_iter().find(&is_named).expect("it was just found");
        let mut player = fresh();
        worker::serve(|game, is_first| {
            if is_first {
                player = fresh();
            }
            player.play(game).into()
        })
    };
    // A search plays on threads, whose stacks are smaller than the main one and overflow sooner.
    drop(worker::spawn_or_exit(serve).join());
    process::exit(1);
}

impl Found {
    /// Blames an engine, and shrinks nothing.
    pub fn blame(self, plant: Option<Plant>) -> Blamed {
        let reduction = Reduction { shrinkage: Shrinkage::Replayed, ..self.reduction };
        Blamed::new(&self.engine, reduction, plant)
    }

    /// Shrinks the games until nothing helps or the user interrupts. `note` shows the progress.
    pub fn shrink(
        self,
        plant: Option<Plant>,
        note: &dyn Fn(&Phrase),
        is_interrupted: &dyn Fn() -> bool,
    ) -> Blamed {
        let as_found = Blamed::new(&self.engine, self.reduction, plant);
        let (engine, found) = (&self.engine, &as_found.reduction);
        let mut progress = Progress { engine, note, is_interrupted, last_note: None, tries: 0 };
        match reduce_engine(found, self.older_games, &mut progress) {
            Ok(reduction) => Blamed::new(engine, reduction, plant),
            Err(error) => Blamed { error: Some(error), ..as_found },
        }
    }
}

fn reduce_engine(
    found: &Reduction,
    older_games: Vec<Case>,
    progress: &mut Progress<'_>,
) -> io::Result<Reduction> {
    let mut process = process_for(progress.engine);
    let reduction = reduce(found, &mut process, progress)?;
    if reduction.shrinkage != Shrinkage::NotRepeated {
        return Ok(reduction);
    }
    // State in a static outlives the engine, so the games of older engines may be needed too.
    let mut games = [older_games, found.games.clone()].concat();
    let Some(Miss { index, attempt }) = process.play(&games)? else { return Ok(reduction) };
    games.truncate(index + 1);
    reduce(&Reduction::as_played(games, attempt), &mut process, progress)
}

impl Blamed {
    /// Has the other engines play the last game, and makes one that is not in doubt the adviser.
    fn new(engine: &str, reduction: Reduction, plant: Option<Plant>) -> Self {
        let game = reduction.case();
        let attempt_of = |mut player: Player| {
            let attempt = if player.name == engine {
                reduction.attempt.clone()
            } else {
                // If no process can be started, play the game here. A hang is then possible, but
                // that is better than an empty report.
                process_for(&player.name).attempt(game).unwrap_or_else(|_| player.play(game).into())
            };
            (player.name, attempt)
        };
        let divergence =
            Divergence { attempts: players(plant).into_iter().map(attempt_of).collect() };
        appoint_an_ally(&divergence);
        Self { divergence, reduction, error: None }
    }
}

/// The quickest engine that agrees with the reference.
fn appoint_an_ally(divergence: &Divergence) {
    let is_ally = |engine: Engine| divergence.allies().any(|name| name == engine.name());
    if is_ally(Engine::Stride) {
        adviser::appoint(|case| Engine::Stride.play(case));
    } else if is_ally(Engine::Fast) {
        adviser::appoint(|case| Engine::Fast.play(case));
    } else {
        adviser::appoint(|case| Engine::Naive.play(case));
    }
}

fn process_for(engine: &str) -> Process {
    Process::new(Job {
        name: engine.to_owned(),
        arguments: Vec::new(),
        right_attempt: |case| adviser::outcome(case).into(),
        patience: PATIENCE,
        hasty_patience: HASTY_PATIENCE,
    })
}

struct Progress<'a> {
    engine: &'a str,
    note: &'a dyn Fn(&Phrase),
    is_interrupted: &'a dyn Fn() -> bool,
    last_note: Option<Instant>,
    tries: usize,
}

impl Guide for Progress<'_> {
    fn before_try(&mut self, best: &[Case]) -> Result<(), Stop> {
        if (self.is_interrupted)() {
            return Err(Stop);
        }
        if self.last_note.is_none_or(|last| last.elapsed() >= BETWEEN_NOTES) {
            let (engine, tries, games) = (self.engine, self.tries, best.len());
            let size: usize = best.iter().map(size).sum();
            (self.note)(&phrase!(
                "shrinking a failure of {engine}: size {size}, games {games}, tries {tries}",
                "{engine} 엔진의 반례를 줄이는 중: 크기 {size}, 게임 {games}개, 시도 {tries}번"
            ));
            self.last_note = Some(Instant::now());
        }
        self.tries += 1;
        Ok(())
    }
}
