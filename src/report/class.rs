//! The results for many solutions, as a table and as CSV.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::lang::Lang;
use super::solution::{Saved, painted_code};
use super::style::{FAINT, STRONG, paint};
use super::table::{COLUMNS, clipped, clipped_start, folded, table, width};
use super::{inert, words};
use crate::game::engine::solve;
use crate::game::misreading::Misreading;
use crate::judge::explain::Explanation;
use crate::judge::report::{Conclusion, Counterexample, Report};
use crate::judge::score::Score;
use crate::pattern::pattern;
use crate::phrase::{Phrase, phrase};
use crate::run::verdict::Verdict;
use crate::search::diagnose::Diagnosis;

const WIDEST_NAME: usize = 36;

/// What the tables need of a report, in one language. Its text is not yet made inert.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Row {
    pub solution: String,
    pub student: Option<String>,
    pub verdict: Verdict,
    /// Each fault as a short name, and in words.
    pub faults: Vec<(String, String)>,
    /// The line of the error or the crash that says most.
    pub detail: String,
    pub input: String,
    pub expected: String,
    pub actual: String,
    pub warnings: Vec<String>,
    pub repro: Option<PathBuf>,
    pub score: Option<Score>,
}

fn faults(found: &Counterexample, names: &[&str]) -> Vec<(Phrase, Phrase)> {
    let same = |words: Phrase| (words.clone(), words);
    let named = names
        .iter()
        .filter_map(|name| Misreading::ALL.iter().find(|misreading| misreading.name() == *name));
    let named = named.map(|misreading| {
        (
            Phrase::verbatim(misreading.name()),
            phrase!("as if {belief}", "{belief}", belief = misreading.belief()),
        )
    });
    let other = match &found.explanation {
        Explanation::Diagnosed(Diagnosis::Pattern(pattern)) => Some(pattern.summary()),
        Explanation::Unstable => Some(phrase!("varies between runs", "실행할 때마다 다름")),
        Explanation::OtherTemplate { .. } => {
            Some(phrase!("another exam's template", "다른 시험의 입출력 양식"))
        }
        _ => None,
    };
    named
        .chain(other.map(same))
        .chain(found.has_debug_output.then(|| same(phrase!("debug output", "디버그 출력"))))
        .collect()
}

/// The line that names an error or an exception, without the file's name before it.
fn telling_line(messages: &str) -> String {
    let is_telling = pattern(
        r"(?:^|[\s:])((?:fatal )?(?:error|오류)(?:\[\w+\]| CS\d+)?: .*|[\w.]*(?:Error|Exception)(?::.*|$)|undefined reference.*|panicked at.*)",
    );
    let mut lines = messages.lines().filter(|line| !line.contains("ld returned"));
    let telling = lines.clone().find_map(|line| Some(is_telling.captures(line)?.get(1)?.as_str()));
    telling
        .or_else(|| lines.find(|line| !line.starts_with('#')))
        .unwrap_or_default()
        .trim()
        .to_owned()
}

impl Row {
    pub fn new(report: &Report, saved: &Saved, lang: Lang) -> Self {
        let (judgement, found) = (&report.judgement, report.counterexample());
        let in_words = |(name, words): (Phrase, Phrase)| {
            (name.get(lang).to_owned(), words.get(lang).to_owned())
        };
        let of_failure =
            |cell: &dyn Fn(&Counterexample) -> String| found.map(cell).unwrap_or_default();
        Self {
            solution: report.subject.name(),
            student: report.student.clone(),
            verdict: report.verdict(),
            faults: found
                .into_iter()
                .flat_map(|found| faults(found, &report.misreading_names()))
                .map(in_words)
                .collect(),
            detail: match (&judgement.error, &judgement.conclusion) {
                (Some(error), _) => error.message().get(lang).to_owned(),
                (_, Conclusion::Rejected(Some(messages))) => telling_line(messages.get(lang)),
                (_, Conclusion::Failed(found)) if report.verdict() == Verdict::RuntimeError => {
                    telling_line(&found.failure.stderr)
                }
                _ => String::new(),
            },
            input: of_failure(&|found| format!("{:?}", found.failure.case)),
            expected: of_failure(&|found| solve(&found.failure.case).second.to_string()),
            actual: of_failure(&|found| words::conduct(&found.failure).get(lang).to_owned()),
            warnings: words::coded_warnings(report)
                .iter()
                .map(|warning| warning.code.to_owned())
                .collect(),
            repro: saved.repro.clone(),
            score: judgement.score.clone(),
        }
    }

    pub fn name(&self) -> &str {
        self.student.as_deref().unwrap_or(&self.solution)
    }

    fn diagnosis(&self) -> String {
        let names = self.faults.iter().map(|(name, _)| name.as_str());
        names
            .chain(Some(self.detail.as_str()).filter(|detail| !detail.is_empty()))
            .collect::<Vec<_>>()
            .join(" + ")
    }
}

/// How many solutions have each verdict and fault, the commonest first, with the fault's name and words.
pub(super) fn counts(rows: &[Row], lang: Lang) -> Vec<(usize, Verdict, (String, String))> {
    let mut counts = BTreeMap::new();
    for row in rows {
        let verdict = words::verdict(row.verdict).get(lang).to_owned();
        for fault in row
            .faults
            .iter()
            .cloned()
            .chain(row.faults.is_empty().then(|| (verdict.clone(), verdict)))
        {
            *counts.entry((row.verdict, fault)).or_insert(0) += 1;
        }
    }
    let mut counts: Vec<_> =
        counts.into_iter().map(|((verdict, fault), count)| (count, verdict, fault)).collect();
    counts.sort_by_key(|&(count, ..)| std::cmp::Reverse(count));
    counts
}

pub(super) fn total(rows: &[Row]) -> Phrase {
    let (all, accepted) =
        (rows.len(), rows.iter().filter(|row| row.verdict == Verdict::Accepted).count());
    phrase!("{accepted} of {all} accepted", "{all}개 중 {accepted}개가 맞았습니다")
}

/// A line for each row, and below it a line for each thing that would make the table too wide.
pub(crate) fn text(rows: &[Row], lang: Lang) -> String {
    let is_scored = rows.iter().any(|row| row.score.is_some());
    let first = if rows.iter().any(|row| row.student.is_some()) {
        phrase!("student", "학생")
    } else {
        phrase!("solution", "풀이")
    };
    let headings = [
        Some(first),
        Some(phrase!("verdict", "결과")),
        is_scored.then(|| phrase!("score", "점수")),
        Some(phrase!("diagnosis", "진단")),
    ];
    let mut cells = vec![
        headings
            .iter()
            .flatten()
            .map(|heading| paint(STRONG, heading.get(lang)))
            .collect::<Vec<_>>(),
    ];
    cells.extend(rows.iter().map(|row| {
        let score = is_scored.then(|| {
            row.score
                .as_ref()
                .map(|score| format!("{}/{}", score.passed, score.of))
                .unwrap_or_default()
        });
        [clipped_start(&inert::line(row.name()), WIDEST_NAME), painted_code(row.verdict)]
            .into_iter()
            .chain(score)
            .collect()
    }));
    let used: usize = (0..cells[0].len() - 1)
        .map(|column| cells.iter().map(|row| width(&row[column]) + 2).max().unwrap_or(0))
        .sum();
    cells[1..].iter_mut().zip(rows).for_each(|(cells, row)| {
        cells.push(clipped(&inert::line(row.diagnosis()), COLUMNS - used))
    });

    let mut lines = Vec::new();
    for (line, row) in
        table(&cells, cells[0].len()).lines().zip([None].into_iter().chain(rows.iter().map(Some)))
    {
        lines.push(line.to_owned());
        lines.extend(row.into_iter().flat_map(|row| details(row, lang)));
    }
    let counts: Vec<_> = counts(rows, lang)
        .into_iter()
        .map(|(count, verdict, (name, _))| {
            vec![format!("{count:>5}"), painted_code(verdict), clipped(&name, COLUMNS - 14)]
        })
        .collect();
    format!(
        "{}\n\n{}\n{}",
        lines.join("\n"),
        paint(STRONG, total(rows).get(lang)),
        table(&counts, 3)
    )
}

fn details(row: &Row, lang: Lang) -> Vec<String> {
    let failed =
        row.score.iter().flat_map(|score| &score.failed).cloned().collect::<Vec<_>>().join(" ");
    let details = [
        (
            phrase!("file", "파일"),
            row.student
                .as_ref()
                .map(|_| clipped_start(&row.solution, COLUMNS - 14))
                .unwrap_or_default(),
        ),
        (phrase!("input", "반례"), row.input.clone()),
        (phrase!("failed", "틀림"), failed),
        (phrase!("warnings", "경고"), row.warnings.join(" ")),
    ];
    let line = |(label, text): (Phrase, String)| {
        paint(FAINT, clipped(&format!("    {}: {}", label.get(lang), inert::line(text)), COLUMNS))
    };
    details.into_iter().filter(|(_, text)| !text.is_empty()).map(line).collect()
}

/// The files that were not judged, under their reasons.
pub(crate) fn passed_over(files: &[(PathBuf, Phrase)], lang: Lang) -> String {
    let mut by_reason: BTreeMap<_, Vec<_>> = BTreeMap::new();
    files
        .iter()
        .for_each(|(path, reason)| by_reason.entry(reason.get(lang)).or_default().push(path));
    let mut lines = vec![paint(STRONG, phrase!("Passed over", "채점하지 않은 항목").get(lang))];
    for (reason, paths) in by_reason {
        lines.push(folded(&format!("{}:", inert::line(reason)), "  "));
        lines.extend(paths.iter().map(|path| {
            format!("    {}", clipped_start(&inert::line(path.display().to_string()), COLUMNS - 4))
        }));
    }
    lines.join("\n")
}

pub(crate) fn csv(rows: &[Row], lang: Lang, mut file: impl Write) -> io::Result<()> {
    // Without a byte-order mark, Excel reads UTF-8 as the local code page.
    file.write_all("\u{feff}".as_bytes())?;
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(file);
    let (by_student, is_scored) =
        (rows.iter().any(|row| row.student.is_some()), rows.iter().any(|row| row.score.is_some()));
    let headings = [
        Some(phrase!(
            "solution,verdict,diagnosis,counterexample,expected,actual,warnings,repro",
            "풀이,결과,진단,반례,정답,출력,경고,저장 위치"
        )),
        by_student.then(|| phrase!("student", "학생")),
        is_scored.then(|| phrase!("passed,of,failed", "통과,전체,틀린 테스트")),
    ];
    writer.write_record(headings.iter().flatten().flat_map(|group| group.get(lang).split(',')))?;
    for row in rows {
        let repro =
            row.repro.as_ref().map(|folder| folder.display().to_string()).unwrap_or_default();
        let cells = [
            &row.solution,
            row.verdict.code(),
            &row.diagnosis(),
            &row.input,
            &row.expected,
            &row.actual,
            &row.warnings.join(" "),
            &repro,
        ]
        .map(str::to_owned);
        let score = row
            .score
            .as_ref()
            .map(|score| [score.passed.to_string(), score.of.to_string(), score.failed.join("; ")]);
        let more = by_student
            .then(|| row.student.clone().unwrap_or_default())
            .into_iter()
            .chain(is_scored.then(|| score.unwrap_or_default()).into_iter().flatten());
        writer.write_record(
            cells.into_iter().chain(more).map(|cell| inert::spreadsheet_cell(&cell)),
        )?;
    }
    writer.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_that_names_the_error_is_picked() {
        for (messages, line) in [
            (
                "error_a.c: In function 'main':\nerror_a.c:3:1: error: expected ';'",
                "error: expected ';'",
            ),
            (
                "a.c:(.text+0x5): undefined reference to `f'\ncollect2: error: ld returned 1 exit status",
                "undefined reference to `f'",
            ),
            (
                "Traceback:\n  File \"error.py\", line 2\nIndexError: out of range",
                "IndexError: out of range",
            ),
            (
                "Exception in thread \"main\" java.lang.NullPointerException\n\tat Main",
                "java.lang.NullPointerException",
            ),
        ] {
            assert_eq!(telling_line(messages), line);
        }
    }
}
