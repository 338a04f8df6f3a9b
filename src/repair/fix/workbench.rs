//! The program to be mended, and the means to run it with any patch.

use std::collections::BTreeSet;

use super::batch::Batches;
use super::budget::WorkBudget;
use super::patch::{Part, Patch};
use super::repair_tests::{Miss, Misses, RepairTests};
use super::screen::miss;
use crate::error::Result;
use crate::language::Solution;
use crate::oracle::game::case::Case;
use crate::repair::edits::Candidate;
use crate::run::settings::Settings;

pub(super) struct Workbench<'a> {
    /// The working copy, without the code that nothing uses.
    pub first: Solution,
    pub settings: &'a Settings,
    pub repair_tests: RepairTests,
    pub budget: WorkBudget,
    /// See [`Batches::timed_on`].
    pub timed_on: Option<&'a Case>,
}

impl Workbench<'_> {
    pub fn batches<'b>(&'b self, base: &'b Solution, candidates: &'b [Candidate]) -> Batches<'b> {
        let mut batches = Batches::new(base, candidates, self.settings, &self.budget);
        batches.timed_on = self.timed_on;
        batches
    }

    pub fn misses_of(&self, patch: &Patch) -> Result<Misses> {
        let solution = self.solution(patch);
        let mut misses = None;
        if let Some(mut batch) = self.batches(&solution, &[]).unchanged()? {
            let (runnable, worker) = (&batch.runnable, &mut batch.workers[0]);
            let launch = runnable.launch(None);
            let play = &mut |case: &Case| miss(runnable, worker, &launch, case);
            misses = self.repair_tests.misses(play, None)?;
        }
        Ok(misses.unwrap_or(Misses::missing_only(0, Miss::BreaksALimit)))
    }

    /// Leaves out each edit without which the program still does well enough, by `is_enough`.
    pub fn without_needless_edits(
        &self,
        mut patch: Patch,
        is_enough: &dyn Fn(&Misses) -> bool,
    ) -> Result<Patch> {
        // The last edit is what got it there.
        for part in (0..patch.parts.len().saturating_sub(1)).rev() {
            let without_it = patch.without(part);
            if !patch.parts[part].mends_memory && is_enough(&self.misses_of(&without_it)?) {
                patch = without_it;
            }
        }
        Ok(patch)
    }

    pub fn lines(&self, patch: &Patch) -> BTreeSet<usize> {
        let line_of = |part: &Part| self.first.syntax().line_of(part.edits[0].0.start);
        patch.parts.iter().map(line_of).collect()
    }

    /// `patch` and then `candidate`, which edits the text that `patch` makes.
    pub fn edited(&self, patch: &Patch, candidate: &Candidate, mends_memory: bool) -> Patch {
        let edits = candidate.edits(&self.text(patch));
        let part = Part { actions: candidate.actions.clone(), edits, mends_memory };
        patch.then(&self.first.syntax().text, part)
    }

    pub fn text(&self, patch: &Patch) -> String {
        patch.applied_to(&self.first.syntax().text)
    }

    pub fn solution(&self, patch: &Patch) -> Solution {
        self.first.with_text(self.text(patch))
    }
}
