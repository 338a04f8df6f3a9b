//! C, as the judge's GCC 10 takes it.

use super::c_family::{self, CFamily};
use super::cpp::CPP;
use super::dialects;
use crate::language::adapt::source::Source;
use crate::language::build::toolchain::Tools;
use crate::language::definition::{Profile, Repair};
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

pub(super) static C: CFamily = CFamily {
    profile: Profile {
        name: "c",
        extensions: &["c"],
        aliases: &[],
        tools: TOOLS,
        grammar: || tree_sitter_c::LANGUAGE.into(),
        seconds: 1,
        megabytes: 128,
        trivial_program: "#include <stdio.h>\nint main(void) { puts(\"2\"); return 0; }\n",
    },
    standard_header: "<stdio.h>",
    recipe: |source, toolchain, check| c_family::recipe(source, toolchain, STANDARD, check),
    repairs,
    opened_files: c_family::opened_files,
    dialect: &dialects::C,
};

fn repairs(source: &Source, messages: &str) -> Vec<Repair> {
    let has_cpp_header = source
        .syntax
        .of_kind(&["system_lib_string"])
        .any(|header| !header.text().ends_with(".h>") || header.text().contains("++"));
    let is_plainly_cpp = has_cpp_header || source.syntax.mentions(&["namespace", "::"]);
    let as_cpp =
        Source { grammar: CPP.profile.grammar, file_name: "main.cpp".to_owned(), ..source.clone() };
    let as_cpp =
        Source { saved: source.saved.clone(), ..as_cpp.with_text(source.text().to_owned()) };
    let message = phrase!(
        "this is C++ in a .c file; a judge gives a compile error if it is submitted as C",
        ".c 파일이지만 내용은 C++입니다. C로 제출하면 컴파일 에러입니다"
    );
    // C that merely borrows `bool` or `&` counts as C++ only if that makes it build.
    let as_cpp = Repair {
        source: as_cpp.warned("cpp-in-c-file", message),
        language: Some(&CPP),
        is_certain: is_plainly_cpp,
    };
    c_family::without_clashes(source, messages)
        .map(Repair::from)
        .into_iter()
        .chain([as_cpp])
        .collect()
}
