//! Which cells of a notebook make a program together.

use super::programs::parse;
use crate::files::container::Block;
use crate::language::Language;

/// What a cell does.
struct Habits {
    reads: bool,
    prints: bool,
    only_defines: bool,
}

/// `None` for a pasted sample, which is numbers or does not parse.
fn habits(cell: &Block, language: &dyn Language) -> Option<Habits> {
    let syntax = parse(language, &cell.text);
    let (reads, prints) = (language.is_program(&syntax), syntax.mentions(&["print", "stdout"]));
    let is_code =
        syntax.calls().next().is_some() || syntax.mentions(&["=", "+=", "-=", "import", "def"]);
    let is_garbled = syntax.has_error() && !(reads && prints);
    if !is_code || is_garbled {
        return None;
    }
    let is_definition = |kind: &str| kind.contains("import") || kind.ends_with("definition");
    let only_defines = syntax.nodes().next()?.parts().all(|part| is_definition(part.kind()));
    Some(Habits { reads, prints, only_defines })
}

/// Each run of cells from one that reads the input to one that prints, with the earlier cells that
/// only define things.
pub(super) fn programs<'a>(cells: &[&'a Block], language: &dyn Language) -> Vec<Vec<&'a Block>> {
    let mut programs: Vec<Vec<&Block>> = Vec::new();
    let (mut definitions, mut run) = (Vec::new(), Vec::<&Block>::new());
    for &cell in cells {
        let Some(Habits { reads, prints, only_defines }) = habits(cell, language) else { continue };
        // A function that reads the input may be called from a later cell.
        let joins_the_run = reads || !run.is_empty();
        let run_is_used =
            programs.last().is_some_and(|last| run.iter().all(|cell| has(last, cell)));
        if reads && run_is_used {
            run.clear();
        }
        if only_defines || !(joins_the_run || prints) {
            definitions.push(cell);
            if joins_the_run {
                run.push(cell);
            }
            continue;
        }

        if reads && prints && !run.is_empty() && !programs.iter().any(|used| has(used, run[0])) {
            // It may be a whole draft, or the end of a run that has not printed yet.
            programs.push(joined(&definitions, &[&run[..], &[cell]].concat()));
        }
        if reads && prints {
            run.clear();
        }
        if joins_the_run {
            run.push(cell);
            let may_call_a_printer = definitions.iter().any(|cell| cell.text.contains("print("));
            if prints || may_call_a_printer {
                programs.push(joined(&definitions, &run));
            }
        }
    }
    programs
}

fn has(cells: &[&Block], cell: &Block) -> bool {
    cells.iter().any(|other| other.document == cell.document)
}

fn joined<'a>(definitions: &[&'a Block], run: &[&'a Block]) -> Vec<&'a Block> {
    let mut cells = [definitions, run].concat();
    cells.sort_by_key(|cell| cell.document);
    cells.dedup_by_key(|cell| cell.document);
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grouped(texts: &[&str]) -> Vec<Vec<usize>> {
        let cell = |(document, text): (usize, &&str)| Block {
            tag: String::new(),
            document,
            first_line: 0,
            text: text.to_string(),
        };
        let cells: Vec<_> = texts.iter().enumerate().map(cell).collect();
        let python = crate::language::called("python").unwrap();
        let programs = programs(&Vec::from_iter(&cells), python);
        programs.iter().map(|cells| cells.iter().map(|cell| cell.document).collect()).collect()
    }

    #[test]
    fn a_program_runs_from_reading_to_printing_and_leaves_out_samples() {
        assert_eq!(
            grouped(&["import sys", "n = input()", "6\n3\n", "n += 1", "print(n)"]),
            [[0, 1, 3, 4]]
        );
    }

    #[test]
    fn each_draft_is_a_program_with_the_shared_definitions() {
        let draft = "print(f(input()))";
        assert_eq!(grouped(&["def f(n): return n", draft, draft]), [[0, 1], [0, 2]]);
        let (defines, calls) = ("def f(): print(input())", "f()");
        assert_eq!(grouped(&[defines, calls, defines, calls]), [vec![0, 1], vec![0, 2, 3]]);
    }
}
