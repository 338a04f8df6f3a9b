//! Names the misreadings that explain a program's replies, or none.
//!
//! A wrong name is worse than none. So an explanation must fit every reply, on
//! the curated cases and on cases chosen to tell it from each rival.

use std::sync::LazyLock;

use super::reply::{Prediction, Reply, ReplyCache};
use crate::oracle::cases::curated;
use crate::oracle::cases::families::Bounds;
use crate::oracle::cases::ladder::is_modest;
use crate::oracle::cases::mix::{aims_at_situation, from_mix};
use crate::oracle::game::case::Case;
use crate::oracle::game::misreading::{Misreading, Rules};

const MOST_MISREADINGS: usize = 3;

// How many cases must tell an explanation from a rival. A close rival is one that explains the
// counterexample too: the cases that refute it are where an unknown look-alike fault shows.
const AGAINST_RIGHT_RULES: usize = 10;
const AGAINST_A_CLOSE_RIVAL: usize = 20;
const AGAINST_A_RIVAL: usize = 3;

pub(super) static PROBES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    const SEED: u64 = 3190;
    let tiny = Bounds { side: 2..=4, apples: 0..=9, turns: 1..=24 };
    let roomy = Bounds { side: 2..=12, apples: 0..=24, turns: 1..=16 };
    // Seven is prime to the periods of the mix, so both kinds of board get every ending.
    let bounds = [&roomy, &roomy, &roomy, &tiny, &tiny, &tiny, &tiny].into_iter().cycle();
    // Without apples, a game can outlast a clock and show no other misreading.
    let bare = Bounds { side: 4..=6, apples: 0..=0, turns: 16..=40 };
    let quick = (0..600)
        .zip(bounds)
        .chain((0..200).map(|index| (index, &bare)))
        .filter(|&(index, _)| !aims_at_situation(index));
    quick.filter_map(|(index, bounds)| from_mix(bounds, SEED, index)).collect()
});

/// The fewest misreadings that explain the replies, if no others of that number do.
pub(super) fn explain<E>(
    replies: &mut ReplyCache<'_, E>,
    counterexample: &Case,
) -> Result<Option<Rules>, E> {
    let earlier = replies.known.iter().filter(|(case, _)| is_modest(case));
    let earlier = earlier.map(|(case, &reply)| (case.clone(), reply)).collect();
    let mut trial = Trial { replies, cases: Vec::new(), earlier };
    trial.ask(counterexample)?;

    let singles = extended(&[Rules::RIGHT]);
    let mut candidates = vec![Rules::RIGHT];
    for _ in 0..MOST_MISREADINGS {
        candidates = extended(&candidates);
        let mut survivors = Vec::new();
        for &rules in &candidates {
            if trial.fits(rules) && trial.survives(rules, &singles)? {
                survivors.push(rules);
            }
        }
        for &rules in &survivors {
            trial.survives(rules, &survivors)?;
        }
        survivors.retain(|&rules| trial.fits(rules));
        match survivors[..] {
            [] => {}
            [only] => return Ok(Some(only)),
            _ => break,
        }
    }
    Ok(None)
}

/// Each of `sets` with one later misreading, so that no set is made twice.
fn extended(sets: &[Rules]) -> Vec<Rules> {
    let later = |rules: Rules| {
        let last = rules.misreadings().last();
        Misreading::ALL
            .iter()
            .filter(move |&&more| Some(more) > last)
            .map(move |&more| rules.with(more))
    };
    sets.iter().copied().flat_map(later).collect()
}

struct Trial<'a, 'r, E> {
    replies: &'a mut ReplyCache<'r, E>,
    /// The counterexample, then the cases asked for in this trial.
    cases: Vec<(Case, Reply)>,
    /// Replies from shrinking. They must fit, but are too alike to count towards a quota.
    earlier: Vec<(Case, Reply)>,
}

impl<E> Trial<'_, '_, E> {
    fn ask(&mut self, case: &Case) -> Result<Reply, E> {
        let reply = self.replies.ask(case)?;
        if !self.has_asked(case) {
            self.cases.push((case.clone(), reply));
        }
        Ok(reply)
    }

    fn has_asked(&self, case: &Case) -> bool {
        self.cases.iter().any(|(asked, _)| asked == case)
    }

    fn fits(&self, rules: Rules) -> bool {
        self.cases
            .iter()
            .chain(&self.earlier)
            .all(|(case, reply)| Prediction::new(case, rules).allows(*reply))
    }

    fn survives(&mut self, rules: Rules, rivals: &[Rules]) -> Result<bool, E> {
        for case in curated::short_list().into_iter().filter(|case| is_modest(case)) {
            if !Prediction::new(case, rules).allows(self.ask(case)?) {
                return Ok(false);
            }
        }
        // The same explanation with one more misreading is a rival too.
        let extended = Misreading::ALL.iter().map(|&more| (rules.with(more), 1));
        let (counterexample, reply) = &self.cases[0];
        let is_close = |rival| Prediction::new(counterexample, rival).allows(*reply);
        let quota = |rival| if is_close(rival) { AGAINST_A_CLOSE_RIVAL } else { AGAINST_A_RIVAL };
        let is_several = rules.misreadings().count() > 2;
        let parts = rules
            .misreadings()
            .filter(|_| is_several)
            .map(|one| (rules.without(one), AGAINST_A_CLOSE_RIVAL));
        let quotas = rivals.iter().map(|&rival| (rival, quota(rival))).chain(extended).chain(parts);
        let quotas: Vec<_> = quotas.filter(|&(rival, _)| rival != rules).collect();
        for (rival, quota) in [(Rules::RIGHT, AGAINST_RIGHT_RULES)].into_iter().chain(quotas) {
            let separates =
                |case: &Case| Prediction::new(case, rules).excludes(&Prediction::new(case, rival));
            let mut count = self.cases.iter().filter(|(case, _)| separates(case)).count();
            for probe in PROBES.iter() {
                if count >= quota {
                    break;
                }
                if !self.has_asked(probe) && separates(probe) {
                    count += 1;
                    if !Prediction::new(probe, rules).allows(self.ask(probe)?) {
                        return Ok(false);
                    }
                }
            }
            // Each part of the explanation must be seen to act.
            let is_part = rival.misreadings().all(|misreading| rules.has(misreading));
            if is_part && count < AGAINST_A_RIVAL {
                return Ok(false);
            }
        }
        // Crashes alone fit too much.
        let is_telling = |(case, reply): &&(Case, Reply)| {
            *reply != Reply::Broken && !Prediction::new(case, Rules::RIGHT).allows(*reply)
        };
        Ok(self.cases.iter().filter(is_telling).count() >= AGAINST_A_RIVAL)
    }
}
