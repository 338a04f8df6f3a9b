//! The `shrink` command.

use super::console::Console;
use super::session::Session;
use super::status::Status;
use super::{args, inputs};
use crate::error::Result;
use crate::files::listing::ListedFile;
use crate::phrase::phrase;
use crate::process::interrupt;
use crate::run::plan::Plan;
use crate::run::settings::Settings;
use crate::run::verdict::Verdict;
use crate::submission::subject::{Subject, Submission};

/// The minimal case goes to standard output, ready for a file, and the report to standard error.
pub(super) fn shrink(args: &args::Shrink, console: Console) -> Result<Status> {
    let options = &args.judging;
    let tests = inputs::load(std::slice::from_ref(&args.file), console)?;
    let file = args
        .solution
        .as_deref()
        .map(|path| Subject::File { file: ListedFile::at(path), has_own_folder: true });
    let subjects = file.into_iter().chain(options.cmd.clone().map(Subject::Command)).collect();
    let plan = Plan { earlier: &[], tests: &tests, built_in: 0, seed: 0 };
    let mut session = Session::start(options, Settings::default(), plan, console)?;
    session.uses_earlier = false;
    let (report, saved) = session.judge_alone(&Submission { student: None, subjects });
    match report.verdict() {
        _ if options.json => console.print(session.describe(&report, &saved))?,
        Verdict::Error => {}
        Verdict::Accepted => {
            let news = phrase!(
                "nothing to shrink: the solution does not fail on this input",
                "줄일 것이 없습니다. 이 입력에서는 풀이가 틀리지 않습니다"
            );
            console.note(news.get(console.lang));
        }
        _ => {
            console.note(session.describe(&report, &saved));
            report
                .counterexample()
                .into_iter()
                .try_for_each(|found| console.write(&found.failure.case.to_string()))?;
        }
    }
    let status = session.conclude(report.verdict(), report.judgement.error.as_ref());
    interrupt::check().map(|()| status)
}
