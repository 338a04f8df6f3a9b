//! The `crosscheck` command.

use indicatif::ProgressBar;

use super::console::Console;
use super::{Status, args, cases};
use crate::case::Case;
use crate::crosscheck::{Checker, Divergence};
use crate::enumerate::Branch;
use crate::error::{Error, Result};
use crate::generate::generate;
use crate::parallel::find_first;
use crate::phrase::phrase;
use crate::process::interrupt;
use crate::repro::{INPUT_FILE, describe, save_divergence};
use crate::shrink::size;

enum Stop {
    Diverged(Box<Divergence>),
    Failed(Error),
}

/// Aligned so that two workers' counts never share a cache line.
#[repr(align(128))]
struct Worker {
    checker: Checker,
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
    let tests = cases::load_tests(&args.tests, args.cases, console)?;
    interrupt::install()?;
    let mut workers: Vec<_> = (0..args.jobs.count())
        .map(|_| Worker { checker: Checker::new(args.plant), games: 0 })
        .collect();
    let stop =
        search(args, &tests, &mut workers, &console.progress(0, &phrase!("comparing", "비교 중")));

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
    tests: &[Case],
    workers: &mut [Worker],
    bar: &ProgressBar,
) -> Option<Stop> {
    let branches =
        if args.exhaustive { Branch::all(args.max_n as u8, args.seconds) } else { Vec::new() };
    let count = if args.exhaustive {
        branches.len() as u64
    } else {
        args.cases.saturating_add(tests.len() as u64)
    };
    bar.set_length(count);
    let found = find_first(0..count, workers, |worker, index| {
        bar.inc(1);
        let checked = match index.checked_sub(tests.len() as u64) {
            _ if args.exhaustive => {
                branches[index as usize].try_for_each_game(|case| worker.check(&case))
            }
            Some(index) => worker.check(&generate(args.seed, index)),
            None => worker.check(&tests[index as usize]),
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
    let (path, replay) = (input.display(), crate::repro::crosscheck_command(&input, args.plant));
    console.say(&phrase!("Saved:  {path}", "저장: {path}"))?;
    console.say(&phrase!("Replay: {replay}", "재현: {replay}"))?;
    Ok(Status::FaultFound)
}
