//! Starting a child that leads a process group of its own.

use std::fs::File;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{io, thread};

use super::calls::Pid;

pub(super) struct Started {
    pub pid: Pid,
    /// Standard output and error.
    pub pipes: [Option<File>; 2],
}

pub(super) fn plainly(mut command: Command, input: Option<File>) -> io::Result<Started> {
    command.stdin(input.map_or(Stdio::null(), Stdio::from));
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
    let child = when_free(|| command.spawn())?;
    let pid = child.id() as Pid;
    let pipes = [child.stdout.map(OwnedFd::from), child.stderr.map(OwnedFd::from)];
    Ok(Started { pid, pipes: pipes.map(|pipe| pipe.map(File::from)) })
}

/// A program that was just written is busy while another thread's child, between
/// its fork and its exec, still holds the descriptor that wrote it.
pub(super) fn when_free<T>(mut spawn: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const TRIES: usize = 200;
    for _ in 0..TRIES {
        match spawn() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                thread::sleep(Duration::from_millis(5))
            }
            result => return result,
        }
    }
    spawn()
}
