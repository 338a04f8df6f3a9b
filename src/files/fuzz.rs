//! The fuzz target for the readers of sources, posts, notebooks and archives, and for writing an edit back.

use std::fs;
use std::sync::Arc;

use crate::files::archive::{Content, unpack};
use crate::files::container::{Container, ContainerKind, Excerpt};
use crate::files::write_back::write_back;

const NEW_LINE: &str = "mended = 3190";

/// Reads `bytes` as each kind of file that people hand in.
///
/// # Panics
/// If a line number is off, an edit changes more than its line, or an archive escapes its folder.
pub fn handed_in(bytes: &[u8]) {
    for name in ["a.py", "a.md", "a.ipynb", "onlinetext.html"] {
        let Ok(container) = Container::new(name.to_owned(), bytes.to_vec()) else { continue };
        let container = Arc::new(container);
        for block in &container.blocks {
            let excerpt = container.excerpt(&[block], None);
            lines_point_at_their_code(&excerpt);
            an_edit_changes_its_line_alone(&excerpt);
        }
    }
    if bytes.starts_with(b"PK") {
        an_archive_stays_in_its_folder(bytes);
    }
}

fn lines_point_at_their_code(excerpt: &Excerpt) {
    assert_eq!(excerpt.places.len(), excerpt.text.lines().count());
    for (code, &(document, line)) in excerpt.text.lines().zip(&excerpt.places) {
        let saved = excerpt.container.documents[document].lines().nth(line).unwrap_or_default();
        assert!(saved.trim_end().ends_with(code.trim()), "{code:?} is not on line {line}");
    }
}

fn an_edit_changes_its_line_alone(excerpt: &Excerpt) {
    let container = &excerpt.container;
    assert_eq!(write_back(excerpt, &excerpt.text).file, *container.bytes);

    let mut code: Vec<_> = excerpt.text.lines().collect();
    // Of two equal lines, either may be said to have changed.
    let is_unique = |line: &&str| code.iter().filter(|other| *other == line).count() == 1;
    let Some(index) = code.iter().rposition(|line| !line.trim().is_empty() && is_unique(line))
    else {
        return;
    };
    if excerpt.text.contains(NEW_LINE) {
        return;
    }
    code[index] = NEW_LINE;
    let rewritten = write_back(excerpt, &(code.join("\n") + "\n"));
    let (document, line) = excerpt.places[index];
    assert_eq!(rewritten.lines, [line + 1]);

    let (before, after) = differing_parts(&container.bytes, &rewritten.file);
    if container.kind == ContainerKind::Notebook {
        let again = Container::new(container.name.clone(), rewritten.file.clone())
            .expect("it is a notebook still");
        assert_eq!(again.documents[document].lines().nth(line), Some(NEW_LINE));
        assert_eq!(again.documents.len(), container.documents.len());
    } else if encoding_rs::Encoding::for_bom(&container.bytes).is_none() {
        assert!(!before.contains(&b'\n') && !after.contains(&b'\n'), "other lines changed");
    }
}

/// What is left of each without their common start and end.
fn differing_parts<'a>(one: &'a [u8], other: &'a [u8]) -> (&'a [u8], &'a [u8]) {
    let start = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let (one, other) = (&one[start..], &other[start..]);
    let end = one.iter().rev().zip(other.iter().rev()).take_while(|(a, b)| a == b).count();
    (&one[..one.len() - end], &other[..other.len() - end])
}

fn an_archive_stays_in_its_folder(bytes: &[u8]) {
    const ROOM: u64 = 1 << 20;
    let root = tempfile::tempdir().expect("there is a temporary folder");
    let (archive, folder) = (root.path().join("a.zip"), root.path().join("unpacked"));
    fs::write(&archive, bytes).expect("the temporary folder is writable");
    let mut written = 0;
    for (name, content) in unpack(&archive, &folder, &mut { ROOM }, &|_| true).unwrap_or_default() {
        assert!(name.is_relative() && name.iter().all(|part| part != ".."), "{name:?}");
        if let Content::Unpacked(path) = content {
            assert!(path.starts_with(&folder), "{path:?}");
            written += path.metadata().expect("it was unpacked").len();
        }
    }
    assert!(written <= ROOM);
    assert!(fs::read_dir(&root).expect("the folder is there").count() <= 2);
}
