//! The user's file after some edits, and each edit in the user's own terms.

use super::mend::mend;
use super::patch::Patch;
use crate::input::files::write_back::Rewritten;
use crate::language::Solution;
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
        let mut actions = Vec::from_iter(patch.parts.iter().flat_map(|part| &part.actions));
        actions.sort_by_key(|(offset, _)| offset);
        let told = |(offset, action): &(usize, Action)| {
            (place(original, *offset, action), action.map(|code| original.unadapted(code)))
        };
        Self {
            change: mend(original, &patch.applied_to(&original.syntax().text)),
            edits: actions.into_iter().map(told).collect(),
        }
    }
}

fn place(original: &Solution, offset: usize, action: &Action) -> Place {
    let syntax = original.syntax();
    let line = original.excerpt.place(syntax.line_of(offset)).1;
    let before = syntax.text[..offset].rsplit('\n').next().unwrap_or_default();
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
