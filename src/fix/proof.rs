//! Judges a mended file as if it had just been handed in.

use crate::cases::curated;
use crate::cases::mix::generate;
use crate::error::Result;
use crate::files::container::{Container, Excerpt};
use crate::files::write_back::Rewritten;
use crate::game::case::Case;
use crate::judge::judgement::Counterexample;
use crate::judge::prepare::prepare;
use crate::judge::sanitizer;
use crate::language::Solution;
use crate::run::executor::{Executor, FIRST_PATIENCE};
use crate::run::plan::{DEFAULT_CASES, Plan};
use crate::run::settings::Settings;
use crate::run::sweep::sweep;
use crate::run::worker::Worker;
use crate::store::digest::digest;
use crate::submission::programs::programs;

pub(crate) const FRESH_CASES: u64 = 300;

pub(super) enum Proof {
    Holds {
        /// The language has sanitizers, but they did not work on this machine.
        lacks_sanitizers: bool,
    },
    FailsOn(Case),
    /// It does not build, or it brings undefined behaviour that was not there.
    Unsound,
}

pub(super) fn prove(
    fix: &Rewritten,
    original: &Solution,
    found: &Counterexample,
    plan: &Plan<'_>,
    settings: &Settings,
) -> Result<Proof> {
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
        return Ok(Proof::Unsound);
    };
    let settings = &Settings { sanitizes: true, ..settings.clone() };
    let prepared = std::thread::scope(|scope| prepare(candidate, settings, Some(scope)))?;
    let (Some(solution), Ok(program)) = (&prepared.solution, &prepared.program) else {
        return Ok(Proof::Unsound);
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
        return Ok(Proof::FailsOn(failure.case));
    }

    if reads_unset_variable(solution, original, &mut executor.workers[0], settings)? {
        return Ok(Proof::Unsound);
    }
    let finding = if solution.has_sanitizers() {
        sanitizer::inspect(solution, &mut executor.workers)?
    } else {
        None
    };
    if let Some(case) = finding.as_ref().and_then(|warning| warning.input.as_ref())
        && !sanitizer::trips_on(original, case, &mut executor.workers[0])?
    {
        return Ok(Proof::Unsound);
    }
    let lacks_sanitizers = finding.is_some_and(|warning| warning.code == sanitizer::UNAVAILABLE);
    Ok(Proof::Holds { lacks_sanitizers })
}

/// No sanitizer sees this. With nonsense in such variables the mended program fails, and on those
/// cases the original does not notice the nonsense.
fn reads_unset_variable(
    mended: &Solution,
    original: &Solution,
    worker: &mut Worker,
    settings: &Settings,
) -> Result<bool> {
    const MOST_COMPARED: usize = 12;
    let Some(flag) = original.language.dialect().and_then(|dialect| dialect.poison) else {
        return Ok(false);
    };
    let limits = settings.limits(Some(original)).shortened(FIRST_PATIENCE);
    let Ok(program) = mended.with_flag(flag).build()? else { return Ok(false) };
    let mut failed = Vec::new();
    for case in curated::all() {
        if failed.len() < MOST_COMPARED
            && !worker.run_fresh(&program.launch, case, limits)?.passed()
        {
            failed.push(case);
        }
    }
    if failed.is_empty() {
        return Ok(false);
    }
    let (Ok(plain), Ok(poisoned)) = (original.build()?, original.with_flag(flag).build()?) else {
        return Ok(true);
    };
    for case in failed {
        let mut reply = |launch| worker.run_fresh(launch, case, limits).map(|seen| seen.reply);
        if reply(&plain.launch)? != reply(&poisoned.launch)? {
            return Ok(false);
        }
    }
    Ok(true)
}
