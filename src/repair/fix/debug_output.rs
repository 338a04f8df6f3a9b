//! Takes debug prints and prompts out of a program. They hide all else, so they go first.

use super::patch::Patch;
use super::workbench::Workbench;
use crate::error::Result;
use crate::oracle::finding::Finding;
use crate::oracle::finding::cause::Cause;
use crate::oracle::finding::program::{Played, Reply};
use crate::oracle::finding::symptom::is_one_value;
use crate::repair::edits::{Idea, candidates};
use crate::run::observation::Observation;

/// How well a program that prints one value at most does on some games. Better is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    right: usize,
    answered: usize,
}

/// The edit that leaves only the answer, if the report speaks of other output and there is one.
pub(super) fn silence(workbench: &Workbench<'_>, finding: &Finding) -> Result<Option<Patch>> {
    if !finding.causes.iter().any(|cause| matches!(cause.fault(), Cause::ExtraOutput(_))) {
        return Ok(None);
    }
    let ends = |played: &&Played| !played.verdict.is_limit();
    let one_of_each_step = finding.steps.0.iter().filter_map(|step| step.games.first());
    let games = Vec::from_iter(one_of_each_step.chain([&finding.counterexample]).filter(ends));

    let base = &workbench.first;
    let mut silences = candidates(base.syntax(), base.language)?;
    silences.retain(|candidate| candidate.idea == Idea::Silence);
    let (mut batches, mut best) = (workbench.batches(base, &silences), None);
    while let Some(mut batch) = batches.next()? {
        for (number, &candidate) in batch.candidates.iter().enumerate() {
            let launch = batch.runnable.launch(Some((number, candidate)));
            let mut runs = Vec::new();
            for game in &games {
                runs.push(batch.runnable.run(&mut batch.workers[0], &launch, &game.case)?);
            }
            let merit = merit(&runs);
            if merit > best.map(|(merit, _)| merit) {
                best = merit.map(|merit| (merit, candidate));
            }
        }
    }
    Ok(best.map(|(_, candidate)| workbench.edited(&Patch::default(), candidate, false)))
}

/// `None` if a run broke a limit, or printed more than one value.
fn merit(runs: &[Option<Observation>]) -> Option<Merit> {
    let mut merit = Merit { right: 0, answered: 0 };
    for observed in runs {
        let observed = observed.as_ref()?;
        if !is_one_value(String::from_utf8_lossy(&observed.run.stdout).trim()) {
            return None;
        }
        merit.right += usize::from(observed.passed());
        merit.answered += usize::from(matches!(observed.reply, Reply::Number(_)));
    }
    Some(merit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::pretence::{prints, seen};

    #[test]
    fn the_best_silence_is_quiet_everywhere_and_keeps_the_answer() {
        let case = "5/0/1/9 D".parse().unwrap();
        let merit = |outputs: [&str; 2]| merit(&outputs.map(|it| Some(seen(&case, prints(it)))));
        assert_eq!(merit(["5", "at 1 2\n5"]), None);
        assert!(merit(["5", "6"]) > merit(["6", "6"]) && merit(["6", "6"]) > merit(["", ""]));
    }
}
