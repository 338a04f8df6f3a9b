//! Many candidates in one program, behind a switch that is read when it runs.
//!
//! The program's own text is only added to. Each candidate's text gets lines of its own, so that
//! the compiler's errors tell which candidates to drop.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::language::syntax::Syntax;
use crate::language::syntax::dialect::Switch;
use crate::repair::edits::{Candidate, Site};

pub(super) struct Schema {
    pub text: String,
    /// The candidate on each line that has one, counted from 1.
    pub owners: BTreeMap<usize, usize>,
}

/// Some text, and the candidate whose it is.
type Piece = (String, Option<usize>);

/// At one offset: what closes there, inner first; then slots; then what opens there, outer first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Position {
    Closing { width: usize },
    Slot,
    Opening { narrowness: usize },
}

/// Candidates are numbered by their place in the list. Any other number gives the program as it is.
pub(super) fn schema(syntax: &Syntax, switch: &Switch, candidates: &[&Candidate]) -> Schema {
    let mut pieces: BTreeMap<(usize, Position), Vec<Piece>> = BTreeMap::new();
    let mut wrapped: BTreeMap<(usize, usize, bool), Vec<Piece>> = BTreeMap::new();
    for (number, candidate) in candidates.iter().enumerate() {
        let is_chosen = format!("{} == {number}", switch.chosen);
        for change in &candidate.changes {
            let mut wrap = |span: &Range<usize>, is_statement, text| {
                let alternatives = wrapped.entry((span.start, span.end, is_statement)).or_default();
                // Several changes of one candidate may share a site.
                if alternatives.last().is_none_or(|(_, owner)| *owner != Some(number)) {
                    alternatives.push((text, Some(number)));
                }
            };
            match &change.site {
                Site::Statement(span, text) => {
                    wrap(span, true, format!("\nif ({is_chosen}) {{ {text} }} else\n"))
                }
                Site::Expression(span, text) => {
                    wrap(span, false, format!("\n{is_chosen} ? ({text}) :\n"))
                }
                Site::Slot(at, text) => pieces
                    .entry((*at, Position::Slot))
                    .or_default()
                    .push((format!("\nif ({is_chosen}) {{ {text} }}\n"), Some(number))),
                Site::Fixed => {}
            }
        }
    }
    for ((start, end, is_statement), alternatives) in wrapped {
        let (open, close) = if is_statement { ("{", "}") } else { ("(", ")") };
        let bracket = || (open.to_owned(), None);
        let width = 2 * (end - start) + usize::from(is_statement);
        let opening = [bracket()].into_iter().chain(alternatives).chain([bracket()]).collect();
        pieces.insert((start, Position::Opening { narrowness: usize::MAX - width }), opening);
        pieces.insert((end, Position::Closing { width }), vec![(close.repeat(2), None)]);
    }
    for node in syntax.nodes() {
        if let Some(value) = (switch.first_value)(node) {
            let place = (node.span().end, Position::Closing { width: 0 });
            pieces.insert(place, vec![(format!(" = {value}"), None)]);
        }
    }
    let first_code = syntax
        .nodes()
        .next()
        .and_then(|root| root.parts().find(|node| !node.kind().starts_with("preproc")));
    pieces
        .entry((first_code.map_or(0, |node| node.span().start), Position::Slot))
        .or_default()
        .insert(0, (switch.head.to_owned(), None));

    let (mut text, mut owners) = (String::new(), BTreeMap::new());
    let (mut copied, mut line) = (0, 1);
    for ((offset, _), pieces) in pieces {
        for (piece, owner) in
            [(syntax.text[copied..offset].to_owned(), None)].into_iter().chain(pieces)
        {
            let breaks = piece.matches('\n').count();
            owners.extend(
                owner
                    .into_iter()
                    .flat_map(|owner| (line + 1..line + breaks).map(move |line| (line, owner))),
            );
            line += breaks;
            text.push_str(&piece);
        }
        copied = offset;
    }
    Schema { text: [&text, &syntax.text[copied..], switch.tail].concat(), owners }
}
