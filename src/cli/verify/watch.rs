//! `verify --watch`.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::Request;
use crate::cli::args::Judging;
use crate::cli::console::Console;
use crate::cli::judging;
use crate::cli::status::Status;
use crate::error::{Error, Result};
use crate::files::read::read_file;
use crate::files::saves::Saves;
use crate::language::companions;
use crate::language::syntax::Syntax;
use crate::oracle::finding::steps::Steps;
use crate::oracle::phrase::{Phrase, phrase};
use crate::process::interrupt;
use crate::report::{Report, screen, steps};
use crate::run::settings::Settings;
use crate::session::Session;
use crate::submission::contenders::contenders;
use crate::submission::subject::Subject;

const BETWEEN_POLLS: Duration = Duration::from_millis(120);

/// It ends only with an interrupt or an error.
pub(super) fn watch(request: Request<'_>, options: &Judging, console: Console) -> Result<Status> {
    let Request { roster, plan, settings, private } = request;
    let refusal = || {
        Error::Usage(phrase!(
            "--watch takes one saved file, outside any zip",
            "--watch에는 저장된 파일 하나가 필요합니다(zip 안의 파일은 안 됩니다)"
        ))
    };
    let [submission] = &roster.submissions[..] else { return Err(refusal()) };
    let subject = &submission.subjects[0];
    let path = subject.saved_path().ok_or_else(refusal)?;
    let session = &judging::start(options, settings, plan, private, console.lang)?;
    let contents = || Some((read_file(path).ok()?, helpers(subject, &session.settings)));
    // The files are read before each run, so a save in the middle of one is news afterwards.
    let mut saves = Saves::since(contents());
    let mut steps_before = Steps::default();
    loop {
        let report = if options.prints_lines() {
            judge_in_a_line(session, subject, &steps_before, options, console)?
        } else {
            judge_on_a_screen(session, subject, &steps_before, console)?
        };
        let judgement = &report.judgement;
        // A compile error on the way loses no step.
        if !judgement.steps().0.is_empty() {
            steps_before = judgement.steps().clone();
        }

        while !saves.is_news(contents()) {
            interrupt::check()?;
            std::thread::sleep(BETWEEN_POLLS);
        }
    }
}

fn waiting() -> Phrase {
    phrase!(
        "Waiting for the next save. Ctrl-C ends.",
        "파일을 저장하면 다시 채점합니다. 끝내려면 Ctrl-C를 누르세요."
    )
}

fn judge_in_a_line(
    session: &Session<'_>,
    subject: &Subject,
    steps_before: &Steps,
    options: &Judging,
    console: Console,
) -> Result<Report> {
    let report = judging::judge_and_print(session, subject, options, console)?;
    interrupt::check()?;
    let judgement = &report.judgement;
    judging::conclude(judgement.verdict(), judgement.error.as_ref(), console);
    let news = Phrase::join([steps::changes(steps_before, judgement.steps()), waiting()], "\n");
    console.note(news.get(console.lang).trim());
    Ok(report)
}

/// The counterexample is shown before any search for a fix, and again with its result.
fn judge_on_a_screen(
    session: &Session<'_>,
    subject: &Subject,
    steps_before: &Steps,
    console: Console,
) -> Result<Report> {
    let mut report = judging::find_verdict(session, subject);
    let changes = steps::changes(steps_before, report.judgement.steps());
    let show = |report: &Report, status: Phrase| {
        interrupt::check()?;
        console.clear_screen()?;
        console.print(screen::text(report, &changes, &status, console.lang))
    };
    if session.will_search(&report) {
        show(&report, phrase!("Searching for a fix.", "수정안을 찾고 있습니다."))?;
        judging::search_for_fix(session, &mut report, &|_| Ok(()));
    }
    show(&report, waiting())?;
    Ok(report)
}

/// The other files that the program uses. They are looked for each time, since one may be made later.
fn helpers(subject: &Subject, settings: &Settings) -> Vec<(PathBuf, Arc<[u8]>)> {
    let mut helpers = Vec::new();
    for contender in contenders(subject, settings) {
        if let (Ok(Some(program)), Some(folder)) = (contender.text, subject.folder()) {
            let grammar = program.language.profile().grammar;
            let syntax = Syntax::parse(grammar, program.excerpt.text.clone());
            helpers.extend(companions(program.language, &syntax, &folder));
        }
    }
    helpers
}
