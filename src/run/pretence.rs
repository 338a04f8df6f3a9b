//! A function that stands in for a program, so that unit tests start no process.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::executor::Executor;
use super::observation::{Observation, Reading};
use super::settings::Settings;
use super::worker::Worker;
use crate::error::Result;
use crate::oracle::game::case::Case;
use crate::process::starter::{Start, Starter};
use crate::process::{Confinement, End, Launch, Limits, Resident, Run, Sandbox};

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
    Launch { starter: &Functions, ..Launch::of([format!("{COMMAND}{}", programs.len() - 1)]) }
}

/// A program that goes by the case alone.
pub(crate) fn program(program: impl Fn(&Case) -> Run + Send + Sync + 'static) -> Launch {
    launch(move |start| Ok(program(start.case)))
}

fn index_of(launch: &Launch) -> usize {
    let command = launch.command.last().unwrap().to_str().unwrap();
    command.strip_prefix(COMMAND).unwrap().parse().unwrap()
}

#[derive(Debug)]
struct Functions;

impl Starter for Functions {
    fn run_fresh(&self, start: Start<'_>, _: &mut Sandbox) -> Result<Run> {
        let program = {
            let registered = &mut PROGRAMS.lock().unwrap()[index_of(start.launch)];
            registered.log.push(Logged { case: start.case.clone(), limits: start.limits });
            registered.program.clone()
        };
        program(start)
    }

    fn run_resident(
        &self,
        start: Start<'_>,
        sandbox: &mut Sandbox,
        _: &mut Option<Resident>,
    ) -> Result<Option<Run>> {
        self.run_fresh(start, sandbox).map(Some)
    }
}

/// Every run of `launch` so far, in order.
pub(crate) fn log(launch: &Launch) -> Vec<Logged> {
    PROGRAMS.lock().unwrap()[index_of(launch)].log.clone()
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
    Run {
        end,
        stdout: Vec::new(),
        stderr: Vec::new(),
        wall,
        cpu: Some(wall),
        left_input_unread: false,
    }
}

pub(crate) fn crashes(stderr: &str) -> Run {
    Run { stderr: stderr.into(), ..ends(End::Exited(1)) }
}

/// What is made of `run`, as a fresh process's on `case`.
pub(crate) fn seen(case: &Case, run: Run) -> Observation {
    Observation::new(case, run, Reading::Exact, false)
}
