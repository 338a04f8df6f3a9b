//! Precompiled headers, which take most of the time out of a build that includes everything.
//!
//! GCC uses one only where it gives the same result, and other compilers ignore it. A missing one
//! is made after the command has ended, by a process that nothing waits for.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::{env, io};

use super::cache;
use super::toolchain::Toolchain;
use crate::process::detach;
use crate::store::digest::digest;

/// The hidden command that calls [`make`].
pub(crate) const COMMAND: &str = "precompile";
/// One for the judge's build and one for the sanitizers'. Each is about 100 MB.
const MOST_KEPT: usize = 2;

/// The arguments of [`make`] for each header that was missed.
static WANTED: Mutex<BTreeSet<Vec<OsString>>> = Mutex::new(BTreeSet::new());

/// The flags that make a build with `flags` use `header` precompiled, if it is there.
pub(super) fn flags_for(header: &str, toolchain: &Toolchain, flags: &str) -> Vec<OsString> {
    let Some(root) = cache::root() else {
        return Vec::new();
    };
    let folder = root
        .join("headers-v1")
        .join(digest([header, &toolchain.identity, flags].map(str::as_bytes)));
    if folder.is_dir() {
        return vec!["-I".into(), folder.into()];
    }
    let arguments = [folder.into(), header.into(), toolchain.tool.clone().into()].into_iter();
    WANTED
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .insert(arguments.chain(flags.split_whitespace().map(OsString::from)).collect());
    Vec::new()
}

/// Starts making the headers that this run missed. If that fails, the next build is only as slow as this one.
pub(crate) fn make_later() {
    let wanted = std::mem::take(&mut *WANTED.lock().unwrap_or_else(PoisonError::into_inner));
    for (arguments, own) in wanted
        .into_iter()
        .take(MOST_KEPT)
        .filter_map(|arguments| Some((arguments, env::current_exe().ok()?)))
    {
        let mut command = Command::new(own);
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

/// Compiles a header into its folder. The arguments are the folder, the header and the compiler's command.
pub(crate) fn make(arguments: &[OsString]) -> io::Result<()> {
    let [folder, header, tool, flags @ ..] = arguments else {
        return Err(io::ErrorKind::InvalidInput.into());
    };
    let root = cache::root().ok_or(io::ErrorKind::NotFound)?.join("headers-v1");
    let folder = root.join(Path::new(folder).file_name().ok_or(io::ErrorKind::InvalidInput)?);
    fs::create_dir_all(&root)?;
    let lock = File::create(root.with_extension("lock"))?;
    lock.lock()?;
    if folder.exists() {
        return Ok(());
    }
    let draft = tempfile::tempdir_in(&root)?;
    let compiled = draft.path().join(format!("{}.gch", header.display()));
    fs::create_dir_all(compiled.with_file_name(""))?;
    fs::write(draft.path().join("all.hpp"), format!("#include <{}>\n", header.display()))?;
    let mut compiler = Command::new(tool);
    compiler
        .args(flags)
        .args(["all.hpp", "-o"])
        .arg(&compiled)
        .current_dir(&draft)
        .env("TMPDIR", draft.path());
    // After a failure the folder stays empty, so that no later run tries again.
    if !compiler.status()?.success() {
        drop(fs::remove_file(compiled));
    }
    fs::rename(draft.path(), folder)?;

    let mut kept: Vec<PathBuf> = fs::read_dir(&root)?.flatten().map(|entry| entry.path()).collect();
    kept.sort_by_cached_key(|folder| folder.metadata().and_then(|found| found.modified()).ok());
    kept.iter().rev().skip(MOST_KEPT).try_for_each(fs::remove_dir_all)
}
