//! Looks for undefined behaviour that right answers hide.

use std::time::Duration;

use regex_lite::Regex;

use super::runner::Worker;
use crate::case::Case;
use crate::error::Result;
use crate::language::Solution;
use crate::phrase::phrase;
use crate::process::{End, Limits, Run};
use crate::shrink::{Budget, minimise};
use crate::warning::Warning;

/// Sanitizers cost time and memory that the judge's build does not.
const LIMITS: Limits =
    Limits { cpu: Duration::from_secs(3), wall: Duration::from_secs(3), memory: 1 << 30 };
const BUDGET: Budget = Budget { in_all: 25, smallest_games: 0, similar_games: 0 };

struct Finding {
    place: (String, usize),
    what: String,
}

/// Runs `cases`, smallest first, on a sanitized build, and reports the first finding.
pub(super) fn inspect(
    solution: &Solution,
    cases: &[&Case],
    worker: &mut Worker,
) -> Result<Option<Warning>> {
    let Some(mut program) = solution.build_sanitized()? else {
        return Ok(Some(unavailable()));
    };
    // A failed library assertion aborts, and only ASan's handler then says where.
    let options = "detect_leaks=0:handle_abort=1:handle_sigill=1:alloc_dealloc_mismatch=0";
    program
        .launch
        .environment
        .extend([("ASAN_OPTIONS", options.into()), ("UBSAN_OPTIONS", "print_stacktrace=1".into())]);
    let mut run =
        |case: &Case| worker.run_fresh(&program.launch, case, LIMITS).map(|observed| observed.run);

    for &case in cases {
        let first = run(case)?;
        if let Some(mut found) = finding(solution, &first) {
            let shrunk = minimise(case, &BUDGET, &[], |case| {
                let again =
                    finding(solution, &run(case).ok()?).filter(|again| again.place == found.place);
                Some(again.map(|again| found = again).is_some())
            });
            return Ok(Some(report(found, shrunk.case)));
        }
        let stderr = String::from_utf8_lossy(&first.stderr);
        let has_failed_itself =
            ["ASan", "Sanitizer", "shared libraries"].iter().any(|text| stderr.contains(text));
        if first.end == End::OutOfTime || first.end != End::Exited(0) && has_failed_itself {
            return Ok(Some(unavailable()));
        }
    }
    Ok(None)
}

/// What a sanitizer reported, if it points at a line of the solution.
fn finding(solution: &Solution, run: &Run) -> Option<Finding> {
    if run.end == End::Exited(0) {
        return None;
    }
    let stderr = &*String::from_utf8_lossy(&run.stderr);
    let kinds = Regex::new(
        r"runtime error: (.*)|(\w+)\([^()]*\)(?: const)? \[with .*(Assertion .* failed)|(Assertion .* failed)|AddressSanitizer: ([\w-]+)",
    );
    let found = kinds.ok()?.captures(stderr)?;
    let what = found.iter().skip(1).flatten().map(|part| part.as_str()).collect::<Vec<_>>();
    let line_start = stderr[..found.get(0)?.start()].rfind('\n').map_or(0, |newline| newline + 1);
    Some(Finding { place: solution.line_named_in(&stderr[line_start..])?, what: what.join("(): ") })
}

fn report(Finding { place: (path, line), what }: Finding, case: Case) -> Warning {
    let input = case.to_string().trim_end().replace('\n', " / ");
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
    Warning::new("sanitizer-unavailable", message)
}
