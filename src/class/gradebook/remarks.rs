//! What a teacher is told once a gradebook is filled in.

use std::collections::BTreeMap;

use crate::oracle::phrase::{Phrase, phrase};
use crate::report::class::Notice;

/// In the order in which they are told.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Topic {
    Unmatched,
    Groups,
    Missing,
    Kept,
    Locked,
    Draft,
    Zero,
    MayBePassFail,
}

pub(crate) struct Remarks {
    heading: String,
    pub(super) filled: usize,
    lists: BTreeMap<Topic, Vec<Phrase>>,
}

impl Remarks {
    pub(super) fn new(heading: &str) -> Self {
        Self { heading: heading.trim().to_owned(), filled: 0, lists: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, topic: Topic, item: Phrase) {
        self.lists.entry(topic).or_default().push(item);
    }

    /// For a topic that names nobody.
    pub(super) fn note(&mut self, topic: Topic) {
        self.lists.entry(topic).or_default();
    }

    pub fn has_unmatched(&self) -> bool {
        self.lists.contains_key(&Topic::Unmatched)
    }

    pub fn notices(self) -> Vec<Notice> {
        let (filled, heading) = (self.filled, &self.heading);
        let count = phrase!(
            "Marks for the gradebook's column \"{heading}\": {filled}",
            "성적표의 \"{heading}\" 열에 넣을 점수: {filled}개"
        );
        let titles = Vec::from_iter(self.lists.keys().map(|&topic| self.title(topic)));
        let all = [(count, Vec::new())]
            .into_iter()
            .chain(titles.into_iter().zip(self.lists.into_values()));
        all.map(|(title, items)| Notice { title, items }).collect()
    }

    fn title(&self, topic: Topic) -> Phrase {
        match topic {
            Topic::Unmatched => phrase!(
                "Matching nobody in the gradebook for certain, so not entered",
                "성적표의 누구인지 확실하지 않아 점수를 넣지 않은 제출물"
            ),
            Topic::Groups => phrase!(
                "Groups, each under one member. On import, Canvas gives the mark to the whole group",
                "구성원 한 명의 행에 넣은 그룹 제출물. 가져오면 Canvas가 그룹 전체에 같은 점수를 줍니다"
            ),
            Topic::Missing if self.lists.contains_key(&Topic::Groups) => phrase!(
                "In one of those groups, or handed in nothing",
                "위 그룹의 다른 구성원이거나, 내지 않은 학생"
            ),
            Topic::Missing if self.has_unmatched() => phrase!(
                "Handed in nothing, or nothing that could be matched",
                "내지 않았거나, 낸 것을 찾지 못한 학생"
            ),
            Topic::Missing => phrase!("Handed in nothing", "내지 않은 학생"),
            Topic::Kept => phrase!(
                "Already marked in the gradebook, and left as it is",
                "성적표에 이미 값이 있어 그대로 둔 학생"
            ),
            Topic::Locked => phrase!(
                "Locked in Moodle, which would ignore a mark, so not entered",
                "Moodle에서 성적이 잠겨 있어 점수를 넣지 않은 학생"
            ),
            Topic::Draft => phrase!(
                "Still a draft in Moodle, and not handed in, so not entered",
                "Moodle에서 임시 저장 상태여서 점수를 넣지 않은 학생"
            ),
            Topic::Zero => phrase!(
                "A mark of 0 is written as 0.000001, since the newest Moodle ignores a plain 0. Moodle rounds it to 0.",
                "최신 Moodle은 0을 무시하므로 0점은 0.000001로 적었습니다. Moodle이 반올림해 0으로 저장합니다."
            ),
            Topic::MayBePassFail => phrase!(
                "The export does not say how this assignment is graded. If it is Complete/Incomplete, add --pass-fail: Canvas takes any mark above 0 for complete.",
                "성적표에는 이 과제의 채점 방식이 나오지 않습니다. 완료/미완료 과제라면 --pass-fail을 붙이세요. Canvas는 0보다 큰 점수를 모두 완료로 봅니다."
            ),
        }
    }
}
