//! From a solution to its verdict. [`Examination::run`] lists the stages.

mod choose;
pub(crate) mod doctor;
mod examination;
mod extra_output;
mod input_habits;
mod investigate;
pub(crate) mod judgement;
mod likely_slips;
pub(crate) mod long_games;
mod machine;
pub(crate) mod mark;
pub(crate) mod messages;
pub(crate) mod other_builds;
mod played;
pub(crate) mod prepare;
pub(crate) mod program;
mod results;
pub(crate) mod sanitizer;
#[cfg(test)]
mod tests;
pub(crate) mod undefined;

use std::time::Instant;

use examination::Examination;
use judgement::{Conclusion, Judgement};
use mark::score::Score;
use prepare::Prepared;
use program::RunningSolution;

use crate::error::Result;
use crate::language::Solution;
use crate::run::executor::Executor;
use crate::run::plan::Plan;
use crate::run::settings::{Progress, Settings};
use crate::submission::subject::Subject;

pub(crate) fn verify(
    subject: &Subject,
    plan: &Plan<'_>,
    settings: &Settings,
    progress: Progress<'_>,
) -> Judgement {
    let started = Instant::now();
    let choice = std::thread::scope(|scope| choose::choose(subject, settings, scope));
    let mut judgement = Judgement {
        program: choice.number,
        note: choice.note,
        shows_score: settings.shows_score,
        ..Judgement::unjudged(subject.clone(), plan.seed)
    };
    let ended = choice.prepared.and_then(|prepared| {
        reject_or_run(prepared, plan, settings, progress, started, &mut judgement)
    });
    judgement.error = ended.err();
    judgement
}

fn reject_or_run(
    Prepared { solution, program }: Prepared,
    plan: &Plan<'_>,
    settings: &Settings,
    progress: Progress<'_>,
    started: Instant,
    judgement: &mut Judgement,
) -> Result<()> {
    judgement.solution = solution.clone();
    let solution = solution.as_ref();
    judgement.warnings = solution.map(Solution::warnings).unwrap_or_default().to_vec();
    let is_refused = settings.is_strict && !judgement.warnings.is_empty();
    match program {
        Ok(program) if !is_refused => {
            let executor = Executor::new(solution, &program, settings, progress)?;
            let program = RunningSolution::new(executor, solution, settings);
            Examination { program, plan: *plan, judgement }.run(started)
        }
        rejected => {
            if let (Err(rejection), Some(solution)) = (&rejected, solution) {
                machine::acquit_of_compile_error(solution, rejection.raw())?;
                judgement.warnings.extend(solution.compiler_doubt());
            }
            judgement.conclusion = Conclusion::Rejected(rejected.err());
            if settings.marks {
                judgement.score = Some(Score::zero(plan));
            }
            Ok(())
        }
    }
}
