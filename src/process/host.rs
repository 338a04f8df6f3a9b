//! A resident runner: one process that plays many cases.
//!
//! A host has the sandbox's input file and real output pipes, so the solution's
//! I/O is native. The protocol is two FIFOs, named by its last two arguments: one
//! byte asks for a case, and one byte replies with the exit status.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::time::Instant;

use super::child::{Child, Event};
use super::{End, Launch, Limits, Run, Sandbox, unix};
use crate::error::{Error, Result};

/// The reply of a host that cannot vouch for the case.
const CANNOT_HOST: u8 = 255;

pub(crate) struct Host {
    child: Child,
    requests: File,
    replies: File,
}

impl Host {
    pub fn start(sandbox: &Sandbox, launch: &Launch) -> Result<Self> {
        let paths = ["requests", "replies"].map(|name| sandbox.root().join(name));
        let requests = open_fifo(&paths[0]).map_err(Error::system)?;
        let replies = open_fifo(&paths[1]).map_err(Error::system)?;
        let child = sandbox.start(launch, &[&paths[0], &paths[1]])?;
        child.set_backstops(None);
        Ok(Self { child, requests, replies })
    }

    /// `None` if the host died, broke a limit or gave up. It must not be used again then.
    pub fn run(
        &mut self,
        sandbox: &mut Sandbox,
        launch: &Launch,
        input: &str,
        limits: Limits,
    ) -> Result<Option<Run>> {
        sandbox.reset(launch, input)?;
        let started = Instant::now();
        self.requests.write_all(b"\n").map_err(Error::system)?;
        let mut status = [CANNOT_HOST];
        if let Event::Replied = self.child.watch(limits, Some(self.replies.as_fd()))? {
            self.replies.read_exact(&mut status).map_err(Error::system)?;
        }
        match status {
            [CANNOT_HOST] => Ok(None),
            [status] => self.child.collect(End::Exited(status.into()), started).map(Some),
        }
    }
}

/// Opens both ends, so that neither side's `open` blocks.
fn open_fifo(path: &Path) -> io::Result<File> {
    if path.exists() {
        fs::remove_file(path)?;
    }
    unix::make_fifo(path)?;
    File::options().read(true).write(true).open(path)
}
