//! Facts about this machine, and the small jobs that differ from Unix.

use std::fs::{self, DirEntry};
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::{env, io};

use walkdir::WalkDir;
use windows_sys::Win32::Foundation as status;
use windows_sys::Win32::Globalization::GetUserDefaultUILanguage;
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_NO_WINDOW, IDLE_PRIORITY_CLASS,
};

use super::job::succeeded;
use crate::oracle::phrase::{Phrase, phrase};
use crate::process::shortage::Resource;

pub(crate) const ESSENTIAL_VARIABLES: &[&str] =
    &["PATH", "PATHEXT", "SystemRoot", "SystemDrive", "ComSpec", "windir"];
pub(crate) const TEMPORARY_FOLDER_VARIABLES: &[&str] = &["TEMP", "TMP"];

/// Links need a privilege that learners lack, so this copies.
pub(crate) fn link(target: &Path, name: &Path) -> io::Result<()> {
    for entry in WalkDir::new(target) {
        let entry = entry?;
        let below = entry.path().strip_prefix(target).map_err(io::Error::other)?;
        let copy = if entry.depth() == 0 { name.to_owned() } else { name.join(below) };
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?
        } else {
            fs::copy(entry.path(), copy).map(drop)?
        }
    }
    Ok(())
}

/// The temporary folder is the user's own already.
pub(crate) fn make_private(_folder: &Path) -> io::Result<()> {
    Ok(())
}

/// Its name makes it so.
pub(crate) fn make_executable(_file: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn is_own_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_ok_and(|kind| kind.is_dir())
}

/// Through the console, since the C runtime's signals differ from one runtime to the next.
pub(crate) fn set_on_interrupt(flag: Arc<AtomicBool>) -> io::Result<()> {
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    extern "system" fn handle(event: u32) -> i32 {
        let is_interrupt = matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT);
        if is_interrupt && let Some(flag) = FLAG.get() {
            flag.store(true, Relaxed);
        }
        is_interrupt.into()
    }
    FLAG.get_or_init(|| flag);
    // SAFETY: the handler lives as long as the process, and only sets a flag.
    succeeded(unsafe { SetConsoleCtrlHandler(Some(handle), 1) })
}

pub(crate) fn may_be_a_stack_overflow(code: i32) -> bool {
    code == status::STATUS_STACK_OVERFLOW
}

/// Here that looks like any other exit.
pub(crate) fn is_killed_outright(_code: i32) -> bool {
    false
}

pub(crate) fn crash_name(code: i32) -> String {
    let name = match code {
        status::STATUS_ACCESS_VIOLATION => "access violation",
        status::STATUS_STACK_OVERFLOW => "stack overflow",
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => "division by zero",
        status::STATUS_ILLEGAL_INSTRUCTION => "illegal instruction",
        status::STATUS_HEAP_CORRUPTION => "heap corruption",
        status::STATUS_STACK_BUFFER_OVERRUN => "abort or buffer overrun",
        status::STATUS_DLL_NOT_FOUND => "missing DLL",
        _ => "exception",
    };
    format!("{name} ({code:#010X})")
}

/// Makes `command` outlive this process, and yield to any other work.
pub(crate) fn detach(command: &mut Command) {
    // It would inherit these, and whoever reads this process's output would wait for it.
    for handle in [io::stdout().as_raw_handle(), io::stderr().as_raw_handle()] {
        // SAFETY: the call only changes a flag of the handle, and fails on an invalid one.
        unsafe { status::SetHandleInformation(handle, status::HANDLE_FLAG_INHERIT, 0) };
    }
    command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW | IDLE_PRIORITY_CLASS);
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The bytes of stack that an interpreter's main thread can be trusted with. Compiled solutions set their own.
pub(crate) fn stack_size() -> u64 {
    2 << 20
}

/// The settings of this machine under which a right program may fail.
pub(crate) fn tight_limits() -> Vec<(Resource, Phrase)> {
    let size = stack_size() >> 20;
    let stack = phrase!(
        "on Windows an interpreter has only {size} MB of stack for deep recursion",
        "Windows에서는 인터프리터의 스택이 {size} MB뿐이라 깊은 재귀가 넘칠 수 있습니다"
    );
    let mut limits = vec![(Resource::Stack, stack)];
    if env::temp_dir().to_string_lossy().contains(';') {
        let words = phrase!(
            "TEMP holds a semicolon, which splits search paths",
            "TEMP에 세미콜론(;)이 있어 검색 경로가 끊어집니다"
        );
        limits.push((Resource::SearchPath, words));
    }
    limits
}

/// The user's language, as in `ko`.
pub(crate) fn locale() -> String {
    const PRIMARY_LANGUAGE: u16 = 0x3ff;
    const KOREAN: u16 = 0x12;
    // SAFETY: the call takes nothing and touches no memory.
    let is_korean = unsafe { GetUserDefaultUILanguage() } & PRIMARY_LANGUAGE == KOREAN;
    env::var("LC_ALL").unwrap_or_else(|_| if is_korean { "ko" } else { "en" }.to_owned())
}
