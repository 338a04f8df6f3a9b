//! How strong a set of tests is: in a sentence, in JSON, and case by case.

use serde_json::{Value, json};

use super::coverage::event_words;
use super::lang::Lang;
use super::table::folded;
use super::{inert, solution};
use crate::input::files::export::Listed;
use crate::oracle::cases::situation::SITUATIONS;
use crate::oracle::game::misreading::Misreading;
use crate::oracle::phrase::{Phrase, phrase};
use crate::repair::suite::exposure::{Exposure, Gaps, Merit};
use crate::repair::suite::mutants::MutantTally;
use crate::repair::suite::strongest::Picked;

const SURVIVORS_SHOWN: usize = 3;

/// A picked case, with what it is there for in words.
pub(crate) fn described(Picked { case, merits }: Picked, lang: Lang) -> Listed {
    const MOST_NAMED: usize = 6;
    let (mut exposes, mut situations, mut events) = (Vec::new(), Vec::new(), Vec::new());
    for merit in merits {
        match merit {
            Merit::Exposes(misreading) => exposes.push(misreading.name()),
            Merit::Situation(index) => situations.push(SITUATIONS[index].name),
            Merit::Combination((event, _)) if !events.contains(&event_words(event)) => {
                events.push(event_words(event))
            }
            Merit::Combination(_) => {}
        }
    }
    let mut purposes = Vec::new();
    if !exposes.is_empty() {
        let names = exposes.join(", ");
        purposes.push(phrase!("catches {names}", "잡는 잘못: {names}"));
    }
    if !situations.is_empty() {
        let names = situations[..situations.len().min(MOST_NAMED)].join(", ");
        purposes.push(phrase!("has {names}", "담긴 상황: {names}"));
    }
    if purposes.is_empty() {
        let events = Phrase::join(events.into_iter().take(MOST_NAMED), ", ");
        purposes.push(phrase!(
            "tests {events}, in further headings and phases",
            "다른 방향과 국면에서 확인하는 동작: {events}",
            events = events
        ));
    }
    let label = exposes.first().or(situations.first()).unwrap_or(&"combinations");
    let purpose = Some(Phrase::join(purposes, "; ").get(lang).to_owned());
    Listed { purpose, ..Listed::new(case, label) }
}

fn unexposed(exposure: &Exposure) -> Vec<&'static str> {
    let missed =
        Misreading::ALL.iter().filter(|&&misreading| exposure.exposing[misreading as usize] == 0);
    missed.map(|misreading| misreading.name()).collect()
}

/// The sentence that `coverage` starts with. Without `gaps`, it is about the curated cases.
pub(crate) fn headline(exposure: &Exposure, gaps: Option<&Gaps>) -> Phrase {
    let (cases, all, missed) = (exposure.cases, Misreading::ALL.len(), unexposed(exposure).len());
    let lacking = SITUATIONS.len() - exposure.coverage.count();
    match gaps.map(|gaps| gaps.fillers.len()) {
        None => phrase!(
            "The {cases} curated cases catch all {all} known misreadings. Give --tests PATH to see what yours miss.",
            "내장 테스트 {cases}개는 알려진 규칙 오해 {all}가지를 모두 잡습니다. 내 테스트의 빈틈은 --tests PATH로 확인하세요."
        ),
        Some(0) => phrase!(
            "Your tests ({cases}) have no gap: they catch all {all} known misreadings, and have every situation.",
            "내 테스트({cases}개)에는 빈틈이 없습니다. 알려진 규칙 오해 {all}가지를 모두 잡고, 모든 상황이 들어 있습니다."
        ),
        Some(more) => phrase!(
            "Your tests ({cases}) let {missed} of {all} known misreadings through and lack {lacking} situations. --fill DIR writes {more} more that close every gap.",
            "내 테스트({cases}개)는 알려진 규칙 오해 {all}가지 중 {missed}가지를 놓치고, 상황 {lacking}가지가 없습니다. --fill DIR로 {more}개를 더하면 모두 메워집니다."
        ),
    }
}

pub(crate) fn mutants(tally: &MutantTally, lang: Lang) -> String {
    let (caught, passing, undecided) = (tally.caught, tally.survivors.len(), tally.undecided);
    let wrong = caught + passing;
    let mut sentences = vec![phrase!(
        "Your tests catch {caught} of the {wrong} wrong programs that were made from the solution.",
        "정답 코드로 만든 틀린 프로그램 {wrong}개 중 {caught}개를 내 테스트가 잡습니다."
    )];
    if passing > 0 {
        sentences.push(phrase!(
            "--fill DIR writes cases that catch the other {passing}.",
            "나머지 {passing}개를 잡는 테스트는 --fill DIR로 받을 수 있습니다."
        ));
    }
    if undecided > 0 {
        sentences.push(phrase!(
            "{undecided} more did not end soon, and are not counted.",
            "금방 끝나지 않은 {undecided}개는 세지 않았습니다."
        ));
    }
    let mut paragraphs = vec![folded(Phrase::join(sentences, " ").get(lang), "")];
    for survivor in
        tally.survivors.iter().step_by((passing / SURVIVORS_SHOWN).max(1)).take(SURVIVORS_SHOWN)
    {
        let witness = inert::short_line(format!("{:?}", survivor.witness), 50);
        let mut lines = vec![
            phrase!(
                "This one passes, but fails {witness}",
                "통과하지만 틀린 프로그램(반례 {witness})"
            )
            .get(lang)
            .to_owned(),
        ];
        lines.extend(inert::lines(&survivor.diff).lines().map(solution::painted_diff));
        paragraphs.push(lines.join("\n"));
    }
    paragraphs.join("\n\n")
}

pub(crate) fn object(
    exposure: &Exposure,
    gaps: Option<&Gaps>,
    tally: Option<&MutantTally>,
) -> Value {
    let lacking = SITUATIONS.iter().enumerate().filter(|&(index, _)| !exposure.coverage.has(index));
    let survivors = tally.iter().flat_map(|tally| &tally.survivors);
    json!({
        "summary": headline(exposure, gaps).en,
        "cases": exposure.cases,
        "missed_misreadings": unexposed(exposure),
        "missed_situations": Vec::from_iter(lacking.map(|(_, situation)| situation.name)),
        "cases_to_fill": gaps.map_or(0, |gaps| gaps.fillers.len()),
        "mutants": tally.map(|tally| json!({ "wrong": tally.caught + tally.survivors.len(), "caught": tally.caught })),
        "survivors": Vec::from_iter(survivors.map(|one| json!({ "diff": one.diff, "input": one.witness.to_string() }))),
    })
}
