//! One line for a solution, in the form that editors take for a compiler's message.

use super::lang::Lang;
use super::{Report, coverage, fix, steps, words};
use crate::judge::judgement::Conclusion;
use crate::oracle::escape;
use crate::oracle::phrase::{Phrase, phrase};

pub(crate) fn line(report: &Report, lang: Lang) -> String {
    let judgement = &report.judgement;
    let mut parts = vec![words::result(judgement)];
    if let Some(step) = judgement.finding().and_then(|finding| finding.step) {
        parts.push(steps::title(step));
    }
    match (&judgement.error, &judgement.conclusion) {
        (Some(error), _) => parts.push(error.message()),
        (_, Conclusion::Failed(finding, _)) => parts.extend(finding.summary()),
        (_, Conclusion::Rejected(Some(rejection))) => {
            parts.push(words::rejection_in_a_line(rejection))
        }
        _ => {}
    }
    parts.extend(report.fix.fix().map(fix::mention));
    parts.extend(coverage::in_the_time(judgement));
    if let Some(warning) = words::undefined_behaviour(judgement) {
        parts.push(phrase!("warning: {warning}", "경고: {warning}", warning = warning));
    }
    let line = judgement.line().map(|line| format!(":{line}")).unwrap_or_default();
    let (name, code) = (judgement.subject.name(), judgement.verdict().code());
    escape::line(format!("{name}{line}: {code} {}", Phrase::join(parts, "; ").get(lang)))
}
