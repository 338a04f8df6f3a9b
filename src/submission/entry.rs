//! The files and folders of a download, and what their names say about who handed them in.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::files::listing::{Listing, is_zip, junk};

/// Each is `None` where the names of the files do not tell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Person {
    pub name: Option<String>,
    pub id: Option<String>,
    pub is_late: Option<bool>,
}

/// What an entry's name says.
#[derive(Clone, Debug, Default)]
pub(super) struct Named {
    pub person: Person,
    /// The numbers by which attempts are ordered, if the name has them.
    pub attempt: Vec<u64>,
    /// The name that the student gave the file.
    pub file: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub path: PathBuf,
    /// A zip is no folder here, since a student hands it in as a file.
    pub is_folder: bool,
    pub named: Option<Named>,
}

impl Entry {
    pub fn name(&self) -> String {
        path_below(self.path.parent().unwrap_or(Path::new("")), &self.path)
    }
}

/// All that lies `depth` folders below `root`, and each file or empty folder that lies less deep.
pub(super) fn entries(listing: &Listing, root: &Path, depth: usize) -> Vec<Entry> {
    let files = listing.files.iter().map(|file| &file.shown);
    let files = files.chain(listing.passed_over.iter().map(|(path, _)| path));
    let paths =
        files.map(|path| (path, false)).chain(listing.folders.iter().map(|path| (path, true)));

    let mut found: BTreeMap<PathBuf, bool> = BTreeMap::new();
    for (path, is_folder) in paths {
        let Ok(below) = path.strip_prefix(root) else { continue };
        let parts = below.iter().take(depth).take_while(|name| junk(name).is_none());
        let entry = root.iter().chain(parts).collect::<PathBuf>();
        if entry != root {
            let is_folder = (is_folder || entry != *path) && !is_zip(&entry);
            *found.entry(entry).or_default() |= is_folder;
        }
    }

    // In this order, a folder comes just before what it holds.
    let (mut entries, mut found) = (Vec::new(), found.into_iter().peekable());
    while let Some((path, is_folder)) = found.next() {
        if !found.peek().is_some_and(|(next, _)| next.starts_with(&path)) {
            entries.push(Entry { path, is_folder, named: None });
        }
    }
    entries
}

/// The path from `root` on, written alike on every system. Hangul from a Mac is put together.
pub(super) fn path_below(root: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(root).unwrap_or(path).iter().map(|part| part.to_string_lossy());
    parts.collect::<Vec<_>>().join("/").nfc().collect()
}

pub(super) fn has_one_name_for_each_id<'a>(class: impl Iterator<Item = &'a Named>) -> bool {
    let mut names = HashMap::new();
    let mut with_ids = class.map(|named| &named.person).filter(|person| person.id.is_some());
    with_ids.all(|person| *names.entry(&person.id).or_insert(&person.name) == &person.name)
}

pub(super) fn numbers_in(text: &str) -> Vec<u64> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// The text of a group that matched and is not empty.
pub(super) fn group(found: &regex::Captures<'_>, name: &str) -> Option<String> {
    found.name(name).map(|part| part.as_str().to_owned()).filter(|text| !text.is_empty())
}
