//! Leads to the same last moves by a shorter way.
//!
//! A fault that needs a large game usually needs one large number: a second, a cell, a length or
//! a count of turns. Cutting pieces out of the route changes them all at once. These edits keep the
//! one that matters. Laps of the rim keep the second or the turns, a shortcut keeps the cell, and
//! both keep the length.

use super::route::Route;
use crate::oracle::game::board::Heading;
use crate::oracle::game::case::{Case, Cell, Rotation};

#[derive(Clone, Debug)]
pub(super) struct Approach {
    /// How many of the first moves to replace.
    pub replaced: usize,
    pub way: Way,
    /// How many apples are eaten by the end of the new moves.
    pub meals: usize,
    /// The new board, whose walls may end the game early. With `None`, the smallest that holds it all.
    pub side: Option<u8>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Way {
    /// From the start, round a square. The moves that follow keep their turns.
    Laps { side: u8, seconds: usize },
    /// To a cell, by the shortest path that fits. The moves that follow keep their headings, so they
    /// are shifted if they started on another cell.
    Shortcut { to: Cell },
}

/// Turns that may end the laps, one a second. They take the head off the rim, to cells that can
/// still hold an apple and have room for a loop.
const EXITS: [&[Option<Rotation>]; 7] = {
    let (left, right) = (Some(Rotation::Left), Some(Rotation::Right));
    [&[], &[right], &[left], &[right, None], &[right, left], &[right, right], &[right, None, left]]
};

/// No more paths than this are tried, since the others are longer and no likelier to fit.
const MOST_PATHS: usize = 12;

impl Approach {
    pub fn apply(&self, route: &Route) -> Option<Case> {
        match self.way {
            Way::Laps { side, seconds } => EXITS.iter().find_map(|exit| {
                let laps = laps(side, seconds, exit)?;
                let mut route = route.clone();
                route.turn_from(self.replaced, *laps.last()?);
                self.follow(route, laps)
            }),
            Way::Shortcut { to } => {
                let mut paths = paths(to);
                paths.retain(|path| route.can_replace(self.replaced, path));
                paths.into_iter().take(MOST_PATHS).find_map(|path| self.follow(route.clone(), path))
            }
        }
    }

    fn follow(&self, mut route: Route, headings: Vec<Heading>) -> Option<Case> {
        route.replace(self.replaced, headings, self.meals);
        route.side = self.side.or_else(|| route.reach())?;
        route.stop_at_a_wall();
        route.finish()
    }
}

/// `seconds` moves clockwise round a square, of which the last make the turns of `exit`.
fn laps(side: u8, seconds: usize, exit: &[Option<Rotation>]) -> Option<Vec<Heading>> {
    let along_the_rim = |second| Heading::ALL[second / usize::from(side - 1) % 4];
    let mut moves: Vec<Heading> =
        (0..seconds.checked_sub(exit.len())?).map(along_the_rim).collect();
    for &rotation in exit {
        moves.push(moves.last()?.after(rotation));
    }
    Some(moves)
}

/// Paths from the start of two straight runs, with perhaps one more move at either end. The cheapest come first.
fn paths(to: Cell) -> Vec<Vec<Heading>> {
    let extra_moves = || [None].into_iter().chain(Heading::ALL.map(Some));
    let mut paths = Vec::new();
    for first in extra_moves() {
        for last in extra_moves() {
            let start = first.map_or(Cell::START, |heading| heading.step(Cell::START));
            let end = last.map_or(to, |heading| heading.reversed().step(to));
            let across = if end.column < start.column { Heading::Left } else { Heading::Right };
            let along = if end.row < start.row { Heading::Up } else { Heading::Down };
            let across = vec![across; start.column.abs_diff(end.column).into()];
            let along = vec![along; start.row.abs_diff(end.row).into()];
            for (one, other) in [(&across, &along), (&along, &across)] {
                let path = [first.as_slice(), one, other, last.as_slice()].concat();
                if !paths.contains(&path) {
                    paths.push(path);
                }
            }
        }
    }
    let turns = |path: &[Heading]| path.windows(2).filter(|pair| pair[0] != pair[1]).count();
    paths.sort_by_cached_key(|path| path.len() + turns(path));
    paths
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::game::facts::GameFacts;

    fn approached(game: &str, seconds: usize, way: Way, meals: usize) -> Option<String> {
        let case = game.parse().unwrap();
        let approach = Approach { replaced: seconds, way, meals, side: None };
        approach.apply(&Route::new(&GameFacts::new(&case))).map(|case| format!("{case:?}"))
    }

    #[test]
    fn laps_keep_the_second_and_the_last_turn() {
        let laps = Way::Laps { side: 4, seconds: 11 };
        assert_eq!(approached("20/0/1/11 L", 11, laps, 0).unwrap(), "4/0/4/3 D/6 D/9 D/11 L");
    }

    #[test]
    fn laps_leave_the_rim_for_a_meal() {
        let laps = Way::Laps { side: 5, seconds: 18 };
        let game = approached("20/1/1 20/1/19 L", 18, laps, 0).unwrap();
        assert_eq!(game, "5/1/3 2/6/4 D/8 D/12 D/16 D/17 D/19 L");
    }

    #[test]
    fn a_shortcut_keeps_the_cell_and_the_length() {
        let shortcut = Way::Shortcut { to: Cell::new(3, 3) };
        let detour = "9/2/1 9/2 9/3/8 D/10 D/16 D";
        assert_eq!(approached(detour, 16, shortcut, 2).unwrap(), "3/2/1 2/2 2/3/1 D/3 L/4 L");
    }
}
