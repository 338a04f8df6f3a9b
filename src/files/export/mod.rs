//! Test sets for other judges: listed cases, then generated ones.

mod draft;
mod kattis;
mod pairs;
pub(crate) mod statement;
pub(crate) mod target;

use std::path::{Path, PathBuf};

use super::test_set::{Test, curated_tests};
use crate::error::Result;
use crate::oracle::cases::families::Bounds;
use crate::oracle::cases::mix::from_mix;
use crate::oracle::escape;
use crate::oracle::game::case::Case;

/// Takes a file's path in the export, and its contents.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(&str, &str) -> Result<()>;

/// Whether an export has such a file besides its tests, so that nobody need be told of it.
pub(super) fn is_written_beside_tests(path: &Path) -> bool {
    path.ends_with(pairs::INDEX_FILE) || kattis::is_beside_tests(path)
}

pub(crate) struct Export {
    /// All within the bounds.
    pub listed: Vec<Listed>,
    /// How many generated cases follow those.
    pub generated: u64,
    pub seed: u64,
    pub bounds: Bounds,
}

#[derive(Clone)]
pub(crate) struct Listed {
    pub case: Case,
    /// Its label, or the name that it had among the user's tests.
    pub name: String,
    /// What it is there for.
    pub purpose: Option<String>,
    /// Whether it is one of the problem's samples, which are no secret.
    pub is_sample: bool,
}

impl Listed {
    pub fn new(case: Case, name: &str) -> Self {
        Self { case, name: name.to_owned(), purpose: None, is_sample: false }
    }

    /// One of the user's tests, which was read from one of `sources`. An export is handed to
    /// others, so the name leaves out the folders above those.
    pub fn own(test: Test, sources: &[PathBuf]) -> Self {
        let path = Path::new(&test.name);
        let name = match sources.iter().find_map(|source| path.strip_prefix(source).ok()) {
            Some(inside) if inside != Path::new("") => inside.as_os_str(),
            _ => path.file_name().unwrap_or_default(),
        };
        Self::new(test.case, &name.to_string_lossy())
    }

    /// The curated cases within `bounds`.
    pub fn curated(bounds: &Bounds) -> impl Iterator<Item = Self> {
        curated_tests().filter(|test| bounds.hold(&test.case)).map(|Test { name, case }| Self {
            is_sample: name.starts_with("sample-"),
            ..Self::new(case, &name)
        })
    }

    /// Its name and its purpose, on one line.
    fn description(&self) -> String {
        let name = escape::line(&self.name);
        match &self.purpose {
            Some(purpose) => format!("{name}; {purpose}"),
            None => name,
        }
    }
}

impl Export {
    fn tests(&self) -> impl Iterator<Item = Listed> {
        let generated = (0..self.generated)
            .filter_map(|index| from_mix(&self.bounds, self.seed, index))
            .map(|case| Listed::new(case, "generated"));
        self.listed.iter().cloned().chain(generated)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_own_test_keeps_its_name_on_one_line_without_the_folders_above() {
        let sources = ["/home/me/t", "/home/me/all.txt", "one.in"].map(PathBuf::from);
        let described = |name: &str| {
            let test = Test { name: name.to_owned(), case: "2/0/1/1 L".parse().unwrap() };
            Listed::own(test, &sources).description()
        };
        let names = ["/home/me/t/큰 것/1.in", "/home/me/all.txt:14", "one.in", "/home/me/t/a\nb"];
        assert_eq!(names.map(described), ["큰 것/1.in", "all.txt:14", "one.in", r"a\nb"]);
    }
}
