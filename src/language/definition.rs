//! What a language's module provides.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::adapt::local_files::OpenedFile;
use super::adapt::source::Source;
use super::build::toolchain::{Toolchain, Tools};
use super::build::{Recipe, build, executable};
use super::syntax::dialect::Dialect;
use super::syntax::{Grammar, Syntax};
use crate::error::Result;
use crate::files::decode::Encoding;
use crate::process::{Confinement, Launch, Scratch};

pub(crate) struct Profile {
    pub name: &'static str,
    /// The first is the one that a copy gets.
    pub extensions: &'static [&'static str],
    /// Its other names in code fences and shebangs.
    pub aliases: &'static [&'static str],
    pub tools: Tools,
    pub grammar: Grammar,
    /// The problem's 1 s and 128 MB, after the judge's allowance.
    pub seconds: u64,
    pub megabytes: u64,
    /// A program that prints 2. If it fails, the machine is at fault.
    pub trivial_program: &'static str,
}

/// Something to run, and the folder that it needs for as long as it is kept.
pub(crate) struct Executable {
    pub launch: Launch,
    pub(super) folder: Option<Scratch>,
}

/// A finished build.
pub(crate) struct Built<'a> {
    pub source: &'a Source,
    pub toolchain: &'a Toolchain,
    pub folder: &'a Path,
    pub megabytes: u64,
    pub confinement: &'a Confinement,
}

/// A second try at a build that failed, perhaps in another language.
pub(crate) struct Repair {
    pub source: Source,
    pub language: Option<&'static dyn Language>,
    /// Whether its errors say more than the first ones, should it fail too.
    pub is_certain: bool,
}

impl From<Source> for Repair {
    fn from(source: Source) -> Self {
        Self { source, language: None, is_certain: false }
    }
}

/// What a build looks for, beyond what the judge's does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Check {
    /// ASan and UBSan, which say what went wrong and where.
    Sanitizers,
    /// The checks that need no library. They only stop the program.
    Traps,
    /// A plain build that valgrind can name lines in.
    Valgrind,
    /// No checks and no optimisation, as a learner's editor builds it.
    Unoptimised,
    /// The same, but a variable that is not set holds nonsense.
    Filled,
    /// The judge's build, with the compiler's warnings on.
    Warnings,
}

pub(crate) trait Language: Sync {
    fn profile(&self) -> &Profile;

    /// Whether its compiler takes a file in this encoding, where that is not plain UTF-8.
    fn takes(&self, encoding: Encoding, _source: &Source) -> bool {
        encoding == Encoding::Utf8WithBom
    }

    /// Whether its compiler takes a no-break space as a space.
    fn takes_any_space(&self) -> bool {
        false
    }

    /// What the copy needs before its first build. `extension` is that of the user's file.
    fn adapt(&self, source: Source, _extension: &str) -> Source {
        source
    }

    fn recipe(&self, source: &Source, toolchain: &Toolchain) -> Result<Recipe>;

    /// A folder with what was made of `source`, or the compiler's messages. Unit tests put a
    /// function in place of the compiler.
    fn build(
        &self,
        recipe: &Recipe,
        toolchain: &Toolchain,
        source: &Source,
        confinement: &Confinement,
    ) -> Result<Result<Scratch, String>> {
        build(recipe, toolchain, source, confinement)
    }

    /// The next try that the compiler's messages call for, if any. None may be offered twice.
    fn repair_for(&self, _source: &Source, _messages: &str) -> Option<Repair> {
        None
    }

    /// `None` if the build has nothing to start.
    fn launch(&self, built: &Built<'_>) -> Result<Option<Launch>> {
        Ok(Some(Launch::of([built.folder.join(executable())])))
    }

    /// `launch`, with what a program made of these files needs in order to work as on the judge.
    fn supported(&self, launch: Launch, _code: &[&[u8]], _is_confined: bool) -> Launch {
        launch
    }

    /// Whether nothing in the code would outlive its case, or differ, in a resident runner.
    fn can_be_resident(&self, _source: &Source) -> bool {
        false
    }

    fn resident(&self, _built: &Built<'_>) -> Result<Option<Executable>> {
        Ok(None)
    }

    /// Whether its runner can play this code without a clean start for each case. The search for a
    /// fix then sets `SNAKE_ORACLE_SHORTCUT`, which lets the runner trade faithfulness for speed.
    fn has_a_shortcut(&self, _source: &Source) -> bool {
        false
    }

    fn opened_files<'a>(&self, syntax: &'a Syntax) -> Vec<OpenedFile<'a>>;

    /// Whether the code is a program by itself, and not a part of one.
    fn is_program(&self, syntax: &Syntax) -> bool {
        syntax.words().any(|word| {
            word.text().eq_ignore_ascii_case("main") && word.parent_kind().contains("function")
        })
    }

    /// Whether starting the file plays a game, as opposed to offering functions that could.
    fn runs_by_itself(&self, syntax: &Syntax) -> bool {
        self.is_program(syntax)
    }

    /// The paths that the code names as its other files, whether or not they exist.
    /// `None` for a language that finds them by the names that they declare.
    fn imports(&self, _syntax: &Syntax) -> Option<Vec<PathBuf>> {
        None
    }

    /// Whether a compiler with this version line may refuse what the judge's takes.
    fn differs_from_the_judges(&self, _version: &str) -> bool {
        false
    }

    /// Whether the code may act otherwise in another process, though never in a fork of the same one.
    fn varies_by_process(&self, _syntax: &Syntax) -> bool {
        false
    }

    /// Which of the lines in a traceback is where it crashed.
    fn crash_line(&self, traceback: &[usize]) -> Option<usize> {
        traceback.first().copied()
    }

    /// What its runtime prints when the heap is full.
    fn out_of_memory_message(&self) -> Option<&'static str> {
        None
    }

    /// A build with `check`, where the language has one.
    fn checked_recipe(
        &self,
        _source: &Source,
        _toolchain: &Toolchain,
        _check: Check,
    ) -> Option<Recipe> {
        None
    }

    /// The line of a variable whose first value may be whatever memory held.
    fn uninitialised_line(&self, _syntax: &Syntax) -> Option<usize> {
        None
    }

    /// What the search for a fix needs to know, if the language has one.
    fn dialect(&self) -> Option<&'static Dialect> {
        None
    }
}

impl std::fmt::Debug for dyn Language {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.profile().name)
    }
}

/// The words of a command that has no space in any of them.
pub(super) fn words(line: &str) -> impl Iterator<Item = OsString> {
    line.split_whitespace().map(OsString::from)
}

impl Executable {
    /// A resident runner that is one script. `launch` gets the script's path.
    pub(super) fn from_script(
        name: &str,
        script: &str,
        launch: impl FnOnce(PathBuf) -> Launch,
    ) -> Result<Option<Self>> {
        let folder = Scratch::new()?;
        folder.write(name, script)?;
        Ok(Some(Self { launch: launch(folder.path().join(name)), folder: Some(folder) }))
    }
}
