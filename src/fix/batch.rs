//! Candidates that are ready to run, with as few builds as the language allows.

use std::collections::{BTreeSet, VecDeque};
use std::path::PathBuf;
use std::time::Duration;

use super::candidate::{Candidate, Idea};
use super::schemata::schema;
use crate::error::Result;
use crate::language::syntax::dialect::Dialect;
use crate::language::{Program, Solution};
use crate::process::{Launch, Limits};
use crate::run::executor::FIRST_PATIENCE;
use crate::run::plan::samples;
use crate::run::settings::Settings;
use crate::run::worker::Worker;

/// The first build is small, since the likeliest candidates usually hold the fix.
const FIRST_BUILD: usize = 160;
const LATER_BUILDS: usize = 500;
/// How many candidates get a build of their own.
const MOST_ALONE: usize = 30;
/// A compiler reports some errors only once others are gone.
const MOST_ROUNDS: usize = 4;
const SMALLEST_SPLIT: usize = 16;

pub(super) type Group<'a> = Vec<&'a Candidate>;

/// The candidates, in the groups that share a build.
pub(super) fn groups<'a>(candidates: &'a [Candidate], dialect: &Dialect) -> VecDeque<Group<'a>> {
    if dialect.switch.is_none() {
        return VecDeque::from([candidates.iter().collect()]);
    }
    let (switchable, fixed): (Group<'_>, Group<'_>) =
        candidates.iter().partition(|candidate| candidate.is_switchable());
    let (first, later) = switchable.split_at(FIRST_BUILD.min(switchable.len()));
    let mut shared: VecDeque<Group<'_>> =
        [first].into_iter().chain(later.chunks(LATER_BUILDS)).map(<[_]>::to_vec).collect();
    let is_worth_a_build = |candidate: &&Candidate| {
        [Idea::StartCell, Idea::Capacity, Idea::Constant, Idea::ClassicSlip, Idea::IndexOrder]
            .contains(&candidate.idea)
    };
    // Those that the order puts before every shared one go first.
    let leading =
        candidates.iter().take_while(|it| !it.is_switchable() || it.idea == Idea::StartCell);
    let early_count = leading.filter(|it| !it.is_switchable()).filter(is_worth_a_build).count();
    let mut early: Group<'_> =
        fixed.into_iter().filter(is_worth_a_build).take(MOST_ALONE).collect();
    let late = early.split_off(early_count.min(early.len()));
    early.into_iter().rev().for_each(|candidate| shared.push_front(vec![candidate]));
    shared.extend(late.into_iter().map(|candidate| vec![candidate]));
    shared
}

/// How one candidate is chosen.
enum Selector {
    /// By the text of this file.
    Text(PathBuf),
    Number,
    /// The build is of one candidate alone.
    Only,
}

pub(super) struct Batch<'a> {
    // Declared first, so that no runner outlives its files.
    pub workers: Vec<Worker>,
    pub candidates: Group<'a>,
    pub runnable: Runnable<'a>,
}

pub(super) struct Runnable<'a> {
    base: &'a Solution,
    selector: Selector,
    resident: Option<Program>,
    program: Program,
    pub limits: Limits,
    /// What it takes to start a program and play a short game.
    pub start_up: Duration,
}

impl<'a> Batch<'a> {
    /// `None` if the group does not build. What may still build of it goes back into `pending`.
    pub fn build(
        base: &'a Solution,
        dialect: &Dialect,
        mut candidates: Group<'a>,
        pending: &mut VecDeque<Group<'a>>,
        settings: &Settings,
    ) -> Result<Option<Self>> {
        let built = match (&dialect.switch, &candidates[..]) {
            (_, []) => None,
            (None, _) => base.interpreter()?.map(|(program, file)| (program, Selector::Text(file))),
            (Some(_), [only]) => base
                .with_text(only.applied_to(base))
                .build()?
                .ok()
                .map(|program| (program, Selector::Only)),
            (Some(switch), _) => {
                let mut built = None;
                for _ in 0..MOST_ROUNDS {
                    let schema = schema(base.syntax(), switch, &candidates);
                    let messages = match base.with_text(schema.text).build()? {
                        Ok(program) => {
                            built = Some((program, Selector::Number));
                            break;
                        }
                        Err(messages) => messages,
                    };
                    let broken: BTreeSet<_> = base
                        .lines_named_in(&messages)
                        .iter()
                        .filter_map(|line| schema.owners.get(line))
                        .collect();
                    candidates = candidates
                        .into_iter()
                        .enumerate()
                        .filter(|(number, _)| !broken.contains(number))
                        .map(|(_, candidate)| candidate)
                        .collect();
                    if broken.is_empty() {
                        break;
                    }
                }
                if built.is_none() && candidates.len() >= 2 * SMALLEST_SPLIT {
                    pending.push_front(candidates.split_off(candidates.len() / 2));
                    pending.push_front(std::mem::take(&mut candidates));
                }
                built
            }
        };
        let Some((program, selector)) = built else {
            return Ok(None);
        };
        // The proof is made without shortcuts, so here a runner need only be nearly faithful.
        let (resident, limits) = (base.resident(&program)?, settings.limits(Some(base)));
        let mut runnable =
            Runnable { base, selector, resident, program, limits, start_up: Duration::ZERO };
        let mut workers = Worker::several(settings.jobs, settings.is_confined)?;
        if let Some(launch) = runnable
            .launch(None)
            .or(runnable.launch(Some((0, candidates[0]))))
            .filter(|_| runnable.is_resident())
        {
            let first =
                workers[0].run_resident(&launch, samples()[0], limits.shortened(FIRST_PATIENCE))?;
            runnable.start_up = first.map_or(FIRST_PATIENCE / 4, |observed| observed.run.wall);
        }
        Ok(Some(Self { workers, candidates, runnable }))
    }
}

impl Runnable<'_> {
    pub fn is_resident(&self) -> bool {
        self.resident.is_some()
    }

    /// How to run a candidate with its number, or with `None` the program as it is, if the build has that.
    pub fn launch(&self, chosen: Option<(usize, &Candidate)>) -> Option<Launch> {
        let file = match (&self.selector, chosen) {
            (Selector::Text(name), Some((_, candidate))) => {
                Some((name.clone(), candidate.applied_to(self.base)))
            }
            (Selector::Text(name), None) => Some((name.clone(), self.base.syntax().text.clone())),
            (Selector::Number, _) => Some((
                "candidate".into(),
                chosen.map_or("-1".to_owned(), |(number, _)| number.to_string()),
            )),
            (Selector::Only, Some(_)) => None,
            (Selector::Only, None) => return None,
        };
        let mut launch = self.resident.as_ref().unwrap_or(&self.program).launch.clone();
        launch.files = self.program.launch.files.iter().cloned().chain(file).collect();
        Some(launch)
    }
}
