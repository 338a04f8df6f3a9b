//! Games beyond the ladder's, on which a suspected misreading is put to the test.

use std::sync::LazyLock;

use crate::oracle::cases::curated;
use crate::oracle::cases::enumerate::games_of_size;
use crate::oracle::cases::families::{BODY, Bounds, Dice, FAMILIES, TAIL, WALL};
use crate::oracle::cases::ladder::{is_modest, step_of};
use crate::oracle::game::case::Case;

#[derive(Clone)]
pub(super) struct Probe {
    pub case: Case,
    /// The last step whose rule it needs.
    pub step: usize,
}

static POOL: LazyLock<Vec<Probe>> = LazyLock::new(|| {
    const LARGEST_SMALL_GAME: usize = 13;
    let curated = curated::short_list().into_iter().filter(|case| is_modest(case)).cloned();
    let small = (0..=LARGEST_SMALL_GAME).flat_map(games_of_size);
    curated.chain(generated()).chain(small).map(Probe::new).collect()
});

fn generated() -> Vec<Case> {
    const SEED: u64 = 3190;
    let tiny = Bounds { side: 2..=4, apples: 0..=9, turns: 1..=24 };
    let roomy = Bounds { side: 2..=12, apples: 0..=24, turns: 1..=16 };
    // Without apples, a game can outlast a clock and show no other misreading.
    let bare = Bounds { side: 4..=6, apples: 0..=0, turns: 16..=40 };
    // The default mix would be slow here, since these bounds rule out many of its aims.
    let families = [FAMILIES, &[WALL; 8], &[BODY, BODY, TAIL, TAIL]].concat();
    let dice = &mut Dice::new(SEED, 0);
    let mut cases = Vec::new();
    for (bounds, count) in [(roomy, 170), (tiny, 230), (bare, 130)] {
        let games = families.iter().cycle().filter_map(|family| family.attempt(&bounds, dice));
        cases.extend(games.take(count));
    }
    cases
}

/// Up to `count` games that are wanted, from all over the pool.
pub(super) fn probes(count: usize, is_wanted: impl Fn(&Probe) -> bool) -> Vec<Probe> {
    let wanted = Vec::from_iter(POOL.iter().filter(|probe| is_wanted(probe)));
    let stride = (wanted.len() / count).max(1);
    wanted.into_iter().step_by(stride).take(count).cloned().collect()
}

impl Probe {
    fn new(case: Case) -> Self {
        Self { step: step_of(&case), case }
    }
}
