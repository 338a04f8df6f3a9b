//! Swaps a token for one like it, or two operands for each other.

use std::collections::BTreeSet;

use super::candidate::{Candidate, Idea};
use super::outline::{JOINTS, Outline, is_among, number, operands};
use crate::language::syntax::Node;

/// Operators that are taken for each other in every language.
const OPERATORS: &[(Idea, &[&str])] = &[
    (Idea::Confusion, &["<", "<="]),
    (Idea::Confusion, &[">", ">="]),
    (Idea::Confusion, &["&&", "||"]),
    (Idea::Confusion, &["==", "!="]),
    (Idea::Confusion, &["+", "-"]),
    (Idea::Operator, &["<", "<=", ">", ">=", "==", "!="]),
    (Idea::Operator, &["+=", "-=", "="]),
    (Idea::Operator, &["++", "--"]),
    (Idea::Operator, &["%", "/"]),
];
/// Only so many of a list's first items change places.
const MOST_SWAPPED: usize = 4;

pub(super) fn tokens(outline: &Outline<'_>) -> Vec<Candidate> {
    let words = Vec::from_iter(outline.code.iter().copied().filter_map(quoted_word));
    let mut candidates = Vec::new();
    for &node in &outline.code {
        let text = node.text();
        let mut offer = |idea, group: &[&str]| {
            if group.contains(&text) {
                let others = group.iter().filter(|&&other| other != text);
                candidates.extend(others.map(|other| outline.replacing(idea, node, other)));
            }
        };
        let is_word = node.is_leaf() || node.is_string() || node.kind() == "not in";
        if !is_word || number(node).is_some() || is_part_of_a_binding(outline, node) {
            continue;
        }
        // A clock called `second` is no pair's member. GCC names only the first use of an unknown
        // name in each function, so each such edit would cost one more build.
        if is_a_variable(outline, node) {
            continue;
        }
        for group in outline.dialect.confusions {
            offer(Idea::Confusion, group);
        }
        offer(Idea::Confusion, &outline.dialect.truth);
        if is_operator(node) {
            OPERATORS.iter().for_each(|&(idea, group)| offer(idea, group));
        }
        candidates.extend(other_words(outline, node, &words));
    }
    candidates
}

/// Such a literal names a heading, a turn or what is in a cell. A format or a sentence does not.
fn quoted_word(node: Node<'_>) -> Option<&str> {
    const LONGEST: usize = 8;
    let is_plain = |c: char| !c.is_whitespace() && !c.is_ascii_digit() && !"%\\/".contains(c);
    node.plain_string().filter(|it| (1..=LONGEST).contains(&it.len()) && it.chars().all(is_plain))
}

/// In place of one of the program's quoted `words`, each of its others, and the problem's own letters.
fn other_words<'a>(outline: &Outline<'a>, node: Node<'a>, words: &[&str]) -> Vec<Candidate> {
    const TURNS: [&str; 2] = ["D", "L"];
    let Some(own) = quoted_word(node) else { return Vec::new() };
    let is_a_letter = own.len() == 1;
    // A word that nothing else matches is probably mistyped.
    let is_alone = words.iter().filter(|&&word| word == own).count() == 1;

    let others = BTreeSet::from_iter(words.iter().copied().chain(TURNS));
    let alike = others.into_iter().filter(|&it| it != own && (it.len() == 1) == is_a_letter);
    let replacing = |other: &str| {
        let idea = match (TURNS.contains(&other), is_alone) {
            (true, _) if own.starts_with(char::is_alphabetic) => Idea::Confusion,
            (_, true) => Idea::NearConstant,
            _ => Idea::OtherConstant,
        };
        outline.replacing(idea, node, node.text().replace(own, other))
    };
    alike.map(replacing).collect()
}

fn is_a_variable<'a>(outline: &Outline<'a>, word: Node<'a>) -> bool {
    let is_declared_here = outline.variables.all().any(|variable| variable.name == word);
    is_declared_here || outline.variables.named_by(word).is_some()
}

/// A `<` may be a template's bracket.
fn is_operator(node: Node<'_>) -> bool {
    !node.is_named()
        && node
            .parent()
            .and_then(|parent| parent.children().last())
            .is_some_and(|last| last.text() != ">")
}

/// The `=` of a declaration, or the `in` of a loop.
fn is_part_of_a_binding(outline: &Outline<'_>, word: Node<'_>) -> bool {
    let binds = outline.kinds.bindings.iter().any(|&(kind, _)| kind == word.parent_kind());
    let is_assignment = outline.kinds.assignments.contains(&word.parent_kind());
    !word.is_named() && binds && !is_assignment && word.field() != "operator"
}

pub(super) fn operands_swapped(outline: &Outline<'_>) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for &node in &outline.code {
        let mut pairs = Vec::from_iter(outline.cell(node).map(|(_, indices)| indices));
        // The test that makes the other safe must come first.
        pairs.extend(operands(node, JOINTS).filter(|[left, _]| {
            left.subtree().any(|part| outline.subscript(part).is_some() || part.call().is_some())
        }));
        // In `a, b = 0, 1`, a person would swap the values.
        let has_its_values = node.field() == "left"
            && node
                .parent()
                .and_then(|it| it.child("right"))
                .is_some_and(|it| is_among(it, outline.kinds.lists));
        if is_among(node, outline.kinds.lists) && !has_its_values {
            let items: Vec<_> = node.parts().take(MOST_SWAPPED).collect();
            for (place, &later) in items.iter().enumerate() {
                pairs.extend(items[..place].iter().map(|&earlier| [earlier, later]));
            }
        }
        for [one, other] in pairs.into_iter().filter(|[one, other]| one.text() != other.text()) {
            let parts = [(one, other.text().to_owned()), (other, one.text().to_owned())];
            candidates.push(outline.replacing_in(Idea::Order, node, &parts));
        }
        // `i++` for `++i` and the reverse, where the value is used.
        if let [first, second] = Vec::from_iter(node.children().take(3))[..]
            && [first, second].iter().any(|word| ["++", "--"].contains(&word.text()))
            && !node.parent().is_some_and(|parent| outline.is_statement(parent))
        {
            candidates.push(outline.replacing(
                Idea::Confusion,
                node,
                [second.text(), first.text()].concat(),
            ));
        }
    }
    candidates
}
