//! The simplest games with a given feature. Edits jump to them, past local minima.

use super::route::case_of;
use crate::oracle::cases::walk::Walk;
use crate::oracle::game::board::Heading;
use crate::oracle::game::case::{Case, Cell, MIN_SIDE, Rotation, Turn};

/// One rectangle, eating until the snake is `length` long. To turn left it starts from (1,2).
pub(super) fn ring(
    side: Option<u8>,
    perimeter: usize,
    length: usize,
    rotation: Rotation,
) -> Option<Case> {
    use Heading::{Down, Left, Right, Up};
    let (height, width) = (perimeter / 4, perimeter.div_ceil(4));
    let legs: &[(Heading, usize)] = match rotation {
        Rotation::Right => &[(Right, width), (Down, height), (Left, width), (Up, height - 1)],
        Rotation::Left => {
            &[(Right, 1), (Down, height), (Right, width), (Up, height), (Left, width - 1)]
        }
    };
    let columns = width + if rotation == Rotation::Left { 2 } else { 1 };
    let mut walk = Walk::new(side.unwrap_or(columns as u8));
    for &(heading, cells) in legs {
        (0..cells).try_for_each(|_| walk.step(heading, walk.length() < length))?;
    }
    Some(walk.to_case(legs.last()?.0))
}

/// Eats `apple` on a loop of four cells that ends on the tail.
pub(super) fn visit(apple: Cell, side: u8) -> Option<Case> {
    let corner = Cell::new(apple.row.max(2) - 1, apple.column.max(2) - 1);
    let mut walk = Walk::new(side);
    let approach = [(Heading::Right, corner.column.max(2) - 1), (Heading::Down, corner.row - 1)];
    for (heading, cells) in approach {
        (0..cells).try_for_each(|_| walk.step(heading, false))?;
    }
    // In column 1 the approach ends beside the loop's corner, and the loop runs the other way round.
    let [out, across] = match (corner.column, corner.row) {
        (1, _) => [Heading::Down, Heading::Left],
        (_, 1) => [Heading::Right, Heading::Down],
        _ => [Heading::Down, Heading::Right],
    };
    [out, across, out.reversed()].into_iter().try_for_each(|heading| walk.step(heading, true))?;
    Some(walk.to_case(across.reversed()))
}

/// The tightest loop, ending on the tail, on the smallest board that holds `count` apples.
/// Its own three apples come first in the list, or last.
pub(super) fn crowd(count: usize, loop_is_last: bool) -> Option<Case> {
    let side = count.isqrt() as u8 + 1;
    let tightest = ring(Some(side), 4, 4, Rotation::Right)?;
    let eaten = tightest.apples();
    let spare = Cell::all(side).skip(1).filter(|cell| !eaten.contains(cell));
    let mut apples: Vec<_> = eaten.iter().copied().chain(spare).take(count).collect();
    if loop_is_last {
        apples.reverse();
    }
    case_of(side, apples, tightest.turns().to_vec())
}

/// Round the smallest board, with a right turn in each of the first `turns` seconds.
pub(super) fn spin(turns: usize) -> Option<Case> {
    let turns = (1..=turns as u32).map(|second| Turn::new(second, Rotation::Right));
    case_of(MIN_SIDE, Vec::new(), turns.collect())
}

/// Along row 1 to `first`, and on to `second` while the tail is still on `first`.
pub(super) fn link(first: Cell, second: Cell, side: u8) -> Option<Case> {
    let across = if second.column < first.column { Heading::Left } else { Heading::Right };
    let legs = [
        (Heading::Right, first.column - 1),
        (Heading::Down, second.row - 1),
        (across, first.column.abs_diff(second.column)),
    ];
    let mut walk = Walk::new(side);
    for (heading, cells) in legs {
        (0..cells).try_for_each(|_| walk.step(heading, walk.length() < first.distance(second)))?;
    }
    Some(walk.to_case(across))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(case: Option<Case>) -> String {
        case.unwrap().to_string().trim().replace('\n', "/")
    }

    #[test]
    fn each_shape_is_the_game_drawn_on_paper() {
        assert_eq!(text(ring(None, 6, 5, Rotation::Right)), "3/4/1 2/1 3/2 3/2 2/3/2 D/3 D/5 D");
        assert_eq!(text(ring(None, 8, 2, Rotation::Right)), "3/1/1 2/3/2 D/4 D/6 D");
        assert_eq!(text(ring(None, 4, 4, Rotation::Left)), "3/3/1 2/2 2/2 3/4/1 D/2 L/3 L/4 L");
        assert_eq!(text(visit(Cell::new(1, 5), 5)), "5/3/1 5/2 5/2 4/3/4 D/5 D/6 D");
        assert_eq!(text(visit(Cell::new(5, 1), 5)), "5/3/5 2/5 1/4 1/4/1 D/5 D/6 D/7 D");
        assert_eq!(text(visit(Cell::new(5, 5), 5)), "5/3/5 4/5 5/4 5/4/3 D/7 L/8 L/9 L");
        assert_eq!(text(crowd(4, false)), "3/4/1 2/2 2/2 1/1 3/3/1 D/2 D/3 D");
        assert_eq!(text(crowd(4, true)), "3/4/1 3/2 1/2 2/1 2/3/1 D/2 D/3 D");
        assert_eq!(text(spin(3)), "2/0/3/1 D/2 D/3 D");
        assert_eq!(text(link(Cell::new(1, 3), Cell::new(2, 1), 3)), "3/2/1 2/1 3/2/2 D/3 D");
        assert_eq!(text(link(Cell::new(1, 1), Cell::new(1, 3), 3)), "3/1/1 2/1/3 D");
        assert_eq!(text(link(Cell::new(1, 2), Cell::new(2, 2), 3)), "3/0/2/1 D/2 L");
    }
}
