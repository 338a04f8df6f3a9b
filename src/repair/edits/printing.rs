//! Takes out what a program prints besides its answer, or prints the answer where it does not.

use super::candidate::{Candidate, Idea};
use super::missing::counters;
use super::outline::{Outline, Slot, is_arithmetic, is_jump};
use crate::language::syntax::Node;

/// Each candidate is one guess at which statements print the answer. It deletes all others that
/// only print, and every prompt.
pub(super) fn silences(outline: &Outline<'_>) -> Vec<Candidate> {
    let printers = printers(outline);
    let those = |is_kept: &dyn Fn(Node<'_>) -> bool| {
        Vec::from_iter(printers.iter().copied().filter(|&printer| is_kept(printer)))
    };
    let mut guesses = Vec::from_iter(printers.iter().rev().map(|&printer| vec![printer]));
    // The answer may be printed in several places: in the same words, or at each way out.
    guesses.extend(printers.iter().rev().map(|kept| those(&|other| other.text() == kept.text())));
    guesses.push(those(&|printer| is_last_word(outline, printer)));

    let prompts = outline.matches(outline.dialect.prompts, &outline.code);
    let mut candidates = Vec::new();
    for kept in guesses.into_iter().filter(|kept| !kept.is_empty()) {
        let deleted = printers.iter().filter(|printer| !kept.contains(printer));
        let deletions = deleted.map(|&printer| outline.deleting(Idea::Silence, printer));
        let reads = prompts.iter().map(|(read, new)| outline.replacing(Idea::Silence, *read, new));
        let edits = Vec::from_iter(deletions.chain(reads));
        candidates.extend(Candidate::joined(edits.clone()));
        let labels = kept.iter().filter_map(|&printer| without_label(outline, printer));
        if let Some(labels) = Candidate::joined(labels) {
            candidates.extend(Candidate::joined(edits.into_iter().chain([labels])));
        }
    }
    candidates
}

/// The outermost statements that do nothing but print.
fn printers<'a>(outline: &Outline<'a>) -> Vec<Node<'a>> {
    let only_prints = |statement: Node<'_>| {
        let mut actions = statement
            .subtree()
            .filter(|&node| outline.is_statement(node) && outline.is_simple(node));
        outline.is_action(statement)
            && outline.prints(statement)
            && actions.all(|action| outline.prints(action))
    };
    let mut printers: Vec<Node<'_>> = Vec::new();
    for &statement in &outline.statements {
        if only_prints(statement) && !printers.iter().any(|outer| outer.contains(statement)) {
            printers.push(statement);
        }
    }
    printers
}

/// Whether the program leaves the game, or ends, right after `printer`.
fn is_last_word(outline: &Outline<'_>, printer: Node<'_>) -> bool {
    let siblings = printer.parent().into_iter().flat_map(Node::parts);
    let mut later = siblings.skip_while(|&it| it != printer).skip(1).filter(|it| !it.is_comment());
    match later.next() {
        Some(next) => is_way_out(next),
        None => outline.outer_loop(printer).is_none(),
    }
}

fn is_way_out(statement: Node<'_>) -> bool {
    let exits = statement.parts().filter_map(Node::call).any(|call| call.name() == "exit");
    exits || is_jump(statement) && statement.kind() != "continue_statement"
}

/// `print("time:", play())` as a print of its last value alone.
fn without_label<'a>(outline: &Outline<'a>, printer: Node<'a>) -> Option<Candidate> {
    if !outline.is_simple(printer) || !printer.subtree().any(Node::is_string) {
        return None;
    }
    let is_a_value = |node: Node<'a>| {
        let is_worked_out =
            node.call().is_some() || is_arithmetic(node) || outline.subscript(node).is_some();
        let is_free_of_text = !outline.prints(node) && !node.subtree().any(Node::is_string);
        outline.variables.named_by(node).is_some() || is_worked_out && is_free_of_text
    };
    let is_whole = |&node: &Node<'a>| is_a_value(node) && !node.ancestors().any(is_a_value);
    let answer = printer.subtree().filter(is_whole).last()?;
    Some(outline.replacing(Idea::Silence, printer, printing(outline, answer.text())))
}

fn printing(outline: &Outline<'_>, value: &str) -> String {
    outline.dialect.print.replace("$A", value) + outline.dialect.terminator
}

/// One of the program's prints before each way out, and a print of each counter after a loop.
pub(super) fn answers(outline: &Outline<'_>) -> Vec<Candidate> {
    let mut prints = printers(outline);
    prints.retain(|&printer| outline.is_simple(printer));
    let mut candidates = Vec::new();
    for &anchor in &outline.statements {
        let mut texts = Vec::new();
        let is_a_game = outline.is_loop(anchor) && outline.outer_loop(anchor).is_none();
        if is_a_game {
            texts.extend(counters(outline, anchor).iter().map(|name| printing(outline, name)));
        } else if is_way_out(anchor) {
            texts.extend(prints.iter().map(|print| print.text().to_owned()));
        }
        let slot = Slot { anchor, is_after: is_a_game };
        let fitting = texts.iter().filter(|text| outline.variables.fit(text, slot));
        candidates.extend(fitting.map(|text| outline.inserting(Idea::Answer, slot, text)));
    }
    candidates
}
