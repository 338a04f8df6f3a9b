//! The programs in a file, each with its language.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::files::container::{Block, Container, ContainerKind, Excerpt};
use crate::language::syntax::Syntax;
use crate::language::{self, LANGUAGES, Language, command};
use crate::phrase::{Phrase, phrase};

/// A longer text is a data file, and not worth a guess at its language.
const LONGEST_UNTAGGED: usize = 64 << 10;

#[derive(Clone)]
pub(crate) struct ProgramText {
    pub excerpt: Arc<Excerpt>,
    pub language: &'static dyn Language,
    /// Where it is in its file, if the file is more than this program.
    pub place: Option<Phrase>,
}

fn parse(language: &dyn Language, text: &str) -> Syntax {
    Syntax::parse(language.profile().grammar, text.to_owned())
}

/// The language of code that names none: the one in which it parses as a whole program.
pub(crate) fn guess_language(text: &str) -> Option<&'static dyn Language> {
    const FEWEST_LINES: usize = 8;
    let fits = |language: &&dyn Language| {
        let syntax = parse(*language, text);
        !syntax.has_error() && language.is_program(&syntax) && syntax.calls().count() > 2
    };
    LANGUAGES
        .iter()
        .copied()
        .filter(|_| text.len() <= LONGEST_UNTAGGED && text.lines().count() >= FEWEST_LINES)
        .find(fits)
}

/// In the order of the file. There is at least one.
pub(crate) fn programs(
    container: Container,
    folder: Option<PathBuf>,
    chosen: Option<&'static dyn Language>,
) -> Result<Vec<ProgramText>> {
    let container = Arc::new(container);
    let language_of = |block: &Block| match (language::called(&block.tag), chosen) {
        (Some(named), Some(chosen))
            if container.kind == ContainerKind::Post
                && named.profile().extensions != chosen.profile().extensions =>
        {
            None
        }
        (named, _) => chosen.or(named).or_else(|| {
            ["", "text"].contains(&block.tag.as_str()).then(|| guess_language(&block.text))?
        }),
    };
    let text = |blocks: &[&Block], language| {
        let last = blocks[blocks.len() - 1];
        let (cells, line) = (
            blocks
                .iter()
                .map(|block| (block.document + 1).to_string())
                .collect::<Vec<_>>()
                .join(", "),
            last.first_line + 1,
        );
        let place = match container.kind {
            ContainerKind::Source => None,
            ContainerKind::Post => {
                Some(phrase!("the code from line {line}", "{line}행부터의 코드"))
            }
            ContainerKind::Notebook => {
                Some(phrase!("the code in cell {cells}", "{cells}번 셀의 코드"))
            }
        };
        ProgramText { excerpt: container.excerpt(blocks, folder.clone()).into(), language, place }
    };

    let coded: Vec<_> =
        container.blocks.iter().filter_map(|block| Some((block, language_of(block)?))).collect();
    let found: Vec<_> = match (container.kind, coded.first()) {
        (ContainerKind::Notebook, Some(&(_, language))) => {
            let cells: Vec<_> = coded.iter().map(|&(block, _)| block).collect();
            notebook_programs(&cells, language).iter().map(|cells| text(cells, language)).collect()
        }
        (kind, _) => {
            let is_whole = |(block, language): &(&Block, &dyn Language)| {
                kind == ContainerKind::Source || language.is_program(&parse(*language, &block.text))
            };
            coded
                .iter()
                .filter(|coded| is_whole(coded))
                .map(|&(block, language)| text(&[block], language))
                .collect()
        }
    };
    if found.is_empty() { Err(Error::Usage(no_program(&container))) } else { Ok(found) }
}

/// Each run of cells from one that reads the input to one that prints, with the earlier cells that only define things.
fn notebook_programs<'a>(cells: &[&'a Block], language: &dyn Language) -> Vec<Vec<&'a Block>> {
    let (mut programs, mut definitions, mut run) = (Vec::new(), Vec::new(), Vec::new());
    for &cell in cells {
        let syntax = parse(language, &cell.text);
        let statements: Vec<_> =
            syntax.nodes().next().into_iter().flat_map(|root| root.parts()).collect();
        let is_definition = |kind: &str| kind.contains("import") || kind.ends_with("definition");
        // Pasted samples are numbers, or do not parse.
        let is_code = syntax.calls().next().is_some() || syntax.mentions(&["=", "import", "def"]);
        let (reads, prints) = (language.is_program(&syntax), syntax.mentions(&["print", "stdout"]));
        if !is_code || syntax.has_error() && !(reads && prints) {
            continue;
        } else if statements.iter().all(|statement| is_definition(statement.kind()))
            || !reads && !prints && run.is_empty()
        {
            definitions.push(cell);
            // A function that reads the input may be called from a later cell.
            run.extend(Some(cell).filter(|_| reads || !run.is_empty()));
            continue;
        }
        // A cell that starts reading again starts a new draft.
        let starts_over = reads
            && (prints
                || programs.last().is_some_and(|last: &Vec<&Block>| {
                    run.iter().all(|cell| last.iter().any(|used| used.document == cell.document))
                }));
        if starts_over {
            if prints
                && !run.is_empty()
                && !programs.iter().flatten().any(|used: &&Block| used.document == run[0].document)
            {
                programs.push(joined(&definitions, &[&run[..], &[cell]].concat()));
            }
            run.clear();
        }
        if reads || !run.is_empty() {
            run.push(cell);
            let calls_a_printer = definitions.iter().any(|cell| cell.text.contains("print("));
            if prints || calls_a_printer {
                programs.push(joined(&definitions, &run));
            }
        }
    }
    programs
}

fn joined<'a>(definitions: &[&'a Block], run: &[&'a Block]) -> Vec<&'a Block> {
    let mut cells = [definitions, run].concat();
    cells.sort_by_key(|cell| cell.document);
    cells.dedup_by_key(|cell| cell.document);
    cells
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
