//! Edits for the commonest slip: the cell where the snake starts never gets what later cells do.

use super::candidate::{Candidate, Idea};
use super::outline::{
    Outline, Slot, edited, function_of, is_number, is_simple, outer_loop, pairs_in, subscript,
};
use crate::language::syntax::Node;

/// A board counts from one or the other.
const STARTS: [&str; 2] = ["0", "1"];

pub(super) fn candidates(outline: &Outline<'_>) -> Vec<Candidate> {
    let mut changes = Vec::new();
    for &statement in outline.statements.iter().filter(|&&it| outer_loop(it).is_none()) {
        let is_start = |pair: &[Node<'_>; 2]| {
            pair.iter().all(|&part| is_number(part) && STARTS.contains(&part.text()))
        };
        let is_innermost = !outline
            .statements
            .iter()
            .any(|&other| other != statement && statement.contains(other));
        let pairs = pairs_in(statement).filter(is_start).chain(marked_cell(statement));
        for pair in pairs.filter(|_| is_innermost) {
            let Some(whole) = pair[0].ancestors().find(|above| above.contains(pair[1])) else {
                continue;
            };
            changes.extend(STARTS.map(|start| outline.replace(whole, both(whole, pair, start))));
        }
    }
    for &statement in outline.statements.iter().filter(|&&statement| is_simple(statement)) {
        let variants = for_start_cell(outline, statement);
        for slot in entries(outline, statement) {
            let fitting = variants.iter().filter(|text| outline.fits(text, slot));
            changes.extend(fitting.map(|text| outline.insert(slot, text)));
        }
    }
    let candidate = |change| Candidate { idea: Idea::StartCell, changes: vec![change] };
    changes.into_iter().map(candidate).collect()
}

fn both(whole: Node<'_>, pair: [Node<'_>; 2], text: &str) -> String {
    edited(whole, pair.map(|part| (part, text)))
}

/// The indices of `board[row][column] = ...`.
fn marked_cell(statement: Node<'_>) -> Option<[Node<'_>; 2]> {
    let (row, column) =
        statement.subtree().find(|node| node.field() == "left").and_then(subscript)?;
    Some([subscript(row)?.1, column])
}

/// The statement as it would be for the start cell.
fn for_start_cell(outline: &Outline<'_>, statement: Node<'_>) -> Vec<String> {
    let only_argument = statement
        .subtree()
        .find_map(Node::call)
        .filter(|call| call.arguments.len() == 1 && outline.dialect.switch.is_none())
        .map(|call| call.arguments[0]);
    let mut variants = Vec::new();
    for start in STARTS {
        let pairs = marked_cell(statement).into_iter().chain(pairs_in(statement));
        variants.extend(pairs.map(|pair| both(statement, pair, start)));
        for cell in [format!("({start}, {start})"), format!("[{start}, {start}]")] {
            variants.extend(only_argument.map(|argument| edited(statement, [(argument, &cell)])));
        }
    }
    variants
}

/// The places from which the program goes on to repeat `statement`: before its loop, and before
/// each call that leads to it.
fn entries<'a>(outline: &Outline<'a>, statement: Node<'a>) -> Vec<Slot<'a>> {
    let mut reached = vec![statement];
    let mut next = 0;
    while let Some(&callee) = reached.get(next) {
        next += 1;
        let name = function_of(callee).and_then(name_of);
        for call in outline.syntax.calls().filter(|call| Some(call.name()) == name) {
            let caller = call.node.ancestors().find(|above| outline.statements.contains(above));
            reached.extend(caller.filter(|caller| !reached.contains(caller)));
        }
    }
    let anchors = reached
        .into_iter()
        .filter_map(|node| outer_loop(node).or((node != statement).then_some(node)));
    anchors.map(|anchor| Slot { anchor, is_after: false }).collect()
}

/// A function's own name, or that of the variable which holds it.
fn name_of(function: Node<'_>) -> Option<&str> {
    let declarator = function.child("declarator").and_then(|outer| outer.child("declarator"));
    let name = function.child("name").or(declarator).or_else(|| function.parent()?.child("name"));
    name.map(Node::text)
}
