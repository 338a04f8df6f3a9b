//! Offline pages: the replay of a game, and a class's results.

use std::collections::BTreeMap;
use std::path::{Path, absolute};

use minijinja::{Environment, Value, context};
use serde::Serialize;

use super::failure::{blamed_rules, result};
use super::{class, events, inert};
use crate::case::Case;
use crate::misreading::{Misreading, Rules};
use crate::phrase::{Lang, phrase};
use crate::replay::{Replay, apple_cells};
use crate::verify::{Counterexample, Report};

pub(crate) const REPLAY_FILE: &str = "replay.html";

/// A recorded game. The page only looks things up in it.
#[derive(Serialize)]
struct Game {
    title: String,
    /// Row, column, heading and length for each second survived.
    frames: Vec<(u8, u8, u8, usize)>,
    /// Row, column, and the second from which the apple is gone.
    apples: Vec<(u8, u8, Option<usize>)>,
    hit: Option<(u8, u8)>,
    /// The words for each second that is more than a move.
    events: BTreeMap<usize, String>,
}

impl Game {
    fn new(case: &Case, rules: Rules, replay: &Replay, title: &str, lang: Lang) -> Self {
        let gone_at = |apple| {
            let meal = replay.frames.iter().position(|frame| frame.ate && frame.head == apple);
            meal.filter(|_| !rules.has(Misreading::AppleStays))
        };
        let is_told = |&second: &usize| {
            second == 0
                || replay.missed_collision == Some(second as u32)
                || replay.frames.get(second).is_none_or(events::is_eventful)
        };
        Self {
            title: title.to_owned(),
            frames: replay
                .frames
                .iter()
                .map(|f| (f.head.row, f.head.column, f.heading as u8, f.length))
                .collect(),
            apples: apple_cells(case, rules)
                .map(|apple| (apple.row, apple.column, gone_at(apple)))
                .collect(),
            hit: (!replay.stopped_early)
                .then_some((replay.outcome.head.row, replay.outcome.head.column)),
            events: (0..=replay.frames.len())
                .filter(is_told)
                .map(|second| (second, events::describe(replay, second).get(lang).to_owned()))
                .collect(),
        }
    }
}

/// The right game. With a counterexample, the diagnosed misreading plays beside it.
pub(crate) fn replay(case: &Case, failure: Option<&Counterexample>, lang: Lang) -> String {
    let right = Replay::right(case);
    let answer = right.outcome.second;
    let title = phrase!("By the rules: {answer}", "규칙대로: {answer}초");
    let mut games = vec![Game::new(case, Rules::RIGHT, &right, title.get(lang), lang)];
    let mut notes = Vec::new();
    let mut opening_second = 0;
    if let Some(failure) = failure {
        notes.push(phrase!(
            "The right answer is {answer}. Your program: {result}",
            "정답은 {answer}입니다. 내 출력: {result}",
            result = result(failure)
        ));
        opening_second = right.frames.len();
    }
    if let Some(rules) = failure.and_then(blamed_rules) {
        let wrong = Replay::new(case, rules);
        let names = rules.misreadings().map(Misreading::name).collect::<Vec<_>>().join(" + ");
        let answer = wrong.outcome.second;
        games.push(Game::new(
            case,
            rules,
            &wrong,
            phrase!("{names}: {answer}", "{names}: {answer}초").get(lang),
            lang,
        ));
        opening_second = right.parts_from(&wrong);
        notes.extend(rules.misreadings().map(|misreading| {
            phrase!(
                "It behaves as if {belief}. {fix}",
                "이 프로그램은 {belief}. {fix}",
                belief = misreading.belief(),
                fix = misreading.usual_fix()
            )
        }));
    }

    let words = [
        ("title", phrase!("Snake replay", "뱀 다시 보기")),
        ("play", phrase!("Play", "재생")),
        ("pause", phrase!("Pause", "일시 정지")),
        ("back", phrase!("Back", "이전")),
        ("step", phrase!("Step", "다음")),
        ("second", phrase!("Second", "시각(초)")),
        ("speed", phrase!("Speed", "속도")),
        ("input", phrase!("Input", "입력")),
        ("moves", phrase!("moves to CELL", "CELL 칸으로 이동")),
        (
            "keys",
            phrase!(
                "Space plays or pauses. ← and → step. ↑ and ↓ jump between events. Home and End go to the ends.",
                "Space: 재생·일시 정지, ← →: 1초씩, ↑ ↓: 이전·다음 사건, Home End: 처음·끝"
            ),
        ),
    ];
    let words: BTreeMap<_, _> = words.iter().map(|(key, text)| (*key, text.get(lang))).collect();
    let page = context! {
        notes => notes.iter().map(|note| note.get(lang)).collect::<Vec<_>>(),
        input => case.to_string(),
        data => context! { side => case.side(), opening => opening_second, games, words },
    };
    render(include_str!("replay.html"), include_str!("replay.js"), page, lang)
}

/// Links are relative to `page`, so that it can be moved together with the repros.
pub(crate) fn class(reports: &[Report], page: &Path, lang: Lang) -> String {
    let link = |report: &Report| {
        let target = absolute(report.repro.as_ref()?.join(REPLAY_FILE)).ok()?;
        Some(
            pathdiff::diff_paths(&target, absolute(page).ok()?.parent()?)
                .unwrap_or(target)
                .display()
                .to_string(),
        )
    };
    let row = |report| {
        let [cells @ .., _] = class::cells(report, lang).map(|cell| inert::short_line(cell, 200));
        context! { cells, link => link(report) }
    };
    let [headings @ .., _] = class::headings();
    let counts = class::counts(reports, lang)
        .into_iter()
        .map(|(count, verdict, name)| (count, verdict.code(), name));
    let page = context! {
        score => class::score(reports).get(lang),
        watch => phrase!("replay", "다시 보기").get(lang),
        headings => headings.each_ref().map(|heading| heading.get(lang)),
        rows => reports.iter().map(row).collect::<Vec<_>>(),
        counts => counts.collect::<Vec<_>>(),
    };
    render(include_str!("class.html"), "", page, lang)
}

fn render(template: &str, script: &str, page: Value, lang: Lang) -> String {
    let style = include_str!("page.css");
    let page = context! { lang => lang.code(), style, script, ..page };
    // The name's extension turns escaping on.
    Environment::new()
        .render_named_str("page.html", template, page)
        .expect("the templates are tested")
}
