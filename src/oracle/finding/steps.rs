//! Plays the games of the ladder.

use super::program::{Certainty, Phase, Played, Program};
use crate::oracle::cases::ladder::GAMES;
use crate::oracle::game::case::Case;
use crate::oracle::shrink::Stop;

/// Each run that breaks a limit is slow, and above the first failure it tells little.
const MOST_STOPPED_GAMES: usize = 3;

/// How a program did on each step, simplest first. It is empty if the ladder was not climbed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Steps(pub Vec<Step>);

/// The games of one step, up to the first that broke a limit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Step {
    pub games: Vec<Played>,
}

/// A program that stops the climb leaves the later steps out.
pub(crate) fn climb(program: &mut dyn Program) -> Steps {
    program.begin(Phase::Climbing);
    let mut steps = Steps::default();
    for games in GAMES.iter() {
        let stopped_games = steps.games().filter(|game| game.was_stopped).count();
        if stopped_games >= MOST_STOPPED_GAMES && steps.first_failure().is_some() {
            steps.0.push(Step::default());
            continue;
        }
        match play_step(program, games, steps.first_failure().is_some()) {
            Ok(step) => steps.0.push(step),
            Err(Stop) => break,
        }
    }
    steps
}

fn play_step(
    program: &mut dyn Program,
    games: &[Case],
    is_after_a_failure: bool,
) -> Result<Step, Stop> {
    let mut step = Step::default();
    for game in games {
        if !program.bounds().hold(game) {
            continue;
        }
        let mut played = program.play(game)?;
        // Only the first failing step decides the verdict, so only that one is confirmed by a slow
        // run.
        if !is_after_a_failure && !played.passed() && played.certainty != Certainty::Certain {
            played = program.confirm(&played)?;
        }
        let broke_a_limit = played.was_stopped || played.verdict.is_limit();
        step.games.push(played);
        if broke_a_limit {
            break;
        }
    }
    Ok(step)
}

impl Step {
    pub fn failure(&self) -> Option<&Played> {
        self.games.iter().find(|played| played.failed())
    }

    /// `None` if it cannot be told, since a game was cut short or none was played.
    pub fn passed(&self) -> Option<bool> {
        if self.failure().is_some() {
            return Some(false);
        }
        (!self.games.is_empty() && self.games.iter().all(Played::passed)).then_some(true)
    }
}

impl Steps {
    pub fn games(&self) -> impl Iterator<Item = &Played> {
        self.0.iter().flat_map(|step| &step.games)
    }

    /// The index of the first failing step, and its first failure.
    pub fn first_failure(&self) -> Option<(usize, &Played)> {
        self.0.iter().enumerate().find_map(|(index, step)| Some((index, step.failure()?)))
    }
}
