//! Fuzzer bytes to a case. Each byte is one small choice, so a small mutation
//! makes a small change to the game.

use arbitrary::{Arbitrary, Unstructured};

use crate::case::{
    Case, Cell, MAX_APPLES, MAX_SECOND, MAX_SIDE, MAX_TURNS, MIN_SIDE, Rotation, Turn,
};
use crate::walk::Walk;

/// Any bytes give a valid case, and most give a game that turns and eats.
/// The mapping from bytes may change between releases: store cases as text.
impl<'a> Arbitrary<'a> for Case {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let mut walk = Walk::new(side(bytes)?);
        let spare: [u8; 4] = bytes.arbitrary()?;
        let mut heading = walk.heading();
        while !bytes.is_empty() {
            let [steer, meals]: [u8; 2] = bytes.arbitrary()?;
            let cells = match steer >> 5 {
                7 => MAX_SIDE,
                short => short % 4 + 1,
            };
            (0..cells).try_for_each(|cell| walk.step(heading, meals >> (cell % 8) & 1 == 1));

            // One choice in eight is reckless; the others dodge whatever they can.
            let mut options = heading.options();
            options.rotate_left(usize::from(steer % 4).min(2));
            let is_reckless = steer >> 2 & 7 == 7;
            let mut allowed = options.into_iter().filter(|&option| walk.can_face(option));
            heading = allowed
                .find(|&option| is_reckless || walk.obstacle(option).is_none())
                .unwrap_or(heading);
            if walk.obstacle(heading).is_some() {
                break;
            }
        }
        Ok(with_spares(walk.to_case(heading), spare))
    }
}

/// The naive engine's cost grows with the area, so large boards take two rare bytes.
fn side(bytes: &mut Unstructured<'_>) -> arbitrary::Result<u8> {
    let [scale, size]: [u8; 2] = bytes.arbitrary()?;
    Ok(match scale {
        255 => MIN_SIDE + size % (MAX_SIDE - 1),
        _ => MIN_SIDE + size % 7,
    })
}

/// Adds an apple and a turn that the walk did not plan, where the limits allow.
fn with_spares(case: Case, [row, column, high, low]: [u8; 4]) -> Case {
    let (mut apples, mut turns) = (case.apples().to_vec(), case.turns().to_vec());
    let apple = Cell::new(row % case.side() + 1, column % case.side() + 1);
    if apple != Cell::START && apples.len() < MAX_APPLES && !apples.contains(&apple) {
        apples.insert(0, apple);
    }
    let second = u32::from(u16::from_be_bytes([high, low])) % (MAX_SECOND + 1);
    if second > case.last_turn_second() && turns.len() < MAX_TURNS && row < 128 {
        turns.push(Turn::new(second, Rotation::BOTH[usize::from(column >> 7)]));
    }
    Case::new(case.side(), apples, turns).expect("the spares were checked against the limits")
}
