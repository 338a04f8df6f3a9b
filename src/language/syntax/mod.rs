//! A parsed file. Grammars recover from errors, so there is always a tree: it guides edits, and
//! never decides a verdict.

pub(crate) mod dialect;
pub(crate) mod template;
pub(crate) mod unused;

use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use tree_sitter::{ParseOptions, ParseState, Parser};

pub(crate) type Grammar = fn() -> tree_sitter::Language;

/// A text that takes longer than this to parse is no solution, and gets an empty tree.
const PARSING_TIME: Duration = Duration::from_secs(2);

/// The nodes in the order of the text, each before its descendants. Unlike tree-sitter's own
/// tree it owns its text, and finds a parent at once.
pub(crate) struct Syntax {
    pub text: String,
    /// Unlike [`Self::has_error`], it also minds a token that is only missing.
    pub is_well_formed: bool,
    nodes: Vec<Entry>,
}

struct Entry {
    kind: Box<str>,
    field: Option<Box<str>>,
    is_named: bool,
    span: Range<usize>,
    parent: Option<usize>,
    /// The index after its last descendant.
    end: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    syntax: &'a Syntax,
    index: usize,
}

/// A call of a function, a method or a constructor.
pub(crate) struct Call<'a> {
    pub node: Node<'a>,
    /// All that stands before the arguments.
    pub callee: &'a str,
    pub arguments: Vec<Node<'a>>,
}

impl Syntax {
    pub fn parse(grammar: Grammar, text: String) -> Self {
        let mut parser = Parser::new();
        parser.set_language(&grammar()).expect("the grammars are built for this tree-sitter");
        let started = Instant::now();
        let mut stop = |_: &ParseState| {
            if started.elapsed() > PARSING_TIME {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let mut read = |offset: usize, _| text.as_bytes().get(offset..).unwrap_or_default();
        let tree = parser.parse_with_options(
            &mut read,
            None,
            Some(ParseOptions::new().progress_callback(&mut stop)),
        );
        let is_well_formed = tree.as_ref().is_some_and(|tree| !tree.root_node().has_error());
        Self { nodes: tree.map_or_else(Vec::new, |tree| flatten(&tree)), is_well_formed, text }
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> + Clone {
        (0..self.nodes.len()).map(|index| Node { syntax: self, index })
    }

    pub fn of_kind<'a>(&'a self, kinds: &'a [&str]) -> impl Iterator<Item = Node<'a>> {
        self.nodes().filter(|node| kinds.contains(&node.kind()))
    }

    /// The tokens of the code, with none from the text of a string or a comment.
    pub fn words(&self) -> impl Iterator<Item = Node<'_>> {
        self.nodes().filter(|node| node.is_leaf() && !node.is_prose())
    }

    pub fn mentions(&self, words: &[&str]) -> bool {
        self.words().any(|word| words.contains(&word.text()))
    }

    pub fn calls(&self) -> impl Iterator<Item = Call<'_>> {
        self.nodes().filter_map(Node::call)
    }

    /// The calls that a script makes as soon as it is loaded.
    pub fn top_level_calls(&self) -> impl Iterator<Item = Call<'_>> {
        let is_function = |node: Node<'_>| {
            ["function", "lambda", "method"].iter().any(|word| node.kind().contains(word))
        };
        self.calls().filter(move |call| !call.node.ancestors().any(is_function))
    }

    pub fn strings(&self) -> impl Iterator<Item = Node<'_>> {
        self.nodes().filter(|node| node.is_string())
    }

    pub fn has_error(&self) -> bool {
        self.nodes().any(|node| node.kind() == "ERROR")
    }

    /// Counted from 1.
    pub fn line_of(&self, offset: usize) -> usize {
        self.text.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count() + 1
    }
}

/// The line of `text` that holds `offset`, without its line feed.
pub(crate) fn line_around(text: &str, offset: usize) -> Range<usize> {
    let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
    let end = text[offset..].find('\n').map_or(text.len(), |newline| offset + newline);
    start..end
}

fn flatten(tree: &tree_sitter::Tree) -> Vec<Entry> {
    let mut nodes: Vec<Entry> = Vec::new();
    let mut cursor = tree.walk();
    let mut open = Vec::new();
    loop {
        let node = cursor.node();
        let (kind, field) = (node.kind().into(), cursor.field_name().map(Box::from));
        let parent = open.last().copied();
        open.push(nodes.len());
        nodes.push(Entry {
            kind,
            field,
            is_named: node.is_named(),
            span: node.byte_range(),
            parent,
            end: 0,
        });
        if cursor.goto_first_child() {
            continue;
        }
        while let Some(finished) = open.pop() {
            nodes[finished].end = nodes.len();
            if cursor.goto_next_sibling() {
                break;
            } else if !cursor.goto_parent() {
                return nodes;
            }
        }
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.syntax.nodes[self.index]
    }

    fn at(self, index: usize) -> Self {
        Self { index, ..self }
    }

    /// Its place among all the nodes, in the order of the text.
    pub fn index(self) -> usize {
        self.index
    }

    pub fn kind(self) -> &'a str {
        &self.entry().kind
    }

    /// Its role in its parent, such as `condition`.
    pub fn field(self) -> &'a str {
        self.entry().field.as_deref().unwrap_or_default()
    }

    pub fn span(self) -> Range<usize> {
        self.entry().span.clone()
    }

    pub fn text(self) -> &'a str {
        self.syntax.text.get(self.span()).unwrap_or_default()
    }

    pub fn line(self) -> usize {
        self.syntax.line_of(self.span().start)
    }

    /// Whether it is more than punctuation or a keyword.
    pub fn is_named(self) -> bool {
        self.entry().is_named
    }

    pub fn is_leaf(self) -> bool {
        self.entry().end == self.index + 1
    }

    pub fn contains(self, other: Self) -> bool {
        (self.index..self.entry().end).contains(&other.index)
    }

    pub fn parent(self) -> Option<Self> {
        self.entry().parent.map(|index| self.at(index))
    }

    pub fn parent_kind(self) -> &'a str {
        self.parent().map_or("", Self::kind)
    }

    /// From the parent outwards.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    /// Itself, and all below it.
    pub fn subtree(self) -> impl Iterator<Item = Self> {
        (self.index..self.entry().end).map(move |index| self.at(index))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let within = move |index| (index < self.entry().end).then(|| self.at(index));
        std::iter::successors(within(self.index + 1), move |child| within(child.entry().end))
    }

    /// The children that are neither punctuation nor comments.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| child.entry().is_named && !child.is_comment())
    }

    pub fn child(self, field: &str) -> Option<Self> {
        self.children().find(|child| child.field() == field)
    }

    pub fn is_comment(self) -> bool {
        self.kind().contains("comment")
    }

    /// A whole string, character or regex literal.
    pub fn is_string(self) -> bool {
        let kind = self.kind();
        let is_literal = kind.ends_with("string_literal")
            || kind.starts_with("char") && kind.ends_with("_literal");
        self.entry().is_named
            && (is_literal
                || ["string", "template_string", "regex", "rune_literal"].contains(&kind))
    }

    /// Whether it is text in a string or a comment, as opposed to code in an interpolation.
    fn is_prose(self) -> bool {
        let is_text = |node: Self| node.is_comment() || node.is_string();
        is_text(self) || self.parent().is_some_and(is_text)
    }

    /// What stands between the quotes of a string that has no escape and no interpolation.
    pub fn plain_string(self) -> Option<&'a str> {
        let quoted = self.text().trim_start_matches(['r', 'R', '@']);
        let contents = quoted.strip_prefix(['"', '\'', '`'])?.strip_suffix(['"', '\'', '`'])?;
        (self.is_string() && !contents.contains(['\\', '$', '"', '\''])).then_some(contents)
    }

    pub fn call(self) -> Option<Call<'a>> {
        let list = self.children().find(|child| {
            ["argument_list", "arguments", "value_arguments"].contains(&child.kind())
        })?;
        let unwrap = |node: Self| match node.kind() {
            "argument" | "value_argument" => node.parts().last().unwrap_or(node),
            _ => node,
        };
        let callee = self.syntax.text.get(self.span().start..list.span().start)?.trim_end();
        Some(Call { node: self, callee, arguments: list.parts().map(unwrap).collect() })
    }
}

impl<'a> Call<'a> {
    /// The last word of the callee.
    pub fn name(&self) -> &'a str {
        self.callee.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default()
    }

    /// Whether the callee ends with `path`, such as `open` or `Path.of`.
    pub fn is(&self, path: &str) -> bool {
        self.callee
            .strip_suffix(path)
            .is_some_and(|before| !before.ends_with(|c: char| c.is_alphanumeric() || c == '_'))
    }
}
