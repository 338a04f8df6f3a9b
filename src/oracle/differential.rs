//! The differential check: every engine plays every game, and each must agree with the naive one.
//!
//! Whole outcomes are compared, so a wrong body shows even when the answer is right, and a panic
//! is a disagreement too. Engines are reused from game to game, as their users reuse them, so state
//! left by one game can spoil a later one. The games played are therefore kept for the repro.

use crate::oracle::game::case::Case;
use crate::oracle::game::engine::{Engine, Simulator};
use crate::oracle::game::outcome::Outcome;
use crate::oracle::game::replay::Replay;
use crate::oracle::panics::{self, Panic};
use crate::oracle::plant::Plant;

/// After this many games the engines are replaced, so that the games kept are all that they played.
pub(crate) const MOST_GAMES: usize = 100_000;

/// What an engine made of a game.
#[derive(Clone, Debug)]
pub(crate) enum Attempt {
    Outcome(Outcome),
    Panic(Panic),
}

impl Attempt {
    pub fn second(&self) -> Option<u32> {
        match self {
            Self::Outcome(outcome) => Some(outcome.second),
            Self::Panic(_) => None,
        }
    }

    pub fn agrees_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Outcome(one), Self::Outcome(other)) => one == other,
            _ => false,
        }
    }
}

/// An engine under the name that reports give it.
pub(crate) struct Player {
    pub name: String,
    engine: Box<dyn FnMut(&Case) -> Attempt>,
}

impl Player {
    pub fn new(name: &str, engine: impl FnMut(&Case) -> Attempt + 'static) -> Self {
        Self { name: name.to_owned(), engine: Box::new(engine) }
    }

    pub fn play(&mut self, case: &Case) -> Attempt {
        panics::catch(|| (self.engine)(case)).unwrap_or_else(Attempt::Panic)
    }
}

/// Fresh engines, the naive one first. `plant` adds one with a known fault.
pub(crate) fn players(plant: Option<Plant>) -> Vec<Player> {
    let mut players = Vec::new();
    for &engine in Engine::ALL {
        let mut simulator = Simulator::new(engine);
        players.push(Player::new(engine.name(), move |case| {
            Attempt::Outcome(simulator.play(case).clone())
        }));
    }
    players.push(Player::new("replay", |case| Attempt::Outcome(Replay::right(case).outcome)));
    if let Some(plant) = plant {
        let (name, mut engine) = (format!("planted {}", plant.name()), plant.engine());
        players.push(Player::new(&name, move |case| Attempt::Outcome(engine(case))));
    }
    players
}

/// Games played in order, on the last of which the engines disagree.
#[derive(Clone, Debug)]
pub(crate) struct Divergence {
    pub games: Vec<Case>,
    /// Each engine's name, and what it made of the last game. The naive engine is first.
    pub attempts: Vec<(String, Attempt)>,
}

pub(crate) struct Crosschecker<F> {
    fresh_players: F,
    players: Vec<Player>,
    played: Vec<Case>,
}

impl<F: Fn() -> Vec<Player>> Crosschecker<F> {
    pub fn new(fresh_players: F) -> Self {
        Self { players: fresh_players(), fresh_players, played: Vec::new() }
    }

    pub fn check(&mut self, case: Case) -> Result<(), Divergence> {
        if self.played.len() == MOST_GAMES {
            self.start_again();
        }
        let attempts: Vec<Attempt> =
            self.players.iter_mut().map(|player| player.play(&case)).collect();
        self.played.push(case);

        let naive = &attempts[0];
        if attempts.iter().all(|attempt| attempt.agrees_with(naive)) {
            return Ok(());
        }
        let names = self.players.iter().map(|player| player.name.clone());
        let attempts = names.zip(attempts).collect();
        Err(Divergence { attempts, games: self.start_again() })
    }

    /// Replaces the engines, and returns the games that the old ones played.
    fn start_again(&mut self) -> Vec<Case> {
        self.players = (self.fresh_players)();
        std::mem::take(&mut self.played)
    }
}
