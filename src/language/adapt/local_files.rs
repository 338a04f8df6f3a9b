//! Solutions that were written for `input.txt`, or for a file saved on Windows.
//!
//! How a file is opened says what it is for. A plain relative path is given its file in the
//! scratch folder; any other expression is replaced by such a path.

use std::ops::Range;
use std::path::PathBuf;

use super::source::{Edit, Source};
use crate::language::syntax::{Call, Node, Syntax};
use crate::oracle::phrase::phrase;

const INPUT_NAME: &str = "input.txt";

/// What a call does with the path in its first argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Opener {
    Reads,
    Writes,
    /// These two take a stream as well as a name.
    ReadsIfNamed,
    WritesIfNamed,
    /// A later argument is a mode, such as `"w"`.
    ByMode,
    /// Makes a path object of all its arguments. What is done with that decides.
    Names,
}

pub(crate) struct OpenedFile<'a> {
    pub path: Range<usize>,
    /// The path, if it is one plain string.
    pub literal: Option<&'a str>,
    pub is_written: bool,
}

impl<'a> OpenedFile<'a> {
    /// `None` if `path` stands for a standard stream.
    pub fn at(syntax: &'a Syntax, path: Node<'a>, is_written: bool) -> Option<Self> {
        let value = value_of(syntax, path);
        let is_stream =
            |word: Node<'_>| ["stdin", "stdout", "stderr", "FileDescriptor"].contains(&word.text());
        let is_descriptor = value.text().parse::<u8>().is_ok()
            || value.subtree().any(|node| node.kind().contains("identifier") && is_stream(node));
        let literal = value.plain_string();
        let is_device =
            literal.is_some_and(|path| path.starts_with("/dev/") || path.starts_with("/proc/"));
        (!is_descriptor && !is_device).then_some(Self { path: path.span(), literal, is_written })
    }

    fn name_in_scratch(&self) -> Option<&'a str> {
        let is_plain = |path: &&str| {
            !path.contains([':', '\n'])
                && path.split('/').all(|part| !["", ".."].contains(&part))
                && !path.ends_with('.')
        };
        self.literal.filter(is_plain)
    }
}

/// What the variable `node` is given, if that happens exactly once. Otherwise `node` itself.
fn value_of<'a>(syntax: &'a Syntax, node: Node<'a>) -> Node<'a> {
    if node.kind() != "identifier" {
        return node;
    }
    let assigned = |equals: Node<'a>| {
        let parts: Vec<_> = equals.parent()?.parts().collect();
        let targets = parts.iter().filter(|part| part.span().end <= equals.span().start);
        targets
            .flat_map(|part| part.subtree())
            .any(|word| word.text() == node.text())
            .then(|| parts[parts.len() - 1])
    };
    match syntax.of_kind(&["=", ":="]).filter_map(assigned).take(2).collect::<Vec<_>>()[..] {
        [value] => value,
        _ => node,
    }
}

/// The files that `syntax` opens through any of `openers`.
pub(crate) fn opened_by<'a>(syntax: &'a Syntax, openers: &[(&str, Opener)]) -> Vec<OpenedFile<'a>> {
    let opener_of =
        |call: &Call<'_>| openers.iter().find(|(name, _)| call.is(name)).map(|&(_, opener)| opener);
    let calls: Vec<_> = syntax.calls().filter_map(|call| Some((opener_of(&call)?, call))).collect();
    let is_path_object = |node: Node<'_>| {
        calls.iter().any(|(opener, call)| {
            *opener == Opener::Names && value_of(syntax, node).contains(call.node)
        })
    };
    let writes = |opener, call: &Call<'_>| match opener {
        Opener::ByMode => call
            .arguments
            .iter()
            .flat_map(|mode| mode.subtree())
            .filter_map(Node::plain_string)
            .any(is_writing_mode),
        _ => matches!(opener, Opener::Writes | Opener::WritesIfNamed),
    };

    let opened = |(opener, call): &(Opener, Call<'a>)| {
        let (&first, last) = (call.arguments.first()?, call.arguments.last()?);
        if *opener != Opener::Names {
            let is_stream = matches!(opener, Opener::ReadsIfNamed | Opener::WritesIfNamed)
                && !value_of(syntax, first).is_string();
            let is_method = first.plain_string().is_some_and(is_mode);
            let has_receiver = call
                .node
                .parts()
                .next()
                .and_then(|callee| callee.parts().next())
                .is_some_and(is_path_object);
            let is_path = !is_stream && !is_method && !has_receiver && !is_path_object(first);
            return if is_path {
                OpenedFile::at(syntax, first, writes(*opener, call))
            } else {
                None
            };
        }
        let takes_it = |node: Node<'_>| value_of(syntax, node).contains(call.node);
        let is_written = calls.iter().any(|(opener, user)| {
            let receiver = user.node.parts().next().and_then(|callee| callee.parts().next());
            writes(*opener, user)
                && user.arguments.first().copied().into_iter().chain(receiver).any(takes_it)
        });
        let file = OpenedFile::at(syntax, first, is_written)?;
        Some(OpenedFile {
            path: first.span().start..last.span().end,
            literal: if first == *last { file.literal } else { None },
            ..file
        })
    };
    calls.iter().filter_map(opened).collect()
}

fn is_mode(text: &str) -> bool {
    (1..=3).contains(&text.len())
        && text.starts_with(['r', 'w', 'a', 'x'])
        && text[1..].chars().all(|c| "bt+".contains(c))
}

fn is_writing_mode(text: &str) -> bool {
    is_mode(text) && !text.starts_with('r')
}

/// The ways to give a solution its files: with its answer on standard output, or in each file that it writes.
pub(crate) fn arrangements(source: &Source, opened: &[OpenedFile<'_>]) -> Vec<Source> {
    let Some(first) = opened.iter().min_by_key(|file| (file.is_written, file.path.start)) else {
        return Vec::new();
    };
    let spelling = |file: &OpenedFile<'_>| {
        file.literal.unwrap_or(&source.text()[file.path.clone()]).to_owned()
    };
    let (mut edits, mut inputs, mut outputs) =
        (Vec::<Edit>::new(), Vec::<PathBuf>::new(), Vec::<PathBuf>::new());
    for file in opened {
        // A file that is written and read back is the solution's own.
        let written =
            opened.iter().position(|other| other.is_written && spelling(other) == spelling(file));
        let name = file.name_in_scratch().map(str::to_owned).unwrap_or_else(|| {
            let name =
                written.map_or(INPUT_NAME.to_owned(), |number| format!("output-{number}.txt"));
            edits.push((file.path.clone(), format!("{name:?}")));
            name
        });
        let names = if written.is_some() { &mut outputs } else { &mut inputs };
        if !names.contains(&PathBuf::from(&name)) {
            names.push(name.into());
        }
    }

    let (line, path) = (
        source.syntax.line_of(first.path.start),
        spelling(first).chars().take(60).collect::<String>(),
    );
    let mut arranged = source.edited(edits).warned("local-file", phrase!(
        "line {line} opens a local file ({path}); a judge offers only standard input and output",
        "{line}행에서 로컬 파일({path})을 엽니다. 채점 서버에서는 표준 입출력을 써야 합니다"
    ));
    inputs
        .retain(|name| !source.surroundings.input_files.iter().any(|known| name.ends_with(known)));
    arranged.surroundings.input_files.extend(inputs);
    arranged.surroundings.files.extend(outputs.iter().map(|name| (name.clone(), String::new())));
    let with_answer_in = |answer_file| {
        let mut source = arranged.clone();
        source.surroundings.answer_file = answer_file;
        source
    };
    [None].into_iter().chain(outputs.into_iter().map(Some)).map(with_answer_in).collect()
}

/// The judge runs a program from the root folder, so there `dev/stdin` is standard input too.
pub(crate) fn with_relative_stdin(mut source: Source) -> Source {
    const PATH: &str = "dev/stdin";
    let is_stdin = |path: &str| path.trim_start_matches("./") == PATH;
    if source.syntax.strings().filter_map(Node::plain_string).any(is_stdin) {
        source.surroundings.input_files.push(PATH.into());
    }
    source
}

/// Stands in for `/dev/stdin` on a system that has none. The judge has it, so there is no warning.
pub(crate) fn with_input_file_for_stdin(source: &Source) -> Source {
    const NAME: &str = "standard-input";
    let is_stdin = |node: &Node<'_>| {
        node.plain_string().is_some_and(|path| ["/dev/stdin", "/dev/fd/0"].contains(&path))
    };
    let edits: Vec<_> = source
        .syntax
        .strings()
        .filter(is_stdin)
        .map(|node| (node.span(), format!("{NAME:?}")))
        .collect();
    let name = (!edits.is_empty()).then(|| NAME.into());
    let mut source = source.edited(edits);
    source.surroundings.input_files.extend(name);
    source
}

/// A file saved on Windows has CRLF, and solutions split it so. The judge's input has LF.
pub(crate) fn split_at_line_feeds(source: &Source) -> Option<Source> {
    let splits = source.syntax.calls().filter(|call| call.name().eq_ignore_ascii_case("split"));
    let separators =
        splits.filter_map(|call| Some(value_of(&source.syntax, *call.arguments.first()?)));
    let returns = separators
        .filter(|node| node.is_string())
        .filter_map(|node| Some(node.span().start + node.text().find(r"\r\n")?));
    source.adapted(
        returns.map(|at| (at..at + r"\r".len(), String::new())).collect(),
        "crlf-split",
        |line| {
            phrase!(
                "line {line} splits the input at CRLF; a judge's lines end with LF alone",
                "{line}행에서 입력을 CRLF로 나눕니다. 채점 서버의 입력은 LF로만 줄을 바꿉니다"
            )
        },
    )
}
