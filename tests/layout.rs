//! The folders of `src/` are the architecture.

use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;
use walkdir::WalkDir;

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");
const MOST_FILES: usize = 20;

/// Lowest first.
const LAYERS: [&str; 17] = [
    "oracle",
    "coverage",
    "error",
    "input::files",
    "run::process",
    "language",
    "run",
    "input::submission",
    "judge",
    "repair::edits",
    "repair::fix",
    "repair::suite",
    "report",
    "judge::session",
    "class",
    "fuzz",
    "cli",
];

/// The paths that `code` names from `crate` or `super`, with braces multiplied out.
/// `own` is the path of its module.
fn named_paths(code: &str, own: &[String]) -> Vec<Vec<String>> {
    let code = Regex::new(r"//.*").unwrap().replace_all(code, "");
    let tokens = Regex::new(r"\w+|::|\S").unwrap();
    let mut tokens = tokens.find_iter(&code).map(|token| token.as_str()).peekable();
    let mut paths = Vec::new();
    while let Some(token) = tokens.next() {
        let mut path = match token {
            "crate" => Vec::new(),
            "super" => own[..own.len().saturating_sub(1)].to_vec(),
            _ => continue,
        };
        if tokens.peek() != Some(&"::") {
            continue;
        }
        let mut prefixes: Vec<Vec<String>> = Vec::new();
        let mut expects_a_name = false;
        for token in tokens.by_ref() {
            match token {
                "::" => {}
                "{" if expects_a_name => prefixes.push(path.clone()),
                "," | "}" if !prefixes.is_empty() => {
                    paths.push(std::mem::replace(&mut path, prefixes[prefixes.len() - 1].clone()));
                    if token == "}" {
                        prefixes.pop();
                    }
                }
                "super" if expects_a_name => drop(path.pop()),
                name if expects_a_name => path.push(name.to_owned()),
                _ if prefixes.is_empty() => break,
                _ => {}
            }
            expects_a_name = ["::", "{", ","].contains(&token);
        }
        paths.push(path);
    }
    paths
}

fn module_of(file: &Path) -> Vec<String> {
    let path = file.strip_prefix(SOURCE).unwrap().with_extension("");
    path.iter().map(|part| part.to_str().unwrap().to_owned()).filter(|part| part != "mod").collect()
}

fn rust_files() -> impl Iterator<Item = PathBuf> {
    let files = WalkDir::new(SOURCE).into_iter().map(|entry| entry.unwrap().into_path());
    files.filter(|path| path.extension().is_some_and(|found| found == "rs"))
}

/// The modules that the `mod.rs` of `folder` declares, in order.
fn declared_in(folder: &str) -> Vec<String> {
    let declarations = fs::read_to_string(format!("{SOURCE}/{folder}/mod.rs")).unwrap();
    let declared = Regex::new(r"(?m)^(?:pub\S* )?mod (\w+);").unwrap();
    declared.captures_iter(&declarations).map(|found| format!("{folder}::{}", &found[1])).collect()
}

/// Every layer imports only from earlier ones. A path belongs to the innermost layer that holds it.
fn assert_one_way(layers: &[String]) {
    let layer_of = |path: &[String]| {
        let mut enclosing = (1..=path.len()).rev().map(|depth| path[..depth].join("::"));
        enclosing.find_map(|module| layers.iter().position(|layer| *layer == module))
    };
    let mut imports = 0;
    for file in rust_files() {
        let own = module_of(&file);
        let Some(layer) = layer_of(&own) else { continue };
        for path in named_paths(&fs::read_to_string(&file).unwrap(), &own) {
            assert!(layer_of(&path) <= Some(layer), "{} names {path:?}", file.display());
            imports += 1;
        }
    }
    assert!(imports > layers.len());
}

#[test]
fn imports_run_one_way() {
    assert_one_way(&LAYERS.map(String::from));
    assert_one_way(&declared_in("oracle"));
    assert_one_way(&declared_in("language"));
}

#[test]
fn every_file_is_in_a_layer() {
    for file in rust_files().filter(|file| !file.ends_with("lib.rs")) {
        let module = module_of(&file).join("::");
        let is_placed = |layer: &&str| module.starts_with(layer) || layer.starts_with(&module);
        assert!(LAYERS.iter().any(is_placed), "{module}");
    }
}

#[test]
fn no_folder_has_more_than_twenty_files() {
    for folder in WalkDir::new(SOURCE).into_iter().map(Result::unwrap) {
        let entries = fs::read_dir(folder.path()).into_iter().flatten();
        let files = entries.filter(|entry| entry.as_ref().unwrap().path().is_file()).count();
        assert!(files <= MOST_FILES, "{} has {files}", folder.path().display());
    }
}

#[test]
fn no_spelling_hides_an_import() {
    let own = ["run", "sweep"].map(String::from);
    for code in [
        "use crate::judge::verify;",
        "use crate::{game, judge};",
        "use crate::{game::{a, b as c}, judge::{self}};",
        "use crate :: {\n    judge as other,\n};",
        "use super::super::judge;",
        "use super::{plan, super::judge};",
        "fn f() { g(crate::oracle::game::X, crate::judge::verify()) }",
    ] {
        let paths = named_paths(code, &own);
        assert!(paths.iter().any(|path| path.first().is_some_and(|top| top == "judge")), "{code}");
    }
    assert_eq!(
        named_paths("pub(crate) use super::judge; // crate::judge", &own),
        [["run", "judge"]]
    );
}
