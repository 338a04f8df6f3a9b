//! Cases that are hard to pass.
//!
//! Uniform cases almost never reach a turn, so the families play the game
//! instead. The default mix aims each index at a [`Situation`] and replays its
//! family until the game has it. Coverage therefore holds by construction.

mod bytes;
mod dice;
mod exposure;
mod family;
mod key;
mod padding;
mod player;
mod situation;
mod story;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use dice::Dice;
pub(crate) use exposure::Exposure;
pub(crate) use family::{FAMILIES, Family};
pub(crate) use key::Key;
use player::Player;
pub(crate) use situation::{Coverage, Group, SITUATIONS, Situation};
pub(crate) use story::Story;

use crate::case::{Case, MAX_APPLES, MAX_SIDE, MAX_TURNS, MIN_SIDE};
use crate::outcome::Cause;
use crate::walk::Walk;

/// Far more tries than the rarest situation needs.
const ATTEMPTS: usize = 20_000;
/// Bounds can rule a situation out, so under bounds the search gives up sooner.
const BOUNDED_ATTEMPTS: usize = 40;

/// Case `index` of the default mix for `seed`.
///
/// It is the same on every platform, and needs none of the cases before it.
pub fn generate(seed: u64, index: u64) -> Case {
    from_mix(&Bounds::FULL, seed, index).expect("the problem's own limits admit a uniform case")
}

/// Limits on N, K and L, within the problem's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub side: RangeInclusive<usize>,
    pub apples: RangeInclusive<usize>,
    pub turns: RangeInclusive<usize>,
}

impl Bounds {
    pub const FULL: Self = Self {
        side: MIN_SIDE as usize..=MAX_SIDE as usize,
        apples: 0..=MAX_APPLES,
        turns: 1..=MAX_TURNS,
    };

    fn hold(&self, case: &Case) -> bool {
        self.side.contains(&case.side().into())
            && self.apples.contains(&case.apples().len())
            && self.turns.contains(&case.turns().len())
    }

    /// The boards that have room for the apples, narrowed to `preferred` if any of those do.
    fn sides(&self, preferred: &RangeInclusive<usize>) -> RangeInclusive<usize> {
        let low = (self.apples.start().isqrt() + 1).max(*self.side.start());
        let narrowed = low.max(*preferred.start())..=*self.side.end().min(preferred.end());
        if narrowed.is_empty() { low..=*self.side.end() } else { narrowed }
    }
}

/// A case of the default mix, or `None` if no case fits `bounds`.
pub(crate) fn from_mix(bounds: &Bounds, seed: u64, index: u64) -> Option<Case> {
    let dice = &mut Dice::new(seed, index);
    let (family, aim) = schedule(index);
    let attempts = if *bounds == Bounds::FULL { ATTEMPTS } else { BOUNDED_ATTEMPTS };
    let is_on_target =
        |case: &Case| aim.is_none_or(|situation| (situation.holds)(&Story::new(case)));
    (0..attempts).find_map(|_| attempt(family, bounds, dice).filter(is_on_target)).or_else(|| {
        [family, family::WALL, family::CROWDED, family::SHORT, family::UNIFORM]
            .into_iter()
            .find_map(|family| (0..BOUNDED_ATTEMPTS).find_map(|_| attempt(family, bounds, dice)))
    })
}

/// A case of one family, or `None` if the family does not fit `bounds`.
pub(crate) fn from_family(family: &Family, bounds: &Bounds, seed: u64, index: u64) -> Option<Case> {
    let dice = &mut Dice::new(seed, index);
    (0..ATTEMPTS).find_map(|_| attempt(family, bounds, dice))
}

/// Of every three indices, one takes the next situation, one the next of the six
/// endings, and one the next family with no aim.
fn schedule(index: u64) -> (&'static Family, Option<&'static Situation>) {
    let next_of = |count: usize| (index / 3 % count as u64) as usize;
    let situation = match index % 3 {
        0 => &SITUATIONS[Cause::ALL.len() - 1 - next_of(Cause::ALL.len())],
        1 => &SITUATIONS[next_of(SITUATIONS.len())],
        _ => return (FAMILIES[next_of(FAMILIES.len())], None),
    };
    (situation.family, Some(situation))
}

fn attempt(family: &Family, bounds: &Bounds, dice: &mut Dice) -> Option<Case> {
    let sides = Some(bounds.sides(&family.sides)).filter(|sides| !sides.is_empty())?;
    let Some(play) = family.play else {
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
        dice,
    };
    let heading = play(&mut player)?;
    padding::pad(player.walk, heading, bounds, dice)
}
