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

use std::ops::ControlFlow;

use kept::Kept;
use marking::judge_submission;
use results::{Record, Results};

use crate::error::{Error, Result};
use crate::process::interrupt;
use crate::run::parallel::map_in_order;
use crate::session::Session;
use crate::submission::subject::Submission;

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
    let judge = |_: &mut (), index: u64| {
        let submission = &submissions[index as usize];
        observer.starts(index as usize, submission);
        kept.recall_or(submission, || {
            Record::new(&judge_submission(session, submission, jobs_a_lane), session)
        })
    };
    let mut results = Results::new()?;
    let ended = map_in_order(0..submissions.len() as u64, &mut vec![(); lanes], judge, |record| {
        observer.finishes(&record)?;
        results.push(record)?;
        interrupt::check().map(ControlFlow::Continue)
    });
    match ended {
        Ok(()) | Err(Error::Interrupted) => Ok(results),
        Err(error) => Err(error),
    }
}

/// How many submissions are judged at once, and how many of the `jobs` each of them gets.
fn share(jobs: usize, submissions: usize) -> (usize, usize) {
    let lanes = jobs.min(submissions);
    (lanes, jobs / lanes)
}
