//! Finds code by example. In `$A.pop($B)`, each capital after a `$` stands for any one node.

use std::collections::BTreeMap;

use super::{Grammar, Node, Syntax};

/// What a hole is called while it is parsed, since few languages take a `$`.
const HOLE: &str = "hole_";

pub(crate) struct Template {
    syntax: Syntax,
    /// The place of the example among the nodes, without its context.
    root: usize,
}

/// The node in each hole.
pub(crate) type Holes<'a> = BTreeMap<char, Node<'a>>;

impl Template {
    /// `None` if `example` is not one piece of code in this grammar.
    pub fn new(grammar: Grammar, [before, after]: [&str; 2], example: &str) -> Option<Self> {
        let example = example.replace('$', HOLE);
        let syntax = Syntax::parse(grammar, format!("{before}{example}{after}"));
        let span = before.len()..before.len() + example.len();
        let root = syntax.nodes().filter(|node| node.span() == span).last()?.index();
        (!syntax.has_error()).then_some(Self { syntax, root })
    }

    pub fn matches<'a>(&self, node: Node<'a>) -> Option<Holes<'a>> {
        let mut holes = Holes::new();
        is_alike(self.syntax.nodes().nth(self.root)?, node, &mut holes).then_some(holes)
    }
}

fn is_alike<'a>(example: Node<'_>, node: Node<'a>, holes: &mut Holes<'a>) -> bool {
    if example.is_leaf() {
        return match example.text().strip_prefix(HOLE).and_then(|name| name.chars().next()) {
            Some(name) => holes.entry(name).or_insert(node).text() == node.text(),
            None => example.text() == node.text(),
        };
    }
    if example.kind() != node.kind() {
        return false;
    }
    let children: Vec<_> = node.children().filter(|child| !child.is_comment()).collect();
    example.children().count() == children.len()
        && example.children().zip(children).all(|(example, child)| is_alike(example, child, holes))
}

/// `text` with the code of each hole in its place.
pub(crate) fn filled(text: &str, holes: &Holes<'_>) -> String {
    let mut pieces = text.split('$');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let mut letters = piece.chars();
        filled += letters.next().and_then(|name| holes.get(&name)).map_or("", |node| node.text());
        filled += letters.as_str();
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(example: &str, to: &str, code: &str) -> Vec<String> {
        let python: Grammar = || tree_sitter_python::LANGUAGE.into();
        let template = Template::new(python, ["", ""], example).unwrap();
        let syntax = Syntax::parse(python, code.to_owned());
        syntax.nodes().filter_map(|node| Some(filled(to, &template.matches(node)?))).collect()
    }

    #[test]
    fn a_hole_takes_any_node_and_the_rest_must_agree() {
        let code = "a[0].pop( 1 + 2 )\nb.pop()\nc.add(3)\n'd.pop(4)'";
        assert_eq!(rewritten("$A.pop($B)", "del $A[$B]", code), ["del a[0][1 + 2]"]);
    }

    #[test]
    fn a_hole_that_stands_twice_holds_the_same_code() {
        assert_eq!(rewritten("$A + $A", "2 * $A", "x + y\nz + z"), ["2 * z"]);
    }
}
