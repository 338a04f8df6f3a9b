//! The simplest games with a given feature. Edits jump to them, past local minima.

use super::route::case_of;
use crate::board::Heading;
use crate::case::{Case, Cell, Rotation, Turn};
use crate::walk::Walk;

/// Round the rim, turning at `turns` corners.
pub(super) fn laps(side: u8, turns: usize) -> Option<Case> {
    let corner = |count| Turn::new(count as u32 * u32::from(side - 1), Rotation::Right);
    case_of(side, Vec::new(), (1..=turns).map(corner).collect())
}

/// One rectangle from the start, eating until the snake is `length` long.
pub(super) fn ring(side: u8, perimeter: usize, length: usize) -> Option<Case> {
    let (height, width) = (perimeter / 4, perimeter.div_ceil(4));
    let mut walk = Walk::new(side);
    for (heading, cells) in Heading::ALL.into_iter().zip([width, height, width, height - 1]) {
        (0..cells).try_for_each(|_| walk.step(heading, walk.length() < length))?;
    }
    Some(walk.to_case(Heading::Up))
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

#[cfg(test)]
mod tests {
    use super::*;

    fn text(case: Option<Case>) -> String {
        case.unwrap().to_string().trim().replace('\n', "/")
    }

    #[test]
    fn each_shape_is_the_game_drawn_on_paper() {
        assert_eq!(text(laps(4, 3)), "4/0/3/3 D/6 D/9 D");
        assert_eq!(text(ring(3, 6, 5)), "3/4/1 2/1 3/2 3/2 2/3/2 D/3 D/5 D");
        assert_eq!(text(ring(3, 8, 2)), "3/1/1 2/3/2 D/4 D/6 D");
        assert_eq!(text(visit(Cell::new(1, 5), 5)), "5/3/1 5/2 5/2 4/3/4 D/5 D/6 D");
        assert_eq!(text(visit(Cell::new(5, 1), 5)), "5/3/5 2/5 1/4 1/4/1 D/5 D/6 D/7 D");
        assert_eq!(text(visit(Cell::new(5, 5), 5)), "5/3/5 4/5 5/4 5/4/3 D/7 L/8 L/9 L");
    }
}
