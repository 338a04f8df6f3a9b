//! Says what is wrong with a program, from its replies alone.

mod condition;
mod misread;
pub(crate) mod pattern;
pub(crate) mod reply;
mod stepwise;
#[cfg(test)]
mod tests;

pub(crate) use pattern::Pattern;
use reply::{Prediction, Reply, ReplyCache};

use crate::oracle::cases::ladder::{MIMIC_A_SLIP, STEPS};
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::answer;
use crate::oracle::game::misreading::{Misreading, Rules};
use crate::oracle::game::replay::Replay;
use crate::oracle::phrase::{Phrase, phrase};

#[derive(Clone, Debug)]
pub(crate) enum Diagnosis {
    Misread {
        rules: Rules,
        /// Those of them that the counterexample shows.
        shown: Rules,
        /// Whether they explain every reply, and not only those of the first failing steps.
        is_whole: bool,
    },
    Pattern(Pattern),
    Unknown,
}

pub(crate) fn diagnose<E>(
    replies: &mut ReplyCache<'_, E>,
    counterexample: &Case,
) -> Result<Diagnosis, E> {
    if let Some(rules) = misread::explain(replies, counterexample)?
        && !mimics_a_slip(rules)
    {
        let shown = shown_by(counterexample, replies.ask(counterexample)?, rules);
        return Ok(Diagnosis::Misread { rules, shown, is_whole: true });
    }
    let rules = stepwise::explain(replies)?;
    if let Some(first) = first_on_the_ladder(rules) {
        return Ok(Diagnosis::Misread { rules, shown: first.into(), is_whole: false });
    }
    Ok(pattern::find(replies, counterexample)?.map_or(Diagnosis::Unknown, Diagnosis::Pattern))
}

fn mimics_a_slip(rules: Rules) -> bool {
    MIMIC_A_SLIP.iter().any(|(these, those)| {
        let is_paired = |one| those.iter().any(|&other| other != one && rules.has(other));
        these.iter().any(|&one| rules.has(one) && is_paired(one))
    })
}

/// Those of `rules` without which `reply` could not be; failing that, those that change the answer alone.
pub(crate) fn shown_by(case: &Case, reply: Reply, rules: Rules) -> Rules {
    let answer = |rules| Replay::new(case, rules).outcome.second;
    let needed = rules.filter(|one| !Prediction::new(case, rules.without(one)).allows(reply));
    let sufficient = rules.filter(|one| answer(one.into()) != answer(Rules::RIGHT));
    [needed, sufficient].into_iter().find(|&shown| shown != Rules::RIGHT).unwrap_or(rules)
}

/// Whether a program that follows `rules` could give `reply`.
#[cfg(feature = "cli")]
pub(crate) fn could_give(rules: Rules, case: &Case, reply: Reply) -> bool {
    Prediction::new(case, rules).allows(reply)
}

pub(crate) fn first_on_the_ladder(rules: Rules) -> Option<Misreading> {
    STEPS.iter().flat_map(|step| step.misreadings).copied().find(|&listed| rules.has(listed))
}

impl Diagnosis {
    /// The names of at most two misreadings, those that the counterexample shows first.
    pub fn names(&self) -> Vec<&'static str> {
        let Self::Misread { rules, shown, .. } = *self else {
            return Vec::new();
        };
        let mut named: Vec<_> = shown.misreadings().collect();
        if rules.misreadings().count() == 2 {
            named.extend(self.unshown());
        }
        named.into_iter().take(2).map(Misreading::name).collect()
    }

    pub fn unshown(&self) -> impl Iterator<Item = Misreading> {
        let (rules, shown) = match *self {
            Self::Misread { rules, shown, .. } => (rules, shown),
            _ => (Rules::RIGHT, Rules::RIGHT),
        };
        rules.misreadings().filter(move |&misreading| !shown.has(misreading))
    }

    /// A line for each finding, with its details indented below it.
    pub fn describe(&self, counterexample: &Case) -> Phrase {
        match self {
            Self::Misread { shown, is_whole, .. } => {
                let named = shown.misreadings().map(|misreading| {
                    let name = misreading.name();
                    phrase!(
                        "Diagnosis: {name}\n  The program behaves as if {belief}.\n  Usual fix: {fix}",
                        "진단: {name}\n  이 프로그램은 {belief}.\n  고치는 법: {fix}",
                        belief = misreading.belief(),
                        fix = misreading.usual_fix()
                    )
                });
                let others = self.unshown().map(|misreading| {
                    let name = misreading.name();
                    phrase!(
                        "  There is more, which this input does not show: {belief} ({name}).",
                        "  이 입력에는 드러나지 않는 잘못도 있습니다: {belief} ({name}).",
                        belief = misreading.belief()
                    )
                });
                let wrong = Replay::new(counterexample, *shown);
                let second = Replay::right(counterexample).parts_from(&wrong);
                let parting = if wrong.stopped_early && second == wrong.frames.len() {
                    phrase!(
                        "  The two games part at second {second}, which it never plays.",
                        "  두 게임은 {second}초에 갈라집니다. 이 프로그램은 그 전에 멈춥니다."
                    )
                } else {
                    phrase!(
                        "  The two games part at second {second}.",
                        "  두 게임은 {second}초에 갈라집니다."
                    )
                };
                let mut lines: Vec<_> = named.collect();
                if wrong.outcome.second != answer(counterexample) {
                    lines.push(parting);
                }
                lines.extend(others);
                if !is_whole {
                    lines.push(phrase!(
                        "  That does not explain every failure, so there may be more.",
                        "  이것만으로 설명되지 않는 실패도 있어, 다른 잘못이 더 있을 수 있습니다."
                    ));
                }
                Phrase::join(lines, "\n")
            }
            Self::Pattern(pattern) => {
                let Pattern { failures, passes_without, .. } = pattern;
                phrase!(
                    "Diagnosis: {summary}.\n  That is {failures} failing inputs; {passes_without} inputs that are not like that all passed.",
                    "진단: {summary}.\n  그런 입력 {failures}개에서 틀렸고, 그렇지 않은 입력 {passes_without}개는 모두 통과했습니다.",
                    summary = pattern.summary()
                )
            }
            Self::Unknown => phrase!(
                "Diagnosis: no known misreading fits.",
                "진단: 알려진 규칙 오해와는 다릅니다."
            ),
        }
    }
}
