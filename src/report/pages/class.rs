//! The tables of a class's page.

use std::io::{self, Write};

use minijinja::{Value, context};

use super::render;
use crate::oracle::cases::ladder::STEPS;
use crate::oracle::escape;
use crate::oracle::phrase::{Phrase, phrase};
use crate::oracle::verdict::Verdict;
use crate::report::class::{self, Notice, Row};
use crate::report::lang::Lang;
use crate::report::{steps, words};
use crate::submission::roster::Roster;

const LONGEST_CAUSE: usize = 200;

pub(crate) fn class_title(rows: &[Row], lang: Lang) -> String {
    class::total(rows).get(lang).to_owned()
}

/// Each row links to the [`class_section`] of its number. The rows are written one by one, so that
/// a large class needs little memory.
pub(crate) fn write_class_tables(
    rows: &[Row],
    roster: &Roster,
    notices: &[Notice],
    lang: Lang,
    mut file: impl Write,
) -> io::Result<()> {
    let is_scored = rows.iter().any(|row| row.score.is_some());
    let mut counts = Vec::new();
    for count in class::counts(rows, lang) {
        let has_cause = count.fault.words != words::verdict(count.verdict).get(lang);
        let fault = has_cause.then(|| escape::line(&count.fault.words));
        counts.push(
            context! { count => count.solutions, verdict => verdict(count.verdict, lang), fault },
        );
    }
    let skipped = roster.passed_over.iter().map(|(path, reason)| {
        [escape::line(path.display().to_string()), escape::line(reason.get(lang))]
    });
    let say = |words: &Phrase| escape::line(words.get(lang));
    let notice = |Notice { title, items }: &Notice| {
        context! { title => say(title), lines => Vec::from_iter(items.iter().map(say)) }
    };
    let (all, steps) = (rows.len(), STEPS.len());
    let failing = rows.iter().filter(|row| row.verdict != Verdict::Accepted).count();
    let values = context! {
        layouts => Vec::from_iter(roster.layouts.iter().map(|layout| say(&class::layout(layout)))),
        about_marks => say(&phrase!(
            "A mark is the share of tests passed, and only an accepted program earns 100. The {steps} steps each need one more rule of the game: the first that fails is what to mend next.",
            "점수는 통과한 테스트의 비율이며, 정답 판정을 받아야만 100점입니다. {steps}단계는 규칙이 하나씩 늘어나는 순서이고, 처음 막힌 단계가 다음에 고칠 곳입니다."
        )),
        about_stops => say(&phrase!(
            "Each of the {all} is counted once, at the first step that it fails.",
            "전체 {all}개를 처음 막힌 단계별로 나눈 것입니다."
        )),
        about_causes => say(&phrase!(
            "Each of the {failing} that are not accepted is counted once, under its first cause.",
            "틀린 풀이 {failing}개를 첫 번째 원인별로 나눈 것입니다."
        )),
        unmarked => class::unmarked(rows).as_ref().map(say),
        notices => Vec::from_iter(notices.iter().map(notice)),
        counts,
        stops => stops(rows, lang),
        is_scored,
    };
    write!(file, "{}", render(include_str!("class.html"), values, lang))?;
    for (index, row) in class::in_order(rows) {
        let values = context! { row => cells(index + 1, row, lang), is_scored };
        write!(file, "{}", render(include_str!("class_row.html"), values, lang))?;
    }
    let values = context! { passed_over => Vec::from_iter(skipped) };
    write!(file, "{}", render(include_str!("class_end.html"), values, lang))
}

fn verdict(verdict: Verdict, lang: Lang) -> Value {
    context! { code => verdict.code(), words => words::verdict(verdict).get(lang) }
}

/// How many stopped at each step. Every row is in one line.
fn stops(rows: &[Row], lang: Lang) -> Vec<Value> {
    let count = |is_here: &dyn Fn(&Row) -> bool| rows.iter().filter(|row| is_here(row)).count();
    let is_rejected = |row: &Row| row.verdict == Verdict::CompileError;
    let mut stops = vec![
        (phrase!("needs a look", "확인 필요"), count(&|row| row.mark.is_none())),
        (
            phrase!("does not compile", "컴파일되지 않음"),
            count(&|row| row.mark.is_some() && is_rejected(row)),
        ),
    ];
    let climbs = |row: &Row, steps| row.mark.is_some() && row.steps_climbed == Some(steps);
    for step in 0..STEPS.len() {
        let stops_here = |row: &Row| climbs(row, step) && !is_rejected(row);
        stops.push((steps::title(step), count(&stops_here)));
    }
    let climbs_all = |row: &Row| climbs(row, STEPS.len());
    stops.push((phrase!("passed every step", "모든 단계 통과"), count(&climbs_all)));
    stops.retain(|&(_, count)| count > 0);
    let line = |(title, count): (Phrase, usize)| context! { title => title.get(lang), count, percent => 100 * count / rows.len() };
    stops.into_iter().map(line).collect()
}

fn cells(number: usize, row: &Row, lang: Lang) -> Value {
    let mut causes = row.causes();
    if causes.is_empty()
        && let Some(step) = row.step_to_mend
    {
        causes.push(steps::title(step).get(lang).to_owned());
    }
    causes.extend(row.fix.clone());
    // Why there is no mark is said in full.
    let longest = if row.mark.is_some() { LONGEST_CAUSE } else { usize::MAX };
    context! {
        number,
        name => escape::line(row.name()),
        id => row.id().filter(|&id| id != row.name()).map(escape::line),
        verdict => verdict(row.verdict, lang),
        mark => row.percent(),
        steps => row.steps_of_all(),
        score => row.tests_of_all(),
        faults => Vec::from_iter(causes.iter().map(|text| escape::short_line(text, longest))),
        note => escape::line(&row.note),
        as_handed_in => row.as_handed_in.as_ref().map(escape::line),
        warnings => row.warnings.len(),
    }
}

/// A row's report, folded. `number` counts from 1.
pub(crate) fn class_section(number: usize, row: &Row, report: &str, lang: Lang) -> String {
    let template = r#"<details class="section" id="report-{{ number }}"><summary><span class="verdict {{ code }}">{{ code }}</span> {{ name }}</summary>{{ report|safe }}</details>"#;
    render(
        template,
        context! { number, code => row.verdict.code(), name => escape::line(row.name()), report },
        lang,
    ) + "\n"
}
