//! Judges a mended file as if it had just been handed in.

use crate::cases::mix::generate;
use crate::error::Result;
use crate::files::container::{Container, Excerpt};
use crate::files::write_back::Rewritten;
use crate::game::case::Case;
use crate::judge::judgement::Counterexample;
use crate::judge::prepare::prepare;
use crate::judge::sanitizer::{self, Checked, Guarded};
use crate::language::Solution;
use crate::run::executor::Executor;
use crate::run::plan::{DEFAULT_CASES, Plan};
use crate::run::settings::Settings;
use crate::run::sweep::sweep;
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

    if !solution.has_sanitizers() {
        return Ok(Proof::Holds { lacks_sanitizers: false });
    }
    let workers = &mut executor.workers;
    let Some(guarded) = Guarded::build(solution, &mut workers[0])? else {
        return Ok(Proof::Holds { lacks_sanitizers: true });
    };
    let mut cases = vec![&found.failure.case, &found.original];
    cases.extend(sanitizer::cases());
    for case in cases {
        if !matches!(guarded.run(case, &mut workers[0])?, Checked::Clean(reply) if reply.is_right(case))
        {
            return Ok(Proof::Unsound);
        }
    }
    Ok(Proof::Holds { lacks_sanitizers: false })
}
