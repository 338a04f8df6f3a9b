//! The commands that read cases: `solve`, `trace` and `validate`.

use std::path::{Path, PathBuf};

use super::console::Console;
use super::{Status, args};
use crate::case::Case;
use crate::engine::Simulator;
use crate::error::{Error, Result};
use crate::files::{self, TestSet};
use crate::phrase::phrase;
use crate::replay::Replay;
use crate::report;
use crate::text::read_canonical;

/// Reads cases, and warns of each stated answer that is wrong.
pub(super) fn load(paths: &[PathBuf], console: Console) -> Result<Vec<Case>> {
    let set = TestSet::load(paths)?;
    set.disagreements.iter().for_each(|message| console.warn(message));
    Ok(set.cases)
}

/// Reads `--tests`. A run with no case at all could only pass, so it is refused.
pub(super) fn load_tests(paths: &[PathBuf], built_in: u64, console: Console) -> Result<Vec<Case>> {
    if built_in == 0 && paths.is_empty() {
        return Err(Error::Usage(phrase!(
            "--cases 0 without --tests leaves nothing to run",
            "--tests 없이 --cases 0이면 실행할 테스트가 없습니다"
        )));
    }
    load(paths, console)
}

fn load_file_or_stdin(file: Option<&Path>, console: Console) -> Result<Vec<Case>> {
    load(&[file.unwrap_or(Path::new(files::STDIN)).to_owned()], console)
}

pub(super) fn solve(args: &args::Solve, console: Console) -> Result<Status> {
    let mut simulator = Simulator::new(args.engine);
    let cases = load_file_or_stdin(args.file.as_deref(), console)?;
    console.write(
        &cases.iter().map(|case| format!("{}\n", simulator.play(case).second)).collect::<String>(),
    )?;
    Ok(Status::AllIsWell)
}

pub(super) fn trace(args: &args::Trace, console: Console) -> Result<Status> {
    let cases = load_file_or_stdin(args.file.as_deref(), console)?;
    let count = cases.len();
    let chosen = args.case.map_or(Some(&cases[..]), |number| cases.get(number - 1..number));
    let chosen =
        chosen.filter(|chosen| chosen.len() == 1 || args.html.is_none()).ok_or_else(|| {
            Error::Usage(phrase!(
                "choose one case with --case, from 1 to {count}",
                "--case로 1부터 {count} 사이에서 하나를 고르세요"
            ))
        })?;
    if let Some(page) = &args.html {
        files::refuse_to_replace(page, args.file.as_slice())?;
        files::write(page, report::html::replay(&chosen[0], None, console.lang).as_bytes())?;
        let page = page.display();
        console.say(&phrase!("wrote {page}", "{page} 파일을 만들었습니다"))?;
        return Ok(Status::AllIsWell);
    }

    for (case, number) in chosen.iter().zip(1..) {
        let replay = Replay::right(case);
        let (from, end) = (args.from, replay.frames.len());
        let to = args.to.map_or(end, |to| to.min(end));
        if from > to {
            return Err(Error::Usage(phrase!(
                "--from {from} is after the last second to show, {to}",
                "--from 값({from})이 보여 줄 마지막 시각({to}초)보다 늦습니다"
            )));
        }
        if chosen.len() > 1 {
            console.say(&phrase!("=== case {number} ===", "=== {number}번째 입력 ==="))?;
        }
        report::trace::blocks(case, &replay, from..=to, args.unfold, console.lang)
            .try_for_each(|block| console.print(block))?;
    }
    Ok(Status::AllIsWell)
}

pub(super) fn validate(args: &args::Validate, console: Console) -> Result<Status> {
    let mut status = Status::AllIsWell;
    for path in &args.files {
        let source = files::display_name(path);
        match files::read(path).map(|bytes| read_canonical(&bytes)) {
            Ok(Ok(_)) => console.say(&phrase!("{source}: valid", "{source}: 올바른 입력입니다"))?,
            Ok(Err(error)) => {
                console.complain(&Error::Parse { source, error });
                status = status.max(Status::FaultFound);
            }
            Err(error) => {
                console.complain(&error);
                status = status.max(Status::from(&error));
            }
        }
    }
    Ok(status)
}
