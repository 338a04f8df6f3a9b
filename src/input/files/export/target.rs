//! The folder or the zip that an export is written to.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;

use super::Sink;
use crate::error::{Error, Result};
use crate::input::files::write::write_with;
use crate::oracle::phrase::phrase;

pub(crate) fn check_free(target: &Path, as_zip: bool, is_forced: bool) -> Result<()> {
    let shown = target.display();
    let is_export = || {
        let is_ours = |name: &str| {
            [
                "README",
                "sample-",
                "test-",
                "combination-",
                "extreme-",
                "data/",
                "problem",
                "input_validators/",
                "submissions/",
            ]
            .iter()
            .any(|start| name.starts_with(start))
        };
        let zip = File::open(target).ok().and_then(|file| zip::ZipArchive::new(file).ok());
        zip.is_some_and(|zip| zip.file_names().all(|name| name.is_ok_and(|name| is_ours(&name))))
    };
    let refusal = match (as_zip && target.exists(), is_forced) {
        (true, true) if is_export() => return Ok(()),
        (true, true) => phrase!(
            "{shown} is not an earlier export, and would be overwritten",
            "{shown}: 이전에 내보낸 파일이 아니어서 덮어쓰지 않습니다"
        ),
        (true, false) => phrase!(
            "{shown} exists; --force replaces an earlier export",
            "{shown}: 이미 있습니다. 이전에 내보낸 파일이면 --force로 덮어씁니다"
        ),
        (false, false)
            if fs::read_dir(target).is_ok_and(|mut entries| entries.next().is_some()) =>
        {
            phrase!(
                "{shown} is not empty; --force writes into it all the same",
                "{shown}: 빈 폴더가 아닙니다. 그래도 쓰려면 --force를 쓰세요"
            )
        }
        (false, _) => return Ok(()),
    };
    Err(Error::Usage(refusal))
}

pub(crate) fn write_zip(path: &Path, fill: impl FnOnce(Sink<'_>) -> Result<u64>) -> Result<u64> {
    let mut filled = Ok(0);
    let written = write_with(path, |file| {
        let mut zip = zip::ZipWriter::new(file);
        filled = fill(&mut |name, text| {
            let options = SimpleFileOptions::default()
                .unix_permissions(if text.starts_with("#!") { 0o755 } else { 0o644 });
            let added = zip
                .start_file(name, options)
                .map_err(io::Error::other)
                .and_then(|()| zip.write_all(text.as_bytes()));
            added.map_err(|cause| Error::writing(path, cause))
        });
        // Half an archive must not take the place of a whole one.
        if filled.is_err() {
            Err(io::ErrorKind::Other.into())
        } else {
            zip.finish().map(drop).map_err(io::Error::other)
        }
    });
    filled.and_then(|count| written.map(|()| count))
}
