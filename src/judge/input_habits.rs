//! Tells a program that does not take this problem's input, from what it does when it is run.

use std::collections::BTreeSet;

use crate::error::Result;
use crate::language::Solution;
use crate::oracle::finding::cause::Cause;
use crate::oracle::game::case::Case;
use crate::process::{End, Launch, Limits, Run};
use crate::run::executor::Executor;
use crate::run::observation::Reading;
use crate::run::plan::samples;

/// For a program that fails the first step. No verdict rests on these runs.
pub(super) fn misses_its_input(
    executor: &mut Executor<'_>,
    solution: Option<&Solution>,
    limits: Limits,
) -> Result<Option<Cause>> {
    let mut trial = Trial { executor, limits };
    if solution.is_some_and(has_only_its_descriptor) && trial.ignores_its_input()? {
        return Ok(Some(Cause::IgnoresInput));
    }
    Ok(trial.wants_a_count()?.then_some(Cause::WantsACount))
}

/// A program that opens its input again by a name, or maps it, reads it without a trace.
fn has_only_its_descriptor(solution: &Solution) -> bool {
    let syntax = solution.syntax();
    let names_a_device = |text: &str| text.contains("dev") || text.contains("proc");
    solution.companion_paths().is_empty()
        && !syntax.mentions(&["mmap", "pread", "seek", "rewind"])
        && !syntax.strings().any(|string| names_a_device(string.text()))
}

struct Trial<'a, 'e> {
    executor: &'a mut Executor<'e>,
    limits: Limits,
}

impl Trial<'_, '_> {
    /// `None` unless it ends normally.
    fn run(&mut self, before_input: &'static str, case: &Case) -> Result<Option<Run>> {
        let launch = Launch { before_input, ..self.executor.launcher.fresh.clone() };
        self.executor.extra_runs += 1;
        let run = self.executor.worker().run_fresh(&launch, case, self.limits)?.run;
        Ok((run.end == End::Exited(0)).then_some(run))
    }

    fn ignores_its_input(&mut self) -> Result<bool> {
        let mut outputs = BTreeSet::new();
        for case in samples() {
            match self.run("", case)? {
                Some(run) if run.left_input_unread => outputs.insert(run.stdout),
                _ => return Ok(false),
            };
        }
        Ok(outputs.len() == 1)
    }

    /// After a count of 0 it gives no answer, and after a count of 1 its answer depends on the game.
    fn wants_a_count(&mut self) -> Result<bool> {
        let answer_of = |run: Run| Reading::LAST_NUMBER.reply(&run.stdout).number();
        if self.run("0\n", samples()[0])?.map(answer_of) != Some(None) {
            return Ok(false);
        }
        let mut answers = BTreeSet::new();
        for case in samples() {
            answers.extend(self.run("1\n", case)?.and_then(answer_of));
        }
        Ok(answers.len() > 1)
    }
}
