//! Go.

use std::fs;

use crate::error::Result;
use crate::language::adapt::local_files::{OpenedFile, Opener, opened_by};
use crate::language::adapt::source::Source;
use crate::language::build::toolchain::{Question, Toolchain, Tools};
use crate::language::build::{Recipe, cache, executable};
use crate::language::definition::{Language, Profile};
use crate::language::syntax::Syntax;
use crate::oracle::phrase::phrase;
use crate::process::Access;

pub(super) struct Go;

impl Language for Go {
    fn profile(&self) -> &Profile {
        &Profile {
            name: "go",
            extensions: &["go"],
            aliases: &["golang"],
            tools: Tools {
                names: &["go"],
                install: ["apt install golang-go", "brew install go", "winget install GoLang.Go"],
                version_flag: "version",
                locate: Some((const { Question::plain(&["env", "GOROOT"]) }, "/bin/go")),
                other_files: |toolchain| Ok(Vec::from_iter(toolchain.home.clone())),
            },
            grammar: || tree_sitter_go::LANGUAGE.into(),
            seconds: 3,
            megabytes: 640,
            trivial_program: "package main\nimport \"fmt\"\nfunc main() { fmt.Println(2) }\n",
        }
    }

    fn adapt(&self, source: Source, _extension: &str) -> Source {
        let clause = source.syntax.of_kind(&["package_clause"]).next();
        let package =
            clause.and_then(|clause| clause.parts().next()).filter(|name| name.text() != "main");
        let adapted = package.and_then(|package| {
            let name = package.text();
            source.adapted(vec![(package.span(), "main".to_owned())], "package", |_| {
                phrase!(
                    "the package is {name}; a judge needs main",
                    "패키지가 {name}입니다. 채점 서버에서는 main이어야 합니다"
                )
            })
        });
        adapted.unwrap_or(source)
    }

    fn recipe(&self, source: &Source, toolchain: &Toolchain) -> Result<Recipe> {
        let mut launch = toolchain
            .launch()
            .then(["build", "-o", &executable()])
            .then(source.file_names(&["go"]))
            .with_variables(&[("CGO_ENABLED", "0"), ("GOTOOLCHAIN", "local")]);
        // Without a cache, each build compiles the standard library. It is safe to share: its entries
        // are named by their contents, and without cgo a source cannot make the compiler open one.
        if let Some(folder) = cache::root().map(|root| root.join("go-v1"))
            && fs::create_dir_all(&folder).is_ok()
        {
            launch.environment.push(("GOCACHE".into(), folder.clone().into()));
            launch.grants.push(Access::Write.to(folder));
        }
        Ok(Recipe { blames_source: Some("main is undeclared"), ..launch.into() })
    }

    fn opened_files<'a>(&self, syntax: &'a Syntax) -> Vec<OpenedFile<'a>> {
        use Opener::{Reads, Writes};
        opened_by(
            syntax,
            &[
                ("os.Open", Reads),
                ("ReadFile", Reads),
                ("os.Create", Writes),
                ("WriteFile", Writes),
            ],
        )
    }
}
