//! The user's file after some edits, and each edit in the user's own terms.

use std::ops::Range;

use super::mend::mend;
use super::patch::Patch;
use crate::files::write_back::Rewritten;
use crate::language::syntax::line_around;
use crate::language::{Solution, with_edits};
use crate::repair::edits::Action;

pub(crate) struct Mended {
    pub change: Rewritten,
    /// In the order of the file.
    pub edits: Vec<(Place, Action)>,
}

/// Lines are those of the file or the cell, before any edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Line(usize),
    /// After line 0 is the very top.
    AfterLine(usize),
}

impl Mended {
    pub(super) fn new(original: &Solution, patch: &Patch) -> Self {
        let text = &original.syntax().text;
        let told = |(offset, action): (usize, Action)| {
            (place(original, offset, &action), action.map(|code| original.unadapted(code)))
        };
        Self {
            change: mend(original, &patch.applied_to(text)),
            edits: actions(text, patch).into_iter().map(told).collect(),
        }
    }
}

/// What `patch` does to `text`, in its order. A change to code that an earlier change wrote would
/// quote what the user's file does not have. So those of such a line are told as one.
fn actions(text: &str, patch: &Patch) -> Vec<(usize, Action)> {
    let mut all = Vec::from_iter(patch.parts.iter().flat_map(|part| part.actions.clone()));
    all.sort_by_key(|&(offset, _)| offset);
    let mut told = Vec::new();
    for on_one_line in all.chunk_by(|(a, _), (b, _)| line_around(text, *a) == line_around(text, *b))
    {
        let line = line_around(text, on_one_line[0].0);
        let is_a_change = |(_, action): &(usize, Action)| matches!(action, Action::Replace { .. });
        let quotes_new_code = |(_, action): &(usize, Action)| match action {
            Action::Replace { old, .. } => !text[line.clone()].contains(old),
            _ => false,
        };
        let is_chained = on_one_line.len() > 1 && on_one_line.iter().any(quotes_new_code);
        if is_chained && on_one_line.iter().all(is_a_change) {
            told.push((line.start, change_of_line(text, patch, line)));
        } else {
            told.extend_from_slice(on_one_line);
        }
    }
    told
}

fn change_of_line(text: &str, patch: &Patch, line: Range<usize>) -> Action {
    let edits = patch.parts.iter().flat_map(|part| &part.edits);
    let within = edits.filter(|(span, _)| line.contains(&span.start) && span.end <= line.end);
    let within =
        within.map(|(span, new)| (span.start - line.start..span.end - line.start, new.clone()));
    let old = &text[line.clone()];
    Action::Replace { old: old.to_owned(), new: with_edits(old, within.collect()) }
}

fn place(original: &Solution, offset: usize, action: &Action) -> Place {
    let syntax = original.syntax();
    let line = original.excerpt.place(syntax.line_of(offset)).1;
    let before = &syntax.text[line_around(&syntax.text, offset).start..offset];
    match action {
        Action::Add(_) if before.trim().is_empty() => Place::AfterLine(line - 1),
        Action::Add(_) => Place::AfterLine(line),
        _ => Place::Line(line),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::stand_in::StandIn;
    use crate::repair::fix::patch::Part;

    #[test]
    fn a_change_to_a_change_is_told_as_one() {
        let text = "a = 5\nb = (0, 0)\n";
        let change = |old: &str, new: &str| Action::Replace { old: old.into(), new: new.into() };
        let part = |at: usize, action| Part {
            actions: vec![(at, action)],
            edits: vec![(at..at + 1, "1".into())],
            mends_memory: false,
        };
        let patch = Patch::default()
            .then(text, part(11, change("(0, 0)", "(1, 0)")))
            .then(text, part(14, change("(1, 0)", "(1, 1)")))
            .then(text, part(4, change("5", "1")));
        let told = [(4, change("5", "1")), (6, change("b = (0, 0)", "b = (1, 1)"))];
        assert_eq!(actions(text, &patch), told);
    }

    #[test]
    fn a_new_line_is_told_by_the_line_above_it() {
        let code = "a = 1\nif a:\n    b = 2\n";
        let solution = StandIn::new("python", |_| Err(String::new())).solution(code);
        let place_of = |offset, action| place(&solution, offset, &action);
        let added = [0, 5, 16, 21].map(|offset| place_of(offset, Action::Add(String::new())));
        assert_eq!(added, [0, 1, 2, 3].map(Place::AfterLine));
        assert_eq!(place_of(16, Action::Delete(String::new())), Place::Line(3));
    }
}
