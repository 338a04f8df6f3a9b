//! The order in which a program's candidates are tried: in waves, from the likeliest.

use crate::language::syntax::Syntax;
use crate::repair::edits::{Candidate, Idea};

/// The greatest cost in each wave but the last.
const WAVE_COSTS: [usize; 3] = [2, 3, 4];
/// How many in a wave may need a build of their own.
const MOST_ALONE: usize = 12;

/// What is known of the failure to mend. It only changes the order.
#[derive(Clone, Copy, Default)]
pub(super) struct Clues {
    /// The name of the step that the failing case belongs to.
    pub step: &'static str,
    pub line: Option<usize>,
    pub last_idea: Option<Idea>,
    pub prints_no_answer: bool,
    /// Whether candidates that cannot be switched at run time each cost a build.
    pub is_compiled: bool,
}

impl Clues {
    /// Learners copy their loop, slip and all, so the last kind of edit is often needed again.
    fn point_to(self, idea: Idea) -> bool {
        advised(self.step).contains(&idea) || self.last_idea == Some(idea) && idea.is_plausible()
    }
}

/// The edits that agree with a step's advice.
fn advised(step: &str) -> &'static [Idea] {
    match step {
        "wall" | "right-turn" => &[Idea::Reorder, Idea::Wrap],
        "right-circles" | "left-circles" => &[Idea::Wrap],
        "several-turns" | "free-cells" | "apple-once" => &[Idea::Missing],
        "after-last-turn" => &[Idea::Guard, Idea::Limit, Idea::Sentinel],
        "apples" => &[Idea::Offset, Idea::Size],
        "apple-cells" => &[Idea::Offset],
        "body" | "every-segment" => &[Idea::StartCell, Idea::Missing],
        "tail" => &[Idea::Reorder],
        "long-games" | "limits" => &[Idea::Limit, Idea::Size],
        _ => &[],
    }
}

fn cost(candidate: &Candidate, syntax: &Syntax, clues: Clues) -> usize {
    let idea = candidate.idea;
    let is_advised = clues.point_to(idea);
    let mut cost = if is_advised { idea.cost().min(WAVE_COSTS[0]) } else { idea.cost() };
    if idea == Idea::Silence {
        cost = if clues.prints_no_answer { 0 } else { Idea::Copy.cost() };
    }
    if clues.line.is_some_and(|line| line == syntax.line_of(candidate.start())) {
        cost = cost.saturating_sub(1);
    }
    if clues.is_compiled && !candidate.is_switchable() && !is_advised {
        cost += 1;
    }
    cost
}

pub(super) fn waves(
    candidates: Vec<Candidate>,
    syntax: &Syntax,
    clues: Clues,
) -> Vec<Vec<Candidate>> {
    let mut costed: Vec<_> = candidates
        .into_iter()
        .map(|candidate| (cost(&candidate, syntax, clues), candidate))
        .collect();
    costed.sort_by_key(|(cost, candidate)| {
        // An added line may only make up for a slip, so edits that would undo one go before it.
        let adds_a_line = [Idea::StartCell, Idea::Missing].contains(&candidate.idea);
        let goes_first = clues.point_to(candidate.idea) && !adds_a_line;
        (*cost, !goes_first, candidate.idea)
    });
    let mut waves = vec![Vec::new(); WAVE_COSTS.len() + 1];
    let mut alone = vec![0; waves.len()];
    for (cost, candidate) in costed {
        let mut wave = WAVE_COSTS.iter().filter(|&&most| cost > most).count();
        if clues.is_compiled && !candidate.is_switchable() {
            let Some(with_room) = (wave..waves.len()).find(|&later| alone[later] < MOST_ALONE)
            else {
                continue;
            };
            wave = with_room;
            alone[wave] += 1;
        }
        waves[wave].push(candidate);
    }
    waves
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clues_point_to_the_steps_advice_and_to_a_likely_edit_again() {
        let after = |idea| Clues { step: "body", last_idea: Some(idea), ..Clues::default() };
        assert!(after(Idea::Reorder).point_to(Idea::Missing));
        assert!(after(Idea::Reorder).point_to(Idea::Reorder));
        assert!(!after(Idea::Wrap).point_to(Idea::Reorder));
        assert!(!after(Idea::Delete).point_to(Idea::Delete));
    }
}
