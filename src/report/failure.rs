//! A counterexample in words: the input, the two answers, the board and the diagnosis.

use super::table::table;
use super::{BAD, FAINT, GOOD, STRONG, board, inert, paint, trace};
use crate::case::Case;
use crate::diagnose::{Diagnosis, Pattern};
use crate::misreading::Rules;
use crate::phrase::{Lang, Phrase, phrase};
use crate::process::{End, signal_name};
use crate::replay::Replay;
use crate::shrink::size;
use crate::verify::Counterexample;
use crate::warning::Warning;

/// A longer input is left to `repro.in`.
const MOST_INPUT_LINES: usize = 40;

pub(super) fn blamed_rules(counterexample: &Counterexample) -> Option<Rules> {
    match counterexample.diagnosis {
        Diagnosis::Misread(rules) => Some(rules),
        _ => None,
    }
}

/// The diagnoses that are about how the program behaves, not about the rules.
pub(super) fn behaviour_warning(diagnosis: &Diagnosis) -> Option<Warning> {
    match diagnosis {
        Diagnosis::BuriedAnswer => Some(Warning::new(
            "debug-output",
            phrase!(
                "The right answer is there, but buried in debug output. Print the number and nothing else.",
                "정답은 출력했지만 디버그 출력에 묻혀 있습니다. 수 하나만 출력하세요."
            ),
        )),
        Diagnosis::Unstable => Some(Warning::new(
            "unstable",
            phrase!(
                "The answer varies between runs on the same input. Look for uninitialised memory, randomness or the order of a set.",
                "같은 입력인데 실행할 때마다 결과가 다릅니다. 초기화하지 않은 변수, 난수, 집합의 순서를 살펴보세요."
            ),
        )),
        _ => None,
    }
}

pub(super) fn pattern_words(pattern: &Pattern) -> Phrase {
    phrase!(
        "fails only when {condition}",
        "{condition} 때만 틀립니다",
        condition = pattern.condition
    )
}

pub(super) fn paragraphs(counterexample: &Counterexample, lang: Lang) -> Vec<String> {
    let case = &counterexample.shrunk.case;
    let replay = Replay::right(case);
    let fatal = replay.frames.len();
    let answers = [
        vec![phrase!("Right answer:", "정답:").get(lang).to_owned(), paint(GOOD, fatal)],
        vec![
            phrase!("Your program:", "내 출력:").get(lang).to_owned(),
            paint(BAD, result(counterexample).get(lang)),
        ],
    ];
    let shows_stderr = matches!(counterexample.end, End::Exited(1..) | End::Signalled(_));
    let legend = paint(FAINT, board::legend().get(lang));
    vec![
        format!("{}\n{}", input_heading(counterexample).get(lang), input(case).get(lang)),
        table(&answers, 2),
        // The JVM names its exception first, and Python last.
        if shows_stderr { inert::block(&counterexample.stderr, 6, 8) } else { String::new() },
        format!(
            "{}\n{}\n{legend}",
            trace::event_line(&replay, fatal, lang),
            board::draw(case, &replay, fatal)
        ),
        diagnosis(counterexample, &replay).get(lang).to_owned(),
    ]
}

fn input_heading(counterexample: &Counterexample) -> Phrase {
    let (size, searched) =
        (size(&counterexample.shrunk.case), counterexample.shrunk.searched_below);
    if counterexample.shrunk.is_smallest() {
        phrase!(
            "Counterexample of size {size} (every smaller game passes):",
            "크기 {size}의 반례 (더 작은 게임은 모두 통과):"
        )
    } else if searched > 5 {
        phrase!(
            "Counterexample of size {size} (the smallest found; every game below size {searched} passes):",
            "크기 {size}의 반례 (찾은 것 중 가장 작음. 크기 {searched} 미만인 게임은 모두 통과):"
        )
    } else {
        phrase!(
            "Counterexample of size {size} (the smallest found):",
            "크기 {size}의 반례 (찾은 것 중 가장 작음):"
        )
    }
}

fn input(case: &Case) -> Phrase {
    let text = case.to_string();
    if text.lines().count() <= MOST_INPUT_LINES {
        return Phrase::verbatim(text.trim_end());
    }
    let (side, apples, turns) = (case.side(), case.apples().len(), case.turns().len());
    phrase!(
        "N = {side}, K = {apples}, L = {turns}; the whole input is in repro.in",
        "N = {side}, K = {apples}, L = {turns}. 전체 입력은 repro.in에 있습니다"
    )
}

/// What the program did instead of printing the right answer.
pub(super) fn result(counterexample: &Counterexample) -> Phrase {
    let (seconds, megabytes) =
        (counterexample.limits.cpu.as_secs_f64(), counterexample.limits.memory >> 20);
    let output = inert::short_line(counterexample.stdout.trim_ascii(), 160);
    match counterexample.end {
        End::Exited(0) if output.is_empty() => phrase!("(printed nothing)", "(출력 없음)"),
        End::Exited(0) => Phrase::verbatim(output),
        End::Exited(status) => phrase!("(ended with exit status {status})", "(종료 코드 {status})"),
        End::Signalled(signal) => {
            let signal = signal_name(signal);
            phrase!("(killed by {signal})", "({signal} 시그널로 종료)")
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
    }
}

fn diagnosis(counterexample: &Counterexample, right: &Replay) -> Phrase {
    match &counterexample.diagnosis {
        Diagnosis::Misread(rules) => {
            let named = rules.misreadings().map(|misreading| {
                let name = paint(STRONG, misreading.name());
                phrase!(
                    "Diagnosis: {name}\n  The program behaves as if {belief}.\n  Usual fix: {fix}",
                    "진단: {name}\n  이 프로그램은 {belief}.\n  고치는 법: {fix}",
                    belief = misreading.belief(),
                    fix = misreading.usual_fix()
                )
            });
            let second = right.parts_from(&Replay::new(&counterexample.shrunk.case, *rules));
            let parting = phrase!(
                "  The two games part at second {second}.",
                "  두 게임은 {second}초에 갈라집니다."
            );
            Phrase::join(named.chain([parting]), "\n")
        }
        Diagnosis::Pattern(pattern) => {
            let Pattern { failures, passes_without, .. } = pattern;
            phrase!(
                "Diagnosis: no known misreading fits. The program {words}.\n  All {failures} failures seen are like that, and all {passes_without} other cases passed.",
                "진단: 알려진 규칙 오해와는 다릅니다. {words}.\n  틀린 {failures}개가 모두 그렇고, 그렇지 않은 {passes_without}개는 모두 통과했습니다.",
                words = pattern_words(pattern)
            )
        }
        other => match behaviour_warning(other) {
            Some(warning) => {
                phrase!("Diagnosis: {message}", "진단: {message}", message = warning.message)
            }
            None => phrase!(
                "Diagnosis: no known misreading fits.",
                "진단: 알려진 규칙 오해와는 다릅니다."
            ),
        },
    }
}
