//! The `trace` command.

use std::path::Path;

use super::args;
use super::console::Console;
use super::inputs::load_file_or_stdin;
use super::status::Status;
use crate::error::{Error, Result};
use crate::oracle::game::replay::Replay;
use crate::oracle::phrase::phrase;
use crate::report::{self, pages};
use crate::session::DEFAULT_OUT;
use crate::session::outputs::Outputs;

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
        let console = console.beside([page]);
        let outputs = Outputs::new(Path::new(DEFAULT_OUT));
        outputs.check(page, "html")?;
        outputs.write(page, &|words| console.warn(&words), |file| {
            file.write_all(pages::game(&chosen[0], console.lang).as_bytes())
        })?;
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
        report::game::trace::blocks(case, &replay, from..=to, args.unfold, console.lang)
            .try_for_each(|block| console.print(block))?;
    }
    Ok(Status::AllIsWell)
}
