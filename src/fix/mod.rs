//! Finds a smallest edit that makes a program pass, and proves it.
//!
//! Candidates are small edits to the syntax tree, the likeliest first. Nearly all fail on the
//! counterexample, at the cost of one run. The few that pass every screening case are put into
//! the user's own file, which is then judged from the start.

mod batch;
mod candidate;
mod expressions;
mod mend;
mod outline;
mod proof;
mod schemata;
mod screen;
mod start_cell;
mod statements;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use batch::Batch;
use candidate::{Candidate, Idea};
use outline::Outline;
pub(crate) use proof::FRESH_CASES;
use proof::{Proof, prove};
use screen::{Screen, Screened};

use crate::error::Result;
use crate::files::write_back::Rewritten;
use crate::game::case::{Case, MAX_SIDE};
use crate::game::misreading::Misreading as M;
use crate::game::size::size;
use crate::judge::judgement::{Counterexample, Judgement};
use crate::language::Solution;
use crate::language::syntax::dialect::Dialect;
use crate::run::plan::Plan;
use crate::run::settings::{Progress, Settings, Stage};
use crate::search::diagnose::Diagnosis;
use crate::store::digest::digest;

pub(crate) const BUDGET: Duration = Duration::from_secs(90);
/// How many candidates may pass the screening and then fail the proof.
const MOST_PROOFS: usize = 8;

pub(crate) struct Fix {
    pub change: Rewritten,
    /// Whether its proof had to do without the sanitizers.
    pub lacks_sanitizers: bool,
}

#[derive(Default)]
pub(crate) enum FixSearch {
    /// The solution did not fail, or has no search and none was asked for.
    #[default]
    NotWanted,
    /// There is one, but it was not asked for.
    Available,
    Unsupported,
    Found(Fix),
    NotFound {
        tried: usize,
        ran_out_of_time: bool,
        /// The lines of an edit that mends the counterexample and breaks nothing, though other cases still fail.
        partial_lines: Vec<usize>,
    },
}

impl FixSearch {
    pub fn change(&self) -> Option<&Rewritten> {
        match self {
            Self::Found(fix) => Some(&fix.change),
            _ => None,
        }
    }
}

struct Search<'a> {
    original: &'a Solution,
    dialect: &'static Dialect,
    found: &'a Counterexample,
    plan: &'a Plan<'a>,
    settings: &'a Settings,
    progress: Progress<'a>,
    started: Instant,
    tried: usize,
    proofs: usize,
    is_cut_short: bool,
}

/// The best that one edit can do.
enum Reach {
    Fix(Fix),
    /// The text after an edit that mends only some failures, and the smallest that is left.
    Partial(String, Case),
    Nothing,
}

pub(crate) fn search(
    judgement: &Judgement,
    plan: &Plan<'_>,
    settings: &Settings,
    progress: Progress<'_>,
) -> Result<FixSearch> {
    let Some(found) = judgement.counterexample() else {
        return Ok(FixSearch::NotWanted);
    };
    let Some(solution) = &judgement.solution else {
        return Ok(if settings.fixes { FixSearch::Unsupported } else { FixSearch::NotWanted });
    };
    let dialect = match (solution.language.dialect(), settings.fixes) {
        (Some(dialect), true) => dialect,
        (Some(_), false) => return Ok(FixSearch::Available),
        (None, true) => return Ok(FixSearch::Unsupported),
        (None, false) => return Ok(FixSearch::NotWanted),
    };
    let started = Instant::now();
    let mut search = Search {
        original: solution,
        dialect,
        found,
        plan,
        settings,
        progress,
        started,
        tried: 0,
        proofs: 0,
        is_cut_short: false,
    };
    let target = if found.has_debug_output { &found.first } else { &found.failure.case };
    let partial = match search.one_edit(solution, target, BUDGET * 2 / 3)? {
        Reach::Fix(fix) => return Ok(FixSearch::Found(fix)),
        Reach::Partial(text, left) => Some((text, left)),
        Reach::Nothing => None,
    };
    if let Some((text, left)) = &partial
        && let Reach::Fix(fix) = search.one_edit(&solution.with_text(text.clone()), left, BUDGET)?
    {
        return Ok(FixSearch::Found(fix));
    }
    let partial_lines =
        partial.map(|(text, _)| mend::mend(solution, &text).lines).unwrap_or_default();
    Ok(FixSearch::NotFound {
        tried: search.tried,
        ran_out_of_time: search.is_cut_short,
        partial_lines,
    })
}

impl Search<'_> {
    /// Tries single edits of `base`, which fails on `target`, until `time` after the start.
    fn one_edit(&mut self, base: &Solution, target: &Case, time: Duration) -> Result<Reach> {
        let deadline = self.started + time;
        let candidates = self.candidates(base);
        let mut screen = Screen::new(target, self.plan);
        let mut partial: Option<(usize, &Candidate, Case)> = None;
        let mut pending = batch::groups(&candidates, self.dialect);
        let (mut done, of) = (0, candidates.len() as u64);
        while let Some(group) = pending.pop_front().filter(|_| self.proofs < MOST_PROOFS) {
            if Instant::now() > deadline {
                break;
            }
            let Some(mut batch) =
                Batch::build(base, self.dialect, group, &mut pending, self.settings)?
            else {
                continue;
            };
            let mut next = 0;
            let progress = self.progress;
            while let Some((index, screened)) =
                screen.first_survivor(&mut batch, next, deadline, &|index| {
                    progress(Stage::Fixing { done: done + index, of })
                })?
            {
                let candidate = batch.candidates[index];
                next = index + 1;
                match screened {
                    Screened::Partial { failures, smallest }
                        if partial.as_ref().is_none_or(|(fewest, ..)| failures < *fewest) =>
                    {
                        partial = Some((failures, candidate, smallest));
                    }
                    Screened::Partial { .. } => {}
                    Screened::Complete if self.proofs == MOST_PROOFS => break,
                    Screened::Complete => {
                        self.proofs += 1;
                        progress(Stage::Proving);
                        let fix = mend::mend(self.original, &candidate.applied_to(base));
                        let (original, found) = (self.original, self.found);
                        match prove(&fix, original, found, self.plan, self.settings)? {
                            Proof::Holds { lacks_sanitizers } => {
                                return Ok(Reach::Fix(Fix { lacks_sanitizers, change: fix }));
                            }
                            Proof::FailsOn(case) => screen.add(case),
                            Proof::Unsound => {}
                        }
                    }
                }
            }
            done += batch.candidates.len() as u64;
        }
        self.tried += screen.tried();
        self.is_cut_short |= Instant::now() > deadline;
        Ok(partial.map_or(Reach::Nothing, |(_, candidate, left)| {
            Reach::Partial(candidate.applied_to(base), left)
        }))
    }

    /// The likeliest first. The diagnosis and the line of a crash only change the order.
    fn candidates(&self, base: &Solution) -> Vec<Candidate> {
        let outline = Outline::new(base.syntax(), self.dialect);
        let mut candidates =
            [start_cell::candidates, expressions::candidates, statements::candidates]
                .map(|list| list(&outline))
                .concat();
        let suggested: Vec<_> = match self.found.diagnosis() {
            Some(Diagnosis::Misread { rules, .. }) => {
                rules.misreadings().flat_map(suggested_by).copied().collect()
            }
            _ if self.found.has_debug_output => vec![Idea::Silence],
            _ if size(&self.found.failure.case) > MAX_SIDE.into() => vec![Idea::Capacity],
            _ => Vec::new(),
        };
        let crash_line = self.found.failure.crash.as_ref().map(|crash| crash.copy_line);
        candidates.sort_by_cached_key(|candidate| {
            let is_at_crash = crash_line.is_some()
                && crash_line == Some(base.syntax().line_of(candidate.changes[0].edit.0.start));
            let is_favoured = is_at_crash || suggested.contains(&candidate.idea);
            (!is_favoured && candidate.idea > Idea::StartCell, candidate.idea, candidate.size())
        });
        let mut seen = HashSet::from([digest([base.syntax().text.as_bytes()])]);
        candidates.retain(|candidate| seen.insert(digest([candidate.applied_to(base).as_bytes()])));
        candidates
    }
}

fn suggested_by(misreading: M) -> &'static [Idea] {
    match misreading {
        M::TailLeavesFirst
        | M::TurnBeforeMove
        | M::LastSecondNotCounted
        | M::ExtraSecondCounted
        | M::TurnSkippedWhenEating => &[Idea::Reorder, Idea::Constant, Idea::Offset],
        M::AppleStays | M::EatenCellNotBody | M::TailNeverLeaves | M::FirstTurnOnly => {
            &[Idea::Branch]
        }
        M::StopsAtLastTurn | M::ClockCappedAtArea | M::LastTurnIgnored => {
            &[Idea::Bound, Idea::Comparison, Idea::Sentinel]
        }
        M::RowColumnSwapped => &[Idea::IndexOrder],
        M::NeverTurns => &[Idea::ClassicSlip],
        _ => &[],
    }
}
