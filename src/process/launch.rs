//! A command, with all that it is given.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use super::confinement::{Access, Grant};
use super::starter::Starter;

/// How to start a solution, and what it expects in its working folder.
#[derive(Clone, Debug, Default)]
pub(crate) struct Launch {
    pub command: Vec<OsString>,
    pub environment: Vec<(OsString, OsString)>,
    /// What it may reach when confined, besides the system and its scratch folder.
    pub grants: Vec<Grant>,
    /// A name, and the user's file or folder that it leads to.
    pub links: Vec<(OsString, PathBuf)>,
    /// A name, and what the file holds at the start of each run.
    pub files: Vec<(PathBuf, String)>,
    /// What comes before the case. Only a run that tests a suspected cause has any.
    pub before_input: &'static str,
    /// Files that hold the case, as standard input does.
    pub input_files: Vec<PathBuf>,
    /// A file that counts as standard output.
    pub answer_file: Option<PathBuf>,
    pub startup_module: Option<StartupModule>,
    pub starter: &'static dyn Starter,
}

/// A file that an interpreter is to find before any other of its name.
#[derive(Clone, Debug)]
pub(crate) struct StartupModule {
    /// The variable that lists the folders in which the interpreter looks.
    pub search_path: &'static str,
    pub name: &'static str,
    pub text: String,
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

    pub fn reading(mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.grants.extend(paths.into_iter().map(|path| Access::Read.to(path)));
        self
    }

    /// Passes on those of the user's variables that are set.
    pub fn inheriting(mut self, names: &[impl AsRef<OsStr>]) -> Self {
        let variables = names.iter().filter_map(|name| Some((name.into(), env::var_os(name)?)));
        // Its own settings come later, and so win.
        self.environment.splice(..0, variables);
        self
    }

    /// Passes on the user's lists of folders, and lets it read those folders.
    pub fn inheriting_paths(self, names: &[&str]) -> Self {
        let lists = Vec::from_iter(names.iter().filter_map(env::var_os));
        let folders = lists.iter().flat_map(env::split_paths).filter(|path| path.is_absolute());
        self.inheriting(names).reading(folders)
    }
}
