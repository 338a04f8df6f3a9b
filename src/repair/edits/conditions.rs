//! Adds a guard to a test, or takes a clause from it.

use super::candidate::{Candidate, Idea};
use super::outline::{EITHER, JOINTS, Outline, condition, operands, tested_by};
use crate::language::syntax::Node;

/// Makes sure that what a test looks at is there.
pub(super) fn guards(outline: &Outline<'_>) -> Vec<Candidate> {
    let tests = outline.tests();
    let inside: Vec<_> = tests.iter().flat_map(|test| test.subtree()).collect();
    let mut guards = outline.matches(outline.dialect.guards, &inside);
    guards.retain(|(_, guard)| {
        !guard.starts_with(|c: char| c.is_ascii_digit()) && !guard.contains(']')
    });
    // An array of a fixed size is filled up to a count, which some loop runs to.
    let counts = counts(outline);
    for &node in &inside {
        if let Some([list, index]) = outline.subscript(node)
            && list.is_leaf()
            && index.kind() == "identifier"
            && outline.cell(node.parent().unwrap_or(node)).is_none()
        {
            let visible = counts
                .iter()
                .filter(|count| outline.variables.find(count, node, node.span().start).is_some());
            guards.extend(visible.map(|count| (node, format!("{} < {count}", index.text()))));
        }
    }

    let mut candidates = Vec::new();
    for (node, guard) in guards {
        let Some(&test) = tests.iter().rfind(|test| test.contains(node)) else { continue };
        candidates.push(guarded(outline, test, &guard));
    }
    candidates
}

/// `test`, made only where `guard` holds.
pub(super) fn guarded<'a>(outline: &Outline<'a>, test: Node<'a>, guard: &str) -> Candidate {
    let is_either = operands(test, EITHER).is_some();
    let text = if is_either { format!("({})", test.text()) } else { test.text().to_owned() };
    outline.replacing(Idea::Guard, test, format!("{guard} {} {text}", outline.dialect.and))
}

/// The variables that a loop counts up to, the last first.
fn counts<'a>(outline: &Outline<'a>) -> Vec<&'a str> {
    let tests = outline
        .statements
        .iter()
        .filter(|&&statement| outline.is_loop(statement))
        .filter_map(|&repeated| condition(repeated));
    let limits = tests.filter_map(|test| operands(test, &["<", "<="])).map(|[_, limit]| limit);
    let mut counts: Vec<_> =
        limits.filter(|limit| limit.kind() == "identifier").map(Node::text).collect();
    counts.reverse();
    counts
}

pub(super) fn clauses(outline: &Outline<'_>) -> Vec<Candidate> {
    let (mut candidates, negation) = (Vec::new(), outline.dialect.negation);
    for &node in &outline.code {
        if let Some(clauses) = operands(node, JOINTS) {
            candidates
                .extend(clauses.map(|kept| outline.replacing(Idea::Clause, node, kept.text())));
        }
        let negated = node.children().next().is_some_and(|first| first.text() == negation.trim());
        if negated && let Some(inner) = node.parts().next() {
            candidates.push(outline.replacing(Idea::Operator, node, inner.text()));
        } else if tested_by(node).is_some()
            && (node.call().is_some() || outline.subscript(node).is_some())
        {
            candidates.push(outline.replacing(
                Idea::Operator,
                node,
                format!("{negation}{}", node.text()),
            ));
        }
    }
    candidates
}
