//! Judges a mended file as if it had just been handed in.

use super::mend::Fix;
use crate::cases::mix::generate;
use crate::files::container::{Container, Excerpt};
use crate::files::error::Result;
use crate::game::case::Case;
use crate::judge::executor::Executor;
use crate::judge::plan::{DEFAULT_CASES, Plan};
use crate::judge::prepare::prepare;
use crate::judge::programs::programs;
use crate::judge::report::Counterexample;
use crate::judge::sanitizer;
use crate::judge::settings::Settings;
use crate::judge::sweep::sweep;
use crate::language::Solution;
use crate::store::digest::digest;

pub(crate) const FRESH_CASES: u64 = 300;

/// `None` if the fix holds. Otherwise the case that refutes it, if it is a case that does.
pub(super) fn refute(
    fix: &Fix,
    original: &Solution,
    found: &Counterexample,
    plan: &Plan<'_>,
    settings: &Settings,
) -> Result<Option<Option<Case>>> {
    let excerpt = &original.excerpt;
    let container = Container::new(excerpt.name.clone(), fix.file.clone())?;
    let candidates =
        programs(container, excerpt.folder.clone(), settings.language).unwrap_or_default();
    let start = |excerpt: &Excerpt| {
        (
            excerpt.places.last().map(|place| place.0),
            excerpt.text.bytes().take_while(|&byte| byte == b'\n').count(),
        )
    };
    let is_only = candidates.len() == 1;
    let Some(candidate) =
        candidates.iter().find(|candidate| is_only || start(&candidate.excerpt) == start(excerpt))
    else {
        return Ok(Some(None));
    };
    let settings = &Settings { sanitizes: true, ..settings.clone() };
    let prepared = std::thread::scope(|scope| prepare(candidate, settings, Some(scope)))?;
    let (Some(solution), Ok(program)) = (&prepared.solution, &prepared.program) else {
        return Ok(Some(None));
    };

    // The seed comes from the mended text, so no candidate was chosen for passing these cases.
    let seed =
        u64::from_str_radix(&digest([&fix.file[..]])[..16], 16).expect("a digest is hexadecimal");
    let fresh = (0..FRESH_CASES).map(|index| generate(seed, index));
    let known = [found.failure.case.clone(), found.original.clone()]
        .into_iter()
        .chain(plan.earlier.iter().cloned());
    let plan = Plan {
        earlier: &known.chain(fresh).collect::<Vec<_>>(),
        built_in: plan.built_in.max(DEFAULT_CASES),
        ..*plan
    };
    let mut executor = Executor::new(Some(solution), program, settings, &|_| {})?;
    if let Some(failure) = sweep(&mut executor, &plan)?.failure {
        return Ok(Some(Some(failure.case)));
    }

    let finding = if solution.has_sanitizers() {
        sanitizer::inspect(solution, &mut executor.workers)?
    } else {
        None
    };
    match finding.and_then(|warning| warning.input) {
        Some(case) if !sanitizer::trips_on(original, &case, &mut executor.workers[0])? => {
            Ok(Some(None))
        }
        _ => Ok(None),
    }
}
