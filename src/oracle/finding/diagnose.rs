//! Names the misreadings that a program has, from its replies alone.
//!
//! The search goes up the ladder for as long as some set of misreadings explains the replies, and
//! keeps every smallest set that does. Those explanations are then tested on further games that need
//! no later rule. The new replies may refute them, so the two stages repeat until no game is left to
//! ask. A fault that no misreading describes hides only what lies above it.
//!
//! A wrong name is worse than none. A misreading is named only if each of the likeliest explanations
//! has it, and it has been seen to act.
//!
//! Besides that, the program must fail the misreading's own step, three wrong answers must need it,
//! and no later step may be played as if it were not there. A miscounted second looks like a
//! misplaced wall, so it must also be seen in three kinds of ending.

use std::collections::HashSet;

use super::prediction::Prediction;
use super::probes::{Probe, probes};
use super::program::{Phase, Played, Program, Reply};
use super::steps::{Step, Steps};
use crate::oracle::cases::ladder::STEPS;
use crate::oracle::game::case::Case;
use crate::oracle::game::misreading::{Misreading, Rules};
use crate::oracle::game::outcome::Cause as Ending;
use crate::oracle::game::replay::Replay;
use crate::oracle::shrink::Stop;

const MOST_MISREADINGS: usize = 4;
/// Below the step with several turns, a program that knows one of the two letters looks like one that
/// swaps them, and one that loses a turn looks like one that never turns.
const LOWEST_TELLING_STEP: usize = 3;

// How many games are picked to test an explanation.
const GAMES_THAT_SHOW_IT: usize = 20;
const GAMES_THAT_DO_NOT: usize = 16;

/// How many wrong answers must be put down to a misreading.
const FEWEST_SIGNS: usize = 3;
/// In how many kinds of ending a miscounted second must be seen.
const FEWEST_ENDINGS: usize = 3;

pub(super) fn diagnose(program: &mut dyn Program, steps: &Steps) -> Result<Rules, Stop> {
    program.begin(Phase::Diagnosing);
    let mut evidence = Evidence::new(steps);
    while let Some(explained) = evidence.explain() {
        if evidence.bears_out(&explained, program)? {
            return Ok(evidence.surely_misread(&explained));
        }
    }
    Ok(Rules::RIGHT)
}

/// The smallest sets of misreadings that explain every reply up to a step. There is at least one.
struct Explained {
    step: usize,
    explanations: Vec<Rules>,
}

/// All that a program has replied.
struct Evidence<'a> {
    steps: &'a Steps,
    /// For each step, the replies to games that need its rule and no later one. The last step is
    /// left out, so that a second fault at a limit hides nothing.
    replies: Vec<Vec<(Case, Reply)>>,
    /// Every game that has been played.
    asked: HashSet<Case>,
}

impl<'a> Evidence<'a> {
    fn new(steps: &'a Steps) -> Self {
        let replies_in = |step: &Step| {
            let games = if is_broken(step) { &[][..] } else { &step.games };
            Vec::from_iter(games.iter().map(|game| (game.case.clone(), game.reply)))
        };
        let replies = steps.0.iter().take(STEPS.len() - 1).map(replies_in).collect();
        Self { steps, replies, asked: steps.games().map(|game| game.case.clone()).collect() }
    }

    /// The latest step first, since that is where an explanation most often fails.
    fn replies_up_to(&self, step: usize) -> impl Iterator<Item = &(Case, Reply)> {
        self.replies[..=step].iter().rev().flatten()
    }

    /// As far up the ladder as can be explained. `None` if that takes no misreading, or tells nothing.
    fn explain(&self) -> Option<Explained> {
        let mut best = Explained { step: 0, explanations: vec![Rules::RIGHT] };
        for step in 0..self.replies.len() {
            let explains = |&rules: &Rules| {
                self.replies_up_to(step).all(|(case, reply)| fits(rules, case, *reply))
                    && !self.is_belied_above(step, rules)
            };
            let mut explanations = Vec::new();
            for rules in &best.explanations {
                if explains(rules) {
                    explanations.push(*rules);
                } else {
                    explanations.extend(with_one_or_two_more(*rules).into_iter().filter(explains));
                }
            }
            if explanations.is_empty() {
                break;
            }
            best = Explained { step, explanations: smallest_of(explanations) };
        }
        (best.step >= LOWEST_TELLING_STEP && best.explanations != [Rules::RIGHT]).then_some(best)
    }

    /// Whether a later step is mostly played as if one or all of `rules` were not there, though they
    /// should show.
    fn is_belied_above(&self, step: usize, rules: Rules) -> bool {
        let belies = |later: &Step, without_it: Rules| {
            let shows_it = |game: &&Played| tells_apart(&game.case, rules, without_it);
            let lacks_it = |game: &&Played| {
                let answer = Prediction::new(&game.case, without_it).only_answer();
                answer.map(Reply::Number) == Some(game.reply)
            };
            let lacking = later.games.iter().filter(lacks_it).filter(shows_it).count();
            lacking >= 2 && 2 * lacking > later.games.iter().filter(shows_it).count()
        };
        let mut later_steps = self.steps.0[step + 1..self.replies.len()].iter();
        let fewer = || rules.misreadings().map(|one| rules.without(one)).chain([Rules::RIGHT]);
        later_steps.any(|later| fewer().any(|without_it| belies(later, without_it)))
    }

    /// Plays further games, up to the first whose reply refutes one of the explanations.
    fn bears_out(
        &mut self,
        explained: &Explained,
        program: &mut dyn Program,
    ) -> Result<bool, Stop> {
        let Explained { step, explanations } = explained;
        for &rules in explanations {
            for probe in self.probes_for(rules, *step) {
                if !self.asked.insert(probe.case.clone()) {
                    continue;
                }
                let reply = program.play(&probe.case)?.reply;
                // These games are larger than the ladder's, so a crash may be a second fault.
                if reply == Reply::Broken {
                    continue;
                }
                let refutes = explanations.iter().any(|&any| !fits(any, &probe.case, reply));
                self.replies[probe.step].push((probe.case, reply));
                if refutes {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn probes_for(&self, rules: Rules, step: usize) -> Vec<Probe> {
        let is_open = Vec::from_iter(self.steps.0[..=step].iter().map(|step| !is_broken(step)));
        let pick = |count, other: Rules, is_told_apart: bool| {
            probes(count, |probe| {
                is_open.get(probe.step) == Some(&true)
                    && tells_apart(&probe.case, rules, other) == is_told_apart
            })
        };
        let mut picked = Vec::new();
        for one in rules.misreadings() {
            picked.extend(pick(GAMES_THAT_SHOW_IT, rules.without(one), true));
        }
        picked.extend(pick(GAMES_THAT_DO_NOT, Rules::RIGHT, false));
        picked
    }

    fn surely_misread(&self, Explained { step, explanations }: &Explained) -> Rules {
        // The fewest misreadings are the likeliest. But until the body is in play, a head start looks
        // just like a slip of the clock, which is far commoner.
        let oddness =
            |rules: &Rules| (rules.has(Misreading::HeadStart), rules.misreadings().count());
        let least = explanations.iter().map(oddness).min();
        let likely = Vec::from_iter(explanations.iter().filter(|it| Some(oddness(it)) == least));
        let is_in_all = |one| likely.iter().all(|rules| rules.has(one));
        let rules = *likely[0];
        if self.may_be_a_misplaced_wall(rules, *step) {
            return Rules::RIGHT;
        }
        rules.filter(|one| is_in_all(one) && self.has_shown(rules, one, *step))
    }

    /// A miscounted second looks like a misplaced wall until it has been seen in several kinds of
    /// ending. If the turns are mistimed too, that takes the left wall: elsewhere the two cancel out.
    fn may_be_a_misplaced_wall(&self, rules: Rules, step: usize) -> bool {
        let ending = |(case, _): &(Case, Reply)| Replay::new(case, rules).outcome.cause;
        let endings = HashSet::<_>::from_iter(self.replies_up_to(step).map(ending));
        let miscounts = STEPS[0].misreadings.iter().any(|&one| rules.has(one));
        let mistimes =
            rules.has(Misreading::TurnBeforeMove) || rules.has(Misreading::TurnOneSecondLate);
        miscounts
            && (endings.len() < FEWEST_ENDINGS || mistimes && !endings.contains(&Ending::LeftWall))
    }

    /// Whether the program has failed the step of `misreading`, and enough wrong answers need it beside
    /// the rest of `rules`.
    fn has_shown(&self, rules: Rules, misreading: Misreading, step: usize) -> bool {
        let is_a_sign = |(case, reply): &&(Case, Reply)| {
            *reply != Reply::Broken
                && !reply.is_right(case)
                && !fits(rules.without(misreading), case, *reply)
        };
        let fails_its_step = |own: usize| {
            STEPS[own].misreadings.contains(&misreading) && self.steps.0[own].failure().is_some()
        };
        (0..=step).any(fails_its_step)
            && self.replies_up_to(step).filter(is_a_sign).count() >= FEWEST_SIGNS
    }
}

fn fits(rules: Rules, case: &Case, reply: Reply) -> bool {
    Prediction::new(case, rules).allows(reply)
}

fn tells_apart(case: &Case, one: Rules, other: Rules) -> bool {
    Prediction::new(case, one).excludes(&Prediction::new(case, other))
}

/// Whether it crashes on every game of this step, or hangs. That speaks neither for nor against a
/// misreading, and more such games would do the same.
fn is_broken(step: &Step) -> bool {
    step.games.iter().all(|game| game.reply == Reply::Broken)
        || step.games.iter().any(|game| game.verdict.is_limit())
}

fn with_one_or_two_more(rules: Rules) -> Vec<Rules> {
    let mut sets = Vec::new();
    for (index, &one) in Misreading::ALL.iter().enumerate() {
        sets.extend(Misreading::ALL[index..].iter().map(|&other| rules.with(one).with(other)));
    }
    sets.retain(|set| set.misreadings().count() <= MOST_MISREADINGS);
    sets
}

/// Leaves out each set that holds another.
fn smallest_of(mut sets: Vec<Rules>) -> Vec<Rules> {
    sets.sort_by_key(|set| set.misreadings().count());
    let mut smallest: Vec<Rules> = Vec::new();
    for set in sets {
        if !smallest.iter().any(|kept| kept.misreadings().all(|one| set.has(one))) {
            smallest.push(set);
        }
    }
    smallest
}

/// Those of `rules` that act in a game to which a program gave `reply`. There are none if `rules` do
/// not explain that reply.
pub(super) fn shown_by(case: &Case, reply: Reply, rules: Rules) -> Rules {
    let allows = |rules| Prediction::new(case, rules).allows(reply);
    if !allows(rules) {
        return Rules::RIGHT;
    }
    let needed = rules.filter(|one| !allows(rules.without(one)));
    if needed != Rules::RIGHT {
        return needed;
    }
    // No misreading is needed, since more than one would give this answer alone. All such ones are
    // named.
    rules.filter(|one| allows(one.into()))
}
