//! Climbs from a failing program to one that passes, an edit at a time.
//!
//! A wave of likely edits is run against the first case that fails. Those that do better become
//! nodes for more edits, and the most promising node gets its next wave.

use std::cmp::Reverse;

use super::budget::Work;
use super::debug_output::silence;
use super::gains::Gains;
use super::patch::Patch;
use super::proof::{Proof, Prover, TrippedCheck};
use super::ranking::{Evidence, LIKELY};
use super::repair_tests::{Miss, Misses};
use super::screen::Screen;
use super::search_node::{BETTER_SIBLING, SearchNode};
use super::workbench::Workbench;
use crate::error::Result;
use crate::oracle::cases::ladder::step_of;
use crate::oracle::finding::Finding;
use crate::oracle::finding::cause::Cause;
use crate::repair::edits::{self, Candidate, Idea};
use crate::run::settings::{Progress, Stage};

const MOST_EDITS: usize = 6;
/// How many of a wave's edits are gone on from.
const MOST_FOLLOWED: usize = 3;

pub(super) struct Search<'a> {
    pub workbench: Workbench<'a>,
    finding: &'a Finding,
    prover: &'a Prover<'a>,
    pub gains: Gains<'a>,
    progress: Progress<'a>,
    nodes: Vec<SearchNode>,
    pub tried: usize,
    has_failed_a_proof: bool,
}

/// A patch, and whether its proof had ASan.
pub(super) struct Proven {
    pub patch: Patch,
    pub lacks_sanitizers: bool,
}

/// What came of a wave.
#[derive(Default)]
struct Harvest {
    tried: usize,
    /// Those that do better than their node, the likeliest first.
    better: Vec<(Candidate, Misses)>,
    /// The first that passes all. It ends the wave, and leaves the rest untried.
    winner: Option<Candidate>,
    untried: Vec<Candidate>,
}

impl<'a> Search<'a> {
    pub fn new(
        workbench: Workbench<'a>,
        finding: &'a Finding,
        prover: &'a Prover<'a>,
        gains: Gains<'a>,
        progress: Progress<'a>,
    ) -> Self {
        Self {
            workbench,
            finding,
            prover,
            gains,
            progress,
            nodes: Vec::new(),
            tried: 0,
            has_failed_a_proof: false,
        }
    }

    pub fn run(&mut self) -> Result<Option<Proven>> {
        if let Some(proven) = self.start()? {
            return Ok(Some(proven));
        }
        while !self.workbench.budget.is_used_up()
            && let Some(index) = self.most_promising()
        {
            let wave = self.next_wave(index)?;
            let harvest = self.try_wave(&self.nodes[index], &wave)?;
            self.tried += harvest.tried;
            let known = self.nodes.len();
            if let Some(winner) = &harvest.winner
                && let Some(proven) = self.prove_winner(index, winner)?
            {
                return Ok(Some(proven));
            }
            self.follow(index, harvest.better);
            self.nodes[index].put_back(harvest.untried);
            for node in &self.nodes[known..] {
                self.gains.consider(node, &self.workbench)?;
            }
        }
        Ok(None)
    }

    /// `winner` is an edit of the node at `index` that passes every test.
    fn prove_winner(&mut self, index: usize, winner: &Candidate) -> Result<Option<Proven>> {
        let node = &self.nodes[index];
        let is_likely = node.is_likely && self.cost_of(node, winner) <= LIKELY;
        let (cost, patch) = (node.cost_with(self.cost_of(node, winner)), self.edited(node, winner));
        // Moving a harmful statement may work only because it is then never reached. Deleting it is
        // the honest fix, so that is tried first.
        if let Some(deletion) = winner.as_a_deletion().map(|it| self.edited(node, &it))
            && self.workbench.misses_of(&deletion)?.passes_all()
            && let Some(proven) = self.prove(deletion, cost, is_likely)?
        {
            return Ok(Some(proven));
        }
        self.prove(patch, cost, is_likely)
    }

    /// Adds the program as it is, or without its debug output. That alone may be the fix.
    fn start(&mut self) -> Result<Option<Proven>> {
        let mut quiet = None;
        if let Some(silenced) = silence(&self.workbench, self.finding)? {
            self.tried += 1;
            let misses = self.workbench.misses_of(&silenced)?;
            if misses.passes_all()
                && let Some(proven) = self.prove(silenced.clone(), 0, true)?
            {
                return Ok(Some(proven));
            }
            if self.gains.offer(&silenced, self.finding.steps.climbed(), &self.workbench)? {
                quiet = Some((silenced, misses));
            }
        }
        let (patch, misses) = match quiet {
            Some(measured) => measured,
            None => (Patch::default(), self.workbench.misses_of(&Patch::default())?),
        };
        self.gains.misses = misses.clone();
        // With a memory error, any edit may pass by luck. Only a build that checks can tell.
        let counterexample = &self.finding.counterexample.case;
        if let Some(trip) = self.prover.memory_error(self.prover.original, counterexample)? {
            let node = self.node_for_memory_error(patch.clone(), misses.clone(), trip, 0);
            self.add(node);
        }
        if !misses.passes_all() {
            let line = self.finding.line().map(|line| line.number_in_copy);
            let line = line.and_then(|line| self.prover.original.code_of_line(line));
            self.add(SearchNode { line, ..SearchNode::new(patch, misses, 0) });
        }
        Ok(None)
    }

    fn add(&mut self, mut node: SearchNode) {
        if node.patch.parts.len() >= MOST_EDITS {
            node.waves = Some(Vec::new());
        }
        self.workbench.budget.earn(self.workbench.repair_tests.step_reached(&node.misses));
        self.nodes.push(node);
    }

    /// `misses` are the program's in the judge's build.
    fn node_for_memory_error(
        &mut self,
        patch: Patch,
        mut misses: Misses,
        trip: TrippedCheck,
        cost: usize,
    ) -> SearchNode {
        let target = self.workbench.repair_tests.add(trip.case);
        misses.missed.push((target, Miss::Crashes));
        let node = SearchNode::new(patch, misses, cost);
        SearchNode { target, check: Some(trip.check), line: trip.line, ..node }
    }

    fn most_promising(&self) -> Option<usize> {
        let open = self.nodes.iter().enumerate().filter(|(_, node)| node.has_waves_left());
        let priority = |node: &SearchNode| node.priority(&self.workbench.repair_tests);
        open.min_by_key(|(_, node)| priority(node)).map(|(index, _)| index)
    }

    fn next_wave(&mut self, index: usize) -> Result<Vec<Candidate>> {
        if self.nodes[index].waves.is_none() {
            self.nodes[index].waves = Some(self.waves_for(&self.nodes[index])?);
        }
        Ok(self.nodes[index].take_wave())
    }

    fn evidence(&self, node: &SearchNode) -> Evidence {
        let step = step_of(&self.workbench.repair_tests.cases[node.target]);
        let misreadings = Vec::from_iter(self.finding.causes.iter().filter_map(Cause::misreading));
        Evidence { line: node.line.clone(), ..Evidence::new(step, node.miss(), &misreadings) }
    }

    fn cost_of(&self, node: &SearchNode, candidate: &Candidate) -> usize {
        self.evidence(node).cost(candidate, &self.workbench.text(&node.patch))
    }

    /// The first wave is last.
    fn waves_for(&self, node: &SearchNode) -> Result<Vec<Vec<Candidate>>> {
        let (solution, evidence) = (self.workbench.solution(&node.patch), self.evidence(node));
        let text = &solution.syntax().text;
        let mut candidates = edits::candidates(solution.syntax(), solution.language)?;
        if node.check.is_some() {
            // A build with checks is slow, so only the likely edits are tried: a larger array, a
            // guard, a classic slip, or any edit of the line that has the error.
            candidates.retain(|candidate| {
                [Idea::Size, Idea::Guard, Idea::ClassicSlip].contains(&candidate.idea)
                    || evidence.is_on_the_line(candidate, text)
            });
        }
        let is_compiled = solution.language.dialect().is_some_and(|it| it.switch.is_some());
        Ok(evidence.waves(candidates, text, is_compiled).into_iter().rev().collect())
    }

    fn try_wave(&self, node: &SearchNode, wave: &[Candidate]) -> Result<Harvest> {
        let Workbench { repair_tests, budget, .. } = &self.workbench;
        let (solution, progress) = (self.workbench.solution(&node.patch), self.progress);
        let show = || progress(Stage::Fixing { done: budget.spent(), of: budget.limit() });
        let screen = Screen { repair_tests, node, budget, on_each: &show };
        let mut batches = self.workbench.batches(&solution, wave);
        batches.check = node.check;
        let mut harvest = Harvest::default();
        while let Some(mut batch) = batches.next()? {
            for screened in screen.run(&mut batch)? {
                harvest.tried += 1;
                let candidate = batch.candidates[screened.number].clone();
                let mut misses = screened.misses;
                // Checks would also stop at old errors that change no answer, which a fix may keep.
                // So an edit that gets past this error is measured in the judge's build.
                let mends_the_error = node.check.is_some() && screened.miss.is_none();
                if mends_the_error && harvest.better.len() < MOST_FOLLOWED {
                    misses = Some(self.workbench.misses_of(&self.edited(node, &candidate))?);
                }
                let Some(misses) = misses else { continue };
                if misses.passes_all() {
                    let later = batch.candidates[screened.number + 1..].iter().copied();
                    let untried = later.chain(batches.unbuilt()).cloned().collect();
                    return Ok(Harvest { winner: Some(candidate), untried, ..harvest });
                }
                if node.is_bettered_by(&misses, repair_tests) {
                    harvest.better.push((candidate, misses));
                }
            }
        }
        Ok(harvest)
    }

    fn follow(&mut self, index: usize, better: Vec<(Candidate, Misses)>) {
        let (node, repair_tests) = (&self.nodes[index], &self.workbench.repair_tests);
        let mut children = Vec::new();
        for (candidate, reached) in better {
            let ranked = (candidate.idea, self.cost_of(node, &candidate));
            children.push(node.child(self.edited(node, &candidate), ranked, reached, repair_tests));
        }
        // The order is stable, so of two that do as well the likelier goes first.
        children.sort_by_cached_key(|child| {
            (child.priority(repair_tests), repair_tests.distance(&child.misses))
        });
        let mut followed = 0;
        for child in children {
            if followed < MOST_FOLLOWED && self.is_new(&child) {
                self.add(SearchNode { cost: child.cost + followed * BETTER_SIBLING, ..child });
                followed += 1;
            }
        }
    }

    /// Edits of the same lines that miss the same games, as `<= n` and `< n + 1` do, count as one.
    fn is_new(&self, node: &SearchNode) -> bool {
        let workbench = &self.workbench;
        let is_alike = |known: &SearchNode| {
            known.misses == node.misses
                && (workbench.lines(&known.patch) == workbench.lines(&node.patch)
                    || workbench.text(&known.patch) == workbench.text(&node.patch))
        };
        !self.nodes.iter().any(|known| known.check == node.check && is_alike(known))
    }

    /// Proves a patch that passes every test. One that falls short becomes a node.
    fn prove(&mut self, patch: Patch, cost: usize, is_likely: bool) -> Result<Option<Proven>> {
        let patch = self.workbench.without_needless_edits(patch, &Misses::passes_all)?;
        (self.progress)(Stage::Proving);
        self.workbench.budget.spend(Work::Proof);
        let proof = self.prover.prove(&patch, self.has_failed_a_proof)?;
        self.has_failed_a_proof = true;
        let node = match proof {
            Proof::Holds { lacks_sanitizers, .. } => {
                return Ok(Some(Proven { patch, lacks_sanitizers }));
            }
            Proof::FailsOn(case) => {
                let missed = self.workbench.repair_tests.add(case);
                SearchNode::new(patch, Misses::missing_only(missed, Miss::IsOff(Reverse(0))), cost)
            }
            Proof::Trips(trip) => self.node_for_memory_error(patch, Misses::default(), trip, cost),
            Proof::Unsound => return Ok(None),
        };
        self.add(SearchNode { is_likely, ..node });
        Ok(None)
    }

    fn edited(&self, node: &SearchNode, candidate: &Candidate) -> Patch {
        self.workbench.edited(&node.patch, candidate, node.check.is_some())
    }
}
