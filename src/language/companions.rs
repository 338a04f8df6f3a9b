//! The other files of a program that is written in several.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use walkdir::WalkDir;

use super::definition::Language;
use super::syntax::Syntax;
use crate::files::decode::decode;
use crate::files::folder::{Folder, Owner};
use crate::files::read::{extension, read_file};
use crate::oracle::store::digest::digest;

const MOST_COMPANIONS: usize = 64;
/// How far below a solution, and among how many files, its classes are looked for.
const DEEPEST: usize = 4;
const MOST_NEIGHBOURS: usize = 200;
/// What is included, and never built by itself.
const HEADER_EXTENSIONS: &[&str] = &["h", "hh", "hpp", "hxx", "inc", "inl", "ipp", "tpp"];

#[derive(Default)]
struct Search {
    found: Vec<(PathBuf, Arc<[u8]>)>,
    withheld: BTreeSet<PathBuf>,
}

/// The files below `folder` that the code refers to, directly or through each other.
pub(crate) fn companions(
    language: &dyn Language,
    syntax: &Syntax,
    folder: &Folder,
) -> Vec<(PathBuf, Arc<[u8]>)> {
    search(language, syntax, folder).found
}

/// The files that the code refers to and does not get, since they may be somebody else's.
pub(super) fn withheld(
    language: &dyn Language,
    syntax: &Syntax,
    folder: &Folder,
) -> BTreeSet<PathBuf> {
    // Nothing is withheld in the user's own folder, so the slow search can be skipped.
    if folder.owner == Owner::User {
        return BTreeSet::new();
    }
    search(language, syntax, folder).withheld
}

fn search(language: &dyn Language, syntax: &Syntax, folder: &Folder) -> Search {
    let mut search = Search::default();
    let mut pending = references(language, syntax, folder, Path::new(""));
    while search.found.len() < MOST_COMPANIONS
        && let Some(path) = pending.pop()
    {
        if search.found.iter().any(|(known, _)| *known == path) {
            continue;
        }
        if folder.is_left_by(&path) {
            search.withheld.insert(path);
            continue;
        }
        let Ok(bytes) = read_file(&folder.path.join(&path)) else { continue };
        let other = Syntax::parse(language.profile().grammar, decode(&bytes).text);
        if other.text == syntax.text {
            continue;
        }
        if folder.owner == Owner::Unknown && !is_a_helper(language, &path, &other) {
            search.withheld.insert(path);
            continue;
        }
        pending.extend(references(language, &other, folder, &path.with_file_name("")));
        search.found.push((path, bytes.into()));
    }
    search.found.sort();
    search
}

/// Whether a file is code that does nothing by itself, and so is neither a solution nor a test's answer.
fn is_a_helper(language: &dyn Language, path: &Path, syntax: &Syntax) -> bool {
    let extension = extension(path);
    let is_code =
        [language.profile().extensions, HEADER_EXTENSIONS].concat().contains(&&*extension);
    is_code && !language.runs_by_itself(syntax)
}

/// Whether the code, or one of its companions, names a file outside `folder`.
pub(crate) fn reaches_outside(
    language: &dyn Language,
    syntax: &Syntax,
    folder: Option<&Folder>,
) -> bool {
    let leads_out = |syntax: &Syntax, within: &Path| {
        let imports = language.imports(syntax).unwrap_or_default();
        imports.iter().any(|path| below(&within.join(path)).is_none())
    };
    if leads_out(syntax, Path::new("")) {
        return true;
    }
    let Some(folder) = folder else { return false };
    companions(language, syntax, folder).iter().any(|(path, bytes)| {
        let other = Syntax::parse(language.profile().grammar, decode(bytes).text);
        leads_out(&other, &path.with_file_name(""))
    })
}

/// `within` is the folder of the file that `syntax` is of.
fn references(
    language: &dyn Language,
    syntax: &Syntax,
    folder: &Folder,
    within: &Path,
) -> Vec<PathBuf> {
    let Some(imports) = language.imports(syntax) else {
        return declaring_neighbours(language, syntax, folder);
    };
    let places = imports.iter().flat_map(|path| [within.join(path), path.clone()]);
    places.filter_map(|path| below(&path)).filter(|path| folder.path.join(path).is_file()).collect()
}

/// `path` without dots, unless it leads out of its folder.
fn below(path: &Path) -> Option<PathBuf> {
    path.components().try_fold(PathBuf::new(), |mut plain, part| {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            _ => return None,
        }
        Some(plain)
    })
}

/// The files that are no programs themselves, and declare a name that the code uses and lacks.
fn declaring_neighbours(language: &dyn Language, syntax: &Syntax, folder: &Folder) -> Vec<PathBuf> {
    let own: BTreeSet<_> = declared_names(syntax, usize::MAX).collect();
    let wanted: BTreeSet<_> =
        syntax.words().map(|word| word.text()).filter(|word| !own.contains(word)).collect();
    // A folder that the code does not name is somebody else's.
    let is_named = |entry: &walkdir::DirEntry| {
        entry.depth() == 0
            || !entry.file_type().is_dir()
            || wanted.contains(&*entry.file_name().to_string_lossy())
    };
    let entries = WalkDir::new(&folder.path)
        .max_depth(DEEPEST)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_named)
        .flatten();
    let sources = entries
        .filter(|entry| language.profile().extensions.contains(&extension(entry.path()).as_str()));
    let paths = sources
        .take(MOST_NEIGHBOURS)
        .filter_map(|entry| Some(entry.path().strip_prefix(&folder.path).ok()?.to_owned()));
    let declares_one = |path: &PathBuf| {
        let offered = offered_names(language, &folder.path.join(path));
        offered.iter().any(|name| wanted.contains(name.as_str()))
    };
    paths.filter(|path| !folder.is_left_by(path)).filter(declares_one).collect()
}

/// The names that a file offers to others: none, if it is a program. Each text is parsed once,
/// since in a class's folder a file is a neighbour of every other.
fn offered_names(language: &dyn Language, path: &Path) -> Vec<String> {
    static OFFERED: Mutex<BTreeMap<String, Vec<String>>> = Mutex::new(BTreeMap::new());
    let bytes = read_file(path).unwrap_or_default();
    let parse = || {
        let syntax = Syntax::parse(language.profile().grammar, decode(&bytes).text);
        if language.is_program(&syntax) {
            return Vec::new();
        }
        declared_names(&syntax, 1).map(str::to_owned).collect()
    };
    OFFERED
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .entry(digest([language.profile().name.as_bytes(), &bytes]))
        .or_insert_with(parse)
        .clone()
}

/// The names of the declarations that lie within at most `depth` types and functions, their own included.
fn declared_names(syntax: &Syntax, depth: usize) -> impl Iterator<Item = &str> {
    let is_declaration = |kind: &str| {
        (kind.ends_with("_declaration") || kind.ends_with("_declarator"))
            && !kind.contains("namespace")
    };
    let names = syntax
        .words()
        .filter(|word| word.field() == "name" && !word.parent_kind().contains("namespace"));
    names
        .filter(move |word| {
            is_declaration(word.parent_kind()) || word.parent_kind().ends_with("_spec")
        })
        .filter(move |word| {
            word.ancestors().filter(|node| is_declaration(node.kind())).count() <= depth
        })
        .map(|word| word.text())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::called;

    #[test]
    fn among_strangers_only_helpers_come_along() {
        let class = tempfile::tempdir().unwrap();
        for (name, text) in [
            ("kim.py", "def main(): print(input())\nif __name__ == '__main__': main()"),
            ("reader.py", "import sys\ninput = sys.stdin.readline\ndef read(): return input()"),
            ("kim.cpp", "int main() {}"),
            ("util.h", "int f();"),
            ("1.out", "9"),
            ("kim.js", "const n = require('fs').readFileSync(0);"),
            ("reader.js", "const fs = require('fs');\nexports.read = () => fs.readFileSync(0);"),
        ] {
            std::fs::write(class.path().join(name), text).unwrap();
        }
        for (language, code, helper, others) in [
            ("py", "import kim, reader", "reader.py", 1),
            ("cpp", "#include \"kim.cpp\"\n#include \"1.out\"\n#include \"util.h\"\n", "util.h", 2),
            ("js", "require('./kim'); require('./reader'); require('./1.out');", "reader.js", 2),
        ] {
            let language = called(language).unwrap();
            let syntax = Syntax::parse(language.profile().grammar, code.to_owned());
            let search =
                |owner| search(language, &syntax, &Folder { path: class.path().into(), owner });
            let Search { found, withheld } = search(Owner::Unknown);
            assert_eq!(Vec::from_iter(found.iter().map(|(path, _)| path)), [helper]);
            assert_eq!(withheld.len(), others);
            assert_eq!(search(Owner::Student).found.len(), 1 + others);
        }
    }
}
