//! Running other people's programs under limits, and leaving nothing behind.
//!
//! All `unsafe` and platform code is in `unix` and `linux`.

mod capture;
mod child;
mod host;
pub(crate) mod interrupt;
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod linux;
mod platform;
mod sandbox;
#[allow(unsafe_code)]
mod unix;

use std::process::{Command, Stdio};
use std::time::Duration;

pub(crate) use host::Host;
pub(crate) use platform::confinement_gap;
pub(crate) use sandbox::{Launch, Sandbox, scratch_folder};
pub(crate) use unix::signal_name;

use crate::error::Result;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub cpu: Duration,
    /// The backstop for a program that waits instead of computing.
    pub wall: Duration,
    /// Resident memory, in bytes.
    pub memory: u64,
}

/// The most that a program may write to standard output.
const OUTPUT_LIMIT: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Exited(i32),
    Signalled(i32),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub end: End,
    pub stdout: Vec<u8>,
    /// The start and the end of standard error.
    pub stderr: Vec<u8>,
    pub wall: Duration,
}

/// Runs a trusted tool, such as a compiler, under limits but not confined.
pub(crate) fn run_tool(mut command: Command, limits: Limits) -> Result<Run> {
    command.stdin(Stdio::null());
    child::Child::start(command, |mut command| command.spawn())?.finish(limits)
}
