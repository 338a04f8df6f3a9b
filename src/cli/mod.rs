//! The `snake-oracle` program: the only layer that prints.
//!
//! Not part of the stable API.

mod args;
mod cases;
mod console;
mod crosscheck;
mod generate;
mod repros;
mod session;
mod verify;

use std::process::ExitCode;

use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use console::Console;

use crate::error::{Error, Result};
use crate::phrase::Lang;

/// The exit status. Where several apply, the highest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    AllIsWell = 0,
    FaultFound = 1,
    BadUsage = 2,
    Unable = 3,
    Interrupted = 130,
}

impl From<&Error> for Status {
    fn from(error: &Error) -> Self {
        match error {
            Error::Usage(_) | Error::Parse { .. } => Self::BadUsage,
            Error::Unable(_) | Error::OutputClosed => Self::Unable,
            Error::Interrupted => Self::Interrupted,
        }
    }
}

/// Runs the program on this process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| {
        if error.use_stderr() && lang_of_rejected_arguments() == Lang::Korean {
            // clap speaks only English.
            Console { lang: Lang::Korean }
                .note("명령을 잘못 입력했습니다. 아래 설명이나 --help를 확인하세요.");
        }
        error.exit()
    });
    let console = Console { lang: cli.lang.unwrap_or_else(lang_of_locale) };
    let status = run(cli.command, console).unwrap_or_else(|error| {
        console.complain(&error);
        Status::from(&error)
    });
    ExitCode::from(status as u8)
}

fn run(command: Command, console: Console) -> Result<Status> {
    match command {
        Command::Verify(args) => verify::verify(&args, console),
        Command::Shrink(args) => verify::shrink(&args, console),
        Command::Solve(args) => cases::solve(&args, console),
        Command::Trace(args) => cases::trace(&args, console),
        Command::Validate(args) => cases::validate(&args, console),
        Command::Gen(args) => generate::generate(&args, console),
        Command::Export(args) => generate::export(&args, console),
        Command::Coverage(args) => generate::coverage(&args, console),
        Command::Crosscheck(args) => crosscheck::crosscheck(&args, console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "snake-oracle", &mut script);
            console.write(&String::from_utf8_lossy(&script)).map(|()| Status::AllIsWell)
        }
    }
}

fn lang_of_locale() -> Lang {
    let locale = sys_locale::get_locale().unwrap_or_default();
    if locale.split(['-', '_']).next() == Some("ko") { Lang::Korean } else { Lang::English }
}

fn lang_of_rejected_arguments() -> Lang {
    let line: Vec<_> =
        std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let line = line.join("=");
    let is_named = |lang: &Lang| line.contains(&format!("--lang={}", lang.code()));
    [Lang::English, Lang::Korean].into_iter().find(is_named).unwrap_or_else(lang_of_locale)
}
