//! All that is known of one solution, as a part of a page.

use minijinja::{Value, context};

use super::recording::recording;
use super::render;
use crate::judge::judgement::{Conclusion, Judgement};
use crate::oracle::cases::ladder::STEPS;
use crate::oracle::escape;
use crate::oracle::finding::Finding;
use crate::oracle::finding::program::Played;
use crate::oracle::game::engine::answer;
use crate::oracle::phrase::{Phrase, phrase};
use crate::oracle::verdict::Verdict;
use crate::report::lang::Lang;
use crate::report::{Report, coverage, fix, mark, quote, steps, words};

/// The most of a compiler's messages or a traceback that a page holds, in characters.
const LONGEST_MESSAGES: usize = 60_000;

pub(crate) fn report(report: &Report, lang: Lang) -> String {
    let judgement = &report.judgement;
    let values = context! {
        score => mark::score(judgement).map(|words| quote::lines(words.get(lang))),
        fix_command => report.saved.fix_command.as_ref().map(escape::line),
        ..context! { ..without_the_failure(report, lang), ..the_failure(judgement, lang) }
    };
    render(include_str!("report.html"), values, lang)
}

/// The parts that show nothing of the test on which it failed.
pub(super) fn without_the_failure(report: &Report, lang: Lang) -> Value {
    let judgement = &report.judgement;
    let say = |words: Phrase| quote::lines(words.get(lang));
    context! {
        code => judgement.verdict().code(),
        file => judgement.student.as_ref().map(|_| escape::line(judgement.subject.name())),
        note => words::notes(judgement).map(say),
        as_handed_in => words::as_handed_in(judgement).map(say),
        progress => say(steps::progress(judgement)),
        steps => ladder(judgement, lang),
        climbed => judgement.steps().climbed(),
        fix => fix::outcome(&report.fix).map(say),
        edits => report.fix.mended().map(|mended| Vec::from_iter(fix::sentences(mended).into_iter().map(say))),
        diff => report.fix.mended().map(|mended| Vec::from_iter(quote::lines(&mended.change.diff).lines().map(str::to_owned))),
    }
}

/// The parts that may name or show that test.
pub(super) fn the_failure(judgement: &Judgement, lang: Lang) -> Value {
    let say = |words: Phrase| quote::lines(words.get(lang));
    context! {
        result => say(words::result(judgement)),
        caution => (judgement.verdict() == Verdict::Accepted).then(|| say(coverage::caution(judgement))),
        messages => messages(judgement, lang).map(|text| clipped(&text)),
        warnings => Vec::from_iter(judgement.warnings.iter().map(|warning| say(warning.message.clone()))),
        ..judgement.finding().map_or(context! {}, |finding| failure(finding, lang))
    }
}

fn clipped(text: &str) -> String {
    quote::lines(&text.chars().take(LONGEST_MESSAGES).collect::<String>())
}

fn messages(judgement: &Judgement, lang: Lang) -> Option<String> {
    let words = match (words::error(judgement), &judgement.conclusion) {
        (Some(error), _) => error,
        (_, Conclusion::Rejected(rejection)) => words::rejection(rejection.as_ref()),
        _ => return None,
    };
    Some(words.get(lang).to_owned())
}

fn failure(finding: &Finding, lang: Lang) -> Value {
    let shown = &finding.counterexample;
    let diagnosis = quote::lines(finding.explanation().get(lang));
    context! {
        answers => answers(shown, lang),
        diagnosis => Vec::from_iter(diagnosis.lines().map(str::trim)),
        output => output(shown),
        stderr => clipped(&shown.stderr),
        smallness => words::smallness(finding).get(lang),
        input => shown.case.to_string(),
        input_labels => words::input_labels(&shown.case).get(lang),
        recording => recording(&shown.case, finding.diagnosed_game(), shown.reply.number(), lang),
    }
}

fn answers(failure: &Played, lang: Lang) -> String {
    let answer = answer(&failure.case);
    let words = phrase!(
        "The right answer is {answer}. Your program: {actual}",
        "정답은 {answer}입니다. 내 출력: {actual}",
        actual = words::actual(failure)
    );
    quote::lines(words.get(lang))
}

fn output(failure: &Played) -> Option<String> {
    words::has_output_to_show(failure).then(|| quote::lines(&failure.output))
}

fn ladder(judgement: &Judgement, lang: Lang) -> Vec<Value> {
    let mut ladder = Vec::new();
    let steps = judgement.steps();
    for ((step, seen), passed) in STEPS.iter().zip(&steps.0).zip(steps.results()) {
        let replay = seen.failure().map(|failure| {
            context! {
                answers => answers(failure, lang),
                input => failure.case.to_string(),
                output => output(failure),
                recording => recording(&failure.case, None, failure.reply.number(), lang),
            }
        });
        let result = match passed {
            Some(true) => "passes",
            Some(false) => "fails",
            None => "undecided",
        };
        ladder.push(context! { skill => (step.skill)().get(lang), result, failure => replay });
    }
    ladder
}
