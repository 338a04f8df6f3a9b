//! The report on one solution, for the terminal.

use super::lang::Lang;
use super::style::{BAD, CAUTION, GOOD, STRONG, paint};
use super::table::{folded, table};
use super::{Report, Saved};
use super::{coverage, failure, fix, mark, problem, quote, steps, words};
use crate::judge::judgement::Conclusion;
use crate::oracle::escape;
use crate::oracle::phrase::phrase;
use crate::oracle::store::repro::INPUT_FILE;
use crate::oracle::verdict::Verdict;
use crate::repair::fix::{Mended, PartWay};

pub(crate) const REPLAY_FILE: &str = "replay.html";

pub(super) fn painted_code(verdict: Verdict) -> String {
    let style = match verdict {
        Verdict::Accepted => GOOD,
        Verdict::Error => CAUTION,
        _ => BAD,
    };
    paint(style, verdict.code())
}

pub(crate) fn text(report: &Report, lang: Lang) -> String {
    text_with(report, &report.saved, lang)
}

/// With other paths and commands at its end than the report's own.
pub(crate) fn text_with(report: &Report, saved: &Saved, lang: Lang) -> String {
    joined(vec![findings(report, lang), ending(report, saved, lang)])
}

fn joined(mut paragraphs: Vec<String>) -> String {
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n\n")
}

/// All that is known before a search for a fix.
pub(crate) fn findings(report: &Report, lang: Lang) -> String {
    let judgement = &report.judgement;
    let mut paragraphs =
        vec![headline(report, lang), folded(steps::progress(judgement).get(lang), "")];
    match &judgement.conclusion {
        Conclusion::Accepted(_) => {
            paragraphs.push(folded(coverage::caution(judgement).get(lang), ""))
        }
        Conclusion::Rejected(Some(rejection)) => {
            paragraphs.push(quote::block(rejection.words().get(lang), 30, 0))
        }
        Conclusion::Rejected(None) => paragraphs.push(words::rejection(None).get(lang).to_owned()),
        Conclusion::Failed(finding, _) => paragraphs.extend(failure::paragraphs(finding, lang)),
        Conclusion::Unjudged => {}
    }
    let warnings: Vec<_> =
        judgement.warnings.iter().map(|warning| problem::warning(&warning.message, lang)).collect();
    paragraphs.push(warnings.join("\n"));
    paragraphs.extend(mark::score(judgement).map(|score| folded(score.get(lang), "")));
    joined(paragraphs)
}

/// What is shown while the search goes on.
pub(crate) fn gain(part_way: &PartWay, lang: Lang) -> String {
    let heading = paint(STRONG, folded(fix::gain(part_way).get(lang), ""));
    format!("{heading}\n{}\n", edits(&part_way.mended, lang).join("\n"))
}

fn edits(mended: &Mended, lang: Lang) -> Vec<String> {
    fix::sentences(mended).iter().map(|sentence| folded(sentence.get(lang), "  ")).collect()
}

/// What the search for a fix found, and the next steps.
pub(crate) fn ending(report: &Report, saved: &Saved, lang: Lang) -> String {
    let mut lines = Vec::from_iter(
        fix::outcome(&report.fix).map(|words| paint(STRONG, folded(words.get(lang), ""))),
    );
    if let Some(mended) = report.fix.mended() {
        lines.extend(edits(mended, lang));
        lines.extend(quote::lines(&mended.change.diff).lines().map(painted_diff));
    }
    joined(vec![lines.join("\n"), closing(report, saved, lang)])
}

pub(super) fn headline(report: &Report, lang: Lang) -> String {
    let name = paint(STRONG, escape::line(report.judgement.subject.name()));
    let fixed = report.judgement.tally.fixed;
    let news = match report.judgement.verdict() {
        _ if fixed == 0 => None,
        Verdict::Accepted => Some(phrase!(
            "Fixed: every earlier counterexample ({fixed}) now passes.",
            "전에 틀렸던 반례({fixed}개)도 이제 통과합니다."
        )),
        _ => Some(phrase!(
            "Every earlier counterexample ({fixed}) now passes, but here is another.",
            "전에 틀렸던 반례({fixed}개)는 통과하지만 다른 반례가 남아 있습니다."
        )),
    };
    let verdict = format!(
        "{} {name}: {}",
        painted_code(report.judgement.verdict()),
        words::result(&report.judgement).get(lang)
    );
    let notes = words::notes(&report.judgement)
        .into_iter()
        .chain(news)
        .map(|note| note.get(lang).to_owned());
    [verdict].into_iter().chain(notes).collect::<Vec<_>>().join("\n")
}

pub(super) fn painted_diff(line: &str) -> String {
    match line.chars().next() {
        Some('+') => paint(GOOD, line),
        Some('-') => paint(BAD, line),
        _ => line.to_owned(),
    }
}

/// The verdict again and the next commands, which are what stays on a small screen.
fn closing(report: &Report, saved: &Saved, lang: Lang) -> String {
    let in_repro =
        |name| saved.repro.as_ref().map(|folder| folder.join(name).display().to_string());
    let rows = [
        (phrase!("Saved:", "저장:"), in_repro(INPUT_FILE)),
        (phrase!("Watch:", "보기:"), in_repro(REPLAY_FILE)),
        (phrase!("Replay:", "재현:"), saved.replay_command.clone()),
        (
            if report.fix.fix().is_some() {
                phrase!("Mended:", "고친 사본:")
            } else {
                phrase!("Part way:", "일부 고친 사본:")
            },
            saved.mended.as_ref().map(|path| path.display().to_string()),
        ),
        (phrase!("Find a fix:", "수정안 찾기:"), saved.fix_command.clone()),
    ];
    let rows: Vec<_> = rows
        .into_iter()
        .filter_map(|(label, value)| Some(vec![label.get(lang).to_owned(), escape::line(value?)]))
        .collect();
    if rows.is_empty() {
        return String::new();
    }
    let judgement = &report.judgement;
    let mut verdict = words::verdict(judgement.verdict()).get(lang).to_owned();
    for misreading in judgement.finding().iter().flat_map(|finding| finding.shown_misreadings()) {
        verdict += &format!(", {}", misreading.name());
    }
    if let Some(line) = judgement.line() {
        verdict += phrase!(", line {line}", ", {line}행").get(lang);
    }
    format!("{} {verdict}\n{}", painted_code(judgement.verdict()), table(&rows, 2))
}
