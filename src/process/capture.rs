//! One output pipe of a child, drained into bounded memory.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

const CHUNK: usize = 16 << 10;

pub(super) struct Capture {
    pipe: Option<File>,
    bytes: Vec<u8>,
    /// Bytes kept from the start. Past that, only the last chunk or so is kept.
    head: usize,
}

impl Capture {
    pub fn new(pipe: Option<impl Into<OwnedFd>>, head: usize) -> Self {
        Self { pipe: pipe.map(|pipe| File::from(pipe.into())), bytes: Vec::new(), head }
    }

    /// `None` once the pipe is closed.
    pub fn fd(&self) -> Option<BorrowedFd<'_>> {
        self.pipe.as_ref().map(AsFd::as_fd)
    }

    /// Reads once. Call it only when the pipe is ready, or it blocks.
    pub fn read(&mut self) -> io::Result<()> {
        let mut chunk = [0; CHUNK];
        match self.pipe.as_mut().map_or(Ok(0), |pipe| pipe.read(&mut chunk))? {
            0 => self.pipe = None,
            count => self.bytes.extend_from_slice(&chunk[..count]),
        }
        if self.bytes.len() > self.head + 2 * CHUNK {
            self.bytes.drain(self.head..self.bytes.len() - CHUNK);
        }
        Ok(())
    }

    pub fn has_overflowed(&self) -> bool {
        self.bytes.len() > self.head
    }

    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bytes)
    }
}
