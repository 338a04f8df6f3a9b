//! What C and C++ share: the judge's flags on any compiler, and the habits of learners' IDEs.

use std::collections::BTreeSet;
use std::env;
use std::path::PathBuf;

use super::key_wait::ending_at_key_waits;
use crate::error::Result;
use crate::files::decode::Encoding;
use crate::language::adapt::local_files::{OpenedFile, Opener, opened_by};
use crate::language::adapt::source::{Edit, Source};
use crate::language::build::toolchain::{Question, Toolchain};
use crate::language::build::{DEPENDENCIES_FILE, Recipe, executable};
use crate::language::definition::{Check, Language, Profile, Repair, words};
use crate::language::syntax::dialect::Dialect;
use crate::language::syntax::{Call, Node, Syntax};
use crate::oracle::pattern::pattern;
use crate::oracle::phrase::phrase;
use crate::process::{SYSTEM, System};

pub(super) const INSTALL_ON_MACOS: &str = "xcode-select --install";
/// By default it goes below the user's name, where Hangul breaks it.
pub(super) const INSTALL_ON_WINDOWS: &str =
    r"winget install BrechtSanders.WinLibs.POSIX.UCRT -l C:\mingw";

/// The judge is an x86 machine, where `char` is signed.
const COMMON_FLAGS: &str = "-fsigned-char -DONLINE_JUDGE -DBOJ";
/// An unset variable then holds nonsense, and not the zero that luck often gives it.
const NONSENSE_FILL: &str = "-ftrivial-auto-var-init=pattern";
/// The headers that only Visual Studio has.
const IDE_HEADERS: [&str; 6] = ["stdafx.h", "pch.h", "tchar.h", "conio.h", "windows.h", "crtdbg.h"];

/// C or C++. The fields are all that differs between them.
pub(super) struct CFamily {
    pub profile: Profile,
    /// What takes the place of a header that only Visual Studio has.
    pub standard_header: &'static str,
    pub recipe: fn(&Source, &Toolchain, Option<Check>) -> Recipe,
    pub repair_for: fn(&Source, &str) -> Option<Repair>,
    pub opened_files: fn(&Syntax) -> Vec<OpenedFile<'_>>,
    pub dialect: &'static Dialect,
}

impl Language for CFamily {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn takes(&self, encoding: Encoding, _source: &Source) -> bool {
        encoding != Encoding::Utf16
    }

    fn adapt(&self, source: Source, _extension: &str) -> Source {
        ending_at_key_waits(without_visual_studio(source, self.standard_header))
    }

    fn recipe(&self, source: &Source, toolchain: &Toolchain) -> Result<Recipe> {
        Ok((self.recipe)(source, toolchain, None))
    }

    fn repair_for(&self, source: &Source, messages: &str) -> Option<Repair> {
        (self.repair_for)(source, messages)
    }

    fn opened_files<'a>(&self, syntax: &'a Syntax) -> Vec<OpenedFile<'a>> {
        (self.opened_files)(syntax)
    }

    fn is_program(&self, syntax: &Syntax) -> bool {
        syntax.words().any(|word| ["main", "_tmain"].contains(&word.text()))
    }

    fn imports(&self, syntax: &Syntax) -> Option<Vec<PathBuf>> {
        Some(imports(syntax))
    }

    fn checked_recipe(
        &self,
        source: &Source,
        toolchain: &Toolchain,
        check: Check,
    ) -> Option<Recipe> {
        Some((self.recipe)(source, toolchain, Some(check)))
    }

    fn differs_from_the_judges(&self, version: &str) -> bool {
        differs_from_the_judges(version)
    }

    fn uninitialised_line(&self, syntax: &Syntax) -> Option<usize> {
        uninitialised_line(syntax)
    }

    fn dialect(&self) -> Option<&'static Dialect> {
        Some(self.dialect)
    }
}

/// The flags that decide what the code means. With no `check`, they are the judge's.
pub(super) fn compile_flags(source: &Source, standard: &str, check: Option<Check>) -> String {
    let checks = match check {
        None => "-w -O2",
        Some(Check::Sanitizers) => {
            "-w -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
        }
        Some(Check::Traps) => {
            "-w -fsanitize=undefined -fsanitize-undefined-trap-on-error -D_GLIBCXX_ASSERTIONS \
             -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST"
        }
        Some(Check::Unoptimised | Check::Filled) => "-w -O0",
        Some(Check::Valgrind) => "-w -gdwarf-4",
        Some(Check::Warnings) => {
            "-O2 -Wall -Wreturn-type -Wempty-body -Wimplicit-fallthrough -Wno-narrowing"
        }
    };
    let is_filled = matches!(check, Some(Check::Sanitizers | Check::Traps | Check::Filled));
    let fill = if is_filled { NONSENSE_FILL } else { "" };
    format!("{standard} {COMMON_FLAGS} {checks} {fill} {}", source.flags.join(" "))
}

pub(super) fn recipe(
    source: &Source,
    toolchain: &Toolchain,
    standard: &str,
    check: Option<Check>,
) -> Recipe {
    let linking = match (SYSTEM, check) {
        // GCC refuses to link ASan statically.
        (System::Windows, Some(Check::Sanitizers)) => "-Wl,--stack,536870912",
        (System::Windows, _) => "-static -Wl,--stack,536870912",
        (System::Linux, None) => "-static",
        _ => "",
    };
    let flags = format!(
        "{} -MD -MF {DEPENDENCIES_FILE} -o {} -lm {linking}",
        compile_flags(source, standard, check),
        executable()
    );
    // Only the last file's headers are listed, so the solution's own comes last.
    let files = source.file_names(&["c", "cpp", "cc", "cxx"]).into_iter().rev();
    Recipe {
        launch: toolchain.launch().then(files).then(words(&flags)),
        optional: &[
            // An error inside an archive is the toolchain's, though it reads like the source's.
            ("-static", r"cannot find -l|crt0|unable to find library|\.a\(\S+\): [Ii]n function"),
            ("-lm", r"m\.lib"),
            (NONSENSE_FILL, "trivial-auto-var-init"),
            ("-Wl,--stack,536870912", "--stack"),
        ],
        blames_source: Some(
            "(?i)undefined (reference|symbol)|multiple definition|duplicate symbol|unresolved external",
        ),
        variables: &["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"],
        ..Recipe::default()
    }
}

/// Where the compiler finds its headers, programs and libraries. `preprocess` makes it do that aloud.
pub(super) fn search_paths(
    toolchain: &Toolchain,
    preprocess: &'static [&'static str],
) -> Result<Vec<PathBuf>> {
    let questions = [
        Question {
            arguments: preprocess,
            is_answered_on_stderr: true,
            pattern: r"(?m)^(?: |Configuration file: )(/.*)",
        },
        Question {
            arguments: &["-print-search-dirs"],
            is_answered_on_stderr: false,
            pattern: r"(?m)^(?:install|programs|libraries): =?(.*)",
        },
    ];
    let mut paths = Vec::new();
    for question in questions {
        let answers = question.put_to(&toolchain.tool)?.unwrap_or_default();
        paths.extend(answers.iter().flat_map(env::split_paths));
    }
    Ok(paths)
}

/// Whether a compiler with this version line may refuse what the judge's GCC takes.
fn differs_from_the_judges(version: &str) -> bool {
    const OLDEST_ALIKE: u32 = 9;
    let major =
        pattern(r"\) (\d+)\.\d").captures(version).and_then(|found| found[1].parse::<u32>().ok());
    version.contains("clang") || major.is_some_and(|major| major < OLDEST_ALIKE)
}

/// The headers in quotes, and the files that may implement them.
fn imports(syntax: &Syntax) -> Vec<PathBuf> {
    let included =
        syntax.of_kind(&["preproc_include"]).filter_map(|node| node.child("path")?.plain_string());
    let headers: Vec<_> = included.map(PathBuf::from).collect();
    let is_header =
        |path: &&PathBuf| path.extension().is_some_and(|found| found == "h" || found == "hpp");
    let bodies = headers
        .iter()
        .filter(is_header)
        .flat_map(|header| ["c", "cpp", "cc"].map(|extension| header.with_extension(extension)));
    bodies.chain(headers.iter().cloned()).collect()
}

pub(super) fn opened_files(syntax: &Syntax) -> Vec<OpenedFile<'_>> {
    let mut opened = opened_by(syntax, &[("freopen", Opener::ByMode), ("fopen", Opener::ByMode)]);
    for call in syntax.calls().filter(|call| ["freopen_s", "fopen_s"].contains(&call.name())) {
        let is_written = call.arguments.get(2).is_some_and(|mode| !mode.text().contains('r'));
        opened.extend(
            call.arguments.get(1).and_then(|&path| OpenedFile::at(syntax, path, is_written)),
        );
    }
    opened
}

/// Rewrites what only Visual Studio takes.
fn without_visual_studio(source: Source, standard_header: &str) -> Source {
    let syntax = &source.syntax;
    // Code that asks which compiler it has, or defines a name itself, has provided for the judge.
    let is_unconditional =
        |node: &Node<'_>| !node.ancestors().any(|above| above.kind().starts_with("preproc_if"));
    let is_defined = |name: &str| {
        syntax.words().any(|word| word.text() == name && word.parent_kind().ends_with("_def"))
    };
    let mut edits: Vec<Edit> = Vec::new();
    for path in syntax
        .of_kind(&["preproc_include"])
        .filter(is_unconditional)
        .filter_map(|node| node.child("path"))
    {
        if IDE_HEADERS.contains(&path.text().trim_matches(['"', '<', '>']).to_lowercase().as_str())
        {
            edits.push((path.span(), standard_header.to_owned()));
        }
    }
    for call in
        syntax.calls().filter(|call| is_unconditional(&call.node) && !is_defined(call.name()))
    {
        edits.extend(unchecked_call(&call));
    }
    for function in syntax.of_kind(&["function_definition"]) {
        let name =
            function.child("declarator").and_then(|declarator| declarator.child("declarator"));
        let is_main = name.is_some_and(|name| name.text() == "main");
        if is_main
            && let Some(returned) = function.child("type")
            && returned.text() == "void"
        {
            edits.push((returned.span(), "int".to_owned()));
            let is_own = |node: &Node<'_>| {
                !node.ancestors().any(|above| above.kind() == "lambda_expression")
            };
            let bare = function
                .subtree()
                .filter(|node| node.kind() == "return_statement" && node.parts().count() == 0);
            edits.extend(bare.filter(is_own).map(|node| (node.span(), "return 0;".to_owned())));
        }
    }
    let adapted = source.adapted(edits, "visual-studio", |line| phrase!(
        "line {line} has what only Visual Studio takes, such as scanf_s, stdafx.h or void main; a judge rejects it",
        "{line}행에 Visual Studio에서만 되는 코드(scanf_s, stdafx.h, void main 등)가 있습니다. 채점 서버에서는 쓸 수 없습니다"
    ));
    let source = adapted.unwrap_or(source);
    // On the judge this fails and prints nothing.
    let pauses =
        source.syntax.calls().filter(|call| SYSTEM == System::Windows && call.is("system"));
    source.edited(pauses.map(|call| (call.node.span(), "0".to_owned())).collect())
}

/// The standard call for one of Microsoft's checked ones.
fn unchecked_call(call: &Call<'_>) -> Option<Edit> {
    let texts: Vec<_> = call.arguments.iter().map(|argument| argument.text()).collect();
    let name = call.name().strip_suffix("_s")?;
    let standard = match (name, &texts[..]) {
        ("printf" | "fprintf", _) => format!("{name}({})", texts.join(", ")),
        ("freopen" | "fopen", [stream, rest @ ..]) => {
            format!("(!(*({stream}) = {name}({})))", rest.join(", "))
        }
        ("scanf" | "fscanf" | "sscanf", _) => {
            let (leading, targets) = texts.split_at_checked(if name == "scanf" { 1 } else { 2 })?;
            let conversion = pattern(r"%\d*[hl]*([a-zA-Z\[])");
            let kinds: Vec<_> = conversion
                .captures_iter(leading.last()?)
                .map(|found| "cs[".contains(&found[1]))
                .collect();
            // In `scanf_s`, a buffer's size follows each `%c`, `%s` or `%[`. Learners often leave
            // the sizes out.
            let has_sizes = targets.len() > kinds.len();
            let is_target = kinds
                .iter()
                .flat_map(|&is_text| [Some(true), (is_text && has_sizes).then_some(false)])
                .flatten();
            let kept = targets
                .iter()
                .zip(is_target)
                .filter(|(_, is_target)| *is_target)
                .map(|(text, _)| text);
            format!(
                "{name}({})",
                leading.iter().chain(kept).copied().collect::<Vec<_>>().join(", ")
            )
        }
        _ => return None,
    };
    Some((call.node.span(), standard.replace('\n', " ")))
}

/// Renames the globals that clash with a name from the C or C++ library.
pub(super) fn without_clashes(source: &Source, messages: &str) -> Option<Source> {
    // Two of the program's own names that clash are a plain mistake.
    let names_the_library = pattern(r"(?m)^(In file included|/|\w:[/\\])|built-?in|library");
    if !source.renamed.is_empty() || !names_the_library.is_match(messages) {
        return None;
    }
    let clash = pattern(concat!(
        r"(\w+)(?:\([^']*\)| ?\[[^']*\])?' redeclared as different kind",
        r"|(?:reference to|redefinition of|conflicting types for|multiple definition of) [`'](\w+)'",
        r"|conflicting declaration '[^'(\[]*?(\w+) ?[\['(]",
    ));
    let messages = messages.replace(['‘', '’'], "'");
    let found =
        clash.captures_iter(&messages).filter_map(|found| found.iter().skip(1).flatten().next());
    let names: BTreeSet<_> = found.map(|name| name.as_str()).collect();
    let renamed = |name: &str| format!("{name}_mine");

    let is_the_librarys = |word: &Node<'_>| match word.parent() {
        Some(parent) if parent.kind() == "qualified_identifier" => parent.text().starts_with("std"),
        Some(parent) => word.kind() == "field_identifier" && parent.field() == "function",
        None => false,
    };
    let mut edits = Vec::new();
    let name = pattern(r"\w+");
    // A macro's body is one token.
    for word in source
        .syntax
        .words()
        .filter(|word| word.kind() != "system_lib_string" && !is_the_librarys(word))
    {
        let start = word.span().start;
        let clashing = name.find_iter(word.text()).filter(|found| names.contains(found.as_str()));
        edits
            .extend(clashing.map(|found| {
                (start + found.start()..start + found.end(), renamed(found.as_str()))
            }));
    }
    let listed = Vec::from_iter(names.iter().copied()).join(", ");
    let mut adapted = source.adapted(edits, "name-clash", |line| phrase!(
        "the global name {listed} (line {line}) clashes with the standard library; a judge with this compiler gives a compile error",
        "{line}행의 전역 이름({listed})이 표준 라이브러리와 겹칩니다. 같은 컴파일러를 쓰는 채점 서버에서는 컴파일 에러입니다"
    ))?;
    adapted.renamed = names.into_iter().map(|name| (name.to_owned(), renamed(name))).collect();
    Some(adapted)
}

/// The first local array that is declared without a value. Sanitizers cannot see a read of one.
fn uninitialised_line(syntax: &Syntax) -> Option<usize> {
    let is_bare = |array: &Node<'_>| {
        let declaration = array.parent().filter(|parent| parent.kind() == "declaration");
        declaration.is_some_and(|found| {
            found.parent_kind() == "compound_statement" && !found.text().starts_with("static")
        })
    };
    syntax.of_kind(&["array_declarator"]).find(is_bare).map(Node::line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clang_and_an_old_gcc_differ_from_the_judges() {
        let versions = [
            "Apple clang version 17.0.0",
            "g++ (MinGW.org GCC-6.3.0-1) 6.3.0",
            "gcc (Debian 12.2.0-14) 12.2.0",
        ];
        assert_eq!(versions.map(differs_from_the_judges), [true, true, false]);
    }

    #[test]
    fn checked_calls_lose_their_sizes_and_nothing_else_changes() {
        for (theirs, standard) in [
            (r#"scanf_s("%c %d", &c, 1, &x);"#, r#"scanf("%c %d", &c, &x);"#),
            (r#"scanf_s("%c %d", &c, &x);"#, r#"scanf("%c %d", &c, &x);"#),
            (
                r#"puts("scanf_s(1)"); /* scanf_s("%d", &x); */"#,
                r#"puts("scanf_s(1)"); /* scanf_s("%d", &x); */"#,
            ),
        ] {
            let source = Source::new(
                || tree_sitter_c::LANGUAGE.into(),
                "main.c",
                &format!("void main() {{ {theirs} return; }}"),
            );
            assert_eq!(
                without_visual_studio(source, "").text(),
                format!("int main() {{ {standard} return 0; }}")
            );
        }
    }
}
