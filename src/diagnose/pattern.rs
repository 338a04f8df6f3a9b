//! Says what a program's failures share, when no misreading explains them.
//!
//! The best condition is the one that every failure meets and the fewest passes
//! do. It is then attacked with cases that lack it but resemble the failures.

use std::sync::LazyLock;

use super::Witness;
use crate::case::Case;
use crate::generate::{Story, generate};
use crate::outcome::Cause;
use crate::phrase::{Phrase, phrase};

const RUNS: usize = 42;
/// The evidence that a claim needs: failures with the condition, and later passes without it.
const ENOUGH_FAILURES: usize = 4;
const ENOUGH_CHECKS: usize = 12;

/// Something to measure in a game, and how to say that it is at least some value.
struct Measure {
    of: fn(&Story<'_>) -> usize,
    at_least: fn(usize) -> Phrase,
}

macro_rules! measures {
    ($($of:expr, |$value:pat_param| $at_least:expr;)*) => {
        const MEASURES: &[Measure] = &[$(Measure { of: $of, at_least: |$value| $at_least },)*];
    };
}

fn bound(name: &str, value: usize, limit: usize) -> Phrase {
    let relation = if value == limit { '=' } else { '≥' };
    phrase!("{name} {relation} {value}", "{name} {relation} {value}일")
}

// Each Korean phrase ends so that "때만" can follow it.
measures! {
    |s| s.case.side().into(), |n| bound("N", n, 100);
    |s| s.case.apples().len(), |k| bound("K", k, 100);
    |s| s.case.turns().len(), |l| bound("L", l, 100);
    |s| s.answer() as usize, |t| phrase!("the game lasts {t} s or more", "게임이 {t}초 이상 이어질");
    |s| s.case.last_turn_second() as usize, |x| bound("X", x, 10_000);
    |s| s.length(), |n| phrase!("the snake grows to {n} cells or more", "뱀이 {n}칸 이상으로 자랄");
    |s| s.eaten().iter().map(|apple| apple.row.into()).max().unwrap_or(0),
        |n| phrase!("an apple is eaten in row {n} or beyond", "{n}행 이상에서 사과를 먹을");
    |s| s.eaten().iter().map(|apple| apple.column.into()).max().unwrap_or(0),
        |n| phrase!("an apple is eaten in column {n} or beyond", "{n}열 이상에서 사과를 먹을");
    |s| (s.case.side() == 2).into(), |_| bound("N", 2, 2);
    |s| s.case.apples().is_empty().into(), |_| bound("K", 0, 0);
    |s| (s.case.turns().len() == 1).into(), |_| bound("L", 1, 1);
    |s| s.ends_on(Cause::TopWall).into(), |_| phrase!("the top wall is hit", "위쪽 벽에 부딪힐");
    |s| s.ends_on(Cause::BottomWall).into(), |_| phrase!("the bottom wall is hit", "아래쪽 벽에 부딪힐");
    |s| s.ends_on(Cause::LeftWall).into(), |_| phrase!("the left wall is hit", "왼쪽 벽에 부딪힐");
    |s| s.ends_on(Cause::RightWall).into(), |_| phrase!("the right wall is hit", "오른쪽 벽에 부딪힐");
    |s| s.hit().is_none().into(), |_| phrase!("a wall is hit", "벽에 부딪힐");
    |s| s.hit().is_some().into(), |_| phrase!("the snake hits itself", "뱀이 자기 몸에 부딪힐");
    |s| s.ends_on(Cause::Tail).into(), |_| phrase!("the head hits the tail", "머리가 꼬리에 부딪힐");
    |s| s.growth_shows_after(0).into(),
        |_| phrase!("the head enters the cell that the tail left last", "꼬리가 방금 떠난 칸에 머리가 들어갈");
    |s| s.replay.frames.iter().any(|f| f.previous_visit.is_some()).into(),
        |_| phrase!("the head enters a cell for the second time", "머리가 지나간 칸에 다시 들어갈");
    |s| s.outlasts_turns_by(1).into(), |_| phrase!("the game outlasts its turns", "방향 전환이 끝난 뒤에도 게임이 이어질");
    |s| (!s.outlasts_turns_by(1)).into(), |_| phrase!("a turn is left unused", "쓰이지 않는 방향 전환이 있을");
    |s| (s.answer() > s.case.area()).into(), |_| phrase!("the game outlasts N² seconds", "게임이 N²초보다 길");
    |s| (s.case.turns()[0].second == 1).into(), |_| phrase!("there is a turn at second 1", "1초에 방향을 바꿀");
    |s| s.turns_in_a_row("L").into(), |_| phrase!("the snake turns left", "뱀이 왼쪽으로 돌");
    |s| s.turns_in_a_row("D").into(), |_| phrase!("the snake turns right", "뱀이 오른쪽으로 돌");
    |s| ["DD", "DL", "LD", "LL"].iter().any(|pair| s.turns_in_a_row(pair)).into(),
        |_| phrase!("two turns come on consecutive seconds", "2초 연속으로 방향을 바꿀");
    |s| s.replay.frames.iter().any(|f| f.ate && f.turned.is_some()).into(),
        |_| phrase!("the snake eats and turns in the same second", "같은 초에 사과를 먹고 방향을 바꿀");
    |s| s.replay.frames.iter().skip(s.case.last_turn_second() as usize + 1).any(|f| f.ate).into(),
        |_| phrase!("the snake eats after its last turn", "마지막 방향 전환 뒤에 사과를 먹을");
    |s| (!s.uneaten().is_empty()).into(), |_| phrase!("an apple is never eaten", "먹지 않는 사과가 있을");
}

/// A condition that every failure seen meets.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub condition: Phrase,
    pub failures: usize,
    /// The cases without the condition. All of them passed.
    pub passes_without: usize,
}

type Profile = Vec<usize>;

fn profile(case: &Case) -> Profile {
    let story = Story::new(case);
    MEASURES.iter().map(|measure| (measure.of)(&story)).collect()
}

static POOL: LazyLock<Vec<(Case, Profile)>> = LazyLock::new(|| {
    let cases = (0..500).map(|index| generate(3190, index));
    cases.map(|case| (case.clone(), profile(&case))).collect()
});

#[derive(Default)]
struct Evidence {
    failures: Vec<Profile>,
    passes: Vec<Profile>,
}

impl Evidence {
    fn add(&mut self, profile: Profile, passed: bool) {
        if passed { &mut self.passes } else { &mut self.failures }.push(profile);
    }

    /// For each measure, the lowest value among the failures.
    fn floors(&self) -> Profile {
        let floor =
            |index| self.failures.iter().map(|profile: &Profile| profile[index]).min().unwrap_or(0);
        (0..MEASURES.len()).map(floor).collect()
    }

    fn passes_without(&self, measure: usize, floor: usize) -> usize {
        self.passes.iter().filter(|profile| profile[measure] < floor).count()
    }

    /// The measure and floor that rule out the most passes. The earlier measure wins a tie.
    fn best(&self) -> Option<(usize, usize)> {
        let floors = self.floors().into_iter().enumerate().rev();
        floors.max_by_key(|&(measure, floor)| self.passes_without(measure, floor))
    }
}

pub(super) fn find(witness: &mut Witness<'_>) -> Option<Pattern> {
    let mut evidence = Evidence::default();
    for (case, passed) in witness.verdicts() {
        evidence.add(profile(case), passed);
    }
    let mut unused: Vec<_> = POOL.iter().filter(|(case, _)| !witness.has_asked(case)).collect();
    let mut checks = Vec::new();
    for run in 0..RUNS {
        let (measure, floor) = evidence.best()?;
        let floors = evidence.floors();
        let wants_failure = run % 3 == 0;
        let likeness = |profile: &Profile| {
            profile.iter().zip(&floors).filter(|(value, floor)| value >= floor).count()
        };
        let Some(next) = (0..unused.len())
            .filter(|&index| (unused[index].1[measure] >= floor) == wants_failure)
            .max_by_key(|&index| likeness(&unused[index].1))
        else {
            continue;
        };
        let (case, profile) = unused.swap_remove(next);
        evidence.add(profile.clone(), witness.passes(case)?);
        checks.push(profile);
    }

    let (measure, floor) = evidence.best()?;
    let checked = checks.iter().filter(|profile| profile[measure] < floor).count();
    (evidence.failures.len() >= ENOUGH_FAILURES && checked >= ENOUGH_CHECKS).then(|| Pattern {
        condition: (MEASURES[measure].at_least)(floor),
        failures: evidence.failures.len(),
        passes_without: evidence.passes_without(measure, floor),
    })
}
