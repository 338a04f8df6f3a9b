//! The cases that a fix must pass, and which of them a program misses.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::error::Result;
use crate::oracle::cases::curated;
use crate::oracle::cases::ladder::{GAMES, STEPS, is_modest};
use crate::oracle::game::case::{Case, Cell, Turn};
use crate::oracle::game::engine::answer;
use crate::oracle::game::size::size;
use crate::run::executor::LIGHT_SIZE;
use crate::run::plan::Plan;

const MOST_USERS_TESTS: usize = 50;
/// Runs that break a limit are slow. After this many, the games that are left count as such.
const MOST_LIMITS_BROKEN: usize = 2;
/// Undoing one of two slips that cancel loses a step or so, until later games make up for it.
const MOST_BEHIND: usize = 6;
/// How many misses past the ladder add 1 to the distance.
const LATER_MISSES_A_POINT: usize = 4;
/// The distance of a game that is plainly missed.
pub(super) const FAR: usize = 4;

/// How a program fails a case. Nearer to right is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Miss {
    BreaksALimit,
    Crashes,
    PrintsNoAnswer,
    /// By this many seconds.
    IsOff(Reverse<u32>),
}

impl Miss {
    pub fn is_near(self) -> bool {
        self >= Self::IsOff(Reverse(2))
    }

    /// How far it is from right. Past a second or two, it says nothing by how much an answer is off.
    fn distance(self) -> usize {
        match self {
            Self::IsOff(Reverse(seconds)) if self.is_near() => 1 + seconds as usize,
            _ => FAR,
        }
    }
}

/// Runs a program on a case. It gives `None` if that passes.
pub(super) type Play<'a> = &'a mut dyn FnMut(&Case) -> Result<Option<Miss>>;

/// Each of the ladder's small games that a program misses, or else the other cases that it does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Misses {
    /// The index of each among the tests, in order.
    pub missed: Vec<(usize, Miss)>,
}

impl Misses {
    pub fn missing_only(index: usize, miss: Miss) -> Self {
        Self { missed: vec![(index, miss)] }
    }

    pub fn passes_all(&self) -> bool {
        self.missed.is_empty()
    }

    pub fn miss_at(&self, index: usize) -> Option<Miss> {
        self.missed.iter().find(|&&(missed, _)| missed == index).map(|&(_, miss)| miss)
    }
}

/// Simplest first: the ladder, rarer games, and then heavy ones.
pub(super) struct RepairTests {
    pub cases: Vec<Case>,
    /// One for each of the ladder's small games, which come first. Those have so few answers among
    /// them that nonsense passes many, so a game counts only with its longer twin.
    twins: Vec<Case>,
}

impl RepairTests {
    pub fn new(known_failures: &[Case], plan: &Plan<'_>) -> Self {
        let mut cases = GAMES.concat();
        let small = cases.iter().take_while(|case| is_modest(case));
        let twins = small.zip((3..12).cycle()).map(|(game, by)| with_run_up(game, by)).collect();
        cases.extend_from_slice(known_failures);
        cases.extend(curated::short_list().into_iter().cloned());
        cases.extend(plan.tests.iter().take(MOST_USERS_TESTS).map(|test| test.case.clone()));
        cases.sort_by_cached_key(|case| size(case) > LIGHT_SIZE);
        Self { cases, twins }
    }

    /// Adds a case at the end, and gives its index.
    pub fn add(&mut self, case: Case) -> usize {
        self.cases.push(case);
        self.cases.len() - 1
    }

    /// The worse of how a program does on a case and on its twin.
    pub fn miss_at(&self, index: usize, play: Play<'_>) -> Result<Option<Miss>> {
        self.miss_if_better(index, None, play)
    }

    /// As [`Self::miss_at`], but a program that does no better than `rival` on the case is spared the twin.
    pub fn miss_if_better(
        &self,
        index: usize,
        rival: Option<Miss>,
        play: Play<'_>,
    ) -> Result<Option<Miss>> {
        let miss = play(&self.cases[index])?;
        match self.twins.get(index) {
            Some(twin) if miss.is_none_or(|miss| miss.is_near() && Some(miss) > rival) => {
                Ok(miss.into_iter().chain(play(twin)?).min())
            }
            _ => Ok(miss),
        }
    }

    /// `None` as soon as the program falls far behind its `rival`.
    pub fn misses(&self, play: Play<'_>, rival: Option<&Misses>) -> Result<Option<Misses>> {
        let Some(mut missed) = self.misses_on_the_ladder(play, rival)? else { return Ok(None) };
        if !missed.is_empty() {
            return Ok(Some(Misses { missed }));
        }
        // Light cases are all run, to tell a near thing from an edit that only fits the ladder.
        for index in self.twins.len()..self.cases.len() {
            if !missed.is_empty() && size(&self.cases[index]) > LIGHT_SIZE {
                break;
            }
            let miss = self.miss_at(index, play)?;
            missed.extend(miss.map(|miss| (index, miss)));
            if miss == Some(Miss::BreaksALimit) {
                break;
            }
        }
        Ok(Some(Misses { missed }))
    }

    fn misses_on_the_ladder(
        &self,
        play: Play<'_>,
        rival: Option<&Misses>,
    ) -> Result<Option<Vec<(usize, Miss)>>> {
        // What an edit gains or spoils shows soonest from its rival's first miss on.
        let first_miss = rival.and_then(|rival| rival.missed.first());
        let start = first_miss.map_or(0, |&(index, _)| index.min(self.twins.len()));
        let (mut missed, mut limits_broken, mut missed_by_rival) = (Vec::new(), 0, 0);
        for index in (start..self.twins.len()).chain((0..start).rev()) {
            let is_given_up = index >= start && limits_broken >= MOST_LIMITS_BROKEN;
            let miss =
                if is_given_up { Some(Miss::BreaksALimit) } else { self.miss_at(index, play)? };
            limits_broken += usize::from(miss == Some(Miss::BreaksALimit));
            missed.extend(miss.map(|miss| (index, miss)));
            if let Some(rival) = rival {
                missed_by_rival += usize::from(rival.miss_at(index).is_some());
                let hangs_where_it_passed = index < start && miss == Some(Miss::BreaksALimit);
                let is_behind = !is_given_up && missed.len() > missed_by_rival + MOST_BEHIND;
                if is_behind || hangs_where_it_passed {
                    return Ok(None);
                }
            }
        }
        missed.sort();
        Ok(Some(missed))
    }

    /// How far a program is from passing.
    pub fn distance(&self, misses: &Misses) -> usize {
        if self.is_past_the_ladder(misses) {
            return misses.missed.len() / LATER_MISSES_A_POINT;
        }
        misses.missed.iter().map(|(_, miss)| miss.distance()).sum()
    }

    pub fn is_past_the_ladder(&self, misses: &Misses) -> bool {
        misses.missed.iter().all(|&(index, _)| index >= self.twins.len())
    }

    /// The ladder's step that a case is of. Any other case counts as of the last.
    pub fn step_of(&self, index: usize) -> usize {
        let step = GAMES.iter().position(|games| games.contains(&self.cases[index]));
        step.unwrap_or(STEPS.len() - 1)
    }

    /// The first step that fails, or one past the last.
    pub fn step_reached(&self, misses: &Misses) -> usize {
        misses.missed.first().map_or(STEPS.len(), |&(index, _)| self.step_of(index))
    }

    /// Whether `after` misses a small game of the ladder that `before` passes.
    pub fn breaks_a_game(&self, before: &Misses, after: &Misses) -> bool {
        let mut small = after.missed.iter().filter(|&&(index, _)| index < self.twins.len());
        small.any(|&(index, _)| before.miss_at(index).is_none())
    }

    /// Whether `one` passes the whole of some step that `other` fails.
    pub fn passes_a_step_that_fails(&self, one: &Misses, other: &Misses) -> bool {
        let failing_steps = |misses: &Misses| {
            BTreeSet::from_iter(misses.missed.iter().map(|&(index, _)| self.step_of(index)))
        };
        !failing_steps(other).is_subset(&failing_steps(one))
    }

    /// The last missed game of each failing step, but for those that are slow to run.
    pub fn game_of_each_failing_step(&self, misses: &Misses) -> Vec<usize> {
        let quick = misses.missed.iter().filter(|&&(_, miss)| miss != Miss::BreaksALimit);
        let quick: Vec<_> = quick.map(|&(index, _)| index).collect();
        let steps = quick.chunk_by(|&one, &other| self.step_of(one) == self.step_of(other));
        steps.map(|games| games[games.len() - 1]).collect()
    }
}

/// The same game on a larger board, after `cells` more moves along the first row.
fn with_run_up(game: &Case, cells: u8) -> Case {
    let apples = game.apples().iter().map(|apple| Cell::new(apple.row, apple.column + cells));
    let delayed = |turn: &Turn| {
        // The way to the last wall may be longer too, and a turn that was never reached must stay so.
        let run_ups = if turn.second < answer(game) { 1 } else { 2 };
        Turn::new(turn.second + run_ups * u32::from(cells), turn.rotation)
    };
    Case::new(game.side() + cells, apples.collect(), game.turns().iter().map(delayed).collect())
        .expect("the ladder's small games are far from every limit")
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub fn repair_tests() -> RepairTests {
        RepairTests::new(&[], &Plan::EMPTY)
    }

    pub fn crashing_on(indices: impl IntoIterator<Item = usize>) -> Misses {
        Misses { missed: indices.into_iter().map(|index| (index, Miss::Crashes)).collect() }
    }

    /// What is measured of a program that misses these cases so, and how many runs that took.
    fn measured(missed: &[usize], how: Miss, rival: Option<&Misses>) -> (Option<Misses>, usize) {
        let (repair_tests, mut runs) = (repair_tests(), 0);
        let play = &mut |case: &Case| {
            runs += 1;
            Ok(missed.iter().any(|&index| repair_tests.cases[index] == *case).then_some(how))
        };
        (repair_tests.misses(play, rival).unwrap(), runs)
    }

    #[test]
    fn a_twin_is_a_longer_game_that_ends_in_the_same_way() {
        let repair_tests = repair_tests();
        assert_eq!(repair_tests.twins.len(), GAMES[..STEPS.len() - 1].concat().len());
        for (game, twin) in repair_tests.cases.iter().zip(&repair_tests.twins) {
            let turns_made =
                |case: &Case| case.turns().iter().filter(|turn| turn.second < answer(case)).count();
            assert!(answer(twin) > answer(game) && size(twin) <= LIGHT_SIZE, "{game:?}");
            assert_eq!(turns_made(twin), turns_made(game), "{game:?}");
        }
    }

    #[test]
    fn a_twin_is_played_only_if_the_game_went_better() {
        let runs_beside = |rival| {
            let mut runs = 0;
            let play = &mut |_: &Case| {
                runs += 1;
                Ok(Some(Miss::IsOff(Reverse(1))))
            };
            repair_tests().miss_if_better(0, Some(Miss::IsOff(Reverse(rival))), play).unwrap();
            runs
        };
        assert_eq!([runs_beside(1), runs_beside(2)], [1, 2]);
    }

    #[test]
    fn no_constant_answer_passes_a_game() {
        let repair_tests = repair_tests();
        for constant in 1..30 {
            let play = &mut |case: &Case| Ok((answer(case) != constant).then_some(Miss::Crashes));
            let misses = repair_tests.misses(play, None).unwrap().unwrap();
            assert_eq!(misses.missed.len(), repair_tests.twins.len());
        }
    }

    #[test]
    fn cases_past_the_ladder_are_run_only_if_it_is_passed() {
        let (cases, twins) = (repair_tests().cases.len(), repair_tests().twins.len());
        let misses = |missed| measured(missed, Miss::Crashes, None);
        assert_eq!(misses(&[]), (Some(Misses::default()), cases + twins));
        assert_eq!(misses(&[3, 30, 78]), (Some(crashing_on([3, 30])), 2 * twins - 2));
        assert_eq!(misses(&[74, 78, cases - 1]).0, Some(crashing_on([74, 78])));
    }

    #[test]
    fn only_a_game_that_passed_can_be_broken() {
        let breaks = |after: &[usize]| {
            repair_tests().breaks_a_game(&crashing_on([3, 9]), &crashing_on(after.to_vec()))
        };
        assert_eq!([breaks(&[9]), breaks(&[80]), breaks(&[9, 10])], [false, false, true]);
    }

    #[test]
    fn a_near_miss_and_a_later_case_count_for_less() {
        let off_by = |seconds| Misses::missing_only(0, Miss::IsOff(Reverse(seconds)));
        let all_misses = [off_by(1), off_by(2), off_by(3), off_by(50), crashing_on(100..108)];
        assert_eq!(all_misses.map(|misses| repair_tests().distance(&misses)), [2, 3, FAR, FAR, 2]);
    }

    #[test]
    fn a_program_may_lose_a_step_to_its_rival_but_not_two() {
        let rival = crashing_on(20..40);
        let losing = |games: usize| {
            let missed = Vec::from_iter(20..40 + games);
            measured(&missed, Miss::Crashes, Some(&rival))
        };
        assert_eq!(losing(6).0, Some(crashing_on(20..46)));
        assert_eq!(losing(8), (None, 27));
    }

    #[test]
    fn a_program_that_keeps_timing_out_is_not_run_on() {
        let (misses, runs) = measured(&[0, 1], Miss::BreaksALimit, None);
        assert_eq!((misses.unwrap().missed.len(), runs), (repair_tests().twins.len(), 2));
    }

    #[test]
    fn each_failing_step_is_stood_for_by_its_last_quick_miss() {
        let mut misses = crashing_on([4, 5, 7, 8, 11]);
        misses.missed[2].1 = Miss::BreaksALimit;
        assert_eq!(repair_tests().game_of_each_failing_step(&misses), [5, 8, 11]);
        assert_eq!(repair_tests().step_reached(&misses), 1);
    }
}
