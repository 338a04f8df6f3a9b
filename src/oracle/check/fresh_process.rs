//! Replays games in a fresh process of the fuzz target that is running.
//!
//! A solver's state may be in a static, which only a new process resets. A libFuzzer target plays
//! the file that is named on its command line, so it can run itself on a candidate repro. That is
//! also how a user replays the repro. The new process finds a [`Request`] in its environment, and
//! writes down what happened instead of investigating it.

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs, slice};

use tempfile::TempDir;

use super::Caller;
use super::failure::Failure;
use super::repro::{find_repro, replays};
use super::solver::{Answer, Miss, Solver};
use crate::oracle::cases::families::Bounds;
use crate::oracle::game::case::Case;
use crate::oracle::shrink::Budget;
use crate::oracle::store::digest::digest;
use crate::oracle::store::repro::text_of;

/// Names the folder through which the two processes talk.
const FOLDER_VARIABLE: &str = "SNAKE_ORACLE_REPLAY";
const CALLER_FILE: &str = "caller";
const GAMES_FILE: &str = "games";
const RESULT_FILE: &str = "result";

pub(super) struct FreshProcess {
    program: PathBuf,
    folder: TempDir,
    /// Whether a process has ended without a result, as when the solver hangs or aborts.
    has_died: bool,
    /// A fresh process gives the same result each time, so games that passed are not played again.
    passed: HashSet<String>,
}

impl FreshProcess {
    /// `None` unless this is a fuzz target, and one that plays the text of `game` as that game.
    pub fn of_fuzz_target(caller: Caller, game: &Case) -> Option<Self> {
        if !cfg!(fuzzing) {
            return None;
        }
        let folder = TempDir::new().ok()?;
        fs::write(folder.path().join(CALLER_FILE), format!("{caller:?}")).ok()?;
        let mut fresh = Self {
            program: env::current_exe().ok()?,
            folder,
            has_died: false,
            passed: HashSet::new(),
        };
        fresh.replay(slice::from_ref(game));
        (!fresh.has_died).then_some(fresh)
    }

    /// A process for each run is slow. So a failure that stands alone is shrunk in place, and only
    /// the result is replayed here.
    pub fn find_repro(
        mut self,
        played: &[Case],
        wrong: Answer,
        in_place: &mut dyn Solver,
    ) -> Failure {
        let alone = &played[played.len() - 1..];
        let confirmed = replays(&mut self, alone)
            .map(|wrong| find_repro(alone, wrong, &Bounds::FULL, in_place))
            .filter(|failure| failure.is_shrunk())
            .filter(|failure| {
                replays(&mut self, failure.games()).as_ref() == Some(failure.answer())
            });
        let failure =
            confirmed.unwrap_or_else(|| find_repro(played, wrong, &Bounds::FULL, &mut self));
        failure.found_by(self.program.file_stem().unwrap_or_default().to_string_lossy().into())
    }

    fn run(&self, text: &str) -> std::io::Result<String> {
        let folder = self.folder.path();
        fs::write(folder.join(GAMES_FILE), text)?;
        Command::new(&self.program)
            .args(["-timeout=20", GAMES_FILE])
            .current_dir(folder)
            .env(FOLDER_VARIABLE, folder)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()?;
        let result = fs::read_to_string(folder.join(RESULT_FILE))?;
        fs::remove_file(folder.join(RESULT_FILE))?;
        Ok(result)
    }
}

impl Solver for FreshProcess {
    fn replay(&mut self, games: &[Case]) -> Option<Miss> {
        let text = text_of(games);
        let key = digest([text.as_bytes()]);
        if games.is_empty() || self.passed.contains(&key) {
            return None;
        }
        let result = self.run(&text);
        self.has_died |= result.is_err();
        let miss = read_result(&result.ok()?);
        if miss.is_none() {
            self.passed.insert(key);
        }
        miss
    }

    fn is_spent(&self) -> bool {
        self.has_died
    }

    fn budget(&self) -> Budget {
        Budget::SLOW_TRIALS
    }
}

/// What the process that started this one wants to know.
pub(super) struct Request {
    folder: PathBuf,
}

impl Request {
    pub fn of_this_process() -> Option<&'static Self> {
        static REQUEST: LazyLock<Option<Request>> = LazyLock::new(|| {
            let folder = env::var_os(FOLDER_VARIABLE).filter(|_| cfg!(fuzzing))?;
            Some(Request { folder: folder.into() })
        });
        REQUEST.as_ref()
    }

    /// Answers only for the solver and the games that were asked about. A target may check several
    /// solvers, or make its case from the input in a way of its own.
    pub fn answer(&self, caller: Caller, case: &Case, solver: &mut dyn Solver) {
        let holds = |file, text: String| {
            fs::read_to_string(self.folder.join(file)).is_ok_and(|held| held == text)
        };
        let games: Vec<Case> = case.games().collect();
        if holds(CALLER_FILE, format!("{caller:?}")) && holds(GAMES_FILE, text_of(&games)) {
            let result = write_result(solver.replay(&games));
            fs::write(self.folder.join(RESULT_FILE), result).expect("the folder was made for this");
        }
    }
}

/// Nothing for a pass. Otherwise the game's index, and then the answer or why there is none.
fn write_result(miss: Option<Miss>) -> String {
    match miss {
        None => String::new(),
        Some(Miss { index, answer: Ok(number) }) => format!("{index} {number}"),
        Some(Miss { index, answer: Err(words) }) => format!("{index} {words}"),
    }
}

fn read_result(result: &str) -> Option<Miss> {
    let (index, answer) = result.split_once(' ')?;
    Some(Miss { index: index.parse().ok()?, answer: answer.parse().map_err(|_| answer.to_owned()) })
}

#[cfg(test)]
mod tests {
    use std::panic::Location;

    use super::*;
    use crate::oracle::check::solver::InPlace;

    #[test]
    fn a_result_is_read_as_it_was_written() {
        let miss = |answer| Some(Miss { index: 3, answer });
        for result in [None, miss(Ok(7)), miss(Err("panicked at a.rs:1:1: 7\nand more".into()))] {
            assert_eq!(read_result(&write_result(result.clone())), result);
        }
    }

    #[test]
    fn a_request_is_answered_only_by_its_own_solver_on_its_own_games() {
        let folder = TempDir::new().unwrap();
        let request = Request { folder: folder.path().into() };
        let [asked, other] = ["2/0/1/1 L", "3/0/1/1 L"].map(|text| text.parse::<Case>().unwrap());
        let place = Location::caller();
        fs::write(folder.path().join(CALLER_FILE), format!("{:?}", (place, "mine"))).unwrap();
        fs::write(folder.path().join(GAMES_FILE), asked.to_string()).unwrap();
        let result = |solver, case| {
            request.answer((place, solver), case, &mut InPlace(|_: &Case| 9));
            fs::read_to_string(folder.path().join(RESULT_FILE)).ok()
        };
        assert_eq!([result("yours", &asked), result("mine", &other)], [None, None]);
        assert_eq!(result("mine", &asked).unwrap(), "0 9");
    }
}
