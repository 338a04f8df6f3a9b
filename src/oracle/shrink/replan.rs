//! Which new endings and approaches to try on a large game.
//!
//! An ending brings the moment at which a fault strikes close to the end of the game. The last
//! moves, called the finale here, then hold both the fault and what shows it. An approach keeps the
//! finale and replaces all that came before.

use std::collections::BTreeSet;

use super::approach::{Approach, Way};
use super::ending::Ending;
use super::halving::halvings;
use super::pass::{Edit, edit};
use super::route::Route;
use crate::oracle::game::case::{Cell, MAX_SIDE, MAX_TURNS, MIN_SIDE};
use crate::oracle::game::facts::GameFacts;
use crate::oracle::game::size::size;

/// A smaller game has no start or end that is worth replacing.
pub(super) fn is_large(facts: &GameFacts<'_>) -> bool {
    size(&facts.case) >= 20
}

/// The seconds of each meal, and of each first move after a turn.
fn events(facts: &GameFacts<'_>) -> Vec<usize> {
    let frames = facts.frames();
    (1..frames.len())
        .filter(|&second| frames[second].ate || frames[second - 1].turned.is_some())
        .collect()
}

/// Each way to end the game after one of its last few events, turns or seconds.
pub(super) fn endings(facts: &GameFacts<'_>) -> Vec<Edit> {
    const EVENTS: usize = 8;
    const TURNS: usize = 3;
    const SECONDS: usize = 5;
    const WAYS: usize = 4;
    if !is_large(facts) {
        return Vec::new();
    }
    let survived = || (1..facts.answer() as usize).rev();
    let mut ends = Vec::from_iter(events(facts).into_iter().rev().take(EVENTS));
    ends.extend(
        survived().filter(|second| facts.frames()[second - 1].turned.is_some()).take(TURNS),
    );
    ends.extend(survived().take(SECONDS));
    let mut edits = Vec::new();
    for seconds in ends {
        for ending in Ending::ALL {
            for way in 0..WAYS {
                edits.extend([false, true].map(|keeps| ending_after(seconds, ending, way, keeps)));
            }
        }
    }
    edits
}

/// A fault may need an apple that was only eaten later, so those apples may stay on the board.
fn ending_after(seconds: usize, ending: Ending, way: usize, keeps_later_apples: bool) -> Edit {
    edit(move |facts| {
        let mut route = Route::new(facts);
        if keeps_later_apples {
            route.leave_apples_from(seconds);
        }
        route.cut(seconds..route.seconds());
        ending.after(&route).nth(way)
    })
}

/// The moves after a second, and the state in which they start.
#[derive(Clone, Copy)]
struct Finale {
    second: usize,
    cell: Cell,
    meals: usize,
    turns: usize,
}

impl Finale {
    fn after(facts: &GameFacts<'_>, second: usize) -> Self {
        let frame = facts.frames()[second];
        Self {
            second,
            cell: frame.head,
            meals: frame.length - 1,
            turns: facts.turns_before(second),
        }
    }

    /// On the smallest board that holds the new game.
    fn reached_by(self, way: Way) -> Edit {
        self.reached_on(None, way)
    }

    fn reached_on(self, side: Option<u8>, way: Way) -> Edit {
        let approach = Approach { replaced: self.second, way, meals: self.meals, side };
        edit(move |facts| approach.apply(&Route::new(facts)))
    }

    /// The fewest seconds in which the snake can grow to its length.
    fn earliest_second(self) -> usize {
        self.meals.max(1)
    }

    /// The sides of the squares on which laps of `seconds` leave the snake room. Those that add
    /// least to the size come first.
    fn squares(self, seconds: usize) -> Vec<u8> {
        let turns = |side: u8| seconds / usize::from(side - 1);
        let fits = |&side: &u8| 4 * usize::from(side - 1) > self.meals && turns(side) <= MAX_TURNS;
        let mut sides: Vec<u8> = (MIN_SIDE..=MAX_SIDE).filter(fits).collect();
        sides.sort_by_key(|&side| usize::from(side) + turns(side));
        sides
    }

    /// After laps of `seconds`, round the best `count` squares.
    fn after_laps(self, seconds: usize, count: usize) -> impl Iterator<Item = Edit> {
        let squares = self.squares(seconds).into_iter().take(count);
        squares.map(move |side| self.reached_by(Way::Laps { side, seconds }))
    }
}

/// Where a finale may start, shortest first: near the end, before the last events, or before the
/// loop that ends the game.
fn finales(facts: &GameFacts<'_>) -> Vec<Finale> {
    if !is_large(facts) {
        return Vec::new();
    }
    let answer = facts.answer() as usize;
    let near_the_end = [1, 2, 3, 5].map(|moves| answer.saturating_sub(moves));
    let last_events =
        events(facts).into_iter().rev().take(4).map(|second| second.saturating_sub(2));
    let hit = facts.hit_place().map(|place| answer - place);
    let missed = facts.near_misses().last().map(|miss| miss.second - miss.before.length - 1);
    let loop_start = hit.or(missed).map(|second| second.saturating_sub(1));
    let seconds: BTreeSet<usize> =
        near_the_end.into_iter().chain(last_events).chain(loop_start).collect();
    seconds
        .into_iter()
        .rev()
        .filter(|&second| second > 0)
        .map(|second| Finale::after(facts, second))
        .collect()
}

/// The finale after laps that keep its length, and perhaps its second or its count of turns. Each square ends them on another
/// heading and beside other walls.
pub(super) fn laps(facts: &GameFacts<'_>) -> Vec<Edit> {
    const SQUARES: usize = 8;
    let mut edits = Vec::new();
    for finale in finales(facts) {
        let seconds = finale.earliest_second();
        edits.extend(finale.after_laps(seconds, SQUARES));
        edits.extend(finale.after_laps(finale.second, SQUARES));
        // The smallest square makes its turns soonest. Leaving it may take a few of them.
        let side = (finale.meals / 4 + 2) as u8;
        for turns in finale.turns.saturating_sub(2)..=finale.turns + 1 {
            let seconds = turns * usize::from(side - 1);
            edits.push(finale.reached_by(Way::Laps { side, seconds }));
        }
        // With a second to spare, the snake has its length before it enters the last cell.
        for side in finale.squares(seconds) {
            let ways = [seconds, seconds + 1].map(|seconds| Way::Laps { side, seconds });
            edits.extend(ways.map(|way| finale.reached_on(Some(side), way)));
        }
    }
    edits
}

/// The finale at an earlier second.
pub(super) fn sooner(facts: &GameFacts<'_>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for finale in finales(facts) {
        let earlier = reductions(finale.second).map(|less| finale.second - less);
        for seconds in earlier.filter(|&seconds| seconds >= finale.earliest_second()) {
            edits.extend(finale.after_laps(seconds, 2));
        }
    }
    edits
}

/// The finale on a cell nearer to the start, or nearer to the diagonal, where a smaller board holds it.
pub(super) fn nearer(facts: &GameFacts<'_>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for finale in finales(facts) {
        let Cell { row, column } = finale.cell;
        let less = |line: u8| reductions(line.into()).map(|less| less as u8);
        let mut cells: Vec<Cell> = Vec::new();
        cells.extend(less(row.min(column)).map(|by| Cell::new(row - by, column - by)));
        cells.extend(less(row).map(|by| Cell::new(row - by, column)));
        cells.extend(less(column).map(|by| Cell::new(row, column - by)));
        for by in halvings((row.abs_diff(column) / 2).into()).map(|by| by as u8) {
            cells.push(if row > column {
                Cell::new(row - by, column + by)
            } else {
                Cell::new(row + by, column - by)
            });
        }
        edits.extend(cells.into_iter().map(|to| finale.reached_by(Way::Shortcut { to })));
    }
    edits
}

/// What to take away from a number of a finale, most first, leaving at least 1.
///
/// Halves find a threshold. A fault that recurs, as when a buffer wraps, needs a whole number of
/// periods taken away. The period is a round number, or divides a number in the finale's first moves.
fn reductions(number: usize) -> impl Iterator<Item = usize> {
    const FIRST_MOVES: usize = 3;
    let round = (1..=13).map(|power| 1 << power).chain([10, 100, 1000]);
    let divisors = (2..number)
        .filter(|period| (1..=FIRST_MOVES).any(|moves| (number + moves).is_multiple_of(*period)));
    let whole_periods =
        round.chain(divisors).map(|period| number.saturating_sub(1) / period * period);
    let all: BTreeSet<usize> = halvings(number / 2).chain(whole_periods).collect();
    all.into_iter().rev().filter(|&less| less > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_lowered_by_halves_and_by_whole_periods() {
        let lowered = |number| Vec::from_iter(reductions(number).map(|less| number - less));
        assert_eq!(lowered(9), [1, 3, 4, 5, 7, 8]);
        // Two seconds before the third multiple of 333, and of 1,024.
        assert!(lowered(997).contains(&331) && lowered(3_070).contains(&1_022));
        assert_eq!((lowered(0), lowered(1)), (vec![], vec![]));
    }

    #[test]
    fn a_finale_starts_near_the_end_or_before_the_last_loop() {
        let ring = "12/11/1 7/1 8/1 9/1 10/2 10/3 10/4 10/4 9/4 8/4 7/3 7/3/9 D/12 D/15 D";
        let case = ring.parse().unwrap();
        let seconds =
            Vec::from_iter(finales(&GameFacts::new(&case)).iter().map(|finale| finale.second));
        assert_eq!(seconds, [17, 16, 15, 14, 13, 12, 11, 5]);
    }

    #[test]
    fn an_earlier_ending_may_keep_an_apple_that_was_eaten_later() {
        let case = "30/1/3 3/2/29 D/31 D".parse().unwrap();
        let facts = GameFacts::new(&case);
        let wanted = "30/1/3 3/2/29 D/30 L".parse().ok();
        assert!(endings(&facts).iter().any(|edit| edit(&facts) == wanted));
    }

    #[test]
    fn squares_fit_the_snake_and_the_cheapest_comes_first() {
        let finale = |meals| Finale { second: 1, cell: Cell::START, meals, turns: 0 };
        assert_eq!(finale(0).squares(100)[0], 9);
        assert_eq!(finale(80).squares(100)[0], 22);
        assert_eq!(finale(0).squares(9_999), [0_u8; 0]);
    }
}
