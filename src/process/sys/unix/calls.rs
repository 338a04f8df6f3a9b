//! Safe wrappers for the system calls that every Unix has. `libc` serves where `rustix` has no call.

use std::ffi::CString;
use std::io;
use std::mem::zeroed;
use std::os::fd::BorrowedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::retry_on_intr;
use rustix::process::{self, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use crate::process::run::{End, Usage};

pub(super) type Pid = process::RawPid;

pub(super) const JUDGE_STACK: u64 = 512 << 20;

/// The bytes of stack that a program's main thread gets.
pub(crate) fn stack_size() -> u64 {
    /// Each further thread reserves as much by default, and a runtime starts a dozen.
    const SHARE_OF_MEMORY: u64 = 32;
    let share = process::getrlimit(Resource::As).current.map(|bytes| bytes / SHARE_OF_MEMORY);
    let allowed = process::getrlimit(Resource::Stack).maximum;
    [share, allowed].into_iter().flatten().fold(JUDGE_STACK, u64::min)
}

/// Sets limits that children inherit, which spares each spawn a slow `pre_exec` fork.
pub(super) fn set_inherited_limits() {
    for (resource, wanted) in [(Resource::Stack, stack_size()), (Resource::Core, 0)] {
        let maximum = process::getrlimit(resource).maximum;
        _ = process::setrlimit(resource, Rlimit { current: Some(wanted), maximum });
    }
}

/// Waits until a descriptor can be read or `timeout` passes, and says which can.
pub(super) fn poll<const N: usize>(
    fds: [Option<BorrowedFd<'_>>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    let mut entries: Vec<_> =
        fds.iter().flatten().map(|fd| PollFd::new(fd, PollFlags::IN)).collect();
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    retry_on_intr(|| rustix::event::poll(&mut entries, Some(&timeout)))?;
    let mut ready = entries.iter().map(|entry| !entry.revents().is_empty());
    Ok(fds.map(|fd| fd.is_some() && ready.next() == Some(true)))
}

/// Whether the child has ended. It is left unreaped, so that its id cannot be reused yet.
pub(super) fn has_ended(pid: Pid) -> bool {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    process::Pid::from_raw(pid)
        .is_none_or(|pid| !matches!(process::waitid(WaitId::Pid(pid), options), Ok(None)))
}

/// Kills an unreaped child, and the process group that it leads if it leads one.
pub(super) fn kill(pid: Pid) {
    if let Some(pid) = process::Pid::from_raw(pid) {
        _ = process::kill_process_group(pid, Signal::KILL);
        _ = process::kill_process(pid, Signal::KILL);
    }
}

pub(super) fn signal_group(group: Pid, signal: Signal) {
    if let Some(group) = process::Pid::from_raw(group) {
        _ = process::kill_process_group(group, signal);
    }
}

pub(super) fn give_lowest_priority(group: Pid) {
    const NICEST: i32 = 19;
    if let Some(group) = process::Pid::from_raw(group) {
        _ = process::setpriority_pgrp(Some(group), NICEST);
    }
}

pub(super) fn reap(pid: Pid) -> io::Result<(End, Usage)> {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`.
    let (mut child, mut own): (libc::rusage, libc::rusage) = unsafe { (zeroed(), zeroed()) };
    // SAFETY: both pointers are valid for writes.
    while unsafe { libc::wait4(pid, &mut status, 0, &mut child) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    // SAFETY: the pointer is valid for writes.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut own) };

    let end = match libc::WIFSIGNALED(status).then(|| libc::WTERMSIG(status)) {
        None => End::Exited(libc::WEXITSTATUS(status)),
        Some(libc::SIGXCPU) => End::OutOfTime,
        Some(libc::SIGXFSZ) => End::TooMuchInFiles,
        Some(signal) => End::Crashed(signal),
    };
    let time =
        |value: libc::timeval| Duration::new(value.tv_sec as u64, value.tv_usec as u32 * 1_000);
    // A child starts out with its parent's peak, so only a higher one is its own.
    let peak = if child.ru_maxrss > own.ru_maxrss + own.ru_maxrss / 8 {
        child.ru_maxrss as u64
    } else {
        0
    };
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let cpu = Some(time(child.ru_utime) + time(child.ru_stime));
    Ok((end, Usage { cpu, memory: peak * unit, ..Usage::default() }))
}

/// Reaps what this process has adopted of a group that was killed, and counts it.
pub(super) fn reap_group(group: Pid) -> usize {
    let group = process::Pid::from_raw(group);
    let reap_one =
        || retry_on_intr(|| process::waitid(WaitId::Pgid(group), WaitIdOptions::EXITED)).ok();
    std::iter::from_fn(reap_one).count()
}

pub(super) fn make_fifo(path: &Path) -> io::Result<()> {
    let path = CString::new(path.as_os_str().as_bytes())?;
    // SAFETY: `path` is a valid C string.
    if unsafe { libc::mkfifo(path.as_ptr(), 0o600) } == 0 {
        Ok(())
    } else {
        Err(io::Error::last_os_error())
    }
}

pub(super) fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only writes to it.
    unsafe {
        let mut action: libc::sigaction = zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
