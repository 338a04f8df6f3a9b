//! A run of a process, in the user's terms.

use super::messages::telling_line;
use crate::language::Solution;
use crate::oracle::escape;
use crate::oracle::finding::program::{Certainty, Crash, Line, Played};
use crate::oracle::phrase::{Phrase, phrase};
use crate::oracle::verdict::Verdict;
use crate::process::{End, Limits, MOST_THREADS, Run, crash_name, most_processes};
use crate::run::observation::{Observation, Reading};

/// How much of a program's output a report keeps, in bytes.
const KEPT_OUTPUT: usize = 4 << 10;

/// `reading` is the one by which the run was judged, and `limits` are the whole ones.
pub(super) fn played(
    observed: &Observation,
    reading: Reading,
    solution: Option<&Solution>,
    limits: Limits,
) -> Played {
    let kept = |output: &[u8]| output[..output.len().min(KEPT_OUTPUT)].to_vec();
    let Run { stdout, .. } = &observed.run;
    let stderr = match solution {
        Some(solution) if !observed.run.stderr.is_empty() => {
            solution.in_users_terms(&observed.stderr())
        }
        _ => observed.stderr().into_owned(),
    };
    let crash = (observed.verdict == Verdict::RuntimeError).then(|| Crash {
        kind: format!("{:?}", observed.run.end),
        error: match telling_line(&stderr) {
            line if line.is_empty() => ending(observed.run.end, limits),
            line => Phrase::verbatim(line),
        },
        line: solution.and_then(|solution| crash_line(solution, observed)),
    });
    Played {
        case: observed.case.clone(),
        verdict: observed.verdict,
        certainty: Certainty::Certain,
        reply: observed.reply,
        answer: String::from_utf8_lossy(&kept(reading.answer_in(stdout))).into_owned(),
        actual: actual(&observed.run, limits),
        crash,
        was_stopped: observed.run.was_stopped(),
        stdout: kept(stdout),
        output: start_and_end(stdout),
        stderr,
    }
}

fn start_and_end(output: &[u8]) -> String {
    if output.len() <= 2 * KEPT_OUTPUT {
        return String::from_utf8_lossy(output).into_owned();
    }
    let [start, end] = [&output[..KEPT_OUTPUT], &output[output.len() - KEPT_OUTPUT..]]
        .map(String::from_utf8_lossy);
    // The cuts fall inside lines, whose halves would mislead.
    let start = start.rsplit_once('\n').map_or(&*start, |(whole_lines, _)| whole_lines);
    let end = end.trim_end().split_once('\n').map_or(&*end, |(_, whole_lines)| whole_lines);
    format!("{start}\n…\n{end}")
}

fn crash_line(solution: &Solution, observed: &Observation) -> Option<Line> {
    let number_in_copy =
        solution.language.crash_line(&solution.lines_named_in(&observed.stderr()))?;
    Some(line_of(solution, number_in_copy))
}

pub(super) fn line_of(solution: &Solution, number_in_copy: usize) -> Line {
    let excerpt = &solution.excerpt;
    let code = excerpt.text.lines().nth(number_in_copy.saturating_sub(1)).unwrap_or_default();
    Line { number: excerpt.place(number_in_copy).1, number_in_copy, code: code.trim().to_owned() }
}

/// What the program printed, or why it gave no answer.
fn actual(run: &Run, limits: Limits) -> Phrase {
    let output = escape::short_line(run.stdout.trim_ascii(), 160);
    match run.end {
        End::Exited(0) if output.is_empty() => phrase!("(printed nothing)", "(출력 없음)"),
        End::Exited(0) => Phrase::verbatim(output),
        end => phrase!("({how})", "({how})", how = ending(end, limits)),
    }
}

fn ending(end: End, limits: Limits) -> Phrase {
    let (seconds, megabytes) = (limits.cpu.as_secs_f64(), limits.memory >> 20);
    let (processes, in_files) = (most_processes(), limits.files >> 20);
    match end {
        End::Exited(status) => phrase!("ended with exit status {status}", "종료 코드 {status}"),
        End::Crashed(code) => {
            let signal = crash_name(code);
            phrase!("killed by {signal}", "비정상 종료: {signal}")
        }
        End::OutOfTime => phrase!(
            "no answer within the limit of {seconds} s",
            "제한 시간 {seconds}초 안에 끝나지 않음"
        ),
        End::OutOfMemory => {
            phrase!("used more than {megabytes} MB", "메모리 {megabytes} MB 초과")
        }
        End::TooMuchOutput => {
            phrase!("printed far too much", "출력이 너무 많음")
        }
        End::TooManyProcesses => phrase!(
            "ran more than {processes} processes or {MOST_THREADS} threads at once",
            "프로세스 {processes}개 또는 스레드 {MOST_THREADS}개 초과"
        ),
        End::TooMuchInFiles => phrase!(
            "wrote too many files, or more than {in_files} MB to them",
            "파일이 너무 많거나, 파일에 쓴 양이 {in_files} MB 초과"
        ),
        End::TooMuchInNamelessFiles => phrase!(
            "held more than {in_files} MB in files without a name",
            "이름 없는 파일에 담은 양이 {in_files} MB 초과"
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_output_keeps_whole_lines_of_its_start_and_its_end() {
        let output = String::from_iter((0..2_000).map(|second| format!("second {second}\n")));
        let kept = start_and_end(output.as_bytes());
        assert!(kept.starts_with("second 0\n") && kept.ends_with("second 1999"));
        let others =
            Vec::from_iter(kept.lines().filter(|it| !output.lines().any(|line| line == *it)));
        assert_eq!(others, ["…"]);
    }
}
