//! The results for many solutions, as a table and as CSV.

use std::collections::BTreeMap;

use super::failure::{pattern_words, result};
use super::solution::{misreading_names, painted_code, verdict_words};
use super::table::table;
use super::{STRONG, inert, paint};
use crate::diagnose::Diagnosis;
use crate::engine::solve;
use crate::phrase::{Lang, Phrase, phrase};
use crate::verify::{Report, Verdict};

/// What is wrong, in a few words. Empty where the verdict says it all.
fn fault(report: &Report) -> Phrase {
    match report.counterexample.as_ref().map(|found| &found.diagnosis) {
        Some(Diagnosis::Misread(_)) => Phrase::verbatim(misreading_names(report).join(" + ")),
        Some(Diagnosis::Pattern(pattern)) => pattern_words(pattern),
        Some(Diagnosis::BuriedAnswer) => phrase!("debug output", "디버그 출력"),
        Some(Diagnosis::Unstable) => phrase!("varies between runs", "실행할 때마다 다름"),
        Some(Diagnosis::Unknown) | None => Phrase::default(),
    }
}

pub(super) fn headings() -> [Phrase; 8] {
    [
        phrase!("solution", "풀이"),
        phrase!("verdict", "결과"),
        phrase!("diagnosis", "진단"),
        phrase!("counterexample", "반례"),
        phrase!("expected", "정답"),
        phrase!("actual", "출력"),
        phrase!("warnings", "경고"),
        phrase!("repro", "저장 위치"),
    ]
}

/// One cell for each of the [`headings`], not yet made inert.
pub(super) fn cells(report: &Report, lang: Lang) -> [String; 8] {
    let found = report.counterexample.as_ref();
    let first_error = report.compiler_messages.as_deref().and_then(|messages| {
        messages.lines().find(|line| line.to_lowercase().contains("error")).map(Phrase::verbatim)
    });
    let diagnosis = report
        .error
        .as_ref()
        .map(|error| error.message())
        .or(first_error)
        .unwrap_or_else(|| fault(report));
    [
        report.subject.name(),
        report.verdict.code().to_owned(),
        diagnosis.get(lang).to_owned(),
        found
            .map(|found| found.shrunk.case.to_string().trim_end().replace('\n', "/"))
            .unwrap_or_default(),
        found.map(|found| solve(&found.shrunk.case).second.to_string()).unwrap_or_default(),
        found.map(|found| result(found).get(lang).to_owned()).unwrap_or_default(),
        report.warnings.iter().map(|warning| warning.code).collect::<Vec<_>>().join(" "),
        report.repro.as_ref().map(|folder| folder.display().to_string()).unwrap_or_default(),
    ]
}

/// How many solutions have each verdict and fault, the commonest first. Two misreadings count once each.
pub(super) fn counts(reports: &[Report], lang: Lang) -> Vec<(usize, Verdict, String)> {
    let mut counts = BTreeMap::new();
    for report in reports {
        let fault = Some(fault(report))
            .filter(|fault| !fault.en.is_empty())
            .unwrap_or_else(|| verdict_words(report.verdict));
        for name in fault.get(lang).split(" + ") {
            *counts.entry((report.verdict, name.to_owned())).or_insert(0) += 1;
        }
    }
    let mut counts: Vec<_> =
        counts.into_iter().map(|((verdict, name), count)| (count, verdict, name)).collect();
    counts.sort_by_key(|&(count, ..)| std::cmp::Reverse(count));
    counts
}

pub(super) fn score(reports: &[Report]) -> Phrase {
    let (all, accepted) = (
        reports.len(),
        reports.iter().filter(|report| report.verdict == Verdict::Accepted).count(),
    );
    phrase!("{accepted} of {all} accepted", "{all}개 중 {accepted}개가 맞았습니다")
}

pub(crate) fn text(reports: &[Report], lang: Lang) -> String {
    let [solution, verdict, diagnosis, counterexample, _, _, warnings, _] = headings();
    let heading = [solution, verdict, diagnosis, counterexample, warnings]
        .map(|text| paint(STRONG, text.get(lang)));
    let mut rows = vec![heading.to_vec()];
    for report in reports {
        let [name, _, diagnosis, input, _, _, warnings, _] = cells(report, lang);
        let (diagnosis, input) = (inert::short_line(diagnosis, 60), inert::short_line(input, 36));
        rows.push(vec![
            inert::line(name),
            painted_code(report.verdict),
            diagnosis,
            input,
            warnings,
        ]);
    }
    let counts: Vec<_> = counts(reports, lang)
        .into_iter()
        .map(|(count, verdict, name)| vec![format!("{count:>5}"), painted_code(verdict), name])
        .collect();
    format!(
        "{}\n\n{}\n{}",
        table(&rows, 5),
        paint(STRONG, score(reports).get(lang)),
        table(&counts, 3)
    )
}

pub(crate) fn csv(reports: &[Report], lang: Lang) -> Vec<u8> {
    // Without a byte-order mark, Excel reads UTF-8 as the local code page.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    let heading = headings().map(|heading| heading.get(lang).to_owned());
    for row in [heading].into_iter().chain(reports.iter().map(|report| cells(report, lang))) {
        writer
            .write_record(row.map(|cell| inert::spreadsheet_cell(&cell)))
            .expect("rows of one length fit in memory");
    }
    writer.into_inner().expect("flushing to memory cannot fail")
}
