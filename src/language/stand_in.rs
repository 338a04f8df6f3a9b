//! A language that is read as a real one is, but built by a function, so that unit tests start no compiler.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{env, fs};

use super::adapt::local_files::OpenedFile;
use super::adapt::source::Source;
use super::build::toolchain::{Toolchain, Tools};
use super::build::{ERRORS_FILE, Recipe};
use super::definition::{Built, Check, Language, Profile, Program};
use super::languages::called;
use super::solution::Solution;
use super::syntax::Syntax;
use crate::error::Result;
use crate::run::process::{Confinement, Launch};

/// Holds the one word that starts what was built.
const COMMAND_FILE: &str = "command";

/// What is asked of the compiler.
pub(crate) struct Order<'a> {
    pub text: &'a str,
    pub is_trivial: bool,
    pub check: Option<Check>,
}

/// Gives a program, or its messages.
type Compiler = Box<dyn Fn(Order<'_>) -> Result<Launch, String> + Sync>;

pub(crate) struct StandIn {
    real: &'static dyn Language,
    profile: Profile,
    compiler: Compiler,
    pub has_checks: bool,
    pub runner: Option<Launch>,
}

impl StandIn {
    pub fn new(
        name: &str,
        compiler: impl Fn(Order<'_>) -> Result<Launch, String> + Sync + 'static,
    ) -> Self {
        // What a toolchain can do is remembered under its language's name.
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let real = called(name).unwrap();
        // Any program will do for a tool, since it is never started.
        let tool: &str = env::current_exe().unwrap().display().to_string().leak();
        let profile = Profile {
            name: format!("{name}-{}", MADE.fetch_add(1, Relaxed)).leak(),
            tools: Tools {
                names: vec![tool].leak(),
                locate: None,
                other_files: |_| Ok(Vec::new()),
                ..real.profile().tools
            },
            ..*real.profile()
        };
        Self { real, profile, compiler: Box::new(compiler), has_checks: false, runner: None }
    }

    pub fn language(self) -> &'static dyn Language {
        Box::leak(Box::new(self))
    }

    pub fn solution(self, text: &str) -> Solution {
        Solution::of_text("mine", text, self.language(), &Confinement::Off).unwrap()
    }

    fn compile(&self, source: &Source, check: Option<Check>) -> Recipe {
        let text = source.text();
        let is_trivial = text == self.profile.trivial_program;
        let file = match (self.compiler)(Order { text, is_trivial, check }) {
            Ok(launch) => (COMMAND_FILE.into(), launch.command[0].to_string_lossy().into_owned()),
            Err(messages) => (ERRORS_FILE.into(), messages),
        };
        Launch { files: vec![file], ..Launch::default() }.into()
    }
}

impl Language for StandIn {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn recipe(&self, source: &Source, _: &Toolchain) -> Result<Recipe> {
        Ok(self.compile(source, None))
    }

    fn checked_recipe(&self, source: &Source, _: &Toolchain, check: Check) -> Option<Recipe> {
        self.has_checks.then(|| self.compile(source, Some(check)))
    }

    fn launch(&self, built: &Built<'_>) -> Result<Option<Launch>> {
        Ok(Some(Launch::of([fs::read_to_string(built.folder.join(COMMAND_FILE)).unwrap()])))
    }

    fn can_be_resident(&self, _: &Source) -> bool {
        self.runner.is_some()
    }

    fn resident(&self, _: &Built<'_>) -> Result<Option<Program>> {
        Ok(self.runner.clone().map(|launch| Program { launch, folder: None }))
    }

    fn opened_files<'a>(&self, syntax: &'a Syntax) -> Vec<OpenedFile<'a>> {
        self.real.opened_files(syntax)
    }

    fn uninitialised_line(&self, syntax: &Syntax) -> Option<usize> {
        self.real.uninitialised_line(syntax)
    }
}
