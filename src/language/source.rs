//! A working copy of a solution. No edit adds or removes a line, so compilers'
//! line numbers hold for the user's own file.

use std::ops::Range;

use regex_lite::Regex;

use super::table::Language;
use crate::phrase::{Phrase, phrase};
use crate::text::{Encoding, decode};
use crate::warning::Warning;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    CLike,
    Python,
}

#[derive(Clone)]
pub(super) struct Source {
    pub text: String,
    pub file_name: String,
    /// The main class, on the JVM.
    pub entry: String,
    /// What a judge would have rejected.
    pub warnings: Vec<Warning>,
    syntax: Syntax,
}

pub(super) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("patterns are written in this crate, and tested")
}

impl Source {
    pub fn new(bytes: &[u8], language: &Language) -> Self {
        let (text, encoding) = decode(bytes);
        let mut source = Self::generated(
            &format!("main.{}", language.extensions[0]),
            &text.replace("\r\n", "\n"),
        );
        source.text = source.text.replace('\r', "\n");
        source.syntax = language.syntax;
        source.check_encoding(encoding, language);
        source.replace_odd_spaces(language);
        (language.adapt)(&mut source);
        source
    }

    /// Code that needs no adapting.
    pub fn generated(file_name: &str, text: &str) -> Self {
        let (text, file_name) = (text.to_owned(), file_name.to_owned());
        Self {
            text,
            file_name,
            entry: "Main".to_owned(),
            warnings: Vec::new(),
            syntax: Syntax::CLike,
        }
    }

    pub fn warn(&mut self, code: &'static str, message: Phrase) {
        self.warnings.push(Warning::new(code, message));
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }

    /// Each comment and string literal, with its quotes.
    fn asides(&self) -> Vec<Range<usize>> {
        const QUOTED: &str = r#""""(?s:.*?)"""|"(?:\\(?s:.)|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
        let aside = match self.syntax {
            Syntax::CLike => format!(r"//.*|/\*(?s:.*?)\*/|`[^`]*`|{QUOTED}"),
            Syntax::Python => format!(r"#.*|'''(?s:.*?)'''|{QUOTED}"),
        };
        pattern(&aside).find_iter(&self.text).map(|found| found.range()).collect()
    }

    /// The contents of each string literal.
    pub fn literals(&self) -> Vec<Range<usize>> {
        let is_literal =
            |aside: &Range<usize>| self.text[aside.clone()].starts_with(['"', '\'', '`']);
        self.asides()
            .into_iter()
            .filter(is_literal)
            .map(|quoted| quoted.start + 1..quoted.end - 1)
            .collect()
    }

    /// The text with comments and literals blanked, byte for byte.
    pub fn code(&self) -> String {
        let mut code = String::with_capacity(self.text.len());
        for aside in self.asides() {
            code.push_str(&self.text[code.len()..aside.start]);
            code.extend(
                self.text[aside].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }),
            );
        }
        let rest = &self.text[code.len()..];
        code + rest
    }

    /// Applies edits that are given in order of position.
    pub fn edit(&mut self, edits: Vec<(Range<usize>, String)>) {
        for (range, replacement) in edits.into_iter().rev() {
            self.text.replace_range(range, &replacement);
        }
    }

    /// A copy with `edits` and a warning about the line of the first, or `None` if there are none.
    pub fn adapted(
        &self,
        edits: Vec<(Range<usize>, String)>,
        code: &'static str,
        message: impl FnOnce(usize) -> Phrase,
    ) -> Option<Self> {
        let mut copy = self.clone();
        copy.warn(code, message(self.line_of(edits.first()?.0.start)));
        copy.edit(edits);
        Some(copy)
    }

    fn check_encoding(&mut self, encoding: Encoding, language: &Language) {
        let declares_it =
            self.syntax == Syntax::Python && super::adapt::coding_declaration(&self.text).is_some();
        // C, C++, Kotlin and node let any bytes pass in a comment.
        let name = match (encoding, language.name) {
            (Encoding::Utf16, _) => "UTF-16",
            (Encoding::Cp949, "java" | "python" | "pypy" | "rust" | "go") if !declares_it => {
                "CP949"
            }
            (Encoding::Utf8WithBom, "java") => "UTF-8 with BOM",
            _ => return,
        };
        let message = phrase!(
            "the file is saved as {name}; a judge's compiler takes plain UTF-8 only",
            "파일이 {name} 인코딩으로 저장되어 있습니다. 채점 서버의 컴파일러는 BOM 없는 UTF-8만 받습니다"
        );
        self.warn("encoding", message);
    }

    fn replace_odd_spaces(&mut self, language: &Language) {
        const INVISIBLE: [char; 5] = ['\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}', '\u{feff}'];
        let is_odd_space = |c: char| c.is_whitespace() && !c.is_ascii();
        let is_rejected =
            |c: char| INVISIBLE.contains(&c) || is_odd_space(c) && language.name != "javascript";
        if self.text.is_ascii() {
            return;
        }
        if let Some(offset) = self.code().find(is_rejected) {
            let line = self.line_of(offset);
            let message = phrase!(
                "line {line} has a no-break space or another invisible character from a web page; a judge's compiler rejects it",
                "{line}행에 웹 페이지에서 딸려 온 특수 공백(no-break space)이 있습니다. 채점 서버에서는 컴파일 에러입니다"
            );
            self.warn("no-break-space", message);
        }
        self.text = self.text.replace(INVISIBLE, "").replace(is_odd_space, " ");
    }
}
