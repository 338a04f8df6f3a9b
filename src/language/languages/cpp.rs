//! C++, as the judge's GCC takes it.

use super::c_family::{self, CFamily};
use super::dialects;
use crate::language::adapt::local_files::OpenedFile;
use crate::language::adapt::source::Source;
use crate::language::build::Recipe;
use crate::language::build::precompiled;
use crate::language::build::toolchain::{Toolchain, Tools};
use crate::language::definition::{Check, Profile, Repair, words};
use crate::language::syntax::{Node, Syntax};
use crate::oracle::pattern::pattern;
use crate::oracle::phrase::phrase;

/// For clang, narrowing in braces is an error, where GCC only warns.
const STANDARD: &str = "-std=gnu++17 -Wno-c++11-narrowing -Wno-register";
const NEWER_STANDARD: &str = "-std=gnu++2a";
/// MinGW 8.1 cannot compile this header, which its header of everything includes.
const WITHOUT_FILESYSTEM: &str = "-D_GLIBCXX_FILESYSTEM";
const EVERYTHING: &str = "bits/stdc++.h";
const INCLUDE_EVERYTHING: &str = "-include bits/stdc++.h";

/// What stands in for GCC's header of everything, where the library has none.
const HEADERS: &str = "algorithm array bitset cassert cctype cfloat chrono climits cmath complex cstddef cstdint \
    cstdio cstdlib cstring ctime deque fstream functional iomanip iostream iterator limits list map memory numeric \
    optional queue random set sstream stack stdexcept string string_view tuple unordered_map unordered_set utility \
    variant vector bit compare concepts numbers ranges span";

pub(super) static CPP: CFamily = CFamily {
    profile: Profile {
        name: "cpp",
        extensions: &["cpp", "cc", "cxx", "c++"],
        aliases: &[],
        tools: Tools {
            names: &["g++", "c++", "clang++"],
            install: ["apt install g++", c_family::INSTALL_ON_MACOS, c_family::INSTALL_ON_WINDOWS],
            version_flag: "--version",
            locate: None,
            other_files: |toolchain| c_family::search_paths(toolchain, &["-E", "-v", "-xc++", "-"]),
        },
        grammar: || tree_sitter_cpp::LANGUAGE.into(),
        seconds: 1,
        megabytes: 128,
        trivial_program: "#include <cstdio>\nint main() { delete new int; std::puts(\"2\"); }\n",
    },
    standard_header: "<cstdio>",
    recipe,
    repairs,
    opened_files,
    dialect: &dialects::CPP,
};

fn recipe(source: &Source, toolchain: &Toolchain, check: Option<Check>) -> Recipe {
    let mut recipe = c_family::recipe(source, toolchain, STANDARD, check);
    let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    recipe
        .launch
        .files
        .push((format!("fallback/{EVERYTHING}").into(), HEADERS.split(' ').map(include).collect()));
    recipe.launch.command.extend(words("-idirafter fallback"));
    if source.flags.is_empty() && matches!(check, None | Some(Check::Sanitizers)) {
        let flags = c_family::compile_flags(source, STANDARD, check);
        recipe.precompiled =
            precompiled::folder_for(&first_headers(&source.syntax), toolchain, &flags);
    }
    recipe
}

/// The standard headers that the file includes in a row, before anything else but macros.
fn first_headers(syntax: &Syntax) -> Vec<&str> {
    // Nothing else is compiled outside the limits of a build.
    let is_standard = |name: &&str| {
        let c_name = name.strip_suffix(".h").map(|stem| format!("c{stem}"));
        *name == EVERYTHING
            || HEADERS.split(' ').any(|known| known == c_name.as_deref().unwrap_or(name))
    };
    let top_level = syntax.nodes().take(1).flat_map(Node::parts).filter(|node| !node.is_comment());
    top_level
        .skip_while(|node| node.kind() == "preproc_def")
        .map_while(|node| {
            node.child("path")?.text().strip_prefix('<')?.strip_suffix('>').filter(is_standard)
        })
        .collect()
}

/// GCC takes `int a[n] = {0};`, and clang does not.
fn with_arrays_cleared(source: &Source, messages: &str) -> Option<Source> {
    let mut edits = Vec::new();
    for declarator in source.syntax.of_kind(&["init_declarator"]) {
        let (Some(array), Some(value), Some(declaration)) =
            (declarator.child("declarator"), declarator.child("value"), declarator.parent())
        else {
            continue;
        };
        let place = format!("{}:{}:", source.file_name, declarator.line());
        let is_refused = messages
            .lines()
            .any(|line| line.contains(&place) && line.contains("variable-sized object"));
        let is_zero = pattern(r"^\{([\s{},0]|false)*\}$").is_match(value.text());
        if is_refused
            && is_zero
            && let Some(name) = array.subtree().find(|word| word.kind() == "identifier")
        {
            let (name, end) = (name.text(), declaration.span().end);
            edits.push((array.span().end..value.span().end, String::new()));
            edits.push((end..end, format!(" __builtin_memset({name}, 0, sizeof {name});")));
        }
    }
    (!edits.is_empty()).then(|| source.edited(edits))
}

fn repairs(source: &Source, messages: &str) -> Vec<Repair> {
    let mut sources = Vec::from_iter(c_family::without_clashes(source, messages));
    // The judge builds both of these as they are, so neither gets a warning.
    if messages.contains("fs_path.h") && !source.flags.contains(&WITHOUT_FILESYSTEM) {
        return vec![Repair { is_certain: true, ..source.with_flag(WITHOUT_FILESYSTEM).into() }];
    }
    sources.extend(with_arrays_cleared(source, messages));
    // Libraries differ in which headers include which.
    let is_undeclared = pattern(
        "not declared|undeclared identifier|does not name a|is not a member of|no (member|template|type) named|incomplete type|undefined template|no matching function",
    );
    let has_everything =
        source.text().contains(EVERYTHING) || source.flags.contains(&INCLUDE_EVERYTHING);
    if !has_everything && is_undeclared.is_match(messages) {
        sources.push(source.with_flag(INCLUDE_EVERYTHING).warned("missing-include", phrase!(
            "the program uses something whose header it does not include; whether a judge builds it depends on its library",
            "#include하지 않은 헤더의 기능을 씁니다. 채점 서버의 라이브러리에 따라 컴파일 에러가 날 수 있습니다"
        )));
    }
    if !source.flags.contains(&NEWER_STANDARD) {
        sources.push(source.with_flag(NEWER_STANDARD).warned(
            "cpp20",
            phrase!(
                "the program needs C++20; submitted as C++17, it is a compile error",
                "C++20이 필요한 프로그램입니다. C++17로 제출하면 컴파일 에러입니다"
            ),
        ));
    }
    sources.into_iter().map(Repair::from).collect()
}

fn opened_files(syntax: &Syntax) -> Vec<OpenedFile<'_>> {
    let mut opened = c_family::opened_files(syntax);
    let is_stream =
        |node: &Node<'_>| node.child("type").is_some_and(|kind| kind.text().ends_with("fstream"));
    for declaration in syntax.of_kind(&["declaration"]).filter(is_stream) {
        let writes = |node: Node<'_>| {
            node.subtree().any(|word| {
                ["ofstream", "out", "app"].contains(&word.text())
                    && word.field() != "declarator"
                    && word.field() != "argument"
            })
        };
        for declarator in declaration.children().filter(|node| node.field() == "declarator") {
            let name = declarator.child("declarator").unwrap_or(declarator).text();
            // `ifstream in(path)` parses as a function.
            let given = declarator
                .child("value")
                .or(declarator.child("parameters"))
                .and_then(|list| Some((list, list.parts().next()?)));
            let calls = syntax.calls().filter(|call| call.callee == format!("{name}.open"));
            for (list, path) in given
                .into_iter()
                .chain(calls.filter_map(|call| Some((call.node, *call.arguments.first()?))))
            {
                opened.extend(OpenedFile::at(
                    syntax,
                    path,
                    declaration.child("type").is_some_and(writes) || writes(list),
                ));
            }
        }
    }
    opened
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_array_of_zeros_that_the_compiler_refused_is_cleared_by_hand() {
        let code = "void f(int n) {\nint a[n][n] = {0,}, b[n] = {1};\nint c[3] = {};\n}";
        let source = Source::new(CPP.profile.grammar, "main.cpp", code);
        let messages = "main.cpp:2:7: error: variable-sized object may not be initialized";
        assert_eq!(
            with_arrays_cleared(&source, messages).unwrap().text(),
            "void f(int n) {\nint a[n][n], b[n] = {1}; __builtin_memset(a, 0, sizeof a);\nint c[3] = {};\n}"
        );
    }
}
