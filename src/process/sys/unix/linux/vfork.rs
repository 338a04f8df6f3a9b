//! Starts a process that enters its Landlock domain before its `exec`.
//!
//! `Command::pre_exec` could do that, but it forks, which doubles what a run of a C program costs.
//! Here the child borrows this process's memory until its `exec`, as in `posix_spawn`, and this
//! thread waits. So the child must not allocate, lock or panic: all that it needs is made first.

use std::ffi::{CString, OsStr, c_char, c_int, c_long, c_void};
use std::fs::File;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Command;
use std::{io, iter, ptr};

use super::files::rights;
use crate::process::confinement::Access;
use crate::process::sys::unix::calls;
use crate::process::sys::unix::spawn::Started;

const STACK_BYTES: usize = 64 << 10;
const RULE_PATH_BENEATH: c_int = 1;

/// The kernel's `landlock_path_beneath_attr`.
#[repr(C, packed)]
struct PathBeneath {
    rights: u64,
    folder: RawFd,
}

/// Strings, and the list of pointers to them that `execve` takes.
struct StringList {
    _strings: Vec<CString>,
    pointers: Vec<*const c_char>,
}

impl StringList {
    fn new(items: impl Iterator<Item = impl Into<Vec<u8>>>) -> io::Result<Self> {
        let strings = items.map(CString::new).collect::<Result<Vec<_>, _>>()?;
        let pointers = strings.iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect();
        Ok(Self { _strings: strings, pointers })
    }
}

struct Plan {
    program: CString,
    arguments: StringList,
    environment: StringList,
    folder: CString,
    /// Standard input, output and error.
    streams: [RawFd; 3],
    ruleset: Option<RawFd>,
    reading: u64,
    group_key: u64,
    /// Set by a child that could not reach its `exec`.
    failure: Option<io::Error>,
}

pub(super) fn start(
    command: &Command,
    input: &File,
    ruleset: Option<&OwnedFd>,
    group_key: u64,
) -> io::Result<Started> {
    let [(stdout, stdout_end), (stderr, stderr_end)] = [io::pipe()?, io::pipe()?];
    let words = iter::once(command.get_program()).chain(command.get_args());
    let variables = command
        .get_envs()
        .filter_map(|(name, value)| Some([name.as_bytes(), b"=", value?.as_bytes()].concat()));
    let folder = command.get_current_dir().unwrap_or(Path::new("."));
    let mut plan = Plan {
        program: CString::new(command.get_program().as_bytes())?,
        arguments: StringList::new(words.map(OsStr::as_bytes))?,
        environment: StringList::new(variables)?,
        folder: CString::new(folder.as_os_str().as_bytes())?,
        streams: [input.as_raw_fd(), stdout_end.as_raw_fd(), stderr_end.as_raw_fd()],
        ruleset: ruleset.map(AsRawFd::as_raw_fd),
        reading: rights(Access::Read).bits(),
        group_key,
        failure: None,
    };

    // Its type gives it the alignment of a stack.
    let mut stack = Box::<[u128]>::new_uninit_slice(STACK_BYTES / size_of::<u128>());
    let top = stack.as_mut_ptr_range().end;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the call returns only once the child has left `stack` and `plan`, by `exec` or by exit.
    let pid = unsafe { libc::clone(child, top.cast(), flags, (&raw mut plan).cast()) };
    succeeded(pid)?;
    if let Some(failure) = plan.failure {
        return calls::reap(pid).and(Err(failure));
    }
    Ok(Started { pid, pipes: [stdout, stderr].map(|pipe| Some(OwnedFd::from(pipe).into())) })
}

extern "C" fn child(plan: *mut c_void) -> c_int {
    // SAFETY: `start` passes its plan, and does not run meanwhile.
    let plan = unsafe { &mut *plan.cast::<Plan>() };
    plan.failure = confine_and_exec(plan).err();
    1
}

fn confine_and_exec(plan: &Plan) -> io::Result<()> {
    // SAFETY: each is a plain system call, on descriptors and strings that `plan` keeps valid.
    unsafe {
        succeeded(libc::syscall(libc::SYS_setpgid, 0, 0, plan.group_key))?;
        for (&stream, number) in plan.streams.iter().zip(0..) {
            succeeded(libc::dup2(stream, number))?;
        }
        // A shell may have handed the tool open files. A kernel without this call has no Landlock either.
        libc::syscall(libc::SYS_close_range, 3, c_int::MAX, libc::CLOSE_RANGE_CLOEXEC);
        // Rust ignores SIGPIPE, and the solution would inherit that.
        libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        succeeded(libc::chdir(plan.folder.as_ptr()))?;
        if let Some(ruleset) = plan.ruleset {
            // Sanitizers and .NET read their own entry. It stays open, or the kernel could make it
            // anew, and the rule would no longer match.
            let folder = libc::open(c"/proc/self".as_ptr(), libc::O_PATH);
            let rule = PathBeneath { rights: plan.reading, folder };
            libc::syscall(libc::SYS_landlock_add_rule, ruleset, RULE_PATH_BENEATH, &rule, 0);
            succeeded(libc::syscall(libc::SYS_landlock_restrict_self, ruleset, 0))?;
        }
        let [arguments, environment] =
            [&plan.arguments, &plan.environment].map(|list| list.pointers.as_ptr());
        succeeded(libc::execve(plan.program.as_ptr(), arguments, environment))
    }
}

fn succeeded(result: impl Into<c_long>) -> io::Result<()> {
    if result.into() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
