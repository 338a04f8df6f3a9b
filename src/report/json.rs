//! One line of JSON for each solution. It is the same in every language.

use serde::Serialize;

use super::failure::{behaviour_warning, pattern_words};
use super::inert::is_active;
use super::solution::{message, misreading_names};
use crate::diagnose::Diagnosis;
use crate::engine::solve;
use crate::repro::INPUT_FILE;
use crate::shrink::size;
use crate::verify::Report;

#[derive(Serialize)]
struct Line<'a> {
    solution: String,
    verdict: &'static str,
    cases: u64,
    runs: u64,
    seed: u64,
    counterexample: Option<Counterexample>,
    diagnosis: Vec<&'static str>,
    warnings: Vec<Warning>,
    pattern: Option<String>,
    message: Option<String>,
    fixed: usize,
    resident: bool,
    replay: Option<&'a str>,
}

#[derive(Serialize)]
struct Counterexample {
    input: String,
    expected: u32,
    actual: String,
    path: Option<String>,
    size: usize,
    smallest: bool,
}

#[derive(Serialize)]
struct Warning {
    code: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<String>,
}

pub(crate) fn line(report: &Report, replay_command: &str) -> String {
    let found = report.counterexample.as_ref();
    let diagnosis = found.map(|found| &found.diagnosis);
    let warnings = report.warnings.iter().cloned().chain(diagnosis.and_then(behaviour_warning));
    let line = Line {
        solution: report.subject.name(),
        verdict: report.verdict.code(),
        cases: report.tally.cases,
        runs: report.tally.cases + report.tally.extra_runs,
        seed: report.seed,
        counterexample: found.map(|found| Counterexample {
            input: found.shrunk.case.to_string(),
            expected: solve(&found.shrunk.case).second,
            actual: String::from_utf8_lossy(&found.stdout).into_owned(),
            path: report.repro.as_ref().map(|folder| folder.join(INPUT_FILE).display().to_string()),
            size: size(&found.shrunk.case),
            smallest: found.shrunk.is_smallest(),
        }),
        diagnosis: misreading_names(report),
        warnings: warnings
            .map(|warning| Warning {
                code: warning.code,
                message: warning.message.en,
                input: warning.input.map(|case| case.to_string()),
            })
            .collect(),
        pattern: match diagnosis {
            Some(Diagnosis::Pattern(pattern)) => Some(pattern_words(pattern).en),
            _ => None,
        },
        message: message(report),
        fixed: report.fixed,
        resident: report.was_hosted,
        replay: Some(replay_command).filter(|command| !command.is_empty()),
    };
    let json = serde_json::to_string(&line).expect("strings and numbers always serialise");
    // JSON lets some controls through that a terminal would obey.
    json.chars()
        .map(|c| if is_active(c) { format!("\\u{:04x}", c as u32) } else { c.to_string() })
        .collect()
}
