//! `verify --watch`.

use std::time::Duration;

use super::args::Judging;
use super::console::Console;
use super::judging;
use super::status::Status;
use crate::error::{Error, Result};
use crate::input::files::saves::Saves;
use crate::input::submission::subject::Submission;
use crate::judge::session::Session;
use crate::language::Solution;
use crate::oracle::finding::steps::Steps;
use crate::oracle::phrase::phrase;
use crate::report::steps;
use crate::run::process::interrupt;

const BETWEEN_POLLS: Duration = Duration::from_millis(120);

/// It ends only with an interrupt or an error.
pub(super) fn watch(
    session: &Session<'_>,
    submissions: &[Submission],
    options: &Judging,
    console: Console,
) -> Result<Status> {
    let refusal = || {
        Error::Usage(phrase!(
            "--watch takes one saved file, outside any zip",
            "--watch에는 저장된 파일 하나가 필요합니다(zip 안의 파일은 안 됩니다)"
        ))
    };
    let [submission] = submissions else { return Err(refusal()) };
    let subject = &submission.subjects[0];
    let mut saves = Saves::of(subject.saved_path().ok_or_else(refusal)?.to_owned());
    let mut steps_before = Steps::default();
    loop {
        let report = judging::judge_and_print(session, subject, options, console)?;
        interrupt::check()?;
        let judgement = &report.judgement;
        judging::conclude(judgement.verdict(), judgement.error.as_ref(), console);

        let changes = steps::changes(&steps_before, judgement.steps());
        let waiting = phrase!(
            "Waiting for the next save. Ctrl-C ends.",
            "다음 저장을 기다립니다. 끝내려면 Ctrl-C를 누르세요."
        );
        let news = format!("{}\n{}\n", changes.get(console.lang), waiting.get(console.lang));
        if options.prints_lines() {
            console.note(news.trim());
        } else {
            console.print(format!("\n{}", news.trim_start()))?;
        }
        // A compile error on the way loses no step.
        if !judgement.steps().0.is_empty() {
            steps_before = judgement.steps().clone();
        }

        for path in judgement.solution.iter().flat_map(Solution::companion_paths) {
            saves.add(path);
        }
        while !saves.poll() {
            interrupt::check()?;
            std::thread::sleep(BETWEEN_POLLS);
        }
    }
}
