//! Standard output, standard error and the progress bar. A failed write is an error, never a panic.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::error::{Error, Result};
use crate::phrase::{Lang, Phrase};
use crate::report::{inert, problem};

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
        self.print(inert::line(message.get(self.lang)))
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

    /// A bar that shows only on a terminal, and is gone when dropped.
    pub fn progress(self, length: u64, activity: &Phrase) -> ProgressBar {
        if !io::stderr().is_terminal() {
            return ProgressBar::hidden();
        }
        let style = ProgressStyle::with_template("{spinner} {msg} {bar:30} {pos}/{len} {elapsed}");
        let bar = ProgressBar::new(length)
            .with_style(style.expect("the template is a valid literal"))
            .with_message(activity.get(self.lang).to_owned())
            .with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(Duration::from_millis(100));
        bar
    }
}
