//! Simulators that share no movement logic, so that a fault in one shows
//! as a disagreement with the others.

mod fast;
mod naive;
mod stride;

use std::fmt;

use crate::oracle::game::case::Case;
use crate::oracle::game::outcome::Outcome;

/// A way to play a game. All give the same [`Outcome`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Scans the whole grid each second. The reference.
    Naive,
    /// A deque plus a bitset: constant work a second.
    Fast,
    /// Advances a whole straight run at a time.
    Stride,
}

impl Engine {
    /// Every engine, the reference first.
    pub const ALL: &'static [Self] = &[Self::Naive, Self::Fast, Self::Stride];

    /// The name that `solve --engine` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Naive => "naive",
            Self::Fast => "fast",
            Self::Stride => "stride",
        }
    }

    /// Plays one game. To play many, reuse a [`Simulator`].
    pub fn play(self, case: &Case) -> Outcome {
        let mut simulator = Simulator::new(self);
        simulator.play(case);
        simulator.outcome
    }
}

/// Plays `case` by the rules, on a fresh engine. Nothing is kept from one call to the next.
pub fn solve(case: &Case) -> Outcome {
    Engine::Fast.play(case)
}

/// The second in which the game of `case` ends: [`Outcome::second`] alone.
///
/// ```
/// assert_eq!(snake_oracle::answer(&"2/0/1/1 D".parse()?), 3);
/// # Ok::<(), snake_oracle::ParseError>(())
/// ```
pub fn answer(case: &Case) -> u32 {
    solve(case).second
}

/// An engine with buffers that are kept from game to game. With [`Engine::Fast`]
/// and [`Engine::Stride`], playing allocates nothing.
pub struct Simulator {
    state: State,
    outcome: Outcome,
}

enum State {
    Naive,
    Fast(Box<fast::Fast>),
    Stride(Box<stride::Stride>),
}

impl Simulator {
    /// Allocates the buffers that `engine` needs.
    pub fn new(engine: Engine) -> Self {
        let state = match engine {
            Engine::Naive => State::Naive,
            Engine::Fast => State::Fast(Box::new(fast::Fast::new())),
            Engine::Stride => State::Stride(Box::new(stride::Stride::new())),
        };
        Self { state, outcome: Outcome::blank() }
    }

    /// Plays one game. The outcome is valid until the next.
    pub fn play(&mut self, case: &Case) -> &Outcome {
        match &mut self.state {
            State::Naive => self.outcome = naive::play(case),
            State::Fast(fast) => fast.play(case, &mut self.outcome),
            State::Stride(stride) => stride.play(case, &mut self.outcome),
        }
        &self.outcome
    }
}

impl fmt::Debug for Simulator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulator").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::game::case::Cell;
    use crate::oracle::game::outcome::Cause;

    #[test]
    fn names_are_stable() {
        assert_eq!(
            Vec::from_iter(Engine::ALL.iter().map(|engine| engine.name())),
            ["naive", "fast", "stride"]
        );
        assert_eq!(format!("{:?}", Simulator::new(Engine::Fast)), "Simulator { .. }");
    }

    #[test]
    fn every_engine_gives_the_outcomes_worked_out_on_paper() {
        let games: [(_, _, _, _, &[(u8, u8)]); 8] = [
            ("2/0/1/1 L", 2, Cause::TopWall, (0, 2), &[(1, 2)]),
            ("2/0/1/1 D", 3, Cause::BottomWall, (3, 2), &[(2, 2)]),
            ("2/1/2 1/2/1 D/2 D", 4, Cause::LeftWall, (2, 0), &[(2, 1), (2, 2)]),
            ("3/1/1 2/1/3 D", 3, Cause::RightWall, (1, 4), &[(1, 3), (1, 2)]),
            (
                "2/3/1 2/2 2/2 1/3/1 D/2 D/3 D",
                4,
                Cause::Tail,
                (1, 1),
                &[(2, 1), (2, 2), (1, 2), (1, 1)],
            ),
            ("2/2/1 2/2 2/3/1 D/2 D/3 D", 5, Cause::TopWall, (0, 1), &[(1, 1), (2, 1), (2, 2)]),
            (
                "3/4/1 2/1 3/2 3/2 2/3/2 D/3 D/4 D",
                5,
                Cause::Body,
                (1, 2),
                &[(2, 2), (2, 3), (1, 3), (1, 2), (1, 1)],
            ),
            ("6/3/3 4/2 5/5 3/3/3 D/15 L/17 D", 9, Cause::BottomWall, (7, 4), &[(6, 4), (5, 4)]),
        ];
        for &engine in Engine::ALL {
            let mut simulator = Simulator::new(engine);
            for (text, second, cause, head, body) in games {
                let cell = |&(row, column): &(u8, u8)| Cell::new(row, column);
                let expected = Outcome {
                    second,
                    cause,
                    head: cell(&head),
                    body: body.iter().map(cell).collect(),
                    apples_eaten: body.len() - 1,
                };
                let outcome = simulator.play(&text.parse().unwrap());
                assert_eq!(*outcome, expected, "{} on {text}", engine.name());
                assert_eq!(answer(&text.parse().unwrap()), second);
            }
        }
    }
}
