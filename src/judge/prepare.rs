//! From a program's text to a program that runs, with the adaptations that it needs.

use std::collections::BTreeSet;
use std::thread::{Builder, Scope};

use crate::error::{Error, Result};
use crate::language::{Check, Executable, Rejection, Solution};
use crate::oracle::finding::program::Reply;
use crate::oracle::game::engine::solve;
use crate::oracle::pattern::pattern;
use crate::oracle::phrase::phrase;
use crate::process::End;
use crate::run::observation::Reading;
use crate::run::patience::FIRST_PATIENCE;
use crate::run::plan::samples;
use crate::run::settings::Settings;
use crate::run::worker::Worker;
use crate::submission::programs::ProgramText;

const LACKS_A_FILE: &str = "(?i)no such file|File ?Not ?Found|NoSuchFile|ENOENT|(could not|cannot) find\
    |No module named|permission denied";

pub(crate) struct Prepared {
    /// `None` for a command.
    pub solution: Option<Solution>,
    pub program: Result<Executable, Rejection>,
}

/// How well a program does on the samples. Better is greater.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fitness {
    right: usize,
    /// A program that does not get its input gives the same answer to each, or none.
    distinct_answers: usize,
    clean_exits: usize,
    finds_its_files: bool,
}

impl Fitness {
    pub fn ignores_its_input(self) -> bool {
        self.distinct_answers <= 1
    }

    pub fn passes_the_samples(self) -> bool {
        self.right == samples().len()
    }
}

/// Builds a program, with the fewest adaptations under which it does best on the samples.
/// Given a `scope`, the sanitizers' build is made beside it, to be found in the cache later.
pub(crate) fn prepare<'s>(
    text: &ProgramText,
    settings: &'s Settings,
    scope: Option<&'s Scope<'s, '_>>,
) -> Result<Prepared> {
    let solution = Solution::new(
        text.excerpt.clone(),
        text.language,
        settings.compiler.as_deref(),
        settings.memory_limit,
        &settings.confinement,
    )?;
    if let Some(scope) = scope
        && settings.sanitizes
        && settings.jobs > 1
    {
        let solution = solution.clone();
        let build = move || drop(solution.build_checked(Check::Sanitizers));
        // With no thread to spare, it is made when it is needed.
        drop(Builder::new().spawn_scoped(scope, build));
    }
    let (mut solution, mut program) = solution.build_with_repairs()?;

    // Naming a file proves nothing: many solutions open it only away from the judge.
    let (mut best, mut is_adapted) = (None, false);
    for alternative in solution.alternatives() {
        let Ok(current) = &program else { break };
        let standing = match best {
            Some(known) => known,
            None => fitness(&solution, current, settings)?,
        };
        best = Some(standing);
        if standing.passes_the_samples() {
            break;
        }
        let Ok(other) = alternative.build()? else { continue };
        let measured = fitness(&alternative, &other, settings)?;
        // A program that ignored its input may crash once an adaptation makes it read. That crash
        // is its real fault, so the adaptation is kept.
        let wakes_up = !is_adapted
            && standing.ignores_its_input()
            && measured.clean_exits < standing.clean_exits;
        if measured > standing || wakes_up {
            is_adapted = true;
            (solution, program, best) = (alternative, Ok(other), Some(measured));
        }
    }
    refuse_if_incomplete(&solution, &program, settings)?;
    Ok(Prepared { solution: Some(solution), program })
}

/// A program that fails for want of a withheld file may be right, so it gets no verdict.
fn refuse_if_incomplete(
    solution: &Solution,
    program: &Result<Executable, Rejection>,
    settings: &Settings,
) -> Result<()> {
    let names = solution.withheld_files().join(", ");
    if names.is_empty() {
        return Ok(());
    }
    let finds_its_files = match program {
        Ok(program) => fitness(solution, program, settings)?.finds_its_files,
        Err(rejection) => !pattern(LACKS_A_FILE).is_match(rejection.raw()),
    };
    if finds_its_files {
        return Ok(());
    }
    let name = &solution.excerpt.name;
    Err(Error::Usage(phrase!(
        "{name} needs {names}, which may be somebody else's: a link out of its folder, another program, or no source file; if it is the author's own, judge {name} by itself",
        "{name}에 필요한 파일({names})이 폴더 밖으로 가는 링크이거나, 다른 프로그램이거나, 소스 파일이 아니어서 남의 것일 수 있습니다. 작성자의 것이 맞다면 {name} 하나만 지정해 채점하세요"
    )))
}

pub(super) fn fitness(
    solution: &Solution,
    program: &Executable,
    settings: &Settings,
) -> Result<Fitness> {
    let mut worker = Worker::new(&settings.confinement)?;
    worker.reading = Reading::LAST_NUMBER;
    // A slow program must get far enough to show what it reads.
    let limits = settings.limits(Some(solution)).shortened(2 * FIRST_PATIENCE);
    let (mut fitness, mut answers) =
        (Fitness { finds_its_files: true, ..Fitness::default() }, BTreeSet::new());
    for case in samples() {
        let observed = worker.run_fresh(&program.launch, case, limits)?;
        if let Reply::Number(answer) = observed.reply {
            answers.insert(answer);
            fitness.right += usize::from(answer == solve(case).second);
        }
        fitness.clean_exits += usize::from(observed.run.end == End::Exited(0));
        fitness.finds_its_files &= !pattern(LACKS_A_FILE).is_match(&observed.stderr());
        if observed.verdict.is_limit() {
            break;
        }
    }
    Ok(Fitness { distinct_answers: answers.len(), ..fitness })
}
