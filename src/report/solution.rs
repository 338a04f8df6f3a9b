//! The report on one solution.

use super::failure::{self, blamed_rules, result};
use super::table::table;
use super::{BAD, CAUTION, GOOD, STRONG, coverage, inert, paint, problem};
use crate::misreading::{Misreading, Rules};
use crate::phrase::{Lang, Phrase, phrase};
use crate::process::End;
use crate::verify::{Report, Verdict};

pub(super) fn verdict_words(verdict: Verdict) -> Phrase {
    match verdict {
        Verdict::Accepted => phrase!("accepted", "맞았습니다"),
        Verdict::WrongAnswer => phrase!("wrong answer", "틀렸습니다"),
        Verdict::RuntimeError => phrase!("runtime error", "런타임 에러"),
        Verdict::TimeLimit => phrase!("time limit exceeded", "시간 초과"),
        Verdict::MemoryLimit => phrase!("memory limit exceeded", "메모리 초과"),
        Verdict::OutputLimit => phrase!("output limit exceeded", "출력 초과"),
        Verdict::CompileError => phrase!("compile error", "컴파일 에러"),
        Verdict::Error => phrase!("could not be judged", "채점 불가"),
    }
}

pub(super) fn painted_code(verdict: Verdict) -> String {
    let style = match verdict {
        Verdict::Accepted => GOOD,
        Verdict::Error => CAUTION,
        _ => BAD,
    };
    paint(style, verdict.code())
}

/// The names of the misreadings that the report blames.
pub(crate) fn misreading_names(report: &Report) -> Vec<&'static str> {
    let rules = report.counterexample.as_ref().and_then(blamed_rules);
    rules.into_iter().flat_map(Rules::misreadings).map(Misreading::name).collect()
}

/// `replay_command` is shown for a failure. `report.repro` is shown if it is set.
pub(crate) fn text(report: &Report, replay_command: &str, lang: Lang) -> String {
    let mut paragraphs = vec![headline(report, lang)];
    if report.verdict == Verdict::Accepted {
        paragraphs.push(coverage::summary(report.tally.coverage).get(lang).to_owned());
    }
    paragraphs
        .extend(report.compiler_messages.as_deref().map(|messages| inert::block(messages, 30, 2)));
    if report.verdict == Verdict::CompileError && report.compiler_messages.is_none() {
        let reason = phrase!(
            "Rejected by --strict, for these reasons:",
            "--strict에 따라 다음 이유로 거부했습니다:"
        );
        paragraphs.push(reason.get(lang).to_owned());
    }
    if let Some(counterexample) = &report.counterexample {
        paragraphs.extend(failure::paragraphs(counterexample, lang));
    }
    let warnings: Vec<_> =
        report.warnings.iter().map(|warning| problem::warning(&warning.message, lang)).collect();
    paragraphs.push(warnings.join("\n"));

    let mut rows = Vec::new();
    let mut row = |label: Phrase, value: &str| {
        rows.push(vec![label.get(lang).to_owned(), inert::line(value)])
    };
    if let Some(folder) = &report.repro {
        row(phrase!("Saved:", "저장:"), &folder.join("repro.in").to_string_lossy());
        row(phrase!("Watch:", "보기:"), &folder.join("replay.html").to_string_lossy());
    }
    if !replay_command.is_empty() {
        row(phrase!("Replay:", "재현:"), replay_command);
    }
    paragraphs.push(table(&rows, 2));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n\n")
}

fn headline(report: &Report, lang: Lang) -> String {
    let (cases, seed) = (report.tally.cases, report.seed);
    let words = verdict_words(report.verdict);
    let result = match report.verdict {
        Verdict::Accepted if cases == 1 => {
            phrase!("{words} on 1 case", "{words} (테스트 1개)", words = words)
        }
        Verdict::Accepted => phrase!(
            "{words} on {cases} cases (seed {seed})",
            "{words} (테스트 {cases}개, 시드 {seed})",
            words = words
        ),
        Verdict::CompileError | Verdict::Error => words,
        _ => phrase!(
            "{words} on case {cases} (seed {seed})",
            "{words} ({cases}번째 테스트, 시드 {seed})",
            words = words
        ),
    };
    let name = paint(STRONG, inert::line(report.subject.name()));
    let mut headline = format!("{} {name}: {}", painted_code(report.verdict), result.get(lang));
    if report.fixed > 0 {
        let fixed = report.fixed;
        let news = phrase!(
            "Fixed: every earlier counterexample ({fixed}) now passes.",
            "고쳐졌습니다: 이전 반례 {fixed}개를 이제 모두 통과합니다."
        );
        headline = format!("{headline}\n{}", news.get(lang));
    }
    headline
}

/// The detail behind any verdict but AC and WA, in English.
pub(super) fn message(report: &Report) -> Option<String> {
    let crash = report.counterexample.as_ref().filter(|found| found.end != End::Exited(0));
    let crash =
        crash.map(|found| format!("{}\n{}", result(found).en, inert::block(&found.stderr, 6, 8)));
    let compiler =
        report.compiler_messages.as_deref().map(|messages| inert::block(messages, 30, 2));
    report
        .error
        .as_ref()
        .map(|error| error.message().en)
        .or(compiler)
        .or(crash)
        .map(|text| text.trim().to_owned())
}
