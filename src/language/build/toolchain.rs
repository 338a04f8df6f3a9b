//! Finds the real compiler or interpreter for a language.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf, absolute};
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::installation::with_installation;
use crate::error::{Error, Result};
use crate::files::decode::decode;
use crate::oracle::pattern::pattern;
use crate::oracle::phrase::{Phrase, phrase};
use crate::process::{self, End, Launch, Limits, Run, SYSTEM, Shortages, System};

pub(crate) const TOOL_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(90),
    wall: Duration::from_secs(30),
    memory: 2 << 30,
    files: 1 << 30,
};

/// A tool answers a question in a moment, but on a cold disk or a Mac its first start may be slow.
fn limits_of_a_question() -> Limits {
    if Shortages::of_this_machine().may_starve_threads() {
        return TOOL_LIMITS.shortened(Duration::from_secs(3));
    }
    TOOL_LIMITS
}

/// How to find a language's compiler or interpreter.
pub(crate) struct Tools {
    /// In order of preference.
    pub names: &'static [&'static str],
    /// How to get it on Linux, macOS and Windows.
    pub install: [&'static str; 3],
    pub version_flag: &'static str,
    /// The question that makes it print where it is, and what to add to that path to get the real tool.
    pub locate: Option<(Question, &'static str)>,
    /// What it reads, besides the system and the installation that it lies in.
    pub other_files: fn(&Toolchain) -> Result<Vec<PathBuf>>,
}

/// Arguments that make a tool print paths.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub arguments: &'static [&'static str],
    pub is_answered_on_stderr: bool,
    /// Its first group is each answer.
    pub pattern: &'static str,
}

impl Question {
    /// The tool prints nothing but its answers, one to a line.
    pub const fn plain(arguments: &'static [&'static str]) -> Self {
        Self { arguments, is_answered_on_stderr: false, pattern: "(.+)" }
    }

    /// `None` if it is only a stub that offers to install the tool. An error if it fails otherwise.
    pub fn put_to(self, tool: &Path) -> Result<Option<Vec<String>>> {
        let mut command = Command::new(tool);
        command.args(self.arguments).env("LC_ALL", "C.UTF-8");
        let run = process::run_tool(command, limits_of_a_question())?;
        if run.end != End::Exited(0) {
            return if is_a_stub(&run) { Ok(None) } else { Err(broken(tool, &run)) };
        }
        let printed = if self.is_answered_on_stderr { run.stderr } else { run.stdout };
        let printed = String::from_utf8_lossy(&printed);
        let answer = pattern(self.pattern);
        Ok(Some(answer.captures_iter(&printed).map(|found| found[1].trim().to_owned()).collect()))
    }
}

fn all_it_said(run: &Run) -> String {
    decode(&[&run.stdout[..], &run.stderr].concat()).text
}

/// Whether what failed is a stub of Windows or macOS, or a version manager's shim with nothing behind it.
fn is_a_stub(run: &Run) -> bool {
    const NO_SUCH_COMMAND_ON_WINDOWS: End = End::Exited(9009);
    let offer = pattern(
        "Python was not found|pyenv: .*command not found|Unable to locate a Java|No Java runtime|xcode-select|xcrun: error",
    );
    run.end == NO_SUCH_COMMAND_ON_WINDOWS || offer.is_match(&all_it_said(run))
}

fn broken(tool: &Path, run: &Run) -> Error {
    let tool = tool.display();
    let failure = phrase!(
        "{tool} is installed, but fails here, and not because of the solution",
        "{tool}: 설치되어 있지만 풀이와 무관한 이유로 실패합니다"
    );
    Shortages::of_this_machine().explain(failure, &all_it_said(run))
}

impl Tools {
    pub fn install_hint(&self) -> &'static str {
        self.install[SYSTEM as usize]
    }
}

fn missing(tool: &Path, install: &str) -> Error {
    let tool = tool.display();
    Error::Unable(phrase!(
        "{tool} was not found; install it (for example: {install}), or name another with --compiler",
        "{tool} 명령을 찾을 수 없습니다. 설치하거나(예: {install}) --compiler로 다른 것을 지정하세요"
    ))
}

#[derive(Clone)]
pub(crate) struct Toolchain {
    pub tool: PathBuf,
    /// Changes whenever the tool does.
    pub identity: String,
    install_hint: &'static str,
    /// Where it said that it is, if it was asked.
    pub home: Option<PathBuf>,
    /// All that it and its programs read, besides the system.
    pub files: Vec<PathBuf>,
}

impl Toolchain {
    /// `chosen` is the user's own choice of tool.
    pub fn find(tools: &Tools, chosen: Option<&Path>) -> Result<Self> {
        let name = chosen.unwrap_or(Path::new(tools.names[0]));
        Self::if_installed(tools, chosen)?.ok_or_else(|| missing(name, tools.install_hint()))
    }

    /// An error if it is there, but does not work. A tool that is there is examined once a process.
    pub fn if_installed(tools: &Tools, chosen: Option<&Path>) -> Result<Option<Self>> {
        type Key = (&'static str, Option<PathBuf>);
        static FOUND: Mutex<BTreeMap<Key, Result<Toolchain>>> = Mutex::new(BTreeMap::new());
        let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (tools.names[0], chosen.map(Path::to_owned));
        if let Some(known) = found.get(&key) {
            return known.clone().map(Some);
        }
        let Some(examined) = Self::search(tools, chosen).transpose() else { return Ok(None) };
        found.insert(key, examined.clone());
        examined.map(Some)
    }

    /// The first that works, or else the error of the first that is broken.
    fn search(tools: &Tools, chosen: Option<&Path>) -> Result<Option<Self>> {
        let names =
            chosen.map_or_else(|| tools.names.iter().map(Path::new).collect(), |tool| vec![tool]);
        let (mut first_error, mut tried) = (None, BTreeSet::new());
        for candidate in names.iter().flat_map(which::which_all).flatten() {
            if !tried.insert(real_path(&candidate)) {
                continue;
            }
            match Self::behind(absolute(candidate).map_err(Error::system)?, tools) {
                Ok(None) => {}
                Err(error @ Error::Unable(_)) => _ = first_error.get_or_insert(error),
                settled => return settled,
            }
        }
        first_error.map_or(Ok(None), Err)
    }

    /// The real tool, by its own word, or `None` if there is none. What is on `PATH` may be a stub that
    /// opens a shop, or a version manager's shim, which is slow, hides upgrades from the cache, and needs
    /// the home folder that solutions do not get.
    fn behind(tool: PathBuf, tools: &Tools) -> Result<Option<Self>> {
        let Some((question, below)) = tools.locate else {
            return Self::at(tool, None, tools).map(Some);
        };
        let Some(answers) = question.put_to(&tool)? else { return Ok(None) };
        let home = answers.into_iter().next();
        let real = home.as_ref().and_then(|home| which::which(format!("{home}{below}")).ok());
        Self::at(real.unwrap_or(tool), home.map(PathBuf::from), tools).map(Some)
    }

    fn at(tool: PathBuf, home: Option<PathBuf>, tools: &Tools) -> Result<Self> {
        let real = real_path(&tool);
        let metadata = real.metadata().map_err(Error::system)?;
        let identity =
            format!("{tool:?} {real:?} {} {:?}", metadata.len(), metadata.modified().ok());
        let install_hint = tools.install_hint();
        let mut toolchain = Self { tool, identity, install_hint, home, files: Vec::new() };
        // The list of files is only for confinement, which Windows lacks. Making it would cost a
        // slow process there.
        if SYSTEM != System::Windows {
            let mut paths = match (tools.other_files)(&toolchain) {
                // An unusual compiler may not know the question, and still compile.
                Err(Error::Unable(_)) => Vec::new(),
                answered => answered?,
            };
            paths.push(toolchain.tool.clone());
            paths.retain(|path| path.is_absolute() && path.exists());
            toolchain.files = paths.iter().flat_map(|path| with_installation(path)).collect();
            toolchain.files.sort();
            toolchain.files.dedup();
        }
        Ok(toolchain)
    }

    /// The error for a `run` of the tool whose failure the solution had no part in.
    pub fn failure(&self, run: &Run) -> Error {
        if is_a_stub(run) {
            return missing(&self.tool, self.install_hint);
        }
        if SYSTEM == System::Windows && !self.tool.as_os_str().is_ascii() {
            let hangul = phrase!(
                "MinGW does not work in a folder whose path has Hangul",
                "MinGW는 경로에 한글이 있는 폴더에서 동작하지 않습니다"
            );
            return Error::Unable(Phrase::join([hangul, broken(&self.tool, run).message()], ": "));
        }
        broken(&self.tool, run)
    }

    /// The folder that the tool is really in.
    pub fn folder(&self) -> PathBuf {
        real_path(&self.tool).with_file_name("")
    }

    /// A tool of the same installation, such as the `java` beside a `javac`, or else the one on `PATH`.
    pub fn companion(&self, tools: &Tools) -> Result<Self> {
        match which::which(self.folder().join(tools.names[0])) {
            // Both tools are in one installation, so what is known of this one holds for that one.
            Ok(tool) if self.home.is_some() => Ok(Self { tool, ..self.clone() }),
            beside => Self::find(tools, beside.ok().as_deref()),
        }
    }

    /// A command that starts the tool.
    pub fn launch(&self) -> Launch {
        Launch::of([&self.tool]).reading(&self.files)
    }

    /// The first line of its version that has a number.
    pub fn version(&self, tools: &Tools) -> Result<String> {
        let mut command = Command::new(&self.tool);
        command.arg(tools.version_flag);
        let run = process::run_tool(command, TOOL_LIMITS)?;
        Ok(all_it_said(&run)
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
