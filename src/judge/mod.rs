//! Judges one submission. [`verify`] lists the steps, and each step is a module that returns a value.

mod debug_output;
pub(crate) mod doctor;
pub(crate) mod explain;
pub(crate) mod fix;
mod investigate;
mod machine;
mod minimise;
mod prepare;
pub(crate) mod report;
mod sanitizer;
pub(crate) mod score;

use crate::run::executor::Executor;
use crate::run::plan::Plan;
use crate::run::settings::{Progress, Settings, Stage};
use crate::run::sweep::{Sweep, sweep};
use crate::run::verdict::Verdict;
use crate::submission::subject::{Subject, Submission};
use fix::FixSearch;
use prepare::Prepared;
use report::{Conclusion, Judgement, Report, Tally};

use crate::error::Result;
use crate::game::case::Case;
use crate::language::adapt::warning::Warning;
use crate::language::{Program, Solution};

/// `earlier` gives the counterexamples that were saved for a subject before.
pub(crate) fn verify(
    submission: &Submission,
    plan: &Plan<'_>,
    earlier: &dyn Fn(&Subject) -> Vec<Case>,
    settings: &Settings,
    progress: Progress<'_>,
) -> Report {
    let settings =
        &Settings { sanitizes: settings.sanitizes && plan.built_in > 0, ..settings.clone() };
    let choice = std::thread::scope(|scope| prepare::choose(submission, settings, scope));
    let plan = &Plan { earlier: &earlier(&choice.subject), ..*plan };
    let judgement = choice.prepared.and_then(|prepared| judge(prepared, plan, settings, progress));
    Report {
        subject: choice.subject,
        student: submission.student.clone(),
        program: choice.number,
        note: choice.note,
        seed: plan.seed,
        judgement: judgement
            .unwrap_or_else(|error| Judgement { error: Some(error), ..Judgement::default() }),
    }
}

fn judge(
    Prepared { solution, program }: Prepared,
    plan: &Plan<'_>,
    settings: &Settings,
    progress: Progress<'_>,
) -> Result<Judgement> {
    let adaptations = solution.as_ref().map(Solution::warnings).unwrap_or_default().to_vec();
    match program {
        Ok(program) if !settings.is_strict || adaptations.is_empty() => {
            let run = run(solution.as_ref(), &program, plan, settings, progress)?;
            Ok(Judgement { warnings: [adaptations, run.warnings].concat(), ..run })
        }
        rejected => Ok(Judgement {
            conclusion: Conclusion::Rejected(rejected.err()),
            warnings: adaptations,
            score: settings.scores.then(|| score::zero(plan)),
            ..Judgement::default()
        }),
    }
}

fn run(
    solution: Option<&Solution>,
    program: &Program,
    plan: &Plan<'_>,
    settings: &Settings,
    progress: Progress<'_>,
) -> Result<Judgement> {
    let mut executor = Executor::new(solution, program, settings, progress)?;
    let (sweep, doubt) = fair_sweep(&mut executor, solution, plan, settings)?;
    let investigated = sweep
        .failure
        .as_ref()
        .map(|first| investigate::investigate(&mut executor, solution, plan, first, sweep.passed));
    let (counterexample, cut_short) =
        investigated.map_or((None, None), |(found, error)| (Some(found), error));
    let verdict = counterexample.as_ref().map_or(Verdict::Accepted, |found| found.failure.verdict);

    let cases = sweep.passed + u64::from(sweep.failure.is_some());
    let tally = Tally {
        cases,
        runs: cases + executor.extra_runs,
        coverage: sweep.coverage,
        was_resident: executor.routes.is_resident(),
        fixed: if sweep.passed >= plan.earlier.len() as u64 { plan.earlier.len() } else { 0 },
    };

    // The verdict stands from here on, so an error only takes away what is still to come.
    let extras = cut_short.map_or(Ok(()), Err).and_then(|()| {
        let sanitized = solution.filter(|solution| {
            settings.sanitizes && solution.has_sanitizers() && !verdict.is_limit()
        });
        sanitized.inspect(|_| progress(Stage::Sanitizing));
        let finding = sanitized
            .map_or(Ok(None), |solution| sanitizer::inspect(solution, &mut executor.workers))?;
        let score =
            settings.scores.then(|| score::score(&mut executor, plan, verdict)).transpose()?;
        drop(executor);
        let fix = match (solution, &counterexample, &sweep.failure) {
            (Some(solution), Some(found), Some(first)) => {
                fix::search(solution, found, &first.case, plan, settings, progress)?
            }
            (None, Some(_), _) if settings.fixes => FixSearch::Unsupported,
            _ => FixSearch::NotWanted,
        };
        Ok((finding, score, fix))
    });
    let error = extras.as_ref().err().cloned();
    let (finding, score, fix) = extras.unwrap_or_default();
    let hint = solution.filter(|_| counterexample.is_some()).and_then(Solution::hints);
    Ok(Judgement {
        conclusion: counterexample
            .map_or(Conclusion::Accepted, |found| Conclusion::Failed(found.into())),
        tally,
        warnings: [doubt, hint, finding].into_iter().flatten().collect(),
        score,
        fix,
        error,
    })
}

/// A sweep whose failure is the solution's own, and a warning if that is in doubt.
fn fair_sweep(
    executor: &mut Executor<'_>,
    solution: Option<&Solution>,
    plan: &Plan<'_>,
    settings: &Settings,
) -> Result<(Sweep, Option<Warning>)> {
    let mut swept = sweep(executor, plan)?;
    if let Some(failure) = &swept.failure
        && machine::grant_home_if_needed(executor, failure, settings)?
    {
        swept = sweep(executor, plan)?;
    }
    let doubt = swept
        .failure
        .as_ref()
        .map_or(Ok(None), |failure| machine::acquit(executor, solution, failure, settings))?;
    Ok((swept, doubt))
}
