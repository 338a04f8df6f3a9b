//! What is left of each report once it has been judged.

use std::{fs, io};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{Error, Result};
use crate::process::Scratch;
use crate::report::class::Row;
use crate::report::{Report, brief, json, pages};
use crate::session::Session;

/// All that any output needs of one report.
#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    pub(super) row: Row,
    json: Value,
    pub brief: String,
    page: String,
    /// Empty unless pages for students are asked for.
    feedback: String,
    #[serde(skip)]
    pub(super) error: Option<Error>,
    #[serde(skip)]
    pub(super) is_repeatable: bool,
    #[serde(skip)]
    pub(super) is_reused: bool,
}

impl Record {
    pub fn new(report: &Report, session: &Session<'_>) -> Self {
        let (lang, gives_feedback) = (session.lang, session.plan.hides_tests);
        Self {
            row: Row::new(report, lang),
            json: json::object(report),
            brief: brief::line(report, lang),
            page: pages::report(report, lang),
            feedback: if gives_feedback { pages::feedback(report, lang) } else { String::new() },
            error: report.judgement.error.clone(),
            is_repeatable: report.judgement.is_repeatable(),
            is_reused: false,
        }
    }

    pub fn json_line(&self) -> String {
        let mut object = self.json.clone();
        object["reused"] = self.is_reused.into();
        json::line(&object)
    }
}

/// The results so far. Their pages wait on disk, so that memory does not grow with the class.
pub(crate) struct Results {
    pub rows: Vec<Row>,
    pub errors: Vec<Option<Error>>,
    pub reused: usize,
    pages: Scratch,
}

impl Results {
    pub fn new() -> Result<Self> {
        Ok(Self { rows: Vec::new(), errors: Vec::new(), reused: 0, pages: Scratch::new()? })
    }

    pub fn push(&mut self, record: Record) -> Result<()> {
        let index = self.rows.len();
        self.pages.write(index.to_string(), record.page)?;
        if !record.feedback.is_empty() {
            self.pages.write(format!("{index}-feedback"), record.feedback)?;
        }
        self.reused += usize::from(record.is_reused);
        self.rows.push(record.row);
        self.errors.push(record.error);
        Ok(())
    }

    pub(super) fn page(&self, index: usize) -> io::Result<String> {
        fs::read_to_string(self.pages.path().join(index.to_string()))
    }

    pub(super) fn feedback(&self, index: usize) -> io::Result<String> {
        fs::read_to_string(self.pages.path().join(format!("{index}-feedback")))
    }
}
