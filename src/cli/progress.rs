//! One line on a terminal that says how far the work is.
//!
//! The line is not padded to the terminal's width, so that the echo of Ctrl-C stays on it and is cleared with it.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::oracle::escape;
use crate::oracle::phrase::Phrase;
use crate::report::lang::Lang;
use crate::report::table::clipped;

const BETWEEN_DRAWINGS: Duration = Duration::from_millis(80);
const BAR: u64 = 20;
const WIDEST_LABEL: usize = 32;

/// Gone when dropped.
pub(super) struct ProgressLine {
    lang: Lang,
    started: Instant,
    /// When it was last drawn, and with what label. `None` where there is no terminal.
    last: Option<Mutex<(Instant, Phrase)>>,
}

impl ProgressLine {
    pub fn new(lang: Lang) -> Self {
        let started = Instant::now();
        Self {
            lang,
            started,
            last: io::stderr().is_terminal().then(|| Mutex::new((started, Phrase::default()))),
        }
    }

    /// `count` is how much is done, and of how much.
    pub fn show(&self, label: impl FnOnce() -> Phrase, count: Option<(u64, u64)>) {
        let Some(last) = &self.last else { return };
        let (mut last, label) = (last.lock().unwrap_or_else(PoisonError::into_inner), label());
        if last.0.elapsed() < BETWEEN_DRAWINGS && last.1 == label {
            return;
        }
        let bar = count.map(|(done, of)| {
            let filled =
                (u128::from(done.min(of)) * u128::from(BAR) / u128::from(of.max(1))) as usize;
            format!(" [{:-<width$}] {done}/{of}", "#".repeat(filled), width = BAR as usize)
        });
        let text = clipped(&escape::line(label.get(self.lang)), WIDEST_LABEL);
        draw(&format!("{text}{} {}s", bar.unwrap_or_default(), self.started.elapsed().as_secs()));
        *last = (Instant::now(), label);
    }

    /// Clears the line, so that something else can be printed.
    pub fn clear(&self) {
        self.last.iter().for_each(|_| draw(""));
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        self.clear();
    }
}

fn draw(text: &str) {
    drop(write!(anstream::AutoStream::always(io::stderr()), "\r{text}\x1b[K"));
}
