//! The kinds of game that the generator can play.

mod bounds;
mod dice;
pub(crate) mod padding;
pub(crate) mod player;

use std::ops::RangeInclusive;

pub use bounds::Bounds;
pub(crate) use dice::Dice;
use player::{Closing, Player, TURNS_BEFORE_AN_ENDING, TURNS_FOR_A_LOOP};

use super::walk::Walk;
use crate::oracle::game::board::Heading;
use crate::oracle::game::case::{Case, Cell, MAX_APPLES, MAX_TURNS, Rotation};
use crate::oracle::game::key::Key;
use crate::oracle::phrase::{Phrase, phrase};

#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only `gen` shows names"))]
pub(crate) struct Family {
    pub name: &'static str,
    pub about: fn() -> Phrase,
    /// The boards that suit it. Each range is as likely as any other, however wide it is.
    sides: &'static [RangeInclusive<usize>],
    /// `None` for the one family that does not play.
    play: Option<fn(&mut Player<'_>) -> Option<Heading>>,
}

impl Family {
    /// One try at a game, or `None` if it did not work out.
    pub fn attempt(&self, bounds: &Bounds, dice: &mut Dice) -> Option<Case> {
        let sides = bounds.sides(&self.sides[dice.below(self.sides.len())]);
        if sides.is_empty() {
            return None;
        }
        let Some(play) = self.play else {
            return padding::uniform(dice.within(sides) as u8, bounds, dice);
        };
        // Now and then a small-board family plays on any board, so that no size goes untried.
        let sides = if *sides.end() > 10 && dice.one_in(8) {
            *sides.start()..=*bounds.side.end()
        } else {
            sides
        };
        let mut player = Player {
            walk: Walk::new(dice.towards_ends(sides) as u8),
            appetite: dice.pick(&[1, 2, 4, 12]),
            full: dice.pick(&[1, 3, 6, 12, 24]),
            max_length: bounds.apples.end() + 1,
            max_turns: MAX_TURNS.min(*bounds.turns.end()),
            dice,
        };
        let heading = play(&mut player)?;
        padding::pad(player.walk, heading, bounds, dice)
    }
}

macro_rules! families {
    ($($constant:ident $name:literal, $sides:expr, $play:expr, $en:literal, $ko:literal;)*) => {
        $(pub(crate) const $constant: &Family =
            &Family { name: $name, about: || phrase!($en, $ko), sides: &$sides, play: $play };)*

        pub(crate) const FAMILIES: &[&Family] = &[$($constant,)*];
    };
}

families! {
    UNIFORM "uniform", [2..=100], None,
        "every number drawn evenly; rarely reaches a turn",
        "모든 값을 무작위로 뽑습니다. 대개 방향을 바꾸기 전에 끝납니다";
    SHORT "short", [2..=100], Some(short),
        "a turn or two at most, then a wall",
        "많아야 한두 번 돌고 벽에 부딪힙니다";
    IRREGULAR "irregular", [2..=5, 3..=8, 6..=20, 20..=100], Some(irregular),
        "a random walk of up to 100 turns at uneven gaps",
        "불규칙한 간격으로 최대 100번 방향을 바꾸며 돌아다닙니다";
    WALL "wall", [2..=16], Some(wall),
        "just misses its tail, then hits a wall",
        "꼬리를 아슬아슬하게 피한 뒤 벽에 부딪힙니다";
    TAIL "tail", [2..=16], Some(tail),
        "hits exactly its tail",
        "정확히 꼬리에 부딪힙니다";
    BODY "body", [3..=16], Some(body),
        "hits another segment",
        "꼬리가 아닌 몸에 부딪힙니다";
    FIRST_SEGMENT "first-segment", [2..=12], Some(first_segment),
        "returns to (1,1) just before or just after it is freed",
        "(1,1)이 비기 직전이나 직후에 그 칸으로 돌아옵니다";
    CHASE "chase", [2..=10], Some(chase),
        "chases its tail for laps, over the cells of eaten apples",
        "사과를 먹은 칸들을 지나며 꼬리를 여러 바퀴 쫓습니다";
    LONG_SNAKE "long-snake", [12..=50, 51..=100, 100..=100], Some(long_snake),
        "grows to as much as 101 cells, then closes a loop",
        "최대 101칸까지 자란 뒤 한 바퀴 돌아 제 몸으로 향합니다";
    FULL_BOARD "full-board", [2..=10], Some(full_board),
        "fills the board, or all but one cell",
        "보드를 가득 채우거나 한 칸만 남깁니다";
    MARATHON "marathon", [2..=60, 61..=100, 100..=100], Some(marathon),
        "laps of the rim, up to the 10,000 s game",
        "테두리를 돕니다. 최대 10,000초입니다";
    FAR_EDGE "far-edge", [100..=100], Some(far_edge),
        "eats and collides in the last row and column of the largest board",
        "가장 큰 보드의 마지막 행과 열에서 먹고 부딪힙니다";
    ALIASES "aliases", [12..=100], Some(aliases),
        "covers two cells that a sloppy key would confuse",
        "좌표를 키 하나로 합치면 헷갈리기 쉬운 두 칸을 함께 지납니다";
}

fn short(player: &mut Player<'_>) -> Option<Heading> {
    player.full = player.dice.pick(&[0, 0, 3]);
    let runs = player.dice.below(3);
    let longest = player.dice.towards_ends(1..=player.walk.side().into());
    player.wander(runs, longest)?;
    player.dice.pick_from(player.walk.headings())
}

/// A walk with no plan, for the faults that nobody thought of. Some need old state to meet the
/// snake again by chance, which takes many turns and never happens on a tidy lap.
fn irregular(player: &mut Player<'_>) -> Option<Heading> {
    let side = usize::from(player.walk.side());
    let most = player.max_turns;
    let turns = if player.dice.one_in(3) { most } else { player.dice.within(1..=most) };
    let longest_run = player.dice.pick(&[1, 3, side / 2, side, side]);
    player.full = player.dice.pick(&[0, 0, 3, side, 3 * side]);
    // A long walk eats less often, so that its meals are not all at the start.
    player.appetite = player.dice.within(1..=turns * longest_run / (player.full + 1) + 1);

    player.wander(1, longest_run)?;
    while player.walk.turn_count() + 1 < turns {
        if player.wander(1, longest_run).is_none() {
            // The snake has shut itself in.
            break;
        }
    }
    let has_eaten = player.walk.length() > 1;
    if has_eaten && player.walk.turn_count() + TURNS_FOR_A_LOOP <= most && player.dice.one_in(2) {
        return player.finale();
    }
    let last_turn = player.dice.pick(&Rotation::BOTH);
    Some(player.walk.heading().turned(last_turn))
}

fn wall(player: &mut Player<'_>) -> Option<Heading> {
    player.roam()?;
    player.end(Closing::NearMiss)
}

fn tail(player: &mut Player<'_>) -> Option<Heading> {
    player.roam()?;
    player.end(Closing::Tail)
}

fn body(player: &mut Player<'_>) -> Option<Heading> {
    player.roam()?;
    if player.dice.one_in(2) {
        player.near_miss(0)?;
    }
    player.end(Closing::Body)
}

fn first_segment(player: &mut Player<'_>) -> Option<Heading> {
    let closing = player.dice.pick(&[Closing::Tail, Closing::NearMiss]);
    player.end(closing)
}

fn chase(player: &mut Player<'_>) -> Option<Heading> {
    player.roam()?;
    let cells = player.dice.within(4..=60);
    player.near_miss(cells)?;
    if player.dice.one_in(2) { player.hit_wall() } else { player.finale() }
}

fn long_snake(player: &mut Player<'_>) -> Option<Heading> {
    let side = usize::from(player.walk.side());
    let longest = player.max_length.min(2 * side);
    let any = player.dice.within(longest.min(20)..=longest);
    player.full = player.dice.pick(&[longest, any]);
    player.full -= usize::from(player.full > 1 && player.dice.one_in(3));
    player.appetite = player.dice.within(1..=2);
    while player.walk.length() < player.full {
        player.wander(1, side)?;
    }
    // A loop has an even number of cells, so a snake of 101 cannot hit its tail.
    let is_longest = player.walk.length() == MAX_APPLES + 1;
    let exact_hit = if is_longest { Closing::Body } else { Closing::Tail };
    let closing = player.dice.pick(&[exact_hit, exact_hit, Closing::NearMiss, Closing::Body]);
    player.end(closing)
}

fn full_board(player: &mut Player<'_>) -> Option<Heading> {
    let side = usize::from(player.walk.side());
    player.appetite = 1;
    player.full = side * side - player.dice.below(2);
    // Back and forth over columns 2 to N. On an even board, column 1 then leads home.
    let inner = if side % 2 == 0 { side - 2 } else { side - 1 };
    player.run(Heading::Right, side - 1)?;
    for row in 2..=side {
        player.step(Heading::Down)?;
        player.run(if row % 2 == 0 { Heading::Left } else { Heading::Right }, inner)?;
    }
    if side % 2 == 0 {
        player.step(Heading::Left)?;
        player.run(Heading::Up, side - 2)?;
    }
    let runs = player.dice.below(2 * side);
    player.wander(runs, side);
    player.dice.pick_from(player.walk.headings())
}

fn marathon(player: &mut Player<'_>) -> Option<Heading> {
    let edge = usize::from(player.walk.side()) - 1;
    let any = player.dice.within(4..=MAX_TURNS);
    let turns = player.dice.pick(&[any, TURNS_BEFORE_AN_ENDING, MAX_TURNS]);
    player.full = player.dice.within(1..=player.max_length.min(2 * edge));
    player.run(Heading::Right, edge)?;
    for _ in 0..turns {
        player.run(player.walk.heading().turned(Rotation::Right), edge)?;
    }
    if turns > MAX_TURNS - TURNS_FOR_A_LOOP {
        return Some(player.walk.heading());
    }
    // A corner can never be hit: the head would meet the segment before it first.
    let cells = player.dice.within(1..=edge);
    player.run(player.walk.heading().turned(Rotation::Right), cells)?;
    player.finale()
}

fn far_edge(player: &mut Player<'_>) -> Option<Heading> {
    let side = player.walk.side();
    let along = player.dice.towards_ends(1..=side.into()) as u8;
    let target =
        player.dice.pick(&[Cell::new(side, along), Cell::new(along, side), Cell::new(side, side)]);
    // Starting the loop beside the target puts the target on it, where the apples are.
    let before = player.dice.pick(&Heading::ALL).step(target);
    player.full = player.dice.pick(&[0, 0, 6]);
    // By itself the snake goes right first, and so would never run along the last row.
    if player.dice.one_in(2) {
        player.travel(Cell::new(target.row, 2))?;
    }
    player.travel(if before.is_on_board(side) { before } else { target })?;
    player.finale()
}

fn aliases(player: &mut Player<'_>) -> Option<Heading> {
    let side = player.walk.side();
    let key = player.dice.pick(&Key::ALL);
    let (first, second) = (0..200).find_map(|_| {
        let reach = player.dice.pick(&[side.min(12), side]);
        let [row, column] = [(); 2].map(|()| player.dice.within(1..=reach.into()) as u8);
        let cell = Cell::new(row, column);
        key.alias(cell, side).filter(|&alias| alias.distance(cell) < 80).map(|alias| (cell, alias))
    })?;
    player.appetite = 1;
    player.full = first.distance(second) + 4;
    player.travel(first)?;
    player.travel(second)?;
    player.finale()
}
