//! Each language is one module that implements [`Language`]. Nothing else knows its name.

mod c;
mod c_family;
mod cpp;
mod cpp_repairs;
mod csharp;
mod dialects;
mod go;
mod java;
mod javascript;
mod jvm;
mod key_wait;
mod kotlin;
mod python;
mod rust;

use super::build::toolchain::Tools;
use super::definition::Language;

/// Where two share an extension, the first is the default.
pub(crate) const LANGUAGES: &[&dyn Language] = &[
    &c::C,
    &cpp::CPP,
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

/// How to ask the program called `name` where it lives, if it is one that a language here uses.
pub(super) fn tools_called(name: &str) -> Option<&'static Tools> {
    let known = LANGUAGES.iter().map(|language| &language.profile().tools);
    known.chain([&jvm::JAVA]).find(|tools| tools.names.contains(&name))
}

pub(crate) fn by_extension(extension: &str) -> Option<&'static dyn Language> {
    LANGUAGES.iter().copied().find(|language| language.profile().extensions.contains(&extension))
}
