//! A function that stands in for a program, so that unit tests start no process.

use std::sync::Arc;
use std::time::Duration;

use super::executor::Executor;
use super::observation::{Observation, Reading};
use super::settings::Settings;
use super::worker::Worker;
use crate::game::case::Case;
use crate::process::{End, Launch, Run};

pub(crate) type Pretence = Arc<dyn Fn(&Case) -> Run + Send + Sync>;

pub(crate) fn executor(
    program: impl Fn(&Case) -> Run + Send + Sync + 'static,
) -> Executor<'static> {
    let mut worker = Worker::new(false).unwrap();
    worker.pretence = Some(Arc::new(program));
    Executor::of(vec![worker], Launch::default(), None, Settings::default().limits(None), &|_| {})
}

pub(crate) fn prints(output: impl ToString) -> Run {
    Run { stdout: output.to_string().into_bytes(), ..ends(End::Exited(0)) }
}

pub(crate) fn ends(end: End) -> Run {
    let wall = if end == End::OutOfTime { Duration::from_secs(1) } else { Duration::ZERO };
    Run { end, stdout: Vec::new(), stderr: Vec::new(), wall }
}

/// What is made of `run`, as a fresh process's on `case`.
pub(crate) fn seen(case: &Case, run: Run) -> Observation {
    Observation::new(case, run, Reading::Exact, false)
}
