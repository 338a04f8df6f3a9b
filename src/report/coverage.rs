//! What a set of cases exercises, and which misreadings it exposes.

use std::collections::BTreeMap;

use super::lang::Lang;
use super::table::{folded, table};
use crate::coverage::combination::Event;
use crate::coverage::situations::Coverage;
use crate::error::Error;
use crate::judge::judgement::Judgement;
use crate::oracle::cases::covering::COVERING;
use crate::oracle::cases::families::{FAMILIES, Family};
use crate::oracle::cases::situation::{Group, SITUATIONS};
use crate::oracle::game::board::Heading;
use crate::oracle::game::case::Rotation;
use crate::oracle::game::misreading::Misreading;
use crate::oracle::phrase::{Phrase, phrase};
use crate::oracle::verdict::Verdict;
use crate::repair::suite::exposure::{Exposure, Gaps, Merit};

/// So many columns of percentages fit a terminal.
const MISREADINGS_A_TABLE: usize = 8;

fn groups() -> [(Group, Phrase); 6] {
    [
        (Group::Endings, phrase!("endings", "끝나는 방식")),
        (Group::NearMisses, phrase!("near misses", "아슬아슬한 회피")),
        (Group::Eating, phrase!("eating", "사과")),
        (Group::Turns, phrase!("turns", "방향 전환")),
        (Group::Limits, phrase!("limits", "입력 한계")),
        (Group::Keys, phrase!("look-alike cells", "헷갈리는 칸")),
    ]
}

/// What an acceptance is worth.
pub(super) fn caution(judgement: &Judgement) -> Phrase {
    let caution = phrase!(
        "This is evidence, not proof.",
        "실행한 테스트는 모두 맞았지만, 모든 입력에서 맞는다는 보장은 아닙니다."
    );
    Phrase::join(in_the_time(judgement).into_iter().chain([caution]), "\n")
}

/// What a run with `--for` got through, if it found no failure.
pub(crate) fn in_the_time(judgement: &Judgement) -> Option<Phrase> {
    let was_interrupted = matches!(judgement.error, Some(Error::Interrupted));
    let has_passed = judgement.verdict() == Verdict::Accepted
        || was_interrupted && judgement.finding().is_none();
    if !has_passed {
        return None;
    }
    let further = judgement.tally.further?;
    let (cases, covering) = (judgement.tally.cases, COVERING.len() as u64);
    Some(match further.checked_sub(covering) {
        Some(fresh) => phrase!(
            "{cases} cases passed, among them {fresh} fresh games and all {covering} covering games, in which a meal and a turn decide the answer at every second, cell, length, board size and count of turns where they can.",
            "테스트 {cases}개를 통과했습니다. 새 게임 {fresh}개와 전 범위 게임 {covering}개 전부가 여기에 들어 있습니다. 전 범위 게임에서는 가능한 모든 시각, 칸, 길이, 보드 크기, 방향 전환 횟수에서 사과와 방향 전환이 답을 좌우합니다."
        ),
        None => phrase!(
            "{cases} cases passed, among them only {further} of the {covering} covering games, so not every second, cell, length, board size and count of turns was tried.",
            "테스트 {cases}개를 통과했습니다. 전 범위 게임은 {covering}개 중 {further}개만 돌려서, 모든 시각, 칸, 길이, 보드 크기, 방향 전환 횟수를 확인하지는 못했습니다."
        ),
    })
}

pub(crate) fn families(lang: Lang) -> String {
    let row =
        |family: &&Family| vec![family.name.to_owned(), (family.about)().get(lang).to_owned()];
    table(&FAMILIES.iter().map(row).collect::<Vec<_>>(), 2)
}

/// Every situation, and whether `coverage` has it.
pub(crate) fn situations(coverage: Coverage, lang: Lang) -> String {
    let marks = [phrase!("missing", "없음"), phrase!("covered", "있음")];
    let mut rows = Vec::new();
    for (group, name) in groups() {
        for (index, situation) in
            SITUATIONS.iter().enumerate().filter(|(_, situation)| situation.group == group)
        {
            let mark = &marks[usize::from(coverage.has(index))];
            rows.push([name.get(lang), situation.name, mark.get(lang)].map(String::from).to_vec());
        }
    }
    table(&rows, 3)
}

/// One row for each source of cases, and one numbered column for each misreading.
pub(crate) fn exposure(sources: &[(&str, Exposure)], lang: Lang) -> String {
    let title = phrase!(
        "Percentage of cases that expose each misreading",
        "잘못 이해한 규칙별로 잡아내는 테스트의 비율(%)"
    );
    let headings =
        [phrase!("source", "출처"), phrase!("cases", "개수"), phrase!("situations", "상황")];
    let mut parts = vec![title.get(lang).to_owned()];
    for misreadings in Misreading::ALL.chunks(MISREADINGS_A_TABLE) {
        let numbers = misreadings.iter().map(|&misreading| (misreading as usize + 1).to_string());
        let mut rows = vec![
            headings.iter().map(|heading| heading.get(lang).to_owned()).chain(numbers).collect(),
        ];
        for (name, exposure) in sources {
            let share = |&misreading: &Misreading| match exposure.exposing[misreading as usize] {
                count if count > 0 && 100 * count < exposure.cases => "<1".to_owned(),
                count => (100 * count / exposure.cases).to_string(),
            };
            let counts = [
                name.to_string(),
                exposure.cases.to_string(),
                exposure.coverage.count().to_string(),
            ];
            rows.push(counts.into_iter().chain(misreadings.iter().map(share)).collect());
        }
        let legend: Vec<_> = misreadings
            .iter()
            .map(|&misreading| format!("{:>2} {}", misreading as usize + 1, misreading.name()))
            .collect();
        parts.extend([
            table(&rows, 1),
            table(&legend.chunks(2).map(<[String]>::to_vec).collect::<Vec<_>>(), 2),
        ]);
    }
    parts.join("\n\n")
}

/// What a set misses, in words.
pub(crate) fn gaps(gaps: &Gaps, lang: Lang) -> String {
    let (mut beliefs, mut situations, mut steps) =
        (Vec::new(), Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for &merit in &gaps.missing {
        match merit {
            Merit::Exposes(misreading) => beliefs.push(Phrase::join(
                [Phrase::verbatim(misreading.name()), misreading.belief()],
                ": ",
            )),
            Merit::Situation(index) => situations.push(&SITUATIONS[index]),
            Merit::Combination((event, context)) => {
                steps.entry(event).or_default().push(context.heading)
            }
        }
    }
    let situations = groups().into_iter().filter_map(|(group, name)| {
        let names: Vec<_> = situations
            .iter()
            .filter(|situation| situation.group == group)
            .map(|situation| situation.name)
            .collect();
        (!names.is_empty()).then(|| Phrase::join([name, Phrase::verbatim(names.join(", "))], ": "))
    });
    let steps = steps.into_iter().map(|(event, mut headings)| {
        headings.dedup();
        let headings = Phrase::join(headings.into_iter().map(heading_words), ", ");
        phrase!(
            "{event}, heading {headings}",
            "{event} ({headings})",
            event = event_words(event),
            headings = headings
        )
    });
    let sections = [
        (
            phrase!(
                "A program passes this set even if it behaves as if:",
                "이렇게 잘못 짠 프로그램도 이 테스트를 모두 통과합니다:"
            ),
            beliefs,
        ),
        (
            phrase!("No case has these situations:", "다음 상황이 있는 테스트가 없습니다:"),
            situations.collect(),
        ),
        (
            phrase!(
                "No answer hangs on these steps, in some phase (before or after the last turn, just turned or not):",
                "다음 동작이 답을 좌우하는 테스트가 일부 국면(마지막 방향 전환 전후, 방향 전환 직후 여부)에 없습니다:"
            ),
            steps.collect(),
        ),
    ];
    let section = |(heading, items): (Phrase, Vec<Phrase>)| {
        let items =
            items.iter().map(|item| folded(item.get(lang), "    ").replacen("    ", "  - ", 1));
        [folded(heading.get(lang), "")].into_iter().chain(items).collect::<Vec<_>>().join("\n")
    };
    sections
        .into_iter()
        .filter(|(_, items)| !items.is_empty())
        .map(section)
        .collect::<Vec<_>>()
        .join("\n\n")
}

fn heading_words(heading: Heading) -> Phrase {
    match heading {
        Heading::Right => phrase!("right", "오른쪽"),
        Heading::Down => phrase!("down", "아래쪽"),
        Heading::Left => phrase!("left", "왼쪽"),
        Heading::Up => phrase!("up", "위쪽"),
    }
}

pub(super) fn event_words(event: Event) -> Phrase {
    match event {
        Event::ReachesEdge => {
            phrase!("entering the last cell before a wall", "벽 바로 앞 칸에 들어가기")
        }
        Event::FollowsTail => {
            phrase!("entering the cell that the tail just left", "꼬리가 방금 떠난 칸에 들어가기")
        }
        Event::LaysSegment { eats: false } => {
            phrase!("marking a new segment", "머리가 들어간 칸을 몸으로 표시하기")
        }
        Event::LaysSegment { eats: true } => {
            phrase!(
                "marking a new segment while eating",
                "먹으면서 머리가 들어간 칸을 몸으로 표시하기"
            )
        }
        Event::Grows => phrase!("growing", "길어지기"),
        Event::KeepsTail => phrase!("keeping the tail while eating", "먹을 때 꼬리 남기기"),
        Event::RemovesApple => phrase!("removing an eaten apple", "먹은 사과 지우기"),
        Event::MovesTail => phrase!("moving the tail", "꼬리 당기기"),
        Event::FreesCell => phrase!("freeing the tail's cell", "꼬리 칸 비우기"),
        Event::HitsWall => phrase!("hitting a wall", "벽에 부딪히기"),
        Event::HitsBody => phrase!("hitting the body", "몸에 부딪히기"),
        Event::HitsTail => phrase!("hitting the tail", "꼬리에 부딪히기"),
        Event::Turns { rotation, eats } => {
            let side = heading_words(if rotation == Rotation::Left {
                Heading::Left
            } else {
                Heading::Right
            });
            let meal =
                if eats { phrase!(" while eating", "먹으면서 ") } else { Phrase::default() };
            phrase!("turning {side}{meal}", "{meal}{side}으로 돌기", side = side, meal = meal)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::judgement::Tally;
    use crate::submission::subject::Subject;

    fn stopped_by(error: Error, further: u64) -> Option<Phrase> {
        in_the_time(&Judgement {
            tally: Tally { cases: 1_000 + further, further: Some(further), ..Tally::default() },
            error: Some(error),
            ..Judgement::unjudged(Subject::Command(String::new()), 0)
        })
    }

    #[test]
    fn every_number_is_claimed_only_after_the_last_covering_game() {
        let all = COVERING.len() as u64;
        let sentences =
            [all - 1, all + 5].map(|further| stopped_by(Error::Interrupted, further).unwrap());
        let lines = sentences.map(|Phrase { en, ko }| format!("{en}\n{ko}"));
        insta::assert_snapshot!(lines.join("\n"));
    }

    #[test]
    fn nothing_is_claimed_when_the_tool_itself_fails() {
        assert_eq!(stopped_by(Error::OutputClosed, 5_000), None);
    }
}
