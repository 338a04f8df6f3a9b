//! Standard output and standard error. A failed write is an error, never a panic.

use crate::error::{Error, Result};
use crate::oracle::escape;
use crate::oracle::phrase::Phrase;
use crate::report::lang::Lang;
use crate::report::problem;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

#[derive(Clone, Copy)]
pub(super) struct Console {
    pub lang: Lang,
}

impl Console {
    /// Writes a result and a newline to standard output.
    pub fn print(self, text: impl Display) -> Result<()> {
        self.write(&format!("{text}\n"))
    }

    pub fn write(self, text: &str) -> Result<()> {
        let mut stdout = anstream::stdout();
        stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(|cause| match cause
            .kind()
        {
            io::ErrorKind::BrokenPipe => Error::OutputClosed,
            _ => Error::writing(Path::new("<stdout>"), cause),
        })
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
