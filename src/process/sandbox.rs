//! A scratch folder in which one solution or compiler at a time runs, confined.

use std::env;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::child::{Child, OUTPUT_LIMIT};
use super::confinement::{Access, Confinement, Grant, reach};
use super::footprint::Footprint;
use super::launch::{Launch, StartupModule};
use super::run::{End, Limits, Run};
use super::scratch::{Scratch, empty, write_below};
use super::shortage::system_error;
use super::sys::{self, Jail};
use crate::error::Result;

pub(crate) struct Sandbox {
    /// Standard input. It is a file, as on the judge, so that `/dev/stdin` can be opened.
    input: File,
    root: Scratch,
    working_folder: PathBuf,
    confinement: Confinement,
    jail: Option<Jail>,
    /// What the jail was last set up for.
    grants: Vec<Grant>,
}

impl Sandbox {
    pub fn new(confinement: &Confinement) -> Result<Self> {
        let root = Scratch::new()?;
        let working_folder = root.path().join("work");
        fs::create_dir(&working_folder).map_err(system_error)?;
        let input = File::create_new(root.path().join("input")).map_err(system_error)?;
        let jail = confinement.is_enforced().then(Jail::new).transpose().map_err(system_error)?;
        let confinement = confinement.clone();
        Ok(Self { input, root, working_folder, confinement, jail, grants: Vec::new() })
    }

    pub(super) fn root(&self) -> &Path {
        self.root.path()
    }

    /// Runs a fresh process on `input`.
    pub fn run(&mut self, launch: &Launch, input: &str, limits: Limits) -> Result<Run> {
        self.reset(launch, input)?;
        let child = self.start(launch, &[])?;
        child.set_backstops(Some(limits));
        let mut run = child.finish(limits)?;
        // The process shared this file's position.
        run.left_input_unread =
            launch.input_files.is_empty() && self.input.stream_position().is_ok_and(|at| at == 0);
        Ok(self.with_answer_file(launch, run))
    }

    /// Runs a compiler in `folder`, which it may write in too.
    pub fn compile(mut self, launch: &Launch, folder: &Path, limits: Limits) -> Result<Run> {
        self.allow([&launch.grants[..], &[Access::Write.to(folder)]].concat());
        // Where it can read anything anyway, it keeps the variables by which it finds its parts.
        let mut command = self.command(launch, self.confinement.is_enforced());
        command.current_dir(folder);
        let mut child = Child::start(command, None, self.jail.as_mut())?;
        child.footprint.folders = vec![self.working_folder.clone(), folder.to_owned()];
        child.finish_as_tool(limits)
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
        attempt().map_err(system_error)
    }

    fn allow(&mut self, mut grants: Vec<Grant>) {
        let (Some(jail), Confinement::Enforced { private }) = (&mut self.jail, &self.confinement)
        else {
            return;
        };
        // The root holds the input and a runner's channel, which must stay what they are.
        grants.extend([Access::Edit.to(self.root.path()), Access::Write.to(&self.working_folder)]);
        if grants != self.grants {
            jail.allow(&reach(&grants, private), private);
            self.grants = grants;
        }
    }

    fn command(&self, launch: &Launch, hides_variables: bool) -> Command {
        let mut command = Command::new(&launch.command[0]);
        command.args(&launch.command[1..]);
        if hides_variables {
            let kept =
                sys::ESSENTIAL_VARIABLES.iter().filter_map(|name| Some((name, env::var_os(name)?)));
            command.env_clear().envs(kept).env("HOME", &self.working_folder).env("LANG", "C.UTF-8");
            // Libraries that want the user's name look here first. Windows has the last.
            command.envs(["USER", "LOGNAME", "USERNAME"].map(|name| (name, "solution")));
        }
        if self.jail.is_some() {
            // Node and others do not start if they are denied the system's settings for TLS.
            command.env("OPENSSL_CONF", "/dev/null");
        }
        command
            .envs(sys::TEMPORARY_FOLDER_VARIABLES.iter().map(|name| (name, &self.working_folder)));
        command.envs(launch.environment.iter().cloned());
        command
    }

    pub(super) fn start(&mut self, launch: &Launch, more_arguments: &[PathBuf]) -> Result<Child> {
        let mut command = self.command(launch, self.confinement.is_on());
        let mut grants = launch.grants.clone();
        if let Some(module) = &launch.startup_module {
            grants.push(self.put_first(module, &mut command).map_err(system_error)?);
        }
        self.allow(grants);
        command.args(more_arguments).current_dir(&self.working_folder);
        let input = self.input.try_clone().map_err(system_error)?;
        let mut child = Child::start(command, Some(input), self.jail.as_mut())?;
        let given = launch.links.iter().map(|(name, _)| self.working_folder.join(name)).collect();
        child.footprint = Footprint { folders: vec![self.working_folder.clone()], given };
        Ok(child)
    }

    /// Writes the module, which the last process could have changed. Returns what lets it be found.
    fn put_first(&self, module: &StartupModule, command: &mut Command) -> io::Result<Grant> {
        const FOLDER: &str = "startup";
        write_below(&self.root().join(FOLDER).join(module.name), module.text.as_bytes())?;

        let granted = command.get_envs().find(|(name, _)| *name == module.search_path);
        let others = match granted {
            Some((_, folders)) => folders.map(OsStr::to_owned),
            None if self.confinement.is_on() => None,
            None => env::var_os(module.search_path),
        };
        // The root's own path may hold the character that separates folders.
        let mut folders = vec![Path::new("..").join(FOLDER)];
        folders.extend(others.iter().flat_map(env::split_paths));
        command.env(module.search_path, env::join_paths(folders).map_err(io::Error::other)?);
        Ok(Access::List.to(self.root().join(FOLDER)))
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
