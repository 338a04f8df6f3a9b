//! What a confined `--cmd` may read: the tools on `PATH`, and the files that its words name.

use std::path::{Path, PathBuf, absolute};
use std::{env, fs};

use super::build::installation::{installations_round, with_installation};
use super::build::toolchain::Toolchain;
use super::companions::companions;
use super::languages::{by_extension, tools_called};
use super::syntax::Syntax;
use crate::files::decode::decode;
use crate::files::folder::{Folder, Owner};
use crate::files::read::{extension, read_file};
use crate::process::{Access, Launch};

/// What separates paths within a word: in a shell's script, a flag's value or a search path.
const SEPARATORS: &str = " \t\n'\";&|<>()=:";
/// What .NET reads beside a program.
const DOTNET_ENDINGS: [&str; 3] = ["dll", "deps.json", "runtimeconfig.json"];

/// `here` is the folder that the command was given in.
pub(super) fn with_named_files(mut launch: Launch, words: &[String], here: &Path) -> Launch {
    // A script may call any of them without the command saying so.
    let search_path = env::var_os("PATH").unwrap_or_default();
    for folder in env::split_paths(&search_path).filter(|folder| folder.is_absolute()) {
        launch = launch.reading(installations_round(&folder));
    }
    for name in names(words, here) {
        launch = launch.reading(tool_files(name)).reading(class_files(name, here));
        let path = here.join(name);
        if path.is_file() {
            launch = with_file(launch, &path);
        } else if path.is_dir() {
            launch = launch.reading([path]);
        }
    }
    launch
}

/// Each word, and each part of one that could be a path.
fn names<'a>(words: &'a [String], here: &Path) -> Vec<&'a str> {
    // In a script, `/` is more often a division than a wish to read everything.
    let is_round_here =
        |part: &str| here.join(part).canonicalize().is_ok_and(|folder| here.starts_with(folder));
    let parts = words.iter().flat_map(|word| word.split(|c| SEPARATORS.contains(c)));
    let whole = words.iter().map(String::as_str).filter(|word| !word.is_empty());
    let mut names: Vec<_> = whole.chain(parts.filter(|part| !is_round_here(part))).collect();
    names.sort();
    names.dedup();
    names
}

/// The files of the program called `name`, if there is one.
fn tool_files(name: &str) -> Vec<PathBuf> {
    let Some(tool) = which::which(name).ok().and_then(|tool| absolute(tool).ok()) else {
        return Vec::new();
    };
    let known = tool.file_name().and_then(|name| tools_called(name.to_str()?));
    let toolchain = known.and_then(|tools| Toolchain::find(tools, Some(&tool)).ok());
    [with_installation(&tool), toolchain.map(|found| found.files).unwrap_or_default()].concat()
}

/// If `name` is a Java class, the classes of its package.
fn class_files(name: &str, here: &Path) -> Vec<PathBuf> {
    let class = here.join(name.replace('.', "/") + ".class");
    if !class.is_file() {
        return Vec::new();
    }
    let package = fs::read_dir(class.with_file_name("")).into_iter().flatten().flatten();
    package.map(|entry| entry.path()).filter(|path| extension(path) == "class").collect()
}

/// Grants a file, and the other files of the program that it is.
fn with_file(mut launch: Launch, path: &Path) -> Launch {
    launch =
        launch.reading([path]).reading(DOTNET_ENDINGS.map(|ending| path.with_extension(ending)));
    let Some(language) = by_extension(&extension(path)) else { return launch };
    let Ok(bytes) = read_file(path) else { return launch };
    let folder = Folder { path: path.with_file_name(""), owner: Owner::User };
    let syntax = Syntax::parse(language.profile().grammar, decode(&bytes).text);
    let others = companions(language, &syntax, &folder);
    if !others.is_empty() {
        // Python looks for a module by listing its folder.
        launch.grants.push(Access::List.to(&folder.path));
    }
    launch = launch.reading(others.iter().map(|(name, _)| folder.path.join(name)));
    let code = others.iter().map(|(_, bytes)| &**bytes).chain([&*bytes]);
    language.supported(launch, &Vec::from_iter(code), true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_round_the_current_one_is_named_only_by_a_whole_word() {
        let here = env::current_dir().unwrap();
        let words = ["-cp", "..", "--in=data/a:b", "cat 'a.py'|x / . "].map(String::from);
        let mut found = names(&words, &here);
        found.retain(|name| !words[2..].iter().any(|word| word == name));
        assert_eq!(found, ["--in", "-cp", "..", "a.py", "b", "cat", "data/a", "x"]);
    }
}
