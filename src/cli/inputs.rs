//! The cases that a command is given.

use std::path::{Path, PathBuf};

use super::console::Console;
use crate::error::{Error, Result};
use crate::files::listing::needs_listing;
use crate::files::read::STDIN;
use crate::files::test_set::{Test, TestSet};
use crate::oracle::game::case::Case;
use crate::oracle::phrase::phrase;
use crate::process::Scratch;

/// Calls `work` with a folder to unpack into. A plain file needs none, so none is made for it.
pub(super) fn with_scratch<T>(
    paths: &[PathBuf],
    work: impl FnOnce(&Path) -> Result<T>,
) -> Result<T> {
    let scratch = paths.iter().any(|path| needs_listing(path)).then(Scratch::new).transpose()?;
    work(scratch.as_ref().map_or(Path::new(""), Scratch::path))
}

/// Reads cases, and warns of each stated answer that is wrong.
pub(super) fn load(paths: &[PathBuf], console: Console) -> Result<Vec<Test>> {
    let set = with_scratch(paths, |scratch| TestSet::load(paths, scratch))?;
    set.warnings.iter().for_each(|message| console.warn(message));
    Ok(set.tests)
}

/// Reads `--tests`. A run with no case at all could only pass, so it is refused.
pub(super) fn load_tests(
    paths: &[PathBuf],
    has_built_in: bool,
    console: Console,
) -> Result<Vec<Test>> {
    if !has_built_in && paths.is_empty() {
        return Err(Error::Usage(phrase!(
            "--cases 0 without --tests leaves nothing to run",
            "--tests 없이 --cases 0이면 실행할 테스트가 없습니다"
        )));
    }
    load(paths, console)
}

pub(super) fn load_file_or_stdin(file: Option<&Path>, console: Console) -> Result<Vec<Case>> {
    Ok(load(&[file.unwrap_or(Path::new(STDIN)).to_owned()], console)?
        .into_iter()
        .map(|test| test.case)
        .collect())
}
