//! Judges many submissions at once, and keeps their results for a rerun.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::{env, fs};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::progress::ProgressLine;
use super::repros::folder_name;
use super::session::Session;
use crate::error::{Error, Result};
use crate::files::write::write;
use crate::judge::report::Report;
use crate::phrase::Phrase;
use crate::process::{Scratch, interrupt};
use crate::report::class::Row;
use crate::report::lang::Lang;
use crate::report::solution::Saved;
use crate::report::{json, pages};
use crate::run::parallel::find_first;
use crate::store::digest::digest;
use crate::submission::roster::fingerprint;
use crate::submission::subject::Submission;

/// Below the folder for repros. It can be deleted at any time.
const RESULTS_FOLDER: &str = ".results";

/// All that any output needs of one report.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    /// Changes with the sources, the tools, the flags and this program.
    key: Option<String>,
    row: Row,
    json: Value,
    page: String,
}

impl Record {
    pub fn new(report: &Report, saved: &Saved, lang: Lang) -> Self {
        Self {
            key: None,
            row: Row::new(report, saved, lang),
            json: json::object(report, saved),
            page: pages::report(report, lang),
        }
    }
}

/// The results so far. Their pages wait on disk, so that memory does not grow with the class.
pub(super) struct Results {
    pub rows: Vec<Row>,
    pub errors: Vec<Option<Error>>,
    pub reused: usize,
    pages: Scratch,
}

impl Results {
    pub fn new() -> Result<Self> {
        Ok(Self { rows: Vec::new(), errors: Vec::new(), reused: 0, pages: Scratch::new()? })
    }

    pub fn push(&mut self, record: Record, error: Option<Error>) -> Result<()> {
        self.pages.write(self.rows.len().to_string(), record.page)?;
        self.reused += usize::from(record.json["reused"] == true);
        self.rows.push(record.row);
        self.errors.push(error);
        Ok(())
    }

    pub fn page(&self, index: usize) -> std::io::Result<String> {
        fs::read_to_string(self.pages.path().join(index.to_string()))
    }
}

/// JSON lines are printed as soon as those before them are. After an interrupt, the results are those so far.
pub(super) fn judge_class(
    session: &Session<'_>,
    submissions: &[Submission],
    reuses: bool,
) -> Result<Results> {
    let (jobs, count) = (session.settings.jobs, submissions.len() as u64);
    let lanes = jobs.min(submissions.len());
    let conditions = conditions(session);
    let progress = ProgressLine::new(session.console.lang);
    let gathered = Mutex::new((Results::new()?, BTreeMap::new()));
    let stop = find_first(0..count, &mut vec![(); lanes], |(), index| {
        let submission = &submissions[index as usize];
        progress.show(
            || {
                Phrase::verbatim(
                    submission.student.clone().unwrap_or_else(|| submission.subjects[0].name()),
                )
            },
            Some((index, count)),
        );
        let judged = recall_or_judge(session, submission, &conditions, reuses, jobs / lanes);

        let (results, waiting) = &mut *gathered.lock().unwrap_or_else(PoisonError::into_inner);
        waiting.insert(index as usize, judged);
        let mut pass_on = || {
            while let Some((record, error)) = waiting.remove(&results.rows.len()) {
                if session.options.json {
                    progress.clear();
                    session.console.print(json::line(&record.json))?;
                }
                results.push(record, error)?;
            }
            interrupt::check()
        };
        pass_on().err()
    });
    match stop {
        None | Some((_, Error::Interrupted)) => {
            Ok(gathered.into_inner().unwrap_or_else(PoisonError::into_inner).0)
        }
        Some((_, error)) => Err(error),
    }
}

/// All that bears on a result, besides the submission.
fn conditions(session: &Session<'_>) -> String {
    let (settings, plan) = (&session.settings, &session.plan);
    let own = env::current_exe()
        .and_then(|path| path.metadata())
        .ok()
        .map(|found| (found.len(), found.modified().ok()));
    let switches = [
        settings.is_cold,
        settings.is_strict,
        settings.is_confined,
        settings.sanitizes,
        settings.scores,
        settings.fixes,
    ];
    let choices = (
        settings.language.map(|language| language.profile().name),
        settings.program,
        settings.time_limit,
        settings.memory_limit,
    );
    let places = (env::current_dir().ok(), &session.options.out, env::args_os().next());
    let tests = plan
        .tests
        .iter()
        .map(|test| digest([test.name.as_bytes(), test.case.to_string().as_bytes()]))
        .collect::<String>();
    let all = format!(
        "{:?}",
        (
            env!("CARGO_PKG_VERSION"),
            own,
            switches,
            choices,
            places,
            session.console.lang,
            plan.built_in,
            plan.seed,
            tests
        )
    );
    digest([all.as_bytes()])
}

fn recall_or_judge(
    session: &Session<'_>,
    submission: &Submission,
    conditions: &str,
    reuses: bool,
    jobs: usize,
) -> (Record, Option<Error>) {
    let path: PathBuf = session
        .options
        .out
        .join(RESULTS_FOLDER)
        .join(format!("{}.json", folder_name(&submission.subjects[0])));
    let key = fingerprint(submission, &session.settings)
        .map(|own| format!("{conditions} {own} {:?}", submission.student));
    let stored = fs::read(&path)
        .ok()
        .filter(|_| reuses && key.is_some())
        .and_then(|bytes| serde_json::from_slice::<Record>(&bytes).ok());
    if let Some(mut record) = stored.filter(|record| {
        record.key == key && record.row.repro.as_ref().is_none_or(|repro| repro.is_dir())
    }) {
        record.json["reused"] = true.into();
        return (record, None);
    }

    let (report, saved) = session.judge(submission, jobs, &|_| {});
    let record = Record { key, ..Record::new(&report, &saved, session.console.lang) };
    if report.judgement.error.is_none()
        && let Ok(bytes) = serde_json::to_vec(&record)
    {
        // If it cannot be kept, it is judged again next time.
        drop(write(&path, &bytes));
    }
    (record, report.judgement.error)
}
