//! One moment of a game, drawn in characters.

use std::ops::RangeInclusive;

use crate::oracle::game::board::Heading;
use crate::oracle::game::case::{Case, Cell};
use crate::oracle::game::misreading::{Misreading, Rules};
use crate::oracle::game::replay::{Replay, apple_cells};
use crate::oracle::phrase::{Phrase, phrase};
use crate::report::style::{BAD, CAUTION, FAINT, GOOD, paint};

/// A larger board is seen through a window of this many rows and columns round the head.
const WINDOW: u8 = 14;

pub(crate) fn legend() -> Phrase {
    phrase!(
        "> v < ^ head   o body   t tail   * apple   # wall   X what the head hit",
        "> v < ^ 머리   o 몸   t 꼬리   * 사과   # 벽   X 머리가 부딪힌 곳"
    )
}

/// The board at the end of `second`. For the fatal second, that is the snake as it died.
pub(crate) fn draw(case: &Case, rules: Rules, replay: &Replay, second: usize) -> String {
    let index = second + replay.lead;
    let hit =
        (index >= replay.frames.len() && !replay.stopped_early).then_some(replay.outcome.head);
    let played = &replay.frames[..replay.frames.len().min(index + 1)];
    let frame = &played[played.len() - 1];
    let body: Vec<_> = played.iter().rev().take(frame.length).map(|frame| frame.head).collect();
    let is_eaten = |apple| {
        played.iter().any(|frame| frame.ate && frame.head == apple)
            && !rules.has(Misreading::AppleStays)
    };
    let apples: Vec<_> = apple_cells(case, rules).filter(|&apple| !is_eaten(apple)).collect();

    let symbol = |cell: Cell| match body.iter().position(|&segment| segment == cell) {
        _ if hit == Some(cell) => paint(BAD, 'X'),
        Some(0) => paint(GOOD, arrow(frame.heading)),
        Some(place) => paint(GOOD, if place + 1 == body.len() { 't' } else { 'o' }),
        None if cell == Cell::START && rules.has(Misreading::StartStaysBody) => paint(GOOD, 'o'),
        None if !cell.is_on_board(case.side()) => paint(FAINT, '#'),
        None if apples.contains(&cell) => paint(CAUTION, '*'),
        None => paint(FAINT, '.'),
    };
    let label =
        |line: u8| if (1..=case.side()).contains(&line) { line.to_string() } else { String::new() };
    let (rows, columns) =
        (window(frame.head.row, case.side()), window(frame.head.column, case.side()));
    let digits = case.side().to_string().len();

    let header: String =
        columns.clone().map(|column| format!(" {:>digits$}", label(column))).collect();
    let mut lines = vec![format!("  {:digits$}{}", "", header.trim_end())];
    for row in rows {
        let cells: String = columns
            .clone()
            .map(|column| " ".repeat(digits) + &symbol(Cell::new(row, column)))
            .collect();
        lines.push(format!("  {:>digits$}{cells}", label(row)));
    }
    lines.join("\n")
}

/// The lines to show, walls included.
fn window(centre: u8, side: u8) -> RangeInclusive<u8> {
    let first = centre.saturating_sub(WINDOW / 2).min((side + 2).saturating_sub(WINDOW));
    first..=(first + WINDOW - 1).min(side + 1)
}

fn arrow(heading: Heading) -> char {
    match heading {
        Heading::Right => '>',
        Heading::Down => 'v',
        Heading::Left => '<',
        Heading::Up => '^',
    }
}
