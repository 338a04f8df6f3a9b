//! What a set of cases exercises, and which misreadings it exposes.

use super::table::table;
use crate::generate::{Coverage, Exposure, FAMILIES, Group, SITUATIONS};
use crate::misreading::Misreading;
use crate::phrase::{Lang, Phrase, phrase};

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

pub(super) fn summary(coverage: Coverage) -> Phrase {
    let parts = groups().map(|(group, name)| {
        let covered = coverage.situations().filter(|situation| situation.group == group).count();
        let all = SITUATIONS.iter().filter(|situation| situation.group == group).count();
        phrase!("{name} {covered}/{all}", "{name} {covered}/{all}", name = name)
    });
    let (covered, all) = (coverage.count(), SITUATIONS.len());
    phrase!(
        "Covered {covered} of {all} situations:\n  {parts}\nThis is evidence, not proof.",
        "{all}가지 상황 중 {covered}가지를 확인했습니다:\n  {parts}\n맞다는 근거일 뿐, 증명은 아닙니다.",
        parts = Phrase::join(parts, ", ")
    )
}

pub(crate) fn families(lang: Lang) -> String {
    let row = |family: &&crate::generate::Family| {
        vec![family.name.to_owned(), (family.about)().get(lang).to_owned()]
    };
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
    let headings =
        [phrase!("source", "출처"), phrase!("cases", "개수"), phrase!("situations", "상황")];
    let numbers = (1..=Misreading::ALL.len()).map(|number| number.to_string());
    let mut rows =
        vec![headings.iter().map(|heading| heading.get(lang).to_owned()).chain(numbers).collect()];
    for (name, exposure) in sources {
        let share = |&count: &usize| match 100 * count / exposure.cases {
            0 if count > 0 => "<1".to_owned(),
            percent => percent.to_string(),
        };
        let counts =
            [name.to_string(), exposure.cases.to_string(), exposure.coverage.count().to_string()];
        rows.push(counts.into_iter().chain(exposure.exposing.iter().map(share)).collect());
    }
    let legend = Misreading::ALL
        .iter()
        .zip(1..)
        .map(|(misreading, number)| format!("{number:>2} {}", misreading.name()));
    let legend: Vec<_> = legend.collect::<Vec<_>>().chunks(3).map(<[String]>::to_vec).collect();
    let title = phrase!(
        "Percentage of cases that expose each misreading",
        "각 규칙 오해를 드러내는 테스트의 비율(%)"
    );
    format!("{}\n\n{}\n\n{}", title.get(lang), table(&rows, 1), table(&legend, 3))
}
