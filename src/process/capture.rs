//! A child's output, in bounded memory.

/// How much of the end of a long stream is kept.
const TAIL: usize = 16 << 10;

pub(crate) struct Capture {
    bytes: Vec<u8>,
    /// Bytes kept from the start. Past that, only the tail is kept.
    head: usize,
}

impl Capture {
    pub fn new(head: usize) -> Self {
        Self { bytes: Vec::new(), head }
    }

    pub fn push(&mut self, chunk: &[u8]) {
        self.bytes.extend_from_slice(chunk);
        if self.bytes.len() > self.head + 2 * TAIL {
            self.bytes.drain(self.head..self.bytes.len() - TAIL);
        }
    }

    pub fn has_overflowed(&self) -> bool {
        self.bytes.len() > self.head
    }

    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bytes)
    }
}

/// Standard output, then standard error.
pub(crate) type Output = [Capture; 2];
