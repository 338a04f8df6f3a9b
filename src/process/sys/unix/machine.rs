//! Facts about this machine, and the small jobs that differ from Windows.

use std::fs::{self, DirEntry};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::{env, io};

use rustix::fs::statvfs;
use rustix::process::{Resource as Limit, geteuid, getrlimit};

use super::calls::{self, JUDGE_STACK, stack_size};
use super::kernel;
use crate::oracle::phrase::{Phrase, phrase};
use crate::process::run::{MOST_IN_FILES, MOST_THREADS};
use crate::process::shortage::Resource;

pub(crate) const ESSENTIAL_VARIABLES: &[&str] = &["PATH"];
pub(crate) const TEMPORARY_FOLDER_VARIABLES: &[&str] = &["TMPDIR"];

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

/// A bad pointer or index gives the same signals.
pub(crate) fn may_be_a_stack_overflow(signal: i32) -> bool {
    [libc::SIGSEGV, libc::SIGBUS].contains(&signal)
}

pub(crate) fn is_killed_outright(signal: i32) -> bool {
    signal == libc::SIGKILL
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

/// The settings of this machine under which a right program may fail.
pub(crate) fn tight_limits() -> Vec<(Resource, Phrase)> {
    /// Far more than a compiler or a runtime opens, and what a Mac allows.
    const AMPLE_OPEN_FILES: u64 = 256;
    let below = |limit, ample: u64| getrlimit(limit).current.filter(|&allowed| allowed < ample);
    let mut limits = Vec::new();

    if stack_size() < JUDGE_STACK {
        let size = stack_size() >> 20;
        let is_its_own_limit = getrlimit(Limit::Stack).maximum == Some(stack_size());
        let flag = if is_its_own_limit { "-Hs" } else { "-v" };
        let words = phrase!(
            "the stack is limited to {size} MB (ulimit {flag}), less than the judge's",
            "스택이 채점 서버보다 작은 {size} MB로 제한되어 있습니다(ulimit {flag})"
        );
        limits.push((Resource::Stack, words));
    }
    // Runtimes reserve far more than they use, so no such limit is ample.
    for (limit, flag) in [(Limit::As, "-v"), (Limit::Data, "-d")] {
        if let Some(size) = below(limit, u64::MAX).map(|bytes| bytes >> 20) {
            let words = phrase!(
                "a process may reserve only {size} MB of memory (ulimit {flag})",
                "프로세스가 예약할 수 있는 메모리가 {size} MB로 제한되어 있습니다(ulimit {flag})"
            );
            limits.push((Resource::Memory, words));
        }
    }
    if let Some(count) = below(Limit::Nproc, MOST_THREADS as u64) {
        let words = phrase!(
            "you may have only {count} processes and threads in all (ulimit -u)",
            "프로세스와 스레드가 모두 합쳐 {count}개로 제한되어 있습니다(ulimit -u)"
        );
        limits.push((Resource::Processes, words));
    }
    if let Some(count) = below(Limit::Nofile, AMPLE_OPEN_FILES) {
        let words = phrase!(
            "a process may open only {count} files (ulimit -n)",
            "프로세스가 열 수 있는 파일이 {count}개로 제한되어 있습니다(ulimit -n)"
        );
        limits.push((Resource::OpenFiles, words));
    }
    if let Some(size) = below(Limit::Fsize, MOST_IN_FILES).map(|bytes| bytes >> 10) {
        let words = phrase!(
            "a file may hold only {size} KB (ulimit -f)",
            "파일 크기가 {size} KB로 제한되어 있습니다(ulimit -f)"
        );
        limits.push((Resource::FileSize, words));
    }
    limits.extend(flaws_of_the_temporary_folder());
    limits
}

fn flaws_of_the_temporary_folder() -> Vec<(Resource, Phrase)> {
    let (folder, mut flaws) = (env::temp_dir(), Vec::new());
    if kernel::forbids_programs(&folder) {
        let folder = folder.display();
        let words = phrase!(
            "the temporary folder {folder} is mounted noexec, so no program in it can run; set TMPDIR to another",
            "임시 폴더({folder})가 noexec로 마운트되어 프로그램을 실행할 수 없습니다. TMPDIR에 다른 폴더를 지정하세요"
        );
        flaws.push((Resource::Execution, words));
    }
    let free = statvfs(&folder).map(|disk| disk.f_bavail.saturating_mul(disk.f_frsize));
    if let Ok(free @ ..MOST_IN_FILES) = free {
        let (folder, size) = (folder.display(), free >> 20);
        let words = phrase!(
            "the temporary folder {folder} has only {size} MB free; set TMPDIR to another",
            "임시 폴더({folder})의 남은 공간이 {size} MB뿐입니다. TMPDIR에 다른 폴더를 지정하세요"
        );
        flaws.push((Resource::Room, words));
    }
    if folder.to_string_lossy().contains(':') {
        let words = phrase!(
            "TMPDIR holds a colon, which splits search paths",
            "TMPDIR에 콜론(:)이 있어 검색 경로가 끊어집니다"
        );
        flaws.push((Resource::SearchPath, words));
    }
    flaws
}

/// The user's language, as in `ko_KR.UTF-8`.
pub(crate) fn locale() -> String {
    let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let chosen = ["LANGUAGE", "LC_ALL", "LC_MESSAGES"].into_iter().find_map(variable);
    chosen.or_else(kernel::system_language).or_else(|| variable("LANG")).unwrap_or_default()
}
