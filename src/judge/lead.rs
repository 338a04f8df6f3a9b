//! Which failure a learner sees first: the smallest one, unless it shows another fault than the
//! first failing step does.

use super::climb::Climb;
use super::explain::Explanation;
use super::facts::{Conduct, Fact, conduct_of};
use crate::oracle::cases::ladder::{STEPS, step_of};
use crate::oracle::diagnose::{Diagnosis, could_give, first_on_the_ladder, shown_by};
use crate::oracle::game::engine::answer;
use crate::oracle::game::replay::Replay;
use crate::run::observation::Observation;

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::cases::ladder::GAMES;
    use crate::oracle::diagnose::pattern::Pattern;
    use crate::oracle::game::case::Case;
    use crate::oracle::game::misreading::{Misreading, Rules};
    use crate::oracle::phrase::Phrase;
    use crate::run::pretence::{ends, prints, seen};
    use crate::run::process::{End, Run};

    /// A climb that is right but for the games of `step`.
    fn failing(step: usize, program: impl Fn(&Case) -> Run) -> Climb {
        let run =
            |game| if GAMES[step].contains(game) { program(game) } else { prints(answer(game)) };
        let steps =
            GAMES.iter().map(|games| games.iter().map(|game| seen(game, run(game))).collect());
        Climb { steps: steps.collect() }
    }

    fn smallest_leads(climb: &Climb, smallest: Observation, conduct: Option<Conduct>) -> bool {
        let fact = conduct.map(|conduct| Fact { conduct, games: 3, is_everywhere: false });
        let explanation = &mut Explanation::Diagnosed(Diagnosis::Unknown);
        lead(climb, &smallest, fact.as_ref(), explanation).is_none()
    }

    #[test]
    fn with_no_fact_the_smallest_leads_unless_it_needs_a_later_rule() {
        let climb = failing(3, |_| prints(0));
        let leads = |step: usize| smallest_leads(&climb, seen(&GAMES[step][0], prints(0)), None);
        assert_eq!([2, 3, 4].map(leads), [true, true, false]);
    }

    #[test]
    fn with_a_fact_the_smallest_leads_if_it_shows_that_fact() {
        let crash = |status, error: &str| Run { stderr: error.into(), ..ends(End::Exited(status)) };
        let long = |game: &Case| prints(answer(game) + 1);
        let game = &GAMES[4][0];
        for (climb, conduct, alike, unlike) in [
            (
                failing(3, |_| prints(77)),
                Conduct::PrintsAlways("77".into()),
                prints(77),
                vec![prints(78)],
            ),
            (failing(3, long), Conduct::IsOffBy(1), long(game), vec![prints(0)]),
            (
                failing(3, |_| crash(1, "line 3\nKeyError")),
                Conduct::Crashes,
                crash(1, "line 9\nKeyError"),
                vec![crash(1, "IndexError"), crash(2, "KeyError")],
            ),
        ] {
            let leads = |run| smallest_leads(&climb, seen(game, run), Some(conduct.clone()));
            assert!(leads(alike) && !unlike.into_iter().any(leads), "{conduct:?}");
        }
    }

    #[test]
    fn a_pattern_gives_way_to_a_whole_failing_step_but_for_the_last() {
        let keeps_it = |climb: Climb| {
            let pattern =
                Pattern { condition: Phrase::verbatim(""), failures: 4, passes_without: 30 };
            let mut explanation = Explanation::Diagnosed(Diagnosis::Pattern(pattern));
            lead(&climb, &seen(&GAMES[0][0], prints(0)), None, &mut explanation);
            matches!(explanation, Explanation::Diagnosed(Diagnosis::Pattern(_)))
        };
        assert!(!keeps_it(failing(3, |_| prints(0))));
        assert!(keeps_it(failing(3, |game| prints(answer(game) + u32::from(game.side() == 5)))));
        assert!(keeps_it(failing(STEPS.len() - 1, |_| prints(0))));
    }

    #[test]
    fn beside_other_faults_the_smallest_leads_only_if_the_misreading_gives_its_answer() {
        let rules = Rules::from(Misreading::FirstTurnOnly);
        let misread = |game: &Case| prints(Replay::new(game, rules).outcome.second);
        let climb = failing(3, misread);
        let leads = |game, run| {
            let diagnosis = Diagnosis::Misread { rules, shown: rules, is_whole: false };
            lead(&climb, &seen(game, run), None, &mut Explanation::Diagnosed(diagnosis)).is_none()
        };
        let (shows_it, hides_it) = (&climb.first_failure().unwrap().1.case, &GAMES[0][0]);
        assert!(leads(shows_it, misread(shows_it)));
        assert!(!leads(shows_it, prints(77)));
        assert!(!leads(hides_it, misread(hides_it)));
    }
}
