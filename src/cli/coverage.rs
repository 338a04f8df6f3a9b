//! The `coverage` command.

use super::console::Console;
use super::generate::say_written;
use super::progress::ProgressLine;
use super::status::Status;
use super::{args, inputs};
use crate::cases::curated;
use crate::cases::families::{Bounds, FAMILIES};
use crate::cases::mix::{from_family, generate};
use crate::error::Result;
use crate::files::write::write_pair;
use crate::phrase::phrase;
use crate::report::coverage;
use crate::suite::exposure::{Exposure, Gaps};

pub(super) fn coverage(args: &args::Coverage, console: Console) -> Result<Status> {
    let tests = inputs::load(&args.tests, console)?;
    let cases = || tests.iter().map(|test| &test.case);
    let own = (!tests.is_empty()).then(|| ("tests", Exposure::of(cases())));
    let mut sources: Vec<_> =
        own.into_iter().chain([("corpus", Exposure::of(curated::all()))]).collect();
    if args.situations {
        console.print(coverage::situations(sources[0].1.coverage, console.lang))?;
    } else {
        if tests.is_empty() {
            sources.extend(generators(args, console));
        }
        console.print(coverage::exposure(&sources, console.lang))?;
    }
    if tests.is_empty() {
        return Ok(Status::AllIsWell);
    }

    let gaps = Gaps::of(cases());
    if !args.situations {
        console.print(format!("\n{}", coverage::gaps(&gaps, console.lang)))?;
    }
    let Some(folder) = &args.fill else {
        return Ok(Status::AllIsWell);
    };
    gaps.fillers.iter().try_for_each(|test| {
        write_pair(folder, &format!("gap-{}", test.name), &test.case, false)
    })?;
    say_written(gaps.fillers.len() as u64, folder, console)
}

fn generators(args: &args::Coverage, console: Console) -> Vec<(&'static str, Exposure)> {
    let progress = ProgressLine::new(console.lang);
    let indices = || 0..args.cases as u64;
    let mut sources =
        vec![("mix", Exposure::of(indices().map(|index| generate(args.seed, index))))];
    for (family, done) in FAMILIES.iter().zip(0..) {
        progress.show(|| phrase!("measuring", "측정 중"), Some((done, FAMILIES.len() as u64)));
        sources.push((
            family.name,
            Exposure::of(
                indices().filter_map(|index| from_family(family, &Bounds::FULL, args.seed, index)),
            ),
        ));
    }
    sources
}
