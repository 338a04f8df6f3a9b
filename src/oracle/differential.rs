//! The differential check: every engine plays the game, and each must agree with the naive one.
//!
//! Whole outcomes are compared, so a wrong body shows even when the answer is right, and a panic
//! is a disagreement too. Engines are reused from game to game, as their users reuse them, so state
//! left by one game can spoil a later one. `divergence` adds what this cannot see from inside the
//! process: an engine that never returns, or takes the process down with it.

use crate::oracle::game::case::Case;
use crate::oracle::game::engine::{Engine, Simulator};
use crate::oracle::game::outcome::Outcome;
use crate::oracle::game::replay::Replay;
use crate::oracle::panics::{self, Panic};
use crate::oracle::plant::Plant;
use crate::oracle::subject::Attempt;

/// An engine under the name that reports give it.
pub(crate) struct Player {
    pub name: String,
    engine: Box<dyn FnMut(&Case) -> Outcome>,
}

impl Player {
    pub fn new(name: &str, engine: impl FnMut(&Case) -> Outcome + 'static) -> Self {
        Self { name: name.to_owned(), engine: Box::new(engine) }
    }

    pub fn play(&mut self, case: &Case) -> Result<Outcome, Panic> {
        panics::catch(|| (self.engine)(case))
    }
}

/// Fresh engines, the naive one first. `plant` adds one with a known fault.
pub(crate) fn players(plant: Option<Plant>) -> Vec<Player> {
    let mut players = Vec::new();
    for &engine in Engine::ALL {
        let mut simulator = Simulator::new(engine);
        players.push(Player::new(engine.name(), move |case| simulator.play(case).clone()));
    }
    players.push(Player::new("replay", |case| Replay::right(case).outcome));
    if let Some(plant) = plant {
        players.push(Player::new(&format!("planted {}", plant.name()), plant.engine()));
    }
    players
}

/// The outcome on which `players` agree. `announce` hears each one's name before it plays.
pub(crate) fn check(
    players: &mut [Player],
    case: &Case,
    mut announce: impl FnMut(&str),
) -> Result<Outcome, Divergence> {
    let mut results = Vec::with_capacity(players.len());
    for player in players.iter_mut() {
        announce(&player.name);
        results.push(player.play(case));
    }

    let all_agree = results[1..].iter().all(|result| *result == results[0]);
    if all_agree && let Some(Ok(outcome)) = results.pop_if(|result| result.is_ok()) {
        return Ok(outcome);
    }
    let names = players.iter().map(|player| player.name.clone());
    Err(Divergence { attempts: names.zip(results.into_iter().map(Attempt::from)).collect() })
}

/// A game on which the engines disagree.
#[derive(Clone, Debug)]
pub(crate) struct Divergence {
    /// Each engine's name, and what it made of the game, in the order of [`players`].
    pub attempts: Vec<(String, Attempt)>,
}

impl Divergence {
    /// The engine that is taken to be right: the first, unless it gave no answer or all the others
    /// agree against it.
    pub fn reference(&self) -> &(String, Attempt) {
        let (first, others) = (&self.attempts[0], &self.attempts[1..]);
        let is_outvoted = others.iter().all(|(_, attempt)| attempt.agrees_with(&others[0].1));
        if is_outvoted || first.1.second().is_none() { &others[0] } else { first }
    }

    /// The engine that is blamed: the first that disagrees with the reference.
    pub fn suspect(&self) -> &(String, Attempt) {
        let (_, right) = self.reference();
        let suspect = self.attempts.iter().find(|(_, attempt)| !attempt.agrees_with(right));
        suspect.expect("some engine disagrees")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::cases::curated;
    use crate::oracle::game::engine::solve;

    /// The divergence on `case` when `spoil` changes the outcomes of the engines in `faulty`.
    fn divergence(faulty: &[&str], case: &str, spoil: fn(&mut Outcome)) -> Divergence {
        let mut players = players(None);
        for player in players.iter_mut().filter(|player| faulty.contains(&&*player.name)) {
            player.engine = Box::new(move |case| {
                let mut outcome = solve(case);
                spoil(&mut outcome);
                outcome
            });
        }
        check(&mut players, curated::named(case).unwrap(), |_| {}).unwrap_err()
    }

    #[test]
    fn the_engines_agree_on_the_curated_cases() {
        let mut players = players(None);
        for case in curated::all() {
            assert_eq!(check(&mut players, case, |_| {}).unwrap(), solve(case));
        }
    }

    #[test]
    fn whichever_engine_has_a_wrong_answer_a_wrong_body_or_a_panic_is_blamed() {
        let faults: [fn(&mut Outcome); 3] =
            [|outcome| outcome.second += 1, |outcome| outcome.body.reverse(), |_| panic!()];
        for Player { name, .. } in players(None) {
            for fault in faults {
                let divergence = divergence(&[&name], "sample-1", fault);
                assert_eq!(divergence.suspect().0, name);
                assert_eq!(
                    divergence.reference().0,
                    if name == "naive" { "fast" } else { "naive" }
                );
            }
        }
    }

    #[test]
    fn the_naive_engine_plays_the_largest_game() {
        let divergence = divergence(&["naive"], "answer-10000", |outcome| outcome.second -= 1);
        assert_eq!(divergence.suspect().0, "naive");
    }

    #[test]
    fn the_naive_engine_is_believed_against_some_of_the_others() {
        let divergence = divergence(&["fast", "stride"], "sample-1", |outcome| outcome.second += 1);
        assert_eq!([&divergence.reference().0, &divergence.suspect().0], ["naive", "fast"]);
    }

    #[test]
    fn engines_that_all_panic_alike_do_not_agree() {
        let divergence =
            divergence(&["naive", "fast", "stride", "replay"], "sample-1", |_| panic!());
        assert_eq!(divergence.suspect().0, "naive");
    }
}
