//! Facts about this machine, and the small jobs that differ from Windows.

use std::fs::{self, DirEntry};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::{env, io};

use rustix::process::{Resource, geteuid, getrlimit};

use super::calls::{self, JUDGE_STACK};
use super::kernel;
use crate::oracle::phrase::{Phrase, phrase};

pub(crate) const ESSENTIAL_VARIABLES: &[&str] = &["PATH"];
pub(crate) const TEMPORARY_FOLDER_VARIABLES: &[&str] = &["TMPDIR"];

/// Enough for a call in each of 10,000 seconds, in any language.
const AMPLE_STACK: u64 = 60 << 20;

pub(crate) fn link(target: &Path, name: &Path) -> io::Result<()> {
    symlink(target, name)
}

pub(crate) fn make_private(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, fs::Permissions::from_mode(0o700))
}

/// A confined linker cannot do this for its own output.
pub(crate) fn make_executable(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, fs::Permissions::from_mode(0o700))
}

pub(crate) fn is_own_folder(entry: &DirEntry) -> bool {
    entry.metadata().is_ok_and(|found| found.is_dir() && found.uid() == geteuid().as_raw())
}

/// A hang-up is left alone where it is ignored, as under `nohup`.
pub(crate) fn set_on_interrupt(flag: Arc<AtomicBool>) -> io::Result<()> {
    let mut signals = vec![libc::SIGINT, libc::SIGTERM];
    if !calls::is_ignored(libc::SIGHUP) {
        signals.push(libc::SIGHUP);
    }
    for signal in signals {
        signal_hook::flag::register(signal, flag.clone())?;
    }
    Ok(())
}

pub(crate) fn crash_name(signal: i32) -> String {
    signal_hook::low_level::signal_name(signal)
        .map_or_else(|| format!("signal {signal}"), str::to_owned)
}

/// Makes `command` outlive this process, and yield to any other work.
pub(crate) fn detach(command: &mut Command) {
    const LOWEST_PRIORITY: i32 = 19;
    // SAFETY: `nice` is a single system call, which is safe between fork and exec.
    unsafe { command.process_group(0).pre_exec(|| Ok(_ = rustix::process::nice(LOWEST_PRIORITY))) };
}

/// All of the machine's, as Python counts them, even where this process may use fewer.
pub(crate) fn cores() -> usize {
    // SAFETY: the call takes a number and touches no memory.
    unsafe { libc::sysconf(libc::_SC_NPROCESSORS_CONF) }.try_into().unwrap_or(1)
}

/// The bytes of stack that a program's main thread gets.
pub(crate) fn stack_size() -> u64 {
    getrlimit(Resource::Stack).maximum.map_or(JUDGE_STACK, |most| most.min(JUDGE_STACK))
}

/// The settings of this machine under which a right program may crash.
pub(crate) fn tight_limits() -> Vec<Phrase> {
    let megabytes = |resource| getrlimit(resource).current.map(|bytes| bytes >> 20);
    let address_space = megabytes(Resource::As).map(|size| {
        phrase!(
            "the address space is limited to {size} MB (ulimit -v)",
            "주소 공간이 {size} MB로 제한되어 있습니다(ulimit -v)"
        )
    });
    let stack = Some(stack_size()).filter(|&bytes| bytes < AMPLE_STACK).map(|bytes| {
        let size = bytes >> 20;
        phrase!(
            "the stack is limited to {size} MB (ulimit -Hs), far less than the judge's",
            "스택이 채점 서버보다 훨씬 작은 {size} MB로 제한되어 있습니다(ulimit -Hs)"
        )
    });
    let colon = env::temp_dir().to_string_lossy().contains(':').then(|| {
        phrase!(
            "TMPDIR holds a colon, which splits search paths",
            "TMPDIR에 콜론(:)이 있어 검색 경로가 끊어집니다"
        )
    });
    [address_space, stack, colon].into_iter().flatten().collect()
}

/// The user's language, as in `ko_KR.UTF-8`.
pub(crate) fn locale() -> String {
    let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let chosen = ["LANGUAGE", "LC_ALL", "LC_MESSAGES"].into_iter().find_map(variable);
    chosen.or_else(kernel::system_language).or_else(|| variable("LANG")).unwrap_or_default()
}
