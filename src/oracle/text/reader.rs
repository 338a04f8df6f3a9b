//! Reads the fields of one case, checking each where it stands.

use std::ops::Range;

use super::chars::rotation;
use super::error::Fault;
use super::lexer::{Lexer, Token, TokenKind};
use crate::oracle::game::case::{self, AppleSet, Case, CaseError, Cell, Rotation, Turn};
use crate::oracle::phrase::{Phrase, phrase};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// One apple or turn a line. A miscount then shows where it happens.
    ByLine,
    /// Line breaks are just spaces.
    Free,
}

pub(super) struct Reader<'a> {
    pub lexer: Lexer<'a>,
    layout: Layout,
    /// The token read last.
    pub last: Token<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(lexer: &Lexer<'a>, layout: Layout) -> Self {
        Self { last: lexer.peek(), lexer: lexer.clone(), layout }
    }

    pub fn case(&mut self) -> Result<Case, Fault> {
        let side = self.number(|| phrase!("N, the board's size", "보드 크기 N"))?;
        let side = self.checked(case::check_side(side))?;
        let apples = self.apples(side)?;
        let turns = self.turns(apples.len())?;
        self.checked(Case::new(side, apples, turns))
    }

    fn apples(&mut self, side: u8) -> Result<Vec<Cell>, Fault> {
        let count = self.number(|| phrase!("K, the number of apples", "사과 개수 K"))?;
        let count = self.checked(case::check_apple_count(count))?;
        self.end_line(|| phrase!("K stands alone on its line", "K는 한 줄에 하나만 씁니다"))?;
        let mut placed = AppleSet::new(side);
        let mut apples = Vec::with_capacity(count);
        for index in 1..=count {
            let row =
                self.number(|| phrase!("the row of apple {index}", "{index}번째 사과의 행"))?;
            let start = self.last.span.start;
            if self.layout == Layout::ByLine && !self.line_goes_on() {
                let cause = phrase!(
                    "apple {index} of {count} needs a row and a column, but this line has one number",
                    "사과 {count}개 중 {index}번째의 행과 열이 와야 하는데 이 줄에는 수가 하나뿐입니다"
                );
                return Err(Fault::new(self.last.span.clone(), cause).hint(count_hint("K", count)));
            }
            let column =
                self.number(|| phrase!("the column of apple {index}", "{index}번째 사과의 열"))?;
            apples.push(at(start..self.last.span.end, placed.insert(row, column))?);
            self.end_line(|| phrase!("an apple is two numbers", "사과는 수 두 개로 씁니다"))?;
        }
        Ok(apples)
    }

    fn turns(&mut self, apple_count: usize) -> Result<Vec<Turn>, Fault> {
        let count = self.number(|| phrase!("L, the number of turns", "방향 전환 횟수"))?;
        if self.layout == Layout::ByLine && self.line_goes_on() {
            let next = self.lexer.peek();
            let cause = phrase!(
                "expected L, the number of turns, alone on this line",
                "이 줄에는 방향 전환 횟수만 와야 합니다"
            );
            let hint = match next.kind {
                TokenKind::Number(_) => count_hint("K", apple_count),
                _ => phrase!(
                    "a line with L goes before the turns",
                    "방향 전환 앞에 그 횟수를 적은 줄이 있어야 합니다"
                ),
            };
            return Err(Fault::new(self.last.span.start..next.span.end, cause).hint(hint));
        }
        let count = self.checked(case::check_turn_count(count))?;
        let mut turns = Vec::with_capacity(count);
        let mut second = 0;
        for index in 1..=count {
            let read = self
                .number(|| phrase!("the time of turn {index}", "{index}번째 방향 전환의 시각"))
                .map_err(|fault| fault.hint(count_hint("L", count)))?;
            if self.layout == Layout::ByLine && !self.line_goes_on() {
                let cause = phrase!(
                    "turn {index} of {count} needs a time and a letter, but this line has one number",
                    "방향 전환 {count}번 중 {index}번째의 시각과 문자가 와야 하는데 이 줄에는 수 하나뿐입니다"
                );
                return Err(Fault::new(self.last.span.clone(), cause).hint(count_hint("L", count)));
            }
            second = self.checked(case::check_second(read, second)).map_err(|fault| {
                fault.hint(phrase!(
                    "X counts from the start of the game",
                    "X는 게임 시작부터 센 시각입니다"
                ))
            })?;
            turns.push(Turn::new(second, self.rotation()?));
        }
        Ok(turns)
    }

    fn number(&mut self, what: impl FnOnce() -> Phrase) -> Result<usize, Fault> {
        self.last = self.lexer.next_in_case();
        match self.last.kind {
            TokenKind::Number(usize::MAX) => Err(Fault::new(
                self.last.span.clone(),
                phrase!("this number is too large", "수가 너무 큽니다"),
            )),
            TokenKind::Number(value) => Ok(value),
            _ => Err(unexpected(&self.last, &what())),
        }
    }

    fn rotation(&mut self) -> Result<Rotation, Fault> {
        self.last = self.lexer.next_in_case();
        rotation(self.last.text).ok_or_else(|| {
            unexpected(&self.last, &phrase!("L or D", "L 또는 D"))
                .hint(phrase!("right is D, and left is L", "오른쪽은 D, 왼쪽은 L입니다"))
        })
    }

    fn line_goes_on(&self) -> bool {
        self.lexer.peek_in_case().line == self.last.line
    }

    fn end_line(&self, hint: impl FnOnce() -> Phrase) -> Result<(), Fault> {
        if self.layout == Layout::ByLine && self.line_goes_on() {
            return Err(unexpected(&self.lexer.peek(), &phrase!("the end of the line", "줄의 끝"))
                .hint(hint()));
        }
        Ok(())
    }

    fn checked<T>(&self, result: Result<T, CaseError>) -> Result<T, Fault> {
        at(self.last.span.clone(), result)
    }
}

fn at<T>(span: Range<usize>, result: Result<T, CaseError>) -> Result<T, Fault> {
    result.map_err(|CaseError(cause)| Fault::new(span, cause))
}

pub(super) fn count_hint(name: &str, count: usize) -> Phrase {
    phrase!(
        "{name} is {count}: check it against the number of lines that follow it",
        "{name} 값이 {count}입니다. 그 뒤에 오는 줄 수와 맞는지 확인하세요"
    )
}

pub(super) fn unexpected(token: &Token<'_>, what: &Phrase) -> Fault {
    let found = match token.kind {
        TokenKind::End => phrase!("the end of the input", "입력의 끝"),
        _ => Phrase::verbatim(format!("{:?}", token.text.chars().take(24).collect::<String>())),
    };
    let cause = phrase!(
        "expected {what}, but found {found}",
        "{what} 자리에 다른 것이 있습니다: {found}",
        what = what,
        found = found
    );
    Fault::new(token.span.clone(), cause)
}
