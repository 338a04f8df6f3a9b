//! Cases that are hard to pass.
//!
//! Uniform cases almost never reach a turn, so the families play the game
//! instead. The default mix aims each index at a [`Situation`] and replays its
//! family until the game has it. Coverage therefore holds by construction.

use rand::distr::{Distribution, StandardUniform};

use super::families::{self as family, Bounds, Dice, FAMILIES, Family};
use super::situation::{SITUATIONS, Situation};
use crate::oracle::game::case::Case;
use crate::oracle::game::facts::GameFacts;
use crate::oracle::game::outcome::Cause;

/// Far more tries than the rarest situation needs.
pub(super) const ATTEMPTS: usize = 20_000;
/// Bounds can rule a situation out, so under bounds the search gives up sooner.
const BOUNDED_ATTEMPTS: usize = 40;

/// Case `index` of the default mix for `seed`.
///
/// Within a version it is the same on every platform, and needs none of the cases before it.
pub fn generate(seed: u64, index: u64) -> Case {
    from_mix(&Bounds::FULL, seed, index).expect("the problem's own limits admit a uniform case")
}

/// `rng.random::<Case>()` gives a case of the default mix.
///
/// ```
/// use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
///
/// let case: snake_oracle::Case = Xoshiro256PlusPlus::seed_from_u64(1).random();
/// assert!(snake_oracle::solve(&case).second >= 2);
/// ```
impl Distribution<Case> for StandardUniform {
    fn sample<R: rand::Rng + ?Sized>(&self, rng: &mut R) -> Case {
        generate(rng.next_u64(), rng.next_u64())
    }
}

/// A case of the default mix, or `None` if no case fits `bounds`.
pub(crate) fn from_mix(bounds: &Bounds, seed: u64, index: u64) -> Option<Case> {
    let dice = &mut Dice::new(seed, index);
    let (family, aim) = schedule(index);
    let attempts = if *bounds == Bounds::FULL { ATTEMPTS } else { BOUNDED_ATTEMPTS };
    let is_on_target =
        |case: &Case| aim.is_none_or(|situation| (situation.holds)(&GameFacts::new(case)));
    (0..attempts).find_map(|_| family.attempt(bounds, dice).filter(is_on_target)).or_else(|| {
        [family, family::WALL, family::CROWDED, family::SHORT, family::UNIFORM]
            .into_iter()
            .find_map(|family| (0..BOUNDED_ATTEMPTS).find_map(|_| family.attempt(bounds, dice)))
    })
}

/// A case of one family, or `None` if the family does not fit `bounds`.
#[cfg(any(feature = "cli", test))]
pub(crate) fn from_family(family: &Family, bounds: &Bounds, seed: u64, index: u64) -> Option<Case> {
    let dice = &mut Dice::new(seed, index);
    (0..ATTEMPTS).find_map(|_| family.attempt(bounds, dice))
}

/// Of every three indices, one takes the next situation, one the next of the six
/// endings, and one the next family with no aim.
fn schedule(index: u64) -> (&'static Family, Option<&'static Situation>) {
    let next_of = |count: usize| (index / 3 % count as u64) as usize;
    let situation = match index % 3 {
        _ if aims_at_situation(index) => &SITUATIONS[next_of(SITUATIONS.len())],
        0 => &SITUATIONS[Cause::ALL.len() - 1 - next_of(Cause::ALL.len())],
        _ => return (FAMILIES[next_of(FAMILIES.len())], None),
    };
    (situation.family, Some(situation))
}

/// These indices are the slow ones, above all under bounds that rule their situation out.
pub(crate) fn aims_at_situation(index: u64) -> bool {
    index % 3 == 1
}
