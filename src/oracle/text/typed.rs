//! The second step of reading: gives each number between the cases to the case that it answers.
//!
//! A number with two possible owners is an error unless the oracle settles it.

use std::str::FromStr;

use super::error::{Fault, ParseError};
use super::margin::blank_margins;
use super::scan::{Mark, scan};
use crate::oracle::game::adviser;
use crate::oracle::game::case::Case;
use crate::oracle::phrase::phrase;

/// A case as found in a file.
#[derive(Debug)]
pub(crate) struct Entry {
    pub case: Case,
    /// The line on which the case starts.
    pub line: usize,
    pub stated_answer: Option<usize>,
}

/// Reads from one to `most` cases, which must be all that `text` holds.
pub(crate) fn read_entries(text: &str, most: usize) -> Result<Vec<Entry>, ParseError> {
    read(text, most).map_err(|fault| fault.locate(text))
}

impl FromStr for Case {
    type Err = ParseError;

    /// Reads one case with any spacing; `/` may stand for a line break.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(read_entries(text, 1)?.swap_remove(0).case)
    }
}

impl Case {
    /// Reads a `repro.in`. It holds several games if the failure needs earlier ones. The result is
    /// then the last game, and [`crate::check_case`] plays the others before it.
    ///
    /// # Errors
    /// If the text holds no case, or a broken one.
    pub fn from_repro(text: &str) -> Result<Self, ParseError> {
        let games = read_entries(text, usize::MAX)?.into_iter().map(|entry| entry.case);
        Ok(Self::last_of(games.collect()).expect("at least one case was read"))
    }
}

fn read(text: &str, most: usize) -> Result<Vec<Entry>, Fault> {
    if let Some(at) = text.find('\0') {
        let cause = phrase!(
            "this is not plain text: it has zero bytes, as UTF-16 without a byte-order mark does",
            "일반 텍스트가 아닙니다. BOM 없는 UTF-16처럼 0 바이트가 들어 있습니다"
        );
        let hint = phrase!("save it as UTF-8", "UTF-8로 다시 저장하세요");
        return Err(Fault::new(at..at + 1, cause).hint(hint));
    }
    let (found, last_marks) = scan(&blank_margins(text), most)?;
    let mut owners = Owners::default();
    for found in found {
        let mut entry = Entry { case: found.case, line: found.first_line, stated_answer: None };
        owners.settle(found.marks, Some(&mut entry))?;
        owners.entries.push(entry);
        owners.last_line = found.last_line;
    }
    owners.settle(last_marks, None)?;
    match owners.declared_count {
        Some(mark) if mark.value != owners.entries.len() => Err(unclear(&mark)),
        _ => Ok(owners.entries),
    }
}

#[derive(Default)]
struct Owners {
    entries: Vec<Entry>,
    /// The line on which the last case ended.
    last_line: usize,
    /// A number before the first case that is not its answer, so it must count the cases.
    declared_count: Option<Mark>,
}

impl Owners {
    /// Gives each mark to the case above it or to the `next` one.
    fn settle(&mut self, mut marks: Vec<Mark>, mut next: Option<&mut Entry>) -> Result<(), Fault> {
        let is_first_gap = self.entries.is_empty();
        marks.dedup_by_key(|mark| mark.value);
        for mut mark in marks {
            let value = mark.value;
            let fits = |entry: &Entry| adviser::outcome(&entry.case).second as usize == value;
            let is_proven = || self.entries.last().into_iter().chain(next.as_deref()).any(fits);
            if let Some(damage) = mark.doubt.take()
                && !is_proven()
            {
                return Err(damage);
            }
            let touches_above = mark.line <= self.last_line + 1;
            let repeats =
                self.entries.last().is_some_and(|entry| entry.stated_answer == Some(mark.value));
            let above = self.entries.last_mut().filter(|entry| entry.stated_answer.is_none());
            let below = next.as_deref_mut().filter(|entry| entry.stated_answer.is_none());
            let touches_below = below.as_ref().is_some_and(|entry| entry.line == mark.line + 1);
            let owner = match (above, below) {
                (Some(above), Some(below))
                    if mark.after_title || touches_below && !touches_above =>
                {
                    [above, below].into_iter().find(|entry| fits(entry))
                }
                (Some(above), _) => Some(above),
                (None, Some(below)) if !mark.is_bare || fits(below) => Some(below),
                (None, Some(_)) if is_first_gap && self.declared_count.is_none() => {
                    self.declared_count = Some(mark);
                    continue;
                }
                (None, Some(below)) if !touches_below => Some(below),
                (None, _) if repeats => continue,
                (None, _) => None,
            };
            owner.ok_or_else(|| unclear(&mark))?.stated_answer = Some(mark.value);
        }
        Ok(())
    }
}

fn unclear(mark: &Mark) -> Fault {
    let value = mark.value;
    let cause = phrase!(
        "cannot tell what this {value} belongs to",
        "이 수({value})가 어디에 속하는지 알 수 없습니다"
    );
    Fault::new(mark.span.clone(), cause).hint(phrase!(
        "if it is an answer, write \"ans: {value}\" right below its case; otherwise remove it",
        "정답이라면 해당 입력 바로 아래에 \"정답: {value}\" 꼴로 적고, 아니라면 지우세요"
    ))
}
