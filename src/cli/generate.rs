//! The commands that make cases or measure them: `gen`, `export` and `coverage`.

use std::fs;
use std::path::Path;

use super::args::{self, Format};
use super::console::Console;
use super::{Status, cases};
use crate::case::Case;
use crate::engine::solve;
use crate::error::{Error, Result};
use crate::generate::{Bounds, Exposure, FAMILIES, from_family, from_mix};
use crate::parallel::find_first;
use crate::phrase::{Phrase, phrase};
use crate::process::interrupt;
use crate::{corpus, export, files, report};

pub(super) fn generate(args: &args::Gen, console: Console) -> Result<Status> {
    if args.list {
        return console.print(report::coverage::families(console.lang)).map(|()| Status::AllIsWell);
    }
    let bounds = Bounds {
        side: args.min_n..=args.max_n,
        apples: args.min_k..=args.max_k,
        turns: args.min_l..=args.max_l,
    };
    if let Some(cause) = contradiction(&bounds) {
        return Err(Error::Usage(cause));
    }
    let name = args.family.map_or("mix", |family| family.name);
    let make = |index| {
        let case = args.family.map_or_else(
            || from_mix(&bounds, args.seed, index),
            |family| from_family(family, &bounds, args.seed, index),
        );
        case.ok_or_else(|| {
            Error::Usage(phrase!(
                "no game of the family {name} fits these bounds on N, K and L",
                "이 N, K, L 범위에 맞는 {name} 유형의 게임이 없습니다"
            ))
        })
    };
    let mut indices = args.index..args.index + u64::from(args.count);
    let Some(folder) = &args.out else {
        return indices
            .try_for_each(|index| console.write(&make(index)?.to_string()))
            .map(|()| Status::AllIsWell);
    };

    interrupt::install()?;
    let bar = console.progress(args.count.into(), &phrase!("generating", "생성 중"));
    let write = |index| {
        interrupt::check()?;
        bar.inc(1);
        write_new_pair(
            folder,
            &format!("{name}-{}-{index:06}", args.seed),
            &make(index)?,
            args.force,
        )
    };
    if let Some((_, error)) =
        find_first(indices, &mut vec![(); args.jobs.count()], |(), index| write(index).err())
    {
        return Err(error);
    }
    drop(bar);
    say_written(args.count.into(), folder, console)
}

fn contradiction(bounds: &Bounds) -> Option<Phrase> {
    let named = [("n", &bounds.side), ("k", &bounds.apples), ("l", &bounds.turns)];
    if let Some((name, _)) = named.iter().find(|(_, range)| range.is_empty()) {
        return Some(phrase!(
            "--min-{name} is more than --max-{name}",
            "--min-{name} 값이 --max-{name} 값보다 큽니다"
        ));
    }
    let (side, apples) = (*bounds.side.end(), *bounds.apples.start());
    (apples >= side * side).then(|| {
        phrase!(
            "{apples} apples do not fit on a board of {side} by {side}",
            "{side}×{side} 보드에는 사과 {apples}개를 놓을 수 없습니다"
        )
    })
}

fn write_new_pair(folder: &Path, name: &str, case: &Case, force: bool) -> Result<()> {
    for (extension, text) in
        [("in", case.to_string()), ("out", format!("{}\n", solve(case).second))]
    {
        let path = folder.join(format!("{name}.{extension}"));
        if !force && fs::read(&path).is_ok_and(|existing| existing != text.as_bytes()) {
            let path = path.display();
            return Err(Error::Usage(phrase!(
                "{path} already holds something else; --force replaces it",
                "{path}: 내용이 다른 파일이 이미 있습니다. 덮어쓰려면 --force를 쓰세요"
            )));
        }
    }
    files::write_pair(folder, name, "out", case)
}

fn say_written(count: u64, folder: &Path, console: Console) -> Result<Status> {
    let folder = folder.display();
    console.say(&phrase!(
        "wrote {count} cases to {folder}",
        "{folder}에 테스트 {count}개를 썼습니다"
    ))?;
    Ok(Status::AllIsWell)
}

pub(super) fn export(args: &args::Export, console: Console) -> Result<Status> {
    let folder = &args.folder;
    if !args.force && fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        let folder = folder.display();
        return Err(Error::Usage(phrase!(
            "{folder} is not empty; --force writes into it all the same",
            "{folder}: 빈 폴더가 아닙니다. 그래도 쓰려면 --force를 쓰세요"
        )));
    }
    interrupt::install()?;
    let set = export::TestSet { generated: args.count.into(), seed: args.seed };
    match args.format {
        Format::Pairs => set.write_pairs(folder)?,
        Format::Kattis => {
            set.write_kattis(folder)?;
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            if !name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
                console.warn(&phrase!(
                    "problemtools wants a package's folder named with a-z and 0-9 only",
                    "problemtools는 a-z와 0-9로만 된 폴더 이름을 요구합니다"
                ));
            }
        }
    }
    say_written(set.len(), folder, console)
}

pub(super) fn coverage(args: &args::Coverage, console: Console) -> Result<Status> {
    let mut sources = vec![("corpus", Exposure::of(corpus::cases()))];
    if !args.tests.is_empty() {
        sources.insert(0, ("tests", Exposure::of(cases::load(&args.tests, console)?)));
    }
    if args.situations {
        console.print(report::coverage::situations(sources[0].1.coverage, console.lang))?;
        return Ok(Status::AllIsWell);
    }
    if args.tests.is_empty() {
        let bar = console.progress(FAMILIES.len() as u64, &phrase!("measuring", "측정 중"));
        let indices = || 0..args.cases as u64;
        sources.push((
            "mix",
            Exposure::of(indices().filter_map(|index| from_mix(&Bounds::FULL, args.seed, index))),
        ));
        for family in bar.wrap_iter(FAMILIES.iter()) {
            let cases =
                indices().filter_map(|index| from_family(family, &Bounds::FULL, args.seed, index));
            sources.push((family.name, Exposure::of(cases)));
        }
    }
    console.print(report::coverage::exposure(&sources, console.lang))?;
    Ok(Status::AllIsWell)
}
