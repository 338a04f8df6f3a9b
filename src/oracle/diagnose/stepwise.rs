//! Names misreadings one step of the ladder at a time, where no few of them explain a whole program.
//!
//! Each is judged on games that need no later rule, so the program's other faults cannot hide it.

use std::sync::LazyLock;

use super::misread::PROBES;
use super::reply::{Prediction, Reply, ReplyCache};
use crate::oracle::cases::enumerate::games_of_size;
use crate::oracle::cases::ladder::{GAMES, HIDE_THE_NEXT_STEP, STEPS, step_of};
use crate::oracle::game::case::{Case, Rotation, Turn};
use crate::oracle::game::engine::answer;
use crate::oracle::game::misreading::{Misreading, Rules};

/// How many games beyond the ladder's a misreading must predict, if there are as many.
const FURTHER_GAMES: usize = 12;
/// How many wrong answers must be put down to it.
const FEWEST_SIGNS: usize = 3;

/// One in this many harder games may be right in spite of it.
const MOST_CANCELLED: usize = 3;

/// Games with the step of each. Every game also comes with a last turn that is never reached.
static POOL: LazyLock<Vec<(Case, usize)>> = LazyLock::new(|| {
    const LARGEST_SMALL_GAME: usize = 13;
    let mut pool = Vec::new();
    let small = (0..=LARGEST_SMALL_GAME).flat_map(games_of_size);
    for case in PROBES.iter().cloned().chain(small) {
        let unreached = Turn::new(answer(&case).max(case.last_turn_second()) + 2, Rotation::Right);
        let turns = [case.turns(), &[unreached]].concat();
        pool.extend(Case::new(case.side(), case.apples().to_vec(), turns));
        pool.push(case);
    }
    let placed = |case| {
        let step = step_of(&case);
        (case, step)
    };
    pool.into_iter().map(placed).collect()
});

/// Up to `count` games that are wanted, given with their steps, from all over the pool.
fn from_pool(count: usize, is_wanted: impl Fn(&Case, usize) -> bool) -> Vec<Case> {
    let wanted: Vec<_> = POOL.iter().filter(|(case, step)| is_wanted(case, *step)).collect();
    let stride = (wanted.len() / count).max(1);
    wanted.into_iter().step_by(stride).take(count).map(|(case, _)| case.clone()).collect()
}

/// The misreadings that explain the failing steps, from the first up to one that none explains.
pub(super) fn explain<E>(replies: &mut ReplyCache<'_, E>) -> Result<Rules, E> {
    let mut known = Rules::RIGHT;
    for step in 0..STEPS.len() {
        if fits(replies, &GAMES[step], known, Rules::RIGHT)? {
            continue;
        }
        // On the first step, any slip of the wall or the clock looks like one of its misreadings.
        if step == 0 {
            break;
        }
        let mut confirmed = Vec::new();
        for &misreading in STEPS[step].misreadings {
            if is_confirmed(replies, step, known, misreading)? {
                confirmed.push(misreading);
            }
        }
        match confirmed[..] {
            [only] => known = known.with(only),
            _ => break,
        }
    }
    Ok(known)
}

fn is_confirmed<E>(
    replies: &mut ReplyCache<'_, E>,
    step: usize,
    known: Rules,
    suspect: Misreading,
) -> Result<bool, E> {
    let rules = known.with(suspect);
    let shows = |case: &Case| Prediction::new(case, rules).excludes(&Prediction::new(case, known));
    if !fits(replies, &GAMES[step], rules, suspect.into())? {
        return Ok(false);
    }
    if HIDE_THE_NEXT_STEP.contains(&suspect) {
        let answered = without_crashes(replies, &GAMES[step + 1])?;
        if !fits(replies, &answered, rules, rules)? {
            return Ok(false);
        }
    }
    let further = from_pool(FURTHER_GAMES, |case, needs| needs <= step && shows(case));
    let untouched = from_pool(2 * FURTHER_GAMES, |case, needs| needs <= step && !shows(case));
    for games in [&further, &untouched] {
        if !fits(replies, games, rules, suspect.into())? {
            return Ok(false);
        }
    }

    // In harder games, other faults may cancel it now and then, but not often.
    let harder = from_pool(3 * FURTHER_GAMES, |case, needs| needs > step && shows(case));
    let mut without_it = 0;
    for case in &harder {
        without_it += usize::from(replies.ask(case)?.is_right(case));
    }
    if without_it * MOST_CANCELLED > harder.len() {
        return Ok(false);
    }
    // A program that had it could not pass a later step on which it shows again and again.
    for games in &GAMES[step + 1..] {
        let is_telling = games.iter().filter(|game| shows(game)).count() >= 2;
        if is_telling && fits(replies, games, known, known)? {
            return Ok(false);
        }
    }

    let mut signs = 0;
    for case in without_crashes(replies, &[&GAMES[step][..], &further].concat())? {
        signs += usize::from(!Prediction::new(&case, known).allows(replies.ask(&case)?));
    }
    Ok(signs >= FEWEST_SIGNS)
}

/// A crash fits too much to speak for or against a misreading.
fn without_crashes<E>(replies: &mut ReplyCache<'_, E>, games: &[Case]) -> Result<Vec<Case>, E> {
    let mut answered = Vec::new();
    for game in games {
        if replies.ask(game)? != Reply::Broken {
            answered.push(game.clone());
        }
    }
    Ok(answered)
}

/// Whether each reply is open to `rules` or to `alone`. One fault may keep another from acting, as
/// an apple that stays does a tail that leaves first.
fn fits<E>(
    replies: &mut ReplyCache<'_, E>,
    games: &[Case],
    rules: Rules,
    alone: Rules,
) -> Result<bool, E> {
    for game in games {
        let reply = replies.ask(game)?;
        if !Prediction::new(game, rules).allows(reply)
            && !Prediction::new(game, alone).allows(reply)
        {
            return Ok(false);
        }
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;
    use std::convert::Infallible;

    use super::*;
    use crate::oracle::game::replay::Replay;

    fn named(program: impl Fn(&Case) -> Reply) -> Vec<Misreading> {
        let run = &mut |case: &Case| Ok::<_, Infallible>(program(case));
        let Ok(rules) = explain(&mut ReplyCache { known: HashMap::new(), run });
        rules.misreadings().collect()
    }

    #[test]
    fn a_misreading_is_named_though_every_later_step_crashes() {
        for (step, listed) in STEPS.iter().enumerate().skip(1) {
            for &misreading in listed.misreadings {
                let draft = |case: &Case| match step_of(case) {
                    needs if needs > step => Reply::Broken,
                    _ => Reply::Number(Replay::new(case, misreading.into()).outcome.second),
                };
                assert_eq!(named(draft), [misreading]);
            }
        }
    }

    #[test]
    fn a_program_that_answers_to_a_left_turn_is_not_said_never_to_turn() {
        let deaf_to_right_turns = |case: &Case| {
            let turns_left = case.turns()[0].rotation == Rotation::Left;
            let rules = if turns_left { Rules::RIGHT } else { Misreading::NeverTurns.into() };
            Reply::Number(Replay::new(case, rules).outcome.second)
        };
        assert_eq!(named(deaf_to_right_turns), []);
    }

    #[test]
    fn a_program_that_turns_left_for_both_letters_has_not_swapped_them() {
        let always_left = |case: &Case| {
            let turns = case.turns().iter().map(|turn| Turn::new(turn.second, Rotation::Left));
            let case = Case::new(case.side(), case.apples().to_vec(), turns.collect()).unwrap();
            Reply::Number(answer(&case))
        };
        assert_eq!(named(always_left), []);
    }
}
