//! What a case holds besides its game: apples never eaten, turns never made, and an order.

use super::Bounds;
use super::dice::Dice;
use crate::oracle::cases::walk::Walk;
use crate::oracle::game::board::{Grid, Heading};
use crate::oracle::game::case::{Case, Cell, MAX_SECOND, Rotation, Turn};
use crate::oracle::game::key::Key;

/// Finishes the game towards `heading` and pads it, without changing its outcome.
pub(crate) fn pad(
    mut walk: Walk,
    heading: Heading,
    bounds: &Bounds,
    dice: &mut Dice,
) -> Option<Case> {
    walk.coast(heading);
    let (mut apples, mut turns) = walk.parts(heading);
    let mut count = |used: usize, (&low, &high): (&usize, &usize)| {
        let spare = match dice.below(8) {
            0 => high,
            1..=3 => dice.within(1..=6),
            _ => 0,
        };
        (used <= high).then(|| (used + spare).clamp(low, high))
    };
    let apple_count = count(apples.len(), (bounds.apples.start(), bounds.apples.end()))?;
    let turn_count = count(turns.len(), (bounds.turns.start(), bounds.turns.end()))?;

    add_decoys(&mut apples, apple_count, &walk, dice);
    match dice.below(5) {
        0 => {}
        1 => apples.reverse(),
        2 => apples.sort(),
        _ => dice.shuffle(&mut apples),
    }
    add_late_turns(&mut turns, turn_count, walk.second() as u32 + 1, dice);
    Case::new(walk.side(), apples, turns).ok().filter(|case| bounds.hold(case))
}

/// Adds apples off the path, most of them where a faulty program would find them.
fn add_decoys(apples: &mut Vec<Cell>, count: usize, walk: &Walk, dice: &mut Dice) {
    let side = walk.side();

    let mut taken: Grid<bool> = Grid::new(side);
    for _ in 0..8 * count.saturating_sub(apples.len()) {
        if apples.len() == count {
            break;
        }
        let visited = walk.head_at(dice.within(0..=walk.second()));
        let decoy = match dice.below(3) {
            0 => dice.pick(&Heading::ALL).step(visited),
            1 => dice.pick(&Key::ALL).alias(visited, side).unwrap_or(visited),
            _ => random_cell(side, dice),
        };
        if walk.is_fresh(decoy) && !std::mem::replace(&mut taken[decoy], true) {
            apples.push(decoy);
        }
    }
    let missing = count - apples.len();
    apples
        .extend(Cell::all(side).filter(|&cell| walk.is_fresh(cell) && !taken[cell]).take(missing));
}

/// Adds turns from the fatal second on, as far as there is room for them.
fn add_late_turns(turns: &mut Vec<Turn>, count: usize, answer: u32, dice: &mut Dice) {
    let spare = (count - turns.len()) as u32;
    let latest = dice.pick(&[answer + spare, answer + 3 * spare, MAX_SECOND]).min(MAX_SECOND);
    let mut earliest = answer;
    for left in (0..spare.min(latest + 1 - answer)).rev() {
        let slack = (latest - left - earliest) as usize;
        let delay = if left == 0 {
            dice.towards_ends(0..=slack)
        } else {
            dice.within(0..=slack / left as usize)
        };
        turns.push(Turn::new(earliest + delay as u32, dice.pick(&Rotation::BOTH)));
        earliest += delay as u32 + 1;
    }
}

fn random_cell(side: u8, dice: &mut Dice) -> Cell {
    let [row, column] = [(); 2].map(|()| dice.within(1..=side.into()) as u8);
    Cell::new(row, column)
}

/// A case with every number drawn evenly: all padding, and no play.
pub(super) fn uniform(side: u8, bounds: &Bounds, dice: &mut Dice) -> Option<Case> {
    let room = usize::from(side).pow(2) - 1;
    let apple_count = dice.within(*bounds.apples.start()..=room.min(*bounds.apples.end()));
    let turn_count = dice.within(bounds.turns.clone());
    let apples = distinct(apple_count.min(room), || {
        Some(random_cell(side, dice)).filter(|&cell| cell != Cell::START)
    });
    let mut seconds = distinct(turn_count, || Some(dice.within(1..=MAX_SECOND as usize) as u32));
    seconds.sort_unstable();
    let turns =
        seconds.into_iter().map(|second| Turn::new(second, dice.pick(&Rotation::BOTH))).collect();
    Case::new(side, apples, turns).ok().filter(|case| bounds.hold(case))
}

fn distinct<T: PartialEq>(count: usize, mut draw: impl FnMut() -> Option<T>) -> Vec<T> {
    let mut items = Vec::with_capacity(count);
    while items.len() < count {
        let item = draw().filter(|item| !items.contains(item));
        items.extend(item);
    }
    items
}
