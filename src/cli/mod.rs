//! The `snake-oracle` program: the only layer that prints.
//!
//! Not part of the stable API.

mod args;
mod console;
mod coverage;
mod crosscheck;
mod doctor;
mod export;
mod generate;
mod help;
mod inputs;
mod judging;
mod progress;
mod rules;
mod shrink;
mod solve;
mod status;
mod trace;
mod validate;
mod verify;

use std::process::ExitCode;

use args::{Cli, Command};
use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches};
use console::Console;
use status::Status;

use crate::error::{Error, Result};
use crate::language::build::precompiled;
use crate::oracle::divergence;
use crate::process::probe;
use crate::report::lang::Lang;

/// Runs the program on this process's arguments.
pub fn main() -> ExitCode {
    divergence::serve_if_asked();
    // The help and the errors of parsing need a language before there is a result of parsing.
    let console = Console::new(lang_of_arguments());
    // Neither cmd nor PowerShell expands wildcards.
    let matches = help::in_language(Cli::command(), console.lang)
        .try_get_matches_from(wild::args_os())
        .map_err(|error| help::with_suggestion(error, &Cli::command()));
    let cli = matches.and_then(|matches| Cli::from_arg_matches(&matches)).unwrap_or_else(|error| {
        // clap's own list of the commands would have the hidden ones in it.
        if error.kind() == ErrorKind::MissingSubcommand {
            console.note(help::in_language(Cli::command(), console.lang).render_help().ansi());
            std::process::exit(error.exit_code());
        }
        if error.use_stderr() && console.lang == Lang::Korean {
            // clap's errors are English.
            console.note("명령을 잘못 입력했습니다. 아래 설명이나 --help를 확인하세요.");
        }
        error.exit()
    });
    let console = cli.lang.map_or(console, Console::new);
    let status = run(cli.command, console).unwrap_or_else(|error| {
        console.complain(&error);
        Status::from(&error)
    });
    precompiled::make_later();
    ExitCode::from(status as u8)
}

fn run(command: Command, console: Console) -> Result<Status> {
    match command {
        Command::Verify(args) => verify::verify(&args, console),
        Command::Shrink(args) => shrink::shrink(&args, console),
        Command::Rules => rules::rules(console),
        Command::Solve(args) => solve::solve(&args, console),
        Command::Trace(args) => trace::trace(&args, console),
        Command::Validate(args) => validate::validate(&args, console),
        Command::Gen(args) => generate::generate(&args, console),
        Command::Export(args) => export::export(&args, console),
        Command::Coverage(args) => coverage::coverage(&args, console),
        Command::Crosscheck(args) => crosscheck::crosscheck(&args, console),
        Command::Doctor => doctor::doctor(console),
        Command::Precompile { arguments } => {
            precompiled::make(&arguments).map(|()| Status::AllIsWell).map_err(Error::system)
        }
        Command::TryCanaries { folder, port } => {
            console.print(probe::try_canaries(&folder, port)?).map(|()| Status::AllIsWell)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(
                shell,
                &mut help::in_language(Cli::command(), console.lang),
                "snake-oracle",
                &mut script,
            );
            console.write(&String::from_utf8_lossy(&script)).map(|()| Status::AllIsWell)
        }
    }
}

fn lang_of_arguments() -> Lang {
    let line: Vec<_> =
        std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let line = line.join("=");
    let is_named = |lang: &Lang| line.contains(&format!("--lang={}", lang.code()));
    [Lang::English, Lang::Korean].into_iter().find(is_named).unwrap_or_else(Lang::of_locale)
}
