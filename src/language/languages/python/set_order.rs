//! Whether the order of a set can reach a Python program's answer.
//!
//! That order depends on a seed that each interpreter draws, so such a program needs many
//! interpreters, and those are slow to start. Each set is followed through names, arguments and
//! returns. Names that are spelt alike count as one, and any use that is not known to ignore the
//! order counts as showing it.

use std::collections::HashSet;

use crate::language::syntax::{Node, Syntax};

const TYPES: [&str; 2] = ["set", "frozenset"];
const METHODS_BLIND_TO_ORDER: [&str; 5] = ["add", "clear", "discard", "remove", "update"];

/// An expression that may be a set, or a tuple with a set at `place`.
#[derive(Clone, Copy)]
struct Holder<'a> {
    node: Node<'a>,
    place: Option<usize>,
}

impl<'a> Holder<'a> {
    fn whole(node: Node<'a>) -> Self {
        Self { node, place: None }
    }
}

pub(super) fn may_show(syntax: &Syntax) -> bool {
    let sets = syntax.nodes().filter(|&node| makes_a_set(node));
    let mut pending = Vec::from_iter(sets.map(Holder::whole));
    let mut seen = HashSet::new();
    while let Some(holder) = pending.pop() {
        if seen.insert((holder.node.index(), holder.place)) {
            let Some(next) = next_holders(holder, syntax) else { return true };
            pending.extend(next);
        }
    }
    false
}

fn makes_a_set(node: Node<'_>) -> bool {
    let is_a_view = |part: Node<'_>| part.call().is_some_and(|it| it.is("keys") || it.is("items"));
    match node.kind() {
        "set" | "set_comprehension" => true,
        "call" => node.call().is_some_and(|call| TYPES.contains(&call.name())),
        // The type may be handed on, as in `defaultdict(set)`.
        "identifier" => {
            let is_an_annotation = node.ancestors().any(|above| above.kind() == "type");
            TYPES.contains(&node.text()) && node.field() != "function" && !is_an_annotation
        }
        "binary_operator" => node.parts().any(is_a_view),
        _ => false,
    }
}

/// Where the set goes from here. `None` if this use may show its order.
fn next_holders<'a>(holder: Holder<'a>, syntax: &'a Syntax) -> Option<Vec<Holder<'a>>> {
    let Holder { node, place } = holder;
    let parent = node.parent()?;
    let operator = parent.child("operator").map_or("", Node::text).trim_end_matches('=');
    let combines_sets = place.is_none() && ["|", "&", "-", "^"].contains(&operator);
    match (parent.kind(), node.field()) {
        // Assigning to the set, or testing it, does not depend on the order of its members.
        ("assignment", "left") | (_, "condition") => Some(Vec::new()),
        ("comparison_operator" | "not_operator" | "expression_statement", _) => Some(Vec::new()),
        ("global_statement" | "nonlocal_statement" | "pattern_list", _) => Some(Vec::new()),
        ("parameters" | "typed_parameter", _) => Some(Vec::new()),

        ("boolean_operator" | "parenthesized_expression", _) => {
            Some(vec![Holder { node: parent, place }])
        }
        ("binary_operator", _) if combines_sets => Some(vec![Holder::whole(parent)]),
        ("augmented_assignment", _) if combines_sets => uses_of(parent.child("left")?, syntax),
        ("expression_list" | "tuple", _) if place.is_none() => {
            Some(vec![Holder { node: parent, place: Some(position_of(node)?) }])
        }
        ("assignment", "right") if parent.parent_kind() == "expression_statement" => {
            let target = parent.child("left")?;
            match place {
                None => uses_of(target, syntax),
                Some(place) if target.kind() == "pattern_list" => {
                    uses_of(part_at(target, place)?, syntax)
                }
                Some(_) => None,
            }
        }
        ("attribute", "object") if place.is_none() => {
            let method = parent.child("attribute")?.text();
            METHODS_BLIND_TO_ORDER.contains(&method).then(Vec::new)
        }
        ("argument_list", _) if place.is_none() => uses_as_an_argument(node, syntax),
        ("return_statement", _) => {
            let function = parent.ancestors().find(|it| it.kind() == "function_definition")?;
            let calls = calls_of(function, syntax)?;
            Some(Vec::from_iter(calls.into_iter().map(|node| Holder { node, place })))
        }
        _ => None,
    }
}

/// Every variable and attribute with the name of `target`. `None` if it has no name.
fn uses_of<'a>(target: Node<'a>, syntax: &'a Syntax) -> Option<Vec<Holder<'a>>> {
    let name = match target.kind() {
        "identifier" => target,
        "attribute" => target.child("attribute")?,
        "typed_parameter" => target.parts().next()?,
        _ => return None,
    };
    Some(expressions_named(name.text(), syntax).map(Holder::whole).collect())
}

fn expressions_named<'a>(name: &'a str, syntax: &'a Syntax) -> impl Iterator<Item = Node<'a>> {
    let words = syntax.words().filter(move |word| word.text() == name);
    words.filter_map(|word| if word.field() == "attribute" { word.parent() } else { Some(word) })
}

/// `None` unless the function is `len`, or one of the program's own.
fn uses_as_an_argument<'a>(argument: Node<'a>, syntax: &'a Syntax) -> Option<Vec<Holder<'a>>> {
    let callee = argument.parent()?.parent()?.child("function")?;
    // Which method is meant depends on its object's type.
    if callee.kind() != "identifier" {
        return None;
    }
    let definitions = syntax.of_kind(&["function_definition", "class_definition"]);
    let named = Vec::from_iter(definitions.filter(|it| name_of(*it) == callee.text()));
    let mut place = position_of(argument)?;
    let function = match named[..] {
        [] if callee.text() == "len" || TYPES.contains(&callee.text()) => return Some(Vec::new()),
        [class] if class.kind() == "class_definition" => {
            // The first parameter is `self`.
            place += 1;
            class.child("body")?.parts().find(|&part| name_of(part) == "__init__")?
        }
        [function] => function,
        _ => return None,
    };
    uses_of(part_at(function.child("parameters")?, place)?, syntax)
}

/// `None` if Python may call it by itself, or the program hands it on.
fn calls_of<'a>(function: Node<'a>, syntax: &'a Syntax) -> Option<Vec<Node<'a>>> {
    if name_of(function).starts_with("__") || function.parent_kind() == "decorated_definition" {
        return None;
    }
    let is_a_method = function.ancestors().any(|above| above.kind() == "class_definition");
    let mut calls = Vec::new();
    for mention in expressions_named(name_of(function), syntax) {
        match mention.field() {
            // A function called `read` is not `stdin.read`.
            _ if mention.kind() == "attribute" && !is_a_method => {}
            "function" => calls.push(mention.parent()?),
            "name" => {}
            _ => return None,
        }
    }
    Some(calls)
}

fn name_of(definition: Node<'_>) -> &str {
    definition.child("name").map_or("", Node::text)
}

/// The items of a list, unless a `*` among them makes their places uncertain.
fn plain_items(list: Node<'_>) -> Option<Vec<Node<'_>>> {
    let items = Vec::from_iter(list.parts());
    let has_a_star = items.iter().any(|item| item.text().starts_with(['*', '/']));
    (!has_a_star).then_some(items)
}

fn position_of(item: Node<'_>) -> Option<usize> {
    plain_items(item.parent()?)?.iter().position(|&other| other == item)
}

fn part_at(list: Node<'_>, place: usize) -> Option<Node<'_>> {
    plain_items(list)?.get(place).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shows(code: &str) -> bool {
        may_show(&Syntax::parse(|| tree_sitter_python::LANGUAGE.into(), code.to_owned()))
    }

    #[test]
    fn a_set_that_is_only_changed_and_asked_for_members_shows_no_order() {
        for code in [
            "a = set()\na.add(x)\nif x not in a or c in {'L'}: a.remove(x)",
            "a: set[int] = set()\na |= {x}\nb = a - {y}\nwhile b and len(a): b.clear()",
            "a, n = set(), 3\nfor _ in range(n): a.add(1)",
            "def f(n, s): return n in s\nfor _ in range(n): f(1, {2})",
            "def read(): return int(stdin.read()), set()\nn, a = read()\nprint(n, x in a)",
            "class A:\n  def __init__(self, n, s): self.own = s; print(n)\nx in A(1, {2}).own",
        ] {
            assert!(!shows(code), "{code}");
        }
    }

    #[test]
    fn any_way_to_a_loop_or_a_library_may_show_it() {
        for code in [
            "for c in {'L', 'D'}: pass",
            "a = set(b)\nf(a)",
            "a = {'L'}\nb = a\nprint(b)",
            "a = b = {'L'}\nprint(a)",
            "a = {1}\na.pop()",
            "a = defaultdict(set)",
            "first, *_ = ways.keys() - ['U']",
            "x, y = {'L', 'D'}",
            "a = []\na += {'L', 'D'}",
            "d.update({('L', 1), ('D', 2)})",
            "a = 1, {'L'}\nprint(a)",
            "*n, a = 1, 2, {'L'}\nprint(a)",
            "def f(n, s): return list(s)\nf(1, {'L'})",
            "def f(n, s): return list(s)\nf(*[1], {'L'})",
            "def read(): return 1, {'L'}\nn, a = read()\nprint(a)",
            "def ways(): return {'L'}\ng = ways\nprint(g())",
            "class A:\n  def __init__(self, s): self.own = s\nprint(A({'L'}).own)",
            "@dataclass\nclass A:\n  own: set\nprint(A({'L'}))",
        ] {
            assert!(shows(code), "{code}");
        }
    }
}
