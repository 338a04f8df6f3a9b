//! Finds the real compiler or interpreter for a language.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::table::Language;
use crate::error::{Error, Result};
use crate::phrase::phrase;
use crate::process::{self, End, Limits};

pub(super) const TOOL_LIMITS: Limits =
    Limits { cpu: Duration::from_secs(90), wall: Duration::from_secs(30), memory: 2 << 30 };

#[derive(Clone)]
pub(super) struct Toolchain {
    pub tool: PathBuf,
    /// Changes whenever the tool does.
    pub identity: String,
}

impl Toolchain {
    /// `chosen` is the user's own choice of tool. Each search is made once a process.
    pub fn find(language: &Language, chosen: Option<&Path>) -> Result<Self> {
        static FOUND: Mutex<BTreeMap<(&str, Option<PathBuf>), Toolchain>> =
            Mutex::new(BTreeMap::new());
        let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (language.name, chosen.map(Path::to_owned));
        if let Some(toolchain) = found.get(&key) {
            return Ok(toolchain.clone());
        }
        let names = chosen
            .map_or_else(|| language.tools.iter().map(Path::new).collect(), |tool| vec![tool]);
        let tool = names.iter().find_map(|name| which::which(name).ok());
        let tool = tool.ok_or_else(|| missing(names[0], language.install))?;
        let tool = std::path::absolute(tool).map_err(Error::system)?;
        let toolchain = Self::at(real_tool(language, &tool)?.unwrap_or(tool))?;
        found.insert(key, toolchain.clone());
        Ok(toolchain)
    }

    pub fn at(tool: PathBuf) -> Result<Self> {
        let real = tool.canonicalize().map_err(Error::system)?;
        let metadata = real.metadata().map_err(Error::system)?;
        let identity =
            format!("{tool:?} {real:?} {} {:?}", metadata.len(), metadata.modified().ok());
        Ok(Self { tool, identity })
    }

    /// A tool of the same installation, such as the `java` beside a `javac`, or else the one on `PATH`.
    pub fn companion(&self, name: &str) -> Result<PathBuf> {
        let beside = self.tool.canonicalize().map_err(Error::system)?.with_file_name(name);
        which::which(beside)
            .or_else(|_| which::which(name))
            .map_err(|_| missing(Path::new(name), super::table::JAVA.install))
    }
}

fn missing(tool: &Path, install: &str) -> Error {
    let tool = tool.display();
    Error::Unable(phrase!(
        "{tool} was not found; install it (for example: {install}), or name another with --compiler",
        "{tool} 명령을 찾을 수 없습니다. 설치하거나(예: {install}) --compiler로 다른 것을 지정하세요"
    ))
}

/// The tool behind a version manager's shim. A shim is slow to start, hides upgrades
/// from the cache, and needs the home folder that solutions do not get.
fn real_tool(language: &Language, tool: &Path) -> Result<Option<PathBuf>> {
    let mut magic = [0; 2];
    let is_script = File::open(tool).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && &magic == b"#!";
    let is_shim = is_script || tool.iter().any(|part| part == "shims" || part == ".volta");
    let (arguments, suffix) = if tool.with_file_name("rustup").exists() && tool.ends_with("rustc") {
        (&["--print", "sysroot"][..], "/bin/rustc")
    } else if is_shim && !language.unshim.is_empty() {
        (language.unshim, "")
    } else {
        return Ok(None);
    };
    let mut command = Command::new(tool);
    command.args(arguments);
    let run = process::run_tool(command, TOOL_LIMITS)?;
    let real = PathBuf::from(String::from_utf8_lossy(&run.stdout).trim().to_owned() + suffix);
    Ok((run.end == End::Exited(0) && real.is_file()).then_some(real))
}
