//! Standard output and standard error. A failed write is an error, never a panic.

use crate::error::{Error, Result};
use crate::files::write::STANDARD_OUTPUT;
use crate::oracle::escape;
use crate::oracle::phrase::Phrase;
use crate::report::lang::Lang;
use crate::report::problem;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub(super) struct Console {
    pub lang: Lang,
    results: Results,
}

/// What becomes of the results that a command prints.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Results {
    /// They are all that it makes, so it ends when nobody reads them.
    Essential,
    /// It writes reports too, so it goes on when nobody reads them.
    Dispensable,
    /// A report has taken standard output, so they go to standard error.
    Displaced,
}

impl Console {
    pub fn new(lang: Lang) -> Self {
        Self { lang, results: Results::Essential }
    }

    /// For a command that also writes these `reports`.
    pub fn beside<'a>(mut self, reports: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        for report in reports {
            if report.as_os_str() == STANDARD_OUTPUT {
                return Self { results: Results::Displaced, ..self };
            }
            self.results = Results::Dispensable;
        }
        self
    }

    /// Writes a result and a newline to standard output.
    pub fn print(self, text: impl Display) -> Result<()> {
        self.write(&format!("{text}\n"))
    }

    pub fn write(self, text: &str) -> Result<()> {
        if self.results == Results::Displaced {
            drop(anstream::stderr().write_all(text.as_bytes()));
            return Ok(());
        }
        let mut stdout = anstream::stdout();
        match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            Ok(()) => Ok(()),
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::writing(Path::new("<stdout>"), cause))
            }
            Err(_) if self.results == Results::Dispensable => Ok(()),
            Err(_) => Err(Error::OutputClosed),
        }
    }

    /// Makes what is printed next start at the top of a terminal.
    pub fn clear_screen(self) -> Result<()> {
        if io::stdout().is_terminal() { self.write("\x1b[2J\x1b[H") } else { Ok(()) }
    }

    /// Prints a one-line result, which may hold a file's name.
    pub fn say(self, message: &Phrase) -> Result<()> {
        self.print(escape::line(message.get(self.lang)))
    }

    /// Writes to standard error. If that fails, there is nowhere left to say so.
    pub fn note(self, text: impl Display) {
        drop(writeln!(anstream::stderr(), "{text}"));
    }

    pub fn warn(self, message: &Phrase) {
        self.note(problem::warning(message, self.lang));
    }

    pub fn complain(self, error: &Error) {
        if !matches!(error, Error::OutputClosed) {
            self.note(problem::error(error, self.lang));
        }
    }
}
