//! Changes a constant, an array's size, an offset or a loop's limit.

use std::collections::BTreeSet;

use super::candidate::{Candidate, Idea};
use super::outline::{
    Outline, condition, is_among, is_arithmetic, is_compared, is_placed, number, operands,
};
use crate::language::syntax::Node;
use crate::oracle::game::case::{MAX_SECOND, MAX_SIDE};

/// Enough for every second, or for every row, with one to spare at each end.
pub(super) const ALL_SECONDS: i64 = MAX_SECOND as i64 + 2;
const ALL_ROWS: i64 = MAX_SIDE as i64 + 2;
/// A constant from here on is a size or a bound, and no step or mark on the board.
const LARGE: i64 = 10;

pub(super) fn constants(outline: &Outline<'_>) -> Vec<Candidate> {
    let small: BTreeSet<_> = outline
        .code
        .iter()
        .filter_map(|&node| number(node))
        .filter(|&value| value < LARGE)
        .collect();
    let mut candidates = Vec::new();
    for &node in &outline.code {
        let in_quotes = node.plain_string().and_then(|inside| inside.parse().ok());
        let Some(value) = number(node).or(in_quotes) else { continue };
        let mut offer = |idea, other: i64| {
            let text = node.text().replace(&value.to_string(), &other.to_string());
            if other != value {
                candidates.push(outline.replacing(idea, node, text));
            }
        };
        if value >= LARGE {
            // One side of a board alone would pass by luck, so `sizes` grows them together.
            if !is_side_of_a_board(outline, node) {
                let larger = [ALL_ROWS, ALL_SECONDS, 2 * ALL_SECONDS]
                    .into_iter()
                    .filter(|&size| size > value);
                larger.take(2).for_each(|size| offer(Idea::Size, size));
            }
            continue;
        }
        let has_sign = node.parent().is_some_and(|parent| parent.text().starts_with('-'));
        let zero = (value > 1 && !has_sign).then_some(0);
        let nearby = [value + 1, value - 1].into_iter().chain(zero).chain([-value]);
        for near in nearby.filter(|&near| near >= 0 || !has_sign) {
            offer(Idea::NearConstant, near);
        }
        // A left turn is as often written as three right ones.
        for &other in small.iter().chain(&[3]) {
            offer(Idea::OtherConstant, other);
        }
    }
    for &node in &outline.code {
        let [Some(sign), Some(value), None] = [0, 1, 2].map(|place| node.children().nth(place))
        else {
            continue;
        };
        if sign.text() == "-" {
            candidates.push(outline.replacing(Idea::NearConstant, node, value.text()));
        }
    }
    candidates
}

/// Every side of an array at once, as in `a[100][100]`; and then every array of a declaration.
pub(super) fn sizes(outline: &Outline<'_>) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    let mut code = outline.code.clone();
    code.sort_by_key(|&node| is_among(node, outline.kinds.declarations));
    for node in code {
        let sizes: Vec<_> =
            node.subtree().filter(|&part| is_placed(part, outline.kinds.sizes)).collect();
        let is_declaration = is_among(node, outline.kinds.declarations);
        let is_one_array = !is_declaration
            && node.children().any(|part| {
                is_placed(part, outline.kinds.sizes) || part.kind() == "dimensions_expr"
            });
        if sizes.is_empty() || !is_declaration && !is_one_array {
            continue;
        }
        let grown = |size: Node<'_>| match number(size) {
            Some(value) if value < LARGE => size.text().to_owned(),
            Some(value) if value < ALL_ROWS => ALL_ROWS.to_string(),
            // A board with room for every second would only move an error out of sight.
            Some(_) if is_side_of_a_board(outline, size) => size.text().to_owned(),
            Some(value) => value.max(ALL_SECONDS).to_string(),
            None => format!("{} + 2", size.text()),
        };
        let parts: Vec<_> = sizes.iter().map(|&size| (size, grown(size))).collect();
        if parts.iter().any(|(size, grown)| size.text() != grown) {
            candidates.push(outline.replacing_in(Idea::Size, node, &parts));
        }
    }
    candidates
}

fn is_side_of_a_board(outline: &Outline<'_>, size: Node<'_>) -> bool {
    let (text, span) = (&outline.syntax.text, size.span());
    text[..span.start].trim_end().ends_with("][") || text[span.end..].trim_start().starts_with("][")
}

/// A value one more or one less, and both indices of a cell at once.
pub(super) fn offsets(outline: &Outline<'_>) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for &node in &outline.code {
        if let Some(value) = unshifted(node) {
            candidates.push(outline.replacing(Idea::Unshift, node, value));
        } else if is_a_quantity(outline, node) {
            candidates.extend(
                ["+", "-"].map(|sign| outline.replacing(Idea::Offset, node, shifted(node, sign))),
            );
        }
        if let Some([row, column]) = outline.pair(node)
            && let [Some(one), Some(other)] = [row, column].map(unshifted)
        {
            let both = [(row, one.to_owned()), (column, other.to_owned())];
            candidates.push(outline.replacing_in(Idea::Unshift, node, &both));
        }
        if let Some(pair) = outline.pair(node)
            && pair.iter().all(|&part| part.kind() == "identifier" || is_arithmetic(part))
        {
            for sign in ["+", "-"] {
                candidates.push(outline.replacing_in(
                    Idea::Offset,
                    node,
                    &pair.map(|part| (part, shifted(part, sign))),
                ));
            }
        }
    }
    candidates
}

/// The `x` of `x + 1` or `x - 1`.
fn unshifted(node: Node<'_>) -> Option<&str> {
    let [value, one] = operands(node, &["+", "-"])?;
    (one.text() == "1").then(|| value.text())
}

fn is_a_quantity<'a>(outline: &Outline<'a>, node: Node<'a>) -> bool {
    let Some(parent) = node.parent() else { return false };
    let is_variable = outline.variables.named_by(node).is_some();
    let is_assigned = ["right", "value"].contains(&node.field())
        && node.call().is_some()
        && outline.subscript(parent).is_none();
    let is_passed = is_among(parent, outline.kinds.lists) && parent.field() != "left"
        || parent.kind() == "return_statement"
        || operands(parent, &["<<"]).is_some_and(|[_, printed]| printed == node)
        || parent.kind() == "pair";
    // `a - 1 < b` says the same as `a < b + 1`, which is how a person would put it.
    let is_left_side = operands(parent, &["<", "<=", ">", ">=", "==", "!=", "===", "!=="])
        .is_some_and(|[left, right]| left == node && outline.subscript(right).is_none());
    let is_used = is_passed || is_compared(node) && !is_left_side || outline.is_index(node);
    is_assigned || is_used && (is_variable || is_arithmetic(node) || node.call().is_some())
}

/// `node` with 1 added or subtracted, without leaving a `+ 1 - 1`.
fn shifted(node: Node<'_>, sign: &str) -> String {
    match operands(node, &[if sign == "+" { "-" } else { "+" }]) {
        Some([value, one]) if one.text() == "1" => value.text().to_owned(),
        _ => format!("{} {sign} 1", node.text()),
    }
}

/// A loop goes on for ever, or the problem's last second takes the place of a limit or a length.
pub(super) fn limits(outline: &Outline<'_>) -> Vec<Candidate> {
    // A loop that plays the game is no small one that reads or clears.
    let plays = |&&statement: &&Node<'_>| {
        outline.is_loop(statement)
            && statement
                .subtree()
                .any(|node| node.child("condition").is_some() && node != statement)
    };
    let loops = Vec::from_iter(outline.statements.iter().filter(plays).copied());
    let lifted = |idea, node| outline.replacing(idea, node, ALL_SECONDS);

    // A limit is best lifted where it is worked out.
    let areas = outline.code.iter().copied().filter(|&node| is_an_area(node));
    let limits = areas.chain(loops.iter().flat_map(|&repeated| limits_of(repeated)));
    let lengths = outline.code.iter().copied().filter(|&node| is_a_length(outline, node));
    let tests = loops.iter().filter_map(|&repeated| condition(repeated));

    let mut candidates = Vec::from_iter(limits.map(|limit| lifted(Idea::Limit, limit)));
    candidates.extend(tests.map(|it| outline.replacing(Idea::Limit, it, outline.dialect.truth[0])));
    candidates.extend(lengths.map(|length| lifted(Idea::Size, length)));
    candidates
}

/// What a loop counts up to.
pub(super) fn limits_of(repeated: Node<'_>) -> Vec<Node<'_>> {
    let Some(test) = condition(repeated) else {
        let range = repeated.child("right").and_then(Node::call).filter(|call| call.is("range"));
        return Vec::from_iter(range.and_then(|range| range.arguments.last().copied()));
    };
    let limit = |node| match operands(node, &["<", "<=", "!="]) {
        Some([_, limit]) => Some(limit),
        None => operands(node, &[">", ">="]).map(|[limit, _]| limit),
    };
    test.subtree().filter_map(limit).collect()
}

/// A formula such as `n * n + 1` that is kept or compared. Many take it for the longest game.
fn is_an_area(node: Node<'_>) -> bool {
    let is_a_square = |part| match operands(part, &["*", "**"]) {
        Some([one, other]) => one.text() == other.text() || other.text() == "2",
        None => false,
    };
    let is_kept = node.parent().and_then(|parent| operands(parent, &["="])).is_some();
    let is_a_number = !node.text().contains('[');
    (is_kept || is_compared(node)) && is_a_number && node.subtree().any(is_a_square)
}

/// Whether `node` works out how long a flat list is, as in `a[n]`, `[0] * n` and `Array(n + 1)`.
fn is_a_length<'a>(outline: &Outline<'a>, node: Node<'a>) -> bool {
    let Some(parent) = node.parent() else { return false };
    let mut expressions = node.ancestors().take_while(|&above| !outline.is_statement(above));
    let is_a_row = expressions.any(|above| above.text().starts_with("[["));
    if number(node).is_some() || is_a_row || is_side_of_a_board(outline, node) {
        return false;
    }
    let is_repeated = operands(parent, &["*"])
        .is_some_and(|[list, count]| count == node && list.text().starts_with('['));
    let is_handed_to_a_maker = is_among(parent, outline.kinds.lists)
        && parent.parts().next() == Some(node)
        && is_arithmetic(node)
        && outline.outer_loop(node).is_none()
        && !parent.parent().is_some_and(|call| outline.prints(call));
    is_placed(node, outline.kinds.sizes) || is_repeated || is_handed_to_a_maker
}
