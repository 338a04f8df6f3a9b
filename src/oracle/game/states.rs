//! The right game, second by second.

use crate::oracle::game::case::{Case, Cell};
use crate::oracle::game::replay::Replay;

/// The game at the end of one second.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    second: u32,
    body: Vec<Cell>,
    apples: Vec<Cell>,
}

impl State {
    /// The start is second 0.
    pub fn second(&self) -> u32 {
        self.second
    }

    /// The snake's cells, head first.
    pub fn body(&self) -> &[Cell] {
        &self.body
    }

    /// The apples that are left, in the order of the input.
    pub fn apples(&self) -> &[Cell] {
        &self.apples
    }
}

/// The start, and each second that the snake survives. There are as many as the answer.
///
/// ```
/// use snake_oracle::{Case, Cell, answer, states};
///
/// let case: Case = "3/1/1 2/1/2 D".parse()?;
/// let lengths: Vec<_> = states(&case).map(|state| state.body().len()).collect();
/// assert_eq!(lengths, [1, 2, 2, 2, 2]);
///
/// let last = states(&case).last().unwrap();
/// assert_eq!(last.second() + 1, answer(&case));
/// assert_eq!(last.body(), [Cell::new(3, 3), Cell::new(2, 3)]);
/// assert!(last.apples().is_empty());
/// # Ok::<(), snake_oracle::ParseError>(())
/// ```
pub fn states(case: &Case) -> impl ExactSizeIterator<Item = State> + use<> {
    let frames = Replay::right(case).frames;
    let mut apples = case.apples().to_vec();
    (0..frames.len()).map(move |second| {
        let frame = &frames[second];
        apples.retain(|&apple| apple != frame.head);
        let body =
            frames[..=second].iter().rev().take(frame.length).map(|laid| laid.head).collect();
        State { second: second as u32, body, apples: apples.clone() }
    })
}
