//! C++, as the judge's GCC takes it.

use super::c_family::{self, CFamily};
use super::{cpp_repairs, dialects};
use crate::language::adapt::local_files::OpenedFile;
use crate::language::adapt::source::Source;
use crate::language::build::Recipe;
use crate::language::build::precompiled;
use crate::language::build::toolchain::{Toolchain, Tools};
use crate::language::definition::{Check, Profile, words};
use crate::language::syntax::{Node, Syntax};

/// For clang, narrowing in braces is an error, where GCC only warns.
const STANDARD: &str = "-std=gnu++17 -Wno-c++11-narrowing -Wno-register";
pub(super) const EVERYTHING: &str = "bits/stdc++.h";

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
    repair_for: cpp_repairs::repair_for,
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
    if source.flags.is_empty() && matches!(check, None | Some(Check::Sanitizers | Check::Warnings))
    {
        // Warnings do not change what a header compiles to.
        let alike = if check == Some(Check::Warnings) { None } else { check };
        let flags = c_family::compile_flags(source, STANDARD, alike);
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
