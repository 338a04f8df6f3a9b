//! Finds the few small edits that make a program pass, and proves them.

pub(crate) mod batch;
pub(crate) mod budget;
mod candidate_timeout;
mod debug_output;
mod gains;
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
mod workbench;

use budget::WorkBudget;
use gains::Gains;
pub(crate) use gains::{OnGain, PartWay};
pub(crate) use mended::{Mended, Place};
use proof::Prover;
use repair_tests::RepairTests;
use search::Search;
use workbench::Workbench;

use crate::error::{Error, Result};
use crate::judge::judgement::Judgement;
use crate::oracle::cases::ladder::is_modest;
use crate::oracle::finding::Finding;
use crate::oracle::finding::steps::Step;
use crate::oracle::game::case::Case;
use crate::oracle::game::size::size;
use crate::repair::edits::MOST_NODES;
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
        ending: Ending,
        part_way: Option<PartWay>,
    },
}

/// Why a search that has no fix ended.
pub(crate) enum Ending {
    OutOfEdits,
    OutOfBudget,
    /// By Ctrl-C, or by a failure of the tool.
    Stopped(Error),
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
    on_gain: OnGain<'_>,
) -> Result<FixSearch> {
    let (Some(finding), Some(original)) = (judgement.finding(), &judgement.solution) else {
        return Ok(FixSearch::NotWanted);
    };
    let first = original.in_use();
    if first.syntax().nodes().count() > MOST_NODES {
        return Ok(FixSearch::TooLarge);
    }
    let Some(prover) = Prover::new(original, known_failures(finding), plan, settings)? else {
        return Ok(FixSearch::Unprovable);
    };
    let workbench = Workbench {
        first,
        settings,
        repair_tests: RepairTests::new(&prover.failed, plan),
        budget: WorkBudget::new(settings.fix_effort),
        timed_on: game_to_time(finding),
    };
    let gains = Gains::new(&prover, &finding.steps, on_gain);
    let mut search = Search::new(workbench, finding, &prover, gains, progress);
    let ending = match search.run() {
        Ok(Some(proven)) => {
            let mended = Mended::new(original, &proven.patch);
            return Ok(FixSearch::Found { mended, lacks_sanitizers: proven.lacks_sanitizers });
        }
        Ok(None) if search.workbench.budget.is_used_up() => Ending::OutOfBudget,
        Ok(None) => Ending::OutOfEdits,
        Err(error) => Ending::Stopped(error),
    };
    Ok(FixSearch::NotFound { tried: search.tried, ending, part_way: search.gains.best })
}

/// The largest of the ladder's small games that the program plays to an end.
fn game_to_time(finding: &Finding) -> Option<&Case> {
    let ended = finding.steps.games().filter(|played| !played.verdict.is_limit());
    ended.map(|played| &played.case).filter(|case| is_modest(case)).max_by_key(|case| size(case))
}

/// The counterexample first.
fn known_failures(finding: &Finding) -> Vec<Case> {
    let mut failed = vec![finding.counterexample.case.clone(), finding.original.clone()];
    let on_the_ladder = finding.steps.0.iter().filter_map(Step::failure);
    failed.extend(on_the_ladder.map(|failure| failure.case.clone()));
    failed.dedup();
    failed
}
