//! Judges each of a student's programs that may count, and makes one report of them.

use std::path::Path;

use crate::error::Error;
use crate::input::submission::subject::{Subject, Submission};
use crate::judge::judgement::Judgement;
use crate::judge::mark::{ProgramResult, deciding_program};
use crate::judge::session::Session;
use crate::repair::fix::FixSearch;
use crate::report::class::programs_differ;
use crate::report::{Report, Saved};

pub(super) fn judge_submission(
    session: &Session<'_>,
    submission: &Submission,
    jobs: usize,
) -> Report {
    let mut reports = Vec::new();
    for subject in &submission.subjects {
        let report = session.find_verdict(subject, jobs, &|_| {});
        if matches!(report.judgement.error, Some(Error::Interrupted)) {
            reports = vec![report];
            break;
        }
        reports.push(report);
    }
    let mut report =
        if reports.len() == 1 { reports.remove(0) } else { of_several(session, reports) };
    report.judgement.student = submission.student.clone();
    session.search_for_fix(&mut report, jobs, &|_| {}, &|_| Ok(()));
    report
}

fn of_several(session: &Session<'_>, mut reports: Vec<Report>) -> Report {
    let judgements: Vec<_> = reports.iter().map(|report| &report.judgement).collect();
    let programs = results(&judgements);
    let are_repeatable = judgements.iter().all(|judgement| judgement.is_repeatable());
    let mut report = match deciding_program(&programs, session.settings.takes_best) {
        Some(index) => reports.swap_remove(index),
        None => undecided(&judgements, &programs),
    };
    report.judgement.programs = programs;
    report.judgement.may_differ_next_time |= !are_repeatable;
    report
}

fn results(judgements: &[&Judgement]) -> Vec<ProgramResult> {
    let names: Vec<_> = judgements.iter().map(|judgement| judgement.subject.name()).collect();
    let holds_all = |folder: &&Path| names.iter().all(|name| Path::new(name).starts_with(folder));
    let shared = Path::new(&names[0]).ancestors().find(holds_all).unwrap_or(Path::new(""));
    let result = |(judgement, name): (&&Judgement, &String)| ProgramResult {
        name: Path::new(name).strip_prefix(shared).unwrap_or(Path::new(name)).display().to_string(),
        verdict: judgement.verdict(),
        mark: judgement.mark(),
    };
    judgements.iter().zip(&names).map(result).collect()
}

/// No program's verdict may stand for the student's, so it is ERROR.
fn undecided(judgements: &[&Judgement], programs: &[ProgramResult]) -> Report {
    let reason = programs_differ(programs);
    let first_error = judgements.iter().find_map(|judgement| judgement.error.clone());
    let subject = Subject::Nothing(judgements[0].subject.name().into(), reason.clone());
    let judgement = Judgement {
        error: first_error.or(Some(Error::Usage(reason))),
        ..Judgement::unjudged(subject, judgements[0].seed)
    };
    Report { judgement, fix: FixSearch::NotWanted, saved: Saved::default() }
}
