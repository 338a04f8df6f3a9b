//! The simplest game in which a snake meets itself. An edit jumps to it, past local minima.

use crate::oracle::cases::walk::Walk;
use crate::oracle::game::board::Heading;
use crate::oracle::game::case::{Case, Rotation};

/// One rectangle with sides of so many moves, eating until the snake is `length` long.
/// To turn left it starts from (1,2).
pub(super) fn ring(
    side: Option<u8>,
    [height, width]: [usize; 2],
    length: usize,
    rotation: Rotation,
) -> Option<Case> {
    use Heading::{Down, Left, Right, Up};
    let legs: &[(Heading, usize)] = match rotation {
        Rotation::Right => &[(Right, width), (Down, height), (Left, width), (Up, height - 1)],
        Rotation::Left => {
            &[(Right, 1), (Down, height), (Right, width), (Up, height), (Left, width - 1)]
        }
    };
    let columns = width + if rotation == Rotation::Left { 2 } else { 1 };
    let mut walk = Walk::new(side.unwrap_or(columns.max(height + 1) as u8));
    for &(heading, cells) in legs {
        (0..cells).try_for_each(|_| walk.step(heading, walk.length() < length))?;
    }
    Some(walk.to_case(legs.last()?.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(case: Option<Case>) -> String {
        case.unwrap().to_string().trim().replace('\n', "/")
    }

    #[test]
    fn each_ring_is_the_game_drawn_on_paper() {
        assert_eq!(
            text(ring(None, [1, 2], 5, Rotation::Right)),
            "3/4/1 2/1 3/2 3/2 2/3/2 D/3 D/5 D"
        );
        assert_eq!(text(ring(None, [2, 2], 2, Rotation::Right)), "3/1/1 2/3/2 D/4 D/6 D");
        assert_eq!(
            text(ring(None, [1, 1], 4, Rotation::Left)),
            "3/3/1 2/2 2/2 3/4/1 D/2 L/3 L/4 L"
        );
    }
}
