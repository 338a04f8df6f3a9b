//! The sentences that the terminal, the pages and JSON share.

use super::mark;
use super::table::{clipped_start, width};
use crate::judge::judgement::Judgement;
use crate::judge::messages::telling_line;
use crate::judge::undefined::UNDEFINED_BEHAVIOUR;
use crate::language::Rejection;
use crate::oracle::escape;
use crate::oracle::finding::Finding;
use crate::oracle::finding::program::{Played, Reply};
use crate::oracle::game::case::Case;
use crate::oracle::phrase::{Phrase, phrase};
use crate::oracle::verdict::Verdict;
use crate::run::plan::Origin;
use crate::submission::attempts::Attempts;
use crate::submission::subject::Subject;

/// In cells of a terminal.
const WIDEST_ANSWER: usize = 60;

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
    match judgement.origin() {
        Some(own @ (Origin::Earlier | Origin::Test(_))) => {
            phrase!(
                "{words} on {origin}",
                "{words} ({origin})",
                words = words,
                origin = origin(own)
            )
        }
        // The name of a built-in case would read as a diagnosis.
        Some(_) => words,
        None if judgement.verdict() != Verdict::Accepted => words,
        None if cases == 1 => phrase!("{words} on 1 case", "{words} (테스트 1개)", words = words),
        None => phrase!(
            "{words} on {cases} cases (seed {seed})",
            "{words} (테스트 {cases}개, 시드 {seed})",
            words = words
        ),
    }
}

/// Which program and which attempt was judged, where there were several, and what its mark overlooks.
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
    if !judgement.programs.is_empty() && judgement.mark().is_some() {
        notes.push(phrase!(
            "Each program was judged: {results}.",
            "프로그램을 모두 채점했습니다: {results}.",
            results = mark::program_results(&judgement.programs)
        ));
    }
    notes.extend(judgement.note.clone());
    notes.extend(mark::habits(judgement));
    (!notes.is_empty()).then(|| Phrase::join(notes, " "))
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
        Origin::Ladder => phrase!("a game of the steps", "단계별 테스트"),
        Origin::Marking => phrase!("a built-in test of the mark", "점수용 내장 테스트"),
        Origin::Checks => phrase!("the search for undefined behaviour", "정의되지 않은 동작 검사"),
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
pub(super) fn smallness(finding: &Finding) -> Phrase {
    if finding.is_smallest() {
        phrase!("The smallest input on which it fails", "가장 작은 반례")
    } else if finding.smallness.was_stopped_early {
        phrase!(
            "An input on which it fails (the search for a smaller one stopped early)",
            "반례 (더 작은 반례가 있을 수 있습니다)"
        )
    } else {
        phrase!(
            "The smallest input found on which it fails in this way",
            "찾은 것 중 가장 작은 반례"
        )
    }
}

/// What stands beside the right answer.
pub(super) fn actual(played: &Played) -> Phrase {
    if played.reply == Reply::Broken || !has_output_to_show(played) {
        return played.actual.clone();
    }
    let last_line = played.output.trim().lines().last().unwrap_or_default();
    let end = clipped_start(&escape::line(last_line), WIDEST_ANSWER / 2);
    phrase!("{end} (at the end of more output)", "{end} (출력의 마지막 부분)")
}

/// Whether its output is more than a line beside the right answer can hold.
pub(super) fn has_output_to_show(played: &Played) -> bool {
    let output = played.output.trim();
    if played.reply == Reply::Broken {
        return !output.is_empty();
    }
    output.contains('\n') || width(output) > WIDEST_ANSWER
}

/// What each line of the input is.
pub(super) fn input_labels(case: &Case) -> Phrase {
    let (side, apples, turns) = (case.side(), case.apples().len(), case.turns().len());
    let (last_apple, turn_count, last) = (apples + 2, apples + 3, apples + turns + 3);
    let apple_lines = if apples == 0 { "2".to_owned() } else { format!("2-{last_apple}") };
    phrase!(
        "line 1: the board is {side}×{side}\nline {apple_lines}: how many apples ({apples}), then each one's row and column\nline {turn_count}-{last}: how many turns ({turns}), then each one's second and way (D right, L left)",
        "1번째 줄: 보드 크기({side}×{side})\n{apple_lines}번째 줄: 사과 개수({apples})와 각 사과의 행, 열\n{turn_count}-{last}번째 줄: 방향 전환 횟수({turns})와 각각의 시간, 방향(D 오른쪽, L 왼쪽)"
    )
}

/// The warning about undefined behaviour, if there is one. No report is too short for it.
pub(super) fn undefined_behaviour(judgement: &Judgement) -> Option<Phrase> {
    let warning = judgement.warnings.iter().find(|warning| warning.code == UNDEFINED_BEHAVIOUR)?;
    Some(warning.message.clone())
}

/// What had to be changed in a copy before the program would run, if anything.
pub(super) fn as_handed_in(judgement: &Judgement) -> Option<Phrase> {
    let adaptation = judgement.solution.as_ref()?.warnings().first()?;
    Some(phrase!(
        "As handed in, a judge would reject it: {reason}",
        "이대로 채점 서버에 내면 통과하지 못합니다: {reason}",
        reason = adaptation.message
    ))
}

/// Why it is a compile error. `None` stands for `--strict`, whose reasons are the warnings.
pub(super) fn rejection(rejection: Option<&Rejection>) -> Phrase {
    match rejection {
        Some(rejection) => rejection.words(),
        None => phrase!(
            "Rejected by --strict, for these reasons:",
            "--strict에 따라 다음 이유로 거부했습니다:"
        ),
    }
}

pub(super) fn rejection_in_a_line(rejection: &Rejection) -> Phrase {
    match rejection {
        Rejection::NoMain => rejection.words(),
        Rejection::Messages { in_users_terms, .. } => {
            Phrase::verbatim(telling_line(in_users_terms))
        }
    }
}
