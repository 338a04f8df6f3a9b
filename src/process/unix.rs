//! Safe wrappers for the system calls that every Unix has.

use std::ffi::CString;
use std::io;
use std::mem::zeroed;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Duration;

use super::End;

pub(super) type Pid = libc::pid_t;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
}

/// Sets limits that children inherit, which spares each spawn a slow `pre_exec` fork.
pub(super) fn set_inherited_limits() {
    const JUDGE_STACK: libc::rlim_t = 512 << 20;
    for (resource, wanted) in [(libc::RLIMIT_STACK, JUDGE_STACK), (libc::RLIMIT_CORE, 0)] {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: `limit` is a valid `rlimit` for both calls.
        unsafe {
            if libc::getrlimit(resource, &mut limit) == 0 {
                limit.rlim_cur = wanted.min(limit.rlim_max);
                libc::setrlimit(resource, &limit);
            }
        }
    }
}

/// Waits until a descriptor can be read or `timeout` passes, and says which can.
pub(super) fn poll<const N: usize>(
    fds: [Option<BorrowedFd<'_>>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    let entry = |fd: Option<BorrowedFd<'_>>| libc::pollfd {
        fd: fd.map_or(-1, |fd| fd.as_raw_fd()),
        events: libc::POLLIN,
        revents: 0,
    };
    let mut entries = fds.map(entry);
    // SAFETY: `entries` holds exactly N initialised entries; negative descriptors are ignored.
    while unsafe { libc::poll(entries.as_mut_ptr(), N as libc::nfds_t, timeout.as_millis() as i32) }
        < 0
    {
        retry_if_interrupted()?;
    }
    Ok(entries.map(|entry| entry.revents != 0))
}

/// Whether the child has ended. It is left unreaped, so that its id cannot be reused yet.
pub(super) fn has_ended(pid: Pid) -> bool {
    // SAFETY: all zeros is a valid `siginfo_t`, and `waitid` only writes to it.
    unsafe {
        let mut info: libc::siginfo_t = zeroed();
        let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        libc::waitid(libc::P_PID, pid as libc::id_t, &mut info, flags) != 0 || info.si_signo != 0
    }
}

/// Kills an unreaped child, and the process group that it leads if it leads one.
pub(super) fn kill(pid: Pid) {
    // SAFETY: `kill` touches no memory, and an unreaped child's id names no other process.
    unsafe {
        libc::kill(-pid, libc::SIGKILL);
        libc::kill(pid, libc::SIGKILL);
    }
}

pub(super) fn reap(pid: Pid) -> io::Result<(End, Usage)> {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`.
    let (mut child, mut own): (libc::rusage, libc::rusage) = unsafe { (zeroed(), zeroed()) };
    // SAFETY: both pointers are valid for writes.
    while unsafe { libc::wait4(pid, &mut status, 0, &mut child) } < 0 {
        retry_if_interrupted()?;
    }
    // SAFETY: the pointer is valid for writes.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut own) };

    let end = match libc::WIFSIGNALED(status).then(|| libc::WTERMSIG(status)) {
        None => End::Exited(libc::WEXITSTATUS(status)),
        Some(libc::SIGXCPU) => End::OutOfTime,
        Some(libc::SIGXFSZ) => End::TooMuchOutput,
        Some(signal) => End::Signalled(signal),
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
    Ok((end, Usage { cpu: time(child.ru_utime) + time(child.ru_stime), memory: peak * unit }))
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

fn retry_if_interrupted() -> io::Result<()> {
    let error = io::Error::last_os_error();
    if error.kind() == io::ErrorKind::Interrupted { Ok(()) } else { Err(error) }
}

pub(crate) fn signal_name(signal: i32) -> String {
    let name = match signal {
        libc::SIGSEGV => "SIGSEGV",
        libc::SIGABRT => "SIGABRT",
        libc::SIGFPE => "SIGFPE",
        libc::SIGBUS => "SIGBUS",
        libc::SIGILL => "SIGILL",
        libc::SIGTRAP => "SIGTRAP",
        libc::SIGKILL => "SIGKILL",
        libc::SIGTERM => "SIGTERM",
        libc::SIGPIPE => "SIGPIPE",
        _ => return format!("signal {signal}"),
    };
    name.to_owned()
}
