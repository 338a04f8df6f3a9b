//! The one ranking of edits: how unlikely each is, given what is known of the failure.
//!
//! It decides which edits are tried first, which are gone on from, and which may be advised
//! without a proof of the whole program.

use super::repair_tests::Miss;
use crate::oracle::cases::ladder::{STEPS, StepId};
use crate::oracle::game::misreading::Misreading;
use crate::repair::edits::{Candidate, Idea};

/// The greatest cost in each wave but the last.
const WAVE_COSTS: [usize; 3] = [2, 3, 4];
/// The greatest cost of an edit that a person is likely to need.
pub(super) const LIKELY: usize = 3;
/// How many in a wave may need a build of their own.
const MOST_ALONE: usize = 12;

/// What is known of the failure to mend.
#[derive(Clone, Debug, Default)]
pub(super) struct Evidence {
    /// The kinds of edit that it points to.
    pub ideas: Vec<Idea>,
    /// The code of the line that crashes. Its number would change with the edits above it.
    pub line: Option<String>,
}

impl Evidence {
    /// `step` is that of the game that is missed. Of the program's `misreadings`, those of that step
    /// say most, as they do in the report.
    pub fn new(step: usize, miss: Miss, misreadings: &[Misreading]) -> Self {
        let of_the_step = misreadings.iter().filter(|one| STEPS[step].misreadings.contains(one));
        let mut ideas = Vec::from_iter(of_the_step.flat_map(|&one| for_misreading(one)).copied());
        if ideas.is_empty() {
            ideas.extend(for_step(STEPS[step].id));
        }
        ideas.extend(for_miss(miss));
        Self { ideas, line: None }
    }

    /// `text` is the program that `candidate` edits.
    pub fn cost(&self, candidate: &Candidate, text: &str) -> usize {
        let mut cost = candidate.idea.cost();
        if self.ideas.contains(&candidate.idea) {
            // An added line may only make up for a slip, so edits that would undo one go before it.
            cost = cost.min(if candidate.idea.adds_a_line() { 2 } else { 1 });
        }
        if self.is_on_the_line(candidate, text) {
            cost = cost.saturating_sub(1);
        }
        cost
    }

    pub fn is_on_the_line(&self, candidate: &Candidate, text: &str) -> bool {
        self.line.as_deref() == Some(candidate.line(text))
    }

    /// The candidates in waves, from the likeliest. In a compiled language, few of those that need a
    /// build of their own are kept, and they wait unless the evidence points to them.
    pub fn waves(
        &self,
        mut candidates: Vec<Candidate>,
        text: &str,
        is_compiled: bool,
    ) -> Vec<Vec<Candidate>> {
        candidates.sort_by_cached_key(|candidate| (self.cost(candidate, text), candidate.idea));
        let mut waves = vec![Vec::new(); WAVE_COSTS.len() + 1];
        let mut alone = vec![0; waves.len()];
        for candidate in candidates {
            let cost = self.cost(&candidate, text);
            let mut wave = WAVE_COSTS.iter().filter(|&&most| cost > most).count();
            if is_compiled && !candidate.is_switchable() {
                wave += usize::from(!self.ideas.contains(&candidate.idea));
                let Some(with_room) = (wave..waves.len()).find(|&later| alone[later] < MOST_ALONE)
                else {
                    continue;
                };
                wave = with_room;
                alone[wave] += 1;
            }
            waves[wave].push(candidate);
        }
        waves.retain(|wave| !wave.is_empty());
        waves
    }
}

/// The edits that undo a misreading's likely cause.
fn for_misreading(misreading: Misreading) -> &'static [Idea] {
    use Misreading as M;
    match misreading {
        M::StartNotBody => &[Idea::StartCell],
        M::HeadStart | M::OneCellTooLong => &[Idea::NearConstant, Idea::Delete],
        M::TailLeavesFirst | M::TurnSkippedWhenEating => &[Idea::Reorder, Idea::Missing],
        M::TurnBeforeMove | M::TurnOneSecondLate => &[Idea::Reorder],
        M::LastSecondNotCounted | M::ExtraSecondCounted => &[Idea::NearConstant, Idea::Reorder],
        M::RowColumnSwapped | M::LeftRightSwapped => &[Idea::Order],
        M::StopsAtLastTurn | M::ClockCappedAtArea => &[Idea::Limit, Idea::Sentinel],
        M::ApplesShifted | M::LastTurnIgnored => &[Idea::Offset],
        M::TurnTimesRelative => &[Idea::Delete, Idea::Operator],
        M::NeverTurns => &[Idea::Wrap],
        M::BodyNeverHit => &[Idea::Offset, Idea::Missing],
        M::TailFreeAfterEating
        | M::EatenCellNotBody
        | M::AppleStays
        | M::StartStaysBody
        | M::TailNeverLeaves
        | M::FirstTurnOnly => &[Idea::Missing],
    }
}

/// The edits that agree with a step's advice.
fn for_step(step: StepId) -> &'static [Idea] {
    use StepId as S;
    match step {
        S::Wall | S::RightTurn => &[Idea::Reorder, Idea::Wrap],
        S::LeftTurn | S::RightCircles | S::LeftCircles => &[Idea::Wrap],
        S::SeveralTurns | S::FreeCells | S::AppleOnce => &[Idea::Missing],
        S::AfterLastTurn => &[Idea::Guard, Idea::Limit, Idea::Sentinel],
        S::Apples => &[Idea::Offset, Idea::Size],
        S::AppleCells => &[Idea::Offset],
        S::Body | S::EverySegment => &[Idea::StartCell, Idea::Missing],
        S::Length => &[Idea::Delete],
        S::Tail => &[Idea::Reorder],
        S::LongGames | S::Limits => &[Idea::Limit, Idea::Size],
    }
}

fn for_miss(miss: Miss) -> &'static [Idea] {
    match miss {
        Miss::BreaksALimit => &[Idea::Silence, Idea::Missing],
        Miss::Crashes => &[Idea::Guard, Idea::Size],
        Miss::PrintsNoAnswer => &[Idea::Silence, Idea::Answer],
        Miss::IsOff(_) => &[],
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use super::*;
    use crate::language::called;
    use crate::language::syntax::Syntax;
    use crate::repair::edits::candidates;

    const OFF: Miss = Miss::IsOff(Reverse(1));

    #[test]
    fn a_misreading_speaks_only_for_its_own_step() {
        let ideas = |step| Evidence::new(step, OFF, &[Misreading::HeadStart]).ideas;
        assert_eq!(ideas(0), [Idea::NearConstant, Idea::Delete]);
        assert_eq!(ideas(7), [Idea::Wrap]);
        assert!(Evidence::new(0, Miss::Crashes, &[]).ideas.contains(&Idea::Size));
    }

    #[test]
    fn the_crashing_line_goes_first_and_an_added_line_last_among_the_advised() {
        let code = "while a < b:\n    if c in d:\n        e = a > 1\n";
        let python = called("py").unwrap();
        let syntax = Syntax::parse(python.profile().grammar, code.to_owned());
        let evidence = Evidence { ideas: vec![Idea::Missing], line: Some("e = a > 1".into()) };
        let waves = evidence.waves(candidates(&syntax, python).unwrap(), code, false);
        assert!(waves[0][0].applied_to(code).contains("a >= 1"));
        let place_of = |idea| waves[0].iter().rposition(|it| it.idea == idea).unwrap();
        assert!(place_of(Idea::Confusion) < place_of(Idea::Missing));
        assert!(waves[1..].iter().flatten().all(|later| later.idea != Idea::Missing));
    }
}
