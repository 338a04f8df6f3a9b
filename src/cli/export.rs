//! The `export` command.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;

use super::args::{self, Format};
use super::console::Console;
use super::generate::say_written;
use super::status::Status;
use crate::error::{Error, Result};
use crate::files::export::{Export, Sink};
use crate::files::listing::is_zip;
use crate::files::write::{write, write_with};
use crate::phrase::phrase;
use crate::process::interrupt;
use crate::report::lang::Lang;

pub(super) fn export(args: &args::Export, console: Console) -> Result<Status> {
    let export =
        Export { generated: args.count.into(), seed: args.seed, bounds: args.bounds.bounds()? };
    let (target, as_zip) = (&args.folder, is_zip(&args.folder) && !args.folder.is_dir());
    check_free(target, as_zip, args.force)?;
    interrupt::install()?;
    let fill = |sink: Sink<'_>| {
        let sink = &mut |path: &str, text: &str| interrupt::check().and_then(|()| sink(path, text));
        match args.format {
            Format::Pairs => export.write_pairs(sink),
            Format::Kattis => export.write_kattis(console.lang == Lang::Korean, sink),
        }
    };
    let count = if as_zip {
        write_zip(target, fill)?
    } else {
        fill(&mut |path, text| write(&target.join(path), text.as_bytes()))?
    };

    let name = if as_zip { target.file_stem() } else { target.file_name() }
        .unwrap_or_default()
        .to_string_lossy();
    if matches!(args.format, Format::Kattis)
        && !name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    {
        console.warn(&phrase!(
            "problemtools wants a package's folder named with a-z and 0-9 only",
            "problemtools는 a-z와 0-9로만 된 폴더 이름을 요구합니다"
        ));
    }
    say_written(count, target, console)
}

fn check_free(target: &Path, as_zip: bool, is_forced: bool) -> Result<()> {
    let shown = target.display();
    let is_export = || {
        let is_ours = |name: &str| {
            [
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

fn write_zip(path: &Path, fill: impl FnOnce(Sink<'_>) -> Result<u64>) -> Result<u64> {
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
