//! The code in a file: all of a source file, or the cells of a notebook, or the blocks of a post.

use std::path::Path;
use std::sync::Arc;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use serde_json::Value;

use super::decode::{Decoded, Encoding, decode};
use super::folder::Folder;
use super::online_text::{is_online_text, pasted_code};
use super::read::extension;
use crate::error::{Error, Result};
use crate::oracle::phrase::phrase;

pub(crate) const CONTAINER_EXTENSIONS: [&str; 3] = ["ipynb", "md", "markdown"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ContainerKind {
    Source,
    Post,
    Notebook,
}

pub(crate) struct Container {
    pub name: String,
    pub kind: ContainerKind,
    pub bytes: Arc<[u8]>,
    pub decoded: Decoded,
    /// The texts that lines are counted in: the file's, or each cell's.
    pub documents: Vec<String>,
    pub blocks: Vec<Block>,
}

/// A stretch of code.
#[derive(Clone)]
pub(crate) struct Block {
    /// What names its language: an extension, a fence's word or a shebang's tool. It may be empty.
    pub tag: String,
    pub document: usize,
    /// Counted from 0.
    pub first_line: usize,
    pub text: String,
}

/// One program from a container.
pub(crate) struct Excerpt {
    pub container: Arc<Container>,
    pub name: String,
    pub tag: String,
    pub text: String,
    /// The bytes, if it is a whole file.
    pub saved: Option<(Arc<[u8]>, Encoding)>,
    /// Where its other files may be.
    pub folder: Option<Folder>,
    /// For each line of the text, its document and its line there, both from 0.
    pub places: Vec<(usize, usize)>,
}

/// What names the language of a source file. `name.py.txt` is Python.
pub(crate) fn tag_of(path: &Path, text: &str) -> String {
    let inner = || extension(Path::new(path.file_stem().unwrap_or_default()));
    let shebang = text.strip_prefix("#!").and_then(|rest| rest.lines().next()).unwrap_or_default();
    let tool = shebang
        .split_whitespace()
        .map(|word| word.rsplit('/').next().unwrap_or(word))
        .find(|word| *word != "env" && !word.starts_with('-'));
    let is_name = |extension: &str| extension.starts_with(|c: char| c.is_ascii_alphabetic());
    match extension(path) {
        extension if extension == "txt" && is_name(&inner()) => inner(),
        extension if extension != "txt" && is_name(&extension) => extension,
        _ => tool
            .unwrap_or_default()
            .trim_end_matches(|c: char| c.is_ascii_digit() || c == '.')
            .to_owned(),
    }
}

/// Markdown ends a line at a lone CR too, where compilers and the parser do not. Each becomes an LF,
/// so the length stays the same.
pub(super) fn without_lone_cr(text: &str) -> String {
    let parts = text.split("\r\n").map(|part| part.replace('\r', "\n"));
    Vec::from_iter(parts).join("\r\n")
}

impl Container {
    pub fn new(name: String, bytes: Vec<u8>) -> Result<Self> {
        if is_online_text(&name) {
            return Ok(Self::of_pasted_code(name, &pasted_code(&decode(&bytes).text)));
        }
        let decoded = decode(&bytes);
        let text = &decoded.text;
        let tag = tag_of(Path::new(&name), text);
        let (kind, (documents, blocks)) = match tag.as_str() {
            "ipynb" => (
                ContainerKind::Notebook,
                cells(text).ok_or_else(|| {
                    Error::Usage(phrase!(
                        "{name} is not a notebook that can be read",
                        "{name}: 읽을 수 있는 노트북 파일이 아닙니다"
                    ))
                })?,
            ),
            "md" | "markdown" => {
                let text = without_lone_cr(text);
                (ContainerKind::Post, (vec![text.clone()], fenced_blocks(&text)))
            }
            _ => (
                ContainerKind::Source,
                (
                    vec![text.clone()],
                    vec![Block { tag, document: 0, first_line: 0, text: text.clone() }],
                ),
            ),
        };
        Ok(Self { name, kind, bytes: bytes.into(), decoded, documents, blocks })
    }

    /// Lines are counted, and a fix is made, in the code as it was pasted and not in its markup.
    fn of_pasted_code(name: String, pieces: &[String]) -> Self {
        let (mut text, mut blocks) = (String::new(), Vec::new());
        for piece in pieces {
            let first_line = text.lines().count();
            blocks.push(Block { tag: String::new(), document: 0, first_line, text: piece.clone() });
            text += piece;
        }
        let (bytes, decoded) = (text.as_bytes().into(), decode(text.as_bytes()));
        Self { name, kind: ContainerKind::Post, bytes, decoded, documents: vec![text], blocks }
    }

    /// The program that `blocks` make together. There must be at least one.
    pub fn excerpt(self: &Arc<Self>, blocks: &[&Block], folder: Option<Folder>) -> Excerpt {
        let (mut text, mut places) = (String::new(), Vec::new());
        for block in blocks {
            // With the lines above it left blank, every message gives the line of the file.
            let whole = "\n".repeat(block.first_line) + &block.text;
            places.extend(
                (0..whole.split_inclusive('\n').count()).map(|line| (block.document, line)),
            );
            text.push_str(&whole);
            if self.kind == ContainerKind::Notebook && !text.ends_with('\n') {
                text.push('\n');
            }
        }
        let saved = (self.kind == ContainerKind::Source)
            .then(|| (self.bytes.clone(), self.decoded.encoding));
        Excerpt {
            container: self.clone(),
            name: self.name.clone(),
            tag: blocks[0].tag.clone(),
            text,
            saved,
            folder,
            places,
        }
    }

    /// The file's name, with the cell if it has cells.
    pub fn document_name(&self, document: usize) -> String {
        match self.kind {
            ContainerKind::Notebook => format!("{}, cell {}", self.name, document + 1),
            ContainerKind::Source | ContainerKind::Post => self.name.clone(),
        }
    }
}

impl Excerpt {
    pub fn has_document(&self, document: usize) -> bool {
        self.places.iter().any(|&(own, _)| own == document)
    }

    /// Where a line of the text is for the user. Both count from 1.
    pub fn place(&self, line: usize) -> (String, usize) {
        match self.places.get(line.wrapping_sub(1)) {
            Some(&(document, line)) => (self.container.document_name(document), line + 1),
            None => (self.name.clone(), line),
        }
    }
}

fn cells(text: &str) -> Option<(Vec<String>, Vec<Block>)> {
    let notebook: Value = serde_json::from_str(text).ok()?;
    let metadata = &notebook["metadata"];
    let tag = metadata["kernelspec"]["language"]
        .as_str()
        .or(metadata["language_info"]["name"].as_str())
        .unwrap_or("python");
    let (mut documents, mut blocks) = (Vec::new(), Vec::new());
    for (document, cell) in notebook["cells"].as_array()?.iter().enumerate() {
        let source: String = match &cell["source"] {
            Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
            other => other.as_str().unwrap_or_default().to_owned(),
        };
        if cell["cell_type"] == "code" && !source.is_empty() {
            // Magics and shell commands are the notebook's, not the program's.
            let code = source
                .split_inclusive('\n')
                .map(|line| if line.starts_with(['%', '!']) { "\n" } else { line });
            blocks.push(Block {
                tag: tag.to_owned(),
                document,
                first_line: 0,
                text: code.collect(),
            });
        }
        documents.push(source);
    }
    Some((documents, blocks))
}

fn fenced_blocks(text: &str) -> Vec<Block> {
    let (mut blocks, mut open) = (Vec::new(), None::<Block>);
    let (mut line, mut counted) = (0, 0);
    for (event, span) in Parser::new(text).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(kind)), _) => {
                line += text[counted..span.start.max(counted)].matches('\n').count();
                counted = span.start.max(counted);
                let (info, fence) = match &kind {
                    CodeBlockKind::Fenced(info) => (&**info, 1),
                    CodeBlockKind::Indented => ("", 0),
                };
                let tag = info
                    .split(|c: char| !c.is_alphanumeric() && !"+#".contains(c))
                    .find(|word| !word.is_empty());
                open = Some(Block {
                    tag: tag.unwrap_or_default().to_lowercase(),
                    document: 0,
                    first_line: line + fence,
                    text: String::new(),
                });
            }
            (Event::Text(code), Some(block)) => block.text.push_str(&code),
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}
