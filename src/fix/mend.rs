//! Carries an edit from the working copy over to the user's own file.

use std::collections::BTreeSet;

use similar::{Algorithm, DiffTag, TextDiff, capture_diff_slices};

use crate::files::container::ContainerKind;
use crate::language::Solution;

pub(crate) struct Fix {
    /// The lines that change, or that a new line goes before, counted from 1 in the file or the cell.
    pub lines: Vec<usize>,
    /// The cell of the first of them, in a notebook.
    pub cell: Option<usize>,
    pub diff: String,
    /// The user's file, mended.
    pub file: Vec<u8>,
    /// Whether its proof had to do without the sanitizers.
    pub lacks_sanitizers: bool,
}

/// `mended` is the text of the solution's working copy after the edit.
pub(super) fn mend(solution: &Solution, mended: &str) -> Fix {
    let (excerpt, container) = (&solution.excerpt, &solution.excerpt.container);
    let (old, new): (Vec<_>, Vec<_>) =
        (solution.syntax().text.lines().collect(), mended.lines().collect());
    let own: Vec<_> = excerpt.text.lines().collect();
    let mut documents: Vec<Vec<String>> = container
        .documents
        .iter()
        .map(|text| text.split_inclusive('\n').map(str::to_owned).collect())
        .collect();
    let mut changed = BTreeSet::new();

    for operation in capture_diff_slices(Algorithm::Myers, &old, &new)
        .iter()
        .rev()
        .filter(|operation| operation.tag() != DiffTag::Equal)
    {
        let (removed, added) = (operation.old_range(), operation.new_range());
        let anchor = removed.start.min(excerpt.places.len() - 1);
        let (document, line) = excerpt.places[anchor];
        let lines = &mut documents[document];
        let ending =
            if lines.first().is_some_and(|line| line.ends_with("\r\n")) { "\r\n" } else { "\n" };
        // A post may quote or indent its code.
        let margin = lines[line]
            .trim_end_matches(['\r', '\n'])
            .strip_suffix(own[anchor])
            .unwrap_or_default()
            .to_owned();
        let start = line + removed.start - anchor;
        let end = (start + removed.len()).min(lines.len());
        if start == lines.len() && !lines[line].ends_with('\n') {
            lines[line].push_str(ending);
        }
        let was_unended = end == lines.len() && end > start && !lines[end - 1].ends_with('\n');
        lines.splice(
            start..end,
            new[added].iter().map(|text| format!("{margin}{}{ending}", solution.unadapted(text))),
        );
        if let Some(last) = lines.last_mut().filter(|_| was_unended) {
            last.truncate(last.trim_end_matches(['\r', '\n']).len());
        }
        changed.extend((line..end.max(line + 1)).map(|line| (document, line + 1)));
    }

    let documents: Vec<String> = documents.iter().map(|lines| lines.concat()).collect();
    let diff_of = |(document, text): (usize, &String)| {
        let name = container.document_name(document);
        let diff = TextDiff::from_lines(&container.documents[document], text);
        diff.unified_diff().context_radius(2).header(&name, &name).to_string()
    };
    Fix {
        lines: changed.iter().map(|&(_, line)| line).collect(),
        cell: changed
            .first()
            .filter(|_| container.kind == ContainerKind::Notebook)
            .map(|&(document, _)| document + 1),
        diff: documents.iter().enumerate().map(diff_of).collect(),
        file: container.with_documents(&documents),
        lacks_sanitizers: false,
    }
}
