//! A language that is read as a real one is, but built by a function, so that unit tests start no compiler.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{env, fs};

use super::adapt::local_files::OpenedFile;
use super::adapt::source::Source;
use super::build::Recipe;
use super::build::toolchain::{Toolchain, Tools};
use super::definition::{Built, Check, Executable, Language, Profile};
use super::languages::called;
use super::solution::Solution;
use super::syntax::Syntax;
use crate::error::Result;
use crate::process::{Confinement, Launch, Scratch};

/// In a build's folder, it says which build that is.
const NUMBER_FILE: &str = "number";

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
    /// What the compiler has given so far. A recipe is an index into these.
    builds: Mutex<Vec<Result<Launch, String>>>,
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
        Self {
            real,
            profile,
            compiler: Box::new(compiler),
            builds: Mutex::default(),
            has_checks: false,
            runner: None,
        }
    }

    pub fn language(self) -> &'static dyn Language {
        Box::leak(Box::new(self))
    }

    pub fn solution(self, text: &str) -> Solution {
        Solution::of_text("mine", text, self.language(), &Confinement::Off).unwrap()
    }

    fn build_numbered(&self, number: &str) -> Result<Launch, String> {
        self.builds.lock().unwrap()[number.parse::<usize>().unwrap()].clone()
    }

    fn compile(&self, source: &Source, check: Option<Check>) -> Recipe {
        let text = source.text();
        let is_trivial = text == self.profile.trivial_program;
        let mut builds = self.builds.lock().unwrap();
        builds.push((self.compiler)(Order { text, is_trivial, check }));
        Launch::of([(builds.len() - 1).to_string()]).into()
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

    fn build(
        &self,
        recipe: &Recipe,
        _: &Toolchain,
        _: &Source,
        _: &Confinement,
    ) -> Result<Result<Scratch, String>> {
        let number = recipe.launch.command[0].to_str().unwrap();
        let folder = Scratch::new()?;
        folder.write(NUMBER_FILE, number)?;
        Ok(self.build_numbered(number).map(|_| folder))
    }

    fn launch(&self, built: &Built<'_>) -> Result<Option<Launch>> {
        Ok(self.build_numbered(&fs::read_to_string(built.folder.join(NUMBER_FILE)).unwrap()).ok())
    }

    fn can_be_resident(&self, _: &Source) -> bool {
        self.runner.is_some()
    }

    fn resident(&self, _: &Built<'_>) -> Result<Option<Executable>> {
        Ok(self.runner.clone().map(|launch| Executable { launch, folder: None }))
    }

    fn is_program(&self, syntax: &Syntax) -> bool {
        self.real.is_program(syntax)
    }

    fn opened_files<'a>(&self, syntax: &'a Syntax) -> Vec<OpenedFile<'a>> {
        self.real.opened_files(syntax)
    }

    fn uninitialised_line(&self, syntax: &Syntax) -> Option<usize> {
        self.real.uninitialised_line(syntax)
    }
}
