//! One edit that may mend a program.

use std::ops::Range;

use crate::language::syntax::line_around;
use crate::language::{Edit, with_edits};
use crate::oracle::pattern::pattern;

/// The kinds of edit. Among those of one cost, the earlier is tried first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Idea {
    ClassicSlip,
    /// A word or an operator for one that is easily taken for it.
    Confusion,
    Guard,
    /// A loop's limit is lifted.
    Limit,
    /// An added or subtracted 1 goes.
    Unshift,
    Size,
    NearConstant,
    SimilarName,
    /// Two operands change places.
    Order,
    Silence,
    /// A test for the wall tests for the body too.
    Collision,
    /// A statement changes places with a near one, or the test for a collision with any.
    Reorder,
    /// One of the loop's own statements, made once for the start cell.
    StartCell,
    /// A statement that a test or another branch calls for.
    Missing,
    Wrap,
    Operator,
    Offset,
    Sentinel,
    Delete,
    Clause,
    OtherName,
    OtherConstant,
    /// The answer is printed where the game ends.
    Answer,
    Move,
}

impl Idea {
    pub fn adds_a_line(self) -> bool {
        [Self::StartCell, Self::Missing, Self::Sentinel, Self::Answer].contains(&self)
    }

    /// How unlikely it is that a person needs it, before any evidence. Undoing a slip on its line is
    /// cheaper than making up for it.
    pub fn cost(self) -> usize {
        match self {
            Self::ClassicSlip | Self::Confusion | Self::Guard | Self::Limit | Self::Unshift => 1,
            Self::NearConstant | Self::SimilarName | Self::Order | Self::Collision => 2,
            Self::Size
            | Self::Silence
            | Self::Reorder
            | Self::StartCell
            | Self::Missing
            | Self::Wrap
            | Self::Operator
            | Self::Offset => 3,
            Self::Sentinel
            | Self::Delete
            | Self::Clause
            | Self::OtherName
            | Self::OtherConstant => 4,
            Self::Answer | Self::Move => 5,
        }
    }
}

/// What a change means in a build that holds many candidates.
#[derive(Clone, Debug)]
pub(crate) enum Site {
    /// The statement or expression there gives way to this text.
    Statement(Range<usize>, String),
    Expression(Range<usize>, String),
    /// This statement runs there.
    Slot(usize, String),
    /// It cannot be switched while the program runs, as an array's size cannot.
    Fixed,
}

#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub edit: Edit,
    pub site: Site,
}

/// What an edit does, for the sentence that explains it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    Replace {
        old: String,
        new: String,
    },
    /// On lines of its own.
    Add(String),
    Delete(String),
    Move {
        statement: String,
        beside: String,
        is_after: bool,
    },
}

impl Action {
    /// The same action, with `reworded` code.
    pub fn map(&self, reworded: impl Fn(&str) -> String) -> Self {
        match self {
            Self::Replace { old, new } => Self::Replace { old: reworded(old), new: reworded(new) },
            Self::Add(statement) => Self::Add(reworded(statement)),
            Self::Delete(statement) => Self::Delete(reworded(statement)),
            Self::Move { statement, beside, is_after } => Self::Move {
                statement: reworded(statement),
                beside: reworded(beside),
                is_after: *is_after,
            },
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub idea: Idea,
    /// Each with the offset at which it is said to be.
    pub actions: Vec<(usize, Action)>,
    pub changes: Vec<Change>,
}

impl Candidate {
    /// One candidate that makes the changes of all, which must not overlap. `None` if there are none.
    pub fn joined(candidates: impl IntoIterator<Item = Self>) -> Option<Self> {
        candidates.into_iter().reduce(|mut all, next| {
            all.actions.extend(next.actions);
            all.changes.extend(next.changes);
            all
        })
    }

    /// For a move: the statement only taken out.
    pub fn as_a_deletion(&self) -> Option<Self> {
        let [(offset, Action::Move { statement, .. })] = &self.actions[..] else { return None };
        let actions = vec![(*offset, Action::Delete(statement.clone()))];
        Some(Self { idea: Idea::Delete, actions, changes: self.changes[..1].to_vec() })
    }

    /// Its changes to `text`, each cut down to the words that differ. None is left if nothing does.
    pub fn edits(&self, text: &str) -> Vec<Edit> {
        let narrowed = self.changes.iter().map(|change| narrowed(text, &change.edit));
        narrowed.filter(|(span, new)| !span.is_empty() || !new.is_empty()).collect()
    }

    pub fn applied_to(&self, text: &str) -> String {
        with_edits(text, self.edits(text))
    }

    pub fn start(&self) -> usize {
        self.changes[0].edit.0.start
    }

    /// The code of the line of `text` at which it starts.
    pub fn line<'a>(&self, text: &'a str) -> &'a str {
        text[line_around(text, self.start())].trim()
    }

    pub fn is_switchable(&self) -> bool {
        self.changes.iter().all(|change| !matches!(change.site, Site::Fixed))
    }
}

fn narrowed(text: &str, (span, new): &Edit) -> Edit {
    let words =
        |text| Vec::from_iter(pattern(r"(?s)\w+|.").find_iter(text).map(|word| word.as_str()));
    let (old_words, new_words) = (words(&text[span.clone()]), words(new));
    let common = |(a, b): (&&str, &&str)| (a == b).then_some(a.len());
    let start: Vec<_> = old_words.iter().zip(&new_words).map_while(common).collect();
    let (old_rest, new_rest) = (&old_words[start.len()..], &new_words[start.len()..]);
    let end: usize = old_rest.iter().rev().zip(new_rest.iter().rev()).map_while(common).sum();
    let start: usize = start.iter().sum();
    (span.start + start..span.end - end, new[start..new.len() - end].to_owned())
}
