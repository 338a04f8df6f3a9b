//! Plain facts about a program's output on the ladder. They hold whatever the cause is.

use super::climb::Climb;
use crate::oracle::diagnose::reply::Reply;
use crate::oracle::game::engine::answer;
use crate::oracle::verdict::Verdict;
use crate::run::observation::Observation;
use crate::run::process::End;

/// Fewer games than this make no "always".
const FEWEST_GAMES: usize = 3;
/// What languages print for a value that is not there.
const NO_VALUE: [&str; 4] = ["None", "undefined", "null", "NaN"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Conduct {
    PrintsNothing,
    /// The same output, though the right answers differ.
    PrintsAlways(String),
    PrintsNoValue(&'static str),
    /// By this many seconds, which is negative if it is short.
    IsOffBy(i64),
    /// It prints the right answer, and then later seconds.
    PlaysOn,
    /// It prints more than one number, or words.
    PrintsMore,
    NeverEnds,
    Crashes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fact {
    pub conduct: Conduct,
    /// On how many games it was seen.
    pub games: usize,
    /// Whether those are all of the ladder's, and not only those that fail in the first failing step.
    pub is_everywhere: bool,
}

impl Fact {
    /// Whether a search for misread rules has nothing to go by.
    pub fn says_it_all(&self) -> bool {
        self.is_everywhere && !matches!(self.conduct, Conduct::IsOffBy(_))
    }
}

/// What holds of the whole ladder, or else of the failures of its first failing step.
pub(super) fn plain_fact(climb: &Climb) -> Option<Fact> {
    let (step, _) = climb.first_failure()?;
    let all: Vec<_> = climb.observations().collect();
    if let Some(conduct) = shared_conduct(&all) {
        return Some(Fact { conduct, games: all.len(), is_everywhere: true });
    }
    let failed: Vec<_> = climb.steps[step].iter().filter(|observed| !observed.passed()).collect();
    let conduct = shared_conduct(&failed)?;
    Some(Fact { conduct, games: failed.len(), is_everywhere: false })
}

fn shared_conduct(seen: &[&Observation]) -> Option<Conduct> {
    let first = seen.first()?;
    let are_enough = seen.len() >= FEWEST_GAMES;
    if let Some(conduct) = conduct_of(first)
        && seen.iter().all(|observed| conduct_of(observed).as_ref() == Some(&conduct))
        && (are_enough || !matches!(conduct, Conduct::IsOffBy(_)))
    {
        return Some(conduct).filter(|conduct| *conduct != Conduct::IsOffBy(0));
    }
    let is_constant = seen.iter().all(|observed| {
        observed.run.end == End::Exited(0)
            && observed.reply == first.reply
            && output(observed) == output(first)
    });
    let answers_differ = seen.iter().any(|observed| answer(&observed.case) != answer(&first.case));
    (are_enough && is_constant && answers_differ).then(|| Conduct::PrintsAlways(output(first)))
}

pub(super) fn conduct_of(observed: &Observation) -> Option<Conduct> {
    let output = output(observed);
    match (observed.verdict, observed.reply) {
        (Verdict::TimeLimit, _) => Some(Conduct::NeverEnds),
        (Verdict::RuntimeError, _) => Some(Conduct::Crashes),
        (_, Reply::Broken) => None,
        (_, Reply::Number(number)) => {
            Some(Conduct::IsOffBy(i64::from(number) - i64::from(answer(&observed.case))))
        }
        _ if output.is_empty() => Some(Conduct::PrintsNothing),
        _ if plays_on(observed) => Some(Conduct::PlaysOn),
        _ if output.split_whitespace().count() > 1 => Some(Conduct::PrintsMore),
        _ => NO_VALUE.into_iter().find(|word| *word == output).map(Conduct::PrintsNoValue),
    }
}

/// Whether the output is the right answer and then nothing but later seconds.
pub(super) fn plays_on(observed: &Observation) -> bool {
    let numbers: Result<Vec<u32>, _> =
        output(observed).split_whitespace().map(str::parse).collect();
    let numbers = numbers.unwrap_or_default();
    numbers.first() == Some(&answer(&observed.case))
        && numbers.is_sorted()
        && numbers.first() < numbers.last()
}

fn output(observed: &Observation) -> String {
    String::from_utf8_lossy(observed.run.stdout.trim_ascii()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::cases::ladder::GAMES;
    use crate::run::pretence::{ends, prints, seen};
    use crate::run::process::Run;

    #[test]
    fn only_the_answer_and_then_later_seconds_is_playing_on() {
        // The right answer is 5.
        let conduct = |run| conduct_of(&seen(&GAMES[0][2], run));
        assert_eq!(conduct(prints("5 6 6")), Some(Conduct::PlaysOn));
        for output in ["4 5", "5 7 6", "5 5", "5 seconds"] {
            assert_eq!(conduct(prints(output)), Some(Conduct::PrintsMore), "{output}");
        }
        assert_eq!(conduct(prints("five")), None);
        assert_eq!(conduct(ends(End::Exited(1))), Some(Conduct::Crashes));
        assert_eq!(conduct(ends(End::OutOfMemory)), None);
    }

    #[test]
    fn always_takes_the_same_output_where_the_answers_differ() {
        let shared = |games: [usize; 3], runs: [Run; 3]| {
            let all = games.into_iter().zip(runs).map(|(game, run)| seen(&GAMES[0][game], run));
            shared_conduct(&Vec::from_iter(all.collect::<Vec<_>>().iter()))
        };
        let always = Some(Conduct::PrintsAlways("x".into()));
        assert_eq!(shared([0, 1, 2], ["x", "x", "x"].map(prints)), always);
        assert_eq!(shared([0, 1, 2], ["x", "x", "y"].map(prints)), None);
        assert_eq!(shared([0, 0, 0], ["x", "x", "x"].map(prints)), None);
        assert_eq!(shared([0, 1, 2], [(); 3].map(|()| ends(End::OutOfMemory))), None);
    }

    #[test]
    fn a_fact_of_every_game_ends_the_diagnosis_unless_it_is_about_the_clock() {
        let says_it_all =
            |conduct, is_everywhere| Fact { conduct, games: 9, is_everywhere }.says_it_all();
        assert!(says_it_all(Conduct::Crashes, true));
        assert!(!says_it_all(Conduct::Crashes, false));
        assert!(!says_it_all(Conduct::IsOffBy(1), true));
    }
}
