//! The passes that change a game in one place. Each lists its edits, boldest first.

use std::ops::Range;

use super::halving::{chunks, halvings};
use super::pass::{Edit, edit};
use super::replan::is_large;
use super::ring::ring;
use super::route::{Route, case_of};
use crate::oracle::game::case::{Case, Cell, MIN_SIDE, Rotation, Turn};
use crate::oracle::game::facts::GameFacts;

/// An edit to the input as it is written: the side, the apples and the turns.
fn rewrite(
    change: impl Fn(&mut u8, &mut Vec<Cell>, &mut Vec<Turn>) + Send + Sync + 'static,
) -> Edit {
    edit(move |GameFacts { case, .. }| {
        let (mut side, mut apples, mut turns) =
            (case.side(), case.apples().to_vec(), case.turns().to_vec());
        change(&mut side, &mut apples, &mut turns);
        case_of(side, apples, turns)
    })
}

/// Whether the snake hits itself, and whether it does that or just misses. Only then does its length show.
pub(super) fn contact(facts: &GameFacts<'_>) -> (bool, bool) {
    let hits_itself = facts.hit_place().is_some();
    (hits_itself, hits_itself || facts.growth_shows_after(0))
}

/// An edit to the moves, after which the turns and apples are laid out again.
fn reroute(change: impl Fn(&mut Route) + Send + Sync + 'static) -> Edit {
    edit(move |facts| {
        let mut route = Route::new(facts);
        change(&mut route);
        // Most reroutes lose the hit or the near miss that shows a fault, and are not worth a run.
        route.to_case().filter(|case| contact(&GameFacts::new(case)) == contact(facts))
    })
}

/// One rectangle from the start, with the snake as long as before: the smallest way to meet itself.
pub(super) fn rings(facts: &GameFacts<'_>) -> Vec<Edit> {
    let near_miss = facts.growth_shows_after(0).then(|| (facts.length() + 1).next_multiple_of(2));
    let Some(perimeter) = facts.hit_place().or(near_miss) else {
        return Vec::new();
    };
    let ring =
        |side, moves, rotation| edit(move |facts| ring(side, moves, facts.length(), rotation));
    let wide = |perimeter: usize| [perimeter / 4, perimeter.div_ceil(4)];
    // A loop of any length may be the one that shows the fault, so every shorter one is tried too.
    let shortest = if is_large(facts) { 4 } else { perimeter };
    let mut edits = Vec::new();
    for perimeter in (shortest..perimeter).step_by(2).chain([perimeter]) {
        edits.extend(Rotation::BOTH.map(|rotation| ring(None, wide(perimeter), rotation)));
    }
    let [height, width] = wide(perimeter);
    edits.push(ring(None, [width, height], Rotation::Right));
    edits.push(ring(Some(facts.case.side()), [height, width], Rotation::Right));
    edits.push(edit(tightest_ring_among_the_apples));
    edits
}

/// For a fault that needs many apples to be listed, but few to be eaten.
fn tightest_ring_among_the_apples(facts: &GameFacts<'_>) -> Option<Case> {
    let (side, listed) = (facts.case.side(), facts.case.apples());
    let ring = ring(Some(side), [1, 1], facts.length(), Rotation::Right)?;
    let spare = listed.iter().filter(|apple| !ring.apples().contains(apple));
    let apples = ring.apples().iter().chain(spare).take(listed.len());
    case_of(side, apples.copied().collect(), ring.turns().to_vec())
}

pub(super) fn drop_turns(facts: &GameFacts<'_>) -> Vec<Edit> {
    // A turn that is made cannot go without derailing the rest, unless the rest goes too.
    let count = facts.case.turns().len();
    let made = facts.turns_before(facts.answer() as usize);
    let suffixes = halvings(count).map(|size| count - size..count);
    let unused = chunks(count - made).map(|range| made + range.start..made + range.end);
    let dropping =
        |range: Range<usize>| rewrite(move |_, _, turns| drop(turns.drain(range.clone())));
    // Some faults need no game at all, and this turn leads into the top wall.
    let dying_at_once = rewrite(|_, _, turns| turns[0] = Turn::new(1, Rotation::Left));
    suffixes.chain(unused).map(dropping).chain([dying_at_once]).collect()
}

pub(super) fn drop_apples(facts: &GameFacts<'_>) -> Vec<Edit> {
    let dropping =
        |range: Range<usize>| rewrite(move |_, apples, _| drop(apples.drain(range.clone())));
    chunks(facts.case.apples().len()).map(dropping).collect()
}

/// A smaller board. Apples that fall off it are lost, or else moved to the first free cells.
pub(super) fn side(facts: &GameFacts<'_>) -> Vec<Edit> {
    let side = facts.case.side();
    let reach = facts.frames().iter().map(|frame| frame.head.row.max(frame.head.column)).max();
    let sides =
        reach.into_iter().chain(halvings((side - MIN_SIDE).into()).map(|less| side - less as u8));
    let narrowing = |smaller: u8, keeps_apples: bool| {
        rewrite(move |side, apples, _| {
            let free = Vec::from_iter(Cell::all(smaller).skip(1).filter(|it| !apples.contains(it)));
            let count = apples.len();
            *side = smaller;
            apples.retain(|apple| apple.is_on_board(smaller));
            if keeps_apples {
                apples.extend(free.into_iter().take(count - apples.len()));
            }
        })
    };
    // On a smaller board, the right and the wrong game may meet a wall in the same second.
    let turning_the_other_way = rewrite(|side, _, turns| {
        *side -= 1;
        let last = turns.last_mut().expect("a case has a turn");
        last.rotation = last.rotation.opposite();
    });
    let narrowings = sides.flat_map(|side| [narrowing(side, false), narrowing(side, true)]);
    narrowings.chain([turning_the_other_way]).collect()
}

/// Takes rows or columns out of the game, and perhaps out of the board.
pub(super) fn collapse(facts: &GameFacts<'_>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for rows in [false, true] {
        for lines in gaps(facts, rows) {
            edits.extend([true, false].map(|narrows| collapsing(rows, lines.clone(), narrows)));
        }
    }
    edits
}

/// The lines worth taking out. Between two on which the snake turns, any are as good as the others.
fn gaps(facts: &GameFacts<'_>, rows: bool) -> Vec<Range<u8>> {
    let corners = facts.frames().iter().filter(|frame| frame.turned.is_some()).map(|it| it.head);
    let cells = corners.chain([Cell::START, facts.last().head]);
    let mut stops = Vec::from_iter(cells.map(|cell| if rows { cell.row } else { cell.column }));
    stops.sort_unstable();
    stops.dedup();
    let mut gaps = Vec::new();
    for pair in stops.windows(2).rev() {
        gaps.extend(halvings((pair[1] - pair[0]).into()).map(|size| pair[0]..pair[0] + size as u8));
    }
    gaps
}

fn collapsing(rows: bool, lines: Range<u8>, narrows: bool) -> Edit {
    reroute(move |route| {
        if narrows {
            route.side = (route.side - (lines.end - lines.start)).max(MIN_SIDE);
        }
        route.collapse(rows, lines.clone());
    })
}

/// Takes seconds out of the route: its start, whole straight runs, or part of one.
pub(super) fn cut(facts: &GameFacts<'_>) -> Vec<Edit> {
    let bends = facts.bends();
    let runs = bends.len() - 1;
    let prefixes = (1..runs).rev().map(|end| 0..bends[end]);
    let whole_runs = chunks(runs).map(|range| bends[range.start]..bends[range.end]);
    let few_runs = [4, 2]
        .into_iter()
        .flat_map(|count| bends.windows(count + 1).map(move |at| at[0]..at[count]));
    let parts =
        bends.windows(2).flat_map(|at| halvings(at[1] - at[0] - 1).map(|size| at[0]..at[0] + size));
    prefixes.chain(whole_runs).chain(few_runs).chain(parts).map(cutting).collect()
}

fn cutting(seconds: Range<usize>) -> Edit {
    reroute(move |route| route.cut(seconds.clone()))
}

/// Lists a turn that is never made at an earlier second.
pub(super) fn retime(facts: &GameFacts<'_>) -> Vec<Edit> {
    let turns = facts.case.turns();
    let mut edits = Vec::new();
    for index in facts.turns_before(facts.answer() as usize)..turns.len() {
        let floor = turns[..index].last().map_or(0, |before| before.second + 1).max(facts.answer());
        for less in halvings((turns[index].second - floor) as usize) {
            edits.push(rewrite(move |_, _, turns| turns[index].second -= less as u32));
        }
    }
    edits
}

/// Moves an apple nearer to the start. An eaten one stays on the path, and an uneaten one off it.
pub(super) fn move_apples(facts: &GameFacts<'_>) -> Vec<Edit> {
    let apples = facts.case.apples();
    let mut free = Vec::from_iter(Cell::all(facts.case.side()).skip(1));
    free.retain(|cell| !apples.contains(cell));
    free.sort_by_key(|cell| cell.row + cell.column);
    let is_on_path = |cell: &Cell| facts.frames().iter().any(|frame| frame.head == *cell);
    let lowest =
        [false, true].map(|on_path| free.iter().copied().find(|cell| is_on_path(cell) == on_path));
    let moving = |index: usize| {
        let to = lowest[usize::from(is_on_path(&apples[index]))]?;
        Some(rewrite(move |_, apples, _| apples[index] = to))
    };
    (0..apples.len()).filter_map(moving).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The distinct cases that `edits` lead to, other than the start.
    fn results(start: &str, edits: impl FnOnce(&GameFacts<'_>) -> Vec<Edit>) -> Vec<String> {
        let case: Case = start.parse().unwrap();
        let facts = GameFacts::new(&case);
        let mut results = Vec::new();
        for edited in
            edits(&facts).iter().filter_map(|edit| edit(&facts)).filter(|edited| *edited != case)
        {
            let text = edited.to_string().trim().replace('\n', "/");
            if !results.contains(&text) {
                results.push(text);
            }
        }
        results
    }

    fn rerouted(start: &str, edit: Edit) -> Vec<String> {
        results(start, |_| vec![edit])
    }

    #[test]
    fn a_smaller_board_loses_apples_or_moves_them() {
        assert_eq!(
            results("6/1/6 6/1/2 L", side),
            [
                "3/0/1/2 L",
                "3/1/1 2/1/2 L",
                "2/0/1/2 L",
                "2/1/1 2/1/2 L",
                "4/0/1/2 L",
                "4/1/1 2/1/2 L",
                "5/0/1/2 L",
                "5/1/1 2/1/2 L"
            ]
        );
    }

    #[test]
    fn turns_go_from_the_end_or_from_among_the_unused() {
        assert_eq!(
            results("3/0/4/1 D/2 D/4 L/9 L", drop_turns),
            [
                "3/0/1/3 D",
                "3/0/2/1 D/2 D",
                "3/0/3/1 D/2 D/4 L",
                "3/0/3/1 D/2 D/9 L",
                "3/0/4/1 L/2 D/4 L/9 L"
            ]
        );
    }

    #[test]
    fn collapsing_shifts_turns_and_apples_together() {
        let wall = "9/2/3 7/9 9/2/6 D/10 D";
        assert_eq!(rerouted(wall, collapsing(false, 2..5, false)), ["9/2/3 4/9 6/2/3 D/7 D"]);
        assert_eq!(rerouted(wall, collapsing(true, 3..5, true)), ["7/1/3 7/2/6 D/8 D"]);
        // The loop loses two cells, so the snake must too.
        let ring = "4/5/1 2/1 3/2 3/2 2/2 1/3/2 D/3 D/5 D";
        assert_eq!(
            rerouted(ring, collapsing(false, 1..2, true)),
            ["3/3/1 2/2 2/2 1/3/1 D/2 D/3 D"]
        );
        let tall = "4/3/3 2/3 1/2 1/3/1 D/3 D/4 D";
        assert_eq!(rerouted(tall, collapsing(true, 2..3, false)), ["4/1/2 1/3/1 D/2 D/3 D"]);
    }

    #[test]
    fn each_straight_run_is_shortened_by_halves() {
        let in_row_1 = |results: Vec<String>| {
            Vec::from_iter(results.into_iter().filter(|text| text.ends_with('L')))
        };
        let start = "9/0/1/6 L";
        assert_eq!(
            in_row_1(results(start, collapse)),
            ["6/0/1/3 L", "9/0/1/3 L", "8/0/1/5 L", "9/0/1/5 L"]
        );
        assert_eq!(in_row_1(results(start, cut)), ["9/0/1/1 L", "9/0/1/4 L", "9/0/1/5 L"]);
    }

    #[test]
    fn a_tighter_loop_keeps_its_hit_or_its_near_miss() {
        let collapse = || collapsing(true, 1..2, false);
        let hit = "4/6/1 2/1 3/2 3/3 3/3 2/2 2/3/2 D/4 D/5 D";
        assert_eq!(rerouted(hit, collapse()), ["4/4/1 2/1 3/2 3/2 2/3/2 D/3 D/4 D"]);
        let near_miss = "4/4/1 2/1 3/3 3/3 2/3/2 D/4 D/5 D";
        assert_eq!(rerouted(near_miss, collapse()), ["4/2/2 3/2 2/3/2 D/3 D/4 D"]);
    }

    #[test]
    fn a_reroute_that_loses_the_near_miss_is_not_offered() {
        assert_eq!(rerouted("3/2/1 2/1 3/3/2 D/3 D/4 D", cutting(2..6)), [""; 0]);
    }

    #[test]
    fn what_follows_a_cut_keeps_its_headings() {
        let start = "5/1/2 3/3/1 D/2 L/4 L";
        assert_eq!(rerouted(start, cutting(0..2)), ["5/1/1 2/1/2 L"]);
    }

    #[test]
    fn rings_are_sized_to_the_game() {
        assert_eq!(
            results("9/2/1 2/1 3/3/2 D/3 D/4 D", rings),
            [
                "2/2/1 2/2 2/3/1 D/2 D/3 D",
                "3/2/1 2/2 2/4/1 D/2 L/3 L/4 L",
                "9/2/1 2/2 2/3/1 D/2 D/3 D"
            ]
        );
        let from_a_large_game = results("9/4/1 2/1 3/3 3/3 2/3/2 D/4 D/5 D", rings);
        assert_eq!(from_a_large_game[0], "2/3/1 2/2 2/2 1/3/1 D/2 D/3 D");
        assert_eq!(from_a_large_game[2], "3/4/1 2/1 3/2 3/2 2/3/2 D/3 D/5 D");
    }

    #[test]
    fn the_tightest_ring_may_keep_the_count_of_apples() {
        let rings = results("9/5/1 2/1 3/3 3/3 2/9 9/3/2 D/4 D/5 D", rings);
        assert_eq!(rings.last().unwrap(), "9/5/1 2/2 2/2 1/1 3/3 3/3/1 D/2 D/3 D");
    }

    #[test]
    fn a_ring_for_a_near_miss_is_longer_than_the_snake() {
        let grows_to_four_after_a_near_miss = "3/3/1 2/2 2/1 3/4/1 D/2 D/3 D/4 D";
        assert_eq!(
            results(grows_to_four_after_a_near_miss, rings),
            [
                "3/3/1 2/1 3/2 3/3/2 D/3 D/5 D",
                "4/3/1 2/2 2/2 3/4/1 D/2 L/4 L/5 L",
                "3/3/1 2/2 2/3 2/3/1 D/3 D/4 D",
                "3/3/1 2/2 2/2 1/3/1 D/2 D/3 D"
            ]
        );
    }

    #[test]
    fn only_lines_between_two_turns_are_collapsed() {
        let case = "9/0/2/2 D/3 L".parse().unwrap();
        assert_eq!(gaps(&GameFacts::new(&case), false), [3..9, 3..6, 3..4, 1..3, 1..2]);
    }

    #[test]
    fn numbers_are_lowered_without_changing_the_game() {
        assert_eq!(
            results("3/0/2/1 L/6 D", retime),
            ["3/0/2/1 L/2 D", "3/0/2/1 L/4 D", "3/0/2/1 L/5 D"]
        );
        assert_eq!(results("3/0/2/3 L/6 D", retime), ["3/0/2/3 L/4 D", "3/0/2/3 L/5 D"]);
        assert_eq!(
            results("3/2/1 3/3 3/1/2 L", move_apples),
            ["3/2/1 2/3 3/1/2 L", "3/2/1 3/2 1/1/2 L"]
        );
    }
}
