//! Offline pages, each of which is one file: a game, one solution's report, and a class's.

mod recording;

use std::collections::BTreeMap;
use std::path::PathBuf;

use minijinja::{Environment, Value, context};
use recording::recording;

use super::class::{self, Row};
use super::kind::ReportKind;
use super::lang::Lang;
use super::{coverage, inert, words};
use crate::fix::FixSearch;
use crate::game::case::Case;
use crate::game::engine::solve;
use crate::judge::judgement::Conclusion;
use crate::phrase::{Phrase, phrase};
use crate::report::Report;
use crate::run::verdict::Verdict;

/// The most of a compiler's messages or a traceback that a page holds, in characters.
const LONGEST_MESSAGES: usize = 60_000;

fn labels(lang: Lang) -> BTreeMap<&'static str, String> {
    let labels = [
        ("play", phrase!("Play", "재생")),
        ("pause", phrase!("Pause", "정지")),
        ("back", phrase!("Back", "이전")),
        ("step", phrase!("Step", "다음")),
        ("second", phrase!("Second", "시각(초)")),
        ("speed", phrase!("Speed", "속도")),
        ("input", phrase!("Input", "입력")),
        ("moves", phrase!("moves to CELL", "CELL 칸으로 이동")),
        ("ended", phrase!("ended at second TIME: ", "TIME초에 끝남: ")),
        ("parts", phrase!("The games part at second TIME", "두 게임은 TIME초에 갈라집니다")),
        (
            "window",
            phrase!(
                "The large board shows the framed part of the whole one.",
                "큰 그림은 전체 보드에서 테두리를 친 부분입니다."
            ),
        ),
        ("head", phrase!("head", "머리")),
        ("body", phrase!("body", "몸")),
        ("apple", phrase!("apple", "사과")),
        ("wall", phrase!("wall", "벽")),
        ("hit", phrase!("what the head hit", "부딪힌 곳")),
        ("stderr", phrase!("Standard error", "표준 에러 출력")),
        ("warnings", phrase!("Warnings", "경고")),
        ("solution", phrase!("Name", "이름")),
        ("verdict", phrase!("Verdict", "결과")),
        ("score", phrase!("Score", "점수")),
        ("diagnosis", phrase!("Diagnosis", "진단")),
        ("reports", phrase!("Reports", "풀이별 보고서")),
        ("passed_over", phrase!("Passed over", "채점하지 않은 항목")),
        (
            "keys",
            phrase!(
                "Space plays or pauses. ← and → step. ↑ and ↓ jump between events. Home and End go to the ends.",
                "Space: 재생·정지, ← →: 1초씩, ↑ ↓: 이전·다음 사건, Home End: 처음·끝"
            ),
        ),
    ];
    labels.into_iter().map(|(key, text)| (key, text.get(lang).to_owned())).collect()
}

fn render(template: &str, values: Value, lang: Lang) -> String {
    // The name's extension turns escaping on.
    Environment::new()
        .render_named_str("page.html", template, context! { labels => labels(lang), ..values })
        .expect("the templates are tested")
}

/// What goes before a page's content, and what goes after it.
pub(crate) fn frame(kind: ReportKind, title: &str, lang: Lang) -> [String; 2] {
    let values = context! {
        lang => lang.code(),
        generator => kind.generator(),
        title => inert::line(title),
        style => include_str!("page.css"),
        script => include_str!("page.js"),
    };
    [include_str!("head.html"), include_str!("foot.html")]
        .map(|template| render(template, values.clone(), lang))
}

pub(crate) fn page(kind: ReportKind, title: &str, content: &str, lang: Lang) -> String {
    let [head, foot] = frame(kind, title, lang);
    [&head, content, &foot].concat()
}

/// The page of `trace --html`.
pub(crate) fn game(case: &Case, lang: Lang) -> String {
    let values =
        context! { input => case.to_string(), recording => recording(case, None, false, lang) };
    page(
        ReportKind::Replay,
        phrase!("Snake replay", "뱀 다시 보기").get(lang),
        &render(include_str!("report.html"), values, lang),
        lang,
    )
}

/// All that is known of one solution, as a part of a page.
pub(crate) fn report(report: &Report, lang: Lang) -> String {
    let (judgement, found) = (&report.judgement, report.judgement.counterexample());
    let say = |words: Phrase| inert::lines(words.get(lang));
    let long = |text: &str| inert::lines(&text.chars().take(LONGEST_MESSAGES).collect::<String>());
    let answers = found.map(|found| {
        let answer = solve(&found.failure.case).second;
        say(phrase!(
            "The right answer is {answer}. Your program: {conduct}",
            "정답은 {answer}입니다. 내 출력: {conduct}",
            conduct = words::conduct(&found.failure)
        ))
    });
    let messages = match (&judgement.error, &judgement.conclusion) {
        (Some(error), _) => Some(long(error.message().get(lang))),
        (_, Conclusion::Rejected(messages)) => {
            Some(long(messages.clone().unwrap_or_else(words::rejected_by_strict).get(lang)))
        }
        (_, Conclusion::Accepted) => Some(coverage::summary(judgement.tally.coverage, lang)),
        _ => None,
    };
    // The line that says where the games part is on the slider, and in Korean a fault's English name says nothing.
    let diagnosis = found.map(|found| say(words::diagnosis(found))).unwrap_or_default();
    let is_kept = |line: &&str| {
        !line.contains("part at second")
            && !line.contains("갈라집니다")
            && (lang == Lang::English || !line.trim_start_matches("진단: ").is_ascii())
    };
    let values = context! {
        code => report.judgement.verdict().code(),
        result => say(words::result(&report.judgement)),
        file => report.judgement.student.as_ref().map(|_| inert::line(report.judgement.subject.name())),
        note => report.judgement.note.clone().map(say),
        answers,
        diagnosis => diagnosis.lines().filter(is_kept).map(str::trim).collect::<Vec<_>>(),
        messages,
        stderr => found.map(|found| long(&found.failure.stderr)),
        warnings => words::warnings(&report.judgement).into_iter().map(|warning| say(warning.message)).collect::<Vec<_>>(),
        score => judgement.score.as_ref().map(|score| say(words::score(score))),
        fix => words::fix(&report.fix).map(say),
        diff => if let FixSearch::Found(fix) = &report.fix { inert::lines(&fix.change.diff) } else { String::new() },
        smallness => found.map(|found| say(words::smallness(found))),
        input => found.map(|found| found.failure.case.to_string()),
        input_labels => found.map(|found| say(words::input_labels(&found.failure))),
        recording => found.map(|found| recording(&found.failure.case, words::blamed_rules(found), true, lang)),
    };
    render(include_str!("report.html"), values, lang)
}

pub(crate) fn class_title(rows: &[Row], lang: Lang) -> String {
    class::total(rows).get(lang).to_owned()
}

/// The tables of a class. Each row links to the [`class_section`] of its number.
pub(crate) fn class_tables(rows: &[Row], passed_over: &[(PathBuf, Phrase)], lang: Lang) -> String {
    let verdict = |verdict: Verdict| context! { code => verdict.code(), words => words::verdict(verdict).get(lang) };
    let counts = class::counts(rows, lang).into_iter().map(|class::Count { solutions: count, verdict: kind, fault }| {
let fault = fault.words;
        context! { count, verdict => verdict(kind), fault => (fault != words::verdict(kind).get(lang)).then_some(fault) }
    });
    let row = |row: &Row| {
        let faults = row
            .faults
            .iter()
            .map(|fault| &fault.words)
            .chain([&row.detail])
            .filter(|text| !text.is_empty());
        context! {
            name => inert::line(row.name()),
            verdict => verdict(row.verdict),
            score => row.marks(),
            faults => faults.map(|text| inert::short_line(text, 200)).collect::<Vec<_>>(),
            warnings => row.warnings.len(),
        }
    };
    let skipped = passed_over.iter().map(|(path, reason)| {
        [inert::line(path.display().to_string()), inert::line(reason.get(lang))]
    });
    let values = context! {
        counts => counts.collect::<Vec<_>>(),
        rows => rows.iter().map(row).collect::<Vec<_>>(),
        is_scored => rows.iter().any(|row| row.score.is_some()),
        passed_over => skipped.collect::<Vec<_>>(),
    };
    render(include_str!("class.html"), values, lang)
}

/// A row's [`report`], folded. `number` counts from 1.
pub(crate) fn class_section(number: usize, row: &Row, report: &str, lang: Lang) -> String {
    let template = r#"<details class="section" id="report-{{ number }}"><summary><span class="verdict {{ code }}">{{ code }}</span> {{ name }}</summary>{{ report|safe }}</details>"#;
    render(
        template,
        context! { number, code => row.verdict.code(), name => inert::line(row.name()), report },
        lang,
    ) + "\n"
}
