//! The `crosscheck` command. It starts itself again for the search, and reports what that finds.

mod search;

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use search::FINISHED;

use super::args;
use super::console::Console;
use super::progress::ProgressLine;
use super::status::Status;
use crate::error::{Error, Result};
use crate::oracle::divergence::search::Search;
use crate::oracle::divergence::supervisor::{Ending, supervise};
use crate::oracle::divergence::{Found, PATIENCE};
use crate::oracle::phrase::{Phrase, phrase};
use crate::oracle::store::repro::is_saved_repro;
use crate::process::interrupt;
use crate::process::shell::{Shell, path_word, this_program};

/// Holds the number of a batch. The search starts there, on one thread and with a full journal.
const RESUME_VARIABLE: &str = "SNAKE_ORACLE_RESUME";
/// A hang has been waited out once by then, and will be again before it is reported.
const PATIENCE_ON_RESUMING: Duration = Duration::from_millis(500);

pub(super) fn crosscheck(args: &args::Crosscheck, console: Console) -> Result<Status> {
    let resume_at = env::var(RESUME_VARIABLE).ok().and_then(|batch| batch.parse().ok());
    let patience = if resume_at.is_some() { PATIENCE_ON_RESUMING } else { PATIENCE };
    if let Some(search) = Search::of_this_process(args.plant, patience) {
        let ended = search::run(search, resume_at, args, console);
        search.bookmark(FINISHED);
        return ended;
    }
    if args.cases == 0 && args.seed.is_some() {
        return Err(Error::Usage(phrase!(
            "--seed would be ignored, since --cases 0 generates nothing",
            "--cases 0이면 테스트를 생성하지 않으므로 --seed를 쓸 수 없습니다"
        )));
    }
    interrupt::install()?;

    let Ending { status, bookmark, mut found } =
        run_search(&mut search_command()?)?.ok_or(Error::Interrupted)?;
    if bookmark.as_deref() == Some(FINISHED) {
        return Ok(match status.code() {
            Some(0) => Status::AllIsWell,
            Some(2) => Status::BadUsage,
            _ => Status::Unable,
        });
    }
    ProgressLine::new(console.lang).clear();
    if let Some(batch) = bookmark {
        if found.is_none() {
            console.note(
                phrase!(
                    "an engine has hung or died; playing again to see which",
                    "엔진이 멈추거나 죽었습니다. 어느 엔진인지 보려고 다시 실행합니다"
                )
                .get(console.lang),
            );
        }
        found = search_again_from(&batch)?.or(found);
    }
    let Some(found) = found else {
        interrupt::check()?;
        return Err(Error::Unable(phrase!(
            "the comparison ended early ({status}), and no engine could be blamed",
            "비교가 도중에 끝났는데({status}) 어느 엔진 때문인지 알 수 없습니다"
        )));
    };
    report(found, args, console)
}

fn is_interrupted() -> bool {
    interrupt::check().is_err()
}

fn search_command() -> Result<Command> {
    let mut command = Command::new(env::current_exe().map_err(Error::system)?);
    command.args(wild::args_os().skip(1));
    Ok(command)
}

fn run_search(command: &mut Command) -> Result<Option<Ending>> {
    supervise(command, &is_interrupted).map_err(Error::system)
}

/// The quick search keeps no journal of its games, so it is run again slowly from where it failed.
fn search_again_from(batch: &str) -> Result<Option<Found>> {
    let mut command = search_command()?;
    command.env(RESUME_VARIABLE, batch).stdout(Stdio::null()).stderr(Stdio::null());
    Ok(run_search(&mut command)?.and_then(|ending| ending.found))
}

fn report(found: Found, args: &args::Crosscheck, console: Console) -> Result<Status> {
    if args.cases == 0 && is_saved_repro(&args.tests) {
        console.print(found.blame(args.plant).report().get(console.lang))?;
        return Ok(Status::FaultFound);
    }
    let note = |progress: &Phrase| console.note(progress.get(console.lang));
    let blamed = found.shrink(args.plant, &note, &is_interrupted);
    let saved = blamed.save(&args.out, |input| replay_command(input, args, console));
    console.print(format!("{}\n", blamed.report().get(console.lang)))?;
    let input = saved.map_err(|cause| Error::writing(&args.out, cause))?;
    let (path, replay) = (input.display(), replay_command(&input, args, console));
    console.say(&phrase!("Saved:  {path}", "저장: {path}"))?;
    console.say(&phrase!("Replay: {replay}", "재현: {replay}"))?;
    Ok(if is_interrupted() { Status::Interrupted } else { Status::FaultFound })
}

fn replay_command(input: &Path, args: &args::Crosscheck, console: Console) -> String {
    let mut words = vec![this_program()];
    words.extend(["crosscheck", "--cases", "0", "--tests"].map(OsString::from));
    words.push(path_word(input));
    if let Some(plant) = args.plant {
        words.extend(["--plant", plant.name()].map(OsString::from));
    }
    words.extend(console.lang.flags());
    Shell::of_user().join(&words)
}
