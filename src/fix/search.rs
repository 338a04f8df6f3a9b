//! Climbs from a failing program to one that passes, an edit at a time.
//!
//! A wave of likely edits is run against the first case that fails. Those that get further become
//! bases for more edits. The search takes the cheapest thing next, where going on from the best edit
//! is cheap, and a less likely wave or a worse edit is dearer.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::batch::Batches;
use super::budget::{Budget, Work};
use super::edits::{self, Candidate, Idea, without_unused_code};
use super::patch::{Part, Patch};
use super::proof::{Proof, Prover, Trip};
use super::screen::{Course, Height, Miss, Screened, miss};
use super::waves::{Clues, waves};
use crate::cases::ladder::{GAMES, STEPS, step_of};
use crate::error::Result;
use crate::game::case::Case;
use crate::language::{Check, Solution};
use crate::run::settings::{Progress, Settings, Stage};

const MOST_EDITS: usize = 6;
/// How many of a wave's edits are gone on from.
const MOST_FOLLOWED: usize = 3;
/// Proofs are dear, and edits that mend one slip alike all fall short of the next.
const MOST_PROOFS_IN_A_ROW: usize = 2;
/// What it costs to go on from a wave's best edit, from each worse one, and to try a base's next wave.
const NEXT_EDIT: usize = 2;
const WORSE_EDIT: usize = 4;
const NEXT_WAVE: usize = 3;
/// The further cost of an edit that passes no more than before, and only misses by less.
const NO_NEW_PASS: usize = 2;

/// A program on the way, from which more edits are tried.
pub(super) struct Base {
    pub patch: Patch,
    pub height: Height,
    /// Whether no edit took code away or made up for a slip. Such a one can climb steps and lead nowhere.
    pub is_worth_showing: bool,
    /// The index of the case to mend.
    target: usize,
    /// The build that shows its failure, if the judge's does not.
    check: Option<Check>,
    line: Option<usize>,
    /// The kind of the edit that led here.
    last_idea: Option<Idea>,
    has_detour: bool,
    /// Those that are still to be tried, the next one last. They are made on demand.
    waves: Option<Vec<Vec<Candidate>>>,
}

impl Base {
    /// A program that misses the case at `target`, and passes those before it.
    fn new(patch: Patch, target: usize, miss: Miss) -> Self {
        Self {
            patch,
            height: Height::FailsAt(target, miss),
            is_worth_showing: true,
            target,
            check: None,
            line: None,
            last_idea: None,
            has_detour: false,
            waves: None,
        }
    }

    /// The index of the first case that it misses.
    fn first_failure(&self) -> usize {
        match self.height {
            Height::FailsAt(index, _) => index,
            Height::PassesAll => self.target,
        }
    }

    /// Whether it aims past its first failure, at a later case.
    fn is_detour(&self) -> bool {
        self.check.is_none() && self.first_failure() != self.target
    }

    /// Whether an edit that gets to `reached` is worth going on from.
    fn is_bettered_by(&self, reached: Height) -> bool {
        let passes_target = !matches!(reached, Height::FailsAt(at, _) if at == self.target);
        if self.is_detour() {
            return passes_target && reached >= place(self.height, self.target);
        }
        reached > self.height || self.check.is_some() && passes_target
    }
}

pub(super) struct Search<'a> {
    /// The working copy, without the code that nothing uses.
    first: Solution,
    prover: &'a Prover<'a>,
    settings: &'a Settings,
    progress: Progress<'a>,
    course: Course,
    pub budget: Budget,
    pub bases: Vec<Base>,
    /// The cost of each base's next wave, and the base's index.
    queue: BinaryHeap<Reverse<(usize, usize)>>,
    seen: HashSet<String>,
    pub tried: usize,
}

/// A patch, and whether its proof had ASan.
pub(super) struct Proven {
    pub patch: Patch,
    pub lacks_sanitizers: bool,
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
            settings: prover.settings,
            progress,
            course: Course::new(&prover.failed, prover.plan),
            budget: Budget::new(prover.settings.fix_effort),
            bases: Vec::new(),
            queue: BinaryHeap::new(),
            seen: HashSet::new(),
            tried: 0,
        }
    }

    /// `line` is where the program crashes, if it does.
    pub fn run(&mut self, line: Option<usize>) -> Result<Option<Proven>> {
        self.start(line)?;
        while !self.budget.is_used_up()
            && let Some(Reverse((cost, base))) = self.queue.pop()
        {
            let Some(wave) = self.next_wave(base)? else { continue };
            self.queue.push(Reverse((cost + NEXT_WAVE, base)));
            if let Some(proven) = self.try_wave(base, &wave, cost)? {
                return Ok(Some(proven));
            }
        }
        Ok(None)
    }

    fn start(&mut self, line: Option<usize>) -> Result<()> {
        let patch = Patch::default();
        // With a memory error, any edit may pass by luck. Only a build that checks can tell.
        if let Some(Trip { case, check, line }) = self.prover.memory_error()? {
            self.add_memory_error(patch.clone(), case, check, line, NEXT_WAVE / 2);
        }
        if let Height::FailsAt(target, miss) = self.height_of(&patch)? {
            self.add(Base { line, ..Base::new(patch, target, miss) }, 0);
        }
        Ok(())
    }

    fn add(&mut self, base: Base, cost: usize) {
        let aim = (base.check.is_some(), base.is_detour());
        let is_new = self.seen.insert(format!("{aim:?}{}", self.text(&base.patch)));
        if is_new
            && base.patch.parts.iter().map(|part| part.actions.len()).sum::<usize>() < MOST_EDITS
        {
            self.queue.push(Reverse((cost, self.bases.len())));
        }
        self.bases.push(base);
    }

    /// Two slips may both spoil the first failing case, so that mending either shows nothing there.
    /// The next step that fails may need only one.
    fn add_detour(&mut self, index: usize, cost: usize) -> Result<()> {
        let has_had_one = std::mem::replace(&mut self.bases[index].has_detour, true);
        let base = &self.bases[index];
        let Some(later_steps) = GAMES.get(self.step_at(base.height) + 1..) else { return Ok(()) };
        if has_had_one || base.check.is_some() || base.is_detour() || self.budget.is_used_up() {
            return Ok(());
        }
        let solution = self.first.with_text(self.text(&base.patch));
        let Some(mut batch) =
            Batches::new(&solution, &[], self.settings, &self.budget).unchanged()?
        else {
            return Ok(());
        };
        let found = self.course.first_missed(&mut batch, &later_steps.concat())?;
        drop(batch);
        if let Some((target, miss)) = found {
            let Base { height, is_worth_showing, .. } = *base;
            let aimed = Base::new(base.patch.clone(), target, miss);
            self.add(Base { height, is_worth_showing, ..aimed }, cost);
        }
        Ok(())
    }

    fn add_memory_error(
        &mut self,
        patch: Patch,
        case: Case,
        check: Check,
        line: Option<usize>,
        cost: usize,
    ) {
        self.course.cases.push(case);
        let target = self.course.cases.len() - 1;
        let height =
            Height::FailsAt(if patch.parts.is_empty() { 0 } else { target }, Miss::Crashes);
        let base = Base::new(patch, target, Miss::Crashes);
        self.add(Base { height, check: Some(check), line, ..base }, cost);
    }

    fn text(&self, patch: &Patch) -> String {
        patch.applied_to(&self.first.syntax().text)
    }

    fn next_wave(&mut self, index: usize) -> Result<Option<Vec<Candidate>>> {
        if self.bases[index].waves.is_none() {
            let base = &self.bases[index];
            let solution = self.first.with_text(self.text(&base.patch));
            let syntax = solution.syntax();
            let mut candidates = edits::candidates(syntax, solution.language)?;
            let mut clues = Clues {
                step: STEPS[step_of(&self.course.cases[base.target])].name,
                line: base.line,
                last_idea: base.last_idea,
                prints_no_answer: matches!(
                    base.height,
                    Height::FailsAt(_, Miss::PrintsNoAnswer | Miss::BreaksALimit)
                ),
                is_compiled: solution
                    .language
                    .dialect()
                    .is_some_and(|dialect| dialect.switch.is_some()),
            };
            if base.check.is_some() {
                // Such builds are slow, and a memory error is mended where it is made or by more room.
                let is_at_error =
                    |candidate: &Candidate| base.line == Some(syntax.line_of(candidate.start()));
                candidates.retain(|candidate| {
                    [Idea::Size, Idea::Guard, Idea::ClassicSlip].contains(&candidate.idea)
                        || is_at_error(candidate)
                });
                clues.step = STEPS[STEPS.len() - 1].name;
            }
            let waves =
                waves(candidates, syntax, clues).into_iter().filter(|wave| !wave.is_empty());
            self.bases[index].waves = Some(waves.rev().collect());
        }
        Ok(self.bases[index].waves.as_mut().and_then(Vec::pop))
    }

    fn try_wave(
        &mut self,
        index: usize,
        wave: &[Candidate],
        cost: usize,
    ) -> Result<Option<Proven>> {
        let Base { ref patch, height, target, check, .. } = self.bases[index];
        let floor = self.bases[index].first_failure();
        let (patch, solution) = (patch.clone(), self.first.with_text(self.text(patch)));
        let edited = |search: &Self, candidate: &Candidate| {
            let edits = candidate.edits(&solution.syntax().text);
            let part = Part {
                actions: vec![candidate.action.clone()],
                edits,
                mends_memory: check.is_some(),
            };
            patch.then(&search.first.syntax().text, part)
        };

        let mut better = Vec::new();
        let mut untried: Vec<_> = wave.iter().collect();
        let mut proofs = 0;
        let (settings, budget) = (self.settings, Budget::new(0));
        let mut batches = Batches::new(&solution, wave, settings, &budget);
        batches.check = check;
        'wave: while !self.budget.is_used_up()
            && let Some(mut batch) = batches.next()?
        {
            // Undefined behaviour may not show in a build of many. There, passing the target means nothing.
            let (runnable, worker) = (&batch.runnable, &mut batch.workers[0]);
            if runnable.holds_the_base()
                && miss(runnable, worker, &runnable.launch(None), &self.course.cases[target])?
                    .is_none()
            {
                continue;
            }
            let mut next = 0;
            while next < batch.candidates.len() && !self.budget.is_used_up() {
                let (done, of) = (self.budget.spent(), self.budget.limit);
                let show = || (self.progress)(Stage::Fixing { done: done + budget.spent(), of });
                for screened in self.course.screen_batch(&mut batch, next, target, floor, &show)? {
                    let Screened { number, height: reached, .. } = screened;
                    let candidate = batch.candidates[number];
                    (next, self.tried) = (number + 1, self.tried + 1);
                    untried.retain(|&other| !std::ptr::eq(other, candidate));
                    if reached == Height::PassesAll {
                        if let Some(proven) = self.finish(edited(self, candidate), cost)? {
                            return Ok(Some(proven));
                        }
                        proofs += 1;
                        if proofs == MOST_PROOFS_IN_A_ROW {
                            let later_waves = self.bases[index].waves.get_or_insert_default();
                            later_waves.push(untried.into_iter().cloned().collect());
                            break 'wave;
                        }
                    } else if self.bases[index].is_bettered_by(reached) {
                        better.push((screened, candidate));
                    }
                }
                self.budget.take_over(&budget);
            }
        }
        self.budget.take_over(&budget);

        // The order is stable, so of two that get as far the likelier goes first.
        better.sort_by_key(|(seen, _)| Reverse((seen.games_passed, place(seen.height, target))));
        if better.iter().all(|(seen, _)| self.step_at(seen.height) <= self.step_at(height)) {
            self.add_detour(index, cost + NEXT_EDIT)?;
        }
        for (rank, (seen, candidate)) in better.into_iter().take(MOST_FOLLOWED).enumerate() {
            let Height::FailsAt(next_target, miss) = seen.height else { continue };
            let is_a_new_pass = next_target != target || candidate.idea == Idea::Silence;
            let going_on = if is_a_new_pass { NEXT_EDIT } else { NEXT_EDIT + NO_NEW_PASS };
            let cost = cost + going_on + rank * WORSE_EDIT;
            let patch = edited(self, candidate);
            let is_worth_showing =
                self.bases[index].is_worth_showing && candidate.idea.is_plausible();
            let base = Base::new(patch, next_target, miss);
            self.add(
                Base { is_worth_showing, check, last_idea: Some(candidate.idea), ..base },
                cost,
            );
        }
        Ok(None)
    }

    /// Proves a patch that passes the course. One that falls short becomes a base.
    fn finish(&mut self, patch: Patch, cost: usize) -> Result<Option<Proven>> {
        let patch = self.without_needless_edits(patch, &|height| height == Height::PassesAll)?;
        (self.progress)(Stage::Proving);
        self.budget.spend(Work::Proof);
        match self.prover.prove(&patch)? {
            Proof::Holds { lacks_sanitizers } => {
                return Ok(Some(Proven { patch, lacks_sanitizers }));
            }
            Proof::FailsOn(case) => {
                self.course.cases.push(case);
                let target = self.course.cases.len() - 1;
                let base = Base::new(patch, target, Miss::IsOff(Reverse(0)));
                self.add(base, cost + NEXT_EDIT + NEXT_WAVE);
            }
            Proof::Trips(Trip { case, check, line }) => {
                self.add_memory_error(patch, case, check, line, cost + NEXT_EDIT)
            }
            Proof::Unsound => {}
        }
        Ok(None)
    }

    /// Leaves out each edit without which the program's height still `is_enough`.
    pub fn without_needless_edits(
        &self,
        mut patch: Patch,
        is_enough: &dyn Fn(Height) -> bool,
    ) -> Result<Patch> {
        // The last edit is what got it there.
        for part in (0..patch.parts.len().saturating_sub(1)).rev() {
            if !patch.parts[part].mends_memory && is_enough(self.height_of(&patch.without(part))?) {
                patch = patch.without(part);
            }
        }
        Ok(patch)
    }

    fn height_of(&self, patch: &Patch) -> Result<Height> {
        let solution = self.first.with_text(self.text(patch));
        let Some(mut batch) =
            Batches::new(&solution, &[], self.settings, &self.budget).unchanged()?
        else {
            return Ok(Height::FailsAt(0, Miss::BreaksALimit));
        };
        self.course.height(&batch.runnable, &mut batch.workers[0], &batch.runnable.launch(None), 0)
    }

    /// The ladder's step at which a program of this height fails, or one past the last.
    pub fn step_at(&self, height: Height) -> usize {
        match height {
            Height::FailsAt(index, _) => {
                let case = &self.course.cases[index];
                GAMES.iter().position(|games| games.contains(case)).unwrap_or(STEPS.len() - 1)
            }
            Height::PassesAll => STEPS.len(),
        }
    }
}

/// What sets one edit above another. How a later case is missed says little.
fn place(height: Height, target: usize) -> Height {
    match height {
        Height::FailsAt(index, _) if index != target => Height::FailsAt(index, Miss::Crashes),
        _ => height,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_detour_must_pass_its_target_and_lose_no_earlier_case() {
        let at = |index| Height::FailsAt(index, Miss::Crashes);
        let plain = Base::new(Patch::default(), 3, Miss::Crashes);
        let detour = Base { height: at(3), ..Base::new(Patch::default(), 7, Miss::Crashes) };
        let betters = |base: &Base| [2, 3, 4, 7, 8].map(|index| base.is_bettered_by(at(index)));
        assert_eq!(betters(&plain), [false, false, true, true, true]);
        assert_eq!(betters(&detour), [false, true, true, false, true]);
    }
}
