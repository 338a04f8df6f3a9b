//! The situations that a case can exercise, measured from the game itself.

use super::families::*;
use crate::oracle::game::case::Cell;
use crate::oracle::game::facts::GameFacts;
use crate::oracle::game::key::Key;
use crate::oracle::game::outcome::Cause;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    Endings,
    NearMisses,
    Eating,
    Turns,
    Limits,
    Keys,
}

#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only reports show names"))]
pub(crate) struct Situation {
    pub name: &'static str,
    pub group: Group,
    /// The family most likely to produce it.
    pub family: &'static Family,
    pub holds: fn(&GameFacts<'_>) -> bool,
}

macro_rules! situations {
    ($($group:ident { $($name:literal, $family:ident, $holds:expr;)* })*) => {
        pub(crate) const SITUATIONS: &[Situation] =
            &[$($(Situation { name: $name, group: Group::$group, family: $family, holds: $holds },)*)*];
    };
}

/// A body is long from this many cells on.
const LONG: usize = 20;

situations! {
    Endings {
        "top-wall", WALL, |s| s.ends_on(Cause::TopWall);
        "bottom-wall", WALL, |s| s.ends_on(Cause::BottomWall);
        "left-wall", WALL, |s| s.ends_on(Cause::LeftWall);
        "right-wall", WALL, |s| s.ends_on(Cause::RightWall);
        "body", BODY, |s| s.ends_on(Cause::Body);
        "tail", TAIL, |s| s.ends_on(Cause::Tail);
        "first-segment", FIRST_SEGMENT, |s| s.hit_second() == Some(0);
        "tail-after-eating", TAIL, |s| s.ends_on(Cause::Tail) && s.last().ate && s.hit_second() > Some(0);
        "tail-after-moving", TAIL, |s| s.ends_on(Cause::Tail) && !s.last().ate;
        "next-to-tail", BODY, |s| s.hit_place() == Some(s.length() - 1);
        "segment-laid-eating", BODY, |s| s.ends_on(Cause::Body) && s.hit().is_some_and(|f| f.ate);
        "segment-laid-moving", BODY, |s| s.ends_on(Cause::Body) && s.hit().is_some_and(|f| !f.ate);
        "segment-on-revisited-cell", CHASE, |s| s.hit().is_some_and(|f| f.previous_visit.is_some());
        "long-body-oldest", LONG_SNAKE, |s| s.length() >= LONG && s.ends_on(Cause::Tail);
        "long-body-newest", LONG_SNAKE, |s| s.length() >= LONG && s.hit_place() == Some(4);
        "body-right-after-turn", BODY, |s| s.hit().is_some() && s.last().turned.is_some();
        "body-after-straight-run", TAIL, |s| s.hit().is_some() && s.outlasts_turns_by(2);
        "wall-right-after-turn", SHORT, |s| s.hit().is_none() && s.last().turned.is_some();
    }
    NearMisses {
        "cell-freed-last-second", WALL, |s| s.near_misses().any(|m| !m.before.ate);
        "near-miss-after-eating", WALL, |s| s.near_misses().any(|m| m.before.ate);
        "start-just-freed", FIRST_SEGMENT, |s| s.near_misses().any(|m| m.laid.head == Cell::START && !m.before.ate);
        "apple-cell-just-freed", WALL, |s| s.near_misses().any(|m| m.laid.ate && !m.before.ate);
        "long-body-near-miss", LONG_SNAKE, |s| s.near_misses().any(|m| m.before.length >= LONG);
        "whole-lap-behind-tail", CHASE, |s| s.near_misses().count() > s.length();
    }
    Eating {
        "eats-in-first-second", TAIL, |s| s.meals_decide(|a, b| a.head == Cell::START && b.ate);
        "eats-before-turn", TAIL, |s| s.meals_decide(|a, b| a.ate && a.turned.is_none() && b.turned.is_some());
        "eats-at-turn", TAIL, |s| s.meals_decide(|_, b| b.ate && b.turned.is_some());
        "eats-after-turn", TAIL, |s| s.meals_decide(|a, b| a.turned.is_some() && b.ate);
        "eats-twice-in-a-row", TAIL, |s| s.meals_decide(|a, b| a.ate && b.ate);
        "eats-after-last-turn", TAIL, |s| s.ends_on(Cause::Tail) && s.last().ate && s.outlasts_turns_by(2);
        "eaten-cell-again", CHASE, |s| s.near_misses().any(|m| m.laid.ate && s.growth_shows_after(m.second));
        "apples-never-eaten", WALL, |s| !s.uneaten().is_empty() && s.growth_shows_after(0);
        "tail-with-apples-left", TAIL, |s| !s.uneaten().is_empty() && s.ends_on(Cause::Tail);
        "apples-in-eating-order", TAIL, |s| s.ends_on(Cause::Tail) && s.eaten() == s.case.apples();
        "apples-in-reverse-order", TAIL, |s| s.ends_on(Cause::Tail) && s.eaten().iter().rev().eq(s.case.apples());
        "apples-in-row-order", TAIL, |s| s.ends_on(Cause::Tail) && s.case.apples().is_sorted() && !s.eaten().is_sorted();
    }
    Turns {
        "turns-dd", IRREGULAR, |s| s.turns_in_a_row("DD");
        "turns-dl", IRREGULAR, |s| s.turns_in_a_row("DL");
        "turns-ld", IRREGULAR, |s| s.turns_in_a_row("LD");
        "turns-ll", IRREGULAR, |s| s.turns_in_a_row("LL");
        "full-circle-right", IRREGULAR, |s| s.turns_in_a_row("DDDD");
        "full-circle-left", IRREGULAR, |s| s.turns_in_a_row("LLLLL");
        "no-turn-made", SHORT, |s| s.case.turns()[0].second >= s.answer();
        "turns-left-unused", TAIL, |s| s.case.turns()[0].second < s.answer() && !s.outlasts_turns_by(0);
        "turn-in-fatal-second", SHORT, |s| s.case.turns().iter().any(|t| t.second == s.answer());
        "outlasts-turns", SHORT, |s| s.outlasts_turns_by(s.case.side().into());
        "outlasts-area", IRREGULAR, |s| s.answer() > 2 * s.case.area() && s.outlasts_turns_by(2);
    }
    Limits {
        "n-2", SHORT, |s| s.case.side() == 2;
        "n-100-right-wall", SHORT, |s| s.case.side() == 100 && s.ends_on(Cause::RightWall);
        "n-100-bottom-wall", SHORT, |s| s.case.side() == 100 && s.ends_on(Cause::BottomWall);
        "k-0", SHORT, |s| s.case.apples().is_empty();
        "k-100-first-apple", LONG_SNAKE, |s| s.case.apples().len() == 100 && s.apple_decides(0);
        "k-100-last-apple", LONG_SNAKE, |s| s.apple_decides(99);
        "l-1", SHORT, |s| s.case.turns().len() == 1 && s.turn_decides(0);
        "l-100", IRREGULAR, |s| s.turn_decides(99);
        "x-1", SHORT, |s| s.case.turns()[0].second == 1 && s.turn_decides(0);
        "x-9900", MARATHON, |s| s.case.last_turn_second() == 9_900 && s.turn_decides(99);
        "x-10000", SHORT, |s| s.case.last_turn_second() == 10_000;
        "apple-in-row-1", TAIL, |s| s.some_apple_decides(|a| a.row == 1);
        "apple-in-column-1", TAIL, |s| s.some_apple_decides(|a| a.column == 1);
        "apple-in-row-100", FAR_EDGE, |s| s.some_apple_decides(|a| a.row == 100);
        "apple-in-column-100", FAR_EDGE, |s| s.some_apple_decides(|a| a.column == 100);
        "apple-on-100-100", FAR_EDGE, |s| s.some_apple_decides(|a| a == Cell::new(100, 100));
        "hit-in-row-100", FAR_EDGE, |s| s.hit().is_some_and(|f| f.head.row == 100);
        "hit-in-column-100", FAR_EDGE, |s| s.hit().is_some_and(|f| f.head.column == 100);
        "near-miss-on-100-100", FAR_EDGE, |s| s.near_misses().any(|m| m.laid.head == Cell::new(100, 100));
        "length-100-tail", LONG_SNAKE, |s| s.length() == 100 && s.ends_on(Cause::Tail);
        "length-101-hit", LONG_SNAKE, |s| s.length() == 101 && s.hit_place() == Some(100);
        "length-101-near-miss", LONG_SNAKE, |s| s.length() == 101 && s.near_misses().any(|m| m.before.length == 101);
        "full-board", FULL_BOARD, |s| s.length() == s.case.area() as usize;
        "full-10-by-10-board", FULL_BOARD, |s| s.length() == 100 && s.case.side() == 10 && s.ends_on(Cause::Tail);
        "answer-2", SHORT, |s| s.answer() == 2;
        "answer-10000", MARATHON, |s| s.answer() == 10_000;
        "tail-after-5000-seconds", MARATHON, |s| s.answer() > 5_000 && s.ends_on(Cause::Tail);
        "near-miss-after-5000-seconds", MARATHON, |s| s.growth_shows_after(5_000);
    }
    Keys {
        "apple-key-unordered", WALL, |s| s.passes_alias_of_apple(Key::Unordered);
        "apple-key-concatenated", FAR_EDGE, |s| s.passes_alias_of_apple(Key::Concatenated);
        "apple-key-times-ten", WALL, |s| s.passes_alias_of_apple(Key::TimesTen);
        "apple-key-short-row", WALL, |s| s.passes_alias_of_apple(Key::ShortRow);
        "apple-key-bit-mask", FAR_EDGE, |s| s.passes_alias_of_apple(Key::BitMask);
        "body-key-unordered", ALIASES, |s| s.passes_alias_of_body(Key::Unordered);
        "body-key-concatenated", ALIASES, |s| s.passes_alias_of_body(Key::Concatenated);
        "body-key-times-ten", ALIASES, |s| s.passes_alias_of_body(Key::TimesTen);
        "body-key-short-row", WALL, |s| s.passes_alias_of_body(Key::ShortRow);
        "body-key-bit-mask", ALIASES, |s| s.passes_alias_of_body(Key::BitMask);
    }
}
