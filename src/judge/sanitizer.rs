//! Looks for undefined behaviour that right answers hide.

use std::time::Duration;

use crate::cases::curated;
use crate::error::Result;
use crate::game::case::Case;
use crate::language::adapt::warning::Warning;
use crate::language::{Program, Solution};
use crate::pattern::pattern;
use crate::phrase::phrase;
use crate::process::{End, Launch, Limits};
use crate::run::parallel::find_first;
use crate::run::plan::probes;
use crate::run::worker::Worker;
use crate::search::shrink::{Budget, Shrinker, Trial};

pub(crate) const UNAVAILABLE: &str = "sanitizer-unavailable";

/// Sanitizers cost time and memory that the judge's build does not.
const LIMITS: Limits =
    Limits { cpu: Duration::from_secs(5), wall: Duration::from_secs(5), memory: 1 << 30 };
const BUDGET: Budget = Budget { in_all: 25, smallest_games: 0, similar_games: 0 };

/// A failed library assertion aborts, and only ASan's handler then says where.
const OPTIONS: &[(&str, &str)] = &[
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1:alloc_dealloc_mismatch=0"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];
const FINDINGS: &str = concat!(
    r"runtime error: (.*)|(\w+)\([^()]*\)(?: const)? \[with .*(Assertion .* failed)|(Assertion .* failed)",
    r"|AddressSanitizer: ([\w-]+)|== (.*uninitialised value)",
);

enum Checked {
    Clean,
    Found {
        line: usize,
        what: String,
    },
    /// The checker itself did not work.
    Broken,
}

/// Runs the named and extreme cases on a sanitized build, and reports the first finding.
pub(crate) fn inspect(solution: &Solution, workers: &mut [Worker]) -> Result<Option<Warning>> {
    let Some(program) = sanitized(solution)? else {
        return Ok(Some(unavailable()));
    };
    let cases: Vec<_> = curated::cases().into_iter().chain(&*curated::EXTREME).collect();
    let Some((case, checked)) = first_finding(solution, &program.launch, &cases, workers)? else {
        return uninitialised_reads(solution, workers);
    };
    let Checked::Found { line, mut what } = checked else {
        return Ok(Some(unavailable()));
    };
    let mut shrinker = Shrinker::new(case, BUDGET, []);
    shrinker.run(|case| {
        Ok(match check(solution, &program.launch, case, &mut workers[0])? {
            Checked::Found { line: again, what: smaller } if again == line => {
                what = smaller;
                Trial::FailsAlike
            }
            _ => Trial::Passes,
        })
    })?;
    Ok(Some(report(solution, line, &what, shrinker.best.case)))
}

/// Whether a sanitized build of `solution` finds anything on `case`.
pub(crate) fn trips_on(solution: &Solution, case: &Case, worker: &mut Worker) -> Result<bool> {
    let checked = sanitized(solution)?
        .map(|program| check(solution, &program.launch, case, worker))
        .transpose()?;
    Ok(matches!(checked, Some(Checked::Found { .. })))
}

fn sanitized(solution: &Solution) -> Result<Option<Program>> {
    let mut program = solution.build_sanitized(false)?;
    program
        .iter_mut()
        .for_each(|program| program.launch = program.launch.clone().with_variables(OPTIONS));
    Ok(program)
}

/// Only valgrind sees these, and it is slow, so it is called only for code that invites them.
fn uninitialised_reads(solution: &Solution, workers: &mut [Worker]) -> Result<Option<Warning>> {
    let Some(line) = solution.language.uninitialised_line(solution.syntax()) else {
        return Ok(None);
    };
    if let Ok(valgrind) = which::which("valgrind")
        && let Some(program) = solution.build_sanitized(true)?
    {
        let wrapper = Launch::of([valgrind]).then([
            "-q",
            "--error-exitcode=1",
            "--exit-on-first-error=yes",
            "--vgdb=no",
        ]);
        let launch = Launch {
            command: wrapper.then(&program.launch.command).command,
            ..program.launch.clone()
        };
        match first_finding(solution, &launch, &probes()[1..], workers)? {
            Some((case, Checked::Found { line, what })) => {
                return Ok(Some(report(solution, line, &what, case.clone())));
            }
            None => return Ok(None),
            Some(_) => {}
        }
    }
    let (path, line) = solution.excerpt.place(line);
    Ok(Some(Warning::new(
        "uninitialised-unchecked",
        phrase!(
            "the array at {path}:{line} starts with whatever memory held; whether that is read was not checked, which takes valgrind",
            "{path}:{line}의 배열은 초기화되지 않았습니다. 그 값을 읽는지는 valgrind가 없어 검사하지 못했습니다"
        ),
    )))
}

fn first_finding<'a>(
    solution: &Solution,
    launch: &Launch,
    cases: &[&'a Case],
    workers: &mut [Worker],
) -> Result<Option<(&'a Case, Checked)>> {
    let found = find_first(0..cases.len() as u64, workers, |worker, index| {
        Some(check(solution, launch, cases[index as usize], worker))
            .filter(|checked| !matches!(checked, Ok(Checked::Clean)))
    });
    found.map(|(index, checked)| Ok((cases[index as usize], checked?))).transpose()
}

fn check(
    solution: &Solution,
    launch: &Launch,
    case: &Case,
    worker: &mut Worker,
) -> Result<Checked> {
    let observed = worker.run_fresh(launch, case, LIMITS)?;
    if observed.run.end == End::Exited(0) {
        return Ok(Checked::Clean);
    }
    let stderr = &*observed.stderr();
    let found = pattern(FINDINGS).captures(stderr).and_then(|found| {
        let what = found
            .iter()
            .skip(1)
            .flatten()
            .map(|part| part.as_str())
            .collect::<Vec<_>>()
            .join("(): ");
        let line_start =
            stderr[..found.get(0)?.start()].rfind('\n').map_or(0, |newline| newline + 1);
        Some(Checked::Found {
            line: *solution.lines_named_in(&stderr[line_start..]).first()?,
            what,
        })
    });
    let has_failed_itself = observed.verdict.is_limit()
        || pattern("ASan|Sanitizer|shared libraries|[Vv]algrind").is_match(stderr);
    Ok(found.unwrap_or(if has_failed_itself { Checked::Broken } else { Checked::Clean }))
}

fn report(solution: &Solution, line: usize, what: &str, case: Case) -> Warning {
    let (path, line) = solution.excerpt.place(line);
    let input = format!("{case:?}");
    let input = if input.len() > 80 { format!("{}…", &input[..80]) } else { input };
    let message = phrase!(
        "undefined behaviour at {path}:{line}: {what}. Another compiler may give another answer. Input: {input}",
        "{path}:{line}에 정의되지 않은 동작이 있습니다: {what}. 컴파일러에 따라 답이 달라질 수 있습니다. 입력: {input}"
    );
    Warning { input: Some(case), ..Warning::new("undefined-behaviour", message) }
}

fn unavailable() -> Warning {
    let message = phrase!(
        "undefined behaviour was not checked: a build with sanitizers (libasan, libubsan) did not link or run",
        "정의되지 않은 동작은 검사하지 못했습니다. 새니타이저(libasan, libubsan) 빌드를 만들거나 실행할 수 없습니다"
    );
    Warning::new(UNAVAILABLE, message)
}
