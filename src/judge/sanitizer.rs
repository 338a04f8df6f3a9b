//! Looks for undefined behaviour that right answers hide.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::judgement::Crash;
use crate::error::Result;
use crate::language::adapt::warning::Warning;
use crate::language::build::installation::with_installation;
use crate::language::{Check, Executable, Solution};
use crate::oracle::cases::curated;
use crate::oracle::diagnose::reply::Reply;
use crate::oracle::game::case::Case;
use crate::oracle::pattern::pattern;
use crate::oracle::phrase::phrase;
use crate::oracle::shrink::{Budget, Shrinker, Trial};
use crate::run::executor::FIRST_PATIENCE;
use crate::run::parallel::find_first;
use crate::run::plan::probes;
use crate::run::process::{End, Launch, Limits, MOST_IN_FILES};
use crate::run::worker::Worker;

/// Sanitizers cost time and memory that the judge's build does not.
pub(crate) const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(5),
    wall: Duration::from_secs(5),
    memory: 1 << 30,
    files: MOST_IN_FILES,
};
const BUDGET: Budget = Budget { in_all: 25, smallest_games: 0, similar_games: 0 };

/// A failed library assertion aborts, and only ASan's handler then says where.
pub(crate) const OPTIONS: &[(&str, &str)] = &[
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1:alloc_dealloc_mismatch=0"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
    // Without ASan, these make glibc and macOS fill the heap with nonsense.
    ("MALLOC_PERTURB_", "165"),
    ("MallocPreScribble", "1"),
];
const FINDINGS: &str = concat!(
    r"runtime error: (.*)|(\w+)\([^()]*\)(?: const)? \[with .*(Assertion .* failed)|(Assertion .* failed)",
    r"|AddressSanitizer: ([\w-]+)|== (.*uninitialised value)",
);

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
        program.launch = program.launch.clone().with_variables(OPTIONS);
        Ok(Some(Self { solution, program, check }))
    }

    pub fn run(&self, case: &Case, worker: &mut Worker) -> Result<Checked> {
        let observed = worker.run_fresh(&self.program.launch, case, LIMITS)?;
        if matches!(observed.run.end, End::Exited(0) | End::TooMuchOutput) {
            return Ok(Checked::Clean(observed.reply));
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

    /// The first of `cases` that is not clean.
    fn first_finding<'c>(
        &self,
        cases: &[&'c Case],
        workers: &mut [Worker],
    ) -> Result<Option<(&'c Case, Checked)>> {
        let found = find_first(0..cases.len() as u64, workers, |worker, index| {
            match self.run(cases[index as usize], worker) {
                Ok(Checked::Clean(_)) => None,
                other => Some(other),
            }
        });
        found.map(|(index, checked)| Ok((cases[index as usize], checked?))).transpose()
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

/// The first finding on the named and extreme cases, and what could not be checked.
pub(super) fn inspect(solution: &Solution, workers: &mut [Worker]) -> Result<Vec<Warning>> {
    let Some(guarded) = Guarded::build(solution, &mut workers[0])? else {
        return Ok(vec![unavailable()]);
    };
    let mut warnings = Vec::new();
    match guarded.first_finding(&cases(), workers)? {
        Some((case, Checked::Tripped { line, what })) => {
            warnings.push(shrunk(&guarded, case, line, what, &mut workers[0])?)
        }
        Some(_) => return Ok(vec![unavailable()]),
        None => warnings.extend(unset_reads(solution, workers)?),
    }
    if guarded.check == Check::Traps {
        warnings.push(only_traps());
    }
    Ok(warnings)
}

fn shrunk(
    guarded: &Guarded<'_>,
    case: &Case,
    line: Option<usize>,
    mut what: String,
    worker: &mut Worker,
) -> Result<Warning> {
    let mut shrinker = Shrinker::new(case, BUDGET, []);
    shrinker.run(|case| {
        Ok(match guarded.run(case, worker)? {
            Checked::Tripped { line: again, what: smaller } if again == line => {
                what = smaller;
                Trial::FailsAlike
            }
            _ => Trial::Passes,
        })
    })?;
    Ok(report(guarded.solution, line, &what, shrinker.best.case))
}

/// Where the sanitizers stop on a case that crashes the program.
pub(super) fn crash_site(
    solution: &Solution,
    case: &Case,
    worker: &mut Worker,
) -> Result<Option<Crash>> {
    let Some(guarded) = Guarded::build(solution, worker)? else { return Ok(None) };
    Ok(match guarded.run(case, worker)? {
        Checked::Tripped { line: Some(line), what } => Some(Crash::at(solution, line, what)),
        _ => None,
    })
}

/// Only valgrind sees a read of an unset value that happens to do no harm. It is slow, so it is
/// called only for code that invites one.
fn unset_reads(solution: &Solution, workers: &mut [Worker]) -> Result<Option<Warning>> {
    let Some(line) = solution.language.uninitialised_line(solution.syntax()) else {
        return Ok(None);
    };
    if let Ok(valgrind) = which::which("valgrind")
        && let Some(Ok(mut program)) = solution.build_checked(Check::Valgrind)?
    {
        let flags = ["-q", "--error-exitcode=1", "--exit-on-first-error=yes", "--vgdb=no"];
        let command = Launch::of([&valgrind]).then(flags).then(&program.launch.command).command;
        program.launch = Launch { command, ..program.launch }.reading(with_installation(&valgrind));
        let guarded = Guarded { solution, program, check: Check::Valgrind };
        match guarded.first_finding(&probes()[1..], workers)? {
            Some((case, Checked::Tripped { line, what })) => {
                return Ok(Some(report(solution, line, &what, case.clone())));
            }
            None => return Ok(None),
            Some(_) => {}
        }
    }
    let (path, line) = solution.excerpt.place(line);
    let message = phrase!(
        "the array at {path}:{line} starts with whatever memory held; whether that is read was not checked, which takes valgrind",
        "{path}:{line}의 배열은 초기화되지 않았습니다. 그 값을 읽는지는 valgrind가 없어 검사하지 못했습니다"
    );
    Ok(Some(Warning::new("uninitialised-unchecked", message)))
}

fn report(solution: &Solution, line: Option<usize>, what: &str, case: Case) -> Warning {
    const LONGEST_INPUT: usize = 80;
    let place = match line.map(|line| solution.excerpt.place(line)) {
        Some((path, line)) => format!("{path}:{line}"),
        None => solution.excerpt.name.clone(),
    };
    let mut input = format!("{case:?}");
    if input.len() > LONGEST_INPUT {
        input = format!("{}…", &input[..LONGEST_INPUT]);
    }
    let message = phrase!(
        "undefined behaviour at {place}: {what}. Another compiler may give another answer. Input: {input}",
        "{place}에 정의되지 않은 동작이 있습니다: {what}. 컴파일러에 따라 답이 달라질 수 있습니다. 입력: {input}"
    );
    Warning { input: Some(case), ..Warning::new("undefined-behaviour", message) }
}

fn unavailable() -> Warning {
    let message = phrase!(
        "undefined behaviour was not checked: no build with checks for it linked and ran to its end",
        "정의되지 않은 동작은 검사하지 못했습니다. 검사용 빌드를 만들거나 끝까지 실행할 수 없습니다"
    );
    Warning::new("sanitizer-unavailable", message)
}

fn only_traps() -> Warning {
    let message = phrase!(
        "AddressSanitizer does not work here. Overflows and the indices of arrays were checked, but memory reached through a pointer was not, and the containers of an old library, such as MinGW 6's, may not have been",
        "이 컴퓨터에서는 AddressSanitizer를 쓸 수 없습니다. 오버플로와 배열의 인덱스는 검사했지만 포인터로 접근하는 메모리는 검사하지 못했고, MinGW 6처럼 오래된 라이브러리에서는 컨테이너도 검사되지 않았을 수 있습니다"
    );
    Warning::new("sanitizer-unavailable", message)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::stand_in::StandIn;

    #[test]
    fn an_input_is_shown_whole_up_to_eighty_characters() {
        let solution = StandIn::new("c", |_| Err(String::new())).solution("");
        let shown = |side| {
            let turns = (10..24).map(|second| format!("/{second} L")).collect::<String>();
            let text = format!("{side}/1/2 2/14{turns}");
            let message = report(&solution, None, "", text.parse().unwrap()).message.en;
            (text.len(), message.ends_with(&text))
        };
        assert_eq!([9, 10].map(shown), [(80, true), (81, false)]);
    }
}
