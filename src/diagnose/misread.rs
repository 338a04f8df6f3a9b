//! Names the misreadings that explain a program's replies, or none.
//!
//! A wrong name is worse than none. So an explanation must fit every reply, on
//! the curated cases and on cases chosen to tell it from each rival.

use std::sync::LazyLock;

use super::reply::{Prediction, Reply};
use super::{Witness, is_modest};
use crate::case::Case;
use crate::generate::{Bounds, from_mix};
use crate::misreading::{Misreading, Rules};

// How many cases must tell an explanation from a rival. A close rival is one that explains the
// counterexample too: the cases that refute it are where an unknown look-alike fault shows.
const AGAINST_RIGHT_RULES: usize = 10;
const AGAINST_A_CLOSE_RIVAL: usize = 20;
const AGAINST_A_RIVAL: usize = 3;

static PROBES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    const SEED: u64 = 3190;
    let within =
        |side, apples, turns| Bounds { side: 2..=side, apples: 0..=apples, turns: 1..=turns };
    let bounds = [within(4, 9, 24), within(12, 24, 16)];
    // Every third index aims at an ending and the next but one at nothing, so these come quickly.
    let indices = (0..600).filter(|index| index % 3 != 1);
    indices.filter_map(|index| from_mix(&bounds[usize::from(index % 7 < 3)], SEED, index)).collect()
});

/// The outer `None` means that the witness stopped answering.
pub(super) fn explain(
    witness: &mut Witness<'_>,
    counterexample: &Case,
    curated: &[&Case],
) -> Option<Option<Rules>> {
    let singles: Vec<Rules> = Misreading::ALL.iter().map(|&misreading| misreading.into()).collect();
    let pairs = (0..singles.len()).flat_map(|later| {
        singles[..later].iter().map(move |rules| rules.with(Misreading::ALL[later]))
    });
    let earlier = witness.replies.iter().filter(|(case, _)| is_modest(case));
    let earlier = earlier.map(|(case, &reply)| (case.clone(), reply)).collect();
    let mut trial = Trial { witness, cases: Vec::new(), earlier };
    trial.ask(counterexample)?;

    for candidates in [singles.clone(), pairs.collect()] {
        let mut survivors = Vec::new();
        for rules in candidates {
            if trial.fits(rules) && trial.survives(rules, &singles, curated)? {
                survivors.push(rules);
            }
        }
        for &rules in &survivors {
            trial.survives(rules, &survivors, &[])?;
        }
        survivors.retain(|&rules| trial.fits(rules));
        if let [only] = survivors[..] {
            return Some(Some(only));
        } else if !survivors.is_empty() {
            break;
        }
    }
    Some(None)
}

struct Trial<'a, 'w> {
    witness: &'a mut Witness<'w>,
    /// The counterexample, then the cases asked for in this trial.
    cases: Vec<(Case, Reply)>,
    /// Replies from shrinking. They must fit, but are too alike to count towards a quota.
    earlier: Vec<(Case, Reply)>,
}

impl Trial<'_, '_> {
    fn ask(&mut self, case: &Case) -> Option<Reply> {
        let reply = self.witness.ask(case)?;
        if !self.has_asked(case) {
            self.cases.push((case.clone(), reply));
        }
        Some(reply)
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

    fn survives(&mut self, rules: Rules, rivals: &[Rules], curated: &[&Case]) -> Option<bool> {
        for case in curated.iter().filter(|case| is_modest(case)) {
            if !Prediction::new(case, rules).allows(self.ask(case)?) {
                return Some(false);
            }
        }
        // The same explanation with one more misreading is a rival too.
        let extended = Misreading::ALL.iter().map(|&more| (rules.with(more), 1));
        let (counterexample, reply) = &self.cases[0];
        let is_close = |rival| Prediction::new(counterexample, rival).allows(*reply);
        let quota = |rival| if is_close(rival) { AGAINST_A_CLOSE_RIVAL } else { AGAINST_A_RIVAL };
        let quotas = rivals.iter().map(|&rival| (rival, quota(rival))).chain(extended);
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
                        return Some(false);
                    }
                }
            }
            // Each part of the explanation must be seen to act.
            let is_part = rival.misreadings().all(|misreading| rules.has(misreading));
            if is_part && count < AGAINST_A_RIVAL {
                return Some(false);
            }
        }
        // Crashes alone fit too much.
        let is_telling = |(case, reply): &&(Case, Reply)| {
            *reply != Reply::Broken && !Prediction::new(case, Rules::RIGHT).allows(*reply)
        };
        Some(self.cases.iter().filter(is_telling).count() >= AGAINST_A_RIVAL)
    }
}
