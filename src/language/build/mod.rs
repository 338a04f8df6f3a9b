//! Runs one compiler command on one source, through the cache.

pub(crate) mod cache;
pub(crate) mod installation;
pub(crate) mod precompiled;
pub(crate) mod toolchain;
pub(crate) mod warnings;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::adapt::source::Source;
use super::build::cache::Cache;
use super::build::toolchain::{TOOL_LIMITS, Toolchain};
use super::build::warnings::WARNINGS_FILE;
use crate::error::{Error, Result};
use crate::files::decode::decode;
use crate::oracle::pattern::pattern;
use crate::oracle::store::digest::digest;
use crate::process::{Confinement, End, Launch, Run, Sandbox, Scratch, Shortages, make_executable};

/// Holds the compiler's messages in a build that failed, so that failures are cached too.
const ERRORS_FILE: &str = "compile-errors.txt";
/// Where a compiler lists the files that it read, as a rule for `make`.
pub(crate) const DEPENDENCIES_FILE: &str = "main.d";

/// The variables by which a confined compiler, or the script round it, finds its own files.
const HOMES: &[&str] = &["CONDA_PREFIX", "DEVELOPER_DIR", "KOTLIN_HOME", "PYTHONHOME"];
/// The variables that name more folders for it to read.
const LIBRARY_PATHS: &[&str] = &["LD_LIBRARY_PATH", "SDKROOT", "CONDA_BUILD_SYSROOT"];

/// How to build, in a folder that holds the source and its companions.
#[derive(Default)]
pub(crate) struct Recipe {
    pub launch: Launch,
    /// A folder of precompiled headers. It only makes the build faster, and so is no part of the cache's key.
    pub precompiled: Option<PathBuf>,
    /// Arguments that some toolchains lack, each with a pattern for the complaint.
    pub optional: &'static [(&'static str, &'static str)],
    /// A pattern for the errors that are the source's fault, though they do not name it.
    pub blames_source: Option<&'static str>,
    /// Variables that change what is built.
    pub variables: &'static [&'static str],
}

impl From<Launch> for Recipe {
    fn from(launch: Launch) -> Self {
        Self { launch, ..Self::default() }
    }
}

/// The name of a native program in its build folder.
pub(crate) fn executable() -> String {
    format!("main{}", env::consts::EXE_SUFFIX)
}

/// A folder with the source and what was made of it, or the compiler's messages.
pub(crate) fn build(
    recipe: &Recipe,
    toolchain: &Toolchain,
    source: &Source,
    confinement: &Confinement,
) -> Result<Result<Scratch, String>> {
    let variables: Vec<_> = recipe.variables.iter().map(env::var_os).collect();
    // An unconfined build may hold what a confined one must not see.
    let is_confined = confinement.is_enforced();
    let settings = format!(
        "{:?} {variables:?} {is_confined} {} {}",
        recipe.launch, toolchain.identity, source.file_name
    );
    let companions = source
        .companions
        .iter()
        .flat_map(|(path, bytes)| [path.as_os_str().as_encoded_bytes(), bytes]);
    let key = digest([settings.as_bytes(), source.bytes()].into_iter().chain(companions));
    let cache = Cache::open();
    let mut folder = Scratch::new()?;
    if cache.as_ref().is_none_or(|cache| cache.fetch(&key, folder.path()).is_err()) {
        // A failed fetch may have left half an entry.
        folder = Scratch::new()?;
        folder.write(&source.file_name, source.bytes())?;
        source.companions.iter().try_for_each(|(path, bytes)| folder.write(path, bytes))?;
        recipe.launch.files.iter().try_for_each(|(path, text)| folder.write(path, text))?;
        let is_repeatable =
            Compilation { recipe, toolchain, source, confinement, folder: &folder }.run()?;
        if is_repeatable
            && let Some(cache) = cache
            && let Some(read) = dependencies(recipe, folder.path())
        {
            drop(cache.store(&key, folder.path(), &read));
        }
    }
    // Only a native program has this file.
    drop(make_executable(&folder.path().join(executable())));
    Ok(fs::read_to_string(folder.path().join(ERRORS_FILE)).map_or(Ok(folder), Err))
}

/// The files outside `folder` that the build read, or `None` if it should have listed them and did not.
fn dependencies(recipe: &Recipe, folder: &Path) -> Option<Vec<PathBuf>> {
    if recipe.launch.command.iter().all(|word| word != DEPENDENCIES_FILE) {
        return Some(Vec::new());
    }
    let rule = fs::read_to_string(folder.join(DEPENDENCIES_FILE)).ok()?;
    let path = pattern(r"(?:\\ |\S)+");
    let paths = path
        .find_iter(&rule)
        .map(|found| found.as_str().replace(r"\ ", " ").replace(r"\#", "#").replace("$$", "$"));
    Some(paths.map(PathBuf::from).filter(|path| path.is_absolute()).collect())
}

struct Compilation<'a> {
    recipe: &'a Recipe,
    toolchain: &'a Toolchain,
    source: &'a Source,
    confinement: &'a Confinement,
    folder: &'a Scratch,
}

impl Compilation<'_> {
    /// Says whether the same source would give the same result again.
    fn run(&self) -> Result<bool> {
        let mut words = self.recipe.launch.command.clone();
        let mut precompiled = self.recipe.precompiled.as_deref();
        loop {
            let (run, messages) = self.call(&words, precompiled)?;
            let mut refused = self
                .recipe
                .optional
                .iter()
                .filter(|(_, complaint)| pattern(complaint).is_match(&messages));
            if run.end == End::Exited(0) {
                return self.folder.write(WARNINGS_FILE, messages).map(|()| true);
            } else if let Some(flag) =
                refused.find_map(|(flag, _)| words.iter().position(|word| word == flag))
            {
                words.remove(flag);
            } else if precompiled.is_some() && !self.is_a_plain_error(run.end, &messages) {
                // The precompiled header may have caused the error, so try again without it.
                precompiled = None;
            } else {
                return self.record_failure(&run, &messages);
            }
        }
    }

    /// Whether the compiler stopped at a mistake in the source, and said nothing of any precompiled header.
    fn is_a_plain_error(&self, end: End, messages: &str) -> bool {
        let may_be_the_headers =
            pattern(r"(?i)\bpch\b|\.gch|precompiled|fatal error|internal compiler");
        let names_a_line = messages.contains(&format!("{}:", self.source.file_name));
        end == End::Exited(1) && names_a_line && !may_be_the_headers.is_match(messages)
    }

    fn call(&self, words: &[OsString], precompiled: Option<&Path>) -> Result<(Run, String)> {
        let Self { recipe, confinement, .. } = self;
        let mut launch = Launch { command: words.to_vec(), ..recipe.launch.clone() }
            .with_variables(&[("LC_ALL", "C.UTF-8")])
            .inheriting(HOMES)
            .inheriting_paths(&[LIBRARY_PATHS, recipe.variables].concat());
        if let Some(headers) = precompiled {
            launch = launch.then([Path::new("-I"), headers]).reading([headers]);
        }
        let folder = self.folder.path();
        let run = Sandbox::new(confinement)?.compile(&launch, folder, TOOL_LIMITS)?;

        let messages = decode(&[&run.stderr[..], &run.stdout].concat()).text.replace("\r\n", "\n");
        let messages =
            messages.replace(&format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR), "");
        // A remark on a flag that was meant for another compiler is no problem of the user's.
        let remark = pattern(
            r"(?m)^(.*At (global scope|top level):\n)?cc1\w*: (note|warning): .*command.line option.*\n",
        );
        Ok((run, remark.replace_all(&messages, "").into_owned()))
    }

    /// An error if the source is not to blame.
    fn record_failure(&self, run: &Run, messages: &str) -> Result<bool> {
        let Self { recipe, toolchain, source, confinement, folder } = self;
        // It may have been denied a file of its own, or the learner's header.
        confinement.check_for_denial(messages)?;
        let names_a_file = messages.contains(&source.file_name)
            || source
                .companions
                .iter()
                .any(|(path, _)| messages.contains(&*path.to_string_lossy()));
        let blames_source = names_a_file
            || recipe.blames_source.is_some_and(|errors| pattern(errors).is_match(messages));
        let gave_way =
            pattern("Cannot allocate memory|out of memory|Killed signal|internal compiler error");
        let blames_machine =
            gave_way.is_match(messages) || Shortages::of_this_machine().behind(run).is_some();
        match run.end {
            _ if blames_machine => Err(toolchain.failure(run)),
            // A missing header may be installed later.
            End::Exited(_) if blames_source => {
                folder.write(ERRORS_FILE, messages).map(|()| !messages.contains("fatal error"))
            }
            End::Exited(_) | End::Crashed(_) => Err(toolchain.failure(run)),
            _ => folder
                .write(ERRORS_FILE, "the compiler went over its time, memory or output limit")
                .map(|()| false),
        }
    }
}

/// Builds a resident runner. `None` if this toolchain cannot, which only costs speed.
pub(crate) fn build_runner(
    recipe: &Recipe,
    toolchain: &Toolchain,
    source: &Source,
    confinement: &Confinement,
) -> Result<Option<Scratch>> {
    match build(recipe, toolchain, source, confinement) {
        Err(Error::Interrupted) => Err(Error::Interrupted),
        built => Ok(built.ok().and_then(Result::ok)),
    }
}
