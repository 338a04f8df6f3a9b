//! What the search for a fix must know of a language, beyond its syntax tree.

use super::Node;

pub(crate) struct Dialect {
    /// True, then false.
    pub truth: [&'static str; 2],
    pub and: &'static str,
    /// What ends a simple statement.
    pub terminator: &'static str,
    /// Groups of words and operators that are taken for each other.
    pub confusions: &'static [&'static [&'static str]],
    /// Its classic slips: what a node may have been meant to be.
    pub slips: fn(Node<'_>) -> Vec<String>,
    /// Conditions under which it is safe to evaluate a node, such as an index being in range.
    pub guards: fn(Node<'_>) -> Vec<String>,
    /// How a collection is asked for an item, and how it is made to give it up.
    pub membership: (&'static str, &'static str),
    /// Lines that a program may lack at its top.
    pub preambles: &'static [&'static str],
    /// `None` for a language that needs no build for each candidate.
    pub switch: Option<Switch>,
}

/// How one build holds many candidates: it reads the number of one from the file `candidate`.
pub(crate) struct Switch {
    /// One line that goes after the includes, and what goes after the code.
    pub head: &'static str,
    pub tail: &'static str,
    /// An expression for the number.
    pub chosen: &'static str,
}

/// `a % b` made safe for a negative `a`, where the remainder takes the dividend's sign.
pub(crate) fn positive_remainder(node: Node<'_>) -> Option<String> {
    node.child("operator").filter(|operator| operator.text() == "%")?;
    let (dividend, divisor) = (node.child("left")?.text(), node.child("right")?.text());
    let bare =
        dividend.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(dividend);
    Some(format!("({bare} + {divisor}) % {divisor}"))
}

/// Whether a name is compared, used as a key or passed on, where text could stand for a number.
pub(crate) fn may_be_text(node: Node<'_>) -> bool {
    let is_value = ["identifier", "subscript", "subscript_expression"].contains(&node.kind());
    let is_operand = [
        "comparison_operator",
        "binary_expression",
        "argument_list",
        "arguments",
        "tuple",
        "list",
        "array",
    ];
    is_value
        && (is_operand.contains(&node.parent_kind())
            || ["subscript", "index"].contains(&node.field()))
}
