//! Builds a solution's file, and settles whether it needs its local files redirected.

use std::path::Path;

use super::Settings;
use super::examiner::{FIRST_PATIENCE, shortened};
use super::runner::Worker;
use super::verdict::{Observation, Verdict};
use crate::corpus;
use crate::diagnose::Reply;
use crate::error::{Error, Result};
use crate::files;
use crate::language::{self, LANGUAGES, Program, Solution};
use crate::phrase::phrase;

/// The solution as adapted, with its program or the compiler's messages.
pub(super) fn prepare(
    path: &Path,
    settings: &Settings,
    worker: &mut Worker,
) -> Result<(Solution, Result<Program, String>)> {
    let bytes = files::read(path)?;
    let language = settings
        .language
        .or_else(|| language::by_extension(path))
        .ok_or_else(|| unknown_language(path))?;
    let mut solution =
        Solution::new(path, &bytes, language, settings.compiler.as_deref(), settings.memory_limit)?;
    let built = solution.build()?;
    let (Ok(program), Some(mut redirected)) = (&built, solution.with_local_files_redirected())
    else {
        return Ok((solution, built));
    };

    // Naming a file proves nothing: many solutions open it only away from the judge.
    // So the copy is used only if the original fails and the copy behaves differently.
    let limits = shortened(settings.limits(Some(solution.language)), FIRST_PATIENCE);
    for case in corpus::probes().into_iter().take(2) {
        let original = worker.run_fresh(&program.launch, case, limits)?;
        if !original.passed()
            && let Ok(copy) = redirected.build()?
        {
            let other = worker.run_fresh(&copy.launch, case, limits)?;
            if behaviour(&other) != behaviour(&original) {
                return Ok((redirected, Ok(copy)));
            }
        }
    }
    Ok((solution, built))
}

/// A crash for want of a file is not the same as a crash further on.
fn behaviour(observation: &Observation) -> (Verdict, Reply, bool) {
    let lacks_file =
        String::from_utf8_lossy(&observation.run.stderr).to_lowercase().contains("no such file");
    (observation.verdict, observation.reply(), lacks_file)
}

fn unknown_language(path: &Path) -> Error {
    let path = path.display();
    let names = LANGUAGES.iter().map(|language| language.name).collect::<Vec<_>>().join(", ");
    Error::Usage(phrase!(
        "cannot tell the language of {path}; give --language ({names}) or --cmd",
        "{path}: 어떤 언어인지 알 수 없습니다. --language({names})나 --cmd를 쓰세요"
    ))
}
