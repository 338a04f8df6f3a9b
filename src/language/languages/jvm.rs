//! What Java and Kotlin share: the JVM, its resident runner, and `java.io`.

use std::ffi::OsString;
use std::path::Path;

use crate::error::Result;
use crate::language::adapt::local_files::{OpenedFile, Opener, opened_by};
use crate::language::adapt::source::Source;
use crate::language::build::build_runner;
use crate::language::build::installation::with_linked_files;
use crate::language::build::toolchain::{Question, Tools};
use crate::language::definition::{Built, Executable, words};
use crate::language::syntax::Syntax;
use crate::oracle::phrase::phrase;
use crate::process::Launch;

const INSTALL: [&str; 3] = [
    "apt install default-jdk",
    "brew install --cask temurin",
    "winget install EclipseAdoptium.Temurin.21.JDK",
];
pub(super) const JAVAC: Tools = Tools {
    names: &["javac"],
    install: INSTALL,
    version_flag: "-version",
    locate: Some((java_home(&["-J-XshowSettings:properties", "-J-version"]), "/bin/javac")),
    other_files: |toolchain| {
        Ok(toolchain.home.as_deref().map(with_linked_files).unwrap_or_default())
    },
};
pub(super) const JAVA: Tools = Tools {
    names: &["java"],
    locate: Some((java_home(&["-XshowSettings:properties", "-version"]), "/bin/java")),
    ..JAVAC
};
pub(super) const OUT_OF_MEMORY: &str = "OutOfMemoryError: Java heap";

/// Code whose effects would outlive its case, or differ, under another class loader.
const NOT_RESIDENT: &[&str] = &[
    "Runtime",
    "reflect",
    "forName",
    "setAccessible",
    "setProperty",
    "setProperties",
    "clearProperty",
    "getProperties",
    "setDefault",
    "setDefaultUncaughtExceptionHandler",
    "ProcessBuilder",
    "ProcessHandle",
    "SecurityManager",
    "ForkJoinPool",
    "parallel",
    "parallelStream",
];

const fn java_home(arguments: &'static [&'static str]) -> Question {
    Question { arguments, is_answered_on_stderr: true, pattern: r"java\.home = (.+)" }
}

/// `flags` come before the class path.
pub(super) fn java(built: &Built<'_>, flags: &[OsString]) -> Result<Launch> {
    // Resident memory decides the verdict: the heap starts small, and must not be the tighter limit.
    let heap = (2 * built.megabytes).max(32);
    let judges = format!(
        "-Xss512m -Xms16m -Xmx{heap}m -Dfile.encoding=UTF-8 -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=1 -DBOJ=1"
    );
    Ok(built.toolchain.companion(&JAVA)?.launch().then(words(&judges)).then(flags))
}

pub(super) fn resident(
    built: &Built<'_>,
    flags: &[OsString],
    classes: &Path,
    entry: &str,
) -> Result<Option<Executable>> {
    const RUNNER: &str = "SnakeOracleRunner";
    let Ok(javac) = built.toolchain.companion(&JAVAC) else {
        return Ok(None);
    };
    let source = Source::unparsed(
        &format!("{RUNNER}.java"),
        include_str!("runners/SnakeOracleRunner.java"),
        built.source,
    );
    let recipe = javac.launch().then(["-d", ".", &source.file_name]).into();
    let Some(folder) = build_runner(&recipe, &javac, &source, built.confinement)? else {
        return Ok(None);
    };
    let launch =
        java(built, flags)?.then(words("-XX:TieredStopAtLevel=1 -cp")).then([folder.path()]);
    Ok(Some(Executable {
        launch: launch.then([RUNNER]).then([classes]).then([entry]),
        folder: Some(folder),
    }))
}

pub(super) fn can_be_resident(syntax: &Syntax) -> bool {
    // A runner's exit unwinds the stack, and can silence only the standard streams while it does.
    let writes_after_exit = syntax.mentions(&["exit", "exitProcess"])
        && (syntax.mentions(&["FileDescriptor"])
            || opened_files(syntax).iter().any(|file| file.is_written));
    !syntax.mentions(NOT_RESIDENT) && !writes_after_exit
}

/// The order of these changes from one JVM to the next.
pub(super) fn varies_by_process(syntax: &Syntax) -> bool {
    syntax.calls().any(|call| call.is("Set.of") || call.is("Map.of"))
}

pub(super) fn opened_files(syntax: &Syntax) -> Vec<OpenedFile<'_>> {
    use Opener::{Names, Reads, Writes, WritesIfNamed};
    opened_by(
        syntax,
        &[
            ("FileInputStream", Reads),
            ("FileReader", Reads),
            ("FileOutputStream", Writes),
            ("FileWriter", Writes),
            ("PrintWriter", WritesIfNamed),
            ("PrintStream", WritesIfNamed),
            ("printWriter", Writes),
            ("bufferedWriter", Writes),
            ("Files.write", Writes),
            ("writeString", Writes),
            ("newBufferedWriter", Writes),
            ("writeText", Writes),
            ("File", Names),
            ("Paths.get", Names),
            ("Path.of", Names),
        ],
    )
}

/// Warns of a package, and returns it.
pub(super) fn package(source: Source) -> (Source, Option<String>) {
    let declaration = source.syntax.of_kind(&["package_declaration", "package_header"]).next();
    let Some(package) = declaration
        .and_then(|node| node.parts().last())
        .map(|name| name.text().replace(char::is_whitespace, ""))
    else {
        return (source, None);
    };
    let message = phrase!(
        "the file is in package {package}; a judge needs that line removed",
        "package {package} 선언이 있습니다. 채점 서버에 낼 때는 그 줄을 지워야 합니다"
    );
    (source.warned("package", message), Some(package))
}
