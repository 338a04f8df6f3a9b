//! `verify` on one solution, which gets a whole report.

use super::{Request, note_passed_over};
use crate::cli::args::Judging;
use crate::cli::console::Console;
use crate::cli::judging;
use crate::cli::status::Status;
use crate::error::Result;
use crate::oracle::phrase::phrase;
use crate::oracle::verdict::Verdict;
use crate::process::interrupt;
use crate::report::Report;
use crate::session::Session;
use crate::submission::roster::Roster;

pub(super) fn verify(request: Request<'_>, options: &Judging, console: Console) -> Result<Status> {
    let Request { roster, plan, settings, private } = request;
    let session = judging::start(options, settings, plan, private, console.lang)?;
    let judgement = judge(&session, &roster, options, console)?.judgement;
    let status = judging::conclude(judgement.verdict(), judgement.error.as_ref(), console);
    interrupt::check().map(|()| status)
}

/// Judges the only solution in `roster`, and prints its report.
pub(super) fn judge(
    session: &Session<'_>,
    roster: &Roster,
    options: &Judging,
    console: Console,
) -> Result<Report> {
    note_passed_over(roster, console);
    let subject = &roster.submissions[0].subjects[0];
    let report = judging::judge_and_print(session, subject, options, console)?;
    let was_a_usual_run = session.settings.duration.is_none() && session.plan.built_in > 0;
    if was_a_usual_run && !options.prints_lines() && report.judgement.verdict() == Verdict::Accepted
    {
        console.say(&phrase!(
            "To look for rarer faults, run it again with --for 1m.",
            "드물게 나타나는 오류까지 찾으려면 --for 1m을 붙여 다시 실행하세요."
        ))?;
    }
    Ok(report)
}
