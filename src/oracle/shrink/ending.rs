//! Ends a game sooner, in a way that still shows a fault that has already struck.
//!
//! A wrong position shows at a wall. A wrong length shows only when the head meets the tail, or
//! just misses it, so those endings close a loop that is exact to the cell.

use super::route::Route;
use crate::oracle::game::board::Heading;
use crate::oracle::game::case::{Case, Rotation};

#[derive(Clone, Copy, Debug)]
pub(super) enum Ending {
    /// One move, after this turn if any, and then to the nearest wall. If it meets the track,
    /// the snake may also be given just the length to hit its tail there, or to miss it.
    Step(Option<Rotation>),
    /// A loop that ends on the tail, or just behind it. The snake keeps its length, or else only
    /// its last meals, which makes the loop the tightest.
    Loop { keeps_length: bool, hits: bool },
}

/// The cells in the tightest loop.
const TIGHTEST: usize = 4;

impl Ending {
    pub const ALL: [Self; 7] = [
        Self::Loop { keeps_length: false, hits: true },
        Self::Loop { keeps_length: false, hits: false },
        Self::Step(Some(Rotation::Left)),
        Self::Step(Some(Rotation::Right)),
        Self::Step(None),
        Self::Loop { keeps_length: true, hits: true },
        Self::Loop { keeps_length: true, hits: false },
    ];

    /// The ways to end `route`, whose snake is still alive, simplest first.
    pub fn after(self, route: &Route) -> Box<dyn Iterator<Item = Case> + '_> {
        let length = route.meals() + 1;
        match self {
            Self::Step(rotation) => {
                Box::new([None, Some(0), Some(-1)].into_iter().filter_map(move |overlap| {
                    let mut ended = route.clone();
                    ended.extend([route.last_heading().after(rotation)]);
                    ended.set_last_overlap(overlap);
                    ended.finish()
                }))
            }
            Self::Loop { keeps_length, hits } => {
                let gap = usize::from(!hits);
                let needed = if keeps_length { (length + gap).next_multiple_of(2) } else { 0 };
                Box::new(loops(route, needed.max(TIGHTEST), -(gap as isize)))
            }
        }
    }
}

/// The route with each rectangle of `perimeter` cells for which there is room, at once or after one
/// more move.
fn loops(route: &Route, perimeter: usize, overlap: isize) -> impl Iterator<Item = Case> {
    let mut plans = Vec::new();
    let heading = route.last_heading();
    for lead in [None].into_iter().chain(heading.options().map(Some)) {
        // The last straight run can serve as one side, which saves going along it again.
        let first = lead.unwrap_or(heading);
        let run = usize::from(lead.is_some()) + if first == heading { route.last_run() } else { 0 };
        let mut widths = vec![run.clamp(1, perimeter / 2 - 1), perimeter / 4];
        widths.dedup();
        for width in widths {
            let height = perimeter / 2 - width;
            let sides = [width.saturating_sub(run), height, width, height];
            plans.extend(Rotation::BOTH.map(|rotation| (lead, round(first, rotation, sides))));
        }
    }
    plans.into_iter().filter_map(move |(lead, rectangle)| {
        let mut closed = route.clone();
        closed.extend(lead.into_iter().chain(rectangle));
        closed.set_last_overlap(Some(overlap));
        closed.finish()
    })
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
        let mut route = Route::new(&GameFacts::new(&case));
        route.cut(seconds..route.seconds());
        ending.after(&route).next().map(|case| format!("{case:?}"))
    }

    #[test]
    fn a_wall_ending_takes_the_nearest_wall() {
        assert_eq!(ended(Ending::Step(Some(Rotation::Left)), 2).unwrap(), "20/1/1 3/1/2 L");
        assert_eq!(
            ended(Ending::Step(Some(Rotation::Right)), 6).unwrap(),
            "20/5/1 3/1 4/1 5/1 6/2 6/3/5 D/6 D/7 D"
        );
    }

    #[test]
    fn one_move_may_close_a_loop_that_is_nearly_there() {
        let hairpin = "20/5/1 2/1 3/1 4/2 4/2 3/2/3 D/4 D".parse().unwrap();
        let mut route = Route::new(&GameFacts::new(&hairpin));
        route.cut(5..route.seconds());
        let on_the_tail = Ending::Step(Some(Rotation::Right)).after(&route).nth(1).unwrap();
        assert_eq!(format!("{on_the_tail:?}"), "20/3/1 4/2 4/2 3/3/3 D/4 D/5 D");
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
