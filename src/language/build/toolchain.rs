//! Finds the real compiler or interpreter for a language.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf, absolute};
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::error::{Error, Result};
use crate::phrase::phrase;
use crate::process::{self, End, Limits, SYSTEM};

pub(crate) const TOOL_LIMITS: Limits =
    Limits { cpu: Duration::from_secs(90), wall: Duration::from_secs(30), memory: 2 << 30 };

/// How to find a language's compiler or interpreter.
pub(crate) struct Tools {
    /// In order of preference.
    pub names: &'static [&'static str],
    /// How to get it on Linux, macOS and Windows.
    pub install: [&'static str; 3],
    pub version_flag: &'static str,
    /// Arguments that make a shim print a path, and what to add to that to get the real tool.
    pub locate: Option<(&'static [&'static str], &'static str)>,
}

impl Tools {
    pub fn install_hint(&self) -> &'static str {
        self.install[SYSTEM as usize]
    }

    fn missing(&self, tool: &Path) -> Error {
        let (tool, install) = (tool.display(), self.install_hint());
        Error::Unable(phrase!(
            "{tool} was not found; install it (for example: {install}), or name another with --compiler",
            "{tool} 명령을 찾을 수 없습니다. 설치하거나(예: {install}) --compiler로 다른 것을 지정하세요"
        ))
    }
}

#[derive(Clone)]
pub(crate) struct Toolchain {
    pub tool: PathBuf,
    /// Changes whenever the tool does.
    pub identity: String,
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
        let mut on_path = names.iter().flat_map(which::which_all).flatten();
        let tool =
            on_path.find(|tool| !is_store_stub(tool)).ok_or_else(|| tools.missing(names[0]))?;
        let tool = absolute(tool).map_err(Error::system)?;
        let toolchain = Self::at(behind_shim(tools, &tool)?.unwrap_or(tool))?;
        found.insert(key, toolchain.clone());
        Ok(toolchain)
    }

    fn at(tool: PathBuf) -> Result<Self> {
        let real = real_path(&tool);
        let metadata = real.metadata().map_err(Error::system)?;
        let identity =
            format!("{tool:?} {real:?} {} {:?}", metadata.len(), metadata.modified().ok());
        Ok(Self { tool, identity })
    }

    /// The folder that the tool is really in.
    pub fn folder(&self) -> PathBuf {
        real_path(&self.tool).with_file_name("")
    }

    /// A tool of the same installation, such as the `java` beside a `javac`, or else the one on `PATH`.
    pub fn companion(&self, tools: &Tools) -> Result<Self> {
        which::which(self.folder().join(tools.names[0]))
            .map_or_else(|_| Self::find(tools, None), Self::at)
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
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    real.to_str().and_then(|text| text.strip_prefix(r"\\?\")).map(PathBuf::from).unwrap_or(real)
}

/// Windows puts a `python` on `PATH` that only opens the Store. The Store's real Python comes with a `pip`.
fn is_store_stub(tool: &Path) -> bool {
    tool.parent().is_some_and(|folder| {
        folder.ends_with("WindowsApps") && folder.join("pip.exe").symlink_metadata().is_err()
    })
}

/// The tool behind a launcher or a version manager's shim. A shim is slow to start, hides upgrades
/// from the cache, and needs the home folder that solutions do not get.
fn behind_shim(tools: &Tools, tool: &Path) -> Result<Option<PathBuf>> {
    let mut magic = [0; 2];
    let is_script = File::open(tool).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && &magic == b"#!";
    let is_managed = tool
        .iter()
        .any(|part| ["shims", ".volta", ".cargo", "Scripts"].iter().any(|folder| part == *folder));
    let is_launcher =
        tool.file_stem().is_some_and(|stem| stem == "py") || real_path(tool).ends_with("rustup");
    let Some((arguments, below)) = tools.locate.filter(|_| is_script || is_managed || is_launcher)
    else {
        return Ok(None);
    };
    let mut command = Command::new(tool);
    command.args(arguments);
    let run = process::run_tool(command, TOOL_LIMITS)?;
    let printed = String::from_utf8_lossy(&run.stdout);
    Ok(which::which(format!("{}{below}", printed.trim()))
        .ok()
        .filter(|_| run.end == End::Exited(0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stores_python_is_a_stub_until_it_is_installed() {
        let root = tempfile::tempdir().unwrap();
        let python = root.path().join("WindowsApps/python.exe");
        assert!(
            is_store_stub(&python) && !is_store_stub(&root.path().join("Python312/python.exe"))
        );
        std::fs::create_dir(root.path().join("WindowsApps")).unwrap();
        std::fs::write(python.with_file_name("pip.exe"), "").unwrap();
        assert!(!is_store_stub(&python));
    }
}
