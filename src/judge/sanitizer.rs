//! Builds that stop at undefined behaviour.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::played::line_of;
use crate::error::Result;
use crate::language::build::installation::with_installation;
use crate::language::{Check, Executable, Solution};
use crate::oracle::cases::curated;
use crate::oracle::finding::cause::Cause;
use crate::oracle::finding::program::{Played, Reply};
use crate::oracle::game::case::Case;
use crate::oracle::pattern::pattern;
use crate::process::{End, Launch, Limits, MOST_IN_FILES, Shortages};
use crate::run::patience::FIRST_PATIENCE;
use crate::run::plan::probes;
use crate::run::settings::Settings;
use crate::run::worker::Worker;

/// Sanitizers cost time and memory that the judge's build does not.
pub(crate) const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(5),
    wall: Duration::from_secs(5),
    memory: 1 << 30,
    files: MOST_IN_FILES,
};

/// A failed library assertion aborts, and only ASan's handler then says where.
const ASAN_OPTIONS: &str = "detect_leaks=0:handle_abort=1:handle_sigill=1:alloc_dealloc_mismatch=0";
/// Without ASan, these make glibc and macOS fill the heap with nonsense.
pub(super) const FILLED_HEAP: &[(&str, &str)] =
    &[("MALLOC_PERTURB_", "165"), ("MallocPreScribble", "1")];
const FINDINGS: &str = concat!(
    r"runtime error: (.*)|(\w+)\([^()]*\)(?: const)? \[with .*(Assertion .* failed)|(Assertion .* failed)",
    r"|AddressSanitizer: ([\w-]+)|== (.*uninitialised value)",
);

/// To name the lines of a report takes as long as a hundred small games.
pub(crate) fn with_checks_on(launch: Launch, names_lines: bool) -> Launch {
    let switch = u8::from(names_lines);
    let address = format!("{ASAN_OPTIONS}:symbolize={switch}");
    let undefined = format!("print_stacktrace={switch}:symbolize={switch}");
    let options = [("ASAN_OPTIONS", address.as_str()), ("UBSAN_OPTIONS", undefined.as_str())];
    launch.with_variables(&options).with_variables(FILLED_HEAP)
}

pub(crate) enum Checked {
    Clean(Reply),
    /// The line is the working copy's. A trap does not say one.
    Tripped {
        line: Option<usize>,
        what: String,
    },
    /// The checker itself did not work.
    Broken,
}

/// A build that stops at undefined behaviour.
pub(crate) struct Guarded<'a> {
    solution: &'a Solution,
    program: Executable,
    pub check: Check,
}

impl<'a> Guarded<'a> {
    /// With sanitizers where they build and start, and otherwise with traps.
    pub fn build(solution: &'a Solution, worker: &mut Worker) -> Result<Option<Self>> {
        for check in [Check::Sanitizers, Check::Traps] {
            if works_here(solution, check, worker)?
                && let Some(guarded) = Self::with(solution, check)?
            {
                return Ok(Some(guarded));
            }
        }
        Ok(None)
    }

    fn with(solution: &'a Solution, check: Check) -> Result<Option<Self>> {
        let Some(Ok(mut program)) = solution.build_checked(check)? else { return Ok(None) };
        program.launch = with_checks_on(program.launch.clone(), true);
        Ok(Some(Self { solution, program, check }))
    }

    pub fn run(&self, case: &Case, worker: &mut Worker) -> Result<Checked> {
        self.run_within(LIMITS, case, worker)
    }

    fn run_within(&self, limits: Limits, case: &Case, worker: &mut Worker) -> Result<Checked> {
        let observed = worker.run_fresh(&self.program.launch, case, limits)?;
        if matches!(observed.run.end, End::Exited(0) | End::TooMuchOutput) {
            return Ok(Checked::Clean(observed.reply));
        }
        // Checks need more stack and memory than the judge's build, so a lack of those is no finding.
        if Shortages::of_this_machine().behind(&observed.run).is_some() {
            return Ok(Checked::Broken);
        }
        let stderr = observed.stderr();
        if let Some(found) = pattern(FINDINGS).captures(&stderr) {
            let parts: Vec<_> = found.iter().skip(1).flatten().map(|part| part.as_str()).collect();
            let start = found.get(0).map_or(0, |whole| whole.start());
            let line_start = stderr[..start].rfind('\n').unwrap_or(0);
            let line = self.solution.lines_named_in(&stderr[line_start..]).first().copied();
            if line.is_some() || self.check == Check::Traps {
                return Ok(Checked::Tripped { line, what: parts.join("(): ") });
            }
        }
        if self.check == Check::Traps && matches!(observed.run.end, End::Crashed(_)) {
            let what = "an index out of range, an overflow or the like".to_owned();
            return Ok(Checked::Tripped { line: None, what });
        }
        let blames_itself =
            pattern("ASan|Sanitizer|shared libraries|[Vv]algrind").is_match(&stderr);
        Ok(if observed.verdict.is_limit() || blames_itself {
            Checked::Broken
        } else {
            Checked::Clean(observed.reply)
        })
    }

    /// The same program under valgrind, if that is installed. It sees a read of an unset value.
    pub(crate) fn under_valgrind(solution: &'a Solution) -> Result<Option<Self>> {
        let Ok(valgrind) = which::which("valgrind") else { return Ok(None) };
        let Some(Ok(mut program)) = solution.build_checked(Check::Valgrind)? else {
            return Ok(None);
        };
        let flags = ["-q", "--error-exitcode=1", "--exit-on-first-error=yes", "--vgdb=no"];
        let command = Launch::of([&valgrind]).then(flags).then(&program.launch.command).command;
        program.launch = Launch { command, ..program.launch }.reading(with_installation(&valgrind));
        Ok(Some(Self { solution, program, check: Check::Valgrind }))
    }
}

/// Whether a trivial program with `check` builds and runs. The toolchain is asked once.
fn works_here(solution: &Solution, check: Check, worker: &mut Worker) -> Result<bool> {
    static ANSWERS: Mutex<Vec<(String, bool)>> = Mutex::new(Vec::new());
    let mut answers = ANSWERS.lock().unwrap_or_else(PoisonError::into_inner);
    let question = format!("{:?} {check:?}", solution.language);
    if let Some(&(_, works)) = answers.iter().find(|(asked, _)| *asked == question) {
        return Ok(works);
    }
    let trivial = solution.trivial();
    let works = match Guarded::with(&trivial, check)? {
        Some(guarded) => {
            worker
                .run_fresh(&guarded.program.launch, probes()[0], LIMITS.shortened(FIRST_PATIENCE))?
                .run
                .end
                == End::Exited(0)
        }
        None => false,
    };
    answers.push((question, works));
    Ok(works)
}

pub(crate) fn cases() -> Vec<&'static Case> {
    curated::short_list()
}

/// Where and why the checks stopped a program.
pub(crate) struct Trip {
    pub check: Check,
    /// In the working copy.
    pub line: Option<usize>,
    pub what: String,
}

/// Builds `solution` with checks, and plays one game. `None` unless they stop it.
pub(crate) fn trip_on(
    case: &Case,
    solution: &Solution,
    limits: Limits,
    settings: &Settings,
) -> Result<Option<Trip>> {
    let worker = &mut Worker::new(&settings.confinement)?;
    let Some(guarded) = Guarded::build(solution, worker)? else { return Ok(None) };
    Ok(match guarded.run_within(limits, case, worker)? {
        Checked::Tripped { line, what } => Some(Trip { check: guarded.check, line, what }),
        _ => None,
    })
}

/// Checks that stop a runaway do so early. Only naming the line then takes time, so this leaves that out.
fn runs_on_with_checks(case: &Case, solution: &Solution, settings: &Settings) -> Result<bool> {
    let worker = &mut Worker::new(&settings.confinement)?;
    let Some(guarded) = Guarded::build(solution, worker)? else { return Ok(true) };
    let launch = with_checks_on(guarded.program.launch.clone(), false);
    let limits = Limits { cpu: FIRST_PATIENCE / 16, ..LIMITS.shortened(FIRST_PATIENCE) };
    Ok(worker.run_fresh(&launch, case, limits)?.run.was_stopped())
}

/// The line at which the checks stop on a game that the program fails, if they do.
pub(super) fn cause_of(
    solution: &Solution,
    failure: &Played,
    settings: &Settings,
) -> Result<Option<Cause>> {
    if failure.was_stopped && runs_on_with_checks(&failure.case, solution, settings)? {
        return Ok(None);
    }
    Ok(match trip_on(&failure.case, solution, LIMITS, settings)? {
        Some(Trip { line: Some(line), what, .. }) => {
            Some(Cause::UndefinedBehaviour { line: line_of(solution, line), what })
        }
        _ => None,
    })
}
