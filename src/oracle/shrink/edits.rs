//! Which edits to try on a game, and in what order.

use super::edit::{Edit, Reroute};
use super::halving::{chunks, halvings};
use super::replan;
use crate::oracle::game::case::{Cell, MIN_SIDE, Rotation};
use crate::oracle::game::facts::GameFacts;

/// Lists the edits of one kind for a game, boldest first.
pub(super) type Pass = fn(&GameFacts<'_>) -> Vec<Edit>;

/// A round is tried only when the rounds before it have nothing more to give.
pub(super) const ROUNDS: [&[(&str, Pass)]; 3] = [
    // Few edits, which take most of the size away.
    &[
        ("rings", rings),
        ("drop_turns", drop_turns),
        ("side", side),
        ("collapse", collapse),
        ("drop_apples", drop_apples),
        ("endings", replan::endings),
        ("sooner", replan::sooner),
    ],
    // Many edits, of which few help.
    &[("cut", cut), ("laps", replan::laps), ("nearer", replan::nearer)],
    // These only lower the numbers, which is wasted work until the size is settled.
    &[("retime", retime), ("move_apples", move_apples)],
];

fn side(facts: &GameFacts<'_>) -> Vec<Edit> {
    let side = facts.case.side();
    let reach = facts.frames().iter().map(|frame| frame.head.row.max(frame.head.column)).max();
    let smaller = halvings((side - MIN_SIDE).into()).map(|less| side - less as u8);
    let sides = reach.into_iter().chain(smaller);
    sides
        .flat_map(|side| [false, true].map(|keeps_apples| Edit::Side { side, keeps_apples }))
        .chain([Edit::OtherEnding])
        .collect()
}

fn drop_turns(facts: &GameFacts<'_>) -> Vec<Edit> {
    // A turn that is made cannot go without derailing the rest, unless the rest goes too.
    let count = facts.case.turns().len();
    let made = facts.case.turns().iter().filter(|turn| turn.second < facts.answer()).count();
    let suffixes = halvings(count).map(|size| count - size..count);
    let unused = chunks(count - made).map(|range| made + range.start..made + range.end);
    suffixes.chain(unused).map(Edit::DropTurns).chain([Edit::DieAtOnce]).collect()
}

fn drop_apples(facts: &GameFacts<'_>) -> Vec<Edit> {
    chunks(facts.case.apples().len()).map(Edit::DropApples).collect()
}

fn collapse(facts: &GameFacts<'_>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for rows in [false, true] {
        // Between two lines on which something happens, one gap is as good as another.
        let events =
            facts.frames().iter().filter(|frame| frame.turned.is_some()).map(|frame| frame.head);
        let mut stops: Vec<_> = events
            .chain([Cell::START, facts.last().head])
            .map(|cell| if rows { cell.row } else { cell.column })
            .collect();
        stops.sort_unstable();
        stops.dedup();
        for pair in stops.windows(2).rev() {
            for size in halvings((pair[1] - pair[0]).into()) {
                let lines = pair[0]..pair[0] + size as u8;
                edits.extend([true, false].map(|narrows| Reroute::Collapse {
                    rows,
                    lines: lines.clone(),
                    narrows,
                }));
            }
        }
    }
    edits.into_iter().map(Edit::Reroute).collect()
}

fn cut(facts: &GameFacts<'_>) -> Vec<Edit> {
    let bends = facts.bends();
    let runs = bends.len() - 1;
    let prefixes = (1..runs).rev().map(|end| 0..bends[end]);
    let whole_runs = chunks(runs).map(|range| bends[range.start]..bends[range.end]);
    let few_runs = [4, 2]
        .into_iter()
        .flat_map(|count| bends.windows(count + 1).map(move |at| at[0]..at[count]));
    let parts =
        bends.windows(2).flat_map(|at| halvings(at[1] - at[0] - 1).map(|size| at[0]..at[0] + size));
    prefixes
        .chain(whole_runs)
        .chain(few_runs)
        .chain(parts)
        .flat_map(|seconds| {
            let splice = |mirrored| Reroute::Splice { seconds: seconds.clone(), mirrored };
            [Reroute::Cut(seconds.clone()), splice(false), splice(true)]
        })
        .map(Edit::Reroute)
        .collect()
}

fn rings(facts: &GameFacts<'_>) -> Vec<Edit> {
    let near_miss = facts.growth_shows_after(0).then(|| (facts.length() + 1).next_multiple_of(2));
    let Some(perimeter) = facts.hit_place().or(near_miss) else {
        return Vec::new();
    };
    // A loop of any length may be the one that shows the fault, so every shorter one is tried too.
    let shorter = (4..perimeter).step_by(2).filter(|_| replan::is_large(facts));
    let mut edits = Vec::new();
    for perimeter in shorter.chain([perimeter]) {
        edits.extend(Rotation::BOTH.map(|rotation| Edit::Ring { side: None, perimeter, rotation }));
    }
    edits.push(Edit::Ring { side: Some(facts.case.side()), perimeter, rotation: Rotation::Right });
    edits
}

fn retime(facts: &GameFacts<'_>) -> Vec<Edit> {
    let turns = facts.case.turns();
    let unused = (0..turns.len()).filter(|&turn| turns[turn].second >= facts.answer());
    unused
        .flat_map(|turn| {
            let floor =
                turns[..turn].last().map_or(0, |before| before.second + 1).max(facts.answer());
            let second = turns[turn].second;
            halvings((second - floor) as usize)
                .map(move |less| Edit::Retime { turn, second: second - less as u32 })
        })
        .collect()
}

fn move_apples(facts: &GameFacts<'_>) -> Vec<Edit> {
    let sum = |cell: &Cell| cell.row + cell.column;
    let apples = facts.case.apples();
    let eaten = facts.eaten();
    let mut free: Vec<_> =
        Cell::all(facts.case.side()).skip(1).filter(|cell| !apples.contains(cell)).collect();
    free.sort_by_key(sum);
    let is_on_path = |cell: &Cell| facts.frames().iter().any(|frame| frame.head == *cell);
    // An eaten apple stays on the path, and an uneaten one off it.
    let lowest =
        [false, true].map(|on_path| free.iter().copied().find(|cell| is_on_path(cell) == on_path));
    (0..apples.len())
        .filter_map(|apple| {
            Some(Edit::MoveApple {
                apple,
                to: lowest[usize::from(eaten.contains(&apples[apple]))]?,
            })
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::game::case::Case;

    /// The distinct cases that `edits` lead to, other than the start.
    fn results(start: &str, edits: impl Fn(&GameFacts<'_>) -> Vec<Edit>) -> Vec<String> {
        let case: Case = start.parse().unwrap();
        let facts = GameFacts::new(&case);
        let mut results = Vec::new();
        for edited in edits(&facts)
            .iter()
            .filter_map(|edit| edit.apply(&facts))
            .filter(|edited| *edited != case)
        {
            let text = edited.to_string().trim().replace('\n', "/");
            if !results.contains(&text) {
                results.push(text);
            }
        }
        results
    }

    fn rerouted(start: &str, reroute: Reroute) -> Vec<String> {
        results(start, |_| vec![Edit::Reroute(reroute.clone())])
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
        let collapse = |rows, lines, narrows| Reroute::Collapse { rows, lines, narrows };
        let wall = "9/2/3 7/9 9/2/6 D/10 D";
        assert_eq!(rerouted(wall, collapse(false, 2..5, false)), ["9/2/3 4/9 6/2/3 D/7 D"]);
        assert_eq!(rerouted(wall, collapse(true, 3..5, true)), ["7/1/3 7/2/6 D/8 D"]);
        // The loop loses two cells, so the snake must too.
        let ring = "4/5/1 2/1 3/2 3/2 2/2 1/3/2 D/3 D/5 D";
        assert_eq!(rerouted(ring, collapse(false, 1..2, true)), ["3/3/1 2/2 2/2 1/3/1 D/2 D/3 D"]);
        let tall = "4/3/3 2/3 1/2 1/3/1 D/3 D/4 D";
        assert_eq!(rerouted(tall, collapse(true, 2..3, false)), ["4/1/2 1/3/1 D/2 D/3 D"]);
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
        let collapse = Reroute::Collapse { rows: true, lines: 1..2, narrows: false };
        let hit = "4/6/1 2/1 3/2 3/3 3/3 2/2 2/3/2 D/4 D/5 D";
        assert_eq!(rerouted(hit, collapse.clone()), ["4/4/1 2/1 3/2 3/2 2/3/2 D/3 D/4 D"]);
        let near_miss = "4/4/1 2/1 3/3 3/3 2/3/2 D/4 D/5 D";
        assert_eq!(rerouted(near_miss, collapse), ["4/2/2 3/2 2/3/2 D/3 D/4 D"]);
    }

    #[test]
    fn a_reroute_that_loses_the_near_miss_is_not_offered() {
        assert_eq!(rerouted("3/2/1 2/1 3/3/2 D/3 D/4 D", Reroute::Cut(2..6)), [""; 0]);
    }

    #[test]
    fn what_follows_a_cut_keeps_its_headings_or_its_turns() {
        let start = "5/1/2 3/3/1 D/2 L/4 L";
        let splice = |mirrored| Reroute::Splice { seconds: 0..1, mirrored };
        assert_eq!(rerouted(start, Reroute::Cut(0..2)), ["5/1/1 2/1/2 L"]);
        assert_eq!(rerouted(start, splice(false)), ["5/0/1/1 L"]);
        assert_eq!(rerouted(start, splice(true)), ["5/1/2 2/2/1 D/3 D"]);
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
    fn a_ring_for_a_near_miss_is_longer_than_the_snake() {
        let grows_to_four_after_a_near_miss = "3/3/1 2/2 2/1 3/4/1 D/2 D/3 D/4 D";
        assert_eq!(
            results(grows_to_four_after_a_near_miss, rings),
            ["3/3/1 2/1 3/2 3/3/2 D/3 D/5 D", "4/3/1 2/2 2/2 3/4/1 D/2 L/4 L/5 L"]
        );
    }

    #[test]
    fn only_lines_between_two_turns_are_collapsed() {
        let columns = |edit: &Edit| match edit {
            Edit::Reroute(Reroute::Collapse { rows: false, lines, narrows: true }) => {
                Some(lines.clone())
            }
            _ => None,
        };
        let case = "9/0/2/2 D/3 L".parse().unwrap();
        let edits = collapse(&GameFacts::new(&case));
        assert_eq!(
            Vec::from_iter(edits.iter().filter_map(columns)),
            [3..9, 3..6, 3..4, 1..3, 1..2]
        );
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
