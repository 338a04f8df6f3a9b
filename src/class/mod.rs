//! Judges many submissions at once, and keeps their results for a rerun.

#[cfg(test)]
mod generated_classes;
pub(crate) mod gradebook;
mod kept;
mod marking;
pub(crate) mod reports;
pub(crate) mod results;
pub(crate) mod teachers_files;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use kept::Kept;
use marking::judge_submission;
use results::{Record, Results};

use crate::error::{Error, Result};
use crate::input::submission::subject::Submission;
use crate::judge::session::Session;
use crate::run::parallel::find_first;
use crate::run::process::interrupt;

/// Is told how a class gets on.
pub(crate) trait Observer: Sync {
    fn starts(&self, index: usize, submission: &Submission);
    /// Called in the order of the class, as soon as those before it are done.
    fn finishes(&self, record: &Record) -> Result<()>;
}

/// After an interrupt, the results are those so far.
pub(crate) fn judge_class(
    session: &Session<'_>,
    submissions: &[Submission],
    reuses: bool,
    observer: &dyn Observer,
) -> Result<Results> {
    let (lanes, jobs_a_lane) = share(session.settings.jobs, submissions.len());
    let kept = Kept::new(session, reuses);
    let queue = Mutex::new(Queue { results: Results::new()?, early: BTreeMap::new() });

    let stop = find_first(0..submissions.len() as u64, &mut vec![(); lanes], |(), index| {
        let (index, submission) = (index as usize, &submissions[index as usize]);
        observer.starts(index, submission);
        let record = kept.recall_or(submission, || {
            Record::new(&judge_submission(session, submission, jobs_a_lane), session)
        });
        queue.lock().unwrap_or_else(PoisonError::into_inner).add(index, record, observer).err()
    });
    match stop {
        None | Some((_, Error::Interrupted)) => {
            Ok(queue.into_inner().unwrap_or_else(PoisonError::into_inner).results)
        }
        Some((_, error)) => Err(error),
    }
}

/// How many submissions are judged at once, and how many of the `jobs` each of them gets.
fn share(jobs: usize, submissions: usize) -> (usize, usize) {
    let lanes = jobs.min(submissions);
    (lanes, jobs / lanes)
}

/// Puts records back into the order of the class.
struct Queue {
    results: Results,
    early: BTreeMap<usize, Record>,
}

impl Queue {
    fn add(&mut self, index: usize, record: Record, observer: &dyn Observer) -> Result<()> {
        self.early.insert(index, record);
        while let Some(next) = self.early.remove(&self.results.rows.len()) {
            observer.finishes(&next)?;
            self.results.push(next)?;
        }
        interrupt::check()
    }
}
