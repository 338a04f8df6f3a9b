//! A mark in words: how it was reached, and what to do about it.

use super::steps;
use crate::judge::judgement::Judgement;
use crate::judge::mark::ProgramResult;
use crate::judge::mark::habit::Habit;
use crate::judge::mark::score::Score;
use crate::oracle::escape;
use crate::oracle::phrase::{Phrase, phrase};
use crate::oracle::verdict::Verdict;
use crate::submission::subject::Subject;

pub(super) fn headline(judgement: &Judgement) -> Phrase {
    match judgement.mark().map(|mark| mark.percent()) {
        Some(mark) => phrase!("Mark: {mark} of 100.", "점수: 100점 만점에 {mark}점."),
        None => phrase!("No mark yet.", "아직 점수가 없습니다."),
    }
}

/// It names no test. `None` if there is no mark.
pub(super) fn how_reached(judgement: &Judgement) -> Option<Phrase> {
    let (mark, score) = (judgement.mark()?, judgement.score.as_ref()?);
    if judgement.verdict() == Verdict::CompileError {
        return Some(phrase!("No test could be run.", "테스트를 하나도 실행할 수 없었습니다."));
    }
    let (passed, Score { of, cut_short, .. }) = (mark.passed, score);
    let mut sentences = vec![phrase!(
        "The mark is the share of tests passed, and it passes {passed} of {of}.",
        "점수는 통과한 테스트의 비율이며, {of}개 중 {passed}개를 통과했습니다."
    )];
    if mark.of > *of {
        sentences.push(phrase!(
            "It is still not accepted, which counts as one more test, failed.",
            "하지만 정답 판정은 받지 못해 틀린 테스트를 하나 더해 계산했습니다."
        ));
    }
    if *cut_short > 0 {
        sentences.push(phrase!(
            "It ended no game within the limits, so {cut_short} of the tests were not run.",
            "제한 안에 끝난 테스트가 하나도 없어 나머지 {cut_short}개는 실행하지 않았습니다."
        ));
    }
    Some(Phrase::join(sentences, " "))
}

/// What `--score` adds to the report on one solution.
pub(super) fn score(judgement: &Judgement) -> Option<Phrase> {
    const MOST_NAMED: usize = 20;
    let failed = judgement.shown_score()?.failed_own_tests();
    let mut sentences = vec![headline(judgement), how_reached(judgement)?];
    if !failed.is_empty() && judgement.verdict() != Verdict::CompileError {
        let mut names = Vec::from_iter(failed.iter().take(MOST_NAMED).map(escape::line)).join(", ");
        if failed.len() > MOST_NAMED {
            names += ", …";
        }
        sentences.push(phrase!("Failed: {names}.", "틀린 테스트: {names}."));
    }
    Some(Phrase::join(sentences, " "))
}

pub(super) fn habit(habit: Habit) -> Phrase {
    match habit {
        Habit::OtherOutput => {
            phrase!("it prints other text with its answer", "답 말고 다른 내용도 출력합니다")
        }
        Habit::NumberFormat => {
            phrase!("its answer is no plain whole number", "답을 정수로 출력하지 않습니다")
        }
        Habit::WaitsForKey => {
            phrase!("it waits for a key after its answer", "답을 출력한 뒤 키 입력을 기다립니다")
        }
        Habit::ExitStatus => phrase!(
            "it ends with an exit status other than 0 after its answer",
            "답을 출력한 뒤 0이 아닌 종료 코드로 끝납니다"
        ),
    }
}

/// The habits that the mark overlooks, if there are any.
pub(super) fn habits(judgement: &Judgement) -> Option<Phrase> {
    let habits = Vec::from_iter(judgement.habits().map(habit));
    if habits.is_empty() {
        return None;
    }
    Some(phrase!(
        "Its right answers count, but a judge rejects this habit: {habits}.",
        "맞은 답은 점수에 넣었지만, 채점 서버에서는 다음 이유로 틀립니다: {habits}.",
        habits = Phrase::join(habits, "; ")
    ))
}

fn remedy(habit: Habit) -> Phrase {
    match habit {
        Habit::OtherOutput => phrase!("Print the answer and nothing else.", "답만 출력하세요."),
        Habit::NumberFormat => {
            phrase!(
                "Print a whole number: 9, and not 9.0.",
                "9.0이 아니라 9처럼 정수로 출력하세요."
            )
        }
        Habit::WaitsForKey => {
            phrase!("Take out the wait for a key.", "키 입력을 기다리는 부분을 지우세요.")
        }
        Habit::ExitStatus => phrase!(
            "End normally, with status 0, once the answer is printed.",
            "답을 출력한 뒤에는 종료 코드 0으로 정상 종료하세요."
        ),
    }
}

/// For the student, who has the whole report below it.
pub(super) fn next(judgement: &Judgement) -> Phrase {
    if judgement.mark().is_none() {
        return next_without_a_mark(judgement);
    }
    let mut sentences = Vec::from_iter(judgement.habits().map(remedy));
    if let Some(step) = judgement.step_to_mend() {
        sentences.push(phrase!(
            "Mend {step}.",
            "여기부터 고치세요: {step}.",
            step = steps::title(step)
        ));
    }
    if !sentences.is_empty() {
        return Phrase::join(sentences, " ");
    }
    match judgement.verdict() {
        Verdict::Accepted => {
            phrase!("No test shows anything to mend.", "테스트에서 틀린 곳을 찾지 못했습니다.")
        }
        Verdict::CompileError => phrase!(
            "Mend what the messages below name, so that it compiles.",
            "아래 메시지가 가리키는 곳을 고쳐 컴파일되게 하세요."
        ),
        _ => phrase!(
            "It fails only on rarer games, so start from what is said below.",
            "드문 경우에만 틀립니다. 아래 설명부터 살펴보세요."
        ),
    }
}

fn next_without_a_mark(judgement: &Judgement) -> Phrase {
    if !judgement.programs.is_empty() {
        phrase!(
            "Tell your teacher which program is to count, or hand in that one alone.",
            "어느 프로그램으로 채점할지 선생님께 알리거나, 그 프로그램만 다시 제출하세요."
        )
    } else if matches!(judgement.subject, Subject::Nothing(..)) {
        phrase!(
            "Hand in your program as one source file, such as snake.py, or ask your teacher.",
            "snake.py 같은 소스 파일 하나로 다시 제출하거나 선생님께 문의하세요."
        )
    } else {
        phrase!(
            "This may be no fault of your program's. Ask your teacher to judge it again.",
            "내 프로그램의 문제가 아닐 수 있습니다. 선생님께 다시 채점해 달라고 요청하세요."
        )
    }
}

pub(super) fn program_results(programs: &[ProgramResult]) -> Phrase {
    let result = |program: &ProgramResult| {
        let (name, code) = (escape::line(&program.name), program.verdict.code());
        match program.mark.map(|mark| mark.percent()) {
            Some(mark) => phrase!("{name} earns {mark} ({code})", "{name} {mark}점({code})"),
            None => phrase!("{name} could not be judged", "{name} 채점 불가"),
        }
    };
    Phrase::join(programs.iter().map(result), "; ")
}
