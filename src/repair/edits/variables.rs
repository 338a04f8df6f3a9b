//! Which variables exist where.

use std::collections::BTreeMap;

use super::outline::{Slot, is_among, is_placed};
use crate::language::syntax::Node;
use crate::language::syntax::dialect::Dialect;
use crate::oracle::pattern::pattern;

/// Where a name stands for no variable.
const OTHER_NAMES: &[&str] = &["attribute", "field", "property", "name", "declarator", "function"];

pub(super) struct Variable<'a> {
    pub name: Node<'a>,
    /// The declaration, or the assignment that stands for one.
    pub binding: Node<'a>,
    scope: Node<'a>,
    /// Its declared type, where the language has those.
    pub declared: &'a str,
    pub dimensions: usize,
}

pub(super) struct Variables<'a> {
    by_name: BTreeMap<&'a str, Vec<Variable<'a>>>,
    dialect: &'static Dialect,
}

impl<'a> Variables<'a> {
    pub fn new(code: &[Node<'a>], dialect: &'static Dialect) -> Self {
        let mut by_name: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &name in code.iter().filter(|node| node.kind() == "identifier") {
            if let Some(variable) = bound_at(name, dialect) {
                by_name.entry(name.text()).or_default().push(variable);
            }
        }
        Self { by_name, dialect }
    }

    pub fn all(&self) -> impl Iterator<Item = &Variable<'a>> {
        self.by_name.values().flatten()
    }

    /// The variable that `name` means at `offset`, which lies in `place`.
    pub fn find(&self, name: &str, place: Node<'_>, offset: usize) -> Option<&Variable<'a>> {
        let is_in_function = |node: Node<'_>| {
            node.ancestors().any(|above| is_among(above, self.dialect.kinds.functions))
        };
        self.by_name.get(name)?.iter().rev().find(|variable| {
            // A function may use what is declared outside it later.
            let exists_by_then = || {
                variable.name.span().end <= offset
                    || is_in_function(place) && !is_in_function(variable.name)
            };
            variable.scope.contains(place) && exists_by_then()
        })
    }

    /// The variable that `word` stands for, where it stands.
    pub fn named_by(&self, word: Node<'_>) -> Option<&Variable<'a>> {
        if OTHER_NAMES.contains(&word.field()) {
            return None;
        }
        self.find(word.text(), word, word.span().start)
    }

    /// Those that can be named at `place`, in the order of the text.
    pub fn visible_at(&self, place: Node<'_>) -> Vec<&Variable<'a>> {
        let names = self.by_name.keys();
        let mut visible: Vec<_> =
            names.filter_map(|name| self.find(name, place, place.span().start)).collect();
        visible.sort_by_key(|variable| variable.name.index());
        visible
    }

    /// Whether each variable that `statement` reads exists at `slot`.
    pub fn fit(&self, statement: &str, slot: Slot<'_>) -> bool {
        // A block of several lines may bind names of its own.
        let is_own = |name: &str| {
            statement.contains('\n')
                && [" =", ","].iter().any(|after| statement.contains(&format!(" {name}{after}")))
        };
        let words = pattern(r"\.?\w+").find_iter(statement).map(|word| word.as_str());
        words
            .filter(|word| self.by_name.contains_key(word) && !is_own(word))
            .all(|word| self.find(word, slot.anchor, slot.offset()).is_some())
    }
}

fn bound_at<'a>(name: Node<'a>, dialect: &Dialect) -> Option<Variable<'a>> {
    let kinds = &dialect.kinds;
    let patterns: Vec<_> =
        name.ancestors().take_while(|&above| is_among(above, kinds.patterns)).collect();
    let target = patterns.last().copied().unwrap_or(name);
    if !is_placed(target, kinds.bindings) || is_placed(name, kinds.sizes) {
        return None;
    }
    let parent = target.parent()?;
    let binding =
        parent.parent().filter(|&above| is_among(above, kinds.declarations)).unwrap_or(parent);
    let is_scope = |&above: &Node<'_>| {
        let is_local_scope = is_among(above, kinds.blocks)
            || is_among(above, kinds.loops)
            || is_among(above, kinds.classes);
        is_among(above, kinds.functions)
            || above.parent().is_none()
            || dialect.has_block_scope && is_local_scope
    };
    Some(Variable {
        name,
        binding,
        scope: name.ancestors().find(is_scope)?,
        declared: binding.child("type").map_or("", Node::text),
        dimensions: patterns
            .iter()
            .filter(|pattern| {
                pattern.child("size").is_some()
                    || pattern.text().ends_with(']') && !pattern.text().starts_with('[')
            })
            .count(),
    })
}
