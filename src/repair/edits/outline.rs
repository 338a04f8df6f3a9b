//! A program's statements, variables and places, in terms that all dialects share.

use std::collections::HashSet;

use super::variables::Variables;
use crate::language::Language;
use crate::language::syntax::dialect::{Dialect, Kinds, Rule};
use crate::language::syntax::template::{Template, filled};
use crate::language::syntax::{Grammar, Node, Syntax};

const JUMPS: &[&str] = &["break_statement", "continue_statement", "return_statement"];
const BODY_FIELDS: &[&str] = &["consequence", "alternative", "body"];
const COMPARISONS: &[&str] = &["<", "<=", ">", ">=", "==", "!=", "===", "!==", "in", "not in"];
const ARITHMETIC: &[&str] = &["+", "-", "*"];
/// What joins the clauses of a test, in any language.
pub(super) const JOINTS: &[&str] = &["and", "or", "&&", "||"];
pub(super) const EITHER: &[&str] = &["or", "||"];
pub(super) const BOTH: &[&str] = &["and", "&&"];

pub(super) struct Outline<'a> {
    pub syntax: &'a Syntax,
    pub dialect: &'static Dialect,
    pub kinds: &'static Kinds,
    grammar: Grammar,
    /// The nodes that may be edited: none in a comment, a string or an import.
    pub code: Vec<Node<'a>>,
    pub statements: Vec<Node<'a>>,
    statement_indices: HashSet<usize>,
    pub variables: Variables<'a>,
}

/// A place for a new statement: before `anchor`, or after it.
#[derive(Clone, Copy)]
pub(super) struct Slot<'a> {
    pub anchor: Node<'a>,
    pub is_after: bool,
}

impl Slot<'_> {
    pub fn offset(self) -> usize {
        if self.is_after { self.anchor.span().end } else { self.anchor.span().start }
    }
}

pub(super) fn is_among(node: Node<'_>, kinds: &[&str]) -> bool {
    kinds.contains(&node.kind())
}

/// Whether `node` stands in one of `places`, each a parent's kind and a field.
pub(super) fn is_placed(node: Node<'_>, places: &[(&str, &str)]) -> bool {
    let is_here = |&(kind, field): &(&str, &str)| {
        kind == node.parent_kind() && (field.is_empty() || field == node.field())
    };
    places.iter().any(is_here) && node.is_named()
}

pub(super) fn number(node: Node<'_>) -> Option<i64> {
    if node.is_leaf() { node.text().trim().parse().ok() } else { None }
}

pub(super) fn is_jump(node: Node<'_>) -> bool {
    is_among(node, JUMPS)
}

/// The two operands of `node`, if it joins them with one of `operators`.
pub(super) fn operands<'a>(node: Node<'a>, operators: &[&str]) -> Option<[Node<'a>; 2]> {
    match Vec::from_iter(node.children().take(4))[..] {
        [left, operator, right] if left.is_named() && operators.contains(&operator.text()) => {
            Some([left, right])
        }
        _ => None,
    }
}

/// Whether `node` is one side of a comparison.
pub(super) fn is_compared(node: Node<'_>) -> bool {
    let compares = |parent: Node<'_>| {
        let mut words = parent.children();
        words.next().is_some_and(Node::is_named)
            && words.any(|word| COMPARISONS.contains(&word.kind()))
            && parent.child("body").is_none()
    };
    node.is_named() && node.parent().is_some_and(compares)
}

pub(super) fn is_arithmetic(node: Node<'_>) -> bool {
    operands(node, ARITHMETIC).is_some()
}

/// The condition of an `if` or a loop, without the brackets that belong to the statement.
pub(super) fn condition(statement: Node<'_>) -> Option<Node<'_>> {
    let whole = statement.child("condition")?;
    match whole.kind() {
        "parenthesized_expression" | "condition_clause" => whole.parts().last(),
        "empty_statement" => None,
        _ => Some(whole),
    }
}

/// The statement of which `node` is the whole condition.
pub(super) fn tested_by(node: Node<'_>) -> Option<Node<'_>> {
    node.ancestors().take(2).find(|&above| condition(above) == Some(node))
}

impl<'a> Outline<'a> {
    pub fn new(syntax: &'a Syntax, language: &dyn Language) -> Option<Self> {
        let dialect = language.dialect()?;
        let kinds = &dialect.kinds;
        let is_code = |node: &Node<'_>| {
            let is_text = node.is_comment() || node.parent().is_some_and(Node::is_string);
            !is_text && !node.ancestors().any(|above| is_among(above, kinds.imports))
        };
        let is_statement = |node: &Node<'_>| {
            // Nothing can go before the label of a case.
            let is_a_label = node.field() == "value" || node.kind() == "switch_label";
            let is_in_block = kinds.blocks.contains(&node.parent_kind()) && !is_a_label;
            let is_bare_body = node.kind().ends_with("_statement")
                && (BODY_FIELDS.contains(&node.field()) || node.parent_kind() == "else_clause");
            node.is_named() && !is_among(*node, kinds.blocks) && (is_in_block || is_bare_body)
        };
        let code: Vec<_> = syntax.nodes().filter(is_code).collect();
        let statements: Vec<_> = code.iter().copied().filter(is_statement).collect();
        Some(Self {
            syntax,
            dialect,
            kinds,
            grammar: language.profile().grammar,
            variables: Variables::new(&code, dialect),
            statement_indices: statements.iter().map(|statement| statement.index()).collect(),
            statements,
            code,
        })
    }

    pub fn is_statement(&self, node: Node<'_>) -> bool {
        self.statement_indices.contains(&node.index())
    }

    /// Whether an expression is the whole of a statement.
    pub fn stands_alone(&self, node: Node<'_>) -> bool {
        node.parent().is_some_and(|parent| self.is_statement(parent) && parent.parts().count() == 1)
    }

    /// The condition of each branch and loop, in the order of the text.
    pub fn tests(&self) -> Vec<Node<'a>> {
        self.code.iter().filter_map(|&node| condition(node)).collect()
    }

    pub fn is_loop(&self, node: Node<'_>) -> bool {
        is_among(node, self.kinds.loops)
    }

    pub fn is_in_block(&self, statement: Node<'_>) -> bool {
        self.kinds.blocks.contains(&statement.parent_kind())
    }

    /// Whether a statement does something, as opposed to declaring something.
    pub fn is_action(&self, statement: Node<'_>) -> bool {
        let Kinds { declarations, imports, functions, classes, .. } = self.kinds;
        ![declarations, imports, functions, classes].iter().any(|kinds| is_among(statement, kinds))
    }

    /// Whether a statement is one action, and holds no other statement.
    pub fn is_simple(&self, statement: Node<'_>) -> bool {
        self.is_action(statement)
            && !statement.subtree().skip(1).any(|node| self.is_statement(node))
    }

    pub fn prints(&self, node: Node<'_>) -> bool {
        node.subtree().any(|word| word.is_leaf() && self.dialect.printers.contains(&word.text()))
    }

    pub fn function_of(&self, node: Node<'a>) -> Option<Node<'a>> {
        node.ancestors().find(|&above| is_among(above, self.kinds.functions))
    }

    /// The outermost loop round `node` in its function.
    pub fn outer_loop(&self, node: Node<'a>) -> Option<Node<'a>> {
        let within = node.ancestors().take_while(|&above| !is_among(above, self.kinds.functions));
        within.filter(|&above| self.is_loop(above)).last()
    }

    /// What repeats a statement: its outermost loop, or else its function.
    pub fn region_of(&self, statement: Node<'a>) -> Option<Node<'a>> {
        self.outer_loop(statement).or(self.function_of(statement))
    }

    /// The list and the index of `list[index]`.
    pub fn subscript(&self, node: Node<'a>) -> Option<[Node<'a>; 2]> {
        if !is_among(node, self.kinds.subscripts) {
            return None;
        }
        let mut parts = node.parts();
        let (list, index) = (parts.next()?, parts.next()?);
        let is_bracketed = index.kind() == "subscript_argument_list";
        Some([list, if is_bracketed { index.parts().next()? } else { index }])
    }

    /// The board and both indices of `board[row][column]`.
    pub fn cell(&self, node: Node<'a>) -> Option<(Node<'a>, [Node<'a>; 2])> {
        let [line, column] = self.subscript(node)?;
        let [board, row] = self.subscript(line)?;
        Some((board, [row, column]))
    }

    pub fn is_index(&self, node: Node<'a>) -> bool {
        node.ancestors()
            .take(2)
            .any(|above| self.subscript(above).is_some_and(|[_, index]| index == node))
    }

    /// The two indices of a cell, or the two things in a list of two.
    pub fn pair(&self, node: Node<'a>) -> Option<[Node<'a>; 2]> {
        if is_among(node, self.kinds.lists) {
            return Vec::from_iter(node.parts().take(3)).try_into().ok();
        }
        self.cell(node).map(|(_, indices)| indices)
    }

    /// Every place in `region` where a statement could go.
    pub fn slots(&self, region: Node<'a>) -> Vec<Slot<'a>> {
        let mut slots = Vec::new();
        for anchor in region.subtree().skip(1).filter(|&node| self.is_statement(node)) {
            let is_in_block = self.is_in_block(anchor);
            // `else if` is one link of a chain, and no place of its own.
            if !is_in_block && anchor.kind() == "if_statement" {
                continue;
            }
            slots.push(Slot { anchor, is_after: false });
            let is_last = !is_in_block
                || anchor.parent().and_then(|block| block.parts().last()) == Some(anchor);
            if is_last && !is_jump(anchor) {
                slots.push(Slot { anchor, is_after: true });
            }
        }
        slots
    }

    /// Each of `nodes` that a rule's example matches, with what the rule makes of it.
    pub fn matches(&self, rules: &[Rule], nodes: &[Node<'a>]) -> Vec<(Node<'a>, String)> {
        let mut found = Vec::new();
        for (example, result) in rules {
            let Some(template) = Template::new(self.grammar, self.dialect.context, example) else {
                continue;
            };
            found.extend(
                nodes
                    .iter()
                    .filter_map(|&node| Some((node, filled(result, &template.matches(node)?)))),
            );
        }
        found
    }
}
