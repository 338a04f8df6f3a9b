//! Searches for undefined behaviour that right answers hide.

use super::sanitizer::{Checked, Guarded};
use crate::error::Result;
use crate::language::adapt::warning::Warning;
use crate::language::{Check, Solution};
use crate::oracle::escape;
use crate::oracle::game::case::Case;
use crate::oracle::phrase::phrase;
use crate::oracle::shrink::{Budget, Shrinker, Trial};
use crate::run::parallel::find_first;
use crate::run::plan::samples;
use crate::run::worker::Worker;

pub(crate) const UNDEFINED_BEHAVIOUR: &str = "undefined-behaviour";

const SHRINKING: Budget =
    Budget { in_all: 25, curated_games: 0, smallest_games: 0, drawn_games: 0 };

#[derive(Default)]
pub(super) struct Inspection {
    pub undefined: Option<Undefined>,
    /// Whether the checked build got a case wrong without stopping, as it does if it reads unset memory.
    pub gave_a_wrong_answer: bool,
    /// What could not be checked.
    pub gaps: Vec<Warning>,
}

pub(super) struct Undefined {
    pub case: Case,
    /// In the working copy. A trap does not say one.
    line: Option<usize>,
    what: String,
}

pub(super) fn inspect(
    solution: &Solution,
    cases: &[&Case],
    workers: &mut [Worker],
) -> Result<Inspection> {
    let mut inspection = Inspection::default();
    let Some(guarded) = Guarded::build(solution, &mut workers[0])? else {
        return Ok(Inspection { gaps: vec![unavailable()], ..inspection });
    };
    let (stop, gave_a_wrong_answer) = first_stop(&guarded, cases, workers)?;
    inspection.gave_a_wrong_answer = gave_a_wrong_answer;
    match stop {
        Some((case, Checked::Tripped { line, what })) => {
            let found = Undefined { case: case.clone(), line, what };
            inspection.undefined = Some(shrunk(&guarded, found, &mut workers[0])?);
        }
        Some(_) => return Ok(Inspection { gaps: vec![unavailable()], ..inspection }),
        None => look_for_unset_reads(solution, cases, workers, &mut inspection)?,
    }
    if guarded.check == Check::Traps {
        inspection.gaps.push(only_traps());
    }
    Ok(inspection)
}

/// A case on which a checked build did not run to its end.
type Stop<'c> = (&'c Case, Checked);

/// The first of `cases` that is not clean, and whether a clean one got a wrong answer.
fn first_stop<'c>(
    guarded: &Guarded<'_>,
    cases: &[&'c Case],
    workers: &mut [Worker],
) -> Result<(Option<Stop<'c>>, bool)> {
    let mut lanes = Vec::from_iter(workers.iter_mut().map(|worker| (worker, false)));
    let found = find_first(0..cases.len() as u64, &mut lanes, |(worker, was_wrong), index| {
        let case = cases[index as usize];
        match guarded.run(case, worker) {
            Ok(Checked::Clean(reply)) => {
                *was_wrong |= !reply.is_right(case);
                None
            }
            other => Some(other.map(|checked| (case, checked))),
        }
    });
    let was_wrong = lanes.iter().any(|&(_, was_wrong)| was_wrong);
    Ok((found.map(|(_, stop)| stop).transpose()?, was_wrong))
}

fn shrunk(guarded: &Guarded<'_>, mut found: Undefined, worker: &mut Worker) -> Result<Undefined> {
    Shrinker::new(&found.case, SHRINKING).run(|case| {
        Ok(match guarded.run(case, worker)? {
            Checked::Tripped { line, what } if line == found.line => {
                found = Undefined { case: case.clone(), line, what };
                Trial::FailsAlike
            }
            _ => Trial::Passes,
        })
    })?;
    Ok(found)
}

/// Only valgrind sees a read of an unset value that happens to do no harm. It is slow, so it is
/// called only for code that invites one, and on few cases.
fn look_for_unset_reads(
    solution: &Solution,
    cases: &[&Case],
    workers: &mut [Worker],
    inspection: &mut Inspection,
) -> Result<()> {
    let Some(line) = solution.language.uninitialised_line(solution.syntax()) else {
        return Ok(());
    };
    let samples = &samples()[..2];
    let few = if samples.iter().all(|sample| cases.contains(sample)) { samples } else { cases };
    if let Some(guarded) = Guarded::under_valgrind(solution)? {
        match first_stop(&guarded, &few[..few.len().min(samples.len())], workers)?.0 {
            Some((case, Checked::Tripped { line, what })) => {
                inspection.undefined = Some(Undefined { case: case.clone(), line, what });
                return Ok(());
            }
            None => return Ok(()),
            Some(_) => {}
        }
    }
    let (path, line) = solution.excerpt.place(line);
    let message = phrase!(
        "the array at {path}:{line} starts with whatever memory held; whether that is read was not checked, which takes valgrind",
        "{path}:{line}의 배열은 초기화되지 않았습니다. 그 값을 읽는지는 valgrind가 없어 검사하지 못했습니다"
    );
    inspection.gaps.push(Warning::new("uninitialised-unchecked", message));
    Ok(())
}

impl Undefined {
    /// `passed` counts the games of a program that failed none. Beside a counterexample, the message
    /// leaves its own input out, since a report shows only one.
    pub fn warning(&self, solution: &Solution, passed: Option<u64>) -> Warning {
        const LONGEST_INPUT: usize = 80;
        let Self { case, line, what } = self;
        let place = match line.map(|line| solution.excerpt.place(line)) {
            Some((path, line)) => format!("{path}:{line}"),
            None => solution.excerpt.name.clone(),
        };
        let mut message = phrase!(
            "undefined behaviour at {place}: {what}.",
            "{place}에 정의되지 않은 동작이 있습니다: {what}."
        );
        if let Some(games) = passed {
            let input = escape::short_line(format!("{case:?}"), LONGEST_INPUT);
            message = phrase!(
                "{message} It changed no answer in the games played ({games}), but may in another game or build. Input: {input}",
                "{message} 테스트 {games}개에서는 답이 맞았지만, 입력이나 컴파일 옵션이 다르면 틀릴 수 있습니다. 입력: {input}",
                message = message
            );
        }
        Warning { input: Some(case.clone()), ..Warning::new(UNDEFINED_BEHAVIOUR, message) }
    }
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
