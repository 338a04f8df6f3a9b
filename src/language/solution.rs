//! One solution on its way to being built, in whatever language.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use regex::Regex;

use super::adapt::local_files;
use super::adapt::paste;
use super::adapt::source::Source;
use super::adapt::warning::Warning;
use super::build::toolchain::Toolchain;
use super::build::warnings::{self, CompilerWarning};
use super::companions::{companions, withheld};
use super::definition::{Built, Check, Executable, Language, Repair};
use super::rejection::Rejection;
use super::syntax::Syntax;
use super::syntax::unused::without_unused_code;
use crate::error::{Error, Result};
use crate::files::container::{Container, Excerpt};
use crate::files::decode::Encoding;
use crate::oracle::pattern::pattern;
use crate::oracle::phrase::phrase;
use crate::process::{Confinement, Launch, SYSTEM, Scratch, System};

/// How many repairs may follow each other.
const MOST_REPAIRS: usize = 4;
/// What compilers say of bytes that are not in the encoding that they expect.
const BLAMES_ENCODING: &str = "(?i)stray|encod|UTF-8|codec|character set|illegal character|BOM";

/// A solution in its working copy, with the tools for it.
#[derive(Clone)]
pub(crate) struct Solution {
    pub language: &'static dyn Language,
    pub excerpt: Arc<Excerpt>,
    pub megabytes: u64,
    toolchain: Toolchain,
    confinement: Confinement,
    source: Source,
}

impl Solution {
    pub fn new(
        excerpt: Arc<Excerpt>,
        language: &'static dyn Language,
        tool: Option<&Path>,
        megabytes: Option<u64>,
        confinement: &Confinement,
    ) -> Result<Self> {
        let profile = language.profile();
        let mut source =
            Source::new(profile.grammar, &format!("main.{}", profile.extensions[0]), &excerpt.text);
        if let Some((bytes, encoding)) = &excerpt.saved {
            source.saved = Some(bytes.clone());
            if *encoding != Encoding::Utf8 && !language.takes(*encoding, &source) {
                source = paste::transcoded(&source, *encoding);
            }
        }
        source = paste::without_odd_spaces(&source, language.takes_any_space()).unwrap_or(source);
        source = local_files::with_relative_stdin(language.adapt(source, &excerpt.tag));
        if SYSTEM == System::Windows {
            source = local_files::with_input_file_for_stdin(&source);
        }
        let toolchain = Toolchain::find(&profile.tools, tool)?;
        Ok(Self {
            language,
            excerpt,
            megabytes: megabytes.unwrap_or(profile.megabytes),
            toolchain,
            confinement: confinement.clone(),
            source,
        })
    }

    /// Code that is in no file, with the usual tools. `name` is what messages call it.
    pub fn of_text(
        name: &str,
        text: &str,
        language: &'static dyn Language,
        confinement: &Confinement,
    ) -> Result<Self> {
        let container = Arc::new(Container::new(name.to_owned(), text.into())?);
        let excerpt = container.excerpt(&[&container.blocks[0]], None);
        Self::new(excerpt.into(), language, None, None, confinement)
    }

    fn with_source(&self, source: Source) -> Self {
        Self { source, ..self.clone() }
    }

    /// The same solution, adapted in the same ways, with other code.
    pub fn with_text(&self, text: String) -> Self {
        self.with_source(self.source.with_text(text))
    }

    /// With spaces in place of the code that nothing uses.
    pub fn in_use(&self) -> Self {
        match self.language.dialect() {
            // Another file may call anything.
            Some(dialect) if self.companion_paths().is_empty() => {
                self.with_text(without_unused_code(self.syntax(), dialect))
            }
            _ => self.clone(),
        }
    }

    /// A program that prints 2, with the same tools.
    pub fn trivial(&self) -> Self {
        let profile = self.language.profile();
        let source = Source::new(
            profile.grammar,
            &format!("main.{}", profile.extensions[0]),
            profile.trivial_program,
        );
        self.with_source(self.language.adapt(source, ""))
    }

    pub fn syntax(&self) -> &Syntax {
        &self.source.syntax
    }

    /// `line` is counted from 1 in the working copy.
    pub fn code_of_line(&self, line: usize) -> Option<String> {
        Some(self.syntax().text.lines().nth(line.checked_sub(1)?)?.trim().to_owned())
    }

    /// The user's other files that it is built with.
    pub fn companion_paths(&self) -> Vec<PathBuf> {
        let Some(folder) = &self.excerpt.folder else { return Vec::new() };
        self.source.companions.iter().map(|(path, _)| folder.path.join(path)).collect()
    }

    /// The files that it names and does not get, since they may be somebody else's.
    pub fn withheld_files(&self) -> Vec<String> {
        let Some(folder) = &self.excerpt.folder else { return Vec::new() };
        let paths = withheld(self.language, self.syntax(), folder);
        paths.iter().map(|path| path.display().to_string()).collect()
    }

    /// What a judge would have rejected.
    pub fn warnings(&self) -> &[Warning] {
        &self.source.warnings
    }

    /// What may explain a failure, though it was not changed.
    pub fn hints(&self) -> Option<Warning> {
        let has_code = self.syntax().words().any(|word| !word.text().trim().is_empty());
        let no_code = phrase!(
            "the file holds no code, only comments if anything",
            "파일에 코드가 없습니다. 비어 있거나 주석뿐입니다"
        );
        if has_code {
            paste::odd_string_hint(&self.source)
        } else {
            Some(Warning::new("no-code", no_code))
        }
    }

    /// What to say beside a compile error that the judge may not give.
    pub fn compiler_doubt(&self) -> Option<Warning> {
        // Only these languages have other compilers than the judge's.
        if !self.has_sanitizers() {
            return None;
        }
        let version = self.toolchain.version(&self.language.profile().tools).ok()?;
        let message = phrase!(
            "this compiler ({version}) is not the judge's GCC 10 or later, which may take what it refuses",
            "이 컴파일러({version})는 채점 서버의 GCC(10 이상)와 다릅니다. 여기서는 안 되어도 채점 서버에서는 컴파일될 수 있습니다"
        );
        self.language
            .differs_from_the_judges(&version)
            .then(|| Warning::new("other-compiler", message))
    }

    /// Builds it, repairing what only the toolchain objects to. The inner error is a compile error.
    pub fn build_with_repairs(self) -> Result<(Self, Result<Executable, Rejection>)> {
        let (mut attempt, mut is_certain, mut standing) = (self, true, None);
        for _ in 0..=MOST_REPAIRS {
            let messages = match attempt.compile() {
                Ok(Ok(folder)) => return attempt.program(folder).map(|program| (attempt, program)),
                Ok(Err(messages)) => messages,
                // A repair that was only a guess may add a flag that an old compiler refuses. The
                // error from before the guess is then the one to show.
                Err(Error::Unable(_)) if !is_certain => break,
                Err(error) => return Err(error),
            };
            let repair = attempt.repair_for(&messages);
            if is_certain {
                standing = Some((attempt.clone(), messages));
            }
            let Some(repair) = repair else { break };
            is_certain &= repair.is_certain;
            let Some(repaired) = attempt.repaired(repair)? else { break };
            attempt = repaired;
        }
        let (solution, messages) = standing.expect("the first build stands, if no other does");
        let in_users_terms = solution.in_users_terms(&messages);
        Ok((solution, Err(Rejection::new(messages, in_users_terms))))
    }

    /// `None` if the repair is a guess, and needs a tool that is not there.
    fn repaired(&self, repair: Repair) -> Result<Option<Self>> {
        let mut solution = self.with_source(repair.source);
        if let Some(language) = repair.language {
            solution.language = language;
            solution.toolchain = match Toolchain::find(&language.profile().tools, None) {
                Err(_) if !repair.is_certain => return Ok(None),
                found => found?,
            };
        }
        Ok(Some(solution))
    }

    /// The next try that the compiler's messages call for. A plain mistake calls for none.
    fn repair_for(&self, messages: &str) -> Option<Repair> {
        if let Some(source) = self.with_companions(&self.source) {
            return Some(Repair { is_certain: true, ..source.into() });
        }
        let is_as_saved = self.source.bytes() != self.source.text().as_bytes()
            && !self.source.has_warning("encoding");
        if is_as_saved
            && pattern(BLAMES_ENCODING).is_match(messages)
            && let Some((_, encoding)) = &self.excerpt.saved
        {
            return Some(paste::transcoded(&self.source, *encoding).into());
        }
        self.language.repair_for(&self.source, messages)
    }

    fn with_companions(&self, source: &Source) -> Option<Source> {
        if !source.companions.is_empty() {
            return None;
        }
        let folder = self.excerpt.folder.as_ref()?;
        let mut companions = companions(self.language, &source.syntax, folder);
        companions.retain(|(path, _)| path != Path::new(&source.file_name));
        companions.first()?;
        let names = companions
            .iter()
            .map(|(path, _)| path.to_string_lossy())
            .collect::<Vec<_>>()
            .join(", ");
        let message = phrase!(
            "the program needs other files ({names}); a judge takes one file",
            "다른 파일({names})이 있어야 돌아가는 프로그램입니다. 채점 서버에는 파일 하나만 낼 수 있습니다"
        );
        Some(Source { companions, ..source.clone() }.warned("several-files", message))
    }

    /// Copies for a solution that builds but may not run as it is, those with fewer changes first.
    pub fn alternatives(&self) -> Vec<Self> {
        let mut sources = vec![self.source.clone()];
        sources.extend(self.with_companions(&self.source));
        sources.extend(sources.clone().iter().filter_map(local_files::split_at_line_feeds));
        for source in sources.clone() {
            sources.extend(local_files::arrangements(
                &source,
                &self.language.opened_files(&source.syntax),
            ));
        }
        sources.sort_by_key(|source| source.warnings.len());
        sources.into_iter().skip(1).map(|source| self.with_source(source)).collect()
    }

    fn compile(&self) -> Result<Result<Scratch, String>> {
        let recipe = self.language.recipe(&self.source, &self.toolchain)?;
        self.language.build(&recipe, &self.toolchain, &self.source, &self.confinement)
    }

    /// Builds it as it is. The inner error is the compiler's own words, about the copy.
    pub fn build(&self) -> Result<Result<Executable, String>> {
        Ok(match self.compile()? {
            Ok(folder) => self.program(folder)?.map_err(|no_main| no_main.words().en),
            Err(messages) => Err(messages),
        })
    }

    pub fn has_sanitizers(&self) -> bool {
        self.language.checked_recipe(&self.source, &self.toolchain, Check::Traps).is_some()
    }

    /// As [`Self::build`], but `None` if this language or this toolchain has no such build.
    pub fn build_checked(&self, check: Check) -> Result<Option<Result<Executable, String>>> {
        let Some(recipe) = self.language.checked_recipe(&self.source, &self.toolchain, check)
        else {
            return Ok(None);
        };
        match self.language.build(&recipe, &self.toolchain, &self.source, &self.confinement) {
            Ok(Ok(folder)) => Ok(self.program(folder)?.ok().map(Ok)),
            Ok(Err(messages)) => Ok(Some(Err(messages))),
            Err(Error::Interrupted) => Err(Error::Interrupted),
            Err(_) => Ok(None),
        }
    }

    /// There are none if the language has no warnings, or does not build with them.
    pub fn compiler_warnings(&self) -> Result<Vec<CompilerWarning>> {
        let built = self.build_checked(Check::Warnings)?.and_then(Result::ok);
        let Some(folder) = built.and_then(|program| program.folder) else { return Ok(Vec::new()) };
        Ok(warnings::read(folder.path(), &self.source.file_name))
    }

    fn built<'a>(&'a self, folder: &'a Path) -> Built<'a> {
        Built {
            source: &self.source,
            toolchain: &self.toolchain,
            folder,
            megabytes: self.megabytes,
            confinement: &self.confinement,
        }
    }

    /// `launch`, with the files that the source expects, its toolchain and its build `folders`.
    fn surrounded(&self, launch: Launch, folders: &[Option<&Scratch>]) -> Launch {
        let Launch { command, environment, grants, starter, .. } = launch;
        let surroundings = self.source.surroundings.clone();
        let launch = Launch { command, environment, grants, starter, ..surroundings }
            .reading(&self.toolchain.files)
            .reading(folders.iter().flatten().map(|folder| folder.path()));
        let companions = self.source.companions.iter().map(|(_, bytes)| &**bytes);
        let code = Vec::from_iter(companions.chain([self.source.bytes()]));
        self.language.supported(launch, &code, self.confinement.is_enforced())
    }

    fn program(&self, folder: Scratch) -> Result<Result<Executable, Rejection>> {
        let launch = self.language.launch(&self.built(folder.path()))?.ok_or(Rejection::NoMain);
        Ok(launch.map(|launch| Executable {
            launch: self.surrounded(launch, &[Some(&folder)]),
            folder: Some(folder),
        }))
    }

    pub fn varies_by_process(&self) -> bool {
        self.source.syntaxes().any(|syntax| self.language.varies_by_process(&syntax))
    }

    pub fn can_be_resident(&self) -> bool {
        self.language.can_be_resident(&self.source)
    }

    /// A resident runner for `program`, if the language has one.
    pub fn resident(&self, program: &Executable) -> Result<Option<Executable>> {
        let folder = program.folder.as_ref().map_or(Path::new("."), Scratch::path);
        let runner = self.language.resident(&self.built(folder))?;
        Ok(runner.map(|Executable { launch, folder }| {
            let launch = self.surrounded(launch, &[program.folder.as_ref(), folder.as_ref()]);
            Executable { launch, folder }
        }))
    }

    pub fn has_a_shortcut(&self) -> bool {
        self.language.has_a_shortcut(&self.source)
    }

    /// For a language that needs no build: a program that runs whatever text the returned file
    /// holds in its working folder.
    pub fn interpreter(&self) -> Result<Option<(Executable, PathBuf)>> {
        let Some(launch) = self.language.launch(&self.built(Path::new(".")))? else {
            return Ok(None);
        };
        let mut launch = self.surrounded(launch, &[]);
        let companions = self.source.companions.iter();
        launch.files.extend(
            companions
                .map(|(path, bytes)| (path.clone(), String::from_utf8_lossy(bytes).into_owned())),
        );
        Ok(Some((Executable { launch, folder: None }, self.source.file_name.clone().into())))
    }

    /// Rewrites a compiler's or a runtime's messages to name the user's file instead of the copy.
    pub fn in_users_terms(&self, messages: &str) -> String {
        let scratch = pattern(
            r#"(?:file://)?(?:[A-Za-z]:[^"'()\n]*?|/[^\s"'()]*?)snake-oracle-[[:word:]]+[/\\]in[[:word:]]+[/\\]"#,
        );
        let messages = scratch.replace_all(messages, "");
        let rewritten = self.mention().replace_all(&messages, |found: &regex::Captures<'_>| {
            let Some(line) = found.get(2).and_then(|line| line.as_str().parse().ok()) else {
                return self.excerpt.name.clone();
            };
            let (file, line) = self.excerpt.place(line);
            format!("{file}{}{line}", &found[1])
        });
        rewritten.into_owned()
    }

    /// The lines of the copy that `messages` point at.
    pub fn lines_named_in(&self, messages: &str) -> Vec<usize> {
        let mention = self.mention();
        let lines = mention.captures_iter(messages).filter_map(|found| found.get(2));
        lines.filter_map(|line| line.as_str().parse().ok()).collect()
    }

    /// The line of the copy at which a compiler's first error is.
    pub fn error_line(&self, messages: &str) -> Option<usize> {
        // Notes such as "In file included from" name a line too.
        let errors = messages.lines().filter(|message| pattern(r"\berror\b").is_match(message));
        errors.chain(messages.lines()).find_map(|it| self.lines_named_in(it).first().copied())
    }

    /// The copy's name in a message, and perhaps a separator and a line.
    fn mention(&self) -> &'static Regex {
        let name = regex::escape(&self.source.file_name);
        pattern(&format!(r#"(?:\./|\b){name}(?:("?, line |[:(])([0-9]+))?"#))
    }

    /// A line of the copy, in the user's own names.
    pub fn unadapted(&self, line: &str) -> String {
        self.source
            .renamed
            .iter()
            .fold(line.to_owned(), |line, (theirs, ours)| line.replace(ours, theirs))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::called;

    #[test]
    fn the_line_of_the_first_error_is_found_in_each_compilers_words() {
        let solution =
            Solution::of_text("a b", "", called("py").unwrap(), &Confinement::Off).unwrap();
        for (messages, line) in [
            ("main.py:2:1: note: here\nmain.py:7:3: error: x\nmain.py:9:1: error: x", Some(7)),
            ("  File \"main.py\", line 4\nSyntaxError: invalid syntax", Some(4)),
            ("main.py(12,3): error CS1002: ; expected", Some(12)),
            ("error: expected item\n --> main.py:3:1", Some(3)),
            ("domain.py:3:1: error: x", None),
        ] {
            assert_eq!(solution.error_line(messages), line, "{messages}");
        }
    }
}
