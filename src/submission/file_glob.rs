//! `--file`, which picks among each student's files by name.

use glob::{MatchOptions, Pattern};

use super::subject::Subject;

/// The name that the student gave it, and then its path with one folder more each time.
fn names(subject: &Subject) -> Vec<String> {
    let path = subject.name().replace(std::path::MAIN_SEPARATOR, "/");
    let tails = path.rmatch_indices('/').map(|(slash, _)| path[slash + 1..].to_owned());
    [subject.own_name()].into_iter().chain(tails).chain([path.clone()]).collect()
}

pub(super) fn matches(globs: &[Pattern], subject: &Subject) -> bool {
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    names(subject).iter().any(|name| globs.iter().any(|glob| glob.matches_with(name, options)))
}

/// For each of a student's files, the shortest glob that matches it and none of the others.
pub(crate) fn globs_that_tell_apart(subjects: &[Subject]) -> Vec<String> {
    let all = Vec::from_iter(subjects.iter().map(names));
    let is_unique = |name: &&String| all.iter().filter(|names| names.contains(name)).count() == 1;
    let unique = all.iter().filter_map(|names| names.iter().find(is_unique));
    unique.map(|name| Pattern::escape(name)).collect()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::files::listing::ListedFile;

    #[test]
    fn each_glob_that_is_offered_picks_one_file() {
        let files = ["c/ann/old/a.py", "c/ann/a.py", "c/ann/[BOJ]*.py"]
            .map(|path| Subject::File { file: ListedFile::at(Path::new(path)), neighbours: None });
        let globs = globs_that_tell_apart(&files);
        assert_eq!(globs, ["old/a.py", "ann/a.py", "[[]BOJ[]][*].py"]);
        let picked = |glob: &str| {
            files.each_ref().map(|file| u8::from(matches(&[Pattern::new(glob).unwrap()], file)))
        };
        assert_eq!(
            Vec::from_iter(globs.iter().map(|it| picked(it))),
            [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
        );
        assert_eq!([picked("a.*"), picked("ann*")], [[1, 1, 0], [0, 0, 0]]);
    }
}
