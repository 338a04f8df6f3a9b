//! Kotlin, on the JVM.

use std::ffi::OsString;
use std::path::PathBuf;

use super::jvm;
use crate::error::Result;
use crate::files::archive::read_entry;
use crate::files::decode::Encoding;
use crate::language::adapt::local_files::OpenedFile;
use crate::language::adapt::source::Source;
use crate::language::build::Recipe;
use crate::language::build::toolchain::{Toolchain, Tools};
use crate::language::definition::{Built, Executable, Language, Profile, words};
use crate::language::syntax::Syntax;
use crate::process::Launch;

const JAR: &str = "main.jar";

pub(super) struct Kotlin;

/// The compiler's own copy of the standard library.
fn library(toolchain: &Toolchain) -> Option<PathBuf> {
    let places = ["../lib", "../libexec/lib", "../libexec/kotlin/lib"]
        .map(|folder| toolchain.folder().join(folder).join("kotlin-stdlib.jar"));
    places.into_iter().find(|library| library.is_file())
}

/// The flag that gives a JVM that library. That spares packing
/// it into each jar, and on the boot path its classes are not verified at each start.
fn library_flag(toolchain: &Toolchain) -> Option<OsString> {
    Some(OsString::from_iter(["-Xbootclasspath/a:".as_ref(), library(toolchain)?.as_os_str()]))
}

/// The class that the jar's manifest names.
fn entry(built: &Built<'_>) -> Option<String> {
    let manifest = read_entry(&built.folder.join(JAR), "META-INF/MANIFEST.MF")?;
    // A long line goes on in the next, which then starts with a space.
    let manifest = manifest.replace("\r\n ", "");
    manifest.lines().find_map(|line| Some(line.strip_prefix("Main-Class: ")?.to_owned()))
}

impl Language for Kotlin {
    fn profile(&self) -> &Profile {
        &Profile {
            name: "kotlin",
            extensions: &["kt"],
            aliases: &[],
            tools: Tools {
                names: &["kotlinc", "kotlinc-jvm"],
                install: [
                    "conda install -c conda-forge kotlin",
                    "brew install kotlin",
                    "scoop install kotlin",
                ],
                version_flag: "-version",
                locate: None,
                other_files: |toolchain| {
                    Ok(library(toolchain)
                        .into_iter()
                        .flat_map(|jar| {
                            [jar.with_file_name(""), jar.with_file_name("../build.txt")]
                        })
                        .collect())
                },
            },
            grammar: || tree_sitter_kotlin_ng::LANGUAGE.into(),
            seconds: 3,
            megabytes: 272,
            trivial_program: "fun main() { println(2) }\n",
        }
    }

    fn takes(&self, encoding: Encoding, _source: &Source) -> bool {
        encoding != Encoding::Utf16
    }

    /// The jar names its own main class, so a package needs only the warning.
    fn adapt(&self, source: Source, _extension: &str) -> Source {
        jvm::package(source).0
    }

    fn recipe(&self, source: &Source, toolchain: &Toolchain) -> Result<Recipe> {
        // Plain classes mean the same as `invokedynamic`, and spare each run a slow bootstrap.
        let flags = "-nowarn -Xlambdas=class -Xsam-conversions=class -Xstring-concat=inline -d";
        let runtime = library_flag(toolchain).is_none().then_some("-include-runtime");
        let java = toolchain.companion(&jvm::JAVA)?;
        let mut launch = toolchain
            .launch()
            .reading(&java.files)
            .then(words(flags))
            .then([JAR])
            .then(runtime)
            .then(source.file_names(&["kt"]));
        launch.environment.push(("JAVACMD".into(), java.tool.into()));
        // To colour its errors it unpacks a library into /tmp, which confinement denies.
        let options = "-Xmx1g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Dkotlin.colors.enabled=false";
        Ok(launch.with_variables(&[("JAVA_OPTS", options)]).into())
    }

    fn launch(&self, built: &Built<'_>) -> Result<Option<Launch>> {
        let java = jvm::java(built, library_flag(built.toolchain).as_slice())?;
        Ok(entry(built).map(|_| java.then(["-jar"]).then([built.folder.join(JAR)])))
    }

    fn can_be_resident(&self, source: &Source) -> bool {
        jvm::can_be_resident(&source.syntax)
    }

    fn varies_by_process(&self, syntax: &Syntax) -> bool {
        jvm::varies_by_process(syntax)
    }

    fn resident(&self, built: &Built<'_>) -> Result<Option<Executable>> {
        let (flag, jar) = (library_flag(built.toolchain), built.folder.join(JAR));
        entry(built).map_or(Ok(None), |entry| jvm::resident(built, flag.as_slice(), &jar, &entry))
    }

    fn opened_files<'a>(&self, syntax: &'a Syntax) -> Vec<OpenedFile<'a>> {
        jvm::opened_files(syntax)
    }

    fn out_of_memory_message(&self) -> Option<&'static str> {
        Some(jvm::OUT_OF_MEMORY)
    }
}
