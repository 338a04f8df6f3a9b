//! Makes sure that a crash is the solution's, and not this machine's.

use std::env;

use crate::error::{Error, Result};
use crate::language::Solution;
use crate::language::adapt::warning::Warning;
use crate::oracle::game::case::Case;
use crate::oracle::pattern::pattern;
use crate::oracle::phrase::{Phrase, phrase};
use crate::oracle::verdict::Verdict;
use crate::run::executor::Executor;
use crate::run::observation::Observation;
use crate::run::process::{End, Launch, SYSTEM, System, stack_size, tight_limits};
use crate::run::settings::Settings;

/// The variables by which tools find their own files. None of them is a secret.
const TOOL_VARIABLES: &str = "^(HOME|USERPROFILE|(LOCAL)?APPDATA|PYTHONUSERBASE|CONDA_PREFIX|XDG_[A-Z]+_HOME\
    |(JAVA|KOTLIN|VOLTA)_HOME|(DOTNET|PYENV|JENV|RBENV)_(ROOT|VERSION)|(ASDF|MISE|NVM|SDKMAN)_[A-Z_]*DIR)$";
/// The variables that name folders of libraries. Unlike the home folder, those become readable.
const LIBRARY_PATHS: &[&str] =
    &["PYTHONPATH", "PYTHONHOME", "NODE_PATH", "GEM_HOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"];

/// If the program crashes only for want of those variables, gives it them from now on and says so.
pub(super) fn grant_home_if_needed(
    executor: &mut Executor<'_>,
    failure: &Observation,
    settings: &Settings,
) -> Result<bool> {
    if failure.verdict != Verdict::RuntimeError || !settings.confinement.is_on() {
        return Ok(false);
    }
    let is_tools = pattern(TOOL_VARIABLES);
    let names = env::vars_os().map(|(name, _)| name);
    let names = Vec::from_iter(names.filter(|name| is_tools.is_match(&name.to_string_lossy())));
    let at_home =
        executor.launcher.fresh.clone().inheriting(&names).inheriting_paths(LIBRARY_PATHS);
    let limits = executor.quick_limits;
    let again = executor.worker().run_fresh(&at_home, &failure.case, limits)?;
    // A crash that comes and goes by itself is no reason.
    let helps = again.verdict != Verdict::RuntimeError
        && !again.verdict.is_limit()
        && !failure.run.stderr.is_empty()
        && executor.run_fresh(&failure.case)?.fails_like(failure);
    if helps {
        executor.launcher.grant(at_home);
    }
    Ok(helps)
}

/// An error if the machine is to blame for `failure`, and a warning if it may be.
pub(super) fn acquit(
    executor: &mut Executor<'_>,
    solution: Option<&Solution>,
    failure: &Observation,
    settings: &Settings,
) -> Result<Option<Warning>> {
    if failure.verdict == Verdict::WrongAnswer {
        return Ok(None);
    }
    if let Some(solution) = solution {
        try_trivial_program(executor, solution)?;
    }
    settings.confinement.check_for_denial(&failure.stderr())?;
    let has_small_stack =
        SYSTEM == System::Windows && solution.is_some_and(Solution::can_be_resident);
    Ok(doubt(failure, tight_limits(), has_small_stack.then(stack_size)))
}

/// A warning, if `failure` is a crash that `limits` or an interpreter's `small_stack` may have caused.
pub(super) fn doubt(
    failure: &Observation,
    mut limits: Vec<Phrase>,
    small_stack: Option<u64>,
) -> Option<Warning> {
    if let (Some(bytes), End::Crashed(_)) = (small_stack, failure.run.end) {
        let megabytes = bytes >> 20;
        limits.push(phrase!(
            "on Windows an interpreter has only {megabytes} MB of stack for deep recursion",
            "Windows에서는 인터프리터의 스택이 {megabytes} MB뿐이라 깊은 재귀가 넘칠 수 있습니다"
        ));
    }
    if limits.is_empty() || failure.verdict != Verdict::RuntimeError {
        return None;
    }
    Some(Warning::new(
        "machine-limit",
        phrase!(
            "the crash may be this machine's doing: {limits}",
            "이 컴퓨터의 설정 때문에 난 에러일 수 있습니다: {limits}",
            limits = Phrase::join(limits, "; ")
        ),
    ))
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
    let name = solution.language.profile().name;
    let finding = phrase!(
        "even a trivial {name} program fails here, so the machine or a limit is at fault, not the solution",
        "아주 간단한 {name} 프로그램도 여기서는 실패합니다. 풀이가 아니라 이 컴퓨터나 제한의 문제입니다"
    );
    Err(Error::Unable(Phrase::join(
        [finding].into_iter().chain(tight_limits()).chain([Phrase::verbatim(evidence.trim())]),
        ": ",
    )))
}
