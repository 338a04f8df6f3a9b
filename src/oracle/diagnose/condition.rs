//! The things that a program's failures may have in common.

use std::sync::LazyLock;

use crate::oracle::game::board::Heading;
use crate::oracle::game::case::{Cell, MAX_APPLES, MAX_SECOND, MAX_SIDE, MAX_TURNS, Rotation};
use crate::oracle::game::facts::GameFacts;
use crate::oracle::game::outcome::Cause;
use crate::oracle::game::replay::Frame;
use crate::oracle::phrase::{Phrase, phrase};

/// From this value on, a threshold looks like the capacity of something in the program.
const CAPACITY: usize = 8;

/// Whether a condition points at code, or is only something that happens in failing games.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Worth {
    PointsAtCode,
    SideEffect,
}

type Measurer = Box<dyn Fn(&GameFacts<'_>) -> usize + Send + Sync>;

/// Something to measure in a game. Its condition is that the value is at least some floor.
pub(super) struct Measure {
    pub of: Measurer,
    kind: MeasureKind,
}

enum MeasureKind {
    /// How to say "at least this much". Each Korean phrase ends so that "때" can follow it.
    Amount(fn(usize) -> Phrase),
    Flag(Phrase, Worth),
}

impl Measure {
    pub fn words(&self, floor: usize) -> Phrase {
        match &self.kind {
            MeasureKind::Amount(at_least) => at_least(floor),
            MeasureKind::Flag(words, _) => words.clone(),
        }
    }

    pub fn worth(&self, floor: usize) -> Worth {
        match self.kind {
            MeasureKind::Amount(_) if floor >= CAPACITY => Worth::PointsAtCode,
            MeasureKind::Amount(_) => Worth::SideEffect,
            MeasureKind::Flag(_, worth) => worth,
        }
    }
}

/// Of two that fit equally well, the earlier is reported.
pub(super) static MEASURES: LazyLock<Vec<Measure>> = LazyLock::new(|| {
    amounts()
        .into_iter()
        .chain(exact_sizes())
        .chain(endings_and_habits())
        .chain(Step::all().flat_map(|step| Event::ALL.map(|event| event_in_step(event, step))))
        .collect()
});

fn amount(of: fn(&GameFacts<'_>) -> usize, at_least: fn(usize) -> Phrase) -> Measure {
    Measure { of: Box::new(of), kind: MeasureKind::Amount(at_least) }
}

fn flag(
    holds: impl Fn(&GameFacts<'_>) -> bool + Send + Sync + 'static,
    words: Phrase,
    worth: Worth,
) -> Measure {
    Measure {
        of: Box::new(move |facts| holds(facts).into()),
        kind: MeasureKind::Flag(words, worth),
    }
}

fn bound(name: &str, korean_name: &str, value: usize, limit: usize) -> Phrase {
    let relation = if value == limit { '=' } else { '≥' };
    phrase!("{name} {relation} {value}", "{korean_name} {relation} {value}일")
}

/// The furthest row or column that holds an apple or that the snake enters.
fn furthest(facts: &GameFacts<'_>, line: fn(Cell) -> u8) -> usize {
    let path = facts.replay().frames.iter().map(|frame| frame.head);
    path.chain(facts.case.apples().iter().copied()).map(line).max().unwrap_or(0).into()
}

fn amounts() -> Vec<Measure> {
    vec![
        amount(|s| s.case.side().into(), |n| bound("N", "N", n, MAX_SIDE.into())),
        amount(|s| s.case.apples().len(), |k| bound("K", "K", k, MAX_APPLES)),
        amount(|s| s.case.turns().len(), |l| bound("L", "방향 전환 횟수", l, MAX_TURNS)),
        amount(
            |s| s.answer() as usize,
            |t| phrase!("the game lasts {t} s or more", "게임이 {t}초 이상 이어질"),
        ),
        amount(|s| s.case.last_turn_second() as usize, |x| bound("X", "X", x, MAX_SECOND as usize)),
        amount(
            |s| s.length(),
            |n| phrase!("the snake grows to {n} cells or more", "뱀이 {n}칸 이상으로 자랄"),
        ),
        amount(
            |s| furthest(s, |cell| cell.row),
            |n| {
                phrase!(
                    "row {n} or beyond holds an apple or the snake",
                    "{n}행 이상에 사과나 뱀이 있을"
                )
            },
        ),
        amount(
            |s| furthest(s, |cell| cell.column),
            |n| {
                phrase!(
                    "column {n} or beyond holds an apple or the snake",
                    "{n}열 이상에 사과나 뱀이 있을"
                )
            },
        ),
        amount(
            |s| s.replay().frames.iter().map(|frame| frame.head.row.into()).max().unwrap_or(0),
            |n| phrase!("the snake reaches row {n}", "뱀이 {n}행에 닿을"),
        ),
        amount(
            |s| s.replay().frames.iter().map(|frame| frame.head.column.into()).max().unwrap_or(0),
            |n| phrase!("the snake reaches column {n}", "뱀이 {n}열에 닿을"),
        ),
        amount(
            |s| s.eaten().iter().map(|apple| apple.row.into()).max().unwrap_or(0),
            |n| phrase!("an apple is eaten in row {n} or beyond", "{n}행 이상에서 사과를 먹을"),
        ),
        amount(
            |s| s.eaten().iter().map(|apple| apple.column.into()).max().unwrap_or(0),
            |n| phrase!("an apple is eaten in column {n} or beyond", "{n}열 이상에서 사과를 먹을"),
        ),
    ]
}

fn exact_sizes() -> impl Iterator<Item = Measure> {
    let exactly = |name,
                   korean_name,
                   of: fn(&GameFacts<'_>) -> usize,
                   values: std::ops::Range<usize>| {
        values.map(move |value| {
            flag(move |s| of(s) == value, bound(name, korean_name, value, value), Worth::SideEffect)
        })
    };
    exactly("N", "N", |s| s.case.side().into(), 2..MAX_SIDE.into())
        .chain(exactly("K", "K", |s| s.case.apples().len(), 0..MAX_APPLES))
        .chain(exactly("L", "방향 전환 횟수", |s| s.case.turns().len(), 1..MAX_TURNS))
}

fn endings_and_habits() -> Vec<Measure> {
    use Worth::{PointsAtCode, SideEffect};
    let ends_on = |cause| move |s: &GameFacts<'_>| s.ends_on(cause);
    let any =
        |holds: fn(&Frame) -> bool| move |s: &GameFacts<'_>| s.replay().frames.iter().any(holds);
    let turns_twice = |s: &GameFacts<'_>| {
        s.replay().frames.windows(2).any(|two| two.iter().all(|f| f.turned.is_some()))
    };
    vec![
        flag(
            ends_on(Cause::TopWall),
            phrase!("the top wall is hit", "위쪽 벽에 부딪힐"),
            PointsAtCode,
        ),
        flag(
            ends_on(Cause::BottomWall),
            phrase!("the bottom wall is hit", "아래쪽 벽에 부딪힐"),
            PointsAtCode,
        ),
        flag(
            ends_on(Cause::LeftWall),
            phrase!("the left wall is hit", "왼쪽 벽에 부딪힐"),
            PointsAtCode,
        ),
        flag(
            ends_on(Cause::RightWall),
            phrase!("the right wall is hit", "오른쪽 벽에 부딪힐"),
            PointsAtCode,
        ),
        flag(|s| s.hit().is_none(), phrase!("a wall is hit", "벽에 부딪힐"), SideEffect),
        flag(
            ends_on(Cause::Tail),
            phrase!("the head hits the tail", "머리가 꼬리에 부딪힐"),
            PointsAtCode,
        ),
        flag(
            |s| s.growth_shows_after(0),
            phrase!(
                "the head enters the cell that the tail left last",
                "꼬리가 방금 떠난 칸에 머리가 들어갈"
            ),
            PointsAtCode,
        ),
        flag(
            any(|frame| frame.previous_visit.is_some()),
            phrase!("the head enters a cell for the second time", "머리가 지나간 칸에 다시 들어갈"),
            SideEffect,
        ),
        flag(
            |s| s.outlasts_turns_by(1),
            phrase!("the game outlasts its turns", "방향 전환이 끝난 뒤에도 게임이 이어질"),
            PointsAtCode,
        ),
        flag(
            |s| !s.outlasts_turns_by(1),
            phrase!("a turn is left unused", "쓰이지 않는 방향 전환이 있을"),
            PointsAtCode,
        ),
        flag(
            |s| s.answer() > s.case.area(),
            phrase!("the game outlasts N² seconds", "게임이 N²초보다 길"),
            SideEffect,
        ),
        flag(
            |s| s.case.turns()[0].second == 1,
            phrase!("there is a turn at second 1", "1초에 방향을 바꿀"),
            SideEffect,
        ),
        flag(
            turns_twice,
            phrase!("two turns come on consecutive seconds", "2초 연속으로 방향을 바꿀"),
            SideEffect,
        ),
        flag(
            any(|frame| frame.ate && frame.turned.is_some()),
            phrase!(
                "the snake eats and turns in the same second",
                "같은 초에 사과를 먹고 방향을 바꿀"
            ),
            PointsAtCode,
        ),
        flag(
            |s| !s.uneaten().is_empty(),
            phrase!("an apple is never eaten", "먹지 않는 사과가 있을"),
            SideEffect,
        ),
    ]
}

/// What may happen in the move of a second, from 1 to the fatal one.
#[derive(Clone, Copy)]
enum Event {
    HitsItself,
    Moves,
    Eats,
    Turns(Rotation),
    LaysSegmentThatIsHit,
    EatsWhereItIsHit,
}

impl Event {
    const ALL: [Self; 7] = [
        Self::HitsItself,
        Self::Moves,
        Self::Eats,
        Self::Turns(Rotation::Left),
        Self::Turns(Rotation::Right),
        Self::LaysSegmentThatIsHit,
        Self::EatsWhereItIsHit,
    ];

    fn happens(self, facts: &GameFacts<'_>, second: usize) -> bool {
        let frame = facts.replay().frames.get(second);
        let eats = frame.is_some_and(|frame| frame.ate);
        let is_hit_later = facts.replay().hit_segment == Some(second);
        match self {
            Self::HitsItself => facts.hit().is_some() && frame.is_none(),
            Self::Moves => true,
            Self::Eats => eats,
            Self::Turns(rotation) => frame.is_some_and(|frame| frame.turned == Some(rotation)),
            Self::LaysSegmentThatIsHit => is_hit_later,
            Self::EatsWhereItIsHit => eats && is_hit_later,
        }
    }

    fn words(self) -> Phrase {
        match self {
            Self::HitsItself => phrase!("hits itself", "자기 몸에 부딪힐"),
            Self::Moves => phrase!("moves", "움직일"),
            Self::Eats => phrase!("eats", "사과를 먹을"),
            Self::Turns(Rotation::Left) => phrase!("turns left", "왼쪽으로 돌"),
            Self::Turns(Rotation::Right) => phrase!("turns right", "오른쪽으로 돌"),
            Self::LaysSegmentThatIsHit => {
                phrase!("hits a segment that it laid down", "놓은 마디에 부딪힐")
            }
            Self::EatsWhereItIsHit => {
                phrase!("hits the cell of an apple that it ate", "사과를 먹은 칸의 마디에 부딪힐")
            }
        }
    }
}

/// A copy of the step that a learner may have written.
#[derive(Clone, Copy)]
enum Step {
    Any,
    Towards(Heading),
    AfterLastTurn,
    RightAfterTurn,
}

impl Step {
    fn all() -> impl Iterator<Item = Self> {
        let headings = Heading::ALL.map(Self::Towards);
        [Self::Any].into_iter().chain(headings).chain([Self::AfterLastTurn, Self::RightAfterTurn])
    }

    fn makes(self, facts: &GameFacts<'_>, second: usize) -> bool {
        let before = &facts.replay().frames[second - 1];
        match self {
            Self::Any => true,
            Self::Towards(heading) => before.heading == heading,
            Self::AfterLastTurn => second > facts.case.last_turn_second() as usize,
            Self::RightAfterTurn => before.turned.is_some(),
        }
    }

    fn words(self) -> Phrase {
        match self {
            Self::Any => Phrase::default(),
            Self::Towards(Heading::Right) => phrase!(" while heading right", "오른쪽으로 가다가 "),
            Self::Towards(Heading::Down) => phrase!(" while heading down", "아래쪽으로 가다가 "),
            Self::Towards(Heading::Left) => phrase!(" while heading left", "왼쪽으로 가다가 "),
            Self::Towards(Heading::Up) => phrase!(" while heading up", "위쪽으로 가다가 "),
            Self::AfterLastTurn => phrase!(" after its last turn", "마지막 방향 전환 뒤에 "),
            Self::RightAfterTurn => phrase!(" right after a turn", "방향을 바꾼 직후에 "),
        }
    }
}

fn event_in_step(event: Event, step: Step) -> Measure {
    let holds = move |facts: &GameFacts<'_>| {
        (1..=facts.replay().frames.len())
            .any(|second| event.happens(facts, second) && step.makes(facts, second))
    };
    let words = phrase!(
        "the snake {event}{step}",
        "뱀이 {step}{event}",
        event = event.words(),
        step = step.words()
    );
    let worth = match (event, step) {
        // Nearly every game moves each way, and none leaves the first row but by that turn.
        (_, Step::Any)
        | (Event::Moves, _)
        | (Event::Turns(Rotation::Right), Step::Towards(Heading::Right)) => Worth::SideEffect,
        _ => Worth::PointsAtCode,
    };
    flag(holds, words, worth)
}
