//! Precompiled headers, which take most of the time out of a C++ build.
//!
//! GCC uses one only where it gives the same result, and other compilers ignore it. A missing one
//! is made after the command has ended, by a process that nothing waits for.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;
use std::{env, io};

use super::cache;
use super::toolchain::{TOOL_LIMITS, Toolchain};
use crate::oracle::store::digest::digest;
use crate::process::{End, detach, run_tool};

/// The hidden command that calls [`make`].
pub(crate) const COMMAND: &str = "precompile";
/// One for the judge's build and one for the sanitizers'.
const MOST_MADE: usize = 2;
/// Each is 20 to 100 MB.
const MOST_KEPT: usize = 2 * MOST_MADE;
/// In each folder: the source that was compiled. Its time is that of the folder's last use.
const SOURCE: &str = "all.hpp";

/// The arguments of [`make`] for each set of headers that was missed, and how often it was.
static WANTED: Mutex<BTreeMap<Vec<OsString>, usize>> = Mutex::new(BTreeMap::new());

/// The folder in which a build with `flags` finds `headers` precompiled, if they are there.
/// They stand in for the first of them, so the source must include them all in a row.
pub(crate) fn folder_for(headers: &[&str], toolchain: &Toolchain, flags: &str) -> Option<PathBuf> {
    let (Some(root), &[first, ..]) = (root(), headers) else {
        return None;
    };
    let headers = headers.join(" ");
    let name = digest([&headers, &toolchain.identity, flags].map(str::as_bytes));
    let folder = root.join(&name);
    // The compiler notices a damaged precompiled file by itself. It would not notice a damaged text
    // header, so that is checked here.
    if fs::read(folder.join(first)).is_ok_and(|text| text != forwarding_to(first).as_bytes()) {
        fs::remove_dir_all(&folder).ok()?;
    }
    if let Ok(source) = File::options().append(true).open(folder.join(SOURCE)) {
        drop(source.set_modified(SystemTime::now()));
        return Some(folder);
    }
    let arguments = [name.into(), headers.into(), toolchain.tool.clone().into()].into_iter();
    let arguments = arguments.chain(flags.split_whitespace().map(OsString::from)).collect();
    *WANTED.lock().unwrap_or_else(PoisonError::into_inner).entry(arguments).or_default() += 1;
    None
}

fn forwarding_to(header: &str) -> String {
    format!("#include_next <{header}>\n")
}

fn root() -> Option<PathBuf> {
    Some(cache::root()?.join("headers-v1"))
}

/// Starts making the headers that this run missed. If that fails, the next build is only as slow as this one.
pub(crate) fn make_later() {
    let mut wanted =
        Vec::from_iter(std::mem::take(&mut *WANTED.lock().unwrap_or_else(PoisonError::into_inner)));
    wanted.sort_by_key(|&(_, misses)| Reverse(misses));
    let Ok(own) = env::current_exe() else { return };
    for (arguments, _) in wanted.into_iter().take(MOST_MADE) {
        let mut command = Command::new(&own);
        command
            .args([COMMAND, "--"])
            .args(arguments)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        detach(&mut command);
        drop(command.spawn());
    }
}

/// Compiles headers into a folder. The arguments are its name, the headers and the compiler's command.
pub(crate) fn make(arguments: &[OsString]) -> io::Result<()> {
    let [name, headers, tool, flags @ ..] = arguments else {
        return Err(io::ErrorKind::InvalidInput.into());
    };
    let root = root().ok_or(io::ErrorKind::NotFound)?;
    let folder = root.join(Path::new(name).file_name().ok_or(io::ErrorKind::InvalidInput)?);
    fs::create_dir_all(&root)?;
    // Nothing queues, or judging many programs in a row would pile up compilers.
    let mut locks =
        (0..MOST_MADE).flat_map(|slot| File::create(root.with_extension(format!("{slot}.lock"))));
    let lock = locks.find(|lock| lock.try_lock().is_ok());
    if lock.is_none() || folder.exists() {
        return Ok(());
    }
    let draft = tempfile::tempdir_in(&root)?;
    let headers = headers.to_string_lossy();
    let includes = headers.split(' ').map(|header| format!("#include <{header}>\n"));
    fs::write(draft.path().join(SOURCE), includes.collect::<String>())?;
    let first = headers.split(' ').next().unwrap_or_default();
    let compiled = draft.path().join(format!("{first}.gch"));
    fs::create_dir_all(compiled.with_file_name(""))?;
    let mut compiler = Command::new(tool);
    compiler
        .args(flags)
        .args([SOURCE, "-o"])
        .arg(&compiled)
        .current_dir(&draft)
        .env("TMPDIR", draft.path());
    let end = run_tool(compiler, TOOL_LIMITS).map(|run| run.end).ok();
    // A timeout only means that the machine was busy, so a later run may try again. After any other
    // failure the folder is kept, which stops further tries.
    if end == Some(End::OutOfTime) {
        return Ok(());
    }
    if end == Some(End::Exited(0)) {
        // GCC looks for the header beside its precompiled form when it is included again.
        fs::write(draft.path().join(first), forwarding_to(first))?;
    } else {
        drop(fs::remove_file(compiled));
    }
    fs::rename(draft.path(), folder)?;

    let mut kept: Vec<PathBuf> = fs::read_dir(&root)?.flatten().map(|entry| entry.path()).collect();
    kept.sort_by_cached_key(|folder| {
        folder.join(SOURCE).metadata().and_then(|found| found.modified()).ok()
    });
    kept.iter().rev().skip(MOST_KEPT).try_for_each(fs::remove_dir_all)
}
