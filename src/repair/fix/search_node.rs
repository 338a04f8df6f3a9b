//! A program on the way to a fix, and how soon more edits are tried on it.

use super::patch::Patch;
use super::ranking::LIKELY;
use super::repair_tests::{FAR, Miss, Misses, RepairTests};
use crate::language::Check;
use crate::repair::edits::{Candidate, Idea};

/// What each edit costs, besides its own unlikelihood.
const EDIT: usize = 1;
// The next two keep a chain of lucky edits from going before the one edit that undoes the slip.
/// The further cost of an edit that mends no whole step.
const NO_STEP_GAINED: usize = 3;
/// What each better edit of the same wave adds.
pub(super) const BETTER_SIBLING: usize = 3;
/// What each wave that a node has had adds to its priority.
const WAVE: usize = 3;

pub(super) struct SearchNode {
    pub patch: Patch,
    pub misses: Misses,
    /// The index of the case to mend.
    pub target: usize,
    /// The build that shows its failure, if the judge's does not.
    pub check: Option<Check>,
    /// The code of the line at which it crashes.
    pub line: Option<String>,
    /// Whether each of its edits is likely. Others can climb steps and lead nowhere.
    pub is_likely: bool,
    /// How unlikely its edits are.
    pub cost: usize,
    pub waves_tried: usize,
    /// Those that are still to be tried, the next one last. They are made on demand.
    pub waves: Option<Vec<Vec<Candidate>>>,
}

impl SearchNode {
    /// There is at least one miss, and the first is the target.
    pub fn new(patch: Patch, misses: Misses, cost: usize) -> Self {
        Self {
            patch,
            target: misses.missed[0].0,
            misses,
            check: None,
            line: None,
            is_likely: true,
            cost,
            waves_tried: 0,
            waves: None,
        }
    }

    /// How it misses its target. A build that checks stops there.
    pub fn miss(&self) -> Miss {
        self.misses.miss_at(self.target).unwrap_or(Miss::Crashes)
    }

    /// Whether an edit that gets to `reached` is worth going on from.
    pub fn is_bettered_by(&self, reached: &Misses, repair_tests: &RepairTests) -> bool {
        if self.check.is_some() {
            return reached.miss_at(self.target).is_none();
        }
        repair_tests.distance(reached) < repair_tests.distance(&self.misses)
            || reached.missed.first() > self.misses.missed.first()
            || repair_tests.passes_a_step_that_fails(reached, &self.misses)
    }

    /// The cost of one more edit, whatever comes of it.
    pub fn cost_with(&self, edit_cost: usize) -> usize {
        self.cost + EDIT + edit_cost / 2
    }

    /// The node that an edit of this one makes, given with its cost in the ranking.
    pub fn child(
        &self,
        patch: Patch,
        (idea, edit_cost): (Idea, usize),
        reached: Misses,
        repair_tests: &RepairTests,
    ) -> Self {
        let mut cost = self.cost_with(edit_cost);
        let is_past_the_ladder = repair_tests.is_past_the_ladder(&reached);
        let gains_a_step = repair_tests.passes_a_step_that_fails(&reached, &self.misses);
        if !gains_a_step && !is_past_the_ladder && idea != Idea::Silence {
            cost += NO_STEP_GAINED;
        }
        let child = Self::new(patch, reached, cost);
        Self {
            line: if child.miss() == Miss::Crashes { self.line.clone() } else { None },
            is_likely: self.is_likely && edit_cost <= LIKELY,
            ..child
        }
    }

    /// The node with the lowest number gets the next wave. The number grows with the cost of its
    /// edits and with the waves that it has had. It falls by 8 each time that its distance from
    /// passing is halved.
    pub fn priority(&self, repair_tests: &RepairTests) -> usize {
        // The constant keeps the last game or two from outweighing all else, as the distance nears
        // 0.
        let distance = (repair_tests.distance(&self.misses) + 4 * FAR) as u128;
        let way_to_go = distance.pow(8).ilog2() as usize;
        self.cost + self.waves_tried * WAVE + way_to_go
    }

    pub fn take_wave(&mut self) -> Vec<Candidate> {
        self.waves_tried += 1;
        self.waves.as_mut().and_then(Vec::pop).unwrap_or_default()
    }

    /// A wave ends at the first edit that passes the tests. If its proof fails, similar edits will
    /// probably fail too, and a proof is slow. So the rest become a later wave.
    pub fn put_back(&mut self, untried: Vec<Candidate>) {
        if !untried.is_empty() {
            self.waves.get_or_insert_default().push(untried);
        }
    }

    pub fn has_waves_left(&self) -> bool {
        self.waves.as_ref().is_none_or(|waves| !waves.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::repair::fix::repair_tests::tests::{crashing_on, repair_tests};

    fn root(missed: impl IntoIterator<Item = usize>) -> SearchNode {
        SearchNode::new(Patch::default(), crashing_on(missed), 0)
    }

    #[test]
    fn an_edit_is_better_if_it_gets_further_or_nearer_or_mends_a_step() {
        let betters = |reached| root([3, 6, 7, 9]).is_bettered_by(&reached, &repair_tests());
        assert!(betters(crashing_on([4, 6, 7, 9, 10])));
        assert!(betters(crashing_on([0, 7, 9])));
        assert!(betters(crashing_on([0, 1, 2, 3, 7])));
        assert!(!betters(crashing_on([3, 6, 7, 9])));
        assert!(!betters(crashing_on([2, 6, 7, 9])));
    }

    #[test]
    fn a_real_gain_goes_before_the_next_wave_and_an_accident_after_it() {
        let root = SearchNode { waves_tried: 1, ..root(20..40) };
        let goes_first = |idea: Idea, reached| {
            let child = root.child(Patch::default(), (idea, idea.cost()), reached, &repair_tests());
            child.priority(&repair_tests()) < root.priority(&repair_tests())
        };
        assert!(goes_first(Idea::Confusion, crashing_on(25..40)));
        assert!(!goes_first(Idea::Confusion, crashing_on(21..40)), "no whole step");
        assert!(!goes_first(Idea::Confusion, crashing_on(25..50)), "it spoils others");
        assert!(!goes_first(Idea::Move, crashing_on(25..44)));
        assert!(goes_first(Idea::Move, crashing_on(34..40)));
    }
}
