//! Leaves out the code that nothing uses, which cannot hold the fault.

use std::collections::BTreeMap;

use super::dialect::Dialect;
use super::{Node, Syntax};
use crate::language::with_edits;

/// A function's own name, or that of the variable which holds it.
pub(crate) fn name_of(function: Node<'_>) -> Option<&str> {
    let declarator = function.child("declarator").and_then(|outer| outer.child("declarator"));
    let holder = function.parent().filter(|parent| parent.child("value") == Some(function));
    let name = function.child("name").or(declarator).or_else(|| holder?.child("name"))?;
    Some(name).filter(|name| name.is_leaf()).map(Node::text)
}

/// The text with spaces for each function and class that nothing in use names. No offset changes.
pub(crate) fn without_unused_code(syntax: &Syntax, dialect: &Dialect) -> String {
    let is_removable = |node: &Node<'_>| {
        let is_definition = [dialect.kinds.functions, dialect.kinds.classes]
            .iter()
            .any(|it| it.contains(&node.kind()));
        // A method may be called by a library, but a static one is not.
        let is_static = || {
            node.parts()
                .next()
                .is_some_and(|first| first.children().any(|word| word.text() == "static"))
        };
        let is_outermost = node.ancestors().count() == 1;
        is_definition
            && (is_outermost || is_static())
            && !node.subtree().any(|word| word.text() == "main")
    };
    let mut unused: BTreeMap<&str, Vec<Node<'_>>> = BTreeMap::new();
    for definition in syntax.nodes().filter(is_removable) {
        if let Some(name) = name_of(definition) {
            unused.entry(name).or_default().push(definition);
        }
    }

    let mut pending = Vec::from_iter(syntax.nodes().next());
    while let Some(node) = pending.pop() {
        if node.is_leaf() && !node.is_comment() {
            // A macro's body is one token.
            for word in node.text().split(|c: char| !c.is_alphanumeric() && c != '_') {
                pending.extend(unused.remove(word).unwrap_or_default());
            }
        }
        let is_unused = |child: &Node<'_>| {
            name_of(*child)
                .and_then(|name| unused.get(name))
                .is_some_and(|known| known.contains(child))
        };
        pending.extend(node.children().filter(|child| !is_unused(child)));
    }

    let blank = |definition: &Node<'_>| {
        let spaces = definition.text().bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' });
        (definition.span(), spaces.collect())
    };
    with_edits(&syntax.text, unused.values().flatten().map(blank).collect())
}
