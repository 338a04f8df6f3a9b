//! Python, under CPython or PyPy.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;

use super::dialects;
use crate::error::Result;
use crate::files::decode::Encoding;
use crate::language::adapt::local_files::{OpenedFile, Opener, opened_by};
use crate::language::adapt::source::Source;
use crate::language::build::Recipe;
use crate::language::build::toolchain::{Toolchain, Tools};
use crate::language::definition::{Built, Language, Profile, Program, words};
use crate::language::syntax::dialect::Dialect;
use crate::language::syntax::{Node, Syntax};
use crate::pattern::pattern;
use crate::process::{Launch, SYSTEM, System};

/// Code whose effects would outlive its case, or differ, in a forked copy.
const NOT_RESIDENT: &[&str] = &[
    "subprocess",
    "multiprocessing",
    "concurrent",
    "ctypes",
    "signal",
    "resource",
    "inspect",
    "_getframe",
    "__import__",
    "importlib",
    "__del__",
    "fork",
    "system",
    "popen",
    "setsid",
    "kill",
    "getppid",
    "hash",
    "modules",
];

pub(super) struct Python(Profile);

const fn profile(
    name: &'static str,
    names: &'static [&'static str],
    install: [&'static str; 3],
    megabytes: u64,
) -> Profile {
    let locate: (&[&str], _) =
        (&["-c", "import sys; sys.stdout.buffer.write(sys.executable.encode())"], "");
    Profile {
        name,
        extensions: &["py"],
        aliases: names,
        tools: Tools { names, install, version_flag: "--version", locate: Some(locate) },
        grammar: || tree_sitter_python::LANGUAGE.into(),
        seconds: 5,
        megabytes,
        trivial_program: "print(2)\n",
    }
}

pub(super) const CPYTHON: Python = Python(profile(
    "python",
    if matches!(SYSTEM, System::Windows) {
        &["python", "py", "python3"]
    } else {
        &["python3", "python"]
    },
    ["apt install python3", "xcode-select --install", "winget install Python.Python.3.13"],
    288,
));
pub(super) const PYPY: Python = Python(profile(
    "pypy",
    &["pypy3", "pypy"],
    ["apt install pypy3", "brew install pypy3", "scoop install pypy3"],
    384,
));

/// The name in a `# coding: euc-kr` line.
fn coding_declaration(text: &str) -> Option<Range<usize>> {
    let declaration = pattern(r"\A(?:.*\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)");
    Some(declaration.captures(text)?.get(1)?.range())
}

fn interpreter(toolchain: &Toolchain) -> Launch {
    // The judge's files and streams are UTF-8, which on Windows they are not by default.
    Launch::of([&toolchain.tool]).then(words("-W ignore")).with_variables(&[("PYTHONUTF8", "1")])
}

impl Language for Python {
    fn profile(&self) -> &Profile {
        &self.0
    }

    fn takes(&self, encoding: Encoding, source: &Source) -> bool {
        encoding == Encoding::Utf8WithBom
            || encoding == Encoding::Legacy && coding_declaration(source.text()).is_some()
    }

    /// Should the copy be edited, it is written as UTF-8. Until then the saved bytes are what runs.
    fn adapt(&self, source: Source, _extension: &str) -> Source {
        let declared = coding_declaration(source.text()).map(|name| (name, "utf-8".to_owned()));
        Source { saved: source.saved.clone(), ..source.edited(declared.into_iter().collect()) }
    }

    fn recipe(&self, source: &Source, toolchain: &Toolchain) -> Result<Recipe> {
        let launch = interpreter(toolchain).then(["-I", "-m", "py_compile", &source.file_name]);
        Ok(Recipe { blames_source: Some("Sorry: |SyntaxError"), ..launch.into() })
    }

    fn launch(&self, built: &Built<'_>) -> Result<Option<Launch>> {
        Ok(Some(interpreter(built.toolchain).then([built.folder.join(&built.source.file_name)])))
    }

    fn can_be_resident(&self, source: &Source) -> bool {
        !source.syntax.mentions(NOT_RESIDENT) && !may_depend_on_hash_order(&source.syntax)
    }

    fn resident(&self, built: &Built<'_>) -> Result<Option<Program>> {
        Program::from_script("runner.py", include_str!("runners/runner.py"), |script| {
            interpreter(built.toolchain).then([script, built.folder.join(&built.source.file_name)])
        })
    }

    fn opened_files<'a>(&self, syntax: &'a Syntax) -> Vec<OpenedFile<'a>> {
        let mut opened = opened_by(
            syntax,
            &[("open", Opener::ByMode), ("write_text", Opener::Writes), ("Path", Opener::Names)],
        );
        // `Path(__file__)` names the program, on the way to a file beside it.
        opened.retain(|file| &syntax.text[file.path.clone()] != "__file__");
        opened
    }

    fn is_program(&self, syntax: &Syntax) -> bool {
        syntax.mentions(&["input", "stdin", "open"])
    }

    fn imports(&self, syntax: &Syntax) -> Option<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for import in syntax.of_kind(&["import_statement", "import_from_statement"]) {
            let package = import.child("module_name").map_or("", Node::text);
            let names = import
                .children()
                .filter(|node| node.field() == "name")
                .map(|node| node.child("name").unwrap_or(node).text());
            for name in names.chain([""]) {
                let mut path = PathBuf::new();
                for part in
                    package.split('.').chain(name.split('.')).filter(|part| !part.is_empty())
                {
                    path.push(part);
                    paths.extend([path.with_extension("py"), path.join("__init__.py")]);
                }
            }
        }
        Some(paths)
    }

    fn crash_line(&self, traceback: &[usize]) -> Option<usize> {
        traceback.last().copied()
    }

    fn dialect(&self) -> Option<&'static Dialect> {
        Some(&dialects::PYTHON)
    }
}

/// Whether a set may be seen in order. That order changes from one process to the next, but not
/// between forks. Names stand for the same thing in every scope, which errs on the safe side.
fn may_depend_on_hash_order(syntax: &Syntax) -> bool {
    let is_new_set = |node: &Node<'_>| {
        ["set", "set_comprehension"].contains(&node.kind())
            || node.field() == "function"
                && ["union", "intersection", "difference"]
                    .iter()
                    .any(|name| node.text().ends_with(name))
            || node.kind() == "identifier"
                && ["set", "frozenset"].contains(&node.text())
                && node.parent_kind() != "type"
    };
    let called = |node| Node::parent(node).filter(|_| node.field() == "function").unwrap_or(node);
    let mut pending: Vec<_> = syntax.nodes().filter(is_new_set).map(called).collect();
    let mut names = BTreeSet::new();
    while let Some(set) = pending.pop() {
        match holder_of(syntax, set) {
            Use::Ordered => return true,
            Use::HeldBy(name) if names.insert(name) => {
                let uses = syntax.words().filter(|word| word.text() == name);
                pending.extend(uses.map(|word| {
                    word.parent().filter(|_| word.field() == "attribute").unwrap_or(word)
                }));
            }
            Use::HeldBy(_) | Use::Unordered => {}
        }
    }
    false
}

enum Use<'a> {
    Unordered,
    HeldBy(&'a str),
    Ordered,
}

fn holder_of<'a>(syntax: &'a Syntax, set: Node<'a>) -> Use<'a> {
    let Some(parent) = set.parent() else { return Use::Unordered };
    let name = |node: Option<Node<'a>>| {
        let name = node
            .map(|node| node.child("attribute").unwrap_or(node))
            .filter(|name| name.kind() == "identifier");
        name.map_or(Use::Ordered, |name| Use::HeldBy(name.text()))
    };
    let is_method = |names: &[&str]| {
        parent.child("attribute").is_some_and(|method| names.contains(&method.text()))
    };
    match parent.kind() {
        "assignment" | "augmented_assignment" if set.field() == "right" => {
            name(parent.child("left"))
        }
        "attribute" if is_method(&["add", "remove", "discard", "clear", "update"]) => {
            Use::Unordered
        }
        "argument_list" => {
            let callee = parent.parent().and_then(Node::call).map_or("", |call| call.callee);
            let function = syntax
                .of_kind(&["function_definition"])
                .find(|node| node.child("name").is_some_and(|name| name.text() == callee));
            let position = parent.parts().position(|argument| argument == set).unwrap_or(0);
            let parameter =
                function.and_then(|node| node.child("parameters")?.parts().nth(position));
            if ["len", "sorted"].contains(&callee) { Use::Unordered } else { name(parameter) }
        }
        "assignment"
        | "augmented_assignment"
        | "comparison_operator"
        | "not_operator"
        | "if_statement"
        | "while_statement"
        | "global_statement"
        | "nonlocal_statement"
        | "parameters" => Use::Unordered,
        _ => Use::Ordered,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_set_that_may_be_seen_in_order_needs_fresh_processes() {
        for (code, is_ordered) in [
            ("a = {(1, 1)}\na.add(h)\nif h in a and len(a): pass", false),
            ("def f(n, seen):\n  seen.remove(n)\na = set()\nf(1, a)", false),
            ("def f(n, seen):\n  return seen.pop()\na = set()\nf(1, a)", true),
            ("x = list({'D', 'L'})[0]", true),
            ("a = set('DL')\nb = a\nfor c in b: pass", true),
            ("print('set()')  # {1, 2}", false),
        ] {
            assert_eq!(
                may_depend_on_hash_order(&Syntax::parse(CPYTHON.0.grammar, code.to_owned())),
                is_ordered,
                "{code}"
            );
        }
    }
}
