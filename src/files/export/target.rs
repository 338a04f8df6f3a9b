//! The folder or the zip that an export is written to. The export appears whole or not at all.

use std::fs;
use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use super::draft::{Draft, is_draft};
use super::{Sink, pairs};
use crate::error::{Error, Result};
use crate::files::read::read_file;
use crate::oracle::phrase::phrase;

/// The date of every entry, so that the same export has the same bytes. A zip has no earlier year.
const IN_1980: i64 = 315_619_200;

/// An error if there is something at `target` already.
pub(crate) fn check_free(target: &Path, as_zip: bool) -> Result<()> {
    let shown = target.display();
    if as_zip && target.exists() {
        return Err(Error::Usage(phrase!(
            "{shown} exists; --force replaces an earlier export",
            "{shown}: 이미 있습니다. 이전에 내보낸 파일이면 --force로 덮어씁니다"
        )));
    }
    if holds_anything(target) {
        return Err(Error::Usage(phrase!(
            "{shown} is not empty; --force writes into it all the same",
            "{shown}: 빈 폴더가 아닙니다. 그래도 쓰려면 --force를 쓰세요"
        )));
    }
    Ok(())
}

fn holds_anything(folder: &Path) -> bool {
    fs::read_dir(folder).into_iter().flatten().flatten().any(|entry| !is_draft(&entry.path()))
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

/// The count of cases, and the bytes of the archive that is to be saved at `path`.
pub(crate) fn zipped(
    path: &Path,
    fill: impl FnOnce(Sink<'_>) -> Result<u64>,
) -> Result<(u64, Vec<u8>)> {
    let failed = |cause| Error::writing(path, cause);
    let mut zip = ZipArchiveWriter::new(Vec::new());
    let count = fill(&mut |name, text| add_file(&mut zip, name, text).map_err(failed))?;
    Ok((count, zip.finish().map_err(failed)?))
}

fn add_file(
    zip: &mut ZipArchiveWriter<Vec<u8>>,
    name: &str,
    text: &str,
) -> Result<(), rawzip::Error> {
    let mode = if text.starts_with("#!") { 0o100_755 } else { 0o100_644 };
    let file = zip.new_file(name).compression_method(CompressionMethod::DEFLATE);
    let (mut entry, settings) =
        file.unix_permissions(mode).last_modified(UtcDateTime::from_unix(IN_1980)).start()?;
    let mut writer = settings.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
    writer.write_all(text.as_bytes())?;
    let (encoder, descriptor) = writer.finish()?;
    encoder.finish()?;
    entry.finish(descriptor)?;
    Ok(())
}
