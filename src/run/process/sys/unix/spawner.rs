//! Confinement applies to a thread and to all that the thread spawns. So one confined thread
//! is kept for spawning, and a run needs no slow `pre_exec` fork.

use std::path::Path;
use std::process::{Child, Command};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use std::{io, thread};

use super::kernel;
use super::process::Process;

pub(crate) struct Spawner {
    commands: Sender<Command>,
    children: Receiver<io::Result<Child>>,
}

impl Spawner {
    /// With a `folder`, the processes may write only below it.
    pub fn new(folder: Option<&Path>) -> io::Result<Self> {
        let (commands, requests) = channel();
        let (replies, children) = channel();
        let folder = folder.map(Path::to_owned);
        thread::Builder::new().spawn(move || {
            let confined = folder.map_or(Ok(()), |folder| kernel::confine_thread(&folder));
            for command in requests {
                drop(replies.send(match &confined {
                    Ok(()) => spawn_when_free(command),
                    Err(cause) => Err(io::Error::other(cause.to_string())),
                }));
            }
        })?;
        Ok(Self { commands, children })
    }

    pub fn spawn(&self, command: Command) -> io::Result<Process> {
        Process::start(command, |command| {
            self.commands.send(command).map_err(io::Error::other)?;
            self.children.recv().map_err(io::Error::other)?
        })
    }
}

/// A program that was just written is busy while another thread's child, between
/// its fork and its exec, still holds the descriptor that wrote it.
fn spawn_when_free(mut command: Command) -> io::Result<Child> {
    const TRIES: usize = 200;
    for _ in 0..TRIES {
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                thread::sleep(Duration::from_millis(5))
            }
            result => return result,
        }
    }
    command.spawn()
}
