//! Two FIFOs to a resident runner.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};

use super::calls;

pub(crate) struct Channel {
    paths: [PathBuf; 2],
    requests: File,
    replies: File,
}

impl Channel {
    pub fn open(folder: &Path) -> io::Result<Self> {
        let paths = ["requests", "replies"].map(|name| folder.join(name));
        Ok(Self { requests: open_fifo(&paths[0])?, replies: open_fifo(&paths[1])?, paths })
    }

    /// What the runner opens: requests, then replies.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    pub fn request(&mut self) -> io::Result<()> {
        self.requests.write_all(b"\n")
    }

    pub(super) fn fd(&self) -> BorrowedFd<'_> {
        self.replies.as_fd()
    }

    pub(super) fn read_reply(&self) -> io::Result<u8> {
        let mut status = [0];
        (&self.replies).read_exact(&mut status).map(|()| status[0])
    }
}

/// Opens both ends, so that neither side's `open` blocks.
fn open_fifo(path: &Path) -> io::Result<File> {
    if path.exists() {
        fs::remove_file(path)?;
    }
    calls::make_fifo(path)?;
    File::options().read(true).write(true).open(path)
}
