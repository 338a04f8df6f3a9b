//! The languages, with the judge's settings. A language is one entry.
//!
//! In a command, `{tool}` is the compiler or interpreter, `{java}` the JVM that goes
//! with it, `{source}` the file's name, `{folder}` the build's folder, `{entry}` the
//! main class, `{heap}` the JVM's heap in MB and `{host}` the resident runner's folder.

use super::adapt;
use super::source::{Source, Syntax};

pub(crate) struct Language {
    pub name: &'static str,
    /// The first is the one that a copy gets.
    pub extensions: &'static [&'static str],
    /// Compilers or interpreters, in order of preference.
    pub(super) tools: &'static [&'static str],
    pub(super) install: &'static str,
    /// Arguments that make a version manager's shim print the real tool.
    pub(super) unshim: &'static [&'static str],
    pub(super) syntax: Syntax,
    pub(super) adapt: fn(&mut Source),
    pub(super) build: &'static str,
    pub(super) sanitized_build: Option<&'static str>,
    pub(super) run: &'static str,
    pub(super) host: Option<&'static HostRecipe>,
    /// Seconds and MB: the problem's 1 s and 128 MB after the judge's allowance.
    pub limits: (u64, u64),
}

pub(super) struct HostRecipe {
    pub file_name: &'static str,
    pub source: &'static str,
    /// A `javac` command, if the host must be compiled.
    pub build: Option<&'static str>,
    pub run: &'static str,
    /// A pattern for code whose effects would outlive its case, or differ in a host.
    pub unhostable: &'static str,
}

macro_rules! jvm {
    ($arguments:literal) => {
        // The heap starts small so that resident memory follows the program and not the machine.
        concat!(
            "{java} -Xss512m -Xms16m -Xmx{heap}m -Dfile.encoding=UTF-8 -XX:+UseSerialGC -XX:-UsePerfData ",
            "-DONLINE_JUDGE=1 -DBOJ=1 ",
            $arguments
        )
    };
}

/// The judge's build and the sanitized one, for C or C++.
macro_rules! cc {
    ($standard:literal, $flags:literal) => {
        concat!("{tool} {source} -o main -std=", $standard, " -w -lm -DONLINE_JUDGE -DBOJ ", $flags)
    };
    ($standard:literal, sanitized) => {
        cc!(
            $standard,
            "-g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
        )
    };
}

const PYTHON_HOST: HostRecipe = HostRecipe {
    file_name: "host.py",
    source: include_str!("hosts/host.py"),
    build: None,
    run: "{tool} -W ignore {host}/host.py {folder}/{source}",
    unhostable: r"\b(subprocess|multiprocessing|concurrent|ctypes|signal|resource|inspect|_getframe|__import__|importlib|__del__|fork|system|popen|setsid|kill|getppid|hash)\b|sys\.modules",
};

const NODE_HOST: HostRecipe = HostRecipe {
    file_name: "host.cjs",
    source: include_str!("hosts/host.cjs"),
    build: None,
    run: "{tool} --stack-size=65536 {host}/host.cjs {folder}/{source}",
    unhostable: r"\b(import|export|eval|instanceof|isArray|__proto__|getPrototypeOf|beforeExit|uncaughtException|closeSync|setInterval)\b|\.constructor\b|\bBuffer\.(prototype|\w+\s*=[^=])",
};

const JAVA_HOST: HostRecipe = HostRecipe {
    file_name: "SnakeOracleHost.java",
    source: include_str!("hosts/SnakeOracleHost.java"),
    build: Some("{tool} -d . {source}"),
    run: jvm!("-XX:TieredStopAtLevel=1 -cp {host} SnakeOracleHost {folder} {entry}"),
    unhostable: r"\b(Runtime|reflect|forName|setAccessible|(set|clear)Propert(y|ies)|getProperties|setDefault\w*|Process(Builder|Handle)|SecurityManager|ForkJoinPool|parallel\w*)\b",
};

const KOTLIN_HOST: HostRecipe = HostRecipe {
    run: jvm!("-XX:TieredStopAtLevel=1 -cp {host} SnakeOracleHost {folder}/main.jar {entry}"),
    ..JAVA_HOST
};

pub(super) const C: Language = Language {
    name: "c",
    extensions: &["c"],
    tools: &["gcc", "cc", "clang"],
    install: "apt install gcc",
    unshim: &[],
    syntax: Syntax::CLike,
    adapt: |_| {},
    build: cc!("gnu99", "-O2 -static"),
    sanitized_build: Some(cc!("gnu99", sanitized)),
    run: "{folder}/main",
    host: None,
    limits: (1, 128),
};

pub(super) const CPP: Language = Language {
    name: "cpp",
    extensions: &["cpp", "cc", "cxx", "c++"],
    tools: &["g++", "c++", "clang++"],
    install: "apt install g++",
    build: cc!("gnu++17", "-O2 -static"),
    sanitized_build: Some(cc!("gnu++17", sanitized)),
    ..C
};

const PYTHON: Language = Language {
    name: "python",
    extensions: &["py"],
    tools: &["python3", "python"],
    install: "apt install python3",
    unshim: &["-c", "import sys; print(sys.executable)"],
    syntax: Syntax::Python,
    adapt: adapt::python,
    build: "{tool} -W ignore -m py_compile {source}",
    sanitized_build: None,
    run: "{tool} -W ignore {folder}/{source}",
    host: Some(&PYTHON_HOST),
    limits: (5, 288),
};

const PYPY: Language = Language {
    name: "pypy",
    tools: &["pypy3", "pypy"],
    install: "apt install pypy3",
    limits: (5, 384),
    ..PYTHON
};

pub(super) const JAVA: Language = Language {
    name: "java",
    extensions: &["java"],
    tools: &["javac"],
    install: "apt install default-jdk",
    unshim: &[],
    syntax: Syntax::CLike,
    adapt: adapt::java,
    // Inline concatenation means the same, and spares each run a slow bootstrap.
    build: "{tool} -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -nowarn -proc:none -XDstringConcat=inline -cp . -d . {source}",
    sanitized_build: None,
    run: jvm!("-cp {folder} {entry}"),
    host: Some(&JAVA_HOST),
    limits: (3, 272),
};

const KOTLIN: Language = Language {
    name: "kotlin",
    extensions: &["kt"],
    tools: &["kotlinc", "kotlinc-jvm"],
    install: "conda install -c conda-forge kotlin",
    adapt: adapt::kotlin,
    build: "{tool} -nowarn -include-runtime -d main.jar {source}",
    run: jvm!("-jar {folder}/main.jar"),
    host: Some(&KOTLIN_HOST),
    ..JAVA
};

const JAVASCRIPT: Language = Language {
    name: "javascript",
    extensions: &["cjs", "js", "mjs"],
    tools: &["node", "nodejs"],
    install: "apt install nodejs",
    unshim: &["-p", "process.execPath"],
    syntax: Syntax::CLike,
    adapt: adapt::javascript,
    build: "{tool} --check {source}",
    sanitized_build: None,
    run: "{tool} --stack-size=65536 {folder}/{source}",
    host: Some(&NODE_HOST),
    limits: (5, 256),
};

const RUST: Language = Language {
    name: "rust",
    extensions: &["rs"],
    tools: &["rustc"],
    install: "rustup toolchain install stable",
    build: "{tool} --edition 2021 -O -A warnings -o main {source}",
    sanitized_build: None,
    limits: (1, 144),
    ..C
};

const GO: Language = Language {
    name: "go",
    extensions: &["go"],
    tools: &["go"],
    install: "apt install golang-go",
    adapt: adapt::go,
    build: "{tool} build -o main {source}",
    sanitized_build: None,
    limits: (3, 640),
    ..C
};

/// Where two share an extension, the first is the default.
pub(crate) const LANGUAGES: &[&Language] =
    &[&C, &CPP, &PYTHON, &PYPY, &JAVA, &KOTLIN, &JAVASCRIPT, &RUST, &GO];
