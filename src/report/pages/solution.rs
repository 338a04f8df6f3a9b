//! All that is known of one solution, as a part of a page.

use minijinja::{Value, context};

use super::recording::recording;
use super::render;
use crate::judge::judgement::{Conclusion, Counterexample, FailedRun, Judgement};
use crate::oracle::cases::ladder::STEPS;
use crate::oracle::escape;
use crate::oracle::game::engine::answer;
use crate::oracle::phrase::{Phrase, phrase};
use crate::report::lang::Lang;
use crate::report::{Report, cause, coverage, fix, steps, words};

/// The most of a compiler's messages or a traceback that a page holds, in characters.
const LONGEST_MESSAGES: usize = 60_000;

pub(crate) fn report(report: &Report, lang: Lang) -> String {
    let judgement = &report.judgement;
    let values = context! {
        score => words::score(judgement).map(|words| escape::lines(words.get(lang))),
        fix_command => report.saved.fix_command.as_ref().map(escape::line),
        ..context! { ..without_the_failure(report, lang), ..the_failure(judgement, lang) }
    };
    render(include_str!("report.html"), values, lang)
}

/// The parts that show nothing of the test on which it failed.
pub(super) fn without_the_failure(report: &Report, lang: Lang) -> Value {
    let judgement = &report.judgement;
    let say = |words: Phrase| escape::lines(words.get(lang));
    context! {
        code => judgement.verdict().code(),
        file => judgement.student.as_ref().map(|_| escape::line(judgement.subject.name())),
        note => words::notes(judgement).map(say),
        progress => say(steps::progress(judgement)).lines().next(),
        steps => ladder(judgement, lang),
        fix => fix::outcome(&report.fix).map(say),
        edits => report.fix.mended().map(|mended| Vec::from_iter(fix::sentences(mended).into_iter().map(say))),
        diff => report.fix.mended().map(|mended| Vec::from_iter(escape::lines(&mended.change.diff).lines().map(str::to_owned))),
    }
}

/// The parts that may name or show that test.
pub(super) fn the_failure(judgement: &Judgement, lang: Lang) -> Value {
    let say = |words: Phrase| escape::lines(words.get(lang));
    context! {
        result => say(words::result(judgement)),
        messages => messages(judgement, lang).map(|text| clipped(&text)),
        warnings => Vec::from_iter(words::warnings(judgement).into_iter().map(|warning| say(warning.message))),
        ..judgement.counterexample().map_or(context! {}, |found| failure(judgement, found, lang))
    }
}

fn clipped(text: &str) -> String {
    escape::lines(&text.chars().take(LONGEST_MESSAGES).collect::<String>())
}

fn messages(judgement: &Judgement, lang: Lang) -> Option<String> {
    let words = match (words::error(judgement), &judgement.conclusion) {
        (Some(error), _) => error,
        (_, Conclusion::Rejected(messages)) => {
            messages.clone().unwrap_or_else(words::rejected_by_strict)
        }
        (_, Conclusion::Accepted) => {
            return Some(coverage::summary(judgement, lang));
        }
        _ => return None,
    };
    Some(words.get(lang).to_owned())
}

fn failure(judgement: &Judgement, found: &Counterexample, lang: Lang) -> Value {
    let lead = found.lead();
    // The slider shows where the games part, and in Korean a fault's English name says nothing.
    let is_kept = |line: &&str| {
        let is_parting = line.contains("part at second") || line.contains("갈라집니다");
        let is_bare_name = line.strip_prefix("진단: ").is_some_and(str::is_ascii);
        !is_parting && !is_bare_name
    };
    let diagnosis = escape::lines(cause::in_full(judgement, found).get(lang));
    context! {
        answers => answers(lead, lang),
        diagnosis => diagnosis.lines().filter(is_kept).map(str::trim).collect::<Vec<_>>(),
        stderr => clipped(&lead.stderr),
        smallness => words::smallness(found).get(lang),
        input => lead.case.to_string(),
        input_labels => words::input_labels(lead).get(lang),
        recording => recording(&lead.case, cause::diagnosed_game(found), stopping_second(lead), lang),
    }
}

fn answers(failure: &FailedRun, lang: Lang) -> String {
    let answer = answer(&failure.case);
    let words = phrase!(
        "The right answer is {answer}. Your program: {conduct}",
        "정답은 {answer}입니다. 내 출력: {conduct}",
        conduct = words::conduct(failure)
    );
    escape::lines(words.get(lang))
}

/// The last second that the program is known to have played. With no answer, that is the start.
fn stopping_second(failure: &FailedRun) -> usize {
    failure.answer.unwrap_or(0).min(answer(&failure.case)) as usize
}

fn ladder(judgement: &Judgement, lang: Lang) -> Vec<Value> {
    let mut ladder = Vec::new();
    for (step, failure) in STEPS.iter().zip(&judgement.steps) {
        let replay = failure.as_ref().map(|failure| {
            context! {
                answers => answers(failure, lang),
                advice => (step.advice)().get(lang),
                input => escape::short_line(format!("{:?}", failure.case), 200),
                recording => recording(&failure.case, None, stopping_second(failure), lang),
            }
        });
        ladder.push(context! { skill => (step.skill)().get(lang), failure => replay });
    }
    ladder
}
