//! What a folder or a zip holds, with a reason for all that is left out.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use super::archive::{self, Content, INNER_LIMIT, OUTER_LIMIT};
use super::read::extension;
use crate::error::{Error, Result};
use crate::oracle::phrase::{Phrase, phrase};

/// Folders that tools make, and in which nobody hands anything in.
const TOOL_FOLDERS: &[&str] = &[
    "__MACOSX",
    "__pycache__",
    "node_modules",
    "venv",
    "site-packages",
    "CMakeFiles",
    "snake-oracle.out",
];
/// What a Python environment makes beside its `pyvenv.cfg`. A student may keep their work there too.
const ENVIRONMENT_FOLDERS: &[&str] = &["bin", "etc", "include", "lib", "lib64", "scripts", "share"];
const DEEPEST_NESTING: usize = 2;

/// A file, perhaps from an archive.
#[derive(Clone, Debug)]
pub(crate) struct ListedFile {
    /// Its path for the user, on which an archive counts as a folder.
    pub shown: PathBuf,
    pub real: PathBuf,
    /// A path that is the same from run to run, and from any current folder.
    pub identity: PathBuf,
}

impl ListedFile {
    pub fn at(path: &Path) -> Self {
        Self {
            shown: path.to_owned(),
            real: path.to_owned(),
            identity: path.canonicalize().unwrap_or(path.to_owned()),
        }
    }

    /// In composed form (NFC). A Mac stores each Hangul syllable of a name as separate letters.
    pub fn name(&self) -> String {
        self.shown.to_string_lossy().nfc().collect()
    }
}

#[derive(Default)]
pub(crate) struct Listing {
    pub files: Vec<ListedFile>,
    pub folders: Vec<PathBuf>,
    pub passed_over: Vec<(PathBuf, Phrase)>,
    /// Those of `passed_over` that could have been read, and were not wanted.
    pub unwanted: HashSet<PathBuf>,
}

/// Lists paths. Archives are unpacked below `scratch`, and last as long as this does.
pub(crate) struct Lister<'a> {
    pub is_wanted: &'a dyn Fn(&Path) -> bool,
    /// Why an unwanted file is passed over.
    pub unwanted: Phrase,
    /// What is left out as if it were not there, by its resolved path: a report, for instance.
    pub is_left_out: &'a dyn Fn(&Path) -> bool,
    /// Whether a link to a file counts as that file.
    pub follows_links: bool,
    pub scratch: &'a Path,
    pub unpacked: Vec<TempDir>,
}

pub(crate) fn is_zip(path: &Path) -> bool {
    // A Kattis package is a zip under another name.
    ["zip", "kpp"].contains(&extension(path).as_str())
}

/// Whether `path` is a folder or a zip, or lies in a zip.
pub(crate) fn needs_listing(path: &Path) -> bool {
    path.is_dir() || path.ancestors().any(|above| is_zip(above) && above.is_file())
}

/// Whether an operating system leaves such a file or folder about, unasked.
pub(super) fn is_systems_own(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with("._")
        || [".DS_Store", "__MACOSX", "Thumbs.db", "desktop.ini"].contains(&&*name)
}

/// Why nothing at or below a name counts, if that is so.
pub(crate) fn junk(name: &std::ffi::OsStr) -> Option<Phrase> {
    let name = name.to_string_lossy();
    let is_offices_lock = name.starts_with("~$");
    if name.starts_with('.') || is_offices_lock || ["Thumbs.db", "desktop.ini"].contains(&&*name) {
        Some(phrase!("it is hidden", "숨김 항목입니다"))
    } else {
        TOOL_FOLDERS.contains(&&*name).then(tools_folder)
    }
}

fn tools_folder() -> Phrase {
    phrase!("it is a tool's folder", "도구가 만든 폴더입니다")
}

/// As [`junk`], for a path whose folder may be a Python environment.
fn junk_at(path: &Path, exists: &dyn Fn(&Path) -> bool) -> Option<Phrase> {
    let name = path.file_name()?;
    let is_environments = ENVIRONMENT_FOLDERS.iter().any(|known| name.eq_ignore_ascii_case(known));
    if is_environments && exists(&path.with_file_name("pyvenv.cfg")) {
        Some(tools_folder())
    } else {
        junk(name)
    }
}

impl Lister<'_> {
    /// Everything at or below a path that [`needs_listing`], sorted by name.
    pub fn list(&mut self, path: &Path) -> Result<Listing> {
        let mut listing = Listing::default();
        match path.ancestors().find(|above| is_zip(above) && above.is_file()) {
            Some(zip) => {
                self.add_archive(&ListedFile::at(zip), 1, &mut { OUTER_LIMIT }, &mut listing)
                    .map_err(|reason| Error::refusing(zip, reason))?;
                listing.files.retain(|file| file.shown.starts_with(path));
                listing.folders.retain(|folder| folder.starts_with(path));
                listing.passed_over.retain(|(skipped, _)| skipped.starts_with(path));
            }
            None => self.add_folder(path, &mut listing),
        }
        listing.files.sort_by(|a, b| a.shown.cmp(&b.shown));
        Ok(listing)
    }

    fn add_folder(&mut self, folder: &Path, listing: &mut Listing) {
        let (mut room, mut with_reports) = (OUTER_LIMIT, HashSet::new());
        // Resolving each file's whole path would take longer than reading it.
        let root = ListedFile::at(folder).identity;
        let mut entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                // It is kept, so that reading it reports the cause.
                Err(error) => {
                    listing.files.push(ListedFile::at(error.path().unwrap_or(folder)));
                    continue;
                }
            };
            let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
            let mut identity = root.join(path.strip_prefix(folder).unwrap_or(path));
            if (self.is_left_out)(&identity) {
                // A folder of reports must not look like a student who handed in nothing. If it
                // holds other files too, those are still listed.
                with_reports.extend(path.ancestors().skip(1).map(Path::to_owned));
                if is_folder {
                    entries.skip_current_dir();
                }
            } else if let Some(reason) = junk_at(path, &Path::exists) {
                listing.passed_over.push((path.to_owned(), reason));
                if is_folder {
                    entries.skip_current_dir();
                }
            } else if is_folder {
                listing.folders.push(path.to_owned());
            } else if entry.path_is_symlink() && (path.is_dir() || !self.follows_links) {
                listing.passed_over.push((path.to_owned(), archive::is_a_link()));
            } else {
                if entry.path_is_symlink() {
                    identity = ListedFile::at(path).identity;
                }
                let file = ListedFile { shown: path.to_owned(), real: path.to_owned(), identity };
                self.add_file(file, 0, &mut room, listing);
            }
        }
        listing.folders.retain(|folder| !with_reports.contains(folder));
    }

    fn pass_over_unwanted(&self, path: PathBuf, listing: &mut Listing) {
        let reason = archive::other_format(&path).unwrap_or_else(|| {
            listing.unwanted.insert(path.clone());
            self.unwanted.clone()
        });
        listing.passed_over.push((path, reason));
    }

    /// `depth` counts the archives round it.
    fn add_file(&mut self, file: ListedFile, depth: usize, room: &mut u64, listing: &mut Listing) {
        if !is_zip(&file.shown) {
            if (self.is_wanted)(&file.shown) {
                listing.files.push(file);
            } else {
                self.pass_over_unwanted(file.shown, listing);
            }
            return;
        }
        let refusal = if depth == DEEPEST_NESTING {
            Some(phrase!(
                "archives are nested more than once",
                "압축 파일 안에 압축 파일이 여러 겹 들어 있습니다"
            ))
        } else {
            // An inner archive gets a limit of its own, so that one huge archive cannot use up the
            // room of the other students.
            let share = INNER_LIMIT.min(*room);
            let mut left = share;
            let refusal = self.add_archive(&file, depth + 1, &mut left, listing).err();
            *room -= share - left;
            refusal
        };
        listing.passed_over.extend(refusal.map(|reason| (file.shown, reason)));
    }

    fn add_archive(
        &mut self,
        zip: &ListedFile,
        depth: usize,
        room: &mut u64,
        listing: &mut Listing,
    ) -> Result<(), Phrase> {
        let folder = TempDir::new_in(self.scratch)
            .map_err(|cause| Error::writing(self.scratch, cause).message())?;
        let is_wanted = |path: &Path| {
            path.iter().all(|name| junk(name).is_none()) && (is_zip(path) || (self.is_wanted)(path))
        };
        let members = archive::unpack(&zip.real, folder.path(), room, &is_wanted)?;
        self.unpacked.push(folder);
        listing.folders.push(zip.shown.clone());
        let names = members.iter().map(|(name, _)| name.clone());
        let markers: HashSet<_> = names.filter(|name| name.ends_with("pyvenv.cfg")).collect();
        for (name, content) in members {
            let reason_of = |above: &Path| junk_at(above, &|marker| markers.contains(marker));
            let outermost = name
                .ancestors()
                .filter_map(|above| Some((zip.shown.join(above), reason_of(above)?)))
                .last();
            let shown = zip.shown.join(&name);
            match (outermost, content) {
                (Some(junk), _) if listing.passed_over.last() == Some(&junk) => {}
                (Some(junk), _) => listing.passed_over.push(junk),
                (None, Content::Folder) => listing.folders.push(shown),
                (None, Content::Unwanted) => self.pass_over_unwanted(shown, listing),
                (None, Content::Refused(reason)) => listing.passed_over.push((shown, reason)),
                (None, Content::Unpacked(real)) => self.add_file(
                    ListedFile { shown, real, identity: zip.identity.join(name) },
                    depth,
                    room,
                    listing,
                ),
            }
        }
        Ok(())
    }
}
