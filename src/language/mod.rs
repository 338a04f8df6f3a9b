//! From a file as its author saved it to a program that can be run.
//!
//! Each language is one module that implements [`Language`]. Nothing else knows its name.

mod build;
mod cache;
pub(crate) mod command;
mod companions;
mod definition;
pub(crate) mod dialect;
mod local_files;
mod paste;
pub(crate) mod precompiled;
mod solution;
mod source;
pub(crate) mod syntax;
mod toolchain;
pub(crate) mod warning;

mod c;
mod c_family;
mod cpp;
mod csharp;
mod go;
mod java;
mod javascript;
mod jvm;
mod kotlin;
mod python;
mod rust;

pub(crate) use companions::companions;
pub(crate) use definition::{Language, Program};
pub(crate) use solution::Solution;
pub(crate) use source::{Edit, pattern, with_edits};
pub(crate) use toolchain::Toolchain;

/// Where two share an extension, the first is the default.
pub(crate) const LANGUAGES: &[&dyn Language] = &[
    &c::C,
    &cpp::Cpp,
    &python::CPYTHON,
    &python::PYPY,
    &java::Java,
    &kotlin::Kotlin,
    &javascript::JavaScript,
    &rust::Rust,
    &go::Go,
    &csharp::CSharp,
];

/// The language with this extension, name or tool, as in a file's name, a code fence or a shebang.
pub(crate) fn called(word: &str) -> Option<&'static dyn Language> {
    let word = word.to_lowercase();
    LANGUAGES.iter().copied().find(|language| {
        let profile = language.profile();
        [&[profile.name], profile.extensions, profile.aliases].concat().contains(&word.as_str())
    })
}

pub(crate) fn by_extension(extension: &str) -> Option<&'static dyn Language> {
    LANGUAGES.iter().copied().find(|language| language.profile().extensions.contains(&extension))
}
