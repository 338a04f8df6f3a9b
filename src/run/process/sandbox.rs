//! A scratch folder in which one solution at a time runs, confined.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::child::{Child, OUTPUT_LIMIT};
use super::footprint::Footprint;
use super::run::{End, Limits, Run};
use super::scratch::{Scratch, empty, write_below};
use super::sys::{self, Spawner};
use crate::error::{Error, Result};

/// How to start a solution, and what it expects in its working folder.
#[derive(Clone, Debug, Default)]
pub(crate) struct Launch {
    pub command: Vec<OsString>,
    pub environment: Vec<(OsString, OsString)>,
    /// A name, and the user's file or folder that it leads to.
    pub links: Vec<(OsString, PathBuf)>,
    /// A name, and what the file holds at the start of each run.
    pub files: Vec<(PathBuf, String)>,
    /// Files that hold the case, as standard input does.
    pub input_files: Vec<PathBuf>,
    /// A file that counts as standard output.
    pub answer_file: Option<PathBuf>,
}

impl Launch {
    pub fn of(command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self::default().then(command)
    }

    pub fn then(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.command.extend(arguments.into_iter().map(Into::into));
        self
    }

    pub fn with_variables(mut self, variables: &[(&str, &str)]) -> Self {
        self.environment.extend(variables.iter().map(|&(name, value)| (name.into(), value.into())));
        self
    }
}

pub(crate) struct Sandbox {
    /// Standard input. It is a file, as on the judge, so that `/dev/stdin` can be opened.
    input: File,
    root: Scratch,
    working_folder: PathBuf,
    is_confined: bool,
    spawner: Spawner,
}

impl Sandbox {
    pub fn new(is_confined: bool) -> Result<Self> {
        let root = Scratch::new()?;
        let working_folder = root.path().join("work");
        fs::create_dir(&working_folder).map_err(Error::system)?;
        let input = File::create_new(root.path().join("input")).map_err(Error::system)?;
        let spawner = Spawner::new(is_confined.then(|| root.path())).map_err(Error::system)?;
        Ok(Self { input, root, working_folder, is_confined, spawner })
    }

    pub(super) fn root(&self) -> &Path {
        self.root.path()
    }

    /// Runs a fresh process on `input`.
    pub fn run(&mut self, launch: &Launch, input: &str, limits: Limits) -> Result<Run> {
        self.reset(launch, input)?;
        let child = self.start(launch, &[])?;
        child.set_backstops(Some(limits));
        child.finish(limits).map(|run| self.with_answer_file(launch, run))
    }

    /// Puts `input` in place, and removes whatever the last run left.
    pub(super) fn reset(&mut self, launch: &Launch, input: &str) -> Result<()> {
        let mut attempt = || -> io::Result<()> {
            self.input.rewind()?;
            self.input.write_all(input.as_bytes())?;
            self.input.set_len(input.len() as u64)?;
            self.input.rewind()?;
            let inputs = launch.input_files.iter().map(|name| (name, input));
            let files: Vec<_> = launch
                .files
                .iter()
                .map(|(name, text)| (name, text.as_str()))
                .chain(inputs)
                .collect();
            // On some systems a file that a resident runner left open can only be written over.
            empty(&self.working_folder)
                .or_else(|error| if files.is_empty() { Err(error) } else { Ok(()) })?;
            for (name, text) in files {
                write_below(&self.working_folder.join(name), text.as_bytes())?;
            }
            launch
                .links
                .iter()
                .try_for_each(|(name, target)| sys::link(target, &self.working_folder.join(name)))
        };
        attempt().map_err(Error::system)
    }

    pub(super) fn start(&self, launch: &Launch, more_arguments: &[PathBuf]) -> Result<Child> {
        let mut command = Command::new(&launch.command[0]);
        command.args(&launch.command[1..]).args(more_arguments).current_dir(&self.working_folder);
        command.stdin(self.input.try_clone().map_err(Error::system)?);
        if self.is_confined {
            let kept =
                sys::ESSENTIAL_VARIABLES.iter().filter_map(|name| Some((name, env::var_os(name)?)));
            command.env_clear().envs(kept).env("HOME", &self.working_folder).env("LANG", "C.UTF-8");
        }
        command
            .envs(sys::TEMPORARY_FOLDER_VARIABLES.iter().map(|name| (name, &self.working_folder)));
        command.envs(launch.environment.iter().cloned());
        let mut child = Child::start(command, &self.spawner)?;
        let given = launch.links.iter().map(|(name, _)| self.working_folder.join(name)).collect();
        child.footprint = Footprint { folders: vec![self.working_folder.clone()], given };
        Ok(child)
    }

    pub(super) fn with_answer_file(&self, launch: &Launch, mut run: Run) -> Run {
        let path = launch.answer_file.as_ref().map(|name| self.working_folder.join(name));
        let is_plain = |path: &PathBuf| path.symlink_metadata().is_ok_and(|found| found.is_file());
        if let Some(file) = path.filter(is_plain).and_then(|path| File::open(path).ok()) {
            // A failed read leaves the answer out, which is never a pass.
            drop(file.take(OUTPUT_LIMIT as u64 + 1).read_to_end(&mut run.stdout));
            if run.stdout.len() > OUTPUT_LIMIT {
                run.end = End::TooMuchOutput;
            }
        }
        run
    }
}
