//! The `export` command.

use super::args::{self, Format};
use super::console::Console;
use super::generate::say_written;
use super::status::Status;
use crate::error::Result;
use crate::input::files::export::target::{check_free, write_zip};
use crate::input::files::export::{Export, Sink};
use crate::input::files::listing::is_zip;
use crate::input::files::write::write;
use crate::oracle::phrase::phrase;
use crate::repair::suite::strongest::strongest;
use crate::report::lang::Lang;
use crate::report::suite;
use crate::run::process::interrupt;

pub(super) fn export(args: &args::Export, console: Console) -> Result<Status> {
    let bounds = args.bounds.bounds()?;
    let chosen = args.at_most.map(|count| {
        strongest(count, &bounds, args.seed)
            .into_iter()
            .map(|pick| suite::described(pick, console.lang))
            .collect()
    });
    let export = Export { generated: args.count.into(), seed: args.seed, bounds, chosen };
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
