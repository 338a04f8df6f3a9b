//! The first step of reading: finds the cases, and the numbers between them, without playing a game.
//!
//! Nothing is guessed. A line is skipped only if it cannot be part of a case.

use std::ops::Range;

use super::error::Fault;
use super::label::{self, Label};
use super::lexer::{Lexer, Token, TokenKind};
use super::reader::{Layout, Reader, count_hint, unexpected};
use crate::oracle::game::case::{Case, MAX_APPLES};
use crate::oracle::phrase::phrase;

/// A heading such as "# 3190" names the problem.
const PROBLEM_NUMBER: usize = 3190;

/// A number between two cases that may be the answer to either.
pub(super) struct Mark {
    pub value: usize,
    pub span: Range<usize>,
    pub line: usize,
    /// Nothing says that this is an answer.
    pub is_bare: bool,
    pub after_title: bool,
    /// It may be the N of a damaged case. This is the damage, unless it proves to be an answer.
    pub doubt: Option<Fault>,
}

/// A case, and the marks between it and the one before.
pub(super) struct Scanned {
    pub marks: Vec<Mark>,
    pub case: Case,
    pub first_line: usize,
    pub last_line: usize,
}

/// What stands between two cases.
#[derive(Default)]
struct Gap {
    marks: Vec<Mark>,
    has_title: bool,
    /// The heading that a bare number would belong to, and its own number if it has one.
    heading: Option<(Label, Option<Mark>)>,
}

/// What a number at the start of a line is.
enum Role {
    Side,
    Apart,
    Doubtful(Fault),
}

struct Scan<'a> {
    lexer: Lexer<'a>,
    found: Vec<Scanned>,
    gap: Gap,
}

/// From one to `most` cases, and the marks after the last.
pub(super) fn scan(text: &str, most: usize) -> Result<(Vec<Scanned>, Vec<Mark>), Fault> {
    let mut scan = Scan { lexer: Lexer::new(text), found: Vec::new(), gap: Gap::default() };
    loop {
        let mut after = scan.lexer.clone();
        let token = after.next();
        match (token.kind, scan.role(&token, &after)) {
            (TokenKind::End, _) if !scan.found.is_empty() => {
                let marks = scan.close_gap();
                return Ok((scan.found, marks));
            }
            (TokenKind::Label | TokenKind::Remark, _) => scan.note_label(&token)?,
            (TokenKind::Number(value), Role::Apart) => scan.note_number(value, &token, None),
            (TokenKind::Number(value), Role::Doubtful(damage)) => {
                scan.note_number(value, &token, Some(damage));
            }
            _ if scan.found.len() == most => {
                return Err(unexpected(&token, &phrase!("only one case", "입력의 끝")));
            }
            _ => {
                scan.read_case(&token)?;
                continue;
            }
        }
        scan.lexer = after;
    }
}

impl<'a> Scan<'a> {
    fn role(&self, token: &Token<'_>, after: &Lexer<'_>) -> Role {
        let next = after.peek_in_case();
        let is_alone = next.line != token.line && next.kind != TokenKind::Word;
        if !matches!(token.kind, TokenKind::Number(_)) || !is_alone || self.gap.marks.len() > 1 {
            return Role::Side;
        } else if !matches!(next.kind, TokenKind::Number(_)) {
            return Role::Apart;
        }
        // A case has an even count of numbers before its first letter, so at most one reading fits.
        let Err(as_side) = self.free_reading() else {
            return Role::Side;
        };
        let layout = if is_on_one_line(after) { Layout::Free } else { Layout::ByLine };
        match Reader::new(after, layout).case() {
            // The rest reads as a case. If its N is its K + 1, though, that may be an accident: a
            // case whose first apple lost a number reads in just that way.
            Ok(case) if usize::from(case.side()) != case.apples().len() + 1 => Role::Apart,
            Err(_) if starts_with_side_and_count(after) => Role::Apart,
            Err(_) if Reader::new(after, Layout::Free).case().is_err() => Role::Side,
            _ => Role::Doubtful(self.explain(token, as_side)),
        }
    }

    fn free_reading(&self) -> Result<(Case, Reader<'a>), Fault> {
        let mut reader = Reader::new(&self.lexer, Layout::Free);
        Ok((reader.case()?, reader))
    }

    fn read_case(&mut self, first: &Token<'_>) -> Result<(), Fault> {
        let (case, reader) = self.free_reading().map_err(|fault| self.explain(first, fault))?;
        let marks = self.close_gap();
        self.found.push(Scanned {
            marks,
            case,
            first_line: first.line,
            last_line: reader.last.line,
        });
        self.lexer = reader.lexer;
        Ok(())
    }

    /// The most helpful account of why no case starts at `first`.
    fn explain(&self, first: &Token<'_>, free: Fault) -> Fault {
        let mut ahead = self.lexer.clone();
        let [_, second, third] = [(); 3].map(|()| ahead.next_in_case());
        match self.found.last() {
            Some(previous) if second.kind == TokenKind::Word && second.line == first.line => {
                let cause = phrase!(
                    "there are more turns than L says",
                    "방향 전환이 적힌 횟수보다 많습니다"
                );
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
            doubt: None,
        }
    }

    fn note_number(&mut self, value: usize, token: &Token<'_>, doubt: Option<Fault>) {
        let heading = self.gap.heading.take();
        if !matches!(heading, Some((Label::OutputHeading, _))) {
            self.gap.marks.push(Mark { doubt, ..self.mark(value, token, heading.is_none()) });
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
            Label::Numbered(number) if [self.found.len() + 1, PROBLEM_NUMBER].contains(&number) => {
                self.gap.has_title = true;
            }
            Label::Answer(value) | Label::Numbered(value) => {
                self.gap.marks.push(self.mark(value, token, false))
            }
            Label::AnswerHeading(value) => {
                self.gap.heading = Some((label, value.map(|value| self.mark(value, token, false))));
            }
            Label::OutputHeading => self.gap.heading = Some((label, None)),
            Label::Damaged if token.text.contains(['[', '(', '{']) => {
                let cause = phrase!(
                    "this looks like a list from a program, with brackets round the numbers",
                    "수가 괄호에 싸여 있습니다. 프로그램의 리스트를 그대로 옮긴 것 같습니다"
                );
                let hint = phrase!("remove the brackets and quotes", "괄호와 따옴표를 지우세요");
                return Err(Fault::new(token.span.clone(), cause).hint(hint));
            }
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

    fn close_gap(&mut self) -> Vec<Mark> {
        self.close_heading();
        std::mem::take(&mut self.gap).marks
    }
}

/// Whether the numbers at `lexer` reach their first letter without a line break.
fn is_on_one_line(lexer: &Lexer<'_>) -> bool {
    let mut ahead = lexer.clone();
    let line = ahead.next_in_case().line;
    std::iter::repeat_with(|| ahead.next_in_case())
        .take(2 * MAX_APPLES + 4)
        .take_while(|token| token.line == line)
        .any(|token| token.kind == TokenKind::Word)
}

/// Whether `lexer` is at two lines that look like N and K, which places the errors of a broken case.
fn starts_with_side_and_count(lexer: &Lexer<'_>) -> bool {
    let mut ahead = lexer.clone();
    let [side, count, next] = [(); 3].map(|()| ahead.next_in_case());
    side.kind != TokenKind::Number(0) && side.line < count.line && count.line < next.line
}
