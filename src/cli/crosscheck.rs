//! The `crosscheck` command.

use std::ffi::OsString;
use std::path::Path;

use super::console::Console;
use super::progress::ProgressLine;
use super::status::Status;
use super::{args, inputs};
use crate::error::{Error, Result};
use crate::input::files::test_set::Test;
use crate::oracle::cases::coverage::exhaustive::Branch;
use crate::oracle::cases::covering::COVERING;
use crate::oracle::cases::mix::generate;
use crate::oracle::differential::{Crosschecker, Divergence, players};
use crate::oracle::game::case::Case;
use crate::oracle::phrase::phrase;
use crate::oracle::store::repro::INPUT_FILE;
use crate::run::parallel::find_first;
use crate::run::process::interrupt;
use crate::run::process::shell::{Shell, path_word, this_program};

/// How many generated cases make a batch.
const BATCH: u64 = 500;
/// Covering games are long, so fewer make a batch.
const COVERING_BATCH: usize = 25;

enum Stop {
    Diverged(Divergence),
    Failed(Error),
}

/// Games that are played in order on engines of their own. What an engine has played before can
/// change its outcome, so this keeps the result the same for any number of jobs.
enum Batch<'a> {
    Own(&'a [Test]),
    Generated { first: u64 },
    Covering(&'a [Case]),
    Exhaustive(&'a Branch),
}

impl Batch<'_> {
    /// Returns how many games were played.
    fn check(&self, args: &args::Crosscheck) -> Result<u64, Stop> {
        let mut checker = Crosschecker::new(|| players(args.plant));
        let mut games = 0;
        let mut check = |case: Case| {
            interrupt::check().map_err(Stop::Failed)?;
            games += 1;
            checker.check(case).map_err(Stop::Diverged)
        };
        match *self {
            Self::Own(tests) => tests.iter().try_for_each(|test| check(test.case.clone()))?,
            Self::Generated { first } => {
                let mut indices = first..first.saturating_add(BATCH).min(args.cases);
                indices.try_for_each(|index| check(generate(args.seed, index)))?;
            }
            Self::Covering(games) => games.iter().cloned().try_for_each(check)?,
            Self::Exhaustive(branch) => branch.try_for_each_game(check)?,
        }
        Ok(games)
    }
}

pub(super) fn crosscheck(args: &args::Crosscheck, console: Console) -> Result<Status> {
    let tests = inputs::load_tests(&args.tests, args.cases > 0, console)?;
    interrupt::install()?;
    let searched = search(args, &tests, &ProgressLine::new(console.lang));
    let games = match searched {
        Ok(games) => games,
        Err(Stop::Failed(error)) => return Err(error),
        Err(Stop::Diverged(found)) => return report(found, args, console),
    };
    let (seed, side, seconds) = (args.seed, args.max_n, args.seconds);
    console.say(&if args.exhaustive {
        phrase!(
            "the engines agree on all {games} distinct games up to {side}×{side} with choices through second {seconds}",
            "{side}×{side} 이하, {seconds}초까지 선택하는 서로 다른 게임 {games}개 모두에서 엔진이 일치합니다"
        )
    } else if args.cases > 0 {
        let covering = COVERING.len() as u64;
        let cases = games - covering;
        phrase!(
            "the engines agree on {cases} cases (seed {seed}) and on the {covering} covering games",
            "테스트 {cases}개(시드 {seed})와 전 범위 게임 {covering}개에서 엔진이 모두 일치합니다"
        )
    } else {
        phrase!(
            "the engines agree on {games} cases (seed {seed})",
            "테스트 {games}개에서 엔진이 모두 일치합니다 (시드 {seed})"
        )
    })?;
    Ok(Status::AllIsWell)
}

/// Returns how many games the engines agreed on.
fn search(args: &args::Crosscheck, tests: &[Test], progress: &ProgressLine) -> Result<u64, Stop> {
    let branches =
        if args.exhaustive { Branch::all(args.max_n as u8, args.seconds) } else { Vec::new() };
    // With no generated cases it is a replay, which plays only what it is given.
    let plays_covering = !args.exhaustive && args.cases > 0;
    let covering =
        if plays_covering { COVERING.chunks(COVERING_BATCH).collect() } else { Vec::new() };
    let before_covering =
        if args.exhaustive { branches.len() as u64 } else { 1 + args.cases.div_ceil(BATCH) };
    let count = before_covering + covering.len() as u64;
    let mut games_by_job = vec![0; args.jobs.count()];
    let stopped = find_first(0..count, &mut games_by_job, |games, index| {
        progress.show(|| phrase!("comparing", "비교 중"), Some((index, count)));
        let batch = match index {
            _ if args.exhaustive => Batch::Exhaustive(&branches[index as usize]),
            0 => Batch::Own(tests),
            _ if index < before_covering => Batch::Generated { first: (index - 1) * BATCH },
            _ => Batch::Covering(covering[(index - before_covering) as usize]),
        };
        batch.check(args).map(|played| *games += played).err()
    });
    match stopped {
        Some((_, stop)) => Err(stop),
        None => Ok(games_by_job.iter().sum()),
    }
}

fn report(found: Divergence, args: &args::Crosscheck, console: Console) -> Result<Status> {
    let (report, saved) =
        found.shrink_and_save(args.plant, &args.out, |input| replay_command(input, args));
    console.print(format!("{}\n", report.get(console.lang)))?;
    let input = saved.map_err(|cause| Error::writing(&args.out, cause))?.join(INPUT_FILE);
    let (path, replay) = (input.display(), replay_command(&input, args));
    console.say(&phrase!("Saved:  {path}", "저장: {path}"))?;
    console.say(&phrase!("Replay: {replay}", "재현: {replay}"))?;
    Ok(Status::FaultFound)
}

fn replay_command(input: &Path, args: &args::Crosscheck) -> String {
    let mut words = vec![this_program()];
    words.extend(["crosscheck", "--cases", "0", "--tests"].map(OsString::from));
    words.push(path_word(input));
    if let Some(plant) = args.plant {
        words.extend(["--plant", plant.name()].map(OsString::from));
    }
    Shell::of_user().join(&words)
}
