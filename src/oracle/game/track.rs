//! Where the head goes, second by second, in a game whose end is known.
//!
//! This follows the turns and looks for no collision, so it decides nothing that an engine does.

use super::board::{Grid, Heading};
use super::case::{Case, Cell, Rotation};

/// A second that the snake survived.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub head: Cell,
    /// The heading for the next second, after any turn.
    pub heading: Heading,
    pub ate: bool,
    pub turned: Option<Rotation>,
    pub length: usize,
    /// The last earlier second at which the head was on this cell.
    pub previous_visit: Option<usize>,
}

impl Frame {
    /// Second 0.
    pub const START: Self = Self {
        head: Cell::START,
        heading: Heading::Right,
        ate: false,
        turned: None,
        length: 1,
        previous_visit: None,
    };
}

/// A frame for each second before `answer`, the second in which the game ends.
pub(super) fn track(case: &Case, answer: u32) -> Vec<Frame> {
    let mut apples: Grid<bool> = Grid::new(case.side());
    case.apples().iter().for_each(|&apple| apples[apple] = true);
    let mut visits: Grid<Option<u16>> = Grid::new(case.side());
    visits[Cell::START] = Some(0);
    let mut turns = case.turns().iter().peekable();

    let mut frame = Frame::START;
    let mut frames = Vec::with_capacity(answer as usize);
    frames.push(frame);
    for second in 1..answer {
        frame.head = frame.heading.step(frame.head);
        frame.previous_visit = visits[frame.head].replace(second as u16).map(usize::from);
        frame.ate = std::mem::take(&mut apples[frame.head]);
        frame.length += usize::from(frame.ate);
        frame.turned = turns.next_if(|turn| turn.second == second).map(|turn| turn.rotation);
        frame.heading = frame.heading.after(frame.turned);
        frames.push(frame);
    }
    frames
}
