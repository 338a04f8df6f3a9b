//! Whether a failure is the solution's or this machine's.
//!
//! It counts against the solution only if the machine could give it what the judge would. Otherwise
//! it is an error, and there is no mark. [`blame`] asks that of every run that fails, from what the
//! run shows. [`acquit`] asks it of the run that the verdict rests on, by experiment.

use std::env;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::sanitizer::{LIMITS, trip_on};
use crate::error::{Error, Result};
use crate::language::Solution;
use crate::oracle::game::case::Case;
use crate::oracle::pattern::pattern;
use crate::oracle::phrase::phrase;
use crate::oracle::verdict::Verdict;
use crate::process::{End, Launch, Shortages};
use crate::run::executor::{Blame, Executor};
use crate::run::observation::Observation;
use crate::run::settings::Settings;

/// The variables by which tools find their own files. None of them is a secret.
const TOOL_VARIABLES: &str = "^(HOME|USERPROFILE|(LOCAL)?APPDATA|PYTHONUSERBASE|CONDA_PREFIX|XDG_[A-Z]+_HOME\
    |(JAVA|KOTLIN|VOLTA)_HOME|(DOTNET|PYENV|JENV|RBENV)_(ROOT|VERSION)|(ASDF|MISE|NVM|SDKMAN)_[A-Z_]*DIR)$";
/// The variables that name folders of libraries. Unlike the home folder, those become readable.
const LIBRARY_PATHS: &[&str] =
    &["PYTHONPATH", "PYTHONHOME", "NODE_PATH", "GEM_HOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"];

/// What the C library reads to look up a user or a host. It does not say when it is denied them.
const NAME_FILES: &[&str] = &["/etc/passwd", "/etc/group", "/etc/hosts", "/etc/nsswitch.conf"];

pub(super) fn blame(solution: Option<&Solution>, settings: &Settings) -> Blame {
    let (solution, settings) = (solution.cloned(), settings.clone());
    let has_own_crash = AtomicBool::new(false);
    Box::new(move |failure| {
        let Some(shortage) = settings.shortages.behind(&failure.run) else { return Ok(()) };
        // A bad index ends a program just as a full stack does. Only a build with checks can tell.
        if let (End::Crashed(_), Some(solution)) = (failure.run.end, &solution)
            && (has_own_crash.load(Relaxed) || trips_a_check(solution, &failure.case, &settings)?)
        {
            has_own_crash.store(true, Relaxed);
            return Ok(());
        }
        Err(Error::Unable(phrase!(
            "the program failed, but it may be right: {shortage}",
            "프로그램이 실패했지만 풀이 때문이 아닐 수 있습니다: {shortage}",
            shortage = shortage
        )))
    })
}

fn trips_a_check(solution: &Solution, case: &Case, settings: &Settings) -> Result<bool> {
    Ok(solution.has_sanitizers() && trip_on(case, solution, LIMITS, settings)?.is_some())
}

/// If the program crashes only for want of the user's variables, gives it them from now on and says so.
pub(super) fn grant_home_if_needed(
    executor: &mut Executor<'_>,
    failure: &Observation,
    settings: &Settings,
) -> Result<bool> {
    // A crash with no message is usually a memory error. More variables move the program's memory,
    // and could hide it by luck.
    if !settings.confinement.is_on() || failure.run.stderr.is_empty() {
        return Ok(false);
    }
    let is_tools = pattern(TOOL_VARIABLES);
    let names = env::vars_os().map(|(name, _)| name);
    let names = Vec::from_iter(names.filter(|name| is_tools.is_match(&name.to_string_lossy())));
    let at_home =
        executor.launcher.fresh.clone().inheriting(&names).inheriting_paths(LIBRARY_PATHS);
    let helps = stops_the_crash(&at_home, failure, executor)?;
    if helps {
        executor.launcher.grant(at_home);
    }
    Ok(helps)
}

/// Whether `failure` is a crash that happens as the program is started now, and not under `launch`.
fn stops_the_crash(
    launch: &Launch,
    failure: &Observation,
    executor: &mut Executor<'_>,
) -> Result<bool> {
    /// A crash that comes and goes by itself seldom alternates so often.
    const ROUNDS: usize = 4;
    if failure.verdict != Verdict::RuntimeError {
        return Ok(false);
    }
    let limits = executor.patience.usual_limits();
    for _ in 0..ROUNDS {
        let other = executor.worker().run_fresh(launch, &failure.case, limits)?;
        let ends_normally = other.run.end == End::Exited(0);
        if !ends_normally || !executor.run_fresh(&failure.case)?.fails_like(failure) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// An error if the toolchain or confinement is to blame for `failure`.
pub(super) fn acquit(
    executor: &mut Executor<'_>,
    solution: Option<&Solution>,
    failure: &Observation,
    settings: &Settings,
) -> Result<()> {
    if failure.verdict == Verdict::WrongAnswer {
        return Ok(());
    }
    if let Some(solution) = solution {
        try_trivial_program(executor, solution)?;
    }
    settings.confinement.check_for_denial(&failure.stderr())?;
    // Nothing that it prints there is shown, since those files name people.
    let with_names = executor.launcher.fresh.clone().reading(NAME_FILES);
    if settings.confinement.is_enforced() && stops_the_crash(&with_names, failure, executor)? {
        return Err(Error::Unable(phrase!(
            "confinement denied the program the names of this machine's users or hosts; if you trust it, judge it with --no-confine",
            "격리 때문에 프로그램이 사용자나 호스트 이름을 조회하지 못했습니다. 믿을 수 있는 코드라면 --no-confine으로 채점하세요"
        )));
    }
    Ok(())
}

/// An error if the toolchain is to blame for the `messages` with which it refused the solution.
pub(super) fn acquit_of_compile_error(solution: &Solution, messages: &str) -> Result<()> {
    // A missing header or library is a fatal error, and a damaged one has its errors in itself.
    let first_error = messages.lines().find(|line| line.contains("error"));
    let is_a_plain_mistake = first_error
        .is_some_and(|line| solution.error_line(line).is_some() && !line.contains("fatal"));
    if !is_a_plain_mistake && let Err(evidence) = solution.trivial().build()? {
        return Err(even_the_trivial_fails(solution, &evidence));
    }
    Ok(())
}

/// An error unless a right program that does nothing passes under the same conditions.
pub(super) fn try_trivial_program(executor: &mut Executor<'_>, solution: &Solution) -> Result<()> {
    let case: Case = "2/0/1/1 L".parse().expect("the case is a valid literal");
    let evidence = match solution.trivial().build()? {
        Err(messages) => messages,
        Ok(program) => {
            let granted = &executor.launcher.fresh;
            let launch = Launch {
                environment: granted.environment.clone(),
                grants: [&granted.grants[..], &program.launch.grants].concat(),
                ..program.launch.clone()
            };
            let limits = executor.limits;
            let mut observed = executor.worker().run_fresh(&launch, &case, limits)?;
            if observed.verdict == Verdict::TimeLimit {
                observed = executor.worker().run_alone(&launch, &case, limits)?;
            }
            if observed.passed() {
                return Ok(());
            }
            let (seconds, megabytes) = (limits.cpu.as_secs_f64(), limits.memory >> 20);
            let printed = String::from_utf8_lossy(&observed.run.stdout);
            format!(
                "{} ({seconds} s, {megabytes} MB)\n{}{printed}",
                observed.verdict.code(),
                observed.stderr()
            )
        }
    };
    Err(even_the_trivial_fails(solution, &evidence))
}

fn even_the_trivial_fails(solution: &Solution, evidence: &str) -> Error {
    let name = solution.language.profile().name;
    let finding = phrase!(
        "even a trivial {name} program fails here, so the machine or a limit is at fault, not the solution",
        "아주 간단한 {name} 프로그램도 여기서는 실패합니다. 풀이가 아니라 이 컴퓨터나 제한의 문제입니다"
    );
    Shortages::of_this_machine().explain(finding, evidence)
}
