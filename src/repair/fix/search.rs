//! Climbs from a failing program to one that passes, an edit at a time.
//!
//! A wave of likely edits is run against the first case that fails. Those that do better become
//! bases for more edits, and the most promising base gets its next wave.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::base::{BETTER_SIBLING, Base};
use super::batch::Batches;
use super::budget::{Budget, Work};
use super::course::{Course, Miss, Standing};
use super::patch::{Part, Patch};
use super::proof::{Proof, Prover, Trip};
use super::screen::{Screen, miss};
use super::waves::{Clues, waves};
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
    pub course: Course,
    pub budget: Budget,
    pub bases: Vec<Base>,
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
    /// Those that do better than their base, the likeliest first.
    better: Vec<(Candidate, Standing)>,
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
            course: Course::new(&prover.failed, prover.plan),
            budget: Budget::new(prover.settings.fix_effort),
            bases: Vec::new(),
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
            let harvest = self.try_wave(&self.bases[index], &wave)?;
            self.tried += harvest.tried;
            if let Some(winner) = &harvest.winner
                && let Some(proven) = self.prove(index, winner)?
            {
                return Ok(Some(proven));
            }
            self.follow(index, harvest.better);
            self.bases[index].put_back(harvest.untried);
        }
        Ok(None)
    }

    fn start(&mut self, line: Option<usize>) -> Result<()> {
        let standing = self.standing_of(&Patch::default())?;
        // With a memory error, any edit may pass by luck. Only a build that checks can tell.
        if let Some(trip) = self.prover.memory_error()? {
            self.add_memory_error(Patch::default(), standing.clone(), trip, 1);
        }
        if !standing.passes_all() {
            self.add(Base { line, ..Base::new(Patch::default(), standing, 0) });
        }
        Ok(())
    }

    fn add(&mut self, mut base: Base) {
        let edits: usize = base.patch.parts.iter().map(|part| part.actions.len()).sum();
        if edits >= MOST_EDITS {
            base.waves = Some(Vec::new());
        }
        self.bases.push(base);
    }

    /// `standing` is the program's in the judge's build.
    fn add_memory_error(&mut self, patch: Patch, mut standing: Standing, trip: Trip, cost: usize) {
        let target = self.course.add(trip.case);
        standing.missed.push((target, Miss::Crashes));
        let base = Base::new(patch, standing, cost);
        self.add(Base { target, check: Some(trip.check), line: trip.line, ..base });
    }

    fn most_promising(&self) -> Option<usize> {
        let open = self.bases.iter().enumerate().filter(|(_, base)| base.has_waves_left());
        open.min_by_key(|(_, base)| base.priority(&self.course)).map(|(index, _)| index)
    }

    fn next_wave(&mut self, index: usize) -> Result<Vec<Candidate>> {
        if self.bases[index].waves.is_none() {
            self.bases[index].waves = Some(self.waves_for(&self.bases[index])?);
        }
        Ok(self.bases[index].take_wave())
    }

    /// The first wave is last.
    fn waves_for(&self, base: &Base) -> Result<Vec<Vec<Candidate>>> {
        let solution = self.solution(&base.patch);
        let syntax = solution.syntax();
        let mut candidates = edits::candidates(syntax, solution.language)?;
        let mut clues = Clues {
            step: STEPS[step_of(&self.course.cases[base.target])].name,
            line: base.line,
            last_idea: base.last_idea,
            prints_no_answer: matches!(base.miss(), Miss::PrintsNoAnswer | Miss::BreaksALimit),
            is_compiled: solution
                .language
                .dialect()
                .is_some_and(|dialect| dialect.switch.is_some()),
        };
        if base.check.is_some() {
            // Such builds are slow, and a memory error is mended where it is made or by more room.
            candidates.retain(|candidate| {
                [Idea::Size, Idea::Guard, Idea::ClassicSlip].contains(&candidate.idea)
                    || base.line == Some(syntax.line_of(candidate.start()))
            });
            clues.step = STEPS[STEPS.len() - 1].name;
        }
        let waves = waves(candidates, syntax, clues).into_iter().filter(|wave| !wave.is_empty());
        Ok(waves.rev().collect())
    }

    fn try_wave(&self, base: &Base, wave: &[Candidate]) -> Result<Harvest> {
        let (solution, budget, progress) =
            (self.solution(&base.patch), &self.budget, self.progress);
        let show = || progress(Stage::Fixing { done: budget.spent(), of: budget.limit });
        let screen = Screen { course: &self.course, base, on_each: &show };
        let mut batches = Batches::new(&solution, wave, self.prover.settings, budget);
        batches.check = base.check;
        let mut harvest = Harvest::default();
        while !budget.is_used_up()
            && let Some(mut batch) = batches.next()?
        {
            for screened in screen.run(&mut batch)? {
                harvest.tried += 1;
                let Some(standing) = screened.standing else { continue };
                let candidate = batch.candidates[screened.number].clone();
                if standing.passes_all() {
                    let later = batch.candidates[screened.number + 1..].iter().copied();
                    let untried = later.chain(batches.unbuilt()).cloned().collect();
                    return Ok(Harvest { winner: Some(candidate), untried, ..harvest });
                }
                if base.is_bettered_by(&standing, &self.course) {
                    harvest.better.push((candidate, standing));
                }
            }
        }
        Ok(harvest)
    }

    fn follow(&mut self, index: usize, better: Vec<(Candidate, Standing)>) {
        let (base, course) = (&self.bases[index], &self.course);
        let mut children = Vec::new();
        for (candidate, reached) in better {
            children.push(base.child(
                self.edited(base, &candidate),
                candidate.idea,
                reached,
                course,
            ));
        }
        // The order is stable, so of two that do as well the likelier goes first.
        children
            .sort_by_cached_key(|child| (child.priority(course), course.distance(&child.standing)));
        let mut followed = 0;
        for child in children {
            if followed < MOST_FOLLOWED && self.is_new(&child) {
                self.add(Base { cost: child.cost + followed * BETTER_SIBLING, ..child });
                followed += 1;
            }
        }
    }

    /// Edits of the same lines that miss the same games, as `<= n` and `< n + 1` do, count as one.
    fn is_new(&self, base: &Base) -> bool {
        let lines = |base: &Base| {
            let starts = base.patch.parts.iter().map(|part| part.edits[0].0.start);
            BTreeSet::from_iter(starts.map(|start| self.first.syntax().line_of(start)))
        };
        let is_alike = |known: &Base| {
            known.standing == base.standing
                && (lines(known) == lines(base)
                    || self.text(&known.patch) == self.text(&base.patch))
        };
        !self.bases.iter().any(|known| known.check == base.check && is_alike(known))
    }

    /// Proves an edit that passes the course. One that falls short becomes a base.
    fn prove(&mut self, index: usize, winner: &Candidate) -> Result<Option<Proven>> {
        let base = &self.bases[index];
        let cost = base.cost_with(winner.idea);
        let patch =
            self.without_needless_edits(self.edited(base, winner), &Standing::passes_all)?;
        (self.progress)(Stage::Proving);
        self.budget.spend(Work::Proof);
        match self.prover.prove(&patch)? {
            Proof::Holds { lacks_sanitizers } => {
                return Ok(Some(Proven { patch, lacks_sanitizers }));
            }
            Proof::FailsOn(case) => {
                let standing =
                    Standing::missing_only(self.course.add(case), Miss::IsOff(Reverse(0)));
                self.add(Base::new(patch, standing, cost));
            }
            Proof::Trips(trip) => self.add_memory_error(patch, Standing::default(), trip, cost),
            Proof::Unsound => {}
        }
        Ok(None)
    }

    /// Leaves out each edit without which the program's standing still `is_enough`.
    pub fn without_needless_edits(
        &self,
        mut patch: Patch,
        is_enough: &dyn Fn(&Standing) -> bool,
    ) -> Result<Patch> {
        // The last edit is what got it there.
        for part in (0..patch.parts.len().saturating_sub(1)).rev() {
            if !patch.parts[part].mends_memory
                && is_enough(&self.standing_of(&patch.without(part))?)
            {
                patch = patch.without(part);
            }
        }
        Ok(patch)
    }

    fn standing_of(&self, patch: &Patch) -> Result<Standing> {
        let solution = self.solution(patch);
        let batches = Batches::new(&solution, &[], self.prover.settings, &self.budget);
        let mut standing = None;
        if let Some(mut batch) = batches.unchanged()? {
            let (runnable, worker) = (&batch.runnable, &mut batch.workers[0]);
            let launch = runnable.launch(None);
            standing =
                self.course.standing(&mut |case| miss(runnable, worker, &launch, case), None)?;
        }
        Ok(standing.unwrap_or(Standing::missing_only(0, Miss::BreaksALimit)))
    }

    fn edited(&self, base: &Base, candidate: &Candidate) -> Patch {
        let part = Part {
            actions: vec![candidate.action.clone()],
            edits: candidate.edits(&self.text(&base.patch)),
            mends_memory: base.check.is_some(),
        };
        base.patch.then(&self.first.syntax().text, part)
    }

    fn text(&self, patch: &Patch) -> String {
        patch.applied_to(&self.first.syntax().text)
    }

    fn solution(&self, patch: &Patch) -> Solution {
        self.first.with_text(self.text(patch))
    }
}
