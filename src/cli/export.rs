//! The `export` command.

use std::path::Path;

use super::args::{self, Format};
use super::console::Console;
use super::generate::say_written;
use super::inputs;
use super::status::Status;
use crate::error::{Error, Result};
use crate::files::export::target::{check_free, write_folder, zipped};
use crate::files::export::{Export, Listed, Sink};
use crate::files::listing::is_zip;
use crate::oracle::cases::families::Bounds;
use crate::oracle::phrase::phrase;
use crate::process::interrupt;
use crate::repair::suite::strongest::{built_in_pool, strongest};
use crate::report::lang::Lang;
use crate::report::suite;
use crate::session::DEFAULT_OUT;
use crate::session::outputs::Outputs;

/// How many generated cases join the curated ones, unless the user says.
const GENERATED: u32 = 74;

pub(super) fn export(args: &args::Export, console: Console) -> Result<Status> {
    let bounds = args.bounds.bounds()?;
    let listed = listed(args, &bounds, console)?;
    let usual_count = if args.tests.is_empty() && args.at_most.is_none() { GENERATED } else { 0 };
    let generated = args.count.unwrap_or(usual_count).into();
    let export = Export { listed, generated, seed: args.seed, bounds };
    let (target, as_zip) = (&args.folder, is_zip(&args.folder) && !args.folder.is_dir());
    if !args.force {
        check_free(target, as_zip)?;
    }
    interrupt::install()?;
    let fill = |sink: Sink<'_>| {
        let sink = &mut |path: &str, text: &str| interrupt::check().and_then(|()| sink(path, text));
        match args.format {
            Format::Pairs => export.write_pairs(sink),
            Format::Kattis => export.write_kattis(console.lang == Lang::Korean, sink),
        }
    };
    let count = if as_zip {
        let (count, archive) = zipped(target, fill)?;
        let tell = |words| console.warn(&words);
        Outputs::new(Path::new(DEFAULT_OUT))
            .write(target, &tell, |file| file.write_all(&archive))?;
        count
    } else {
        write_folder(target, fill)?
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

/// The user's own cases, the strongest few, or else the curated ones.
fn listed(args: &args::Export, bounds: &Bounds, console: Console) -> Result<Vec<Listed>> {
    if args.tests.is_empty() && args.at_most.is_none() {
        return Ok(Listed::curated(bounds).collect());
    }
    // A package shows the problem's samples in its statement.
    let wants_samples = matches!(args.format, Format::Kattis);
    let mut listed =
        Vec::from_iter(Listed::curated(bounds).filter(|test| wants_samples && test.is_sample));
    if let Some(count) = args.at_most {
        // One case at least is secret.
        listed.truncate(count - 1);
    }
    let samples = Vec::from_iter(listed.iter().map(|sample| sample.case.clone()));
    let mut own = own_cases(args, bounds, console)?;
    // A package needs a secret case, even if the user has nothing but the samples.
    let is_new = |test: &Listed| !samples.contains(&test.case);
    if own.iter().any(is_new) {
        own.retain(is_new);
    }
    let Some(count) = args.at_most else {
        return Ok([listed, own].concat());
    };

    let pool = if args.tests.is_empty() {
        built_in_pool(bounds, args.seed, &samples)
    } else {
        own.iter().map(|test| test.case.clone()).collect()
    };
    for pick in strongest(count - samples.len(), &samples, pool) {
        let own_name = own.iter().find(|test| test.case == pick.case).map(|test| &*test.name);
        listed.push(suite::described(pick, own_name, console.lang));
    }
    Ok(listed)
}

fn own_cases(args: &args::Export, bounds: &Bounds, console: Console) -> Result<Vec<Listed>> {
    let tests = inputs::load(&args.tests, console)?;
    if let Some(outside) = tests.iter().find(|test| !bounds.hold(&test.case)) {
        let name = &outside.name;
        return Err(Error::Usage(phrase!(
            "{name} is outside the bounds that were given; widen them, or leave it out",
            "{name}: 지정한 범위를 벗어납니다. 범위를 넓히거나 이 테스트를 빼세요"
        )));
    }
    Ok(tests.into_iter().map(|test| Listed::own(test, &args.tests)).collect())
}
