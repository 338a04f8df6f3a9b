//! The `shrink` command.

use super::console::Console;
use super::status::Status;
use super::{args, inputs, judging};
use crate::error::Result;
use crate::files::folder::Owner;
use crate::files::listing::ListedFile;
use crate::oracle::phrase::phrase;
use crate::oracle::verdict::Verdict;
use crate::process::interrupt;
use crate::run::plan::Plan;
use crate::submission::subject::Subject;

/// The minimal case goes to standard output, ready for a file, and the report to standard error.
pub(super) fn shrink(args: &args::Shrink, console: Console) -> Result<Status> {
    let options = &args.judging;
    let tests = inputs::load(std::slice::from_ref(&args.file), console)?;
    let file = args
        .solution
        .as_deref()
        .map(|path| Subject::File { file: ListedFile::at(path), neighbours: Some(Owner::User) });
    let subject = file.or(options.cmd.clone().map(Subject::Command)).expect("clap requires one");
    let plan = Plan { tests: &tests, ..Plan::EMPTY };
    let private = vec![args.file.clone()];
    let session = judging::start(options, options.settings(), plan, private, console.lang)?;
    let report = judging::find_verdict(&session, &subject);
    let judgement = &report.judgement;
    match judgement.verdict() {
        _ if options.json => console.print(judging::describe(&report, options, console))?,
        Verdict::Error => {}
        Verdict::Accepted => {
            let news = phrase!(
                "nothing to shrink: the solution does not fail on this input",
                "이 입력에서는 풀이가 틀리지 않아 줄일 반례가 없습니다"
            );
            console.note(news.get(console.lang));
        }
        _ => {
            console.note(judging::describe(&report, options, console));
            if let Some(finding) = judgement.finding() {
                console.write(&finding.counterexample.case.to_string())?;
            }
        }
    }
    let status = judging::conclude(judgement.verdict(), judgement.error.as_ref(), console);
    interrupt::check().map(|()| status)
}
