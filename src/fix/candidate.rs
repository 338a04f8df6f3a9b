//! One edit that may mend a program.

use std::ops::Range;

use crate::language::{Edit, Solution, with_edits};

/// The kinds of edit, from the one that a person is likeliest to have needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Idea {
    /// One of the loop's own statements, made once for the start cell.
    StartCell,
    ClassicSlip,
    Guard,
    Comparison,
    Confusion,
    Bound,
    Capacity,
    Constant,
    /// A statement that one branch lacks.
    Branch,
    SimilarName,
    IndexOrder,
    LackingInCopy,
    Sentinel,
    Silence,
    Reorder,
    Operator,
    Delete,
    Offset,
    Move,
    Copy,
    Clause,
    OtherName,
}

/// What a change means in a build that holds many candidates.
#[derive(Clone, Debug)]
pub(super) enum Site {
    /// The statement or expression there gives way to this text.
    Statement(Range<usize>, String),
    Expression(Range<usize>, String),
    /// This statement runs there.
    Slot(usize, String),
    /// It cannot be switched while the program runs, as an array's size cannot.
    Fixed,
}

#[derive(Clone, Debug)]
pub(super) struct Change {
    pub edit: Edit,
    pub site: Site,
}

#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub idea: Idea,
    pub changes: Vec<Change>,
}

impl Candidate {
    pub fn applied_to(&self, base: &Solution) -> String {
        with_edits(
            &base.syntax().text,
            self.changes.iter().map(|change| change.edit.clone()).collect(),
        )
    }

    /// How far apart its changes are.
    pub fn size(&self) -> usize {
        let starts = self.changes.iter().map(|change| change.edit.0.start);
        starts.clone().max().unwrap_or(0) - starts.min().unwrap_or(0)
    }

    pub fn is_switchable(&self) -> bool {
        self.changes.iter().all(|change| !matches!(change.site, Site::Fixed))
    }
}
