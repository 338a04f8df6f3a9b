//! Wrong programs that are not misreadings: each is a plain solution with one slip.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::*;
use crate::oracle::game::case::Rotation;
use crate::oracle::game::size::size;
use crate::run::plan::DEFAULT_CASES;

/// Each slip, and the size that its counterexample must not exceed.
const SLIPS: [(&str, usize); 36] = [
    ("hundredth-apple-lost", 118),
    ("first-apple-lost-when-many", 81),
    ("one-apple-a-row", 12),
    ("apples-only-in-listed-order", 12),
    ("apple-in-last-column-lost", 209),
    ("apple-in-far-corner-lost", 12),
    ("apple-on-diagonal-lost-far-out", 38),
    ("no-eating-after-last-turn", 17),
    ("no-eating-in-first-second", 12),
    ("eating-removes-mirror-apple", 12),
    ("last-apple-stays", 18),
    ("hundredth-turn-lost", 204),
    ("time-has-three-digits", 146),
    ("time-is-a-byte", 5),
    ("table-of-10000-turns", 5),
    ("second-of-two-quick-turns-lost", 9),
    ("fifth-left-in-a-row-lost", 19),
    ("heading-underflows-after-nine-lefts", 27),
    ("heading-overflows-after-many-lefts", 89),
    ("reads-past-the-last-turn", 5),
    ("clock-stops-at-9999", 10_200),
    ("recursion-a-second", 1_064),
    ("gives-up-long-after-last-turn", 202),
    ("no-top-wall", 6),
    ("board-of-99-rows", 202),
    ("queue-of-99-cells", 228),
    ("only-64-segments-checked", 152),
    ("newest-segments-not-checked", 15),
    ("no-collision-after-last-turn", 17),
    ("digits-concatenated", 63),
    ("row-stride-of-99", 401),
    ("substring-search", 40),
    ("tail-lingers-a-second", 12),
    ("full-board-ends-the-game", 11),
    ("repeated-state-ends-the-game", 76),
    ("no-apples-crashes", 5),
];

type Spot = (i32, i32);

fn apples_as_read(case: &Case, slip: &str) -> Vec<Spot> {
    let mut apples =
        Vec::from_iter(case.apples().iter().map(|it| (it.row.into(), it.column.into())));
    match slip {
        "hundredth-apple-lost" => apples.truncate(99),
        "first-apple-lost-when-many" => drop(apples.drain(..apples.len().saturating_sub(64))),
        "one-apple-a-row" => apples = BTreeMap::from_iter(apples).into_iter().collect(),
        _ => {}
    }
    apples
}

fn turns_as_read(case: &Case, slip: &str) -> BTreeMap<u32, Rotation> {
    let most = if slip == "hundredth-turn-lost" { 99 } else { usize::MAX };
    let second_as_read = |second: u32| match slip {
        "time-has-three-digits" => second / 10_u32.pow(second.ilog10().saturating_sub(2)),
        "time-is-a-byte" => second % 256,
        _ => second,
    };
    case.turns()
        .iter()
        .take(most)
        .map(|turn| (second_as_read(turn.second), turn.rotation))
        .collect()
}

struct Game<'a> {
    slip: &'a str,
    side: i32,
    apples: Vec<Spot>,
    turns: BTreeMap<u32, Rotation>,
    last_turn: u32,
    second: u32,
    /// The tail is first.
    body: VecDeque<Spot>,
    freed: Option<Spot>,
}

impl Game<'_> {
    fn gives_up(&self) -> bool {
        match self.slip {
            "clock-stops-at-9999" => self.second >= 9_999,
            "gives-up-long-after-last-turn" => self.second >= self.last_turn + 99,
            "full-board-ends-the-game" => self.body.len() as i32 >= self.side * self.side,
            _ => false,
        }
    }

    fn crashes(&self) -> bool {
        match self.slip {
            "table-of-10000-turns" => self.last_turn == 10_000,
            "reads-past-the-last-turn" => self.second > self.last_turn,
            "recursion-a-second" => self.second >= 998,
            _ => false,
        }
    }

    fn hits_a_wall(&self, (row, column): Spot) -> bool {
        let rows = match self.slip {
            "no-top-wall" => 0..=self.side,
            "board-of-99-rows" => 1..=self.side.min(99),
            _ => 1..=self.side,
        };
        !rows.contains(&row) || !(1..=self.side).contains(&column)
    }

    fn hits_the_body(&self, head: Spot) -> bool {
        let (body, is_on_it) = (&self.body, self.body.contains(&head));
        let has_same = |key: fn(Spot) -> String| body.iter().any(|&spot| key(spot) == key(head));
        let spelt = |&(row, column): &Spot| format!("{row},{column}");
        match self.slip {
            "only-64-segments-checked" => body.iter().rev().take(64).any(|&spot| spot == head),
            "newest-segments-not-checked" => {
                body.iter().rev().skip(4).any(|&spot| spot == head) || body[0] == head
            }
            "no-collision-after-last-turn" => is_on_it && self.second <= self.last_turn + 1,
            "digits-concatenated" => has_same(|(row, column)| format!("{row}{column}")),
            "row-stride-of-99" => has_same(|(row, column)| (row * 99 + column).to_string()),
            "substring-search" => body.iter().any(|spot| spelt(spot).contains(&spelt(&head))),
            "tail-lingers-a-second" => is_on_it || self.freed == Some(head),
            _ => is_on_it,
        }
    }

    fn eats(&self, head: Spot) -> bool {
        let overlooks_it = match self.slip {
            "apples-only-in-listed-order" => self.apples.first() != Some(&head),
            "apple-in-last-column-lost" => head.1 == 100,
            "apple-in-far-corner-lost" => head == (self.side, self.side),
            "apple-on-diagonal-lost-far-out" => head.0 == head.1 && head.0 > 9,
            "no-eating-after-last-turn" => self.second > self.last_turn,
            "no-eating-in-first-second" => self.second == 1,
            "queue-of-99-cells" => self.body.len() >= 100,
            _ => false,
        };
        self.apples.contains(&head) && !overlooks_it
    }

    fn remove_apple(&mut self, (row, column): Spot) {
        let gone = match self.slip {
            "eating-removes-mirror-apple" => BTreeSet::from([(row, column), (column, row)]),
            "last-apple-stays" if self.apples.len() == 1 => BTreeSet::new(),
            _ => BTreeSet::from([(row, column)]),
        };
        self.apples.retain(|apple| !gone.contains(apple));
    }

    fn turn(&self) -> Option<Rotation> {
        let ago = |seconds| self.turns.get(&self.second.wrapping_sub(seconds)).copied();
        let is_lost = match self.slip {
            "second-of-two-quick-turns-lost" => ago(1).is_some(),
            "fifth-left-in-a-row-lost" => (0..5).all(|it| ago(it) == Some(Rotation::Left)),
            _ => false,
        };
        if is_lost { None } else { ago(0) }
    }
}

/// The answer, or `None` for a crash.
fn play(case: &Case, slip: &str) -> Option<u32> {
    let (apples, turns) = (apples_as_read(case, slip), turns_as_read(case, slip));
    if slip == "no-apples-crashes" && apples.is_empty() {
        return None;
    }
    let (side, last_turn, body) = (case.side().into(), case.last_turn_second(), [(1, 1)].into());
    let mut game = Game { slip, side, apples, turns, last_turn, second: 0, body, freed: None };
    let most_lefts = match slip {
        "heading-underflows-after-nine-lefts" => 9,
        "heading-overflows-after-many-lefts" => 40,
        _ => i32::MAX,
    };
    let (mut head, mut way, mut lefts, mut states) = ((1, 1), (0, 1), 0, Vec::new());
    while !game.gives_up() {
        game.second += 1;
        head = (head.0 + way.0, head.1 + way.1);
        if game.crashes() {
            return None;
        }
        if game.hits_a_wall(head) || game.hits_the_body(head) {
            break;
        }
        game.body.push_back(head);
        if game.eats(head) {
            game.remove_apple(head);
        } else {
            game.freed = game.body.pop_front();
        }
        if slip == "repeated-state-ends-the-game" && game.second < 400 {
            states.push((head, way));
            if states.iter().filter(|&&state| state == (head, way)).count() > 9 {
                break;
            }
        }
        match game.turn() {
            Some(Rotation::Right) => (way, lefts) = ((way.1, -way.0), lefts - 1),
            Some(Rotation::Left) => (way, lefts) = ((-way.1, way.0), lefts + 1),
            None => {}
        }
        if lefts >= most_lefts {
            return None;
        }
    }
    Some(game.second)
}

fn default_run(slip: &'static str) -> Judgement {
    let program = pretence::program(move |case| play(case, slip).map_or(crashes("Error"), prints));
    examined_with(Plan { built_in: DEFAULT_CASES, ..PLAN }, program, &Settings::default())
}

#[test]
fn a_default_run_catches_each_and_names_no_misreading() {
    assert_eq!(default_run("none").verdict(), Verdict::Accepted);
    let mut too_large = Vec::new();
    for (slip, at_most) in SLIPS {
        let judgement = default_run(slip);
        let found =
            &judgement.finding().unwrap_or_else(|| panic!("{slip} was missed")).counterexample;
        if size(&found.case) > at_most {
            too_large.push((slip, size(&found.case), found.case.clone()));
        }
        // This one is a misreading, written another way.
        let named = (slip == "tail-lingers-a-second").then_some("one-cell-too-long");
        assert_eq!(judgement.misreading_names(), named.as_slice(), "{slip}");
    }
    assert_eq!(too_large, []);
}
