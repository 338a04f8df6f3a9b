//! Which causes are told, and in what order. Nothing else decides that.

use super::cause::{Cause, ExtraOutput};
use super::program::Played;
use crate::oracle::cases::ladder::{STEPS, is_modest};
use crate::oracle::game::engine::answer;
use crate::oracle::phrase::{Phrase, phrase};

/// In seconds.
const LONGEST_GAME_FOR_PAPER: u32 = 30;

/// `found` is all that was found out. `step` is a failing step whose rule the counterexample needs.
pub(super) fn causes_to_tell(
    found: &[Cause],
    counterexample: &Played,
    step: Option<usize>,
) -> Vec<Cause> {
    let is_told =
        |cause: &&Cause| !found.iter().any(|other| replaces(other, cause, counterexample));
    let mut causes = Vec::from_iter(found.iter().filter(is_told).cloned());
    if !causes.iter().any(needs_no_advice) {
        causes.push(Cause::Advice(advice(&causes, counterexample, step)));
    }
    causes.sort_by_key(rank);
    causes
}

/// The more exactly a cause points at the code, the sooner it comes.
fn rank(cause: &Cause) -> u8 {
    match cause {
        Cause::IgnoresInput | Cause::WantsACount => 0,
        Cause::Crash(_) => 1,
        Cause::UndefinedBehaviour { .. } => 2,
        Cause::OtherBuild(_) => 3,
        Cause::Unstable => 4,
        Cause::Misreading(_) => 5,
        Cause::Symptom(_) => 6,
        Cause::ExtraOutput(_) => 7,
        Cause::Advice(_) => 8,
        Cause::Elsewhere(_) => 9,
        Cause::Incomplete => 10,
        Cause::Unfinished => 11,
    }
}

/// Whether `weaker` would only repeat `stronger`, or mislead beside it.
fn replaces(stronger: &Cause, weaker: &Cause, counterexample: &Played) -> bool {
    use Cause::*;
    match (stronger, weaker.fault()) {
        // It does not read this problem's input, so its answers and its crashes say nothing.
        (IgnoresInput | WantsACount, other) => other != stronger,
        // Answers that vary are no evidence.
        (Unstable, Misreading(_) | Symptom(_) | Incomplete) => true,
        (UndefinedBehaviour { .. }, Crash(crash)) => crash.line.is_none(),
        (Misreading(_), Symptom(_)) => true,
        // The misreading explains the wrong answer, so the undefined behaviour did no harm here.
        (Misreading(_), UndefinedBehaviour { .. }) => counterexample.crash.is_none(),
        _ => false,
    }
}

/// Whether a cause already says what to do.
fn needs_no_advice(cause: &Cause) -> bool {
    match cause {
        Cause::IgnoresInput | Cause::WantsACount | Cause::OtherBuild(_) | Cause::Unstable => true,
        Cause::Misreading(_) | Cause::ExtraOutput(ExtraOutput { answer: Some((_, true)), .. }) => {
            true
        }
        other => other.line().is_some(),
    }
}

fn advice(causes: &[Cause], counterexample: &Played, step: Option<usize>) -> Phrase {
    let symptom = causes.iter().find_map(|cause| match cause {
        Cause::Symptom(symptom) => Some(symptom),
        _ => None,
    });
    let is_large = !is_modest(&counterexample.case);
    let mut sentences = Vec::from_iter(symptom.and_then(|symptom| symptom.advice(is_large)));
    if let Some(step) = step
        && !symptom.is_some_and(|symptom| symptom.is_apart_from_the_rules())
    {
        sentences.push((STEPS[step].advice)());
    }
    if sentences.is_empty() && answer(&counterexample.case) > LONGEST_GAME_FOR_PAPER {
        return phrase!(
            "Print the head and the body each second, and compare them with the replay of this game to see where your program differs.",
            "매초 머리와 몸의 위치를 출력하고, 다시 보기 화면과 비교해 어디서 달라지는지 찾아보세요."
        );
    }
    if sentences.is_empty() {
        return phrase!(
            "Play this input on paper, and print the head and the body each second to see where your program differs.",
            "이 반례를 손으로 따라가 보고, 매초 머리와 몸을 출력해 어디서 달라지는지 비교해 보세요."
        );
    }
    Phrase::join(sentences, " ")
}
