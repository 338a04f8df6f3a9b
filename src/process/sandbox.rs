//! A scratch folder in which one solution at a time runs, confined.
//!
//! Landlock applies to a thread and to all that the thread spawns. So each sandbox
//! keeps one confined thread for spawning, and a run needs no `pre_exec` fork.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Seek};
use std::os::unix::fs::{FileExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use std::{env, thread};

use tempfile::TempDir;

use super::child::Child;
use super::{Limits, Run, platform};
use crate::error::{Error, Result};

/// How to start a solution.
#[derive(Clone, Debug, Default)]
pub(crate) struct Launch {
    pub command: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    /// Symbolic links that it expects in its working folder: the name, then the target.
    pub links: Vec<(OsString, PathBuf)>,
}

pub(crate) fn scratch_folder() -> Result<TempDir> {
    let parent = std::path::absolute(env::temp_dir()).map_err(Error::system)?;
    let mut builder = tempfile::Builder::new();
    builder.prefix("snake-oracle-").permissions(fs::Permissions::from_mode(0o700));
    builder.tempdir_in(&parent).map_err(|cause| Error::writing(&parent, cause))
}

pub(crate) struct Sandbox {
    root: TempDir,
    working_folder: PathBuf,
    /// Standard input. It is a file, as on the judge, so that `/dev/stdin` can be opened.
    input: File,
    is_confined: bool,
    commands: Sender<Command>,
    children: Receiver<io::Result<std::process::Child>>,
}

impl Sandbox {
    pub fn new(is_confined: bool) -> Result<Self> {
        let root = scratch_folder()?;
        let working_folder = root.path().join("work");
        fs::create_dir(&working_folder).map_err(Error::system)?;
        let input = File::create_new(root.path().join("input")).map_err(Error::system)?;

        let (commands, requests) = channel::<Command>();
        let (replies, children) = channel();
        let folder = root.path().to_owned();
        let serve = move || {
            let confined = if is_confined { platform::confine_thread(&folder) } else { Ok(()) };
            for command in requests {
                let child = match &confined {
                    Ok(()) => spawn(command),
                    Err(cause) => Err(io::Error::other(cause.to_string())),
                };
                drop(replies.send(child));
            }
        };
        thread::Builder::new().spawn(serve).map_err(Error::system)?;
        Ok(Self { root, working_folder, input, is_confined, commands, children })
    }

    pub(super) fn root(&self) -> &Path {
        self.root.path()
    }

    /// Runs a fresh process on `input`.
    pub fn run(&mut self, launch: &Launch, input: &str, limits: Limits) -> Result<Run> {
        self.reset(launch, input)?;
        let child = self.start(launch, &[])?;
        child.set_backstops(Some(limits.cpu));
        child.finish(limits)
    }

    /// Puts `input` in place, and removes whatever the last run left.
    pub(super) fn reset(&mut self, launch: &Launch, input: &str) -> Result<()> {
        let mut attempt = || {
            self.input.write_all_at(input.as_bytes(), 0)?;
            self.input.set_len(input.len() as u64)?;
            self.input.rewind()?;
            empty(&self.working_folder)?;
            launch
                .links
                .iter()
                .try_for_each(|(name, target)| symlink(target, self.working_folder.join(name)))
        };
        attempt().map_err(Error::system)
    }

    pub(super) fn start(&self, launch: &Launch, more_arguments: &[&Path]) -> Result<Child> {
        let mut command = Command::new(&launch.command[0]);
        command.args(&launch.command[1..]).args(more_arguments).current_dir(&self.working_folder);
        command.stdin(self.input.try_clone().map_err(Error::system)?);
        if self.is_confined {
            command.env_clear().envs(env::var_os("PATH").map(|path| ("PATH", path)));
            command.env("HOME", &self.working_folder).env("LANG", "C.UTF-8");
        }
        command.env("TMPDIR", &self.working_folder).envs(launch.environment.iter().cloned());
        Child::start(command, |command| {
            self.commands.send(command).map_err(io::Error::other)?;
            self.children.recv().map_err(io::Error::other)?
        })
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        // `TempDir` alone gives up on folders that a solution made unwritable.
        drop(empty(self.root.path()));
    }
}

fn spawn(mut command: Command) -> io::Result<std::process::Child> {
    // A program that was just written is busy while another thread's child, between
    // its fork and its exec, still holds the descriptor that wrote it.
    for _ in 0..200 {
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                thread::sleep(Duration::from_millis(5))
            }
            result => return result,
        }
    }
    command.spawn()
}

fn empty(folder: &Path) -> io::Result<()> {
    let unlock = || fs::set_permissions(folder, fs::Permissions::from_mode(0o700));
    for entry in fs::read_dir(folder).or_else(|_| unlock().and_then(|()| fs::read_dir(folder)))? {
        let entry = entry?;
        unlock()?;
        if entry.file_type()?.is_dir() {
            empty(&entry.path())?;
            fs::remove_dir(entry.path())?;
        } else {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
