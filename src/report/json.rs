//! One line of JSON for each solution. It is the same in every language.

use serde_json::{Value, json};

use super::{Report, Saved};
use super::{coverage, fix, quote, words};
use crate::files::write_back::Rewritten;
use crate::judge::judgement::{Conclusion, Judgement};
use crate::judge::mark::score::Score;
use crate::judge::mark::{Mark, ProgramResult};
use crate::judge::undefined::UNDEFINED_BEHAVIOUR;
use crate::language::adapt::warning::Warning;
use crate::oracle::cases::ladder::STEPS;
use crate::oracle::cases::situation::SITUATIONS;
use crate::oracle::escape::is_active;
use crate::oracle::finding::Finding;
use crate::oracle::finding::cause::Cause;
use crate::oracle::finding::program::Played;
use crate::oracle::game::engine::solve;
use crate::oracle::game::size::size;
use crate::oracle::phrase::Phrase;
use crate::oracle::store::repro::INPUT_FILE;
use crate::oracle::verdict::Verdict;
use crate::repair::fix::{FixSearch, Mended};
use crate::run::plan::Origin;

pub(crate) fn object(report: &Report) -> Value {
    let (judgement, finding) = (&report.judgement, report.judgement.finding());
    let student = judgement.student.as_ref();
    json!({
        "solution": report.judgement.subject.name(),
        "student": student.map(|student| &student.label),
        "verdict": report.judgement.verdict().code(),
        "cases": judgement.tally.cases,
        "runs": judgement.tally.runs,
        "seed": report.judgement.seed,
        "counterexample": finding.zip(judgement.origin()).map(|(it, origin)| counterexample(it, origin, &report.saved)),
        "diagnosis": report.judgement.misreading_names(),
        "warnings": warnings(judgement),
        "pattern": finding.filter(|it| it.misreading_names().is_empty()).and_then(cause_in_a_line),
        "message": message(report),
        "fixed": judgement.tally.fixed,
        "resident": judgement.tally.was_resident,
        "replay": report.saved.replay_command,
        "note": note(judgement),
        "score": judgement.shown_score().map(score),
        "fix": report.fix.fix().map(|mended| edits(mended, &report.saved)),
        "fix_message": fix::outcome(&report.fix).map(|words| words.en),
        "reused": false,
        "steps": steps(judgement),
        "line": judgement.line(),
        "steps_climbed": judgement.steps_climbed(),
        "name": student.and_then(|student| student.person.name.as_ref()),
        "id": student.and_then(|student| student.person.id.as_ref()),
        "late": student.and_then(|student| student.person.is_late),
        "attempts": student.map(|student| json!({ "count": student.attempts.count, "ordered": student.attempts.is_ordered })),
        "partial_fix": partial_fix(report),
        "lead": finding.map(lead),
        "mark": judgement.mark().map(mark_of_100),
        "programs": Vec::from_iter(judgement.programs.iter().map(program)),
        "covered": coverage::in_the_time(judgement).map(|sentence| sentence.en),
        "situations": situations(judgement),
    })
}

/// A script has no other way to tell some causes by a code, so those are listed here too.
fn warnings(judgement: &Judgement) -> Vec<Value> {
    let mut warnings = Vec::from_iter(judgement.warnings.iter().map(warning));
    let Some(finding) = judgement.finding() else { return warnings };
    for cause in &finding.causes {
        let Some(code) = code_of(cause) else { continue };
        let input = (code == UNDEFINED_BEHAVIOUR).then(|| finding.counterexample.case.clone());
        warnings.push(warning(&Warning { input, ..Warning::new(code, cause.statement()) }));
    }
    warnings
}

fn warning(warning: &Warning) -> Value {
    let mut object = json!({ "code": warning.code, "message": warning.message.en });
    if let Some(case) = &warning.input {
        object["input"] = case.to_string().into();
    }
    object
}

fn code_of(cause: &Cause) -> Option<&'static str> {
    match cause.fault() {
        Cause::WantsACount => Some("other-template"),
        Cause::UndefinedBehaviour { .. } => Some(UNDEFINED_BEHAVIOUR),
        Cause::Unstable => Some("unstable"),
        Cause::ExtraOutput(_) => Some("debug-output"),
        Cause::Unfinished => Some("diagnosis-unfinished"),
        _ => None,
    }
}

fn situations(judgement: &Judgement) -> Value {
    if judgement.verdict() != Verdict::Accepted {
        return Value::Null;
    }
    json!({ "covered": judgement.tally.coverage.count(), "of": SITUATIONS.len() })
}

/// A whole mark is written with no decimal point.
fn mark_of_100(mark: Mark) -> Value {
    let mark = mark.percent();
    if mark.fract() == 0.0 { json!(mark as u32) } else { json!(mark) }
}

fn score(score: &Score) -> Value {
    json!({ "passed": score.passed(), "of": score.of, "failed": score.failed, "cut_short": score.cut_short })
}

fn program(result: &ProgramResult) -> Value {
    let mark = result.mark.map(mark_of_100);
    json!({ "name": result.name, "verdict": result.verdict.code(), "mark": mark })
}

fn note(judgement: &Judgement) -> Option<String> {
    let mut notes = Vec::from_iter(words::notes(judgement));
    if judgement.student.is_some() && judgement.mark().is_none() {
        notes.extend(words::error(judgement));
    }
    (!notes.is_empty()).then(|| Phrase::join(notes, " ").en)
}

fn edits(mended: &Mended, saved: &Saved) -> Value {
    let Rewritten { lines, cell, diff, .. } = &mended.change;
    let path = saved.mended.as_ref().map(|path| path.display().to_string());
    let sentences: Vec<_> =
        fix::sentences(mended).into_iter().map(|sentence| sentence.en).collect();
    json!({ "lines": lines, "cell": cell, "diff": diff, "path": path, "edits": sentences })
}

fn partial_fix(report: &Report) -> Value {
    let FixSearch::NotFound { part_way: Some(part_way), .. } = &report.fix else {
        return Value::Null;
    };
    let mut object = edits(&part_way.mended, &report.saved);
    object["from_step"] = (part_way.from + 1).into();
    object["to_step"] = (part_way.to + 1).into();
    object
}

fn steps(judgement: &Judgement) -> Value {
    if judgement.steps().0.is_empty() {
        return Value::Null;
    }
    let steps = STEPS.iter().zip(judgement.steps().results());
    steps.map(|(step, passed)| json!({ "name": step.name(), "passed": passed })).collect()
}

fn cause_in_a_line(finding: &Finding) -> Option<String> {
    finding.summary().map(|summary| summary.en)
}

fn lead(finding: &Finding) -> Value {
    let Played { case, actual, .. } = &finding.counterexample;
    json!({
        "step": finding.step.map(|step| STEPS[step].name()),
        "input": case.to_string(),
        "expected": solve(case).second,
        "actual": actual.en,
        "cause": cause_in_a_line(finding),
        "explanation": finding.explanation().en,
    })
}

fn counterexample(finding: &Finding, origin: &Origin, saved: &Saved) -> Value {
    let Played { case, stdout, stderr, .. } = &finding.counterexample;
    json!({
        "input": case.to_string(),
        "expected": solve(case).second,
        "actual": String::from_utf8_lossy(stdout),
        "stderr": quote::block(stderr, 6, 8),
        "path": saved.repro.as_ref().map(|folder| folder.join(INPUT_FILE).display().to_string()),
        "size": size(case),
        "smallest": finding.is_smallest(),
        "origin": words::origin(origin).en,
    })
}

/// The detail behind any verdict but AC and WA.
fn message(report: &Report) -> Option<String> {
    let detail = match &report.judgement.conclusion {
        Conclusion::Rejected(Some(rejection)) => Some(quote::block(&rejection.words().en, 30, 0)),
        Conclusion::Failed(finding, _)
            if finding.counterexample.verdict != Verdict::WrongAnswer =>
        {
            let Played { actual, stderr, .. } = &finding.counterexample;
            Some(format!("{}\n{}", actual.en, quote::block(stderr, 6, 8)))
        }
        _ => None,
    };
    report
        .judgement
        .error
        .as_ref()
        .map(|error| error.message().en)
        .or(detail)
        .map(|text| text.trim().to_owned())
}

/// JSON lets some controls through that a terminal would obey.
pub(crate) fn line(object: &Value) -> String {
    object
        .to_string()
        .chars()
        .map(|c| if is_active(c) { format!("\\u{:04x}", c as u32) } else { c.to_string() })
        .collect()
}
