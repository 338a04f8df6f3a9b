//! The report that `--watch` shows on each save. It fits a small terminal, so that none of it scrolls away.

use super::lang::Lang;
use super::solution::{self, REPLAY_FILE};
use super::style::{FAINT, paint};
use super::table::{COLUMNS, clipped, folded};
use super::{Report, failure, fix, problem, quote, steps, words};
use crate::judge::judgement::Conclusion;
use crate::oracle::escape;
use crate::oracle::finding::Finding;
use crate::oracle::phrase::{Phrase, phrase};

/// The cursor takes the last of a terminal's 24.
const ROWS: usize = 23;

/// Some rows of the screen. Where room is short, the least important parts lose rows first.
struct Part {
    rows: Vec<String>,
    importance: Importance,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Importance {
    Detail,
    Cause,
    Essential,
}

impl Part {
    /// At most `most` rows of `text`.
    fn new(text: &str, most: usize, importance: Importance) -> Self {
        let rows = folded(text, "").lines().map(str::to_owned).collect();
        let mut part = Self { rows, importance };
        part.cut_to(most);
        part
    }

    fn cut_to(&mut self, most: usize) {
        if self.rows.len() > most {
            self.rows.truncate(most);
            if let Some(last) = self.rows.last_mut() {
                let plain = anstream::adapter::strip_str(last).to_string();
                *last = clipped(&format!("{plain} …"), COLUMNS);
            }
        }
    }
}

/// `changes` is what the last save gained or lost, and `status` is the last line.
pub(crate) fn text(report: &Report, changes: &Phrase, status: &Phrase, lang: Lang) -> String {
    use Importance::{Cause, Detail, Essential};
    let judgement = &report.judgement;
    let mut parts = vec![
        Part::new(&solution::headline(report, lang), 3, Essential),
        Part::new(steps::progress(judgement).get(lang), 2, Essential),
        Part::new(changes.get(lang), 2, Cause),
    ];
    if let Some(error) = &judgement.error {
        parts.push(Part::new(&problem::error(error, lang), ROWS, Cause));
    }
    match &judgement.conclusion {
        Conclusion::Failed(finding, _) => parts.extend(failure_parts(finding, lang)),
        Conclusion::Rejected(rejection) => {
            let messages = words::rejection(rejection.as_ref());
            parts.push(Part::new(&quote::block(messages.get(lang), ROWS, 0), ROWS, Cause));
        }
        Conclusion::Accepted(_) | Conclusion::Unjudged => {}
    }
    if let Some(mended) = report.fix.mended() {
        parts.push(Part::new(Phrase::join(fix::sentences(mended), "\n").get(lang), 4, Cause));
    }
    parts.push(Part::new(fix::outcome(&report.fix).unwrap_or_default().get(lang), 2, Cause));
    if let Some(path) = &report.saved.mended {
        let path = escape::line(path.display().to_string());
        let pointer = phrase!("Edited copy: {path}", "고친 사본: {path}");
        parts.push(Part::new(pointer.get(lang), 3, Detail));
    }
    for warning in &judgement.warnings {
        parts.push(Part::new(&problem::warning(&warning.message, lang), 2, Detail));
    }
    if let Some(repro) = &report.saved.repro {
        let page = escape::line(repro.join(REPLAY_FILE).display().to_string());
        let pointer = phrase!("All of it: {page}", "전체 보고서: {page}");
        parts.push(Part::new(&paint(FAINT, pointer.get(lang)), 3, Cause));
    }
    parts.push(Part::new(status.get(lang), 1, Essential));
    fitted(parts).join("\n")
}

fn failure_parts(finding: &Finding, lang: Lang) -> Vec<Part> {
    use Importance::{Cause, Detail, Essential};
    const MOST_INPUT_ROWS: usize = 9;
    let shown = &finding.counterexample;
    let heading = words::smallness(finding);
    let mut input = shown.case.to_string();
    let output = failure::output(shown, lang);
    // The program's own trace needs the room more.
    if input.lines().count() > MOST_INPUT_ROWS || !output.is_empty() {
        let hint = phrase!("(each / is a line break)", "(/는 줄바꿈입니다)");
        input = format!("{}\n{}", input.trim_end().replace('\n', " / "), hint.get(lang));
    }
    vec![
        Part::new(finding.explanation().get(lang), 8, Cause),
        Part::new(&format!("{}:\n{input}", heading.get(lang)), 1 + MOST_INPUT_ROWS, Essential),
        Part::new(&failure::answers(shown, lang), 3, Essential),
        Part::new(&output, ROWS, Detail),
    ]
}

/// Takes a row at a time from the longest of the least important parts, until all fit.
fn fitted(mut parts: Vec<Part>) -> Vec<String> {
    while parts.iter().map(|part| part.rows.len()).sum::<usize>() > ROWS {
        let shown = parts.iter_mut().filter(|part| !part.rows.is_empty());
        let by_need = |part: &&mut Part| (part.importance, std::cmp::Reverse(part.rows.len()));
        let part = shown.rev().min_by_key(by_need).expect("there are too many rows");
        part.cut_to(part.rows.len() - 1);
    }
    parts.into_iter().flat_map(|part| part.rows).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::table::width;

    #[test]
    fn details_give_way_first_and_what_is_essential_stays_whole() {
        let rows_kept = |cause_rows| {
            let part = |word: &str, rows, importance| {
                Part::new(&format!("{word}\n").repeat(rows), ROWS, importance)
            };
            let rows = fitted(vec![
                part("cause", cause_rows, Importance::Cause),
                part("detail", 10, Importance::Detail),
                part("input", 12, Importance::Essential),
            ]);
            ["cause", "detail", "input"]
                .map(|it| rows.iter().filter(|row| row.starts_with(it)).count())
        };
        assert_eq!([1, 5, 20].map(rows_kept), [[1, 10, 12], [5, 6, 12], [11, 0, 12]]);
    }

    #[test]
    fn no_row_is_wider_than_the_screen() {
        let part = Part::new(&"뱀".repeat(500), 3, Importance::Cause);
        assert!(part.rows.iter().all(|row| width(row) <= COLUMNS) && part.rows[2].ends_with('…'));
    }
}
