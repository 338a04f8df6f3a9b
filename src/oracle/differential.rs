//! Compares whole outcomes: every other engine against the naive one.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::oracle::game::case::{Case, MAX_SECOND};
use crate::oracle::game::engine::{Engine, Simulator, answer};
use crate::oracle::game::outcome::Outcome;
use crate::oracle::game::replay::Replay;
use crate::oracle::panics;
use crate::oracle::plant::Plant;
use crate::oracle::shrink::shrink;

/// An outcome, or the message of the panic that came instead.
pub(crate) type Attempt = Result<Outcome, String>;

/// A case on which an engine panics or disagrees with the reference.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Divergence {
    pub case: Case,
    pub engine: String,
    pub reference: Attempt,
    pub actual: Attempt,
}

impl Divergence {
    /// What shrinking must preserve: the engine, and whether it is a panic, a wrong answer or a wrong detail.
    fn kind(&self) -> (&str, Option<bool>) {
        let seconds = self.reference.as_ref().ok().zip(self.actual.as_ref().ok());
        (&self.engine, seconds.map(|(reference, actual)| reference.second == actual.second))
    }
}

/// The naive engine scans this many cells in about the time that the others take for a game.
const CHEAP_SCAN: u32 = 1 << 10;

/// Plays a case into a buffer that is kept from game to game.
type Play = Box<dyn FnMut(&Case, &mut Outcome) + Send>;

/// The engines under test. They are reused from case to case, to expose stale state.
pub(crate) struct Crosschecker {
    /// `fast`, `replay`, `answer`, then those that are always cheap enough to run.
    rivals: Vec<(String, Play)>,
    reference: Outcome,
    scratch: Outcome,
}

impl Crosschecker {
    /// `plant` adds a rival with a known fault, to prove that faults are caught.
    pub fn new(plant: Option<Plant>) -> Self {
        let engine = |engine| {
            let mut simulator = Simulator::new(engine);
            move |case: &Case, outcome: &mut Outcome| simulator.play_into(case, outcome)
        };
        let mut checker =
            Self { rivals: Vec::new(), reference: Outcome::blank(), scratch: Outcome::blank() };
        checker.add(Engine::Fast.name(), engine(Engine::Fast));
        checker.add("replay", |case, outcome| *outcome = Replay::right(case).outcome);
        // The rest of the outcome is what the replay left.
        checker.add("answer", |case, outcome| outcome.second = answer(case));
        checker.add(Engine::Stride.name(), engine(Engine::Stride));
        if let Some(plant) = plant {
            checker.add(&format!("planted {}", plant.name()), move |case, outcome| {
                *outcome = plant.play(case)
            });
        }
        checker
    }

    fn add(&mut self, name: &str, play: impl FnMut(&Case, &mut Outcome) + Send + 'static) {
        self.rivals.push((name.to_owned(), Box::new(play)));
    }

    pub fn check(&mut self, case: &Case) -> Option<Divergence> {
        let reference = attempt(|| Engine::Naive.play(case));
        compare(&mut self.rivals, reference.as_ref(), case, &mut self.scratch)
    }

    /// Compares one rival with `stride`, whose cost does not grow with the length of the game.
    fn check_against_stride(mut self, rival: &str, case: &Case) -> Option<Divergence> {
        let reference = attempt(|| Engine::Stride.play(case));
        self.scratch = reference.clone().ok()?;
        self.rivals.retain(|(name, _)| name == rival);
        compare(&mut self.rivals, reference.as_ref(), case, &mut self.scratch)
    }

    /// Like `check`, at a cost that hardly grows with the game. Where the naive engine and the
    /// slower rivals sit out, they are still called in to settle a disagreement among the others.
    pub fn check_quickly(&mut self, case: &Case) -> Option<Divergence> {
        let [(_, fast), _replay, _answer, cheap @ ..] = &mut self.rivals[..] else {
            unreachable!("a checker has its engines from the start");
        };
        if attempt(|| fast(case, &mut self.reference)).is_err()
            || is_naive_due(case, &self.reference)
        {
            return self.check(case);
        }
        let disagreement = compare(cheap, Ok(&self.reference), case, &mut self.scratch)?;
        self.check(case).or(Some(disagreement))
    }
}

fn compare(
    rivals: &mut [(String, Play)],
    reference: Result<&Outcome, &String>,
    case: &Case,
    scratch: &mut Outcome,
) -> Option<Divergence> {
    rivals.iter_mut().find_map(|(name, play)| {
        let played = attempt(|| play(case, scratch));
        (played.is_err() || reference != Ok(scratch)).then(|| Divergence {
            case: case.clone(),
            engine: name.clone(),
            reference: reference.cloned().map_err(String::clone),
            actual: played.map(|()| scratch.clone()),
        })
    })
}

/// Picks every cheap game, and a share of the others that falls with their cost.
fn is_naive_due(case: &Case, outcome: &Outcome) -> bool {
    let one_in = (case.area() * outcome.second.min(MAX_SECOND)).div_ceil(CHEAP_SCAN);
    let traits =
        (case.side(), case.last_turn_second(), case.apples().last(), outcome.second, outcome.head);
    BuildHasherDefault::<DefaultHasher>::new().hash_one(traits).is_multiple_of(one_in.into())
}

/// The smallest divergence of the same kind. Each candidate gets new engines, so that the repro
/// stands alone; one that needs the state left by earlier games is returned as it is.
pub(crate) fn minimise(found: &Divergence, new_checker: impl Fn() -> Crosschecker) -> Divergence {
    let alike = |other: Option<Divergence>| other.filter(|other| other.kind() == found.kind());
    let by_naive = |case: &Case| alike(new_checker().check(case));
    // The naive engine takes seconds on a long game, so where `stride` can steer, it only confirms.
    let by_stride = |case: &Case| alike(new_checker().check_against_stride(&found.engine, case));
    let steered_by = |diverges: &dyn Fn(&Case) -> Option<Divergence>| {
        shrink(&found.case, |case| diverges(case).is_some()).and_then(|case| by_naive(&case))
    };
    steered_by(&by_stride).or_else(|| steered_by(&by_naive)).unwrap_or_else(|| found.clone())
}

fn attempt<T>(play: impl FnOnce() -> T) -> Result<T, String> {
    panics::catch(play).map_err(|panic| panic.message)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::cases::coverage::exhaustive::Branch;
    use crate::oracle::cases::mix::generate;
    use crate::oracle::game::engine::solve;
    use crate::oracle::game::misreading::Misreading;
    use crate::oracle::game::size::size;

    fn is_naive_due(case: &Case) -> bool {
        super::is_naive_due(case, &solve(case))
    }

    fn smallest(new_checker: impl Fn() -> Crosschecker) -> Divergence {
        let mut checker = new_checker();
        let found = (0..1_000).find_map(|index| checker.check(&generate(0, index))).unwrap();
        minimise(&found, new_checker)
    }

    fn with_rival(play: fn(&Case, &mut Outcome)) -> Divergence {
        smallest(|| {
            let mut checker = Crosschecker::new(None);
            checker.add("faulty", play);
            checker
        })
    }

    #[test]
    fn the_engines_agree_on_generated_cases_and_on_every_small_game() {
        let mut checker = Crosschecker::new(None);
        for index in 0..600 {
            assert_eq!(checker.check(&generate(11, index)), None);
        }
        for branch in Branch::all(4, 9) {
            assert_eq!(
                branch.try_for_each_game(|case| checker
                    .check(&case)
                    .map_or(Ok(()), |found| Err(found.case))),
                Ok(())
            );
        }
    }

    #[test]
    fn the_naive_engine_plays_every_small_board_and_a_share_of_the_large() {
        let due = |side| {
            let cases = (1..=2_000).map(|x| format!("{side}/0/1/{x} D").parse().unwrap());
            cases.filter(is_naive_due).count()
        };
        assert_eq!(due(8), 2_000);
        assert!((400..600).contains(&due(16)) && (1..40).contains(&due(100)));
        for side in 2..=100 {
            let shortest = (2..=2_000).map(|x| format!("{side}/0/2/1 L/{x} D").parse().unwrap());
            assert!(shortest.filter(is_naive_due).count() > 50, "{side}");
        }
    }

    #[test]
    fn a_quick_check_finds_what_a_full_one_does() {
        let mut checker = Crosschecker::new(Some(Plant::Misreading(Misreading::TailLeavesFirst)));
        let cases = (0..100).map(|index| generate(0, index)).filter(|case| !is_naive_due(case));
        let found = cases.filter_map(|case| {
            let quick = checker.check_quickly(&case);
            assert_eq!(quick, checker.check(&case));
            quick
        });
        assert!(found.count() > 3);
    }

    #[test]
    fn a_quick_check_keeps_a_fault_that_does_not_recur() {
        let case = (0..).map(|index| generate(0, index)).find(|case| !is_naive_due(case)).unwrap();
        let mut checker = Crosschecker::new(None);
        let mut error = 1;
        checker.add("stale", move |case, outcome| {
            *outcome = solve(case);
            outcome.second += std::mem::take(&mut error);
        });
        assert_eq!(checker.check_quickly(&case).unwrap().engine, "stale");
    }

    #[test]
    fn every_plant_is_caught() {
        for plant in Plant::all() {
            let divergence = smallest(|| Crosschecker::new(Some(plant)));
            assert!(divergence.engine.ends_with(plant.name()));
            assert_eq!(
                size(&divergence.case) <= 17,
                matches!(plant, Plant::Misreading(_)),
                "{plant:?}"
            );
        }
    }

    #[test]
    fn a_panic_is_a_divergence() {
        let divergence = with_rival(|case, outcome| {
            *outcome = solve(case);
            assert!(outcome.apples_eaten < 2, "too full");
        });
        assert_eq!((divergence.actual, size(&divergence.case)), (Err("too full".to_owned()), 8));
    }

    #[test]
    fn a_right_answer_with_a_wrong_body_is_a_divergence() {
        let divergence = with_rival(|case, outcome| {
            *outcome = solve(case);
            outcome.body.reverse();
        });
        assert_eq!((divergence.kind(), size(&divergence.case)), (("faulty", Some(true)), 6));
    }
}
