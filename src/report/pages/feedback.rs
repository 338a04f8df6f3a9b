//! A report for the student, which has none of the teacher's tests or paths in it.

use std::env;
use std::path::MAIN_SEPARATOR;

use minijinja::{HtmlEscape, context};

use super::{render, solution};
use crate::judge::judgement::Judgement;
use crate::oracle::escape;
use crate::oracle::phrase::{Phrase, phrase};
use crate::report::class::programs_differ;
use crate::report::lang::Lang;
use crate::report::{Report, mark, quote, words};
use crate::run::plan::Origin;
use crate::submission::subject::Subject;

pub(crate) fn feedback(report: &Report, lang: Lang) -> String {
    let judgement = &report.judgement;
    let say = |words: Phrase| quote::lines(words.get(lang));
    let mut values = context! {
        mark => say(mark::headline(judgement)),
        how_reached => mark::how_reached(judgement).map(say),
        next => say(mark::next(judgement)),
        ..solution::without_the_failure(report, lang)
    };
    if let Some(instead) = in_place_of_the_failure(judgement) {
        let warnings = judgement.warnings.iter().filter(|warning| warning.input.is_none());
        values = context! {
            result => say(words::verdict(judgement.verdict())),
            diagnosis => [say(instead)],
            warnings => Vec::from_iter(warnings.map(|warning| say(warning.message.clone()))),
            ..values
        };
    } else {
        values = context! { ..values, ..solution::the_failure(judgement, lang) };
    }
    without_paths(render(include_str!("report.html"), values, lang), &judgement.subject)
}

/// What is said instead, if the failure or the error is not the student's to see.
fn in_place_of_the_failure(judgement: &Judgement) -> Option<Phrase> {
    // The full message goes on to suggest flags to the teacher, which mean nothing to a student.
    if judgement.mark().is_none() && !judgement.programs.is_empty() {
        return Some(programs_differ(&judgement.programs));
    }
    if let Subject::Nothing(_, reason) = &judgement.subject {
        return Some(reason.clone());
    }
    if judgement.error.is_some() {
        return Some(phrase!(
            "The judging could not be finished. Your teacher has the reason.",
            "채점을 끝내지 못했습니다. 이유는 선생님께 문의하세요."
        ));
    }
    // A saved counterexample may have been shrunk from a teacher's test.
    let is_private = matches!(judgement.origin()?, Origin::Test(_) | Origin::Earlier);
    is_private.then(|| {
        phrase!("It fails a test that is not shown here.", "공개하지 않는 테스트에서 틀렸습니다.")
    })
}

/// Messages name the student's file by its whole path, and may name tools in the teacher's folders.
fn without_paths(page: String, subject: &Subject) -> String {
    let mut paths = vec![(subject.name(), subject.own_name())];
    for folder in [env::current_dir().ok(), env::home_dir()].into_iter().flatten() {
        if folder.parent().is_some() {
            let folder = folder.display();
            paths.push((format!("{folder}{MAIN_SEPARATOR}"), format!("…{MAIN_SEPARATOR}")));
        }
    }
    let as_on_the_page = |text: &str| HtmlEscape(&escape::line(text)).to_string();
    paths.iter().fold(page, |page, (path, instead)| {
        page.replace(&as_on_the_page(path), &as_on_the_page(instead))
    })
}
