//! Games as data for the page's script, which knows no rule.

use std::collections::BTreeMap;

use minijinja::{Value, context};
use serde::Serialize;

use crate::game::case::Case;
use crate::game::misreading::{Misreading, Rules};
use crate::game::replay::{Replay, apple_cells};
use crate::phrase::{Phrase, phrase};
use crate::report::events;
use crate::report::lang::Lang;

#[derive(Serialize)]
struct Game {
    title: String,
    /// Row, column, heading and length for each second survived, after `lead` frames before the start.
    frames: Vec<(u8, u8, u8, usize)>,
    lead: usize,
    /// Row, column, and the frame from which the apple is gone.
    apples: Vec<(u8, u8, Option<usize>)>,
    /// A cell that stays body after the tail has left it.
    phantom: Option<(u8, u8)>,
    hit: Option<(u8, u8)>,
    /// The words for each second that is more than a move.
    events: BTreeMap<usize, String>,
}

impl Game {
    fn new(case: &Case, rules: Rules, title: &Phrase, lang: Lang) -> Self {
        let replay = Replay::new(case, rules);
        let gone_at = |apple| {
            if rules.has(Misreading::AppleStays) {
                return None;
            }
            replay.frames.iter().position(|frame| frame.ate && frame.head == apple)
        };
        let is_told = |&second: &usize| {
            let index = second + replay.lead;
            second == 0
                || replay.missed_collision == Some(index as u32)
                || replay.frames.get(index).is_none_or(events::is_eventful)
        };
        let told = (0..=events::last_second(&replay)).filter(is_told);
        Self {
            title: title.get(lang).to_owned(),
            frames: replay
                .frames
                .iter()
                .map(|f| (f.head.row, f.head.column, f.heading as u8, f.length))
                .collect(),
            lead: replay.lead,
            apples: apple_cells(case, rules)
                .map(|apple| (apple.row, apple.column, gone_at(apple)))
                .collect(),
            phantom: rules.has(Misreading::StartStaysBody).then_some((1, 1)),
            hit: (!replay.stopped_early)
                .then_some((replay.outcome.head.row, replay.outcome.head.column)),
            events: told
                .map(|second| (second, events::describe(&replay, second).get(lang).to_owned()))
                .collect(),
        }
    }
}

/// The right game, and beside it the game under `blamed` rules. It opens where they part, or else
/// at its end if `opens_at_end`.
pub(super) fn recording(
    case: &Case,
    blamed: Option<Rules>,
    opens_at_end: bool,
    lang: Lang,
) -> Value {
    let right = Replay::right(case);
    let answer = right.outcome.second;
    let mut games = vec![Game::new(
        case,
        Rules::RIGHT,
        &phrase!("By the rules: {answer}", "규칙대로: {answer}초"),
        lang,
    )];
    games.extend(blamed.map(|rules| {
        Game::new(
            case,
            rules,
            &phrase!("Your program, as diagnosed", "내 프로그램(진단대로라면)"),
            lang,
        )
    }));
    let parting = blamed.map(|rules| right.parts_from(&Replay::new(case, rules)));
    let opening = parting.unwrap_or(if opens_at_end { right.frames.len() } else { 0 });
    context! { side => case.side(), opening, parting, games }
}
