//! Known faults to put among the engines, to prove that faults are caught.

use std::hint::black_box;

use crate::oracle::game::case::{Case, Cell, MAX_APPLES, MAX_SIDE, MAX_TURNS, Turn};
use crate::oracle::game::engine::solve;
use crate::oracle::game::misreading::Misreading;
use crate::oracle::game::outcome::Outcome;
use crate::oracle::game::replay::Replay;

/// The seconds that fit in 13 bits.
const SHORT_CLOCK: u32 = 1 << 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Plant {
    Misreading(Misreading),
    // These show only at a limit of the problem.
    LongestSnake,
    HundredthTurn,
    LateSecond,
    FarCorner,
    FullBoard,
    /// Keeps the hundredth apple of one game for the next.
    StaleApple,
    // These never return from a game with three meals.
    Hang,
    EndlessAllocation,
    StackOverflow,
}

impl Plant {
    pub fn all() -> impl Iterator<Item = Self> {
        let others = [
            Self::LongestSnake,
            Self::HundredthTurn,
            Self::LateSecond,
            Self::FarCorner,
            Self::FullBoard,
            Self::StaleApple,
            Self::Hang,
            Self::EndlessAllocation,
            Self::StackOverflow,
        ];
        Misreading::ALL.iter().copied().map(Self::Misreading).chain(others)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Misreading(misreading) => misreading.name(),
            Self::LongestSnake => "length-101",
            Self::HundredthTurn => "hundredth-turn",
            Self::LateSecond => "late-second",
            Self::FarCorner => "far-corner",
            Self::FullBoard => "full-board",
            Self::StaleApple => "stale-apple",
            Self::Hang => "hang",
            Self::EndlessAllocation => "endless-allocation",
            Self::StackOverflow => "stack-overflow",
        }
    }

    /// A fresh engine with this fault.
    pub fn engine(self) -> impl FnMut(&Case) -> Outcome {
        let mut left_over = None;
        move |case| {
            let outcome = self.play(case, left_over);
            left_over = case.apples().get(MAX_APPLES - 1).copied();
            outcome
        }
    }

    fn play(self, case: &Case, left_over: Option<Cell>) -> Outcome {
        let (mut apples, mut turns) = (case.apples().to_vec(), case.turns().to_vec());
        match self {
            Self::Misreading(misreading) => return Replay::new(case, misreading.into()).outcome,
            Self::LongestSnake => {
                let mut outcome = solve(case);
                outcome.body.truncate(MAX_APPLES);
                return outcome;
            }
            Self::FullBoard => {
                let mut outcome = solve(case);
                // From 6×6 on, a full board takes a planned route.
                let is_full = case.side() >= 6 && outcome.body.len() == case.area() as usize;
                outcome.second -= u32::from(is_full);
                return outcome;
            }
            Self::Hang | Self::EndlessAllocation | Self::StackOverflow => {
                if solve(case).apples_eaten >= 3 {
                    self.never_return(&mut Vec::new());
                }
            }
            Self::StaleApple => {
                let fits = |apple: &Cell| apple.is_on_board(case.side()) && !apples.contains(apple);
                apples.extend(left_over.filter(fits));
                apples.truncate(MAX_APPLES);
            }
            Self::HundredthTurn => turns.truncate(MAX_TURNS - 1),
            Self::LateSecond => {
                let late = turns.iter_mut().filter(|turn| turn.second > SHORT_CLOCK);
                late.for_each(|turn| *turn = Turn::new(turn.second, turn.rotation.opposite()));
            }
            Self::FarCorner => apples.retain(|&apple| apple != Cell::new(MAX_SIDE, MAX_SIDE)),
        }
        solve(&Case::new(case.side(), apples, turns).expect("a plant keeps within the limits"))
    }

    /// `black_box` keeps the compiler from seeing that the work is useless.
    fn never_return(self, hoard: &mut Vec<u8>) {
        while black_box(true) {
            match self {
                Self::EndlessAllocation => black_box(&mut *hoard).extend([1; 4096]),
                Self::StackOverflow => self.never_return(hoard),
                _ => {}
            }
        }
    }
}
