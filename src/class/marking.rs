//! Judges each of a student's programs that may count, and makes one report of them.

use std::path::Path;

use crate::error::Error;
use crate::judge::judgement::Judgement;
use crate::judge::mark::{ProgramResult, deciding_program};
use crate::oracle::phrase::{Phrase, phrase};
use crate::repair::fix::FixSearch;
use crate::report::class::{how_to_choose, how_to_split, programs_differ};
use crate::report::{Report, Saved};
use crate::session::Session;
use crate::submission::attempts::Attempts;
use crate::submission::contenders::drafts;
use crate::submission::layout::Naming;
use crate::submission::subject::{Subject, Submission};

/// The most programs that are judged for one student.
const MOST_PROGRAMS: usize = 32;

/// A file, and which of its programs if it has several.
type Program<'a> = (&'a Subject, Option<usize>);

pub(super) fn judge_submission(
    session: &Session<'_>,
    submission: &Submission,
    jobs: usize,
) -> Report {
    let programs = programs_of(submission, session);
    let mut report = match programs[..] {
        [(subject, _)] => session.find_verdict(subject, jobs, &|_| {}),
        _ => of_several(session, submission, &programs, jobs),
    };
    report.judgement.student = submission.student.clone();
    if let Some(student) = &mut report.judgement.student
        && programs.len() > 1
    {
        let count = student.attempts.count + programs.len() - submission.subjects.len();
        student.attempts = Attempts { count, is_ordered: false };
    }
    session.search_for_fix(&mut report, jobs, &|_| {}, &|_| Ok(()));
    report
}

/// A learner is told of the last program in a file. For a student's mark, its place is no order.
fn programs_of<'a>(submission: &'a Submission, session: &Session<'_>) -> Vec<Program<'a>> {
    let splits_files = submission.student.is_some() && session.settings.program.is_none();
    let mut programs = Vec::new();
    for subject in &submission.subjects {
        let numbers = if splits_files { drafts(subject, &session.settings) } else { Vec::new() };
        if numbers.len() > 1 {
            programs.extend(numbers.into_iter().map(|number| (subject, Some(number))));
        } else {
            programs.push((subject, None));
        }
    }
    programs
}

fn of_several(
    session: &Session<'_>,
    submission: &Submission,
    programs: &[Program<'_>],
    jobs: usize,
) -> Report {
    if programs.len() > MOST_PROGRAMS {
        let (name, count) = (submission.name(), programs.len());
        let reason = phrase!(
            "{name} holds {count} programs, over the limit of {MOST_PROGRAMS} for one student; name one with --file",
            "{name}: 프로그램이 {count}개로, 한 학생의 제한인 {MOST_PROGRAMS}개를 넘습니다. --file로 하나를 지정하세요"
        );
        return undecided(submission, vec![reason], None, session);
    }
    let (mut reports, mut session) = (Vec::new(), session.clone());
    for &(subject, draft) in programs {
        session.settings.draft = draft;
        let report = session.find_verdict(subject, jobs, &|_| {});
        if matches!(report.judgement.error, Some(Error::Interrupted)) {
            return report;
        }
        reports.push(report);
    }

    let results = results(programs, &reports);
    let are_repeatable = reports.iter().all(|report| report.judgement.is_repeatable());
    let are_one_persons = submission.student.as_ref().is_some_and(|it| it.naming != Naming::Plain);
    let mut report = match deciding_program(&results, are_one_persons, session.settings.takes_best)
    {
        Some(index) => reports.swap_remove(index),
        None => {
            let error = reports.into_iter().find_map(|report| report.judgement.error);
            let reasons = vec![programs_differ(&results), how_to_choose(submission)];
            undecided(submission, reasons, error, &session)
        }
    };
    report.judgement.programs = results;
    report.judgement.may_differ_next_time |= !are_repeatable;
    report
}

fn results(programs: &[Program<'_>], reports: &[Report]) -> Vec<ProgramResult> {
    let paths = Vec::from_iter(programs.iter().map(|(subject, _)| subject.name()));
    let holds_all = |folder: &&Path| paths.iter().all(|path| Path::new(path).starts_with(folder));
    let shared = Path::new(&paths[0]).ancestors().skip(1).find(holds_all).unwrap_or(Path::new(""));
    let mut results = Vec::new();
    for ((path, (_, draft)), Report { judgement, .. }) in paths.iter().zip(programs).zip(reports) {
        let file = Path::new(path).strip_prefix(shared).unwrap_or(Path::new(path)).display();
        let name = draft.map_or(file.to_string(), |number| format!("{file} #{number}"));
        results.push(ProgramResult { name, verdict: judgement.verdict(), mark: judgement.mark() });
    }
    results
}

/// No program's verdict may stand for the student's, so it is ERROR.
fn undecided(
    submission: &Submission,
    mut sentences: Vec<Phrase>,
    error: Option<Error>,
    session: &Session<'_>,
) -> Report {
    sentences.extend(how_to_split(submission));
    let reason = Phrase::join(sentences, ". ");
    let subject = Subject::Nothing(submission.subjects[0].name().into(), reason.clone());
    let judgement = Judgement {
        error: error.or(Some(Error::Usage(reason))),
        ..Judgement::unjudged(subject, session.plan.seed)
    };
    Report { judgement, fix: FixSearch::NotWanted, saved: Saved::default() }
}
