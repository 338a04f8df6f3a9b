//! From a program's failure to the one finding that is reported.
//!
//! A draft has several faults, and the smallest input that it fails may mix them all. So the fault
//! is chosen first: it is that of the first failing step. The input is then shrunk only for as long
//! as it shows that fault. Each cause is checked against the result, and so the verdict, the step,
//! the input and the causes all speak of one failure.
//!
//! A cause is something that was seen, or a prediction that was tested. Guessing what the failing
//! inputs share would mostly describe where the shrinker stopped. Matching a program's variables to
//! the game misleads more often than it helps.

pub(crate) mod cause;
mod diagnose;
pub(crate) mod minimise;
mod precedence;
mod prediction;
mod probes;
pub(crate) mod program;
pub(crate) mod steps;
pub(crate) mod symptom;
#[cfg(test)]
mod tests;

use cause::Cause;
use diagnose::{diagnose, shown_by};
use minimise::{Minimal, Smallness, minimise};
use program::{Certainty, Played, Program};
use steps::Steps;
use symptom::Symptom;

use crate::oracle::cases::families::Bounds;
use crate::oracle::cases::ladder::{STEPS, bears_on, goes_beyond};
use crate::oracle::game::case::Case;
use crate::oracle::game::misreading::{Misreading, Rules};
use crate::oracle::game::replay::Replay;
use crate::oracle::game::size::size;
use crate::oracle::phrase::{Phrase, phrase};

#[derive(Clone, Debug)]
pub(crate) struct Finding {
    /// The one failure that is shown and saved.
    pub counterexample: Played,
    pub smallness: Smallness,
    /// The case that was shrunk to it.
    pub original: Case,
    pub steps: Steps,
    /// The index of the first failing step, if the counterexample stands for that step.
    pub step: Option<usize>,
    /// The most exact first.
    pub causes: Vec<Cause>,
}

/// Which fault a finding is about, if the program has several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Focus {
    /// For a learner, who is shown that step with a game that goes no further.
    #[cfg_attr(
        not(any(feature = "cli", test)),
        expect(dead_code, reason = "the library has no learners")
    )]
    FirstFailingStep,
    /// The fault of that step, in the smallest game of any kind.
    SimplestFault,
    /// For a user who asked about that one case.
    GivenFailure,
}

/// `failing` is certain to fail, and `steps` are from [`steps::climb`]. If the program stops a
/// phase, the finding has what was known by then.
pub(crate) fn investigate(
    program: &mut dyn Program,
    failing: &Played,
    steps: Steps,
    focus: Focus,
) -> Finding {
    // A diagnosis needs games of every kind.
    let is_unbounded = *program.bounds() == Bounds::FULL;
    let diagnosis = if is_unbounded { diagnose(program, &steps).ok() } else { Some(Rules::RIGHT) };
    let rules = diagnosis.unwrap_or(Rules::RIGHT);

    let first_step = Fault::of_the_first_failing_step(rules, &steps);
    let fault = match &first_step {
        Some((_, fault)) if focus != Focus::GivenFailure => fault.clone(),
        _ => Fault::of(failing, rules, &steps),
    };
    let step_to_show = match (&first_step, focus) {
        (Some((step, _)), Focus::FirstFailingStep) => Some(*step),
        _ => None,
    };
    let is_fit_to_show = |played: &Played| {
        fault.is_shown_by(played)
            && step_to_show.is_none_or(|step| !goes_beyond(step, &played.case))
    };
    let start = if is_fit_to_show(failing) { failing } else { fault.example };
    let Minimal { mut counterexample, smallness, is_steady } =
        minimise(program, start, &is_fit_to_show);
    // A step's timeout need not have been confirmed.
    if counterexample.certainty != Certainty::Certain {
        counterexample = failing.clone();
    }

    let mut found = program.look_inside(&counterexample);
    found.extend(counterexample.crash.clone().map(Cause::Crash));
    found.extend((!is_steady).then_some(Cause::Unstable));
    found.extend(misreadings(rules, &counterexample, steps.games().chain([failing])));
    found.extend(Symptom::of(&counterexample, &steps).map(Cause::Symptom));
    found.extend(diagnosis.is_none().then_some(Cause::Unfinished));

    let step = first_step.and_then(|(step, fault)| {
        (fault.is_shown_by(&counterexample) && bears_on(step, &counterexample.case)).then_some(step)
    });
    let is_behind_it = |&step: &usize| {
        steps.0[step].failure().is_some_and(|game| game.fails_like(&counterexample))
            && bears_on(step, &counterexample.case)
    };
    let step_to_advise = step.or_else(|| (0..steps.0.len()).find(is_behind_it));
    let causes = precedence::causes_to_tell(&found, &counterexample, step_to_advise);
    let original = start.case.clone();
    Finding { counterexample, smallness, original, steps, step, causes }
}

/// What a game must show to count as the same failure as an example.
#[derive(Clone)]
struct Fault<'a> {
    example: &'a Played,
    /// All the misreadings of the program, and the earliest that the example shows.
    rules: Rules,
    misreading: Option<Misreading>,
    symptom: Option<Symptom>,
}

impl<'a> Fault<'a> {
    fn of(example: &'a Played, rules: Rules, steps: &Steps) -> Self {
        let shown = shown_by(&example.case, example.reply, rules);
        let misreading = in_order_of_the_steps(shown).next();
        Self { example, rules, misreading, symptom: Symptom::of(example, steps) }
    }

    /// The index of that step too. Of its failures, one with a known cause tells the author most.
    fn of_the_first_failing_step(rules: Rules, steps: &'a Steps) -> Option<(usize, Self)> {
        let (step, first) = steps.first_failure()?;
        let failures = steps.0[step].games.iter().filter(|game| game.failed());
        let known = failures.map(|game| Self::of(game, rules, steps)).find(Self::has_a_known_cause);
        Some((step, known.unwrap_or_else(|| Self::of(first, rules, steps))))
    }

    fn has_a_known_cause(&self) -> bool {
        self.example.crash.is_some() || self.misreading.is_some() || self.symptom.is_some()
    }

    fn is_shown_by(&self, played: &Played) -> bool {
        let has_its_cause = match (self.misreading, &self.symptom) {
            (Some(misreading), _) => {
                shown_by(&played.case, played.reply, self.rules).has(misreading)
            }
            (None, Some(symptom)) if !played.verdict.is_limit() => symptom.kind.is_shown_by(played),
            (None, _) => true,
        };
        played.fails_like(self.example) && has_its_cause
    }
}

fn in_order_of_the_steps(rules: Rules) -> impl Iterator<Item = Misreading> {
    STEPS.iter().flat_map(|step| step.misreadings).copied().filter(move |&one| rules.has(one))
}

/// `others` are the games that were played besides the counterexample.
fn misreadings<'a>(
    rules: Rules,
    counterexample: &Played,
    others: impl Iterator<Item = &'a Played>,
) -> Vec<Cause> {
    let shown_in = |played: &Played| shown_by(&played.case, played.reply, rules);
    let shown = shown_in(counterexample);
    let mut causes = Vec::new();
    for misreading in in_order_of_the_steps(rules) {
        let cause = Cause::Misreading(misreading);
        causes.push(if shown.has(misreading) { cause } else { Cause::Elsewhere(cause.into()) });
    }
    let mut failures = others.filter(|played| played.failed());
    if shown != Rules::RIGHT && failures.any(|played| shown_in(played) == Rules::RIGHT) {
        causes.push(Cause::Incomplete);
    }
    causes
}

impl Finding {
    /// Whether every smaller game was played, and passed.
    pub fn is_smallest(&self) -> bool {
        self.smallness.searched_below >= size(&self.counterexample.case)
    }

    /// The names of the program's misreadings, first those that the counterexample shows.
    pub fn misreading_names(&self) -> Vec<&'static str> {
        self.causes.iter().filter_map(Cause::misreading).map(Misreading::name).collect()
    }

    /// The misreadings that the counterexample itself shows.
    pub fn shown_misreadings(&self) -> impl Iterator<Item = Misreading> {
        self.causes.iter().filter_map(|cause| match cause {
            &Cause::Misreading(misreading) => Some(misreading),
            _ => None,
        })
    }

    /// Every cause in full.
    pub fn explanation(&self) -> Phrase {
        Phrase::join(self.causes.iter().map(Cause::paragraph), "\n")
    }

    /// The counterexample as the program played it, if its misreadings give the very answer that it gave.
    pub fn diagnosed_game(&self) -> Option<(Rules, Replay)> {
        let rules = self.shown_misreadings().fold(Rules::RIGHT, Rules::with);
        if rules == Rules::RIGHT {
            return None;
        }
        let Played { case, reply, .. } = &self.counterexample;
        let game = match reply.number() {
            Some(answer) => Replay::answering(case, rules, answer),
            None => Some(Replay::new(case, rules)).filter(|game| game.stopped_early),
        };
        Some((rules, game?))
    }

    /// A sentence on where that game leaves the right one.
    pub fn parting(&self) -> Option<Phrase> {
        let (_, wrong) = self.diagnosed_game()?;
        let second = Replay::right(&self.counterexample.case).parts_from(&wrong);
        Some(if wrong.stopped_early && second == wrong.frames.len() {
            phrase!(
                "The two games part at second {second}, which your program never plays.",
                "게임은 {second}초에도 이어지지만, 내 프로그램은 그 전에 멈춥니다."
            )
        } else {
            phrase!(
                "The two games part at second {second}.",
                "{second}초부터 규칙과 다르게 움직입니다."
            )
        })
    }
}
