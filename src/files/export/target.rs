//! The folder or the zip that an export is written to. The export appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Cursor, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;

use super::draft::{Draft, is_draft};
use super::{Sink, pairs};
use crate::error::{Error, Result};
use crate::files::read::{MAX_BYTES, read_file};
use crate::files::write::write;
use crate::oracle::phrase::phrase;

pub(crate) fn check_free(target: &Path, as_zip: bool, is_forced: bool) -> Result<()> {
    let shown = target.display();
    let refusal = match (as_zip && target.exists(), is_forced) {
        (true, true) if is_zipped_export(target) => return Ok(()),
        (true, true) => phrase!(
            "{shown} is not an earlier export, and would be overwritten",
            "{shown}: 이전에 내보낸 파일이 아니어서 덮어쓰지 않습니다"
        ),
        (true, false) => phrase!(
            "{shown} exists; --force replaces an earlier export",
            "{shown}: 이미 있습니다. 이전에 내보낸 파일이면 --force로 덮어씁니다"
        ),
        (false, false) if holds_anything(target) => phrase!(
            "{shown} is not empty; --force writes into it all the same",
            "{shown}: 빈 폴더가 아닙니다. 그래도 쓰려면 --force를 쓰세요"
        ),
        (false, _) => return Ok(()),
    };
    Err(Error::Usage(refusal))
}

fn holds_anything(folder: &Path) -> bool {
    fs::read_dir(folder).into_iter().flatten().flatten().any(|entry| !is_draft(&entry.path()))
}

fn is_zipped_export(path: &Path) -> bool {
    let Some(mut zip) = File::open(path).ok().and_then(|file| zip::ZipArchive::new(file).ok())
    else {
        return false;
    };
    let index = zip.by_name(pairs::INDEX_FILE).ok();
    let index = index.and_then(|file| io::read_to_string(io::Read::take(file, MAX_BYTES)).ok());
    let listed = pairs::files_of(&index.unwrap_or_default());
    let starts = [
        "README",
        "sample-",
        "test-",
        "combination-",
        "extreme-",
        "data/",
        "problem",
        "domjudge-problem.ini",
        "input_validators/",
        "submissions/",
    ];
    let is_ours =
        |name: &str| listed.contains(name) || starts.iter().any(|start| name.starts_with(start));
    zip.file_names().all(|name| name.is_ok_and(|name| is_ours(&name)))
}

/// Earlier pairs are replaced as a whole. A judge would read any that were left as part of the new set.
pub(crate) fn write_folder(
    folder: &Path,
    fill: impl FnOnce(Sink<'_>) -> Result<u64>,
) -> Result<u64> {
    let index = read_file(&folder.join(pairs::INDEX_FILE)).unwrap_or_default();
    let earlier_pairs = pairs::files_of(&String::from_utf8_lossy(&index));
    let failed = |cause| Error::writing(folder, cause);
    let draft = Draft::new(folder).map_err(failed)?;
    let mut writes_pairs = false;
    let count = fill(&mut |name, text| {
        if pairs::could_have(name) {
            writes_pairs = true;
            if !earlier_pairs.contains(name) {
                check_unused(&folder.join(name))?;
            }
        }
        draft.write(name, text).map_err(failed)
    })?;
    let outdated = if writes_pairs { earlier_pairs } else { Default::default() };
    draft.publish(outdated).map_err(failed)?;
    Ok(count)
}

/// People number their own tests just as an export does, so not even `--force` replaces those.
fn check_unused(file: &Path) -> Result<()> {
    if !file.exists() {
        return Ok(());
    }
    let file = file.display();
    Err(Error::Usage(phrase!(
        "{file} is not from an earlier export, and would be overwritten; export to another folder",
        "{file}: 이전에 내보낸 파일이 아니어서 덮어쓰지 않습니다. 다른 폴더로 내보내세요"
    )))
}

pub(crate) fn write_zip(path: &Path, fill: impl FnOnce(Sink<'_>) -> Result<u64>) -> Result<u64> {
    // It is made in memory, because a `ZipWriter` that meets a full disk prints a message of its own.
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let count = fill(&mut |name, text| {
        let mode = if text.starts_with("#!") { 0o755 } else { 0o644 };
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(mode))
            .map_err(|cause| Error::writing(path, cause))?;
        zip.write_all(text.as_bytes()).map_err(|cause| Error::writing(path, cause))
    })?;
    let archive = zip.finish().map_err(|cause| Error::writing(path, cause))?;
    write(path, archive.get_ref())?;
    Ok(count)
}
