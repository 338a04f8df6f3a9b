//! Questions about what happened in a game.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use super::adviser;
use super::key::Key;
use super::track::{Frame, track};
use crate::oracle::game::case::{Case, Cell, MAX_SECOND, Rotation, Turn};
use crate::oracle::game::outcome::{Cause, Outcome};

#[derive(Debug)]
pub(crate) struct GameFacts<'a> {
    pub case: Cow<'a, Case>,
    pub outcome: Outcome,
    /// Made on demand, since the outcome rules out most games at a fraction of the cost.
    frames: OnceCell<Vec<Frame>>,
}

/// The head entered the cell that the tail left last.
pub(crate) struct NearMiss<'a> {
    pub second: usize,
    /// The second in which the head was there before.
    pub laid: &'a Frame,
    /// The second just before the near miss.
    pub before: &'a Frame,
}

impl<'a> GameFacts<'a> {
    pub fn new(case: &'a Case) -> Self {
        let outcome = adviser::outcome(case);
        Self { case: Cow::Borrowed(case), outcome, frames: OnceCell::new() }
    }

    pub fn into_owned(self) -> GameFacts<'static> {
        GameFacts { case: Cow::Owned(self.case.into_owned()), ..self }
    }

    /// Indexed by second. Frame 0 is the start.
    pub fn frames(&self) -> &[Frame] {
        self.frames.get_or_init(|| track(&self.case, self.answer()))
    }

    /// The last second that the snake survived.
    pub fn last(&self) -> &Frame {
        &self.frames()[self.answer() as usize - 1]
    }

    pub fn answer(&self) -> u32 {
        self.outcome.second
    }

    pub fn length(&self) -> usize {
        self.outcome.body.len()
    }

    /// The seconds at which straight runs start or end: 0, each turn that is made, and the answer.
    pub fn bends(&self) -> Vec<usize> {
        let turns = self.case.turns().iter().map(|turn| turn.second);
        let made = turns.filter(|&second| second < self.answer());
        [0].into_iter().chain(made).chain([self.answer()]).map(|second| second as usize).collect()
    }

    pub fn ends_on(&self, cause: Cause) -> bool {
        self.outcome.cause == cause
    }

    /// The segment that was hit, as it was laid down.
    pub fn hit(&self) -> Option<&Frame> {
        self.hit_second().map(|second| &self.frames()[second])
    }

    /// The second at which the segment that was hit was laid down.
    pub fn hit_second(&self) -> Option<usize> {
        self.hit_place().map(|place| self.answer() as usize - place)
    }

    /// The place of the segment that was hit, where the head is 1.
    pub fn hit_place(&self) -> Option<usize> {
        self.outcome.body.iter().position(|&cell| cell == self.outcome.head).map(|index| index + 1)
    }

    pub fn near_misses(&self) -> impl Iterator<Item = NearMiss<'_>> {
        let frames = self.frames();
        frames.iter().enumerate().filter_map(|(second, frame)| {
            let laid = frame.previous_visit?;
            let before = &frames[second - 1];
            (second - laid == before.length + 1).then(|| NearMiss {
                second,
                laid: &frames[laid],
                before,
            })
        })
    }

    /// Whether one more apple eaten by `second` would change the answer.
    pub fn growth_shows_after(&self, second: usize) -> bool {
        const SHORTEST_NEAR_MISS: usize = 3;
        self.length() >= SHORTEST_NEAR_MISS
            && self.answer() as usize > second
            && self.near_misses().any(|miss| miss.second > second)
    }

    /// Whether the game has seconds in a row that `fit`, and then ends on the tail, so that every meal counts.
    pub fn meals_decide(&self, fit: impl Fn(&Frame, &Frame) -> bool) -> bool {
        self.ends_on(Cause::Tail) && self.frames().windows(2).any(|pair| fit(&pair[0], &pair[1]))
    }

    pub fn eaten(&self) -> Vec<Cell> {
        self.frames().iter().filter(|frame| frame.ate).map(|frame| frame.head).collect()
    }

    pub fn uneaten(&self) -> Vec<Cell> {
        let eaten = self.eaten();
        self.case.apples().iter().copied().filter(|apple| !eaten.contains(apple)).collect()
    }

    /// Whether losing the apple listed at `index` changes the answer.
    pub fn apple_decides(&self, index: usize) -> bool {
        index < self.case.apples().len()
            && self.differs(without(self.case.apples(), index), self.case.turns().to_vec())
    }

    pub fn some_apple_decides(&self, lies_on: impl Fn(Cell) -> bool) -> bool {
        self.case
            .apples()
            .iter()
            .enumerate()
            .any(|(index, &apple)| lies_on(apple) && self.apple_decides(index))
    }

    /// How many turns are listed before `second`, which is also the index of the turn in it.
    pub fn turns_before(&self, second: usize) -> usize {
        self.case.turns().partition_point(|turn| (turn.second as usize) < second)
    }

    /// Whether losing the turn listed at `index` changes the answer.
    pub fn turn_decides(&self, index: usize) -> bool {
        if index >= self.case.turns().len() {
            return false;
        }
        let mut turns = without(self.case.turns(), index);
        if turns.is_empty() {
            turns.push(Turn::new(MAX_SECOND, Rotation::Right));
        }
        self.differs(self.case.apples().to_vec(), turns)
    }

    fn differs(&self, apples: Vec<Cell>, turns: Vec<Turn>) -> bool {
        Case::new(self.case.side(), apples, turns)
            .is_ok_and(|case| adviser::outcome(&case).second != self.answer())
    }

    /// Whether the turns of `letters` are made on consecutive seconds.
    pub fn turns_in_a_row(&self, letters: &str) -> bool {
        let letter = |frame: &Frame| frame.turned.map_or('-', Rotation::letter);
        self.frames().windows(letters.len()).any(|run| run.iter().map(letter).eq(letters.chars()))
    }

    pub fn outlasts_turns_by(&self, seconds: u32) -> bool {
        self.answer() >= self.case.last_turn_second() + seconds
    }

    /// Whether the head enters a free cell that has the key of a segment other than the tail.
    pub fn passes_alias_of_body(&self, key: Key) -> bool {
        self.meets_alias(key, false)
    }

    pub fn meets_alias(&self, key: Key, tail_counts: bool) -> bool {
        let mut laid = HashMap::new();
        self.frames().iter().enumerate().any(|(second, frame)| {
            laid.insert(key.of(frame.head, self.case.side()), second)
                .is_some_and(|then| second - then < frame.length + usize::from(tail_counts))
        })
    }

    /// Whether the head enters a cell that has the key of an uneaten apple, and eating there would show.
    pub fn passes_alias_of_apple(&self, key: Key) -> bool {
        let keys: HashSet<_> =
            self.uneaten().into_iter().map(|apple| key.of(apple, self.case.side())).collect();
        let is_alias =
            |frame: &Frame| !frame.ate && keys.contains(&key.of(frame.head, self.case.side()));
        self.frames()[1..]
            .iter()
            .position(is_alias)
            .is_some_and(|index| self.growth_shows_after(index + 1))
    }
}

fn without<T: Copy>(items: &[T], index: usize) -> Vec<T> {
    [&items[..index], &items[index + 1..]].concat()
}
