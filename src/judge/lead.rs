//! Which failure a learner sees first: the smallest one, unless it shows another fault than the
//! first failing step does.

use super::climb::Climb;
use super::explain::Explanation;
use super::facts::{Conduct, Fact, conduct_of};
use crate::cases::ladder::{STEPS, step_of};
use crate::game::engine::answer;
use crate::game::replay::Replay;
use crate::run::observation::Observation;
use crate::search::diagnose::{Diagnosis, could_give, first_on_the_ladder, shown_by};

/// The step's own game, if it is to lead. `explanation` is then made to speak of that game.
pub(super) fn lead<'a>(
    climb: &'a Climb,
    smallest: &Observation,
    fact: Option<&Fact>,
    explanation: &mut Explanation,
) -> Option<&'a Observation> {
    let (step, game) = climb.first_failure()?;
    let Explanation::Diagnosed(diagnosis) = explanation else {
        return None;
    };
    // Where a whole step fails, its rule says more than whatever else the failures share.
    let fails_whole_step = climb.steps[step].iter().all(|observed| !observed.passed());
    if matches!(diagnosis, Diagnosis::Pattern(_)) && fails_whole_step && step + 1 < STEPS.len() {
        *diagnosis = Diagnosis::Unknown;
    }

    if let Diagnosis::Misread { rules, shown, is_whole } = diagnosis {
        let first = first_on_the_ladder(*rules)?;
        let changes_answer =
            Replay::new(&smallest.case, first.into()).outcome.second != answer(&smallest.case);
        let shows_it = if *is_whole {
            shown.has(first)
        } else {
            changes_answer && could_give(*shown, &smallest.case, smallest.reply)
        };
        if shows_it {
            return None;
        }
        *shown = shown_by(&game.case, game.reply, *rules);
        return Some(game);
    }

    let is_of_the_step = match fact {
        Some(fact) => does_as(smallest, game, &fact.conduct),
        None => step_of(&smallest.case) <= step,
    };
    (!is_of_the_step).then_some(game)
}

/// Whether `smallest` shows `conduct` just as the step's `game` does.
fn does_as(smallest: &Observation, game: &Observation, conduct: &Conduct) -> bool {
    match conduct {
        Conduct::PrintsAlways(_) => smallest.run.stdout == game.run.stdout,
        Conduct::Crashes => smallest.fails_like(game) && last_line(smallest) == last_line(game),
        _ => conduct_of(smallest).as_ref() == Some(conduct),
    }
}

fn last_line(observed: &Observation) -> Option<String> {
    observed.stderr().lines().last().map(str::to_owned)
}
