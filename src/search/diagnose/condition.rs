//! The things that a program's failures may have in common.

use std::sync::LazyLock;

use crate::game::board::Heading;
use crate::game::case::{Cell, MAX_APPLES, MAX_SECOND, MAX_SIDE, MAX_TURNS, Rotation};
use crate::game::facts::GameFacts;
use crate::game::outcome::Cause;
use crate::game::replay::Frame;
use crate::phrase::{Phrase, phrase};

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
    kind: Kind,
}

enum Kind {
    /// How to say "at least this much". Each Korean phrase ends so that "때" can follow it.
    Amount(fn(usize) -> Phrase),
    Flag(Phrase, Worth),
}

impl Measure {
    pub fn words(&self, floor: usize) -> Phrase {
        match &self.kind {
            Kind::Amount(at_least) => at_least(floor),
            Kind::Flag(words, _) => words.clone(),
        }
    }

    pub fn worth(&self, floor: usize) -> Worth {
        match self.kind {
            Kind::Amount(_) if floor >= CAPACITY => Worth::PointsAtCode,
            Kind::Amount(_) => Worth::SideEffect,
            Kind::Flag(_, worth) => worth,
        }
    }
}

/// Of two that fit equally well, the earlier is reported.
pub(super) static MEASURES: LazyLock<Vec<Measure>> = LazyLock::new(|| {
    amounts()
        .into_iter()
        .chain(exact_sizes())
        .chain(endings_and_habits())
        .chain(copied_steps())
        .collect()
});

fn amount(of: fn(&GameFacts<'_>) -> usize, at_least: fn(usize) -> Phrase) -> Measure {
    Measure { of: Box::new(of), kind: Kind::Amount(at_least) }
}

fn flag(
    holds: impl Fn(&GameFacts<'_>) -> bool + Send + Sync + 'static,
    words: Phrase,
    worth: Worth,
) -> Measure {
    Measure { of: Box::new(move |facts| holds(facts).into()), kind: Kind::Flag(words, worth) }
}

fn bound(name: &str, korean_name: &str, value: usize, limit: usize) -> Phrase {
    let relation = if value == limit { '=' } else { '≥' };
    phrase!("{name} {relation} {value}", "{korean_name} {relation} {value}일")
}

/// The furthest row or column that holds an apple or that the snake enters.
fn furthest(facts: &GameFacts<'_>, line: fn(Cell) -> u8) -> usize {
    let path = facts.replay.frames.iter().map(|frame| frame.head);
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
            |s| s.replay.frames.iter().map(|frame| frame.head.row.into()).max().unwrap_or(0),
            |n| phrase!("the snake reaches row {n}", "뱀이 {n}행에 닿을"),
        ),
        amount(
            |s| s.replay.frames.iter().map(|frame| frame.head.column.into()).max().unwrap_or(0),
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
        |holds: fn(&Frame) -> bool| move |s: &GameFacts<'_>| s.replay.frames.iter().any(holds);
    let turns_twice = |s: &GameFacts<'_>| {
        s.replay.frames.windows(2).any(|two| two.iter().all(|f| f.turned.is_some()))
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

/// Whether something holds of the move of a second, from 1 to the fatal one.
type Moment = fn(&GameFacts<'_>, usize) -> bool;

fn is_heading<const HEADING: usize>(facts: &GameFacts<'_>, second: usize) -> bool {
    facts.replay.frames[second - 1].heading == Heading::ALL[HEADING]
}

fn frame_is(facts: &GameFacts<'_>, second: usize, holds: fn(&Frame) -> bool) -> bool {
    facts.replay.frames.get(second).is_some_and(holds)
}

/// Each event in each copy of the step that a learner may have written.
fn copied_steps() -> Vec<Measure> {
    let moves = phrase!("moves", "움직일");
    let events: [(Moment, Phrase); 7] = [
        (
            |s, t| s.hit().is_some() && t == s.replay.frames.len(),
            phrase!("hits itself", "자기 몸에 부딪힐"),
        ),
        (|_, _| true, moves.clone()),
        (|s, t| frame_is(s, t, |f| f.ate), phrase!("eats", "사과를 먹을")),
        (
            |s, t| frame_is(s, t, |f| f.turned == Some(Rotation::Left)),
            phrase!("turns left", "왼쪽으로 돌"),
        ),
        (
            |s, t| frame_is(s, t, |f| f.turned == Some(Rotation::Right)),
            phrase!("turns right", "오른쪽으로 돌"),
        ),
        (
            |s, t| s.replay.hit_segment == Some(t),
            phrase!("hits a segment that it laid down", "놓은 마디에 부딪힐"),
        ),
        (
            |s, t| s.replay.hit_segment == Some(t) && frame_is(s, t, |f| f.ate),
            phrase!("hits the cell of an apple that it ate", "사과를 먹은 칸의 마디에 부딪힐"),
        ),
    ];
    let copies: [(Moment, Phrase); 7] = [
        (|_, _| true, Phrase::default()),
        (is_heading::<0>, phrase!(" while heading right", "오른쪽으로 가다가 ")),
        (is_heading::<1>, phrase!(" while heading down", "아래쪽으로 가다가 ")),
        (is_heading::<2>, phrase!(" while heading left", "왼쪽으로 가다가 ")),
        (is_heading::<3>, phrase!(" while heading up", "위쪽으로 가다가 ")),
        (
            |s, t| t > s.case.last_turn_second() as usize,
            phrase!(" after its last turn", "마지막 방향 전환 뒤에 "),
        ),
        (
            |s, t| s.replay.frames[t - 1].turned.is_some(),
            phrase!(" right after a turn", "방향을 바꾼 직후에 "),
        ),
    ];
    let mut measures = Vec::new();
    for (in_copy, copy) in copies {
        for (happens, event) in events.clone() {
            let holds = move |s: &GameFacts<'_>| {
                (1..=s.replay.frames.len()).any(|t| happens(s, t) && in_copy(s, t))
            };
            let words = phrase!(
                "the snake {event}{copy}",
                "뱀이 {copy}{event}",
                event = event,
                copy = copy
            );
            // Nearly every game moves each way, and none leaves the first row but by this turn.
            let is_common = copy.en.is_empty()
                || event.en == moves.en
                || words.en.ends_with("turns right while heading right");
            let worth = if is_common { Worth::SideEffect } else { Worth::PointsAtCode };
            measures.push(flag(holds, words, worth));
        }
    }
    measures
}
