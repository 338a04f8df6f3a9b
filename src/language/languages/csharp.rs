//! C#, with the .NET SDK. Its compiler is called directly, so there is no project and nothing to restore.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files::decode::Encoding;
use crate::language::adapt::local_files::{OpenedFile, Opener, opened_by};
use crate::language::adapt::source::Source;
use crate::language::build::toolchain::{Toolchain, Tools};
use crate::language::build::{Recipe, build_runner};
use crate::language::definition::{Built, Executable, Language, Profile, words};
use crate::language::syntax::Syntax;
use crate::oracle::phrase::phrase;
use crate::process::Launch;

const ASSEMBLY: &str = "main.dll";
/// What a new console project imports by itself.
const IMPLICIT_USINGS: [&str; 6] =
    ["", ".Collections.Generic", ".IO", ".Linq", ".Threading", ".Threading.Tasks"];
/// Code whose effects would outlive its case, or differ, in another load context.
const NOT_RESIDENT: &[&str] = &[
    "Environment",
    "AppDomain",
    "Reflection",
    "Process",
    "Thread",
    "Task",
    "async",
    "GetHashCode",
    "DllImport",
];

pub(super) struct CSharp;

/// The entry of `folder` that has the highest version for its name.
fn newest(folder: &Path) -> Option<PathBuf> {
    let version = |path: &PathBuf| -> Vec<u32> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect()
    };
    fs::read_dir(folder)
        .ok()?
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.is_dir())
        .max_by_key(version)
}

fn dotnet(toolchain: &Toolchain) -> Launch {
    // Diagnostics open pipes outside the scratch folder, and the double mapping of code trips the limit on files.
    toolchain.launch().with_variables(&[
        ("DOTNET_EnableDiagnostics", "0"),
        ("DOTNET_EnableWriteXorExecute", "0"),
        ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    ])
}

impl Language for CSharp {
    fn profile(&self) -> &Profile {
        &Profile {
            name: "csharp",
            extensions: &["cs"],
            aliases: &["c#"],
            tools: Tools {
                names: &["dotnet"],
                install: [
                    "conda install -c conda-forge dotnet-sdk",
                    "brew install --cask dotnet-sdk",
                    "winget install Microsoft.DotNet.SDK.10",
                ],
                version_flag: "--list-sdks",
                locate: None,
                other_files: |toolchain| {
                    Ok(["host", "shared", "sdk", "packs"]
                        .map(|part| toolchain.folder().join(part))
                        .into())
                },
            },
            grammar: || tree_sitter_c_sharp::LANGUAGE.into(),
            seconds: 3,
            megabytes: 272,
            trivial_program: "System.Console.WriteLine(2);\n",
        }
    }

    fn takes(&self, _encoding: Encoding, _source: &Source) -> bool {
        true
    }

    fn takes_any_space(&self) -> bool {
        true
    }

    fn recipe(&self, source: &Source, toolchain: &Toolchain) -> Result<Recipe> {
        let root = toolchain.folder();
        let compiler = newest(&root.join("sdk")).map(|sdk| sdk.join("Roslyn/bincore/csc.dll"));
        let libraries = newest(&root.join("packs/Microsoft.NETCore.App.Ref"))
            .and_then(|pack| newest(&pack.join("ref")));
        let (compiler, libraries) = compiler.zip(libraries).ok_or_else(|| {
            let (root, install) = (root.display(), self.profile().tools.install_hint());
            Error::Unable(phrase!(
                "{root} holds no .NET SDK; install one (for example: {install})",
                "{root}에 .NET SDK가 없습니다. 설치하세요(예: {install})"
            ))
        })?;
        let mut references: Vec<_> = fs::read_dir(&libraries)
            .map_err(Error::system)?
            .flatten()
            .map(|entry| entry.path())
            .collect();
        references.retain(|path| path.extension().is_some_and(|extension| extension == "dll"));
        references.sort();
        let version =
            libraries.file_name().unwrap_or_default().to_string_lossy().replace("net", "");
        let runtime = format!(
            r#"{{"runtimeOptions": {{"framework": {{"name": "Microsoft.NETCore.App", "version": "{version}.0"}}, "rollForward": "Major"}}}}"#
        );

        let flags = format!(
            "-nologo -warn:0 -optimize -unsafe -debug:embedded -define:ONLINE_JUDGE,BOJ -out:{ASSEMBLY} @references.rsp usings.g.cs"
        );
        let mut launch =
            dotnet(toolchain).then([compiler]).then(words(&flags)).then(source.file_names(&["cs"]));
        launch.files = vec![
            (
                "references.rsp".into(),
                references.iter().map(|path| format!("-r:\"{}\"\n", path.display())).collect(),
            ),
            (
                "usings.g.cs".into(),
                IMPLICIT_USINGS.map(|name| format!("global using System{name};\n")).concat(),
            ),
            ("main.runtimeconfig.json".into(), runtime),
        ];
        Ok(Recipe { blames_source: Some("CS5001"), ..launch.into() })
    }

    fn launch(&self, built: &Built<'_>) -> Result<Option<Launch>> {
        Ok(Some(dotnet(built.toolchain).then([built.folder.join(ASSEMBLY)])))
    }

    fn can_be_resident(&self, source: &Source) -> bool {
        !source.syntax.mentions(NOT_RESIDENT)
    }

    fn resident(&self, built: &Built<'_>) -> Result<Option<Executable>> {
        let source = Source::unparsed("Runner.cs", include_str!("runners/Runner.cs"), built.source);
        let folder = build_runner(
            &self.recipe(&source, built.toolchain)?,
            built.toolchain,
            &source,
            built.confinement,
        )?;
        Ok(folder.map(|folder| {
            let launch = dotnet(built.toolchain)
                .then([folder.path(), built.folder].map(|folder| folder.join(ASSEMBLY)));
            Executable { launch, folder: Some(folder) }
        }))
    }

    fn opened_files<'a>(&self, syntax: &'a Syntax) -> Vec<OpenedFile<'a>> {
        use Opener::{Reads, ReadsIfNamed, Writes, WritesIfNamed};
        opened_by(
            syntax,
            &[
                ("StreamReader", ReadsIfNamed),
                ("File.OpenText", Reads),
                ("File.OpenRead", Reads),
                ("File.ReadAllText", Reads),
                ("File.ReadAllLines", Reads),
                ("File.ReadLines", Reads),
                ("StreamWriter", WritesIfNamed),
                ("File.CreateText", Writes),
                ("File.WriteAllText", Writes),
            ],
        )
    }

    fn is_program(&self, syntax: &Syntax) -> bool {
        syntax.mentions(&["Main"]) || syntax.of_kind(&["global_statement"]).next().is_some()
    }

    fn out_of_memory_message(&self) -> Option<&'static str> {
        Some("OutOfMemoryException")
    }
}
