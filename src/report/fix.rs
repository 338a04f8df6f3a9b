//! What came of the search for a fix, in words.

use super::steps;
use crate::oracle::cases::ladder::STEPS;
use crate::oracle::escape;
use crate::oracle::phrase::{Phrase, phrase};
use crate::repair::edits::Action;
use crate::repair::fix::{Ending, FixSearch, Mended, PartWay, Place};
use crate::run::plan::DEFAULT_CASES;

const LONGEST_QUOTE: usize = 100;

/// `None` if no search was made or asked for.
pub(super) fn outcome(search: &FixSearch) -> Option<Phrase> {
    Some(match search {
        FixSearch::NotWanted | FixSearch::Available => return None,
        FixSearch::Unsupported => phrase!(
            "This language has no search for a fix. Python, C, C++, Java and JavaScript have one.",
            "수정안 찾기는 Python, C, C++, Java, JavaScript만 지원합니다."
        ),
        FixSearch::TooLarge => phrase!(
            "No fix was searched for: the program has more than about 1,000 lines of code in use.",
            "실제로 쓰이는 코드가 약 1,000줄을 넘어 수정안을 찾지 않았습니다."
        ),
        FixSearch::Unprovable => phrase!(
            "No fix was searched for: no build with checks for undefined behaviour works here, so one could pass by luck.",
            "정의되지 않은 동작을 검사하는 빌드를 만들 수 없어 수정안을 찾지 않았습니다. 우연히 통과하는 수정을 가려낼 수 없기 때문입니다."
        ),
        FixSearch::Found { mended, lacks_sanitizers } => found(mended, *lacks_sanitizers),
        FixSearch::NotFound { tried, ending, part_way } => {
            not_found(*tried, ending, part_way.as_ref())
        }
    })
}

fn not_found(tried: usize, ending: &Ending, part_way: Option<&PartWay>) -> Phrase {
    let mut sentences = vec![phrase!(
        "No fix was found among {tried} small edits.",
        "작은 수정 {tried}가지를 시도했지만 수정안을 찾지 못했습니다."
    )];
    match ending {
        Ending::OutOfEdits => {}
        Ending::OutOfBudget => {
            sentences.push(phrase!("The search used up its budget.", "탐색 한도에 도달했습니다."))
        }
        Ending::Stopped(_) => {
            sentences.push(phrase!("The search was stopped.", "찾는 도중에 멈췄습니다."))
        }
    }
    match part_way {
        Some(part_way) => sentences.push(phrase!(
            "This is only part of the way: {effect}.",
            "아래는 완전한 수정안이 아닙니다: {effect}.",
            effect = effect(part_way)
        )),
        None if matches!(ending, Ending::Stopped(_)) => {}
        None => sentences.push(phrase!(
            "It may need new code, which the search does not write: start from the input above.",
            "코드를 새로 써야 할 수도 있습니다. 그런 수정은 찾아 주지 못하니, 위의 반례를 보며 직접 고쳐 보세요."
        )),
    }
    Phrase::join(sentences, " ")
}

fn found(mended: &Mended, lacks_sanitizers: bool) -> Phrase {
    let cases = DEFAULT_CASES;
    let mut sentences = vec![phrase!(
        "Fix {places}. With it the program passed {cases} cases or more.",
        "{places} 수정안입니다. 이렇게 고치면 테스트 {cases}개 이상을 통과합니다.",
        places = places(mended)
    )];
    if lacks_sanitizers {
        sentences.push(phrase!(
            "AddressSanitizer does not work here, so memory reached through a pointer was not checked.",
            "이 컴퓨터에서는 AddressSanitizer를 쓸 수 없어 포인터로 접근하는 메모리는 검사하지 못했습니다."
        ));
    }
    Phrase::join(sentences, " ")
}

/// The heading of a gain, while the search goes on.
pub(super) fn gain(part_way: &PartWay) -> Phrase {
    phrase!("Found so far: {effect}.", "지금까지 찾은 수정: {effect}.", effect = effect(part_way))
}

fn effect(&PartWay { from, to, .. }: &PartWay) -> Phrase {
    let number = from + 1;
    if to == from {
        phrase!(
            "it takes out the output that a judge rejects",
            "채점 서버에서 틀리는 출력을 없앱니다"
        )
    } else if to == STEPS.len() {
        phrase!(
            "it gets you from step {number} past the last step",
            "{number}단계부터 끝까지 통과하게 됩니다"
        )
    } else {
        phrase!(
            "it gets you from step {number} to {to}",
            "{number}단계를 통과하게 됩니다. 다음에 막히는 곳은 {to}",
            to = steps::title(to)
        )
    }
}

/// A few words for a table's cell, or a report of one line.
pub(super) fn mention(mended: &Mended) -> Phrase {
    phrase!("fix {places}", "{places} 수정안 있음", places = places(mended))
}

/// As in "at line 3, 8 and after line 27".
fn places(mended: &Mended) -> Phrase {
    let (mut changed, mut followed) = (Vec::new(), Vec::new());
    for &(place, _) in &mended.edits {
        match place {
            Place::Line(line) => changed.push(line),
            Place::AfterLine(0) => changed.push(1),
            Place::AfterLine(line) => followed.push(line),
        }
    }
    let [changed, followed] = [changed, followed].map(|mut lines| {
        lines.dedup();
        Vec::from_iter(lines.iter().map(usize::to_string)).join(", ")
    });
    let places = if followed.is_empty() {
        phrase!("at line {changed}", "{changed}행")
    } else if changed.is_empty() {
        phrase!("after line {followed}", "{followed}행 다음")
    } else {
        phrase!("at line {changed} and after line {followed}", "{changed}행과 {followed}행 다음")
    };
    match mended.change.cell {
        Some(cell) => phrase!("in cell {cell}, {places}", "{cell}번 셀 {places}", places = places),
        None => places,
    }
}

/// One sentence for each edit.
pub(super) fn sentences(mended: &Mended) -> Vec<Phrase> {
    let sentence = |(place, action): &(Place, Action)| {
        let place = match place {
            Place::Line(line) => phrase!("Line {line}", "{line}행"),
            Place::AfterLine(0) => phrase!("Before line 1", "1행 앞"),
            Place::AfterLine(line) => phrase!("After line {line}", "{line}행 다음"),
        };
        Phrase::join([place, deed(action)], ": ")
    };
    mended.edits.iter().map(sentence).collect()
}

fn deed(action: &Action) -> Phrase {
    match action {
        Action::Replace { old, new } => {
            let (old, new) = (quoted(old), quoted(new));
            phrase!("change {old} to {new}.", "{old} 부분을 {new}처럼 고치세요.")
        }
        Action::Add(statement) => {
            let statement = quoted(statement);
            phrase!("add {statement}.", "{statement} 문장을 넣으세요.")
        }
        Action::Delete(statement) => {
            let statement = quoted(statement);
            phrase!("delete {statement}.", "{statement} 문장을 지우세요.")
        }
        Action::Move { statement, beside, is_after } => {
            let (statement, beside) = (quoted(statement), quoted(beside));
            let side =
                if *is_after { phrase!("after", "뒤로") } else { phrase!("before", "앞으로") };
            phrase!(
                "move {statement} {side} {beside}.",
                "{statement} 문장을 {beside} {side} 옮기세요.",
                side = side
            )
        }
    }
}

fn quoted(code: &str) -> String {
    let mut lines = code.trim().lines();
    let first_line = lines.next().unwrap_or_default().trim();
    let more = if lines.next().is_some() { " …" } else { "" };
    format!("`{}`", escape::short_line(format!("{first_line}{more}"), LONGEST_QUOTE))
}
