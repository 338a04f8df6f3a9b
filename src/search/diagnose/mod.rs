//! Says what is wrong with a program, from its replies alone.

mod condition;
mod misread;
mod pattern;
pub(crate) mod reply;
#[cfg(test)]
mod tests;

pub(crate) use pattern::Pattern;
use reply::{Prediction, ReplyCache};

use crate::game::case::Case;
use crate::game::misreading::{Misreading, Rules};
use crate::game::replay::Replay;
use crate::phrase::{Phrase, phrase};

#[derive(Clone, Debug)]
pub(crate) enum Diagnosis {
    /// Up to three misreadings that together explain every reply.
    Misread {
        rules: Rules,
        /// Those of them that the counterexample shows.
        shown: Rules,
    },
    Pattern(Pattern),
    Unknown,
}

pub(crate) fn diagnose<E>(
    replies: &mut ReplyCache<'_, E>,
    counterexample: &Case,
) -> Result<Diagnosis, E> {
    let Some(rules) = misread::explain(replies, counterexample)? else {
        return Ok(
            pattern::find(replies, counterexample)?.map_or(Diagnosis::Unknown, Diagnosis::Pattern)
        );
    };
    let answer = |rules| Replay::new(counterexample, rules).outcome.second;
    let select = |is_shown: &dyn Fn(Misreading) -> bool| {
        let shown = rules.misreadings().filter(|&misreading| is_shown(misreading));
        Some(shown.fold(Rules::RIGHT, Rules::with)).filter(|&shown| shown != Rules::RIGHT)
    };
    let reply = replies.ask(counterexample)?;
    let needed = select(&|one| !Prediction::new(counterexample, rules.without(one)).allows(reply));
    let sufficient = || select(&|one| answer(one.into()) != answer(Rules::RIGHT));
    Ok(Diagnosis::Misread { rules, shown: needed.or_else(sufficient).unwrap_or(rules) })
}

impl Diagnosis {
    /// The names of at most two misreadings, those that the counterexample shows first.
    pub fn names(&self) -> Vec<&'static str> {
        let Self::Misread { rules, shown } = *self else {
            return Vec::new();
        };
        let others = self.unshown().filter(|_| rules.misreadings().count() == 2);
        shown.misreadings().chain(others).take(2).map(Misreading::name).collect()
    }

    pub fn unshown(&self) -> impl Iterator<Item = Misreading> {
        let (rules, shown) = match *self {
            Self::Misread { rules, shown } => (rules, shown),
            _ => (Rules::RIGHT, Rules::RIGHT),
        };
        rules.misreadings().filter(move |&misreading| !shown.has(misreading))
    }

    /// A line for each finding, with its details indented below it.
    pub fn describe(&self, counterexample: &Case) -> Phrase {
        match self {
            Self::Misread { rules, shown } => {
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
                let wrong = Replay::new(counterexample, *rules);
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
                Phrase::join(named.chain([parting]).chain(others), "\n")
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
