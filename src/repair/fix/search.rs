//! Climbs from a failing program to one that passes, an edit at a time.
//!
//! A wave of likely edits is run against the first case that fails. Those that do better become
//! nodes for more edits, and the most promising node gets its next wave.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::batch::Batches;
use super::budget::{Work, WorkBudget};
use super::patch::{Part, Patch};
use super::proof::{Proof, Prover, TrippedCheck};
use super::ranking::{Clues, waves};
use super::repair_tests::{Miss, Misses, RepairTests};
use super::screen::{Screen, miss};
use super::search_node::{BETTER_SIBLING, SearchNode};
use crate::error::Result;
use crate::language::Solution;
use crate::oracle::cases::ladder::{STEPS, step_of};
use crate::repair::edits::{self, Candidate, Idea, without_unused_code};
use crate::run::settings::{Progress, Stage};

const MOST_EDITS: usize = 6;
/// How many of a wave's edits are gone on from.
const MOST_FOLLOWED: usize = 3;

pub(super) struct Search<'a> {
    /// The working copy, without the code that nothing uses.
    first: Solution,
    prover: &'a Prover<'a>,
    progress: Progress<'a>,
    pub repair_tests: RepairTests,
    pub budget: WorkBudget,
    pub nodes: Vec<SearchNode>,
    pub tried: usize,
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

pub(crate) fn in_use(solution: &Solution) -> Solution {
    match solution.language.dialect() {
        // Another file may call anything.
        Some(dialect) if solution.companion_paths().is_empty() => {
            solution.with_text(without_unused_code(solution.syntax(), dialect))
        }
        _ => solution.clone(),
    }
}

impl<'a> Search<'a> {
    pub fn new(first: Solution, prover: &'a Prover<'a>, progress: Progress<'a>) -> Self {
        Self {
            first,
            prover,
            progress,
            repair_tests: RepairTests::new(&prover.failed, prover.plan),
            budget: WorkBudget::new(prover.settings.fix_effort),
            nodes: Vec::new(),
            tried: 0,
        }
    }

    /// `line` is where the program crashes, if it does.
    pub fn run(&mut self, line: Option<usize>) -> Result<Option<Proven>> {
        self.start(line)?;
        while !self.budget.is_used_up()
            && let Some(index) = self.most_promising()
        {
            let wave = self.next_wave(index)?;
            let harvest = self.try_wave(&self.nodes[index], &wave)?;
            self.tried += harvest.tried;
            if let Some(winner) = &harvest.winner
                && let Some(proven) = self.prove(index, winner)?
            {
                return Ok(Some(proven));
            }
            self.follow(index, harvest.better);
            self.nodes[index].put_back(harvest.untried);
        }
        Ok(None)
    }

    fn start(&mut self, line: Option<usize>) -> Result<()> {
        let misses = self.misses_of(&Patch::default())?;
        // With a memory error, any edit may pass by luck. Only a build that checks can tell.
        if let Some(trip) = self.prover.memory_error()? {
            self.add_memory_error(Patch::default(), misses.clone(), trip, 1);
        }
        if !misses.passes_all() {
            self.add(SearchNode { line, ..SearchNode::new(Patch::default(), misses, 0) });
        }
        Ok(())
    }

    fn add(&mut self, mut node: SearchNode) {
        if node.patch.parts.len() >= MOST_EDITS {
            node.waves = Some(Vec::new());
        }
        self.nodes.push(node);
    }

    /// `misses` are the program's in the judge's build.
    fn add_memory_error(
        &mut self,
        patch: Patch,
        mut misses: Misses,
        trip: TrippedCheck,
        cost: usize,
    ) {
        let target = self.repair_tests.add(trip.case);
        misses.missed.push((target, Miss::Crashes));
        let node = SearchNode::new(patch, misses, cost);
        self.add(SearchNode { target, check: Some(trip.check), line: trip.line, ..node });
    }

    fn most_promising(&self) -> Option<usize> {
        let open = self.nodes.iter().enumerate().filter(|(_, node)| node.has_waves_left());
        open.min_by_key(|(_, node)| node.priority(&self.repair_tests)).map(|(index, _)| index)
    }

    fn next_wave(&mut self, index: usize) -> Result<Vec<Candidate>> {
        if self.nodes[index].waves.is_none() {
            self.nodes[index].waves = Some(self.waves_for(&self.nodes[index])?);
        }
        Ok(self.nodes[index].take_wave())
    }

    /// The first wave is last.
    fn waves_for(&self, node: &SearchNode) -> Result<Vec<Vec<Candidate>>> {
        let solution = self.solution(&node.patch);
        let syntax = solution.syntax();
        let mut candidates = edits::candidates(syntax, solution.language)?;
        let mut clues = Clues {
            step: STEPS[step_of(&self.repair_tests.cases[node.target])].name,
            line: node.line,
            last_idea: node.last_idea,
            prints_no_answer: matches!(node.miss(), Miss::PrintsNoAnswer | Miss::BreaksALimit),
            is_compiled: solution
                .language
                .dialect()
                .is_some_and(|dialect| dialect.switch.is_some()),
        };
        if node.check.is_some() {
            // Such builds are slow, and a memory error is mended where it is made or by more room.
            candidates.retain(|candidate| {
                [Idea::Size, Idea::Guard, Idea::ClassicSlip].contains(&candidate.idea)
                    || node.line == Some(syntax.line_of(candidate.start()))
            });
            clues.step = STEPS[STEPS.len() - 1].name;
        }
        let waves = waves(candidates, syntax, clues).into_iter().filter(|wave| !wave.is_empty());
        Ok(waves.rev().collect())
    }

    fn try_wave(&self, node: &SearchNode, wave: &[Candidate]) -> Result<Harvest> {
        let (solution, budget, progress) =
            (self.solution(&node.patch), &self.budget, self.progress);
        let show = || progress(Stage::Fixing { done: budget.spent(), of: budget.limit });
        let screen = Screen { repair_tests: &self.repair_tests, node, on_each: &show };
        let mut batches = Batches::new(&solution, wave, self.prover.settings, budget);
        batches.check = node.check;
        let mut harvest = Harvest::default();
        while !budget.is_used_up()
            && let Some(mut batch) = batches.next()?
        {
            for screened in screen.run(&mut batch)? {
                harvest.tried += 1;
                let Some(misses) = screened.misses else { continue };
                let candidate = batch.candidates[screened.number].clone();
                if misses.passes_all() {
                    let later = batch.candidates[screened.number + 1..].iter().copied();
                    let untried = later.chain(batches.unbuilt()).cloned().collect();
                    return Ok(Harvest { winner: Some(candidate), untried, ..harvest });
                }
                if node.is_bettered_by(&misses, &self.repair_tests) {
                    harvest.better.push((candidate, misses));
                }
            }
        }
        Ok(harvest)
    }

    fn follow(&mut self, index: usize, better: Vec<(Candidate, Misses)>) {
        let (node, repair_tests) = (&self.nodes[index], &self.repair_tests);
        let mut children = Vec::new();
        for (candidate, reached) in better {
            children.push(node.child(
                self.edited(node, &candidate),
                candidate.idea,
                reached,
                repair_tests,
            ));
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
        let lines = |node: &SearchNode| {
            let starts = node.patch.parts.iter().map(|part| part.edits[0].0.start);
            BTreeSet::from_iter(starts.map(|start| self.first.syntax().line_of(start)))
        };
        let is_alike = |known: &SearchNode| {
            known.misses == node.misses
                && (lines(known) == lines(node)
                    || self.text(&known.patch) == self.text(&node.patch))
        };
        !self.nodes.iter().any(|known| known.check == node.check && is_alike(known))
    }

    /// Proves an edit that passes every test. One that falls short becomes a node.
    fn prove(&mut self, index: usize, winner: &Candidate) -> Result<Option<Proven>> {
        let node = &self.nodes[index];
        let cost = node.cost_with(winner.idea);
        let patch = self.without_needless_edits(self.edited(node, winner), &Misses::passes_all)?;
        (self.progress)(Stage::Proving);
        self.budget.spend(Work::Proof);
        match self.prover.prove(&patch)? {
            Proof::Holds { lacks_sanitizers } => {
                return Ok(Some(Proven { patch, lacks_sanitizers }));
            }
            Proof::FailsOn(case) => {
                let misses =
                    Misses::missing_only(self.repair_tests.add(case), Miss::IsOff(Reverse(0)));
                self.add(SearchNode::new(patch, misses, cost));
            }
            Proof::Trips(trip) => self.add_memory_error(patch, Misses::default(), trip, cost),
            Proof::Unsound => {}
        }
        Ok(None)
    }

    /// Leaves out each edit without which the program still does well enough, by `is_enough`.
    pub fn without_needless_edits(
        &self,
        mut patch: Patch,
        is_enough: &dyn Fn(&Misses) -> bool,
    ) -> Result<Patch> {
        // The last edit is what got it there.
        for part in (0..patch.parts.len().saturating_sub(1)).rev() {
            if !patch.parts[part].mends_memory && is_enough(&self.misses_of(&patch.without(part))?)
            {
                patch = patch.without(part);
            }
        }
        Ok(patch)
    }

    fn misses_of(&self, patch: &Patch) -> Result<Misses> {
        let solution = self.solution(patch);
        let batches = Batches::new(&solution, &[], self.prover.settings, &self.budget);
        let mut misses = None;
        if let Some(mut batch) = batches.unchanged()? {
            let (runnable, worker) = (&batch.runnable, &mut batch.workers[0]);
            let launch = runnable.launch(None);
            misses = self
                .repair_tests
                .misses(&mut |case| miss(runnable, worker, &launch, case), None)?;
        }
        Ok(misses.unwrap_or(Misses::missing_only(0, Miss::BreaksALimit)))
    }

    fn edited(&self, node: &SearchNode, candidate: &Candidate) -> Patch {
        let part = Part {
            actions: candidate.actions.clone(),
            edits: candidate.edits(&self.text(&node.patch)),
            mends_memory: node.check.is_some(),
        };
        node.patch.then(&self.first.syntax().text, part)
    }

    fn text(&self, patch: &Patch) -> String {
        patch.applied_to(&self.first.syntax().text)
    }

    fn solution(&self, patch: &Patch) -> Solution {
        self.first.with_text(self.text(patch))
    }
}
