//! The edits made so far, kept as changes to the first text, so that any of them can be left out.

use std::ops::Range;

use crate::language::{Edit, with_edits};
use crate::repair::edits::Action;

#[derive(Clone, Debug, Default)]
pub(super) struct Patch {
    pub parts: Vec<Part>,
}

/// One edit, or several that touch each other.
#[derive(Clone, Debug)]
pub(super) struct Part {
    /// Each with its offset in the first text.
    pub actions: Vec<(usize, Action)>,
    pub edits: Vec<Edit>,
    /// Whether only a build that checks memory can tell that it is needed.
    pub mends_memory: bool,
}

/// An edit, and the span that its new text has once all are made.
struct Placed {
    part: usize,
    before: Range<usize>,
    after: Range<usize>,
}

impl Patch {
    pub fn applied_to(&self, first: &str) -> String {
        with_edits(first, self.parts.iter().flat_map(|part| part.edits.clone()).collect())
    }

    /// Without the part at this index.
    pub fn without(&self, part: usize) -> Self {
        let mut parts = self.parts.clone();
        parts.remove(part);
        Self { parts }
    }

    /// This patch and then `next`, whose edits are to the text that this one makes of `first`.
    pub fn then(&self, first: &str, mut next: Part) -> Self {
        let placed = self.placed();
        for (offset, _) in &mut next.actions {
            let around = placed.iter().find(|old| old.after.contains(offset));
            *offset = around.map_or_else(|| before(&placed, *offset), |old| old.before.start);
        }
        let touches = |old: &Placed| {
            next.edits
                .iter()
                .any(|(span, _)| span.start <= old.after.end && old.after.start <= span.end)
        };
        if !placed.iter().any(touches) {
            for (span, _) in &mut next.edits {
                *span = before(&placed, span.start)..before(&placed, span.end);
            }
            return Self { parts: [self.parts.clone(), vec![next]].concat() };
        }

        // The new part takes in those that it touches, and any that lie between.
        let spans = next.edits.iter().map(|(span, _)| span.clone());
        let mut whole =
            spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default();
        let mut taken = Vec::new();
        while let Some(old) = placed.iter().find(|old| {
            !taken.contains(&old.part)
                && whole.start <= old.after.end
                && old.after.start <= whole.end
        }) {
            taken.push(old.part);
            for own in placed.iter().filter(|own| own.part == old.part) {
                whole = whole.start.min(own.after.start)..whole.end.max(own.after.end);
            }
        }
        let within = next
            .edits
            .iter()
            .map(|(span, new)| (span.start - whole.start..span.end - whole.start, new.clone()));
        let text = with_edits(&self.applied_to(first)[whole.clone()], within.collect());
        let (others, inside): (Vec<_>, Vec<_>) =
            placed.into_iter().partition(|old| !taken.contains(&old.part));
        let start = before(&others, whole.start);
        let length = whole.len() + inside.iter().map(|old| old.before.len()).sum::<usize>()
            - inside.iter().map(|old| old.after.len()).sum::<usize>();

        let mut merged = Part {
            actions: Vec::new(),
            edits: vec![(start..start + length, text)],
            mends_memory: next.mends_memory,
        };
        let mut parts = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            if taken.contains(&index) {
                merged.actions.extend(part.actions.clone());
                merged.mends_memory |= part.mends_memory;
            } else {
                parts.push(part.clone());
            }
        }
        merged.actions.extend(next.actions);
        // One edit may have undone another.
        if first[start..start + length] != merged.edits[0].1 {
            parts.push(merged);
        }
        Self { parts }
    }

    fn placed(&self) -> Vec<Placed> {
        let parts = self.parts.iter().enumerate();
        let mut edits: Vec<_> = parts
            .flat_map(|(index, part)| part.edits.iter().map(move |edit| (index, edit)))
            .collect();
        edits.sort_by_key(|(_, (span, _))| (span.start, span.end));
        let (mut placed, mut added, mut removed) = (Vec::new(), 0, 0);
        for (part, (span, new)) in edits {
            let start = span.start + added - removed;
            placed.push(Placed { part, before: span.clone(), after: start..start + new.len() });
            added += new.len();
            removed += span.len();
        }
        placed
    }
}

/// Where an offset that is inside none of `placed` was before they were made.
fn before(placed: &[Placed], offset: usize) -> usize {
    match placed.iter().rfind(|old| old.after.end <= offset) {
        Some(old) => old.before.end + offset - old.after.end,
        None => offset,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn part(edits: Vec<Edit>) -> Part {
        Part { actions: Vec::new(), edits, mends_memory: false }
    }

    #[test]
    fn an_earlier_edit_can_be_left_out_unless_a_later_one_changed_it() {
        let first = "a b c";
        let patch = Patch::default()
            .then(first, part(vec![(0..1, "long".into())]))
            .then(first, part(vec![(7..8, "C".into())]));
        assert_eq!(
            [patch.applied_to(first), patch.without(0).applied_to(first)],
            ["long b C", "a b C"]
        );
        let patch = patch.then(first, part(vec![(1..2, "u".into())]));
        assert_eq!((patch.parts.len(), patch.without(0).applied_to(first)), (2, "lung b c".into()));
        assert_eq!(patch.then(first, part(vec![(0..4, "a".into())])).parts.len(), 1);
    }

    #[test]
    fn an_action_is_told_at_its_place_in_the_first_text() {
        let first = "a b c";
        let patch = Patch::default().then(first, part(vec![(2..3, "long".into())]));
        let place_of = |offset| {
            let actions = vec![(offset, Action::Delete(String::new()))];
            let next = Part { actions, ..part(vec![(offset..offset + 1, String::new())]) };
            patch.then(first, next).parts.last().unwrap().actions[0].0
        };
        assert_eq!([0, 4, 7].map(place_of), [0, 2, 4]);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(3190), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_patch_gives_what_its_edits_do_one_after_another(
            steps in prop::collection::vec((prop::array::uniform4(0..40_usize), "[xy]{0,3}", "[z]{0,3}"), 1..5)
        ) {
            let first = "abcdefghijklmnopqrstuvwxyz0123456789ABCD";
            let (mut patch, mut text) = (Patch::default(), first.to_owned());
            for (mut ends, one, other) in steps {
                ends.sort_unstable();
                let [a, b, c, d] = ends.map(|end| end.min(text.len()));
                let mut edits = vec![(a..b.min(a + 2), one)];
                if c > b {
                    edits.push((c..d.min(c + 2), other));
                }
                text = with_edits(&text, edits.clone());
                patch = patch.then(first, part(edits));
                prop_assert_eq!(&patch.applied_to(first), &text);
            }
        }
    }
}
