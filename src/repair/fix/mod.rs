//! Finds the few small edits that make a program pass, and proves them.

pub(crate) mod batch;
pub(crate) mod budget;
mod candidate_timeout;
pub(crate) mod mend;
mod mended;
mod patch;
mod proof;
mod ranking;
mod repair_tests;
mod schemata;
mod screen;
mod search;
mod search_node;

use std::cmp::Reverse;

use crate::repair::edits::MOST_NODES;
pub(crate) use mended::{Mended, Place};
pub(crate) use proof::FRESH_CASES;
use proof::Prover;
use repair_tests::Misses;
use search::Search;
pub(crate) use search::in_use;
use search_node::SearchNode;

use crate::error::Result;
use crate::judge::judgement::Judgement;
use crate::oracle::finding::Finding;
use crate::oracle::finding::steps::Step;
use crate::oracle::game::case::Case;
use crate::run::plan::Plan;
use crate::run::settings::{Progress, Settings};

pub(crate) enum FixSearch {
    /// The solution did not fail, or has no search and none was asked for.
    NotWanted,
    /// There is one, but it has not been made.
    Available,
    Unsupported,
    TooLarge,
    /// The compiler has no build that could tell a fix from luck.
    Unprovable,
    Found {
        mended: Mended,
        lacks_sanitizers: bool,
    },
    NotFound {
        tried: usize,
        used_its_budget: bool,
        part_way: Option<PartWay>,
    },
}

/// Edits that are no fix, but get a draft further.
pub(crate) struct PartWay {
    pub mended: Mended,
    /// The first failing step before and after. One past the last step means that none fails.
    pub from: usize,
    pub to: usize,
}

impl FixSearch {
    /// What can be said before any search.
    pub fn prospect(judgement: &Judgement, is_asked_for: bool) -> Self {
        let has_dialect = judgement
            .solution
            .as_ref()
            .is_some_and(|solution| solution.language.dialect().is_some());
        match judgement.finding() {
            Some(_) if has_dialect => Self::Available,
            Some(_) if is_asked_for => Self::Unsupported,
            _ => Self::NotWanted,
        }
    }

    /// A whole and proven fix.
    pub fn fix(&self) -> Option<&Mended> {
        match self {
            Self::Found { mended, .. } => Some(mended),
            _ => None,
        }
    }

    /// A fix, or part of one.
    pub fn mended(&self) -> Option<&Mended> {
        match self {
            Self::NotFound { part_way, .. } => part_way.as_ref().map(|part_way| &part_way.mended),
            _ => self.fix(),
        }
    }
}

pub(crate) fn search(
    judgement: &Judgement,
    plan: &Plan<'_>,
    settings: &Settings,
    progress: Progress<'_>,
) -> Result<FixSearch> {
    let (Some(finding), Some(original)) = (judgement.finding(), &judgement.solution) else {
        return Ok(FixSearch::NotWanted);
    };
    let first = in_use(original);
    if first.syntax().nodes().count() > MOST_NODES {
        return Ok(FixSearch::TooLarge);
    }
    let Some(prover) = Prover::new(original, known_failures(finding), plan, settings)? else {
        return Ok(FixSearch::Unprovable);
    };
    let mut search = Search::new(first, &prover, progress);
    if let Some(proven) = search.run(finding.line().map(|line| line.number_in_copy))? {
        return Ok(FixSearch::Found {
            mended: Mended::new(original, &proven.patch),
            lacks_sanitizers: proven.lacks_sanitizers,
        });
    }
    Ok(FixSearch::NotFound {
        tried: search.tried,
        used_its_budget: search.budget.is_used_up(),
        part_way: part_way(&search, &prover, judgement)?,
    })
}

/// The counterexample first.
fn known_failures(finding: &Finding) -> Vec<Case> {
    let mut failed = vec![finding.counterexample.case.clone(), finding.original.clone()];
    let on_the_ladder = finding.steps.0.iter().filter_map(Step::failure);
    failed.extend(on_the_ladder.map(|failure| failure.case.clone()));
    failed.dedup();
    failed
}

/// The edits that climb furthest, if the user's own file does get further with them.
fn part_way(
    search: &Search<'_>,
    prover: &Prover<'_>,
    judgement: &Judgement,
) -> Result<Option<PartWay>> {
    const MOST_TRIED: usize = 3;
    let Some(from) = judgement.first_failing_step() else { return Ok(None) };
    let repair_tests = &search.repair_tests;
    let mut nodes: Vec<_> =
        search.nodes.iter().filter(|node| repair_tests.step_reached(&node.misses) > from).collect();
    nodes.retain(|node| !node.patch.parts.is_empty() && node.is_worth_showing);
    nodes.sort_by_key(|SearchNode { misses, patch, .. }| {
        (
            Reverse(repair_tests.step_reached(misses)),
            repair_tests.distance(misses),
            patch.parts.len(),
        )
    });
    for node in nodes.into_iter().take(MOST_TRIED) {
        let step = repair_tests.step_reached(&node.misses);
        let gets_as_far = |misses: &Misses| repair_tests.step_reached(misses) >= step;
        let patch = search.without_needless_edits(node.patch.clone(), &gets_as_far)?;
        if let Some(to) = prover.steps_climbed(&patch)?
            && to > from
        {
            return Ok(Some(PartWay { mended: Mended::new(prover.original, &patch), from, to }));
        }
    }
    Ok(None)
}
