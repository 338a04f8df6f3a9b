//! The far end of a [`super::process::Process`]: it plays the games that it is sent.
//!
//! A request is one game a line, and then an empty line. Each game gets a line in reply as soon as
//! it has been played, so that if the worker dies, the missing line shows on which game.

use std::io::{self, Write};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{env, process};

use super::{Attempt, watchdog};
use crate::oracle::game::case::Case;
use crate::oracle::text::read_one_line;

/// Names the code that a worker is to play, and says for how many milliseconds a game may last.
pub(super) const NAME_VARIABLE: &str = "SNAKE_ORACLE_WORKER";
pub(super) const PATIENCE_VARIABLE: &str = "SNAKE_ORACLE_PATIENCE";
/// Starts each reply, since the code under test may print too.
pub(super) const REPLY: &str = "snake-oracle: ";
pub(super) const READY: &str = "ready";

/// The name of the code that this process was started to play, if it is a worker.
pub(crate) fn name() -> Option<String> {
    env::var(NAME_VARIABLE).ok()
}

/// Serves until its input ends. `play` is also told whether the game is the first of its list.
pub(crate) fn serve(mut play: impl FnMut(&Case, bool) -> Attempt) -> ! {
    let patience = env::var(PATIENCE_VARIABLE).ok().and_then(|number| number.parse().ok());
    let patience = Duration::from_millis(patience.expect("a worker is given its patience"));
    watchdog::start(patience, |attempt| reply(&attempt.to_line()));
    reply(READY);

    let mut games = Vec::new();
    for line in io::stdin().lines().map_while(Result::ok) {
        if !line.is_empty() {
            games.push(read_one_line(&line).expect("a worker is sent games"));
            continue;
        }
        for (index, game) in games.drain(..).enumerate() {
            reply(&watchdog::watch(|| play(&game, index == 0)).to_line());
        }
    }
    process::exit(0)
}

/// For a worker or a search, which can do nothing without the thread. Its parent sees it end.
pub(crate) fn spawn_or_exit(work: impl FnOnce() + Send + 'static) -> JoinHandle<()> {
    thread::Builder::new().spawn(work).unwrap_or_else(|cause| {
        drop(writeln!(io::stderr(), "error: cannot start a thread (see ulimit -u): {cause}"));
        process::exit(1)
    })
}

fn reply(line: &str) {
    // Nobody is listening if this fails. A panic would only end the watchdog, and leave a hang running.
    if writeln!(io::stdout(), "{REPLY}{line}").is_err() {
        process::exit(1);
    }
}
