//! Edits within one statement: an operator, a constant, a name, an order or a bound.

use std::collections::BTreeSet;

use super::candidate::{Candidate, Idea};
use super::outline::{
    LISTS, Outline, condition, edited, is_declaration, is_loop, is_number, subscript,
};
use crate::game::case::{MAX_SECOND, MAX_SIDE};
use crate::language::syntax::Node;

/// Enough for every second, with one to spare at each end.
const AMPLE: u32 = MAX_SECOND + 2;
/// A constant from here on is a size or a bound, not a step or a mark on the board.
const LARGE: i64 = 10;

/// Operators that are taken for each other, the likelier slips first.
const OPERATORS: &[(Idea, &[&str])] = &[
    (Idea::Comparison, &["<", "<="]),
    (Idea::Comparison, &[">", ">="]),
    (Idea::Comparison, &["&&", "||"]),
    (Idea::Operator, &["<", "<=", ">", ">=", "==", "!="]),
    (Idea::Operator, &["===", "!==", "<", ">"]),
    (Idea::Operator, &["+", "-"]),
    (Idea::Operator, &["+=", "-=", "="]),
    (Idea::Operator, &["++", "--"]),
];

/// The text that may take a node's place, and the kind of edit that it is.
type Rewrite = (Idea, String);

pub(super) fn candidates(outline: &Outline<'_>) -> Vec<Candidate> {
    let is_live = |node: &Node<'_>| {
        !node.is_comment()
            && !node.ancestors().any(|above| {
                above.is_string() && above == node.parent().unwrap_or(above)
                    || above.kind().contains("import")
                    || above.kind() == "preproc_include"
            })
    };
    let small_numbers: BTreeSet<i64> = outline
        .syntax
        .nodes()
        .filter(|&node| is_number(node))
        .flat_map(|node| node.text().parse())
        .filter(|number| *number < LARGE)
        .collect();
    let limits = outline.syntax.nodes().filter(|&node| is_limit(node)).map(Node::text).collect();
    let mut candidates = Vec::new();
    for node in outline.syntax.nodes().filter(is_live) {
        let slips = (outline.dialect.slips)(node).into_iter().map(|text| (Idea::ClassicSlip, text));
        let rewrites = [
            words(outline, node),
            constants(node, &small_numbers),
            names(outline, node),
            orders(node),
            offsets(node),
            lifted(node, &limits),
            updates(node),
            conditions(outline, node),
            capacities(node),
        ];
        for (idea, text) in slips.chain(rewrites.into_iter().flatten()) {
            candidates.push(Candidate { idea, changes: vec![outline.replace(node, text)] });
        }
    }
    candidates
}

fn words(outline: &Outline<'_>, node: Node<'_>) -> Vec<Rewrite> {
    let text = node.text();
    if node.is_string() {
        let letter = node
            .plain_string()
            .filter(|letter| letter.len() == 1 && letter.starts_with(char::is_alphabetic));
        return letter
            .into_iter()
            .flat_map(|letter| {
                ["D", "L"].map(|other| (Idea::Confusion, text.replace(letter, other)))
            })
            .collect();
    }
    let is_operator = !node.parent().is_some_and(|parent| {
        is_declaration(parent)
            || parent.kind().contains("declarator")
            || parent.kind().contains("argument")
    });
    let confusions = outline
        .dialect
        .confusions
        .iter()
        .chain([&&outline.dialect.truth[..]])
        .map(|&group| (Idea::Confusion, group))
        .collect::<Vec<_>>();
    let groups = confusions.into_iter().chain(OPERATORS.iter().copied().filter(|_| is_operator));
    let is_word = node.is_leaf() || node.kind() == "not in";
    let groups = groups.filter(|(_, group)| is_word && !is_number(node) && group.contains(&text));
    groups
        .flat_map(|(idea, group)| group.iter().map(move |other| (idea, other.to_string())))
        .collect()
}

fn constants(node: Node<'_>, others: &BTreeSet<i64>) -> Vec<Rewrite> {
    let Some(value) = node.text().trim().parse::<i64>().ok().filter(|_| is_number(node)) else {
        return Vec::new();
    };
    let spelled =
        |idea, number: i64| (idea, node.text().replace(node.text().trim(), &number.to_string()));
    if value >= LARGE {
        let side = i64::from(MAX_SIDE);
        let larger = [
            value.saturating_add(1),
            value.saturating_add(2),
            side + 2,
            AMPLE.into(),
            (2 * AMPLE).into(),
        ];
        return larger
            .into_iter()
            .filter(|&number| number > value)
            .map(|number| spelled(Idea::Capacity, number))
            .collect();
    }
    let near = [value + 1, value - 1, -value].map(|number| spelled(Idea::Constant, number));
    near.into_iter().chain(others.iter().map(|&number| spelled(Idea::Operator, number))).collect()
}

/// Both sides of a board at once, as in `a[100][100]` or `[[0] * n for _ in range(n)]`.
fn capacities(node: Node<'_>) -> Vec<Rewrite> {
    let makes_array =
        ["declaration", "array_declarator", "array_creation_expression", "list_comprehension"]
            .contains(&node.kind());
    let is_size = |size: &Node<'_>| {
        size.is_leaf()
            && (size.field() == "size"
                || size.parent_kind() == "dimensions_expr"
                    && size.text() != "["
                    && size.text() != "]"
                || node.kind() == "list_comprehension"
                    && (size.field() == "right" || size.parent_kind() == "argument_list")
                    && size.text().starts_with(char::is_alphanumeric))
    };
    let sizes: Vec<_> = node.subtree().filter(|_| makes_array).filter(is_size).collect();
    let grown = |more: i64| {
        let larger = |size: &Node<'_>| {
            size.text().parse::<i64>().map_or_else(
                |_| format!("({} + {more})", size.text()),
                |number| number.saturating_add(more).to_string(),
            )
        };
        (Idea::Capacity, edited(node, sizes.iter().map(|size| (*size, larger(size)))))
    };
    [1, 2].into_iter().filter(|_| !sizes.is_empty()).map(grown).collect()
}

fn is_operand(node: Node<'_>) -> bool {
    let is_comparison = |parent: Node<'_>| {
        parent
            .children()
            .any(|word| ["<", "<=", ">", ">=", "==", "!=", "===", "!=="].contains(&word.kind()))
    };
    node.parent().is_some_and(|parent| {
        is_comparison(parent)
            && !parent.kind().contains("argument")
            && parent.parts().any(|part| part == node)
    })
}

fn names(outline: &Outline<'_>, node: Node<'_>) -> Vec<Rewrite> {
    let at = node.span().start;
    let is_use = node.kind() == "identifier"
        && !["attribute", "field", "property", "name", "declarator", "function"]
            .contains(&node.field());
    let own = outline.variable(node.text(), node, at).filter(|_| is_use);
    // A digit is easily typed for a letter, as in `i < 1` for `i < l`.
    let may_be_name =
        is_number(node) && (is_operand(node) || node.parent_kind() == "argument_list");
    let visible = outline.variables.iter().filter(|other| {
        outline.variable(other.name.text(), node, at).is_some_and(|found| found.name == other.name)
    });
    let rewrite = |other: &super::outline::Variable<'_>| {
        let name = other.name.text();
        let idea = match own {
            Some(own) if own.kind != other.kind => return None,
            Some(own) if own.binding == other.binding || differ_by_one(node.text(), name) => {
                Idea::SimilarName
            }
            None if may_be_name && other.kind.1 == 0 && node.text() == "1" && name.len() == 1 => {
                Idea::SimilarName
            }
            None if !may_be_name || other.kind.1 > 0 => return None,
            _ => Idea::OtherName,
        };
        Some((idea, name.to_owned()))
    };
    visible.filter_map(rewrite).collect()
}

/// As `x` and `nx`, `dx` and `dy`, or `n` and `k` do.
fn differ_by_one(a: &str, b: &str) -> bool {
    let changed =
        a.len() == b.len() && a.bytes().zip(b.bytes()).filter(|(a, b)| a != b).count() == 1;
    changed || a.get(1..) == Some(b) || b.get(1..) == Some(a)
}

fn orders(node: Node<'_>) -> Vec<Rewrite> {
    let parts: Vec<_> = node.parts().filter(|_| LISTS.contains(&node.kind())).collect();
    let indices = subscript(node).and_then(|(row, second)| Some((subscript(row)?.1, second)));
    let pairs = (0..parts.len().min(4))
        .flat_map(|later| (0..later).map(move |earlier| (earlier, later)))
        .map(|(a, b)| (parts[a], parts[b]));
    let swapped = |(a, b): (Node<'_>, Node<'_>)| edited(node, [(a, b.text()), (b, a.text())]);
    let shifted = indices.into_iter().flat_map(|(a, b)| {
        ["- 1", "+ 1"].map(|by| edited(node, [a, b].map(|index| (index, shifted(index, by)))))
    });
    let swaps = indices.into_iter().chain(pairs).map(swapped);
    swaps
        .map(|text| (Idea::IndexOrder, text))
        .chain(shifted.map(|text| (Idea::Offset, text)))
        .collect()
}

/// `node` one more or one less, without leaving a `+ 1 - 1`.
fn shifted(node: Node<'_>, by: &str) -> String {
    let undone = if by.starts_with('+') { "-" } else { "+" };
    match (node.child("left"), node.child("operator"), node.child("right")) {
        (Some(left), Some(operator), Some(right))
            if operator.text() == undone && right.text() == "1" =>
        {
            left.text().to_owned()
        }
        _ => format!("{} {by}", node.text()),
    }
}

fn offsets(node: Node<'_>) -> Vec<Rewrite> {
    let is_index = node
        .ancestors()
        .take(2)
        .any(|above| subscript(above).is_some_and(|(_, index)| index == node));
    let is_passed = ["argument_list", "arguments", "return_statement"]
        .contains(&node.parent_kind())
        || node.field() == "right"
            && node
                .parent()
                .is_some_and(|parent| parent.children().any(|word| word.kind() == "<<"));
    let is_value = node.kind() == "identifier"
        || node.kind().starts_with("binary") && !node.text().contains(['<', '>', '=', '&', '|']);
    let nudged = ["+ 1", "- 1"]
        .into_iter()
        .filter(|_| is_value && (is_index || is_passed || is_operand(node)));
    let negated = node
        .child("argument")
        .or(node.child("operand"))
        .filter(|_| node.text().starts_with(['-', '!']) || node.text().starts_with("not"));
    (nudged.map(|by| (Idea::Offset, shifted(node, by))))
        .chain(negated.map(|inner| (Idea::Operator, inner.text().to_owned())))
        .collect()
}

/// Whether a loop runs up to `node`.
fn is_limit(node: Node<'_>) -> bool {
    let call = node.parent().and_then(Node::parent).and_then(Node::call);
    let is_greater_side =
        node.parent().is_some_and(|test| match Vec::from_iter(test.children())[..] {
            [left, operator, _] if operator.text().starts_with('>') => left == node,
            [_, operator, right] => right == node && ["<", "<=", "!="].contains(&operator.text()),
            _ => false,
        });
    let tests_it =
        |above| is_loop(above) && condition(above).is_some_and(|test| test.contains(node));
    call.is_some_and(|call| call.is("range") && call.arguments.last() == Some(&node))
        || is_greater_side && node.ancestors().take(4).any(tests_it)
}

/// A loop's limit lifted, where it stands or where it is worked out.
fn lifted(node: Node<'_>, limits: &BTreeSet<&str>) -> Vec<Rewrite> {
    let target = node
        .parent()
        .filter(|parent| {
            parent.kind().starts_with("assignment") || parent.kind().ends_with("declarator")
        })
        .and_then(|parent| parent.parts().next());
    let sets_limit = node.kind().starts_with("binary")
        && target.is_some_and(|target| limits.contains(target.text()));
    let ample = [AMPLE.to_string(), format!("{} + {AMPLE}", node.text())];
    ample
        .into_iter()
        .filter(|_| sets_limit || is_limit(node))
        .map(|text| (Idea::Bound, text))
        .collect()
}

/// `i++` for `++i` and the reverse, where the value is used.
fn updates(node: Node<'_>) -> Vec<Rewrite> {
    let is_used = node.kind() == "update_expression" && !node.parent_kind().ends_with("statement");
    match Vec::from_iter(node.children().filter(|_| is_used))[..] {
        [first, second] => vec![(Idea::Confusion, [second.text(), first.text()].concat())],
        _ => Vec::new(),
    }
}

fn conditions(outline: &Outline<'_>, node: Node<'_>) -> Vec<Rewrite> {
    let dialect = outline.dialect;
    let mut rewrites = Vec::new();
    if let Some((left, right)) = node.child("left").zip(node.child("right"))
        && let Some(operator) = node
            .child("operator")
            .filter(|operator| ["and", "or", "&&", "||"].contains(&operator.text()))
    {
        rewrites.extend([left, right].map(|kept| (Idea::Clause, kept.text().to_owned())));
        // The test that makes the other safe must come first.
        rewrites
            .push((Idea::Reorder, format!("{} {} {}", right.text(), operator.text(), left.text())));
    }
    if let Some(statement) = node.ancestors().take(2).find(|&above| condition(above) == Some(node))
    {
        if is_loop(statement) {
            rewrites.push((Idea::Bound, dialect.truth[0].to_owned()));
        }
        let text = if node.text().contains("||") || node.text().contains(" or ") {
            format!("({})", node.text())
        } else {
            node.text().to_owned()
        };
        // In a language without lengths, the count that was read is the bound.
        let counted = node
            .subtree()
            .filter_map(subscript)
            .filter(|(_, index)| index.kind() == "identifier" && dialect.switch.is_some())
            .flat_map(|(_, index)| {
                let counts = outline.variables.iter().filter(move |count| {
                    count.name.text().eq_ignore_ascii_case("l") && count.name.text() != index.text()
                });
                counts.map(move |count| format!("{} < {}", index.text(), count.name.text()))
            });
        let guards = node.subtree().flat_map(dialect.guards).chain(counted);
        rewrites
            .extend(guards.map(|guard| (Idea::Guard, format!("{guard} {} {text}", dialect.and))));
    }
    rewrites
}
