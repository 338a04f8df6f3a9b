//! C, as the judge's GCC 10 takes it.

use super::c_family::{self, CFamily};
use super::cpp::CPP;
use super::dialects;
use crate::language::adapt::source::Source;
use crate::language::build::toolchain::Tools;
use crate::language::definition::{Profile, Repair};
use crate::oracle::pattern::pattern;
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
    repair_for,
    opened_files: c_family::opened_files,
    dialect: &dialects::C,
};

/// What a C compiler says of code that parses as C, but means something only in C++.
const BORROWS_FROM_CPP: &str = concat!(
    r"error: .*['‘](bool|true|false|nullptr|auto|and|or|not|&)['’]|struct['’] (keyword|tag)",
    r"|variably modified|variable length array|variable-sized|not (a compile-time )?constant",
    r"|conflicting types|a label can only",
);

fn repair_for(source: &Source, messages: &str) -> Option<Repair> {
    let has_cpp_header = source
        .syntax
        .of_kind(&["system_lib_string"])
        .any(|header| !header.text().ends_with(".h>") || header.text().contains("++"));
    let is_plainly_cpp = has_cpp_header || source.syntax.mentions(&["namespace", "::"]);
    if !is_plainly_cpp && let Some(renamed) = c_family::without_clashes(source, messages) {
        return Some(renamed.into());
    }
    let as_cpp =
        Source { grammar: CPP.profile.grammar, file_name: "main.cpp".to_owned(), ..source.clone() };
    let as_cpp =
        Source { saved: source.saved.clone(), ..as_cpp.with_text(source.text().to_owned()) };
    let parses_only_as_cpp = source.syntax.has_error() && !as_cpp.syntax.has_error();
    if !is_plainly_cpp && !parses_only_as_cpp && !pattern(BORROWS_FROM_CPP).is_match(messages) {
        return None;
    }
    let message = phrase!(
        "this is C++ in a .c file; a judge gives a compile error if it is submitted as C",
        ".c 파일이지만 내용은 C++입니다. C로 제출하면 컴파일 에러입니다"
    );
    // C that merely borrows `bool` or `&` counts as C++ only if that makes it build.
    Some(Repair {
        source: as_cpp.warned("cpp-in-c-file", message),
        language: Some(&CPP),
        is_certain: is_plainly_cpp,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn c_is_tried_as_cpp_only_if_it_borrows_from_that() {
        let is_retried = |code, error: &str| {
            let source = Source::new(C.profile.grammar, "main.c", code);
            repair_for(&source, &format!("main.c:1:1: error: {error}")).is_some()
        };
        assert!(is_retried("bool b;", "unknown type name ‘bool’"));
        assert!(is_retried("struct P { int x; P() {} };", "expected specifier-qualifier-list"));
        assert!(is_retried("#include <queue>", "queue: No such file or directory"));
        assert!(!is_retried(
            "int f() { return tme; }",
            "‘tme’ undeclared (first use in this function)"
        ));
        assert!(!is_retried("int f() { return 1 }", "expected ‘;’ before ‘}’ token"));
        assert!(!is_retried("int a = 1 int b;", "expected ‘,’ or ‘;’ before ‘int’"));
        assert!(!is_retried("int a = 1, a = 2;", "redefinition of ‘a’"));
    }
}
