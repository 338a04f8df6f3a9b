//! The user's files: read within a size limit, and written whole.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::case::Case;
use crate::engine::solve;
use crate::error::{Error, Result};
use crate::phrase::{Phrase, phrase};
use crate::repro::replace_file;
use crate::text::{Entry, decode, read_entries};

const MAX_BYTES: u64 = 16 << 20;

/// The path that stands for standard input.
pub(crate) const STDIN: &str = "-";

pub(crate) fn display_name(path: &Path) -> String {
    if path == Path::new(STDIN) { "<stdin>".to_owned() } else { path.display().to_string() }
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let failed = |cause| Error::reading(path, cause);
    let too_large = || {
        let name = display_name(path);
        Error::Usage(phrase!(
            "{name} is larger than the limit of 16 MB",
            "{name}: 제한인 16 MB보다 큽니다"
        ))
    };
    let source: Box<dyn Read> = if path == Path::new(STDIN) {
        Box::new(io::stdin())
    } else {
        let file = File::open(path).map_err(failed)?;
        if file.metadata().map_err(failed)?.len() > MAX_BYTES {
            return Err(too_large());
        }
        Box::new(file)
    };
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > MAX_BYTES { Err(too_large()) } else { Ok(bytes) }
}

pub(crate) fn write(path: &Path, contents: &[u8]) -> Result<()> {
    // Devices, pipes and links are written through, not replaced.
    let is_special = path.symlink_metadata().is_ok_and(|found| !found.is_file());
    let written = if is_special { fs::write(path, contents) } else { replace_file(path, contents) };
    written.map_err(|cause| Error::writing(path, cause))
}

/// Guards against a slip such as `--html snake.py`.
pub(crate) fn refuse_to_replace(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    let real = output.canonicalize().ok();
    if real.is_some() && inputs.iter().any(|input| input.canonicalize().ok() == real) {
        let output = output.display();
        return Err(Error::Usage(phrase!(
            "{output} is an input, and would be overwritten",
            "{output}: 입력으로 쓰는 파일이라 덮어쓸 수 없습니다"
        )));
    }
    Ok(())
}

/// Writes `NAME.in`, and the right answer beside it with the given extension.
pub(crate) fn write_pair(
    folder: &Path,
    name: &str,
    answer_extension: &str,
    case: &Case,
) -> Result<()> {
    write(&folder.join(format!("{name}.in")), case.to_string().as_bytes())?;
    write(
        &folder.join(format!("{name}.{answer_extension}")),
        format!("{}\n", solve(case).second).as_bytes(),
    )
}

/// The files below `folder` that `is_wanted`, sorted by name. Hidden files and folders are left out.
/// What cannot be listed is kept, so that reading it reports the cause.
pub(crate) fn find(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let is_shown = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || !(name.starts_with('.') || ["__MACOSX", "node_modules"].contains(&&*name))
    };
    let is_file = |entry: &DirEntry| {
        entry.file_type().is_file() || entry.path_is_symlink() && !entry.path().is_dir()
    };
    let mut found: Vec<_> = (WalkDir::new(folder).into_iter().filter_entry(is_shown))
        .filter_map(|entry| match entry {
            Ok(entry) => (is_file(&entry) && is_wanted(entry.path())).then(|| entry.into_path()),
            Err(error) => Some(error.path().unwrap_or(folder).to_owned()),
        })
        .collect();
    found.sort();
    found
}

pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Cases read from the user's files.
#[derive(Default)]
pub(crate) struct TestSet {
    pub cases: Vec<Case>,
    /// One note for each stated answer that is wrong.
    pub disagreements: Vec<Phrase>,
}

impl TestSet {
    /// Reads files of typed cases, and folders of `.in` files.
    pub fn load(paths: &[PathBuf]) -> Result<Self> {
        let mut set = Self::default();
        for path in paths {
            if !path.is_dir() {
                set.add_file(path)?;
                continue;
            }
            let mut inputs = find(path, |file| extension(file) == "in");
            if inputs.is_empty() {
                inputs = find(path, |file| extension(file) == "txt");
            }
            if inputs.is_empty() {
                let path = path.display();
                return Err(Error::Usage(phrase!(
                    "{path} holds no .in or .txt file",
                    "{path}: .in 파일도 .txt 파일도 없습니다"
                )));
            }
            inputs.iter().try_for_each(|input| set.add_file(input))?;
        }
        Ok(set)
    }

    fn add_file(&mut self, path: &Path) -> Result<()> {
        let name = display_name(path);
        let entries = read_entries(&decode(&read(path)?).0)
            .map_err(|error| Error::Parse { source: name.clone(), error })?;
        for entry in &entries {
            if let Some(stated) = entry.stated_answer {
                self.compare(&format!("{name}:{}", entry.line), &stated.to_string(), &[entry]);
            }
        }
        if extension(path) == "in" {
            let beside =
                ["out", "ans", "OUT", "ANS"].map(|extension| path.with_extension(extension));
            if let Some(answers) = beside.iter().find(|file| file.is_file()) {
                self.compare(
                    &display_name(answers),
                    &decode(&read(answers)?).0,
                    &Vec::from_iter(&entries),
                );
            }
        }
        self.cases.extend(entries.into_iter().map(|entry| entry.case));
        Ok(())
    }

    fn compare(&mut self, place: &str, stated: &str, entries: &[&Entry]) {
        let right: Vec<_> =
            entries.iter().map(|entry| solve(&entry.case).second.to_string()).collect();
        if !stated.split_whitespace().eq(&right) {
            let cut = |text: &str| {
                text.trim().chars().take(60).collect::<String>().escape_debug().to_string()
            };
            let (stated, right) = (cut(stated), cut(&right.join(" ")));
            self.disagreements.push(phrase!(
                "{place}: the stated answer is {stated}, but the right answer is {right}",
                "{place}: 적힌 답은 {stated}인데 정답은 {right}입니다"
            ));
        }
    }
}
