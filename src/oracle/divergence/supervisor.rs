//! Runs a search in a child process, and learns from its journal how it ended.

use std::fs::{self, File};
use std::process::{Command, ExitStatus};
use std::time::Duration;
use std::{io, thread};

use super::journal::{self, Found};

/// Names the folder that holds these two files.
pub(super) const FOLDER_VARIABLE: &str = "SNAKE_ORACLE_JOURNAL";
pub(super) const JOURNAL_FILE: &str = "journal";
pub(super) const LOCK_FILE: &str = "supervisor.lock";

const BETWEEN_LOOKS: Duration = Duration::from_millis(5);

pub(crate) struct Ending {
    pub status: ExitStatus,
    /// The search's last word on how far it had come.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "a fuzzer never comes to an end"))]
    pub bookmark: Option<String>,
    pub found: Option<Found>,
}

/// Runs `search`, a command that starts this program again. `None` if it was interrupted.
pub(crate) fn supervise(
    search: &mut Command,
    is_interrupted: &dyn Fn() -> bool,
) -> io::Result<Option<Ending>> {
    let folder = tempfile::Builder::new().prefix("snake-journal-").tempdir()?;
    let lock = File::create(folder.path().join(LOCK_FILE))?;
    lock.lock()?;

    let mut child = search.env(FOLDER_VARIABLE, folder.path()).spawn()?;
    let status = loop {
        let status = child.try_wait()?;
        // Ctrl-C ends the child too, and that is no fault of the engine that was playing.
        if is_interrupted() {
            drop(child.kill());
            return child.wait().map(|_| None);
        }
        match status {
            Some(status) => break status,
            None => thread::sleep(BETWEEN_LOOKS),
        }
    };
    let text = fs::read_to_string(folder.path().join(JOURNAL_FILE))
        .map_err(|_| io::Error::other(format!("the search left no journal ({status})")))?;
    let (bookmark, found) = journal::read(&text, &status.to_string());
    Ok(Some(Ending { status, bookmark, found }))
}
