//! Rust.

use std::path::{Path, PathBuf};

use super::c;
use crate::error::Result;
use crate::language::adapt::local_files::{OpenedFile, Opener, opened_by};
use crate::language::adapt::source::Source;
use crate::language::build::toolchain::{Question, Toolchain, Tools};
use crate::language::build::{Recipe, executable};
use crate::language::definition::{Language, Profile, words};
use crate::language::syntax::Syntax;
use crate::process::{SYSTEM, System};

pub(super) struct Rust;

impl Language for Rust {
    fn profile(&self) -> &Profile {
        &Profile {
            name: "rust",
            extensions: &["rs"],
            aliases: &[],
            tools: Tools {
                names: &["rustc"],
                install: ["rustup toolchain install stable"; 3],
                version_flag: "--version",
                locate: Some((const { Question::plain(&["--print", "sysroot"]) }, "/bin/rustc")),
                other_files: |_| Ok(Vec::new()),
            },
            grammar: || tree_sitter_rust::LANGUAGE.into(),
            seconds: 1,
            megabytes: 144,
            trivial_program: "fn main() { println!(\"2\") }\n",
        }
    }

    fn recipe(&self, source: &Source, toolchain: &Toolchain) -> Result<Recipe> {
        // Windows sets the stack when it links. Each of its two linkers rejects the other's flag.
        const STACK: [&str; 2] =
            ["-Clink-arg=/STACK:536870912", "-Clink-arg=-Wl,--stack,536870912"];
        let stack = if SYSTEM == System::Windows { &STACK[..] } else { &[] };
        // It links with `cc`, where there is one.
        let linker = Toolchain::find(&c::TOOLS, Some(Path::new("cc")));
        let launch = toolchain
            .launch()
            .reading(linker.map(|linker| linker.files).unwrap_or_default())
            .then(words("--edition 2021 -O -A warnings -o"))
            .then([&executable(), &source.file_name]);
        Ok(Recipe {
            optional: &[
                (STACK[0], "cannot find /STACK|no such file.*/STACK"),
                (STACK[1], "unrecognized option"),
            ],
            ..launch.then(stack).into()
        })
    }

    fn opened_files<'a>(&self, syntax: &'a Syntax) -> Vec<OpenedFile<'a>> {
        use Opener::{Reads, Writes};
        opened_by(
            syntax,
            &[
                ("File::open", Reads),
                ("fs::read_to_string", Reads),
                ("fs::read", Reads),
                ("File::create", Writes),
                ("fs::write", Writes),
            ],
        )
    }

    fn imports(&self, syntax: &Syntax) -> Option<Vec<PathBuf>> {
        let names = syntax
            .of_kind(&["mod_item"])
            .filter(|item| item.child("body").is_none())
            .filter_map(|item| item.child("name"));
        Some(
            names
                .flat_map(|name| {
                    [".rs", "/mod.rs"].map(|ending| format!("{}{ending}", name.text()).into())
                })
                .collect(),
        )
    }
}
