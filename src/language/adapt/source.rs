//! A working copy of a solution. No edit adds or removes a line, so compilers'
//! line numbers hold for the user's own file.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use super::warning::Warning;
use crate::language::syntax::{Grammar, Syntax};
use crate::oracle::phrase::Phrase;
use crate::process::Launch;

/// A span, and what takes its place.
pub(crate) type Edit = (Range<usize>, String);

#[derive(Clone)]
pub(crate) struct Source {
    pub grammar: Grammar,
    pub syntax: Arc<Syntax>,
    /// The bytes as they were saved. They are what is built, until the first edit.
    pub saved: Option<Arc<[u8]>>,
    pub file_name: String,
    /// The main class, where there is one.
    pub entry: String,
    /// Flags for the build, beyond the judge's.
    pub flags: Vec<&'static str>,
    /// The user's other files that come along, by their paths from this one's folder.
    pub companions: Vec<(PathBuf, Arc<[u8]>)>,
    /// Each name that was changed, and what it became.
    pub renamed: Vec<(String, String)>,
    /// The files that it expects in its working folder.
    pub surroundings: Launch,
    /// What a judge would have rejected: one for each change.
    pub warnings: Vec<Warning>,
}

/// Of edits that overlap, the first is made. Insertions at one place keep their order.
pub(crate) fn with_edits(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(span, _)| (span.start, !span.is_empty()));
    let (mut edited, mut copied) = (String::with_capacity(text.len()), 0);
    for (span, replacement) in edits {
        if span.start >= copied {
            edited.extend([&text[copied..span.start], &replacement]);
            copied = span.end;
        }
    }
    edited + &text[copied..]
}

impl Source {
    pub fn new(grammar: Grammar, file_name: &str, text: &str) -> Self {
        Self {
            grammar,
            syntax: Syntax::parse(grammar, text.to_owned()).into(),
            saved: None,
            file_name: file_name.to_owned(),
            entry: "Main".to_owned(),
            flags: Vec::new(),
            companions: Vec::new(),
            renamed: Vec::new(),
            surroundings: Launch::default(),
            warnings: Vec::new(),
        }
    }

    /// Code of this crate's own, to be built in place of `solution`.
    pub fn unparsed(file_name: &str, text: &str, solution: &Self) -> Self {
        Self { saved: Some(text.as_bytes().into()), ..Self::new(solution.grammar, file_name, "") }
    }

    /// Its own, and then that of each companion.
    pub fn syntaxes(&self) -> impl Iterator<Item = Arc<Syntax>> {
        let texts = self.companions.iter().map(|(_, bytes)| String::from_utf8_lossy(bytes));
        let companions = texts.map(|text| Syntax::parse(self.grammar, text.into_owned()).into());
        [self.syntax.clone()].into_iter().chain(companions)
    }

    pub fn text(&self) -> &str {
        &self.syntax.text
    }

    pub fn bytes(&self) -> &[u8] {
        self.saved.as_deref().unwrap_or(self.text().as_bytes())
    }

    pub fn with_flag(&self, flag: &'static str) -> Self {
        Self { flags: [&self.flags[..], &[flag]].concat(), ..self.clone() }
    }

    pub fn with_text(&self, text: String) -> Self {
        Self { syntax: Syntax::parse(self.grammar, text).into(), saved: None, ..self.clone() }
    }

    pub fn warned(mut self, code: &'static str, message: Phrase) -> Self {
        self.warnings.push(Warning::new(code, message));
        self
    }

    pub fn has_warning(&self, code: &str) -> bool {
        self.warnings.iter().any(|warning| warning.code == code)
    }

    pub fn edited(&self, mut edits: Vec<Edit>) -> Self {
        if edits.is_empty() {
            return self.clone();
        }
        for (span, replacement) in &mut edits {
            replacement.extend(self.text()[span.clone()].matches('\n'));
        }
        self.with_text(with_edits(self.text(), edits))
    }

    /// A copy with `edits` and a warning about the line of the first, or `None` if there are none.
    pub fn adapted(
        &self,
        edits: Vec<Edit>,
        code: &'static str,
        message: impl FnOnce(usize) -> Phrase,
    ) -> Option<Self> {
        let line = self.syntax.line_of(edits.iter().map(|(span, _)| span.start).min()?);
        Some(self.edited(edits).warned(code, message(line)))
    }

    /// The names of this file and of the companions with one of `extensions`.
    pub fn file_names(&self, extensions: &[&str]) -> Vec<PathBuf> {
        let is_wanted = |path: &&PathBuf| {
            path.extension().is_some_and(|found| extensions.iter().any(|wanted| found == *wanted))
        };
        let others = self.companions.iter().map(|(path, _)| path).filter(is_wanted).cloned();
        [PathBuf::from(&self.file_name)].into_iter().chain(others).collect()
    }
}
