//! Finds the cases in a typed file, and the answers stated beside them.
//!
//! Nothing is guessed. A line is skipped only if it cannot be part of a case, and
//! a number with two possible owners is an error unless the oracle settles it.

use std::ops::Range;
use std::str::FromStr;

use super::error::{Fault, ParseError};
use super::label::{self, Label};
use super::lexer::{Kind, Lexer, Token};
use super::reader::{Layout, Reader, count_hint, unexpected};
use crate::case::{Case, MAX_APPLES};
use crate::engine::solve;
use crate::phrase::phrase;

/// A heading such as "# 3190" names the problem.
const PROBLEM_NUMBER: usize = 3190;

/// A case as found in a file.
#[derive(Debug)]
pub(crate) struct Entry {
    pub case: Case,
    /// The line on which the case starts.
    pub line: usize,
    pub stated_answer: Option<usize>,
}

/// Reads every case in `text`. There is at least one.
pub(crate) fn read_entries(text: &str) -> Result<Vec<Entry>, ParseError> {
    Scan::new(text).run(usize::MAX).map_err(|fault| fault.locate(text))
}

impl FromStr for Case {
    type Err = ParseError;

    /// Reads one case with any spacing; `/` may stand for a line break.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut entries = Scan::new(text).run(1).map_err(|fault| fault.locate(text))?;
        Ok(entries.swap_remove(0).case)
    }
}

/// A number between two cases that may be the answer to either.
struct Mark {
    value: usize,
    span: Range<usize>,
    line: usize,
    /// Nothing says that this is an answer.
    is_bare: bool,
    after_title: bool,
}

/// What stands between two cases.
#[derive(Default)]
struct Gap {
    marks: Vec<Mark>,
    has_title: bool,
    /// The heading that a bare number would belong to, and its own number if it has one.
    heading: Option<(Label, Option<Mark>)>,
}

struct Scan<'a> {
    lexer: Lexer<'a>,
    entries: Vec<Entry>,
    gap: Gap,
    /// The line on which the last case ended.
    last_line: usize,
    /// A number before the first case that is not its answer, so it must count the cases.
    declared_count: Option<Mark>,
}

impl<'a> Scan<'a> {
    fn new(text: &'a str) -> Self {
        Self {
            lexer: Lexer::new(text),
            entries: Vec::new(),
            gap: Gap::default(),
            last_line: 0,
            declared_count: None,
        }
    }

    fn run(mut self, most: usize) -> Result<Vec<Entry>, Fault> {
        loop {
            let mut after = self.lexer.clone();
            let token = after.next();
            match token.kind {
                Kind::End if !self.entries.is_empty() => return self.finish(),
                Kind::Label | Kind::Remark => self.note_label(&token)?,
                Kind::Number(value) if self.is_bare_number(&token, &after) => {
                    self.note_number(value, &token)
                }
                _ if self.entries.len() == most => {
                    return Err(unexpected(&token, &phrase!("only one case", "입력의 끝")));
                }
                _ => {
                    self.read_case(&token)?;
                    continue;
                }
            }
            self.lexer = after;
        }
    }

    /// Whether `token` stands by itself, and is not the N of a case.
    fn is_bare_number(&self, token: &Token<'_>, after: &Lexer<'_>) -> bool {
        let next = after.peek_in_case();
        if next.line == token.line || self.gap.marks.len() > 1 {
            return false;
        }
        if !matches!(next.kind, Kind::Number(_)) {
            return next.kind != Kind::Word;
        }
        // A case has an even count of numbers before its first letter, so at most one reading fits.
        let is_answer_to = |case: &Case| token.kind == Kind::Number(solve(case).second as usize);
        let answers_previous = self.entries.last().is_some_and(|entry| is_answer_to(&entry.case));
        let layout =
            if answers_previous || is_on_one_line(after) { Layout::Free } else { Layout::ByLine };
        match Reader::new(after, layout).case() {
            Ok(case) => {
                // Had the first apple lost a number, this would be N, and K would pass for N.
                let may_be_damage = usize::from(case.side()) == case.apples().len() + 1;
                !may_be_damage || answers_previous || is_answer_to(&case)
            }
            Err(_) => starts_with_side_and_count(after) && self.free_reading().is_err(),
        }
    }

    fn free_reading(&self) -> Result<(Case, Reader<'a>), Fault> {
        let mut reader = Reader::new(&self.lexer, Layout::Free);
        Ok((reader.case()?, reader))
    }

    fn read_case(&mut self, first: &Token<'_>) -> Result<(), Fault> {
        let (case, reader) = self.free_reading().map_err(|fault| self.explain(first, fault))?;
        let mut entry = Entry { case, line: first.line, stated_answer: None };
        self.settle_gap(Some(&mut entry))?;
        self.entries.push(entry);
        self.last_line = reader.last.line;
        self.lexer = reader.lexer;
        Ok(())
    }

    /// The most helpful account of why no case starts at `first`.
    fn explain(&self, first: &Token<'_>, free: Fault) -> Fault {
        let mut ahead = self.lexer.clone();
        let [_, second, third] = [(); 3].map(|()| ahead.next_in_case());
        match self.entries.last() {
            Some(previous) if second.kind == Kind::Word && second.line == first.line => {
                let cause =
                    phrase!("there are more turns than L says", "방향 전환이 L보다 많습니다");
                Fault::new(first.span.start..second.span.end, cause)
                    .hint(count_hint("L", previous.case.turns().len()))
            }
            _ if third.line == first.line => free,
            _ => Reader::new(&self.lexer, Layout::ByLine).case().err().unwrap_or(free),
        }
    }

    fn mark(&self, value: usize, token: &Token<'_>, is_bare: bool) -> Mark {
        Mark {
            value,
            span: token.span.clone(),
            line: token.line,
            is_bare,
            after_title: self.gap.has_title,
        }
    }

    fn note_number(&mut self, value: usize, token: &Token<'_>) {
        let heading = self.gap.heading.take();
        if !matches!(heading, Some((Label::OutputHeading, _))) {
            self.gap.marks.push(self.mark(value, token, heading.is_none()));
        }
    }

    fn note_label(&mut self, token: &Token<'_>) -> Result<(), Fault> {
        let label = label::classify(token.text);
        if label != Label::Decoration {
            self.close_heading();
        }
        match label {
            Label::Decoration => {}
            Label::Title => self.gap.has_title = true,
            Label::Numbered(number)
                if [self.entries.len() + 1, PROBLEM_NUMBER].contains(&number) =>
            {
                self.gap.has_title = true;
            }
            Label::Answer(value) | Label::Numbered(value) => {
                self.gap.marks.push(self.mark(value, token, false))
            }
            Label::AnswerHeading(value) => {
                self.gap.heading = Some((label, value.map(|value| self.mark(value, token, false))));
            }
            Label::OutputHeading => self.gap.heading = Some((label, None)),
            Label::Damaged => {
                let cause = phrase!(
                    "this line holds part of a case, but does not start with a number",
                    "이 줄에는 입력의 일부가 있는데 수로 시작하지 않습니다"
                );
                let hint =
                    phrase!("remove the text around the numbers", "수 앞뒤의 글자를 지우세요");
                return Err(Fault::new(token.span.clone(), cause).hint(hint));
            }
        }
        Ok(())
    }

    /// No number came below the heading, so its own number is the answer.
    fn close_heading(&mut self) {
        self.gap.marks.extend(self.gap.heading.take().and_then(|(_, mark)| mark));
    }

    /// Gives each mark to the case above it or to the `next` one.
    fn settle_gap(&mut self, mut next: Option<&mut Entry>) -> Result<(), Fault> {
        self.close_heading();
        let is_first_gap = self.entries.is_empty();
        let mut marks = std::mem::take(&mut self.gap).marks;
        marks.dedup_by_key(|mark| mark.value);
        for mark in marks {
            let fits = |entry: &Entry| solve(&entry.case).second as usize == mark.value;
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

    fn finish(mut self) -> Result<Vec<Entry>, Fault> {
        self.settle_gap(None)?;
        match self.declared_count {
            Some(mark) if mark.value != self.entries.len() => Err(unclear(&mark)),
            _ => Ok(self.entries),
        }
    }
}

/// Whether the numbers at `lexer` reach their first letter without a line break.
fn is_on_one_line(lexer: &Lexer<'_>) -> bool {
    let mut ahead = lexer.clone();
    let line = ahead.next_in_case().line;
    std::iter::repeat_with(|| ahead.next_in_case())
        .take(2 * MAX_APPLES + 4)
        .take_while(|token| token.line == line)
        .any(|token| token.kind == Kind::Word)
}

/// Whether `lexer` is at two lines that look like N and K, which places the errors of a broken case.
fn starts_with_side_and_count(lexer: &Lexer<'_>) -> bool {
    let mut ahead = lexer.clone();
    let [side, count, next] = [(); 3].map(|()| ahead.next_in_case());
    side.kind != Kind::Number(0) && side.line < count.line && count.line < next.line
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
