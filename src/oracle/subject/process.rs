//! A subject in a process of its own, where it can hang or die and do no harm.
//!
//! The process is this same program, started again as a [`super::worker`].

use std::env;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use super::worker::{NAME_VARIABLE, PATIENCE_VARIABLE, READY, REPLY};
use super::{Attempt, Miss, Subject};
use crate::oracle::game::case::Case;
use crate::oracle::shrink::Budget;

/// What a worker is to play, and how it is judged.
#[derive(Clone)]
pub(crate) struct Job {
    /// By this the worker knows which code is meant.
    pub name: String,
    /// The arguments that lead the program to that code.
    pub arguments: Vec<PathBuf>,
    pub right_attempt: fn(&Case) -> Attempt,
    /// How long a game may take, and how long in a hasty search.
    pub patience: Duration,
    pub hasty_patience: Duration,
}

/// Each list of games gets a new process, which resets any state. A hasty one keeps its process
/// for as long as the games pass.
pub(crate) struct Process {
    job: Job,
    is_hasty: bool,
    worker: Option<Worker>,
}

impl Process {
    pub fn new(job: Job) -> Self {
        Self { job, is_hasty: false, worker: None }
    }

    /// What it makes of one game, right or wrong.
    pub fn attempt(&self, game: &Case) -> io::Result<Attempt> {
        let mut worker = self.start()?;
        worker.send(std::slice::from_ref(game))?;
        worker.next_attempt()
    }

    fn start(&self) -> io::Result<Worker> {
        let patience = if self.is_hasty { self.job.hasty_patience } else { self.job.patience };
        let mut command = Command::new(env::current_exe()?);
        command
            .args(&self.job.arguments)
            .env(NAME_VARIABLE, &self.job.name)
            .env(PATIENCE_VARIABLE, patience.as_millis().to_string());
        Worker::start(&mut command)
    }
}

impl Subject for Process {
    fn play(&mut self, games: &[Case]) -> io::Result<Option<Miss>> {
        let mut worker = self.worker.take().map_or_else(|| self.start(), Ok)?;
        worker.send(games)?;
        for (index, game) in games.iter().enumerate() {
            let attempt = worker.next_attempt()?;
            if attempt != (self.job.right_attempt)(game) {
                return Ok(Some(Miss { index, attempt }));
            }
        }
        if self.is_hasty {
            self.worker = Some(worker);
        }
        Ok(None)
    }

    fn hasty(&self) -> Option<Box<dyn Subject>> {
        Some(Box::new(Self { is_hasty: true, ..Self::new(self.job.clone()) }))
    }

    fn budget(&self) -> Budget {
        if self.is_hasty { Budget::IN_PROCESS } else { Budget::SLOW_TRIALS }
    }
}

/// Killed when dropped.
struct Worker {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Worker {
    fn start(command: &mut Command) -> io::Result<Self> {
        shield_from_ctrl_c(command);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let replies = BufReader::new(child.stdout.take().expect("it is piped"));
        let mut worker = Self { child, replies };
        if worker.next_reply()?.as_deref() != Some(READY) {
            return Err(io::Error::other("a new process never came to the code under test"));
        }
        Ok(worker)
    }

    fn send(&mut self, games: &[Case]) -> io::Result<()> {
        let lines: String = games.iter().map(|game| format!("{game:?}\n")).collect();
        self.child.stdin.as_mut().expect("it is piped").write_all((lines + "\n").as_bytes())
    }

    fn next_attempt(&mut self) -> io::Result<Attempt> {
        match self.next_reply()? {
            Some(reply) => Attempt::from_line(&reply).ok_or_else(|| io::Error::other(reply)),
            None => Ok(Attempt::Death(self.child.wait()?.to_string())),
        }
    }

    /// `None` once the process has ended.
    fn next_reply(&mut self) -> io::Result<Option<String>> {
        for line in self.replies.by_ref().split(b'\n') {
            if let Some((_, reply)) = String::from_utf8_lossy(&line?).split_once(REPLY) {
                return Ok(Some(reply.to_owned()));
            }
        }
        Ok(None)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}

/// Ctrl-C reaches a whole group of processes. If it killed a worker, the game would count as failed.
fn shield_from_ctrl_c(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    }
}
