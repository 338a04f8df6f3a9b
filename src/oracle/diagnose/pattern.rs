//! Says what a program's failures share, when no misreading explains them.
//!
//! The best condition is the one that every failure meets and the fewest passes do. It is
//! attacked with cases that lack it but resemble the failures. The cases depend on the
//! counterexample alone, and not on how it was found, so a rerun says the same.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::condition::{MEASURES, Worth};
use super::reply::ReplyCache;
use crate::oracle::cases::curated;
use crate::oracle::cases::enumerate::games_of_size;
use crate::oracle::cases::families::{Bounds, CROWDED};
use crate::oracle::cases::mix::{from_family, generate};
use crate::oracle::game::case::{Case, Cell, MAX_SECOND, MAX_SIDE, Rotation, Turn};
use crate::oracle::game::facts::GameFacts;
use crate::oracle::game::size::rank;
use crate::oracle::phrase::{Phrase, phrase};

/// A condition must stand this many attacks in a row, of the most that are made in all.
const ATTACKS_TO_STAND: usize = 30;
const MOST_ATTACKS: usize = 120;
/// How many failures have their near variants tried.
const VARIED_FAILURES: usize = 6;
const LARGEST_SMALL_GAME: usize = 9;
const ENOUGH_FAILURES: usize = 4;
/// A program that fails this many cases and passes none has no pattern to find.
const HOPELESS: usize = 20;

/// A condition that every failure seen meets.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub condition: Phrase,
    pub failures: usize,
    /// The cases without the condition. All of them passed.
    pub passes_without: usize,
}

impl Pattern {
    pub fn summary(&self) -> Phrase {
        phrase!(
            "every failure seen came when {condition}",
            "틀린 것은 모두 {condition} 때였습니다",
            condition = self.condition
        )
    }
}

/// A case's value for each of the measures.
type Profile = Vec<u16>;

fn profiled(case: Case) -> (Case, Profile) {
    let facts = GameFacts::new(&case);
    let profile = MEASURES.iter().map(|measure| (measure.of)(&facts) as u16).collect();
    (case, profile)
}

/// Small games first, so that they win a tie.
static POOL: LazyLock<Vec<(Case, Profile)>> = LazyLock::new(|| {
    const SEED: u64 = 3190;
    let small = (0..=LARGEST_SMALL_GAME + 3).flat_map(games_of_size);
    let crowded = (0..200).filter_map(|index| from_family(CROWDED, &Bounds::FULL, SEED, index));
    small.chain(crowded).chain((0..300).map(|index| generate(SEED, index))).map(profiled).collect()
});

/// A measure, and the lowest value that it has in any failure.
type Condition = (usize, u16);

#[derive(Default)]
struct Evidence {
    asked: HashSet<Case>,
    failures: Vec<Profile>,
    passes: Vec<Profile>,
    /// Near variants of the first failures, to attack with.
    variants: Vec<(Case, Profile)>,
}

impl Evidence {
    fn ask<E>(&mut self, replies: &mut ReplyCache<'_, E>, case: &Case) -> Result<(), E> {
        if !self.asked.insert(case.clone()) {
            return Ok(());
        }
        let (case, profile) = profiled(case.clone());
        if replies.ask(&case)?.is_right(&case) {
            self.passes.push(profile);
        } else {
            self.failures.push(profile);
            if self.failures.len() <= VARIED_FAILURES {
                self.variants.extend(variants(&case).into_iter().map(profiled));
            }
        }
        Ok(())
    }

    fn floors(&self) -> Profile {
        let floor =
            |index| self.failures.iter().map(|profile: &Profile| profile[index]).min().unwrap_or(0);
        (0..MEASURES.len()).map(floor).collect()
    }

    fn passes_without(&self, (measure, floor): Condition) -> usize {
        self.passes.iter().filter(|profile| profile[measure] < floor).count()
    }

    /// A side effect must nearly always come with a failure. What points at code need not.
    fn is_telling(&self, condition @ (measure, floor): Condition) -> bool {
        let passes_with = self.passes.len() - self.passes_without(condition);
        match MEASURES[measure].worth(floor.into()) {
            Worth::PointsAtCode => passes_with <= 20 * self.failures.len(),
            Worth::SideEffect => 3 * passes_with <= self.failures.len(),
        }
    }

    /// The telling condition that rules out the most passes.
    fn best(&self) -> Option<Condition> {
        let conditions = self.floors().into_iter().enumerate().rev();
        let telling = conditions
            .filter(|&condition| self.passes_without(condition) > 0 && self.is_telling(condition));
        telling.max_by_key(|&condition| self.passes_without(condition))
    }

    /// The untried case that is most like the failures, with the condition or without it.
    fn likeliest_failure(&self, (measure, floor): Condition, has_it: bool) -> Option<Case> {
        let shared: Vec<Condition> =
            self.floors().into_iter().enumerate().filter(|&(_, floor)| floor > 0).collect();
        let likeness = |profile: &Profile| {
            shared.iter().filter(|&&(measure, floor)| profile[measure] >= floor).count()
        };
        let untried = self.variants.iter().chain(&*POOL).rev().filter(|(case, profile)| {
            (profile[measure] >= floor) == has_it && !self.asked.contains(case)
        });
        untried.max_by_key(|(_, profile)| likeness(profile)).map(|(case, _)| case.clone())
    }
}

pub(super) fn find<E>(
    replies: &mut ReplyCache<'_, E>,
    counterexample: &Case,
) -> Result<Option<Pattern>, E> {
    let mut evidence = Evidence::default();
    let small = (0..=LARGEST_SMALL_GAME).flat_map(games_of_size);
    let opening = [counterexample.clone()].into_iter().chain(variants(counterexample));
    for case in curated::all().cloned().chain(opening).chain(small) {
        evidence.ask(replies, &case)?;
        if evidence.passes.is_empty() && evidence.failures.len() >= HOPELESS {
            return Ok(None);
        }
    }

    let (mut standing, mut stood) = (None, 0);
    for attack in 0..MOST_ATTACKS {
        let Some(condition @ (measure, floor)) = evidence.best() else {
            break;
        };
        stood = if standing.replace(condition) == Some(condition) { stood + 1 } else { 0 };
        let next = if stood < ATTACKS_TO_STAND {
            // One run in three looks for another failure, which may widen the condition.
            evidence.likeliest_failure(condition, attack % 3 == 0)
        } else {
            // Earlier runs vary with the history, so they count only if they refute it.
            let refutes = |case: &Case| profiled(case.clone()).1[measure] < floor;
            let failures = replies.known.iter().filter(|(case, reply)| !reply.is_right(case));
            let refuting = failures.map(|(case, _)| case).filter(|case| refutes(case));
            let Some(case) = refuting.min_by_key(|case| (rank(case), case.to_string())) else {
                return Ok((evidence.failures.len() >= ENOUGH_FAILURES).then(|| Pattern {
                    condition: MEASURES[measure].words(floor.into()),
                    failures: evidence.failures.len(),
                    passes_without: evidence.passes_without(condition),
                }));
            };
            Some(case.clone())
        };
        next.into_iter().try_for_each(|case| evidence.ask(replies, &case))?;
    }
    Ok(None)
}

/// Cases that differ from `case` in one respect.
fn variants(case: &Case) -> Vec<Case> {
    let (side, apples, turns) = (case.side(), case.apples(), case.turns());
    let last = turns[turns.len() - 1];
    let before_last = &turns[..turns.len() - 1];
    let sides = [side - 1, side + 1, side + 2, side.saturating_mul(2), MAX_SIDE];
    let more_apples =
        [Cell::new(side, side), Cell::new(side, 1), Cell::new(1, side), Cell::new(2, 2)];
    let other_apples = (more_apples.into_iter().map(|apple| [apples, &[apple]].concat())).chain([
        Vec::new(),
        apples.iter().skip(1).copied().collect(),
        apples.iter().rev().copied().collect(),
        apples.iter().map(|apple| apple.transposed()).collect(),
    ]);
    let other_turns = [
        before_last.to_vec(),
        [before_last, &[Turn::new(last.second, last.rotation.opposite())]].concat(),
        [turns, &[Turn::new(last.second + 1, Rotation::Left)]].concat(),
        [turns, &[Turn::new(last.second + 1, Rotation::Right)]].concat(),
        [turns, &[Turn::new(MAX_SECOND, Rotation::Right)]].concat(),
        turns.iter().map(|turn| Turn::new(turn.second + 1, turn.rotation)).collect(),
        turns.iter().map(|turn| Turn::new(turn.second - 1, turn.rotation)).collect(),
    ];
    (sides.into_iter().map(|side| Case::new(side, apples.to_vec(), turns.to_vec())))
        .chain(other_apples.map(|apples| Case::new(side, apples, turns.to_vec())))
        .chain(other_turns.map(|turns| Case::new(side, apples.to_vec(), turns)))
        .flatten()
        .collect()
}
