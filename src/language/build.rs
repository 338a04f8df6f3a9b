//! Runs one compiler command on one source, through the cache.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::process::Command;

use tempfile::TempDir;

use super::cache::Cache;
use super::source::{Source, pattern};
use super::toolchain::{TOOL_LIMITS, Toolchain};
use crate::error::{Error, Result};
use crate::phrase::phrase;
use crate::process::{self, End, scratch_folder};
use crate::repro::digest;

/// Holds the compiler's messages in a build that failed, so that failures are cached too.
const ERRORS_FILE: &str = "compile-errors.txt";

/// A folder with the source and what was made of it, or the compiler's messages.
pub(super) type Built = Result<TempDir, String>;

/// Splits a command from the table into words, and fills in each `{name}`.
pub(super) fn expand(template: &str, values: &[(&str, &OsStr)]) -> Vec<OsString> {
    let value = |name: &str| {
        values.iter().find(|(key, _)| *key == name).map_or(OsStr::new(""), |&(_, value)| value)
    };
    let expand_word = |word: &str| {
        let pieces = word.split(['{', '}']).enumerate();
        pieces
            .map(|(index, piece)| if index % 2 == 0 { OsStr::new(piece) } else { value(piece) })
            .collect()
    };
    template.split(' ').map(expand_word).collect()
}

pub(super) fn build(template: &str, toolchain: &Toolchain, source: &Source) -> Result<Built> {
    let key =
        digest([template, &toolchain.identity, &source.file_name, &source.text].map(str::as_bytes));
    let cache = Cache::open();
    let mut folder = scratch_folder()?;
    if cache.as_ref().is_none_or(|cache| cache.fetch(&key, folder.path()).is_err()) {
        // A failed fetch may have left half an entry.
        folder = scratch_folder()?;
        let is_repeatable = compile(template, toolchain, source, &folder)?;
        if let Some(cache) = cache.filter(|_| is_repeatable) {
            drop(cache.store(&key, folder.path()));
        }
    }
    Ok(fs::read_to_string(folder.path().join(ERRORS_FILE)).map_or(Ok(folder), Err))
}

/// Says whether the same source would give the same result again.
fn compile(
    template: &str,
    toolchain: &Toolchain,
    source: &Source,
    folder: &TempDir,
) -> Result<bool> {
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        fs::write(&path, text).map_err(|cause| Error::writing(&path, cause))
    };
    write(&source.file_name, &source.text)?;
    let temporary = scratch_folder()?;
    let words = expand(
        template,
        &[("tool", toolchain.tool.as_os_str()), ("source", source.file_name.as_ref())],
    );
    let mut command = Command::new(&words[0]);
    command
        .args(&words[1..])
        .current_dir(folder.path())
        .env("TMPDIR", temporary.path())
        .env("LC_ALL", "C.UTF-8");
    let run = process::run_tool(command, TOOL_LIMITS)?;

    let messages = String::from_utf8_lossy(&[run.stderr, run.stdout].concat()).into_owned();
    let messages = messages.replace(&format!("{}/", folder.path().display()), "");
    let blames_source = messages.contains(&source.file_name)
        || pattern("(?i)undefined (reference|symbol)|multiple definition|main is undeclared")
            .is_match(&messages);
    let blames_machine = messages.contains("No space left on device");
    match run.end {
        End::Exited(0) => Ok(true),
        // A missing header may be installed later.
        End::Exited(_) if blames_source && !blames_machine => {
            write(ERRORS_FILE, &messages).map(|()| !messages.contains("fatal error"))
        }
        End::Exited(_)
            if template.contains(" -static")
                && pattern("cannot find -l|crt0").is_match(&messages) =>
        {
            compile(&template.replace(" -static", ""), toolchain, source, folder)
        }
        End::OutOfTime | End::OutOfMemory | End::TooMuchOutput => {
            write(ERRORS_FILE, "the compiler went over its time, memory or output limit")
                .map(|()| false)
        }
        End::Exited(_) | End::Signalled(_) => {
            let (tool, messages) = (toolchain.tool.display(), messages.trim());
            Err(Error::Unable(phrase!(
                "{tool} failed, and not because of the solution: {messages}",
                "{tool} 실행이 풀이와 무관한 이유로 실패했습니다: {messages}"
            )))
        }
    }
}
