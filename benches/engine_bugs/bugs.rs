//! Bugs of the kinds that a change to an engine could bring in.

/// One expression of an engine, and what takes its place.
pub struct Bug {
    pub name: &'static str,
    pub engine: &'static str,
    /// It occurs once in the engine's file.
    pub right: &'static str,
    /// `$` stands for the right expression.
    pub wrong: &'static str,
    /// The size of the smallest known repro, summed over its games.
    pub smallest: usize,
}

impl Bug {
    pub fn file(&self) -> String {
        let folder = if self.engine == "replay" { "game" } else { "game/engine" };
        format!("src/oracle/{folder}/{}.rs", self.engine)
    }
}

const fn bug(
    engine: &'static str,
    name: &'static str,
    smallest: usize,
    right: &'static str,
    wrong: &'static str,
) -> Bug {
    Bug { name, engine, right, wrong, smallest }
}

const FREE_THE_TAIL: &str = "board.remove_if(!eats, Layer::Body, tail)";
const LOOK_FOR_AN_APPLE: &str = "board.contains(Layer::Apple, head)";
const FIND_THE_END_OF_THE_RUN: &str = "turn_second.min(second + u32::from(room))";

#[rustfmt::skip]
pub const BUGS: &[Bug] = &[
    // A wrong outcome.
    bug("fast", "length-in-six-bits", 147, "self.front.wrapping_sub(self.back)", "$ & 63"),
    bug("fast", "tail-clears-its-whole-word", 37, FREE_THE_TAIL,
        "if !eats { board.clear_word(tail) }"),
    bug("fast", "tail-called-body-going-left", 15, "head == tail", "$ && heading != 2"),
    bug("fast", "left-turn-takes-bit-13", 5, "turn.map_or(u32::MAX, |turn| turn.second)",
        "$ & !(u32::from(turn.is_some_and(|turn| turn.rotation == Rotation::Left)) << 13)"),
    bug("fast", "meal-and-turn-as-the-ring-wraps", 294, FREE_THE_TAIL,
        "board.remove_if(!eats || body.front == 0 && second == turn_second, Layer::Body, tail)"),
    bug("fast", "rows-96-apart-share-a-bit", 291, "usize::from(position) / Self::WORDS",
        "if matches!(layer, Layer::Body) { $ % 6 } else { $ }"),
    bug("fast", "late-left-turn-beside-a-tail", 8377, "turn.rotation == Rotation::Right",
        "$ || second >= 8192 && body.iter().count() > 1"),
    bug("fast", "meal-lost-each-4096th-second", 4229, LOOK_FOR_AN_APPLE, "$ && second % 4096 != 4095"),
    bug("naive", "length-stops-at-100", 232, "length += 1", "length = (length + 1).min(100)"),
    bug("naive", "last-turn-of-100-unread", 203, "case.turns().iter()", "case.turns()[..case.turns().len().min(99)].iter()"),
    bug("stride", "old-run-given-up-early", 12, "older.end + length <= run.start",
        "older.end + length <= run.start + 2"),
    bug("stride", "shift-of-64-bits", 147, "1 << run.line", "1 << (run.line & 63)"),
    bug("replay", "visit-in-12-bits", 4235, "Some(second as u16)", "Some(second as u16 & 0xfff)"),
    // A panic.
    bug("stride", "one-run-too-few", 203, "self.runs[count] = run", "self.runs[..=MAX_TURNS][count] = run"),
    // State that is left for a later game.
    bug("fast", "apples-stay-after-a-body-hit", 24, "board.clear_word(position_of(apple))",
        "if cause != Cause::Body { $ }"),
    bug("stride", "last-row-is-not-cleared", 308, "*self.line(1, apple.row.into()) = 0",
        "if apple.row < 100 { $ }"),
    bug("fast", "static-clock-in-16-bits", 66886, "outcome.second = second",
        "use std::sync::atomic::{AtomicU32, Ordering};
         static CLOCK: AtomicU32 = AtomicU32::new(0);
         let before = CLOCK.fetch_add(second, Ordering::Relaxed);
         outcome.second = second + (before + second >> 16) - (before >> 16)"),
    // No outcome at all.
    bug("fast", "hangs-going-left-when-long", 16, FIND_THE_END_OF_THE_RUN,
        "while std::hint::black_box(heading == 2 && body.iter().count() >= 5) {} $"),
    bug("fast", "wrong-when-long-hangs-when-shorter", 96, "outcome.cause = cause",
        "let length = body.iter().count();
         while std::hint::black_box((41..44).contains(&length)) {}
         outcome.cause = if length > 40 { Cause::Tail } else { cause }"),
    bug("naive", "hangs-on-a-late-meal", 341, "apples.contains(&head)",
        "while std::hint::black_box($ && second > 300) {} $"),
    bug("stride", "allocates-for-a-winding-body", 24, "body.clear()",
        "while length >= 8 && count > 6 && self.runs[count - 6].end > last - length {
             body.extend([Cell::START; 4096]);
         } $"),
    bug("stride", "hangs-on-one-second-and-cell", 122, "outcome.head = run.cell_at(run.end + 1)",
        "$; while std::hint::black_box(run.end % 128 == 77 && outcome.head.row == 33) {}"),
    bug("replay", "recurses-on-a-fourth-visit", 26, "frames.push(frame)",
        "fn depth(n: u32) -> u32 { std::hint::black_box(depth(std::hint::black_box(n))) + 1 }
         let visits = std::iter::successors(frame.previous_visit, |&at| Some(at).and_then(|at| {
             let earlier: &Frame = &frames[at];
             earlier.previous_visit
         }));
         if visits.take(3).count() == 3 { depth(0); } $"),
    bug("replay", "aborts-on-a-full-board", 41, "frames.iter().filter(|frame| frame.ate).count()",
        "if case.side() == 4 && $ == 15 { std::process::abort() } $"),
];
