//! Writes a report to a file that the user names, and never over somebody's work.

use std::fs::File;
use std::io::{self, BufWriter, Read};
use std::path::Path;

use crate::error::{Error, Result};
use crate::input::files::write::{is_stream, write_with};
use crate::oracle::phrase::phrase;
use crate::report::kind::ReportKind;

/// Guards against a slip such as `--csv *.c`.
pub(crate) fn check_replaceable(kind: ReportKind, path: &Path) -> Result<()> {
    const HEAD: u64 = 4 << 10;
    if is_stream(path) || !path.exists() {
        return Ok(());
    }
    let mut head = Vec::new();
    let is_read = File::open(path).and_then(|file| file.take(HEAD).read_to_end(&mut head)).is_ok();
    if is_read && (head.is_empty() || kind.starts(&String::from_utf8_lossy(&head))) {
        return Ok(());
    }
    let path = path.display();
    Err(Error::Usage(phrase!(
        "{path} is not an earlier report of this kind, and would be overwritten; name another file",
        "{path}: 같은 종류의 이전 보고서가 아니어서 덮어쓰지 않습니다. 다른 파일 이름을 지정하세요"
    )))
}

pub(crate) fn write_report(
    kind: ReportKind,
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&mut File>) -> io::Result<()>,
) -> Result<()> {
    check_replaceable(kind, path)?;
    write_with(path, write)
}
