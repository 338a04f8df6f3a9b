//! Deletes, moves or copies one of the program's statements, or deletes an argument.

use std::ops::Range;

use super::candidate::{Candidate, Idea};
use super::outline::{Outline, Slot, is_among, is_jump};
use crate::language::syntax::Node;

/// A statement with more inside it is the program, and no slip in it.
const LARGEST: usize = 8;
/// How many places away a statement is moved or copied, which bounds the work on a long loop.
const FURTHEST: usize = 40;

fn movable<'a>(outline: &Outline<'a>) -> Vec<Node<'a>> {
    let size = |statement: Node<'_>| {
        statement.subtree().filter(|&node| outline.is_statement(node)).count()
    };
    let is_movable =
        |&statement: &Node<'_>| outline.is_action(statement) && size(statement) <= LARGEST;
    outline.statements.iter().copied().filter(is_movable).collect()
}

/// Java rejects a whole build in which a function may lack its value.
fn is_indispensable(statement: Node<'_>) -> bool {
    statement.kind() == "return_statement"
}

pub(super) fn deletions(outline: &Outline<'_>) -> Vec<Candidate> {
    let statements = movable(outline).into_iter().filter(|&statement| !is_indispensable(statement));
    let mut candidates = Vec::from_iter(statements.map(|it| outline.deleting(Idea::Delete, it)));
    // A compiler would refuse nearly every call that lacks an argument.
    if outline.dialect.switch.is_none() {
        candidates.extend(outline.code.iter().flat_map(|&node| without_each_item(outline, node)));
    }
    candidates
}

/// A list, or the arguments of a call, with one item left out.
fn without_each_item<'a>(outline: &Outline<'a>, list: Node<'a>) -> Vec<Candidate> {
    let items = Vec::from_iter(list.parts().filter(|item| !item.is_comment()));
    let holds_lists = items.iter().all(|&item| is_among(item, outline.kinds.lists));
    let is_passed = list.field() == "arguments";
    // A cell or a table of headings needs all of its numbers.
    if !is_among(list, outline.kinds.lists) || items.len() < 2 || !is_passed && !holds_lists {
        return Vec::new();
    }
    let without = |place: usize| {
        // The item takes one comma with it.
        let cut = match items.get(place + 1) {
            Some(next) => items[place].span().start..next.span().start,
            None => items[place - 1].span().end..items[place].span().end,
        };
        let (start, mut text) = (list.span().start, list.text().to_owned());
        text.replace_range(cut.start - start..cut.end - start, "");
        outline.replacing(Idea::Delete, list, text)
    };
    (0..items.len()).map(without).collect()
}

/// The places in a statement's loop or function where it could stand instead.
fn places<'a>(outline: &Outline<'a>, statement: Node<'a>) -> Vec<Slot<'a>> {
    let Some(region) = outline.region_of(statement) else { return Vec::new() };
    let mut slots = outline.slots(region);
    let own = slots.iter().position(|slot| slot.anchor == statement).unwrap_or(0);
    slots.truncate(own + FURTHEST);
    slots.drain(..own.saturating_sub(FURTHEST));
    if outline.is_loop(region) {
        slots.extend([false, true].map(|is_after| Slot { anchor: region, is_after }));
    }
    let text = outline.outdented(statement);
    slots.retain(|&slot| !statement.contains(slot.anchor) && outline.variables.fit(&text, slot));
    slots
}

pub(super) fn moves(outline: &Outline<'_>) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for statement in movable(outline) {
        if is_indispensable(statement) || is_jump(statement) {
            continue;
        }
        let siblings = Vec::from_iter(statement.parent().into_iter().flat_map(Node::parts));
        let place_of = |node| siblings.iter().position(|&sibling| sibling == node);
        let mut slots = places(outline, statement);
        // Of two moves that both work, a person makes the shorter.
        slots.sort_by_cached_key(|&slot| statements_between(outline, statement, slot));
        for slot in slots {
            let idea = match (place_of(statement), place_of(slot.anchor)) {
                (Some(own), Some(anchor)) if anchor == own + 1 && !slot.is_after => continue,
                // Moving the later of two neighbours up is the same as moving the earlier one down.
                (Some(own), Some(anchor))
                    if anchor == own + 2 && !slot.is_after || anchor == own + 1 =>
                {
                    continue;
                }
                (Some(own), Some(anchor))
                    if own.abs_diff(anchor) <= 2 || ends_the_game(outline, statement) =>
                {
                    Idea::Reorder
                }
                // A body without brackets gets them, which would swallow the statement.
                _ if slot.anchor.contains(statement) && !outline.is_in_block(slot.anchor) => {
                    continue;
                }
                _ => Idea::Move,
            };
            candidates.push(outline.moving(idea, statement, slot));
        }
    }
    candidates
}

fn statements_between(outline: &Outline<'_>, statement: Node<'_>, slot: Slot<'_>) -> usize {
    let Range { start, end } = statement.span();
    let passed = if slot.offset() < start { slot.offset()..start } else { end..slot.offset() };
    outline.statements.iter().filter(|other| passed.contains(&other.span().start)).count()
}

/// Whether a statement is a test that leaves the loop or prints the answer.
fn ends_the_game(outline: &Outline<'_>, statement: Node<'_>) -> bool {
    !outline.is_simple(statement) && (statement.subtree().any(is_jump) || outline.prints(statement))
}

/// Whether a slot is the last in a branch or in a loop's body.
pub(super) fn ends_branch(outline: &Outline<'_>, slot: Slot<'_>) -> bool {
    slot.is_after && !outline.is_loop(slot.anchor) || is_jump(slot.anchor)
}

/// A branch may lack a statement that another branch has.
pub(super) fn copies(outline: &Outline<'_>) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    let statements = movable(outline);
    for &statement in statements.iter().filter(|&&statement| outline.is_simple(statement)) {
        for slot in places(outline, statement) {
            let is_other_branch =
                ends_branch(outline, slot) && slot.anchor.parent() != statement.parent();
            if is_other_branch && !is_jump(slot.anchor) {
                candidates.push(outline.inserting(Idea::Missing, slot, statement.text()));
            }
        }
    }
    candidates.extend(from_twins(outline, &statements));
    candidates
}

/// Learners copy their loop for the run after the last turn, and a copy may lack a statement, or
/// several in a row.
fn from_twins<'a>(outline: &Outline<'a>, statements: &[Node<'a>]) -> Vec<Candidate> {
    const SHARED_BY_TWINS: usize = 3;
    let mut regions: Vec<(Node<'_>, Vec<Node<'_>>)> = Vec::new();
    for &statement in statements {
        let Some(region) = outline.region_of(statement) else { continue };
        match regions.iter_mut().find(|(known, _)| *known == region) {
            Some((_, members)) => members.push(statement),
            None => regions.push((region, vec![statement])),
        }
    }
    // The same test with another way out is not lacking, though it may be out of place.
    let is_alike =
        |one: &Node<'_>, other: &Node<'_>| one.text().lines().next() == other.text().lines().next();
    let mut candidates = Vec::new();
    for (region, own) in &regions {
        for (_, others) in &regions {
            let (shared, lacking): (Vec<Node<'_>>, Vec<_>) =
                others.iter().partition(|other| own.iter().any(|known| is_alike(known, other)));
            if shared.len() < SHARED_BY_TWINS {
                continue;
            }
            let alone = lacking.iter().map(|&statement| outline.outdented(statement));
            for text in alone.chain(rows_of(outline, &lacking)) {
                let slots = outline
                    .slots(*region)
                    .into_iter()
                    .filter(|&slot| outline.variables.fit(&text, slot));
                candidates.extend(
                    slots.take(FURTHEST).map(|slot| outline.inserting(Idea::Missing, slot, &text)),
                );
            }
        }
    }
    candidates
}

/// The text of each row of two or more of `statements` that follow each other in a block.
fn rows_of(outline: &Outline<'_>, statements: &[Node<'_>]) -> Vec<String> {
    let mut blocks = Vec::from_iter(statements.iter().filter_map(|statement| statement.parent()));
    blocks.sort_by_key(|block| block.index());
    blocks.dedup();
    let mut rows = Vec::new();
    for block in blocks {
        let members = Vec::from_iter(block.parts().filter(|&part| outline.is_statement(part)));
        for row in members.split(|member| !statements.contains(member)).filter(|row| row.len() > 1)
        {
            rows.push(
                Vec::from_iter(row.iter().map(|&member| outline.outdented(member))).join("\n"),
            );
        }
    }
    rows
}
