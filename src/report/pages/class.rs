//! The tables of a class's page.

use std::path::PathBuf;

use minijinja::{Value, context};

use super::render;
use crate::oracle::cases::ladder::STEPS;
use crate::oracle::phrase::{Phrase, phrase};
use crate::report::class::{self, Row};
use crate::report::lang::Lang;
use crate::report::{inert, steps, words};
use crate::run::verdict::Verdict;

const LONGEST_CAUSE: usize = 200;

pub(crate) fn class_title(rows: &[Row], lang: Lang) -> String {
    class::total(rows).get(lang).to_owned()
}

/// Each row links to the [`class_section`] of its number.
pub(crate) fn class_tables(rows: &[Row], passed_over: &[(PathBuf, Phrase)], lang: Lang) -> String {
    let mut counts = Vec::new();
    for count in class::counts(rows, lang) {
        let has_cause = count.fault.words != words::verdict(count.verdict).get(lang);
        let fault = has_cause.then(|| inert::line(&count.fault.words));
        counts.push(
            context! { count => count.solutions, verdict => verdict(count.verdict, lang), fault },
        );
    }
    let skipped = passed_over.iter().map(|(path, reason)| {
        [inert::line(path.display().to_string()), inert::line(reason.get(lang))]
    });
    let values = context! {
        counts,
        stops => stops(rows, lang),
        rows => rows.iter().map(|row| cells(row, lang)).collect::<Vec<_>>(),
        is_scored => rows.iter().any(|row| row.score.is_some()),
        passed_over => skipped.collect::<Vec<_>>(),
    };
    render(include_str!("class.html"), values, lang)
}

fn verdict(verdict: Verdict, lang: Lang) -> Value {
    context! { code => verdict.code(), words => words::verdict(verdict).get(lang) }
}

/// How many stopped at each step. Every row is in one line.
fn stops(rows: &[Row], lang: Lang) -> Vec<Value> {
    let count = |is_here: &dyn Fn(&Row) -> bool| rows.iter().filter(|row| is_here(row)).count();
    let mut stops =
        vec![(phrase!("did not run", "실행하지 못함"), count(&|row| row.steps.is_empty()))];
    for (step, about) in STEPS.iter().enumerate() {
        let number = step + 1;
        let title = phrase!("{number}. {skill}", "{number}. {skill}", skill = (about.skill)());
        stops.push((title, count(&|row| row.first_failing_step() == Some(step))));
    }
    let climbs_all = |row: &Row| !row.steps.is_empty() && row.first_failing_step().is_none();
    stops.push((phrase!("passed every step", "모든 단계 통과"), count(&climbs_all)));
    stops.retain(|&(_, count)| count > 0);
    let line = |(title, count): (Phrase, usize)| context! { title => title.get(lang), count, percent => 100 * count / rows.len() };
    stops.into_iter().map(line).collect()
}

fn cells(row: &Row, lang: Lang) -> Value {
    let mut causes: Vec<_> = row.faults.iter().map(|fault| fault.words.clone()).collect();
    if !row.detail.is_empty() {
        causes.push(row.detail.clone());
    }
    if causes.is_empty()
        && let Some(step) = row.first_failing_step()
    {
        causes.push(steps::title(step).get(lang).to_owned());
    }
    if let Some(line) = row.fix_line {
        causes.push(phrase!("fix at line {line}", "{line}행 수정안 있음").get(lang).to_owned());
    }
    context! {
            name => inert::line(row.name()),
            verdict => verdict(row.verdict, lang),
            score => row.marks(),
            steps => row.steps_marks(),
    hand_in => row.hand_in(lang),
            faults => causes.iter().map(|text| inert::short_line(text, LONGEST_CAUSE)).collect::<Vec<_>>(),
            warnings => row.warnings.len(),
        }
}

/// A row's report, folded. `number` counts from 1.
pub(crate) fn class_section(number: usize, row: &Row, report: &str, lang: Lang) -> String {
    let template = r#"<details class="section" id="report-{{ number }}"><summary><span class="verdict {{ code }}">{{ code }}</span> {{ name }}</summary>{{ report|safe }}</details>"#;
    render(
        template,
        context! { number, code => row.verdict.code(), name => inert::line(row.name()), report },
        lang,
    ) + "\n"
}
