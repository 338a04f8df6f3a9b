//! A function that stands in for a program, so that unit tests start no process.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::executor::Executor;
use super::observation::{Observation, Reading};
use super::settings::Settings;
use super::worker::Worker;
use crate::error::Result;
use crate::oracle::game::case::Case;
use crate::run::process::{Confinement, End, Launch, Limits, Run};

/// All that a run is given.
pub(crate) struct Start<'a> {
    pub case: &'a Case,
    pub launch: &'a Launch,
    pub limits: Limits,
}

type Pretence = Arc<dyn Fn(Start<'_>) -> Result<Run> + Send + Sync>;

/// A run that has been made.
#[derive(Clone)]
pub(crate) struct Logged {
    pub case: Case,
    pub limits: Limits,
}

struct Registered {
    program: Pretence,
    log: Vec<Logged>,
}

/// A command is this word and an index into [`PROGRAMS`].
const COMMAND: &str = "pretence-";
static PROGRAMS: Mutex<Vec<Registered>> = Mutex::new(Vec::new());

pub(crate) fn launch(program: impl Fn(Start<'_>) -> Result<Run> + Send + Sync + 'static) -> Launch {
    let mut programs = PROGRAMS.lock().unwrap();
    programs.push(Registered { program: Arc::new(program), log: Vec::new() });
    Launch::of([format!("{COMMAND}{}", programs.len() - 1)])
}

/// A program that goes by the case alone.
pub(crate) fn program(program: impl Fn(&Case) -> Run + Send + Sync + 'static) -> Launch {
    launch(move |start| Ok(program(start.case)))
}

/// `None` if `launch` is a real program's.
fn index_of(launch: &Launch) -> Option<usize> {
    launch.command.last()?.to_str()?.strip_prefix(COMMAND)?.parse().ok()
}

pub(super) fn run(launch: &Launch, case: &Case, limits: Limits) -> Option<Result<Run>> {
    let index = index_of(launch)?;
    let program = {
        let registered = &mut PROGRAMS.lock().unwrap()[index];
        registered.log.push(Logged { case: case.clone(), limits });
        registered.program.clone()
    };
    Some(program(Start { case, launch, limits }))
}

/// Every run of `launch` so far, in order.
pub(crate) fn log(launch: &Launch) -> Vec<Logged> {
    let index = index_of(launch).unwrap();
    PROGRAMS.lock().unwrap()[index].log.clone()
}

/// How often `launch` has been run on `case`, a run in progress included.
pub(crate) fn times_run(launch: &Launch, case: &Case) -> usize {
    log(launch).iter().filter(|run| run.case == *case).count()
}

pub(crate) fn executor_of(launch: Launch) -> Executor<'static> {
    let workers = vec![Worker::new(&Confinement::Off).unwrap()];
    Executor::of(workers, launch, None, Settings::default().limits(None), &|_| {})
}

pub(crate) fn executor(run: impl Fn(&Case) -> Run + Send + Sync + 'static) -> Executor<'static> {
    executor_of(program(run))
}

pub(crate) fn prints(output: impl ToString) -> Run {
    Run { stdout: output.to_string().into_bytes(), ..ends(End::Exited(0)) }
}

pub(crate) fn ends(end: End) -> Run {
    let wall = if end == End::OutOfTime { Duration::from_secs(1) } else { Duration::ZERO };
    Run { end, stdout: Vec::new(), stderr: Vec::new(), wall }
}

pub(crate) fn crashes(stderr: &str) -> Run {
    Run { stderr: stderr.into(), ..ends(End::Exited(1)) }
}

/// What is made of `run`, as a fresh process's on `case`.
pub(crate) fn seen(case: &Case, run: Run) -> Observation {
    Observation::new(case, run, Reading::Exact, false)
}
