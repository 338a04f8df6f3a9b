//! Puts another variable in the place of a variable or a number.

use super::candidate::{Candidate, Idea};
use super::outline::{Outline, is_among, is_compared, number};
use super::variables::Variable;
use crate::language::syntax::Node;

pub(super) fn in_scope(outline: &Outline<'_>) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for &node in outline.code.iter().filter(|node| node.is_leaf()) {
        let own = outline.variables.named_by(node);
        let is_argument = node.parent().and_then(Node::parent).and_then(Node::call).is_some();
        if own.is_none() && !(number(node).is_some() && (is_compared(node) || is_argument)) {
            continue;
        }
        for other in outline.variables.visible_at(node) {
            let name = other.name.text();
            let idea = match own {
                Some(own) if own.name == other.name || !is_of_a_kind(outline, own, other) => {
                    continue;
                }
                Some(own) if own.binding == other.binding || look_alike(node.text(), name) => {
                    Idea::SimilarName
                }
                None if is_a_collection(outline, other) => continue,
                // A 1 is easily typed for an l.
                None if node.text() == "1" && name.eq_ignore_ascii_case("l") => Idea::Confusion,
                _ => Idea::OtherName,
            };
            candidates.push(outline.replacing(idea, node, name));
        }
    }
    candidates
}

fn is_of_a_kind(outline: &Outline<'_>, one: &Variable<'_>, other: &Variable<'_>) -> bool {
    let has_types = !one.declared.is_empty();
    let is_same_type = one.declared == other.declared && one.dimensions == other.dimensions;
    is_same_type
        && (has_types
            || is_a_collection(outline, one) == is_a_collection(outline, other)
            || one.binding.field() == "parameters")
}

/// Whether it is declared as an array, or starts as a list.
fn is_a_collection(outline: &Outline<'_>, variable: &Variable<'_>) -> bool {
    let value = variable
        .name
        .parent()
        .and_then(|binding| binding.child("right").or(binding.child("value")));
    let is_literal = value.is_some_and(|value| {
        value.text().starts_with(['[', '{']) && !is_among(variable.binding, outline.kinds.loops)
    });
    variable.dimensions > 0 || variable.declared.ends_with([']', '>']) || is_literal
}

/// As `dx` and `dy`, `n` and `k`, `x` and `nx`, or `row` and `next_row` do.
fn look_alike(one: &str, other: &str) -> bool {
    const SHORTEST_WORD: usize = 3;
    if one.len() == other.len() {
        return one.bytes().zip(other.bytes()).filter(|(a, b)| a != b).count() == 1;
    }
    let (short, long) = if one.len() < other.len() { (one, other) } else { (other, one) };
    let is_telling = short.len() >= SHORTEST_WORD || long.len() == short.len() + 1;
    is_telling && long.to_lowercase().ends_with(&short.to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_look_alike_by_a_letter_or_a_prefix() {
        for (one, other) in [("dx", "dy"), ("nx", "x"), ("row", "next_row"), ("row", "nextRow")] {
            assert!(look_alike(one, other), "{one} {other}");
        }
        for (one, other) in [("dx", "ny"), ("n", "column"), ("row", "rotation")] {
            assert!(!look_alike(one, other), "{one} {other}");
        }
    }
}
