//! Games beyond the ladder's, on which a suspected misreading is put to the test.

use std::sync::LazyLock;

use crate::oracle::cases::curated;
use crate::oracle::cases::enumerate::games_of_size;
use crate::oracle::cases::families::{BODY, Bounds, Dice, FAMILIES, TAIL, WALL};
use crate::oracle::cases::ladder::{is_modest, step_of};
use crate::oracle::game::case::{Case, Cell, Rotation, Turn};
use crate::oracle::game::engine::answer;
use crate::oracle::game::replay::Replay;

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
    // The early steps' games all end before their last turn. So each probe gets a twin with such a
    // turn, or those steps would have no probes.
    let cases = curated.chain(generated()).chain(small);
    let with_twins = cases.flat_map(|case| with_unreached_turn(&case).into_iter().chain([case]));
    with_twins.map(Probe::new).collect()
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

/// Up to `count` games that are wanted, from all over the pool. Every other one also comes with
/// spare apples.
pub(super) fn probes(count: usize, is_wanted: impl Fn(&Probe) -> bool) -> Vec<Probe> {
    let wanted = Vec::from_iter(POOL.iter().filter(|probe| is_wanted(probe)));
    let stride = (wanted.len() / count).max(1);
    let chosen = Vec::from_iter(wanted.into_iter().step_by(stride).take(count).cloned());
    let twins =
        chosen.iter().step_by(2).filter_map(|it| with_spare_apples(&it.case)).map(Probe::new);
    chosen.iter().cloned().chain(twins.filter(is_wanted)).collect()
}

impl Probe {
    fn new(case: Case) -> Self {
        Self { step: step_of(&case), case }
    }
}

fn with_unreached_turn(case: &Case) -> Option<Case> {
    let unreached = Turn::new(answer(case).max(case.last_turn_second()) + 2, Rotation::Right);
    Case::new(case.side(), case.apples().to_vec(), [case.turns(), &[unreached]].concat()).ok()
}

/// The same game with an apple off its path at each end of the list. A program that only loses an
/// end of the list then plays it right, where one that misreads a rule does not.
fn with_spare_apples(case: &Case) -> Option<Case> {
    let frames = Replay::right(case).frames;
    let is_spare = |cell: &Cell| {
        !case.apples().contains(cell) && frames.iter().all(|frame| frame.head != *cell)
    };
    let [.., first, last] = Vec::from_iter(Cell::all(case.side()).filter(is_spare))[..] else {
        return None;
    };
    let apples = [&[first], case.apples(), &[last]].concat();
    Case::new(case.side(), apples, case.turns().to_vec()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_twin_has_longer_lists_but_is_the_same_game() {
        let case = "3/1/1 2/1/2 D".parse().unwrap();
        let twins = [with_unreached_turn(&case), with_spare_apples(&case)];
        assert_eq!(
            twins.map(|twin| format!("{:?}", twin.unwrap())),
            ["3/1/1 2/2/2 D/7 D", "3/3/3 1/1 2/3 2/1/2 D"]
        );
    }
}
