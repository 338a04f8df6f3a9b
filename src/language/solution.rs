//! One solution on its way to being built, and the program that comes of it.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use tempfile::TempDir;

use super::build::{Built, build, expand};
use super::source::{Source, pattern};
use super::table::{C, CPP, JAVA, Language};
use super::toolchain::Toolchain;
use super::{command, local_files, repair};
use crate::error::{Error, Result};
use crate::phrase::phrase;
use crate::process::{Launch, scratch_folder};
use crate::warning::Warning;

/// Something to run, and the folders that it needs for as long as it is kept.
pub(crate) struct Program {
    pub launch: Launch,
    folder: Option<TempDir>,
}

impl Program {
    pub fn from_command(line: &str) -> Result<Self> {
        Ok(Self { launch: command::launch(line)?, folder: None })
    }
}

/// A solution in its working copy, with the tools for it.
#[derive(Clone)]
pub(crate) struct Solution {
    pub language: &'static Language,
    toolchain: Toolchain,
    source: Source,
    /// The user's own path, for messages.
    shown_path: String,
    uses_local_files: bool,
    /// In MB. `None` is the language's own.
    memory_limit: Option<u64>,
}

impl Solution {
    pub fn new(
        path: &Path,
        bytes: &[u8],
        language: &'static Language,
        tool: Option<&Path>,
        memory_limit: Option<u64>,
    ) -> Result<Self> {
        Ok(Self {
            language,
            source: Source::new(bytes, language),
            toolchain: Toolchain::find(language, tool)?,
            shown_path: path.display().to_string(),
            uses_local_files: false,
            memory_limit,
        })
    }

    /// What a judge would have rejected.
    pub fn warnings(&self) -> &[Warning] {
        &self.source.warnings
    }

    /// Builds it, repairing what only the toolchain objects to. The inner error is a compile error.
    pub fn build(&mut self) -> Result<Result<Program, String>> {
        let mut built = self.build_with_repair()?;
        if built.is_err() && self.language.name == C.name {
            let mut as_cpp = self.as_cpp()?;
            let second_try = as_cpp.as_mut().map(Self::build_with_repair).transpose()?;
            if let Some((as_cpp, second_try)) = as_cpp.zip(second_try) {
                (*self, built) = (as_cpp, second_try);
            }
        }
        match built {
            Ok(folder) => self.program(folder).map(Ok),
            Err(messages) => Ok(Err(self.in_users_terms(&messages))),
        }
    }

    fn build_with_repair(&mut self) -> Result<Built> {
        let first = match build(self.language.build, &self.toolchain, &self.source)? {
            Err(messages) => messages,
            built => return Ok(built),
        };
        let repaired = match self.language.name {
            name if name == C.name || name == CPP.name => {
                repair::rename_clashes(&self.source, &first)
            }
            name if name == JAVA.name => repair::drop_failed_imports(&self.source, &first),
            _ => None,
        };
        if let Some(source) = repaired
            && let Ok(folder) = build(self.language.build, &self.toolchain, &source)?
        {
            self.source = source;
            return Ok(Ok(folder));
        }
        Ok(Err(first))
    }

    /// The same text as C++, if it reads like C++.
    fn as_cpp(&self) -> Result<Option<Self>> {
        let mut as_cpp = Self { language: &CPP, ..self.clone() };
        let is_plainly_cpp = pattern(r"#\s*include\s*<(\w+|bits/.*)>|\bnamespace\b|::")
            .is_match(&self.source.code());
        as_cpp.toolchain = match Toolchain::find(&CPP, None) {
            Err(_) if !is_plainly_cpp => return Ok(None),
            found => found?,
        };
        as_cpp.source.file_name = "main.cpp".to_owned();
        let message = phrase!(
            "this is C++ in a .c file; a judge gives a compile error if it is submitted as C",
            ".c 파일이지만 내용은 C++입니다. C로 제출하면 컴파일 에러입니다"
        );
        as_cpp.source.warn("cpp-in-c-file", message);
        // C that merely borrows `bool` or `&` counts as C++ only if that makes it build.
        Ok((is_plainly_cpp || as_cpp.clone().build_with_repair()?.is_ok()).then_some(as_cpp))
    }

    /// A copy that reads standard input where this one opens a file, if it names any file.
    pub fn with_local_files_redirected(&self) -> Option<Self> {
        Some(Self {
            source: local_files::redirect(&self.source)?,
            uses_local_files: true,
            ..self.clone()
        })
    }

    pub fn has_sanitizers(&self) -> bool {
        self.language.sanitized_build.is_some()
    }

    /// `None` if this toolchain cannot make a sanitized build.
    pub fn build_sanitized(&self) -> Result<Option<Program>> {
        let built = self
            .language
            .sanitized_build
            .map(|template| build(template, &self.toolchain, &self.source));
        match built {
            Some(Ok(Ok(folder))) => self.program(folder).map(Some),
            Some(Err(Error::Interrupted)) => Err(Error::Interrupted),
            _ => Ok(None),
        }
    }

    /// A resident runner for `program`, if the language has one that can host this code.
    pub fn host(&self, program: &Program) -> Result<Option<Program>> {
        let recipe = self
            .language
            .host
            .filter(|recipe| !pattern(recipe.unhostable).is_match(&self.source.code()));
        let Some((recipe, built)) = recipe.zip(program.folder.as_ref()) else {
            return Ok(None);
        };
        let folder = if let Some(template) = recipe.build {
            let javac = self.toolchain.companion("javac").and_then(Toolchain::at);
            match javac.and_then(|javac| {
                build(template, &javac, &Source::generated(recipe.file_name, recipe.source))
            }) {
                Ok(Ok(folder)) => folder,
                Err(Error::Interrupted) => return Err(Error::Interrupted),
                _ => return Ok(None),
            }
        } else {
            let folder = scratch_folder()?;
            fs::write(folder.path().join(recipe.file_name), recipe.source)
                .map_err(Error::system)?;
            folder
        };
        let command = self.command(recipe.run, built.path(), folder.path())?;
        Ok(Some(Program {
            launch: Launch { command, ..program.launch.clone() },
            folder: Some(folder),
        }))
    }

    fn program(&self, folder: TempDir) -> Result<Program> {
        let command = self.command(self.language.run, folder.path(), Path::new(""))?;
        let mut launch = Launch { command, ..Launch::default() };
        for (name, target) in local_files::LINKS.into_iter().filter(|_| self.uses_local_files) {
            // Solutions look in the working folder, or beside their own file.
            launch.links.push((name.into(), target.into()));
            symlink(target, folder.path().join(name)).map_err(Error::system)?;
        }
        Ok(Program { launch, folder: Some(folder) })
    }

    fn command(&self, template: &str, folder: &Path, host: &Path) -> Result<Vec<OsString>> {
        let java =
            template.contains("{java}").then(|| self.toolchain.companion("java")).transpose()?;
        // Resident memory decides the verdict, so the heap must not be the tighter limit.
        let heap = (2 * self.memory_limit.unwrap_or(self.language.limits.1)).max(32).to_string();
        let values = [
            ("tool", self.toolchain.tool.as_os_str()),
            ("java", java.as_deref().unwrap_or(Path::new("")).as_os_str()),
            ("source", self.source.file_name.as_ref()),
            ("entry", self.source.entry.as_ref()),
            ("folder", folder.as_os_str()),
            ("host", host.as_os_str()),
            ("heap", heap.as_ref()),
        ];
        Ok(expand(template, &values))
    }

    /// Rewrites a compiler's or a runtime's messages to name the user's file instead of the copy.
    pub fn in_users_terms(&self, messages: &str) -> String {
        let name = regex_lite::escape(&self.source.file_name);
        let copy = pattern(&format!(r#"(?:/[^\s"'()]*/snake-oracle-\w+/|\./)?{name}"#));
        copy.replace_all(messages, regex_lite::NoExpand(&self.shown_path)).into_owned()
    }

    /// The first line of this solution that `messages` point at.
    pub fn line_named_in(&self, messages: &str) -> Option<(String, usize)> {
        let place = pattern(&format!(r"{}:(\d+)", regex_lite::escape(&self.source.file_name)));
        Some((self.shown_path.clone(), place.captures(messages)?[1].parse().ok()?))
    }
}
