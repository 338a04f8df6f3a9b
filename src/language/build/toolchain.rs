//! Finds the real compiler or interpreter for a language.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf, absolute};
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::error::{Error, Result};
use crate::oracle::phrase::phrase;
use crate::run::process::{self, End, Limits, SYSTEM};

pub(crate) const TOOL_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(90),
    wall: Duration::from_secs(30),
    memory: 2 << 30,
    files: 1 << 30,
};

/// How to find a language's compiler or interpreter.
pub(crate) struct Tools {
    /// In order of preference.
    pub names: &'static [&'static str],
    /// How to get it on Linux, macOS and Windows.
    pub install: [&'static str; 3],
    pub version_flag: &'static str,
    /// Arguments that make the tool print a path, and what to add to that to get the real tool.
    pub locate: Option<(&'static [&'static str], &'static str)>,
}

impl Tools {
    pub fn install_hint(&self) -> &'static str {
        self.install[SYSTEM as usize]
    }

    fn missing(&self, tool: &Path) -> Error {
        let (tool, install) = (tool.display(), self.install_hint());
        Error::Unable(phrase!(
            "{tool} was not found, or does not start; install it (for example: {install}), or name another with --compiler",
            "{tool} 명령을 찾거나 실행할 수 없습니다. 설치하거나(예: {install}) --compiler로 다른 것을 지정하세요"
        ))
    }
}

#[derive(Clone)]
pub(crate) struct Toolchain {
    pub tool: PathBuf,
    /// Changes whenever the tool does.
    pub identity: String,
    pub install_hint: &'static str,
}

impl Toolchain {
    /// `chosen` is the user's own choice of tool. Each search is made once a process.
    pub fn find(tools: &Tools, chosen: Option<&Path>) -> Result<Self> {
        static FOUND: Mutex<BTreeMap<(&str, Option<PathBuf>), Toolchain>> =
            Mutex::new(BTreeMap::new());
        let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (tools.names[0], chosen.map(Path::to_owned));
        if let Some(toolchain) = found.get(&key) {
            return Ok(toolchain.clone());
        }
        let names =
            chosen.map_or_else(|| tools.names.iter().map(Path::new).collect(), |tool| vec![tool]);
        for candidate in names.iter().flat_map(which::which_all).flatten() {
            if let Some(tool) = asked(tools, absolute(candidate).map_err(Error::system)?)? {
                let toolchain = Self::at(tool, tools)?;
                found.insert(key, toolchain.clone());
                return Ok(toolchain);
            }
        }
        Err(tools.missing(names[0]))
    }

    fn at(tool: PathBuf, tools: &Tools) -> Result<Self> {
        let real = real_path(&tool);
        let metadata = real.metadata().map_err(Error::system)?;
        let identity =
            format!("{tool:?} {real:?} {} {:?}", metadata.len(), metadata.modified().ok());
        Ok(Self { tool, identity, install_hint: tools.install_hint() })
    }

    /// The folder that the tool is really in.
    pub fn folder(&self) -> PathBuf {
        real_path(&self.tool).with_file_name("")
    }

    /// A tool of the same installation, such as the `java` beside a `javac`, or else the one on `PATH`.
    pub fn companion(&self, tools: &Tools) -> Result<Self> {
        which::which(self.folder().join(tools.names[0]))
            .map_or_else(|_| Self::find(tools, None), |tool| Self::at(tool, tools))
    }

    /// The first line of its version that has a number.
    pub fn version(&self, tools: &Tools) -> Result<String> {
        let mut command = Command::new(&self.tool);
        command.arg(tools.version_flag);
        let run = process::run_tool(command, TOOL_LIMITS)?;
        let text = String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).into_owned();
        Ok(text
            .lines()
            .find(|line| line.contains(|c: char| c.is_ascii_digit()))
            .unwrap_or_default()
            .trim()
            .to_owned())
    }
}

/// Without the `\\?\` that Windows puts before a real path, which many tools cannot read.
fn real_path(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// The real tool, by its own word, or `None` if it does not start. What is on `PATH` may be a stub that
/// opens a shop, or a version manager's shim, which is slow, hides upgrades from the cache, and needs
/// the home folder that solutions do not get.
fn asked(tools: &Tools, tool: PathBuf) -> Result<Option<PathBuf>> {
    let Some((arguments, below)) = tools.locate else { return Ok(Some(tool)) };
    let mut command = Command::new(&tool);
    command.args(arguments);
    let run = match process::run_tool(command, TOOL_LIMITS) {
        Ok(run) if run.end == End::Exited(0) => run,
        Err(Error::Interrupted) => return Err(Error::Interrupted),
        _ => return Ok(None),
    };
    let printed = String::from_utf8_lossy(&run.stdout);
    Ok(Some(which::which(format!("{}{below}", printed.trim())).unwrap_or(tool)))
}
