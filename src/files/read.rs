//! Reading a file, within a size limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::error::{Error, Result};
use crate::oracle::phrase::phrase;

pub(crate) const MAX_BYTES: u64 = 16 << 20;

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

/// Like [`read`], but refuses a pipe or a device, which could block for ever.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        let path = path.display();
        return Err(Error::Usage(phrase!(
            "{path} is not a regular file",
            "{path}: 일반 파일이 아닙니다"
        )));
    }
    read(path)
}

pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
