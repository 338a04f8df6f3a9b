//! The fixed words of the templates and the script.

use std::collections::BTreeMap;

use crate::oracle::phrase::phrase;
use crate::report::lang::Lang;

pub(super) fn labels(lang: Lang) -> BTreeMap<&'static str, String> {
    let labels = [
        ("play", phrase!("Play", "재생")),
        ("pause", phrase!("Pause", "정지")),
        ("back", phrase!("Back", "이전")),
        ("step", phrase!("Step", "다음")),
        ("second", phrase!("Second", "시각(초)")),
        ("speed", phrase!("Speed", "속도")),
        ("input", phrase!("Input", "입력")),
        ("moves", phrase!("moves to CELL", "CELL 칸으로 이동")),
        ("ended", phrase!("ended at second TIME: ", "TIME초에 끝남: ")),
        (
            "window",
            phrase!(
                "The large board shows the framed part of the whole one.",
                "큰 그림은 전체 보드에서 테두리를 친 부분입니다."
            ),
        ),
        ("head", phrase!("head", "머리")),
        ("body", phrase!("body", "몸")),
        ("apple", phrase!("apple", "사과")),
        ("wall", phrase!("wall", "벽")),
        ("hit", phrase!("what the head hit", "부딪힌 곳")),
        ("output", phrase!("Its output", "내 프로그램의 출력")),
        ("stderr", phrase!("Standard error", "표준 에러 출력")),
        ("warnings", phrase!("Warnings", "경고")),
        ("solution", phrase!("Name", "이름")),
        ("verdict", phrase!("Verdict", "결과")),
        ("mark", phrase!("Mark of 100", "점수(100점 만점)")),
        ("to_do", phrase!("What to do next:", "다음에 할 일:")),
        ("unmarked", phrase!("needs a look", "확인 필요")),
        ("climbed", phrase!("Steps climbed", "통과한 단계")),
        ("tests", phrase!("Tests passed", "통과한 테스트")),
        ("cause", phrase!("Cause", "원인")),
        ("warned", phrase!("Warnings in its report", "보고서에 있는 경고")),
        ("steps", phrase!("Steps", "단계")),
        ("passes", phrase!("passes", "통과")),
        ("fails", phrase!("fails", "틀림")),
        ("undecided", phrase!("cannot be told yet", "아직 알 수 없음")),
        ("next", phrase!("To have a fix searched for, run:", "수정안을 찾으려면 실행하세요:")),
        ("causes", phrase!("Commonest causes", "많이 나온 원인")),
        ("stops", phrase!("Where each stopped", "처음 막힌 단계")),
        ("reports", phrase!("Reports", "풀이별 보고서")),
        ("passed_over", phrase!("Passed over", "채점하지 않은 항목")),
        (
            "keys",
            phrase!(
                "Space plays or pauses. ← and → step, and with Shift jump between events. Home and End go to the ends. + and − change the speed.",
                "Space: 재생·정지, ← →: 1초씩, Shift와 ← →: 이전·다음 장면, Home End: 처음·끝, + −: 속도"
            ),
        ),
    ];
    labels.into_iter().map(|(key, text)| (key, text.get(lang).to_owned())).collect()
}
