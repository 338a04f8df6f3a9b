//! Edits that are no fix yet, but are proven to get a draft further.
//!
//! Taking out debug output is always a gain. Any other must climb more steps, lose no small game of
//! the ladder, and consist of likely edits. It must climb at least 4 steps, since nonsense can pass
//! the first three. Several new edits at once must climb 10: until the body is in play, they can
//! make up for a slip without undoing it.

use super::budget::Work;
use super::mended::Mended;
use super::patch::Patch;
use super::proof::Prover;
use super::repair_tests::Misses;
use super::search_node::SearchNode;
use super::workbench::Workbench;
use crate::error::Result;
use crate::oracle::finding::steps::Steps;

/// A proof is slow, and an edit that fails one has many like it.
const MOST_REFUSED: usize = 3;
/// The games of the first steps are so simple that nonsense passes them, such as printing N.
const FEWEST_STEPS: usize = 4;
/// Until the body is in play, several edits together can make up for a slip in every game. Moving
/// each wall by one cell hides a miscounted second.
const FEWEST_STEPS_FOR_SEVERAL_EDITS: usize = 10;

pub(crate) struct PartWay {
    pub mended: Mended,
    /// The first failing step before and after. One past the last step means that none fails.
    /// They are the same if the edits only take out debug output.
    pub from: usize,
    pub to: usize,
}

/// Is told of each gain as soon as it is proven.
pub(crate) type OnGain<'a> = &'a dyn Fn(&PartWay) -> Result<()>;

pub(super) struct Gains<'a> {
    prover: &'a Prover<'a>,
    /// How the user's program did, behind any debug output.
    steps: &'a Steps,
    /// What the best so far misses of the search's own tests. At first that is the program itself.
    pub misses: Misses,
    on_gain: OnGain<'a>,
    refused: usize,
    edits_shown: usize,
    pub best: Option<PartWay>,
}

impl<'a> Gains<'a> {
    pub fn new(prover: &'a Prover<'a>, steps: &'a Steps, on_gain: OnGain<'a>) -> Self {
        Self {
            prover,
            steps,
            misses: Misses::default(),
            on_gain,
            refused: 0,
            edits_shown: 0,
            best: None,
        }
    }

    /// Offers the edits of a node, if they are likely, get further than any before, and break nothing.
    /// An edit that only makes up for a slip is right for some games and wrong for others that passed.
    pub fn consider(&mut self, node: &SearchNode, workbench: &Workbench<'_>) -> Result<()> {
        let repair_tests = &workbench.repair_tests;
        let so_far = self.best.as_ref().map_or(self.steps.climbed(), |best| best.to);
        let step = repair_tests.step_reached(&node.misses);
        let is_a_gain = |misses: &Misses| {
            repair_tests.step_reached(misses) >= step
                && !repair_tests.breaks_a_game(&self.misses, misses)
        };
        if !node.is_likely || step < least_steps(so_far, 1) || !is_a_gain(&node.misses) {
            return Ok(());
        }
        let patch = workbench.without_needless_edits(node.patch.clone(), &is_a_gain)?;
        let least = least_steps(so_far, patch.parts.len().saturating_sub(self.edits_shown));
        if step >= least && self.offer(&patch, least, workbench)? {
            self.misses = node.misses.clone();
        }
        Ok(())
    }

    /// Shows `patch` if the user's own file, with it, climbs at least `least` steps and loses none.
    /// Says whether it did.
    pub fn offer(
        &mut self,
        patch: &Patch,
        least: usize,
        workbench: &Workbench<'_>,
    ) -> Result<bool> {
        if self.steps.0.is_empty() || self.refused >= MOST_REFUSED {
            return Ok(false);
        }
        workbench.budget.spend(Work::Proof);
        let Some(to) = self.prover.steps_climbed(patch, self.steps)?.filter(|&to| to >= least)
        else {
            self.refused += 1;
            return Ok(false);
        };
        self.edits_shown = patch.parts.len();
        let mended = Mended::new(self.prover.original, patch);
        (self.on_gain)(self.best.insert(PartWay { mended, from: self.steps.climbed(), to }))?;
        Ok(true)
    }
}

/// How many steps a gain must climb that adds `new_edits` to one that climbed `so_far`.
fn least_steps(so_far: usize, new_edits: usize) -> usize {
    let telling = if new_edits > 1 { FEWEST_STEPS_FOR_SEVERAL_EDITS } else { FEWEST_STEPS };
    telling.max(so_far + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::cases::ladder::STEPS;

    #[test]
    fn one_edit_must_make_several_turns_and_more_edits_must_hit_the_body() {
        let last_step = |so_far, new_edits| STEPS[least_steps(so_far, new_edits) - 1].name();
        assert_eq!([last_step(0, 1), last_step(0, 2)], ["several-turns", "body"]);
        assert_eq!([last_step(4, 1), last_step(12, 2)], ["after-last-turn", "tail"]);
    }
}
