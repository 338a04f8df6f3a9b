//! Writing files whole, and never over somebody's work.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::error::{Error, Result};
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::solve;
use crate::oracle::phrase::phrase;
use crate::oracle::store::atomic::replace_file;

pub(crate) fn write(path: &Path, contents: &[u8]) -> Result<()> {
    write_with(path, |file| file.write_all(contents))
}

/// In place of a file's name, it means standard output.
pub(crate) const STANDARD_OUTPUT: &str = "-";

pub(crate) fn write_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let buffered = |file: &mut dyn Write| {
        let mut file = BufWriter::new(file);
        write(&mut file).and_then(|()| file.flush())
    };
    let written = if path == STANDARD_OUTPUT {
        buffered(&mut io::stdout())
    } else if is_stream(path) {
        File::options().append(true).open(path).and_then(|mut file| buffered(&mut file))
    } else if path.is_symlink() {
        replace_file(&path.canonicalize().unwrap_or(path.to_owned()), |file| buffered(file))
    } else {
        replace_file(path, |file| buffered(file))
    };
    written.map_err(|cause| match cause.kind() {
        io::ErrorKind::BrokenPipe if path == STANDARD_OUTPUT => Error::OutputClosed,
        _ => Error::writing(path, cause),
    })
}

/// Devices and pipes are written to, not replaced.
pub(crate) fn is_stream(path: &Path) -> bool {
    let is_named = ["/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/fd"]
        .iter()
        .any(|stream| path.starts_with(stream));
    is_named
        || path == STANDARD_OUTPUT
        || path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// `NAME.in`, and the right answer with the given extension.
pub(crate) fn pair(name: &str, answer_extension: &str, case: &Case) -> [(String, String); 2] {
    [
        (format!("{name}.in"), case.to_string()),
        (format!("{name}.{answer_extension}"), format!("{}\n", solve(case).second)),
    ]
}

/// Writes a [`pair`]. Unless it `may_replace`, a file that holds something else is an error.
pub(crate) fn write_pair(folder: &Path, name: &str, case: &Case, may_replace: bool) -> Result<()> {
    let files = pair(name, "out", case).map(|(name, text)| (folder.join(name), text));
    for (path, text) in &files {
        if !may_replace
            && path.exists()
            && fs::read(path).ok().is_none_or(|existing| existing != text.as_bytes())
        {
            let path = path.display();
            return Err(Error::Usage(phrase!(
                "{path} already holds something else; --force replaces it",
                "{path}: 내용이 다른 파일이 이미 있습니다. 덮어쓰려면 --force를 쓰세요"
            )));
        }
    }
    files.iter().try_for_each(|(path, text)| write(path, text.as_bytes()))
}

/// A name that any system takes for a file, as near to `name` as can be.
pub(crate) fn portable_name(name: &str) -> String {
    const LONGEST: usize = 200;
    let is_illegal = |c: char| c.is_control() || r#"<>:"/\|?*"#.contains(c);
    let name = name.replace(is_illegal, "_");
    let start =
        (name.len().saturating_sub(LONGEST)..).find(|&at| name.is_char_boundary(at)).unwrap_or(0);
    let name = name[start..].trim_end_matches(['.', ' ']);
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let is_port = stem.len() == 4
        && (stem.starts_with("COM") || stem.starts_with("LPT"))
        && stem.ends_with(|c: char| c.is_ascii_digit());
    let is_reserved = is_port || ["CON", "PRN", "AUX", "NUL"].contains(&stem.as_str());
    if is_reserved || name.is_empty() { format!("_{name}") } else { name.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_windows_refuses_are_changed_and_others_are_not() {
        assert_eq!(
            ["김 철수.py", "con.py", "LPT1", "a:b?.c", "..", "end. ", "console.py"]
                .map(portable_name),
            ["김 철수.py", "_con.py", "_LPT1", "a_b_.c", "_", "end", "console.py"]
        );
    }
}
