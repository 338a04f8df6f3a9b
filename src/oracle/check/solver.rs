//! A user's solver as a subject.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use crate::oracle::game::case::Case;
use crate::oracle::game::engine::answer;
use crate::oracle::panics;
use crate::oracle::subject::process::{Job, Process};
use crate::oracle::subject::{Attempt, Miss, Subject, first_miss};

/// How long a game may take in a fuzz target, which its instrumentation slows down.
const FUZZ_TARGET_PATIENCE: Duration = Duration::from_secs(20);

/// `attempt`, unless it is the right answer to `case`.
pub(super) fn if_wrong(attempt: Attempt, case: &Case) -> Option<Attempt> {
    (attempt.second() != Some(answer(case))).then_some(attempt)
}

/// A closure on the caller's thread. Nothing of its state can be reset.
pub(super) struct InPlace<F>(pub F);

impl<F: FnMut(&Case) -> u32> InPlace<F> {
    pub fn attempt(&mut self, case: &Case) -> Attempt {
        panics::catch(|| (self.0)(case)).into()
    }

    pub fn wrong_attempt(&mut self, case: &Case) -> Option<Attempt> {
        if_wrong(self.attempt(case), case)
    }
}

impl<F: FnMut(&Case) -> u32> Subject for InPlace<F> {
    fn play(&mut self, games: &[Case]) -> io::Result<Option<Miss>> {
        Ok(first_miss(games, |game| self.wrong_attempt(game)))
    }
}

/// The name by which a new process knows a call of `check_case`. A target may check several
/// solvers, or make its case from the input in a way of its own, and a repro could not replay then.
pub(super) fn call_name(caller: super::Caller, game: &Case) -> String {
    format!("{caller:?} {game:?}")
}

/// The fuzz target that is running, in a new process, which resets even a static.
///
/// libFuzzer plays the file that is named on its command line. So `game` is written to a file in
/// `folder`, which leads the new process to the same call, where it starts to serve.
pub(super) fn fuzz_target(
    caller: super::Caller,
    game: &Case,
    folder: &Path,
) -> io::Result<Process> {
    let input = folder.join("game");
    fs::write(&input, game.to_string())?;
    // A process that dies leaves a file for the user, who has no use for these.
    let artifacts = format!("-artifact_prefix={}/", folder.display());
    Ok(Process::new(Job {
        name: call_name(caller, game),
        arguments: vec![artifacts.into(), input],
        right_attempt: |case| answer(case).into(),
        patience: FUZZ_TARGET_PATIENCE,
        // A solver is diagnosed too, and a false hang would mislead that.
        hasty_patience: FUZZ_TARGET_PATIENCE,
    }))
}
