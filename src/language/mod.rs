//! From a file as its author saved it to a program that can be run.

mod adapt;
mod build;
mod cache;
mod command;
mod local_files;
mod repair;
mod solution;
mod source;
mod table;
mod toolchain;

use std::path::Path;

pub(crate) use solution::{Program, Solution};
pub(crate) use table::{LANGUAGES, Language};

use crate::files;

pub(crate) fn by_extension(path: &Path) -> Option<&'static Language> {
    let extension = files::extension(path);
    LANGUAGES.iter().copied().find(|language| language.extensions.contains(&extension.as_str()))
}
