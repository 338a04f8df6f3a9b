//! Games as data for the page's script, which knows no rule.

use std::collections::BTreeMap;

use minijinja::{Value, context};
use serde::Serialize;

use crate::oracle::game::case::Case;
use crate::oracle::game::misreading::{Misreading, Rules};
use crate::oracle::game::replay::{Replay, apple_cells};
use crate::oracle::phrase::{Phrase, phrase};
use crate::report::game::events;
use crate::report::lang::Lang;

#[derive(Serialize)]
struct Game {
    title: String,
    /// Row, column, heading and length for each second survived, after `lead` frames before the start.
    frames: Vec<(u8, u8, u8, usize)>,
    lead: usize,
    /// The second in which it ends.
    end: usize,
    /// Row, column, and the frame from which the apple is gone.
    apples: Vec<(u8, u8, Option<usize>)>,
    /// A cell that stays body after the tail has left it.
    phantom: Option<(u8, u8)>,
    hit: Option<(u8, u8)>,
    /// The words for each second that is more than a move.
    events: BTreeMap<usize, String>,
}

impl Game {
    fn new(case: &Case, rules: Rules, replay: &Replay, title: &Phrase, lang: Lang) -> Self {
        let end = events::last_second(replay) - usize::from(replay.stopped_early);
        let gone_at = |apple| {
            if rules.has(Misreading::AppleStays) {
                return None;
            }
            replay.frames.iter().position(|frame| frame.ate && frame.head == apple)
        };
        let is_told = |&second: &usize| {
            let index = second + replay.lead;
            second == 0
                || second == end
                || replay.missed_collision == Some(index as u32)
                || replay.frames.get(index).is_none_or(events::is_eventful)
        };
        let told = (0..=end).filter(is_told);
        // A clock that stops early has no fatal second, so its last one tells the ending.
        let caption = |second| {
            events::describe(
                replay,
                if second == end { events::last_second(replay) } else { second },
            )
        };
        Self {
            title: title.get(lang).to_owned(),
            frames: replay
                .frames
                .iter()
                .map(|f| (f.head.row, f.head.column, f.heading as u8, f.length))
                .collect(),
            lead: replay.lead,
            end,
            apples: apple_cells(case, rules)
                .map(|apple| (apple.row, apple.column, gone_at(apple)))
                .collect(),
            phantom: rules.has(Misreading::StartStaysBody).then_some((1, 1)),
            hit: (!replay.stopped_early)
                .then_some((replay.outcome.head.row, replay.outcome.head.column)),
            events: told.map(|second| (second, caption(second).get(lang).to_owned())).collect(),
        }
    }
}

/// The right game, and beside it the `diagnosed` one. It opens where they part. With no such game, it
/// marks the second that the program `answered`, and opens there.
pub(super) fn recording(
    case: &Case,
    diagnosed: Option<(Rules, Replay)>,
    answered: Option<u32>,
    lang: Lang,
) -> Value {
    let right = Replay::right(case);
    let answer = right.outcome.second;
    let title = phrase!("By the rules: {answer}", "규칙대로: {answer}초");
    let mut games = vec![Game::new(case, Rules::RIGHT, &right, &title, lang)];
    let mut marker = answered.map(|answered| stop_marker(answered, answer, lang));
    if let Some((rules, wrong)) = diagnosed {
        let title = phrase!("Your program, as diagnosed", "내 프로그램(추정)");
        games.push(Game::new(case, rules, &wrong, &title, lang));
        let second = right.parts_from(&wrong);
        let words =
            phrase!("The games part at second {second}", "{second}초부터 규칙과 다르게 움직입니다");
        marker = Some(context! { second, words => words.get(lang) });
    }
    context! { side => case.side(), marker, games }
}

fn stop_marker(answered: u32, answer: u32, lang: Lang) -> Value {
    let words = if answered < answer {
        phrase!(
            "Your program answers {answered}: it stops here, while the game goes on",
            "내 프로그램은 {answered}초에 멈추지만, 게임은 아직 끝나지 않았습니다"
        )
    } else {
        phrase!(
            "The game ends here, but your program goes on to second {answered}",
            "게임은 여기서 끝나지만, 내 프로그램은 {answered}초까지 갑니다"
        )
    };
    context! { second => answered.min(answer), words => words.get(lang), is_a_stop => true }
}
