//! The programs in a file, each with its language.

use std::path::Path;
use std::sync::Arc;

use super::notebook;
use crate::error::{Error, Result};
use crate::files::container::{Block, Container, ContainerKind, Excerpt};
use crate::files::folder::Folder;
use crate::language::syntax::Syntax;
use crate::language::{self, LANGUAGES, Language, command};
use crate::oracle::pattern::pattern;
use crate::oracle::phrase::{Phrase, phrase};

/// A longer text is a data file, and not worth a guess at its language.
const LONGEST_UNTAGGED: usize = 64 << 10;

#[derive(Clone)]
pub(crate) struct ProgramText {
    pub excerpt: Arc<Excerpt>,
    pub language: &'static dyn Language,
    /// Where it is in its file, if the file is more than this program.
    pub place: Option<Phrase>,
}

impl ProgramText {
    /// The same program, made of only those of its cells that are kept. They count from 0.
    pub fn with_cells(&self, is_kept: impl Fn(usize) -> bool) -> Option<Self> {
        let Excerpt { container, folder, .. } = &*self.excerpt;
        if container.kind != ContainerKind::Notebook {
            return None;
        }
        let is_wanted =
            |cell: &&Block| self.excerpt.has_document(cell.document) && is_kept(cell.document);
        let cells = Vec::from_iter(container.blocks.iter().filter(is_wanted));
        (!cells.is_empty()).then(|| Self {
            excerpt: container.excerpt(&cells, folder.clone()).into(),
            language: self.language,
            place: place(&cells, container.kind),
        })
    }

    /// Whether `other` has all of its cells, and more.
    pub(super) fn is_part_of(&self, other: &Self) -> bool {
        let (own, others) = (&self.excerpt.places, &other.excerpt.places);
        self.excerpt.container.kind == ContainerKind::Notebook
            && own.len() < others.len()
            && own.iter().all(|place| others.binary_search(place).is_ok())
    }

    /// Whether it looks like a solution of this exercise, and not of another in the same file.
    pub(super) fn is_about_snake(&self) -> bool {
        let text = &self.excerpt.text;
        let has_turn_letter = pattern(r#"['"][LD]['"]"#).is_match(text);
        // Other exercises move by the letters L, R, U and D.
        let has_other_letter = pattern(r#"['"]U['"]"#).is_match(text);
        pattern(r"(?i)snake|apple|뱀|사과|3190").is_match(text)
            || has_turn_letter && !has_other_letter
    }
}

pub(super) fn parse(language: &dyn Language, text: &str) -> Syntax {
    Syntax::parse(language.profile().grammar, text.to_owned())
}

/// The language of code that names none: the one in which it parses as a whole program.
pub(crate) fn guess_language(text: &str) -> Option<&'static dyn Language> {
    const FEWEST_LINES: usize = 8;
    if text.len() > LONGEST_UNTAGGED || text.lines().count() < FEWEST_LINES {
        return None;
    }
    LANGUAGES.iter().copied().find(|&language| {
        let syntax = parse(language, text);
        !syntax.has_error() && language.is_program(&syntax) && syntax.calls().count() > 2
    })
}

/// In the order of the file. There is at least one.
pub(crate) fn programs(
    container: Container,
    folder: Option<Folder>,
    chosen: Option<&'static dyn Language>,
) -> Result<Vec<ProgramText>> {
    let container = Arc::new(container);
    let mut coded = Vec::new();
    for block in &container.blocks {
        coded.extend(language_of(block, container.kind, chosen).map(|language| (block, language)));
    }
    let text = |blocks: &[&Block], language| ProgramText {
        excerpt: container.excerpt(blocks, folder.clone()).into(),
        language,
        place: place(blocks, container.kind),
    };

    let mut found = Vec::new();
    if container.kind == ContainerKind::Notebook
        && let Some(&(_, language)) = coded.first()
    {
        let cells: Vec<_> = coded.iter().map(|&(block, _)| block).collect();
        found
            .extend(notebook::programs(&cells, language).iter().map(|cells| text(cells, language)));
    } else {
        for (block, language) in coded {
            if container.kind == ContainerKind::Source
                || language.is_program(&parse(language, &block.text))
            {
                found.push(text(&[block], language));
            }
        }
    }
    if found.is_empty() { Err(Error::Usage(no_program(&container))) } else { Ok(found) }
}

fn language_of(
    block: &Block,
    kind: ContainerKind,
    chosen: Option<&'static dyn Language>,
) -> Option<&'static dyn Language> {
    match (language::called(&block.tag), chosen) {
        // In a post, `--language` picks among the blocks.
        (Some(named), Some(chosen)) if kind == ContainerKind::Post && !are_alike(named, chosen) => {
            None
        }
        (_, Some(language)) | (Some(language), None) => Some(language),
        (None, None) if ["", "text"].contains(&block.tag.as_str()) => guess_language(&block.text),
        (None, None) => None,
    }
}

/// Whether two languages take the same files, as CPython and PyPy do.
pub(super) fn are_alike(one: &dyn Language, other: &dyn Language) -> bool {
    one.profile().extensions == other.profile().extensions
}

fn place(blocks: &[&Block], kind: ContainerKind) -> Option<Phrase> {
    match kind {
        ContainerKind::Source => None,
        ContainerKind::Post => {
            let line = blocks[0].first_line + 1;
            Some(phrase!("the code from line {line}", "{line}행부터의 코드"))
        }
        ContainerKind::Notebook => {
            let numbers: Vec<_> =
                blocks.iter().map(|cell| (cell.document + 1).to_string()).collect();
            let cells = numbers.join(", ");
            Some(phrase!("the code in cell {cells}", "{cells}번 셀의 코드"))
        }
    }
}

fn no_program(container: &Container) -> Phrase {
    let name = &container.name;
    let advice = container.blocks.iter().find_map(|block| match container.kind {
        ContainerKind::Source => command::advice(&block.tag, Path::new(name)),
        ContainerKind::Post | ContainerKind::Notebook => {
            command::advice(&block.tag, Path::new("FILE"))
        }
    });
    let languages =
        LANGUAGES.iter().map(|language| language.profile().name).collect::<Vec<_>>().join(", ");
    match advice {
        Some(advice) => phrase!("{name}: {advice}", "{name}: {advice}", advice = advice),
        None if container.kind == ContainerKind::Source => phrase!(
            "cannot tell the language of {name}, or it holds no solution; give --language ({languages}) or --cmd",
            "{name}: 어떤 언어인지 알 수 없거나 풀이가 아닙니다. --language({languages})나 --cmd를 쓰세요"
        ),
        None => phrase!(
            "{name} holds no solution: none of its code is a program that reads an input",
            "{name}: 풀이가 없습니다. 입력을 읽는 프로그램이 들어 있지 않습니다"
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const POST: &str =
        "Input:\n```\n2\n```\n```py\nx = 1\n```\n```py\ninput()\n```\n```c\nint main() {}\n```\n";

    fn found(name: &str, text: &str, chosen: &str) -> Result<Vec<String>> {
        let container = Container::new(name.to_owned(), text.into())?;
        let describe = |text: ProgramText| {
            format!("{:?} {}", text.language, text.place.unwrap_or_default().en)
        };
        Ok(programs(container, None, language::called(chosen))?.into_iter().map(describe).collect())
    }

    #[test]
    fn a_post_gives_its_whole_programs_and_no_sample_or_fragment() {
        assert_eq!(
            found("a.md", POST, "").unwrap(),
            ["python the code from line 9", "c the code from line 12"]
        );
    }

    #[test]
    fn a_post_may_have_any_line_ends() {
        for end in ["\r", "\r\n"] {
            let programs = found("a.md", &POST.replace('\n', end), "").unwrap();
            assert_eq!(programs, found("a.md", POST, "").unwrap());
        }
    }

    #[test]
    fn a_chosen_language_picks_blocks_of_a_post_but_overrides_an_extension() {
        assert_eq!(found("a.md", POST, "pypy").unwrap(), ["pypy the code from line 9"]);
        assert_eq!(found("a.c", "input()", "python").unwrap(), ["python "]);
    }

    #[test]
    fn a_language_is_guessed_only_for_a_whole_program() {
        let program = include_str!("../../corpus/solutions/right/snake.py");
        assert_eq!(found("a.txt", program, "").unwrap(), ["python "]);
        let error = found("a.txt", "print(input())", "").unwrap_err();
        assert!(error.message().en.starts_with("cannot tell the language"));
    }
}
