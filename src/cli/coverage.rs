//! The `coverage` command.

use std::path::Path;

use super::console::Console;
use super::generate::say_written;
use super::progress::ProgressLine;
use super::status::Status;
use super::{args, inputs};
use crate::error::Result;
use crate::input::files::test_set::Test;
use crate::input::files::write::write_pair;
use crate::oracle::cases::curated;
use crate::oracle::cases::families::{Bounds, FAMILIES};
use crate::oracle::cases::mix::{from_family, generate};
use crate::oracle::game::case::Case;
use crate::oracle::phrase::phrase;
use crate::oracle::store::digest::digest;
use crate::repair::suite::exposure::{Exposure, Gaps};
use crate::repair::suite::mutants::{MutantTally, Mutator, right_solution};
use crate::report::table::folded;
use crate::report::{coverage, json, suite};
use crate::run::process::interrupt;
use crate::run::process::probe::Probe;
use crate::run::settings::Settings;

pub(super) fn coverage(args: &args::Coverage, console: Console) -> Result<Status> {
    let tests = inputs::load(&args.tests, console)?;
    let cases = || tests.iter().map(|test| &test.case);
    let exposure =
        if tests.is_empty() { Exposure::of(curated::all()) } else { Exposure::of(cases()) };
    let gaps = (!tests.is_empty()).then(|| Gaps::of(cases()));
    let tally =
        args.against.as_deref().map(|right| against(right, &tests, args, console)).transpose()?;

    if args.json {
        console.print(json::line(&suite::object(&exposure, gaps.as_ref(), tally.as_ref())))?;
    } else if let Some(tally) = &tally {
        console.print(suite::mutants(tally, console.lang))?;
    } else if args.situations {
        console.print(coverage::situations(exposure.coverage, console.lang))?;
    } else {
        print_tables(exposure, gaps.as_ref(), args, console)?;
    }

    let fillers = match tally {
        Some(tally) => {
            let test = |(case, number): (Case, usize)| Test {
                name: format!(
                    "mutants-{number:02}-{}",
                    &digest([case.to_string().as_bytes()])[..6]
                ),
                case,
            };
            tally.fillers.into_iter().zip(1..).map(test).collect()
        }
        None => gaps.map(|gaps| gaps.fillers).unwrap_or_default(),
    };
    if let Some(folder) = &args.fill {
        for test in &fillers {
            write_pair(folder, &format!("gap-{}", test.name), &test.case, false)?;
        }
        if !args.json {
            say_written(fillers.len() as u64, folder, console)?;
        }
    }
    Ok(if args.fail_on_gap && !fillers.is_empty() { Status::FaultFound } else { Status::AllIsWell })
}

fn against(
    right: &Path,
    tests: &[Test],
    args: &args::Coverage,
    console: Console,
) -> Result<MutantTally> {
    interrupt::install()?;
    let confinement = Probe::run()?.confinement(args.tests.clone());
    let settings = &Settings { jobs: args.jobs.count(), confinement, ..Settings::default() };
    let progress = ProgressLine::new(console.lang);
    progress.show(|| phrase!("judging the solution", "정답 코드 채점 중"), None);
    let right = &right_solution(right, settings)?;
    let mutator =
        Mutator { right, tests, seed: args.seed, is_thorough: args.fill.is_some(), settings };
    mutator.run(&|done, of| {
        progress
            .show(|| phrase!("trying wrong programs", "틀린 프로그램 실행 중"), Some((done, of)))
    })
}

fn print_tables(
    exposure: Exposure,
    gaps: Option<&Gaps>,
    args: &args::Coverage,
    console: Console,
) -> Result<()> {
    let lang = console.lang;
    let mut paragraphs = vec![folded(suite::headline(&exposure, gaps).get(lang), "")];
    let sources = match gaps {
        Some(_) => vec![("tests", exposure), ("corpus", Exposure::of(curated::all()))],
        None => [("corpus", exposure)].into_iter().chain(generators(args, console)).collect(),
    };
    paragraphs.push(coverage::exposure(&sources, lang));
    paragraphs.extend(gaps.map(|gaps| coverage::gaps(gaps, lang)));
    console.print(paragraphs.join("\n\n").trim_end())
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
