//! Makes the test for the wall come before a look at the board, which may be off it.

use super::candidate::{Candidate, Idea};
use super::conditions::guarded;
use super::outline::{BOTH, EITHER, Outline, operands};
use crate::language::syntax::Node;

pub(super) fn wall_first(outline: &Outline<'_>) -> Vec<Candidate> {
    let tests = outline.tests();
    let mut candidates = Vec::new();
    for (place, &test) in tests.iter().enumerate() {
        let Some(indices) = cell_in(outline, test) else { continue };
        for joints in [EITHER, BOTH] {
            let clauses = clauses(test, joints);
            let (looks, wall): (Vec<_>, Vec<_>) =
                clauses.iter().partition(|&&clause| cell_in(outline, clause).is_some());
            let reordered = [&wall[..], &looks].concat();
            if reordered != clauses && names_both(&wall, indices) {
                candidates.push(outline.replacing(Idea::Guard, test, joined(test, &reordered)));
            }
        }
        // The wall may be tested only in a later branch, or a later statement.
        for &later in &tests[place + 1..] {
            let mut wall = clauses(later, EITHER);
            wall.retain(|&clause| cell_in(outline, clause).is_none());
            let is_in_reach = outline.function_of(later) == outline.function_of(test);
            if is_in_reach && wall.len() > 1 && names_both(&wall, indices) {
                let guard = format!("{}({})", outline.dialect.negation, joined(later, &wall));
                candidates.push(guarded(outline, test, &guard));
            }
        }
    }
    candidates
}

/// The indices of the first cell that `test` looks at.
fn cell_in<'a>(outline: &Outline<'a>, test: Node<'a>) -> Option<[Node<'a>; 2]> {
    test.subtree().find_map(|node| outline.cell(node)).map(|(_, indices)| indices)
}

/// The parts of `a || b || c`, if that joint is among `joints`. Otherwise the whole test.
fn clauses<'a>(test: Node<'a>, joints: &[&str]) -> Vec<Node<'a>> {
    match operands(test, joints) {
        Some([left, right]) => [clauses(left, joints), clauses(right, joints)].concat(),
        None => vec![test],
    }
}

/// Some of the clauses of `test`, with its own joint between them.
fn joined(test: Node<'_>, clauses: &[Node<'_>]) -> String {
    let joint = test.children().nth(1).map_or("", Node::text);
    Vec::from_iter(clauses.iter().map(|clause| clause.text())).join(&format!(" {joint} "))
}

fn names_both(clauses: &[Node<'_>], indices: [Node<'_>; 2]) -> bool {
    let parts = Vec::from_iter(clauses.iter().flat_map(|clause| clause.subtree()).map(Node::text));
    indices.iter().all(|index| parts.contains(&index.text()))
}
