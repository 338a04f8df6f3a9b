//! The `crosscheck` command.

use super::console::Console;
use super::progress::ProgressLine;
use super::status::Status;
use super::{args, inputs};
use crate::error::{Error, Result};
use crate::input::files::test_set::Test;
use crate::oracle::cases::coverage::exhaustive::Branch;
use crate::oracle::cases::mix::generate;
use crate::oracle::differential::{Crosschecker, Divergence};
use crate::oracle::game::case::Case;
use crate::oracle::game::size::size;
use crate::oracle::phrase::phrase;
use crate::oracle::store::divergence::{crosscheck_words, describe, save_divergence};
use crate::oracle::store::repro::INPUT_FILE;
use crate::run::parallel::find_first;
use crate::run::process::interrupt;
use crate::run::process::shell::Shell;

enum Stop {
    Diverged(Box<Divergence>),
    Failed(Error),
}

/// Aligned so that two workers' counts never share a cache line.
#[repr(align(128))]
struct Worker {
    checker: Crosschecker,
    games: u64,
}

impl Worker {
    fn check(&mut self, case: &Case) -> Result<(), Stop> {
        interrupt::check().map_err(Stop::Failed)?;
        self.games += 1;
        self.checker.check(case).map_or(Ok(()), |found| Err(Stop::Diverged(Box::new(found))))
    }
}

pub(super) fn crosscheck(args: &args::Crosscheck, console: Console) -> Result<Status> {
    let tests = inputs::load_tests(&args.tests, args.cases, console)?;
    interrupt::install()?;
    let mut workers: Vec<_> = (0..args.jobs.count())
        .map(|_| Worker { checker: Crosschecker::new(args.plant), games: 0 })
        .collect();
    let stop = search(args, &tests, &mut workers, &ProgressLine::new(console.lang));

    let (games, seed, side, seconds) = (
        workers.iter().map(|worker| worker.games).sum::<u64>(),
        args.seed,
        args.max_n,
        args.seconds,
    );
    match stop {
        Some(Stop::Failed(error)) => return Err(error),
        Some(Stop::Diverged(found)) => return report(&found, args, console),
        None if args.exhaustive => console.say(&phrase!(
            "the engines agree on all {games} distinct games up to {side}×{side} with choices through second {seconds}",
            "{side}×{side} 이하, {seconds}초까지 선택하는 서로 다른 게임 {games}개 모두에서 엔진이 일치합니다"
        ))?,
        None => console.say(&phrase!(
            "the engines agree on {games} cases (seed {seed})",
            "테스트 {games}개에서 엔진이 모두 일치합니다 (시드 {seed})"
        ))?,
    }
    Ok(Status::AllIsWell)
}

fn search(
    args: &args::Crosscheck,
    tests: &[Test],
    workers: &mut [Worker],
    progress: &ProgressLine,
) -> Option<Stop> {
    let branches =
        if args.exhaustive { Branch::all(args.max_n as u8, args.seconds) } else { Vec::new() };
    let count = if args.exhaustive {
        branches.len() as u64
    } else {
        args.cases.saturating_add(tests.len() as u64)
    };
    let found = find_first(0..count, workers, |worker, index| {
        progress.show(|| phrase!("comparing", "비교 중"), Some((index, count)));
        let checked = match index.checked_sub(tests.len() as u64) {
            _ if args.exhaustive => {
                branches[index as usize].try_for_each_game(|case| worker.check(&case))
            }
            Some(index) => worker.check(&generate(args.seed, index)),
            None => worker.check(&tests[index as usize].case),
        };
        checked.err()
    });
    found.map(|(_, stop)| stop)
}

fn report(found: &Divergence, args: &args::Crosscheck, console: Console) -> Result<Status> {
    let saved = save_divergence(found, args.plant, &args.out);
    let shown = saved.as_ref().map_or(found, |(minimal, _)| minimal);
    let (engine, size) = (&shown.engine, size(&shown.case));
    console.say(&phrase!(
        "{engine} disagrees with naive on this case of size {size}:",
        "크기 {size}의 이 입력에서 {engine} 엔진과 naive 엔진이 다릅니다:"
    ))?;
    console.print(format!(
        "{}\nnaive: {}\n{engine}: {}\n",
        shown.case,
        describe(&shown.reference),
        describe(&shown.actual)
    ))?;
    let input = saved.map_err(|cause| Error::writing(&args.out, cause))?.1.join(INPUT_FILE);
    let (path, replay) =
        (input.display(), Shell::of_user().join(&crosscheck_words(&input, args.plant)));
    console.say(&phrase!("Saved:  {path}", "저장: {path}"))?;
    console.say(&phrase!("Replay: {replay}", "재현: {replay}"))?;
    Ok(Status::FaultFound)
}
