//! The small edits that may mend a program. Each module is one operator, and knows no language.

mod candidate;
mod conditions;
mod missing;
mod names;
mod numbers;
mod outline;
mod printing;
mod rewrites;
mod splice;
mod statements;
mod swaps;
#[cfg(test)]
mod tests;
mod variables;
mod wall;

use std::collections::HashMap;

pub(crate) use candidate::{Action, Candidate, Idea, Site};
use outline::Outline;

use crate::error::Result;
use crate::language::Language;
use crate::language::syntax::Syntax;
use crate::process::interrupt;

/// A program with more nodes than this, about 1,000 lines of code in use, is not searched.
pub(crate) const MOST_NODES: usize = 20_000;

type Operator = fn(&Outline<'_>) -> Vec<Candidate>;

const OPERATORS: &[Operator] = &[
    swaps::tokens,
    rewrites::slips,
    numbers::constants,
    numbers::sizes,
    numbers::offsets,
    numbers::limits,
    swaps::operands_swapped,
    names::in_scope,
    rewrites::wrappers,
    rewrites::declarations,
    conditions::guards,
    conditions::clauses,
    wall::wall_first,
    printing::silences,
    printing::answers,
    statements::deletions,
    statements::moves,
    statements::copies,
    missing::for_start_cell,
    missing::implied,
    missing::sentinels,
];

/// Every edit once, under the likeliest idea that leads to it. It is empty if the language has no dialect.
pub(crate) fn candidates(syntax: &Syntax, language: &dyn Language) -> Result<Vec<Candidate>> {
    let Some(outline) = Outline::new(syntax, language) else { return Ok(Vec::new()) };
    let mut candidates: Vec<Candidate> = Vec::new();
    let mut places = HashMap::new();
    for operator in OPERATORS {
        interrupt::check()?;
        for candidate in operator(&outline) {
            let edits = candidate.edits(&syntax.text);
            if edits.is_empty() {
                continue;
            }
            let place = *places.entry(edits).or_insert(candidates.len());
            match candidates.get_mut(place) {
                None => candidates.push(candidate),
                Some(known) if candidate.idea.cost() < known.idea.cost() => *known = candidate,
                Some(_) => {}
            }
        }
    }
    Ok(candidates)
}
