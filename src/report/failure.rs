//! A counterexample for the terminal: the input, the two answers, the boards and the diagnosis.

use super::game::{board, events, trace};
use super::lang::Lang;
use super::quote;
use super::style::{BAD, FAINT, GOOD, STRONG, paint};
use super::table::{COLUMNS, folded, table, width};
use super::words;
use crate::oracle::finding::Finding;
use crate::oracle::finding::program::Played;
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::answer;
use crate::oracle::game::misreading::Rules;
use crate::oracle::game::replay::Replay;
use crate::oracle::phrase::{Phrase, phrase};

/// A longer input is left to `repro.in`.
const MOST_INPUT_LINES: usize = 40;

pub(super) fn paragraphs(finding: &Finding, lang: Lang) -> Vec<String> {
    let failure = &finding.counterexample;
    let right = Replay::right(&failure.case);
    // The JVM names its exception first, and Python last.
    let stderr = format!(
        "{}\n{}",
        phrase!("Its standard error:", "표준 에러 출력:").get(lang),
        quote::block(&failure.stderr, 6, 8)
    );
    vec![
        format!("{}:\n{}", words::smallness(finding).get(lang), input(&failure.case, lang)),
        answers(failure, lang),
        output(failure, lang),
        if words::has_output_to_show(failure) { seconds(&right, lang) } else { String::new() },
        if failure.stderr.trim().is_empty() { String::new() } else { stderr },
        format!("{}\n{}", boards(finding, &right, lang), paint(FAINT, board::legend().get(lang))),
        folded(finding.explanation().get(lang), ""),
    ]
}

pub(super) fn answers(failure: &Played, lang: Lang) -> String {
    let row = |label: Phrase, value| vec![label.get(lang).to_owned(), value];
    let rows = [
        row(phrase!("Right answer:", "정답:"), paint(GOOD, answer(&failure.case))),
        row(phrase!("Your program:", "내 출력:"), paint(BAD, words::actual(failure).get(lang))),
    ];
    table(&rows, 2)
}

/// Empty if all of it stands beside the right answer.
pub(super) fn output(failure: &Played, lang: Lang) -> String {
    if !words::has_output_to_show(failure) {
        return String::new();
    }
    let heading = phrase!("Its output:", "내 프로그램의 출력:");
    // Where a runaway's output ends is an accident.
    let (first_lines, last_lines) = if failure.was_stopped { (10, 0) } else { (30, 10) };
    format!("{}\n{}", heading.get(lang), quote::block(&failure.output, first_lines, last_lines))
}

/// The right game, a line a second, to hold a program's own trace against.
fn seconds(right: &Replay, lang: Lang) -> String {
    const MOST_SECONDS: usize = 30;
    let last = events::last_second(right);
    if last > MOST_SECONDS {
        return String::new();
    }
    let lines = (1..=last).map(|second| format!("\n  {}", trace::event_line(right, second, lang)));
    phrase!("By the rules:", "규칙대로 하면:").get(lang).to_owned() + &String::from_iter(lines)
}

/// The labels stand apart, so that the input can be copied as it is.
fn input(case: &Case, lang: Lang) -> String {
    let text = case.to_string();
    let labels =
        paint(FAINT, format!("  {}", words::input_labels(case).get(lang).replace('\n', "\n  ")));
    let elsewhere = phrase!(
        "(too long to show; it is in repro.in)\n",
        "(너무 길어서 생략합니다. repro.in에 있습니다)\n"
    );
    format!(
        "{}\n{labels}",
        if text.lines().count() <= MOST_INPUT_LINES { &text } else { elsewhere.get(lang) }
    )
}

struct Shown<'a> {
    title: Phrase,
    rules: Rules,
    replay: &'a Replay,
}

/// The second at which the two games part, or the end of the right one if the other is not known.
fn boards(finding: &Finding, right: &Replay, lang: Lang) -> String {
    let case = &finding.counterexample.case;
    let Some((rules, wrong)) = finding.diagnosed_game() else {
        let fatal = events::last_second(right);
        return format!(
            "{}\n{}",
            trace::event_line(right, fatal, lang),
            board::draw(case, Rules::RIGHT, right, fatal)
        );
    };
    let second = right.parts_from(&wrong);
    let games = [
        Shown {
            title: phrase!("By the rules", "규칙대로"), rules: Rules::RIGHT, replay: right
        },
        Shown { title: phrase!("Your program", "내 프로그램"), rules, replay: &wrong },
    ];
    let captions = games.iter().map(|Shown { title, replay, .. }| {
        let line = phrase!("{title}, second {second}:", "{title}, {second}초:", title = title);
        format!("{} {}", paint(STRONG, line.get(lang)), events::describe(replay, second).get(lang))
    });
    let [left, right] = games.each_ref().map(|Shown { title, rules, replay }| {
        format!("  {}\n{}", title.get(lang), board::draw(case, *rules, replay, second))
    });
    let beside = table(
        &left
            .lines()
            .zip(right.lines())
            .map(|(left, right)| vec![format!("{left}  "), right.to_owned()])
            .collect::<Vec<_>>(),
        2,
    );
    let drawn = if beside.lines().all(|line| width(line) <= COLUMNS) {
        beside
    } else {
        format!("{left}\n{right}")
    };
    let parting = finding.parting().map(|sentence| sentence.get(lang).to_owned());
    parting.into_iter().chain(captions).chain([drawn]).collect::<Vec<_>>().join("\n")
}
