//! How far a program got on the ladder, in a learner's words.

use std::cmp::Ordering;

use crate::judge::judgement::Judgement;
use crate::oracle::cases::ladder::STEPS;
use crate::oracle::finding::cause::Cause;
use crate::oracle::finding::steps::Steps;
use crate::oracle::phrase::{Phrase, phrase};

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

/// One sentence, or none if the ladder was not climbed.
pub(super) fn progress(judgement: &Judgement) -> Phrase {
    let (climbed, count) = (judgement.steps().climbed(), STEPS.len());
    let has = |is_it: fn(&Cause) -> bool| judgement.causes().iter().any(|it| is_it(it.fault()));
    if let Some(step) = judgement.finding().and_then(|finding| finding.step) {
        phrase!("First to fail: {step}.", "처음 막힌 곳: {step}.", step = title(step))
    } else if judgement.steps().0.is_empty() {
        Phrase::default()
    } else if judgement.first_failing_step().is_some() {
        phrase!(
            "It climbs {climbed} of {count} steps.",
            "{count}단계 중 {climbed}단계까지 통과했습니다."
        )
    } else if climbed < count {
        phrase!(
            "Behind its debug output, no step fails. On the largest games, that output breaks a limit.",
            "디버그 출력을 빼고 보면 틀리는 단계가 없습니다. 가장 큰 입력에서는 그 출력 때문에 제한을 넘습니다."
        )
    } else if has(|cause| matches!(cause, Cause::OtherBuild(_))) {
        phrase!(
            "In the judge's build, all {count} steps pass.",
            "채점 서버의 빌드에서는 {count}단계를 모두 통과합니다."
        )
    } else if has(|cause| matches!(cause, Cause::ExtraOutput(_))) {
        phrase!(
            "Behind its debug output, all {count} steps pass.",
            "디버그 출력을 빼고 보면 {count}단계를 모두 통과합니다."
        )
    } else if judgement.finding().is_some() {
        phrase!(
            "All {count} steps pass, so the fault shows only in other games.",
            "{count}단계는 모두 통과했습니다. 그 밖의 입력에서 틀립니다."
        )
    } else {
        phrase!("All {count} steps pass.", "{count}단계를 모두 통과했습니다.")
    }
}

/// What changed between two runs. A step counts only if all those below it pass, since a pass
/// further up may be luck.
pub(crate) fn changes(before: &Steps, after: &Steps) -> Phrase {
    if before.0.is_empty() || after.0.is_empty() {
        return Phrase::default();
    }
    let (was, is) = (before.climbed(), after.climbed());
    let lacks = |steps: &Steps, step: usize| steps.0[step].passed() != Some(true);
    let gained = few((was..is).filter(|&step| lacks(before, step)).collect());
    let lost = few((is..was).filter(|&step| lacks(after, step)).collect());
    match is.cmp(&was) {
        Ordering::Greater => phrase!("Gained: {gained}.", "새로 통과: {gained}.", gained = gained),
        Ordering::Less => phrase!("Lost: {lost}.", "새로 틀림: {lost}.", lost = lost),
        Ordering::Equal => phrase!("No step was gained or lost.", "달라진 단계가 없습니다."),
    }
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
    use crate::oracle::finding::program::Played;
    use crate::oracle::finding::steps::Step;

    /// A `+` for each step that passes.
    fn steps(signs: &str) -> Steps {
        let case = &"2/0/1/1 L".parse().unwrap();
        let step =
            |sign| Step { games: vec![Played::returning(case, if sign == '+' { 2 } else { 0 })] };
        Steps(signs.chars().map(step).collect())
    }

    #[test]
    fn only_steps_that_are_reached_are_gained_or_lost() {
        let said = |before, after| changes(&steps(before), &steps(after)).en;
        assert_eq!(said("+-+-", "+++-"), "Gained: turning right.");
        assert_eq!(said("++++", "+-+-"), "Lost: turning right; several turns.");
        assert_eq!(said("+--", "+-+"), "No step was gained or lost.");
        assert!(said("-----", "+++++").ends_with("turning left; and 2 more."));
        assert_eq!(said("+", ""), "");
    }
}
