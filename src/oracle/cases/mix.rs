//! Cases that are hard to pass.
//!
//! Uniform cases almost never reach a turn, so the families play the game
//! instead. The default mix goes round a cycle of slots. Most slots aim at a
//! [`Situation`], and replay its family until the game has it. So consecutive
//! seeds or indexes cover every situation by construction.

use rand::distr::{Distribution, StandardUniform};

use super::families::{self as family, Bounds, Dice, FAMILIES, Family};
use super::situation::{SITUATIONS, Situation};
use crate::oracle::game::case::Case;
use crate::oracle::game::facts::GameFacts;

/// Far more tries than the rarest situation needs.
pub(super) const ATTEMPTS: usize = 20_000;
/// Bounds can rule a situation out, so under bounds the search gives up sooner.
const BOUNDED_ATTEMPTS: usize = 20;

/// The length of the cycle. It is short, so that a thousand random seeds all but surely meet every
/// slot. It is prime, so that seeds which go up in tens or in thousands meet every slot too.
const SLOTS: u64 = 113;
/// Neighbouring slots are alike, so the cycle takes long steps, and even a few cases are varied.
const STEP: u64 = 43;
const _: () = assert!(SITUATIONS.len() + FAMILIES.len() < SLOTS as usize);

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
    let (family, aim) = schedule(seed, index);
    let attempts = if *bounds == Bounds::FULL { ATTEMPTS } else { BOUNDED_ATTEMPTS };
    let is_on_target =
        |case: &Case| aim.is_none_or(|situation| (situation.holds)(&GameFacts::new(case)));
    (0..attempts).find_map(|_| family.attempt(bounds, dice).filter(is_on_target)).or_else(|| {
        [family, family::WALL, family::IRREGULAR, family::SHORT, family::UNIFORM]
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

/// There is a slot for each situation, and one for each family with no aim. The rest are irregular
/// games. The next seed moves on to the next slot, just as the next index does.
fn schedule(seed: u64, index: u64) -> (&'static Family, Option<&'static Situation>) {
    let slot = ((seed % SLOTS + index % SLOTS) * STEP % SLOTS) as usize;
    if let Some(situation) = SITUATIONS.get(slot) {
        return (situation.family, Some(situation));
    }
    let family = FAMILIES.get(slot - SITUATIONS.len()).unwrap_or(&family::IRREGULAR);
    (family, None)
}
