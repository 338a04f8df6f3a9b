//! Ends a game sooner, in a way that still shows a fault that has already struck.
//!
//! A wrong position shows at a wall. A wrong length shows only when the head meets the tail, or
//! just misses it, so those endings close a loop that is exact to the cell.

use super::route::Route;
use crate::oracle::game::board::Heading;
use crate::oracle::game::case::{Case, Rotation};

#[derive(Clone, Copy, Debug)]
pub(super) enum Ending {
    /// One move, after this turn if any, and then to the nearest wall.
    Wall(Option<Rotation>),
    /// The tightest loop, into the body.
    Bite,
    /// A loop that ends on the tail, or just behind it. The snake keeps its length, or else only
    /// its last meals, which makes the loop the tightest.
    Loop { keeps_length: bool, hits: bool },
}

/// The cells in the tightest loop.
const TIGHTEST: usize = 4;

impl Ending {
    pub const ALL: [Self; 8] = [
        Self::Loop { keeps_length: false, hits: true },
        Self::Loop { keeps_length: false, hits: false },
        Self::Wall(Some(Rotation::Left)),
        Self::Wall(Some(Rotation::Right)),
        Self::Wall(None),
        Self::Bite,
        Self::Loop { keeps_length: true, hits: true },
        Self::Loop { keeps_length: true, hits: false },
    ];

    /// Keeps the first `seconds` of `route`, which the snake survives.
    pub fn apply(self, mut route: Route, seconds: usize) -> Option<Case> {
        // A fault may need an apple that is only eaten later. Loops need the room, but a wall does not.
        if let Self::Wall(_) = self {
            route.leave_apples_from(seconds);
        }
        route.cut(seconds..route.seconds());
        let length = route.meals() + 1;
        match self {
            Self::Wall(rotation) => {
                route.extend([route.last_heading().after(rotation)]);
                route.finish()
            }
            Self::Bite if length < TIGHTEST => None,
            Self::Bite => close_a_loop(&route, TIGHTEST, None),
            Self::Loop { keeps_length, hits } => {
                let gap = usize::from(!hits);
                let needed = if keeps_length { (length + gap).next_multiple_of(2) } else { 0 };
                close_a_loop(&route, needed.max(TIGHTEST), Some(-(gap as isize)))
            }
        }
    }
}

/// Adds the first rectangle of `perimeter` cells for which there is room.
fn close_a_loop(route: &Route, perimeter: usize, overlap: Option<isize>) -> Option<Case> {
    let heading = route.last_heading();
    let leads = [None].into_iter().chain(heading.options().map(Some));
    for lead in leads {
        let mut led = route.clone();
        led.extend(lead);
        // The last straight run can serve as one side, which saves going along it again.
        let run = led.last_run().clamp(1, perimeter / 2 - 1);
        for width in [run, perimeter / 4] {
            for rotation in Rotation::BOTH {
                let height = perimeter / 2 - width;
                let sides = [width.saturating_sub(run), height, width, height];
                let mut closed = led.clone();
                closed.extend(round(led.last_heading(), rotation, sides));
                closed.set_last_overlap(overlap);
                if let Some(case) = closed.finish() {
                    return Some(case);
                }
            }
        }
    }
    None
}

/// The moves along four sides, starting towards `first`.
fn round(first: Heading, rotation: Rotation, sides: [usize; 4]) -> Vec<Heading> {
    let headings = std::iter::successors(Some(first), |heading| Some(heading.turned(rotation)));
    headings.zip(sides).flat_map(|(heading, cells)| vec![heading; cells]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::game::facts::GameFacts;

    /// Eats five apples along row 1 and column 6, and runs on to the bottom wall.
    const GAME: &str = "20/5/1 3/1 4/1 5/1 6/2 6/1/5 D";

    fn ended(ending: Ending, seconds: usize) -> Option<String> {
        let case = GAME.parse().unwrap();
        ending.apply(Route::new(&GameFacts::new(&case)), seconds).map(|case| format!("{case:?}"))
    }

    #[test]
    fn a_wall_ending_takes_the_nearest_wall_and_leaves_later_apples() {
        assert_eq!(
            ended(Ending::Wall(Some(Rotation::Left)), 2).unwrap(),
            "20/5/1 3/1 4/1 5/1 6/2 6/1/2 L"
        );
        assert_eq!(
            ended(Ending::Wall(Some(Rotation::Right)), 6).unwrap(),
            "20/5/1 3/1 4/1 5/1 6/2 6/3/5 D/6 D/7 D"
        );
    }

    #[test]
    fn a_bite_needs_a_snake_of_four() {
        assert_eq!(ended(Ending::Bite, 3), None);
        assert_eq!(ended(Ending::Bite, 4).unwrap(), "20/3/1 3/1 4/1 5/3/4 D/5 D/6 D");
    }

    #[test]
    fn the_tightest_loop_keeps_the_last_meals() {
        let tightest = |hits| ended(Ending::Loop { keeps_length: false, hits }, 5).unwrap();
        assert_eq!(tightest(true), "20/3/1 4/1 5/1 6/3/5 D/6 D/7 D");
        assert_eq!(tightest(false), "20/2/1 5/1 6/3/5 D/6 D/7 D");
    }

    #[test]
    fn a_loop_for_the_whole_snake_ends_on_its_tail() {
        let whole = ended(Ending::Loop { keeps_length: true, hits: true }, 6).unwrap();
        assert_eq!(whole, "20/5/1 3/1 4/1 5/1 6/2 6/4/5 D/6 L/8 L/9 L");
    }
}
