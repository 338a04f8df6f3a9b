//! How far apart the cases of a Python program must be kept, by the libraries that it uses.

use std::path::Path;

use super::imports::{IMPORTS, imports};
use crate::language::adapt::source::Source;
use crate::language::syntax::{Node, Syntax};

/// Modules and their members whose effects would outlive a case, or differ, in a forked copy.
const UNFIT_FOR_A_FORK: &str = "subprocess multiprocessing concurrent ctypes signal resource inspect \
    _getframe importlib fork system popen setsid kill getppid modules";

/// Modules whose functions remember nothing of a case, but for the members below.
const STATELESS_MODULES: &str = "abc array bisect collections copy dataclasses enum fractions functools \
    heapq io itertools math numpy operator pprint queue re string sys time types typing";
const STATEFUL_MEMBERS: &str = "addaudithook attrgetter methodcaller random register set_int_max_str_digits \
    set_printoptions seterr setprofile settrace";
/// With these, code reaches objects that it does not name, and the runner watches only named ones.
const REFLECTION: &str = "__builtins__ eval exec getattr globals type vars";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Isolation {
    /// Cases share a process, for as long as the runner sees no change to a library.
    Shared,
    Forked,
    /// No runner can play it.
    Fresh,
}

pub(super) fn isolation(source: &Source) -> Isolation {
    // A module of the program's own keeps its globals from one case to the next.
    let least = if source.companions.is_empty() { Isolation::Shared } else { Isolation::Forked };
    source.syntaxes().map(|syntax| isolation_of(&syntax)).fold(least, Isolation::max)
}

fn isolation_of(syntax: &Syntax) -> Isolation {
    let mut imports = imports(syntax);
    // Editors add imports by themselves, such as `from inspect import stack` for a list of that name.
    imports.retain(|import| import.name.is_none_or(|name| uses_outside_name(syntax, name)));
    let attributes = syntax.words().filter(|word| word.field() == "attribute").map(Node::text);
    let imported = imports.iter().flat_map(|it| it.module.split('.').chain(it.member));
    let members = Vec::from_iter(attributes.chain(imported));

    if syntax.mentions(&["__import__", "__del__"])
        || members.iter().any(|name| is_among(UNFIT_FOR_A_FORK, name))
    {
        return Isolation::Fresh;
    }
    let is_special =
        |name: &str| name.starts_with("__") && name.ends_with("__") && name != "__init__";
    let takes_all_names = imports.iter().any(|import| import.name.is_none());
    let is_stateful =
        |name| members.contains(&name) || takes_all_names && uses_outside_name(syntax, name);
    if imports.iter().any(|import| !is_among(STATELESS_MODULES, import.package()))
        || STATEFUL_MEMBERS.split(' ').any(is_stateful)
        || REFLECTION.split(' ').any(|name| uses_outside_name(syntax, name))
        || members.iter().any(|name| is_special(name))
    {
        return Isolation::Forked;
    }
    Isolation::Shared
}

fn is_among(list: &str, name: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}

/// What a runner loads before the first case, as its `load_libraries` takes it.
pub(super) fn libraries(source: &Source) -> String {
    let is_own = |package: &str| {
        let paths = source.companions.iter().map(|(path, _)| path.as_path());
        let mut paths = paths.chain([Path::new(&source.file_name)]);
        package.is_empty() || paths.any(|path| path.with_extension("").starts_with(package))
    };
    let mut words = Vec::new();
    for syntax in source.syntaxes() {
        for import in imports(&syntax).iter().filter(|import| !is_own(import.package())) {
            // A submodule becomes a member of its package, which must not happen unless the line runs.
            words.push(if import.always_runs {
                format!("{}:{}", import.module, import.member.unwrap_or_default())
            } else {
                format!("{}:", import.package())
            });
        }
    }
    words.join(" ")
}

/// Whether the code uses `name`, and gives it no meaning of its own.
fn uses_outside_name(syntax: &Syntax, name: &str) -> bool {
    let is_a_variable = |word: &Node<'_>| {
        word.field() != "attribute"
            && !(word.parent_kind() == "keyword_argument" && word.field() == "name")
            && !word.ancestors().any(|above| IMPORTS.contains(&above.kind()))
    };
    let uses =
        Vec::from_iter(syntax.words().filter(|word| word.text() == name).filter(is_a_variable));
    !uses.is_empty() && !uses.iter().any(|&word| is_bound_afresh(word, &uses))
}

/// Whether `word` is given a value that does not come from one of the other `uses` of its name.
fn is_bound_afresh(word: Node<'_>, uses: &[Node<'_>]) -> bool {
    let is_in_a_pattern = ["pattern_list", "tuple_pattern"].contains(&word.parent_kind());
    let target = match word.parent() {
        Some(pattern) if is_in_a_pattern => pattern,
        _ => word,
    };
    let Some(binding) = target.parent() else { return false };
    match (binding.kind(), target.field()) {
        ("assignment" | "for_statement" | "for_in_clause", "left") => {
            binding.child("right").is_some_and(|value| !uses.iter().any(|&it| value.contains(it)))
        }
        ("function_definition" | "class_definition", "name") | ("parameters", _) => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(code: &str) -> Source {
        Source::new(|| tree_sitter_python::LANGUAGE.into(), "main.py", code)
    }

    fn assert_isolation(expected: Isolation, programs: &[&str]) {
        for code in programs {
            assert_eq!(isolation(&source(code)), expected, "{code}");
        }
    }

    #[test]
    fn ordinary_code_shares_a_process_whatever_it_imports_and_does_not_use() {
        assert_isolation(
            Isolation::Shared,
            &[
                "import sys, math as m\nfrom collections import *\nsys.stdin.read(m.inf)",
                "import asyncio, os.path, signal\nprint(path)",
                "from inspect import stack\nstack = []\nstack.append(1)",
                "signal = hash(x); system = kill(signal)",
                "second, type = input().split()\nprint(type)",
                "class A(B):\n    def __init__(self): super().__init__(); self.__x = 1",
                "from queue import Queue\nq = Queue()\nq.empty()",
            ],
        );
    }

    #[test]
    fn code_that_could_leave_state_unseen_gets_a_fork_for_each_case() {
        assert_isolation(
            Isolation::Forked,
            &[
                "import random\nrandom.seed(1)",
                "import decimal as d\nd = d.getcontext()",
                "from threading import *",
                "import sys\nsys.settrace(f)",
                "from sys import settrace as s\ns(f)",
                "from sys import *\nsettrace(f)",
                "import numpy\nnumpy.random.seed(1)",
                "type(a).seen = 1",
                "a.__class__.seen = 1",
                "exec(text)",
            ],
        );
    }

    #[test]
    fn only_what_a_fork_cannot_isolate_costs_the_resident_runner() {
        assert_isolation(
            Isolation::Fresh,
            &[
                "import signal\nsignal.alarm(1)",
                "import os\nos.fork()",
                "from os import system\nsystem('cls')",
                "class A:\n    def __del__(self): print(1)",
            ],
        );
    }

    #[test]
    fn libraries_are_loaded_ahead_but_not_the_programs_own_modules() {
        let code =
            "import a.b as c, helper\nfrom d import e, f\nfrom g import *\ndef h(): import i.j";
        let companions = vec![("helper.py".into(), b"import k\nfrom . import l".as_slice().into())];
        let program = Source { companions, ..source(code) };
        assert_eq!(libraries(&program), "a.b: d:e d:f g: i: k:");
        assert_eq!(isolation(&program), Isolation::Forked);
    }
}
