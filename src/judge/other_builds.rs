//! Whether undefined behaviour changes an answer. The judge's build may be right only by luck.

use super::sanitizer;
use crate::error::Result;
use crate::language::{Check, Executable, Solution};
use crate::oracle::game::case::Case;
use crate::oracle::phrase::{Phrase, phrase};
use crate::process::Shortages;
use crate::run::observation::Observation;
use crate::run::worker::Worker;

/// A build in which a program gives a wrong answer, or crashes.
pub(crate) struct FailingBuild {
    pub name: Phrase,
    pub executable: Executable,
    pub failure: Observation,
}

/// The first build that fails one of `cases`, and its first failure.
pub(crate) fn failing_build(
    solution: &Solution,
    cases: &[&Case],
    worker: &mut Worker,
) -> Result<Option<FailingBuild>> {
    let builds = [
        (Check::Unoptimised, phrase!("an unoptimised build (-O0)", "최적화하지 않은 빌드(-O0)")),
        (
            Check::Filled,
            phrase!(
                "an unoptimised build (-O0) with unset memory filled",
                "초기화하지 않은 메모리를 다른 값으로 채운 빌드(-O0)"
            ),
        ),
    ];
    for (check, name) in builds {
        let Some(Ok(mut executable)) = solution.build_checked(check)? else { continue };
        if check == Check::Filled {
            executable.launch = executable.launch.clone().with_variables(sanitizer::FILLED_HEAP);
        }
        if let Some(failure) = first_failure(&executable, cases, worker)? {
            return Ok(Some(FailingBuild { name, executable, failure }));
        }
    }
    Ok(None)
}

/// Such a build may need more time or stack than the judge's, and that is no failure. It ends the search.
fn first_failure(
    executable: &Executable,
    cases: &[&Case],
    worker: &mut Worker,
) -> Result<Option<Observation>> {
    for case in cases {
        let observed = worker.run_fresh(&executable.launch, case, sanitizer::LIMITS)?;
        if !observed.passed() {
            let lacked_something = Shortages::of_this_machine().behind(&observed.run).is_some();
            let counts = !observed.verdict.is_limit() && !lacked_something;
            return Ok(counts.then_some(observed));
        }
    }
    Ok(None)
}
