//! How far a program got on the ladder, in a learner's words.

use crate::judge::judgement::Judgement;
use crate::oracle::cases::ladder::STEPS;
use crate::oracle::phrase::{Phrase, phrase};

/// Whether each step passed. It is empty if nothing ran.
pub(crate) fn passes(judgement: &Judgement) -> Vec<bool> {
    judgement.steps.iter().map(Option::is_none).collect()
}

pub(super) fn title(step: usize) -> Phrase {
    let (number, count) = (step + 1, STEPS.len());
    phrase!(
        "step {number} of {count}, {skill}",
        "{count}단계 중 {number}단계, {skill}",
        skill = (STEPS[step].skill)()
    )
}

fn skills(steps: impl Iterator<Item = usize>) -> Phrase {
    Phrase::join(steps.map(|step| (STEPS[step].skill)()), "; ")
}

/// The first failing step, what works before it, and which later steps fail too.
pub(super) fn progress(judgement: &Judgement) -> Phrase {
    let (passes, count) = (passes(judgement), STEPS.len());
    let Some(first) = judgement.first_failing_step() else {
        return match judgement.counterexample() {
            _ if passes.is_empty() => Phrase::default(),
            None => phrase!("All {count} steps pass.", "{count}단계를 모두 통과했습니다."),
            Some(found) if found.has_debug_output => phrase!(
                "Behind its debug output, all {count} steps pass.",
                "디버그 출력을 빼고 보면 {count}단계를 모두 통과합니다."
            ),
            Some(_) => phrase!(
                "All {count} steps pass, so the fault shows only in a rarer game.",
                "{count}단계는 모두 통과했습니다. 더 드문 게임에서만 틀립니다."
            ),
        };
    };
    let mut lines =
        vec![phrase!("First to fail: {step}.", "처음 막힌 곳: {step}.", step = title(first))];
    if first > 0 {
        lines.push(phrase!(
            "  Works: {skills}.",
            "  되는 것: {skills}.",
            skills = skills(0..first)
        ));
    }
    let later = passes[first + 1..].iter().filter(|&&passes| !passes).count();
    if later > 0 {
        lines.push(phrase!(
            "  It also fails {later} of the later steps, perhaps for the same reason.",
            "  뒤의 단계 중 {later}개도 틀립니다. 원인이 같을 수 있습니다."
        ));
    }
    if judgement.counterexample().is_none() {
        lines.push(phrase!(
            "  The verdict is only on the cases that were asked for. A default run shows this failure.",
            "  위 결과는 지정한 테스트에 대한 것입니다. 기본 설정으로 채점하면 이 반례를 볼 수 있습니다."
        ));
    }
    Phrase::join(lines, "\n")
}

/// What changed between two runs' [`passes`].
pub(crate) fn changes(before: &[bool], after: &[bool]) -> Phrase {
    let turned = |to: bool| {
        (0..before.len().min(after.len()))
            .filter(move |&step| after[step] == to && before[step] != to)
    };
    let mut lines = Vec::new();
    if turned(true).next().is_some() {
        lines.push(phrase!(
            "Gained: {skills}.",
            "새로 통과: {skills}.",
            skills = few(turned(true).collect())
        ));
    }
    if turned(false).next().is_some() {
        lines.push(phrase!(
            "Lost: {skills}.",
            "새로 틀림: {skills}.",
            skills = few(turned(false).collect())
        ));
    }
    if before == after && !after.is_empty() {
        lines.push(phrase!("No step was gained or lost.", "달라진 단계가 없습니다."));
    }
    Phrase::join(lines, "\n")
}

fn few(steps: Vec<usize>) -> Phrase {
    const MOST_NAMED: usize = 3;
    let (named, more) =
        (skills(steps.iter().copied().take(MOST_NAMED)), steps.len().saturating_sub(MOST_NAMED));
    if more == 0 {
        named
    } else {
        phrase!("{named}; and {more} more", "{named} 외 {more}개", named = named)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_gained_and_lost_are_named() {
        let said = |before: &[bool], after: &[bool]| changes(before, after).en;
        assert_eq!(
            said(&[true, false, true], &[true, true, false]),
            "Gained: turning right.\nLost: turning left."
        );
        assert!(said(&[false; 5], &[true; 5]).ends_with("turning left; and 2 more."));
        assert_eq!(said(&[true], &[true]), "No step was gained or lost.");
        assert_eq!(said(&[true], &[]), "");
    }
}
