//! The `coverage` command.

use std::path::Path;

use super::console::Console;
use super::generate::say_written;
use super::progress::ProgressLine;
use super::status::Status;
use super::{args, inputs};
use crate::error::Result;
use crate::files::test_set::{Test, curated_tests};
use crate::files::write::write_pair;
use crate::oracle::cases::curated;
use crate::oracle::cases::families::{Bounds, FAMILIES};
use crate::oracle::cases::mix::{from_family, generate};
use crate::oracle::phrase::phrase;
use crate::process::interrupt;
use crate::process::probe::Probe;
use crate::repair::suite::exposure::{Exposure, Gaps};
use crate::repair::suite::mutants::{MutantTally, Mutator, right_solution};
use crate::report::{coverage, json, suite};
use crate::run::settings::Settings;

/// How many cases of each family are measured, unless the user says.
const CASES_A_FAMILY: usize = 1_000;

pub(super) fn coverage(args: &args::Coverage, console: Console) -> Result<Status> {
    let are_own = !args.tests.is_empty();
    let tests =
        if are_own { inputs::load(&args.tests, console)? } else { curated_tests().collect() };
    let mutants =
        args.against.as_deref().map(|right| against(right, &tests, args, console)).transpose()?;
    let gaps = Gaps::of(&tests, mutants);
    let exposure = || Exposure::of(tests.iter().map(|test| &test.case));

    if args.json {
        console.print(json::line(&suite::object(&gaps, are_own)))?;
    } else if args.situations {
        console.print(coverage::situations(exposure().coverage, console.lang))?;
    } else {
        console.print(suite::account(&gaps, are_own, console.lang))?;
        if args.details || args.cases.is_some() {
            print_details(exposure(), &gaps, args, console)?;
        } else if !gaps.missing.is_empty() {
            let hint = phrase!(
                "--details says what is missing.",
                "--details를 붙이면 무엇이 빠졌는지 보여 줍니다."
            );
            console.print(format!("\n{}", hint.get(console.lang)))?;
        }
    }

    if let Some(folder) = &args.fill {
        for test in &gaps.fillers {
            write_pair(folder, &format!("gap-{}", test.name), &test.case, false)?;
        }
        if !args.json {
            say_written(gaps.fillers.len() as u64, folder, console)?;
        }
    }
    Ok(if args.fail_on_gap && gaps.count() > 0 { Status::FaultFound } else { Status::AllIsWell })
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
    let mutator = Mutator { right, tests, seed: args.seed, settings };
    mutator.run(&|done, of| {
        progress
            .show(|| phrase!("trying wrong programs", "틀린 프로그램 실행 중"), Some((done, of)))
    })
}

fn print_details(
    exposure: Exposure,
    gaps: &Gaps,
    args: &args::Coverage,
    console: Console,
) -> Result<()> {
    let sources = if args.tests.is_empty() {
        [("corpus", exposure)].into_iter().chain(generators(args, console)).collect()
    } else {
        vec![("tests", exposure), ("corpus", Exposure::of(curated::all()))]
    };
    let (tables, gaps) =
        (coverage::exposure(&sources, console.lang), coverage::gaps(gaps, console.lang));
    console.print(format!("\n{tables}\n\n{gaps}").trim_end())
}

fn generators(args: &args::Coverage, console: Console) -> Vec<(&'static str, Exposure)> {
    let progress = ProgressLine::new(console.lang);
    let indices = || 0..args.cases.unwrap_or(CASES_A_FAMILY) as u64;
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
