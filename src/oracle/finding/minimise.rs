//! From a failure to the smallest one like it, played again to be sure.

use super::program::{Certainty, Phase, Played, Program};
use crate::oracle::shrink::{Shrinker, Stop, Trial};
use crate::oracle::verdict::Verdict;

/// How often a counterexample is played again, time allowing, to see whether it varies.
const REPEATS: usize = 9;

/// What is known of the games that are smaller than a counterexample.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Smallness {
    /// Every game of a lower size than this was played, and passed.
    pub searched_below: usize,
    pub was_stopped_early: bool,
}

pub(super) struct Minimal {
    pub counterexample: Played,
    pub smallness: Smallness,
    /// Whether it failed in the same way each time that it was played.
    pub is_steady: bool,
}

/// `start` fails. The result is one for which `is_alike` holds.
pub(super) fn minimise(
    program: &mut dyn Program,
    start: &Played,
    is_alike: &dyn Fn(&Played) -> bool,
) -> Minimal {
    let (shrunk, smallness) = shrink(program, start, is_alike);
    let repeated = repeat(program, &shrunk);
    // A timeout that does not come again was only a run that had too little time.
    let is_steady = !matches!(repeated, Ok(None)) || shrunk.verdict == Verdict::TimeLimit;
    if let Ok(Some(counterexample)) = repeated {
        return Minimal { counterexample, smallness, is_steady };
    }
    let counterexample =
        if shrunk.certainty == Certainty::Certain { shrunk } else { start.clone() };
    Minimal { counterexample, smallness: Smallness { searched_below: 0, ..smallness }, is_steady }
}

fn shrink(
    program: &mut dyn Program,
    start: &Played,
    is_alike: &dyn Fn(&Played) -> bool,
) -> (Played, Smallness) {
    program.begin(Phase::Shrinking);
    let mut smallest = start.clone();
    let mut shrinker = Shrinker::new(&start.case, program.shrinking_budget());
    let ended = shrinker.run(|case| {
        if !program.bounds().hold(case) {
            // A game outside the bounds is not played, so it must not count as a smaller game that
            // passed.
            return Ok(Trial::FailsOtherwise);
        }
        let played = program.play(case)?;
        Ok::<_, Stop>(if played.passed() {
            Trial::Passes
        } else if is_alike(&played) {
            smallest = played;
            Trial::FailsAlike
        } else {
            Trial::FailsOtherwise
        })
    });
    let searched_below = shrinker.searched_below();
    (smallest, Smallness { searched_below, was_stopped_early: ended.is_err() })
}

/// The run to show, if the game fails just as it did each time that it is played again.
fn repeat(program: &mut dyn Program, shrunk: &Played) -> Result<Option<Played>, Stop> {
    program.begin(Phase::Repeating);
    let is_the_same = |again: &Played| again.fails_like(shrunk) && again.reply == shrunk.reply;
    let confirmed = program.confirm(shrunk)?;
    if !confirmed.failed() || !is_the_same(&confirmed) {
        return Ok(None);
    }
    // Each run that breaks a limit takes long.
    if !confirmed.was_stopped {
        for _ in 0..REPEATS {
            match program.play(&shrunk.case) {
                Ok(again) if again.certainty == Certainty::CutShort => break,
                Ok(again) if !is_the_same(&again) => return Ok(None),
                Ok(_) => {}
                Err(Stop) => break,
            }
        }
    }
    Ok(Some(confirmed))
}
