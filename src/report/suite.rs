//! How strong a set of tests is: in short, in JSON, and case by case.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::coverage::event_words;
use super::lang::Lang;
use super::quote;
use super::solution;
use super::table::{folded, table};
use crate::files::export::Listed;
use crate::oracle::cases::situation::SITUATIONS;
use crate::oracle::escape;
use crate::oracle::game::misreading::Misreading;
use crate::oracle::phrase::{Phrase, phrase};
use crate::repair::suite::exposure::{Gaps, Merit};
use crate::repair::suite::mutants::Survivor;
use crate::repair::suite::strongest::Picked;

const SURVIVORS_SHOWN: usize = 3;

/// A picked case, with what it is there for in words. Unless it has a `name`, it is named after that.
pub(crate) fn described(Picked { case, merits }: Picked, name: Option<&str>, lang: Lang) -> Listed {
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
        purposes.push(phrase!("catches {names}", "잡아내는 오류: {names}"));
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
    Listed { purpose, ..Listed::new(case, name.unwrap_or(label)) }
}

/// The names of the missing misreadings, and of the missing situations.
fn missing_names(gaps: &Gaps) -> (Vec<&'static str>, Vec<&'static str>) {
    let (mut misreadings, mut situations) = (Vec::new(), Vec::new());
    for &merit in &gaps.missing {
        match merit {
            Merit::Exposes(misreading) => misreadings.push(misreading.name()),
            Merit::Situation(index) => situations.push(SITUATIONS[index].name),
            Merit::Combination(_) => {}
        }
    }
    (misreadings, situations)
}

fn count_combinations(merits: &BTreeSet<Merit>) -> usize {
    merits.iter().filter(|merit| matches!(merit, Merit::Combination(_))).count()
}

/// The sentence that `coverage` starts with. `are_own` is false for the curated cases.
fn headline(gaps: &Gaps, are_own: bool) -> Phrase {
    let (cases, count, fillers) = (gaps.cases, gaps.count(), gaps.fillers.len());
    match count {
        _ if !are_own => phrase!(
            "The {cases} curated cases are what a set is measured against. Give --tests PATH to see what yours miss.",
            "내장 테스트 {cases}개가 비교 기준입니다. 내 테스트의 빈틈은 --tests PATH로 확인하세요."
        ),
        0 => phrase!(
            "Your tests ({cases}) have no gap.",
            "내 테스트({cases}개)에는 빈틈이 없습니다."
        ),
        _ => phrase!(
            "Your tests ({cases}) have gaps: {count} in all. --fill DIR adds {fillers} to your tests, which closes them all.",
            "내 테스트({cases}개)에는 빈틈이 {count}개 있습니다. --fill DIR로 테스트 {fillers}개를 더하면 모두 메워집니다."
        ),
    }
}

/// The headline, and a row for each kind of gap. The rows add up to the headline's count.
pub(crate) fn account(gaps: &Gaps, are_own: bool, lang: Lang) -> String {
    let (misreadings, situations) = missing_names(gaps);
    let mut kinds = vec![
        (
            phrase!("known misreadings", "알려진 규칙 오해"),
            Misreading::ALL.len(),
            misreadings.len(),
            misreadings.first(),
        ),
        (phrase!("situations", "상황"), SITUATIONS.len(), situations.len(), situations.first()),
        (
            phrase!("combinations", "동작과 방향의 조합"),
            count_combinations(&gaps.wanted),
            count_combinations(&gaps.missing),
            None,
        ),
    ];
    if let Some(tally) = &gaps.mutants {
        let (name, passing) = (phrase!("wrong programs", "틀린 프로그램"), tally.survivors.len());
        kinds.push((name, tally.caught + passing, passing, None));
    }
    let headings = [
        Phrase::default(),
        phrase!("in all", "전체"),
        phrase!("covered", "확인"),
        phrase!("gaps", "빈틈"),
        if gaps.missing.len() > count_combinations(&gaps.missing) {
            phrase!("such as", "예")
        } else {
            Phrase::default()
        },
    ];
    let mut rows = vec![headings.map(|heading| heading.get(lang).to_owned()).to_vec()];
    for (name, all, missing, example) in kinds {
        let mut row = vec![name.get(lang).to_owned()];
        row.extend([all, all - missing, missing].map(|count| count.to_string()));
        row.push(example.copied().unwrap_or_default().to_owned());
        rows.push(row);
    }
    let mut paragraphs = vec![folded(headline(gaps, are_own).get(lang), ""), table(&rows, 1)];
    if let Some(undecided @ 1..) = gaps.mutants.as_ref().map(|tally| tally.undecided) {
        let note = phrase!(
            "Programs that did not end soon ({undecided}) are not counted.",
            "금방 끝나지 않은 프로그램 {undecided}개는 세지 않았습니다."
        );
        paragraphs.push(note.get(lang).to_owned());
    }
    let step = (gaps.survivors().len() / SURVIVORS_SHOWN).max(1);
    let shown = gaps.survivors().iter().step_by(step).take(SURVIVORS_SHOWN);
    paragraphs.extend(shown.map(|one| survivor(one, lang)));
    paragraphs.join("\n\n")
}

fn survivor(Survivor { diff, witness }: &Survivor, lang: Lang) -> String {
    let witness = escape::short_line(format!("{witness:?}"), 50);
    let heading =
        phrase!("This one passes, but fails {witness}", "통과하지만 틀린 프로그램(반례 {witness})");
    let mut lines = vec![heading.get(lang).to_owned()];
    lines.extend(quote::lines(diff).lines().map(solution::painted_diff));
    lines.join("\n")
}

pub(crate) fn object(gaps: &Gaps, are_own: bool) -> Value {
    let (misreadings, situations) = missing_names(gaps);
    let survivors = gaps.survivors().iter();
    json!({
        "summary": headline(gaps, are_own).en,
        "cases": gaps.cases,
        "gaps": gaps.count(),
        "missed_misreadings": misreadings,
        "missed_situations": situations,
        "missed_combinations": count_combinations(&gaps.missing),
        "cases_to_fill": gaps.fillers.len(),
        "mutants": gaps.mutants.as_ref().map(|tally| json!({ "wrong": tally.caught + tally.survivors.len(), "caught": tally.caught })),
        "survivors": Vec::from_iter(survivors.map(|one| json!({ "diff": one.diff, "input": one.witness.to_string() }))),
    })
}
