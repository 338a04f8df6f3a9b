//! Python, under CPython or PyPy.

mod imports;
mod isolation;
mod set_order;

use std::ops::Range;
use std::path::PathBuf;

use isolation::{Isolation, isolation, libraries};

use super::dialects;
use crate::error::Result;
use crate::files::decode::Encoding;
use crate::language::adapt::local_files::{OpenedFile, Opener, opened_by};
use crate::language::adapt::source::Source;
use crate::language::build::Recipe;
use crate::language::build::toolchain::{Question, Toolchain, Tools};
use crate::language::definition::{Built, Check, Executable, Language, Profile, words};
use crate::language::syntax::Syntax;
use crate::language::syntax::dialect::Dialect;
use crate::oracle::pattern::pattern;
use crate::process::{Launch, SYSTEM, StartupModule, System};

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
    // `py_compile` would show neither the line nor the place of an indentation error.
    const SCRIPT: &str = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
    const REFUSALS: &str = "(Syntax|Indentation|Tab|Value|Recursion|Memory|UnicodeDecode)Error";
    // Without the site's settings, nothing of the system's own can fail here.
    let launch = interpreter.then(["-I", "-S", "-c", SCRIPT, &source.file_name]);
    Recipe { blames_source: Some(REFUSALS), ..launch.into() }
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
        let mut text = include_str!("../runners/sitecustomize.py").to_owned();
        let starts_workers = pattern(r"\b(multiprocessing|ProcessPoolExecutor)\b");
        let mut texts = code.iter().map(|bytes| String::from_utf8_lossy(bytes));
        if is_confined && texts.any(|text| starts_workers.is_match(&text)) {
            text += include_str!("../runners/scratch_locks.py");
        }
        let module = StartupModule { search_path: "PYTHONPATH", name: "sitecustomize.py", text };
        Launch { startup_module: Some(module), ..launch }
    }

    fn can_be_resident(&self, source: &Source) -> bool {
        isolation(source) != Isolation::Fresh
    }

    fn varies_by_process(&self, syntax: &Syntax) -> bool {
        syntax.mentions(&["hash"]) || set_order::may_show(syntax)
    }

    fn resident(&self, built: &Built<'_>) -> Result<Option<Executable>> {
        let Built { source, toolchain, folder, .. } = built;
        let mut launch =
            interpreter(toolchain).with_variables(&[("SNAKE_ORACLE_IMPORTS", &libraries(source))]);
        if self.has_a_shortcut(source) {
            launch = launch.with_variables(&[("SNAKE_ORACLE_SHARED", "1")]);
        }
        Executable::from_script("runner.py", include_str!("../runners/runner.py"), |script| {
            launch.then([script, folder.join(&source.file_name)])
        })
    }

    fn has_a_shortcut(&self, source: &Source) -> bool {
        isolation(source) == Isolation::Shared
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
        for import in imports::imports(syntax) {
            // What is imported from a module may be a module too.
            for member in [import.member, None] {
                let mut path = PathBuf::new();
                for part in import.module.split('.').chain(member).filter(|part| !part.is_empty()) {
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
