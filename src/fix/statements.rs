//! Edits of whole statements: insert one modelled on the program's own, or delete, move or swap one.

use std::collections::BTreeSet;

use super::candidate::{Candidate, Change, Idea, Site};
use super::outline::{
    Outline, Slot, edited, function_of, is_declaration, is_jump, is_loop, is_number, is_simple,
    outer_loop, pairs_in, subscript,
};
use crate::game::case::MAX_SECOND;
use crate::language::syntax::Node;

/// A longer statement is the program, not a slip in it.
const LONGEST_MOVED: usize = 14;
/// How many statements two loops or functions share if one was copied from the other.
const SHARED_BY_COPIES: usize = 3;
const PRINTERS: &[&str] = &["print", "printf", "println", "cout", "log", "puts", "pprint"];

pub(super) fn candidates(outline: &Outline<'_>) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    let mut add = |idea, changes| candidates.push(Candidate { idea, changes });
    let movable: Vec<_> = outline
        .statements
        .iter()
        .copied()
        .filter(|&statement| {
            !is_declaration(statement) && statement.text().lines().count() <= LONGEST_MOVED
        })
        .collect();

    for &statement in &movable {
        let text = outline.outdented(statement);
        let removal = (statement.kind() != "return_statement"
            && !gives_first_value(outline, statement))
        .then(|| outline.remove(statement));
        removal.iter().for_each(|removal| add(Idea::Delete, vec![removal.clone()]));
        let Some(region) = region_of(statement) else { continue };
        let beside = [false, true]
            .map(|is_after| Slot { anchor: region, is_after })
            .into_iter()
            .filter(|_| is_loop(region));
        for slot in outline
            .slots(region)
            .into_iter()
            .chain(beside)
            .filter(|&slot| !statement.contains(slot.anchor) && outline.fits(&text, slot))
        {
            let insertion = outline.insert(slot, &text);
            let is_sibling = slot.anchor.parent() == statement.parent();
            if let Some(removal) = removal.as_ref().filter(|_| {
                !slot.anchor.contains(statement)
                    || slot.anchor.parent().is_some_and(|block| {
                        !block.kind().ends_with("_statement")
                            || block.kind() == "compound_statement"
                    })
            }) {
                add(
                    if is_sibling { Idea::Reorder } else { Idea::Move },
                    vec![removal.clone(), insertion.clone()],
                );
            }
            let idea = match slot {
                Slot { anchor, is_after: false } if anchor == region => Idea::StartCell,
                _ if ends_branch(slot) && !is_sibling => Idea::Branch,
                _ => Idea::Copy,
            };
            if is_simple(statement) || idea != Idea::Copy {
                add(if is_simple(statement) { idea } else { Idea::Copy }, vec![insertion]);
            }
        }
        if is_loop(region) && is_simple(statement) {
            for change in sentinels(outline, statement, region) {
                add(Idea::Sentinel, vec![change]);
            }
        }
    }
    for change in lacking_in_copies(outline, &movable) {
        add(Idea::LackingInCopy, vec![change]);
    }

    let regions = outline
        .statements
        .iter()
        .copied()
        .filter(|&statement| is_loop(statement) && outer_loop(statement).is_none());
    let functions = outline.syntax.nodes().filter(|node| {
        node.kind().starts_with("function_de") || node.kind() == "method_declaration"
    });
    for region in regions.chain(functions.filter(|function| !function.subtree().any(is_loop))) {
        for slot in outline.slots(region).into_iter().filter(|&slot| ends_branch(slot)) {
            for text in implied_statements(outline, region)
                .into_iter()
                .filter(|text| outline.fits(text, slot))
            {
                add(Idea::Branch, vec![outline.insert(slot, &text)]);
            }
        }
    }

    let prints: Vec<_> = movable
        .iter()
        .copied()
        .filter(|&statement| {
            is_simple(statement) && statement.subtree().any(|word| PRINTERS.contains(&word.text()))
        })
        .collect();
    for kept in prints.iter().rev().filter(|_| prints.len() > 1) {
        add(
            Idea::Silence,
            prints
                .iter()
                .filter(|&other| other != kept)
                .map(|&other| outline.remove(other))
                .collect(),
        );
    }
    let first_code =
        outline.statements.iter().find(|statement| !statement.kind().starts_with("future"));
    for (line, &first) in outline.dialect.preambles.iter().zip(first_code.into_iter().cycle()) {
        add(Idea::ClassicSlip, vec![outline.insert(Slot { anchor: first, is_after: false }, line)]);
    }
    for chained in outline
        .syntax
        .of_kind(&["if_statement"])
        .filter(|node| node.field() == "alternative" || node.parent_kind() == "else_clause")
    {
        candidates.extend(unchained(outline, chained));
    }
    candidates
}

/// Whether a slot is the last in a branch or a loop's body.
fn ends_branch(slot: Slot<'_>) -> bool {
    slot.is_after && !is_loop(slot.anchor) || is_jump(slot.anchor)
}

/// A compiler that checks for unset variables would reject the whole build without such a statement.
fn gives_first_value(outline: &Outline<'_>, statement: Node<'_>) -> bool {
    let is_unset = |target: Node<'_>| {
        let variable = outline.variable(target.text(), target, target.span().start);
        variable.is_some_and(|variable| {
            variable.binding.kind() == "local_variable_declaration"
                && variable
                    .name
                    .parent()
                    .is_some_and(|declarator| declarator.child("value").is_none())
        })
    };
    statement
        .subtree()
        .filter(|node| node.field() == "left" && node.parent_kind() == "assignment_expression")
        .any(is_unset)
}

/// One more turn, too late to be made, keeps a loop over the turns going to the end.
fn sentinels(outline: &Outline<'_>, statement: Node<'_>, reading: Node<'_>) -> Vec<Change> {
    let second = (MAX_SECOND + 1).to_string();
    let texts = ["'D'", "\"D\""].into_iter().flat_map(|letter| {
        let second = second.as_str();
        pairs_in(statement).map(move |[x, c]| edited(statement, [(x, second), (c, letter)]))
    });
    let slot = Slot { anchor: reading, is_after: true };
    texts.filter(|text| outline.fits(text, slot)).map(|text| outline.insert(slot, &text)).collect()
}

fn region_of(statement: Node<'_>) -> Option<Node<'_>> {
    outer_loop(statement).or(function_of(statement))
}

/// Learners copy their step for the run after the last turn, and a copy may lack a statement.
fn lacking_in_copies(outline: &Outline<'_>, movable: &[Node<'_>]) -> Vec<Change> {
    let mut regions: Vec<(Node<'_>, BTreeSet<String>)> = Vec::new();
    for (statement, region) in movable.iter().filter_map(|&it| Some((it, region_of(it)?))) {
        let text = outline.outdented(statement);
        match regions.iter_mut().find(|(known, _)| *known == region) {
            Some((_, texts)) => _ = texts.insert(text),
            None => regions.push((region, [text].into())),
        }
    }
    let mut changes = Vec::new();
    for (copy, own) in &regions {
        let models =
            regions.iter().filter(|(_, other)| other.intersection(own).count() >= SHARED_BY_COPIES);
        for text in models.flat_map(|(_, other)| other.difference(own)) {
            let slots = outline.slots(*copy).into_iter().filter(|&slot| outline.fits(text, slot));
            changes.extend(slots.map(|slot| outline.insert(slot, text)));
        }
    }
    changes
}

/// What a region's tests and counters suggest that it should also do.
fn implied_statements(outline: &Outline<'_>, region: Node<'_>) -> BTreeSet<String> {
    let dialect = outline.dialect;
    let (asks, removes) = dialect.membership;
    let mut implied = BTreeSet::from_iter(is_loop(region).then(|| "break".to_owned()));
    for node in region.subtree() {
        let is_whole = node.parent().and_then(subscript).is_none_or(|(list, _)| list != node);
        if let Some((board, _)) =
            subscript(node).and_then(|(row, _)| subscript(row)).filter(|_| is_whole)
        {
            implied.extend(
                marks_of(outline, board)
                    .into_iter()
                    .map(|mark| format!("{} = {mark}", node.text())),
            );
        }
        let by_operator = node
            .children()
            .any(|word| word.kind() == asks)
            .then(|| node.parts().collect::<Vec<_>>());
        if let Some([item, collection]) =
            by_operator.as_deref().filter(|_| node.kind() == "comparison_operator")
        {
            implied.insert(format!("{}.{removes}({})", collection.text(), item.text()));
        }
        if let Some(call) =
            node.call().filter(|call| call.name() == asks && call.arguments.len() == 1)
        {
            implied.insert(format!(
                "{}{removes}({})",
                &call.callee[..call.callee.len() - asks.len()],
                call.arguments[0].text()
            ));
        }
    }
    let starts_at_number = |name: Node<'_>| {
        name.parent().and_then(|binding| binding.parts().last()).is_some_and(is_number)
    };
    let counters = outline
        .variables
        .iter()
        .filter(|variable| starts_at_number(variable.name) && !region.contains(variable.name));
    implied.extend(counters.map(|counter| format!("{} += 1", counter.name.text())));
    implied.into_iter().map(|statement| statement + dialect.terminator).collect()
}

/// The values that the program puts on `board`, and the one for an empty cell.
fn marks_of<'a>(outline: &Outline<'a>, board: Node<'_>) -> BTreeSet<&'a str> {
    let is_cell = |node: Node<'_>| {
        subscript(node)
            .and_then(|(row, _)| subscript(row))
            .is_some_and(|(list, _)| list.text() == board.text())
    };
    let assignments = outline.syntax.nodes().filter(|node| {
        node.kind().starts_with("assignment") && node.child("left").is_some_and(is_cell)
    });
    let is_literal = |value: &Node<'_>| value.subtree().all(|node| node.kind() != "identifier");
    let mut marks: BTreeSet<_> = assignments
        .filter_map(|node| node.child("right"))
        .filter(is_literal)
        .map(Node::text)
        .collect();
    let [yes, no] = outline.dialect.truth;
    marks.insert(if marks.contains(yes) || marks.contains("true") { no } else { "0" });
    marks
}

/// `else if` as an `if` of its own.
fn unchained(outline: &Outline<'_>, chained: Node<'_>) -> Option<Candidate> {
    let first = chained.ancestors().find(|above| above.kind() == "if_statement")?;
    let keyword = first
        .subtree()
        .filter(|word| word.kind() == "else" && word.span().end <= chained.span().start)
        .last()?;
    let span = keyword.span().start..chained.span().start;
    let text = &outline.syntax.text;
    let whole = [&text[first.span().start..span.start], &text[span.end..first.span().end]].concat();
    Some(Candidate {
        idea: Idea::Clause,
        changes: vec![Change {
            edit: (span, String::new()),
            site: Site::Statement(first.span(), whole),
        }],
    })
}
