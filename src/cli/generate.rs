//! The `gen` command.

use std::fmt::Write;
use std::hash::{BuildHasher, RandomState};
use std::ops::{ControlFlow, Range};
use std::path::Path;

use super::args;
use super::console::Console;
use super::progress::ProgressLine;
use super::status::Status;
use crate::error::{Error, Result};
use crate::files::write::write_pair;
use crate::oracle::cases::mix::{from_family, from_mix};
use crate::oracle::game::case::Case;
use crate::oracle::phrase::phrase;
use crate::process::interrupt;
use crate::report;
use crate::run::parallel::{find_first, map_in_order};

/// How many cases a thread makes before they are printed.
const CHUNK: u64 = 1_024;

pub(super) fn generate(args: &args::Gen, console: Console) -> Result<Status> {
    if args.list {
        return console.print(report::coverage::families(console.lang)).map(|()| Status::AllIsWell);
    }
    let bounds = args.bounds.bounds()?;
    let seed = choose_seed(args, console);
    let name = args.family.map_or("mix", |family| family.name);
    let make = |index| {
        let case = args.family.map_or_else(
            || from_mix(&bounds, seed, index),
            |family| from_family(family, &bounds, seed, index),
        );
        case.ok_or_else(|| {
            Error::Usage(phrase!(
                "no game of the family {name} fits these bounds on N, K and L",
                "이 N, K, L 범위에 맞는 {name} 유형의 게임이 없습니다"
            ))
        })
    };
    let first = args.index.unwrap_or(0);
    let indices = first..first + u64::from(args.count);
    let Some(folder) = &args.out else {
        return print(indices, &make, args.jobs.count(), console).map(|()| Status::AllIsWell);
    };

    interrupt::install()?;
    let progress = ProgressLine::new(console.lang);
    let write = |index| {
        interrupt::check()?;
        progress
            .show(|| phrase!("generating", "생성 중"), Some((index - first, args.count.into())));
        write_pair(folder, &format!("{name}-{seed}-{index:06}"), &make(index)?, args.force)
    };
    let failure =
        find_first(indices, &mut vec![(); args.jobs.count()], |(), index| write(index).err());
    drop(progress);
    failure.map_or_else(|| say_written(args.count.into(), folder, console), |(_, error)| Err(error))
}

/// A bare `gen` is called in a loop, so it must not give the same case each time.
fn choose_seed(args: &args::Gen, console: Console) -> u64 {
    if let Some(seed) = args.seed.or(args.bare_seed) {
        return seed;
    }
    if args.index.is_some() || args.out.is_some() {
        return 0;
    }
    // The standard library takes the keys of its hashers from the system's randomness.
    let seed = RandomState::new().hash_one(());
    console.note(phrase!("seed: {seed}", "시드: {seed}").get(console.lang));
    seed
}

/// The cases before one that cannot be made are still printed.
fn print(
    indices: Range<u64>,
    make: &(impl Fn(u64) -> Result<Case> + Sync),
    jobs: usize,
    console: Console,
) -> Result<()> {
    let make_chunk = |_: &mut (), chunk| {
        let start = indices.start + chunk * CHUNK;
        let mut text = String::new();
        let made = (start..indices.end.min(start + CHUNK))
            .try_for_each(|index| make(index).map(|case| _ = write!(text, "{case}")));
        (text, made)
    };
    let chunks = (indices.end - indices.start).div_ceil(CHUNK);
    map_in_order(0..chunks, &mut vec![(); jobs], make_chunk, |(text, made)| {
        console.write(&text).and(made).map(ControlFlow::Continue)
    })
}

pub(super) fn say_written(count: u64, folder: &Path, console: Console) -> Result<Status> {
    let folder = folder.display();
    console.say(&phrase!(
        "wrote {count} cases to {folder}",
        "{folder}에 테스트 {count}개를 썼습니다"
    ))?;
    Ok(Status::AllIsWell)
}
