//! The sentences that the terminal, the pages and JSON share.

use crate::input::submission::attempts::Attempts;
use crate::input::submission::subject::Subject;
use crate::judge::judgement::{Counterexample, FailedRun, Judgement};
use crate::judge::mark::{ProgramResult, mark};
use crate::judge::remark::Remark;
use crate::judge::score::Score;
use crate::language::adapt::warning::Warning;
use crate::oracle::cases::ladder::STEPS;
use crate::oracle::escape;
use crate::oracle::game::size::size;
use crate::oracle::phrase::{Phrase, phrase};
use crate::oracle::verdict::Verdict;
use crate::run::plan::Origin;
use crate::run::process::{End, MOST_THREADS, crash_name, most_processes};

pub(super) fn verdict(verdict: Verdict) -> Phrase {
    match verdict {
        Verdict::Accepted => phrase!("accepted", "맞았습니다"),
        Verdict::WrongAnswer => phrase!("wrong answer", "틀렸습니다"),
        Verdict::RuntimeError => phrase!("runtime error", "런타임 에러"),
        Verdict::TimeLimit => phrase!("time limit exceeded", "시간 초과"),
        Verdict::MemoryLimit => phrase!("memory limit exceeded", "메모리 초과"),
        Verdict::OutputLimit => phrase!("output limit exceeded", "출력 초과"),
        Verdict::CompileError => phrase!("compile error", "컴파일 에러"),
        Verdict::Error => phrase!("could not be judged", "채점 불가"),
    }
}

/// The verdict, with what it rests on.
pub(super) fn result(judgement: &Judgement) -> Phrase {
    let (cases, seed, words) =
        (judgement.tally.cases, judgement.seed, verdict(judgement.verdict()));
    match judgement.counterexample() {
        // The name of a built-in case would read as a diagnosis.
        Some(found)
            if found.step_game.is_some()
                || !matches!(found.origin, Origin::Earlier | Origin::Test(_)) =>
        {
            words
        }
        Some(found) => phrase!(
            "{words} on {origin}",
            "{words} ({origin})",
            words = words,
            origin = origin(&found.origin)
        ),
        None if judgement.verdict() != Verdict::Accepted => words,
        None if cases == 1 => phrase!("{words} on 1 case", "{words} (테스트 1개)", words = words),
        None => phrase!(
            "{words} on {cases} cases (seed {seed})",
            "{words} (테스트 {cases}개, 시드 {seed})",
            words = words
        ),
    }
}

/// Which program and which attempt was judged, where there were several.
pub(super) fn notes(judgement: &Judgement) -> Option<Phrase> {
    let mut notes = Vec::new();
    if let Some(Attempts { count: count @ 2.., is_ordered: true }) =
        judgement.student.as_ref().map(|student| student.attempts)
    {
        notes.push(phrase!(
            "The last of {count} attempts was judged.",
            "제출물 {count}개 중 마지막 것을 채점했습니다."
        ));
    }
    if !judgement.programs.is_empty() && judgement.steps_climbed().is_some() {
        notes.push(phrase!(
            "Each program was judged: {results}.",
            "프로그램을 모두 채점했습니다: {results}.",
            results = program_results(&judgement.programs)
        ));
    }
    notes.extend(judgement.note.clone());
    (!notes.is_empty()).then(|| Phrase::join(notes, " "))
}

pub(super) fn program_results(programs: &[ProgramResult]) -> Phrase {
    let result = |program: &ProgramResult| {
        let (name, code) = (escape::line(&program.name), program.verdict.code());
        match program.steps_climbed.map(|climbed| mark(climbed, 100.0)) {
            Some(mark) => phrase!("{name} earns {mark} ({code})", "{name} {mark}점({code})"),
            None => phrase!("{name} could not be judged", "{name} 채점 불가"),
        }
    };
    Phrase::join(programs.iter().map(result), "; ")
}

/// What kept it from being judged. For a student with several programs, their results come first.
pub(super) fn error(judgement: &Judgement) -> Option<Phrase> {
    let error = judgement.error.as_ref()?.message();
    match &judgement.subject {
        Subject::Nothing(_, reason) if *reason != error => {
            Some(Phrase::join([reason.clone(), error], "; "))
        }
        _ => Some(error),
    }
}

pub(super) fn origin(origin: &Origin) -> Phrase {
    match origin {
        Origin::Earlier => {
            phrase!("a counterexample saved by an earlier run", "이전 실행에서 저장한 반례")
        }
        Origin::Test(name) => Phrase::verbatim(escape::line(name)),
        Origin::Curated(name) => phrase!("the curated case {name}", "내장 테스트 {name}"),
        Origin::Ladder => phrase!("a game of the steps", "단계별 게임"),
        Origin::Generated { seed, index } => {
            phrase!("generated case {index} of seed {seed}", "시드 {seed}의 {index}번 생성 테스트")
        }
        Origin::Covering(index) => phrase!("covering game {index}", "{index}번 전 범위 게임"),
        Origin::Fresh { seed, index } => {
            phrase!("fresh game {index} of seed {seed}", "시드 {seed}의 {index}번 새 게임")
        }
    }
}

/// How small the counterexample is known to be.
pub(super) fn smallness(found: &Counterexample) -> Phrase {
    /// No game is smaller.
    const LEAST_SIZE: usize = 5;
    if found.step_game.is_some() {
        return phrase!("Counterexample from this step", "이 단계의 반례");
    }
    let (size, searched) = (size(&found.failure.case), found.searched_below);
    let claim = if searched >= size {
        phrase!("every smaller game passes", "더 작은 게임은 모두 통과")
    } else if found.shrinking_ran_out_of_time {
        phrase!(
            "the search for a smaller one ran out of time",
            "더 작은 반례를 찾다가 시간이 다 됨"
        )
    } else if searched > LEAST_SIZE {
        phrase!("every game below {searched} passes", "크기 {searched} 미만인 게임은 모두 통과")
    } else {
        phrase!("the smallest found", "찾은 것 중 가장 작음")
    };
    phrase!(
        "Counterexample of size {size} (N + K + L + answer; {claim})",
        "크기 {size}의 반례 (크기 = N + 사과 + 방향 전환 + 정답, {claim})",
        claim = claim
    )
}

/// What each line of the input is.
pub(super) fn input_labels(failure: &FailedRun) -> Phrase {
    let (side, apples, turns) =
        (failure.case.side(), failure.case.apples().len(), failure.case.turns().len());
    let (last_apple, turn_count, last) = (apples + 2, apples + 3, apples + turns + 3);
    let apple_lines = if apples == 0 { "2".to_owned() } else { format!("2-{last_apple}") };
    phrase!(
        "line 1: the board is {side}×{side}\nline {apple_lines}: how many apples ({apples}), then each one's row and column\nline {turn_count}-{last}: how many turns ({turns}), then each one's second and way (D: right)",
        "1행: {side}×{side} 보드\n{apple_lines}행: 사과 개수({apples}), 이어서 사과마다 행과 열\n{turn_count}-{last}행: 방향 전환 횟수({turns}), 이어서 각 시각과 방향(D 오른쪽, L 왼쪽)"
    )
}

/// What the program did instead of printing the right answer.
pub(super) fn conduct(failure: &FailedRun) -> Phrase {
    let (seconds, megabytes) = (failure.limits.cpu.as_secs_f64(), failure.limits.memory >> 20);
    let (processes, in_files) = (most_processes(), failure.limits.files >> 20);
    let output = escape::short_line(failure.stdout.trim_ascii(), 160);
    match failure.end {
        End::Exited(0) if output.is_empty() => phrase!("(printed nothing)", "(출력 없음)"),
        End::Exited(0) => Phrase::verbatim(output),
        End::Exited(status) => phrase!("(ended with exit status {status})", "(종료 코드 {status})"),
        End::Crashed(code) => {
            let signal = crash_name(code);
            phrase!("(killed by {signal})", "(비정상 종료: {signal})")
        }
        End::OutOfTime => phrase!(
            "(no answer within the limit of {seconds} s)",
            "(제한 시간 {seconds}초 안에 끝나지 않음)"
        ),
        End::OutOfMemory => {
            phrase!("(used more than {megabytes} MB)", "(메모리 {megabytes} MB 초과)")
        }
        End::TooMuchOutput => {
            phrase!("(printed far too much) {output}", "(출력이 너무 많음) {output}")
        }
        End::TooManyProcesses => phrase!(
            "(ran more than {processes} processes or {MOST_THREADS} threads at once)",
            "(프로세스 {processes}개 또는 스레드 {MOST_THREADS}개 초과)"
        ),
        End::TooMuchInFiles => phrase!(
            "(wrote too many files, or more than {in_files} MB to them)",
            "(파일이 너무 많거나, 파일에 쓴 양이 {in_files} MB 초과)"
        ),
        End::TooMuchInNamelessFiles => phrase!(
            "(held more than {in_files} MB in files without a name)",
            "(이름 없는 파일에 담은 양이 {in_files} MB 초과)"
        ),
    }
}

pub(super) fn remark(remark: &Remark<'_>) -> Warning {
    let mut input = None;
    let message = match remark {
        Remark::OnlyDebugOutput => phrase!(
            "The right answer is there, but buried in debug output. Print the number and nothing else.",
            "정답은 출력했지만 디버그 출력에 묻혀 있습니다. 수 하나만 출력하세요."
        ),
        Remark::DebugOutput { wrong_answer: Some(answer) } => phrase!(
            "The program prints debug output, which a judge rejects. Behind it, the answer {answer} is wrong too.",
            "디버그 출력이 있어 채점 서버에서는 틀립니다. 그 속에 있는 답({answer})도 틀렸습니다."
        ),
        Remark::DebugOutput { wrong_answer: None } => phrase!(
            "The program prints debug output, which a judge rejects. That is not its only fault.",
            "디버그 출력이 있어 채점 서버에서는 틀립니다. 그것 말고도 잘못이 있습니다."
        ),
        Remark::Unstable => phrase!(
            "The answer varies between runs on the same input. Look for uninitialised memory, randomness or the order of a set.",
            "같은 입력인데 실행할 때마다 결과가 다릅니다. 초기화하지 않은 변수, 난수, 집합의 순서를 살펴보세요."
        ),
        Remark::OtherTemplate { line } => phrase!(
            "It fails every sample, and line {line} prints \"#\". It looks written for another exam's template, which reads a count of cases first and prints \"#1 9\". Here there is one case, and the output is the number alone.",
            "예제를 모두 틀리고 {line}행에서 \"#\"을 출력합니다. 테스트 케이스 개수를 먼저 읽고 \"#1 9\"처럼 출력하는 다른 시험의 양식으로 보입니다. 이 문제는 입력이 하나이고 수만 출력합니다."
        ),
        Remark::DiagnosisUnfinished => phrase!(
            "The search for a cause ran out of time, since each run is slow or breaks a limit.",
            "한 번 실행하는 데 오래 걸려서, 원인을 찾다가 시간이 다 되었습니다."
        ),
        Remark::MoreFaults(faults) => {
            let names = faults.iter().map(|fault| fault.name()).collect::<Vec<_>>().join(", ");
            phrase!(
                "there are more faults, which this input does not show: {names}",
                "이 입력에는 드러나지 않는 잘못이 더 있습니다: {names}"
            )
        }
        Remark::OtherFailure(other) => {
            let (case, size) = (&other.case, size(&other.case));
            input = Some(case.clone());
            phrase!(
                "a smaller input, of size {size}, fails in another way, with {verdict} {conduct}: {case:?}",
                "크기 {size}의 더 작은 입력에서는 다른 식으로 실패합니다. {verdict} {conduct}: {case:?}",
                verdict = verdict(other.verdict),
                conduct = conduct(other)
            )
        }
    };
    Warning { code: remark.code(), message, input }
}

fn remarks(judgement: &Judgement) -> Vec<Remark<'_>> {
    judgement.counterexample().map(Counterexample::remarks).unwrap_or_default()
}

/// The warnings that the diagnosis does not already give.
pub(super) fn warnings(judgement: &Judgement) -> Vec<Warning> {
    let remarks = remarks(judgement);
    let others = remarks.iter().filter(|remark| matches!(remark, Remark::OtherFailure(_)));
    others.map(remark).chain(judgement.warnings.iter().cloned()).collect()
}

/// Every warning, for scripts and tables.
pub(super) fn coded_warnings(judgement: &Judgement) -> Vec<Warning> {
    let remarks = remarks(judgement);
    judgement.warnings.iter().cloned().chain(remarks.iter().map(remark)).collect()
}

pub(super) fn score(judgement: &Judgement) -> Option<Phrase> {
    judgement.score.as_ref().map(|score| score_of(judgement, score))
}

pub(super) fn score_of(judgement: &Judgement, score: &Score) -> Phrase {
    const MOST_NAMED: usize = 20;
    if judgement.verdict() == Verdict::CompileError {
        return phrase!("Score: 0, since no test could be run.", "점수: 실행할 수 없어 0점입니다.");
    }
    let (climbed, steps) = (judgement.steps_climbed().unwrap_or(0), STEPS.len());
    let Score { passed, of, cut_short, .. } = score;
    let mut sentences = vec![phrase!(
        "Score: {climbed} of {steps} steps, and {passed} of {of} tests.",
        "점수: {steps}단계 중 {climbed}단계까지, 테스트 {of}개 중 {passed}개 통과."
    )];
    let failed = score.failed_users_tests();
    if !failed.is_empty() {
        let mut names =
            failed.iter().take(MOST_NAMED).map(escape::line).collect::<Vec<_>>().join(", ");
        if failed.len() > MOST_NAMED {
            names += ", …";
        }
        sentences.push(phrase!("Failed: {names}.", "틀린 테스트: {names}."));
    }
    if *cut_short > 0 {
        sentences.push(phrase!(
            "It ended no game in time, so {cut_short} of the tests were not run.",
            "제한 시간 안에 끝난 게임이 없어 테스트 {cut_short}개는 실행하지 않았습니다."
        ));
    }
    Phrase::join(sentences, " ")
}

pub(super) fn rejected_by_strict() -> Phrase {
    phrase!("Rejected by --strict, for these reasons:", "--strict에 따라 다음 이유로 거부했습니다:")
}
