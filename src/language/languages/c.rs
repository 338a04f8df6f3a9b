//! C, as the judge's GCC 10 takes it.

use std::path::PathBuf;

use super::c_family;
use super::cpp::Cpp;
use super::dialects;
use crate::error::Result;
use crate::input::files::decode::Encoding;
use crate::language::adapt::local_files::OpenedFile;
use crate::language::adapt::source::Source;
use crate::language::build::Recipe;
use crate::language::build::toolchain::{Toolchain, Tools};
use crate::language::definition::{Check, Language, Profile, Repair};
use crate::language::syntax::Syntax;
use crate::language::syntax::dialect::Dialect;
use crate::oracle::phrase::phrase;

/// Newer compilers make errors of what was a warning: the first flag tells GCC not to, the others clang.
const STANDARD: &str = "-std=gnu99 -fpermissive -Wno-implicit-function-declaration -Wno-implicit-int \
    -Wno-int-conversion -Wno-incompatible-pointer-types -Wno-return-type";

pub(super) const TOOLS: Tools = Tools {
    names: &["gcc", "cc", "clang"],
    install: ["apt install gcc", c_family::INSTALL_ON_MACOS, c_family::INSTALL_ON_WINDOWS],
    version_flag: "--version",
    locate: None,
    other_files: |toolchain| c_family::search_paths(toolchain, &["-E", "-v", "-xc", "-"]),
};

pub(super) struct C;

impl Language for C {
    fn profile(&self) -> &Profile {
        &Profile {
            name: "c",
            extensions: &["c"],
            aliases: &[],
            tools: TOOLS,
            grammar: || tree_sitter_c::LANGUAGE.into(),
            seconds: 1,
            megabytes: 128,
            trivial_program: "#include <stdio.h>\nint main(void) { puts(\"2\"); return 0; }\n",
        }
    }

    fn takes(&self, encoding: Encoding, _source: &Source) -> bool {
        encoding != Encoding::Utf16
    }

    fn adapt(&self, source: Source, _extension: &str) -> Source {
        c_family::without_visual_studio(source, "<stdio.h>")
    }

    fn recipe(&self, source: &Source, toolchain: &Toolchain) -> Result<Recipe> {
        Ok(c_family::recipe(source, toolchain, STANDARD, None))
    }

    fn repairs(&self, source: &Source, messages: &str) -> Vec<Repair> {
        let has_cpp_header = source
            .syntax
            .of_kind(&["system_lib_string"])
            .any(|header| !header.text().ends_with(".h>") || header.text().contains("++"));
        let is_plainly_cpp = has_cpp_header || source.syntax.mentions(&["namespace", "::"]);
        let as_cpp = Source {
            grammar: Cpp.profile().grammar,
            file_name: "main.cpp".to_owned(),
            ..source.clone()
        };
        let as_cpp =
            Source { saved: source.saved.clone(), ..as_cpp.with_text(source.text().to_owned()) };
        let message = phrase!(
            "this is C++ in a .c file; a judge gives a compile error if it is submitted as C",
            ".c 파일이지만 내용은 C++입니다. C로 제출하면 컴파일 에러입니다"
        );
        // C that merely borrows `bool` or `&` counts as C++ only if that makes it build.
        let as_cpp = Repair {
            source: as_cpp.warned("cpp-in-c-file", message),
            language: Some(&Cpp),
            is_certain: is_plainly_cpp,
        };
        c_family::without_clashes(source, messages)
            .map(Repair::from)
            .into_iter()
            .chain([as_cpp])
            .collect()
    }

    fn opened_files<'a>(&self, syntax: &'a Syntax) -> Vec<OpenedFile<'a>> {
        c_family::opened_files(syntax)
    }

    fn is_program(&self, syntax: &Syntax) -> bool {
        c_family::is_program(syntax)
    }

    fn imports(&self, syntax: &Syntax) -> Option<Vec<PathBuf>> {
        Some(c_family::imports(syntax))
    }

    fn checked_recipe(
        &self,
        source: &Source,
        toolchain: &Toolchain,
        check: Check,
    ) -> Option<Recipe> {
        let is_moot = check == Check::Returns && !c_family::has_valued_function(&source.syntax);
        (!is_moot).then(|| c_family::recipe(source, toolchain, STANDARD, Some(check)))
    }

    fn differs_from_the_judges(&self, version: &str) -> bool {
        c_family::differs_from_the_judges(version)
    }

    fn uninitialised_line(&self, syntax: &Syntax) -> Option<usize> {
        c_family::uninitialised_line(syntax)
    }

    fn dialect(&self) -> Option<&'static Dialect> {
        Some(&dialects::C)
    }
}
