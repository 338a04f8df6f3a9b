//! Puts changed code back into the file that it came from, and touches nothing else.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde_json::Value;
use serde_json::value::RawValue;
use similar::{Algorithm, DiffTag, TextDiff, capture_diff_slices};

use super::container::{Container, ContainerKind, Excerpt, without_lone_cr};

pub(crate) struct Rewritten {
    /// The lines that change, or that a new line goes before, counted from 1 in the file or the cell.
    pub lines: Vec<usize>,
    /// The cell of the first of them, in a notebook.
    pub cell: Option<usize>,
    pub diff: String,
    pub file: Vec<u8>,
}

/// `code` is the excerpt's text after a change.
pub(crate) fn write_back(excerpt: &Excerpt, code: &str) -> Rewritten {
    let container = &excerpt.container;
    let (old, new): (Vec<_>, Vec<_>) = (excerpt.text.lines().collect(), code.lines().collect());
    let is_notebook = container.kind == ContainerKind::Notebook;
    let mut documents = Vec::new();
    for text in &container.documents {
        let as_saved = if is_notebook { text } else { &container.decoded.text };
        documents.push(Document::new(text, as_saved));
    }
    for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
        if operation.tag() == DiffTag::Equal || excerpt.places.is_empty() {
            continue;
        }
        for &(document, line) in &excerpt.places[operation.old_range()] {
            documents[document].removed.insert(line);
        }
        let added = &new[operation.new_range()];
        let (document, line) = insertion_point(excerpt, operation.old_range(), added);
        let margin = margin_near(excerpt, &old, operation.old_range().start, &documents);
        let lines = added.iter().map(|text| format!("{margin}{text}"));
        documents[document].added.entry(line).or_default().extend(lines);
    }

    let texts: Vec<_> = documents.iter().map(Document::text).collect();
    let mut diff = String::new();
    for (document, text) in texts.iter().enumerate() {
        let name = container.document_name(document);
        let [before, after] = [&container.documents[document], text].map(|it| without_lone_cr(it));
        let changes = TextDiff::from_lines(&before, &after);
        diff += &changes.unified_diff().context_radius(2).header(&name, &name).to_string();
    }
    let first_changed = documents.iter().position(|document| !document.changed().is_empty());
    let text = if is_notebook { notebook_with(container, &texts) } else { texts.concat() };
    Rewritten {
        lines: documents.iter().flat_map(Document::changed).map(|line| line + 1).collect(),
        cell: if is_notebook { first_changed.map(|document| document + 1) } else { None },
        diff,
        file: container.decoded.rewritten(&container.bytes, &text),
    }
}

/// The document and the line before which `added` goes, in place of the excerpt's lines `removed`.
fn insertion_point(excerpt: &Excerpt, removed: Range<usize>, added: &[&str]) -> (usize, usize) {
    let is_indented = added.first().is_some_and(|line| line.starts_with([' ', '\t']));
    let above = removed.start.checked_sub(1).map(|line| excerpt.places[line]);
    match (excerpt.places.get(removed.start), above) {
        // Between two cells, an indented line belongs to the first.
        (Some(_), Some((document, line))) if removed.is_empty() && is_indented => {
            (document, line + 1)
        }
        (Some(&place), _) => place,
        (None, above) => above.map_or((0, 0), |(document, line)| (document, line + 1)),
    }
}

/// A post may quote or indent its code. A blank line need not show that.
fn margin_near<'a>(
    excerpt: &Excerpt,
    code: &[&str],
    line: usize,
    documents: &[Document<'a>],
) -> &'a str {
    let margin_of = |index: usize| {
        let (document, line) = excerpt.places[index];
        documents[document]
            .lines
            .get(line)?
            .trim_end_matches(['\r', '\n'])
            .strip_suffix(code[index])
    };
    let outwards = (line..code.len()).chain((0..line).rev());
    outwards.filter(|&index| !code[index].trim().is_empty()).find_map(margin_of).unwrap_or_default()
}

/// A file's or a cell's lines, with their ends, and the changes to them.
struct Document<'a> {
    lines: Vec<&'a str>,
    removed: BTreeSet<usize>,
    /// The lines, without ends, that go before each line.
    added: BTreeMap<usize, Vec<String>>,
}

impl<'a> Document<'a> {
    /// Lines are counted in `text`. `as_saved` is the same but for its lone CRs, which are kept.
    fn new(text: &str, mut as_saved: &'a str) -> Self {
        let mut lines = Vec::new();
        for line in text.split_inclusive('\n') {
            let (saved_line, rest) = as_saved.split_at(line.len());
            lines.push(saved_line);
            as_saved = rest;
        }
        Self { lines, removed: BTreeSet::new(), added: BTreeMap::new() }
    }

    fn changed(&self) -> BTreeSet<usize> {
        let last = self.lines.len().saturating_sub(1);
        self.added.keys().chain(&self.removed).map(|&line| line.min(last)).collect()
    }

    /// The line end of `line`, or of the nearest line above that has one.
    fn ending(&self, line: usize) -> &'static str {
        let mut upwards = self.lines.iter().take(line + 1).rev();
        match upwards.find(|line| is_ended(line)) {
            Some(line) if line.ends_with("\r\n") => "\r\n",
            Some(line) if line.ends_with('\r') => "\r",
            _ => "\n",
        }
    }

    fn text(&self) -> String {
        let mut text = String::new();
        for index in 0..=self.lines.len() {
            for line in self.added.get(&index).into_iter().flatten() {
                if !text.is_empty() && !is_ended(&text) {
                    text += self.ending(index);
                }
                text += line;
                text += self.ending(index);
            }
            if !self.removed.contains(&index) {
                text += self.lines.get(index).copied().unwrap_or_default();
            }
        }
        let was_unended = self.lines.last().is_some_and(|line| !is_ended(line));
        match text.strip_suffix(self.ending(self.lines.len())) {
            Some(unended) if was_unended => unended.to_owned(),
            _ => text,
        }
    }
}

fn is_ended(line: &str) -> bool {
    line.ends_with(['\r', '\n'])
}

/// The notebook's JSON with other sources in its cells, and its layout kept.
fn notebook_with(container: &Container, sources: &[String]) -> String {
    let json = &container.decoded.text;
    let field = |object, name: &str| {
        serde_json::from_str::<BTreeMap<String, &RawValue>>(object).ok()?.remove(name)
    };
    let cells = field(json, "cells").and_then(|cells| serde_json::from_str(cells.get()).ok());
    let cells: Vec<&RawValue> = cells.unwrap_or_default();
    let mut rewritten = json.clone();
    for (index, cell) in cells.iter().enumerate().rev() {
        if sources[index] != container.documents[index]
            && let Some(old) = field(cell.get(), "source")
        {
            rewritten
                .replace_range(span_in(json, old.get()), &source_like(old.get(), &sources[index]));
        }
    }
    rewritten
}

/// `text` as JSON in the style of `old`, which is one string or a list of lines.
fn source_like(old: &str, text: &str) -> String {
    let old_lines: Vec<&RawValue> = serde_json::from_str(old).unwrap_or_default();
    let (Some(first), Some(last)) = (old_lines.first(), old_lines.last()) else {
        return Value::from(text).to_string();
    };
    let (opening, closing) =
        (&old[..span_in(old, first.get()).start], &old[span_in(old, last.get()).end..]);
    let separator = match old_lines.get(1) {
        Some(second) => {
            old[span_in(old, first.get()).end..span_in(old, second.get()).start].to_owned()
        }
        None => opening.replace('[', ","),
    };
    // A line that stays keeps its escapes.
    let spellings: BTreeMap<String, &str> = old_lines
        .iter()
        .filter_map(|raw| Some((serde_json::from_str(raw.get()).ok()?, raw.get())))
        .collect();
    let spell = |line: &str| match spellings.get(line) {
        Some(&raw) => raw.to_owned(),
        None => Value::from(line).to_string(),
    };
    let lines: Vec<_> = text.split_inclusive('\n').map(spell).collect();
    format!("{opening}{}{closing}", lines.join(&separator))
}

/// Where `part`, which is borrowed from `whole`, lies in it.
fn span_in(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[test]
    fn a_post_keeps_its_line_ends() {
        for end in ["\n", "\r\n", "\r"] {
            let post = |code: &str| format!("text\n```py\n{code}\ny = 2\n```\n").replace('\n', end);
            let container = Arc::new(Container::new("a.md".into(), post("x = 0").into()).unwrap());
            let excerpt = container.excerpt(&[&container.blocks[0]], None);
            let rewritten = write_back(&excerpt, &excerpt.text.replace("x = 0", "x = 1"));
            assert_eq!((rewritten.lines, rewritten.file), (vec![3], post("x = 1").into()));
        }
    }
}
