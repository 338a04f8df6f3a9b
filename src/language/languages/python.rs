//! Python, under CPython or PyPy.

use std::ops::Range;
use std::path::PathBuf;

use super::dialects;
use crate::error::Result;
use crate::input::files::decode::Encoding;
use crate::language::adapt::local_files::{OpenedFile, Opener, opened_by};
use crate::language::adapt::source::Source;
use crate::language::build::Recipe;
use crate::language::build::toolchain::{Question, Toolchain, Tools};
use crate::language::definition::{Built, Check, Executable, Language, Profile, words};
use crate::language::syntax::dialect::Dialect;
use crate::language::syntax::{Node, Syntax};
use crate::oracle::pattern::pattern;
use crate::run::process::{Launch, SYSTEM, StartupModule, System};

/// Modules and their members whose effects would outlive a case, or differ, in a forked copy.
const NOT_RESIDENT: &[&str] = &[
    "subprocess",
    "multiprocessing",
    "concurrent",
    "ctypes",
    "signal",
    "resource",
    "inspect",
    "_getframe",
    "importlib",
    "fork",
    "system",
    "popen",
    "setsid",
    "kill",
    "getppid",
    "modules",
];

/// Modules in which one case leaves nothing for the next, but for what the runner puts back.
const STATELESS_MODULES: &str = "__future__ array bisect collections copy dataclasses enum functools heapq io \
    itertools math operator pprint queue re string sys time typing";

pub(super) struct Python(Profile);

const fn profile(
    name: &'static str,
    names: &'static [&'static str],
    install: [&'static str; 3],
    megabytes: u64,
) -> Profile {
    let locate = (
        Question::plain(&["-c", "import sys; sys.stdout.buffer.write(sys.executable.encode())"]),
        "",
    );
    Profile {
        name,
        extensions: &["py"],
        aliases: names,
        tools: Tools {
            names,
            install,
            version_flag: "--version",
            locate: Some(locate),
            other_files,
        },
        grammar: || tree_sitter_python::LANGUAGE.into(),
        seconds: 5,
        megabytes,
        trivial_program: "print(2)\n",
    }
}

/// The standard library, a virtual environment's settings, and the installed packages.
fn other_files(toolchain: &Toolchain) -> Result<Vec<PathBuf>> {
    const SCRIPT: &str = "import os, site, sys
print(os.path.dirname(os.__file__), sys.prefix + '/pyvenv.cfg', site.getusersitepackages(), *site.getsitepackages(), sep='\\n')";
    let answers = Question::plain(&["-c", SCRIPT]).put_to(&toolchain.tool)?;
    Ok(answers.into_iter().flatten().map(PathBuf::from).collect())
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
    toolchain.launch().then(words("-W ignore")).with_variables(&[("PYTHONUTF8", "1")])
}

fn compiling(interpreter: Launch, source: &Source) -> Recipe {
    // Without the site's settings, nothing of the system's own can fail here.
    let launch = interpreter.then(words("-I -S -m py_compile")).then([&source.file_name]);
    Recipe { blames_source: Some("Sorry: |SyntaxError"), ..launch.into() }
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
        Ok(compiling(interpreter(toolchain), source))
    }

    fn checked_recipe(
        &self,
        source: &Source,
        toolchain: &Toolchain,
        check: Check,
    ) -> Option<Recipe> {
        let warning = interpreter(toolchain).then(["-W", "always::SyntaxWarning"]);
        (check == Check::Warnings).then(|| compiling(warning, source))
    }

    fn launch(&self, built: &Built<'_>) -> Result<Option<Launch>> {
        Ok(Some(interpreter(built.toolchain).then([built.folder.join(&built.source.file_name)])))
    }

    fn supported(&self, launch: Launch, code: &[&[u8]], is_confined: bool) -> Launch {
        if SYSTEM != System::Linux {
            return launch;
        }
        let mut text = include_str!("runners/sitecustomize.py").to_owned();
        let starts_workers = pattern(r"\b(multiprocessing|ProcessPoolExecutor)\b");
        let mut texts = code.iter().map(|bytes| String::from_utf8_lossy(bytes));
        if is_confined && texts.any(|text| starts_workers.is_match(&text)) {
            text += include_str!("runners/scratch_locks.py");
        }
        let module = StartupModule { search_path: "PYTHONPATH", name: "sitecustomize.py", text };
        Launch { startup_module: Some(module), ..launch }
    }

    fn can_be_resident(&self, source: &Source) -> bool {
        // A variable of the program's own may have one of those names.
        let is_the_librarys =
            |word: Node<'_>| word.field() == "attribute" || word.parent_kind() == "dotted_name";
        let mut words = source.syntax.words();
        !source.syntax.mentions(&["__import__", "__del__"])
            && !words.any(|word| NOT_RESIDENT.contains(&word.text()) && is_the_librarys(word))
    }

    /// The order of a set of strings depends on a seed that each interpreter draws.
    fn varies_by_process(&self, syntax: &Syntax) -> bool {
        let mut sets = syntax.nodes().filter(|&node| makes_a_set(node));
        syntax.mentions(&["hash"]) || sets.any(|set| may_show_its_order(set, syntax))
    }

    fn resident(&self, built: &Built<'_>) -> Result<Option<Executable>> {
        Executable::from_script("runner.py", include_str!("runners/runner.py"), |script| {
            interpreter(built.toolchain).then([script, built.folder.join(&built.source.file_name)])
        })
    }

    fn has_a_shortcut(&self, source: &Source) -> bool {
        let is_stateless = |import: Node<'_>| {
            let named =
                import.child("module_name").map_or_else(|| import.parts().collect(), |it| vec![it]);
            let mut modules = named.into_iter().map(|it| it.child("name").unwrap_or(it).text());
            modules.all(|module| STATELESS_MODULES.split(' ').any(|known| known == module))
        };
        let mut imports = source.syntax.of_kind(&["import_statement", "import_from_statement"]);
        imports.all(is_stateless)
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

    fn runs_by_itself(&self, syntax: &Syntax) -> bool {
        self.is_program(syntax)
            && syntax.top_level_calls().any(|call| !call.is("setrecursionlimit"))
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

fn makes_a_set(node: Node<'_>) -> bool {
    const TYPES: [&str; 2] = ["set", "frozenset"];
    let is_a_view = |part: Node<'_>| part.call().is_some_and(|it| it.is("keys") || it.is("items"));
    match node.kind() {
        "set" | "set_comprehension" => true,
        "call" => node.call().is_some_and(|call| TYPES.contains(&call.name())),
        // The type may be handed on, as in `defaultdict(set)`.
        "identifier" => TYPES.contains(&node.text()) && node.field() != "function",
        "binary_operator" => node.parts().any(is_a_view),
        _ => false,
    }
}

/// Whether the program does more with a set than to give it a name, change it and ask for a member.
fn may_show_its_order(set: Node<'_>, syntax: &Syntax) -> bool {
    let name =
        set.parent().filter(|parent| parent.kind() == "assignment").and_then(|it| it.child("left"));
    match name {
        Some(name) if name.kind() == "identifier" => {
            let mut uses = syntax.words().filter(|word| word.text() == name.text());
            uses.any(|word| !ignores_order(word))
        }
        _ => !ignores_order(set),
    }
}

fn ignores_order(set: Node<'_>) -> bool {
    let Some(parent) = set.parent() else { return false };
    match parent.kind() {
        "comparison_operator" | "global_statement" => true,
        "assignment" => set.field() == "left",
        "attribute" => parent
            .child("attribute")
            .is_some_and(|method| ["add", "remove", "discard", "clear"].contains(&method.text())),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_set_whose_order_may_show_makes_a_program_vary() {
        let varies = |code: &str| {
            CPYTHON.varies_by_process(&Syntax::parse(CPYTHON.profile().grammar, code.to_owned()))
        };
        assert!(!varies("a = set()\na.add(x)\nif x not in a or c in {'L'}: a.remove(x)"));
        for code in [
            "for c in {'L', 'D'}: pass",
            "a = set(b)\nf(a)",
            "a = {'L'}\nb = a",
            "a = {1}\na.pop()",
            "a = defaultdict(set)",
            "first, *_ = ways.keys() - ['U']",
        ] {
            assert!(varies(code), "{code}");
        }
    }

    #[test]
    fn cases_share_a_process_only_if_no_module_could_remember_one() {
        let shares =
            |code| CPYTHON.has_a_shortcut(&Source::new(CPYTHON.0.grammar, "main.py", code));
        assert!(shares("import sys, math as m\nfrom collections import deque"));
        assert!(!["import sys, helper", "from threading import Thread"].into_iter().any(shares));
    }

    #[test]
    fn only_what_a_fork_cannot_isolate_costs_the_resident_runner() {
        for (code, is_resident) in [
            ("apples, turns = set(a), dict(b)", true),
            ("signal = hash(x); system = kill(signal)", true),
            ("import signal", false),
            ("import os\nos.fork()", false),
            ("from os import system", false),
            ("class A:\n    def __del__(self): print(1)", false),
        ] {
            assert_eq!(
                CPYTHON.can_be_resident(&Source::new(CPYTHON.0.grammar, "main.py", code)),
                is_resident,
                "{code}"
            );
        }
    }
}
